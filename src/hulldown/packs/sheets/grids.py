"""A CSV file or a DataFrame as rows of text, and what spreadsheets do to the text of a cell."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from hulldown.errors import DataError
from hulldown.numeric import is_list, plain_number
from hulldown.packs.scalars import is_dash
from hulldown.packs.tree import MOST_BYTES, CellGrid
from hulldown.spelling import folded

DASH = "\N{EN DASH}"  # a hyphen would start a formula
UNSAVED = "#UNSAVED!"  # stands for a formula whose value the workbook does not hold
_EMPTY = ("NaN", "nan", "<NA>")
_FORMULA_ERROR = re.compile(r"#[^\sa-z]{3,20}[!?]|#N/?[ADV]|#GETTING_DATA|Err:\d{3}")
# How a workbook holds a control character. openpyxl, and so pandas, hands it on as it is.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")
_MONTH = "(?:jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|sept|oct|okt|nov|dec|dez)"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:.+]+)?|\d\d?([/.-])\d\d?\1(?:19|20)\d\d(?: [\d:]+)?"
    r"|(?=.*\b0[1-9])\d\d?/\d\d?/\d\d"  # nobody types the plates 10/8/8 as 10/08/08
    rf"|\d\d?(?:-|\. ){_MONTH}(?:-\d\d+)?|{_MONTH}-\d\d+",
    re.IGNORECASE,
)
_DAY_AND_MONTH = re.compile(r"(?:[12]?\d|3[01])[/-]\d\d?")
_SEPARATED_THOUSANDS = re.compile(r"^([1-9]\d?)[,.'\u2019\s](\d{3})(?![\d,.]| ?km)", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")

MOST_SHEET_ROWS = 50_000
MOST_SHEET_COLUMNS = 500
MOST_CELLS = 2_000_000
ABOVE_HEADER = 50  # rows of titles and notes
TOO_MANY_ROWS = f"over {MOST_SHEET_ROWS:,} rows; split the sheet"
_DELIMITERS = ",;\t|"


def text_in(value: object) -> str:
    """A value from a workbook or a DataFrame, as it would be typed."""
    if value is None or isinstance(value, str):
        return str(value or "")
    if is_list(value) and not isinstance(value, Mapping):
        return joined(map(str, value))
    number = plain_number(value)
    if number is None:
        return str(value)
    return str(number) if isinstance(number, int) else f"{float(number):.15g}"  # as Excel shows


def tidied(text: str) -> str:
    if "_x00" in text:
        text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    text = text.replace("\N{NO-BREAK SPACE}", " ").strip()
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]  # how a CSV tells Excel to leave some text alone
    return "" if text in _EMPTY else text


def damage_to(text: str, *, dates: bool = True) -> str | None:
    """A message if the spreadsheet has spoilt a cell, as by turning it into a date."""
    if text == UNSAVED:
        return "a formula with no saved value; recalculate it (Ctrl+Shift+F9) and save"
    if _FORMULA_ERROR.fullmatch(text):
        return f"the formula gives {text}; mend it, or empty the cell"
    if dates and _DATE.fullmatch(text):
        return f"{text} has been turned into a date; format the column as text, and type it again"
    return None


def guarded(text: str) -> str:
    """Text with a quote mark before it, if it would else be read as a formula, date or blank."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    spoilt = damage_to(bare) or _DAY_AND_MONTH.fullmatch(bare)
    return bare.startswith(tuple("=+-@")) or is_dash(bare) or bare in _EMPTY or bool(spoilt)


def figure_text(text: str, unit: str, *, metres: bool = False) -> str:
    """A number with a point for its decimal comma, and the column's unit unless it has its own."""
    if metres and unit != "km":  # no range is 1.8 m, so 1,800 can mean only one thing
        text = _SEPARATED_THOUSANDS.sub(r"\1\2", text)
    if "," in text and not _MAYBE_THOUSANDS.search(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if unit:
        text = re.sub(r"^[\d. +]*\d(?= *(?:$|[@,(]|at|rounded|spaced))", rf"\g<0> {unit}", text)
    return text


def joined(items: Iterable[str]) -> str:
    text = "; ".join(item.replace(";", ";;") for item in items)
    return f"{text}; " if "," in text and ";" not in text else text


def items_in(text: str) -> list[str]:
    """A list, parted by semicolons or lines; or else by commas, unless they are decimal."""
    if ";" in text or "\n" in text:
        items = [item.replace(";;", ";") for item in re.findall(r"(?:;;|[^;\n])+", text)]
    else:
        items = re.split(r"(?<!\d),|,(?!\d)", text)
    return [item.strip() for item in items if item.strip()]


def grid_of(rows: Iterable[Iterable[object]], file: str, book: str | None = None) -> CellGrid:
    """The rows that hold anything, each with its number, without their empty tails."""
    kept: list[tuple[int, tuple[str, ...]]] = []
    cells = characters = 0
    for number, row in enumerate(rows, 1):
        texts = [text_in(value) for value in row]
        cells, characters = cells + len(texts), characters + sum(map(len, texts))
        if cells > MOST_CELLS or characters > MOST_BYTES:
            limits = f"over {MOST_CELLS:,} cells, or {MOST_BYTES // 10**6} MB of text"
            raise DataError(f"{limits}; split the sheet", file, number)
        texts = [text and tidied(text) for text in texts]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MOST_SHEET_COLUMNS:
            raise DataError(
                f"over {MOST_SHEET_COLUMNS} columns; remove those not needed", file, number
            )
        if texts:
            kept.append((number, tuple(texts)))
        if len(kept) > MOST_SHEET_ROWS:
            raise DataError(TOO_MANY_ROWS, file, number)
    return CellGrid(tuple(kept), file, book)


def grid_of_frame(frame: Any) -> CellGrid:
    """Numbered as if it were saved: the header is row 1."""
    if len(frame) >= MOST_SHEET_ROWS:
        raise DataError(TOO_MANY_ROWS, "DataFrame")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    header = [" ".join(map(str, c)) if isinstance(c, tuple) else c for c in frame.columns]

    def column(number: int) -> Iterator[object]:
        series = frame.iloc[:, number]  # its array keeps a float32 from growing false digits
        return (None if gap else v for v, gap in zip(series.array, series.isna(), strict=True))

    def rows() -> Iterator[Iterable[object]]:
        yield header
        yield from zip(*map(column, range(len(header))), strict=True)

    return grid_of(rows(), "DataFrame")


def could_be_header(cells: Iterable[str]) -> bool:
    """Whether a row could be the header."""
    return any(folded(cell[:20]) in ("name", "id") for cell in cells)


def grid_of_csv(text: str, file: str) -> CellGrid:
    if "\0" in text:
        raise DataError("not a sheet of text; save it as CSV in UTF-8", file)
    said = re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)
    text = text[said.end() :] if said else text
    delimiter = said[1] if said else _delimiter(text)
    widths: dict[int, int] = {}

    def rows() -> Iterator[list[str]]:
        try:
            for row in _csv_rows(text, delimiter):
                widths[len(widths) + 1] = len(row)
                yield row
        except csv.Error as error:
            problem = f"not valid CSV: {error}; check the quote marks in this row"
            raise DataError(problem, file, len(widths) + 1) from None

    grid = grid_of(rows(), file)
    if delimiter == ",":
        _check_split_cells(grid, widths)
    return grid


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _delimiter(text: str) -> str:
    """The one that gives the widest header, in the first line that could be one."""
    for line in islice(filter(str.strip, text[:200_000].splitlines()), 2 * ABOVE_HEADER):
        split = {each: line.split(each) for each in _DELIMITERS}
        if fits := [d for d, cells in split.items() if len(cells) > 1 and could_be_header(cells)]:
            return max(fits, key=lambda each: len(split[each]))
    return max(_DELIMITERS, key=text[:2000].count)


def _check_split_cells(grid: CellGrid, widths: dict[int, int]) -> None:
    """A bare comma in a cell pushes the rest of its row along, which must never go unseen."""
    headers = [
        at for at, (_, cells) in enumerate(grid.rows[:ABOVE_HEADER]) if could_be_header(cells)
    ]
    if not headers:
        return
    header, *body = grid.rows[headers[0] :]
    width = max(widths[grid.rows[at][0]] for at in headers)
    all_alike = len(body) > 1 and len({widths[number] for number, _ in body}) == 1
    for number, cells in body:
        if len(cells) > width or (widths[number] > width and not all_alike):
            count = f"{widths[number]} cells, where the header has {widths[header[0]]}"
            fix = "a comma has split one, so write 14.5 or 1000, or put the cell in quotes"
            raise DataError(f"{count}; {fix}", grid.file, number, cells[0][:60] or None)
