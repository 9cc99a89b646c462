"""Aiming by threat: how one unit ranks each enemy."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import NamedTuple

from hulldown.core.state import UnitState
from hulldown.engine.planner import Planned
from hulldown.engine.series import Series
from hulldown.fights.phases import Engagements

KILLS, ONLY_HARMS, HOLDS_FIRE = range(3)  # the most that a unit can do to an enemy


class Priority(NamedTuple):
    """The least is the first choice. These are floats, since Fractions are slow to compare."""

    effect: int
    threat: float = 0  # negated
    mean_shots: float = 0


def reckoned(firer: UnitState) -> UnitState:
    """A firer as it is judged: unharmed, but with only the guns that it has left."""
    return type(firer)().but(turret_disabled=firer.turret_disabled)


def danger_of(fire: Engagements, firer: UnitState) -> Fraction | float:
    """One over the fewest mean shots in which it kills a fresh unit of any kind."""
    fresh = type(firer)()
    return 1 / min((at.series(firer).mean_from(fresh) for at in fire.values()), default=inf)


def rank_of(shot: Planned, series: Series, enemy: UnitState, danger: Fraction | float) -> Priority:
    """`shot` is the one that the unit has, and `series` those that it is `reckoned` to have."""
    mean = series.mean_from(enemy)
    if mean < inf or series.ever_kills(enemy):
        return Priority(KILLS, -float(danger / mean), float(mean))
    if series.planner.chances(shot, enemy).states.keys() != {enemy}:
        return Priority(ONLY_HARMS, -float(danger))
    return Priority(HOLDS_FIRE)
