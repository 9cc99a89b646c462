"""Exact odds: rerun a procedure down every branch, with integer weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from typing import Any, NamedTuple, TypeVar

import attrs

from hulldown.dice.roller import ENDLESS, MOST_ROLLS, Numbers, Roller, Value, check_dice
from hulldown.errors import DiceError

T = TypeVar("T")
MOST_BRANCHES = 500_000
_SCALARS = int, str, Fraction


class Spread(NamedTuple):
    """What can come up, each value with its weight, and the sum of those weights."""

    weights: tuple[tuple[Any, int], ...]
    total: int


def _spread_of(weights: Mapping[Any, int]) -> Spread:
    return Spread(tuple(weights.items()), sum(weights.values()))


def _sum_spread(die: Mapping[int, int], count: int) -> Spread:
    """The totals of so many like dice, from the ways that one has to show each value."""
    ways = {0: 1}
    for _ in range(count):
        before, ways = ways, defaultdict(int)
        for total, weight in before.items():
            for value, faces in die.items():
                ways[total + value] += weight * faces
    return _spread_of(ways)


@lru_cache(maxsize=64)
def _total_spread(sides: int, count: int) -> Spread:
    check_dice(sides, count)
    return _sum_spread(dict.fromkeys(range(1, sides + 1), 1), count)


def _pool_spread(count: int, worths: tuple[int, ...], reroll: frozenset[int]) -> Spread:
    sides, again, die = len(worths), len(reroll), defaultdict[int, int](int)
    for face, worth in enumerate(worths, 1):
        # Of all pairs of throws, those that end on this face: at once, or after a reroll.
        pairs = (0 if face in reroll else sides) + again
        die[worth] += pairs if reroll else 1
    return _sum_spread(die, count)


class TypedKey(tuple[Any, ...]):
    """Values as the key of a cache. `Solid(4) == Blast(4)` as tuples, but not as keys."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: Any) -> bool:
        equal = tuple.__eq__(self, other) is True
        return equal and (type(other) is not TypedKey or _same_types(self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def _same_types(ones: Iterable[Any], others: Iterable[Any]) -> bool:
    """Whether equal values, taken in pairs, are of the same types all the way down."""
    for one, other in zip(ones, others):  # noqa: B905 (a keyword doubles the cost of a zip)
        if one is other:
            continue
        kind = type(one)
        if kind is not type(other):  # a number that knows its origin is still just a number
            if getattr(one, "plain_type", kind) is not getattr(other, "plain_type", type(other)):
                return False
        elif isinstance(one, tuple):
            if not _same_types(one, other):
                return False
        elif not isinstance(one, _SCALARS) and not _same_types(*_contents(one, other)):
            return False
    return True


def _contents(one: Any, other: Any) -> tuple[Iterable[Any], Iterable[Any]]:
    """What two equal sets, mappings or records hold, in matching order."""
    if isinstance(one, frozenset):
        return one, map({item: item for item in other}.get, one)
    if isinstance(one, Mapping):
        return one.values(), map(other.get, one)
    kind = type(one)
    names = attrs.fields_dict(kind) if attrs.has(kind) else getattr(one, "__dataclass_fields__", ())
    return [getattr(one, n, None) for n in names], [getattr(other, n, None) for n in names]


def typed_cache(call: Callable[..., T], size: int) -> Callable[..., T]:
    """A cache for `call(function, *arguments)` that tells apart the types in the arguments."""
    cached = lru_cache(size)(lambda function, key: call(function, *key))
    return lambda function, *arguments: cached(function, TypedKey(arguments))


class Enumerator:
    """Works procedures out exactly, and remembers so many of the `parts` that they share."""

    def __init__(self, parts: int = 2048) -> None:
        self.part = typed_cache(self.spread, parts)
        self.pools = lru_cache(maxsize=2048)(_pool_spread)
        self.margins = lru_cache(maxsize=256)(lambda *pools: _spread_of(margins(*pools)))

    def spread(self, procedure: Callable[..., Hashable], *arguments: Hashable) -> Spread:
        """Every value of `procedure(*arguments, dice)`, with its weight."""
        branch = _Branch(self)
        tally: dict[TypedKey, dict[int, int]] = {}  # for each value, its ways by their denominator
        for _ in range(MOST_BRANCHES):
            ways = tally.setdefault(TypedKey([procedure(*arguments, branch)]), {})
            ways[branch.out_of] = ways.get(branch.out_of, 0) + branch.weight
            if not branch.advance():
                break
        else:
            raise DiceError(f"it has over {MOST_BRANCHES:,} branches; merge some with dice.part()")
        total = lcm(*{out_of for ways in tally.values() for out_of in ways})
        weights = [
            (value, sum([count * (total // out_of) for out_of, count in ways.items()]))
            for (value,), ways in tally.items()
        ]
        return Spread(tuple(weights), sum([weight for _, weight in weights]))


class _Branch(Roller):
    """Answers each roll with one of its values. `advance` goes through every sequence of them."""

    __slots__ = ("_depth", "_enumerator", "_picks", "_spreads", "out_of", "weight")

    def __init__(self, enumerator: Enumerator) -> None:
        self._enumerator = enumerator
        self._spreads: list[Spread] = []
        self._picks: list[int] = []
        self._depth = 0
        self.weight = self.out_of = 1

    def advance(self) -> bool:
        """Move to the next branch, if there is one."""
        picks, spreads = self._picks, self._spreads
        self._depth = 0
        self.weight = self.out_of = 1
        while picks:
            picks[-1] += 1
            if picks[-1] < len(spreads[-1].weights):
                return True
            del picks[-1], spreads[-1]
        return False

    def _pick(self, work_out: Callable[..., Spread], *question: Hashable) -> Any:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._picks):  # a roll that this branch has not reached before
            if depth >= MOST_ROLLS:
                raise DiceError(ENDLESS)
            self._spreads.append(work_out(*question))
            self._picks.append(0)
        weights, total = self._spreads[depth]
        value, weight = weights[self._picks[depth]]
        self.weight *= weight
        self.out_of *= total
        return value

    def roll(self, label: str, sides: int, count: int = 1) -> int:
        total: int = self._pick(_total_spread, sides, count)
        return total

    def _pool(self, label: str, count: int, worths: tuple[int, ...], reroll: frozenset[int]) -> int:
        total: int = self._pick(self._enumerator.pools, count, worths, reroll)
        return total

    def pair_off(self, ours: tuple[str, int], theirs: tuple[str, int], sides: int) -> int:
        margin: int = self._pick(self._enumerator.margins, ours[1], theirs[1], sides)
        return margin

    def part(self, procedure: Callable[[Numbers, Roller], Value], numbers: Numbers) -> Value:
        value: Value = self._pick(self._enumerator.part, procedure, numbers)
        return value

    def say(self, template: str, *values: object) -> None:
        """Does nothing: nobody reads the explanation of a branch."""

    def note(self, template: str, /, *values: object, **steps: object) -> None:
        """Does nothing, as `say` does."""


def margins(ours: int, theirs: int, sides: int) -> dict[int, int]:
    """In how many of all throws each margin (won less lost) comes up.

    Deal out the faces from the highest down, counting the dice that each side has placed. A pair
    goes to the side that fills its place with an earlier face than the other does.
    """
    check_dice(sides, ours)
    check_dice(sides, theirs)
    pairs = min(ours, theirs)
    # The counts for all margins are digits of one big int, so a shift moves them all at once.
    digit = (sides ** (ours + theirs)).bit_length()
    placed = {(0, 0): 1 << digit * pairs}
    settled = 0
    for face in range(sides, 0, -1):
        following: dict[tuple[int, int], int] = defaultdict(int)
        for (had_a, had_b), counts in placed.items():
            decided = max(had_a, had_b)
            for a in range(had_a, ours + 1):
                counts_a = counts * comb(ours - had_a, a - had_a)
                for b in range(had_b, theirs + 1):
                    ways = counts_a * comb(theirs - had_b, b - had_b)
                    lead, trail = (a, b) if a > b else (b, a)
                    won = min(lead, pairs) - max(trail, decided)
                    if won > 0:
                        ways = ways << digit * won if a > b else ways >> digit * won
                    if lead >= pairs:  # every pair is decided; the rest show any lower face
                        settled += ways * (face - 1) ** (ours - a + theirs - b)
                    else:
                        following[a, b] += ways
        placed = following
    digits = [settled >> digit * place & (1 << digit) - 1 for place in range(2 * pairs + 1)]
    return {place - pairs: ways for place, ways in enumerate(digits) if ways}
