"""A CSV file, a workbook or a DataFrame as rows of text. No formula is ever run."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Any

from hulldown.errors import DataError, MissingExtra
from hulldown.numeric import plain_number
from hulldown.packs.scalars import is_dash
from hulldown.packs.tree import MOST_BYTES, CellGrid
from hulldown.spelling import folded

DASH = "\N{EN DASH}"  # a hyphen would start a formula
UNSAVED = "#UNSAVED!"  # stands for a formula whose value the workbook does not hold
_EMPTY = ("NaN", "nan", "<NA>")
_ERRORS = (UNSAVED, "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!")
_MONTH = "(?:jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|sept|oct|okt|nov|dec|dez)"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:.+]+)?|\d\d?([/.-])\d\d?\1(?:19|20)\d\d(?: [\d:]+)?"
    r"|(?=.*\b0[1-9])\d\d?/\d\d?/\d\d"  # nobody types the plates 10/8/8 as 10/08/08
    rf"|\d\d?(?:-|\. ){_MONTH}(?:-\d\d+)?|{_MONTH}-\d\d+",
    re.IGNORECASE,
)
_SEPARATED_THOUSANDS = re.compile(r"^([1-9]\d?)[,.'\u2019\s](\d{3})(?![\d,.]| ?km)", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")

MOST_SHEET_ROWS = 50_000
MOST_SHEET_COLUMNS = 500
MOST_CELLS = 2_000_000
ABOVE_HEADER = 50  # rows of titles and notes
TOO_MANY_ROWS = f"over {MOST_SHEET_ROWS:,} rows; split the sheet"
_DELIMITERS = ",;\t|"

MOST_UNPACKED = 50_000_000
_LAST_ROW = 1_048_576  # Excel's own


def text_in(value: object) -> str:
    """A value from a workbook or a DataFrame, as it would be typed."""
    if value is None or isinstance(value, str):
        return str(value or "")
    if isinstance(value, list | tuple):
        return joined(map(str, value))
    number = plain_number(value)
    if number is None:
        return str(value)
    return str(number) if isinstance(number, int) else f"{float(number):.15g}"  # as Excel shows


def tidied(text: str) -> str:
    text = text.replace("\N{NO-BREAK SPACE}", " ").strip()
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]  # how a CSV tells Excel to leave some text alone
    return "" if text in _EMPTY else text


def damage_to(text: str, *, dates: bool = True) -> str | None:
    """A message if the spreadsheet has spoilt a cell, as by turning it into a date."""
    if text == UNSAVED:
        return "a formula with no saved value; open the workbook in a spreadsheet and save it"
    if text in _ERRORS:
        return f"the formula gives {text}; mend it, or empty the cell"
    if dates and _DATE.fullmatch(text):
        return f"{text} has been turned into a date; format the column as text, and type it again"
    return None


def guarded(text: str) -> str:
    """Text with a quote mark before it, if it would otherwise be read as a formula or a blank."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    return (
        bare.startswith(tuple("=+-@")) or is_dash(bare) or bare in _EMPTY or bool(damage_to(bare))
    )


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
        raise DataError("not a sheet of text; save it as CSV", file)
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


def import_openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise MissingExtra("a workbook needs openpyxl: pip install 'hulldown[xlsx]'") from None
    return openpyxl


def tabs_in(raw: bytes, file: str) -> list[CellGrid]:
    openpyxl = import_openpyxl()

    def tabs(*, saved: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=saved).worksheets

    try:
        has_formulas = _check_workbook(raw, file)
        with warnings.catch_warnings(action="ignore"):  # of styles and such, which we do not read
            typed = tabs(saved=False) if has_formulas else repeat(None)
            return [
                grid_of(_tab_rows(tab, formulas), f"{file}[{tab.title}]", file)
                for tab, formulas in zip(tabs(saved=True), typed, strict=False)
            ]
    except DataError:
        raise
    except Exception as error:  # a damaged archive, or XML, can raise nearly anything
        problem = f"not a workbook that can be read ({error}); save it again as .xlsx or CSV"
        raise DataError(problem, file) from None


def _check_workbook(raw: bytes, file: str) -> bool:
    """Refuse what is too big before any of it is parsed, and say whether there are formulas."""
    rows, has_formulas = 0, False
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise DataError(f"over {MOST_UNPACKED // 10**6} MB once unpacked; split it", file)
        for part in archive.infolist():
            with archive.open(part) as stream:
                # Never more than it declares, which was checked above.
                xml = stream.read(part.file_size)
            if part.filename.endswith(".xml") and b"<!ENTITY" in xml:
                raise DataError("it declares XML entities, as no spreadsheet does", file)
            rows += xml.count(b"</row>")
            has_formulas = has_formulas or bool(re.search(rb"<(?:\w{1,9}:)?f[ />]", xml))
    if rows > MOST_SHEET_ROWS:
        raise DataError(f"over {MOST_SHEET_ROWS:,} rows; split it, or delete the unused rows", file)
    return has_formulas


def _tab_rows(tab: Any, formulas: Any) -> Iterator[list[object]]:
    for each in filter(None, (tab, formulas)):
        each.reset_dimensions()  # some programs save a wrong size, which would lose cells
    typed = formulas.iter_rows() if formulas else repeat(())
    for _, row, as_typed in zip(range(_LAST_ROW), tab.iter_rows(), typed, strict=False):
        values = [cell.value for cell in row]
        for at, cell in enumerate(as_typed):
            if cell.data_type == "f" and values[at] is None and row[at].data_type != "str":
                values[at] = UNSAVED
        yield values
