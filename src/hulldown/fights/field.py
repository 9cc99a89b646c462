"""The units of a fight, the shots that each has in each round, and what one may do to a unit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice, product, starmap
from operator import eq
from typing import Any

from attrs import asdict, frozen

from hulldown.analysis.attrition import ENDINGS
from hulldown.core.armoury import GunOrVehicle, guns_of
from hulldown.core.state import FRESH, UnitState
from hulldown.core.values import plain
from hulldown.engine.fire import admit_target, recoveries, state_of, states_after, with_roll_to_hit
from hulldown.engine.planner import CACHE_SIZE, Planned
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import MOST_UNIT_STATES, Series
from hulldown.fights.forces import SIDES, Force, errors_about
from hulldown.fights.orders import Deployed, deployed
from hulldown.fights.phases import Phase, Timetable, UnitKind
from hulldown.fights.terms import Terms
from hulldown.fights.threat import HOLDS_FIRE, KILLS, Priority, danger_of, rank_of, reckoned
from hulldown.numeric import exact, plain_number
from hulldown.rules.weapons import Loading, loadings_open, sort_of


@frozen(eq=False)
class Fighter:
    """A unit in action. The battlefield makes just one for each kind and state."""

    kind: int
    state: UnitState


class ShotsByKind(dict[int, Planned | None]):
    """One unit's plan at each kind of enemy that it may choose. Equal ones are one object."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    rank: Callable[[Fighter], Priority] | None = None  # under "threat"

    def may_kill(self, enemy: Fighter) -> bool:
        return self.rank(enemy).effect == KILLS if self.rank else bool(self.get(enemy.kind))


Lineup = tuple[Fighter, ...]  # the units in action, in their order of fire
Fates = Mapping[Fighter | None, Fraction]  # None is out of action


class Battlefield:
    """Two forces under one system. A *phase* is one round's shots; the last phase repeats."""

    def __init__(self, rules: Resolver, forces: Sequence[Force], terms: Terms) -> None:
        self.rules, self.forces, self.terms = with_roll_to_hit(rules), forces, terms
        self.kinds: list[UnitKind] = []
        self._by_threat = terms.aim == "threat"
        self._units: dict[tuple[int, UnitState], Fighter] = {}
        self._distinct: dict[object, ShotsByKind] = {}
        self._plans: dict[object, Planned] = {}
        self.listed = [list(deployed(f, s, rules.data)) for f, s in zip(forces, SIDES, strict=True)]
        self.sizes = list(map(len, self.listed))
        self.breaking = list(map(_breaking_loss, forces, self.sizes))
        self.lineups = [self._lineup(side) for side in (0, 1)]
        self.phases = list(Timetable(self.rules, self.kinds, terms).phases())
        self.last = len(self.phases) - 1
        self.shots, self.hit = cache(self._shots), cache(self._hit)
        self.recovery, self._danger = cache(self._recovery), cache(self._danger_of)
        self._stuck = lru_cache(CACHE_SIZE)(self._stalemate)

    def __reduce__(self) -> tuple[Any, ...]:
        return Battlefield, (self.rules, self.forces, self.terms)  # the caches stay behind

    def _lineup(self, side: int) -> Lineup:
        rules, units, lineup = self.rules, self.listed[side], []
        enemies = {(u.entry, Loading(u.orders.gun, u.orders.ammo)) for u in self.listed[1 - side]}
        is_weighed = cache(partial(self._is_weighed, [e for e in enemies if guns_of(e[0])]))
        if self._by_threat:
            units = sorted(units, key=partial(self._order_of_fire, cache(_as_text)))
        numbers: dict[object, int] = {}
        for entry, given, orders, whose in units:
            with errors_about(f"{whose}, {entry.id}"):
                state = state_of(rules, given)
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

    def _order_of_fire(self, as_text: Callable[[Any], str], unit: Deployed) -> tuple[Any, ...]:
        """By id. The rest serves only to leave nothing to the order of listing."""
        with errors_about(f"{unit.whose}, {unit.entry.id}"):
            state = state_of(self.rules, unit.state)
        settings = as_text(unit.orders), as_text(unit.entry)
        return unit.entry.id, settings, -_harm_in(state), as_text(state)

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
            series = {enemy: at.series(reckoned(unit.state)) for enemy, at in fire.items()}
            shots.rank = cache(partial(self._rank, phase, shots, series))
            key += phase, *(self._one_of(plan) for each in series.values() for plan in each[1:])
        return self._distinct.setdefault(key, shots)

    def _rank(
        self, phase: Phase, shots: ShotsByKind, series: Mapping[int, Series], enemy: Fighter
    ) -> Priority:
        if not (shot := shots.get(enemy.kind)):
            return Priority(HOLDS_FIRE)
        danger = self._danger(phase, enemy.kind, reckoned(enemy.state))
        return rank_of(shot, series[enemy.kind], enemy.state, danger)

    def _danger_of(self, phase: Phase, kind: int, state: UnitState) -> Fraction | float:
        return danger_of(phase.fire[kind], state)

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
        return self._stuck(tuple(dict.fromkeys(units)), phase)

    def _stalemate(self, units: Lineup, phase: int) -> bool:
        prospects = self.prospects(units, range(phase, self.last + 1))
        harmless = all(None not in fates for *_, fates in islice(prospects, MOST_UNIT_STATES))
        return harmless and next(prospects, None) is None

    def goes_as(self, solved: Battlefield) -> bool:
        """Whether it has the units of a fight that is `solved`, and they the very same shots."""

        known = list(solved._units)

        def outline(field: Battlefield) -> Iterator[object]:
            yield field.sizes, field.breaking, field.last
            yield [[(unit.kind, unit.state) for unit in lineup] for lineup in field.lineups]
            units, ranks = list(filter(None, starmap(field._unit, known))), []
            for unit, phase in product(units, range(field.last + 1)):
                ranks.append((shots := field.shots(unit, phase)).rank)
                yield {kind: plan and (plan.key or plan) for kind, plan in shots.items()}
            yield from (rank and list(map(rank, units)) for rank in ranks)

        return all(map(eq, outline(self), outline(solved)))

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
