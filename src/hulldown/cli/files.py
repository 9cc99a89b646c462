"""Commands about a user's own files: `check`, `upgrade` and `export`."""

from __future__ import annotations

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any
from uuid import uuid4

import attrs

import hulldown as hd
from hulldown import skirmish
from hulldown.cli import flags
from hulldown.cli.fight_files import fight_in
from hulldown.cli.flags import Arguments, Commands
from hulldown.core.armoury import Entry, Plate
from hulldown.core.values import plain
from hulldown.display.table import csv_text
from hulldown.errors import harmless, warn
from hulldown.numeric import decimal, plain_number
from hulldown.packs.entries import Edit
from hulldown.packs.files import ids_in, only_sections
from hulldown.packs.loading import Load
from hulldown.packs.reader import one_error
from hulldown.packs.sheets.corrections import Rater
from hulldown.packs.sheets.export import rows_to_export
from hulldown.packs.sheets.workbooks import workbook_of
from hulldown.packs.systems import system_named
from hulldown.spelling import so_many_of, some_of, spelt

_MOST_LISTED = 20
_EMPTY_CELL = "-"
_SECTIONS = ("guns", "vehicles")


def check_command(args: Arguments, data: hd.Data) -> str:
    """say what some packs, sheets, fights or scenarios change, or report every fault"""
    load = Load(data, *args.files)
    faults, said = [*load.faults, *_faults_in_games(load)], list(load.warnings())
    for warning in said:
        warn(warning)
    if faults:
        raise one_error(faults)
    lines = list(_what_files_do(load))
    if args.figures and (rows := list(_corrected_figures(load.edits))):
        lines += ["", str(hd.Table("Corrected", ("id", "figure", "before", "after"), rows)), ""]
    but = f", but {so_many_of(len(said), 'warning')}" if said else ""
    return "\n".join([*lines, f"No faults in {', '.join(args.files)}{but}."])


def _faults_in_games(load: Load) -> Iterator[hd.DataError]:
    """A stand takes the place of each faulty vehicle, so that no game reports it again."""
    data, ids = load.data, [id for tree in load.trees for id in ids_in(tree, "vehicles")]
    ids += load.sheets.declared["vehicle"].values() if load.sheets else ()
    if lost := [id for id in ids if spelt(id) not in data.spellings["vehicle"]]:
        stands = {id: hd.Vehicle(id=id, stand="light") for id in lost}
        data = attrs.evolve(data, vehicles=data.vehicles.over(stands))
    games: dict[str, Any] = {"scenario": skirmish.scenario, "fight": fight_in}
    for tree, (section, read) in product(load.trees, games.items()):
        try:
            if (game := only_sections(tree, section)).value:
                read(game, data)
        except hd.DataError as error:
            yield from error.faults


def _what_files_do(load: Load) -> Iterator[str]:
    by_file: dict[Any, dict[Any, list[str]]] = {tree.file: defaultdict(list) for tree in load.trees}
    for edit in sorted(load.edits, key=lambda edit: (edit.verb, edit.at.line or 0)):
        by_file[edit.at.file][edit.verb, edit.kind].append(edit.id)
    for file, done in by_file.items():
        for (verb, kind), ids in done.items():
            yield f"{file} {verb} {so_many_of(len(ids), kind)}: {some_of(ids, _MOST_LISTED)}"


def _corrected_figures(edits: list[Edit]) -> Iterator[tuple[str, ...]]:
    for edit in edits:
        if edit.verb != "adds":
            old, new = (
                dict(_keyed_figures(each)) for each in (edit.replaced or edit.before, edit.after)
            )
            for key in old | new:
                if old.get(key) != new.get(key):
                    yield edit.id, key, old.get(key, _EMPTY_CELL), new.get(key, _EMPTY_CELL)


def _keyed_figures(value: Any, *path: object) -> Iterator[tuple[str, str]]:
    """Each figure of an entry or a table as text, under its keys in a pack."""
    if isinstance(value, hd.Gun):
        yield "default round", value.shell
    if attrs.has(type(value)) and not isinstance(value, Plate):
        value = attrs.asdict(value, recurse=False, filter=lambda field, _: bool(field.eq))
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _keyed_figures(inner, *path, key)
    elif value is not None and value != "" and value != ():
        yield ".".join(map(_as_typed, path)), _as_typed(value)


def _as_typed(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(_as_typed(getattr(item, "id", item)) for item in value)
    if (number := plain_number(value)) is not None:
        return decimal(number)
    return str(value if isinstance(value, Plate) else plain(value))


def upgrade_command(args: Arguments, data: hd.Data) -> str:
    """print a pack that means today what an old pack or sheet meant when it was written"""
    from hulldown.saved.old_files import upgraded  # which no other command needs

    args.csv = True  # the answer is a file, and so is UTF-8 whatever the console's encoding is
    return upgraded(args.file, args.beside, args.encoding, args.edition)


def export_command(args: Arguments, data: hd.Data) -> str:
    """write the guns and vehicles as sheets, to edit and load again"""
    kind = args.what.pop(0) if args.what and args.what[0] in _SECTIONS else None
    shipped, rater = hd.load(edition=data.edition), Rater(data)
    # A variant has the ratings of the system that it is based on.
    rated_as = dict.fromkeys(system_named(name, data)._rated_as for name in args.system)
    systems = [system_named(name, data) for name in rated_as]
    sheets = {
        each: rows_to_export(each[:-1], entries, getattr(shipped, each), systems, rater)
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
    ids = {each: list(getattr(selection, each)) for each in _SECTIONS}
    if args.what:
        named = [data.target(n) if kind == "vehicles" else data.find(n) for n in args.what]
        for each, cls in zip(_SECTIONS, (hd.Gun, hd.Vehicle), strict=True):
            ids[each] = [e.id for e in named if isinstance(e, cls) and e.id in ids[each]]
    ids["guns"] += [gun.id for id in ids["vehicles"] for gun in data.vehicles[id].guns]
    chosen = {
        each: [getattr(data, each)[id] for id in dict.fromkeys(ids[each])]
        for each in _SECTIONS
        if ids[each] and kind in (each, None)
    }
    if not chosen:
        raise hd.ShotError(f"no {kind or 'entries'} fit that selection; see: hulldown list")
    return chosen


def _save_files(files: dict[Path, bytes]) -> None:
    """Write each file beside its place, and move them in only when all are whole."""
    drafts = {}
    try:
        for path, content in files.items():
            path = draft = Path(os.path.realpath(path))  # so that a link stays a link
            if path.is_file() or not path.exists():  # a pipe or a device holds nothing to lose
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = drafts[path] = path.with_name(f".hulldown-{uuid4().hex}")
                draft.touch()
            if path.is_file():
                shutil.copymode(path, draft)  # first, so that a read-only file still refuses
            draft.write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def add_commands(commands: Commands) -> None:
    check = flags.command(commands, check_command, tabular=False)
    check.add_argument("files", nargs="+", metavar="FILE", help="a file or folder")
    check.set_defaults(listed="files")
    check.add_argument(
        "--figures", action="store_true", help="show each corrected figure, before and after"
    )
    about = upgrade_command.__doc__  # its --data is its own, and is read in the old way too
    upgrade = commands.add_parser("upgrade", help=about, description=about, allow_abbrev=False)
    upgrade.set_defaults(run=upgrade_command, data=[], house_rules=False)
    upgrade.add_argument("file", metavar="FILE", help="a pack or a sheet, which is not changed")
    upgrade.add_argument("--encoding", metavar="E", help="of its text, such as cp1251")
    upgrade.add_argument(
        "--data", action="append", default=[], dest="beside", metavar="PACK", help="one it needs"
    )
    upgrade.add_argument("--edition", type=int, help="that it was loaded over (3)")

    export = flags.command(commands, export_command, tabular=False)
    export.add_argument(
        "what", nargs="*", metavar="WHAT", help="guns or vehicles, to print one; then any names"
    )
    export.set_defaults(listed="what")
    flags.add_selection(export)
    export.add_argument("-s", "--system", default=[], help="add its ratings", **flags.LISTED)
    export.add_argument("--to", metavar="PATH", help="a folder, or a .csv, .tsv or .xlsx file")
    export.add_argument("--force", action="store_true", help="write over a file that is there")
