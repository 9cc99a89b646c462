"""Reading and writing xlsx, with openpyxl. No formula is ever run."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from hulldown.errors import DataError, MissingExtra
from hulldown.packs.scalars import UNITS
from hulldown.packs.sheets.grids import MOST_SHEET_ROWS, UNSAVED, grid_of, text_in
from hulldown.packs.tree import CellGrid

MOST_UNPACKED = 50_000_000
_LAST_ROW = 1_048_576  # Excel's own
_ValueOf = Callable[[Any], object]
_WIDEST = 40  # characters, for a column that we write
_SAVE_AGAIN = "save it again as an ordinary .xlsx, or as CSV"

# What a format shows after the number, which ends in 0, #, ? or the l of General.
# A comma there would scale the number, as in 0.0,"km".
_AFTER_NUMBER = re.compile(r"[^;]*[0#?l](?!,)([^0#?;]*)")


def _openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise MissingExtra("a workbook needs openpyxl: pip install 'hulldown[xlsx]'") from None
    return openpyxl


def as_entered(cell: Any) -> object:
    """A cell that shows 60% holds 0.6, which is not what was typed."""
    if cell.data_type == "n" and cell.value and re.search(r"[0#]\\? ?%", cell.number_format):
        return f"{text_in(cell.value * 100)}%"
    return cell.value


def _with_unit(cell: Any) -> object:
    """A cell that shows 2.5 in holds only the 2.5."""
    if cell.data_type == "n" and cell.value and (found := _AFTER_NUMBER.match(cell.number_format)):
        unit = re.sub(r'\\(.)|_.|"', r"\1", found[1]).strip().lower().rstrip(".")
        if unit in UNITS or unit in ("ft", "feet"):
            return f"{text_in(cell.value)} {unit}"
    return as_entered(cell)


def tabs_in(raw: bytes, file: str, value_of: _ValueOf = _with_unit) -> list[CellGrid]:
    openpyxl, grids = _openpyxl(), []

    @cache
    def reader(*, saved: bool) -> Any:
        book = openpyxl.reader.excel.ExcelReader(io.BytesIO(raw), read_only=True, data_only=saved)
        book.read()
        return book

    def rows(title: str, *, saved: bool) -> Iterator[Any]:
        tab = reader(saved=saved).wb[title]
        tab.reset_dimensions()  # some programs save a wrong size, which would lose cells
        yield from islice(tab.iter_rows(), _LAST_ROW)

    try:
        parts = _parts_of_book(raw, file)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # of styles, which we do not read
            book = reader(saved=False)
            # XlsxWriter saves 0 for every formula, and asks the spreadsheet to work them all out.
            asked = _attribute(parts[book.parser.workbook_part_name], "calcPr", "fullCalcOnLoad")
            unsaved = (None, 0) if {"1", "true"} & set(asked) else (None,)
            for tab, part in book.parser.find_sheets():
                if part.target in parts and "chartsheet" not in part.Type:
                    both = rows(tab.name, saved=False), rows(tab.name, saved=True)
                    grid = grid_of(_values(*both, unsaved, value_of), f"{file}[{tab.name}]", file)
                    spans = _attribute(parts[part.target], "mergeCell", "ref")
                    merged = [
                        each for each in map(openpyxl.utils.range_boundaries, spans) if all(each)
                    ]
                    grids.append(grid._replace(merged=tuple(merged), hidden=tab.state != "visible"))
    except DataError:
        raise
    except Exception as error:  # a damaged archive, or XML, can raise nearly anything
        raise DataError(f"not a workbook that can be read ({error}); {_SAVE_AGAIN}", file) from None
    if not grids:
        raise DataError(f"no tab can be read, as in Strict Open XML; {_SAVE_AGAIN}", file)
    return grids


def _attribute(xml: bytes, tag: str, name: str) -> list[str]:
    """For what openpyxl does not tell when it reads a row at a time, or has a wrong default for."""
    found = ElementTree.fromstring(xml).iterfind(f".//{{*}}{tag}") if tag.encode() in xml else ()
    return [each.get(name, "") for each in found]


def _parts_of_book(raw: bytes, file: str) -> dict[str, bytes]:
    """Each XML file in a workbook. What is too big is refused before any of it is parsed."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise DataError(f"over {MOST_UNPACKED // 10**6} MB once unpacked; split it", file)
        for part in archive.infolist():
            with archive.open(part) as stream:
                # Never more than it declares, which was checked above.
                parts[part.filename] = stream.read(part.file_size)
    if any(name.endswith(".xml") and b"<!ENTITY" in xml for name, xml in parts.items()):
        raise DataError("it declares XML entities, as no spreadsheet does", file)
    if sum(xml.count(b"</row>") for xml in parts.values()) > MOST_SHEET_ROWS:
        raise DataError(f"over {MOST_SHEET_ROWS:,} rows; split it, or delete the unused rows", file)
    return parts


def _values(
    typed: Iterator[Any], saved: Iterator[Any], unsaved: tuple[Any, ...], value_of: _ValueOf
) -> Iterator[list[object]]:
    """Each row's values. The `saved` rows are read only as far as the last formula."""
    numbered = enumerate(saved)
    for number, row in enumerate(typed):
        values = list(map(value_of, row))
        if formulas := [at for at, cell in enumerate(row) if cell.data_type == "f"]:
            row = next(each for n, each in numbered if n == number)
            for at in formulas:
                is_lost = row[at].value in unsaved and row[at].data_type != "str"
                values[at] = UNSAVED if is_lost else value_of(row[at])
        yield values


def workbook_of(tabs: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    openpyxl = _openpyxl()
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in tabs.items():
        # Each tab is a temporary file, and one left open on a full disk prints a traceback at exit.
        with closing(book.create_sheet(title)) as tab:
            tab.freeze_panes = "C2"
            for n, column in enumerate(zip(*rows, strict=True), 1):
                width = min(max(len(str(cell)) for cell in column), _WIDEST) + 2
                tab.column_dimensions[openpyxl.utils.get_column_letter(n)].width = width
            for row in rows:
                if any(map(openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.search, map(str, row))):
                    problem = "a workbook cannot hold a control character; export it as CSV"
                    raise DataError(problem, key=str(row[0]))
                tab.append([None if cell == "" else cell for cell in row])
    book.save(saved)
    return saved.getvalue()
