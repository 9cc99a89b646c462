"""A table of kills: each pair of lines is worked out once, and a cell is made when it is read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, ValuesView
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import chain, product, repeat
from operator import attrgetter
from typing import Any

from hulldown.core.armoury import Gun, Vehicle, guns_of
from hulldown.core.mappings import Frozen
from hulldown.core.shot import BEST, Shot
from hulldown.core.values import Later
from hulldown.engine.explaining import working_of
from hulldown.engine.fire import Gunner
from hulldown.engine.odds import Odds
from hulldown.engine.resolver import Resolver
from hulldown.engine.series import Series
from hulldown.engine.weapons import NO_GUNS, Loading, TargetSort
from hulldown.errors import ShotError, UnknownKey
from hulldown.progress import Progress
from hulldown.spelling import unknown

Entries = Mapping[str, Gun | Vehicle]
LinePair = tuple[Hashable, Hashable]  # for the opening shot, and for the later ones
_Loaded = tuple[str | None, Hashable, Hashable]  # a round, and the firer's pair of lines with it
_SLOWNESS = attrgetter("slowness")


class _SharedOdds:
    """What all the cells with the same plans have in common. `ammo` is None for a gun's first."""

    def __init__(self, series: Series, model: Shot, ammo: str | None) -> None:
        self.series, self.model, self.ammo = series, model, ammo
        self.chances = series.chances(series.planner.fresh)
        self.chance = self.chances.out_of_action

    @cached_property
    def mean_shots(self) -> Fraction | float:
        return self.series.mean_shots(self.series.planner.fresh)

    @cached_property
    def slowness(self) -> tuple[Fraction | float, Fraction]:
        return self.series.slowness(self.series.planner.fresh)


class Kill:
    """The `chance` that one shot puts the target out of action, the `mean_shots`, and the `odds`.

    The last two are worked out when they are read.
    """

    __slots__ = ("_firer", "_target", "shared")

    def __init__(self, shared: _SharedOdds, firer: Gun | Vehicle, target: Gun | Vehicle) -> None:
        self.shared, self._firer, self._target = shared, firer, target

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
        planner = self.shared.series.planner
        working = Later(lambda: working_of(planner, self.shot, planner.fresh, ()))
        return Odds(self.shared.chances, working)

    @property
    def shot(self) -> Shot:
        """The shot, with the round that was chosen in place of "best"."""
        model, ammo = self.shared.model, self.shared.ammo
        return model.but(firer=self._firer, target=self._target, ammo=model.ammo and ammo)

    @property
    def ammo(self) -> str | None:
        """The round that is fired."""
        loaded = self.shared.series.planner.firer_of(self.shot).loaded
        return loaded and (self.shared.ammo or str(loaded[1]))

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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Kill):
            return NotImplemented
        return (self.odds, self.mean_or_none()) == (other.odds, other.mean_or_none())

    def __hash__(self) -> int:
        return hash(self.odds)

    def __repr__(self) -> str:
        return f"Kill(chance={self.chance}, mean_shots={self.mean_or_none()}, odds={self.odds!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return kill_of, (self.shared.series.planner.rules, self.shot)


def kill_of(rules: Resolver, shot: Shot) -> Kill:
    gunner = Gunner(rules, shot)
    firer, target, _, _, loaded, _ = gunner.parties
    ammo = str(loaded[1]) if loaded and gunner.loading.ammo else None
    return Kill(_SharedOdds(gunner.series(), gunner.opening, ammo), firer, target)


class KillGrid(Mapping[tuple[str, str], Kill]):
    """By (firer id, target id), the `model` shot of every firer at every target."""

    def __init__(
        self, rules: Resolver, firers: Entries, targets: Entries, model: Shot, bar: Progress
    ) -> None:
        self._firers, self._targets = firers, targets
        self._columns = {id: place for place, id in enumerate(targets)}
        row_of = _Crossing(rules, list(targets.values()), model).row
        self._rows = {id: row_of(firer) for id, firer in bar.over(firers.items())}

    def __getitem__(self, key: tuple[str, str]) -> Kill:
        try:
            firer, target = key if isinstance(key, tuple) else ()
            shared = self._rows[firer][self._columns[target]]
        except (KeyError, TypeError, ValueError):
            raise UnknownKey(unknown("key", key, map(str, self))) from None
        return Kill(shared, self._firers[firer], self._targets[target])

    def __contains__(self, key: Any) -> bool:
        pair = isinstance(key, tuple) and len(key) == 2
        return pair and key[0] in self._firers and key[1] in self._targets

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return product(self._firers, self._targets)

    def __len__(self) -> int:
        return len(self._firers) * len(self._targets)

    def __hash__(self) -> int:
        return hash(Frozen(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (list(self.items()),)

    def cells(self) -> Iterator[Kill]:
        rows = zip(self._rows.values(), self._firers.values(), strict=True)
        targets = self._targets.values()
        return chain.from_iterable(map(Kill, row, repeat(firer), targets) for row, firer in rows)

    def values(self) -> ValuesView[Kill]:
        return _EveryCell(self)


class _EveryCell(ValuesView[Kill]):
    """The usual view would look each cell up by its key."""

    _mapping: KillGrid

    def __iter__(self) -> Iterator[Kill]:
        return self._mapping.cells()


class _Crossing:
    """Makes the rows of one table. Firers with the same lines have the same row."""

    def __init__(self, rules: Resolver, targets: list[Gun | Vehicle], model: Shot) -> None:
        self._planner = rules._planner
        self._targets, self._model = targets, model
        held = rules.data.in_force(model.conditions)
        self._held = held, rules.data.lasting(held)
        lines: dict[LinePair, int] = {}
        sorts: dict[TargetSort, int] = {}
        self._places = []  # of each target's sort, and of its lines
        for target in targets:
            opening, later = (self._planner.target(target, model.aspect, c) for c in self._held)
            place = lines.setdefault((opening.line, later.line), len(lines))
            self._places.append((sorts.setdefault(opening.sort, len(sorts)), place))
        self._lines, self._sorts = list(lines), list(sorts)
        self._shared: dict[object, _SharedOdds] = {}
        self._row, self._cells = cache(self._new_row), cache(self._new_cells)

    def row(self, firer: Gun | Vehicle) -> list[_SharedOdds]:
        planner, model, guns = self._planner, self._model, guns_of(firer)
        ammo = model.ammo
        if guns and ammo not in (None, BEST):
            ammo = str(guns[0].shell_named(ammo))
        asked = firer, Loading(None, ammo), planner.fresh
        by_sort = [planner.loadings(*asked, sort, NO_GUNS) for sort in self._sorts]
        loaded = {each: tuple(self._loaded(firer, a) for _, a in each) for each in set(by_sort)}
        return self._row(tuple([loaded[each] for each in by_sort]))

    def _loaded(self, firer: Gun | Vehicle, ammo: str | None) -> _Loaded:
        opening, later = (self._planner.firer(firer, None, ammo, None, c) for c in self._held)
        return ammo, opening.line(self._model.range_m), later.line(self._model.range_m)

    def _new_row(self, by_sort: tuple[tuple[_Loaded, ...], ...]) -> list[_SharedOdds]:
        cells = list(map(self._cells, by_sort))
        return [cells[sort](place) for sort, place in self._places]

    def _new_cells(self, shells: tuple[_Loaded, ...]) -> Callable[[int], _SharedOdds]:
        """By the place of a target's lines, the odds of the best of these rounds."""
        if len(shells) == 1:
            return cache(partial(self._crossed, *shells[0]))
        each = [self._cells((one,)) for one in shells]
        return cache(lambda place: min([cell(place) for cell in each], key=_SLOWNESS))

    def _crossed(
        self, ammo: str | None, opening: Hashable, later: Hashable, place: int
    ) -> _SharedOdds:
        planner, (at_first, from_then) = self._planner, self._lines[place]
        first = then = planner.first_alike(planner.meeting(opening, at_first))
        if from_then is not at_first or later != opening:
            then = planner.first_alike(planner.meeting(later, from_then))
        if (shared := self._shared.get(key := (first, then, ammo))) is None:
            shared = _SharedOdds(Series(planner, first, then), self._model, ammo)
            self._shared[key] = shared
        return shared
