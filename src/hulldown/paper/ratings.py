"""What a system says of a unit or a round; or where it says nothing, what can be found out."""

from __future__ import annotations

from itertools import islice
from typing import Any

import attrs

from hulldown.core.armoury import Gun, GunOrVehicle, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.mappings import Row
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.engine.fire import state_of, what_is_read
from hulldown.engine.resolver import Resolver
from hulldown.engine.setup import halves
from hulldown.errors import HulldownError
from hulldown.numeric import decimal
from hulldown.paper.units import Weapon, shot_with
from hulldown.rules.system import Rating

MOST_STATES_TRIED = 200
# Whatever would do this to a vehicle destroys a gun.
_VEHICLE_ONLY_HARM = ("immobilised", "turret_disabled", "abandoned")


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
    return isinstance(unit, Gun) or what_is_read(rules, shot_with(unit, weapon, unit)).weapon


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
    states = [state_of(rules)]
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
