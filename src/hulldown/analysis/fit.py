"""Fitting a written system's bands to the ratings that its user gave outright."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from statistics import median_low
from typing import Any, NamedTuple

from attrs import frozen

from hulldown.analysis.bands import best_bands, places_out
from hulldown.core.geometry import FACES
from hulldown.core.mappings import Frozen, Keyed, Row
from hulldown.core.ratings import UNNAMED_ROUNDS, by_round
from hulldown.core.values import plain
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.resolver import Rules, as_rules
from hulldown.errors import ShotError
from hulldown.numeric import Exact, decimal
from hulldown.progress import Progress
from hulldown.systems.written.keys import GunRating, VehicleRating, field_for
from hulldown.systems.written.look_ups import LooksUp

FEWEST = 5  # entries that give a rating
MOST_FOLDS = 20
MOST_MISSES_SHOWN = 5
_NEARLY_ALL = Fraction(4, 5)
# Bands do not follow ratings if they are out by so much of what one number for all would be.
_NO_BETTER = Fraction(3, 4)


class Given(NamedTuple):
    """A `rating` that was given for a `part` of the entry with this `id`, whose figure is `mm`."""

    id: str
    part: str
    mm: Exact
    rating: int


class Fitted(NamedTuple):
    """The `bands` of one rating `of` a "gun" or a "vehicle", from those that were `given`.

    The shares that are met `exactly` and `within_a_step` are of entries that were held back.
    """

    of: str
    bands: Row[Exact, int]
    given: tuple[Given, ...]
    exactly: Fraction
    within_a_step: Fraction

    @property
    def misses(self) -> list[tuple[Given, int]]:
        """Each that the bands do not give, with what they give for it. The worst is first."""
        pairs = ((each, self.bands.reached(each.mm)) for each in self.given)
        missed = (pair for pair in pairs if pair[0].rating != pair[1])
        return sorted(missed, key=lambda pair: -abs(pair[0].rating - pair[1]))


@frozen(eq=False, repr=False)
class Fit(Tabular, Keyed[str, Fitted]):
    """By the name of each rating that could be fitted, its bands and how well they do."""

    _entries: Frozen[str, Fitted]
    _system: str
    _is_variant: bool
    _notes: tuple[str, ...]

    @property
    def pack(self) -> dict[str, Any]:
        """The bands, as a pack to load over the one that has the system."""
        keys: dict[str, Any] = {}
        for name, (of, bands, *_) in self.items():
            keys.setdefault(of, {})[name] = {"bands": {plain(mm): n for mm, n in bands.items()}}
        return {"systems": {self._system: {"options": keys} if self._is_variant else keys}}

    def _rows(self) -> Iterator[list[TableCell]]:
        for name, (of, bands, given, *shares) in self.items():
            text = ", ".join(f"{decimal(mm)}: {rating}" for mm, rating in bands.items())
            yield [name, of, len(given), *shares, text]

    def table(self) -> Table:
        notes = ["Each share is of ratings that the bands were not shown."]
        for name, fitted in self.items():
            for (id, part, mm, rating), banded in fitted.misses[:MOST_MISSES_SHOWN]:
                figure = f"{id}, {part}, {decimal(round(Fraction(mm), 1))} mm"
                notes.append(f"Missed: {figure} has {name} {rating}, and the bands give {banded}.")
        columns = "rating", "of", "given", "exactly", "within a step", "bands"
        title = f"{self._system}: bands fitted to your ratings"
        return Table(title, columns, self._rows(), [*notes, *self._notes])

    def records(self) -> list[Record]:
        columns = "rating", "of", "given", "exactly", "within_a_step", "bands"
        return Table("", columns, self._rows()).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """Each rating against its figure, with the bands as steps, on `ax` or on new axes."""
        ax = plots.plot_axes(ax, self.table().title, "mm", "rating", notes=self._notes)
        each = {name: ([g[2:] for g in fit.given], fit.bands) for name, fit in self.items()}
        return plots.steps(ax, each)


def fit(rules: Rules, *, progress: bool | None = None) -> Fit:
    """Find the bands that best give the ratings that were given outright, to rate all the rest.

    If no rating can be fitted, a `ShotError` says why.

    Args:
        rules: A system that is written in YAML, from `resolver` with your data.
        progress: As for `fight`.
    """
    rules = as_rules(rules)
    if not isinstance(rules, LooksUp):
        raise ShotError(f"only a system that is written in YAML has bands to fit, not {rules.name}")
    ratings: dict[str, Any] = {**rules.table.gun, **rules.table.vehicle}
    found, notes = {}, []
    with Progress(progress, len(ratings), "rating") as bar:
        for name, rating in bar.over(ratings.items()):
            of = "gun" if isinstance(rating, GunRating) else "vehicle"
            gather = _given_for_guns if of == "gun" else _given_for_vehicles
            try:
                if rating.from_:
                    found[name] = _fitted(of, tuple(gather(rules, field_for(name), rating)))
            except ShotError as error:
                notes.append(f"{name} is not fitted: {error}.")
    if not found:
        why = " ".join(notes) or "No rating is read from a figure."
        raise ShotError(f"{rules} has nothing that can be fitted. {why}")
    for name, fitted in found.items():
        if {each.part for each in fitted.given} == {"front"}:
            notes.append(f"{name} is fitted to front plates. Each other face is rated by its own.")
    return Fit(Frozen(found), rules.name, rules.name != rules._rated_as, tuple(notes))


def _given_for_vehicles(rules: LooksUp, field: str, rating: VehicleRating) -> Iterator[Given]:
    vehicles = (each for each in rules.data.vehicles.values() if each.armour)
    given = [(each, faces) for each in vehicles if (faces := rules.given(each).get(field))]
    # A rulebook that has one number for nearly every vehicle has rated their fronts.
    single = {each for each, faces in given if "front" in faces and len(set(faces.values())) == 1}
    fronts = single if len(single) > _NEARLY_ALL * len(given) else set()
    for vehicle, faces in given:
        for face in FACES[:1] if vehicle in fronts else faces:
            yield Given(vehicle.id, face, rating.figure(vehicle, face), int(faces[face]))


def _given_for_guns(rules: LooksUp, field: str, rating: GunRating) -> Iterator[Given]:
    for gun in rules.data.guns.values():
        rounds = by_round(rules.given(gun).get(field))
        for shell in gun.ammo:
            # A rating that names no round was meant for the first.
            own = rounds.get(shell, rounds.get(UNNAMED_ROUNDS) if shell == gun.shell else None)
            for range_m, number in _read_at(rules, rating, own):
                part = f"{shell} at {decimal(range_m)} m"
                part = "calibre" if rating.from_ == "calibre" else part
                yield Given(gun.id, part, rating.figure(gun, shell, range_m), int(number))


def _read_at(rules: LooksUp, rating: GunRating, given: Any) -> Iterator[tuple[Exact, int]]:
    """A number or a row by range, after each range in metres at which the bands would give it."""
    if rating.ranges and given is not None:
        row = given if isinstance(given, Row) else {min(rating.ranges): given}
        yield from ((units * rules.unit_m, number) for units, number in row.items())
    elif isinstance(given, Row):
        if (number := given.up_to(Fraction(rating.range_m, rules.unit_m))) is not None:
            yield rating.range_m, number
    elif given is not None:
        yield rating.range_m, given


def _fitted(of: str, given: tuple[Given, ...]) -> Fitted:
    """Or a ShotError that says why not."""
    ids = list(dict.fromkeys(each.id for each in sorted(given, key=lambda each: each.mm)))
    ratings = [each.rating for each in given]
    if len(ids) < FEWEST:
        raise ShotError(f"too few {of}s give it outright; it takes {FEWEST}, and {len(ids)} do")
    if len(set(ratings)) == 1:
        raise ShotError(f"all that give it outright have {ratings[0]}; rate some that differ")
    bands, unseen = best_bands([each[2:] for each in given]), []
    for fold in range(min(len(ids), MOST_FOLDS)):
        held_back = set(ids[fold::MOST_FOLDS])  # each with all its faces or rounds
        guess = best_bands([each[2:] for each in given if each.id not in held_back]).reached
        unseen += [(each.rating, guess(each.mm)) for each in given if each.id in held_back]
    seen, middle = [(each.rating, bands.reached(each.mm)) for each in given], median_low(ratings)
    flat = places_out(((rating, middle) for rating in ratings * 2), ratings)
    if places_out(seen, ratings) and places_out(seen + unseen, ratings) > _NO_BETTER * flat:
        raise ShotError("no bands can follow it, since it neither rises nor falls with its figure")
    step = gcd(*(rating - middle for rating in ratings))
    met = (sum(abs(one - other) <= most for one, other in unseen) for most in (0, step))
    return Fitted(of, bands, given, *(Fraction(count, len(given)) for count in met))
