"""A sheet's header: finding it, and the place in a gun or vehicle that each column stands for."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from typing import Any, NamedTuple

from hulldown.core.geometry import FACES
from hulldown.core.schema import Metres
from hulldown.errors import DataError, HulldownError
from hulldown.packs.entries import ENTRY_CLASSES
from hulldown.packs.reader import OTHER_WORDS, Place, Reader, Refused
from hulldown.packs.scalars import UNITS, Number, Text, Word, YesNo
from hulldown.packs.shapes import Fields, Map, Maybe, RoundsAndRanges, fields_of, shape_of
from hulldown.packs.sheets.grids import ABOVE_HEADER, could_be_header, figure_text
from hulldown.packs.tree import CellGrid, Node
from hulldown.registry import BUILT_IN, system_class
from hulldown.spelling import folded, quoted, spelt

KeyPath = tuple[Any, ...]
ROW_SHELL = ("ammo", None)  # None stands for the round that the row is about
PLATES = [("armour", part, face) for part in ("hull", "turret") for face in FACES]
PLATE_PARTS = ("slope", "rounded", "spaced")

_FIRST_HEADERS = ("Id", "Name", "Aliases", "Nation", "Kind", "Year")
_FIGURE_PATHS: dict[str, dict[str, KeyPath]] = {
    "gun": {
        "Calibre": ("calibre_mm",),
        "Fixed": ("fixed",),
        "Shots carried": ("shots",),  # in people's own lists, Shots is mostly a rate of fire
        "Ammo": ("ammo",),
        "Max range": (*ROW_SHELL, "max_range_m"),
        **{f"Ammo {key}": (*ROW_SHELL, key) for key in ("year", "source", "note")},
    },
    "vehicle": {
        "Guns": ("guns",),
        "Hull guns": ("hull_guns",),
        **{" ".join(path[1:]).capitalize(): path for path in PLATES},
        "Weak spots": ("weak_spots",),
        "Big turret": ("big_turret",),
        "Speed": ("speed_kph",),
        "Stand": ("stand",),
        "Tags": ("tags",),
    },
}
_HEADER_SYNONYMS = {
    **dict.fromkeys(["ammunition", "round", "shell"], "ammo"),
    **{"alias": "aliases", "gun": "guns", "spot": "spots", "notes": "note", "sources": "source"},
    **{"country": "nation", "maximum": "max", "angle": "slope", **OTHER_WORDS},
}
# Headers in people's own lists. Each serves as one of ours, if the sheet lacks that.
_OTHER_HEADERS = {
    r"(main|primary) (guns|weapons?|armament)|armaments?|weapons?": "Guns",
    r"nationality|nation of origin": "Nation",
    r"armour": "Hull",
    r"(armour )?(front|side|rear)(al|s)?( armour)?": r"Hull \2",
}
_ANGLE = re.compile(r"\b(slopes?|angles|obliquity|inclination)\b|\d (°|deg)")
_OTHER_ANGLE = re.compile(r"\b(max|climb|gradi|elevat|depress|travers|arc|top|roof|floor|belly)")
_NOISE = ("armour", "ratings", "thickness", "in")
_RANGE_HEADER = re.compile(
    r"(?:pen[a-z]*\W*(?:mm\W*)?)?(?:at ?|@ ?)?(\d[\d.,' ]*?) ?(?:\(?(m|km|y[a-z]*|met[a-z]*)\)?)?"
    r"(?:\W+pen[a-z]*)?(?:\W+(mm|cm|in|inches)\W?)?"
)

SHEET_KINDS = ("gun", "vehicle")  # in this order, since vehicles carry guns
_NAMING_WORDS = ("name", "designation", "vehicle", "tank", "weapon", "model")  # likeliest first


class Column(NamedTuple):
    header: str
    path: KeyPath
    shape: Any  # None for a rating that no cell can hold
    unit: str = ""


AS_TYPED = Column("As typed", ("as_typed",), YesNo())


def shape_at(shape: Any, path: KeyPath) -> Any:
    for key in path:
        shape = without_maybe(shape)
        shape = shape.value if isinstance(shape, Map) else shape.shapes.get(key, Text())
    return shape


def without_maybe(shape: Any) -> Any:
    return shape.shape if isinstance(shape, Maybe) else shape


def overlap(one: KeyPath, other: KeyPath) -> bool:
    return one[: len(other)] == other[: len(one)]


def value_at(value: Any, path: KeyPath) -> Any:
    """What an entry, or its ratings, hold at a path; or None."""
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else getattr(value, key, None)
        if value is None:
            break
    return value


@cache
def figure_columns(kind: str) -> tuple[Column, ...]:
    """The columns that we export, in order, apart from ranges and ratings."""
    paths = {header: (header.lower(),) for header in _FIRST_HEADERS} | _FIGURE_PATHS[kind]
    paths |= {"Points": ("points",), "Source": ("source",), "Note": ("note",)}
    return tuple(_column(kind, header, path) for header, path in paths.items())


def range_column(header: str, range_m: object, unit: str = "") -> Column:
    return _column("gun", header, (*ROW_SHELL, "penetration_mm", range_m))._replace(unit=unit)


def _column(kind: str, header: str, path: KeyPath) -> Column:
    return Column(header, path, shape_at(fields_of(ENTRY_CLASSES[kind]), path))


def rating_columns(kind: str, name: str, system: object) -> Iterator[Column]:
    """`system` is anything with the classes of its ratings."""

    def below(shape: Any, path: KeyPath) -> Iterator[Column]:
        header, inner = " ".join(path[1:]).replace("_", " ").capitalize(), without_maybe(shape)
        if not isinstance(inner, Fields):
            simple = isinstance(inner, Number | Word | YesNo | Text | RoundsAndRanges)
            yield Column(header, path, shape if simple else None)
        elif inner is not shape and inner.shorthand:  # an optional value goes in one cell
            yield Column(header, path, shape)
        else:
            if inner.faced:
                yield Column(header, path, shape)
            for name, each in inner.shapes.items():
                yield from below(each, (*path, name))

    ratings = fields_of(getattr(system, f"{kind}_class"), partial=True)
    return below(ratings, ("ratings", name))


class Headers:
    """The columns that one kind of sheet may have."""

    def __init__(self, kind: str, systems: Mapping[str, object], place: Place) -> None:
        self._kind, self._place = kind, place
        columns = [*figure_columns(kind), _column(kind, "Based on", ("based_on",)), AS_TYPED]
        if kind == "vehicle":
            paths: list[KeyPath] = [("armour", "hull"), ("armour", "turret")]
            paths += [(*plate, key) for plate in PLATES for key in PLATE_PARTS]
            columns += [_column(kind, " ".join(path[1:]).capitalize(), path) for path in paths]
        columns += [c for name in systems for c in rating_columns(kind, name, systems[name])]
        self._known = {"".join(_header_words(column.header)): column for column in columns}

    def find(self, header: str) -> Column | None:
        words, unit = _without_unit(_header_words(header))
        plain = [word for word in words if word not in _NOISE]
        if column := self._known.get("".join(_header_words(header))):
            return column._replace(header=header)
        turned = plain[::-1] if len(plain) == 2 and plain[0] in FACES else []  # Front hull
        for attempt in (words, words[words[:1] == ["ratings"] :], plain, turned):
            if column := self._known.get("".join(attempt)):
                return column._replace(header=header, unit=unit)
        return self._range(header) if self._kind == "gun" else None

    def _range(self, header: str) -> Column | None:
        found = _RANGE_HEADER.fullmatch(" ".join(header[:100].lower().replace("_", " ").split()))
        if found and (found[2] or not found[3]):  # 20 in is no range of 20 m
            text = figure_text(found[1], found[2] or "", metres=True)
            with suppress(DataError):
                range_m = shape_of(Metres).read(Node(text), self._place)
                return range_column(header, range_m, found[3] or "")
        return None

    def misspelt(self, header: str) -> str | None:
        """The header of ours that this one is a slip or two away from."""
        if self._kind == "gun" and re.fullmatch(r"\d[\dOo.,]* ?\D{1,6}", header[:100]):
            return "a range in metres or yards, such as 500 m"
        words = _without_unit(_header_words(header))[0]
        for typed in ("".join(words), "".join(word for word in words if word not in _NOISE)):
            if key := _slip_for(typed, self._known):
                return self._known[key].header
        if len(words) > 1 and _slip_for(words[0], ["armour"]):
            column = self.find(" ".join(words[1:]))
            return column.header.capitalize() if column else None
        return None


def systems_in(headers: Sequence[str], own: Mapping[str, object]) -> dict[str, object]:
    """Our systems, the data's `own` written ones, and any plug-in whose name starts a header."""
    names = list(BUILT_IN)
    for header in headers:
        words = re.findall(r"[^\W_]+", spelt(header[:100]).removeprefix("ratings"))
        names += ["-".join(words[:count]) for count in range(1, min(len(words), 6))]
    found: dict[str, object] = {}
    for name in dict.fromkeys(names):
        with suppress(HulldownError):
            found[name] = system_class(name)
    return found | {name: each for name, each in own.items() if hasattr(each, "gun_class")}


def _header_words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])
    words = map(spelt, re.findall(r'km/h|[^\W_]+|[°"]', spaced))
    return [_HEADER_SYNONYMS.get(word, word if word in UNITS else folded(word)) for word in words]


def our_header_for(header: str) -> str | None:
    words, unit = _without_unit(_header_words(header))
    plain = " ".join(word for word in words if word not in ("thickness", "in"))
    for pattern, ours in _OTHER_HEADERS.items():
        if found := re.fullmatch(pattern, plain):
            return f"{found.expand(ours)} {unit}".strip()
    return None


def is_angle(header: str) -> bool:
    """Whether a header tells of the slope of a plate, or of the plate that a gun was tried on."""
    words = " ".join(_header_words(header))
    return bool(_ANGLE.search(words)) and not _OTHER_ANGLE.search(words)


def _without_unit(words: list[str]) -> tuple[list[str], str]:
    return (words[:-1], UNITS[words[-1]]) if len(words) > 1 and words[-1] in UNITS else (words, "")


def _slip_for(typed: str, keys: Iterable[str]) -> str | None:
    """The nearest key, if it is out by only a letter; or by two, for a long one."""
    for key in get_close_matches(typed[:100], keys, cutoff=0.6):
        # A short word must start with the right letter, or Rear would be a slip for Year.
        slips = 2 if len(key) > 7 else int(len(key) > 2 and typed[0] == key[0])
        runs = SequenceMatcher(None, typed, key).get_opcodes()
        edits = sum(max(b - a, d - c) for how, a, b, c, d in runs if how != "equal")
        is_swap = sorted(typed) == sorted(key)  # which shows as a letter dropped and one added
        if 0 < (edits / 2 if is_swap else edits) <= slips:
            return key
    return None


Columns = dict[int, Column]
Rows = tuple[tuple[int, tuple[str, ...]], ...]


class Layout(NamedTuple):
    file: str
    line: int  # of the header
    columns: dict[str, Columns]  # by "gun" or "vehicle"; both, if the headers fit either
    rows: Rows
    ignored: str  # the other columns


class NoEntries(DataError):
    """A sheet with no guns or vehicles. In a workbook whose other tabs have some, it is skipped."""


def layout_of(grid: CellGrid, reader: Reader) -> Layout:
    if not grid.rows:
        raise NoEntries("the sheet is empty", grid.file, 1)
    top = grid.rows[:ABOVE_HEADER]
    tries = [at for at, (_, cells) in enumerate(top) if could_be_header(cells)]
    for at in tries:
        line, header = grid.rows[at]
        headers, found = matched(header, reader)
        _add_other_headers(header, headers, found)
        if any(len(columns) > 1 for columns in found.values()):
            break
    else:
        raise _no_header(grid, tries, reader)
    if grid.hidden and grid.rows[at + 1 :]:
        raise DataError("this tab is hidden; show it if it is to be read, or remove it", grid.file)

    def refuse(column: str, problem: str) -> None:
        reader.faults.append(DataError(problem, grid.file, line, f"column {column}"))

    before, rows = len(reader.faults), tuple(r for r in grid.rows[at + 1 :] if r[1] != header)
    guns, vehicles = found.values()
    only_guns = [c.header for n, c in guns.items() if n not in vehicles]
    only_vehicles = [c.header for n, c in vehicles.items() if n not in guns]
    if only_vehicles or only_guns:
        del found["gun" if only_vehicles else "vehicle"]
    if only_vehicles and (strays := [each for each in only_guns if not each.isdecimal()]):
        mixed = f"is a gun's, and {only_vehicles[0]} a vehicle's"
        refuse(strays[0], f"{mixed}; use a sheet for each, or rename the one that is your own")
    ours = next(iter(found.values()))
    seen: dict[KeyPath, Column] = {}
    for column in ours.values():
        if column.shape is None:
            refuse(column.header, "is more than a cell can hold; give it in a YAML pack")
        elif seen.setdefault(column.path, column) is not column:
            refuse(column.header, f"given twice, first as {seen[column.path].header}; keep one")
    filled = {n for _, cells in rows for n, cell in enumerate(cells) if cell}
    others = {n: cell for n, cell in enumerate(header) if cell and n not in ours}
    for n, cell in others.items():
        meant = next(filter(None, (headers[kind].misspelt(cell) for kind in found)), None)
        if is_angle(cell):
            if fix := _how_to_give_angle({c[n] for _, c in rows if n < len(c)}, found):
                refuse(cell, f"would be ignored; {fix}")
        elif meant:
            refuse(cell, f"did you mean {meant}? Rename it, to that or to something less like it")
    if len(reader.faults) > before:
        raise Refused
    if not rows:
        raise NoEntries("the sheet has no rows under its header", grid.file, line)
    ignored = [quoted(cell) for cell in others.values() if not is_angle(cell)]
    ignored += [f"column {n + 1} (no header)" for n in sorted(filled - {*ours, *others})]
    rows = tuple(_unmerged(rows, grid, ours)) if grid.merged else rows
    return Layout(grid.file, line, found, rows, ", ".join(ignored))


def _add_other_headers(
    header: tuple[str, ...], headers: dict[str, Headers], found: dict[str, Columns]
) -> None:
    names = {n: our_header_for(cell) for n, cell in enumerate(header)}
    plates = {name.split()[1] for name in names.values() if name and name.startswith("Hull ")}
    if not plates >= {"front", "side"}:  # alone, those may be the Eastern Front and the Axis
        names = {n: name for n, name in names.items() if folded(header[n]) not in FACES}
    of_guns = found["gun"].keys() > found["vehicle"].keys()
    for kind, columns in found.items():
        paths = [column.path for column in columns.values()]
        for n, name in names.items():
            column = headers[kind].find(name) if name and n not in columns else None
            is_foreign = of_guns and kind == "vehicle" and n not in found["gun"]
            if column and not is_foreign and not any(overlap(column.path, p) for p in paths):
                columns[n] = column._replace(header=header[n])


def _how_to_give_angle(cells: set[str], kinds: Container[str]) -> str | None:
    """None if a column of angles says only that the plates are vertical."""
    square = r"[-\u2013]?|0(\.0*)? ?(°|deg)?"
    if "vehicle" in kinds:
        fix = "name its plate, as in Hull front slope, or write 45 @ 60 in the plate's own cell"
    else:
        square += "|90 ?(°|deg)?"
        fix = "give the figures for vertical plate, under such as 500 m, and remove this column"
    return None if all(re.fullmatch(square, cell) for cell in cells) else fix


def _unmerged(rows: Rows, grid: CellGrid, ours: Columns) -> Iterator[tuple[int, tuple[str, ...]]]:
    """A merged cell's text in each row that it covers, and each column for a like figure."""
    corners = {(top, left - 1): (right, bottom) for left, top, right, bottom in grid.merged}
    running: dict[int, tuple[str, int]] = {}  # by column: the text, and its last row
    for line, texts in rows:
        own = {n: text for n, text in enumerate(texts) if text and n in ours}
        for n in (n for n in own if (line, n) in corners):
            right, bottom = corners[line, n]
            shape = without_maybe(ours[n].shape)
            across = range(n, n + 1 if isinstance(shape, Text) else min(right, max(ours) + 1))
            alike = (m for m in across if m in ours and without_maybe(ours[m].shape) == shape)
            running.update(dict.fromkeys(alike, (own[n], bottom)))
        if own:  # a row with nothing of its own is only the lower half of the one above
            cells = {n: text for n, (text, bottom) in running.items() if line <= bottom} | own
            yield line, tuple(cells.get(n, "") for n in range(max(cells) + 1))


def matched(
    header: tuple[str, ...], reader: Reader
) -> tuple[dict[str, Headers], dict[str, Columns]]:
    """Systems are slow to import, so they are asked only of headers that are not figures."""
    figures = [Headers(kind, {}, Place(reader)) for kind in SHEET_KINDS]
    left = [cell for cell in header if cell and not any(each.find(cell) for each in figures)]
    systems = systems_in(left, reader.systems) if left else {}
    headers = {kind: Headers(kind, systems, Place(reader)) for kind in SHEET_KINDS}
    return headers, {
        kind: {n: column for n, cell in enumerate(header) if (column := each.find(cell))}
        for kind, each in headers.items()
    }


def _no_header(grid: CellGrid, tries: list[int], reader: Reader) -> DataError:
    """Why no header was found. A tab may be skipped only if hardly a column is like ours."""
    for line, header in [grid.rows[at] for at in tries] or grid.rows[:5]:
        headers, found = matched(header, reader)
        ours = {n for columns in found.values() for n in columns if not header[n].isdecimal()}
        for cell in (cell for n, cell in enumerate(header) if n not in ours):
            meant = next(filter(None, (each.misspelt(cell) for each in headers.values())), None)
            if meant and ours:
                return DataError(f"did you mean {meant}?", grid.file, line, f"column {cell}")
        if len(ours) > 2:
            others = [cell for n, cell in enumerate(header) if cell and n not in ours]
            others.sort(key=lambda cell: [word not in cell.lower() for word in _NAMING_WORDS])
            fix = f"; rename {quoted(others[0])} to Name, if it holds the names" if others else ""
            return DataError(f"a sheet needs a column headed Name or Id{fix}", grid.file, line)
    wanted = "a row with Name or Id, and such as Hull front or 500 m"
    return NoEntries(f"found no header: {wanted}", grid.file, grid.rows[0][0])
