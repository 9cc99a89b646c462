"""One side of a fight, as the caller states it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from fractions import Fraction
from itertools import groupby
from typing import Any, Self

from attrs import field, frozen

from hulldown.core.armoury import NameOrEntry, guns_of
from hulldown.core.geometry import Aspect, aspect_of
from hulldown.core.shot import BEST, ammo_name, condition_names
from hulldown.core.state import UnitState
from hulldown.core.values import changed
from hulldown.data import Data
from hulldown.errors import ShotError
from hulldown.numeric import decimal, exact, is_list, plain_number, whole_number
from hulldown.rules.matchup import gun_and_round
from hulldown.spelling import quoted

SIDES = ("first", "second")
MOST_UNITS = 1000
Member = tuple[NameOrEntry, UnitState | None]
Units = NameOrEntry | Member | Iterable[NameOrEntry | Member] | Mapping[Any, int]


@contextmanager
def errors_about(whom: str) -> Iterator[None]:
    """Say which side or unit a refusal is about."""
    try:
        yield
    except ShotError as error:
        raise ShotError(f"{whom}: {error}") from None


def so_many(unit: Any, count: object) -> list[Member]:
    """So many of one unit."""
    member = _member(unit)
    if (number := whole_number(count, 1, MOST_UNITS)) is None:
        limit = f"a whole number from 1 to {MOST_UNITS:,}"
        raise ShotError(f"the count of {_id_of(member[0])!r} is {limit}, not {quoted(count)}")
    return [member] * number


def _member(unit: Any) -> Member:
    name, state = unit if isinstance(unit, tuple | list) and len(unit) == 2 else (unit, None)
    if not isinstance(name, NameOrEntry) or not isinstance(state, UnitState | None):
        forms = "a name, an entry or a (name, state) pair"
        raise ShotError(f"a unit is {forms}, not {quoted(unit)}; give counts as {{name: count}}")
    return name, state


def _members(units: Units) -> tuple[Member, ...]:
    given: Any = units
    if isinstance(given, Set) and not isinstance(given, type({}.keys())):
        raise ShotError("units fire in the order listed, and a set has none; give a list")
    pair = isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], UnitState | None)
    if pair or not is_list(given):
        given = [given]
    members: list[Member] = []
    for unit in given:
        members += so_many(unit, given[unit] if isinstance(given, Mapping) else 1)
        if len(members) > MOST_UNITS:
            raise ShotError(f"a force has from 1 to {MOST_UNITS:,} units, and this has more")
    if not members:
        raise ShotError(f"a force has from 1 to {MOST_UNITS:,} units, and this has none")
    return tuple(members)


def _breaks_at(value: float | Fraction) -> float | Fraction:
    if (number := plain_number(value)) is None or not 1 <= number <= 100:
        raise ShotError(f"breaks_at is a percentage from 1 to 100, not {quoted(value)}")
    return number


def _id_of(name: NameOrEntry) -> str:
    return name if isinstance(name, str) else name.id


@frozen
class Force:
    """One side of a fight.

    Args:
        units: One name or entry, a list of those or of (name, state) pairs, or a mapping of those
            to counts. They fire, and are chosen as targets, in this order.
        conditions: Its own: "hull-down" counts when it is shot at, and "veteran" when it shoots.
        aspect: Where it is hit.
        ammo: A round that all its guns have, or "best". By default, each gun's first.
        breaks_at: It has lost once this percentage of its units is out of action.
    """

    units: tuple[Member, ...] = field(converter=_members)
    conditions: frozenset[str] = field(default=frozenset(), converter=condition_names)
    aspect: Aspect = field(default=Aspect.FRONT, converter=aspect_of)
    ammo: str | None = field(default=None, converter=ammo_name)
    breaks_at: float | Fraction = field(default=100, converter=_breaks_at)

    def but(self, **changes: Any) -> Self:
        """A copy with these `changes` to its fields, such as `breaks_at=50`."""
        return changed(self, changes)


def force_of(given: Force | Units, side: str) -> Force:
    with errors_about(f"the {side} force"):
        return given if isinstance(given, Force) else Force(given)


def checked_force(given: Force | Units, side: str, data: Data) -> Force:
    """The force with entries in place of its names, and its conditions and round checked."""
    force = force_of(given, side)
    with errors_about(f"the {side} force"):
        data.in_force(force.conditions)
        names = {id(name): name for name, _ in force.units}
        entries = {key: data.target(name) for key, name in names.items()}
    armed = [entry for entry in entries.values() if guns_of(entry)]
    for entry in armed or entries.values():  # unarmed units need not have the round
        with errors_about(f"the {side} force, {entry.id}"):
            gun_and_round(data, entry, None, force.ammo)
    return force.but(units=[(entries[id(name)], state) for name, state in force.units])


def breaking_loss(force: Force) -> int:
    """The fewest units out of action that lose it the fight."""
    return int(-(-exact(force.breaks_at) * len(force.units) // 100))


def roll_call(force: Force, *, ids: bool = False) -> str:
    """Such as "4 x M4A1 Sherman, Sherman Firefly (hits 1)"."""

    def called(member: Member) -> str:
        name, state = member
        harm = f" ({state})" if state is not None and state != type(state)() else ""
        return (name if isinstance(name, str) else name.id if ids else name.name) + harm

    groups = [(name, len(list(alike))) for name, alike in groupby(map(called, force.units))]
    return ", ".join(name if count == 1 else f"{count} x {name}" for name, count in groups)


def force_label(force: Force) -> str:
    """A force by its ids, such as "3 x panther, hull-down"."""
    return ", ".join([roll_call(force, ids=True), *unusual_about(force)])


def unusual_about(force: Force) -> list[str]:
    """All that is unusual about a force, in words."""
    words = sorted(force.conditions)
    if force.aspect is not Aspect.FRONT:
        words.append(f"hit on the {force.aspect}")
    if force.ammo:
        words.append("best round" if force.ammo == BEST else force.ammo.upper())
    if force.breaks_at != 100:
        words.append(f"breaks at {decimal(force.breaks_at)}%")
    return words
