"""The units that go on paper, and what a system says of them: ratings, reach, harm and scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product
from math import floor, inf, nextafter
from typing import Any, NamedTuple

import attrs

from hulldown.core.armoury import Gun, GunOrVehicle, Shell, Vehicle, guns_of
from hulldown.core.geometry import FACES, AspectName
from hulldown.core.mappings import Row
from hulldown.core.origin import Origin, origin_of
from hulldown.core.shot import BEST, Shot
from hulldown.core.state import UnitState
from hulldown.data import Data
from hulldown.engine.borrowing import halves
from hulldown.engine.fire import band_at, steps_of, what_is_read
from hulldown.engine.resolver import Rating, Resolver
from hulldown.engine.wording import least_certain
from hulldown.engine.working import TOTAL
from hulldown.errors import HulldownError, ShotError
from hulldown.fights.forces import Units
from hulldown.fights.rounds import checked_force, deployed
from hulldown.numeric import Exact, decimal, exact
from hulldown.paper.page import Pen

ANY_RANGE = 100_000  # metres: what holds here is taken to hold for ever
MOST_STATES_TRIED = 200
# Whatever would do this to a vehicle destroys a gun.
_VEHICLE_ONLY_HARM = ("immobilised", "turret_disabled", "abandoned")


class Weapon(NamedTuple):
    gun: Gun
    shell: Shell


class Roster(NamedTuple):
    """A force, once the system has admitted it: each unit's entry and state, and their rounds."""

    members: list[tuple[GunOrVehicle, UnitState]]
    weapons: dict[GunOrVehicle, list[Weapon]]

    @classmethod
    def of(cls, rules: Resolver, given: Units, side: str) -> Roster:
        units = list(deployed(checked_force(given, side, rules.data), side, rules.data))
        weapons: dict[GunOrVehicle, list[Weapon]] = {}
        for entry, ammo in dict.fromkeys((unit.entry, unit.orders.ammo) for unit in units):
            rules.admit(entry)
            own = [Weapon(gun, shell) for gun in guns_of(entry) for shell in _shells(gun, ammo)]
            weapons[entry] = list(dict.fromkeys([*weapons.get(entry, ()), *own]))
        return cls([(unit.entry, rules.state_of(unit.state)) for unit in units], weapons)


def _shells(gun: Gun, ammo: str | None) -> list[Shell]:
    try:
        return list(gun.ammo) if ammo in (None, BEST) else [gun.shell_named(ammo)]
    except ShotError:  # only a unit's first gun need have the force's round
        return []


def shot_with(
    unit: GunOrVehicle, weapon: Weapon | None, target: GunOrVehicle, aspect: AspectName = "front"
) -> Shot:
    """A shot at point-blank range. A generic stand fires with no weapon."""
    gun, shell = weapon or (None, None)
    return Shot(unit, target, 0, aspect=aspect, gun=gun, ammo=shell)


def names_of(entries: Iterable[GunOrVehicle]) -> dict[GunOrVehicle, str]:
    """The distinct entries, each with a name that no other has."""
    distinct = list(dict.fromkeys(entries))
    uses = Counter(entry.name for entry in distinct)
    names = [e.name if uses[e.name] == 1 else f"{e.name} ({e.id})" for e in distinct]
    return dict(zip(distinct, numbered(names), strict=True))


def numbered(names: list[str]) -> Iterator[str]:
    uses, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if uses[name] == 1 else f"{name} #{seen[name]}"


def held_together(data: Data, names: Iterable[str]) -> frozenset[str]:
    """These conditions and all that they imply, less any that an earlier one excludes."""
    held = frozenset[str]()
    for name in names:
        with suppress(ShotError):
            held = data.in_force([*held, name])
    return held


class Reach(NamedTuple):
    """The last range in metres at which there is a shot, which may be infinite, and its origin."""

    metres: float
    origin: Origin


def reach_of(
    rules: Resolver,
    unit: GunOrVehicle,
    weapon: Weapon | None,
    helps: Iterable[frozenset[str]],
    enemies: Iterable[GunOrVehicle] = (),
) -> Reach:
    """How far a round has a shot: at a soft target, the unit's own kind, or one of the `enemies`.

    That is with no conditions, or under any one of the sets that `helps`.
    """
    carries = weapon.gun.ammo[weapon.shell].max_range_m if weapon else None
    whole = Reach(inf if carries is None else float(carries), origin_of(carries, Origin.USER))
    targets: list[GunOrVehicle] = [weapon.gun.as_target()] if weapon else []
    targets += [unit, *enemies] if isinstance(unit, Vehicle) else enemies
    furthest, decided_by = -1.0, None
    for target, held in product(targets, [(), *helps]):
        shot = shot_with(unit, weapon, target, "rear").but(conditions=held)
        try:
            far = _last_shot(rules, shot, whole.metres)
        except Exception:  # a plug-in may refuse a target that nobody asked about, or fail on it
            return whole
        if far == whole.metres:
            return whole
        if far > furthest:
            furthest, decided_by = far, shot.but(range_m=far)
    if decided_by is None:
        return whole
    origins = {step.origin for step in steps_of(rules, decided_by) if step.form != TOTAL}
    return Reach(furthest, least_certain(origins))


def _last_shot(rules: Resolver, shot: Shot, limit: float) -> float:
    """The last range with a shot, found by halving; or -1."""
    near, _, planned = band_at(rules, shot, min(limit, ANY_RANGE))
    if planned:
        return limit
    last, out = -1.0, near  # there is a shot at the one, and none at the other
    while out > 0 and nextafter(last, inf) < out:
        middle = (max(last, 0) + out) / 2 if out > 1 or last >= 0 else 0
        near, far, planned = band_at(rules, shot, middle)
        last, out = (max(far, middle), out) if planned else (last, min(near, middle))
    return last


def scale_of(rules: Resolver, pen: Pen) -> list[str]:
    """A line on the system's ground scale, if it has one."""
    if rules.unit in ("", "m"):
        return []
    metres = pen.value(rules.unit_m)
    return [f"Ranges are in {rules.unit} on the table, each of which is {metres} m."]


def edge_of(far: float) -> tuple[Exact, bool]:
    """The end of a band as a round number of metres, and whether it stops just short of that."""
    short = len(repr(after := nextafter(far, inf))) + 3 < len(repr(far))
    return exact(after if short else far), short


def on_the_table(rules: Resolver, range_m: Exact) -> Fraction:
    """A range in the system's unit. One that does not come out even is cut to three figures."""
    units = Fraction(range_m) / (exact(rules.unit_m) if rules.unit else 1)
    places = 1000 if (units * 1000).denominator == 1 else 100 if units < 10 else 10
    return Fraction(floor(units * places), places)


def lays_out(rules: Resolver) -> bool:
    return any(rules.sheet_charts())


def conditions_that_help(rules: Resolver) -> list[frozenset[str]]:
    """For each table of modifiers, all that add and all that take away. One of the two helps."""
    sets = []
    for _, table in charts_of(rules):
        for way in (1, -1) if is_modifiers(rules, table) else ():
            strongest = sorted((-way * by, name) for name, by in table.items() if way * by > 0)
            sets.append(held_together(rules.data, (name for _, name in strongest)))
    return list(filter(None, sets))


def charts_of(rules: Resolver) -> list[tuple[str, Any]]:
    lender, own = halves(rules)
    return [*islice(lender.sheet_charts() if lender else (), 1), *own.sheet_charts()]


def is_modifiers(rules: Resolver, value: object) -> bool:
    known = rules.data.conditions
    return isinstance(value, Mapping) and all(
        c in known and isinstance(n, int) for c, n in value.items()
    )


def vehicle_ratings(rules: Resolver, vehicle: Vehicle) -> list[Rating]:
    """The lines of its card; or else the fields of its ratings; or else its plates."""
    if said := list(rules.vehicle_card(vehicle)) or _fields_of(rules.rate_vehicle(vehicle)):
        return said
    plates = {
        part: {face: vehicle.plate(face, turret=part == "turret").effective_mm for face in FACES}
        for part in ("hull", "turret")
        if getattr(vehicle.armour, part, None)
    }
    return [("armour, mm", plates or None)]


def gun_ratings(rules: Resolver, unit: GunOrVehicle, weapon: Weapon) -> list[Rating]:
    """Likewise for one round, after any roll to hit that is borrowed."""
    ratings: list[Rating] = []
    if _rates_by_gun(rules, unit, weapon):
        curve = weapon.gun.ammo[weapon.shell].penetration_mm
        ratings = list(rules.gun_card(*weapon)) or _fields_of(rules.rate_gun(*weapon))
        ratings = ratings or [("penetration, mm", {f"at {decimal(m)} m": curve[m] for m in curve})]
    if lender := halves(rules)[0]:
        if isinstance(unit, Gun) or _rates_by_gun(lender, unit, weapon):
            return [*islice(lender.gun_card(*weapon), 1), *ratings]
        return [*islice(lender.vehicle_card(unit), 1), *ratings]
    return ratings


def _rates_by_gun(rules: Resolver, unit: GunOrVehicle, weapon: Weapon) -> bool:
    """False if the system rates the vehicle as a whole, and never looks at its gun."""
    return isinstance(unit, Gun) or what_is_read(rules, shot_with(unit, weapon, unit))[1]


def _fields_of(rated: Any) -> list[Rating]:
    """A Row becomes a dict, since its keys may not be ranges."""
    held = attrs.asdict(rated, recurse=False) if attrs.has(type(rated)) else {}
    return [(n.replace("_", " "), dict(v) if isinstance(v, Row) else v) for n, v in held.items()]


def boxes_of(rules: Resolver, unit: Gun | Vehicle) -> dict[str, int]:
    """The harm that a unit can carry, as the system says or as fire shows."""
    said = halves(rules)[1].boxes(unit.as_target() if isinstance(unit, Gun) else unit)
    if said is None:
        return _harm_reached(rules, unit)
    return {
        harm: n
        for harm, n in said.items()
        if isinstance(unit, Vehicle) or harm not in _VEHICLE_ONLY_HARM
    }


def _harm_reached(rules: Resolver, target: Gun | Vehicle) -> dict[str, int]:
    """The most that each count or flag of a state reaches, under fire from a spread of guns."""
    guns = sorted(rules.data.guns.values(), key=lambda gun: gun.ammo[gun.shell].at(0))
    spread = [*guns[:: 1 + len(guns) // 5], *guns[-1:]]
    shots = [Shot(gun, target, 100, aspect=face) for gun in spread for face in FACES]
    states = [rules.state_of(None)]
    for state in states:
        if len(states) < MOST_STATES_TRIED:
            reached = [after for shot in shots for after in _states_reached(rules, shot, state)]
            states += [s for s in dict.fromkeys(reached) if s not in states and not s.destroyed]
    fresh, *harmed = (attrs.asdict(state, recurse=False) for state in states)
    counts = [name for name, value in fresh.items() if isinstance(value, int) and not value]
    most = {name: max((int(state[name] or 0) for state in harmed), default=0) for name in counts}
    return {name: count for name, count in most.items() if count > 0}


def _states_reached(rules: Resolver, shot: Shot, state: UnitState) -> list[UnitState]:
    try:
        return list(rules.odds(shot, state).states)
    except HulldownError:  # the system refuses that gun, or has no exact odds
        return []
