"""The `fight` section of a pack, whose keys are the arguments of `fight` and of `Force`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any

import hulldown as hd
from hulldown.analysis.comparison import resolvers_and_data
from hulldown.cli.flags import comma_list, seed, units_of
from hulldown.core.geometry import FURTHEST_M
from hulldown.core.shot import condition_names
from hulldown.fights.fight import check_options
from hulldown.fights.forces import FIELD_CHECKS, SIDES, force_of, so_many
from hulldown.fights.rounds import checked_force
from hulldown.packs.entries import open_packs
from hulldown.packs.reader import Place, Reader, Refused
from hulldown.packs.scalars import ANY_NUMBER, Number
from hulldown.packs.systems import system_named
from hulldown.packs.tree import Node
from hulldown.spelling import spelt

Read = Callable[[Node, Place], Any]


def _words(node: Node, place: Place) -> str:
    return place.text(node)


def _figure(bounds: hd.Between, node: Node, place: Place) -> Any:
    number = Number(False, bounds).read(node, place)
    return number + 0  # without its origin, since it is no part of any rule


_count = partial(_figure, ANY_NUMBER)


def _list_of(read: Read, node: Node, place: Place) -> list[Any]:
    nodes = node.value if isinstance(node.value, list) else [node]
    return list(_all_of({n: (read, each) for n, each in enumerate(nodes, 1)}, place).values())


def _ranges(read: Read, node: Node, place: Place) -> list[Any]:
    """YAML reads [1,200, 800] as three numbers."""
    for one, other in pairwise(node.value if isinstance(node.value, list) else ()):
        typed = f"{one.value},{other.value}"
        if one.line == other.line and re.fullmatch(r"\d,\d{3}\D*", typed):
            whole, apart = typed.replace(",", ""), f"{one.value}.0, {other.value}"
            problem = f"a comma splits a number: write {whole}, or {apart} if they are two ranges"
            raise one.fault(problem, place.key)
    return _list_of(read, node, place)


def _all_of(parts: Mapping[Any, tuple[Read, Node]], place: Place) -> dict[Any, Any]:
    """Each part is read, so that all their faults are found."""
    attempt = place.reader.attempt
    values = {key: attempt(read, node, place.within(key)) for key, (read, node) in parts.items()}
    if any(value is Refused for value in values.values()):
        raise Refused
    return values


def _each_round(read: Read, node: Node, place: Place) -> Any:
    if not isinstance(node.value, tuple):
        return read(node, place)
    rounds = place.mapping(node, _count)
    return _all_of({round: (read, each) for round, each in rounds.items()}, place)


@contextmanager
def _at(node: Node, place: Place) -> Iterator[None]:
    """Give the library's own refusals a file and a line."""
    try:
        yield
    except hd.HulldownError as error:
        if isinstance(error, hd.DataError) and error.file:
            raise
        raise node.fault(str(error), place.key) from None


class _FightSection:
    def __init__(self, data: hd.Data) -> None:
        self._data = resolvers_and_data(None, data)[1]  # with the systems' own conditions
        metres = partial(_figure, hd.Between(-FURTHEST_M, FURTHEST_M, "m"))
        self._of_force: dict[str, Read] = {
            "units": self._units,
            "conditions": partial(_each_round, self._conditions),
            "aspect": partial(_each_round, _words),
            "ammo": _words,
            "breaks_at": partial(_figure, hd.Between(1, 100, "%")),
            "arrives": _count,
            "hidden": _count,
            "strikes": partial(_each_round, lambda n, at: n.value and at.text(n)),
            "offset_m": partial(_each_round, metres),
            "shots": _count,
            "gun": _words,
            "name": _words,
        }
        self._of_fight: dict[str, Read] = {
            "rules": self._system,
            **{side: partial(self._side, side) for side in SIDES},
            "range_m": partial(_ranges, metres),
            **dict.fromkeys(["order", "aim"], _words),
            **dict.fromkeys(["rounds", "runs"], _count),
            "seed": lambda node, place: seed(place.text(node)),
        }

    def read(self, node: Node, place: Place) -> dict[str, Any]:
        def check(key: str, value: Any) -> None:
            if key not in ("rules", *SIDES):
                check_options(*((value, {}) if key == "range_m" else (0, {key: value})))

        return self._keys(self._of_fight, SIDES, check, node, place)

    def _keys(
        self,
        reads: Mapping[str, Read],
        needed: tuple[str, ...],
        check: Callable[[str, Any], object],
        node: Node,
        place: Place,
    ) -> dict[str, Any]:
        def checked(key: str, node: Node, place: Place) -> Any:
            value = reads[key](node, place)
            with _at(node, place):
                check(key, value)
            return value

        keys = {spelt(key): key for key in reads}
        opened = place.mapping(node, lambda key, at: at.choice("key", key, keys), ", ".join(reads))
        given = {
            key: (partial(checked, key), n) for key, n in opened.items() if n.value is not None
        }
        if opened.sound and (missing := [key for key in needed if key not in given]):
            place.reader.faults.append(node.fault(f"needs {' and '.join(missing)}", place.key))
        values = _all_of(given, place)
        if not values.keys() >= set(needed):
            raise Refused
        return values

    def _system(self, node: Node, place: Place) -> str:
        with _at(node, place):
            return system_named(place.text(node), self._data).name

    def _side(self, side: str, node: Node, place: Place) -> hd.Force:
        units = [self._force(node, place)] if self._is_force(node) else self._units(node, place)
        with _at(node, place):
            force = force_of(units[0] if self._is_force(node) else units, side)
            checked_force(force, side, self._data)
        return force

    def _is_force(self, node: Node) -> bool:
        """And not a mapping of units to counts."""
        keys = (
            [spelt(str(pair.key.value)) for pair in node.value]
            if isinstance(node.value, tuple)
            else []
        )
        return any(spelt(key) in keys for key in self._of_force)

    def _force(self, node: Node, place: Place) -> hd.Force:
        fields = self._keys(
            self._of_force, ("units",), lambda k, v: FIELD_CHECKS[k](v), node, place
        )
        with _at(node, place):
            return hd.Force(**fields)

    def _units(self, node: Node, place: Place) -> list[Any]:
        return [unit for units in _list_of(self._item, node, place) for unit in units]

    def _item(self, node: Node, place: Place) -> list[Any]:
        if self._is_force(node):
            return [self._force(node, place)]
        if isinstance(node.value, tuple):
            counts = place.mapping(node, _words).items()
            each = _all_of({name: (partial(self._so_many, name), n) for name, n in counts}, place)
            return [unit for units in each.values() for unit in units]
        if not isinstance(node.value, str):
            raise place.expected("a name, a name: count, or a group with units of its own", node)
        with _at(node, place):
            units = units_of(node.value, self._data)
            for name in {name for name, _ in units}:
                self._data.target(name)
        return units

    def _so_many(self, name: str, node: Node, place: Place) -> list[Any]:
        with _at(node, place):
            self._data.target(name)
            return so_many(name, _count(node, place))

    def _conditions(self, node: Node, place: Place) -> list[str]:
        texts = [] if node.value is None else _list_of(_words, node, place)
        names = [name for text in texts for name in comma_list(text)]
        with _at(node, place):
            self._data.in_force(condition_names(names))
        return names


def fight_in(tree: Node, data: hd.Data) -> dict[str, Any]:
    """The arguments of the fight that a pack gives, with `rules` as a name; or a DataError."""
    reader, found = Reader(data), {}
    for pack in open_packs(reader, tree):
        if "fight" not in pack:
            raise tree.fault("has no fight: section")
        found = reader.attempt(_FightSection(data).read, pack["fight"], pack.place.within("fight"))
    reader.finish()
    return found
