"""One side of a fight, and the groups within it, as the caller states them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Any, Self, TypedDict, TypeVar, Union, Unpack

from attrs import field, frozen

from hulldown.core.armoury import MOST_SHOTS, Gun, NameOrEntry
from hulldown.core.geometry import FURTHEST_M, Aspect, AspectName, aspect_of
from hulldown.core.mappings import Row
from hulldown.core.shot import BEST, ammo_name, condition_names, gun_name
from hulldown.core.state import UnitState
from hulldown.core.values import changed
from hulldown.errors import ShotError
from hulldown.numeric import is_list, plain_number, whole_number
from hulldown.spelling import quoted

T = TypeVar("T")
SIDES = ("first", "second")
MOST_UNITS = 1000
MOST_GROUPS = 100
LAST_ROUND = 1000  # that a force may name
Member = tuple[NameOrEntry, UnitState | None]
_Listed = Union[NameOrEntry, Member, "Force", Mapping[Any, int]]
Units = _Listed | Iterable[_Listed]


class Typed(str):
    """Text that may list several units. It is read once there is data to look its names up in."""

    __slots__ = ()


@contextmanager
def errors_about(whom: str) -> Iterator[None]:
    """Say which side, group, unit or round a refusal is about."""
    try:
        yield
    except ShotError as error:
        raise ShotError(f"{whom}: {error}") from None


def so_many(unit: Any, count: object) -> list[Any]:
    """So many of one unit, or of one group."""
    member = _member(unit)
    if (number := whole_number(count, 1, MOST_UNITS)) is None:
        limit = f"a whole number from 1 to {MOST_UNITS:,}"
        raise ShotError(f"the count of {roll_call([member])!r} is {limit}, not {quoted(count)}")
    return [member] * number


def _member(unit: Any) -> Member | Force:
    if isinstance(unit, Force):
        if any(isinstance(each, Force) for each in unit.units):
            fix = "groups go only one deep, so list those beside it"
            raise ShotError(f"the group {called(unit)} has groups of its own; {fix}")
        return unit
    name, state = unit if isinstance(unit, tuple | list) and len(unit) == 2 else (unit, None)
    if not isinstance(name, NameOrEntry) or not isinstance(state, UnitState | None):
        forms = "a name, an entry, a (name, state) pair or a Force"
        raise ShotError(f"a unit is {forms}, not {quoted(unit)}; give counts as {{name: count}}")
    return name, state


def _members(units: Units) -> tuple[Member | Force, ...]:
    given: Any = units
    if isinstance(given, Set) and not isinstance(given, type({}.keys())):
        raise ShotError("a set has no order, and holds no unit twice; give a list")
    pair = isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], UnitState | None)
    members, size = [], 0
    for item in [given] if pair or isinstance(given, Mapping) or not is_list(given) else given:
        alone = Typed(item) if isinstance(item, str) else item
        for unit, count in item.items() if isinstance(item, Mapping) else [(alone, 1)]:
            members += (copies := so_many(unit, count))
            size += head_count(copies)
            if size > MOST_UNITS:
                raise ShotError(f"a force has from 1 to {MOST_UNITS:,} units, and this has more")
    if not members:
        raise ShotError(f"a force has from 1 to {MOST_UNITS:,} units, and this has none")
    if len({identity_of(each) for each in members if isinstance(each, Force)}) > MOST_GROUPS:
        raise ShotError(f"a force has at most {MOST_GROUPS} different groups")
    return tuple(members)


def identity_of(unit: Member | Force) -> object:
    """For telling units apart. Two groups may be equal, and yet only one give a certain field."""
    return (unit, unit._not_given) if isinstance(unit, Force) else unit


def _by_round(check: Callable[[Any], T], given: Any) -> T | Row[int, T]:
    """A value; or a mapping of round to value, as a row."""
    if not isinstance(given, Mapping) or all(isinstance(key, str) for key in given):
        return check(given)  # which refuses such as {"woods": False} in its own words
    values = {}
    for key, value in given.items():
        if (round := whole_number(key, 1, LAST_ROUND)) is None:
            raise ShotError(
                f"rounds count from 1 to {LAST_ROUND:,}; there is no round {quoted(key)}"
            )
        with errors_about(f"round {round}"):
            values[round] = check(value)
    return Row(values)


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise ShotError(f"name is text, not {quoted(value)}")
    return value


def _between(what: str, low: int, high: int, value: object) -> float | Fraction:
    if (number := plain_number(value)) is None or not low <= number <= high:
        raise ShotError(f"{what} from {low:,} to {high:,}, not {quoted(value)}")
    return number


def _counted(what: str, low: int, high: int, value: object) -> int:
    if (number := whole_number(value, low, high)) is None:
        raise ShotError(f"{what} from {low:,} to {high:,}, not {quoted(value)}")
    return number


FIELD_CHECKS: Mapping[str, Callable[[Any], Any]] = {
    "units": _members,
    "conditions": partial(_by_round, condition_names),
    "aspect": partial(_by_round, aspect_of),
    "ammo": ammo_name,
    "breaks_at": partial(_between, "breaks_at is a percentage", 1, 100),
    "arrives": partial(_counted, "arrives is a round", 1, LAST_ROUND),
    "hidden": partial(_counted, "hidden is a number of rounds", 0, LAST_ROUND),
    "strikes": partial(_by_round, lambda face: face if face is None else aspect_of(face)),
    "offset_m": partial(
        _by_round, partial(_between, "offset_m is metres", -FURTHEST_M, FURTHEST_M)
    ),
    "shots": lambda n: n if n is None else _counted("shots is a whole number", 0, MOST_SHOTS, n),
    "gun": gun_name,
    "name": _name,
}
USUAL: Mapping[str, Any] = {
    **{"aspect": "front", "breaks_at": 100, "arrives": 1, "hidden": 0, "offset_m": 0},
    **{"ammo": None, "strikes": None, "shots": None, "gun": BEST},
}
# A group that says aspect="front" differs from one that says nothing, and so takes its force's.
# These defaults equal the usual values, and can be told from them with `is`.
_NOT_GIVEN: Mapping[str, Any] = {
    name: value if value is None else type("NotGiven", (type(value),), {})(value)
    for name, value in USUAL.items()
}


class _ForceFields(TypedDict, total=False):
    units: Units
    conditions: str | Iterable[str] | Mapping[int, str | Iterable[str]]
    aspect: AspectName | Mapping[int, AspectName]
    ammo: str | None
    breaks_at: float | Fraction
    arrives: int
    hidden: int
    strikes: AspectName | Mapping[int, AspectName | None] | None
    offset_m: float | Fraction | Mapping[int, float | Fraction]
    shots: int | None
    gun: str | Gun | None
    name: str


@frozen(init=False)
class Force:
    """One side of a fight, or a group within one.

    A group has its force's conditions as well as its own, and its force's value for any other field
    that it does not give. `conditions`, `aspect`, `strikes` and `offset_m` may each be a mapping of
    round to value, such as `{1: "target-moved", 3: []}`.

    Args:
        units: An entry, or text such as "4 sherman, firefly"; or a list of those, of (name, state)
            pairs and of forces, which are its groups; or a mapping of any of those to counts.
        conditions: Its own: "hull-down" counts when it is shot at, and "veteran" when it shoots.
        aspect: Where it is hit.
        ammo: A round that all its guns have, or "best". By default, as for a `Shot`.
        breaks_at: The side has lost once this percentage of all its units is out of action.
        arrives: Before this round it neither fires nor can be chosen as a target.
        hidden: For so many rounds from its arrival it fires, and cannot be chosen.
        strikes: The face that it hits on every enemy, in place of the enemy's `aspect`.
        offset_m: Added to the range between it and every enemy.
        shots: How many times each unit can fire. By default its gun's `shots`, if it has any.
        gun: A gun that all its units have. By default, each unit's "best".
        name: What it is shown as.
    """

    units: tuple[Member | Force, ...] = field(eq=lambda units: tuple(map(identity_of, units)))
    conditions: frozenset[str] | Row[int, frozenset[str]]
    aspect: Aspect | Row[int, Aspect]
    ammo: str | None
    breaks_at: float | Fraction
    arrives: int
    hidden: int
    strikes: Aspect | Row[int, Aspect | None] | None
    offset_m: float | Fraction | Row[int, float | Fraction]
    shots: int | None
    gun: str | Gun | None
    name: str
    _not_given: frozenset[str] = field(default=frozenset(), init=False, eq=False, repr=False)

    def __init__(
        self,
        units: Units,
        conditions: str | Iterable[str] | Mapping[int, str | Iterable[str]] = frozenset(),
        aspect: AspectName | Mapping[int, AspectName] = _NOT_GIVEN["aspect"],
        ammo: str | None = None,
        breaks_at: float | Fraction = _NOT_GIVEN["breaks_at"],
        *,
        arrives: int = _NOT_GIVEN["arrives"],
        hidden: int = _NOT_GIVEN["hidden"],
        strikes: AspectName | Mapping[int, AspectName | None] | None = None,
        offset_m: float | Fraction | Mapping[int, float | Fraction] = _NOT_GIVEN["offset_m"],
        shots: int | None = None,
        gun: str | Gun | None = None,
        name: str = "",
    ) -> None:
        gun = _NOT_GIVEN["gun"] if gun is None else gun
        given = {key: value for key, value in locals().items() if key in USUAL}
        members = _members(units)
        with errors_about(_name(name) or short_roll_call(members)):
            checked = {key: FIELD_CHECKS[key](value) for key, value in given.items()}
            self.__attrs_init__(
                members, FIELD_CHECKS["conditions"](conditions), name=name, **checked
            )
        not_given = frozenset(key for key, value in given.items() if value is _NOT_GIVEN[key])
        object.__setattr__(self, "_not_given", not_given)
        for group in groups_in(self):
            if gives(group, "breaks_at") and {group.breaks_at, self.breaks_at} != {100}:
                fix = "it belongs to the side, so give it to the force that holds the group"
                raise ShotError(f"the group {called(group)} has its own breaks_at; {fix}")

    def but(self, **changes: Unpack[_ForceFields]) -> Self:
        """A copy with these `changes` to its fields, such as `breaks_at=50`."""
        return changed(self, {name: _NOT_GIVEN[name] for name in self._not_given} | changes)


def force_of(given: Units, side: str) -> Force:
    with errors_about(f"the {side} force"):
        return given if isinstance(given, Force) else Force(given)


def gives(force: Force, name: str) -> bool:
    """Whether a force was given a value for this field."""
    return name not in force._not_given


def without(force: Force, name: str) -> Force:
    """The force as if it had not been given this field."""
    return force.but(**{name: _NOT_GIVEN[name]})


def groups_in(force: Force) -> list[Force]:
    """Each of its groups, once."""
    return list(
        {identity_of(each): each for each in force.units if isinstance(each, Force)}.values()
    )


def members_in(units: Iterable[Member | Force]) -> Iterator[Member]:
    """Each unit in the order listed, whether or not it is in a group."""
    for unit in units:
        yield from members_in(unit.units) if isinstance(unit, Force) else [unit]


def head_count(units: Iterable[Member | Force]) -> int:
    return sum(len(unit.units) if isinstance(unit, Force) else 1 for unit in units)


def roll_call(units: Iterable[Member | Force], *, ids: bool = True) -> str:
    """Such as "4 x sherman, firefly (hits 1)"; or without `ids`, by the entries' names."""

    def listed(member: Member) -> str:
        name, state = member
        harm = f" ({state})" if state is not None and state != type(state)() else ""
        return (name if isinstance(name, str) else name.id if ids else name.name) + harm

    runs = [(name, len(list(alike))) for name, alike in groupby(map(listed, members_in(units)))]
    return ", ".join(name if count == 1 else f"{count} x {name}" for name, count in runs)


def short_roll_call(units: Iterable[Member | Force], *, ids: bool = True, most: int = 100) -> str:
    call = roll_call(units, ids=ids)
    return call if len(call) <= most else call[:most].rsplit(", ", 1)[0] + ", ..."


def called(force: Force) -> str:
    return force.name or short_roll_call(force.units)


def schedule(value: Any) -> Row[int, Any]:
    """A field's values by the round in which each comes in."""
    return value if isinstance(value, Row) else Row({1: value})
