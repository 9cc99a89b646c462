"""`check`: what some files do, and all that is wrong in them. `upgrade`: an old one, mended."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import attrs

import hulldown as hd
from hulldown import skirmish
from hulldown.cli import flags
from hulldown.cli.fight_files import fight_in
from hulldown.cli.flags import Arguments, Commands
from hulldown.core.armoury import Plate
from hulldown.core.values import plain
from hulldown.errors import warn
from hulldown.numeric import decimal, plain_number
from hulldown.packs.files import ids_in, only_sections
from hulldown.packs.loading import Load
from hulldown.packs.reader import one_error
from hulldown.packs.shelves import Edit
from hulldown.spelling import so_many_of, some_of, spelt

_MOST_LISTED = 20
_EMPTY_CELL = "-"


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
    but = f", but {so_many_of(len(said), 'warning')}" * bool(said)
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


def add_check_commands(commands: Commands) -> None:
    check = flags.command(commands, check_command, tabular=False)
    check.add_argument("files", nargs="+", metavar="FILE", help="a file or folder")
    check.set_defaults(listed="files")
    check.add_argument(
        "--figures", action="store_true", help="show each corrected figure, before and after"
    )
    about = upgrade_command.__doc__  # its --data is its own, and is read in the old way too
    upgrade = commands.add_parser("upgrade", help=about, description=about)
    upgrade.set_defaults(run=upgrade_command, data=[], house_rules=False)
    upgrade.add_argument("file", metavar="FILE", help="a pack or a sheet, which is not changed")
    upgrade.add_argument("--encoding", metavar="E", help="of its text, such as cp1251")
    upgrade.add_argument(
        "--data", action="append", default=[], dest="beside", metavar="PACK", help="one it needs"
    )
    upgrade.add_argument("--edition", type=int, help="that it was loaded over (3)")
