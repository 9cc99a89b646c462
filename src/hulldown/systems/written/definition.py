"""The table of a written system: checked as it is made, with room left for ratings to be given."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from attrs import frozen

from hulldown.core.armoury import Gun
from hulldown.core.mappings import Row
from hulldown.core.ratings import UNNAMED_ROUNDS, by_round
from hulldown.core.schema import Between
from hulldown.core.state import UnitState
from hulldown.dice.roller import MOST_IN_A_POOL
from hulldown.errors import DataError
from hulldown.systems.written.checks import CHECKS, NO_SCALE, Fault
from hulldown.systems.written.classes import SHARED_COUNTERS, made_class
from hulldown.systems.written.keys import MOST_COUNTS, SMALL, field_for
from hulldown.systems.written.limits import MOST_TIMES, Size, Span
from hulldown.systems.written.rulebook import OF_THE_FIRER, Rulebook, Term

_SUM_WORDS = {"add": ("added", "bonus"), "count": ("dice", "dice")}  # in a reason, and in a key


@frozen
class Definition(Rulebook):
    def __attrs_post_init__(self) -> None:
        for check in (*CHECKS, Definition._too_big):
            if faults := [DataError(problem, key=key) for key, problem in check(self)]:
                raise DataError(faults[0].problem, key=faults[0].key, others=tuple(faults[1:]))

    def _too_big(self) -> Iterator[Fault]:
        yield from islice(Size(self, self._spans).faults(), 1)
        for counter, name in self.limits.items():
            if (high := self._spans[name][1]) > self.counters[counter].most:
                yield f"counters.{counter}.most", f"{name} can be {high}; raise this to that"

    @cached_property
    def tags_asked(self) -> dict[str, str]:
        """By its key, each test that the loader must find among the conditions and tags."""
        keys = ((name, key) for name in self.rolls for key in ("instead", "modifiers"))
        words = ((name, key, w) for name, key in keys for w in getattr(self.rolls[name], key))
        return {f"rolls.{name}.{key}.{w}": w for name, key, w in words if w not in self.own_tests}

    @cached_property
    def rate_of_fire(self) -> tuple[Term, ...]:
        """The first roll's `times`, if they depend on the firer alone."""
        times = self.terms(self.first, "times")
        return times if all(term.of in OF_THE_FIRER for term in times) else ()

    @cached_property
    def headings(self) -> dict[tuple[int, int], tuple[str, str]]:
        """By row and place, the reason and key of each sum that is set out in a shot's working."""
        found = {}
        for step, key, at, terms in self.sums.values():
            what, _, counter = key.partition(".")
            is_plain = counter and all(term.of == "number" for term in terms)
            if not (is_plain or what == "instead" or terms is self.rate_of_fire):
                word, suffix = _SUM_WORDS.get(what, (what, what))
                reason = " ".join(filter(None, [f"{step},", counter, word]))
                found[at] = reason, field_for(f"{step} {counter} {suffix}")
        return found

    @cached_property
    def _spans(self) -> dict[str, Span]:
        """What each rating can be, unless it is given outright."""
        ratings: dict[str, Any] = {**self.gun, **self.vehicle}
        values = {name: (r.bands or {0: r.default}).values() for name, r in ratings.items()}
        return {name: (min(each), max(each)) for name, each in values.items()}

    @cached_property
    def bounds(self) -> dict[str, Between]:
        """What each rating may be given as. Those that set the number of dice share a limit."""
        spans, anything = self._spans, (int(SMALL.low), int(SMALL.high))
        repeats = {term.name for name in self.rolls for term in self.terms(name, "times")}

        def too_big(wider: Mapping[str, Span]) -> bool:
            return any(Size(self, {**spans, **wider}).faults())

        def up_to(most: int) -> dict[str, Span]:
            highs = {name: min(most, MOST_TIMES) if name in repeats else most for name in sizing}
            return {n: (min(0, spans[n][0]), max(high, spans[n][1])) for n, high in highs.items()}

        sizing = [name for name in spans if too_big({name: anything})]
        room = bisect_left(range(1, MOST_IN_A_POOL + 1), True, key=lambda n: too_big(up_to(n)))
        why = "; it sets how many dice are thrown, and the system has room for no more"
        bounds = dict.fromkeys(spans, SMALL)
        bounds |= {name: Between(*span, hint=why) for name, span in up_to(room).items()}
        for counter, name in self.limits.items():
            if (most := self.counters[counter].most) < bounds[name].high:
                why = f"; {counter} stops at {most}, so raise its most"
                bounds[name] = bounds[name]._replace(high=int(most), hint=why)
        return bounds

    def _class_of(self, kind: str, ratings: Iterable[str]) -> type:
        return made_class(kind, tuple((field_for(name), self.bounds[name]) for name in ratings), ())

    @cached_property
    def gun_class(self) -> type:
        return self._class_of("GunRatings", self.gun)

    @cached_property
    def vehicle_class(self) -> type:
        return self._class_of("VehicleRatings", self.vehicle)

    @cached_property
    def state_class(self) -> type[UnitState]:
        own = sorted(set(map(field_for, self.counters)) - set(SHARED_COUNTERS))
        fields = tuple((name, Between(0, MOST_COUNTS)) for name in own)
        stops = {(str(s), field_for(name)) for name, c in self.counters.items() for s in c.stops}
        if not (fields or stops):
            return UnitState
        return made_class("CountedState", fields, tuple(sorted(stops)))

    def cautions(self, system: str, before: Any, after: Any) -> Iterable[str]:
        """Refuse a gun's new rating that nothing would read."""
        had, is_gun = (before and before.ratings.get(system)) or {}, isinstance(after, Gun)
        for field, given in (after.ratings.get(system) or {}).items() if is_gun else ():
            known = {UNNAMED_ROUNDS, *after.ammo, *by_round(had.get(field))}
            if lacking := sorted(by_round(given).keys() - known):
                fix = f"give it for {' or '.join(after.ammo)}"
                raise DataError(f"has no {lacking[0]} round for its {system} {field}; {fix}")
            if not self.scale and any(isinstance(each, Row) for each in by_round(given).values()):
                raise DataError(f"its {system} {field} is by range, and so {NO_SCALE}")
        return ()


def given_for(given: Any, shell: str, only_if_named: bool) -> Any:
    """Of a gun's rating as it was given outright, the number or row for one round; or None."""
    rounds = by_round(given)
    return rounds.get(shell, None if only_if_named else rounds.get(UNNAMED_ROUNDS))
