"""A shot with its names looked up: what a resolver reads."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from operator import mul
from typing import Any, Literal, NamedTuple, Self, TypeVar

from hulldown.core.armoury import Gun, Shell, Vehicle, gun_as_target, still_fires
from hulldown.core.geometry import FACE_OF, Aspect
from hulldown.core.mappings import Row
from hulldown.core.shot import BEST, Shot, check_shot, shell_in_words
from hulldown.core.state import FRESH, UnitState
from hulldown.data import Data
from hulldown.engine.weapons import Loading, gun_and_shell, gun_by_default, loadings_open, sort_of
from hulldown.errors import DataError
from hulldown.numeric import Exact, decimal, exact, floats_around

T = TypeVar("T")
_Range = Exact | float  # a float stands for the decimal that was typed
SoftTarget = Literal["gun", "vehicle"]


class NoShot(Exception):
    """Raise it in `plan`, with the reason as text, when no dice are to be thrown."""


class Matchup:
    """A shot as `plan` gets it, with its names looked up. The engine makes these.

    Read the range through `within`, `band`, `column` or `full` where you can. All the ranges that
    give the same answers then share a column of a play sheet, and a `firer_line`.

    Attributes:
        firer: The vehicle or gun that fires.
        target: The vehicle that is shot at. A gun is shot at as a soft vehicle.
        range_m: The exact range in metres.
        aspect, face: Where the target is hit; and that as "front", "side" or "rear".
        conditions: Those in force. Read them through the sheet, which reports any that are ignored.
        loaded: The gun and round, or None if the firer has no gun.
        firer_state: The firer's own harm.
        target_is_gun, target_entry: Whether the target is really a gun; and that gun, or the
            vehicle.
    """

    __slots__ = (
        *("firer", "target", "target_is_gun", "target_entry", "aspect", "face", "conditions"),
        *("_loaded", "_state", "_range", "near", "far", "read", "read_harm"),
    )

    def __init__(self, conditions: frozenset[str]) -> None:
        self.conditions = conditions

    def _from(
        self, firer: Vehicle | Gun, loaded: tuple[Gun, Shell] | None, state: Any, range_m: _Range
    ) -> Self:
        self.firer, self._loaded, self._state, self._range = firer, loaded, state, range_m
        self.near, self.far = 0.0, inf  # every range between gives the answers given so far
        self.read: tuple[str, ...] = ()  # which of "gun", "ammo" and "he" have been looked at
        self.read_harm = False
        return self

    def _at(self, target: Vehicle | Gun, aspect: Aspect) -> Self:
        self.target = target if isinstance(target, Vehicle) else gun_as_target(target)
        self.target_is_gun, self.target_entry = self.target is not target, target
        self.aspect, self.face = aspect, FACE_OF[aspect]
        return self

    @property
    def firer_state(self) -> Any:
        """The firer's own harm."""
        self.read_harm = True
        return self._state

    @property
    def loaded(self) -> tuple[Gun, Shell] | None:
        """The gun and round, or None if the firer has no gun."""
        self.read = ("gun", "ammo")
        return self._loaded

    @property
    def weapon(self) -> tuple[Gun, Shell]:
        """The gun and round. If the firer has no gun, there is no shot."""
        self.read = ("gun", "ammo")
        return self._loaded or self._unarmed()

    @property
    def gun(self) -> Gun:
        """The gun that fires. If the firer has none, there is no shot."""
        self.read += ("gun",)
        return (self._loaded or self._unarmed())[0]

    @property
    def shell(self) -> Shell:
        """The kind of round. If the firer has no gun, there is no shot."""
        return self.weapon[1]

    @property
    def fires_he(self) -> bool:
        """Whether the round is HE. Asking this alone does not count as reading the weapon."""
        self.read += ("he",)
        return bool(self._loaded and self._loaded[1] == "he")

    @property
    def soft_target(self) -> SoftTarget | None:
        """Whether the target is a "gun", or a "vehicle" of the kind `soft`. None if neither."""
        return "gun" if self.target_is_gun else "vehicle" if self.target.kind == "soft" else None

    def _unarmed(self) -> tuple[Gun, Shell]:
        raise NoShot(f"{self.firer.name} has no gun")

    @property
    def range_m(self) -> Exact:
        """The exact range in metres. What is worked out from it serves for no other range."""
        self.near = self.far = float(self._range)
        return exact(self._range)

    def within(self, reach: Exact, unit_m: Exact = 1) -> bool:
        """Whether the range is up to and including `reach` table units, each `unit_m` metres."""
        (top, bottom), (per, over) = _as_ratio(reach), _as_ratio(unit_m)
        return self._up_to(top * per, bottom * over)

    def _up_to(self, top: int, bottom: int) -> bool:
        last, past = floats_around(top, bottom)
        metres = self._range  # Fractions are slow, so a float stays one
        if metres <= last if type(metres) is float else metres * bottom <= top:
            if last < self.far:
                self.far = last
            return True
        if past > self.near:
            self.near = past
        return False

    def band(self, row: Row[Any, T], unit_m: Exact = 1) -> tuple[Exact, T] | None:
        """The first column of a `row` that the range is in, as its key and value; or None.

        The keys are "up to" ranges in table units, each `unit_m` metres.
        """
        per, over = _as_ratio(unit_m)
        for bound, value in row.items():
            top, bottom = _as_ratio(bound)
            if self._up_to(top * per, bottom * over):
                return bound, value
        return None

    def column(self, row: Row[Fraction, T], unit_m: Exact, unit: str) -> tuple[str, T]:
        """As `band`, but it gives the column's heading and value, and past the last is no shot.

        Args:
            row: Values by "up to" ranges in table units.
            unit_m, unit: The metres in one of those units, and its name for the heading.
        """
        if found := self.band(row, unit_m):
            return f"up to {decimal(found[0])} {unit}", found[1]
        raise NoShot("the target is out of range")

    def full(self, step: Exact, unit_m: Exact = 1) -> int:
        """How many full steps the range holds. A `step` is in units of `unit_m` metres."""
        top, bottom = map(mul, _as_ratio(step), _as_ratio(unit_m))
        metres, over = _as_ratio(self._range)
        count: int = metres * bottom // (top * over)
        # A step includes its near edge and not its far one, so negate to use floats_around.
        self.near = max(self.near, -floats_around(-top * count, bottom)[0])
        self.far = min(self.far, -floats_around(-top * (count + 1), bottom)[1])
        return count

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

    def _whole(self) -> tuple[object, ...]:
        """It goes through the properties, so that a plan which holds the shot has read it all."""
        fire = self.firer, self.loaded, self.firer_state, self.range_m
        return *fire, self.target_entry, self.aspect, self.conditions

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matchup) and self._whole() == other._whole()

    def __hash__(self) -> int:
        return hash(self._whole())

    def __repr__(self) -> str:
        return f"<Matchup {self}>"


class LineMatchup(Matchup):
    """The half of a shot that one line may read: the firer and range, or the target and aspect.

    The line serves for every shot with that half, so the other half is left unset.
    """

    __slots__ = ()

    def span(self) -> tuple[float, float]:
        """The ranges that give the answers given so far. No more may be asked after this."""
        del self._range
        return self.near, self.far

    def __getattr__(self, name: str) -> Any:
        if name not in dir(Matchup):
            raise AttributeError(f"a Matchup has no attribute {name!r}")
        halves = "firer_line may read the firer and range, and target_line the target and aspect"
        raise DataError(f"{halves}; put what else is needed in the other line")

    def __repr__(self) -> str:
        return "<Matchup, for one line>"

    __str__ = __repr__


def _as_ratio(number: Exact | float) -> tuple[int, int]:
    return (exact(number) if type(number) is float else number).as_integer_ratio()


class Parties(NamedTuple):
    """All of a shot but its range, looked up."""

    firer: Vehicle | Gun
    target: Vehicle | Gun
    aspect: Aspect
    conditions: frozenset[str]
    loaded: tuple[Gun, Shell] | None
    firer_state: UnitState

    def at(self, range_m: Exact | float) -> Matchup:
        firer, target, aspect, conditions, loaded, state = self
        return Matchup(conditions)._from(firer, loaded, state, exact(range_m))._at(target, aspect)


def check_can_fire(shot: Matchup) -> None:
    """Raise `NoShot` for the reasons that hold in every system."""
    if not still_fires(shot.firer, shot._loaded and shot._loaded[0], shot._state):
        if shot._state.out_of_action:
            raise NoShot("the firer is out of action")
        why = "has lost its turret" if shot._state.can_fire else f"cannot fire ({shot._state})"
        raise NoShot(f"the firer {why}")
    if loaded := shot.loaded:
        reach = loaded[0].ammo[loaded[1]].max_range_m
        if reach is not None and not shot.within(reach):
            raise NoShot(f"the target is out of range: the round reaches {decimal(reach)} m")
    elif not getattr(shot.firer, "stand", None):
        _ = shot.weapon  # raises NoShot, even in a system that never reads the gun
    shot.read = ()


def described(shot: Shot, data: Data, *, with_range: bool = True) -> str:
    """A shot in words, under no system in particular."""
    firer, target = data.find(check_shot(shot).firer), data.target(shot.target)
    state = shot.firer_state or FRESH
    loadings = loadings_open(data, firer, Loading(shot.gun, shot.ammo), state, sort_of(target))
    gun, ammo = loadings[0]
    loaded = gun_and_shell(data, firer, gun or gun_by_default(data, firer, ammo, state), ammo)
    held = data.in_force(shot.conditions)
    matchup = Parties(firer, target, shot.aspect, held, loaded, state).at(shot.range_m)
    who = matchup.parties
    # Which gun or round is best depends on the system.
    if any(each.gun != gun for each in loadings):
        fired = ", ".join(["best gun", *shell_in_words(shot.ammo)])
        who = f"{firer.name} ({fired}) at {matchup.target.name}"
    elif len(loadings) > 1:
        either = " or ".join(str(each.ammo).upper() for each in loadings)
        fired = "best round" if shot.ammo == BEST else either
        who = who.replace(f"{matchup.shell.upper()}) at ", f"{fired}) at ", 1)
    where = [f"{decimal(shot.range_m)} m"] if with_range else []
    return ", ".join([who, matchup.aspect, *where, *sorted(matchup.conditions)])
