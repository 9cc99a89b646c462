"""The bands that best turn some figures into the ratings that go with them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, count, pairwise
from operator import add

from hulldown.core.mappings import Row
from hulldown.numeric import Exact, simplest

Point = tuple[Exact, int]  # a figure in millimetres, and its rating


def best_bands(points: Sequence[Point]) -> Row[Exact, int]:
    """The rising or the falling bands that are out by the fewest places, and then least often.

    Places are counted along the ratings in use, so that one wild rating cannot drag the rest.
    """
    points = _without_wild_ends(points)
    ratings = sorted({rating for _, rating in points})
    rising, falling = _best_path(points, ratings), _best_path(points, ratings[::-1])
    _, path = min(rising, falling, key=lambda each: each[0])
    steps = ((low, high, now) for (low, was), (high, now) in pairwise(path) if now != was)
    return Row([(0, path[0][1]), *((_edge(low, high), now) for low, high, now in steps)])


def _without_wild_ends(points: Sequence[Point]) -> Sequence[Point]:
    """A lone rating that is further from the rest than they are wide is taken for a typo."""
    uses = Counter(rating for _, rating in points)
    for end, near, *rest in (sorted(uses), sorted(uses, reverse=True)) if len(uses) > 3 else ():
        if uses[end] == 1 and abs(end - near) > abs(near - rest[-1]):
            return [point for point in points if point[1] != end]
    return points


def _best_path(points: Sequence[Point], ratings: list[int]) -> tuple[int, list[Point]]:
    """A rating for each figure, never going back along the `ratings`; after its cost."""
    places, given = {rating: n for n, rating in enumerate(ratings)}, defaultdict(list)
    for mm, rating in sorted(points):
        given[mm].append(places[rating])
    # For each figure and place, the least cost of a path that ends there.
    costs, weight = [[0] * len(ratings)], len(points) + 1
    for wanted in given.values():
        own = (sum(abs(n - at) * weight + (n != at) for at in wanted) for n in places.values())
        costs.append(list(map(add, accumulate(costs[-1], min), own)))
    path, place = [], len(ratings) - 1
    for mm, row in zip(reversed(given), reversed(costs), strict=False):
        place = min(range(place + 1), key=row.__getitem__)
        path.append((mm, ratings[place]))
    return min(costs[-1]), path[::-1]


def _edge(low: Exact, high: Exact) -> Exact:
    """Halfway between two figures, with as few decimals as will part them."""
    edges = (round(Fraction(low + high, 2), digits) for digits in count())
    return simplest(next(edge for edge in edges if low < edge <= high))


def places_out(pairs: Iterable[tuple[int, int]], ratings: Iterable[int]) -> int:
    """In all, how many places apart the two ratings of each pair are."""
    places = {rating: n for n, rating in enumerate(sorted(set(ratings)))}
    return sum(abs(places[one] - places[other]) for one, other in pairs)
