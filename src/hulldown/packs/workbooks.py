"""Reading and writing xlsx, with openpyxl. No formula is ever run."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import repeat
from typing import Any

from hulldown.errors import DataError, MissingExtra
from hulldown.packs.grids import MOST_SHEET_ROWS, UNSAVED, grid_of, text_in
from hulldown.packs.scalars import UNITS
from hulldown.packs.tree import CellGrid

MOST_UNPACKED = 50_000_000
_LAST_ROW = 1_048_576  # Excel's own
_ValueOf = Callable[[Any], object]
_WIDEST = 40  # characters, for a column that we write
_SAVE_AGAIN = "save it again as an ordinary .xlsx, or as CSV"

# What openpyxl does not tell when it reads a row at a time, or tells with the wrong default.
_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ />]")
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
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
    openpyxl = _openpyxl()

    def tabs(*, saved: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=saved).worksheets

    try:
        parts, grids = _parts_of_book(raw, file), []
        # XlsxWriter saves 0 for every formula, and asks the spreadsheet to work them all out.
        unsaved = (None, 0) if any(map(_UNCALCULATED.search, parts.values())) else (None,)
        with _ignoring_openpyxl():
            typed = tabs(saved=False) if any(map(_FORMULA.search, parts.values())) else repeat(None)
            for tab, formulas in zip(tabs(saved=True), typed, strict=False):
                rows = _tab_rows(tab, formulas, unsaved, value_of)
                grid = grid_of(rows, f"{file}[{tab.title}]", file)
                xml = parts[tab._worksheet_path]
                merged = (openpyxl.utils.range_boundaries(r.decode()) for r in _MERGED.findall(xml))
                hidden = tab.sheet_state != "visible"
                grids.append(grid._replace(merged=tuple(merged), hidden=hidden))
    except DataError:
        raise
    except Exception as error:  # a damaged archive, or XML, can raise nearly anything
        raise DataError(f"not a workbook that can be read ({error}); {_SAVE_AGAIN}", file) from None
    if not grids:
        raise DataError(f"no tab can be read, as in Strict Open XML; {_SAVE_AGAIN}", file)
    return grids


@contextmanager
def _ignoring_openpyxl() -> Iterator[None]:
    """It warns of styles, which we do not read. `catch_warnings` would undo other threads' work."""
    filters: Any = warnings.filters
    ignore = ("ignore", None, Warning, re.compile("openpyxl"), 0)
    filters.insert(0, ignore)
    try:
        yield
    finally:
        with suppress(ValueError):
            filters.remove(ignore)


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


def _tab_rows(
    tab: Any, formulas: Any, unsaved: tuple[Any, ...], value_of: _ValueOf
) -> Iterator[Any]:
    for each in filter(None, (tab, formulas)):
        each.reset_dimensions()  # some programs save a wrong size, which would lose cells
    typed = formulas.iter_rows() if formulas else repeat(())
    for _, row, as_typed in zip(range(_LAST_ROW), tab.iter_rows(), typed, strict=False):
        values = list(map(value_of, row))
        for at, cell in enumerate(as_typed):
            if cell.data_type == "f" and row[at].value in unsaved and row[at].data_type != "str":
                values[at] = UNSAVED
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
