"""The answer to a fight, under one system or several, and how it is shown."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from attrs import frozen

from hulldown.analysis.comparison import notes_by_system, origins_explained
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.origin import Origin, in_words
from hulldown.dice.runs import Estimate, wilson
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent
from hulldown.fights.forces import SIDES
from hulldown.fights.wording import Side
from hulldown.spelling import so_many_of

BAND_NOTE = (
    "The band is the first side's chance with any one armour or penetration out by 10%."
    " Your own ratings stand."
)
_DRAWS = {"both": "both lose", "undecided": "undecided"}
_MOST_LOSS_ROWS = 12  # of one side's losses, and as many kinds of what it has left


@frozen(eq=False, repr=False)
class Losses(Keyed[int, float]):
    """The chance of each number of units lost. It lists only those that can happen."""

    _entries: Frozen[int, float]
    _size: int

    def __getitem__(self, lost: int) -> float:
        never = lost in range(self._size + 1) and lost not in self._entries
        return 0.0 if never else self._entries[lost]

    def __repr__(self) -> str:
        return repr(self._entries)


class Remnant(NamedTuple):
    """Of so many `listed` units of one side with one id, the `mean` left in action."""

    side: str
    id: str
    name: str
    listed: int
    mean: Estimate


@frozen(eq=False, repr=False)
class Fight(Tabular, Keyed[str, float]):
    """The chances of "first" and "second" winning, of "both" losing, and of "undecided".

    Attributes:
        losses: By side, the chance of each number of units lost.
        survivors: By side, the chance of each set of units being left, as a sorted tuple of ids.
        runs: How many times it was simulated, or None if it was solved.
        remarks: Such as who holds fire, and which rounds were chosen.
        origins: Where the numbers behind it came from.
        ignored: The conditions, and "gun" or "ammo", that its `system` never looked at.
    """

    _entries: Frozen[str, float]
    losses: Frozen[str, Losses]
    survivors: Frozen[str, Frozen[tuple[str, ...], float]]
    _means: Frozen[str, Estimate]  # of the "rounds", and each side's losses and "first points"
    _left: tuple[Remnant, ...]
    runs: int | None
    _title: str
    _terms: tuple[str, ...]
    _caveats: tuple[str, ...]
    remarks: tuple[str, ...]
    origins: frozenset[Origin]
    ignored: tuple[str, ...]
    system: str
    _sides: tuple[Side, ...]

    @property
    def _endings(self) -> dict[str, str]:
        return {side.key: side.does("win") for side in self._sides} | _DRAWS

    @property
    def solved(self) -> bool:
        """Whether every path was counted. If not, it was simulated."""
        return self.runs is None

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader should know: the `remarks` on the units, after any on the answer."""
        return (*self._caveats, *self.remarks)

    @property
    def mean_losses(self) -> Mapping[str, float]:
        """By side, the mean number of units lost."""
        return Frozen({side: self._means[side].value for side in self.losses})

    @property
    def mean_points_lost(self) -> Mapping[str, float | None]:
        """By side, the mean `points` of the units lost; or None unless all its units have some."""
        means = {side: self._means.get(f"{side} points") for side in self.losses}
        return Frozen({side: mean and mean.value for side, mean in means.items()})

    @property
    def mean_rounds(self) -> float:
        """The mean length. A stalemate counts as ending when it sets in."""
        return self._means["rounds"].value

    def interval(self, ending: str) -> tuple[float, float]:
        """The 95% interval of the chance of an `ending`; the chance twice, if it was solved."""
        return self._around(self[ending])

    def _around(self, chance: float) -> tuple[float, float]:
        if self.runs is None:
            return chance, chance
        return wilson(round(chance * self.runs), self.runs)[1:]

    def _line(self, label: str, chance: Fraction) -> list[TableCell]:
        if self.solved:
            return [label, chance]
        return [label, chance, span_of(*self._around(float(chance)))]

    def _mean(self, mean: Estimate) -> str:
        return ("{:.2f}" if self.solved else "{:.2f} ({:.2f} to {:.2f})").format(*mean)

    def _points_lost(self) -> dict[str, Estimate]:
        return {s: self._means[f"{s} points"] for s in self.losses if f"{s} points" in self._means}

    def _means_in_words(self) -> Iterator[str]:
        shown = {side.key: side for side in self._sides}
        lost = ", ".join(f"{side} {self._mean(self._means[side.key])}" for side in self._sides)
        yield f"Mean losses: {lost}. Mean rounds: {self._mean(self._means['rounds'])}."
        if points := [f"{shown[s]} {self._mean(n)}" for s, n in self._points_lost().items()]:
            yield f"Mean points lost: {', '.join(points)}."
        for side, name in self._sides:
            own = (each for each in self._left if each.side == side)
            left = [f"{self._mean(each.mean)} of {each.listed} x {each.name}" for each in own]
            more = ", ..." if len(left) > _MOST_LOSS_ROWS else ""
            whom = name or f"the {side}"
            yield f"Mean left to {whom}: {', '.join(left[:_MOST_LOSS_ROWS])}{more}."

    def table(self) -> Table:
        rows = [self._line(self._endings[end], p) for end, p in exact_shares(self).items()]
        for side in self._sides:
            losses = _losses_in_bands(self.losses[side.key])
            rows += [self._line(f"{side.does('lose')} {n}", chance) for n, chance in losses]
        columns = ("result", "chance", "95% interval")[: len(rows[0])]
        rests_on = [f"It rests on: {in_words(self.origins)}."] if self.origins else []
        rests_on += origins_explained(self.origins)
        notes = [*self._means_in_words(), *self._terms, *self.notes, *rests_on]
        return Table(self._title, columns, rows, notes)

    def records(self) -> list[Record]:
        rows: list[list[TableCell]] = [
            ["ending", end, None, chance, *self._around(chance)] for end, chance in self.items()
        ]
        for side, losses in self.losses.items():
            rows += [["losses", side, n, p, *self._around(p)] for n, p in losses.items()]
        rows += [["mean_losses", side, None, *self._means[side]] for side in self.losses]
        rows.append(["mean_rounds", None, None, *self._means["rounds"]])
        rows += [["mean_left", f"{each.side} {each.id}", None, *each.mean] for each in self._left]
        rows += [["mean_points_lost", s, None, *mean] for s, mean in self._points_lost().items()]
        columns = ("measure", "of", "lost", "value", "low", "high", "method")
        return Table("", columns, [[*row, method_of(self)] for row in rows]).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """The spread of each side's losses, on `ax` or on new axes."""
        won = exact_shares(self)
        drawn = [f"{_DRAWS[e].capitalize()}: {percent(won[e])}." for e in _DRAWS if won[e]]
        notes = [" ".join(drawn), *self._terms, *self.notes]
        ax = plots.plot_axes(ax, self._title, "units lost", "chance (%)", notes=notes)
        wins = {side: percent(won[side.key]).replace("-", "0%") for side in self._sides}
        labels = {f"{side.does('win')} {wins[side]}": side.key for side in self._sides}
        return plots.bars(ax, {label: self.losses[side] for label, side in labels.items()})


def endings_plot(
    ax: plots.Axes | None, title: str, y: str, fights: Mapping[str, Fight], notes: Iterable[str]
) -> plots.Axes:
    """One stacked bar of endings for each fight."""
    ax = plots.plot_axes(ax, title, "chance (%)", y, (9, 1.8 + 0.4 * len(fights)), notes)
    names = [name if each.solved else f"{name} (simulated)" for name, each in fights.items()]
    words, shares = next(iter(fights.values()))._endings, list(map(exact_shares, fights.values()))
    ends = ("second", "undecided", "both", "first")
    return plots.stacked_bars(ax, names, {words[e]: [each[e] for each in shares] for e in ends})


def method_of(fight: Fight) -> str:
    return "solved" if fight.solved else "simulated"


def starred(text: str, solved: bool) -> str:
    return text if solved else f"{text} *"


def how_sure(runs: int) -> str:
    margin = 100 * (wilson(runs / 2, runs).high - 0.5)
    within = f"each chance is within {margin:.1f} points, at 95%"
    return f"Simulated in {so_many_of(runs, 'run')}: {within}."


def share(chance: float) -> Fraction:
    """For showing a chance by itself."""
    return Fraction(min(chance, 1.0))


def span_of(low: float, high: float) -> str:
    edges = (percent(share(edge)).replace("-", "0%") for edge in (low, high))
    return " to ".join(dict.fromkeys(edges))


def exact_shares(chances: Mapping[str, float]) -> dict[str, Fraction]:
    """For showing. They sum to exactly 1, so that only the certain shows as 100%."""
    total = sum(map(Fraction, chances.values()))
    return {key: Fraction(chance) / total for key, chance in chances.items()}


def _losses_in_bands(losses: Losses) -> Iterator[tuple[str, Fraction]]:
    least, most = min(losses), max(losses)
    width = math.ceil((most - least + 1) / _MOST_LOSS_ROWS)
    bands = {}
    for low in range(least, most + 1, width):
        high = min(low + width - 1, most)
        label = f"{low} to {high}" if high > low else str(low)
        bands[label] = math.fsum(losses[lost] for lost in range(low, high + 1))
    yield from exact_shares(bands).items()


@frozen(eq=False, repr=False)
class FightComparison(Tabular, Keyed[str, Fight]):
    """A Fight by system. `bands` has each one's band, as in `what_matters`, if it was wanted."""

    _entries: Frozen[str, Fight]
    bands: Frozen[str, tuple[float, float]]
    _title: str
    _notes: tuple[str, ...]

    def _figures(self, system: str) -> dict[str, TableCell]:
        found = self[system]
        losses = {f"{side}_losses": mean for side, mean in found.mean_losses.items()}
        return {"system": system, **exact_shares(found), **losses, "rounds": found.mean_rounds}

    def _points(self, system: str) -> dict[str, TableCell]:
        priced = [s for s in SIDES if any(f.mean_points_lost[s] is not None for f in self.values())]
        return {f"{side}_points_lost": self[system].mean_points_lost[side] for side in priced}

    def _remarks(self) -> list[str]:
        notes = {s: (how_sure(f.runs), *f.notes) if f.runs else f.notes for s, f in self.items()}
        return [*self._notes, *notes_by_system(notes)]

    def table(self) -> Table:
        rows = []
        for system, found in self.items():
            figures = self._figures(system)
            row = {"system": system, "first": figures["first"]}
            row |= {"band": span_of(*self.bands[system])} if self.bands else {}
            rows.append(
                row | figures | self._points(system) | {"rests on": in_words(found.origins)}
            )
        headings = (some := next(iter(self.values())))._endings
        for side in some._sides:
            headings[f"{side.key}_losses"] = side.does("lose")
            headings[f"{side.key}_points_lost"] = f"{side} points lost"
        columns = [headings.get(key, key.replace("_", " ")) for key in rows[0]]
        notes = ["Losses, in units, and rounds are means.", *([BAND_NOTE] if self.bands else [])]
        used = {origin for found in self.values() for origin in found.origins}
        notes += self._remarks() + origins_explained(used)
        return Table(self._title, columns, [row.values() for row in rows], notes)

    def records(self) -> list[Record]:
        rows = [
            self._figures(system)
            | {"method": method_of(found), "rests_on": in_words(found.origins)}
            | self._points(system)
            | dict(zip(("band_low", "band_high"), self.bands.get(system) or (), strict=False))
            for system, found in self.items()
        ]
        return Table("", list(rows[0]), [row.values() for row in rows]).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """One stacked bar of endings a system, on `ax` or on new axes."""
        return endings_plot(ax, self._title, "system", self, self._remarks())
