"""Finding entries by their ids, names and aliases, whatever the case and punctuation."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from hulldown.core.armoury import Gun, Ref, Vehicle
from hulldown.core.mappings import Frozen, Lazy
from hulldown.errors import ShotError
from hulldown.spelling import folded, quoted, some_of

if TYPE_CHECKING:
    from hulldown.names.loose import LooseMatcher

_BETWEEN_UNITS = re.compile(r"[,;+&|]")
_DECIMAL = re.compile(r"(\d)[.,](\d\d?)[ -]?(?:[mc]m|pdr|pounder|in)")
_TWO_MARKS = re.compile(r"\b([ivx]+)\W+([ivx]+)\b")  # a Churchill I-II is no Churchill III


# By entry and folded name: True if a pack gave the name, False if a shipped entry must yield it.
OlderNames = Frozen[tuple[Ref, str], bool]
_ZIS_2 = Ref("gun", "su-57")  # this gun's id, if typed in any other way, means the SU-57 vehicle


class Catalogue(Lazy[str, Any]):
    """The shipped guns, vehicles or conditions. Each is built by `read` when it is first used.

    `called` gives an entry's name and aliases without building it, and `guns` are corrected ones.
    """

    __slots__ = ("_called", "_guns", "_read")

    def __init__(
        self,
        ids: Iterable[str],
        read: Callable[[str], Any],
        called: Callable[[str], tuple[str, ...]],
        guns: Mapping[str, Gun] | None = None,
    ) -> None:
        self._read, self._called, self._guns = read, called, guns or {}
        super().__init__(ids, lambda id: _with_guns(read(id), guns) if guns else read(id))

    def over(self, changes: Mapping[str, Any]) -> Catalogue:
        merged = Catalogue([*self, *changes], self._read, self._called, self._guns)
        merged._made = {**self._made, **changes}
        return merged


def names_on(catalogue: Frozen[str, Any], id: str) -> tuple[str, ...]:
    """An entry's id, name and aliases."""
    if isinstance(catalogue, Catalogue) and id not in catalogue._made:
        return (id, *catalogue._called(id))
    return (id, catalogue[id].name, *catalogue[id].aliases)


def may_differ(before: Frozen[str, Any], after: Frozen[str, Any]) -> Iterable[str]:
    """The ids of `after`, less any that are known to be unchanged without being built."""
    if not (isinstance(before, Catalogue) and isinstance(after, Catalogue)):
        return after
    alike = (before._read, before._guns) == (after._read, after._guns)
    return [id for id in after if id in after._made or not alike]


def rearmed(vehicles: Frozen[str, Vehicle], guns: Mapping[str, Gun]) -> Frozen[str, Vehicle]:
    """The vehicles, with these guns in place of any of the same id."""
    if not isinstance(vehicles, Catalogue):
        return Frozen((id, _with_guns(vehicle, guns)) for id, vehicle in vehicles.items())
    catalogue = Catalogue(vehicles, vehicles._read, vehicles._called, {**vehicles._guns, **guns})
    catalogue._made = {id: _with_guns(made, guns) for id, made in dict(vehicles._made).items()}
    return catalogue


def _with_guns(vehicle: Vehicle, guns: Mapping[str, Gun]) -> Vehicle:
    if not any(gun.id in guns for gun in vehicle.guns):
        return vehicle
    return evolve(vehicle, guns=tuple(guns.get(gun.id, gun) for gun in vehicle.guns))


class Names:
    """The entries of some data, by what they are called."""

    def __init__(self, by_kind: Mapping[str, Frozen[str, Any]], older_names: OlderNames) -> None:
        self.by_kind, self._older_names = by_kind, older_names

    def __getitem__(self, ref: Ref) -> Gun | Vehicle:
        entry: Gun | Vehicle = self.by_kind[ref.kind][ref.id]
        return entry

    def __iter__(self) -> Iterator[Ref]:
        return (Ref(kind, id) for kind, catalogue in self.by_kind.items() for id in catalogue)

    def of(self, ref: Ref) -> tuple[str, ...]:
        return names_on(self.by_kind[ref.kind], ref.id)

    @cached_property
    def index(self) -> dict[str, list[Ref]]:
        """The entries that go by each folded name."""
        index: dict[str, list[Ref]] = {}
        for ref in self:
            for name in set(map(folded, self.of(ref))) - {""}:
                index.setdefault(name, []).append(ref)
        return index

    @cached_property
    def loose(self) -> LooseMatcher:
        from hulldown.names.loose import LooseMatcher  # slow, and an exact name does not need it

        return LooseMatcher({ref: self.of(ref) for ref in self}, self.index, self.__getitem__)

    def find(self, name: str, *, target: bool) -> Gun | Vehicle:
        """The one entry that a name means. As a `target`, a vehicle comes before a gun."""
        if not isinstance(name, str):
            raise ShotError(f"a vehicle or gun is an id, a name or an entry, not {quoted(name)}")
        fits = [ref for ref in self._with_id(name) if self._is_older_name(ref, name) is not False]
        if not fits:
            fits = self.called(name) or self._with_id(name) or self.loose.fitting(name)
        elif target and self._older_names and not _vehicles_among(fits):
            fits += [
                ref for ref in _vehicles_among(self.called(name)) if self._is_older_name(ref, name)
            ]
        return self._one(name, (target and _vehicles_among(fits)) or fits)

    def as_released(self, name: str, *, target: bool) -> Gun | Vehicle:
        """As release 0.1.0 found it, misreadings and all. Its records hold no ids."""
        by_id, by_name = self._with_id(name), self.index.get(folded(name), [])
        vehicles = _vehicles_among(by_id) or _vehicles_among(by_name)
        return self._one(name, (target and vehicles) or by_id or by_name)

    def _with_id(self, name: str) -> list[Ref]:
        return [Ref(kind, name) for kind, catalogue in self.by_kind.items() if name in catalogue]

    def _is_older_name(self, ref: Ref, name: str) -> bool | None:
        """True if a pack gave the entry this name, False if it must yield it, or else None."""
        return self._older_names.get((ref, folded(name))) if self._older_names else None

    def called(self, name: str) -> list[Ref]:
        """The entries with this id, name or alias, but for case and punctuation."""
        fits = [ref for ref in self.index.get(folded(name), []) if not self._misread(name, ref)]
        return [ref for ref in fits if self._is_older_name(ref, name) is not False] or fits

    def meant_by(self, name: str) -> list[Ref]:
        """The entries that a name fits, exactly or loosely. It is quick to find that none does."""
        if folded(name) in self.index:
            return self.called(name)
        if self._could_fit(name):
            with suppress(ShotError):
                return self.loose.fitting(name)
        return []

    @cached_property
    def _could_fit(self) -> Callable[[str], bool]:
        from hulldown.names.loose import could_fit

        return partial(could_fit, letters=" ".join(self.index))

    def _misread(self, name: str, ref: Ref) -> bool:
        """Whether a name fits only because punctuation that matters was dropped."""
        same = [known for known in self.of(ref) if folded(known) == folded(name)]
        if ref == _ZIS_2 and same == [ref.id] and "vehicle" in self.by_kind:
            return True
        for telling in (_DECIMAL, _TWO_MARKS):
            typed, *known = (set(telling.findall(each.casefold())) for each in (name, *same))
            if all(typed - each for each in known):
                return True
        parts = [self.index.get(folded(part), []) for part in _BETWEEN_UNITS.split(name)]
        is_list = all(parts) and not all(ref in part for part in parts)
        return is_list and not any(map(_BETWEEN_UNITS.search, same))

    def _one(self, name: str, fits: list[Ref]) -> Gun | Vehicle:
        if len(fits) == 1:
            return self[fits[0]]
        if fits:
            raise ShotError(f"{quoted(name)} fits several: {self._listed(fits, 20)}; give one id")
        near = self.loose.near(name)
        hint = f"did you mean {self._listed(near, 8)}?" if near else "nothing is close"
        raise ShotError(f"unknown vehicle or gun {quoted(name)}; {hint}")

    def _listed(self, refs: list[Ref], most: int) -> str:
        return some_of([f"{ref.id} ({self.of(ref)[1]})" for ref in refs], most)


def _vehicles_among(refs: list[Ref]) -> list[Ref]:
    return [ref for ref in refs if ref.kind == "vehicle"]
