"""One sheet with all that two forces need: a system's own tables, or its ratings and odds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice, product
from math import inf, nextafter

from hulldown.core.armoury import GunOrVehicle, Vehicle
from hulldown.core.mappings import Row
from hulldown.core.shot import Shot
from hulldown.core.values import Later, yes_or_no
from hulldown.display.table import Table
from hulldown.engine.borrowing import halves
from hulldown.engine.fire import band_at, looked_up, steps_of
from hulldown.engine.matchup import Matchup
from hulldown.engine.resolver import Rating, Resolver, Rules, as_rules
from hulldown.engine.wording import FROM_A_HIT, MARKS, mark, shown
from hulldown.errors import DataError, DiceError
from hulldown.fights.forces import SIDES, Force, Units, force_of
from hulldown.fights.wording import force_lines, sides_of
from hulldown.paper.layout import (
    ASPECTS,
    Firing,
    GunLine,
    TargetLines,
    cross_blocks,
    guns_block,
    joined_bands,
    marked_needs,
    modifiers_block,
    pairings_block,
    targets_block,
)
from hulldown.paper.page import (
    NOTHING,
    Block,
    Grid,
    Headed,
    Paper,
    Pen,
    columns_of,
    heading_of,
    numbers_in,
    rating_grid,
    titled,
)
from hulldown.paper.units import (
    ANY_RANGE,
    Roster,
    charts_of,
    conditions_that_help,
    gun_ratings,
    is_modifiers,
    lays_out,
    names_of,
    reach_of,
    scale_of,
    shot_with,
    vehicle_ratings,
)
from hulldown.progress import Progress

_REACH = "There is no shot past a round's reach."
MOST_BANDS_LISTED = 200
_GunReader = Callable[[Matchup], Iterable[Rating]]
_LABELS = ("unit", "round", "target", "aspect", "if", "row")  # of a row, in the records


def play_sheet(
    rules: Rules,
    first: Units,
    second: Units,
    *,
    title: str | None = None,
    marks: bool = True,
    progress: bool | None = None,
) -> Paper:
    """All that two forces need to fire at each other: a line for each gun and for each target.

    Print the answer, or save its `html()`. Its `records()` have each cell of its tables.

    Args:
        rules: A system, from `resolver` or by name.
        first, second: Each a `Force`, or just its units. A force's `ammo` is the only round of
            its own that is shown.
        title: The heading of the page.
        marks: Whether to mark the numbers that are derived, house or estimates.
        progress: As for `fight`.
    """
    rules = as_rules(rules)
    title, opening = titled(title, f"Play sheet for {rules}")
    forces = dict(zip(SIDES, map(force_of, (first, second), SIDES), strict=True))
    pen = Pen(yes_or_no("marks", marks))
    ours, theirs = (Roster.of(rules, force, side) for side, force in forces.items())
    names = names_of([*ours.weapons, *theirs.weapons])
    targets = {u: name for u, name in names.items() if isinstance(u, Vehicle) or rules.takes_guns}
    firings = list(_firings(ours, theirs, names, targets))
    with Progress(progress, len(firings), "round") as bar:
        notes, blocks = _tables(rules, bar.over(firings), targets, pen)
    opening += [f"{n}) {pen.text(line)}" for n, line in enumerate(_order_of_rolls(rules), 1)]
    opening += notes
    for unit, name in names.items():
        if isinstance(unit, Vehicle) and not (unit.guns or unit.stand):
            opening.append(f"{name} has no gun.")
        elif unit not in targets:
            opening.append(f"{name} is a gun, which {rules.name} takes as no target.")
    opening += [*_force_notes(forces), *scale_of(rules, pen), _REACH, *pen.legend]
    with_origins = blocks if marks else _tables(rules, firings, targets, Pen(True))[1]
    flat = Later(_flat_table, title, with_origins)
    return Paper(title, tuple(opening), tuple(blocks), flat, as_cards=False)


def _firings(
    ours: Roster, theirs: Roster, names: dict[GunOrVehicle, str], targets: dict[GunOrVehicle, str]
) -> Iterator[Firing]:
    """Each unit with each of its rounds. One that is on both sides has the enemies of both."""
    for unit, name in names.items():
        sides = [pair for pair in ((ours, theirs), (theirs, ours)) if unit in pair[0].weapons]
        enemies = {e: targets[e] for _, other in sides for e in other.weapons if e in targets}
        weapons = dict.fromkeys(weapon for own, _ in sides for weapon in own.weapons[unit])
        for weapon in weapons or ([None] if getattr(unit, "stand", None) else []):
            if enemies:
                yield Firing(name, unit, weapon, enemies)


def _order_of_rolls(rules: Resolver) -> list[str]:
    lender, own = halves(rules)
    lines = list(own.order_of_rolls())
    if lender:
        return [*islice(lender.order_of_rolls(), 1), *lines]
    return [FROM_A_HIT.format(rules.name), *lines] if rules.starts_from_hit else lines


def _force_notes(forces: dict[str, Force]) -> Iterator[str]:
    for side, force in zip(sides_of(list(forces.values())), forces.values(), strict=True):
        for line in force_lines(force, side, leave_out="ammo"):
            yield f"{line} No table has this counted in."


def _flat_table(title: str, blocks: list[Block]) -> Table:
    """Each cell of the sheet's tables, with an origin in place of its marks."""
    rows = []
    grids = ((b.title, part) for b in blocks for part in b.parts if isinstance(part, Grid))
    for table, grid in grids:
        for row in grid.rows:
            labels, values = dict[str, str](), []
            for place, (heading, cell) in enumerate(zip(grid.columns, row, strict=True)):
                if place >= grid.stub or heading[0] or heading[1] in ("meaning", "modifier"):
                    values.append((": ".join(filter(None, heading)), cell))
                else:
                    labels[heading[1] if heading[1] in _LABELS else "row"] = cell
            for column, cell in values:
                if cell not in ("", NOTHING) and column != "meaning":
                    origin = next((str(each) for each, sign in MARKS.items() if sign in cell), None)
                    value = "".join(c for c in cell if c not in MARKS.values())
                    rows.append((table, *map(labels.get, _LABELS), column, value, origin))
    return Table(title, ("table", *_LABELS, "column", "value", "origin"), rows)


def _tables(
    rules: Resolver, firings: Iterable[Firing], targets: Mapping[GunOrVehicle, str], pen: Pen
) -> tuple[list[str], list[Block]]:
    """The notes that follow the order of rolls, and the tables."""
    effects: dict[str, list[str]] = {}
    charts, notes = [], []
    for label, value in ((pen.text(label), value) for label, value in charts_of(rules)):
        if isinstance(value, str):
            notes.append(f"{label}: {pen.text(value)}")
        elif is_modifiers(rules, value):
            for name, by in value.items():
                effects.setdefault(name, []).append(
                    f"{label}: {'+' if by >= 0 else ''}{pen.value(by)}"
                )
        elif value is not None:
            charts.append(_chart(label, value, pen))
    helps = conditions_that_help(rules)
    guns, odds = [], []
    gives_odds = not all(map(lays_out, filter(None, halves(rules))))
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
    lines, is_own = {}, lays_out(rules)
    for (target, name), aspect in product(targets.items(), ASPECTS):
        shot = looked_up(rules, Shot(target, target, 0, aspect=aspect), 0)
        ratings = rules.sheet_target(shot) if is_own else vehicle_ratings(rules, shot.target)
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
    if lays_out(rules):
        return rules.sheet_gun
    ratings = gun_ratings(rules, firing.unit, firing.weapon) if firing.weapon else []
    for place, (label, value) in enumerate(ratings):
        if isinstance(value, dict):  # one gun's keys are not another's, so they share no columns
            ratings[place] = label, "; ".join(f"{heading_of(k)}: {shown(value[k])}" for k in value)
    return lambda shot: ratings


def _crossed(rules: Resolver, firing: Firing, pen: Pen) -> dict[tuple[str, str], dict[str, str]]:
    if type(rules).sheet_cross is Resolver.sheet_cross or not lays_out(rules):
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
