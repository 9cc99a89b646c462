"""A card for each unit, with what a player needs to use it under one system."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import Any

import attrs

from hulldown.core.armoury import Gun, GunOrVehicle, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.mappings import Row
from hulldown.core.origin import Origin, in_words, marked, origin_of, origins_in
from hulldown.core.state import UnitState
from hulldown.display.table import Table
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.engine.setup import halves
from hulldown.fights.forces import Force, Units
from hulldown.numeric import decimal
from hulldown.paper.page import Block, Boxes, Fact, Grid, Heading, Paper, Part
from hulldown.paper.readings import boxes_of
from hulldown.paper.units import (
    Weapon,
    admitted_units,
    names_of,
    numbered,
    on_the_table,
    rates_by_gun,
    scale_of,
    weapons_of,
)
from hulldown.rules.system import Rating, hook
from hulldown.rules.wording import LEGEND, mark, shown, unmarked

MOST_BOXES = 30
_AS_A_TARGET = "soft; what would immobilise a lorry destroys it"
_CARD_COLUMNS = ("unit", "gun", "ammo", "rating", "at", "value", "origin")
Section = tuple[Weapon | None, list[Rating]]


def cards(rules: Resolver, units: Force | Units) -> Paper:
    """A card for each unit: its ratings in the system's own terms, and boxes to tick for harm.

    Print the answer, or save its `html()`.

    Args:
        rules: A system, from `resolver`.
        units: A `Force`, or just its units.
    """
    members = admitted_units(check_rules(rules), units, "given")
    names = names_of(entry for entry, _ in members)
    sections = {entry: list(_sections(rules, entry)) for entry in names}
    most = {entry: boxes_of(rules, entry) for entry in names}
    blocks, rows = [], []
    for name, (entry, state) in zip(numbered([names[e] for e, _ in members]), members, strict=True):
        boxes = _damage_boxes(most[entry], state)
        blocks.append(Block(name, tuple(_card_parts(rules, entry, sections[entry], boxes))))
        rows += [(name, *row) for row in _card_records(sections[entry], most[entry])]
    title, opening = f"Cards for {rules}", (*scale_of(rules), LEGEND)
    return Paper(title, opening, tuple(blocks), Table(title, _CARD_COLUMNS, rows), as_cards=True)


def _sections(rules: Resolver, unit: GunOrVehicle) -> Iterator[Section]:
    body = unit.as_target() if isinstance(unit, Gun) else unit
    if body is unit or rules.takes_guns:
        own = (
            list(hook(rules, "vehicle_card")(body))
            or _field_ratings(rules.rate_vehicle(body))
            or _plate_ratings(body)
        )
        if body is not unit:
            own.append(("as a target", marked(_AS_A_TARGET, Origin.HOUSE)))
        yield None, _without_blanks(own)
    for weapon in weapons_of(unit):
        ammo, ratings = weapon.gun.ammo[weapon.shell], list[Rating]()
        if rates_by_gun(rules, unit, weapon):
            ratings = list(hook(rules, "gun_card")(*weapon)) or _field_ratings(
                rules.rate_gun(*weapon)
            )
            figures = {f"at {decimal(m)} m": mm for m, mm in ammo.penetration_mm.items()}
            ratings = ratings or [("penetration, mm", figures)]
        if lender := halves(rules)[0]:  # the roll to hit is on the lender's card
            by_gun = rates_by_gun(lender, unit, weapon)
            lent = (
                hook(lender, "gun_card")(*weapon) if by_gun else hook(lender, "vehicle_card")(body)
            )
            ratings = [*list(lent)[:1], *ratings]
        reach = inf if ammo.max_range_m is None else on_the_table(rules, ammo.max_range_m)
        yield weapon, [(label, _trimmed(value, reach)) for label, value in _without_blanks(ratings)]


def _trimmed(value: object, reach: Fraction | float) -> object:
    """A row by range, without the columns that are out of reach or say the same as the next."""
    if not isinstance(value, Row):
        return value
    columns = list(value.items())[: 1 + sum(bound < reach for bound in value)]
    return Row([*alike][-1] for _, alike in groupby(columns, lambda column: shown(column[1])))


def _without_blanks(ratings: list[Rating]) -> list[Rating]:
    return [(label, value) for label, value in ratings if value is not None]


def _field_ratings(rated: Any) -> list[Rating]:
    """A card's lines for a system that words none. A Row's keys may not be ranges."""
    held = attrs.asdict(rated, recurse=False) if attrs.has(type(rated)) else {}
    return [(n.replace("_", " "), dict(v) if isinstance(v, Row) else v) for n, v in held.items()]


def _plate_ratings(vehicle: Vehicle) -> list[Rating]:
    parts = [part for part in ("hull", "turret") if getattr(vehicle.armour, part, None)]
    plates = {
        part: {face: vehicle.plate(face, turret=part == "turret").effective_mm for face in FACES}
        for part in parts
    }
    return [("armour, mm", plates or None)]


def _card_parts(
    rules: Resolver, unit: GunOrVehicle, sections: list[Section], boxes: Iterator[Part]
) -> Iterator[Part]:
    about = [str(word) for word in (unit.nation, unit.kind, unit.year) if word]
    yield ", ".join([*about, rules.name])
    # Rounds that the system cannot tell apart share a heading.
    alike: dict[tuple[Gun | None, tuple[Part, ...]], list[str]] = {}
    for weapon, ratings in sections:
        parts = tuple(_rating_part(rules, *rating) for rating in ratings)
        shells = alike.setdefault((weapon and weapon.gun, parts), [])
        shells += [_round_heading(rules, weapon)] if weapon else []
    for (gun, parts), shells in alike.items():
        if gun:
            yield from boxes  # once, above the first gun
            in_hull = isinstance(unit, Vehicle) and gun.id in unit.hull_guns
            mount = " (in the hull)" if in_hull else " (fixed)" * gun.fixed
            yield Heading(f"{gun.name}{mount}: {', '.join(shells)}")
        yield from parts
    yield from boxes


def _round_heading(rules: Resolver, weapon: Weapon) -> str:
    reach = weapon.gun.ammo[weapon.shell].max_range_m
    if reach is None:
        return weapon.shell.upper()
    units = shown(marked(on_the_table(rules, reach), origin_of(reach)))
    return f"{weapon.shell.upper()} to {units} {rules.unit or 'm'}"


def _numbers_in(value: Any) -> Mapping[Any, Any] | None:
    """A rating that has several numbers, by their headings."""
    if attrs.has(type(value)) and "__str__" not in vars(type(value)):
        return attrs.asdict(value, recurse=False)
    return value if isinstance(value, Mapping) and value else None


def _heading(key: object) -> str:
    return unmarked(key).replace("_", " ")


def _rating_part(rules: Resolver, label: str, value: Any) -> Part:
    entries = _numbers_in(value)
    if entries is None:
        return Fact(label, shown(value))
    rows = {key: row for key, row in entries.items() if isinstance(row, Mapping)}
    if len(rows) == len(entries):
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        cells = [(_heading(k), *(shown(r.get(c, "-")) for c in columns)) for k, r in rows.items()]
        return Grid((label, *map(_heading, columns)), tuple(cells))
    corner = f"up to {rules.unit or 'm'}" if isinstance(value, Row) else ""
    return Grid((corner, *map(_heading, entries)), ((label, *map(shown, entries.values())),))


def _damage_boxes(most: Mapping[str, int], state: UnitState) -> Iterator[Part]:
    for field, limit in most.items():
        sizes = (n * 10**power for power in range(16) for n in (1, 2, 5))
        each = next(size for size in sizes if size * MOST_BOXES >= limit)
        totals = [*range(each, limit, each), limit]
        ticked = sum(total <= getattr(state, field) for total in totals)
        label = field.replace("_", " ") + mark(origins_in(limit))
        yield Boxes(label, tuple(map(str, totals)) if limit > 1 else ("",), ticked)
    if state != type(state)():
        yield Fact("starts", str(state))


def _card_records(
    sections: list[Section], most: Mapping[str, int]
) -> Iterator[tuple[str | None, ...]]:
    def cells(at: str, value: Any) -> Iterator[tuple[str | None, ...]]:
        if (entries := _numbers_in(value)) is None:
            yield at or None, unmarked(value), in_words(set(origins_in(value))) or None
        for key, item in (entries or {}).items():
            yield from cells(f"{at} {_heading(key)}".strip(), item)

    boxes: Section = None, [(f"{field} boxes", limit) for field, limit in most.items()]
    for weapon, ratings in [*sections, boxes]:
        fired = (weapon.gun.id, str(weapon.shell)) if weapon else (None, None)
        reach = weapon.gun.ammo[weapon.shell].max_range_m if weapon else None
        for label, value in _without_blanks([*ratings, ("reach, m", reach)]):
            yield from ((*fired, label, *cell) for cell in cells("", value))
