"""Laying packs over the data, section by section and entry by entry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from attrs import evolve

from hulldown.core.armoury import Ref, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.data import Data
from hulldown.errors import DataError, HulldownError
from hulldown.names.index import rearmed
from hulldown.packs.editions import own_table, shipped
from hulldown.packs.entries import ENTRY_CLASSES, Edit, EntryBuilder, Layer, open_packs, section
from hulldown.packs.files import Pack, only_sections
from hulldown.packs.reader import OpenMapping, Place, Reader, Refused
from hulldown.packs.shapes import fields_of, spelt_key
from hulldown.packs.systems import read_systems, system_named
from hulldown.packs.tree import Node
from hulldown.registry import system_class
from hulldown.spelling import folded, spelt
from hulldown.version import EDITION

_ARMING_KEYS = ("guns", "based-on", "stand")  # a vehicle with none of these has no way to fire
_DEFINING_KEYS = ("armour", "stand", "calibre_mm", "ammo")


class OlderPacksFirst:
    """Keeps a pack's own entries and names, when a later edition has come to ship the same."""

    def __init__(self, data: Data) -> None:
        self._data = data
        self.older_names = dict(data.older_names)

    def replaces(self, kind: str, layer: Layer, entry: Any) -> bool:
        """Whether a layer is a whole new entry, under an id first shipped after it was written."""
        older = layer.edition < self._data.edition
        return older and self._is_whole(kind, layer) and self._is_later(kind, entry, layer.edition)

    def shipped_since(self, edition: int, kind: str) -> dict[str, Any]:
        """The entries that were first shipped after an edition, and that no pack has changed."""
        if edition >= self._data.edition:
            return {}
        then, now = (self._catalogue(n, kind).keys() for n in (edition, self._data.edition))
        entries = filter(None, map(self._data.names.by_kind[kind].get, now - then))
        return {entry.id: entry for entry in entries if self._is_later(kind, entry, edition)}

    def _is_later(self, kind: str, entry: Any, edition: int) -> bool:
        ours = self._catalogue(self._data.edition, kind).get(entry.id)
        unchanged = _own_figures(entry) == _own_figures(ours)
        return unchanged and entry.id not in self._catalogue(edition, kind)

    def note_names(self, kind: str, layer: Layer, entry: Any, *, new: bool) -> None:
        """Note the names that a layer gives, so that they beat any shipped after it was written."""
        if layer.edition == EDITION:
            return
        given = [entry.id] if new else []
        given += [entry.name] if "name" in layer.fields else []
        given += entry.aliases if "aliases" in layer.fields else []
        for name in map(folded, given):
            self.older_names[Ref(kind, entry.id), name] = True
            if layer.edition < self._data.edition:
                for ref in shipped(self._data.edition).names.index.get(name, []):
                    if (ref, name) not in self.older_names and not self._had(
                        layer.edition, ref, name
                    ):
                        self.older_names[ref, name] = False

    def _had(self, edition: int, ref: Ref, name: str) -> bool:
        names = shipped(edition).names
        return ref.id in names.by_kind[ref.kind] and name in map(folded, names.of(ref))

    def _catalogue(self, edition: int, kind: str) -> Any:
        return shipped(edition).names.by_kind[kind]

    def _is_whole(self, kind: str, layer: Layer) -> bool:
        """Whether a layer has all the figures for an entry, and so is more than a correction."""
        if layer.based_on:
            return True
        is_armed = kind == "gun" or only_sections(layer.fields.node, *_ARMING_KEYS).value
        if not (is_armed or layer.says_edition):
            return False
        trial = Reader(self._data)
        figures: OpenMapping[str] = OpenMapping(layer.fields.node, Place(trial))
        figures.update((key, layer.fields[key]) for key in _DEFINING_KEYS if key in layer.fields)
        return (
            trial.attempt(fields_of(ENTRY_CLASSES[kind]).fill, figures, None, {"id": ""})
            is not Refused
        )


def _own_figures(entry: object) -> object:
    """An entry as it is compared with the shipped one. A corrected gun does not count."""
    if isinstance(entry, Vehicle):
        return evolve(entry, guns=(), hull_guns=()), [gun.id for gun in entry.guns]
    return entry


class Laid(NamedTuple):
    """Some data with packs over it. Whatever is faulty has been left as it was."""

    data: Data
    edits: list[Edit]
    faults: list[DataError]
    unknown_systems: dict[str, DataError]


def lay_over(data: Data, packs: Iterable[Pack]) -> Laid:
    reader, precedence = Reader(data), OlderPacksFirst(data)
    opened = open_packs(reader, *packs)
    conditions = EntryBuilder(reader, "condition", opened)
    guns, vehicles = (EntryBuilder(reader, kind, opened, precedence) for kind in ("gun", "vehicle"))
    changes = {kind: reader.entries[kind].maps[0] for kind in ENTRY_CLASSES}
    conditions.build()  # entries are built only now, when every id has been declared
    systems = list(read_systems(reader, opened))  # before any entry gives ratings for one
    guns.build()
    # A corrected gun reaches all that carry it.
    corrected = {id: gun for id, gun in changes["gun"].items() if id in data.guns}
    carriers: Any = rearmed(data.vehicles, corrected) if corrected else data.vehicles
    reader.entries["vehicle"].maps[1] = carriers
    vehicles.build()
    tables, edits = dict(data.tables), [*guns.edits, *vehicles.edits, *conditions.edits, *systems]

    def change(name: str, node: Node, place: Place) -> None:
        try:
            system = system_class(name, also=reader.systems)
        except HulldownError as error:
            raise node.fault(str(error), place.key) from None
        own, declared = own_table(system, data.edition, tuple(reader.entries["condition"]))
        for id in declared:
            reader.ids["condition"].setdefault(spelt(id), id)
        before = tables.get(system.name) or own
        after = tables[system.name] = fields_of(system.table_class).read(node, place, before)
        edits.append(Edit("table", system.name, node, before, after))

    for table in section(opened, "tables", spelt_key):
        if table[0] not in reader.systems:
            reader.attempt(change, *table)
    laid = Data(
        data.guns.over(changes["gun"]),
        carriers.over(changes["vehicle"]),
        data.conditions.over(changes["condition"]),
        Frozen(tables),
        data.edition,
        systems=Frozen(reader.systems),
        year=data.year,
        older_names=Frozen(precedence.older_names),
    )
    edited = {edit.id for edit in systems}
    for name in laid.systems:  # a variant's options are read over a table that is only now known
        try:
            system_named(name, laid, loading=reader if name in edited else None)
        except DataError as error:
            reader.faults += error.faults
    reader.check_tags()
    return Laid(laid, edits, reader.faults, reader.unknown_systems)
