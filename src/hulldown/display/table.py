"""One table, shown as aligned text, as HTML, as records or as CSV."""

from __future__ import annotations

import csv
import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from hulldown.errors import DataError, MissingExtra
from hulldown.numeric import is_list, nearest
from hulldown.spelling import quoted

if TYPE_CHECKING:
    from pandas import DataFrame

TableCell = str | int | float | Fraction | None  # a Fraction is a chance, and a float is a mean
Record = dict[str, str | int | float | None]

READABLE = 10**6  # a denominator of more digits than six tells a reader nothing

# Every colour is the theme's own or half transparent, so light and dark themes both work.
_TABLE_STYLE = "border-collapse:collapse;color:inherit;font-variant-numeric:tabular-nums"
_CELL_STYLE = "padding:2px 10px;white-space:pre;text-align:"
_RULE_STYLE = ";border-bottom:1px solid rgba(128,128,128,.6)"
_BAR_STYLE = (
    ";min-width:5em;background:linear-gradient(90deg,rgba(86,160,220,.5) {0}%,transparent {0}%)"
)

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # but for tab, LF and CR
_LIKE_A_DATE = re.compile(r"\d+(?:[/-]\d+){1,2}")


class NoRecords(list[Record]):
    """An empty list that knows what keys its records would have, for a CSV's header."""

    header: Sequence[str] = ()


def header_of(records: list[Record]) -> list[str]:
    return list(records.header if isinstance(records, NoRecords) else next(iter(records), ()))


class Tabular(ABC):
    """The base of all that shows as a table. A subclass defines `table`, and gets the rest.

    That is text when printed, HTML in a notebook, and `records`.
    """

    __slots__ = ()

    @abstractmethod
    def table(self) -> Table:
        """The title, columns, rows and notes to show."""

    def records(self) -> list[Record]:
        """Flat dicts that `pandas.DataFrame` takes as they are. Chances are floats here."""
        table = self.table()
        keys: list[str] = []
        for place, column in enumerate(table.columns, 1):
            keys.append(f"{column} ({place})" if column in keys else column)
        none = NoRecords()
        none.header = keys
        return [dict(zip(keys, map(_record_value, row), strict=True)) for row in table.rows] or none

    def to_pandas(self) -> DataFrame:
        """The `records` as a pandas DataFrame. It needs the `pandas` extra."""
        try:
            import pandas
        except ImportError as error:
            raise MissingExtra("to_pandas needs pandas: pip install 'hulldown[pandas]'") from error
        return pandas.DataFrame(records := self.records(), columns=header_of(records))

    def __str__(self) -> str:
        return _table_text(self.table())

    def __repr__(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return _table_html(self.table())


def _table_part(items: Any, what: str = "its columns") -> tuple[Any, ...]:
    if isinstance(items, Mapping) or not (isinstance(items, str) or is_list(items)):
        raise DataError(f"a Table takes a list for {what}, not {quoted(items)}")
    return tuple(items)


def _table_rows(rows: Iterable[Iterable[TableCell]]) -> tuple[tuple[TableCell, ...], ...]:
    return tuple(_table_part(row, "each row") for row in _table_part(rows, "its rows"))


def _table_notes(notes: Iterable[str]) -> tuple[str, ...]:
    return (notes,) if isinstance(notes, str) else _table_part(notes, "its notes")


@frozen(repr=False)
class Table(Tabular):
    """A table that shows as text or HTML, and gives records.

    Args:
        title: The line above it.
        columns: The headings.
        rows: A cell for each column. A Fraction shows as a chance, a float as a mean, and None as
            nothing.
        notes: The lines below it.
    """

    title: str
    columns: tuple[str, ...] = field(converter=_table_part)
    rows: tuple[tuple[TableCell, ...], ...] = field(converter=_table_rows)
    notes: tuple[str, ...] = field(converter=_table_notes, default=())

    def __attrs_post_init__(self) -> None:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns):
                sizes = f"{len(self.columns)} columns, but row {number} has {len(row)}"
                raise DataError(f"the Table has {sizes}; give None for an empty cell")

    def table(self) -> Table:
        return self


def percent(chance: Fraction) -> str:
    """Only the impossible shows as nothing, and only the certain as 100%."""
    if chance in (0, 1):
        return "100%" if chance else "-"
    tenths = nearest(chance * 1000)
    return "<0.1%" if tenths == 0 else ">99.9%" if tenths == 1000 else f"{tenths / 10:.1f}%"


class _TooLong(str):
    """A fraction too long to read. It shows as empty text, and goes whole into the records."""

    number: Fraction

    def in_full(self) -> str:
        # Python refuses to write a very long int, but not a Decimal.
        return f"{Decimal(self.number.numerator):f}/{Decimal(self.number.denominator):f}"


def fraction(chance: Fraction) -> str:
    """The exact chance. One too long to read is blank on screen, and whole in the records."""
    if chance.denominator < READABLE:
        return str(chance)
    blank = _TooLong()
    blank.number = chance
    return blank


def cell_text(cell: TableCell) -> str:
    if isinstance(cell, Fraction):
        return percent(cell)
    if isinstance(cell, float):
        return "never" if math.isinf(cell) else f"{cell:.2f}"
    return "" if cell is None else one_line(cell)


def one_line(text: object) -> str:
    """A name from a pack must not break the layout or drive the terminal."""
    return "".join(c if c.isprintable() else " " for c in str(text))


def _record_value(cell: TableCell) -> str | int | float | None:
    if isinstance(cell, _TooLong):
        return cell.in_full()
    # A figure that knows its origin is of a subclass, which YAML will not write.
    if isinstance(cell, float | Fraction):
        return float(cell)
    if isinstance(cell, int) and not isinstance(cell, bool):
        return int(cell)
    return str(cell) if isinstance(cell, str) else cell


def _numeric(table: Table) -> list[bool]:
    return [
        any(isinstance(row[column], int | float | Fraction) for row in table.rows)
        for column in range(len(table.columns))
    ]


def width_of(text: str) -> int:
    """In a terminal's columns."""
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.combining(c) > 0 for c in text)


def aligned(table: Table) -> list[str]:
    """The headings, a rule and the rows, as lines of text."""
    grid = [[cell_text(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(width_of, column)) for column in zip(*grid, strict=True)]
    grid.insert(1, ["-" * width for width in widths])
    numeric, lines = _numeric(table), []
    for row in grid:
        cells = []
        for text, width, right in zip(row, widths, numeric, strict=True):
            gap = " " * (width - width_of(text))
            cells.append(gap + text if right else text + gap)
        lines.append("  ".join(cells).rstrip())
    return lines


def _table_text(table: Table) -> str:
    notes = ["", *map(one_line, table.notes)] if table.notes else []
    grid = ["", *aligned(table)] if table.rows or not notes else []
    return "\n".join([one_line(table.title), *grid, *notes])


def escaped(text: str) -> str:
    """Text for HTML. A notebook reads $x$ as mathematics unless something splits the pair."""
    from html import escape  # slow, and only a notebook or a page needs it

    return escape(one_line(text)).replace("$", "<span>$</span>")


def _table_html(table: Table) -> str:
    def tag(name: str, cell: TableCell, style: str) -> str:
        if isinstance(cell, Fraction):
            style += _BAR_STYLE.format(round(float(cell) * 100, 1))
        return f'<{name} style="{style}">{escaped(cell_text(cell))}</{name}>'

    styles = [_CELL_STYLE + ("right" if right else "left") for right in _numeric(table)]

    def line(name: str, row: Sequence[TableCell], extra: str = "") -> str:
        cells = (tag(name, cell, style + extra) for cell, style in zip(row, styles, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    return "".join(
        [
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">',
            tag("div", table.title, "font-weight:bold;padding:4px 10px"),
            f'<table style="{_TABLE_STYLE}">',
            f"<thead>{line('th', table.columns, _RULE_STYLE)}</thead><tbody>",
            *(line("td", row) for row in table.rows),
            "</tbody></table>",
            *(tag("div", note, "opacity:.75;padding:2px 10px") for note in table.notes),
            "</div>",
        ]
    )


def as_csv(records: list[Record]) -> str:
    """Records as CSV that a spreadsheet opens safely."""

    def safe(cell: object) -> object:
        if not isinstance(cell, str):
            return cell
        text = _CONTROLS.sub(" ", cell)
        if _LIKE_A_DATE.fullmatch(text):
            return f"{text}\t"  # which keeps it as text, and Fraction(cell) still reads it
        # A spreadsheet runs text that starts like a formula, unless a quote mark comes first.
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    header = header_of(records)
    rows = [header, *map(dict.values, records)] if header else []
    return csv_text(map(safe, row) for row in rows)


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Rows as CSV, each ending in a line feed."""
    lines: list[str] = []
    # The writer quotes a cell for any character that its lines end in, and a cell may end in a tab.
    ending = "\t\r\n".replace(delimiter, "")
    out = SimpleNamespace(write=lines.append)
    csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return "".join(line.removesuffix(ending) + "\n" for line in lines)
