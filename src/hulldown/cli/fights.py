"""Commands about forces and battles, and about what a change of rules does."""

from __future__ import annotations

from typing import Any

import hulldown as hd
from hulldown import skirmish
from hulldown.cli import flags
from hulldown.cli.flags import (
    AMMO_HELP,
    FORCE_HELP,
    LISTED,
    SETTING,
    Arguments,
    Commands,
    Parser,
    items_of,
    metres_of,
    rules_of,
    units_of,
)
from hulldown.fights.forces import SIDES, errors_about
from hulldown.packs.files import files_with


def fight_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """force against force, under every system or one"""
    if args.option and not args.system:
        raise hd.ShotError("an option belongs to one system; name it with -s")
    rules = rules_of(args, data) if args.system else None
    forces = (
        _force_of_side(args, "first", args.first, data),
        _force_of_side(args, "second", args.second, data),
    )
    if rules is None:
        return hd.compare_fights(*forces, data=data, **_fight_options(args, None))
    return hd.fight(rules, *forces, **_fight_options(args, rules))


def break_even_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """how many of a unit it takes to beat a force"""
    rules = rules_of(args, data)
    firers = [_force_of_side(args, "first", item, data) for item in items_of(args.first)]
    enemies = [_force_of_side(args, "second", text, data) for text in args.second]
    return hd.break_even_table(
        rules, firers, enemies, most=args.most, **_fight_options(args, rules)
    )


def changes_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """what options, packs or an edition do across the armoury"""
    edition = args.edition if args.before_edition is None else args.before_edition
    earlier = Arguments(system=args.before_system or args.system, option=args.before_option)
    before = rules_of(earlier, hd.load(*args.before_data, edition=edition))
    after = rules_of(args, data)
    if str(before) == str(after) and before.data == after.data:
        raise hd.ShotError("nothing is changed; give -o, --data or one of the --before flags")
    ranges = [metres_of(typed, after) for typed in args.range]
    how = {"conditions": args.conditions, "ammo": args.ammo}
    return hd.changes(before, after, args.firers, args.targets, ranges, args.aspect, **how)


def _force_of_side(args: Arguments, side: str, text: str, data: hd.Data) -> hd.Force:
    def own(flag: str) -> Any:
        value = getattr(args, f"{side}_{flag}")
        return getattr(args, flag) if value is None else value

    with errors_about(f"the {side} force"):
        conditions = [*args.conditions, *own("conditions")]
        units = units_of(text, data)
        return hd.Force(units, conditions, own("aspect"), own("ammo"), own("breaks_at"))


def _fight_options(args: Arguments, rules: hd.Resolver | None) -> dict[str, Any]:
    terms = {name: getattr(args, name) for name in ("order", "aim", "rounds", "runs", "seed")}
    return {"range_m": [metres_of(typed, rules) for typed in args.range], **terms}


def _add_fight_flags(parser: Parser) -> None:
    flags.add_range(parser, nargs="+", help="metres, or such as 500yd; several are one a round")
    flags.add_circumstances(parser)
    parser.add_argument("--ammo", help=AMMO_HELP)
    parser.add_argument(
        "--breaks-at", type=float, default=100, metavar="PERCENT", help="the losses that defeat"
    )
    for side in SIDES:
        flags.add_circumstances(parser, side)
        parser.add_argument(f"--{side}-ammo", help="its round")
        parser.add_argument(f"--{side}-breaks-at", type=float, metavar="PERCENT", help="its own")
    parser.add_argument("--order", default="simultaneous", help="simultaneous or alternate")
    parser.add_argument("--aim", default="focus", help="focus or spread")
    parser.add_argument("--rounds", type=int, help="stop after so many")
    parser.add_argument("--runs", type=int, help="simulate, so many times")
    parser.add_argument("--seed", type=flags.seed, help="a number or text, for a simulation")


def add_fight_commands(commands: Commands) -> None:
    fight, even, changes = (
        flags.command(commands, run) for run in (fight_command, break_even_command, changes_command)
    )
    for side in SIDES:
        fight.add_argument(side, help=FORCE_HELP)
    even.add_argument("first", help="the unit to count; for a table, several with commas")
    even.add_argument("second", nargs="+", help=f"each enemy force: {FORCE_HELP}")
    even.add_argument("--most", type=int, default=100, help="give up past so many (100)")
    for parser in (fight, even, changes):
        flags.add_system(parser, required=parser is not fight)
    _add_fight_flags(fight)
    _add_fight_flags(even)
    flags.add_range(changes, nargs="+", default=[500])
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


def add_skirmish_commands(commands: Commands) -> None:
    solo = flags.command(commands, skirmish_command)
    solo.add_argument("scenario", nargs="?", default="hold-the-line", help="a name or a file")
    solo.add_argument("--seed", type=flags.seed, help="a number or text, for repeatable dice")
    solo.add_argument("--runs", type=int, help="fight so many battles, and report the rates")
    flags.add_options(solo)
