"""A shot with its names looked up: what a resolver reads."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from operator import mul
from typing import Any, TypeVar

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import Aspect, Face
from hulldown.core.mappings import Row
from hulldown.core.state import FRESH, UnitState
from hulldown.numeric import Exact, decimal, exact, floats_around

T = TypeVar("T")


class NoShot(Exception):
    """Raised by a resolver's `plan`, with the reason, when no dice are to be thrown."""


class Matchup:
    """A shot whose names have been looked up, and whose range is exact.

    It keeps track of what is asked of it. Every range from `near` to `far` would have had the same
    answers, and so can share one plan; `read` says whether the "gun" and "ammo" were looked at.
    While `only_rated_by` still holds a resolver, that one's ratings are all that is known of the target.
    """

    __slots__ = (
        *("firer", "firer_state", "_target", "target_is_gun", "aspect", "face", "conditions"),
        *("_loaded", "_range", "_top", "_bottom"),  # the range is also kept as a ratio of ints
        *("near", "far", "read", "only_rated_by", "__weakref__"),
    )

    _fields = (
        *("firer", "target", "range_m", "aspect", "face", "conditions", "loaded"),
        *("firer_state", "target_is_gun"),
    )

    def __init__(
        self,
        firer: Vehicle | Gun,
        target: Vehicle,
        range_m: Exact,
        aspect: Aspect,
        face: Face,
        conditions: frozenset[str],
        loaded: tuple[Gun, Shell] | None,
        firer_state: Any = FRESH,
        target_is_gun: bool = False,
    ) -> None:
        self.firer, self._target, self.target_is_gun = firer, target, target_is_gun
        self.aspect, self.face, self.conditions = aspect, face, conditions
        self.firer_state, self._range, self._loaded = firer_state, range_m, loaded
        self._top, self._bottom = range_m.as_integer_ratio()
        self.near, self.far = 0.0, inf
        self.read: tuple[str, ...] = ()
        self.only_rated_by: object = None

    @property
    def target(self) -> Vehicle:
        self.only_rated_by = None
        return self._target

    @property
    def loaded(self) -> tuple[Gun, Shell] | None:
        self.read = ("gun", "ammo")
        return self._loaded

    @property
    def weapon(self) -> tuple[Gun, Shell]:
        self.read = ("gun", "ammo")
        return self._loaded or self._unarmed()

    @property
    def gun(self) -> Gun:
        self.read += ("gun",)
        return (self._loaded or self._unarmed())[0]

    @property
    def shell(self) -> Shell:
        return self.weapon[1]

    def _unarmed(self) -> tuple[Gun, Shell]:
        raise NoShot(f"{self.firer.name} has no gun")

    @property
    def range_m(self) -> Exact:
        self.near = self.far = float(self._range)
        return self._range

    def within(self, reach: Exact, unit_m: Exact = 1) -> bool:
        """Whether the range is up to and including so many table units."""
        (top, bottom), (per, over) = _as_ratio(reach), _as_ratio(unit_m)
        return self._up_to(top * per, bottom * over)

    def _up_to(self, top: int, bottom: int) -> bool:
        last, past = floats_around(top, bottom)
        if self._top * bottom <= top * self._bottom:  # cross-multiplied, as Fractions are slow
            if last < self.far:
                self.far = last
            return True
        if past > self.near:
            self.near = past
        return False

    def band(self, row: Row[Any, T], unit_m: Exact = 1) -> tuple[Exact, T] | None:
        """The bound and value of the first "up to" column that the range is in, if any."""
        per, over = _as_ratio(unit_m)
        for bound, value in row.items():
            top, bottom = _as_ratio(bound)
            if self._up_to(top * per, bottom * over):
                return bound, value
        return None

    def column(self, row: Row[Fraction, T], unit_m: Exact, unit: str) -> tuple[str, T]:
        """Read a row of "up to" ranges in table units: the column's heading, and its value."""
        if found := self.band(row, unit_m):
            return f"up to {decimal(found[0])} {unit}", found[1]
        raise NoShot("the target is out of range")

    def full(self, step: Exact, unit_m: Exact = 1) -> int:
        """How many full steps of so many table units the range holds."""
        top, bottom = map(mul, _as_ratio(step), _as_ratio(unit_m))
        count: int = self._top * bottom // (top * self._bottom)
        # A step includes its near edge, so these are the edges of the negated range.
        self.near = max(self.near, -floats_around(-top * count, bottom)[0])
        self.far = min(self.far, -floats_around(-top * (count + 1), bottom)[1])
        return count

    def can_fire(self, firer: UnitState) -> bool:
        """Whether a firer in this state still has the use of its gun."""
        if not firer.turret_disabled:
            return not firer.out_of_action
        hull_guns = self.firer.hull_guns if isinstance(self.firer, Vehicle) else ()
        return not firer.out_of_action and bool(self._loaded and self._loaded[0].id in hull_guns)

    @property
    def parties(self) -> str:
        """Who fires what at whom."""
        weapon = ""
        if self._loaded:
            gun, shell = self._loaded
            weapon = f" ({'' if gun is self.firer else f'{gun.name}, '}{shell.upper()})"
        return f"{self.firer.name}{weapon} at {self.target.name}"

    def __str__(self) -> str:
        range_m = f"{decimal(self.range_m)} m"
        return ", ".join([self.parties, self.aspect, range_m, *sorted(self.conditions)])

    def _asdict(self) -> dict[str, Any]:
        """Every field. Whatever compares or copies a shot has thereby read all of it."""
        return {name: getattr(self, name) for name in self._fields}

    def _replace(self, **changes: Any) -> Matchup:
        return Matchup(**self._asdict() | changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matchup, tuple(self._asdict().values())

    def __iter__(self) -> Iterator[Any]:
        return iter(list(self._asdict().values())[:-2])  # as it unpacked in version 0.1.0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matchup) and self._asdict() == other._asdict()

    def __hash__(self) -> int:
        return hash(tuple(self._asdict().values()))

    def __repr__(self) -> str:
        return f"<Matchup {self}>"


def _as_ratio(number: Exact | float) -> tuple[int, int]:
    return (exact(number) if type(number) is float else number).as_integer_ratio()
