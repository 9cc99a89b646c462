"""One fight under every system, and the numbers that make a fight even."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import TYPE_CHECKING, Any

from attrs import frozen

from hulldown.analysis.comparison import Resolvers, ask_each, notes_by_system, resolvers_and_data
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import several
from hulldown.data import Data
from hulldown.dice.runs import wilson
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.errors import ShotError
from hulldown.fights.fight import Ranges, Terms, check_options, fight
from hulldown.fights.forces import MOST_UNITS, Force, Units, checked_force, force_label, force_of
from hulldown.fights.result import ENDING_WORDS, Fight, exact_shares, method_of
from hulldown.numeric import whole_number
from hulldown.progress import Progress
from hulldown.spelling import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_EVERY_COUNT_TO = 10  # past this, the search doubles and then halves the gap


@frozen(eq=False, repr=False)
class FightComparison(Tabular, Keyed[str, Fight]):
    """A Fight by system."""

    _entries: Frozen[str, Fight]
    _title: str
    _notes: tuple[str, ...]

    def _rows(self) -> list[list[TableCell]]:
        return [
            [system, *exact_shares(f).values(), *f.mean_losses.values(), f.mean_rounds]
            for system, f in self.items()
        ]

    def table(self) -> Table:
        notes = {system: list(each.notes) for system, each in self.items()}
        for system, each in self.items():
            if each.runs:
                margin = 100 * (wilson(each.runs / 2, each.runs).high - 0.5)
                said = f"Simulated in {each.runs:,} runs: each chance is within {margin:.1f} points"
                notes[system].insert(0, f"{said}, at 95%.")
        columns = ("system", *ENDING_WORDS.values(), "first loses", "second loses", "rounds")
        means = "Losses, in units, and rounds are means."
        return Table(
            self._title, columns, self._rows(), [means, *self._notes, *notes_by_system(notes)]
        )

    def records(self) -> list[Record]:
        columns = ("system", *ENDING_WORDS, "first_losses", "second_losses", "rounds", "method")
        rows = zip(self._rows(), map(method_of, self.values()), strict=True)
        return Table("", columns, [[*row, how] for row, how in rows]).records()

    def plot(self, ax: Axes | None = None) -> Axes:
        """One stacked bar of endings a system, on `ax` or on new axes."""
        size, notes = (9, 1.8 + 0.4 * len(self)), self.table().notes[1:]
        ax = plots.plot_axes(ax, self._title, "chance (%)", "system", size, notes)
        names = [system + " (simulated)" * (not each.solved) for system, each in self.items()]
        ends = ("second", "undecided", "both", "first")
        parts = {
            ENDING_WORDS[end]: [exact_shares(each)[end] for each in self.values()] for end in ends
        }
        return plots.stacked_bars(ax, names, parts)


def compare_fights(
    first: Force | Units,
    second: Force | Units,
    range_m: Ranges = 500,
    *,
    data: Data | None = None,
    resolvers: Resolvers = None,
    **options: Any,
) -> FightComparison:
    """One fight under every system, as a mapping of system to its fight.

    Args:
        first, second, range_m: As for `fight`.
        data: Where names are looked up, from `load`. By default the first resolver's, or else the
            shipped data.
        resolvers: The systems to ask, as names or resolvers. By default all of them, and then one
            that fails is left out with a note.
        options: Any others that `fight` takes.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    ours, theirs = force_of(first, "first"), force_of(second, "second")
    known = checked_force(ours, "first", data), checked_force(theirs, "second", data)
    terms = check_options(range_m, options)

    def fought(rules: Resolver) -> Fight:
        found = fight(rules, ours, theirs, terms.ranges, **options)
        bar.advance()
        return found

    with _fights_bar(options) as bar:
        fights, left_out = ask_each(resolvers, data, fought)
    if not fights:
        raise ShotError(f"no system can fight this: {left_out[0]}")
    return FightComparison(Frozen(fights), terms.title(known), (*terms.lines(known), *left_out))


def _fights_bar(options: Mapping[str, Any]) -> Progress:
    return Progress.if_slow(options.get("progress"), None, "fight")


class _BreakEvenSearch:
    """Fights between so many of one force and an enemy."""

    def __init__(
        self,
        rules: Resolver,
        unit: Force,
        enemy: Force,
        terms: Terms,
        most: int,
        options: Any,
        bar: Progress,
    ) -> None:
        if (count := whole_number(most, 1, MOST_UNITS)) is None:
            raise ShotError(f"most is a whole number from 1 to {MOST_UNITS:,}, not {quoted(most)}")
        self._unit, self.most = unit, min(count, MOST_UNITS // len(unit.units))
        self._rules, self._enemy, self._ranges, self._options = rules, enemy, terms.ranges, options
        self.fights: dict[int, Fight] = {}
        self._bar = bar

    def wins(self, count: int) -> bool:
        """Whether so many win more often than they lose, beyond rounding or sampling error."""
        if count not in self.fights:
            ours, theirs = self._unit.but(units=self._unit.units * count), self._enemy
            self.fights[count] = fight(self._rules, ours, theirs, self._ranges, **self._options)
            self._bar.advance()
        found = self.fights[count]
        if found.runs is None:
            return found["first"] > found["second"] * (1 + 1e-9)
        won, lost = (round(found[side] * found.runs) for side in ("first", "second"))
        return won > lost and wilson(won, won + lost).low > 0.5

    def fewest(self) -> int | None:
        short, enough = 0, 1
        while not self.wins(enough):
            if enough == self.most:
                return None
            short = enough
            enough = min(self.most, enough + 1 if enough < _EVERY_COUNT_TO else 2 * enough)
        while enough - short > 1:
            middle = (short + enough) // 2
            short, enough = (short, middle) if self.wins(middle) else (middle, enough)
        return enough


def break_even(
    rules: Resolver,
    unit: Force | Units,
    enemy: Force | Units,
    range_m: Ranges = 500,
    *,
    most: int = 100,
    **options: Any,
) -> int | None:
    """The fewest of a unit that win more often than they lose, or None if `most` do not.

    Args:
        rules: A system, from `resolver`.
        unit: What to count, which is the first side. For a force, copies of it are counted.
        enemy: The second side: a `Force`, or just its units.
        range_m: As for `fight`.
        most: Give up past so many.
        options: Any others that `fight` takes.
    """
    data = check_rules(rules).data
    forces = checked_force(unit, "first", data), checked_force(enemy, "second", data)
    terms = check_options(range_m, options)
    with _fights_bar(options) as bar:
        return _BreakEvenSearch(rules, *forces, terms, most, options, bar).fewest()


@frozen(eq=False, repr=False)
class BreakEvenTable(Tabular, Keyed[tuple[str, str], int | None]):
    """The break-even number for each (firer, enemy), and in `fights` each count that was tried."""

    _entries: Frozen[tuple[str, str], int | None]
    fights: Frozen[tuple[str, str], Frozen[int, Fight]]
    _title: str
    _notes: tuple[str, ...]

    def _deciding(self, pairing: tuple[str, str]) -> tuple[int, Fight, bool]:
        """The count that breaks even, or the last tried; its fight; and whether it is sure."""
        fights = self.fights[pairing]
        count = self[pairing] or max(fights)
        return count, fights[count], all(f.solved for n, f in fights.items() if 0 <= count - n < 2)

    def _cell(self, pairing: tuple[str, str]) -> str:
        count, found, solved = self._deciding(pairing)
        text = (
            f"{count} ({percent(exact_shares(found)['first'])})"
            if self[pairing]
            else f"over {count}"
        )
        return text + " *" * (not solved)

    def table(self) -> Table:
        firers, enemies = (list(dict.fromkeys(names)) for names in zip(*self, strict=True))
        rows = [[firer, *(self._cell((firer, enemy)) for enemy in enemies)] for firer in firers]
        notes = ["The fewest that win more often than they lose, and their chance of winning."]
        if not all(self._deciding(pairing)[2] for pairing in self):
            notes.append("* Simulated: a lead counts only if it is clear at 95%.")
        columns = ["firer", *(f"against {enemy}" for enemy in enemies)]
        return Table(self._title, columns, rows, [*notes, *self._notes])

    def records(self) -> list[Record]:
        rows: list[list[TableCell]] = []
        for pairing, fewest in self.items():
            _, found, solved = self._deciding(pairing)
            chances = [found[side] if fewest else None for side in ("first", "second")]
            rows.append([*pairing, fewest, *chances, "solved" if solved else "simulated"])
        return Table("", ("firer", "enemy", "fewest", "wins", "loses", "method"), rows).records()

    def plot(self, ax: Axes | None = None) -> Axes:
        """The chance of winning against numbers, on `ax` or on new axes."""
        last = math.ceil(1.5 * max(fewest or 0 for fewest in self.values())) + 1
        enemies, curves, marks = {enemy for _, enemy in self}, {}, {}
        for pairing, fights in self.fights.items():
            shown = {n: f for n, f in fights.items() if n <= last or last == 1}
            name = " against ".join(pairing) if len(enemies) > 1 else pairing[0]
            name += " (simulated)" * any(not f.solved for f in shown.values())
            curves[name], marks[name] = {n: f["first"] for n, f in shown.items()}, self[pairing]
        x = "number of firers" + f", against {min(enemies)}" * (len(enemies) == 1)
        notes = ["A filled point is the fewest that win more often than they lose.", *self._notes]
        ax = plots.plot_axes(ax, self._title, x, "chance of winning (%)", (9, 4.5), notes)
        return plots.odds_curves(ax, curves, marks)


def break_even_table(
    rules: Resolver,
    firers: Iterable[Force | Units],
    enemies: Iterable[Force | Units],
    range_m: Ranges = 500,
    *,
    most: int = 100,
    **options: Any,
) -> BreakEvenTable:
    """`break_even` for each firer against each enemy, by the labels of the two.

    Args:
        rules: A system, from `resolver`.
        firers, enemies: Lists of units or forces. In a mapping of counts, each item is one force.
        range_m, most, options: As for `break_even`.
    """
    data, terms = check_rules(rules).data, check_options(range_m, options)
    rows, columns = (
        _forces_by_label(firers, "first", data),
        _forces_by_label(enemies, "second", data),
    )
    fewest, fights, notes = {}, {}, dict[str, None]()
    with _fights_bar(options) as bar:
        for (firer, unit), (enemy, force) in product(rows.items(), columns.items()):
            search = _BreakEvenSearch(rules, unit, force, terms, most, options, bar)
            fewest[firer, enemy] = count = search.fewest()
            for beyond in (count + 1, count + 2, math.ceil(1.5 * count)) if count else ():
                search.wins(min(beyond, search.most))  # a few more counts, for the plot
            fights[firer, enemy] = Frozen(sorted(search.fights.items()))
            notes |= dict.fromkeys(search.fights[1].remarks)
    copied = (firer for firer, unit in rows.items() if len(unit.units) > 1)
    counts = [f"For {firer}, the number counts copies of that whole force." for firer in copied]
    title = f"{rules}: break-even numbers, {terms.where}"
    return BreakEvenTable(Frozen(fewest), Frozen(fights), title, (*counts, *terms.lines(), *notes))


def _forces_by_label(given: Any, side: str, data: Data) -> dict[str, Force]:
    if isinstance(given, Mapping):
        given = [{unit: count} for unit, count in given.items()]
    found: dict[str, Force] = {}
    for each in several(given, "firers" if side == "first" else "enemies"):
        force = checked_force(each, side, data)
        if found.setdefault(force_label(force), force) != force:
            raise ShotError(
                f"two different forces are called {force_label(force)}; give each its own id"
            )
    return found
