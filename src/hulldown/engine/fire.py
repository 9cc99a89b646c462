"""What analysis, fights and paper may ask of a resolver. They never touch its memos."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.shot import BEST, Shot, check_shot
from hulldown.core.state import UnitState
from hulldown.engine.explaining import working_of
from hulldown.engine.planner import Band, Planned, StateChances, checked, parties_of
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series, count_state, loaded_for, series_of, without_best
from hulldown.engine.setup import borrowing_by_default, stands_alone
from hulldown.results.working import Step
from hulldown.rules.matchup import Matchup, NoShot
from hulldown.rules.sheet import Sheet
from hulldown.rules.weapons import NO_GUNS, Guns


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
        self.rules, planner, start = rules, rules._planner, state_of(rules, target)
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

    def planned(self, *, opening: bool, firer: UnitState | None = None) -> Planned | None:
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


def with_roll_to_hit(rules: Resolver) -> Resolver:
    """The rules, or if they start from a hit and were not told to, the same with a roll to hit."""
    if not rules.starts_from_hit or stands_alone(rules):
        return rules
    planner = rules._planner
    planner.aiming = planner.aiming or borrowing_by_default(rules)
    return planner.aiming  # type: ignore[no-any-return]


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
        return near, far, planner.meeting(line, planner.target_of(shot).line)
    matchup = looked_up(rules, shot, range_m)
    if planned := planner.worked_out(checked, rules.plan, matchup, planner.sheet(shot.conditions)):
        read(planned)
    return matchup.near, matchup.far, planned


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
