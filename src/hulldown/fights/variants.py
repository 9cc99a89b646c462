"""One fight with one thing changed at a time, and the search for how much of it is enough."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from hulldown.dice.runs import Runs
from hulldown.engine.resolver import Resolver
from hulldown.fights.field import Battlefield, Tallies
from hulldown.fights.fight import DEFAULT_RUNS, both_forces, check_options, fought
from hulldown.fights.forces import SIDES, Force, Units, called, groups_in, identity_of, members_in
from hulldown.fights.rounds import Pairings, Ranges, Terms
from hulldown.fights.wording import unusual_about

About = tuple[str, str | None]  # what is changed, and of what
_EVERY_COUNT_TO = 10  # past this, the search doubles and then halves the gap


class Variant(NamedTuple):
    """Two checked forces and their terms. A force is None once its last unit is taken away."""

    forces: tuple[Any, ...]
    terms: Terms

    def with_force(self, side: str, change: Callable[..., Force | None], *how: Any) -> Variant:
        sides = zip(SIDES, self.forces, strict=True)
        return self._replace(forces=tuple(change(f, *how) if s == side else f for s, f in sides))

    def at(self, ranges: Iterable[Any]) -> Variant:
        return self._replace(terms=self.terms._replace(ranges=tuple(ranges)))


class Trial(NamedTuple):
    field: Battlefield
    tallies: Tallies

    def endings(self) -> Mapping[str, float]:
        return defaultdict(float, self.tallies.chances("ending"))


class Trials:
    """Fights a fight as it was `given`, and then its variants.

    If that is simulated, so are they, and with the same runs: luck must not pass for an effect.
    """

    def __init__(
        self,
        rules: Resolver,
        first: Units,
        second: Units,
        range_m: Ranges,
        options: Mapping[str, Any],
    ) -> None:
        self.given = Variant(
            both_forces(first, second, rules.data), check_options(range_m, options)
        )
        runs, seed, executor = map(options.get, ("runs", "seed", "executor"))
        self.rules, self.sampling = rules, Runs(runs or DEFAULT_RUNS, seed, executor, False)
        self._simulate = runs is not None
        # Another process keeps to itself the states that it meets, and a function sees the figures.
        self._can_compare = executor is None and not callable(self.given.terms.aim)
        self._pairings: Pairings = {}

    @cached_property
    def unchanged(self) -> Trial:
        return self._fought(self._field(self.given), simulate=self._simulate)

    def fought(self, variant: Variant, like: Trial | None = None) -> Trial:
        """It takes the answer of one that it may be `like`, if all its shots are the same."""
        field = self._field(variant)
        can_compare = like and (self._can_compare or like.tallies.runs is None)
        if like and can_compare and field.has_same_shots_as(like.field):
            return Trial(field, like.tallies)
        return self._fought(field, simulate=self.unchanged.tallies.runs is not None)

    def _field(self, variant: Variant) -> Battlefield:
        return Battlefield(self.rules, *variant, self._pairings)

    def _fought(self, field: Battlefield, *, simulate: bool) -> Trial:
        return Trial(field, fought(field, self.sampling, simulate=simulate, progress=False))


def fewest(
    is_enough: Callable[[int], bool],
    least: int,
    most: int,
    is_hopeless: Callable[[int], bool] = lambda count: False,
) -> int | None:
    """The first count that is enough, or None. It takes it that more than ten never do worse."""
    short, enough = least - 1, least
    while not is_enough(enough):
        if enough >= most or is_hopeless(enough):
            return None
        short = enough
        enough = min(most, enough + 1 if enough < _EVERY_COUNT_TO else 2 * enough)
    while enough - short > 1:
        middle = (short + enough) // 2
        short, enough = (short, middle) if is_enough(middle) else (middle, enough)
    return enough


def told_apart(things: Sequence[tuple[Any, ...]]) -> Iterator[About]:
    """The (what, of) of each (what, of, side), with its side and then a number where needed."""
    alike, seen = Counter(thing[:2] for thing in things), Counter[object]()
    for what, of, side, *_ in things:
        seen[what, of, side] += 1
        number = f", {seen[what, of, side]}" if seen[what, of, side] > 1 else ""
        yield what, of if alike[what, of] == 1 else f"{of} ({side}{number})"


def numbers_in(force: Force) -> list[tuple[str, int]]:
    """Each id in a checked force, with its count."""
    return sorted(Counter(unit.id for unit, _ in members_in(force.units)).items())  # type: ignore[union-attr]


def groups_called(force: Force, side: str) -> Iterator[tuple[str, Force]]:
    """The force and then each of its groups, after what it is called."""
    yield force.name or f"{side} force", force
    yield from ((called(group), group) for group in groups_in(force))


def recounted(force: Any, id: str, by: int) -> Force | None:
    """With one fewer or one more, in the group that has the most of them."""

    def places(group: Any) -> list[int]:
        return [n for n, u in enumerate(group.units) if not isinstance(u, Force) and u[0].id == id]

    # Ties are settled by what a group or a unit is, so that the order of listing plays no part.
    holders = [force, *(unit for unit in force.units if isinstance(unit, Force))]
    group = max(holders, key=lambda g: (len(places(g)), g is force, list(unusual_about(g))))
    units: list[Any] = list(group.units)
    place = min(reversed(places(group)), key=lambda n: repr(units[n][1] or ""))
    units[place : place + 1] = [units[place], (units[place][0], None)] if by > 0 else []
    if group is not force:
        slot, members, units = _slot_of(group, force), units, list(force.units)
        units[slot : slot + 1] = [group.but(units=members)] if members else []
    return force.but(units=units) if units else None


def _slot_of(group: Force, force: Force) -> int:
    return next(n for n, unit in enumerate(force.units) if unit is group)


def regrouped(force: Force, group: Force, other: Force) -> Force:
    if group is force:
        return other
    return force.but(
        units=[other if identity_of(u) == identity_of(group) else u for u in force.units]
    )
