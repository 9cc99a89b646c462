"""The limits that keep a written system's odds quick, and how near a system comes to them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from math import pow, prod
from operator import add, or_

from hulldown.dice.roller import MOST_IN_A_POOL, MOST_ROLLS
from hulldown.systems.written.checks import Fault
from hulldown.systems.written.keys import MOST_COUNTS, dice_in
from hulldown.systems.written.rulebook import Rulebook, Term

MOST_TIMES = 10  # unless they are a roll's total, which may be as great as a pool
MOST_WORK = 125_000  # branches, of which the odds try about so many in a second
_PART = 4  # setting up a `dice.part` takes as long as so many branches

Span = tuple[int, int]  # the least and the most


class Size:
    """Upper bounds on a system's shots, if each of its `ratings` keeps within a span."""

    def __init__(self, rules: Rulebook, ratings: Mapping[str, Span]) -> None:
        self._rules, self._ratings = rules, ratings
        self._counts = prod(counter.most + 1 for counter in rules.counters.values())
        self._total, self._spread = cache(self._span_of_total), cache(self._spread_of)
        self._starts, self._longest = cache(self._starts_of), cache(self._longest_from)
        self._run, self._ends = cache(self._ends_of_run), cache(self._ends_from)

    def faults(self) -> Iterator[Fault]:
        """The first is enough, and the later ones are slow to find in a system that is huge."""
        rules, fix = self._rules, "lower it, or take it from a roll that has a most"
        for name in rules.rolls:
            times = [term.of for term in rules.terms(name, "times")]
            most_times = MOST_IN_A_POOL if "total" in times else MOST_TIMES
            for key, limit in (("count", MOST_IN_A_POOL), ("times", most_times)):
                if (n := self._most(name, key)) > limit:
                    yield f"rolls.{name}.{key}", f"can be {n:,}, and has a limit of {limit}; {fix}"
            if set(times) == {"number"} and not self._most(name, "times"):
                yield f"rolls.{name}.times", "is under 1, so nothing would be thrown; raise it"
        if self._counts > MOST_COUNTS:
            problem = f"they can stand in {self._counts:,} ways, and the limit is {MOST_COUNTS}"
            yield "counters", f"{problem}; lower a most"
        if (throws := self._longest(rules.first)[0]) > MOST_ROLLS:
            yield "rolls", f"a shot may throw {throws:,} times, over {MOST_ROLLS}; use fewer times"
        if (work := self.work()) > MOST_WORK:
            problem = f"its odds may have {work:,} branches, over the limit of {MOST_WORK:,}"
            yield "rolls", f"{problem}; use fewer times, or smaller counters or pools"

    # What a number can come to, in any shot.

    def _span(self, terms: Iterable[Term]) -> Span:
        def ends(term: Term) -> list[int]:
            values: Iterable[int] = (0, 1) if term.is_test else (1,)
            if term.of in ("gun", "vehicle"):
                values = self._ratings[term.name]
            elif term.of in ("firer", "target"):
                values = 0, self._rules.counters[term.name].most
            elif term.of == "range":
                values = (self._rules.rolls[term.name].range or {}).values()
            elif term.of == "total":
                values = self._total(term.name)
            return [term.worth(value) for value in values]

        each = list(map(ends, terms))
        return sum(map(min, each)), sum(map(max, each))

    def _most(self, step: str, key: str) -> int:
        return max(0, self._span(self._rules.terms(step, key))[1])

    def _span_of_dice(self, name: str) -> Span:
        if not (roll := self._rules.rolls[name]).dice:
            return 0, 0
        if roll.count:
            worths, count = [0, 1, *self._rules.worths(name).values()], self._most(name, "count")
            return min(worths) * count, max(worths) * count
        sides, count = dice_in(roll.dice)
        return count, count * sides

    def _span_of_total(self, name: str) -> Span:
        roll = self._rules.rolls[name]
        added = self._span(() if roll.count else self._rules.terms(name, "add"))
        low, high = map(roll.bounded, map(add, self._span_of_dice(name), added))
        return low, high

    # In how many ways one shot can go.

    def _spread_of(self, term: Term) -> int:
        """How far apart the values of a term can be, within one shot."""
        if term.of == "target":
            return abs(term.worth(self._rules.counters[term.name].most))
        if term.of != "total":
            return 0
        (low, high), (least, most) = self._span_of_dice(term.name), self._total(term.name)
        added = sum(map(self._spread, self._rules.terms(term.name, "add")))
        return min(most - least, high - low + added)

    def _starts_of(self, step: str, but: str = "") -> int:
        """The ways that the sums can stand on reaching a step, leaving out one of its own."""
        onward = self._rules.onward(step)
        thrown = defaultdict[object, list[Term]](list)  # by sum, the totals that it has by now
        for each, term in self._rules.uses("total"):
            if each.step in onward and term.name not in onward and each[:2] != (step, but):
                thrown[each].append(term)
        by_total = {t.name: self._spread(t) + 1 for terms in thrown.values() for t in terms}
        by_sum = [sum(map(self._spread, terms)) + 1 for terms in thrown.values()]
        return min(prod(by_total.values()), prod(by_sum))

    def _branches(self, name: str) -> Counter[str]:
        """Of a roll, and those that run on from it: by the step that each stops at."""
        rules, (low, high) = self._rules, self._span_of_dice(name)
        each = [self._run(s) if s in rules.running_on else Counter([s]) for s in rules.after(name)]
        if not rules.wiring[name].total:
            return reduce(add if high > low else or_, each)
        return Counter({step: n * (high - low + 1) for step, n in reduce(or_, each).items()})

    def _ends_of_run(self, name: str) -> Counter[str]:
        return Counter({s: min(n, self._starts(s)) for s, n in self._branches(name).items()})

    def _once(self, step: str) -> int:
        """The branches of one pass from a step to the end."""
        stops = self._run(step) if step in self._rules.rolls else Counter(self._rules.after(step))
        return sum(n * self._ends(stop) for stop, n in stops.items()) or 1

    def _ends_from(self, step: str) -> int:
        """The outcomes and states that a step can end in, with its repeats."""
        ways: int = self._once(step) ** max(1, self._most(step, "times"))
        return min(ways, self._counts * (len(self._rules.effects) + 4))

    def work(self) -> int:
        """The branches that one shot's odds try. The weights are fitted to timed runs."""
        rules, work = self._rules, 0.0
        states = min(self._counts * (1 + rules.immobilises), self._ends(rules.first))
        changing = [*rules.effects, *(name for name, roll in rules.rolls.items() if roll.times)]
        later = {each for step in changing for each in rules.onward(step)[1:]}
        after_effects = {after for effect in rules.effects for after in rules.after(effect)}
        for name in rules.rolls:
            starts, times = self._starts(name, "times"), self._most(name, "times")
            first_met = states if name in later else 1  # the states that the target may be in
            met = states if times > 1 else first_met
            counters = prod(self._spread(term) + 1 for _, term in rules.wiring[name].counters)
            (low, high), parts = self._span_of_dice(name), starts * min(met, counters)
            work += parts * (_PART + self._branches(name).total())  # in `_rolls`
            dice = 5 + self._most(name, "count")
            varies = any(each.step == name for each, _ in rules.uses("total", "target"))
            work += (parts if varies else 1) * (high - low) * dice / 15  # in `_roll`
            if name not in rules.running_on or name in (rules.first, *after_effects):
                work += starts * met * (_PART + self._once(name))  # in `_once`
            if times > 1:  # in `_volley`
                ends = self._ends(name)
                work += starts * first_met * times * ends * min(self._once(name), ends) / 2
        # The weights are whole numbers, which grow with every die.
        return round(work * (1 + pow(self._longest(rules.first)[1] / 5000, 1.6)))

    def _longest_from(self, step: str) -> tuple[int, int]:
        """The most throws from a step to the end, and the most bits that it takes to count them."""
        onward = [(0, 0), *map(self._longest, self._rules.after(step))]
        throws, bits = map(max, zip(*onward, strict=True))
        if (roll := self._rules.rolls.get(step)) and roll.dice:
            (sides, count), own = dice_in(roll.dice), 2 if roll.reroll else 1
            throws += own
            bits += own * sides.bit_length() * max(count, self._most(step, "count"))
        times = max(1, self._most(step, "times"))
        return throws * times, bits * times
