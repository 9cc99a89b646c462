"""The solver's states: each side's lineups, and the chance of each pair of them, round by round."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

from hulldown.engine.planner import Planned
from hulldown.fights.field import (
    Battlefield,
    Fates,
    Fighter,
    Lineup,
    ShotsByKind,
    first_choice,
    spread_shots,
)

MOST_LINEUP_PAIRS = 250_000  # one side's states times the other's
MOST_SOLVER_WORK = 60_000_000  # in all, counted in products of two chances
MOST_VOLLEY_WORK = 8_000_000  # of that, on what each volley may do

K = TypeVar("K", bound=Hashable)
Volley = tuple[ShotsByKind, ...]
LineupChances = dict[int, float]  # chances, by the number of a lineup
UnitChances = dict[Fighter | None, float]
_STAYS_OUT: UnitChances = {None: 1.0}  # a shot at a unit that is out already

WORK_PER_PAIR = 40  # the work of taking up a pair of lineups
# Chances this small are dropped. The limit on work keeps their sum under 1e-9.
_NEGLIGIBLE = 1e-17

# The second side's lineups, by the volley that it fired that round.
Replies = dict[Volley, LineupChances]


class TooBig(Exception):
    """The fight is past the solver's limits."""


class Budget:
    """Work is counted and not timed, so that a fight goes the same way on every machine."""

    def __init__(self) -> None:
        self.states = [1, 1]
        self.work = self._groundwork = 0

    def spend(self, work: int) -> None:
        self.work += work
        self.expect(0)

    def expect(self, work: float) -> None:
        """Give up now if this much more work would pass the limit."""
        if self.work + work > MOST_SOLVER_WORK:
            raise TooBig

    def foresee(self, work: int) -> None:
        """Spend work that is counted before it is done. None of it is wasted, so it costs half."""
        self.spend(work // 2)

    def prepare(self, work: int) -> None:
        """Spend work on finding what a volley does, which has a lower limit of its own."""
        self._groundwork += work
        self.spend(work)
        if (
            self._groundwork > MOST_VOLLEY_WORK
            or self.states[0] * self.states[1] > MOST_LINEUP_PAIRS
        ):
            raise TooBig


def add_scaled(total: dict[K, float], part: Mapping[K, float], weight: float) -> None:
    known = total.get
    for key, chance in part.items():
        total[key] = known(key, 0.0) + weight * chance


def merge_alike_states(field: Battlefield, budget: Budget) -> dict[Fighter | None, Fighter | None]:
    """For each state that a unit may reach, the one that stands for all that fight like it.

    Units that have the same shots, and are the same threat, start as one group. A group is split
    for as long as some shot, or recovery, sends its members to the groups with different chances.
    """
    phases = range(len(field.phases))
    events: dict[Fighter, dict[Planned | None, Fates]] = {}
    for unit, planned, fates in field.prospects(sum(field.lineups, ()), phases):
        budget.prepare(1000 if planned else 200 * len(phases))
        events.setdefault(unit, {})[planned] = fates

    def grouped(marks: Iterable[Hashable]) -> dict[Fighter | None, Fighter | None]:
        firsts: dict[Hashable, Fighter] = {}
        pairs = zip(events, marks, strict=True)
        return {None: None, **{unit: firsts.setdefault(mark, unit) for unit, mark in pairs}}

    def outlook(fates: Fates) -> Hashable:
        budget.prepare(20 * len(fates))
        chances: dict[Fighter | None, Fraction] = {}
        for after, chance in fates.items():
            group = alike[after]
            chances[group] = chances[group] + chance if group in chances else chance
        return frozenset((group, p.numerator, p.denominator) for group, p in chances.items())

    volleys = {unit: [field.shots(unit, phase) for phase in phases] for unit in events}
    ranks = dict.fromkeys(shots.rank for own in volleys.values() for shots in own if shots.rank)
    budget.prepare(10 * len(ranks) * len(events))
    alike = grouped((u.kind, *volleys[u], *(rank(u) for rank in ranks)) for u in events)
    while len(set(alike.values())) < len(alike):
        finer = grouped(
            (alike[unit], frozenset((cause, outlook(fates)) for cause, fates in theirs.items()))
            for unit, theirs in events.items()
        )
        if finer == alike:
            break
        alike = finer
    return alike


class Lineups:
    """One side's lineups, numbered as they are met, and what each volley may do to them."""

    def __init__(
        self,
        field: Battlefield,
        side: int,
        alike: Mapping[Fighter | None, Fighter | None],
        budget: Budget,
    ) -> None:
        self._field, self._side, self._alike, self._budget = field, side, alike, budget
        self._numbers: dict[Lineup, int] = {}
        self.lineups: list[Lineup] = []
        self.lost: list[int] = []
        self.broken: list[bool] = []
        self.struck = cache(self._spread if field.terms.aim == "spread" else self._focused)
        self.volley, self.after = cache(self._volley), cache(self._after)
        self.recovered, self._shot = cache(self._recovered), cache(self._one_shot)
        self._lots = cache(self._unit_lots)
        self._recovers = any(field.recovery(unit).keys() != {unit} for unit in alike if unit)
        self.start = self._number(tuple(filter(None, map(alike.get, field.lineups[side]))))

    def _number(self, lineup: Lineup) -> int:
        number = self._numbers.setdefault(lineup, len(self.lineups))
        if number == len(self.lineups):
            self.lineups.append(lineup)
            self.lost.append(self._field.sizes[self._side] - len(lineup))
            self.broken.append(self.lost[-1] >= self._field.breaking[self._side])
            self._budget.states[self._side] = number + 1
            self._budget.prepare(50)
        return number

    def _volley(self, number: int, phase: int) -> Volley:
        firing = () if self.broken[number] else self.lineups[number]
        return tuple(filter(None, [self._field.shots(unit, phase) for unit in firing]))

    def _unit_lots(self, planned: Planned | None, unit: Fighter) -> UnitChances:
        """What a shot, or with no plan its recovery, may leave of a unit."""
        lots: UnitChances = {}
        fates = self._field.hit(planned, unit) if planned else self._field.recovery(unit)
        for after, chance in fates.items():
            lots[self._alike[after]] = lots.get(self._alike[after], 0.0) + float(chance)
        return lots

    def _one_shot(self, shots: ShotsByKind, number: int) -> LineupChances:
        lineup = self.lineups[number]
        place = first_choice(shots, lineup)
        if place is None or not (planned := shots[lineup[place].kind]):
            return {number: 1.0}
        ahead, behind = lineup[:place], lineup[place + 1 :]
        return {
            self._number((*ahead, after, *behind) if after else ahead + behind): chance
            for after, chance in self._lots(planned, lineup[place]).items()
        }

    def _focused(self, volley: Volley, number: int) -> LineupChances:
        """What a volley may leave: its first shot, and then the rest as a shorter volley."""
        if not volley or not self.lineups[number]:
            return {number: 1.0}
        row: LineupChances = {}
        rest = volley[1:]
        for hit, chance in self._shot(volley[0], number).items():
            add_scaled(row, self.struck(rest, hit), chance)
        self._budget.prepare(40 + 3 * len(row))
        return row

    def _spread(self, volley: Volley, number: int) -> LineupChances:
        lineup = self.lineups[number]
        lots: list[UnitChances] = [{unit: 1.0} for unit in lineup]
        for place, planned in spread_shots(volley, lineup):
            before, lots[place] = lots[place], {}
            for unit, chance in before.items():
                add_scaled(lots[place], self._lots(planned, unit) if unit else _STAYS_OUT, chance)
            self._budget.prepare(10 + 10 * len(before))
        return self._together(lots)

    def _recovered(self, number: int) -> LineupChances:
        if not self._recovers:
            return {number: 1.0}
        return self._together(self._lots(None, unit) for unit in self.lineups[number])

    def _together(self, each: Iterable[UnitChances]) -> LineupChances:
        """The lineups that may result, given what may become of each unit."""
        lineups: dict[Lineup, float] = {(): 1.0}
        for lots in each:
            self._budget.prepare(10 + 6 * len(lineups) * len(lots))
            before, lineups = lineups, {}
            for after, chance in lots.items():
                longer = {(*units, after): p for units, p in before.items()} if after else before
                add_scaled(lineups, longer, chance)
        return {self._number(lineup): chance for lineup, chance in lineups.items()}

    def _after(self, volley: Volley, number: int) -> LineupChances:
        """The lineups that may start the next round."""
        struck = self.struck(volley, number)
        return self.rallied(struck) if self._recovers else struck

    def rallied(self, struck: LineupChances) -> LineupChances:
        row: LineupChances = {}
        for number, chance in struck.items():
            add_scaled(row, recovered := self.recovered(number), chance)
            self._budget.prepare(3 + len(recovered))
        return row


class Rounds:
    """The chance of each pair of lineups, carried forward a round at a time.

    `chances` holds the fights still going on, and `ended` those that are over. The second side's
    lineups are summed by the volley that they fire before that volley is applied, which is far less
    work than multiplying the two sides out.
    """

    def __init__(self, field: Battlefield) -> None:
        self.field, self._order, self.budget = field, field.terms.order, Budget()
        alike = merge_alike_states(field, self.budget)
        self.first, self.second = (Lineups(field, side, alike, self.budget) for side in (0, 1))
        self.chances: dict[int, LineupChances] = defaultdict(dict)
        self.chances[self.first.start][self.second.start] = 1.0
        self.ended: dict[tuple[int, int], float] = defaultdict(float)
        self.mean_rounds = 0.0
        self.replies = cache(self._replies)

    def _replies(self, volley: Volley, two: int, phase: int) -> Replies:
        second = self.second
        if self._order == "simultaneous":
            return {second.volley(two, phase): second.after(volley, two)}
        struck: Replies = defaultdict(dict)
        for hit, chance in second.struck(volley, two).items():
            struck[second.volley(hit, phase)][hit] = chance
        self.budget.prepare(20 * len(struck))
        return {reply: second.rallied(row) for reply, row in struck.items()}

    def is_over(self, one: int, two: int, phase: int) -> bool:
        first, second = self.first, self.second
        if first.broken[one] or second.broken[two]:
            return True
        ours, theirs = first.lineups[one], second.lineups[two]
        for side, number, enemies in ((first, one, theirs), (second, two, ours)):
            for shots in side.volley(number, phase):
                for enemy in enemies:
                    if shots.may_kill(enemy):
                        return False
        self.budget.spend(10 * WORK_PER_PAIR)
        return self.field.stalemate(ours + theirs, phase)

    def end(self, one: int, two: int, chance: float) -> None:
        self.ended[one, two] += chance

    def stop(self) -> None:
        """End every fight as it stands."""
        for one, row in self.chances.items():
            for two, chance in row.items():
                self.end(one, two, chance)
        self.chances.clear()

    def to_go(self) -> float:
        """How far the mean fight is from its end: 1 with no losses, and 0 when a side breaks."""
        (ours, theirs), first, second = self.field.breaking, self.first.lost, self.second.lost
        return sum(
            chance * max(0, 1 - max(first[one] / ours, second[two] / theirs))
            for one, row in self.chances.items()
            for two, chance in row.items()
        )

    def step(self, phase: int) -> None:
        """Fight one round."""
        before, self.chances = self.chances, defaultdict(dict)
        for one, row in before.items():
            volley, work = self.first.volley(one, phase), WORK_PER_PAIR + 5 * len(row)
            halfway: Replies = defaultdict(dict)
            for two, chance in row.items():
                if self.is_over(one, two, phase):
                    self.end(one, two, chance)
                elif chance > _NEGLIGIBLE:
                    self.mean_rounds += chance
                    for reply, theirs in self.replies(volley, two, phase).items():
                        add_scaled(halfway[reply], theirs, chance)
                        work += 5 + len(theirs)
            self.budget.spend(work)
            for reply, theirs in halfway.items():
                ours = self.first.after(reply, one)
                self.budget.spend(len(ours) * (3 + len(theirs)))
                for after, chance in ours.items():
                    add_scaled(self.chances[after], theirs, chance)
