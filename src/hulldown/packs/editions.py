"""The shipped data of each edition, and each system's own table."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from hulldown.core.mappings import Frozen
from hulldown.data import DATA, HOUSE_RULES, Condition, Data, Sources, folder_of
from hulldown.engine.resolver import Resolver
from hulldown.errors import DataError
from hulldown.names.index import Catalogue
from hulldown.packs.entries import EntryBuilder, open_packs, section
from hulldown.packs.files import PackText, packs_in, text_of
from hulldown.packs.reader import Reader
from hulldown.packs.shapes import fields_of, spelt_key
from hulldown.packs.tree import Node, Pair, parse
from hulldown.spelling import quoted, spelt
from hulldown.version import EDITION

OwnTable = tuple[Any, Frozen[str, Condition]]  # a table, and the conditions that its file declares


@cache
def shipped(edition: int) -> Data:
    """An edition's data. Its files are parsed now, and each entry is built when first used."""
    # By section and id, what each file says of the entry, with that file.
    said: dict[str, dict[str, list[tuple[Any, Node]]]] = defaultdict(lambda: defaultdict(list))
    for path in _armoury_files(edition):
        pack: Any = parse(text_of(path), path.name)
        for key, entries, _ in pack.value:
            for entry in entries.value if isinstance(entries.value, tuple) else ():
                said[key.value][entry.key.value].append((entry, pack))

    def build(kind: str, id: str) -> Any:
        reader = Reader(data)
        reader.shipped = True
        reader.entries[kind][id] = None  # or building it would ask `data` for it again
        packs = [_with_one_entry(pack, kind, entry) for entry, pack in said[f"{kind}s"][id]]
        EntryBuilder(reader, kind, open_packs(reader, *packs)).build()
        reader.finish()
        return reader.entries[kind][id]

    def names(kind: str, id: str) -> tuple[str, ...]:
        pairs = (pair for entry, _ in said[f"{kind}s"][id] for pair in entry.value.value)
        fields = {key.value: value.value for key, value, _ in pairs}
        name, aliases = fields.get("name", id), fields.get("aliases", [])
        return (name, aliases) if isinstance(aliases, str) else (name, *(a.value for a in aliases))

    def catalogue(kind: str) -> Catalogue:
        return Catalogue(said[f"{kind}s"], partial(build, kind), partial(names, kind))

    data = Data(catalogue("gun"), catalogue("vehicle"), catalogue("condition"), edition=edition)
    return data.with_sources(Sources())


def given_data(data: object) -> Data:
    """The caller's `data=`, which may be None for the shipped data."""
    if data is None:
        return shipped(EDITION)
    if not isinstance(data, Data):
        raise DataError(f"data is what hulldown.load(...) returns, not {quoted(data)}")
    return data


def _armoury_files(edition: int) -> list[Path]:
    folder = folder_of(edition)
    if (folder / "armoury.yaml").is_file():  # the first edition is all in one file
        return [folder / "armoury.yaml"]
    armoury = [*packs_in(folder / "guns"), *packs_in(folder / "vehicles")]
    return [folder / "conditions.yaml", *armoury, folder / "ratings.yaml"]


def house_rules_of(edition: int) -> PackText:
    """The pack that goes with an edition: its own, or else the first that was released."""
    files = (folder_of(number) / HOUSE_RULES.name for number in range(edition, EDITION + 1))
    return PackText(text_of(next(file for file in files if file.is_file())), str(HOUSE_RULES))


def _with_one_entry(pack: Any, kind: str, entry: Pair) -> Node:
    """A pack's `format`, `edition` and `origin`, with this entry and no other."""
    head = [pair for pair in pack.value if not isinstance(pair.value.value, tuple)]
    return Node((*head, Pair(Node(f"{kind}s"), Node((entry,)))), pack.file, pack.line)


def table_and_data(system: type[Resolver], data: Data) -> tuple[Any, Data]:
    """A system's table under this data, and the data with the system's own conditions."""
    table, conditions = own_table(system, data.edition, tuple(data.conditions))
    return data.tables.get(system.name) or table, data.declaring(conditions)


def own_table(system: type[Resolver], edition: int, conditions: tuple[str, ...]) -> OwnTable:
    """What a system's `table_file` holds. The table may name any of these conditions."""
    if str(system.table_file) == str(DATA / f"tables/{system.name}.yaml"):
        return _shipped_table(system, edition, conditions)
    return _read_table(system, system.table_file, edition, conditions)  # its author may edit it


@lru_cache(maxsize=64)
def _shipped_table(system: type[Resolver], edition: int, conditions: tuple[str, ...]) -> OwnTable:
    folder = DATA / ("tables" if edition == EDITION else f"editions/{edition}")
    return _read_table(system, folder / f"{system.name}.yaml", edition, conditions)


def _read_table(
    system: type[Resolver], file: Any, edition: int, conditions: tuple[str, ...]
) -> OwnTable:
    reader, shape = Reader(shipped(edition)), fields_of(system.table_class)
    reader.ids["condition"].update({spelt(id): id for id in conditions})
    packs = open_packs(reader, file or {"tables": {system.name: {}}})
    EntryBuilder(reader, "condition", packs).build()
    found = {name: where for name, *where in section(packs, "tables", spelt_key)}
    for pack in packs:
        if system.name not in found or pack.keys() - {"format", "tables", "conditions"}:
            holds = f"tables: {{{system.name}: ...}}, perhaps conditions, and no more"
            reader.faults.append(pack.node.fault(f"a system's own file holds {holds}"))
    table = reader.attempt(shape.read, *found[system.name]) if system.name in found else None
    reader.finish()
    return table, Frozen(reader.entries["condition"].maps[0])
