"""The guns and rounds that are open to a shot, before any system says which is the best."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, Shell, Vehicle, guns_of, still_fires
from hulldown.core.shot import BEST
from hulldown.core.state import UnitState
from hulldown.data import Data
from hulldown.errors import ShotError
from hulldown.spelling import folded

Guns = frozenset[str | None]  # by id; None stands for the fire of a unit that has no gun
NO_GUNS: Guns = frozenset()
TargetSort = tuple[bool, int | None]  # whether it is soft, and its year: all that rounds go by


class Loading(NamedTuple):
    """A gun and round, as a `Shot` names them. None is the first."""

    gun: str | Gun | None
    ammo: str | None


def gun_and_shell(
    data: Data, firer: GunOrVehicle, gun: str | Gun | None, ammo: str | None
) -> tuple[Gun, Shell] | None:
    """The gun and round that are named, or else the first; or None if the firer has no gun."""
    if not (guns := guns_to_try(data, firer, gun, ammo)):
        if ammo not in (None, BEST):
            raise ShotError(f"{firer.name} has no gun, and so no ammunition {ammo!r}")
        return None
    return guns[0], guns[0].shell if ammo in (None, BEST) else guns[0].shell_named(ammo)


def guns_to_try(
    data: Data, firer: GunOrVehicle, gun: str | Gun | None, ammo: str | None
) -> tuple[Gun, ...]:
    """The gun that is meant, if there is one; or for "best", each that has the round."""
    guns = guns_of(firer)
    if gun is None:
        return guns[:1]
    if gun != BEST or any(BEST in map(folded, (g.id, g.name, *g.aliases)) for g in guns):
        return (data.gun(gun, guns),)
    return tuple(each for each in guns if has_shell(each, ammo)) or guns[:1]


def has_shell(gun: Gun, ammo: str | None) -> bool:
    try:
        return ammo in (None, BEST) or bool(gun.shell_named(ammo))
    except ShotError:
        return False


def gun_by_default(
    data: Data, firer: GunOrVehicle, ammo: str | None, state: UnitState
) -> Gun | None:
    """The gun that takes the place of a firer's first, if it has lost that."""
    guns = guns_of(firer)
    if not data.defaults.first_gun_left or not guns or still_fires(firer, guns[0], state):
        return None
    return next((g for g in guns if still_fires(firer, g, state) and has_shell(g, ammo)), None)


def masked_guns(unit: GunOrVehicle, conditions: Container[str]) -> Guns:
    """The guns that its own cover keeps a unit from firing."""
    if "hull-down" in conditions and isinstance(unit, Vehicle) and unit.armour:
        return frozenset(unit.hull_guns if unit.armour.turret else ())
    return NO_GUNS


def sort_of(target: GunOrVehicle) -> TargetSort:
    return isinstance(target, Gun) or target.kind == "soft", target.year


def _year_of_shot(data: Data, firer_year: int | None, target_year: int | None) -> int | None:
    """The last year whose rounds may be chosen, or None for no limit."""
    if data.year is not None or not data.defaults.rounds_in_service:
        return data.year
    return None if firer_year is None or target_year is None else max(firer_year, target_year)


def _shells_open(
    data: Data, gun: Gun, ammo: str | None, year: int | None, *, soft: bool
) -> tuple[str | None, ...]:
    """The rounds to choose among, in the gun's order. None alone is its first, with no choice."""
    if ammo not in (None, BEST):
        return (ammo,)
    shells = _in_service(gun, year)
    if ammo == BEST:
        return shells
    if data.defaults.chooses_round and (soft or shells[0] == "he"):
        shot = next((shell for shell in shells if shell != "he"), None)
        shells = tuple([shell for shell in shells if shell in (shot, "he")])
    else:
        shells = shells[:1]
    return (None,) if shells == (gun.shell,) else shells


@lru_cache(maxsize=4096)
def _in_service(gun: Gun, year: int | None) -> tuple[str, ...]:
    return tuple(map(str, (gun if year is None else gun.as_of(year)).ammo))


def loadings_open(
    data: Data,
    firer: GunOrVehicle,
    asked: Loading,
    state: UnitState,
    target: TargetSort,
    spent: Guns = NO_GUNS,
) -> tuple[Loading, ...]:
    """All that a firer in this `state` may choose among. "best" passes over `spent` guns, by id."""
    gun = gun_by_default(data, firer, asked.ammo, state) if asked.gun is None else asked.gun
    if not (guns := guns_to_try(data, firer, gun, asked.ammo)):
        return (Loading(None, None),)
    names = {guns[0]: asked.gun}
    if gun == BEST:
        left = [each for each in guns if each.id not in spent] or guns[:1]
        able = [each for each in left if still_fires(firer, each, state)] or left[:1]
        # The first gun goes unnamed, or a system that has no use for guns would report it ignored.
        names = {each: None if each is guns_of(firer)[0] else each.id for each in able}
    soft, year = target[0], _year_of_shot(data, firer.year, target[1])
    return tuple(
        Loading(name, ammo)
        for each, name in names.items()
        for ammo in _shells_open(data, each, asked.ammo, year, soft=soft)
    )
