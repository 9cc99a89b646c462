"""Who may fire at whom in each round."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import count
from math import inf
from typing import Any, NamedTuple

from attrs import evolve, frozen

from hulldown.core.armoury import Gun, GunOrVehicle, guns_of
from hulldown.core.geometry import Aspect
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.data import Data
from hulldown.engine.fire import Gunner, state_of, states_after
from hulldown.engine.planner import Planned
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series
from hulldown.engine.setup import with_data
from hulldown.fights.forces import errors_about
from hulldown.fights.orders import Orders, Posture
from hulldown.fights.terms import Terms
from hulldown.numeric import exact
from hulldown.rules.weapons import Guns, guns_to_try, masked_guns


class UnitKind(NamedTuple):
    """Units of one side that are alike but for their harm."""

    side: int
    entry: GunOrVehicle
    orders: Orders
    start: UnitState | None  # its first state, if some choice of gun or round depends on that
    whose: str


class Engagement:
    """One kind's fire at another, in a round that opens it or in a later one."""

    def __init__(self, gunner: Gunner, start: UnitState | None, *, opening: bool) -> None:
        self.gunner, self._opening = gunner, opening
        self._fresh, self._start = state_of(gunner.rules), state_of(gunner.rules, start)
        self.shot = gunner.opening if opening else gunner.later

    def series(self, firer: UnitState | None) -> Series:
        return self.gunner.series(opening=self._opening, firer=firer)

    def planned(self, firer: UnitState | None) -> Planned | None:
        return self.series(firer).opening

    @cached_property
    def can_kill(self) -> bool:
        """In the end, if both units are fresh."""
        return self.series(self._fresh).ever_kills(self._fresh)

    @cached_property
    def can_harm(self) -> bool:
        states = states_after(self.gunner.rules, self.planned(self._fresh), self._start)
        return states.keys() != {self._start} or self.can_kill


Engagements = dict[int, Engagement]  # by the kind of enemy


@frozen(eq=False)
class Phase:
    """One round's fire. Rounds that are alike share one.

    Attributes:
        fire: For each kind, its fire at every kind of enemy.
        choices: Of that, its fire at those that can be chosen and that are worth a shot.
    """

    fire: list[Engagements]
    postures: Sequence[Posture]
    choices: list[Engagements]


class Timetable:
    """Works out the phases of a fight, up to the one that holds for ever.

    A kind that arrives after the last of the `rounds` has no part in any.
    """

    def __init__(self, rules: Resolver, kinds: Sequence[UnitKind], terms: Terms) -> None:
        self._by_threat, ranges, rounds = terms.aim == "threat", terms.ranges, terms.rounds
        self._kinds, self._ranges, self._data = kinds, ranges, rules.data
        self._coming = [n for n, k in enumerate(kinds) if k.orders.arrives <= (rounds or inf)]
        postures = [posture for kind in kinds for posture in kind.orders.postures.values()]
        self._rules = _with_sides_apart(rules, {c for each in postures for c in each.conditions})
        self._guns = [_guns_by_id(kind, rules.data) for kind in kinds]
        self._known: dict[object, Engagement] = {}
        self._phase = cache(self._new_phase)

    def phases(self) -> Iterator[Phase]:
        kinds = self._kinds
        settled = max([len(self._ranges), *(max(kinds[n].orders.postures) for n in self._coming)])
        left = Counter(dict(limit for n in self._coming for limit in self._limits(n)))
        for round in count(1):
            range_m = self._ranges[min(round, len(self._ranges)) - 1]
            postures = tuple(kind.orders.postures.reached(round) for kind in kinds)
            spent: list[Guns] = [frozenset()] * len(kinds)
            for (kind, guns), shots in left.items():
                spent[kind] |= frozenset() if shots else guns
            yield self._phase(range_m, postures, tuple(spent))
            firing = [key for key in +left if self._has_a_shot(*key, range_m, postures)]
            left.subtract(firing)
            if round >= settled and not firing:
                return

    def _limits(self, kind: int) -> Iterator[tuple[tuple[int, Guns], int]]:
        """The shots that a kind has, for all its guns together or for each."""
        guns, shots = self._guns[kind], self._kinds[kind].orders.shots
        if shots is not None:
            yield (kind, frozenset(guns)), shots
            return
        for id, gun in guns.items():
            if gun and gun.shots:
                yield (kind, frozenset([id])), gun.shots

    def _has_a_shot(self, kind: int, guns: Guns, range_m: Any, postures: Sequence[Posture]) -> bool:
        others, fresh = frozenset(self._guns[kind]) - guns, state_of(self._rules)
        choices = self._choices(self._fire(kind, others, range_m, postures), postures)
        return any(at.planned(fresh) for at in choices.values())

    def _choices(self, fire: Engagements, postures: Sequence[Posture]) -> Engagements:
        exposed = ((enemy, at) for enemy, at in fire.items() if postures[enemy].exposed)
        return {e: at for e, at in exposed if (at.can_harm if self._by_threat else at.can_kill)}

    def _new_phase(self, range_m: Any, postures: Sequence[Posture], spent: Sequence[Guns]) -> Phase:
        fire = [self._fire(kind, guns, range_m, postures) for kind, guns in enumerate(spent)]
        return Phase(fire, postures, [self._choices(own, postures) for own in fire])

    def _fire(
        self, kind: int, spent: Guns, range_m: Any, postures: Sequence[Posture]
    ) -> Engagements:
        """A kind's fire at every enemy, even one that it cannot choose, which shows its danger."""
        ours, side = postures[kind], self._kinds[kind].side
        spent |= masked_guns(self._kinds[kind].entry, ours.conditions)
        if not ours.arrived or kind not in self._coming or spent >= self._guns[kind].keys():
            return {}
        fire, known = {}, self._data.conditions
        for enemy in (n for n in self._coming if self._kinds[n].side != side):
            theirs = postures[enemy]
            offset = ours.offset_m + theirs.offset_m
            apart = max(0, exact(range_m) + offset) if offset else range_m
            pairing = kind, enemy, spent, apart, ours.strikes or theirs.aspect
            roles = (("firer", ours.conditions), ("target", theirs.conditions))
            now = frozenset(c for of, held in roles for c in held if known[c].of == of)
            if (pairing, now) not in self._known:
                gunner, start = self._gunner(*pairing, now), self._kinds[enemy].start
                self._known[pairing, now] = Engagement(gunner, start, opening=True)
                # Later rounds at this range keep its choice of round, as in a duel.
                lasting = self._data.lasting
                then = frozenset(
                    c for of, held in roles for c in lasting(held) if known[c].of == of
                )
                self._known.setdefault((pairing, then), Engagement(gunner, start, opening=False))
            fire[enemy] = self._known[pairing, now]
        return fire

    def _gunner(
        self, kind: int, enemy: int, spent: Guns, range_m: Any, aspect: Aspect, held: frozenset[str]
    ) -> Gunner:
        firer, target = self._kinds[kind], self._kinds[enemy]
        gun, ammo = (firer.orders.gun, firer.orders.ammo) if guns_of(firer.entry) else (None, None)
        how: dict[str, Any] = {"gun": gun, "ammo": ammo, "firer_state": firer.start}
        with errors_about(f"{firer.whose}, {firer.entry.id}"):
            shot = Shot(firer.entry, target.entry, range_m, aspect=aspect, conditions=held, **how)
            return Gunner(self._rules, shot, target.start, spent)


def _guns_by_id(kind: UnitKind, data: Data) -> dict[str | None, Gun | None]:
    """The guns that a kind may fire."""
    if not guns_of(kind.entry):
        return {None: None}
    return {gun.id: gun for gun in guns_to_try(data, kind.entry, kind.orders.gun, kind.orders.ammo)}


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
