"""What analysis, fights and paper may ask of a resolver. They never touch its memos."""

from __future__ import annotations

from collections.abc import Callable, Container
from fractions import Fraction
from typing import NamedTuple

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.shot import BEST, Shot, check_shot
from hulldown.core.state import UnitState
from hulldown.engine.explaining import working_of
from hulldown.engine.planner import Band, Planned, StateChances, checked
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series, count_state, with_best_weapon
from hulldown.results.working import Step
from hulldown.rules.matchup import Matchup, NoShot
from hulldown.rules.sheet import Sheet


class Gunner:
    """One firer keeping up its fire on one target. Later shots lack conditions that hold `once`.

    The best round is chosen once. The best gun, of those that are not `spent`, is chosen for each
    state of the firer, since it may lose one.
    """

    def __init__(
        self,
        rules: Resolver,
        shot: Shot,
        target: UnitState | None = None,
        spent: Container[str | None] = (),
    ) -> None:
        self.rules, planner, start = rules, rules._planner, state_of(rules, target)
        self._asked = check_shot(shot), start, spent
        self.opening = with_best_weapon(planner, *self._asked)
        lasting = planner.lasting(shot.conditions)
        self.later = self.opening if lasting is None else self.opening.but(conditions=lasting)
        self.parties = planner.parties(self.opening)
        self._seen: set[UnitState] = set()
        self._plans: dict[tuple[bool, UnitState | None], Planned | None] = {}

    def planned(self, *, opening: bool, firer: UnitState | None = None) -> Planned | None:
        """The plan of the opening shot or of a later one, or None for no shot."""
        if (opening, firer) not in self._plans:
            planner, (asked, target, spent) = self.rules._planner, self._asked
            shot = self.opening if opening else self.later
            if firer is not None and asked.gun == BEST:
                best = with_best_weapon(planner, asked.but(firer_state=firer), target, spent)
                shot = best.but(conditions=shot.conditions)
            elif firer is not None:
                shot = shot.but(firer_state=firer)
            self._plans[opening, firer] = planner.counted_from(shot)
        return self._plans[opening, firer]

    def fire(
        self, target: UnitState, *, opening: bool, firer: UnitState | None = None
    ) -> StateChances:
        """What one shot may leave of the target. By default the firer is as the shot says."""
        count_state(self._seen, target, self.rules.name)
        return states_after(self.rules, self.planned(opening=opening, firer=firer), target)

    def series(self, *, opening: bool = True, firer: UnitState | None = None) -> Series:
        """Its shots from the opening one, or from a later one."""
        plans = (self.planned(opening=now, firer=firer) for now in (opening, False))
        return Series(self.rules._planner, *plans)


def state_of(rules: Resolver, state: UnitState | None = None) -> UnitState:
    """A caller's state as the system's own class. None is a fresh unit."""
    return Resolver.state_of(rules, state)  # a plug-in may have a `state_of` of its own


def admit_target(rules: Resolver, target: Gun | Vehicle) -> None:
    """Refuse an entry that the system cannot shoot at."""
    rules._planner.admit_target(target)


def states_after(rules: Resolver, planned: Planned | None, target: UnitState) -> StateChances:
    """What one shot with this plan may leave of a target."""
    return rules._planner.chances(planned, target).states


def recoveries(rules: Resolver, state: UnitState) -> StateChances:
    """What a unit's rolls between turns may leave of it."""
    return rules._planner.recoveries(state)


def can_fire(rules: Resolver, shot: Shot) -> bool:
    """Whether the firer's state leaves it the use of its gun."""
    return rules._planner.firer_of(shot).can_fire


def looked_up(rules: Resolver, shot: Shot, range_m: float | Fraction) -> Matchup:
    """The shot at another range, with its names looked up."""
    return rules._planner.parties(shot).at(range_m)


def band_at(
    rules: Resolver, shot: Shot, range_m: float, read: Callable[[Planned], object] = id
) -> Band:
    """The shot's plan at this range, or None, after the ends of the band of ranges that share it.

    A plan may put off looking at the range, so `read` is given it before the band is taken.
    """
    planner = rules._planner
    if planner.by_lines:
        near, far, line = planner.firer_of(shot).band(range_m)
        target = planner.target(shot.target, shot.aspect, shot.conditions)
        return near, far, planner.meeting(line, target.line)
    matchup = looked_up(rules, shot, range_m)
    if planned := planner.worked_out(checked, rules.plan, matchup, planner.sheet(shot.conditions)):
        read(planned)
    return matchup.near, matchup.far, planned


def as_they_stand(rules: Resolver) -> Callable[[], Resolver]:
    """A function that gives the rules as they are now, even once they have a new table or data."""
    planner = rules._planner
    return lambda: planner.rules


def steps_of(rules: Resolver, shot: Shot) -> tuple[Step, ...]:
    """The numbers that the system's `plan` looks up for a shot."""
    return working_of(rules._planner, shot, rules._planner.fresh, ()).steps


class WhatIsRead(NamedTuple):
    """The `conditions` that planning a shot asks about, and whether it may turn on the `weapon`."""

    conditions: set[str]
    weapon: bool


def what_is_read(rules: Resolver, shot: Shot) -> WhatIsRead:
    matchup = looked_up(rules, shot, shot.range_m)
    sheet = Sheet(matchup.conditions)
    try:
        checked(rules.plan, matchup, sheet)
    except NoShot:
        return WhatIsRead(sheet.read, True)
    return WhatIsRead(sheet.read, "gun" in matchup.read)
