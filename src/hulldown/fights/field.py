"""Who may fire at whom in each round, whom they choose, and what a shot may do to one unit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import Any, Literal, NamedTuple, get_args

from attrs import evolve, frozen

from hulldown.analysis.attrition import ENDINGS
from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.shot import BEST, Shot
from hulldown.core.state import UnitState
from hulldown.engine.fire import (
    Gunner,
    admit_target,
    ever_kills,
    recoveries,
    state_of,
    states_after,
)
from hulldown.engine.planner import Planned
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import MOST_UNIT_STATES
from hulldown.engine.setup import with_data
from hulldown.errors import ShotError
from hulldown.fights.forces import SIDES, Force, breaking_loss, errors_about
from hulldown.rules.system import takes
from hulldown.spelling import quoted, spelt, unknown

Gunners = dict[int, dict[int, Gunner]]  # by the kinds of firer and target


NamedAim = Literal["focus", "spread"]


class UnitKind(NamedTuple):
    """Units of one side that are alike but for their harm."""

    side: int
    entry: Gun | Vehicle
    start: UnitState | None  # its first state, if a side fires "best", as that depends on it


@frozen(eq=False)
class Fighter:
    """A unit in action. The battlefield makes just one for each kind and state."""

    kind: int
    state: UnitState


class ShotsByKind(dict[int, Planned | None]):
    """One unit's plan at each kind of enemy that it may choose. Equal ones are one object."""

    __hash__ = object.__hash__  # type: ignore[assignment]


Fates = Mapping[Fighter | None, Fraction]  # None is out of action


class Battlefield:
    """Two forces under one system. A *phase* is one round's shots; the last phase repeats."""

    def __init__(
        self, rules: Resolver, forces: Sequence[Force], ranges: Sequence[float | Fraction]
    ) -> None:
        self.rules, self.forces, self.ranges = rules, forces, ranges
        self.kinds: list[UnitKind] = []
        self._units: dict[tuple[int, UnitState], Fighter] = {}
        self._distinct: dict[object, ShotsByKind] = {}
        self._plans: dict[object, Planned] = {}
        self.sizes = [len(force.units) for force in forces]
        self.breaking = list(map(breaking_loss, forces))
        self.lineups = [self._lineup(side) for side in (0, 1)]
        held = [rules.data.in_force(force.conditions) for force in forces]
        lasting = list(map(rules.data.lasting, held))
        self._firing = _with_sides_apart(rules, held[0] | held[1])
        # Rounds at the opening range share its gunners, and so its choice of ammunition, as in a
        # duel.
        by_range = {r: self._gunners(r, held if r == ranges[0] else lasting) for r in ranges}
        self.phases = [by_range[range_m] for range_m in ranges]
        if len(ranges) == 1 and held != lasting:
            self.phases *= 2
        self.last = len(self.phases) - 1
        self.shots, self.hit = cache(self._shots), cache(self._hit)
        self.recovery, self.choices = cache(self._recovery), cache(self._choices)

    def __reduce__(self) -> tuple[Any, ...]:
        return Battlefield, (self.rules, self.forces, self.ranges)  # the caches stay behind

    def _lineup(self, side: int) -> tuple[Fighter, ...]:
        rules, lineup = self.rules, []
        choosing = any(force.ammo == BEST for force in self.forces)
        numbers: dict[object, int] = {}
        entry: Any
        for entry, given in self.forces[side].units:
            with errors_about(f"the {SIDES[side]} force, {entry.id}"):
                state = state_of(rules, given)
                kind = UnitKind(side, entry, state if choosing else None)
                number = numbers.setdefault((id(entry), kind.start), len(self.kinds))
                if number == len(self.kinds):
                    admit_target(rules, entry)
                    self.kinds.append(kind)
            lineup.append(self._unit(number, state))
        return tuple(filter(None, lineup))

    def _gunners(self, range_m: float | Fraction, held: Sequence[frozenset[str]]) -> Gunners:
        gunners: Gunners = {number: {} for number in range(len(self.kinds))}
        known = self.rules.data.conditions
        for (ours, firer), (theirs, target) in product(enumerate(self.kinds), repeat=2):
            if firer.side != target.side:
                roles = ("firer", firer.side), ("target", target.side)
                shot = Shot(
                    firer.entry,
                    target.entry,
                    range_m,
                    aspect=self.forces[target.side].aspect,
                    conditions=[c for of, side in roles for c in held[side] if known[c].of == of],
                    ammo=self.forces[firer.side].ammo if guns_of(firer.entry) else None,
                    firer_state=firer.start,
                )
                with errors_about(f"the {SIDES[firer.side]} force, {firer.entry.id}"):
                    gunners[ours][theirs] = Gunner(self._firing, shot, target.start)
        return gunners

    def _unit(self, kind: int, state: UnitState) -> Fighter | None:
        if state.out_of_action:
            return None
        return self._units.setdefault((kind, state), Fighter(kind, state))

    def _choices(self, kind: int, phase: int) -> dict[int, Gunner]:
        """By kind of enemy, the gunners that could ever put a fresh one out of action."""
        fresh, choices = state_of(self.rules), {}
        for enemy, gunner in self.phases[phase][kind].items():
            plans = (gunner.planned(opening=now, firer=fresh) for now in (not phase, False))
            if ever_kills(self.rules, *plans):
                choices[enemy] = gunner
        return choices

    def _shots(self, unit: Fighter, phase: int) -> ShotsByKind:
        """Empty for a unit that cannot fire."""
        choices = self.choices(unit.kind, phase).items()
        shots = ShotsByKind(
            (kind, self._one_of(g.planned(opening=not phase, firer=unit.state)))
            for kind, g in choices
        )
        if not any(shots.values()):
            shots.clear()
        return self._distinct.setdefault(tuple(shots.items()), shots)

    def _one_of(self, planned: Planned | None) -> Planned | None:
        """One object for equal plans, whatever the resolver's memos have let go of."""
        return planned and self._plans.setdefault(planned.key or planned, planned)

    def _hit(self, planned: Planned, unit: Fighter) -> Fates:
        return self._fates(unit, states_after(self.rules, planned, unit.state))

    def _recovery(self, unit: Fighter) -> Fates:
        return self._fates(unit, recoveries(self.rules, unit.state))

    def _fates(self, unit: Fighter, states: Mapping[UnitState, Fraction]) -> Fates:
        fates: dict[Fighter | None, Fraction] = {}
        for state, chance in states.items():
            after = self._unit(unit.kind, state)
            fates[after] = fates[after] + chance if after in fates else chance
        return fates

    def prospects(
        self, units: Iterable[Fighter], phases: Sequence[int]
    ) -> Iterator[tuple[Fighter, Planned | None, Fates]]:
        """Each thing that may ever happen to these units: the unit, the shot's plan and its fates.

        A plan of None is the unit's own rolls between turns.
        """
        waiting = list(dict.fromkeys(units))
        seen: set[Fighter | None] = {None, *waiting}
        met: dict[int, list[Fighter]] = {unit.kind: [] for unit in waiting}
        plans: dict[int, list[Planned]] = {kind: [] for kind in met}
        for unit in waiting:
            met[unit.kind].append(unit)
            events = [(unit, planned) for planned in (None, *plans[unit.kind])]
            for phase in phases:
                for kind, planned in self.shots(unit, phase).items():
                    if planned and kind in plans and planned not in plans[kind]:
                        plans[kind].append(planned)
                        events += [(target, planned) for target in met[kind]]
            for target, planned in events:
                fates = self.hit(planned, target) if planned else self.recovery(target)
                yield target, planned, fates
                waiting += [after for after in fates if after and after not in seen]
                seen.update(fates)

    def stalemate(self, units: Iterable[Fighter], phase: int) -> bool:
        """Whether it is sure that none of these units can be put out of action from now on."""
        prospects = self.prospects(units, range(phase, self.last + 1))
        harmless = all(None not in fates for *_, fates in islice(prospects, MOST_UNIT_STATES))
        return harmless and next(prospects, None) is None

    def ending(self, first_lost: int, second_lost: int) -> str:
        return ENDINGS[first_lost >= self.breaking[0], second_lost >= self.breaking[1]]


def _with_sides_apart(rules: Resolver, held: Iterable[str]) -> Resolver:
    """The rules, changed so that no condition of a firer implies one of a target, or the reverse.

    Each force already has all that its conditions imply, and its enemy must not get any of those.
    """
    data, known = rules.data, rules.data.conditions
    crossing = {
        id: evolve(known[id], implies=())
        for id in held
        if any(known[other].of != known[id].of for other in data.in_force([id]))
    }
    return with_data(rules, evolve(data, conditions=known.over(crossing))) if crossing else rules


@frozen(eq=False)
class Sighted:
    """A unit as an `aim` function sees it: its `side`, its `entry` and its `state`."""

    side: str
    entry: Gun | Vehicle
    state: UnitState


Aim = NamedAim | Callable[[Sighted, Sequence[Sighted]], Sighted]


def aim_of(aim: Aim) -> Aim:
    """The caller's `aim=`, checked."""
    if callable(aim):
        if not takes(aim, 2):
            raise ShotError(f"an aim function takes (firer, choices); {quoted(aim)} does not")
        return aim
    if isinstance(aim, str) and spelt(aim) in get_args(NamedAim):
        return spelt(aim)  # type: ignore[return-value]
    raise ShotError(unknown("aim", aim, get_args(NamedAim)))


def first_choice(shots: ShotsByKind, enemies: Sequence[Fighter]) -> int | None:
    """The place of a unit's first choice."""
    for place, enemy in enumerate(enemies):
        if enemy.kind in shots:
            return place
    return None


def choice_places(shots: ShotsByKind, enemies: Sequence[Fighter]) -> list[int]:
    """The places of a unit's choices, or none if it has a shot at none of them."""
    places = [place for place, enemy in enumerate(enemies) if enemy.kind in shots]
    return places if any(shots[enemies[place].kind] for place in places) else []


def spread_shots(
    volley: Iterable[ShotsByKind], enemies: Sequence[Fighter]
) -> Iterator[tuple[int, Planned]]:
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
