"""Leaving out the cells that say what is there already, so that figures keep their origins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.core.origin import origin_of
from hulldown.data import Data
from hulldown.errors import HulldownError
from hulldown.packs.editions import table_and_data
from hulldown.packs.grids import items_in, joined, tidied
from hulldown.packs.reader import Faulty, Place, Reader
from hulldown.packs.scalars import Text
from hulldown.packs.sheets.columns import KeyPath, value_at
from hulldown.packs.sheets.entries import Draft, Leaf
from hulldown.rules.registry import system_class


class Rater:
    """The ratings that entries have in some data, whether given or derived."""

    def __init__(self, data: Data) -> None:
        self._data = data
        self._rules: dict[str, Any] = {}

    def at(self, entry: Gun | Vehicle, path: KeyPath) -> Any:
        """A gun's is that of its default round. None if the system has no rule for the entry."""
        _, name, *inside = path
        if name not in self._rules:
            system = system_class(name)
            self._rules[name] = system(*table_and_data(system, self._data), Frozen())
        rules = self._rules[name]
        try:
            rules.admit(entry)
            if isinstance(entry, Gun):
                return value_at(rules.rate_gun(entry, entry.shell), tuple(inside))
            return value_at(rules.rate_vehicle(entry), tuple(inside))
        except HulldownError:
            return None


class DerivedCell(NamedTuple):
    """A cell that held just what the formula gave, and so was left to be derived."""

    entry: Gun | Vehicle
    leaf: Leaf
    value: Any


class Corrector:
    """Drops the cells of a sheet that say what the data already says.

    `unedited` has each gun as it was before any sheet changed it. An exported vehicle's ratings
    were derived from those.
    """

    def __init__(self, data: Data, unedited: Mapping[str, Gun]) -> None:
        self._rater, self._unedited = Rater(data), unedited
        self._trial = Reader(data)  # its faults are dropped; the real reading finds them
        self.derived_cells: list[DerivedCell] = []

    def trim(self, draft: Draft) -> None:
        if ("based_on",) in draft.leaves:  # its base may yet change, so keep every cell
            return
        leaves, entry = draft.leaves, draft.before
        if entry is None:
            draft.leaves = {p: leaf for p, leaf in leaves.items() if leaf.node.value is not None}
            return
        if isinstance(entry, Vehicle) and any(gun.id in self._unedited for gun in entry.guns):
            entry = evolve(entry, guns=tuple(self._unedited.get(g.id, g) for g in entry.guns))
        draft.leaves = {p: leaf for p, leaf in leaves.items() if not self._is_known(leaf, entry)}
        for path, leaf in leaves.items():
            if path[0] == "ratings" and path not in draft.leaves and leaf.node.value is not None:
                value = self._rater.at(entry, path)
                # If the rear were left out, it would copy the new side.
                if path[-1] == "rear" and (*path[:-1], "side") in draft.leaves:
                    text = f"{leaf.node.value} ({origin_of(value)})"
                    draft.leaves[path] = leaf._replace(node=leaf.node._replace(value=text))
                else:
                    self.derived_cells.append(DerivedCell(entry, leaf, value))
        for shell in draft.rounds:
            self._drop_if_struck_out(draft, shell, leaves)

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
        value = self._trial.attempt(leaf.shape.read, leaf.node, Place(self._trial))
        return value is not Faulty and bool(value == there)

    def _drop_if_struck_out(self, draft: Draft, shell: str, leaves: dict[KeyPath, Leaf]) -> None:
        """Dashes at all of a round's ranges remove the round."""
        row = "ammo", shell, "penetration_mm"
        said = {path[3]: leaf.node for path, leaf in leaves.items() if path[:3] == row}
        struck = said and all(node.value is None for node in said.values())
        if struck and said.keys() >= set(value_at(draft.before, row) or ()):
            path, node = row[:2], draft.rounds[shell]._replace(value=None)
            draft.leaves = {p: leaf for p, leaf in draft.leaves.items() if p[:2] != path}
            draft.leaves[path] = Leaf(path, node, None)


def warnings_of_moved_ratings(cells: list[DerivedCell], data: Data) -> Iterator[str]:
    """A warning for each rating that followed new figures, and so is no longer as in its cell."""
    rater = Rater(data)
    for before, leaf, value in cells:
        entry = (data.guns if isinstance(before, Gun) else data.vehicles)[before.id]
        if entry is not before and (now := rater.at(entry, leaf.path)) != value:
            problem = f"{value} was derived, and the new figures make it {now}"
            yield str(leaf.node.fault(f"{problem}; to keep it, write {value} (user)"))
