"""`export`: the armoury as sheets."""

from __future__ import annotations

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import hulldown as hd
from hulldown.cli import flags
from hulldown.cli.flags import Arguments, Commands
from hulldown.core.armoury import Entry
from hulldown.display.table import csv_text
from hulldown.errors import harmless
from hulldown.packs.sheets.corrections import Rater
from hulldown.packs.sheets.export import sheet_of
from hulldown.packs.systems import system_named
from hulldown.packs.workbooks import workbook_of
from hulldown.rules.system import rated_name

_SHELVES = ("guns", "vehicles")


def export_command(args: Arguments, data: hd.Data) -> str:
    """write the guns and vehicles as sheets, to edit and load again"""
    kind = args.what.pop(0) if args.what and args.what[0] in _SHELVES else None
    shipped, rater = hd.load(edition=data.edition), Rater(data)
    # A variant has the ratings of the system that it is based on.
    rated_as = dict.fromkeys(rated_name(system_named(name, data)) for name in args.system)
    systems = [system_named(name, data) for name in rated_as]
    sheets = {
        each: sheet_of(each[:-1], entries, getattr(shipped, each), systems, rater)
        for each, entries in _entries_to_export(args, data, kind).items()
    }
    if kind and not args.to:
        args.csv, text = True, csv_text(sheets[kind]).removesuffix("\n")
        if harmless(text) != text:  # printed with escapes, it would load as other text
            raise hd.DataError("some text holds a control character; write a file, with --to")
        return text
    to = Path(args.to or ".")
    try:
        files = _export_files(to, sheets)
        if not args.force and (there := next(filter(Path.exists, files), None)):
            raise hd.DataError("is there already; give --to another name, or --force", str(there))
        _save_files(files)
    except OSError as error:  # openpyxl writes to the disk too
        raise hd.DataError(f"cannot be written: {error.strerror or error}", str(to)) from None
    return f"Wrote {' and '.join(path.as_posix() for path in files)}."


def _export_files(to: Path, sheets: dict[str, Any]) -> dict[Path, bytes]:
    suffix = "" if to.is_dir() else to.suffix.lower()
    if suffix == ".xlsx":
        return {to: workbook_of({kind.capitalize(): rows for kind, rows in sheets.items()})}
    if suffix not in ("", ".csv", ".tsv"):
        raise hd.DataError("export writes a .csv, .tsv or .xlsx file, or to a folder", str(to))
    if suffix and len(sheets) > 1:
        raise hd.DataError("one such file holds guns or vehicles; say which, or use .xlsx", str(to))
    files = {}
    for kind, rows in sheets.items():
        text = csv_text(rows, "\t" if suffix == ".tsv" else ",")
        marked = text.encode("utf-8-sig", "backslashreplace")  # or Excel would not see UTF-8
        files[to if suffix else to / f"{kind}.csv"] = marked
    return files


def _entries_to_export(args: Arguments, data: hd.Data, kind: str | None) -> dict[str, list[Entry]]:
    """Whole entries, later rounds and all, and the guns that the chosen vehicles carry."""
    selection = flags.selection_of(args, data)
    ids = {each: list(getattr(selection, each)) for each in _SHELVES}
    if args.what:
        named = [data.target(n) if kind == "vehicles" else data.find(n) for n in args.what]
        for each, cls in zip(_SHELVES, (hd.Gun, hd.Vehicle), strict=True):
            ids[each] = [e.id for e in named if isinstance(e, cls) and e.id in ids[each]]
    ids["guns"] += [gun.id for id in ids["vehicles"] for gun in data.vehicles[id].guns]
    chosen = {
        each: [getattr(data, each)[id] for id in dict.fromkeys(ids[each])]
        for each in _SHELVES
        if ids[each] and kind in (each, None)
    }
    if not chosen:
        raise hd.ShotError(f"no {kind or 'entries'} fit that selection; see: hulldown list")
    return chosen


def _save_files(files: dict[Path, bytes]) -> None:
    """Write each file beside its place, and move them in only when all are whole."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            path = Path(os.path.realpath(path))  # so that a link stays a link
            if path.exists() and not path.is_file():  # a pipe or a device, which holds nothing
                path.write_bytes(content)
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            folder = cleanup.enter_context(TemporaryDirectory(prefix=".", dir=path.parent))
            draft = drafts[path] = Path(folder, path.name)
            draft.touch()
            if path.exists():
                shutil.copymode(path, draft)  # first, so that a read-only file still refuses
            draft.write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)


def add_export_command(commands: Commands) -> None:
    export = flags.command(commands, export_command, tabular=False)
    export.add_argument(
        "what", nargs="*", metavar="WHAT", help="guns or vehicles, to print one; then any names"
    )
    export.set_defaults(listed="what")
    flags.add_selection(export)
    export.add_argument("-s", "--system", default=[], help="add its ratings", **flags.LISTED)
    export.add_argument("--to", metavar="PATH", help="a folder, or a .csv, .tsv or .xlsx file")
    export.add_argument("--force", action="store_true", help="write over a file that is there")
