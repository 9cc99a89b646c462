"""A play sheet for a system that lays none out, from what its rolls need in every pairing.

A throw goes on the gun's line if no target changes it, on the target's if no gun or range does, and
otherwise in the table of guns against targets. One that nothing changes is given once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from hulldown.core.state import UnitState
from hulldown.engine.resolver import Resolver
from hulldown.paper.ladders import Ladders, die_of
from hulldown.paper.layout import (
    NO_ROLL,
    NO_SHOT,
    Firing,
    GunLine,
    Ruler,
    TargetLines,
    band_value,
    cross_blocks,
    guns_block,
    joined_bands,
    modifiers_block,
    targets_block,
)
from hulldown.paper.modifiers import Influences
from hulldown.paper.page import Block, Grid, Headed, Pen
from hulldown.paper.readings import SheetReader
from hulldown.paper.rolls import RollLine, WeaponLines, read_rolls
from hulldown.rules.wording import MARKS

T = TypeVar("T")
_SAMPLED = "The numbers change with every step of range, and are given at some ranges only."
_TANGLED = "The dice are too many to list, so these are the numbers that the rule looks up."
_SIGNS = "".join(MARKS.values())


class _Aimed(NamedTuple):
    """One weapon at one aspect of one target, in one band of ranges."""

    line: int
    target: tuple[str, str]
    far: float
    needs: dict[str, str] | None  # with marks; empty if nothing can come of it


class _Places(NamedTuple):
    """The rolls, by where on the sheet they go."""

    always: list[str]
    by_gun: list[str]
    by_target: list[str]
    crossed: list[str]


def factored(
    rules: Resolver, firings: list[Firing], harms: list[UnitState], pen: Pen, progress: bool | None
) -> tuple[str, list[Block]]:
    """A line on how to use the tables, and the tables."""
    reader = SheetReader(rules)
    read, modifiers = read_rolls(reader, firings, harms, progress, Ladders)
    shots = [
        shot for number, (*_, lines) in enumerate(read) for shot in _aimed_shots(number, lines)
    ]
    reaches = {shot.line: shot.far for shot in shots if shot.needs}
    shots = [shot for shot in shots if shot.far <= reaches.get(shot.line, -1)]
    throws: dict[str, dict[str, None]] = {}  # the rows of one throw stay together
    for roll in (roll for shot in shots for roll in shot.needs or ()):
        throws.setdefault(die_of(roll), {})[roll] = None
    rolls, chart = _placed(list(throws.values()), shots), dict[tuple[str, ...], str]()
    by_line = _grouped(shots, "line")
    guns = [
        _factored_line(each, by_line.get(number, []), rolls, chart, pen)
        for number, each in enumerate(read)
    ]
    targets: TargetLines = {
        at: {_headed(roll): _merged(alike, roll, pen) for roll in rolls.by_target}
        for at, alike in _grouped(shots, "target").items()
    }
    ruler = Ruler(rules, any(fire.sampled for fire, *_ in read))
    always = Grid.of(("roll", "needs"), ((r, _merged(shots, r, pen)) for r in rolls.always))
    lines = tuple((number, *needs) for needs, number in chart.items())
    crossed = Grid((("", "line"), *map(_headed, rolls.crossed)), lines)
    order = f"Throw in turn: {'; '.join(throws)}. A throw that is not listed ends the shot."
    return _TANGLED if reader.tangled else order if throws else "No shot has any effect.", [
        *_modifiers(rules, firings, modifiers, pen),
        *([guns_block(ruler, guns, [_SAMPLED] * ruler.sampled)] if guns else []),
        *([targets_block(targets)] if rolls.by_target else []),
        *cross_blocks(ruler, guns),
        *([Block("Lines of rolls", (crossed,))] if chart else []),
        *([Block("Every shot", (always,))] if rolls.always else []),
    ]


def _factored_line(
    read: WeaponLines,
    shots: list[_Aimed],
    rolls: _Places,
    chart: dict[tuple[str, ...], str],
    pen: Pen,
) -> GunLine:
    """It adds to the `chart` the lines of rolls that it refers to."""

    def across(shot: _Aimed) -> str:
        """One roll is written out, and several are a line of the chart."""
        if not shot.needs or len(rolls.crossed) == 1:
            return NO_SHOT if shot.needs is None else _merged([shot], rolls.crossed[0], pen)
        needs = [shot.needs.get(roll, NO_ROLL) for roll in rolls.crossed]
        number = chart.setdefault(tuple(n.rstrip(_SIGNS) for n in needs), f"#{len(chart) + 1}")
        return number + pen.mark(_weakest_mark(needs))

    fire, given, _ = read
    bands, at_range = tuple if fire.sampled else joined_bands, _grouped(shots, "far").items()
    columns = {
        _headed(roll): bands((far, _merged(alike, roll, pen)) for far, alike in at_range)
        for roll in rolls.by_gun
    }
    label = rolls.crossed[0] if len(rolls.crossed) == 1 else "the line of rolls to use"
    cross = {
        at: {label: bands((shot.far, across(shot)) for shot in alike)}
        for at, alike in (_grouped(shots, "target") if rolls.crossed else {}).items()
    }
    reach = shots[-1].far if shots else -1
    if fire.sampled and shots:  # it has a shot at the last sample, and perhaps somewhat further
        reach = inf
    return GunLine(fire.firing, given.name if given else "", reach, "", columns, cross)


def _headed(roll: str) -> Headed:
    """The rows of one throw go under its name."""
    die = die_of(roll)
    return ("", roll) if die == roll else (die, roll.removeprefix(f"{die}: "))


def _aimed_shots(number: int, lines: list[RollLine]) -> Iterator[_Aimed]:
    """The nearest come first."""
    targets = _grouped(lines, "target", "aspect")
    for far in sorted({far for line in lines for far, _ in line.bands}):
        for at, own in targets.items():
            needs = {line.roll: band_value(line.bands, far) for line in own}
            said = {roll: needed for roll, needed in needs.items() if needed != NO_ROLL}
            yield _Aimed(number, at, far, None if NO_SHOT in needs.values() else said)


def _grouped(items: Iterable[T], *names: str) -> dict[Any, list[T]]:
    groups: dict[Any, list[T]] = {}
    for item in items:
        groups.setdefault(attrgetter(*names)(item), []).append(item)
    return groups


def _placed(throws: list[dict[str, None]], shots: list[_Aimed]) -> _Places:
    def settled_by(groups: Iterable[list[_Aimed]], rolls: Iterable[str]) -> bool:
        return all(len(_needed(alike, roll)) <= 1 for alike in groups for roll in rolls)

    groupings: list[Iterable[list[_Aimed]]] = [
        [shots],
        _grouped(shots, "line", "far").values(),
        _grouped(shots, "target").values(),
    ]
    # If there is no shot at only some targets, it takes a table of both to say so.
    patchy, places = not all(shot.needs for shot in shots), _Places([], [], [], [])
    for rolls in throws:
        place = next((n for n, groups in enumerate(groupings) if settled_by(groups, rolls)), -1)
        places[-1 if patchy and rolls is throws[-1] and not places.crossed else place].extend(rolls)
    return places


def _needed(shots: list[_Aimed], roll: str) -> set[str]:
    return {shot.needs.get(roll, NO_ROLL).rstrip(_SIGNS) for shot in shots if shot.needs}


def _merged(shots: list[_Aimed], roll: str, pen: Pen) -> str:
    """What some shots all need."""
    sign = _weakest_mark(shot.needs.get(roll, "") for shot in shots if shot.needs)
    return min(_needed(shots, roll), default=NO_ROLL) + pen.mark(sign)


def _weakest_mark(needs: Iterable[str]) -> str:
    signs = {needed[-1:] for needed in needs}
    return next((sign for sign in _SIGNS if sign in signs), "")


def _modifiers(rules: Resolver, firings: list[Firing], found: Influences, pen: Pen) -> list[Block]:
    effects, notes = dict[str, list[str]](), list(found.naturals)
    for each, (shifts, sign, bars, rewrites) in found.effects.items():
        said = [f"{roll}: {by:+}{pen.mark(sign)}" for roll, by in shifts.items()]
        most = 2 * len(bars) > len(firings)
        if odd := [f.label for number, f in enumerate(firings) if (number in bars) != most]:
            these = "these still fire" if most else "these have no shot"
            notes.append(f"If {each.name}, {these}: {'; '.join(odd)}.")
        said += [NO_SHOT] if most else ["some have no shot"] * bool(bars)
        said += ["a gun's own line instead, if it has one"] * bool(rewrites)
        effects |= {each.name: said} if said else {}
    if any(effect.shifts for effect in found.effects.values()):
        notes.insert(0, "Add every modifier that holds to the number needed.")
    return modifiers_block(rules.data, effects, notes)
