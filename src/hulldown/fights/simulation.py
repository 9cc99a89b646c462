"""A fight fought once, with each shot drawn from its exact odds."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import Any

from hulldown.engine.planner import SharedPlan
from hulldown.engine.resolver import Resolver
from hulldown.errors import ShotError
from hulldown.fights.aim import (
    Fighter,
    ShotsByKind,
    Sighted,
    choice_places,
    first_choice,
    spread_shots,
    still_first,
)
from hulldown.fights.field import Battlefield
from hulldown.fights.forces import SIDES
from hulldown.spelling import quoted

MOST_QUIET_ROUNDS = 1000  # rounds without a loss, after which a simulated fight is called off
_STALEMATE_CHECKS = (32, 256)  # rounds without a loss, after which to look for a stalemate

Draw = Callable[[], float]
RunFact = tuple[str, Any]


class Simulator:
    """Call it with a seed for the facts of one fight."""

    def __init__(self, field: Battlefield) -> None:
        self.field, (_, self.order, self.aim, self.rounds) = field, field.terms
        self._lots = cache(self._lots_of)
        self._recovers = type(field.rules).recover is not Resolver.recover

    def __reduce__(self) -> tuple[Any, ...]:
        return Simulator, (self.field,)

    def __call__(self, seed: str) -> Iterator[RunFact]:
        field, draw = self.field, Random(seed).random
        lineups = first, second = [list(lineup) for lineup in field.lineups]
        least = [size - loss for size, loss in zip(field.sizes, field.breaking, strict=True)]
        fought = lull = 0
        while len(first) > least[0] and len(second) > least[1] and fought != self.rounds:
            phase, before = min(fought, field.last), len(first) + len(second)
            if lull in _STALEMATE_CHECKS and field.stalemate(first + second, phase):
                fought -= lull
                break
            if lull == MOST_QUIET_ROUNDS:
                yield "called off", True
                break
            answering = second[:] if self.order == "simultaneous" else second
            fired = self._volley(first, second, phase, draw)
            if len(answering) > least[1]:
                fired |= self._volley(answering, first, phase, draw)
            if not fired and field.stalemate(first + second, phase):
                break
            for lineup in lineups if self._recovers else ():
                lineup[:] = filter(None, [self._fate(None, unit, draw) for unit in lineup])
            fought += 1
            lull = lull + 1 if len(first) + len(second) == before and phase == field.last else 0
        yield "rounds", fought
        yield from field.facts(first, second)

    def _lots_of(
        self, planned: SharedPlan | None, unit: Fighter
    ) -> tuple[list[Fighter | None], list[float]]:
        fates = self.field.fates(planned, unit)
        return list(fates), list(map(float, accumulate(fates.values())))[:-1]

    def _fate(self, planned: SharedPlan | None, unit: Fighter, draw: Draw) -> Fighter | None:
        """What a shot, or with no plan its recovery, leaves of a unit."""
        fates, edges = self._lots(planned, unit)
        return fates[bisect(edges, draw())] if edges else fates[0]

    def _volley(
        self, firers: list[Fighter], enemies: list[Fighter], phase: int, draw: Draw
    ) -> bool:
        """Fire on the enemies, and drop those that are lost. Says whether any was in danger."""
        volley, fired = [self.field.shots(unit, phase) for unit in firers], False
        if self.aim == "spread":
            left: list[Fighter | None] = list(enemies)
            for at, plan in spread_shots(volley, enemies):
                fired = True
                if target := left[at]:
                    left[at] = self._fate(plan, target, draw)
            enemies[:] = filter(None, left)
            return fired
        place: int | None = None
        last, target = ShotsByKind(), None  # the last firer's shots, and what it fired at
        for firer, shots in zip(firers, volley, strict=True):
            if not shots:
                continue
            if callable(self.aim):
                place = self._chosen(firer, shots, enemies)
            elif shots is not last or not still_first(shots, enemies, place, target):
                place, last = first_choice(shots, enemies), shots
            if place is None:
                continue
            target = enemies[place]
            if planned := shots[target.kind]:
                fired = fired or shots.may_kill(target)
                if after := self._fate(planned, target, draw):
                    enemies[place] = after
                else:
                    del enemies[place]
        return fired

    def _chosen(self, firer: Fighter, shots: ShotsByKind, enemies: Sequence[Fighter]) -> int | None:
        """The place of the enemy that the caller's own function picks."""
        if not (places := choice_places(shots, enemies)):
            return None
        choices = tuple(self._sighted(enemies[place]) for place in places)
        chosen = self.aim(self._sighted(firer), choices)  # type: ignore[operator]
        for place, choice in zip(places, choices, strict=True):
            if choice is chosen:
                return place
        raise ShotError(f"aim(firer, choices) returns one of the choices, not {quoted(chosen)}")

    def _sighted(self, unit: Fighter) -> Sighted:
        kind = self.field.kinds[unit.kind]
        return Sighted(SIDES[kind.side], kind.entry, unit.state)
