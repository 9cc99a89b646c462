"""What a game asks besides a shot: which one to take, and what happens between turns."""

from __future__ import annotations

from itertools import starmap

from hulldown.core.shot import Shot, check_shot
from hulldown.core.state import UnitState
from hulldown.dice.roller import Roll, Thrower
from hulldown.dice.sources import Dice
from hulldown.engine.resolver import Resolver, check_rules, recovered
from hulldown.engine.series import Series, loaded_for, series_of
from hulldown.results.result import Recovery
from hulldown.results.working import steps_thrown
from hulldown.rules.system import own_state


def worth(rules: Resolver, shot: Shot, state: UnitState | None = None) -> float:
    """How good a shot is, for a computer opponent: one over the mean shots to kill. It is cached.

    It is 0 if there is no shot, if the kill may never come, or if the target is out of action.

    Args:
        rules: A system, from `resolver`.
        shot: Who would fire at what.
        state: The target's harm so far. By default it is fresh.
    """
    planner = check_rules(rules)._planner
    prior = planner.fresh if state is None else own_state(rules, state)
    series = series_of(planner, shot, *loaded_for(planner, check_shot(shot), prior))
    return planner.remembered(Series.worth, series, prior)


def between_turns(rules: Resolver, state: UnitState, dice: Dice | None = None) -> Recovery:
    """Make a unit's rolls between turns, as `rules.end_turn` does, and keep them for a log.

    Args:
        rules: A system, from `resolver`.
        state: The unit's harm.
        dice: Such as `RandomDice(seed)`. By default, unseeded ones.
    """
    prior, play = own_state(check_rules(rules), state), Thrower(dice)
    after = recovered(rules, prior, play)
    rolls, steps = tuple(starmap(Roll, play.rolls)), tuple(steps_thrown(play.remarks))
    return Recovery(rules.name, after, prior, rolls, steps)
