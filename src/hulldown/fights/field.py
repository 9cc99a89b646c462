"""The units of a fight, the shots that each has, what one may do to a unit, and what is tallied."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import groupby, islice, product, starmap
from math import inf
from operator import attrgetter, eq
from typing import Any

from attrs import asdict

from hulldown.analysis.attrition import ENDINGS
from hulldown.core.armoury import GunOrVehicle, guns_of
from hulldown.core.mappings import Frozen
from hulldown.core.state import FRESH, UnitState
from hulldown.core.values import plain
from hulldown.dice.runs import Estimate, sample_mean
from hulldown.engine.fire import admit_target, recoveries, states_after
from hulldown.engine.planner import CACHE_SIZE, SharedPlan, StateChances
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import MOST_UNIT_STATES, Series
from hulldown.engine.weapons import Loading, loadings_open, sort_of
from hulldown.fights.aim import HOLDS_FIRE, Fighter, Priority, ShotsByKind, rank_of, reckoned
from hulldown.fights.forces import SIDES, Force, errors_about
from hulldown.fights.rounds import Deployed, Pairings, Phase, Terms, Timetable, UnitKind, deployed
from hulldown.numeric import exact, plain_number
from hulldown.set_up import with_roll_to_hit

Lineup = tuple[Fighter, ...]  # the units in action, in their order of fire
Fates = Mapping[Fighter | None, Fraction]  # None is out of action


class Battlefield:
    """Two forces under one system. A *phase* is one round's shots; the last phase repeats."""

    def __init__(
        self, rules: Resolver, forces: Sequence[Force], terms: Terms, pairings: Pairings
    ) -> None:
        self.rules, self.forces, self.terms = with_roll_to_hit(rules), forces, terms
        self.kinds: list[UnitKind] = []
        self._by_threat, self._fresh = terms.aim == "threat", self.rules.state_of(None)
        self._units: dict[tuple[int, UnitState], Fighter] = {}
        self._distinct: dict[object, ShotsByKind] = {}
        self._plans: dict[object, SharedPlan] = {}
        self.listed = [list(deployed(f, s, rules.data)) for f, s in zip(forces, SIDES, strict=True)]
        self.sizes = list(map(len, self.listed))
        self.breaking = list(map(_breaking_loss, forces, self.sizes))
        self.lineups = [self._lineup(side) for side in (0, 1)]
        self.phases = list(Timetable(self.rules, self.kinds, terms, pairings).phases())
        self.last = len(self.phases) - 1
        self.shots, self.fates = cache(self._shots), cache(self._fates)
        self._danger = cache(self._danger_of)
        self._stuck = lru_cache(CACHE_SIZE)(self._stalemate)

    def __reduce__(self) -> tuple[Any, ...]:
        return Battlefield, (self.rules, self.forces, self.terms, {})  # the caches stay behind

    def _lineup(self, side: int) -> Lineup:
        rules, units, lineup = self.rules, self.listed[side], []
        enemies = {(u.entry, Loading(u.orders.gun, u.orders.ammo)) for u in self.listed[1 - side]}
        is_weighed = cache(partial(self._is_weighed, [e for e in enemies if guns_of(e[0])]))
        if self._by_threat:
            units = list(self._in_order_of_fire(units))
        numbers: dict[object, int] = {}
        for entry, given, orders, whose in units:
            with errors_about(f"{whose}, {entry.id}"):
                state = rules.state_of(given)
                kind = UnitKind(side, entry, orders, state if is_weighed(entry) else None, whose)
                number = numbers.setdefault((id(entry), orders, kind.start), len(self.kinds))
                if number == len(self.kinds):
                    admit_target(rules, entry)
                    self.kinds.append(kind)
            lineup.append(self._unit(number, state))
        return tuple(filter(None, lineup))

    def _is_weighed(self, enemies: list[tuple[GunOrVehicle, Loading]], unit: GunOrVehicle) -> bool:
        """Whether its state may bear on its own choice of gun, or on an enemy's of round."""
        data, sort = self.rules.data, sort_of(unit)
        each = (loadings_open(data, enemy, asked, FRESH, sort) for enemy, asked in enemies)
        return len(guns_of(unit)) > 1 or any(len(loadings) > 1 for loadings in each)

    def _in_order_of_fire(self, units: list[Deployed]) -> Iterator[Deployed]:
        """By id. The rest serves only to leave nothing to the order of listing."""
        as_text = cache(_as_text)

        def settings(unit: Deployed) -> tuple[Any, ...]:
            with errors_about(f"{unit.whose}, {unit.entry.id}"):
                state = self.rules.state_of(unit.state)
            return as_text(unit.orders), as_text(unit.entry), -_harm_in(state), as_text(state)

        by_id = attrgetter("entry.id")
        for _, run in groupby(sorted(units, key=by_id), by_id):
            like = list(run)
            yield from like if like.count(like[0]) == len(like) else sorted(like, key=settings)

    def _unit(self, kind: int, state: UnitState) -> Fighter | None:
        if not state.out_of_action and (kind, state) not in self._units:
            self._units.setdefault((kind, state), Fighter(kind, state))
        return self._units.get((kind, state))

    def _shots(self, unit: Fighter, number: int) -> ShotsByKind:
        """Empty for a unit that cannot fire."""
        phase = self.phases[number]
        fire = phase.choices[unit.kind]
        if self._by_threat:  # which goes by an enemy's present state, so any may become a choice
            fire = {e: at for e, at in phase.fire[unit.kind].items() if phase.postures[e].exposed}
        shots = ShotsByKind((e, self._one_of(at.planned(unit.state))) for e, at in fire.items())
        if not any(shots.values()):
            return self._distinct.setdefault((), ShotsByKind())
        key: tuple[Any, ...] = tuple(shots.items())
        if self._by_threat:
            series = {
                enemy: at.series(reckoned(unit.state, self._fresh)) for enemy, at in fire.items()
            }
            shots.rank = cache(partial(self._rank, phase, shots, series))
            key += phase, *(self._one_of(plan) for each in series.values() for plan in each[1:])
        return self._distinct.setdefault(key, shots)

    def _rank(
        self, phase: Phase, shots: ShotsByKind, series: Mapping[int, Series], enemy: Fighter
    ) -> Priority:
        if not (shot := shots.get(enemy.kind)):
            return Priority(HOLDS_FIRE)
        danger = self._danger(phase, enemy.kind, reckoned(enemy.state, self._fresh))
        return rank_of(shot, series[enemy.kind], enemy.state, danger)

    def _danger_of(self, phase: Phase, kind: int, state: UnitState) -> Fraction | float:
        """One over the fewest mean shots in which it kills a fresh unit of any kind."""
        means = (at.series(state).mean_from(self._fresh) for at in phase.fire[kind].values())
        return 1 / min(means, default=inf)

    def _one_of(self, planned: SharedPlan | None) -> SharedPlan | None:
        """One object for equal plans, whatever the resolver's memos have let go of."""
        return planned and self._plans.setdefault(planned.key or planned, planned)

    def _fates(self, plan: SharedPlan | None, unit: Fighter) -> Fates:
        """What a shot, or with no plan its rolls between turns, may leave of a unit."""
        rules, before = self.rules, unit.state
        states = states_after(rules, plan, before) if plan else recoveries(rules, before)
        fates: dict[Fighter | None, Fraction] = {}
        for state, chance in states.items():
            after = self._unit(unit.kind, state)
            fates[after] = fates[after] + chance if after in fates else chance
        return fates

    def prospects(
        self, units: Iterable[Fighter], phases: Sequence[int]
    ) -> Iterator[tuple[Fighter, SharedPlan | None, Fates]]:
        """Each thing that may ever happen to these units: the unit, any plan, and its fates."""
        waiting = list(dict.fromkeys(units))
        seen: set[Fighter | None] = {None, *waiting}
        met: dict[int, list[Fighter]] = {unit.kind: [] for unit in waiting}
        plans: dict[int, list[SharedPlan]] = {kind: [] for kind in met}
        for unit in waiting:
            met[unit.kind].append(unit)
            events = [(unit, planned) for planned in (None, *plans[unit.kind])]
            for phase in phases:
                for kind, planned in self.shots(unit, phase).items():
                    if planned and kind in plans and planned not in plans[kind]:
                        plans[kind].append(planned)
                        events += [(target, planned) for target in met[kind]]
            for target, planned in events:
                fates = self.fates(planned, target)
                yield target, planned, fates
                waiting += [after for after in fates if after and after not in seen]
                seen.update(fates)

    def stalemate(self, units: Iterable[Fighter], phase: int) -> bool:
        """Whether it is sure that none of these units can be put out of action from now on."""
        return self._stuck(tuple(dict.fromkeys(units)), phase)

    def _stalemate(self, units: Lineup, phase: int) -> bool:
        prospects = self.prospects(units, range(phase, self.last + 1))
        harmless = all(None not in fates for *_, fates in islice(prospects, MOST_UNIT_STATES))
        return harmless and next(prospects, None) is None

    def has_same_shots_as(self, fought: Battlefield) -> bool:
        """Whether each unit that was met as another was `fought` has the very same odds here."""
        known = list(fought._units)

        def odds(plan: SharedPlan, unit: Fighter) -> StateChances:
            return states_after(self.rules, plan, unit.state)

        def outline(field: Battlefield) -> Iterator[object]:
            yield field.sizes, field.breaking, field.last
            yield [[(unit.kind, unit.state) for unit in lineup] for lineup in field.lineups]
            units = list(filter(None, starmap(field._unit, known)))
            habit = cache(lambda shots: shots.habit(units, odds))
            for phase, unit in product(range(field.last + 1), units):
                yield habit(field.shots(unit, phase))

        return all(map(eq, outline(self), outline(fought)))

    def ending(self, first: Sized, second: Sized) -> str:
        """How a fight stands with these units left."""
        (ours, theirs), breaking = self.sizes, self.breaking
        return ENDINGS[ours - len(first) >= breaking[0], theirs - len(second) >= breaking[1]]

    def facts(self, *lineups: Sequence[Fighter]) -> Iterator[tuple[str, Any]]:
        """What is tallied of a fight that ends with these two lineups."""
        yield "ending", self.ending(*lineups)
        for side, lineup in zip(SIDES, lineups, strict=True):
            yield side, tuple(sorted([unit.kind for unit in lineup]))


def _breaking_loss(force: Force, size: int) -> int:
    """The fewest units out of action that lose it the fight."""
    return int(-(-exact(force.breaks_at) * size // 100))


def _as_text(value: object) -> str:
    return str(plain(value))


def _harm_in(state: UnitState) -> Any:
    """How far its counters are from a fresh unit's, and one for each other field that differs."""
    harm: Any = 0
    for name, usual in asdict(type(state)(), recurse=False).items():
        now, fresh = plain_number(value := getattr(state, name)), plain_number(usual)
        harm += value != usual if now is None or fresh is None else abs(now - fresh)
    return harm


class Tallies(defaultdict[str, dict[Any, Any]]):
    """By measure, the weight of each of its values: a chance, or a count of the `runs`.

    The measures are "ending", "rounds", "called off", and for each side the sorted kinds of its
    units that are left. Of a solved fight's rounds only the mean is known, which has it all.
    """

    def __init__(self, runs: int | None = None, *, too_big: bool = False) -> None:
        super().__init__(lambda: defaultdict(int))
        self.runs, self.too_big = runs, too_big

    def _by(self, measure: str, key: Callable[[Any], Any]) -> dict[Any, Any]:
        weights: dict[Any, Any] = defaultdict(int)
        for value, weight in self[measure].items():
            weights[key(value)] += weight
        return weights

    def chances(self, measure: str, key: Callable[[Any], Any] = str) -> Frozen[Any, float]:
        """The chance of each thing that `key` makes of a measure's values."""
        weights = self._by(measure, key)
        total = math.fsum(weights.values())
        return Frozen((value, n / total) for value, n in sorted(weights.items()) if n)

    def mean(self, measure: str, key: Callable[[Any], Any], most: float) -> Estimate:
        """The mean of what `key` makes of a measure's values, which is from 0 to `most`."""
        weights = self._by(measure, key)
        if self.runs:
            return sample_mean(weights, 0, most)
        mean = math.fsum(value * chance for value, chance in weights.items())
        return Estimate(mean, mean, mean)
