"""What games, analysis, fights and paper may ask of a resolver. They never touch its memos."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import starmap

from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.shot import BEST, Shot, check_shot
from hulldown.core.state import UnitState
from hulldown.dice.roller import Roll, Thrower
from hulldown.dice.sources import Dice
from hulldown.engine.explaining import working_of
from hulldown.engine.matchup import Matchup, NoShot
from hulldown.engine.planner import Band, SharedPlan, StateChances, checked, parties_of
from hulldown.engine.resolver import Resolver, Rules, as_rules, recovered
from hulldown.engine.result import Recovery
from hulldown.engine.returns import own_state
from hulldown.engine.series import Series, count_state, loaded_for, series_of, without_best
from hulldown.engine.weapons import NO_GUNS, Guns
from hulldown.engine.working import Sheet, Step, steps_thrown


class Gunner:
    """One firer keeping up its fire on one target. Later shots lack conditions that hold `once`.

    The gun and round are chosen for the target as it starts, from the guns that are not `spent`.
    They are chosen again for each state of the firer, since it may lose a gun.

    Attributes:
        opening, later: The shots, with what was chosen in place of "best".
        loading: The gun and round of the `parties`. One that was neither named nor chosen is None.
    """

    def __init__(
        self,
        rules: Resolver,
        shot: Shot,
        target: UnitState | None = None,
        spent: Guns = NO_GUNS,
    ) -> None:
        self.rules, planner, start = rules, rules._planner, rules.state_of(target)
        self._asked = check_shot(shot), start, spent
        firer, struck = loaded_for(planner, *self._asked)
        self.parties, self.loading = parties_of(firer, struck), firer.asked
        self.opening, lasting = without_best(shot, firer.asked), planner.lasting(shot.conditions)
        self.later = self.opening if lasting is None else self.opening.but(conditions=lasting)
        self._seen: set[UnitState] = set()
        self._series: dict[UnitState | None, Series] = {}

    def choice_in_words(self) -> str:
        """Such as "its 75 mm M2 with HE": the gun and the round, so far as we chose them."""
        shot, words = self._asked[0], []
        if loaded := self.parties.loaded:
            guns = guns_of(self.parties.firer)
            if len(guns) > 1 and (shot.gun == BEST or (shot.gun is None and loaded[0] != guns[0])):
                words.append(f"its {loaded[0].name}")
            if self.loading.ammo and shot.ammo in (None, BEST):
                words.append(loaded[1].upper())
        return " with ".join(words)

    def planned(self, *, opening: bool, firer: UnitState | None = None) -> SharedPlan | None:
        """The plan of the opening shot or of a later one, or None for no shot."""
        return self.series(opening=opening, firer=firer).opening

    def fire(
        self, target: UnitState, *, opening: bool, firer: UnitState | None = None
    ) -> StateChances:
        """What one shot may leave of the target. By default the firer is as the shot says."""
        count_state(self._seen, target, self.rules.name)
        return states_after(self.rules, self.planned(opening=opening, firer=firer), target)

    def series(self, *, opening: bool = True, firer: UnitState | None = None) -> Series:
        """Its shots from the opening one, or from a later one."""
        if firer not in self._series:
            planner, (asked, target, spent) = self.rules._planner, self._asked
            shot = asked if firer is None else asked.but(firer_state=firer)
            ready, struck = loaded_for(planner, shot, target, spent)
            series = series_of(planner, shot, ready, struck)
            if ready.loaded and ready.loaded[0].id in spent:
                series = Series(planner, None, None)
            self._series[firer] = series
        series = self._series[firer]
        return series if opening else series._replace(opening=series.later)


def worth(rules: Rules, shot: Shot, state: UnitState | None = None) -> float:
    """How good a shot is, for a computer opponent: one over the mean shots to kill. It is cached.

    It is 0 if there is no shot, if the kill may never come, or if the target is out of action.

    Args:
        rules: A system, from `resolver` or by name.
        shot: Who would fire at what.
        state: The target's harm so far. By default it is fresh.
    """
    planner = as_rules(rules)._planner
    prior = planner.fresh if state is None else own_state(planner.rules, state)
    series = series_of(planner, shot, *loaded_for(planner, check_shot(shot), prior))
    return planner.remembered(Series.worth, series, prior)


def between_turns(rules: Rules, state: UnitState, dice: Dice | None = None) -> Recovery:
    """Make a unit's rolls between turns, as `rules.end_turn` does, and keep them for a log.

    Args:
        rules: A system, from `resolver` or by name.
        state: The unit's harm.
        dice: Such as `RandomDice(seed)`. By default, unseeded ones.
    """
    rules = as_rules(rules)
    prior, play = rules.state_of(state), Thrower(dice)
    after = recovered(rules, prior, play)
    rolls, steps = tuple(starmap(Roll, play.rolls)), tuple(steps_thrown(play.remarks))
    return Recovery(rules.name, after, prior, rolls, steps)


def once_for(rules: Resolver, make: Callable[[Resolver], Resolver]) -> Resolver:
    """`make(rules)`, which is kept with the memos of the rules, so that its own are kept too."""
    return rules._planner.made_once(make)  # type: ignore[no-any-return]


def admit_target(rules: Resolver, target: Gun | Vehicle) -> None:
    """Refuse an entry that the system cannot shoot at."""
    rules._planner.admit_target(target)


def states_after(rules: Resolver, planned: SharedPlan | None, target: UnitState) -> StateChances:
    """What one shot with this plan may leave of a target."""
    return rules._planner.chances(planned, target).states


def recoveries(rules: Resolver, state: UnitState) -> StateChances:
    """What a unit's rolls between turns may leave of it."""
    return rules._planner.recoveries(state)


def looked_up(rules: Resolver, shot: Shot, range_m: float | Fraction) -> Matchup:
    """The shot at another range, with its names looked up."""
    planner = rules._planner
    return parties_of(planner.firer_of(shot), planner.target_of(shot)).at(range_m)


def band_at(
    rules: Resolver, shot: Shot, range_m: float, read: Callable[[SharedPlan], object] = id
) -> Band:
    """The shot's plan at this range, or None, after the ends of the band of ranges that share it.

    A plan may put off looking at the range, so `read` is given it before the band is taken.
    """
    planner = rules._planner
    if planner.by_lines:
        near, far, line = planner.firer_of(shot).band(range_m)
        return near, far, planner.meeting(line, planner.target_of(shot).line)
    matchup = looked_up(rules, shot, range_m)
    if planned := planner.worked_out(checked, rules.plan, matchup, planner.sheet(shot.conditions)):
        read(planned)
    return matchup.near, matchup.far, planned


def steps_of(rules: Resolver, shot: Shot) -> tuple[Step, ...]:
    """The numbers that the system's `plan` looks up for a shot."""
    return working_of(rules._planner, shot, rules._planner.fresh, ()).steps


def what_is_read(rules: Resolver, shot: Shot) -> tuple[set[str], bool]:
    """The conditions that planning a shot asks about, and whether it may turn on the gun."""
    matchup = looked_up(rules, shot, shot.range_m)
    sheet = Sheet(matchup.conditions)
    try:
        checked(rules.plan, matchup, sheet)
    except NoShot:
        return sheet.read, True
    return sheet.read, "gun" in matchup.read
