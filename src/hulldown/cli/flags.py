"""The flags that several commands share, and reading the ranges, states and forces typed there."""

from __future__ import annotations

import argparse
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import attrs

import hulldown as hd
from hulldown.core.geometry import distance
from hulldown.core.values import annotations_of, plain
from hulldown.fights.forces import Member, so_many
from hulldown.names.lists import units_in
from hulldown.numeric import exact, simplest
from hulldown.packs.scalars import CONVERSIONS, THOUSANDS, UNITS
from hulldown.packs.shapes import shape_of
from hulldown.packs.tree import parse, plain_yaml
from hulldown.spelling import quoted, spelt

_METRES_IN = {"m": Fraction(1), **{unit: Fraction(CONVERSIONS[unit, "m"]) for unit in ("km", "yd")}}
FORCE_HELP = 'units and their counts, such as "4 sherman, firefly"'
FRONT = hd.Aspect.FRONT  # as a default, it can be told from a "front" that was typed
AMMO_HELP = "ap, aphe, apcr, apds, heat, he, or best"

Arguments = argparse.Namespace
Parser = argparse.ArgumentParser
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"
Run = Callable[[Arguments, hd.Data], hd.Tabular | str]


class TypedRange(NamedTuple):
    number: float
    unit: str

    @classmethod
    def typed(cls, text: str) -> TypedRange:
        number, unit = re.split(
            r"(?<=[\d.])\s*(?=[^\d.]*$)|$", text.strip().lower() + " ", maxsplit=1
        )
        unit = UNITS.get(spelt(unit) or "m", "")
        if THOUSANDS.match(number) and unit != "km":
            raise ArgumentTypeError(f"write thousands with no separator, not {text}")
        try:
            if unit in _METRES_IN or unit == "in":
                return cls(float(number), unit)
        except ValueError:
            pass
        raise ArgumentTypeError(
            f"expected metres, such as 860, or 500yd, 1.2km or 20in, not {quoted(text)}"
        )

    def metres(self, rules: hd.Resolver | None) -> float | Fraction:
        """Inches are on the table, so they go by the system's ground scale."""
        scale: float | Fraction | None
        if self.unit in _METRES_IN:
            scale = _METRES_IN[self.unit]
        elif rules is None:
            raise hd.ShotError("each system has its own scale for inches; give metres, or use -s")
        elif (scale := rules.inch_m) is None:
            raise hd.ShotError(f"{rules.name} has no scale for inches; give the range in metres")
        metres = simplest(exact(distance(self.number)) * Fraction(exact(scale)))
        return float(metres) if exact(float(metres)) == metres else metres


def command(commands: Commands, run: Run, *, tabular: bool = True) -> Parser:
    """A command named after its function, whose docstring is its help."""
    name = run.__name__.removesuffix("_command").replace("_", "-")
    parser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    parser.set_defaults(run=run, json=False, csv=False)
    if tabular:
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="print JSON")
        form.add_argument("--csv", action="store_true", help="print CSV")
    parser.add_argument("--data", action="append", default=[], metavar="PACK", help="your own pack")
    parser.add_argument("--house-rules", action="store_true", help="load the house rules")
    parser.add_argument("--edition", type=int, help="of the shipped data (the newest)")
    return parser


def comma_list(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def seed(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() else text


def _setting(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    try:
        return key, plain_yaml(parse(value, key)) if equals else True
    except hd.DataError as error:
        problem = f"expected KEY=VALUE, not {quoted(text)}: {error.problem}"
        raise argparse.ArgumentTypeError(problem) from None


LISTED: Mapping[str, Any] = {"action": "extend", "type": comma_list, "metavar": "A,B"}
SETTING: Mapping[str, Any] = {
    "action": "append",
    "type": _setting,
    "default": [],
    "metavar": "KEY=VALUE",
}


def settings_dict(settings: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [spelt(key).replace("-", "_") for key, _ in settings]
    for key in keys:
        if keys.count(key) > 1:
            raise hd.DataError(f"{key} is given twice; give it once")
    return {key: value for key, (_, value) in zip(keys, settings, strict=True)}


def add_options(parser: Parser) -> None:
    parser.add_argument("-o", "--option", help="such as zone3_bonus=30", **SETTING)


def add_system(parser: Parser, *, required: bool = True) -> None:
    parser.add_argument("-s", "--system", required=required, help="see: hulldown list systems")
    add_options(parser)


def options_of(args: Arguments) -> dict[str, Any]:
    options = settings_dict(args.option)
    if taken := options.keys() & {"data", "scenario", "seed", "dice", "runs", "executor"}:
        raise hd.DataError(f"{min(taken)} is not an option of the rules; see --help")
    return options


def rules_of(args: Arguments, data: hd.Data) -> hd.Resolver:
    return hd.resolver(str(args.system), data=data, **options_of(args))


def state_from_flags(
    settings: list[tuple[str, Any]], rules: hd.Resolver | None
) -> hd.UnitState | None:
    """A state in the system's own class, from flags such as `--state pins=2`."""
    if not settings:
        return None
    cls: Any = rules.state_class if rules else hd.UnitState
    said, kinds = settings_dict(settings), annotations_of(cls)
    # Each field is read as a pack would give it or, where none could, as a saved state does.
    fields = attrs.asdict(cls(), recurse=False)
    kinds = {name: kinds.get(name, type(value)) for name, value in fields.items()}
    kinds = {name: kind for name, kind in kinds.items() if _fillable(kind)}
    typed = {name: value for name, value in said.items() if name in kinds or name not in fields}
    body = {"__annotations__": kinds} | {name: fields[name] for name in kinds}
    read: Any = hd.read(attrs.frozen(type(cls.__name__, (), body)), "state", {"state": typed})
    state: hd.UnitState = cls.from_dict(said | {n: plain(getattr(read, n)) for n in typed})
    return state


def _fillable(kind: Any) -> bool:
    try:
        shape_of(kind)
    except hd.DataError:
        return False
    return True


def add_range(parser: Parser, **how: Any) -> None:
    how = {"help": "metres, or such as 500yd, 1.2km or (by the system's scale) 20in", **how}
    parser.add_argument("--range", type=TypedRange.typed, required="default" not in how, **how)


def add_circumstances(parser: Parser, side: str = "") -> None:
    """`--aspect` and `-c`; or for one side of a duel or fight, `--first-aspect` and the like."""
    if side:
        parser.add_argument(f"--{side}-aspect", help=f"where the {side} is hit")
        parser.add_argument(
            f"--{side}-conditions", default=[], help="its own cover and crew", **LISTED
        )
        return
    parser.add_argument("--aspect", default=FRONT, help="front, side, left, right or rear")
    parser.add_argument(
        "-c", "--conditions", default=[], help="see: hulldown list conditions", **LISTED
    )


def add_year(parser: Parser) -> None:
    parser.add_argument("--year", type=int, help="choose no round that came after this year")


def dated(args: Arguments, data: hd.Data) -> hd.Data:
    return data if args.year is None else data.in_year(args.year)


def add_selection(parser: Parser) -> None:
    parser.add_argument("--nation", help="such as germany", **LISTED)
    parser.add_argument("--year", type=int, help="only what was in service by this year")
    parser.add_argument("--kind", help="such as tank, or assault-gun", **LISTED)


def selection_of(args: Arguments, data: hd.Data) -> hd.Data:
    return data.select(args.nation, args.year, args.kind)


def units_of(text: str, data: hd.Data) -> list[Member]:
    return [unit for name, count in units_in(text, data.target) for unit in so_many(name, count)]
