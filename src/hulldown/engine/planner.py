"""All of a resolver's caches, so that no rule needs one.

A shot's names are looked up once for all ranges, it is planned once for each band of ranges that
its rule cannot tell apart, and a plan's odds are counted once for all the shots that share it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import nan
from typing import Any, TypeVar
from weakref import WeakValueDictionary, ref

import attrs

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.core.ratings import at_extremes, overlaid, with_origins
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState
from hulldown.dice.exact import Enumerator, Spread, TypedKey, typed_cache
from hulldown.dice.roller import ENDLESS, Roller
from hulldown.errors import DataError, DiceError, ShotError
from hulldown.numeric import decimal, exact
from hulldown.results.odds import CERTAIN, Chances
from hulldown.rules.matchup import Matchup, NoShot, Parties, gun_and_round
from hulldown.rules.sheet import Sheet, Term
from hulldown.rules.system import (
    System,
    checked_effect,
    checked_recovery,
    own_state,
    own_words,
    takes,
)

T = TypeVar("T")
StateChances = Mapping[UnitState, Fraction]
CACHE_SIZE = 2048
# A pairing keeps so many bands. A rule that reads the exact range would add one for every shot.
MOST_BANDS_KEPT = 16


class BlankSheet(Sheet):
    """A sheet that keeps nothing, for the many shots whose working nobody reads."""

    __slots__ = ("_parts",)

    def __init__(self, conditions: frozenset[str], parts: Callable[..., Any]) -> None:
        super().__init__(conditions)
        self._parts = parts

    def note(self, reason: str, value: T, key: str | None = None) -> T:
        return value

    equals = note

    def total(self, reason: str, *terms: Term, key: str | None = None) -> int:
        total = 0
        for term in terms:
            total += term[1]
        return total

    def remark(self, text: str) -> None:
        """Does nothing: nobody will read it."""

    def under(self, condition: str) -> bool:
        return condition in self._conditions

    def modifiers(self, table: Mapping[str, int]) -> list[tuple[str, int]]:
        return super().modifiers(table) if self._conditions else []

    def part(self, look_up: Callable[..., T], *arguments: Hashable) -> T:
        return self._parts(look_up, *arguments, self)  # type: ignore[no-any-return]


class Planned:
    """A plan, with its odds against a fresh unit once they are known. Equal plans share one."""

    __slots__ = ("__weakref__", "fresh", "plan")

    def __init__(self, plan: Hashable) -> None:
        self.plan = plan
        self.fresh: Chances | None = None


class WholeShot(Planned):
    """For a system that overrides `odds`, which must be asked: the shot, in place of its plan."""

    __slots__ = ()
    plan: Shot


Band = tuple[float, float, Planned | None]  # from one range to another, and the plan for them


class Pairing:
    """A firer and target at any range, with the plan for each band of ranges met so far.

    `alike` is a list of bands that it shares with other targets that have the same ratings.
    """

    __slots__ = ("_alike", "_bands", "parties", "planner")

    def __init__(self, planner: Planner, parties: Parties, alike: list[Band] | None = None) -> None:
        self.planner, self.parties, self._alike = planner, parties, alike
        self._bands: tuple[Band, ...] = ()

    def at(self, range_m: float | Fraction) -> Planned | None:
        """The plan for this range, or None if there is no shot."""
        point = range_m
        if type(range_m) is Fraction:  # bands are spans of floats, and 1/3 must not pass for one
            point = float(range_m) if exact(float(range_m)) == range_m else nan
        for near, far, planned in self._alike or ():
            if near <= point <= far:
                return planned
        for near, far, planned in self._bands:
            if near <= point <= far:
                return planned
        band, by_ratings = self.band(range_m)
        near, far, planned = band
        if not near <= point <= far:
            return planned
        if by_ratings and self._alike is not None and len(self._alike) < MOST_BANDS_KEPT:
            self._alike.append(band)
        else:
            self._bands = (band, *self._bands[: MOST_BANDS_KEPT - 1])
        return planned

    def band(self, range_m: float | Fraction) -> tuple[Band, bool]:
        """Plan the shot: its band of ranges, and whether it read only the target's ratings."""
        shot = self.parties.at(range_m)
        shot.only_rated_by = self.planner.rules
        planned = self.planner.planned(shot)
        near, far, by_ratings, kept = shot.near, shot.far, shot.only_rated_by is not None, ref(shot)
        del shot
        if kept() is not None:  # the plan holds the shot, and may yet read its exact range
            return (float(range_m), float(range_m), planned), False
        return (near, far, planned), by_ratings


def checked_plan(rules: System, shot: Matchup, sheet: Sheet) -> Hashable:
    """The system's plan, once the reasons for no shot that hold in every system are ruled out."""
    if not shot.can_fire(shot.firer_state):
        lost = "is out of action" if shot.firer_state.out_of_action else "has lost its turret"
        raise NoShot(f"the firer {lost}")
    if loaded := shot.loaded:
        reach = loaded[0].ammo[loaded[1]].max_range_m
        if reach is not None and not shot.within(reach):
            raise NoShot(f"the target is out of range: the round reaches {decimal(reach)} m")
    elif not getattr(shot.firer, "stand", None):
        _ = shot.weapon  # raises NoShot, even in a system that never reads the gun
    shot.read = ()
    return rules.plan(shot, sheet)


class Planner:
    """One resolver's caches. Each has a fixed limit, and threads may share them."""

    def __init__(self, rules: System, *, own_odds: bool) -> None:
        self.rules, self.fresh, self.own_odds = rules, rules.state_class(), own_odds
        self._words = own_words(rules)
        self._recovers = takes(rules.recover, 2)
        # A part may be given a state, and so is not shared where equal states can differ.
        self._enumerator = None if _uncompared_fields(self.fresh) else Enumerator()
        self._plans: WeakValueDictionary[Hashable, Planned] = WeakValueDictionary()
        self._pairings = lru_cache(CACHE_SIZE)(self._pairing)
        self._sheets = lru_cache(CACHE_SIZE)(lambda held: BlankSheet(held, self._parts))
        self._parts = typed_cache(_call, 4 * CACHE_SIZE)
        self._counted = lru_cache(CACHE_SIZE)(self._count)
        self._recoveries = lru_cache(CACHE_SIZE)(self._count_recoveries)
        self._answers = lru_cache(4 * CACHE_SIZE)(lambda _, *work: _call(*work))
        self.rated = lru_cache(CACHE_SIZE)(self._rate)
        self.last_grid: Any = None  # for a kill table's next range

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "_planner")  # the caches stay behind

    def pairing(self, shot: Shot) -> Pairing:
        firer, target, state = shot.firer, shot.target, shot.firer_state
        # Equal entries may differ in their origins, so the cache must tell them apart.
        which = (
            type(firer) is str or id(firer),
            type(target) is str or id(target),
            state and _state_key(state),
        )
        return self._pairings(
            firer, target, shot.aspect, shot.conditions, shot.gun, shot.ammo, state, which
        )

    def _pairing(
        self,
        firer: Any,
        target: Any,
        aspect: Any,
        held: Any,
        gun: Any,
        ammo: Any,
        state: Any,
        _: Any,
    ) -> Pairing:
        rules, data = self.rules, self.rules.data
        firer = data.find(firer)
        loaded, target = gun_and_round(data, firer, gun, ammo), data.target(target)
        parties = Parties(
            firer, target, aspect, data.in_force(held), loaded, own_state(rules, state)
        )
        rules.admit(firer)
        self.admit_target(target)
        return Pairing(self, parties)

    def admit_target(self, target: Gun | Vehicle) -> None:
        self.rules.admit(target)
        if isinstance(target, Gun) and not self.rules.takes_guns:
            refusal = f"{target.id} is a gun, and only a vehicle can be a target"
            raise ShotError(f"{refusal} under {self.rules.name}, which does not set takes_guns")

    def planned(self, shot: Matchup) -> Planned | None:
        try:
            numbers = checked_plan(self.rules, shot, self._sheets(shot.conditions))
        except NoShot:
            return None
        try:
            key = TypedKey([numbers])
            return self._plans.get(key) or self._plans.setdefault(key, Planned(numbers))
        except TypeError:
            # An unhashable plan can be rolled but not shared, so count the whole shot as read.
            _ = shot.range_m, shot.target
            return Planned(numbers)

    def chances(self, planned: Planned | None, state: UnitState) -> Chances:
        if planned is None or state.destroyed:
            return self._counted(None, state, _state_key(state))
        if state is not self.fresh:
            return self._counted(planned, state, _state_key(state))
        if planned.fresh is None:
            planned.fresh = self._count(planned, state)
        return planned.fresh

    def _count(self, planned: Planned | None, state: UnitState, _: object = None) -> Chances:
        rules: Any = self.rules
        if planned is None:
            return Chances.of([((Outcome.NO_SHOT, state), 1)], 1, self._words)
        if type(planned) is WholeShot:
            return rules.odds(planned.plan, state)._chances  # type: ignore[no-any-return]
        weights, total = self._spread(rules.throw, planned.plan, state)
        return Chances.of([(checked_effect(rules, e), n) for e, n in weights], total, self._words)

    def recover(self, state: UnitState, dice: Roller) -> UnitState:
        """The system's rolls between turns, if it has any."""
        return self.rules.recover(state, dice) if self._recovers else state

    def recoveries(self, state: UnitState) -> StateChances:
        """The chance of each state that a unit may be in after its rolls between turns."""
        return self._recoveries(state, _state_key(state))

    def remembered(self, work: Callable[[Any, UnitState], T], series: Any, state: UnitState) -> T:
        """`work(series, state)`, which is worked out once for all the shots that share plans."""
        return self._answers(_state_key(state), work, series, state)  # type: ignore[no-any-return]

    def _count_recoveries(self, state: UnitState, _: object) -> StateChances:
        if state.out_of_action:
            return Frozen({state: CERTAIN})
        weights, total = self._spread(self.recover, state)
        shares = [(after, CERTAIN if n == total else Fraction(n, total)) for after, n in weights]
        return Frozen({checked_recovery(self.rules, after): share for after, share in shares})

    def _spread(self, procedure: Callable[..., Hashable], *arguments: Hashable) -> Spread:
        name, when = self.rules.name, " for recover" * (procedure == self.recover)
        try:
            hash(arguments)
            return (self._enumerator or Enumerator()).spread(procedure, *arguments)
        except (DiceError, RecursionError) as error:
            problem = error if isinstance(error, DiceError) else ENDLESS
            raise DiceError(f"{name} has no exact odds{when}: {problem}") from None
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            raise DataError(f"{name}: plans and parts are tuples, not lists: {error}") from error

    def _rate(self, cls: type, name: Any, shell: Shell | None, which: int) -> Any:
        rules = self.rules
        entry = rules.data.target(name) if cls is Vehicle else rules.data.find(name)
        if not isinstance(entry, cls):
            other = "vehicle" if cls is Gun else "gun"
            raise ShotError(f"{entry.id} is a {other}; use rate_{other}")
        if isinstance(entry, Gun) and shell not in entry.ammo:
            shell = entry.shell_named(shell)

        def derive(entry: Any) -> Any:
            return rules.derive_gun(entry, shell) if shell else rules.derive_vehicle(entry)

        def tried(other: Any) -> Any:
            try:
                return derive(other)
            except Exception:  # a formula may fail at the extremes
                return None

        others = [tried(other) for other in at_extremes(entry) if other is not entry]
        return overlaid(with_origins(derive(entry), others), rules.given(entry))


def _state_key(state: UnitState) -> Hashable:
    """What tells equal states apart: the types in a subclass's fields, and any with `eq=False`."""
    if type(state) is UnitState:
        return None
    return TypedKey([state, *[id(getattr(state, name)) for name in _uncompared_fields(state)]])


def _uncompared_fields(state: UnitState) -> list[str]:
    return [field.name for field in attrs.fields(type(state)) if not field.eq or field.eq_key]


def _call(function: Callable[..., Any], *arguments: Hashable) -> Any:
    return function(*arguments)
