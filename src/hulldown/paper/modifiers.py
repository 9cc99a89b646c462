"""What each condition does to the numbers on a sheet, found by reading them with and without it.

So a modifier on paper is always one that the rule applies, with the sign that the player needs.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.engine.fire import can_fire
from hulldown.errors import ShotError
from hulldown.paper.readings import Reading, ShotReader
from hulldown.rules.wording import mark

# The 6 of "2d6" is no number to modify, and the dash of "4-5" is no minus.
_MODIFIED_NUMBER = re.compile(r"(?<![\dd])-?\d+")
MOST_COMBINATIONS = 64
ShotAndRanges = tuple[Shot, Sequence[float]]  # a shot, and the ranges at which it is read
Shifts = dict[str, int]  # by roll


class Circumstance(NamedTuple):
    """A condition, or some harm to the firer."""

    name: str
    implies: tuple[str, ...] = ()
    harm: UnitState | None = None

    def without(self, shot: Shot) -> Shot:
        return shot.but(conditions=self.implies) if self.implies else shot

    def on(self, shot: Shot) -> Shot:
        return shot.but(firer_state=self.harm) if self.harm else shot.but(conditions=self.name)


class Influence(NamedTuple):
    """What a condition, or harm to the firer, does to a play sheet.

    It `shifts` the numbers of some rolls, by a modifier whose origin has this `mark`. The weapons
    that it `bars` have no shot, and those that it `rewrites` need tables of their own.
    """

    shifts: Shifts
    mark: str
    bars: list[int]
    rewrites: list[int]


def shifted(reading: Mapping[str, str], shifts: Shifts, sign: int = 1) -> dict[str, str]:
    def moved(needed: str, by: int) -> str:
        return _MODIFIED_NUMBER.sub(lambda found: str(int(found[0]) + by), needed) if by else needed

    return {roll: moved(needed, sign * shifts.get(roll, 0)) for roll, needed in reading.items()}


class Influences:
    """The influence of each circumstance on some weapons, each given as its shots and ranges."""

    def __init__(
        self,
        reader: ShotReader,
        weapons: Sequence[list[ShotAndRanges]],
        circumstances: Iterable[Circumstance],
    ) -> None:
        self._reader, self._weapons = reader, weapons
        self.naturals: list[str] = []  # a line on each roll that no modifier can change
        self._possible: set[tuple[str, str]] = set()
        read = {each: [self._pairs(each, shots) for shots in weapons] for each in circumstances}
        self._conditions = [each.name for each in read if not each.harm]
        effects = {each: self._effect(each, pairs) for each, pairs in read.items()}
        self.effects = {each: effect for each, effect in effects.items() if any(effect)}
        self._combinations = list(islice(self._combined(), MOST_COMBINATIONS))

    def _pairs(
        self, each: Circumstance, shots: list[ShotAndRanges]
    ) -> list[tuple[Reading, Reading]]:
        across, pairs = self._reader.across, list[tuple[Reading, Reading]]()
        for shot, edges in shots:
            pairs += zip(
                across(each.without(shot), edges), across(each.on(shot), edges), strict=True
            )
        self._possible.update(item for pair in pairs for r in pair if r for item in r.items())
        return pairs

    def _effect(self, each: Circumstance, read: list[list[tuple[Reading, Reading]]]) -> Influence:
        alike = [plain for pairs in read for plain, changed in pairs if plain == changed]
        if len(alike) == sum(map(len, read)) and any(alike):
            return Influence({}, "", [], [])
        effect = Influence(*self._measured(each), [], [])
        for number, pairs in enumerate(read):
            if not all(self._follows(plain, changed, effect.shifts) for plain, changed in pairs):
                barred = all(changed is None for _, changed in pairs)
                (effect.bars if barred else effect.rewrites).append(number)
        # Every weapon is barred or has a table of its own.
        if len(effect.bars) + len(effect.rewrites) == len(read):
            return effect._replace(shifts={}, mark="")
        return effect

    def _measured(self, each: Circumstance) -> tuple[Shifts, str]:
        """What a circumstance adds to each roll, and the mark of that number's origin.

        If there is no shot either with it or without it, another condition is added to make one.
        """
        reader = self._reader
        shots = [
            pair
            for own in self._weapons
            if can_fire(reader.rules, each.on(own[0][0]))
            for pair in own
        ]
        for helping in [(), *([name] for name in self._conditions if name != each.name)]:
            seen = False
            for shot, edges in shots:
                both = [each.without(shot), each.on(shot)]
                if helping:
                    both = [s.but(conditions=[*s.conditions, *helping]) for s in both]
                try:
                    readings = [reader.across(s, edges) for s in both]
                except ShotError:  # one excludes the other
                    break
                for far, plain, changed in zip(edges, *readings, strict=True):
                    seen = seen or bool(plain and changed)
                    if plain and changed and (shifts := _shifts_between(plain, changed)):
                        return shifts, self._mark(each, both[1], far)
            if seen:
                break
        return {}, ""

    def _mark(self, each: Circumstance, shot: Shot, far: float) -> str:
        return mark(s.origin for s in self._reader.steps(shot, far) if s.text.endswith(each.name))

    def _follows(self, plain: Reading, changed: Reading, shifts: Shifts) -> bool:
        """Whether adding the shifts explains a change. No shot must then be a hopeless number."""
        if plain is None:
            return changed is None or self._hopeless(shifted(changed, shifts, -1))
        moved = shifted(plain, shifts)
        return self._hopeless(moved) if changed is None else moved == changed

    def _hopeless(self, reading: dict[str, str]) -> bool:
        """Whether a reading has a number that no real shot was seen to need."""
        return not self._possible.issuperset(reading.items())

    def _combined(self) -> Iterator[tuple[frozenset[str], Shifts]]:
        shifts = {each.name: e.shifts for each, e in self.effects.items() if e.shifts}
        conditions = [each.name for each in self.effects if each.name in shifts and not each.harm]
        for size in range(len(conditions)):
            for names in combinations(conditions, size + 1):
                try:
                    held = self._reader.rules.data.in_force(names)
                except ShotError:  # one excludes another
                    continue
                each = [shifts[name] for name in held if name in shifts]
                yield held, {roll: sum(s.get(roll, 0) for s in each) for s in each for roll in s}

    def listed(self, shot: Shot, far: float) -> tuple[Shot, Reading]:
        """The numbers to print for a shot, after the shot that they were read from.

        If it has no chance, they are read under conditions that help, and those are taken off.
        """
        if (reading := self._reader.at(shot, far)) is not None:
            return shot, reading
        for held, shifts in self._combinations:
            helped = shot.but(conditions=held)
            reading = self._reader.at(helped, far)
            if reading and self._hopeless(plain := shifted(reading, shifts, -1)):
                return helped, plain
        return shot, None


def _shifts_between(plain: dict[str, str], changed: dict[str, str]) -> Shifts:
    """What must be added to each roll's numbers, if adding is all that it takes."""
    firsts = {
        roll: (_MODIFIED_NUMBER.search(needed), _MODIFIED_NUMBER.search(changed.get(roll, "")))
        for roll, needed in plain.items()
    }
    shifts = {roll: int(b[0]) - int(a[0]) for roll, (a, b) in firsts.items() if a and b}
    return {r: by for r, by in shifts.items() if by} if shifted(plain, shifts) == changed else {}
