"""One fight under every system."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import frozen

from hulldown.analysis.comparison import (
    Resolvers,
    ask_each,
    notes_by_system,
    origins_explained,
    resolvers_and_data,
)
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.origin import in_words
from hulldown.core.values import yes_or_no
from hulldown.data import Data
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.resolver import Resolver
from hulldown.errors import ShotError
from hulldown.fights.fight import both_forces, check_options, fight
from hulldown.fights.forces import SIDES, Units, force_of
from hulldown.fights.matters import BAND_NOTE, with_band
from hulldown.fights.result import ENDING_WORDS, Fight, exact_shares, how_sure, method_of, span_of
from hulldown.fights.terms import Ranges
from hulldown.fights.variations import Variant
from hulldown.progress import Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_HEADINGS = {**ENDING_WORDS, "first_losses": "first loses", "second_losses": "second loses"}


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
        columns = [_HEADINGS.get(key, key.replace("_", " ")) for key in rows[0]]
        notes = ["Losses, in units, and rounds are means.", *[BAND_NOTE] * bool(self.bands)]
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

    def plot(self, ax: Axes | None = None) -> Axes:
        """One stacked bar of endings a system, on `ax` or on new axes."""
        size = 9, 1.8 + 0.4 * len(self)
        ax = plots.plot_axes(ax, self._title, "chance (%)", "system", size, self._remarks())
        names = [system + " (simulated)" * (not each.solved) for system, each in self.items()]
        ends = ("second", "undecided", "both", "first")
        parts = {
            ENDING_WORDS[end]: [exact_shares(each)[end] for each in self.values()] for end in ends
        }
        return plots.stacked_bars(ax, names, parts)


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
        data: Where names are looked up, from `load`. By default the first resolver's, or else the
            shipped data.
        resolvers: The systems to ask, as names or resolvers. By default all of them, and then one
            that fails is left out with a note.
        bands: Whether to add each system's band, as `what_matters` gives it.
        options: Any others that `fight` takes.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    yes_or_no("bands", bands)
    forces = force_of(first, "first"), force_of(second, "second")
    known, terms = both_forces(*forces, data), check_options(range_m, options)

    def under(rules: Resolver) -> tuple[Fight, tuple[float, float] | None]:
        if bands:
            found = with_band(rules, Variant(both_forces(*forces, rules.data), terms), options, bar)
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
