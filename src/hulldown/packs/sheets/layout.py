"""Finding a sheet's header, and which of its columns are ours."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from hulldown.core.geometry import FACES
from hulldown.errors import DataError
from hulldown.packs.grids import ABOVE_HEADER, could_be_header
from hulldown.packs.reader import Faulty, Place, Reader
from hulldown.packs.scalars import Text
from hulldown.packs.sheets.columns import (
    SHEET_KINDS,
    Column,
    Headers,
    KeyPath,
    is_angle,
    our_header_for,
    overlap,
    systems_in,
    without_maybe,
)
from hulldown.packs.tree import CellGrid
from hulldown.spelling import folded, quoted

_NAMING_WORDS = ("name", "designation", "vehicle", "tank", "weapon", "model")  # likeliest first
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
        raise Faulty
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
