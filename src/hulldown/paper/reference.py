"""A play sheet as a quick reference, from the columns and charts that a system gives for one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from math import inf, nextafter
from typing import Any

from hulldown.core.armoury import GunOrVehicle
from hulldown.core.mappings import Row
from hulldown.core.shot import Shot
from hulldown.engine.fire import band_at, looked_up, steps_of
from hulldown.engine.resolver import ReadsLines, Resolver, plans_by_lines
from hulldown.engine.setup import halves
from hulldown.errors import DataError
from hulldown.paper.layout import (
    ASPECTS,
    NO_ROLL,
    Bands,
    Firing,
    GunLine,
    Ruler,
    TargetLines,
    cross_blocks,
    guns_block,
    joined_bands,
    modifiers_block,
    targets_block,
)
from hulldown.paper.page import Block, Grid, Headed, Pen, heading_of, numbers_in
from hulldown.paper.readings import marks_of
from hulldown.paper.units import ANY_RANGE, held_together, reach_of, shot_with
from hulldown.rules.system import DICE_METHODS, Rating, written_for
from hulldown.rules.wording import mark

MOST_BANDS_LISTED = 200
_LOOK_UPS = "firer_line", "target_line", "plan_from_lines"
_WORDING = "order_of_rolls", "needs", "needs_to_hit"


def has_quick_reference(rules: Resolver) -> bool:
    """Whether it gives one, and no subclass has since changed the rule or the wording."""
    return plans_by_lines(rules) and all(
        isinstance(half, ReadsLines)
        and written_for(half, "sheet_charts", *_LOOK_UPS, *DICE_METHODS, *_WORDING)
        and any(half.sheet_charts())
        for half in filter(None, halves(rules))
    )


def conditions_that_help(rules: Resolver) -> list[frozenset[str]]:
    """For each table of modifiers, all that add and all that take away. One of the two helps."""
    sets = []
    for _, table in _charts(rules) if has_quick_reference(rules) else ():
        for way in (1, -1) if _is_modifiers(rules, table) else ():
            strongest = sorted((-way * by, name) for name, by in table.items() if way * by > 0)
            sets.append(held_together(rules.data, (name for _, name in strongest)))
    return list(filter(None, sets))


def _charts(rules: Any) -> list[tuple[str, Any]]:
    lender, own = halves(rules)
    return [*islice(lender.sheet_charts() if lender else (), 1), *own.sheet_charts()]


def _is_modifiers(rules: Resolver, value: object) -> bool:
    known = rules.data.conditions
    return isinstance(value, Mapping) and all(
        c in known and isinstance(n, int) for c, n in value.items()
    )


def quick_reference(
    rules: Resolver, firings: list[Firing], targets: Mapping[GunOrVehicle, str], pen: Pen
) -> tuple[list[str], list[Block]]:
    """The notes that follow the order of rolls, and the tables."""
    effects: dict[str, list[str]] = {}
    charts, notes = [], []
    for label, value in ((pen.text(label), value) for label, value in _charts(rules)):
        if isinstance(value, str):
            notes.append(f"{label}: {pen.text(value)}")
        elif _is_modifiers(rules, value):
            for name, by in value.items():
                effects.setdefault(name, []).append(f"{label}: {'+' * (by >= 0)}{pen.value(by)}")
        elif value is not None:
            charts.append(_chart(label, value, pen))
    helps, ruler = conditions_that_help(rules), Ruler(rules)
    guns = [_gun_line(rules, firing, helps, pen) for firing in firings]
    return notes, [
        *modifiers_block(rules.data, effects, ["Modifiers add up."]),
        *([guns_block(ruler, guns)] if guns else []),
        *([targets_block(_target_lines(rules, targets, pen))] if targets else []),
        *charts,
        *cross_blocks(ruler, guns),
    ]


def _chart(label: str, value: object, pen: Pen) -> Block:
    """The label is the title, and after any colon the heading of the rows."""
    title, _, corner = label.partition(": ")
    entries = numbers_in(value) or {title: value}
    if not all(isinstance(row, Mapping) for row in entries.values()):
        entries = {"": entries}
    rows = {
        heading_of(key): _cells(((heading_of(k), item) for k, item in row.items()), pen)
        for key, row in entries.items()
    }
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = tuple((key, *(row.get(c, NO_ROLL) for c in columns)) for key, row in rows.items())
    return Block(title, (Grid((("", corner), *columns), cells),))


def _cells(ratings: Iterable[Rating], pen: Pen) -> dict[Headed, str]:
    """Ratings as columns. One that has several numbers has a column for each."""

    def cells(label: str, under: str, value: object) -> Iterator[tuple[Headed, str]]:
        if entries := numbers_in(value):
            for key, item in entries.items():
                yield from cells(label, f"{under} {heading_of(key)}".strip(), item)
        elif value is not None:
            yield (label, under) if under else ("", label), pen.value(value)

    return dict(cell for label, value in ratings for cell in cells(pen.text(label), "", value))


def _target_lines(rules: Any, targets: Mapping[GunOrVehicle, str], pen: Pen) -> TargetLines:
    own = halves(rules)[1]
    return {
        (name, aspect): _cells(
            own.sheet_target(looked_up(own, Shot(t, t, 0, aspect=aspect), 0)), pen
        )
        for t, name in targets.items()
        for aspect in ASPECTS
    }


def _gun_line(rules: Any, firing: Firing, helps: list[frozenset[str]], pen: Pen) -> GunLine:
    reach, origin = reach_of(rules, firing.unit, firing.weapon, helps, firing.enemies)
    shot = shot_with(firing.unit, firing.weapon, next(iter(firing.enemies)))
    bands, near = list[tuple[float, dict[Headed, str]]](), 0.0
    while near <= reach and near < inf:
        far, cells = _gun_cells(rules, shot, near, pen)
        if len(bands) == MOST_BANDS_LISTED:
            if cells != _gun_cells(rules, shot, min(reach, ANY_RANGE), pen)[1]:
                limit = f"over {MOST_BANDS_LISTED} bands of range, which are too many to list"
                raise DataError(f"{rules.name}: sheet_gun gives {firing.name} {limit}")
            far = inf
        bands.append((min(far, reach), cells))
        near = nextafter(max(near, far), inf)
    columns = {
        column: joined_bands((far, cells.get(column, NO_ROLL)) for far, cells in bands)
        for column in dict.fromkeys(column for _, cells in bands for column in cells)
    }
    cross = _crossed(halves(rules)[1], firing, pen)
    return GunLine(firing, "", reach, pen.mark(mark([origin])), columns, cross)


def _gun_cells(rules: Any, shot: Shot, range_m: float, pen: Pen) -> tuple[float, dict[Headed, str]]:
    """The last range that has the same columns as this one, and those columns."""
    matchup, ratings = looked_up(rules, shot, range_m), []
    lender, own = halves(rules)
    for system, most in [(lender, 1), (own, None)] if lender else [(own, None)]:
        for label, value in islice(system.sheet_gun(matchup), most):
            column = matchup.band(value, system.unit_m) if isinstance(value, Row) else (0, value)
            ratings.append((label, column and column[1]))
    return matchup.far, _cells(ratings, pen)


def _crossed(rules: Any, firing: Firing, pen: Pen) -> dict[tuple[str, str], dict[str, Bands]]:
    if type(rules).sheet_cross is ReadsLines.sheet_cross:
        return {}
    cross: dict[tuple[str, str], dict[str, Bands]] = {}
    for enemy, name in firing.enemies.items():
        plans = {}
        for aspect in ASPECTS:
            shot = shot_with(firing.unit, firing.weapon, enemy, aspect)
            planned = band_at(rules, shot, 0)[2]
            plans[aspect] = planned and planned.key
            if aspect in ("left", "right") and plans[aspect] == plans["side"]:
                cross[name, aspect] = cross[name, "side"]
                continue
            needs = list(rules.sheet_cross(planned.plan)) if planned else []
            marks = marks_of(needs, steps_of(rules, shot) if pen.marks else ())
            cross[name, aspect] = {roll: ((inf, f"{n}{marks[roll]}"),) for roll, n, *_ in needs}
    return cross
