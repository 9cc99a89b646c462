"""Markov chains: solved exactly in Fractions, or one cycle of states at a time in floats."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import inf, lcm, prod
from threading import Lock
from typing import Any, Generic, TypeVar

from hulldown.errors import ShotError
from hulldown.numeric import printable, whole_number
from hulldown.spelling import quoted

S = TypeVar("S")
Destination = int | str  # a state's number, or the name of an ending

STUCK = "stuck"  # the ending of a chain that never ends
# The mean length adds up just as the chance of an ending does, so it is solved as one.
STEPS = "steps"
MOST_CHAIN_STATES = 50_000
_MOST_CHAIN_WORK = 5_000_000  # roughly, products of short fractions
_MOST_LINKS = 500_000
_TOO_BIG = "cannot be solved exactly: its states are too many or too tangled"
_MOST_BITS = 4 * 10**11  # roughly, bits added up while stepping
Link = tuple[Destination, Fraction]


class Chain(Generic[S]):
    """States, and where one step may lead from each. It is explored only as far as is asked."""

    def __init__(self, start: S, step: Callable[[S], Iterable[tuple[S | str, Fraction]]]) -> None:
        self._step, self._lock = step, Lock()
        self._states, self._numbers = [start], {start: 0}
        self._depths = [0]  # the fewest steps that reach each state
        self.rows: list[tuple[Link, ...]] = []
        self._links = 0

    def __getstate__(self) -> dict[str, Any]:
        with suppress(ShotError):
            self._explore()
        whole = len(self.rows) == len(self._states)  # if so, the step function need not be pickled
        return {**vars(self), "_lock": None, "_step": None if whole else self._step}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=Lock())

    def _explore(self, steps: float = inf) -> None:
        states, numbers, depths, rows = self._states, self._numbers, self._depths, self.rows
        with self._lock:
            while len(rows) < len(states) and depths[len(rows)] < steps:
                if len(states) > MOST_CHAIN_STATES:
                    raise ShotError(
                        f"cannot be solved exactly: it has over {MOST_CHAIN_STATES:,} states"
                    )
                row: dict[Destination, Fraction] = {}
                for after, chance in self._step(states[len(rows)]):
                    if isinstance(after, str):
                        place: Destination = after
                    elif (place := numbers.setdefault(after, len(states))) == len(states):
                        states.append(after)
                        depths.append(depths[len(rows)] + 1)
                    row[place] = row[place] + chance if place in row else chance
                if self._links + len(row) > _MOST_LINKS:
                    raise ShotError(_TOO_BIG)
                self._links += len(row)
                rows.append(tuple(row.items()))

    def check_beside(self, other: Chain[Any], steps: int | None) -> None:
        """Refuse at once to run two chains side by side, for so many `steps` or to the end.

        Their links multiply. Where both have cycles, so do those: cutting a state out of one fills
        its row in, and lengthens its fractions. The 4,000 is fitted to timed duels.
        """
        work, tangles, bits = 1, [], 0
        for chain in (self, other):
            chain._explore(inf if steps is None else steps)
            links = [chance for row in chain.rows for _, chance in row]
            work *= len(links)
            bits = max([bits, *(chance.denominator.bit_length() for chance in links)])
            groups = cycles(dict(enumerate(map(dict, chain.rows)))) if steps is None else []
            tangles.append(max(map(len, groups), default=0))
        if work * (1 + min(tangles) ** 2 * prod(tangles) * bits / 4000) > _MOST_LINKS:
            raise ShotError(_TOO_BIG)

    def solve(self) -> dict[Destination, Fraction]:
        """The chance of each ending and, under STEPS, the mean length (if none is STUCK)."""
        *_, (_, endings, _) = self._cut_out()
        return {ending: printable(value) for ending, value in endings.items()}

    def mean_lengths(self) -> dict[S, Fraction | float]:
        """The mean length from each state, which is infinite if it may never end."""
        means: dict[Destination, Fraction | float] = {STEPS: Fraction(1), STUCK: inf}
        for state, row, leaves in reversed(list(self._cut_out())):
            onward = (chance * means[after] for after, chance in row.items() if after in means)
            means[state] = sum(onward) / leaves
        return {state: means[number] for number, state in enumerate(self._states)}

    def _cut_out(self) -> Iterator[tuple[int, dict[Destination, Fraction], Fraction | int]]:
        """Each state's number, where it leads, and its chance of leaving; and last, the endings.

        Each state in turn is cut out, and what led into it is sent on to where it led. In the order
        of `_downstream`, a chain with no cycles costs one product for each of its links.
        """
        self._explore()
        rows = {n: {**dict(row), STEPS: Fraction(1)} for n, row in enumerate(self.rows)}
        rows[-1] = {0: Fraction(1)}
        into: dict[Destination, set[int]] = defaultdict(set)
        for state, row in rows.items():
            for after in row:
                into[after].add(state)
        work = 0
        for state in _downstream({n: dict(row) for n, row in enumerate(self.rows)}):
            row = rows.pop(state)
            leaves = 1 - row.pop(state, 0)
            if not leaves:
                row, leaves = {STUCK: Fraction(1)}, 1
            for before in into.pop(state) & rows.keys():
                onward = rows[before]
                share = onward.pop(state) / leaves
                for after, chance in row.items():
                    onward[after] = onward.get(after, 0) + share * chance
                    into[after].add(before)
                bits = share.denominator.bit_length()
                work += len(row) * (1 + bits // 200 + (bits // 500) ** 2)
            if work > _MOST_CHAIN_WORK:
                raise ShotError(_TOO_BIG)
            yield state, row, leaves
        yield -1, rows[-1], 1

    def within(self, steps: object, what: str) -> dict[Destination, Fraction]:
        """The chance of each ending within so many steps."""
        count = whole_number(steps, 0)
        if count is None:
            raise ShotError(f"{what} are counted in whole numbers from 0 up, not {quoted(steps)}")
        self._explore(count)
        reached = self.rows[: bisect_left(self._depths, count)]
        links = [link for row in reached for link in row]
        if not any(isinstance(after, str) for after, _ in links):
            return {}
        # Integer weights over one denominator: Fractions would take a gcd at every sum.
        unit = lcm(*{chance.denominator for _, chance in links})
        if count**2 * len(links) * unit.bit_length() > _MOST_BITS:
            raise ShotError(
                f"{quoted(count)} {what} are too many to work out exactly; ask for fewer"
            )
        rows = [[(after, int(chance * unit)) for after, chance in row] for row in reached]
        weights: dict[Destination, int] = {0: 1}
        for _ in range(count):
            before, weights = weights, defaultdict(int)
            for place, weight in before.items():
                for after, ways in rows[place] if isinstance(place, int) else [(place, unit)]:
                    weights[after] += weight * ways
        endings = (place for place in weights if isinstance(place, str))
        return {ending: printable(Fraction(weights[ending], unit**count)) for ending in endings}


def _downstream(onward: Mapping[int, Iterable[Any]]) -> list[int]:
    """The states, each before those that it leads to, as far as cycles allow."""
    finished, seen, path = [], set(), [(-1, iter(onward))]
    while path:
        for after in path[-1][1]:
            if after in onward and after not in seen:
                seen.add(after)
                path.append((after, iter(onward[after])))
                break
        else:
            finished.append(path.pop()[0])
    return finished[-2::-1]


def cycles(onward: Mapping[int, Collection[Any]]) -> list[list[int]]:
    """The states in groups that can all reach each other, each before the groups it leads to.

    This is Kosaraju's method. Links to states that are not among the keys are ignored.
    """
    back: dict[int, list[int]] = defaultdict(list)
    for state, links in onward.items():
        for after in links:
            back[after].append(state)
    groups, waiting = [], set(onward)
    for state in _downstream(onward):
        if state in waiting:
            waiting.remove(state)
            groups.append(group := [state])
            for member in group:
                found = [before for before in back[member] if before in waiting]
                waiting.difference_update(found)
                group += found
    return groups


def visits(
    entering: list[float], links: list[list[float]], exits: list[float]
) -> tuple[list[float], float]:
    """The mean visits to each state of a group, and the chance of never leaving it.

    It takes the chance of entering at each state, of each step within the group, and of a step
    out of it, and uses the three lists up. Each state in turn is cut out, and what led into it is
    sent on to where it led. Nothing is subtracted, so a tiny chance of leaving keeps its digits.
    """
    size, leaves = len(entering), []
    for state, row in enumerate(links):
        rest = state + 1
        onward = row[rest:]
        leaves.append(leaving := exits[state] + sum(onward))
        for later in range(rest, size):
            theirs = links[later]
            if not leaving:  # this state is never left, so a step into it leaves the others
                exits[later] += theirs[state]
                continue
            entering[later] += entering[state] * row[later] / leaving
            if share := theirs[state] / leaving:
                exits[later] += share * exits[state]
                theirs[rest:] = [p + share * q for p, q in zip(theirs[rest:], onward, strict=True)]
    counts, trapped = [0.0] * size, 0.0
    for state in reversed(range(size)):
        arriving = entering[state]
        for later in range(state + 1, size):
            arriving += counts[later] * links[later][state]
        if leaves[state]:
            counts[state] = arriving / leaves[state]
        else:
            trapped += arriving
    return counts, trapped
