"""How some data differs from its edition. It is all that saved rules and a pickle hold of it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from hulldown.core.armoury import Gun, Ref, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.core.origin import origins_in
from hulldown.core.values import plain
from hulldown.data import Condition, Data
from hulldown.names.index import may_differ, rearmed
from hulldown.numeric import exact
from hulldown.packs.editions import shipped
from hulldown.packs.reader import Place, Reader
from hulldown.packs.scalars import number_text
from hulldown.packs.shapes import fields_of
from hulldown.packs.systems import NamedVariant, variant_from
from hulldown.packs.tree import tree_of
from hulldown.rules.registry import system_class, written_class


class Difference(NamedTuple):
    """By id, each gun, vehicle and condition that is new or changed; None is one left out."""

    edition: int
    guns: dict[str, Any]
    vehicles: dict[str, Any]
    conditions: dict[str, Any]
    tables: Frozen[str, Any]
    systems: Frozen[str, Any]
    claims: Frozen[tuple[Ref, str], bool]
    year: int | None


def difference_of(data: Data) -> Difference:
    ours = shipped(data.edition)
    guns = _differing(ours.guns, data.guns)
    vehicles = _differing(_carrying(ours, guns), data.vehicles)
    conditions = _differing(ours.conditions, data.conditions)
    rest = data.tables, data.systems, data.claims, data.year
    return Difference(data.edition, guns, vehicles, conditions, *rest)


def _differing(before: Frozen[str, Any], after: Frozen[str, Any]) -> dict[str, Any]:
    changed = {id: after[id] for id in may_differ(before, after)}
    changed = {id: entry for id, entry in changed.items() if not alike(entry, before.get(id))}
    return changed | {id: None for id in before if id not in after}


def alike(one: object, other: object) -> bool:
    return one is other or (one == other and list(origins_in(one)) == list(origins_in(other)))


def _carrying(ours: Data, guns: Mapping[str, Any]) -> Frozen[str, Vehicle]:
    """A corrected gun reaches all that carry it."""
    corrected = {id: gun for id, gun in guns.items() if gun and id in ours.guns}
    return rearmed(ours.vehicles, corrected) if corrected else ours.vehicles


def data_with(changes: Difference) -> Data:
    ours = shipped(changes.edition)
    return Data(
        _shelf_with(ours.guns, changes.guns),
        _shelf_with(_carrying(ours, changes.guns), changes.vehicles),
        _shelf_with(ours.conditions, changes.conditions),
        changes.tables,
        changes.edition,
        systems=changes.systems,
        year=changes.year,
        claims=changes.claims,
    )


def _shelf_with(shelf: Frozen[str, Any], changes: Mapping[str, Any]) -> Frozen[str, Any]:
    if all(changes.values()):
        return shelf.over(changes)
    return Frozen((id, entry) for id, entry in shelf.over(changes).items() if entry)


def written_out(changes: Difference) -> dict[str, Any]:
    """In JSON's types, and much as a pack would give it. The order of its keys matters."""
    guns = shipped(changes.edition).guns.over(changes.guns)

    def carried(gun: Gun) -> Any:
        return gun.id if alike(gun, guns.get(gun.id)) else _written(gun)

    def system(each: Any) -> Any:
        return plain(each.layers()) if isinstance(each, NamedVariant) else _written(each)

    return {
        "guns": _written(changes.guns),
        "vehicles": {
            id: each and _written(each) | {"guns": list(map(carried, each.guns))}
            for id, each in changes.vehicles.items()
        },
        "conditions": _written(changes.conditions),
        "tables": _written(changes.tables),
        "systems": {name: system(each) for name, each in changes.systems.items()},
        "claims": [[*ref, name, given] for (ref, name), given in changes.claims.items()],
        "year": changes.year,
    }


def _written(value: Any) -> Any:
    """Each number and word is followed by its origin, and a field at its default is left out."""
    if attrs.has(type(value)):
        fields = ((f, getattr(value, f.name)) for f in attrs.fields(type(value)) if f.init)
        return {f.name: _written(item) for f, item in fields if not alike(item, f.default)}
    if isinstance(value, Mapping):
        return {str(_written(key)): _written(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_written, value))
    text = plain(value)
    if isinstance(value, Fraction):
        text = number_text(value) if exact(text) == value else str(value)
    return f"{text} ({value.origin})" if hasattr(value, "origin") else text


def read_back(saved: Mapping[str, Any], edition: int) -> Difference:
    """The reverse of `written_out`, with the loader's checks on every figure."""
    reader = Reader(shipped(edition), whole_guns=True)

    def read(cls: type, value: Any, *key: str) -> Any:
        if value is None:
            return None
        whole = reader.attempt(fields_of(cls).read, tree_of(value), Place(reader, ".".join(key)))
        reader.finish()
        return whole

    def shelf(kind: str, cls: type) -> dict[str, Any]:
        entries = {id: read(cls, each, f"{kind}s", id) for id, each in saved[f"{kind}s"].items()}
        reader.declare(kind, {id: entry for id, entry in entries.items() if entry})
        return entries

    def system(name: str, each: Any) -> Any:
        if isinstance(each, list):
            return variant_from(*each)
        return read(written_class().table_class, each or {}, "systems", name)

    conditions, guns = shelf("condition", Condition), shelf("gun", Gun)
    tables = saved["tables"].items()
    return Difference(
        edition,
        guns,
        shelf("vehicle", Vehicle),
        conditions,
        Frozen((s, read(system_class(s).table_class, table, "tables", s)) for s, table in tables),
        Frozen((name, system(name, each)) for name, each in saved["systems"].items()),
        Frozen(((Ref(kind, id), name), given) for kind, id, name, given in saved["claims"]),
        saved["year"] if saved["year"] is None else int(saved["year"]),
    )
