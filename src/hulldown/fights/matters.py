"""What the answer to a fight turns on: a figure, the range, numbers, a setting or the system."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from attrs import evolve, frozen

from hulldown.analysis.comparison import Resolvers, ask_each, resolvers_and_data
from hulldown.core.armoury import Armour, Gun, Plates, Vehicle, guns_of
from hulldown.core.geometry import FACES, FURTHEST_M
from hulldown.core.mappings import Frozen, Keyed, Row
from hulldown.core.values import yes_or_no
from hulldown.data import Data
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.errors import ShotError
from hulldown.fights.fight import (
    as_fight,
    both_forces,
    check_options,
    fight,
)
from hulldown.fights.forces import (
    SIDES,
    USUAL,
    Force,
    Units,
    force_of,
    gives,
    members_in,
    schedule,
    without,
)
from hulldown.fights.result import (
    BAND_NOTE,
    Fight,
    FightComparison,
    how_sure,
    share,
    span_of,
    starred,
)
from hulldown.fights.rounds import Ranges
from hulldown.fights.variants import (
    About,
    Trials,
    Variant,
    groups_called,
    numbers_in,
    recounted,
    regrouped,
    told_apart,
)
from hulldown.fights.wording import field_in_words
from hulldown.numeric import exact, simplest
from hulldown.progress import Progress

_LESS_AND_MORE = (
    "Less and more are 10% of a figure or of the range, or one unit;"
    " for a setting, without it and with it."
)
_FIGURES = ("armour", "penetration")
LESS, MORE = Fraction(9, 10), Fraction(11, 10)
_STILL = 1e-9  # a solved chance is no more exact than this
_MOST_BARS = 25


class Swing(NamedTuple):
    """The first side's chance with `less` and `more` of one thing, and if both were `solved`."""

    less: float
    more: float
    solved: bool


@frozen(eq=False, repr=False)
class WhatMatters(Tabular, Keyed[About, Swing]):
    """The first side's chance with `less` and `more` of each (what, of), the biggest swing first.

    Attributes:
        fight: The fight as it was given.
    """

    _entries: Frozen[About, Swing]
    fight: Fight
    _title: str
    _notes: tuple[str, ...]

    @property
    def chance(self) -> float:
        """That the first side wins, with nothing changed."""
        return self.fight["first"]

    @property
    def band(self) -> tuple[float, float]:
        """The lowest and highest that the chance goes when an armour or penetration is changed."""
        swings = [swing for (what, _), swing in self.items() if what in _FIGURES]
        chances = [self.chance, *(chance for swing in swings for chance in swing[:2])]
        return min(chances), max(chances)

    def _moving(self) -> dict[About, Swing]:
        far = {about: max(abs(p - self.chance) for p in swing[:2]) for about, swing in self.items()}
        return {about: swing for about, swing in self.items() if far[about] > _STILL}

    def _wins(self) -> tuple[str, str]:
        """To start a sentence, and within one."""
        if (side := self.fight._sides[0]).name:
            return side.does("win"), side.does("win")
        return "The first side wins", "the first side wins"

    def _summary(self) -> Iterator[str]:
        chance = percent(share(self.chance)).replace("-", "0%")
        yield f"{self._wins()[0]} {chance}, in a band of {span_of(*self.band)}."
        yield BAND_NOTE
        yield _LESS_AND_MORE
        still = sorted(self.keys() - self._moving().keys(), key=str)
        for _, alike in groupby(still, itemgetter(0)):
            yield f"No effect: {'; '.join(map(_in_a_phrase, alike))}."

    def table(self) -> Table:
        rows: list[list[TableCell]] = [
            [starred(what, solved), of, *map(share, (less, more, abs(more - less)))]
            for (what, of), (less, more, solved) in self._moving().items()
        ]
        columns = ("what", "of", "less", "more", "swing")
        return Table(self._title, columns, rows, [*self._summary(), *self._notes])

    def records(self) -> list[Record]:
        rows: list[list[TableCell]] = [
            [*about, less, more, "solved" if solved else "simulated"]
            for about, (less, more, solved) in self.items()
        ]
        width = 4 if all(swing.solved for swing in self.values()) else 5
        columns = ("what", "of", "less", "more", "method")[:width]
        return Table("", columns, [row[:width] for row in rows]).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """A tornado: bars from the chance to each change of it, on `ax` or on new axes."""
        moving = list(self._moving().items())
        bars = {
            starred(_in_a_phrase(about), swing.solved): swing[:2]
            for about, swing in moving[:_MOST_BARS]
        }
        notes = [*self._summary(), *self._notes]
        if len(moving) > _MOST_BARS:
            notes.append(f"Only the {_MOST_BARS} biggest are drawn.")
        size = 9, 2 + 0.3 * len(bars)
        ax = plots.plot_axes(ax, self._title, f"chance that {self._wins()[1]} (%)", "", size, notes)
        return plots.tornado(ax, bars, self.chance, self.band)


def what_matters(
    rules: Rules, first: Units, second: Units, range_m: Ranges = 500, **options: Any
) -> WhatMatters:
    """The chance that the first side wins, with one thing at a time changed.

    The things are each vehicle's armour and each gun's penetration, the range, the numbers of each
    unit, and each condition, `hidden`, `arrives` and `strikes` of a force or a group.

    Args:
        rules: A system, from `resolver` or by name.
        first, second, range_m: As for `fight`.
        options: Any others that `fight` takes.
    """
    trials = Trials(as_rules(rules), first, second, range_m, options)
    matters = list(_matters_in(trials.given))
    with Progress(options.get("progress"), 1 + len(matters), "row") as bar:
        return _weighed(trials, matters, bar)


def compare_fights(
    first: Units,
    second: Units,
    range_m: Ranges = 500,
    *,
    data: Data | None = None,
    resolvers: Resolvers = None,
    bands: bool = False,
    **options: Any,
) -> FightComparison:
    """One fight under every system, as a mapping of system to its fight.

    Args:
        first, second, range_m: As for `fight`.
        data, resolvers: As for `compare`.
        bands: Whether to add each system's band, as `what_matters` gives it.
        options: Any others that `fight` takes.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    yes_or_no("bands", bands)
    forces = force_of(first, "first"), force_of(second, "second")
    known, terms = both_forces(*forces, data), check_options(range_m, options)

    def under(rules: Resolver) -> tuple[Fight, tuple[float, float] | None]:
        if bands:
            trials = Trials(rules, *forces, terms.ranges, options)
            found = _weighed(trials, list(_figures_in(trials.given)), bar)
            return found.fight, found.band
        whole = fight(rules, *forces, terms.ranges, **options)
        bar.advance()
        return whole, None

    with Progress.if_slow(options.get("progress"), None, "fight") as bar:
        answers, left_out = ask_each(resolvers, data, under)
    if not answers:
        raise ShotError(f"no system can fight this: {left_out[0]}")
    return FightComparison(
        Frozen({system: whole for system, (whole, _) in answers.items()}),
        Frozen({system: band for system, (_, band) in answers.items() if band}),
        terms.title(known),
        (*terms.lines(known), *left_out),
    )


def _weighed(trials: Trials, matters: list[Matter], bar: Progress) -> WhatMatters:
    given, whole = trials.given, as_fight(*trials.unchanged)
    bar.advance()

    def chance_in(variant: Variant) -> tuple[float, bool]:
        """The first side's chance, and whether it was solved."""
        if None in variant.forces:
            return float(variant.forces[0] is not None), True
        if variant is given:
            return whole["first"], whole.solved
        found = trials.fought(variant, trials.unchanged)
        return found.endings()["first"], found.tallies.runs is None

    swings, notes = {}, []
    for about, matter in bar.over(zip(told_apart(matters), matters, strict=True)):
        try:
            (less, one), (more, other) = chance_in(matter.less()), chance_in(matter.more())
            swings[about] = Swing(less, more, one and other)
        except ShotError as error:  # such as one more than a force may have
            notes.append(f"Left out is {_in_a_phrase(about)}: {error}.")
    if not all(swing.solved for swing in swings.values()):
        notes.append(f"* {how_sure(trials.sampling.count)}")
    ranked = sorted(swings.items(), key=lambda each: -abs(each[1].more - each[1].less))
    notes += [*given.terms.lines(given.forces), *whole.notes]
    title = f"{trials.rules}: what matters to {given.terms.title(given.forces)}"
    return WhatMatters(Frozen(ranked), whole, title, tuple(notes))


def _in_a_phrase(about: About) -> str:
    return " of ".join(filter(None, about)).removeprefix("setting of ")


class Matter(NamedTuple):
    """One thing that may be changed. `side` is whose it is, unless it is the whole fight's."""

    what: str
    of: str | None
    side: str | None
    less: Callable[[], Variant]
    more: Callable[[], Variant]


def _figures_in(fight: Variant) -> Iterator[Matter]:
    """Each vehicle's armour and each gun's penetration, on whichever side it is."""
    entries: list[Any] = [entry for force in fight.forces for entry, _ in members_in(force.units)]
    armoured = {each.id for each in entries if isinstance(each, Vehicle) and each.armour}
    guns = {gun.id for each in entries for gun in guns_of(each)}
    for what, ids, scale in (("armour", armoured, _thickened), ("penetration", guns, _sharpened)):
        for id in sorted(ids):
            both = (partial(_with_entries, fight, partial(scale, id, by)) for by in (LESS, MORE))
            yield Matter(what, id, None, *both)


def _matters_in(fight: Variant) -> Iterator[Matter]:
    yield from _figures_in(fight)
    yield Matter("range", None, None, *(partial(_moved, fight, by) for by in (LESS, MORE)))
    for side, force in zip(SIDES, fight.forces, strict=True):
        changed = partial(fight.with_force, side)
        for id, _ in numbers_in(force):
            both = (partial(changed, recounted, id, by) for by in (-1, 1))
            yield Matter("numbers", id, side, *both)
        for whose, group in groups_called(force, side):
            for words, plainer in _settings(group, force):
                less = partial(changed, regrouped, group, plainer)
                yield Matter("setting", f"{whose}: {words}", side, less, lambda: fight)


def _with_entries(fight: Variant, change: Callable[[Any], Any]) -> Variant:
    changed = cache(change)  # so that like units stay alike

    def refitted(force: Force) -> Force:
        force = force.but(units=[unit_of(unit) for unit in force.units])
        return force.but(gun=changed(force.gun)) if isinstance(force.gun, Gun) else force

    def unit_of(unit: Any) -> Any:
        return refitted(unit) if isinstance(unit, Force) else (changed(unit[0]), unit[1])

    return fight._replace(forces=tuple(map(refitted, fight.forces)))


def _thickened(id: str, by: Fraction, entry: Gun | Vehicle) -> Gun | Vehicle:
    if not (isinstance(entry, Vehicle) and entry.armour and entry.id == id):
        return entry

    def scaled(plates: Any) -> Any:
        each = (getattr(plates, face) for face in FACES)
        return plates and Plates(*(p and evolve(p, mm=simplest(p.mm * by)) for p in each))

    return evolve(entry, armour=Armour(scaled(entry.armour.hull), scaled(entry.armour.turret)))


def _sharpened(id: str, by: Fraction, entry: Any) -> Any:
    if all(gun.id != id for gun in guns_of(entry)):
        return entry
    if isinstance(entry, Vehicle):
        return evolve(entry, guns=tuple(_sharpened(id, by, gun) for gun in entry.guns))
    shells = {}
    for shell, ammo in entry.ammo.items():
        figures = Row((range_m, simplest(mm * by)) for range_m, mm in ammo.penetration_mm.items())
        shells[shell] = evolve(ammo, penetration_mm=figures)
    return evolve(entry, ammo=Frozen(shells))


def _moved(fight: Variant, by: Fraction) -> Variant:
    return fight.at(min(simplest(exact(each) * by), FURTHEST_M) for each in fight.terms.ranges)


def _settings(group: Force, force: Force) -> Iterator[tuple[str, Force]]:
    """Each setting of a group or a force in words, with the group as it would be without it."""
    rounds = schedule(group.conditions)
    for name in sorted(frozenset().union(*rounds.values())):
        yield name, group.but(conditions={n: held - {name} for n, held in rounds.items()})
    for name in ("hidden", "arrives", "strikes"):
        usual = USUAL[name] if group is force else getattr(force, name)
        if gives(group, name) and getattr(group, name) != usual:
            yield ", ".join(field_in_words(group, name)) or name, without(group, name)
