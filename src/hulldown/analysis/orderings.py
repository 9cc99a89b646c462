"""Which shots should never beat which, and the search of an armoury for those that do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, product
from math import inf
from operator import ge, sub
from typing import Any, NamedTuple, TypeVar

from hulldown.core.armoury import Gun, GunOrVehicle, Shell, Vehicle, guns_of
from hulldown.core.geometry import FACES, Face
from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.engine.fire import admit_target, worth
from hulldown.engine.resolver import Resolver
from hulldown.errors import ShotError

T = TypeVar("T")
Round = tuple[Gun, Shell]

HINDER = (
    "hull-down",
    "woods",
    "first-shot",
    "target-moved",
    "target-fast",
    "firer-full-move",
    "green",
)
HELP = "firer-stationary", "veteran"
RANGES_M = 25, 50, 100, 150, *range(200, 1000, 100), *range(1000, 2000, 200), 2000, 2500, 3000
TWO_RANGES_M = 100, 800
PANEL = 7  # each vehicle meets so many rounds, and each round so many vehicles
MOST_STATES = 30  # of one target
STEEP = 45  # degrees. A rule may count such a slope for more than its thickness


class Finding(NamedTuple):
    """A `shot` whose `worth` is over the `other_worth` of an `other`, as it should not be.

    Their targets are in this `state` and in the `other_state`. None is fresh.
    """

    shot: Shot
    worth: float
    state: UnitState | None
    other: Shot
    other_worth: float
    other_state: UnitState | None


class _Shots(NamedTuple):
    shots: Sequence[Shot]
    worths: Sequence[float]
    state: UnitState | None

    def beating(self, others: Iterable[_Shots]) -> Iterator[Finding]:
        """The worst case, if any, of one of these that beats its like among some `others`."""
        most, found = 0.0, None
        for other in others:
            leads = list(map(sub, self.worths, other.worths))
            if (lead := max(leads, default=0)) > most:
                most, found = lead, Finding(*self._at(n := leads.index(lead)), *other._at(n))
        if found:
            yield found

    def _at(self, place: int) -> tuple[Shot, float, UnitState | None]:
        return self.shots[place], self.worths[place], self.state


class Search:
    """Each check gives the worst findings on one vehicle or round, against a panel of others."""

    def __init__(self, rules: Resolver) -> None:
        self._rules, data = rules, rules.data
        guns = [gun for gun in data.guns.values() if _passes(rules.admit, gun)]
        self.rounds = [(gun, shell) for gun in guns for shell in gun.ammo]
        is_target = partial(_passes, partial(admit_target, rules))
        self.vehicles = [v for v in data.vehicles.values() if v.armour and is_target(v)]
        if not (self.rounds and self.vehicles):
            raise ShotError(f"{rules.name} has no guns or no vehicles in its data to audit")
        by_power = sorted(self.rounds, key=lambda each: each[0].ammo[each[1]].at(500))
        best_of_kind = {shell: (gun, shell) for gun, shell in by_power}
        self.panel = list(dict.fromkeys([*_spread(by_power), *best_of_kind.values()]))
        by_armour = sorted(self.vehicles, key=lambda each: each.protection_mm("front"))
        self.targets: list[GunOrVehicle] = [*_spread(by_armour), *filter(is_target, guns[:1])]
        self._plates = {vehicle: _protection(vehicle) for vehicle in self.vehicles}
        self._figures = {each: _power(*each) for each in self.rounds}
        self._at, self._by = cache(self._shots_at), cache(self._shots_by)
        self._mm = cache(_thickness)

    def _judged(self, shots: Iterable[Shot], state: UnitState | None = None) -> _Shots:
        listed = list(shots)
        return _Shots(listed, [worth(self._rules, shot, state) for shot in listed], state)

    def _shots_at(self, target: GunOrVehicle, face: Face) -> _Shots:
        each = product(self.panel, TWO_RANGES_M)
        return self._judged(Shot(gun, target, m, aspect=face, ammo=a) for (gun, a), m in each)

    def _shots_by(self, gun: Gun, shell: Shell) -> _Shots:
        each = product(RANGES_M, self.targets)
        return self._judged(Shot(gun, target, m, ammo=shell) for m, target in each)

    def armour(self, vehicle: Vehicle) -> Iterator[Finding]:
        """Many rules rate a flank from the front, or a rear from the side, so those count too."""
        sort, plates = self._plates[vehicle]
        thinner = [other for other in self.vehicles if self._plates[other][0] == sort]
        for n, face in enumerate(FACES):
            thinner = [
                each for each in thinner if all(map(ge, plates[n], self._plates[each][1][n]))
            ]
            own = self._mm(vehicle, face)
            others = (self._at(each, face) for each in thinner if self._mm(each, face) != own)
            yield from self._at(vehicle, face).beating(others)

    def penetration(self, round: Round) -> Iterator[Finding]:
        sort, size, pierces = self._figures[round]
        better = (
            self._by(*other)
            for other, (its_sort, its_size, its) in self._figures.items()
            if its_sort == sort and its != pierces and all(map(ge, its_size + its, size + pierces))
        )
        return self._by(*round).beating(better)

    def range(self, round: Round) -> Iterator[Finding]:
        nearer, step = self._by(*round), len(self.targets)
        return _Shots(nearer.shots[step:], nearer.worths[step:], None).beating([nearer])

    def aspect(self, vehicle: Vehicle) -> Iterator[Finding]:
        for thicker, thinner in combinations(FACES, 2):
            more, less = self._mm(vehicle, thicker), self._mm(vehicle, thinner)
            if more != less and all(map(ge, more, less)):
                yield from self._at(vehicle, thicker).beating([self._at(vehicle, thinner)])

    def harm(self, unit: GunOrVehicle) -> Iterator[Finding]:
        fire_at_it, states = self._at(unit, "front"), self._harmed(unit)
        yield from fire_at_it.beating(self._judged(fire_at_it.shots, state) for state in states)
        for gun in guns_of(unit)[:1]:
            each = product(self.targets, TWO_RANGES_M)
            fresh = self._judged(Shot(unit, t, m, gun=gun.id, ammo=gun.shell) for t, m in each)
            for state in states:
                harmed = self._judged(shot.but(firer_state=state) for shot in fresh.shots)
                yield from harmed.beating([fresh])

    def _harmed(self, unit: GunOrVehicle) -> list[UnitState]:
        """The first few states that fire can leave it in, while it is still in action."""
        states = [self._rules.state_of(None)]
        for state in states:
            for shot in self._at(unit, "front").shots if len(states) <= MOST_STATES else ():
                after = self._rules.odds(shot, state).states
                states += [each for each in after if not each.out_of_action and each not in states]
        return states[1 : MOST_STATES + 1]

    def condition(self, name: str, target: GunOrVehicle) -> Iterator[Finding]:
        implied = self._rules.data.in_force([name]) - {name}  # which are judged by themselves
        shots = [shot for face in FACES[:2] for shot in self._at(target, face).shots]
        under, without = (
            self._judged(shot.but(conditions=held) for shot in shots) for held in (name, implied)
        )
        return under.beating([without]) if name in HINDER else without.beating([under])

    def harmless(self) -> Iterator[Finding]:
        """If no shot has any worth, the best round at the thinnest plate, beside itself."""
        each = [*(self._by(*r) for r in self.rounds), *(self._at(v, "rear") for v in self.vehicles)]
        if not any(any(shots.worths) for shots in each):
            gun, shell = max(self.panel, key=lambda round: self._figures[round][2])
            shot = Shot(gun, self.targets[0], RANGES_M[0], ammo=shell)
            yield Finding(shot, 0.0, None, shot, 0.0, None)


def _passes(admit: Callable[[GunOrVehicle], None], entry: GunOrVehicle) -> bool:
    with suppress(ShotError):
        admit(entry)
        return True
    return False


def _spread(ranked: Sequence[T]) -> list[T]:
    """Some of these, evenly from the first to the last."""
    return list(dict.fromkeys(ranked[n * (len(ranked) - 1) // (PANEL - 1)] for n in range(PANEL)))


def _thickness(vehicle: Vehicle, face: Face) -> tuple[float, ...]:
    return tuple(float(vehicle.plate(face, turret=part).effective_mm) for part in (False, True))


def _protection(vehicle: Vehicle) -> tuple[object, list[list[float]]]:
    """What must be the same for two to be compared; and by face, what should only ever help."""

    def figures(face: Face) -> list[float]:
        both = (vehicle.plate(face, turret=part) for part in (False, True))
        return [
            float(n) for p in both for n in (p.effective_mm, p.rounded, p.spaced, p.slope >= STEEP)
        ]

    sort = vehicle.kind, set(vehicle.tags), vehicle.big_turret, vehicle.weak_spots
    return sort, list(map(figures, FACES))


def _power(gun: Gun, shell: Shell) -> tuple[Any, list[float], list[float]]:
    """Likewise for a round; and then its penetration at each range."""
    ammo = gun.ammo[shell]
    # How far and how true it flies may be judged by the gun's first round, or its first shot.
    shot = [each for kind, each in gun.ammo.items() if kind not in ("he", "heat")]
    speeds = gun.ammo[gun.shell].at(500), shot[0].at(500) if shot else 0
    size = list(map(float, (gun.calibre_mm, ammo.max_range_m or inf, *speeds)))
    size.append(shell == "aphe")  # which is solid shot with a charge
    return (
        ("ap" if shell == "aphe" else shell, gun.kind, gun.fixed),
        size,
        [float(ammo.at(m)) for m in RANGES_M],
    )
