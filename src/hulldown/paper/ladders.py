"""Plain modifiers that do not look it, since they push a number off the die or meet a natural roll.

A roll that needs 6 has no wording left under +1. So each throw is read under every modifier, and
the readings are laid side by side as one *ladder*, of what follows from each modified total.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hulldown.core.shot import Shot
from hulldown.paper.modifiers import Circumstance, Influence, Influences, ShotAndRanges
from hulldown.paper.readings import Reading, ShotReader
from hulldown.paper.units import held_together
from hulldown.rules.wording import among

_DIE = re.compile(r"(.*?, (\d*)d(\d+))(: .*)?")
_RUN = re.compile(r"(-?\d+)(\+| or less)?(?:-(\d+))?")
Ladder = dict[int, str]  # by total, the row that it falls in, or "" for none
Held = tuple[Circumstance, ...]  # what is in force


class _NoFit(Exception):
    """Adding to the numbers does not give what was read."""


def die_of(roll: str) -> str:
    """The throw that a row belongs to: "effect, d6" for "effect, d6: pinned"."""
    return found[1] if (found := _DIE.fullmatch(roll)) else roll


def _makes(needed: str, total: int) -> bool:
    if needed in ("always", "never"):
        return needed == "always"
    if not (found := _RUN.fullmatch(needed.rpartition(", ")[2])):
        raise _NoFit
    low = total if found[2] == " or less" else int(found[1])
    high = total if found[2] == "+" else int(found[3] or found[1])
    return low <= total <= high or (", " in needed and _makes(needed.rpartition(", ")[0], total))


@lru_cache(maxsize=1024)
def _throws(rows: tuple[tuple[str, str], ...]) -> dict[str, Ladder]:
    """A reading as a ladder for each throw, over the totals that its dice can show."""
    throws: dict[str, Ladder] = {}
    for roll, needed in rows:
        if not (found := _DIE.fullmatch(roll)):
            raise _NoFit
        count = int(found[2] or 1)
        totals = range(count, count * int(found[3]) + 1)
        ladder = throws.setdefault(found[1], dict.fromkeys(totals, ""))
        made = [total for total in totals if _makes(needed, total)]
        if any(ladder[total] for total in made):  # a system's own wording may overlap
            raise _NoFit
        ladder |= dict.fromkeys(made, roll)
    return throws


class _Fit(NamedTuple):
    """One throw: what each circumstance adds, the totals that none moves, and ladders by place."""

    shifts: dict[Circumstance, int]
    naturals: Ladder
    ladders: list[Ladder]

    def added(self, held: Held) -> int:
        return sum(self.shifts[each] for each in held)

    def worded(self, place: int) -> dict[str, str]:
        """What each row of the throw needs, before any modifier."""
        rungs = sorted(self.ladders[place].items())
        rows = [*(row for _, row in rungs), *self.naturals.values()] if rungs else []
        return {
            roll: among([n for n, row in rungs if row == roll], rungs[0][0], rungs[-1][0])
            for roll in filter(None, rows)
        }

    def fails(self, place: int, held: Held, totals: Iterable[int]) -> bool:
        """Whether nothing can come of the throw."""
        if not (ladder := self.ladders[place]):
            return False
        low, high, by = min(ladder), max(ladder), self.added(held)
        return not any(self.naturals.get(n, ladder[max(low, min(high, n - by))]) for n in totals)


class Ladders(Influences):
    """As `Influences`, but far fewer circumstances need lines of their own."""

    def __init__(
        self,
        reader: ShotReader,
        weapons: Sequence[list[ShotAndRanges]],
        circumstances: Iterable[Circumstance],
    ) -> None:
        super().__init__(reader, weapons, circumstances)
        self._places = [  # each is a weapon's number, a shot with it, and a range
            (number, shot, far)
            for number, shots in enumerate(weapons)
            for shot, edges in shots
            for far in edges
        ]
        self._read: dict[Held, list[dict[str, Ladder]]] = {}
        self._listed: dict[tuple[Shot, float], tuple[Shot, Reading]] = {}
        with suppress(_NoFit):
            self._refit([each for each, e in self.effects.items() if e.shifts or e.rewrites])

    def listed(self, shot: Shot, far: float) -> tuple[Shot, Reading]:
        return self._listed.get((shot, far)) or super().listed(shot, far)

    def _under(self, held: Held, shot: Shot) -> Shot:
        harm = next((each.harm for each in held if each.harm), None)
        return shot.but(conditions=[each.name for each in held if not each.harm], firer_state=harm)

    def _throws(self, held: Held) -> list[dict[str, Ladder]]:
        if held not in self._read:
            readings = (self._reader.at(self._under(held, s), far) for _, s, far in self._places)
            self._read[held] = [_throws(tuple((each or {}).items())) for each in readings]
        return self._read[held]

    def _in_force(self, given: list[Circumstance], tried: list[Circumstance]) -> Held:
        """Of those `tried`, the ones that hold when these are `given`."""
        names = held_together(self._reader.rules.data, (c.name for c in given if not c.harm))
        return tuple(each for each in tried if (each in given if each.harm else each.name in names))

    def _refit(self, tried: list[Circumstance]) -> None:
        """Make plain modifiers of all of these that fit. The rest keep lines of their own."""
        singles = {each: self._in_force([each], tried) for each in tried}
        read = (throws for held in ((), *singles.values()) for throws in self._throws(held))
        dice = {die: list(ladder) for throws in read for die, ladder in throws.items()}
        fits = {die: self._best_fit(die, totals, singles) for die, totals in dice.items()}
        misfits = [each for each in tried if any(each not in f.shifts for f in fits.values())]
        misfits = misfits or [c for c in tried if not self._fails_alike(c, singles[c], fits, dice)]
        if any(not self.effects[each].rewrites for each in misfits) or not tried:
            raise _NoFit  # the plain reading does better
        if misfits:
            self._refit([each for each in tried if each not in misfits])
            for each in misfits:  # its shifts were measured on other numbers
                _, _, bars, rewrites = effect = self.effects[each]
                others = [n for n in range(len(self._weapons)) if n not in bars]
                self.effects[each] = Influence({}, "", bars, others if effect.shifts else rewrites)
        else:
            self._adopt(fits, singles)

    def _best_fit(self, die: str, totals: list[int], singles: dict[Circumstance, Held]) -> _Fit:
        """The one that explains most, with no natural roll that it can do without."""
        fits = []
        for naturals in ([], totals[:1], totals[-1:], [totals[0], totals[-1]]):
            with suppress(_NoFit):
                fits.append(self._fit(die, [n for n in totals if n not in naturals], singles))
                if len(fits[-1].shifts) == len(singles):
                    break
        if not fits:
            raise _NoFit
        return max(fits, key=lambda fit: len(fit.shifts))

    def _fit(self, die: str, moving: list[int], singles: dict[Circumstance, Held]) -> _Fit:
        """The fit in which only the `moving` totals are modified. Each takes its least shift."""
        fit = _Fit({}, {}, [{} for _ in self._places])
        for each, held in singles.items():
            without = self._throws(tuple(other for other in held if other != each))
            both = zip(without, self._throws(held), strict=True)
            pairs = {(id(a), id(b)): (a[die], b[die]) for a, b in both if die in a and die in b}
            for by in sorted(range(1 - len(moving), len(moving)), key=abs):
                totals = [n for n in moving if moving[0] <= n - by <= moving[-1]]
                if all(b[n] == a[n - by] for a, b in pairs.values() for n in totals):
                    fit.shifts[each] = by
                    break
        # All that help at once, and all that hinder, show the two ends of each ladder.
        shifts = [(each, by) for each, by in fit.shifts.items() if not each.harm]
        stacks = ([each for each, by in shifts if by * way > 0] for way in (1, -1))
        for held in ((), *singles.values(), *(self._in_force(s, list(singles)) for s in stacks)):
            if fit.shifts.keys() >= set(held):
                by = fit.added(held)
                for ladder, throws in zip(fit.ladders, self._throws(held), strict=True):
                    for n, row in throws.get(die, {}).items():
                        into, at = (ladder, n - by) if n in moving else (fit.naturals, n)
                        if into.setdefault(at, row) != row:
                            raise _NoFit
        if any(ladder and len(ladder) <= max(ladder) - min(ladder) for ladder in fit.ladders):
            raise _NoFit  # some rung was never seen
        return fit

    def _fails_alike(
        self, each: Circumstance, held: Held, fits: dict[str, _Fit], dice: dict[str, list[int]]
    ) -> bool:
        """Whether, where a circumstance gives or takes away all chance, the numbers say so too."""
        without = tuple(other for other in held if other != each)
        both = zip(self._places, self._throws(without), self._throws(held), strict=True)
        return all(
            any(fit.fails(place, without if b else held, dice[die]) for die, fit in fits.items())
            for place, ((weapon, _, _), a, b) in enumerate(both)
            if bool(a) != bool(b) and weapon not in self.effects[each].bars
        )

    def _adopt(self, fits: dict[str, _Fit], singles: dict[Circumstance, Held]) -> None:
        for place, (_, shot, far) in enumerate(self._places):
            reading = {roll: n for fit in fits.values() for roll, n in fit.worded(place).items()}
            if reading:
                live = next(held for held, throws in self._read.items() if throws[place])
                self._listed[shot, far] = self._under(live, shot), reading
        for each, held in singles.items():
            shifts = {die: fit.shifts[each] for die, fit in fits.items() if fit.shifts[each]}
            seen = (p for p, throws in zip(self._places, self._throws(held), strict=True) if throws)
            _, shot, far = next(seen, self._places[0])
            sign = self._mark(each, self._under(held, shot), far)
            self.effects[each] = Influence(shifts, sign, self.effects[each].bars, [])
        for die, fit in fits.items():
            for total, row in fit.naturals.items():
                said = f"makes {row}" if row else f"fails {die}"
                self.naturals.append(f"Whatever the modifiers, a natural {total} {said}.")
