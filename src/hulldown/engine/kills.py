"""The cells of a table of kills, which share all the work that they can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import inf
from typing import Any, cast

from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.shot import BEST, Shot
from hulldown.core.values import Later
from hulldown.engine.explaining import working_of
from hulldown.engine.fire import Gunner
from hulldown.engine.planner import Band, Pairing, Planner
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series
from hulldown.errors import ShotError
from hulldown.results.odds import Odds
from hulldown.results.working import Working
from hulldown.rules.matchup import Parties

Entries = Sequence[Gun | Vehicle]
ShotPair = tuple[Pairing, Pairing]  # the opening shot, and the later ones


class _SharedOdds:
    """What all the cells with the same plans have in common."""

    def __init__(self, series: Series) -> None:
        self.series, self.chances = series, series.chances(series.planner.fresh)
        self.chance = self.chances.out_of_action

    @cached_property
    def mean_shots(self) -> Fraction | float:
        return self.series.mean_shots(self.series.planner.fresh)


class Kill(Sequence[Any]):
    """The `chance` that one shot puts the target out of action, the `mean_shots`, and the `odds`.

    The last two are worked out when they are read. It serves as a named tuple of those three.
    """

    __slots__ = ("_model", "_pairing", "shared")
    _fields = ("chance", "mean_shots", "odds")

    def __init__(self, shared: _SharedOdds, model: Shot, pairing: Pairing) -> None:
        self.shared, self._model, self._pairing = shared, model, pairing

    @property
    def chance(self) -> Fraction:
        """The chance that one shot puts the target out of action."""
        return self.shared.chance

    @property
    def mean_shots(self) -> Fraction | float:
        """The mean shots to kill, which is infinite if the kill may never come."""
        return self.shared.mean_shots

    @property
    def odds(self) -> Odds:
        """The odds of the first shot."""
        if self._pairing.planner.own_odds:
            return cast(Resolver, self._pairing.planner.rules).odds(self.shot)
        return Odds(self.shared.chances, Later(Kill._working, self))

    def _working(self) -> Working:
        return working_of(self._pairing, self.shot, self._pairing.planner.fresh, ())

    @property
    def shot(self) -> Shot:
        """The shot, with the round that was chosen in place of "best"."""
        firer, target, *_ = self._pairing.parties
        return self._model.but(firer=firer, target=target, ammo=self._model.ammo and self.ammo)

    @property
    def ammo(self) -> str | None:
        """The round that is fired."""
        loaded = self._pairing.parties.loaded
        return loaded and str(loaded[1])

    @property
    def fires(self) -> bool:
        """Whether there is a shot at all."""
        return self.shared.series.opening is not None

    def mean_or_none(self) -> float | None:
        """The mean shots as a float, or None where the system has too many states to solve."""
        try:
            return float(self.mean_shots)
        except ShotError:
            return None

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, place: Any) -> Any:
        names = self._fields[place]
        if isinstance(names, str):
            return getattr(self, names)
        return tuple([getattr(self, name) for name in names])

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _figures(self) -> tuple[Any, ...]:
        """The three, with an infinite mean where there are too many states to solve."""
        return self.chance, inf if self.mean_or_none() is None else self.mean_shots, self.odds

    def __eq__(self, other: object) -> bool:
        return self._figures() == _as_tuple(other)  # type: ignore[no-any-return]

    def __lt__(self, other: Sequence[Any]) -> bool:
        return self._figures()[:2] < _as_tuple(other)[:2]  # type: ignore[no-any-return]

    def __le__(self, other: Sequence[Any]) -> bool:
        return self._figures()[:2] <= _as_tuple(other)[:2]  # type: ignore[no-any-return]

    def __hash__(self) -> int:
        return hash(self._figures())

    def __repr__(self) -> str:
        return f"Kill(chance={self.chance}, mean_shots={self.mean_or_none()}, odds={self.odds!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return kill_of, (self._pairing.planner.rules, self.shot)


def _as_tuple(other: object) -> Any:
    return other._figures() if isinstance(other, Kill) else other


def kill_of(rules: Resolver, shot: Shot) -> Kill:
    gunner = Gunner(rules, shot)
    return Kill(_SharedOdds(gunner.series), gunner.opening, rules._planner.pairing(gunner.opening))


class KillGrid:
    """Every firer at every target, at any range. A resolver keeps its last, for the next range."""

    def __init__(self, planner: Planner, firers: Entries, targets: Entries, model: Shot) -> None:
        # The entries are held because `key` has their id(), which could otherwise be reused.
        self._planner, self._entries = planner, (firers, targets)
        self.key = _grid_key(firers, targets, model)
        self.places = [(firer.id, target.id) for firer in firers for target in targets]
        for target in targets:
            planner.admit_target(target)
        # A number for each distinct set of ratings, quicker to hash.
        numbers: dict[object, int] = {}
        ratings = (_rated_alike_key(planner.rules, target) for target in targets)
        self._rating_numbers = [numbers.setdefault(rated, len(numbers)) for rated in ratings]
        self._cells = [cell for firer in firers for cell in self._row(firer, targets, model)]

    def _row(self, firer: Gun | Vehicle, targets: Entries, model: Shot) -> Iterator[list[ShotPair]]:
        """For each target, the shots with each round that may be fired."""
        planner = self._planner
        usual = planner.pairing(model.but(firer=firer, target=targets[0], ammo=None)).parties
        _, _, aspect, held, loaded, state = usual
        rounds = [loaded]
        if loaded and model.ammo:
            gun = loaded[0]
            shells = list(gun.ammo) if model.ammo == BEST else [gun.shell_named(model.ammo)]
            rounds = [(gun, shell) for shell in shells]
        lasting = planner.rules.data.lasting(held)
        bands: defaultdict[object, list[Band]] = defaultdict(list)
        for target, rated in zip(targets, self._rating_numbers, strict=True):
            cell = []
            for place, each in enumerate(rounds):
                parties = Parties(firer, target, aspect, held, each, state)
                later = opening = Pairing(planner, parties, bands[rated, place])
                if lasting != held:
                    lapsed = parties._replace(conditions=lasting)
                    later = Pairing(planner, lapsed, bands[rated, place, lasting])
                cell.append((opening, later))
            yield cell

    def at(self, model: Shot) -> list[Kill]:
        planner, range_m, kills = self._planner, model.range_m, []
        if planner.own_odds:
            shots = (
                model.but(firer=firer, target=target, ammo=model.ammo if guns_of(firer) else None)
                for firer, target in product(*self._entries)
            )
            return [kill_of(cast(Resolver, planner.rules), shot) for shot in shots]
        shared: dict[object, _SharedOdds] = {}
        for cell in self._cells:
            opening, later = cell[0] if len(cell) == 1 else self._best(cell, range_m)
            first = opening.at(range_m)
            then = first if later is opening else later.at(range_m)
            plans = first if then is first else (first, then)
            if (odds := shared.get(plans)) is None:
                odds = shared[plans] = _SharedOdds(Series(planner, first, then))
            kills.append(Kill(odds, model, opening))
        return kills

    def _best(self, cell: list[ShotPair], range_m: float | Fraction) -> ShotPair:
        def slowness(shots: ShotPair) -> tuple[Fraction | float, Fraction]:
            series = Series(self._planner, *(shot.at(range_m) for shot in shots))
            return series.slowness(self._planner.fresh)

        return min(cell, key=slowness)


def _rated_alike_key(rules: Any, target: Gun | Vehicle) -> object:
    """A key that is equal for targets with the same ratings."""
    try:
        rated = rules.rate_vehicle(target.as_target() if isinstance(target, Gun) else target)
        hash(rated)
    except Exception:  # a plan that needs these ratings will raise the error itself
        return object()
    return type(target), rated


def _grid_key(firers: Entries, targets: Entries, model: Shot) -> object:
    return list(map(id, firers)), list(map(id, targets)), model.aspect, model.conditions, model.ammo


def kill_grid(rules: Resolver, firers: Entries, targets: Entries, model: Shot) -> KillGrid:
    planner = rules._planner
    grid: KillGrid | None = planner.last_grid
    if grid is None or grid.key != _grid_key(firers, targets, model):
        grid = planner.last_grid = KillGrid(planner, firers, targets, model)
    return grid
