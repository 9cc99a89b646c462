"""Commands about forces and battles, and about what a change of rules does."""

from __future__ import annotations

from itertools import product
from pathlib import Path
from typing import Any

import hulldown as hd
from hulldown import skirmish
from hulldown.cli import flags
from hulldown.cli.fight_files import fight_in
from hulldown.cli.flags import (
    AMMO_HELP,
    FORCE_HELP,
    LISTED,
    SETTING,
    Arguments,
    Commands,
    Parser,
    rules_of,
    units_of,
)
from hulldown.fights.forces import SIDES, errors_about
from hulldown.names.lists import items_of
from hulldown.packs.files import files_with, gather, only_sections, trees
from hulldown.spelling import quoted, spelt

_FORCE_FLAGS = ("conditions", "aspect", "ammo", "gun", "breaks_at")


def fight_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """force against force, under every system or one"""
    rules, given, data = _fight_as_typed(args, data)
    if rules is None:
        return hd.compare_fights(**given, data=data, bands=args.what_matters)
    return (hd.what_matters if args.what_matters else hd.fight)(rules, **given)


def balance_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """what would make a fight fair"""
    rules, given, _ = _fight_as_typed(args, data)
    if rules is None:
        raise hd.ShotError("a fight is balanced under one system; name it with -s")
    return hd.balance(rules, **given)


def _fight_as_typed(
    args: Arguments, data: hd.Data
) -> tuple[hd.Resolver | None, dict[str, Any], hd.Data]:
    if args.second is None:
        given, data = _fight_in_file(args, data)
        args.system = args.system or given.get("rules")
        given.pop("rules", None)
    elif args.range is None:
        args.parser.error("the following arguments are required: --range")
    else:
        given = {side: _force_of_side(args, side, getattr(args, side), data) for side in SIDES}
    data = flags.dated(args, data)
    if args.option and not args.system:
        raise hd.ShotError("an option belongs to one system; name it with -s")
    rules = rules_of(args, data) if args.system else None
    return rules, given | _fight_options(args, rules), data


def _fight_in_file(args: Arguments, data: hd.Data) -> tuple[dict[str, Any], hd.Data]:
    """A file's fight, and the data with the rest of the file laid over it."""
    if not Path(args.first).suffix and gather(args.first)[1]:
        args.parser.error(f"give two forces, or a file; there is no file {quoted(args.first)}")
    for whose, flag in product(("", "first_", "second_"), _FORCE_FLAGS):
        if getattr(args, whose + flag) is not args.parser.get_default(whose + flag):
            raise hd.ShotError(f"the file gives the forces; put {flag} there, and drop the flag")
    data, packs = hd.load(args.first, data=data), trees(args.first)[0]
    fights = [pack for pack in packs if only_sections(pack, "fight").value]
    if len(fights) != 1:
        problem = "has several fights; name one file" if fights else "has no fight: section"
        raise hd.DataError(problem, args.first)
    return fight_in(fights[0], data), data


def break_even_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """how many of a unit it takes to beat a force"""
    rules, items = rules_of(args, flags.dated(args, data)), list(items_of(args.first))
    how = {"most": args.most, **_fight_options(args, rules)}
    if args.beside is None:
        firers = [_force_of_side(args, "first", item, data) for item in items]
    else:  # the flags are for the whole side
        how["beside"] = _force_of_side(args, "first", args.beside, data)
        firers = [hd.Force(units_of(item, data)) for item in items]
    enemies = [_force_of_side(args, "second", text, data) for text in args.second]
    return hd.break_even_table(rules, firers, enemies, **how)


def changes_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """what options, packs or an edition do across the armoury"""
    edition = args.edition if args.before_edition is None else args.before_edition
    earlier = Arguments(system=args.before_system or args.system, option=args.before_option)
    beneath = hd.load(*args.before_data, edition=edition)
    if spelt(earlier.system) in data.systems.keys() - beneath.systems.keys():
        raise hd.ShotError(f"give the pack that defines {earlier.system} as --before-data too")
    before = rules_of(earlier, beneath)
    after = rules_of(args, data)
    if str(before) == str(after) and before.data == after.data:
        raise hd.ShotError("nothing is changed; give -o, --data, --house-rules or a --before flag")
    ranges = [typed.metres(after) for typed in args.range]
    how = {"conditions": args.conditions, "ammo": args.ammo}
    return hd.changes(before, after, args.firers, args.targets, ranges, args.aspect, **how)


def _force_of_side(args: Arguments, side: str, text: str, data: hd.Data) -> hd.Force:
    def own(flag: str) -> Any:
        value = getattr(args, f"{side}_{flag}")
        return getattr(args, flag) if value is None else value

    with errors_about(f"the {side} force"):
        conditions = [*args.conditions, *own("conditions")]
        units = units_of(text, data)
        return hd.Force(
            units, conditions, own("aspect"), own("ammo"), own("breaks_at"), gun=own("gun")
        )


def _fight_options(args: Arguments, rules: hd.Resolver | None) -> dict[str, Any]:
    """Those that were typed."""
    terms = {name: getattr(args, name) for name in ("order", "aim", "rounds", "runs", "seed")}
    terms["range_m"] = args.range and [typed.metres(rules) for typed in args.range]
    return {name: value for name, value in terms.items() if value is not None}


def _add_fight_flags(parser: Parser, **range_as: Any) -> None:
    ranges = "metres, or such as 500yd; several are one a round"
    flags.add_range(parser, nargs="+", help=ranges, **range_as)
    flags.add_circumstances(parser)
    parser.add_argument("--ammo", help=AMMO_HELP)
    parser.add_argument("--gun", help="a gun that all have (each unit's best)")
    flags.add_year(parser)
    parser.add_argument(
        "--breaks-at", type=float, default=100, metavar="PERCENT", help="the losses that defeat"
    )
    for side in SIDES:
        flags.add_circumstances(parser, side)
        parser.add_argument(f"--{side}-ammo", help="its round")
        parser.add_argument(f"--{side}-gun", help="its gun")
        parser.add_argument(f"--{side}-breaks-at", type=float, metavar="PERCENT", help="its own")
    parser.add_argument("--order", help="simultaneous (the default) or alternate")
    parser.add_argument("--aim", help="threat (the default), focus or spread")
    parser.add_argument("--rounds", type=int, help="stop after so many")
    parser.add_argument("--runs", type=int, help="simulate, so many times")
    parser.add_argument("--seed", type=flags.seed, help="a number or text, for a simulation")


def skirmish_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """fight the solo battle, once or many times"""
    for file in args.data:
        if file != args.scenario and files_with("scenario", file) == [file]:
            raise hd.DataError(f"this is a scenario; play it with: hulldown skirmish {file}", file)
    scenario, options = skirmish.scenario(args.scenario, data), flags.options_of(args)
    if args.runs is not None:
        return skirmish.simulate(scenario, args.runs, args.seed, **options)
    battle = skirmish.play(scenario, args.seed, **options)
    return battle if args.json or args.csv else f"{battle.report}\n\n{battle}"


def add_commands(commands: Commands) -> None:
    runs = fight_command, balance_command, break_even_command, changes_command
    fight, balance, even, changes = (flags.command(commands, run) for run in runs)
    for parser in (fight, balance):
        parser.add_argument("first", help=f"{FORCE_HELP}; or alone, a file with a fight: section")
        # With nargs="?", argparse would miss a second force that came after a flag.
        parser.add_argument("second", help="the other force").required = False
        parser.set_defaults(parser=parser)
        flags.add_system(parser, required=False)
        _add_fight_flags(parser, default=None)
    fight.add_argument(
        "--what-matters", action="store_true", help="what the answer turns on; without -s, bands"
    )
    even.add_argument("first", help="the unit to count; for a table, several with commas")
    even.add_argument("second", nargs="+", help=f"each enemy force: {FORCE_HELP}")
    even.set_defaults(listed="second")
    even.add_argument("--most", type=int, default=100, help="give up past so many (100)")
    even.add_argument("--beside", metavar="FORCE", help="the units to add them to")
    flags.add_system(even)
    flags.add_system(changes)
    _add_fight_flags(even)
    flags.add_range(changes, nargs="+", default=[flags.TypedRange(500, "m")])
    flags.add_circumstances(changes)
    changes.add_argument("--ammo", help=AMMO_HELP)
    changes.add_argument("--firers", help="vehicles or guns (all)", **LISTED)
    changes.add_argument("--targets", help="likewise (every vehicle)", **LISTED)
    changes.add_argument("--before-system", help="to compare with (the same)")
    changes.add_argument("--before-option", help="likewise (none)", **SETTING)
    changes.add_argument(
        "--before-data", action="append", default=[], metavar="PACK", help="likewise (none)"
    )
    changes.add_argument("--before-edition", type=int, help="likewise (the same)")

    solo = flags.command(commands, skirmish_command)
    solo.add_argument("scenario", nargs="?", default="hold-the-line", help="a name or a file")
    solo.add_argument("--seed", type=flags.seed, help="a number or text, for repeatable dice")
    solo.add_argument("--runs", type=int, help="fight so many battles, and report the rates")
    flags.add_options(solo)
