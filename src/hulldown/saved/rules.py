"""Saved and pickled rules. Of their data they hold only how it differs from its edition."""

from __future__ import annotations

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple
from zlib import crc32

import attrs

from hulldown.core.armoury import Gun, Ref, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.core.origin import alike
from hulldown.core.values import plain
from hulldown.data import Condition, Data
from hulldown.engine.borrowing import halves
from hulldown.engine.resolver import Naming, Resolver, named
from hulldown.errors import DataError, HulldownError
from hulldown.names.index import may_differ, rearmed
from hulldown.numeric import exact, whole_number
from hulldown.packs.editions import shipped
from hulldown.packs.entries import edition_number
from hulldown.packs.reader import Place, Reader
from hulldown.packs.scalars import number_text
from hulldown.packs.shapes import fields_of
from hulldown.packs.systems import NamedVariant, system_names, variant_from
from hulldown.packs.tree import tree_of
from hulldown.registry import system_class, written_class
from hulldown.set_up import resolver
from hulldown.spelling import quoted

RULES_FORMAT = 2
_RULES_KEYS = "format", "system", "options", "edition", "checksum"


class Difference(NamedTuple):
    """By id, each gun, vehicle and condition that is new or changed; None is one left out."""

    edition: int
    guns: dict[str, Any]
    vehicles: dict[str, Any]
    conditions: dict[str, Any]
    tables: Frozen[str, Any]
    systems: Frozen[str, Any]
    older_names: Frozen[tuple[Ref, str], bool]
    year: int | None


def saved_rules(rules: Resolver) -> dict[str, Any]:
    data, options = rules.data, plain(rules.options)
    changes = written_out(difference := difference_of(data))
    # Refuse now what would open as other rules later.
    if read_back(changes, data.edition) != difference:
        raise DataError("data that was built by hand cannot be saved; give load() a pack instead")
    again = _set_up_as_saved(rules.name, type(halves(rules)[1]), data, options)
    for ours, theirs in zip(halves(rules), halves(again), strict=True):
        if type(ours) is not type(theirs):
            raise DataError(f"another class is named {rules.name}; give yours a name of its own")
        if ours and theirs and plain(ours.table) != plain(theirs.table):
            raise DataError("a table that was set by hand cannot be saved; use options or a pack")
    saved = {
        "format": RULES_FORMAT,
        "system": rules.name,
        "options": options,
        "edition": data.edition,
        # As text, since the first round is the default, and much that handles JSON sorts its keys.
        "changes": json.dumps(changes),
    }
    return saved | {"checksum": _checksum(saved)}


def pickled(rules: Resolver) -> tuple[Any, ...]:
    """The caches stay behind."""
    saved = type(rules), rules.table, difference_of(rules.data), rules.options, rules._from_pack
    return _unpickled, saved


def _unpickled(
    cls: type[Resolver], table: Any, changes: Difference, options: Any, naming: Naming | None
) -> Resolver:
    return named(cls(table, data_with(changes), options), naming)


def _checksum(saved: Mapping[str, Any]) -> int:
    """Rules that are damaged may still be sound, so their form alone would not show it."""
    return crc32(json.dumps(saved, sort_keys=True).encode())


def opened_rules(saved: Any, cls: type[Resolver]) -> Resolver:
    if not isinstance(saved, Mapping):
        raise DataError(f"expected a dict from Resolver.to_dict(), not {quoted(saved)}")
    if whole_number(saved.get("format"), RULES_FORMAT + 1) and "checksum" in saved:
        newer = f"a newer release saved these rules, in format {quoted(saved['format'])}"
        raise DataError(f"{newer}; upgrade")
    if missing := [key for key in _RULES_KEYS if key not in saved]:
        raise DataError(f"not from Resolver.to_dict(), or truncated: {missing[0]} is missing")
    try:
        if saved["checksum"] != _checksum({k: v for k, v in saved.items() if k != "checksum"}):
            raise DataError("the saved rules are cut short or altered")
        edition = edition_number(saved["edition"])
        if saved["format"] == 1:
            from hulldown.saved.old_files import data_saved_in  # which nothing newer needs

            data = data_saved_in(saved["packs"], edition)
        else:
            data = data_with(read_back(json.loads(saved["changes"]), edition))
        return _set_up_as_saved(saved["system"], cls, data, saved["options"])
    except DataError:
        raise
    except Exception as error:  # what is read from them may be of any type
        raise DataError(f"the saved rules are altered: {error}") from None


def _set_up_as_saved(
    name: str, cls: type[Resolver], data: Data, options: Mapping[str, Any]
) -> Resolver:
    """A system that was never registered is known only by its class."""
    by_class = getattr(cls, "name", None) == name and name not in system_names(data)
    try:
        return resolver(cls if by_class else name, data=data, **options)
    except HulldownError as error:
        raise DataError(f"the rules cannot be set up again: {error}") from None


def difference_of(data: Data) -> Difference:
    ours = shipped(data.edition)
    guns = _differing(ours.guns, data.guns)
    vehicles = _differing(_carrying(ours, guns), data.vehicles)
    conditions = _differing(ours.conditions, data.conditions)
    rest = data.tables, data.systems, data.older_names, data.year
    return Difference(data.edition, guns, vehicles, conditions, *rest)


def _differing(before: Frozen[str, Any], after: Frozen[str, Any]) -> dict[str, Any]:
    changed = {id: after[id] for id in may_differ(before, after)}
    changed = {id: entry for id, entry in changed.items() if not alike(entry, before.get(id))}
    return changed | {id: None for id in before if id not in after}


def _carrying(ours: Data, guns: Mapping[str, Any]) -> Frozen[str, Vehicle]:
    """A corrected gun reaches all that carry it."""
    corrected = {id: gun for id, gun in guns.items() if gun and id in ours.guns}
    return rearmed(ours.vehicles, corrected) if corrected else ours.vehicles


def data_with(changes: Difference) -> Data:
    ours = shipped(changes.edition)
    return Data(
        _catalogue_with(ours.guns, changes.guns),
        _catalogue_with(_carrying(ours, changes.guns), changes.vehicles),
        _catalogue_with(ours.conditions, changes.conditions),
        changes.tables,
        changes.edition,
        systems=changes.systems,
        year=changes.year,
        older_names=changes.older_names,
    )


def _catalogue_with(catalogue: Frozen[str, Any], changes: Mapping[str, Any]) -> Frozen[str, Any]:
    if all(changes.values()):
        return catalogue.over(changes)
    return Frozen((id, entry) for id, entry in catalogue.over(changes).items() if entry)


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
        "claims": [[*ref, name, given] for (ref, name), given in changes.older_names.items()],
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
    reader = Reader(shipped(edition), from_saved=True)

    def read(cls: type, value: Any, *key: str) -> Any:
        if value is None:
            return None
        whole = reader.attempt(fields_of(cls).read, tree_of(value), Place(reader, ".".join(key)))
        reader.finish()
        return whole

    def catalogue(kind: str, cls: type) -> dict[str, Any]:
        entries = {id: read(cls, each, f"{kind}s", id) for id, each in saved[f"{kind}s"].items()}
        reader.declare(kind, {id: entry for id, entry in entries.items() if entry})
        return entries

    def system(name: str, each: Any) -> Any:
        if isinstance(each, list):
            return variant_from(*each)
        return read(written_class().table_class, each or {}, "systems", name)

    conditions, guns = catalogue("condition", Condition), catalogue("gun", Gun)
    tables = saved["tables"].items()
    return Difference(
        edition,
        guns,
        catalogue("vehicle", Vehicle),
        conditions,
        Frozen((s, read(system_class(s).table_class, table, "tables", s)) for s, table in tables),
        Frozen((name, system(name, each)) for name, each in saved["systems"].items()),
        Frozen(((Ref(kind, id), name), given) for kind, id, name, given in saved["claims"]),
        saved["year"] if saved["year"] is None else int(saved["year"]),
    )
