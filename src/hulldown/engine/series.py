"""Shot after shot at one target, and the gun and round that kill it soonest."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from hulldown.core.armoury import guns_of
from hulldown.core.shot import BEST, Shot
from hulldown.core.state import UnitState
from hulldown.dice.chains import STEPS, STUCK, Chain
from hulldown.engine.planner import Planned, Planner
from hulldown.errors import ShotError
from hulldown.results.odds import CERTAIN, NEVER, Chances
from hulldown.rules.matchup import guns_to_try

MOST_UNIT_STATES = 2000
OUT = "out"
Stage = tuple[UnitState, bool]  # the target, and whether the opening shot is still to come


class Series(NamedTuple):
    """An opening shot and then any number of later ones, with the target's rolls after each."""

    planner: Planner
    opening: Planned | None
    later: Planned | None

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

    def worth(self, start: UnitState) -> float:
        """One over the mean shots; or 0 if the target is already out of action."""
        return 0.0 if start.out_of_action else float(1 / self.mean_shots(start))

    def slowness(self, target: UnitState) -> tuple[Fraction | float, Fraction]:
        """A key that sorts the best first: by mean shots, then by the chance of a kill in one."""
        mean = self.planner.remembered(Series._mean, self, target)
        return math.inf if isinstance(mean, str) else mean, -self.chances(target).out_of_action

    def ever_kills(self) -> bool:
        """Whether these shots could put a fresh unit out of action in the end."""
        return self.planner.remembered(Series._can_kill, self, self.planner.fresh)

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


def series_of(planner: Planner, shot: Shot) -> Series:
    """A shot, and then the same again without the conditions that hold only `once`."""
    opening, lasting = planner.counted_from(shot), planner.lasting(shot.conditions)
    later = opening if lasting is None else planner.counted_from(shot, lasting)
    return Series(planner, opening, later)


def with_best_weapon(
    planner: Planner, shot: Shot, target: UnitState, spent: Container[str | None] = ()
) -> Shot:
    """The shot, with the gun and round that kill soonest in place of "best".

    The guns that are `spent`, by id, are passed over.
    """

    def slowness(opening: Shot) -> tuple[Fraction | float, Fraction]:
        return series_of(planner, opening).slowness(target)

    def each_round(shot: Shot) -> list[Shot]:
        weapon = planner.firer_of(shot).loaded
        return [shot.but(ammo=shell) for shell in (weapon[0].ammo if weapon else [None])]

    shots = [shot]
    if shot.gun == BEST:
        firer = planner.firer_of(shot).entry
        ids = [gun.id for gun in guns_to_try(planner.rules.data, firer, BEST, shot.ammo)]
        # The first gun goes unnamed, or a system that has no use for guns would report it ignored.
        names = [None if id == guns_of(firer)[0].id else id for id in ids if id not in spent]
        shots = [shot.but(gun=name) for name in names or [None]]
        shots = [each for each in shots if planner.firer_of(each).can_fire] or shots[:1]
    if shot.ammo == BEST:
        shots = [each for with_gun in shots for each in each_round(with_gun)]
    return shots[0] if len(shots) == 1 else min(shots, key=slowness)
