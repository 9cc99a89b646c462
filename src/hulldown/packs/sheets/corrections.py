"""Leaving out the cells that say what is there already, so that figures keep their origins."""

from __future__ import annotations

from collections.abc import Container, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from attrs import evolve

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.origin import origin_of
from hulldown.data import Data
from hulldown.errors import HulldownError
from hulldown.packs.reader import Place, Reader
from hulldown.packs.scalars import Text
from hulldown.packs.sheets.entries import Draft, Leaf
from hulldown.packs.sheets.grids import items_in, joined, tidied
from hulldown.packs.sheets.headers import KeyPath, value_at
from hulldown.packs.systems import system_named
from hulldown.packs.tree import Copied

_FIGURES = ("armour", "guns", "ammo", "calibre_mm", "speed_kph", "big_turret", "stand", "kind")
_FAMILY = ("nation", "kind", "source")


class Rater:
    """The ratings that entries have in some data, whether given or derived."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self._rules: dict[str, Any] = {}

    def at(self, entry: Gun | Vehicle, path: KeyPath) -> Any:
        """None if the system has no rule for the entry. A gun's is by default its first round's."""
        _, name, *inside = path
        if name not in self._rules:
            self._rules[name] = system_named(name, self.data)
        rules = self._rules[name]
        try:
            rules.admit(entry)
            if isinstance(entry, Gun):
                shell = inside.pop() if name in self.data.systems and inside[1:] else entry.shell
                return value_at(rules.rate_gun(entry, shell), tuple(inside))
            return value_at(rules.rate_vehicle(entry), tuple(inside))
        except HulldownError:
            return None


class Corrector:
    """Drops the cells of a sheet that say what the data already says.

    `unedited` has each gun as it was before any sheet changed it. An exported vehicle's ratings
    were derived from those. A rating typed for one of its `own` systems stands: bands may change.
    """

    def __init__(
        self, data: Data, unedited: Mapping[str, Gun], own: Container[str], *, is_export: bool
    ) -> None:
        self._data, self._rater, self._unedited = data, Rater(data), unedited
        self._trial = Reader(data)  # its faults are dropped; the real reading finds them
        self._own, self._is_export, self._originals = own, is_export, cache(self._by_ratings)

    def trim(self, kind: str, draft: Draft) -> None:
        if ("based_on",) in draft.leaves:  # its base may yet change, so keep every cell
            return
        leaves, entry = draft.leaves, draft.before
        if entry is None:
            draft.leaves = {p: leaf for p, leaf in leaves.items() if leaf.node.value is not None}
            if self._is_export:
                self._mark_if_copied(kind, draft)
            return
        if isinstance(entry, Vehicle) and any(gun.id in self._unedited for gun in entry.guns):
            entry = evolve(entry, guns=tuple(self._unedited.get(g.id, g) for g in entry.guns))
        draft.leaves = {p: leaf for p, leaf in leaves.items() if not self._is_known(leaf, entry)}
        changed = entry is not draft.before or any(path[0] in _FIGURES for path in draft.leaves)
        curves = {path[:3] for path in draft.leaves if path[0] == "ammo"}
        for path, leaf in leaves.items():
            if path in draft.leaves or leaf.node.value is None:
                continue
            if path[:3] in curves:  # the row's figures may turn out to be the whole curve
                draft.leaves[path] = _with_origin_of(value_at(entry, path), leaf)
            elif path[0] != "ratings":
                continue
            elif not self._is_export and (changed or path[1] in self._own):  # it was typed by hand
                draft.leaves[path] = leaf
            elif path[-1] == "rear" and (*path[:-1], "side") in draft.leaves:  # it would copy that
                draft.leaves[path] = _with_origin_of(self._rater.at(entry, path), leaf)
        for shell in draft.shells:
            self._drop_if_struck_out(draft, shell, leaves)

    def _mark_if_copied(self, kind: str, draft: Draft) -> None:
        """A copy of an exported row has its original's nation, kind, source and ratings."""
        leaves = draft.leaves
        family = tuple(str(leaves[key,].node.value) if (key,) in leaves else "" for key in _FAMILY)
        cells = [leaf for path, leaf in leaves.items() if path[0] == "ratings"]
        cells = [leaf for leaf in cells if not str(leaf.node.value).endswith(")")]
        originals = cells and self._originals(kind, family, tuple(leaf.path for leaf in cells))
        if originals and tuple(map(self._value, cells)) in originals:
            for leaf in cells:
                node = leaf.node._replace(value=Copied(leaf.node.value))
                leaves[leaf.path] = leaf._replace(node=node)

    def _by_ratings(self, kind: str, family: object, paths: tuple[KeyPath, ...]) -> set[Any]:
        entries = self._data.names.by_kind[kind].values()
        alike = (entry for entry in entries if attrgetter(*_FAMILY)(entry) == family)
        return {tuple(self._rater.at(entry, path) for path in paths) for entry in alike}

    def _value(self, leaf: Leaf) -> Any:
        return self._trial.attempt(leaf.shape.read, leaf.node, Place(self._trial))

    def _is_known(self, leaf: Leaf, entry: Gun | Vehicle) -> bool:
        said, there = leaf.node.value, value_at(entry, leaf.path)
        if said is None:
            return there is None
        if isinstance(said, list):
            names = [getattr(item, "id", item) for item in there]
            return [item.value for item in said] in (names, items_in(tidied(joined(names))))
        if leaf.shape == Text():
            return said in (there, tidied(there or ""))
        if leaf.path[0] == "ratings":
            there = self._rater.at(entry, leaf.path)
        if there is None or str(said).endswith(")"):  # a cell that names an origin is always meant
            return False
        return bool(self._value(leaf) == there)

    def _drop_if_struck_out(self, draft: Draft, shell: str, leaves: dict[KeyPath, Leaf]) -> None:
        """Dashes at all of a round's ranges remove the round."""
        row = "ammo", shell, "penetration_mm"
        said = {path[3]: leaf.node for path, leaf in leaves.items() if path[:3] == row}
        struck = said and all(node.value is None for node in said.values())
        if struck and said.keys() >= set(value_at(draft.before, row) or ()):
            path, node = row[:2], draft.shells[shell]._replace(value=None)
            draft.leaves = {p: leaf for p, leaf in draft.leaves.items() if p[:2] != path}
            draft.leaves[path] = Leaf(path, node, None)


def _with_origin_of(value: object, leaf: Leaf) -> Leaf:
    return leaf._replace(node=leaf.node._replace(value=f"{leaf.node.value} ({origin_of(value)})"))
