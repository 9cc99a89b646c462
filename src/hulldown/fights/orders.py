"""A force with its names looked up, and what each of its groups does round by round."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, guns_of
from hulldown.core.geometry import Aspect, aspect_of
from hulldown.core.mappings import Row
from hulldown.core.state import UnitState
from hulldown.data import Data
from hulldown.fights.forces import (
    USUAL,
    Force,
    Member,
    Units,
    called,
    errors_about,
    force_of,
    gives,
    identity_of,
    members_in,
)
from hulldown.numeric import Exact, exact
from hulldown.rules.weapons import gun_and_round


class Posture(NamedTuple):
    """How a group stands in one round."""

    arrived: bool
    exposed: bool  # it can be chosen as a target
    conditions: frozenset[str]
    aspect: Aspect
    strikes: Aspect | None
    offset_m: Exact


class Orders(NamedTuple):
    """All that holds for a group, with what it takes from its force."""

    postures: Row[int, Posture]  # each from the round in which it comes in
    arrives: int
    shots: int | None
    gun: str | Gun | None
    ammo: str | None


class Deployed(NamedTuple):
    entry: GunOrVehicle
    state: UnitState | None
    orders: Orders
    whose: str  # its side and group, for messages


def checked_force(given: Units, side: str, data: Data) -> Force:
    """The force with entries in place of its names, and its conditions, guns and rounds checked."""
    force, found = force_of(given, side), dict[int, GunOrVehicle]()

    def looked_up(group: Force, member: Member) -> Member:
        if id(name := member[0]) not in found:
            with errors_about(_whose(side, force, group)):
                found[id(name)] = data.target(name)
        return found[id(name)], member[1]

    checked = _with_each_unit(force, looked_up)
    units = {(id(unit.entry), unit.whose): unit for unit in deployed(checked, side, data)}
    armed = [unit for unit in units.values() if guns_of(unit.entry)]
    for unit in armed or units.values():  # unarmed units need not have the gun or round
        with errors_about(f"{unit.whose}, {unit.entry.id}"):
            gun_and_round(data, unit.entry, unit.orders.gun, unit.orders.ammo)
    return checked


def _with_each_unit(force: Force, change: Callable[[Force, Any], Member]) -> Force:
    """A copy in which `change(group, unit)` takes the place of each unit."""
    each = (
        _with_each_unit(u, change) if isinstance(u, Force) else change(force, u)
        for u in force.units
    )
    return force.but(units=list(each))


def deployed(force: Force, side: str, data: Data) -> Iterator[Deployed]:
    """Each unit of a checked force, in the order listed."""
    for _, run in groupby(force.units, lambda unit: isinstance(unit, Force) and identity_of(unit)):
        first, *_ = units = list(run)
        group = first if isinstance(first, Force) else force
        whose = _whose(side, force, group)
        orders = _orders_of(force, group, whose, data)
        for name, state in members_in(units):
            yield Deployed(data.target(name), state, orders, whose)


def _whose(side: str, force: Force, group: Force) -> str:
    return f"the {side} force" + f", group {called(group)}" * (group is not force)


def schedule(value: Any) -> Row[int, Any]:
    """A field's values by the round in which each comes in."""
    return value if isinstance(value, Row) else Row({1: value})


def _orders_of(force: Force, group: Force, whose: str, data: Data) -> Orders:
    def setting(name: str, round: int = 1) -> Any:
        given = (schedule(getattr(each, name)) for each in (group, force) if gives(each, name))
        return next((row.reached(round) for row in given if min(row) <= round), USUAL[name])

    def conditions(given: Row[int, frozenset[str]], round: int) -> frozenset[str]:
        if not (since := max((start for start in given if start <= round), default=0)):
            return frozenset()
        held = data.in_force(given[since])
        return held if round <= max(since, arrives) else data.lasting(held)

    arrives = setting("arrives")
    seen_from = arrives + setting("hidden")
    varying = ("conditions", "aspect", "strikes", "offset_m")
    starts = {n for each in (force, group) for v in varying for n in schedule(getattr(each, v))}
    starts |= {1, arrives, seen_from}
    postures: dict[int, Posture] = {}
    for round in sorted(starts | {start + 1 for start in starts}):  # when a `once` would lapse
        with errors_about(whose + f", round {round}" * (len(starts) > 1)):
            both = (conditions(schedule(each.conditions), round) for each in (force, group))
            held = data.in_force(frozenset().union(*both))
        aspect, strikes, offset_m = (setting(name, round) for name in varying[1:])
        where = aspect_of(aspect), strikes, exact(offset_m)
        posture = Posture(round >= arrives, round >= seen_from, held, *where)
        if posture != next(reversed(postures.values()), None):
            postures[round] = posture
    return Orders(Row(postures), arrives, setting("shots"), setting("gun"), setting("ammo"))
