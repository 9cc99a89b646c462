"""Tables of kills: firers by targets, and ranges by systems."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import inf
from typing import Any, Literal

from attrs import frozen

from hulldown.analysis.comparison import Resolvers, ask_each, resolvers_and_data
from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import AspectName, distance
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import BEST, Shot, several, shell_in_words
from hulldown.core.values import plain, word_of
from hulldown.data import Data
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.kills import Kill, KillGrid, kill_of
from hulldown.engine.matchup import described
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.errors import ShotError
from hulldown.names.lists import names_in
from hulldown.numeric import decimal
from hulldown.progress import Progress
from hulldown.set_up import with_roll_to_hit
from hulldown.spelling import some_of

Measure = Literal["chance", "mean_shots"]
_MEASURE_LABELS = {"chance": "out of action in one shot (%)", "mean_shots": "mean shots to kill"}


@frozen(eq=False, repr=False)
class KillTable(Tabular, Keyed[tuple[Any, str], Kill]):
    """A Kill for each (firer id, target id)."""

    _entries: Mapping[tuple[Any, str], Kill]
    _title: str
    _axes: tuple[str, str]
    _rows: Frozen[Any, str]  # each key, and its heading
    _columns: Frozen[str, str]
    _left_out: tuple[str, ...]
    _counted: str  # "shot", or "hit" under a system that starts from one
    _setting: Frozen[str, TableCell]  # what holds for every cell, for the records

    @property
    def _names_shells(self) -> bool:
        return any(kill.shared.ammo for kill in self.values())

    def _label(self, measure: Measure) -> str:
        return _MEASURE_LABELS[measure].replace("shot", self._counted)

    def _grid(self, measure: Measure) -> list[list[Any]]:
        grid = [[self[row, column] for column in self._columns] for row in self._rows]
        return [[k.chance if measure == "chance" else k.mean_or_none() for k in r] for r in grid]

    def plot(self, ax: Any = None, measure: Measure | None = None) -> plots.Axes:
        """A heat map of firers and targets; or by range, a curve for each system.

        Args:
            ax: The matplotlib axes to draw on. By default, new ones. The measure may stand here.
            measure: "chance" or "mean_shots". By default the chance, unless under some system no
                one shot can kill.
        """
        if isinstance(ax, str) and measure is None:
            ax, measure = None, word_of("measure", ax, Measure)
        usual = "mean_shots" if self._wears_down() else "chance"
        measure = word_of("measure", usual if measure is None else measure, Measure)
        notes = [*self._shells_chosen(), *self.notes()]
        return self._draw(ax, self._grid(measure), self._label(measure), notes)

    def _draw(self, ax: Any, grid: list[list[Any]], label: str, notes: list[str]) -> plots.Axes:
        rows, columns = list(self._rows.values()), list(self._columns.values())
        size = 4.5 + 0.8 * len(columns), 2.5 + 0.4 * len(rows)
        ax = plots.plot_axes(ax, self._title, "target", "firer", size, notes)
        return plots.heat_map(ax, rows, columns, grid, label)

    def _wears_down(self) -> bool:
        """Whether some system kills only by degrees, so that its one-shot chances are all 0."""
        return any(
            not any(kill.chance for kill in kills)
            and any((kill.mean_or_none() or inf) < inf for kill in kills)
            for kills in self._by_system()
        )

    def _by_system(self) -> list[list[Kill]]:
        return [list(self.values())]

    def _shells_chosen(self) -> list[str]:
        """For a plot, which has no row for them."""
        columns: dict[str, dict[str, None]] = {}
        for (_, column), kill in self.items():
            if kill.shared.ammo and kill.shared.model.ammo in (None, BEST):
                columns.setdefault(kill.shared.ammo.upper(), {})[self._columns[column]] = None
        return [f"{ammo} is chosen for {some_of(list(each))}." for ammo, each in columns.items()]

    def notes(self) -> list[str]:
        """What each system has to say of its shots, where there was a shot."""
        # Notes are slow to make, so ask one cell of each plan, each row and each column.
        fired = [(key, kill) for key, kill in self.items() if kill.fires]
        asked = {each: key for key, kill in fired for each in (*enumerate(key), kill.shared)}
        samples = [self[key] for key in dict.fromkeys(asked.values())]
        notes = [note for kill in samples for note in kill.odds.notes]
        if any(kill.mean_or_none() is None for kill in samples):
            notes.append("Where a mean is blank, the system has too many states to solve.")
        return [*self._left_out, *dict.fromkeys(notes)]

    def table(self) -> Table:
        rows: list[list[TableCell]] = []
        grids, names_shells = (self._grid("chance"), self._grid("mean_shots")), self._names_shells
        for (row, heading), chances, means in zip(self._rows.items(), *grids, strict=True):
            rows += [[heading, f"one {self._counted}", *chances]]
            rows += [[None, f"mean {self._counted}s", *means]]
            if names_shells:
                shells = (self[row, column].ammo for column in self._columns)
                rows.append([None, "round", *(ammo and ammo.upper() for ammo in shells)])
        notes = ["To kill is to put out of action: destroyed or abandoned.", *self.notes()]
        return Table(self._title, [self._axes[0], "to kill", *self._columns.values()], rows, notes)

    def records(self) -> list[Record]:
        names_shells = self._names_shells

        def row(key: tuple[Any, str], kill: Kill) -> list[TableCell]:
            figures = kill.chance, kill.mean_or_none(), kill.odds["destroyed"]
            ammo = [kill.ammo] if names_shells else []
            return [plain(key[0]), key[1], *figures, *ammo, *self._setting.values()]

        columns = [*self._axes, *_MEASURE_LABELS, "destroyed", *(["ammo"] if names_shells else [])]
        return Table("", [*columns, *self._setting], [row(*c) for c in self.items()]).records()


class RangeTable(KillTable):
    """A Kill for each (range in metres, system)."""

    __slots__ = ()

    def _by_system(self) -> list[list[Kill]]:
        return [[self[row, system] for row in self._rows] for system in self._columns]

    def _draw(self, ax: Any, grid: list[list[Any]], label: str, notes: list[str]) -> plots.Axes:
        ax = plots.plot_axes(ax, self._title, "range (m)", label, notes=notes)
        series = dict(zip(self._columns, zip(*grid, strict=True), strict=True))
        return plots.curves(ax, list(map(float, self._rows)), series)


def kill_table(
    rules: Rules,
    firers: Iterable[str | Vehicle | Gun],
    targets: Iterable[str | Vehicle | Gun],
    range_m: float | Fraction = 500,
    aspect: AspectName = "front",
    *,
    conditions: Iterable[str] = (),
    ammo: str | None = None,
    progress: bool | None = None,
) -> KillTable:
    """Every firer at every target, under one system.

    Each (firer id, target id) has the `chance` of a kill in one shot, the `mean_shots` and the
    `odds`.

    Args:
        rules: A system, from `resolver` or by name.
        firers, targets: Guns and vehicles, or their names, in a list or as text with commas.
        range_m, aspect, conditions, ammo: As for a `Shot`. They hold for every pairing.
        progress: As for `fight`.
    """
    rules = as_rules(rules)
    find, target = rules.data.find, rules.data.target
    rows = entries_by_id([find(name) for name in names_in(firers, "firers", find)])
    columns = entries_by_id([target(name) for name in names_in(targets, "targets", target)])
    model = Shot("", "", range_m, aspect=aspect, conditions=conditions, ammo=ammo)
    with Progress(progress, len(rows), "firer") as bar:
        grid = KillGrid(rules, rows, columns, model, bar)
    title = f"{rules}: {model.aspect}, {decimal(model.range_m)} m"
    shells = shell_in_words(model.ammo)
    return KillTable(
        grid,
        ", ".join([title, *sorted(model.conditions), *shells]),
        ("firer", "target"),
        _entry_headings(rows),
        _entry_headings(columns),
        (),
        "hit" if rules.starts_from_hit else "shot",
        Frozen(
            {"system": str(rules), "range_m": plain(model.range_m), "aspect": str(model.aspect)}
        ),
    )


def by_range(
    shot: Shot,
    ranges_m: Iterable[float | Fraction],
    resolvers: Resolvers = None,
    *,
    data: Data | None = None,
) -> RangeTable:
    """One shot at several ranges under every system, with cells as in `kill_table`.

    Args:
        shot: Who fires at what. Its own range is not used.
        ranges_m: The ranges, in metres.
        resolvers, data: As for `compare`.
    """
    resolvers, data = resolvers_and_data(resolvers, data)
    title = described(shot, data, with_range=False)
    ranges = sorted(set(map(distance, several(ranges_m, "ranges"))))

    def curve(rules: Resolver) -> list[Kill]:
        return [kill_of(with_roll_to_hit(rules), shot.but(range_m=m)) for m in ranges]

    curves, left_out = ask_each(resolvers, data, curve)
    cells = {(r, system): curves[system][n] for n, r in enumerate(ranges) for system in curves}
    return RangeTable(
        Frozen(cells),
        title,
        ("range_m", "system"),
        Frozen({range_m: decimal(range_m) for range_m in ranges}),
        Frozen({system: system for system in curves}),
        tuple(left_out),
        "shot",
        Frozen(),
    )


def entries_by_id(entries: list[Any]) -> dict[str, Any]:
    found = {entry.id: entry for entry in entries}
    for entry in entries:
        if found[entry.id] is not entry and found[entry.id] != entry:
            raise ShotError(f"two different entries have the id {entry.id}; give each its own")
    return found


def _entry_headings(entries: dict[str, Any]) -> Frozen[str, str]:
    uses = Counter(entry.name for entry in entries.values())
    return Frozen({id: e.name if uses[e.name] == 1 else id for id, e in entries.items()})
