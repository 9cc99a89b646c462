"""What a house rule, a pack or a new edition does across the armoury."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple, get_args

from attrs import frozen

from hulldown.analysis.tables import Measure, entries_by_id
from hulldown.core.armoury import Gun, NameOrEntry, Shell, Vehicle
from hulldown.core.geometry import AspectName, distance
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.shot import BEST, Shot, several, shell_in_words
from hulldown.core.values import plain, word_of
from hulldown.data import Data
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.kills import Kill, KillGrid
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.engine.weapons import has_shell
from hulldown.engine.wording import FROM_A_HIT
from hulldown.errors import ShotError
from hulldown.names.lists import names_in
from hulldown.numeric import decimal
from hulldown.progress import Progress
from hulldown.spelling import unknown

ChangeKey = tuple[str, str, float | Fraction]
_MOST_CHANGES_SHOWN = 20
_CHANGE_LABELS = {
    "chance": "change in one-shot kill (points)",
    "mean_shots": "change in mean shots",
}


class Change(NamedTuple):
    before: Kill
    after: Kill


def _difference_in(change: Change, measure: Measure) -> float:
    """In points of chance, or in shots. A mean that cannot be solved counts as unmoved."""
    before, after = change
    if measure == "chance":
        return 0 if before.chance == after.chance else float(100 * (after.chance - before.chance))
    old, new = before.mean_or_none(), after.mean_or_none()
    return 0 if old is None or new is None or old == new else new - old


def _size_of(change: Change) -> tuple[float, float]:
    return abs(_difference_in(change, "chance")), abs(_difference_in(change, "mean_shots"))


@frozen(eq=False, repr=False)
class Changes(Tabular, Keyed[ChangeKey, Change]):
    """The `before` and `after` of each pairing that moved, out of so many `compared`."""

    _entries: Frozen[ChangeKey, Change]
    compared: int
    _title: str
    _notes: tuple[str, ...]

    def _rows(self) -> Iterator[list[TableCell]]:
        for (firer, target, range_m), change in self.items():
            figures = [kill.chance for kill in change], [kill.mean_or_none() for kill in change]
            fired = " to ".join(dict.fromkeys(kill.ammo.upper() for kill in change if kill.ammo))
            yield [firer, target, plain(range_m), *figures[0], *figures[1], fired]

    def table(self) -> Table:
        columns = ("firer", "target", "range_m", "one shot", "becomes", "mean shots", "becomes")
        count = f"{len(self):,} of {self.compared:,} pairings moved."
        if len(self) > _MOST_CHANGES_SHOWN:
            count += f" These {_MOST_CHANGES_SHOWN} moved most; the records have them all."
        rows = list(islice(self._rows(), _MOST_CHANGES_SHOWN))
        return Table(self._title, (*columns, "round"), rows, [count, *self._notes])

    def records(self) -> list[Record]:
        figures = [f"{measure}_{when}" for measure in _CHANGE_LABELS for when in Change._fields]
        columns = "firer", "target", "range_m", *figures, "round"
        return Table("", columns, list(self._rows())).records()

    def plot(
        self, ax: plots.Axes | Measure | None = None, measure: Measure | None = None
    ) -> plots.Axes:
        """A heat map of each pairing's biggest move.

        Args:
            ax: The matplotlib axes to draw on. By default, new ones.
            measure: "chance" or "mean_shots". By default the chance, unless none has moved.
        """
        if isinstance(ax, str):  # plot("chance") gives the measure and no axes
            ax, measure = None, ax
        if measure is None:
            moved = any(_difference_in(change, "chance") for change in self.values())
            measure = "chance" if moved else "mean_shots"
        measure = word_of("measure", measure, Measure)
        moves: dict[tuple[str, str], float] = {}
        for (firer, target, _), change in self.items():
            if abs(move := _difference_in(change, measure)) > abs(moves.get((firer, target), 0)):
                moves[firer, target] = move
        firers, targets = _most_moved(moves, 0), _most_moved(moves, 1)
        title = self._title if moves else f"{self._title}: nothing moved"
        size = max(7, 3 + min(9, 0.5 * len(targets))), 3 + min(7, 0.25 * len(firers))
        ax = plots.plot_axes(ax, title, "target", "firer", size, self._notes)
        if not moves:
            return ax
        grid = [[moves.get((firer, target)) for target in targets] for firer in firers]
        deadlier = 1 if measure == "chance" else -1
        return plots.change_map(
            ax, firers, targets, grid, _CHANGE_LABELS[measure], deadlier=deadlier
        )


def _most_moved(moves: dict[tuple[str, str], float], role: int) -> list[str]:
    sizes: dict[str, list[float]] = {}
    for pairing, move in moves.items():
        sizes.setdefault(pairing[role], []).append(abs(move))
    return sorted(sizes, key=lambda id: -math.fsum(sizes[id]))


def changes(
    before: Rules,
    after: Rules,
    firers: Iterable[NameOrEntry] | None = None,
    targets: Iterable[NameOrEntry] | None = None,
    ranges_m: float | Fraction | Iterable[float | Fraction] = 500,
    aspect: AspectName = "front",
    *,
    conditions: Iterable[str] = (),
    ammo: str | None = None,
    progress: bool | None = None,
) -> Changes:
    """What a house rule, a pack or an edition does: each pairing whose odds differ, biggest first.

    Each (firer id, target id, range) has a `before` and an `after`, as the cells of `kill_table`.

    Args:
        before, after: The two systems to compare, as resolvers or names.
        firers, targets: Guns and vehicles, or their names. By default, all that is armed at every
            vehicle, of those that both know.
        ranges_m: One range in metres, or several.
        aspect, conditions, ammo: As for a `Shot`.
        progress: As for `fight`.
    """
    before, after = as_rules(before), as_rules(after)
    old, new = before.data, after.data
    model = Shot("", "", 0, aspect=aspect, conditions=conditions, ammo=ammo)
    if firers is None:
        able = set(_able_to_fire(old, model.ammo))
        firers = [entry for key, entry in _able_to_fire(new, model.ammo).items() if key in able]
        if model.ammo and not firers:
            raise ShotError(unknown("ammunition", model.ammo, [*get_args(Shell), BEST]))
    if targets is None:
        targets = [v for id, v in new.vehicles.items() if id in old.vehicles and not v.stand]
    rows = [_in_both(name, old, new, "find") for name in names_in(firers, "firers", new.find)]
    columns = [
        _in_both(name, old, new, "target") for name in names_in(targets, "targets", new.target)
    ]
    ranges = sorted(set(map(distance, several(ranges_m, "ranges"))))
    moved, compared = [], 0
    old_side, new_side = (
        (rules, entries_by_id([row[n] for row in rows]), entries_by_id([c[n] for c in columns]))
        for n, rules in enumerate((before, after))
    )
    _, firer_ids, target_ids = old_side
    sizes: dict[object, tuple[float, float]] = {}  # many cells share their odds
    with Progress(progress, 3 * len(ranges) * len(firer_ids), "step") as bar:
        for range_m in ranges:
            shot = model.but(range_m=range_m)
            was, now = KillGrid(*old_side, shot, bar), KillGrid(*new_side, shot, bar)
            compared += len(was)
            for firer, target in ((f, t) for f in bar.over(firer_ids) for t in target_ids):
                change = Change(was[firer, target], now[firer, target])
                if (size := sizes.get(key := (change.before.shared, change.after.shared))) is None:
                    size = sizes[key] = _size_of(change)
                if any(size):
                    moved.append((size, (firer, target, range_m), change))
    moved.sort(key=lambda each: each[0], reverse=True)
    where = [f"{decimal(ranges[0])} m"] if len(ranges) == 1 else []
    shells = shell_in_words(model.ammo)
    title = [_versus(before, after), model.aspect, *where, *sorted(model.conditions), *shells]
    entries = Frozen((pairing, change) for _, pairing, change in moved)
    return Changes(entries, compared, ", ".join(title), tuple(_change_notes(before, after)))


def _able_to_fire(data: Data, ammo: str | None) -> dict[str, Gun | Vehicle]:
    """By id, all that can fire this round."""
    entries: list[tuple[Gun | Vehicle, Gun]]
    entries = [(each, each.guns[0]) for each in data.vehicles.values() if each.guns]
    entries += [(gun, gun) for gun in data.guns.values() if gun.id not in data.vehicles]
    return {each.id: each for each, gun in entries if has_shell(gun, ammo)}


def _in_both(name: NameOrEntry, old: Data, new: Data, look_up: str) -> tuple[Any, Any]:
    """An entry as each has it. One that is in neither is the caller's own, and serves for both."""
    try:
        entry = getattr(new, look_up)(name)
    except ShotError as error:
        try:
            entry = getattr(old, look_up)(name)
        except ShotError:
            raise error from None
    pair = old.namesake(entry), new.namesake(entry)
    if entry not in pair:
        return entry, entry
    if None in pair:
        lacking = Change._fields[pair.index(None)]
        raise ShotError(f"there is no {entry.id} {lacking} the change, so it cannot be compared")
    return pair


def _versus(before: Resolver, after: Resolver) -> str:
    old, new = str(before), str(after)
    if before.data.edition != after.data.edition:
        old, new = (f"{rules}, edition {rules.data.edition}" for rules in (before, after))
    elif old == new and before.data != after.data:
        new += " with other data"
    return f"{old} to {new}"


def _change_notes(before: Resolver, after: Resolver) -> Iterator[str]:
    when = ""
    if before.name == after.name and before.starts_from_hit != after.starts_from_hit:
        when = "Before the change, " if before.starts_from_hit else "After the change, "
    for name in dict.fromkeys(rules.name for rules in (before, after) if rules.starts_from_hit):
        yield when + FROM_A_HIT.format(name)
    ids = [{*rules.data.guns, *rules.data.vehicles} for rules in (before, after)]
    if count := len(ids[0] ^ ids[1]):
        yield f"Entries that are there only before or only after cannot be compared: {count:,}."
