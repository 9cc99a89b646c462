"""The answer to a fight, and how it is shown."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from hulldown.core.mappings import Frozen, Keyed
from hulldown.dice.runs import Estimate, wilson
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


ENDING_WORDS = {
    "first": "first wins",
    "second": "second wins",
    "both": "both lose",
    "undecided": "undecided",
}
_DRAWS = ("both", "undecided")
_MOST_LOSS_ROWS = 12  # of one side's losses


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


@frozen(eq=False, repr=False)
class Fight(Tabular, Keyed[str, float]):
    """The chances of "first" and "second" winning, of "both" losing, and of "undecided".

    Attributes:
        losses: By side, the chance of each number of units lost.
        runs: How many times it was simulated, or None if it was solved.
        remarks: Such as who holds fire, and which rounds were chosen.
    """

    _entries: Frozen[str, float]
    losses: Frozen[str, Losses]
    _means: Frozen[str, Estimate]  # of each side's losses, and of the "rounds"
    runs: int | None
    _title: str
    _terms: tuple[str, ...]
    _caveats: tuple[str, ...]
    remarks: tuple[str, ...]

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
        low, high = (percent(Fraction(edge)) for edge in self._around(float(chance)))
        return [label, chance, f"{low.replace('-', '0%')} to {high}"]

    def _mean(self, measure: str) -> str:
        value, low, high = self._means[measure]
        return f"{value:.2f}" + f" ({low:.2f} to {high:.2f})" * (not self.solved)

    def table(self) -> Table:
        rows = [self._line(ENDING_WORDS[end], chance) for end, chance in exact_shares(self).items()]
        for side, losses in self.losses.items():
            rows += [
                self._line(f"{side} loses {n}", chance) for n, chance in _losses_in_bands(losses)
            ]
        lost = f"first {self._mean('first')}, second {self._mean('second')}"
        means = f"Mean losses: {lost}. Mean rounds: {self._mean('rounds')}."
        columns = ("result", "chance", "95% interval")[: len(rows[0])]
        return Table(self._title, columns, rows, [means, *self._terms, *self.notes])

    def records(self) -> list[Record]:
        rows: list[list[TableCell]] = [
            ["ending", end, None, chance, *self._around(chance)] for end, chance in self.items()
        ]
        for side, losses in self.losses.items():
            rows += [["losses", side, n, p, *self._around(p)] for n, p in losses.items()]
        rows += [["mean_losses", side, None, *self._means[side]] for side in self.losses]
        rows.append(["mean_rounds", None, None, *self._means["rounds"]])
        columns = ("measure", "of", "lost", "value", "low", "high", "method")
        return Table("", columns, [[*row, method_of(self)] for row in rows]).records()

    def plot(self, ax: Axes | None = None) -> Axes:
        """The spread of each side's losses, on `ax` or on new axes."""
        won = exact_shares(self)
        drawn = [f"{ENDING_WORDS[e].capitalize()}: {percent(won[e])}." for e in _DRAWS if won[e]]
        notes = [" ".join(drawn), *self._terms, *self.notes]
        ax = plots.plot_axes(ax, self._title, "units lost", "chance (%)", notes=notes)
        labels = {s: f"{s} force (wins {percent(won[s]).replace('-', '0%')})" for s in self.losses}
        return plots.bars(ax, {labels[side]: each for side, each in self.losses.items()})


def method_of(fight: Fight) -> str:
    return "solved" if fight.solved else "simulated"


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
