"""The units that go on paper, the rounds that matter to a system, and its ground scale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, Shell, guns_of
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.engine.fire import reads_weapon, state_of
from hulldown.engine.resolver import Resolver
from hulldown.fights.forces import Force, Units, checked_force
from hulldown.numeric import Exact, exact
from hulldown.rules.system import System
from hulldown.rules.wording import shown


class Weapon(NamedTuple):
    gun: Gun
    shell: Shell

    @property
    def label(self) -> str:
        return f"{self.gun.name}, {self.shell.upper()}"


def admitted_units(
    rules: Resolver, given: Force | Units, side: str
) -> list[tuple[GunOrVehicle, UnitState]]:
    """Each unit's entry and state, once the system has admitted it."""
    units = checked_force(given, side, rules.data).units
    entries = [(rules.data.target(name), state_of(rules, state)) for name, state in units]
    for entry, _ in entries:
        rules.admit(entry)
    return entries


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


def weapons_of(unit: GunOrVehicle) -> list[Weapon]:
    return [Weapon(gun, shell) for gun in guns_of(unit) for shell in gun.ammo]


def rates_by_gun(rules: Resolver, unit: GunOrVehicle, weapon: Weapon) -> bool:
    """False if the system rates the vehicle as a whole, and never looks at its gun."""
    shot = Shot(unit, unit, 0, gun=weapon.gun, ammo=weapon.shell)
    return isinstance(unit, Gun) or reads_weapon(rules, shot)


def scale_of(rules: System) -> list[str]:
    """A line on the system's ground scale, if it has one."""
    if rules.unit in ("", "m"):
        return []
    return [f"Ranges are in {rules.unit} on the table, each of which is {shown(rules.unit_m)} m."]


def on_the_table(rules: System, range_m: Exact) -> Fraction:
    """A range in the system's unit. One that does not come out even is cut to three figures."""
    units = Fraction(range_m) / (exact(rules.unit_m) if rules.unit else 1)
    places = 1000 if (units * 1000).denominator == 1 else 100 if units < 10 else 10
    return Fraction(floor(units * places), places)
