"""What a shot needs in each band of ranges: as the system words it, or found by trying its dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise
from math import inf, nextafter
from typing import Any

from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.display.table import percent
from hulldown.engine.fire import band_at, steps_of
from hulldown.engine.planner import Planned
from hulldown.engine.resolver import Resolver
from hulldown.engine.setup import halves
from hulldown.paper.trials import BY_FACE, BY_TOTAL, Trials, rolls_of
from hulldown.paper.units import ANY_RANGE, numbered
from hulldown.results.working import TERM, TOTAL, Step
from hulldown.rules.system import Need, dice_hook
from hulldown.rules.wording import mark, unmarked

Reading = dict[str, str] | None  # by roll, what it needs; None is no shot

MOST_BANDS_READ = 60
MOST_EMPTY_BANDS = 20  # after so many in a row with no shot, the search ends
# A rule that reads the exact range names no bands. It is tried at every STRIDE as far as HORIZON,
# and each change is found to the metre; or if there are too many, it is read at the SAMPLES alone.
STRIDE, HORIZON, MOST_CHANGES = 50, 3000, 8
SAMPLES = (100.0, 250.0, 500.0, 750.0, 1000.0, 1500.0, 2000.0, 3000.0)


class ShotReader:
    """Reads off what a system's shots need, as a play sheet's records have it."""

    trials = BY_FACE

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
        for step in _without_terms(odds.steps):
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

    trials = BY_TOTAL
    tangled = False

    def _working(self, shot: Shot, range_m: float) -> Iterator[Need]:
        """The numbers that are looked up, named alike under any conditions; failing that, odds."""
        steps, known = self.steps(shot, range_m), self.rules.data.conditions
        kept = [step for step in _without_terms(steps) if step.text not in known]
        self.tangled |= bool(kept)
        for name, step in zip(numbered([s.key.replace("_", " ") for s in kept]), kept, strict=True):
            yield name, unmarked(step.value), step.key
        yield from () if kept else super()._working(shot, range_m)


def _without_terms(steps: tuple[Step, ...]) -> Iterator[Step]:
    """The steps, with each sum given by its total alone."""
    for step, following in pairwise([*steps, None]):
        if step and TERM not in (step.form, following and following.form):
            yield step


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
