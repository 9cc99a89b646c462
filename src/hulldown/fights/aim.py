"""Whom a unit fires at: the greatest threat, the first that is listed, or each in turn."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from math import inf
from typing import Any, Literal, NamedTuple

from attrs import frozen

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.state import UnitState
from hulldown.core.values import word_of
from hulldown.engine.planner import SharedPlan
from hulldown.engine.series import Series
from hulldown.errors import ShotError
from hulldown.spelling import quoted

NamedAim = Literal["focus", "spread", "threat"]


@frozen(eq=False)
class Sighted:
    """A unit as an `aim` function sees it: its `side`, its `entry` and its `state`."""

    side: str
    entry: Gun | Vehicle
    state: UnitState


Aim = NamedAim | Callable[[Sighted, Sequence[Sighted]], Sighted]


def checked_aim(aim: Any) -> Any:
    if not callable(aim):
        return word_of("aim", aim, NamedAim)
    try:
        with suppress(ValueError):  # some built-ins have no signature to check
            signature(aim).bind(None, None)
    except TypeError:
        raise ShotError(f"an aim function takes (firer, choices); {quoted(aim)} does not") from None
    return aim


@frozen(eq=False)
class Fighter:
    """A unit in action. The battlefield makes just one for each kind and state."""

    kind: int
    state: UnitState


class ShotsByKind(dict[int, SharedPlan | None]):
    """One unit's plan at each kind of enemy that it may choose. Equal ones are one object."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    rank: Callable[[Fighter], Priority] | None = None  # under "threat"

    def may_kill(self, enemy: Fighter) -> bool:
        return self.rank(enemy).effect == KILLS if self.rank else bool(self.get(enemy.kind))

    def habit(
        self, enemies: Iterable[Fighter], odds: Callable[[SharedPlan, Fighter], Mapping[Any, Any]]
    ) -> Hashable:
        """All that decides its fire at these enemies: the `odds`, and the order of its choices."""
        plans = {enemy: self[enemy.kind] for enemy in enemies if enemy.kind in self}
        ranks = list(map(self.rank, plans)) if self.rank else []
        places = {rank: (rank.effect, place) for place, rank in enumerate(sorted(set(ranks)))}
        each = (plan and tuple(odds(plan, enemy).items()) for enemy, plan in plans.items())
        return *self, *map(places.get, ranks), *each


KILLS, ONLY_HARMS, HOLDS_FIRE = range(3)  # the most that a unit can do to an enemy


class Priority(NamedTuple):
    """The least is the first choice. These are floats, since Fractions are slow to compare."""

    effect: int
    threat: float = 0  # negated
    mean_shots: float = 0


def reckoned(firer: UnitState, fresh: UnitState) -> UnitState:
    """A firer as it is judged: unharmed, but with only the guns that it has left."""
    return fresh.but(turret_disabled=True) if firer.turret_disabled else fresh


def rank_of(
    shot: SharedPlan, series: Series, enemy: UnitState, danger: Fraction | float
) -> Priority:
    """`shot` is the one that the unit has, and `series` those that it is `reckoned` to have."""
    mean = series.mean_from(enemy)
    if mean < inf or series.ever_kills(enemy):
        return Priority(KILLS, -float(danger / mean), float(mean))
    if series.planner.chances(shot, enemy).states.keys() != {enemy}:
        return Priority(ONLY_HARMS, -float(danger))
    return Priority(HOLDS_FIRE)


def first_choice(shots: ShotsByKind, enemies: Sequence[Fighter]) -> int | None:
    """The place of a unit's first choice: the first that is listed, or the greatest threat."""
    if rank := shots.rank:
        # Like units are one object, and are ranked once. Of equals it takes the first by id.
        best = min(dict.fromkeys(enemies), key=rank, default=None)
        return None if best is None or rank(best).effect == HOLDS_FIRE else enemies.index(best)
    for place, enemy in enumerate(enemies):
        if enemy.kind in shots:
            return place
    return None


def still_first(
    shots: ShotsByKind, enemies: Sequence[Fighter], place: int | None, was: Fighter | None
) -> bool:
    """Whether the place of the last first choice holds as great a threat as it `was`.

    No other enemy has changed, so they need not all be ranked again.
    """
    if place is None or was is None or place == len(enemies):
        return False
    now = enemies[place]
    return now is was or (shots.rank is not None and shots.rank(now) <= shots.rank(was))


def choice_places(shots: ShotsByKind, enemies: Sequence[Fighter]) -> list[int]:
    """The places of a unit's choices, or none if it has a shot at none of them."""
    places = [place for place, enemy in enumerate(enemies) if enemy.kind in shots]
    return places if any(shots[enemies[place].kind] for place in places) else []


def spread_shots(
    volley: Iterable[ShotsByKind], enemies: Sequence[Fighter]
) -> Iterator[tuple[int, SharedPlan]]:
    """Each shot, after the place of its target: the k-th unit to fire takes its k-th choice."""
    fired, known = 0, dict[ShotsByKind, list[int]]()
    for shots in volley:
        if shots not in known:
            known[shots] = choice_places(shots, enemies)
        if places := known[shots]:
            place = places[fired % len(places)]
            fired += 1
            if planned := shots[enemies[place].kind]:
                yield place, planned
