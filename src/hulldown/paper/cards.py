"""A card for each unit, with what a player needs to use it under one system."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from math import floor, inf
from typing import Any, NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, Vehicle
from hulldown.core.mappings import Row
from hulldown.core.origin import Origin, in_words, marked, origins_in
from hulldown.core.state import UnitState
from hulldown.core.values import known, yes_or_no
from hulldown.display.table import Table
from hulldown.engine.resolver import Rating, Resolver, Rules, as_rules
from hulldown.engine.wording import mark, shown, unmarked
from hulldown.fights.forces import Units
from hulldown.numeric import exact
from hulldown.paper.page import (
    Block,
    Boxes,
    Fact,
    Heading,
    Paper,
    Part,
    Pen,
    heading_of,
    numbers_in,
    rating_grid,
    titled,
)
from hulldown.paper.units import (
    Reach,
    Roster,
    Weapon,
    boxes_of,
    conditions_that_help,
    edge_of,
    gun_ratings,
    names_of,
    numbered,
    on_the_table,
    reach_of,
    scale_of,
    vehicle_ratings,
)

MOST_BOXES = 30
_AS_A_TARGET = "unarmoured; what would immobilise a lorry destroys it"
_CARD_COLUMNS = ("unit", "gun", "ammo", "rating", "at", "value", "origin")


class _Section(NamedTuple):
    """The ratings of a unit itself, or of one of its rounds."""

    ratings: list[Rating]
    weapon: Weapon | None = None
    reach: Reach = Reach(inf, Origin.USER)


def cards(
    rules: Rules,
    units: Units,
    *,
    title: str | None = None,
    marks: bool = True,
    by_kind: bool = False,
) -> Paper:
    """A card for each unit: its ratings in the system's own terms, and boxes to tick for harm.

    Print the answer, or save its `html()`.

    Args:
        rules: A system, from `resolver` or by name.
        units: A `Force`, or just its units. A force's `ammo` is the only round that is shown.
        title: The heading of the page.
        marks: Whether to mark the numbers that are derived, house or estimates.
        by_kind: Whether like units share one card, which has their count and boxes for each.
    """
    rules = as_rules(rules)
    members, weapons = Roster.of(rules, units, "given")
    names, pen = names_of(weapons), Pen(yes_or_no("marks", marks))
    title, opening = titled(title, f"Cards for {rules}")
    helps = conditions_that_help(rules)
    sections = {entry: list(_sections(rules, entry, weapons[entry], helps)) for entry in names}
    most = {entry: boxes_of(rules, entry) for entry in names}
    if yes_or_no("by_kind", by_kind):
        sharing = [(entry, [state for e, state in members if e == entry]) for entry in names]
        headings = [f"{len(s)} x {names[e]}" if len(s) > 1 else names[e] for e, s in sharing]
    else:
        sharing = [(entry, [state]) for entry, state in members]
        headings = list(numbered([names[entry] for entry, _ in members]))
    blocks, rows = [], []
    for name, (entry, states) in zip(headings, sharing, strict=True):
        boxes = _damage_boxes(most[entry], states, pen)
        blocks.append(Block(name, tuple(_card_parts(rules, entry, sections[entry], boxes, pen))))
        rows += [(name, *row) for row in _card_records(sections[entry], most[entry])]
    opening += [*scale_of(rules, pen), *pen.legend]
    flat = known(Table(title, _CARD_COLUMNS, rows))
    return Paper(title, tuple(opening), tuple(blocks), flat, as_cards=True, key=tuple(pen.legend))


def _sections(
    rules: Resolver, unit: GunOrVehicle, weapons: list[Weapon], helps: list[frozenset[str]]
) -> Iterator[_Section]:
    body = unit.as_target() if isinstance(unit, Gun) else unit
    if body is unit or rules.takes_guns:
        own = vehicle_ratings(rules, body)
        if body is not unit:
            own.append(("as a target", marked(_AS_A_TARGET, Origin.HOUSE)))
        yield _Section(_without_blanks(own))
    for weapon in weapons:
        reach = reach_of(rules, unit, weapon, helps)
        ratings = _without_blanks(gun_ratings(rules, unit, weapon))
        yield _Section(list(_trimmed(rules, ratings, reach.metres)), weapon, reach)


def _trimmed(rules: Resolver, ratings: list[Rating], reach_m: float) -> Iterator[Rating]:
    """Each row by range loses the columns that are out of reach, or say the same as the next."""
    reach = inf if reach_m == inf else on_the_table(rules, edge_of(reach_m)[0])
    for label, value in ratings:
        if isinstance(value, Row):
            columns = list(value.items())[: 1 + sum(bound < reach for bound in value)]
            alike = groupby(columns, lambda column: shown(column[1]))
            yield label, Row([*same][-1] for _, same in alike)
        else:
            yield label, value


def _without_blanks(ratings: list[Rating]) -> list[Rating]:
    return [(label, value) for label, value in ratings if value is not None]


def _card_parts(
    rules: Resolver, unit: GunOrVehicle, sections: list[_Section], boxes: Iterator[Part], pen: Pen
) -> Iterator[Part]:
    about = [str(word) for word in (unit.nation, unit.kind, unit.year) if word]
    yield ", ".join([*about, rules.name])
    # Rounds that the system cannot tell apart share a heading.
    alike: dict[tuple[Gun | None, tuple[Part, ...]], list[str]] = {}
    for ratings, weapon, reach in sections:
        parts = tuple(_rating_part(rules.unit, pen.text(label), v, pen) for label, v in ratings)
        shells = alike.setdefault((weapon and weapon.gun, parts), [])
        shells += [weapon.shell.upper() + _reach_in_words(rules, reach, pen)] if weapon else []
    for (gun, parts), shells in alike.items():
        if gun:
            yield from boxes  # once, above the first gun
            in_hull = isinstance(unit, Vehicle) and gun.id in unit.hull_guns
            mount = " (in the hull)" if in_hull else " (fixed)" if gun.fixed else ""
            yield Heading(f"{gun.name}{mount}: {', '.join(shells)}")
        yield from parts
    yield from boxes


def _rating_part(unit: str, label: str, value: Any, pen: Pen) -> Part:
    """A rating as a line, or as a grid if it has several numbers. A Row's are by this `unit`."""
    if (entries := numbers_in(value)) is None:
        return Fact(label, pen.value(value))
    if all(isinstance(row, Mapping) for row in entries.values()):
        return rating_grid(label, entries, pen)
    corner = f"up to {unit or 'm'}" if isinstance(value, Row) else ""
    return rating_grid(corner, {label: entries}, pen)


def _reach_in_words(rules: Resolver, reach: Reach, pen: Pen) -> str:
    if reach.metres == inf:
        return ""
    metres, short = edge_of(reach.metres)
    units = pen.value(marked(on_the_table(rules, metres), reach.origin))
    return f" {'under' if short else 'to'} {units} {rules.unit or 'm'}"


def _damage_boxes(most: Mapping[str, int], states: list[UnitState], pen: Pen) -> Iterator[Part]:
    for number, state in enumerate(states, 1):
        which = f"#{number} " if len(states) > 1 else ""
        for field, limit in most.items():
            sizes = (n * 10**power for power in range(16) for n in (1, 2, 5))
            each = next(size for size in sizes if size * MOST_BOXES >= limit)
            totals = [*range(each, limit, each), limit]
            ticked = sum(total <= getattr(state, field) for total in totals)
            label = which + field.replace("_", " ") + pen.mark(mark(origins_in(limit)))
            yield Boxes(label, tuple(map(str, totals)) if limit > 1 else ("",), ticked)
        if state != type(state)():
            yield Fact(f"{which}starts", str(state))


def _card_records(
    sections: list[_Section], most: Mapping[str, int]
) -> Iterator[tuple[str | None, ...]]:
    def cells(at: str, value: Any) -> Iterator[tuple[str | None, ...]]:
        if (entries := numbers_in(value)) is None:
            yield at or None, unmarked(value), in_words(set(origins_in(value))) or None
        for key, item in (entries or {}).items():
            yield from cells(f"{at} {heading_of(key)}".strip(), item)

    boxes = _Section([(f"{field} boxes", limit) for field, limit in most.items()])
    for ratings, weapon, reach in [*sections, boxes]:
        fired = (weapon.gun.id, str(weapon.shell)) if weapon else (None, None)
        metres = None
        if reach.metres < inf:  # to the mm below, so that it has a shot
            metres = marked(Fraction(floor(exact(reach.metres) * 1000), 1000), reach.origin)
        for label, value in _without_blanks([*ratings, ("reach, m", metres)]):
            yield from ((*fired, label, *cell) for cell in cells("", value))
