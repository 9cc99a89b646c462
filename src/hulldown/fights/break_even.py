"""How many of a unit it takes to beat a force."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from attrs import frozen

from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import several
from hulldown.data import Data
from hulldown.dice.runs import wilson
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular, percent
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.errors import ShotError
from hulldown.fights.fight import both_forces, check_options, fight
from hulldown.fights.forces import MOST_UNITS, Force, Units, groups_in, head_count
from hulldown.fights.result import Fight, exact_shares, starred
from hulldown.fights.rounds import Ranges, Terms, checked_force
from hulldown.fights.variants import fewest
from hulldown.fights.wording import force_label
from hulldown.numeric import whole_number
from hulldown.progress import Progress
from hulldown.spelling import quoted


class _BreakEvenSearch:
    """Fights against an enemy by so many of one force, alone or beside another."""

    def __init__(
        self,
        rules: Resolver,
        forces: tuple[Force, Force],
        beside: Force | None,
        terms: Terms,
        most: int,
        options: Any,
        bar: Progress,
    ) -> None:
        if (count := whole_number(most, 1, MOST_UNITS)) is None:
            raise ShotError(f"most is a whole number from 1 to {MOST_UNITS:,}, not {quoted(most)}")
        unit, self._enemy = forces
        self._side, self._there = beside or unit, beside.units if beside else ()
        # Beside a force it is a group, unless it is only a list of groups.
        apart = beside and not (groups_in(unit) and unit == Force(unit.units))
        self._each = (unit,) if apart else unit.units
        self.most = min(count, (MOST_UNITS - head_count(self._there)) // head_count(self._each))
        self._rules, self._ranges, self._options, self._bar = rules, terms.ranges, options, bar
        self.fights: dict[int, Fight] = {}

    def wins(self, count: int) -> bool:
        """Whether so many win more often than they lose, beyond rounding or sampling error."""
        if count not in self.fights:
            ours, theirs = self._side.but(units=self._there + self._each * count), self._enemy
            self.fights[count] = fight(self._rules, ours, theirs, self._ranges, **self._options)
            self._bar.advance()
        found = self.fights[count]
        if found.runs is None:
            return found["first"] > found["second"] * (1 + 1e-9)
        won, lost = (round(found[side] * found.runs) for side in ("first", "second"))
        return won > lost and wilson(won, won + lost).low > 0.5

    def fewest(self) -> int | None:
        return fewest(self.wins, 0 if self._there else 1, self.most)


def break_even(
    rules: Rules,
    unit: Units,
    enemy: Units,
    range_m: Ranges = 500,
    *,
    most: int = 100,
    beside: Units | None = None,
    **options: Any,
) -> int | None:
    """The fewest of a unit that win more often than they lose, or None if `most` do not.

    Args:
        rules: A system, from `resolver` or by name.
        unit: What to count, which is the first side. For a force, copies of it are counted.
        enemy: The second side: a `Force`, or just its units.
        range_m: As for `fight`.
        most: Give up past so many.
        beside: A force to add them to, whose conditions they share. It may need none.
        options: Any others that `fight` takes.
    """
    rules = as_rules(rules)
    data = rules.data
    forces, terms = both_forces(unit, enemy, data), check_options(range_m, options)
    allies = None if beside is None else checked_force(beside, "first", data)
    with Progress.if_slow(options.get("progress"), None, "fight") as bar:
        return _BreakEvenSearch(rules, forces, allies, terms, most, options, bar).fewest()


@frozen(eq=False, repr=False)
class BreakEvenTable(Tabular, Keyed[tuple[str, str], int | None]):
    """The break-even number for each (firer, enemy), and in `fights` each count that was tried."""

    _entries: Frozen[tuple[str, str], int | None]
    fights: Frozen[tuple[str, str], Frozen[int, Fight]]
    _title: str
    _notes: tuple[str, ...]

    def _deciding(self, pairing: tuple[str, str]) -> tuple[int, Fight, bool]:
        """The count that breaks even, or the last tried; its fight; and whether it is sure."""
        fights, number = self.fights[pairing], self[pairing]
        count = max(fights) if number is None else number
        return count, fights[count], all(f.solved for n, f in fights.items() if 0 <= count - n < 2)

    def _cell(self, pairing: tuple[str, str]) -> str:
        count, found, solved = self._deciding(pairing)
        chance = percent(exact_shares(found)["first"])
        text = f"over {count}" if self[pairing] is None else f"{count} ({chance})"
        return starred(text, solved)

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
        for pairing, number in self.items():
            _, found, solved = self._deciding(pairing)
            chances = [None if number is None else found[side] for side in ("first", "second")]
            rows.append([*pairing, number, *chances, "solved" if solved else "simulated"])
        return Table("", ("firer", "enemy", "fewest", "wins", "loses", "method"), rows).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """The chance of winning against numbers, on `ax` or on new axes."""
        last = math.ceil(1.5 * max(number or 0 for number in self.values())) + 1
        enemies, curves, marks = {enemy for _, enemy in self}, {}, {}
        for pairing, fights in self.fights.items():
            shown = {n: f for n, f in fights.items() if n <= last or last == 1}
            name = " against ".join(pairing) if len(enemies) > 1 else pairing[0]
            name += "" if all(f.solved for f in shown.values()) else " (simulated)"
            curves[name], marks[name] = {n: f["first"] for n, f in shown.items()}, self[pairing]
        x = "number of firers" if len(enemies) > 1 else f"number of firers, against {min(enemies)}"
        notes = ["A filled point is the fewest that win more often than they lose.", *self._notes]
        ax = plots.plot_axes(ax, self._title, x, "chance of winning (%)", (9, 4.5), notes)
        return plots.odds_curves(ax, curves, marks)


def break_even_table(
    rules: Rules,
    firers: Iterable[Units],
    enemies: Iterable[Units],
    range_m: Ranges = 500,
    *,
    most: int = 100,
    beside: Units | None = None,
    **options: Any,
) -> BreakEvenTable:
    """`break_even` for each firer against each enemy, by the labels of the two.

    Args:
        rules: A system, from `resolver` or by name.
        firers, enemies: Lists of units or forces. In a mapping of counts, each item is one force.
        range_m, most, beside, options: As for `break_even`.
    """
    rules = as_rules(rules)
    data, terms = rules.data, check_options(range_m, options)
    rows, columns = (
        _forces_by_label(firers, "first", data),
        _forces_by_label(enemies, "second", data),
    )
    allies = None if beside is None else checked_force(beside, "first", data)
    numbers, fights, notes = {}, {}, dict[str, None]()
    with Progress.if_slow(options.get("progress"), None, "fight") as bar:
        for firer, enemy in product(rows, columns):
            forces = rows[firer], columns[enemy]
            search = _BreakEvenSearch(rules, forces, allies, terms, most, options, bar)
            numbers[firer, enemy] = count = search.fewest()
            for beyond in () if count is None else (count + 1, count + 2, math.ceil(1.5 * count)):
                search.wins(min(beyond, search.most))  # a few more counts, for the plot
            fights[firer, enemy] = Frozen(sorted(search.fights.items()))
            notes |= dict.fromkeys(search.fights[min(1, search.most)].remarks)
    copied = (firer for firer, unit in rows.items() if head_count(unit.units) > 1)
    counts = [f"For {firer}, the number counts copies of that whole force." for firer in copied]
    counts += [f"They are added to {force_label(allies)}."] if allies else []
    title = f"{rules}: break-even numbers, {terms.where}"
    return BreakEvenTable(Frozen(numbers), Frozen(fights), title, (*counts, *terms.lines(), *notes))


def _forces_by_label(given: Any, side: str, data: Data) -> dict[str, Force]:
    if isinstance(given, Mapping):
        given = [{unit: count} for unit, count in given.items()]
    found: dict[str, Force] = {}
    for each in several(given, "firers" if side == "first" else "enemies"):
        force = checked_force(each, side, data)
        if found.setdefault(force_label(force), force) != force:
            fix = "give each its own id, or a name"
            raise ShotError(f"two different forces are called {force_label(force)}; {fix}")
    return found
