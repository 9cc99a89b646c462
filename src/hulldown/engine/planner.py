"""All of a resolver's memos, so that no rule needs one.

A firer's line is worked out once for each band of ranges, a target's once for each aspect, a plan
once for each pair of lines, and its odds once for all the shots that share it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from math import nan
from typing import Any, TypeVar

import attrs

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import Aspect
from hulldown.core.mappings import Frozen
from hulldown.core.ratings import at_extremes, overlaid, still_standing, with_origins
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState
from hulldown.dice.exact import Enumerator, Spread, TypedKey, typed_cache
from hulldown.dice.roller import ENDLESS
from hulldown.engine.matchup import LineMatchup, Matchup, NoShot, Parties, check_can_fire
from hulldown.engine.odds import CERTAIN, Chances
from hulldown.engine.returns import checked_effect, checked_outcomes, checked_recovery, own_state
from hulldown.engine.weapons import (
    NO_GUNS,
    Guns,
    Loading,
    gun_and_shell,
    gun_by_default,
    loadings_open,
    sort_of,
)
from hulldown.engine.working import Sheet, Term
from hulldown.errors import DataError, DiceError, ShotError
from hulldown.numeric import Exact, exact

T = TypeVar("T")
StateChances = Mapping[UnitState, Fraction]
CACHE_SIZE = 2048
# A firer keeps so many bands. A rule that reads the exact range would add one for every shot.
MOST_BANDS_KEPT = 24


class BlankSheet(Sheet):
    """A sheet that keeps nothing, for the many shots whose working nobody reads."""

    __slots__ = ("_parts", "held")

    def __init__(self, conditions: frozenset[str], parts: Callable[..., Any]) -> None:
        super().__init__(conditions)
        self.held, self._parts = conditions, parts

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


class _MeetingSheet(BlankSheet):
    __slots__ = ()

    def under(self, condition: str) -> bool:
        raise DataError(f"plan_from_lines asks about {condition}; read conditions in a line")

    modifiers = Sheet.modifiers


class SharedPlan:
    """A plan, with its odds against a fresh unit once they are known. Or likewise a line.

    Equal ones are one object for as long as the planner keeps them, so they are quick to look up.
    """

    __slots__ = ("alike", "fresh", "key", "plan")

    def __init__(self, plan: Any, key: Hashable = None) -> None:
        self.plan, self.key = plan, key  # the key is equal for equal plans, if they hash
        self.fresh: Chances | None = None
        self.alike: SharedPlan | None = None  # see `Planner.first_alike`


Band = tuple[float, float, SharedPlan | None]  # from one range to another, and their line or plan


class Firer:
    """A firer with its round and state, under some conditions, and its line by band of ranges."""

    __slots__ = (
        *("asked", "entry", "loaded", "sheet", "state"),
        *("_bands", "_choices", "_name", "_planner"),
    )

    def __init__(
        self, planner: Planner, name: Any, gun: Any, ammo: Any, state: Any, given: frozenset[str]
    ) -> None:
        rules, self._planner, self._name = planner.rules, planner, name
        self.asked, self.sheet = Loading(gun, ammo), planner.sheet(given)
        self.entry = rules.data.find(name)
        self.state = planner.fresh if state is None else own_state(rules, state)
        if gun is None and state is not None:
            gun = gun_by_default(rules.data, self.entry, ammo, self.state)
        self.loaded = gun_and_shell(rules.data, self.entry, gun, ammo)
        rules.admit(self.entry)
        self._choices: dict[object, tuple[Firer, ...]] = {}
        self._bands: tuple[Band, ...] = ()

    @property
    def harm(self) -> UnitState | None:
        """Its state, as a shot gives it."""
        return None if self.state is self._planner.fresh else self.state

    def choices(self, target: Target, spent: Guns = NO_GUNS) -> tuple[Firer, ...]:
        """Itself with each gun and round that is open to it; or none, if only as it was asked."""
        if spent or (found := self._choices.get(target.sort)) is None:
            planner, name, held = self._planner, self._name, self.sheet.held
            each = planner.loadings(name, self.asked, self.state, target.sort, spent)
            each = () if each == (self.asked,) else each
            found = tuple([planner.firer(name, *loading, self.harm, held) for loading in each])
            if not spent:
                self._choices[target.sort] = found
        return found

    def line(self, range_m: float | Fraction) -> Hashable:
        """Its line, or None for no shot. Where there are no lines, the firer and range serve."""
        return self.band(range_m)[2] if self._planner.by_lines else (self, exact(range_m))

    def band(self, range_m: float | Fraction) -> Band:
        point = range_m
        if type(range_m) is Fraction:  # bands are spans of floats, and 1/3 must not pass for one
            point = float(range_m) if exact(float(range_m)) == range_m else nan
        for band in self._bands:
            if band[0] <= point <= band[1]:
                return band
        planner = self._planner
        shot = LineMatchup(self.sheet.held)._from(self.entry, self.loaded, self.state, range_m)
        line = planner.worked_out(checked, planner.rules.firer_line, shot, self.sheet)
        if shot.read_harm:
            planner.reads_harm = True
        band = near, far, _ = *shot.span(), line
        if near <= point <= far:
            self._bands = (band, *self._bands[: MOST_BANDS_KEPT - 1])
        return band


class Target:
    """A target from one aspect, under some conditions. Where there are no lines, it is its own."""

    __slots__ = ("aspect", "entry", "line", "sort")

    def __init__(self, planner: Planner, name: Any, aspect: Aspect, given: frozenset[str]) -> None:
        sheet = planner.sheet(given)
        self.entry, self.aspect = planner.rules.data.target(name), aspect
        self.line: Hashable = self
        self.sort = sort_of(self.entry)
        planner.admit_target(self.entry)
        if planner.by_lines:
            shot = LineMatchup(sheet.held)._at(self.entry, aspect)
            self.line = planner.worked_out(planner.rules.target_line, shot, sheet)


def checked(look_up: Callable[[Matchup, Sheet], T], shot: Matchup, sheet: Sheet) -> T:
    """A plan or a firer's line, once the reasons for no shot in every system are ruled out."""
    check_can_fire(shot)
    return look_up(shot, sheet)


class Planner:
    """One resolver's memos. Each has a fixed limit, and threads may share them.

    Args:
        by_lines: Whether its plans come from its lines. If not, each shot is planned whole.
    """

    def __init__(self, rules: Any, *, by_lines: bool) -> None:
        self.rules, self.by_lines = rules, by_lines
        self.reads_harm = not by_lines  # or until some line reads a firer's state
        self.fresh, self._words = rules.state_class(), checked_outcomes(rules)
        # A table of the whole armoury has some 20,000 pairs of lines. Whole shots seldom recur.
        most = CACHE_SIZE * (16 if by_lines else 2)
        # A part may be given a state, and so is not shared where equal states can differ.
        self._enumerator = None if _uncompared_fields(self.fresh) else Enumerator(most)
        parts = typed_cache(_call, most)
        self._no_conditions = _MeetingSheet(frozenset(), parts)
        self.meeting = lru_cache(most)(self._of_lines if by_lines else self._of_whole_shot)
        self._distinct = lru_cache(most)(lambda key: SharedPlan(key[0], key))
        small_cache, large_cache = lru_cache(CACHE_SIZE), lru_cache(4 * CACHE_SIZE)
        self.sheet = small_cache(lambda given: BlankSheet(self.rules.data.in_force(given), parts))
        self.lasting, self.rated = small_cache(self._lasting), small_cache(self._rate)
        self.made_once = small_cache(lambda make: make(self.rules))
        self._with_parts = small_cache(lambda spreads: list[SharedPlan]())
        self._firers = large_cache(lambda _, *whose: Firer(self, *whose))
        self._targets = large_cache(lambda _, *whose: Target(self, *whose))
        self._answers = large_cache(lambda _, *work: _call(*work))
        self.loadings = large_cache(
            lambda name, *rest: loadings_open(self.rules.data, self.rules.data.find(name), *rest)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.rules, "_planner")  # the memos stay behind

    # Equal entries may differ in their origins, so the memos tell them apart by `id`.

    def firer(self, name: Any, gun: Any, ammo: Any, state: Any, given: frozenset[str]) -> Firer:
        which = type(name) is str or id(name), state and _state_key(state)
        return self._firers(which, name, gun, ammo, state, given)

    def target(self, name: Any, aspect: Aspect, given: frozenset[str]) -> Target:
        return self._targets(type(name) is str or id(name), name, aspect, given)

    def _lasting(self, given: frozenset[str]) -> frozenset[str] | None:
        """The conditions of the shots after the first, or None if they are the same."""
        held = self.sheet(given).held
        return None if (lasting := self.rules.data.lasting(held)) == held else lasting

    def admit_target(self, target: Gun | Vehicle) -> None:
        self.rules.admit(target)
        if isinstance(target, Gun) and not self.rules.takes_guns:
            refusal = f"{target.id} is a gun, and only a vehicle can be a target"
            raise ShotError(f"{refusal} under {self.rules.name}, which does not set takes_guns")

    def firer_of(self, shot: Shot) -> Firer:
        return self.firer(shot.firer, shot.gun, shot.ammo, shot.firer_state, shot.conditions)

    def target_of(self, shot: Shot) -> Target:
        return self.target(shot.target, shot.aspect, shot.conditions)

    def planned(self, shot: Shot) -> SharedPlan | None:
        """The shot's plan, or None if there is no shot. It chooses no gun or round."""
        return self.meeting(self.firer_of(shot).line(shot.range_m), self.target_of(shot).line)

    def _of_lines(self, firer: SharedPlan | None, target: SharedPlan | None) -> SharedPlan | None:
        if not (firer and target):
            return None
        cross = self.rules.plan_from_lines
        return self.worked_out(cross, firer.plan, target.plan, self._no_conditions)

    def _of_whole_shot(self, firing: tuple[Firer, Exact], target: Target) -> SharedPlan | None:
        firer, range_m = firing
        shot = parties_of(firer, target).at(range_m)
        return self.worked_out(checked, self.rules.plan, shot, firer.sheet)

    def worked_out(self, look_up: Callable[..., Any], *arguments: Any) -> SharedPlan | None:
        """A line or a plan, or None if the look-up finds that there is no shot."""
        try:
            numbers = look_up(*arguments)
        except NoShot:
            return None
        try:
            return self._distinct(TypedKey([numbers]))
        except TypeError:  # it is unhashable, and so can be rolled but not shared
            return SharedPlan(numbers)

    def first_alike(self, planned: SharedPlan | None) -> SharedPlan | None:
        """The first plan met whose parts have the odds of this one's. It has the same odds."""
        if not (planned and self._enumerator):
            return planned
        if planned.alike is None:
            try:
                parts = self.rules.plan_parts(planned.plan)
                spreads = TypedKey(starmap(self._enumerator.part, parts))
            except (DiceError, RecursionError, TypeError):  # its own odds will say what is wrong
                return planned
            if not spreads:
                return planned
            met = self._with_parts(spreads)
            if not met:
                met.append(planned)
            planned.alike = met[0]
        return planned.alike

    def chances(self, planned: SharedPlan | None, state: UnitState) -> Chances:
        if planned is None or state.destroyed:
            return self.remembered(self._count, None, state)
        if state is not self.fresh:
            return self.remembered(self._count, planned, state)
        if planned.fresh is None:
            alike = self.first_alike(planned) or planned
            planned.fresh = alike.fresh = alike.fresh or self._count(alike, state)
        return planned.fresh

    def _count(self, planned: SharedPlan | None, state: UnitState) -> Chances:
        rules = self.rules
        if planned is None:
            return Chances.of([((Outcome.NO_SHOT, state), 1)], 1, self._words)
        weights, total = self._spread(rules.throw, planned.plan, state)
        return Chances.of([(checked_effect(rules, e), n) for e, n in weights], total, self._words)

    def recoveries(self, state: UnitState) -> StateChances:
        """The chance of each state that a unit may be in after its rolls between turns."""
        return self.remembered(self._count_recoveries, None, state)

    def remembered(self, work: Callable[[Any, UnitState], T], plans: Any, state: UnitState) -> T:
        """`work(plans, state)`, which is worked out once for all the shots that share plans."""
        return self._answers(_state_key(state), work, plans, state)  # type: ignore[no-any-return]

    def _count_recoveries(self, _: None, state: UnitState) -> StateChances:
        if state.out_of_action:
            return Frozen({state: CERTAIN})
        weights, total = self._spread(self.rules.recover, state)
        shares = [(after, CERTAIN if n == total else Fraction(n, total)) for after, n in weights]
        return Frozen({checked_recovery(self.rules, after): share for after, share in shares})

    def _spread(self, procedure: Callable[..., Hashable], *arguments: Hashable) -> Spread:
        name, when = self.rules.name, " for recover" if procedure == self.rules.recover else ""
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

    def _rate(self, cls: type, name: Any, shell: Shell | None, which: int, marks: bool) -> Any:
        rules = self.rules
        entry = rules.data.target(name) if cls is Vehicle else rules.data.find(name)
        if not isinstance(entry, cls):
            other = "vehicle" if cls is Gun else "gun"
            raise ShotError(f"{entry.id} is a {other}; use rate_{other}")
        if isinstance(entry, Gun) and shell not in entry.ammo:
            shell = entry.shell_named(shell)

        def derive(entry: Any) -> Any:
            if shell is None:
                return rules.derive_vehicle(entry)
            return rules.derive_gun(entry, shell if shell in entry.ammo else entry.shell)

        def tried(other: Any) -> Any:
            try:
                return derive(other)
            except Exception:  # a formula may fail at the extremes
                return None

        given = rules.given(entry) if shell is None else rules.given_for_round(entry, shell)
        ours = rules.as_shipped(entry) if given and rules.data.defaults.ratings_yield else entry
        if ours is not entry and (shipped := rules.given(ours)):
            given = still_standing(given, shipped, derive(ours), derive(entry))
        if not marks:  # origins are slow to find, and only an explanation shows them
            return overlaid(derive(entry), given)
        others = [tried(other) for other in at_extremes(entry) if other is not entry]
        return overlaid(with_origins(derive(entry), others), given)


def parties_of(firer: Firer, target: Target) -> Parties:
    held = firer.sheet.held
    return Parties(firer.entry, target.entry, target.aspect, held, firer.loaded, firer.state)


def _state_key(state: UnitState) -> Hashable:
    """What tells equal states apart: the types in a subclass's fields, and any with `eq=False`."""
    if type(state) is UnitState:
        return None
    return TypedKey([state, *[id(getattr(state, name)) for name in _uncompared_fields(state)]])


def _uncompared_fields(state: UnitState) -> list[str]:
    return [field.name for field in attrs.fields(type(state)) if not field.eq or field.eq_key]


def _call(function: Callable[..., Any], *arguments: Hashable) -> Any:
    return function(*arguments)
