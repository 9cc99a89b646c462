"""Commands about one shot or its record, a duel, or a table of shots."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import hulldown as hd
from hulldown.analysis.luck import luck_of
from hulldown.cli import flags
from hulldown.cli.flags import (
    AMMO_HELP,
    LISTED,
    SETTING,
    Arguments,
    Commands,
    rules_of,
    state_from_flags,
)
from hulldown.fights.forces import SIDES
from hulldown.packs.files import decoded, path_of, unreadable
from hulldown.packs.reader import one_error
from hulldown.saved.replay import rules_played_under, set_up_of
from hulldown.spelling import quoted


def compare_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """one shot's exact odds under every system, or at several ranges"""
    ranges = [typed.metres(None) for typed in args.range]
    shot, data = _shot_from_flags(args, None, args.range[0]), flags.dated(args, data)
    return hd.by_range(shot, ranges, data=data) if len(ranges) > 1 else hd.compare(shot, data)


def odds_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """one shot's exact odds under one system"""
    rules = rules_of(args, flags.dated(args, data))
    return rules.odds(
        _shot_from_flags(args, rules, args.range), state_from_flags(args.state, rules)
    )


def shoot_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """roll one shot, and explain it"""
    rules = rules_of(args, flags.dated(args, data))
    script = None if args.dice is None else hd.ScriptedDice(args.dice)
    dice = script or hd.RandomDice(args.seed)
    result = rules.resolve(
        _shot_from_flags(args, rules, args.range), dice, state_from_flags(args.state, rules)
    )
    if script and script.unused:
        thrown = ", ".join(f"{roll.dice} {roll.label}" for roll in result.rolls) or result.reason
        raise hd.DiceError(f"dice left over: {list(script.unused)}; the shot took {thrown}")
    return result


def duel_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """two units trading fire"""
    rules, given = rules_of(args, flags.dated(args, data)), vars(args)

    def own(side: str, of: str) -> list[str]:
        held = rules.data.in_force(given[f"{side}_conditions"])
        return [name for name in held if rules.data.conditions[name].of == of]

    def shot(firer: str, target: str) -> hd.Shot:
        return hd.Shot(
            given[firer],
            given[target],
            args.range.metres(rules),
            aspect=given[f"{target}_aspect"] or args.aspect,
            conditions=[*args.conditions, *own(firer, "firer"), *own(target, "target")],
            gun=given[f"{firer}_gun"],
            ammo=given[f"{firer}_ammo"] or args.ammo,
            firer_state=state_from_flags(given[f"{firer}_state"], rules),
        )

    return hd.duel(rules, shot("first", "second"), shot("second", "first"), args.order, args.rounds)


def table_command(args: Arguments, data: hd.Data) -> hd.Tabular:
    """every firer at every target"""
    rules: Any = rules_of(args, flags.dated(args, data))
    firers, targets = (_entries_for_table(args, data, role) for role in ("firers", "targets"))
    if not args.scores:
        how = {"conditions": args.conditions, "ammo": args.ammo}
        return hd.kill_table(rules, firers, targets, args.range.metres(rules), args.aspect, **how)
    if not hasattr(rules, "kill_scores"):
        raise hd.ShotError(f"{rules.name} has no kill scores; drop --scores")
    if args.conditions or args.aspect != "front" or args.ammo:
        raise hd.ShotError(
            "kill scores hold for every shot; drop --aspect, --conditions and --ammo"
        )
    chart: hd.Table = rules.kill_scores(firers, targets)
    return chart


def _entries_for_table(args: Arguments, data: hd.Data, role: str) -> list[hd.Gun | hd.Vehicle]:
    """Those that are named, or else all that the selection holds."""
    if names := getattr(args, role):
        return list(map(data.find if role == "firers" else data.target, names))
    if (args.nation, args.year, args.kind) == (None, None, None):
        raise hd.ShotError(f"give --{role}, or pick them with --nation, --year or --kind")
    chosen = flags.selection_of(args, data)
    vehicles = [
        v for v in chosen.vehicles.values() if not v.stand and (v.guns or role == "targets")
    ]
    if found := [*vehicles, *(chosen.guns.values() if args.kind else ())]:
        return found
    raise hd.ShotError(f"no {role} fit that --nation, --year and --kind; see hulldown list")


def _shot_from_flags(args: Arguments, rules: hd.Resolver | None, range_m: Any) -> hd.Shot:
    return hd.Shot(
        args.firer,
        args.target,
        range_m.metres(rules),
        aspect=args.aspect,
        conditions=args.conditions,
        gun=args.gun,
        ammo=args.ammo,
        firer_state=state_from_flags(args.firer_state, rules),
    )


def _typed_faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(face.isdecimal() and len(face) < 9 for face in faces):
        raise argparse.ArgumentTypeError(f"expected faces, such as 3,6,3, not {quoted(text)}")
    return list(map(int, faces))


def replay_command(args: Arguments, data: hd.Data) -> hd.Tabular | str:
    """work saved shots again, each under its own edition, and explain them"""
    results, faults = [], []
    for line, record in _records_in(args.file):
        try:
            results.append(hd.replay(record, data))
        except hd.DataError as error:
            faults.append(hd.DataError(error.problem, args.file, line, error.key))
    if faults:
        raise one_error(faults)
    if not results:
        raise hd.DataError("the file holds no records", args.file)
    if args.luck or args.by:
        rules = cache(partial(rules_played_under, data))
        return luck_of(((rules(*set_up_of(each)), each.shot, each) for each in results), args.by)
    if args.json:
        return "\n".join(json.dumps(result.to_dict()) for result in results)
    if args.csv:
        rows = [(n, *row) for n, result in enumerate(results, 1) for row in result.table().rows]
        return hd.Table("", ("shot", *results[0].table().columns), rows)
    return "\n\n".join(map(str, results))


def _records_in(file: str) -> Iterator[tuple[int, Any]]:
    """Each record of a JSON or JSON-lines file, with the line on which it or its list starts."""
    try:
        raw = path_of(file).read_bytes()
    except (OSError, ValueError) as error:
        raise unreadable(file, error) from None
    text, decoder, start, line = decoded(raw, file, otherwise=""), json.JSONDecoder(), 0, 1
    while start < len(text):
        end = start + 1
        if not text[start].isspace():
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                problem = f"not JSON, or truncated: {getattr(error, 'msg', error)}"
                raise hd.DataError(problem, file, line) from None
            yield from ((line, each) for each in (value if isinstance(value, list) else [value]))
        line, start = line + text.count("\n", start, end), end


def add_commands(commands: Commands) -> None:
    compare, odds, shoot, duel, table = parsers = [
        flags.command(commands, run)
        for run in (compare_command, odds_command, shoot_command, duel_command, table_command)
    ]
    flags.add_range(compare, nargs="+")
    flags.add_range(table, default="500")
    for parser in (odds, shoot, duel):
        flags.add_range(parser)
    for parser in parsers:
        flags.add_circumstances(parser)
        parser.add_argument("--ammo", help=AMMO_HELP)
    for parser in (odds, shoot, duel, table):
        flags.add_system(parser)
    for parser in (compare, odds, shoot, duel):
        flags.add_year(parser)
    for parser in (compare, odds, shoot):
        parser.add_argument("firer", help="a vehicle or gun, by id or name")
        parser.add_argument("target", help="another")
        parser.add_argument("--gun", help="which of the firer's guns, or best")
        parser.add_argument("--firer-state", help="the firer's harm, such as hits=1", **SETTING)
    for parser in (odds, shoot):
        parser.add_argument("--state", help="the target's harm, such as damage=30", **SETTING)
    luck = shoot.add_mutually_exclusive_group()
    luck.add_argument("--seed", type=flags.seed, help="a number or text, for repeatable dice")
    luck.add_argument(
        "--dice", type=_typed_faces, help="the faces thrown on a table, such as 3,6,3"
    )
    for side in SIDES:
        duel.add_argument(side, help=f"the {side} vehicle or gun")
        flags.add_circumstances(duel, side)
        duel.add_argument(f"--{side}-ammo", help="its round")
        duel.add_argument(f"--{side}-gun", help="its gun (its best)")
        duel.add_argument(
            f"--{side}-state",
            *(["--firer-state"] if side == "first" else []),
            help="its harm at the start",
            **SETTING,
        )
    duel.add_argument("--order", default="simultaneous", help="simultaneous or alternate")
    duel.add_argument("--rounds", type=int, help="stop after so many")
    table.add_argument("--firers", help="vehicles or guns (all that are selected)", **LISTED)
    table.add_argument("--targets", help="likewise", **LISTED)
    flags.add_selection(table)
    table.add_argument("--scores", action="store_true", help="print kill scores, for a game")

    replay = flags.command(commands, replay_command)
    replay.add_argument("file", metavar="FILE", help="JSON or JSON lines, as from shoot --json")
    replay.add_argument("--luck", action="store_true", help="kills scored against kills expected")
    replay.add_argument("--by", metavar="KEY", help="luck for each value of this key of meta")
