"""What the answer to a fight turns on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from hulldown.core.mappings import Frozen, Keyed
from hulldown.dice.runs import Runs
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.errors import ShotError
from hulldown.fights.field import Battlefield
from hulldown.fights.fight import (
    DEFAULT_RUNS,
    all_options,
    both_forces,
    check_options,
    fought,
)
from hulldown.fights.forces import Units
from hulldown.fights.result import Fight, how_sure, share, span_of
from hulldown.fights.tallies import as_fight
from hulldown.fights.terms import Ranges
from hulldown.fights.variations import Matter, Variant, figures_in, matters_in
from hulldown.progress import Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes


BAND_NOTE = (
    "The band is the first side's chance with any one armour or penetration out by 10%."
    " Your own ratings stand."
)
_LESS_AND_MORE = (
    "Less and more are 10% of a figure or of the range, or one unit;"
    " for a setting, without it and with it."
)
_FIGURES = ("armour", "penetration")
_STILL = 1e-9  # a solved chance is no more exact than this
_MOST_BARS = 25

About = tuple[str, str | None]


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

    def _summary(self) -> Iterator[str]:
        chance = percent(share(self.chance)).replace("-", "0%")
        yield f"The first side wins {chance}, in a band of {span_of(*self.band)}."
        yield BAND_NOTE
        yield _LESS_AND_MORE
        still = sorted(self.keys() - self._moving().keys(), key=str)
        for _, alike in groupby(still, itemgetter(0)):
            yield f"No effect: {'; '.join(map(_in_a_phrase, alike))}."

    def table(self) -> Table:
        rows: list[list[TableCell]] = [
            [what + " *" * (not solved), of, *map(share, (less, more, abs(more - less)))]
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

    def plot(self, ax: Axes | None = None) -> Axes:
        """A tornado: bars from the chance to each change of it, on `ax` or on new axes."""
        moving = list(self._moving().items())
        bars = {
            _in_a_phrase(about) + " *" * (not swing.solved): swing[:2]
            for about, swing in moving[:_MOST_BARS]
        }
        notes = [*self._summary(), *self._notes]
        notes += [f"Only the {_MOST_BARS} biggest are drawn."] * (len(moving) > _MOST_BARS)
        size = 9, 2 + 0.3 * len(bars)
        ax = plots.plot_axes(
            ax, self._title, "chance that the first side wins (%)", "", size, notes
        )
        return plots.tornado(ax, bars, self.chance, self.band)


def what_matters(
    rules: Resolver, first: Units, second: Units, range_m: Ranges = 500, **options: Any
) -> WhatMatters:
    """The chance that the first side wins, with one thing at a time changed.

    The things are each vehicle's armour and each gun's penetration, the range, the numbers of each
    unit, and each condition, `hidden`, `arrives` and `strikes` of a force or a group.

    Args:
        rules: A system, from `resolver`.
        first, second, range_m: As for `fight`.
        options: Any others that `fight` takes.
    """
    given = Variant(
        both_forces(first, second, check_rules(rules).data), check_options(range_m, options)
    )
    matters = list(matters_in(given))
    with Progress(options.get("progress"), 1 + len(matters), "row") as bar:
        return _weighed(rules, given, matters, options, bar)


def with_band(
    rules: Resolver, given: Variant, options: Mapping[str, Any], bar: Progress
) -> WhatMatters:
    """Only as much of `what_matters` as gives the band."""
    return _weighed(rules, given, list(figures_in(given)), options, bar)


def _weighed(
    rules: Resolver,
    given: Variant,
    matters: list[Matter],
    options: Mapping[str, Any],
    bar: Progress,
) -> WhatMatters:
    how = all_options(options)
    # The same runs serve for all, so that luck does not pass for an effect.
    sampling = Runs(how["runs"] or DEFAULT_RUNS, how["seed"], how["executor"], False)
    as_given = Battlefield(rules, *given)
    whole = as_fight(
        as_given, fought(as_given, sampling, simulate=bool(how["runs"]), progress=False)
    )
    bar.advance()

    def chance_in(variant: Variant) -> tuple[float, bool]:
        """The first side's chance, and whether it was solved."""
        if None in variant.forces:
            return float(variant.forces[0] is not None), True
        field = Battlefield(rules, *variant)
        if variant is given or (whole.solved and field.goes_as(as_given)):
            return whole["first"], whole.solved
        found = fought(field, sampling, simulate=not whole.solved, progress=False)
        return found.chances("ending").get("first") or 0.0, found.runs is None

    swings, notes = {}, []
    for about, matter in bar.over(zip(_labels(matters), matters, strict=True)):
        try:
            (less, one), (more, other) = chance_in(matter.less()), chance_in(matter.more())
            swings[about] = Swing(less, more, one and other)
        except ShotError as error:  # such as one more than a force may have
            notes.append(f"Left out is {_in_a_phrase(about)}: {error}.")
    if not all(swing.solved for swing in swings.values()):
        notes.append(f"* {how_sure(sampling.count)}")
    ranked = sorted(swings.items(), key=lambda each: -abs(each[1].more - each[1].less))
    notes += [*given.terms.lines(given.forces), *whole.notes]
    title = f"{rules}: what matters to {given.terms.title(given.forces)}"
    return WhatMatters(Frozen(ranked), whole, title, tuple(notes))


def _in_a_phrase(about: About) -> str:
    return " of ".join(filter(None, about)).removeprefix("setting of ")


def _labels(matters: list[Matter]) -> Iterator[About]:
    """What each is about, with its side, and then a number, if that is needed to tell it apart."""
    alike, seen = Counter(matter[:2] for matter in matters), Counter[object]()
    for what, of, side, *_ in matters:
        seen[what, of, side] += 1
        number = f", {seen[what, of, side]}" * (seen[what, of, side] > 1)
        yield what, of if alike[what, of] == 1 else f"{of} ({side}{number})"
