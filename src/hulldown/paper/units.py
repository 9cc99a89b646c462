"""The units that go on paper, the rounds that matter to a system, and its ground scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import floor, inf, nextafter
from typing import NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, Shell, Vehicle, guns_of
from hulldown.core.geometry import AspectName
from hulldown.core.origin import Origin, origin_of
from hulldown.core.shot import BEST, Shot
from hulldown.core.state import UnitState
from hulldown.data import Data
from hulldown.engine.fire import band_at, state_of, steps_of
from hulldown.engine.resolver import Resolver
from hulldown.errors import ShotError
from hulldown.fights.forces import Units
from hulldown.fights.orders import checked_force, deployed
from hulldown.numeric import Exact, exact
from hulldown.paper.page import Pen
from hulldown.results.working import TOTAL
from hulldown.rules.system import System
from hulldown.rules.wording import least_certain

ANY_RANGE = 100_000  # metres: what holds here is taken to hold for ever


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
            own = [Weapon(gun, shell) for gun in guns_of(entry) for shell in _rounds(gun, ammo)]
            weapons[entry] = list(dict.fromkeys([*weapons.get(entry, ()), *own]))
        return cls([(unit.entry, state_of(rules, unit.state)) for unit in units], weapons)


def _rounds(gun: Gun, ammo: str | None) -> list[Shell]:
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
    targets += [*[unit] * isinstance(unit, Vehicle), *enemies]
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


def scale_of(rules: System, pen: Pen) -> list[str]:
    """A line on the system's ground scale, if it has one."""
    if rules.unit in ("", "m"):
        return []
    metres = pen.value(rules.unit_m)
    return [f"Ranges are in {rules.unit} on the table, each of which is {metres} m."]


def edge_of(far: float) -> tuple[Exact, bool]:
    """The end of a band as a round number of metres, and whether it stops just short of that."""
    short = len(repr(after := nextafter(far, inf))) + 3 < len(repr(far))
    return exact(after if short else far), short


def on_the_table(rules: System, range_m: Exact) -> Fraction:
    """A range in the system's unit. One that does not come out even is cut to three figures."""
    units = Fraction(range_m) / (exact(rules.unit_m) if rules.unit else 1)
    places = 1000 if (units * 1000).denominator == 1 else 100 if units < 10 else 10
    return Fraction(floor(units * places), places)
