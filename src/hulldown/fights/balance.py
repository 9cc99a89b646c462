"""What would make a fight fair: each lever, moved alone to where the sides are most even."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from attrs import frozen

from hulldown.core.geometry import FURTHEST_M
from hulldown.core.mappings import Frozen, Keyed
from hulldown.core.values import plain
from hulldown.display import plots
from hulldown.display.table import Record, Table, TableCell, Tabular
from hulldown.engine.resolver import Rules, as_rules
from hulldown.fights.fight import as_fight
from hulldown.fights.forces import (
    LAST_ROUND,
    MOST_UNITS,
    SIDES,
    Force,
    Units,
    gives,
    groups_in,
    head_count,
)
from hulldown.fights.result import (
    Fight,
    endings_plot,
    exact_shares,
    how_sure,
    method_of,
    starred,
)
from hulldown.fights.rounds import Ranges
from hulldown.fights.variants import (
    About,
    Trial,
    Trials,
    Variant,
    fewest,
    groups_called,
    numbers_in,
    recounted,
    regrouped,
    told_apart,
)
from hulldown.numeric import decimal, exact
from hulldown.progress import Progress

MOST_ADDED = 100  # units
MOST_ROUNDS_ADDED = 10
RANGES_M = range(50, 3001, 50)
# Big fights are slow, so after so many steps a lever is given up if each kills under so many more.
_PATIENCE, _LEAST_GAIN = 10, 0.02
_ALWAYS_TRIED = 5  # steps each way, if a side can break
FAIR = 0.1  # how far from a half the share of the wins may be

_PHRASES = {
    "numbers": "numbers of {}",
    "range": "range",
    "arrives": "arrival of {}",
    "hidden": "hiding {}",
}

Tried = tuple[Any, Trial]  # a lever's value, and the fight with it


class Lever(NamedTuple):
    """What one thing `was`, what it is `now`, and the two `forces` and their `fight` with that."""

    was: Any
    now: Any
    fight: Fight
    forces: tuple[Force, ...]


def _lead_in(fight: Mapping[str, float]) -> float | None:
    """How far the first side's share of the wins is over a half; None if it is mostly undecided."""
    first, second = fight["first"], fight["second"]
    if fight["undecided"] > 0.5 or not first + second:
        return None
    return round(first / (first + second) - 0.5, 9)  # a solved chance is no more exact


def _gap(fight: Mapping[str, float]) -> float:
    """How far from even it is. One that is mostly undecided is further than any other."""
    return 1.0 if (lead := _lead_in(fight)) is None else abs(lead)


def _in_words(about: About) -> str:
    return _PHRASES[about[0]].format(about[1])


def _shown(value: Any) -> Any:
    return ", ".join(map(decimal, value)) if isinstance(value, tuple) else plain(value)


@frozen(eq=False, repr=False)
class Balance(Tabular, Keyed[About, Lever]):
    """By (what, of), each lever where it makes the fight most even, the most even first.

    Attributes:
        fight: The fight as it was given.
    """

    _entries: Frozen[About, Lever]
    fight: Fight
    _title: str
    _notes: tuple[str, ...]

    def _helping(self) -> dict[About, Lever]:
        """Those that help by enough to show."""
        gap = min(_gap(self.fight), 0.5) - 0.001
        return {about: row for about, row in self.items() if _gap(row.fight) < gap}

    def _summary(self) -> Iterator[str]:
        helping = self._helping()
        if all(_gap(row.fight) > FAIR for row in self.values()):
            span = " to ".join(f"{edge:.0%}" for edge in (0.5 - FAIR, 0.5 + FAIR))
            yield f"No lever alone can even it out: none gives each side {span} of the wins."
        yield "Each lever is moved alone. Fights that are mostly undecided are passed over."
        if rest := [_in_words(about) for about in self if about not in helping]:
            yield f"No help: {'; '.join(rest)}."
        yield from self._notes

    def table(self) -> Table:
        def row(what: str, of: str | None, was: Any, now: Any, fight: Fight) -> list[TableCell]:
            both = (None if value is None else str(_shown(value)) for value in (was, now))
            return [starred(what, fight.solved), of, *both, *exact_shares(fight).values()]

        rows = [row("as given", None, None, None, self.fight)]
        rows += [row(*about, *lever[:3]) for about, lever in self._helping().items()]
        columns = ("what", "of", "was", "now", *self.fight._endings.values())
        return Table(self._title, columns, rows, self._summary())

    def records(self) -> list[Record]:
        rows = [
            [*about, _shown(was), _shown(now), *fight.values(), method_of(fight)]
            for about, (was, now, fight, _) in self.items()
        ]
        return Table("", ("what", "of", "was", "now", *self.fight, "method"), rows).records()

    def plot(self, ax: plots.Axes | None = None) -> plots.Axes:
        """A bar of endings for the fight as given and for each lever, on `ax` or on new axes."""
        fights = {"as given": self.fight}
        for about, (_, now, fight, _) in self._helping().items():
            fights[f"{_in_words(about)}: {_shown(now)}"] = fight
        ax = endings_plot(ax, self._title, "", fights, self._summary())
        ax.axvline(50, color="grey", ls=":")
        return ax


def balance(
    rules: Rules, first: Units, second: Units, range_m: Ranges = 500, **options: Any
) -> Balance:
    """What would make a fight fair: the numbers of a unit, the range, or a group's timing.

    Each lever is moved alone to where `first / (first + second)` is nearest a half.

    Args:
        rules: A system, from `resolver` or by name.
        first, second, range_m: As for `fight`.
        options: Any others that `fight` takes.
    """
    trials = Trials(as_rules(rules), first, second, range_m, options)
    given, levers, rows = trials.given, list(_levers(trials)), {}
    with Progress(options.get("progress"), 1 + len(levers), "lever") as bar:
        whole = as_fight(*(unchanged := trials.unchanged))
        bar.advance()
        for about, (*_, was, tries) in bar.over(zip(told_apart(levers), levers, strict=True)):
            now, best = min([(was, unchanged), *tries()], key=lambda each: _gap(each[1].endings()))
            fight = whole if best is unchanged else as_fight(*best)
            rows[about] = Lever(was, now, fight, tuple(best.field.forces))
    decided = [(about, row) for about, row in rows.items() if _lead_in(row.fight) is not None]
    notes = [*given.terms.lines(given.forces), *whole.notes]
    if not all(fight.solved for fight in (whole, *(row.fight for _, row in decided))):
        notes.insert(0, f"* {how_sure(trials.sampling.count)}")
    title = f"{trials.rules}: what would balance {given.terms.title(given.forces)}"
    ranked = sorted(decided, key=lambda each: _gap(each[1].fight))
    return Balance(Frozen(ranked), whole, title, tuple(notes))


class _Search(NamedTuple):
    """A lever, and a function that `tries` it at other values, the nearest first."""

    what: str
    of: str | None
    side: str | None
    was: Any
    tries: Callable[[], list[Tried]]


def _levers(trials: Trials) -> Iterator[_Search]:
    given = trials.given
    yield _Search("range", None, None, _range_of(given), partial(_each_range, trials))
    for side, force, sign in zip(SIDES, given.forces, (1, -1), strict=True):
        size = head_count(force.units)
        for id, was in numbers_in(force):
            span = range(int(was == size), was + min(MOST_ADDED, MOST_UNITS - size) + 1)
            moved = partial(given.with_force, side, _with_number, id, was)
            yield _Search("numbers", id, side, was, partial(_walk, trials, moved, was, span, sign))
        for whose, group in groups_called(force, side):
            for what, least, helps in (("arrives", 1, -sign), ("hidden", 0, sign)):
                is_lever = group is not force or (what == "hidden" and not groups_in(force))
                if is_lever or gives(force, what):
                    was = getattr(group if gives(group, what) else force, what)
                    span = range(least, min(was + MOST_ROUNDS_ADDED, LAST_ROUND) + 1)
                    moved = partial(given.with_force, side, _with_rounds, group, what)
                    walk = partial(_walk, trials, moved, was, span, helps)
                    yield _Search(what, whose, side, was, walk)


def _with_number(force: Any, id: str, was: int, now: int) -> Any:
    for _ in range(abs(now - was)):
        force = recounted(force, id, 1 if now > was else -1)
    return force


def _with_rounds(force: Force, group: Any, what: str, rounds: int) -> Force:
    return regrouped(force, group, group.but(**{what: rounds}))


def _walk(
    trials: Trials, moved: Callable[[int], Variant], was: int, span: range, helps: int
) -> list[Tried]:
    """Go each way until the side that this `helps` is ahead, and a step has made it less even.

    `helps` is 1 if more should help the first side, and -1 if the second. It need not be so.
    """
    tried = {was: trials.unchanged}
    may_break = any(force.breaks_at < 100 for force in trials.given.forces)

    def fought(now: int) -> Trial:
        if now not in tried:
            tried[now] = trials.fought(moved(now))
        return tried[now]

    def enemies_left(way: int, steps: int) -> float:
        return fought(was + way * steps).tallies.mean(SIDES[helps > 0], len, MOST_UNITS).value

    def is_idle(way: int, steps: int) -> bool:
        if steps < _PATIENCE:
            return False
        gain = abs(enemies_left(way, steps) - enemies_left(way, steps // 2))
        return gain < _LEAST_GAIN * steps / 2

    def is_past(way: int, steps: int) -> bool:
        lead = _lead_in(fought(now := was + way * steps).endings())
        is_ahead = lead is not None and way * helps * lead >= 0
        return is_ahead and abs(lead or 0) >= _gap(fought(now - way).endings())

    for way, most in ((-1, was - span[0]), (1, span[-1] - was)):
        if most:
            fewest(partial(is_past, way), 1, most, partial(is_idle, way))
        # The losses that break a side are rounded up, so its odds go up and down with its size.
        for steps in range(min(most, _ALWAYS_TRIED) + 1) if may_break else ():
            fought(was + way * steps)
    return sorted(tried.items(), key=lambda each: abs(each[0] - was))


def _range_of(variant: Variant) -> Any:
    ranges = variant.terms.ranges
    return ranges if len(ranges) > 1 else ranges[0]


def _each_range(trials: Trials) -> list[Tried]:
    """Odds go up and down with range, so all are tried. A list of ranges moves as one."""
    ranges: list[Any] = list(map(exact, trials.given.terms.ranges))
    nearest, tried, last = min(ranges), {}, trials.unchanged
    for range_m in RANGES_M:
        variant = trials.given.at(min(m - nearest + range_m, FURTHEST_M) for m in ranges)
        trial = trials.fought(variant, last)
        last = last if trial.tallies is last.tallies else trial
        tried[range_m] = _range_of(variant), trial
    return [tried[range_m] for range_m in sorted(tried, key=lambda m: abs(m - nearest))]
