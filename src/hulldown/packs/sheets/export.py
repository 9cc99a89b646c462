"""Entries as sheets that load again, and that then say nothing but what was edited."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, cast

from hulldown.core.armoury import Gun, Plate
from hulldown.core.mappings import Row
from hulldown.engine.resolver import Resolver
from hulldown.packs.checks import doubts
from hulldown.packs.entries import Edit
from hulldown.packs.scalars import THOUSANDS, number_text
from hulldown.packs.shapes import Fields, RoundsAndRanges, fields_of
from hulldown.packs.sheets.corrections import Rater
from hulldown.packs.sheets.grids import DASH, guarded, joined
from hulldown.packs.sheets.headers import (
    AS_TYPED,
    ROW_SHELL,
    Column,
    KeyPath,
    figure_columns,
    range_column,
    rating_columns,
    value_at,
)
from hulldown.packs.tree import Node

ExportCell = str | int | float
ExportRows = list[list[ExportCell]]


def rows_to_export(
    kind: str,
    entries: Sequence[Any],
    shipped: Mapping[str, Any],
    systems: Sequence[Resolver],
    rater: Rater,
) -> ExportRows:
    """A header, and a row for each vehicle or round. A dash marks what only `shipped` has."""
    pairs = [(entry, shipped.get(entry.id)) for entry in entries]
    columns = list(figure_columns(kind))
    if kind == "gun":
        shells = [ammo for pair in pairs for gun in pair if gun for ammo in gun.ammo.values()]
        ranges = sorted({range_m for ammo in shells for range_m in ammo.penetration_mm})
        after = [column.header for column in columns].index("Ammo") + 1
        columns[after:after] = [range_column(f"{number_text(each)} m", each) for each in ranges]
    ratings = [c for s in systems for c in rating_columns(kind, s.name, s) if c.shape is not None]
    columns[-2:-2] = [c for c in ratings if not (isinstance(c.shape, Fields) and c.shape.faced)]
    rows = [row for entry, ours in pairs for row in _entry_rows(entry, ours, columns, rater)]
    edits = [Edit(kind, e.id, Node(None, cell=e.id), ours, e, base=ours) for e, ours in pairs]
    if queried := {guarded(doubt.entry.id) for doubt in doubts(edits, rater.data)}:
        columns.append(AS_TYPED)
        rows = [[*row, "yes" if row[0] in queried else ""] for row in rows]
    return [[column.header for column in columns], *rows]


def _entry_rows(
    entry: Any, ours: Any, columns: list[Column], rater: Rater
) -> Iterator[list[ExportCell]]:
    shells = [*{**entry.ammo, **(ours.ammo if ours else {})}] if isinstance(entry, Gun) else [""]
    for shell in shells:
        row: list[ExportCell] = []
        for _, path, shape, _ in columns:
            if path == ("ammo",):
                row.append(shell.upper())
            elif isinstance(shape, RoundsAndRanges):
                row.append(_export_cell(rater.at(entry, (*path, shell))))
            elif path[:2] != ROW_SHELL and path != ("id",) and shell != shells[0]:
                row.append("")  # a gun's own figures go on its first row only
            elif path[0] == "ratings":
                row.append(_export_cell(rater.at(entry, path)))
            else:
                path = ("ammo", shell, *path[2:]) if path[:2] == ROW_SHELL else path
                value = value_at(entry, path)
                cell = _export_cell(value, upright=_must_say_upright(value, ours, path))
                row.append(
                    DASH if cell == "" and _export_cell(value_at(ours, path)) != "" else cell
                )
        yield row


def _must_say_upright(plate: Any, ours: Any, path: KeyPath) -> bool:
    """A bare number might be meant to keep our slope, and bare zeros mean no turret."""
    return isinstance(plate, Plate) and bool(
        value_at(ours, (*path, "slope")) or (path[1] == "turret" and not plate.mm)
    )


def _export_cell(value: Any, *, upright: bool = False) -> ExportCell:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, str):
        return guarded(str(value))
    if isinstance(value, Row):
        return "; ".join(f"{number_text(bound)}: {number}" for bound, number in value.items())
    if isinstance(value, tuple):
        return guarded(joined(str(getattr(item, "id", item)) for item in value))
    if isinstance(value, int | float | Fraction):
        number = int(value) if value == int(value) else float(value)
        return number_text(Fraction(value)) if THOUSANDS.fullmatch(str(number)) else number
    shape = fields_of(cast(type, type(value)))
    words = [_export_cell(getattr(value, shape.shorthand[0]))]
    if isinstance(value, Plate) and (value.slope or upright):
        words += ["@", number_text(value.slope)]
    words += [flag for flag in shape.flags if getattr(value, flag)]
    return " ".join(map(str, words)) if len(words) > 1 else words[0]
