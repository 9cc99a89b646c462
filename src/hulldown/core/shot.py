"""A shot, as the caller states it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypedDict, Unpack

from attrs import frozen

from hulldown.core.armoury import Gun, NameOrEntry, Vehicle
from hulldown.core.geometry import Aspect, AspectName, aspect_of, distance
from hulldown.core.state import UnitState
from hulldown.core.values import changed, opens_old_pickles
from hulldown.errors import ShotError
from hulldown.numeric import is_list
from hulldown.spelling import quoted, spelt

_NO_CONDITIONS: frozenset[str] = frozenset()
BEST = "best"  # as a shot's gun or ammo: the resolver chooses


def condition_names(names: str | Iterable[str]) -> frozenset[str]:
    if type(names) in (tuple, list, set, frozenset):  # the checks below are slow
        try:
            return _spelt_conditions(tuple(names))
        except (TypeError, ShotError):
            pass  # refused below, quoted as it was given
    return _checked_conditions(names)


def _checked_conditions(names: str | Iterable[str]) -> frozenset[str]:
    # A mapping is refused because {"woods": False} would read as woods.
    if not isinstance(names, Mapping):
        listed: list[Any] = list(names) if is_list(names) else [names]
        if all(isinstance(name, str) for name in listed):
            return frozenset(map(spelt, listed))
    raise ShotError(f"conditions are names, such as ['woods', 'green']; got {quoted(names)}")


_spelt_conditions = lru_cache(maxsize=1024)(_checked_conditions)


def ammo_name(name: str | None) -> str | None:
    if name is not None and not isinstance(name, str):
        raise ShotError(f"ammo is a kind of shell, such as 'apcr'; got {quoted(name)}")
    return name and spelt(name)


def shell_in_words(ammo: str | None) -> list[str]:
    """For a title: the round that was asked for, if any."""
    return ["best round" if ammo == BEST else ammo.upper()] if ammo else []


def gun_name(gun: str | Gun | None) -> str | Gun | None:
    if gun is not None:
        _check_entry("gun", gun)
    return BEST if isinstance(gun, str) and spelt(gun) == BEST else gun


def _check_entry(role: str, value: object) -> None:
    if isinstance(value, str):
        return
    if not isinstance(value, Gun | Vehicle):
        raise ShotError(f"the {role} is an id, a name or an entry, not {quoted(value)}")
    try:
        hash(value)
    except TypeError:
        raise ShotError(f"the {role} holds a list or dict; build it with load()") from None


class _ShotFields(TypedDict, total=False):
    firer: NameOrEntry
    target: NameOrEntry
    range_m: float | Fraction
    aspect: AspectName
    conditions: str | Iterable[str]
    gun: str | Gun | None
    ammo: str | None
    firer_state: UnitState | None


@opens_old_pickles
@frozen(init=False)
class Shot:
    """Who fires at what, and from how far. The resolver looks the names up, in its own data.

    Args:
        firer, target: A vehicle or gun: its id, a name, or the entry itself.
        range_m: The range in metres. `rules.metres` converts from a system's table unit.
        aspect: Where the target is hit: "front", "side", "left", "right" or "rear".
        conditions: Such as "hull-down" or "green". `Data.conditions` has them all.
        gun: Which of the firer's guns, or "best". By default, the first that it can still fire.
        ammo: A kind of round, such as "apcr", or "best". By default, the gun's first; but HE
            where that is the better at a gun or a soft vehicle, and shot where HE comes first.
        firer_state: The firer's own harm. By default it is fresh.
    """

    firer: str | Vehicle | Gun
    target: str | Vehicle | Gun
    range_m: float | Fraction
    aspect: Aspect = Aspect.FRONT
    conditions: frozenset[str] = _NO_CONDITIONS
    gun: str | Gun | None = None
    ammo: str | None = None
    firer_state: UnitState | None = None

    # A game builds one for every shot, so this skips the checks that attrs would always run.
    def __init__(
        self,
        firer: str | Vehicle | Gun,
        target: str | Vehicle | Gun,
        range_m: float | Fraction,
        *,
        aspect: AspectName = Aspect.FRONT,
        conditions: str | Iterable[str] = _NO_CONDITIONS,
        gun: str | Gun | None = None,
        ammo: str | None = None,
        firer_state: UnitState | None = None,
    ) -> None:
        if type(firer) is not str or type(target) is not str:
            _check_entry("firer", firer)
            _check_entry("target", target)
        if firer_state is not None and not isinstance(firer_state, UnitState):
            raise ShotError(f"firer_state is a UnitState, not {quoted(firer_state)}")
        give = object.__setattr__.__get__(self)
        give("firer", firer)
        give("target", target)
        give("range_m", distance(range_m))
        give("aspect", aspect if type(aspect) is Aspect else aspect_of(aspect))
        give(
            "conditions",
            conditions if conditions is _NO_CONDITIONS else condition_names(conditions),
        )
        give("gun", gun if gun is None else gun_name(gun))
        give("ammo", ammo if ammo is None else ammo_name(ammo))
        give("firer_state", firer_state)

    def but(self, **changes: Unpack[_ShotFields]) -> Self:
        """A copy with these `changes` to its fields, such as `range_m=300`."""
        return changed(self, changes)


def several(items: Any, what: str) -> list[Any]:
    """A caller's list, where one name or entry may stand alone."""
    if not (listed := list(items) if is_list(items) else [items]):
        raise ShotError(f"no {what} were given; give at least one")
    return listed


def check_shot(shot: object) -> Shot:
    if not isinstance(shot, Shot):
        raise ShotError(f"expected a Shot(firer, target, range_m), not {quoted(shot)}")
    return shot
