"""A play sheet's tables, from a system's own columns and charts; or else its ratings and odds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, product
from math import inf, nextafter
from typing import Any

from hulldown.core.armoury import GunOrVehicle
from hulldown.core.mappings import Row
from hulldown.core.shot import Shot
from hulldown.engine.fire import band_at, looked_up, steps_of
from hulldown.engine.resolver import Resolver
from hulldown.engine.setup import halves
from hulldown.errors import DataError, DiceError
from hulldown.paper.layout import (
    ASPECTS,
    Firing,
    GunLine,
    TargetLines,
    cross_blocks,
    guns_block,
    joined_bands,
    modifiers_block,
    targets_block,
)
from hulldown.paper.page import (
    NOTHING,
    Block,
    Headed,
    Pen,
    columns_of,
    heading_of,
    numbers_in,
    rating_grid,
)
from hulldown.paper.pairings import marked_needs, pairings_block
from hulldown.paper.ratings import gun_ratings, vehicle_ratings
from hulldown.paper.units import ANY_RANGE, held_together, reach_of, shot_with
from hulldown.rules.matchup import Matchup
from hulldown.rules.system import Rating
from hulldown.rules.wording import mark, shown

MOST_BANDS_LISTED = 200
_GunReader = Callable[[Matchup], Iterable[Rating]]


def _lays_out(rules: Resolver) -> bool:
    return any(rules.sheet_charts())


def conditions_that_help(rules: Resolver) -> list[frozenset[str]]:
    """For each table of modifiers, all that add and all that take away. One of the two helps."""
    sets = []
    for _, table in _charts(rules):
        for way in (1, -1) if _is_modifiers(rules, table) else ():
            strongest = sorted((-way * by, name) for name, by in table.items() if way * by > 0)
            sets.append(held_together(rules.data, (name for _, name in strongest)))
    return list(filter(None, sets))


def _charts(rules: Resolver) -> list[tuple[str, Any]]:
    lender, own = halves(rules)
    return [*islice(lender.sheet_charts() if lender else (), 1), *own.sheet_charts()]


def _is_modifiers(rules: Resolver, value: object) -> bool:
    known = rules.data.conditions
    return isinstance(value, Mapping) and all(
        c in known and isinstance(n, int) for c, n in value.items()
    )


def quick_reference(
    rules: Resolver, firings: Iterable[Firing], targets: Mapping[GunOrVehicle, str], pen: Pen
) -> tuple[list[str], list[Block]]:
    """The notes that follow the order of rolls, and the tables."""
    effects: dict[str, list[str]] = {}
    charts, notes = [], []
    for label, value in ((pen.text(label), value) for label, value in _charts(rules)):
        if isinstance(value, str):
            notes.append(f"{label}: {pen.text(value)}")
        elif _is_modifiers(rules, value):
            for name, by in value.items():
                effects.setdefault(name, []).append(
                    f"{label}: {'+' if by >= 0 else ''}{pen.value(by)}"
                )
        elif value is not None:
            charts.append(_chart(label, value, pen))
    helps = conditions_that_help(rules)
    guns, odds = [], []
    gives_odds = not all(map(_lays_out, filter(None, halves(rules))))
    for firing in firings:
        guns.append(_gun_line(rules, firing, helps, pen))
        try:
            odds += [pairings_block(rules, firing, guns[-1].reach, pen)] if gives_odds else []
        except DiceError as error:
            notes.append(f"{error}.")
            gives_odds = False
    if odds:
        notes.append("Each round's own table is for fresh units, with no condition counted in.")
    return notes, [
        *modifiers_block(rules.data, effects),
        *([guns_block(rules, guns)] if guns else []),
        *([targets_block(_target_lines(halves(rules)[1], targets, pen))] if targets else []),
        *charts,
        *cross_blocks(guns),
        *odds,
    ]


def _chart(label: str, value: object, pen: Pen) -> Block:
    """The label is the title, and after any colon the heading of the rows."""
    title, _, corner = label.partition(": ")
    entries = numbers_in(value) or {title: value}
    is_flat = not all(isinstance(row, Mapping) for row in entries.values())
    return Block(title, (rating_grid(corner, {"": entries} if is_flat else entries, pen),))


def _target_lines(rules: Resolver, targets: Mapping[GunOrVehicle, str], pen: Pen) -> TargetLines:
    lines, lays_out = {}, _lays_out(rules)
    for (target, name), aspect in product(targets.items(), ASPECTS):
        shot = looked_up(rules, Shot(target, target, 0, aspect=aspect), 0)
        ratings = rules.sheet_target(shot) if lays_out else vehicle_ratings(rules, shot.target)
        lines[name, str(aspect)] = columns_of(ratings, pen)
    return lines


def _gun_line(rules: Resolver, firing: Firing, helps: list[frozenset[str]], pen: Pen) -> GunLine:
    reach, origin = reach_of(rules, firing.unit, firing.weapon, helps, firing.enemies)
    shot = shot_with(firing.unit, firing.weapon, next(iter(firing.enemies)))
    lender, own = halves(rules)
    readers: list[tuple[Resolver, _GunReader, int | None]]
    readers = [(lender, _gun_reader(lender, firing), 1)] if lender else []
    readers.append((own, _gun_reader(own, firing), None))

    def cells_at(range_m: float) -> tuple[float, dict[Headed, str]]:
        """The last range that has the same columns as this one, and those columns."""
        matchup, ratings = looked_up(rules, shot, range_m), []
        for system, read, most in readers:
            for label, value in islice(read(matchup), most):
                column = (
                    matchup.band(value, system.unit_m) if isinstance(value, Row) else (0, value)
                )
                ratings.append((label, column and column[1]))
        return matchup.far, columns_of(ratings, pen)

    bands, near = list[tuple[float, dict[Headed, str]]](), 0.0
    while near <= reach and near < inf:
        far, cells = cells_at(near)
        if len(bands) == MOST_BANDS_LISTED:
            if cells != cells_at(min(reach, ANY_RANGE))[1]:
                limit = f"over {MOST_BANDS_LISTED} bands of range, which are too many to list"
                raise DataError(f"{rules.name}: sheet_gun gives {firing.name} {limit}")
            far = inf
        bands.append((min(far, reach), cells))
        near = nextafter(max(near, far), inf)
    columns = {
        column: joined_bands((far, cells.get(column, NOTHING)) for far, cells in bands)
        for column in dict.fromkeys(column for _, cells in bands for column in cells)
    }
    cross = _crossed(own, firing, pen)
    return GunLine(firing, reach, pen.mark(mark([origin])), columns, cross)


def _gun_reader(rules: Resolver, firing: Firing) -> _GunReader:
    if _lays_out(rules):
        return rules.sheet_gun
    ratings = gun_ratings(rules, firing.unit, firing.weapon) if firing.weapon else []
    for place, (label, value) in enumerate(ratings):
        if isinstance(value, dict):  # one gun's keys are not another's, so they share no columns
            ratings[place] = label, "; ".join(f"{heading_of(k)}: {shown(value[k])}" for k in value)
    return lambda shot: ratings


def _crossed(rules: Resolver, firing: Firing, pen: Pen) -> dict[tuple[str, str], dict[str, str]]:
    if type(rules).sheet_cross is Resolver.sheet_cross or not _lays_out(rules):
        return {}
    cross: dict[tuple[str, str], dict[str, str]] = {}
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
            cross[name, aspect] = marked_needs(needs, steps_of(rules, shot) if pen.marks else ())
    return cross
