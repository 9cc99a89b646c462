"""Shot after shot at one target, and the gun and round that kill it soonest."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from hulldown.core.shot import BEST, Shot
from hulldown.core.state import UnitState
from hulldown.dice.chains import STEPS, STUCK, Chain
from hulldown.engine.odds import CERTAIN, NEVER, Chances
from hulldown.engine.planner import Firer, Planner, SharedPlan, Target
from hulldown.engine.weapons import NO_GUNS, Guns, Loading
from hulldown.errors import DataError, DiceError, ShotError

MOST_UNIT_STATES = 2000
OUT = "out"
Stage = tuple[UnitState, bool]  # the target, and whether the opening shot is still to come


class Series(NamedTuple):
    """An opening shot and then any number of later ones, with the target's rolls after each."""

    planner: Planner
    opening: SharedPlan | None
    later: SharedPlan | None

    def chain(self, start: UnitState) -> Chain[Stage]:
        return Chain((start, self.opening is not self.later), partial(self._step, set()))

    def _step(self, seen: set[UnitState], stage: Stage) -> Iterator[tuple[Stage | str, Fraction]]:
        planner, (target, opening) = self.planner, stage
        count_state(seen, target, planner.rules.name)
        planned = self.opening if opening else self.later
        for hit, chance in planner.chances(planned, target).states.items():
            for after, share in planner.recoveries(hit).items():
                onward = chance if share is CERTAIN else chance * share
                yield OUT if after.out_of_action else (after, False), onward

    def chances(self, target: UnitState) -> Chances:
        """Of the opening shot."""
        return self.planner.chances(self.opening, target)

    def mean_shots(self, start: UnitState) -> Fraction | float:
        """The mean to kill, solved once for all the shots that share their plans."""
        mean: Fraction | float | str = self.planner.remembered(Series._mean, self, start)
        if isinstance(mean, str):
            raise ShotError(mean)
        return mean

    def _mean(self, start: UnitState) -> Fraction | float | str:
        try:
            return mean_shots_in(self.chain(start).solve(), start)
        except ShotError as error:  # it was slow to find out, so remember that too
            return str(error)

    def mean_from(self, target: UnitState) -> Fraction | float:
        """As `mean_shots`, for asking of many states. It is infinite where it cannot be solved."""
        if self.opening is not self.later:
            later = self._replace(opening=self.later)
            steps = self._step(set(), (target, True))
            return 1 + sum(p * later.mean_from(at[0]) for at, p in steps if not isinstance(at, str))
        means = self.planner.remembered(Series._means, self, self.planner.fresh)
        if means and target not in means:  # these shots could not have left it so
            means = self.planner.remembered(Series._means, self, target)
        return means.get(target, math.inf)

    def _means(self, start: UnitState) -> dict[UnitState, Fraction | float]:
        try:
            return {state: mean for (state, _), mean in self.chain(start).mean_lengths().items()}
        except ShotError:
            return {}

    def worth(self, start: UnitState) -> float:
        """One over the mean shots; or 0 if the target is already out of action."""
        return 0.0 if start.out_of_action else float(1 / self.mean_shots(start))

    def slowness(self, target: UnitState) -> tuple[Fraction | float, Fraction]:
        """A key that sorts the best first: by mean shots, then by the chance of a kill in one."""
        mean = NEVER if target.out_of_action else self.mean_from(target)
        return mean, -self.chances(target).out_of_action

    def ever_kills(self, target: UnitState) -> bool:
        """Whether these shots could put the target out of action in the end."""
        return self.planner.remembered(Series._can_kill, self, target)

    def _can_kill(self, start: UnitState) -> bool:
        waiting, seen = [(start, self.opening)], set[UnitState]()
        while waiting and len(seen) <= MOST_UNIT_STATES:
            state, planned = waiting.pop()
            for hit in self.planner.chances(planned, state).states:
                for after in self.planner.recoveries(hit):
                    if after.out_of_action:
                        return True
                    if after not in seen:
                        seen.add(after)
                        waiting.append((after, self.later))
        return bool(waiting)  # harm that mounts without end is taken to kill


def count_state(seen: set[UnitState], state: UnitState, system: str) -> None:
    seen.add(state)
    if len(seen) > MOST_UNIT_STATES:
        limit = f"over {MOST_UNIT_STATES:,} states; give its counters a limit"
        raise ShotError(f"cannot be solved exactly: {system} leads a unit into {limit}")


def mean_shots_in(endings: Mapping[Any, Fraction], start: UnitState) -> Fraction | float:
    return NEVER if start.out_of_action else math.inf if STUCK in endings else endings[STEPS]


def series_of(planner: Planner, shot: Shot, firer: Firer, struck: Target) -> Series:
    """A shot, and then the same again without the conditions that hold only `once`."""
    opening = later = planner.meeting(firer.line(shot.range_m), struck.line)
    if (lasting := planner.lasting(shot.conditions)) is not None:
        firer = planner.firer(shot.firer, *firer.asked, firer.harm, lasting)
        struck = planner.target(shot.target, shot.aspect, lasting)
        later = planner.meeting(firer.line(shot.range_m), struck.line)
    return Series(planner, opening, later)


def loaded_for(
    planner: Planner, shot: Shot, target: UnitState, spent: Guns = NO_GUNS
) -> tuple[Firer, Target]:
    """A shot's firer, with the gun and round that kill soonest of those open to it; and its target.

    "best" passes over the guns that are `spent`, by id.
    """
    firer, struck = planner.firer_of(shot), planner.target_of(shot)
    choices = firer.choices(struck, spent)
    return (soonest(planner, shot, choices, struck, target) if choices else firer), struck


def soonest(
    planner: Planner, shot: Shot, choices: tuple[Firer, ...], struck: Target, target: UnitState
) -> Firer:
    """Of a firer's `choices`, the one that kills a target in this state soonest."""
    if len(choices) == 1:
        return choices[0]
    each = tuple([series_of(planner, shot, choice, struck) for choice in choices])
    choose = _soonest if BEST in (shot.gun, shot.ammo) else _soonest_or_first
    return choices[planner.remembered(choose, each, target)]


def _soonest(each: tuple[Series, ...], target: UnitState) -> int:
    return min(range(len(each)), key=lambda place: each[place].slowness(target))


def _soonest_or_first(each: tuple[Series, ...], target: UnitState) -> int:
    try:
        return _soonest(each, target)
    except (DataError, DiceError):  # a system with no exact odds can still be rolled
        return 0


def without_best(shot: Shot, loading: Loading) -> Shot:
    """The shot as it was given, but with what was chosen in place of "best"."""
    if BEST not in (shot.gun, shot.ammo):
        return shot
    return shot.but(gun=loading.gun, ammo=shot.ammo and loading.ammo)
