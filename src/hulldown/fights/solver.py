"""A fight with every path counted: round by round while rounds differ, and then all at once.

Its states are pairs of *lineups*, which are the units that each side has in action.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product, starmap
from typing import NamedTuple, TypeVar

from hulldown.dice.chains import cycles, visits
from hulldown.engine.planner import SharedPlan
from hulldown.fights.aim import Fighter, ShotsByKind, first_choice, spread_shots
from hulldown.fights.field import Battlefield, Fates, Lineup, Tallies
from hulldown.progress import Progress

MOST_A_SIDE = 100
MOST_UNIT_PAIRS = 2500  # one side's units times the other's
MOST_ROUNDS_FORECAST = 30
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


def solve(field: Battlefield, bar: Progress) -> Tallies:
    """The chance of each ending and of what each side has left, and the mean rounds; or TooBig."""
    (first, second), limit = field.lineups, field.terms.rounds
    if (
        limit == 0
        or field.ending(first, second) != "undecided"
        or field.stalemate(first + second, 0)
    ):
        return _tallied(field, [(first, second, 1.0)], 0.0)
    if max(len(first), len(second)) > MOST_A_SIDE or len(first) * len(second) > MOST_UNIT_PAIRS:
        raise TooBig
    rounds, fought = Rounds(field), 0
    last, budget = field.last if limit is None else limit, rounds.budget
    while rounds.chances and fought != last:
        before = budget.work
        rounds.step(min(fought, field.last))
        fought += 1
        bar.advance()
        # Give up early if the rounds to come, judged by the losses so far, cannot be afforded.
        each = (budget.work - before) / 2  # they grow cheaper as units are lost
        if not budget.affords(each * (ahead := min(last - fought, MOST_ROUNDS_FORECAST))):
            to_go = rounds.to_go()
            if not budget.affords(each * min(ahead, fought * to_go / max(1 - to_go, 1e-9))):
                raise TooBig
    if limit is None:
        _RepeatingRounds(rounds).run(bar)
    rounds.stop()
    ours, theirs = rounds.first.lineups, rounds.second.lineups
    ends = ((ours[one], theirs[two], chance) for (one, two), chance in rounds.ended.items())
    return _tallied(field, ends, rounds.mean_rounds)


def _tallied(
    field: Battlefield, ends: Iterable[tuple[Lineup, Lineup, float]], mean_rounds: float
) -> Tallies:
    found = Tallies()
    for first, second, chance in ends:
        for measure, value in field.facts(first, second):
            found[measure][value] += chance
    found["rounds"][mean_rounds] = 1
    return found


class Budget:
    """Work is counted and not timed, so that a fight goes the same way on every machine."""

    def __init__(self) -> None:
        self.states = [1, 1]
        self.work = self._groundwork = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_SOLVER_WORK:
            raise TooBig

    def affords(self, work: float) -> bool:
        return self.work + work <= MOST_SOLVER_WORK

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
    events: dict[Fighter, dict[SharedPlan | None, Fates]] = {}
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
        self._lots, self._like = cache(self._unit_lots), cache(self._first_like)
        self._habits: dict[Hashable, ShotsByKind] = {}
        self._units = list(filter(None, dict.fromkeys(alike.values())))
        self._recovers = any(field.fates(None, unit).keys() != {unit} for unit in alike if unit)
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
        volley = filter(None, [self._field.shots(unit, phase) for unit in firing])
        return tuple(map(self._like, volley))

    def _first_like(self, shots: ShotsByKind) -> ShotsByKind:
        """The first fire met that does just what this does, perhaps in another round."""
        return self._habits.setdefault(shots.habit(self._units, self._lots), shots)

    def _unit_lots(self, planned: SharedPlan | None, unit: Fighter) -> UnitChances:
        """What a shot, or with no plan its recovery, may leave of a unit."""
        lots: UnitChances = {}
        for after, chance in self._field.fates(planned, unit).items():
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
        row = self._shot(volley[0], number)
        if rest := volley[1:]:
            hits, row = row, {}
            for hit, chance in hits.items():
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


Cycle = list[int]  # lineups that can all lead to each other; most stand alone
# The second side's lineups, by the lineup that it fired at and by its volley.
PendingReplies = dict[tuple[int, Volley], LineupChances]


class _Reachable:
    """The unbroken lineups that one side may reach, and the volleys that it may face."""

    def __init__(self, side: Lineups, starts: Iterable[int]) -> None:
        self._side = side
        self.onward: dict[int, set[int]] = {}
        self.found: list[int] = []
        self.faced: Counter[Volley] = Counter()  # how many lineups each has been tried on
        self._meet(starts)

    def _meet(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if number not in self.onward and not self._side.broken[number]:
                self.onward[number] = set()
                self.found.append(number)

    def link(self, number: int, row: LineupChances) -> None:
        self.onward[number].update(row)
        self._meet(row)

    def untried(self, volleys: Iterable[Volley]) -> Iterator[tuple[Volley, int]]:
        for volley in volleys:
            while (tried := self.faced[volley]) < len(self.found):
                self.faced[volley] += 1
                yield volley, self.found[tried]


def _cycles_to_solve(rounds: Rounds) -> tuple[list[Cycle], list[Cycle]]:
    """Each side's cycles of lineups, in order; or TooBig if solving them would cost too much."""
    first, phase, budget = rounds.first, rounds.field.last, rounds.budget
    ours = _Reachable(first, rounds.chances)
    theirs = _Reachable(rounds.second, (two for row in rounds.chances.values() for two in row))
    left: dict[Volley, dict[Volley, set[int]]] = {}  # what a volley may leave, by the reply
    widths: Counter[Volley] = Counter()
    replies: dict[Volley, None] = {}
    size = 0
    while size < (size := len(ours.found) + len(theirs.found)):
        for one in ours.found:
            left.setdefault(first.volley(one, phase), defaultdict(set))
        for volley, two in theirs.untried(left):
            for reply, row in rounds.replies(volley, two, phase).items():
                theirs.link(two, row)
                left[volley][reply].update(row)
                replies[reply] = None
                widths[volley] += 10 + len(row)
        for reply, one in ours.untried(replies):
            ours.link(one, first.after(reply, one))
        budget.prepare(5 * size)
    both = cycles(ours.onward), cycles(theirs.onward)
    cubes = [sum(len(cycle) ** 3 for cycle in side) for side in both]
    budget.foresee(cubes[0] * cubes[1] // 4 + WORK_PER_PAIR * len(ours.found) * len(theirs.found))
    for cycle in both[0]:
        for one in cycle:
            volley = first.volley(one, phase)
            answers = left[volley].items()
            work = sum(len(first.after(reply, one)) * len(twos) for reply, twos in answers)
            budget.foresee(work + widths[volley] * (1 + len(cycle)))
    return both


class Split(NamedTuple):
    """Lineups' chances, parted into those that stay in the present cycle and those that leave."""

    staying: LineupChances
    leaving: LineupChances
    stays: float
    leaves: float

    @classmethod
    def of(cls, row: LineupChances, cycle: Cycle) -> Split:
        leaving = dict(row)
        staying = {number: leaving.pop(number) for number in cycle if number in leaving}
        return cls(staying, leaving, sum(staying.values()), sum(leaving.values()))


class _RepeatingRounds:
    """Solves the rounds that are all alike.

    A fight never returns to a pair of cycles that it has left, so each is settled once, in order.
    """

    def __init__(self, rounds: Rounds) -> None:
        self._rounds, self._phase = rounds, rounds.field.last
        self._cycles = _cycles_to_solve(rounds)
        self._cycle_of = [{n: cycle for cycle in side for n in cycle} for side in self._cycles]
        self._ours, self._theirs = cache(self._split_ours), cache(self._split_theirs)

    def _split_ours(self, reply: Volley, one: int) -> Split:
        return Split.of(self._rounds.first.after(reply, one), self._cycle_of[0][one])

    def _split_theirs(self, volley: Volley, two: int) -> list[tuple[Volley, LineupChances, Split]]:
        replies = self._rounds.replies(volley, two, self._phase).items()
        return [(reply, row, Split.of(row, self._cycle_of[1][two])) for reply, row in replies]

    def run(self, bar: Progress) -> None:
        """Carry every fight on until a side has broken, or neither can."""
        chances = self._rounds.chances
        for ones in bar.over(self._cycles[0]):
            rows = [chances[one] for one in ones]
            halfway: PendingReplies = defaultdict(dict)
            for twos in self._cycles[1]:
                if any(entering := [row.pop(two, 0.0) for row in rows for two in twos]):
                    self._settle(list(product(ones, twos)), entering, halfway)
            for (one, reply), row in halfway.items():
                for after, chance in self._ours(reply, one).leaving.items():
                    add_scaled(chances[after], row, chance)

    def _settle(
        self, pairs: list[tuple[int, int]], entering: list[float], later: PendingReplies
    ) -> None:
        """Count the rounds that start from each pair, and send on what comes of them."""
        rounds = self._rounds
        if len(pairs) == 1 and (leaves := self._leaves(*pairs[0])):  # as most are
            counts, endless = [entering[0] / leaves], 0.0
        else:
            counts, endless = visits(entering, *self._chain(pairs))
        if endless:  # a stalemate; every pair in a cycle has the same units left
            rounds.end(*pairs[0], endless)
        for (one, two), count in zip(pairs, counts, strict=True):
            if not count:
                continue
            rounds.mean_rounds += count
            for reply, row, theirs in self._theirs(rounds.first.volley(one, self._phase), two):
                add_scaled(later[one, reply], row, count)
                for after, chance in self._ours(reply, one).staying.items():
                    add_scaled(rounds.chances[after], theirs.leaving, count * chance)

    def _leaves(self, one: int, two: int) -> float:
        """The chance that a round from this pair ends outside its cycles."""
        chance, volley = 0.0, self._rounds.first.volley(one, self._phase)
        if not self._rounds.is_over(one, two, self._phase):
            for reply, _, theirs in self._theirs(volley, two):
                chance += theirs.leaves + theirs.stays * self._ours(reply, one).leaves
        return chance

    def _chain(self, pairs: list[tuple[int, int]]) -> tuple[list[list[float]], list[float]]:
        """From each pair, the chance of a step to each of the others, and of a step out."""
        rounds, places = self._rounds, {pair: place for place, pair in enumerate(pairs)}
        links = [[0.0] * len(pairs) for _ in pairs]
        for (one, two), place in places.items():
            if rounds.is_over(one, two, self._phase):
                continue
            for reply, _, theirs in self._theirs(rounds.first.volley(one, self._phase), two):
                for two_after, chance in theirs.staying.items():
                    for one_after, share in self._ours(reply, one).staying.items():
                        links[place][places[one_after, two_after]] += chance * share
        return links, list(starmap(self._leaves, pairs))
