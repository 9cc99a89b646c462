"""The shipped data: today's, read an entry at a time, and each older edition's."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from hulldown.core.catalogue import Catalogue
from hulldown.core.data import Data, Making
from hulldown.packs.files import DATA, Pack, Text, packs_in, text_of
from hulldown.packs.reader import Reader, System, Systems
from hulldown.packs.shelves import Shelf, open_packs
from hulldown.packs.tree import Pair, parse
from hulldown.version import EDITION

_SECTION = re.compile(r"^(gun|vehicle|condition)s:.*\n", re.MULTILINE)
_ALIAS = re.compile(r"[:,\[] *\*\w")
_ENTRY = re.compile(r"^  ([\w.-]+):.*\n(?:(?:   .*|\s*#.*)?\n)*", re.MULTILINE)
_NAMING = re.compile(r"\b(?:name|aliases):")
_PLAIN = r"\w[\w ./()-]*"  # text that YAML reads just as it is written
_NAMES = re.compile(
    rf"^    name: ({_PLAIN})\n(?:    aliases: \[({_PLAIN}(?:, {_PLAIN})*)\]\n)?", re.MULTILINE
)


def table_file(system: type[System], edition: int) -> Path | None:
    """Where a system's table is. Only the shipped tables have editions."""
    ours = str(system.table_file) == str(DATA / f"tables/{system.name}.yaml")
    if ours and edition != EDITION:
        return DATA / f"editions/{edition}/{system.name}.yaml"
    return system.table_file


def tables_naming(id: str, edition: int) -> list[str]:
    """The shipped systems whose tables hold this id."""
    return [name for name, words in _words_in_tables(edition).items() if id in words]


@cache
def _words_in_tables(edition: int) -> dict[str, set[str]]:
    folder = DATA / ("tables" if edition == EDITION else f"editions/{edition}")
    files = [path.name for path in packs_in(DATA / "tables")]
    return {
        file.removesuffix(".yaml"): set(re.findall(r"[\w.-]+", text_of(folder / file)))
        for file in files
        if (folder / file).is_file()
    }


@cache
def shipped(edition: int, systems: Systems) -> Data:
    """An edition's data. A game reads only the entries that it fires."""

    def built(reader: Reader, kind: str, id: str) -> Any:
        reader.shipped = True
        reader.entries[kind][id] = None  # so that it is made afresh, and not asked for again
        Shelf(reader, kind, open_packs(reader, *entries[kind][id])).build()
        reader.finish()
        return reader.entries[kind][id]

    def shelf(kind: str) -> Catalogue:
        return Catalogue(
            entries[kind],
            lambda id: built(Reader(data, systems), kind, id),
            lambda id: _called(entries[kind][id]),
        )

    folder = DATA if edition == EDITION else DATA / f"editions/{edition}"
    paths = [folder / "armoury.yaml"]  # edition 1 is all in one file
    if not paths[0].is_file():
        armoury = [*packs_in(folder / "guns"), *packs_in(folder / "vehicles")]
        paths = [folder / "conditions.yaml", *armoury, folder / "ratings.yaml"]
    entries: dict[str, dict[str, list[Pack]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        for kind, id, pack in _entries(text_of(path).replace("\r\n", "\n"), path.name):
            entries[kind][id].append(pack)
    data = Data(shelf("gun"), shelf("vehicle"), shelf("condition"), edition=edition)
    return data.made(Making())


def _called(packs: list[Pack]) -> tuple[str, ...] | None:
    """An entry's name and aliases, if they are written so plainly that it need not be parsed."""
    text = "".join(pack.text for pack in packs if isinstance(pack, Text))
    found = _NAMES.search(text)
    if not found or _NAMING.findall(text) != _NAMING.findall(found[0]):
        return None
    return (found[1].strip(), *(alias.strip() for alias in (found[2] or "").split(",") if alias))


def _entries(text: str, file: str) -> Iterator[tuple[str, str, Pack]]:
    """The kind and id of each entry of a shipped file, and a pack that holds that entry alone."""
    if _ALIAS.search(text):  # an entry may then need the ones above it, so all must be parsed
        top: Any = parse(text, file)
        head = tuple(pair for pair in top.value if not isinstance(pair.value.value, tuple))
        for key, section, _ in (pair for pair in top.value if pair not in head):
            for entry in section.value:
                alone = Pair(key, section._replace(value=(entry,)))
                yield key.value[:-1], entry.key.value, top._replace(value=(*head, alone))
        return
    preamble, *sections = _SECTION.split(text + "\n")
    for kind, body in zip(sections[::2], sections[1::2], strict=True):
        for found in _ENTRY.finditer(body):
            yield kind, found[1], Text(f"{preamble}{kind}s:\n{found[0]}", f"{file}, {found[1]}")
