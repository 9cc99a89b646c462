"""What a shot needs in each band of ranges: as the system words it, or found by trying its dice."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial
from itertools import islice, pairwise, product
from math import inf, nextafter
from typing import Any, NamedTuple

from attrs import asdict

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import FACES
from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome, UnitState
from hulldown.dice.roller import Thrower
from hulldown.dice.sources import ScriptedDice
from hulldown.display.table import percent
from hulldown.engine.fire import band_at, state_of, steps_of
from hulldown.engine.planner import Planned
from hulldown.engine.resolver import Resolver
from hulldown.engine.setup import halves
from hulldown.errors import HulldownError, NeedDice
from hulldown.paper.units import ANY_RANGE, numbered
from hulldown.results.working import TERM, TOTAL, Step
from hulldown.rules.system import Need, dice_hook
from hulldown.rules.wording import among, mark, unmarked

MOST_TRIAL_ROWS = 12
MOST_STATES_TRIED = 200
Trial = Callable[[ScriptedDice], str]  # what came of these dice, or "" for nothing
TrialRows = list[tuple[str, str]]


# Whatever would do this to a vehicle destroys a gun.
_VEHICLE_ONLY_HARM = ("immobilised", "turret_disabled", "abandoned")

Reading = dict[str, str] | None  # by roll, what it needs; None is no shot

MOST_BANDS_READ = 60
MOST_EMPTY_BANDS = 20  # after so many in a row with no shot, the search ends
# A rule that reads the exact range names no bands. It is tried at every STRIDE as far as HORIZON,
# and each change is found to the metre; or if there are too many, it is read at the SAMPLES alone.
STRIDE, HORIZON, MOST_CHANGES = 50, 3000, 8
SAMPLES = (100.0, 250.0, 500.0, 750.0, 1000.0, 1500.0, 2000.0, 3000.0)


class Trials(NamedTuple):
    """How a system's dice are tried: at `most` so many sequences, of faces or `by_total`."""

    most: int
    by_total: bool

    def throws(self, sides: int, count: int) -> Iterable[tuple[int, ...]]:
        if not self.by_total:
            return product(range(1, sides + 1), repeat=count)
        spare = sides - 1  # each die in turn takes as much of the total as it can
        return (
            tuple(1 + max(0, min(spare, over - spare * die)) for die in range(count))
            for over in range(spare * count + 1)
        )


class _TotalsOnly(Thrower):
    __slots__ = ()

    def pair_off(self, ours: tuple[str, int], theirs: tuple[str, int], sides: int) -> int:
        raise _Tangled  # it turns on the faces


class Fork(NamedTuple):
    """A roll, and what follows each of its totals: a result, or another roll."""

    roll: str
    onward: tuple[tuple[int, Fork | str], ...]


class _Tangled(Exception):
    """The dice cannot be put in a few rows."""


def rolls_of(rules: Resolver, plan: Hashable, trials: Trials) -> TrialRows | None:
    """What each roll of a shot at a fresh unit needs, if that can be said in a few rows."""
    fresh, roller = state_of(rules), _TotalsOnly if trials.by_total else Thrower

    def trial(dice: ScriptedDice) -> str:
        word, state = rules.throw(plan, fresh, roller(dice))
        said, harm = word.replace("_", " "), _change_in_words(fresh, state)
        if word in (Outcome.MISS, Outcome.NO_EFFECT) and not harm:
            return ""
        return said if harm in ("", said) or state.destroyed else f"{said} ({harm})"

    return _rows_by_trial(trial, trials)


def recovery_lines(rules: Resolver, states: list[UnitState]) -> Iterator[str]:
    """A line on the rolls between turns, for each of these states that has any."""

    def trial(state: UnitState, dice: ScriptedDice) -> str:
        return _change_in_words(state, rules.end_turn(state, dice))

    for state in states:
        rows = _rows_by_trial(partial(trial, state), ShotReader.trials)
        said = "see the rules" if rows is None else "; ".join(f"{a} on {b}" for a, b in rows)
        if said:
            yield f"Between turns, for a unit with {state} alone: {said}."


def _change_in_words(before: UnitState, after: UnitState) -> str:
    was, words = asdict(before, recurse=False), []
    for name, now in asdict(after, recurse=False).items():
        if now != was[name]:
            step = f"{now - was[name]:+}" if type(now) is int else now
            words.append(
                name if now is True else f"not {name}" if now is False else f"{name} {step}"
            )
    return ", ".join(words).replace("_", " ")


def _rows_by_trial(trial: Trial, trials: Trials) -> TrialRows | None:
    try:
        start = _fork(trial, trials, (), iter(range(trials.most)))
    except (_Tangled, HulldownError):
        return None
    rows = (
        list(_fork_rows(start, ""))
        if isinstance(start, Fork)
        else [(start, "no roll")] * bool(start)
    )
    return rows if len(rows) == len(dict(rows)) <= MOST_TRIAL_ROWS else None


def _fork(
    trial: Trial, trials: Trials, thrown: tuple[int, ...], budget: Iterator[int]
) -> Fork | str:
    if next(budget, None) is None:
        raise _Tangled
    try:
        return trial(ScriptedDice(thrown))
    except NeedDice as need:
        label, sides, count = need.label, need.sides, need.count
    onward: dict[int, Fork | str] = {}
    for faces in trials.throws(sides, count):
        following = _fork(trial, trials, (*thrown, *faces), budget)
        if onward.setdefault(sum(faces), following) != following:
            raise _Tangled  # the faces matter, and not just their total
    if not any(onward.values()):
        return ""
    return Fork(f"{label}, {count if count > 1 else ''}d{sides}", tuple(sorted(onward.items())))


def _fork_rows(fork: Fork, after: str) -> Iterator[tuple[str, str]]:
    totals: dict[Fork | str, list[int]] = {}
    for total, following in fork.onward:
        totals.setdefault(following, []).append(total)
    needs = {
        key: among(each, fork.onward[0][0], fork.onward[-1][0]) for key, each in totals.items()
    }
    forks = [following for following in needs if isinstance(following, Fork)]
    for following, needed in needs.items():
        if following and isinstance(following, str):
            yield f"{after}{fork.roll}: {following}", needed
    for letter, onward in zip("ABCDEFGHIJKLM", forks, strict=False):
        path = f"{after[:-2]}{letter}: " if len(forks) > 1 else after
        onto = f": go to {path[:-2]}" if len(forks) > 1 else ": go on" * any(map(_ends, needs))
        yield f"{after}{fork.roll}{onto}", needs[onward]
        yield from _fork_rows(onward, path)


def _ends(following: Fork | str) -> bool:
    return isinstance(following, str) and bool(following)


def harm_of(rules: Resolver, target: Gun | Vehicle) -> dict[str, int]:
    """The most that each count or flag of a state reaches, under fire from a spread of guns."""
    guns = sorted(rules.data.guns.values(), key=lambda gun: gun.ammo[gun.shell].at(0))
    spread = [*guns[:: 1 + len(guns) // 5], *guns[-1:]]
    shots = [Shot(gun, target, 100, aspect=face) for gun in spread for face in FACES]
    states = [state_of(rules)]
    for state in states:
        if len(states) < MOST_STATES_TRIED:
            reached = [after for shot in shots for after in _states_reached(rules, shot, state)]
            states += [s for s in dict.fromkeys(reached) if s not in states and not s.destroyed]
    fresh, *harmed = (asdict(state, recurse=False) for state in states)
    counts = [name for name, value in fresh.items() if isinstance(value, int) and not value]
    most = {name: max((int(state[name] or 0) for state in harmed), default=0) for name in counts}
    return {name: count for name, count in most.items() if count > 0}


def _states_reached(rules: Resolver, shot: Shot, state: UnitState) -> list[UnitState]:
    try:
        return list(rules.odds(shot, state).states)
    except HulldownError:  # the system refuses that gun, or has no exact odds
        return []


def boxes_of(rules: Resolver, unit: Gun | Vehicle) -> dict[str, int]:
    """The harm that a unit can carry, as the system says or as fire shows."""
    said = dice_hook(halves(rules)[1], "boxes")(unit.as_target() if isinstance(unit, Gun) else unit)
    if said is None:
        return harm_of(rules, unit)
    return {
        harm: n
        for harm, n in said.items()
        if isinstance(unit, Vehicle) or harm not in _VEHICLE_ONLY_HARM
    }


class ShotReader:
    """Reads off what a system's shots need, as a play sheet's records have it."""

    trials = Trials(2000, by_total=False)

    def __init__(self, rules: Resolver) -> None:
        self.rules = rules
        self._needs: dict[Planned, list[Need] | None] = {}
        self._bands: dict[Shot, list[tuple[float, Planned | None]]] = {}

    def across(self, shot: Shot, ranges_m: Iterable[float]) -> list[Reading]:
        return [
            None if needs is None else {need[0]: need[1] for need in needs}
            for needs in self._across(shot, ranges_m)
        ]

    def at(self, shot: Shot, range_m: float) -> Reading:
        return self.across(shot, [range_m])[0]

    def steps(self, shot: Shot, range_m: float) -> tuple[Step, ...]:
        return steps_of(self.rules, shot.but(range_m=min(range_m, ANY_RANGE)))

    def marks(self, shot: Shot, range_m: float) -> dict[str, str]:
        (needs,) = self._across(shot, [range_m])
        return marks_of(needs or (), self.steps(shot, range_m))

    def _across(self, shot: Shot, ranges_m: Iterable[float]) -> Iterator[list[Need] | None]:
        bands = self._bands.get(shot, ())
        for range_m in ranges_m:
            range_m = min(range_m, ANY_RANGE)
            for far, planned in bands:  # noqa: B007
                if range_m <= far:
                    break
            else:
                planned = band_at(self.rules, shot, range_m)[2]
            yield self._read(planned, shot, range_m) if planned else None

    def _read(self, planned: Planned, shot: Shot, range_m: float) -> list[Need]:
        needs = self._worded(planned)
        return list(self._working(shot, range_m)) if needs is None else needs

    def _worded(self, planned: Planned) -> list[Need] | None:
        if planned not in self._needs:
            self._needs[planned] = _needs_of(self.rules, planned.plan, self.trials)
        return self._needs[planned]

    def _working(self, shot: Shot, range_m: float) -> Iterator[Need]:
        """For dice too complex to word: the numbers that are looked up, and the odds."""
        odds = self.rules.odds(shot.but(range_m=range_m))
        for step, following in pairwise([*odds.steps, None]):
            if step and TERM not in (step.form, following and following.form):
                yield step.text, unmarked(step.value), step.key
        for _, word, chance in odds.possible():
            yield f"chance: {word.replace('_', ' ')}", percent(chance)

    def edges(self, shot: Shot) -> list[float] | None:
        """The last range of each band, in metres. None if the numbers change all the way."""
        edges, empty, points, near = list[float](), 0, 0, 0.0
        bands = self._bands[shot] = []
        for _ in range(MOST_BANDS_READ):
            _, far, planned = band_at(self.rules, shot, near, self._worded)
            far = max(near, far)
            bands.append((far, planned))
            empty = 0 if planned else empty + 1
            points = points + 1 if far == near else 0
            if points > 1:  # one such band may be meant; two show that it reads the exact range
                return self._scanned(shot)
            if far == inf or empty > MOST_EMPTY_BANDS:
                return [*edges, inf]
            edges.append(far)
            near = nextafter(far, inf)
        return [*edges, inf] if self.at(shot, edges[-1]) == self.at(shot, inf) else None

    def alike(self, one: Shot, other: Shot) -> bool:
        """Whether two shots, whose edges have been found, have the same plan at every range."""
        bands = self._bands[one]
        return bands[-1][0] == inf and bands == self._bands[other]

    def _scanned(self, shot: Shot) -> list[float] | None:
        planned = cache(lambda range_m: band_at(self.rules, shot, range_m)[2])

        def changes(near: int, far: int) -> Iterator[float]:
            if planned(near) is not planned(far) and self.at(shot, near) != self.at(shot, far):
                middle = (near + far) // 2
                if middle == near:
                    yield float(near)
                else:
                    yield from changes(near, middle)
                    yield from changes(middle, far)

        spans = pairwise([*range(0, HORIZON + 1, STRIDE), ANY_RANGE])
        edges = list(islice((edge for span in spans for edge in changes(*span)), MOST_CHANGES + 1))
        return [*edges, inf] if len(edges) <= MOST_CHANGES else None


class SheetReader(ShotReader):
    """The same for the printed sheet. It words more dice as rolls, and gives the rest briefly."""

    trials = Trials(5000, by_total=True)
    tangled = False

    def _working(self, shot: Shot, range_m: float) -> Iterator[Need]:
        """The numbers that are looked up, named alike under any conditions; failing that, odds."""
        steps, known = self.steps(shot, range_m), self.rules.data.conditions
        kept = [
            step
            for step, following in pairwise([*steps, None])
            if step and TERM not in (step.form, following and following.form)
            if step.text not in known
        ]
        self.tangled |= bool(kept)
        for name, step in zip(numbered([s.key.replace("_", " ") for s in kept]), kept, strict=True):
            yield name, unmarked(step.value), step.key
        yield from () if kept else super()._working(shot, range_m)


def _needs_of(rules: Resolver, plan: Any, trials: Trials) -> list[Need] | None:
    lender, own = halves(rules)
    if lender is None:
        needs = dice_hook(rules, "needs")(plan)
        if worded := [(roll, str(needed), *keys) for roll, needed, *keys in needs]:
            return worded
    else:
        to_hit = list(dice_hook(lender, "needs_to_hit")(plan[0]))
        if to_hit and (each_hit := _needs_of(own, plan[1], trials)) is not None:
            return [*to_hit, *each_hit]
    rows = rolls_of(rules, plan, trials)
    return None if rows is None else [*rows]


def marks_of(needs: Iterable[Need], steps: tuple[Step, ...]) -> dict[str, str]:
    """By roll, the mark of the least certain number that it rests on."""
    origins = list(_step_origins(steps))
    return {
        roll: mark(origin for key, origin in origins if key in keys or not keys)
        for roll, _, *keys in needs
    }


def _step_origins(steps: tuple[Step, ...]) -> Iterator[tuple[str, Origin]]:
    """Each step's key with its origin. A sum has those of its terms."""
    terms: list[Origin] = []
    for step in steps:
        if step.form != TOTAL:
            terms = [*terms, step.origin] if step.form == TERM else [step.origin]
        yield from ((step.key, origin) for origin in (terms if step.form == TOTAL else terms[-1:]))
