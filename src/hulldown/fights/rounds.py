"""Who may fire at whom in each round: the fight's terms, each group's orders, and the phases."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import chain, count, groupby, islice
from math import inf
from typing import Any, NamedTuple

from attrs import evolve, frozen

from hulldown.analysis.attrition import FireOrder, length_in_words, rounds_of
from hulldown.core.armoury import Gun, GunOrVehicle, guns_of
from hulldown.core.geometry import Aspect, aspect_of, distance
from hulldown.core.mappings import Row
from hulldown.core.shot import Shot, several
from hulldown.core.state import UnitState
from hulldown.core.values import word_of
from hulldown.data import Data
from hulldown.engine.borrowing import with_data
from hulldown.engine.fire import Gunner, states_after
from hulldown.engine.planner import SharedPlan
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series
from hulldown.engine.weapons import Guns, gun_and_shell, guns_to_try, masked_guns
from hulldown.errors import ShotError
from hulldown.fights.aim import Aim, checked_aim
from hulldown.fights.forces import (
    USUAL,
    Force,
    Member,
    Typed,
    Units,
    called,
    errors_about,
    force_of,
    gives,
    identity_of,
    members_in,
    schedule,
    short_roll_call,
    so_many,
)
from hulldown.fights.wording import force_lines, sides_of
from hulldown.names.lists import list_or_name
from hulldown.numeric import Exact, decimal, exact, is_list

MOST_RANGES = 100
Ranges = float | Fraction | Iterable[float | Fraction]
_AIM_WORDS = {"focus": "with focus", "spread": "with spread", "threat": "at the greatest threat"}


class Terms(NamedTuple):
    ranges: tuple[float | Fraction, ...]
    order: FireOrder
    aim: Aim
    rounds: int | None

    @classmethod
    def checked(cls, range_m: Ranges, order: FireOrder, aim: Aim, rounds: int | None) -> Terms:
        if isinstance(range_m, Set | Mapping):
            raise ShotError("ranges are taken in order, one a round; give a list")
        if is_list(range_m):
            range_m = list(islice(range_m, MOST_RANGES + 1))
        ranges = tuple(map(distance, several(range_m, "ranges")))
        if len(ranges) > MOST_RANGES:
            raise ShotError(f"give at most {MOST_RANGES} ranges; the last holds from then on")
        return cls(ranges, word_of("order", order, FireOrder), checked_aim(aim), rounds_of(rounds))

    @property
    def where(self) -> str:
        return " to ".join(map(decimal, dict.fromkeys([self.ranges[0], self.ranges[-1]]))) + " m"

    def lines(self, forces: Sequence[Force] = ()) -> Iterator[str]:
        for side, force in zip(sides_of(forces), forces, strict=True):
            yield from force_lines(force, side)
        if len(self.ranges) > 2:
            yield f"The range, round by round: {', '.join(map(decimal, self.ranges))} m."
        aim = "with your own aim" if callable(self.aim) else _AIM_WORDS[self.aim]
        yield f"Fire is {self.order}, {aim}, {length_in_words(self.rounds)}."

    def title(self, forces: Sequence[Force]) -> str:
        sides = (force.name or short_roll_call(force.units, ids=False) for force in forces)
        return f"{' against '.join(sides)}, {self.where}"


class Posture(NamedTuple):
    """How a group stands in one round."""

    arrived: bool
    exposed: bool  # it can be chosen as a target
    conditions: frozenset[str]
    aspect: Aspect
    strikes: Aspect | None
    offset_m: Exact


class Orders(NamedTuple):
    """All that holds for a group, with what it takes from its force."""

    postures: Row[int, Posture]  # each from the round in which it comes in
    arrives: int
    shots: int | None
    gun: str | Gun | None
    ammo: str | None


class Deployed(NamedTuple):
    entry: GunOrVehicle
    state: UnitState | None
    orders: Orders
    whose: str  # its side and group, for messages


def checked_force(given: Units, side: str, data: Data) -> Force:
    """The force with entries in place of its names, and its conditions, guns and rounds checked."""
    force, find = force_of(given, side), cache(data.target)

    def looked_up(group: Force) -> Force:
        return group.but(units=chain.from_iterable(entries(group, unit) for unit in group.units))

    def entries(group: Force, unit: Member | Force) -> Iterator[Member | Force]:
        if isinstance(unit, Force):
            yield looked_up(unit)
            return
        name, state = unit
        with errors_about(_whose(side, force, group)):
            if isinstance(name, Typed):
                for entry, number in list_or_name(name, find):
                    yield from so_many((entry, state), number)
            else:
                yield find(name) if isinstance(name, str) else name, state

    checked = looked_up(force)
    units = {(id(unit.entry), unit.whose): unit for unit in deployed(checked, side, data)}
    armed = [unit for unit in units.values() if guns_of(unit.entry)]
    for unit in armed or units.values():  # unarmed units need not have the gun or round
        with errors_about(f"{unit.whose}, {unit.entry.id}"):
            gun_and_shell(data, unit.entry, unit.orders.gun, unit.orders.ammo)
    return checked


def deployed(force: Force, side: str, data: Data) -> Iterator[Deployed]:
    """Each unit of a checked force, in the order listed."""
    for _, run in groupby(force.units, lambda unit: isinstance(unit, Force) and identity_of(unit)):
        first, *_ = units = list(run)
        group = first if isinstance(first, Force) else force
        whose = _whose(side, force, group)
        orders = _orders_of(force, group, whose, data)
        for name, state in members_in(units):
            yield Deployed(data.target(name), state, orders, whose)


def _whose(side: str, force: Force, group: Force) -> str:
    return f"the {side} force" if group is force else f"the {side} force, group {called(group)}"


def _orders_of(force: Force, group: Force, whose: str, data: Data) -> Orders:
    def setting(name: str, round: int = 1) -> Any:
        given = (schedule(getattr(each, name)) for each in (group, force) if gives(each, name))
        return next((row.reached(round) for row in given if min(row) <= round), USUAL[name])

    def conditions(given: Row[int, frozenset[str]], round: int) -> frozenset[str]:
        if not (since := max((start for start in given if start <= round), default=0)):
            return frozenset()
        held = data.in_force(given[since])
        return held if round <= max(since, arrives) else data.lasting(held)

    arrives = setting("arrives")
    seen_from = arrives + setting("hidden")
    varying = ("conditions", "aspect", "strikes", "offset_m")
    starts = {n for each in (force, group) for v in varying for n in schedule(getattr(each, v))}
    starts |= {1, arrives, seen_from}
    postures: dict[int, Posture] = {}
    for round in sorted(starts | {start + 1 for start in starts}):  # when a `once` would lapse
        with errors_about(f"{whose}, round {round}" if len(starts) > 1 else whose):
            both = (conditions(schedule(each.conditions), round) for each in (force, group))
            held = data.in_force(frozenset().union(*both))
        aspect, strikes, offset_m = (setting(name, round) for name in varying[1:])
        where = aspect_of(aspect), strikes, exact(offset_m)
        posture = Posture(round >= arrives, round >= seen_from, held, *where)
        if posture != next(reversed(postures.values()), None):
            postures[round] = posture
    return Orders(Row(postures), arrives, setting("shots"), setting("gun"), setting("ammo"))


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
        self._fresh, self._start = gunner.rules.state_of(None), gunner.rules.state_of(start)
        self.shot = gunner.opening if opening else gunner.later

    def series(self, firer: UnitState | None) -> Series:
        return self.gunner.series(opening=self._opening, firer=firer)

    def planned(self, firer: UnitState | None) -> SharedPlan | None:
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
Pairings = dict[object, tuple[Engagement, Engagement]]  # the opening fire, and the later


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

    A kind that arrives after the last of the `rounds` has no part in any. Fights that are much
    alike may share their `pairings`.
    """

    def __init__(
        self, rules: Resolver, kinds: Sequence[UnitKind], terms: Terms, pairings: Pairings
    ) -> None:
        self._by_threat, ranges, rounds = terms.aim == "threat", terms.ranges, terms.rounds
        self._kinds, self._ranges, self._data = kinds, ranges, rules.data
        self._coming = [n for n, k in enumerate(kinds) if k.orders.arrives <= (rounds or inf)]
        postures = [posture for kind in kinds for posture in kind.orders.postures.values()]
        self._rules = _with_sides_apart(rules, {c for each in postures for c in each.conditions})
        self._guns = [_guns_by_id(kind, rules.data) for kind in kinds]
        self._known: dict[object, Engagement] = {}
        self._pairings, self._own = pairings, cache(self._own_conditions)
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
        others, fresh = frozenset(self._guns[kind]) - guns, self._rules.state_of(None)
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
        fire = {}
        opening, later = self._own("firer", ours.conditions)
        for enemy in (n for n in self._coming if self._kinds[n].side != side):
            theirs = postures[enemy]
            offset = ours.offset_m + theirs.offset_m
            apart = max(0, exact(range_m) + offset) if offset else range_m
            pairing = kind, enemy, spent, apart, ours.strikes or theirs.aspect
            at_first, from_then = self._own("target", theirs.conditions)
            if (pairing, now := opening | at_first) not in self._known:
                self._known[pairing, now], then = self._paired(*pairing, now)
                # Later rounds at this range keep its choice of round, as in a duel.
                self._known.setdefault((pairing, later | from_then), then)
            fire[enemy] = self._known[pairing, now]
        return fire

    def _own_conditions(self, role: str, held: frozenset[str]) -> list[frozenset[str]]:
        """Those that count for a firer or for a target: at first, and once some have lapsed."""
        known, both = self._data.conditions, (held, self._data.lasting(held))
        return [frozenset(name for name in each if known[name].of == role) for each in both]

    def _paired(
        self, kind: int, enemy: int, spent: Guns, range_m: Any, aspect: Aspect, held: frozenset[str]
    ) -> tuple[Engagement, Engagement]:
        firer, target = self._kinds[kind], self._kinds[enemy]
        gun, ammo = (firer.orders.gun, firer.orders.ammo) if guns_of(firer.entry) else (None, None)
        units = id(firer.entry), firer.start, id(target.entry), target.start
        if (key := (self._rules, units, gun, ammo, spent, range_m, aspect, held)) in self._pairings:
            return self._pairings[key]
        how: dict[str, Any] = {"gun": gun, "ammo": ammo, "firer_state": firer.start}
        with errors_about(f"{firer.whose}, {firer.entry.id}"):
            shot = Shot(firer.entry, target.entry, range_m, aspect=aspect, conditions=held, **how)
            fire = partial(Engagement, Gunner(self._rules, shot, target.start, spent), target.start)
        return self._pairings.setdefault(key, (fire(opening=True), fire(opening=False)))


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
