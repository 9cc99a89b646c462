"""The ranges, order, aim and length of a fight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from itertools import islice
from typing import Literal, NamedTuple

from attrs import frozen

from hulldown.analysis.attrition import FireOrder, length_in_words, rounds_of
from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import distance
from hulldown.core.shot import several
from hulldown.core.state import UnitState
from hulldown.core.values import word_of
from hulldown.errors import ShotError
from hulldown.fights.describing import force_lines
from hulldown.fights.forces import SIDES, Force, short_roll_call
from hulldown.numeric import decimal, is_list
from hulldown.spelling import quoted

MOST_RANGES = 100
Ranges = float | Fraction | Iterable[float | Fraction]
NamedAim = Literal["focus", "spread", "threat"]
_AIM_WORDS = {"focus": "with focus", "spread": "with spread", "threat": "at the greatest threat"}


@frozen(eq=False)
class Sighted:
    """A unit as an `aim` function sees it: its `side`, its `entry` and its `state`."""

    side: str
    entry: Gun | Vehicle
    state: UnitState


Aim = NamedAim | Callable[[Sighted, Sequence[Sighted]], Sighted]


class Terms(NamedTuple):
    ranges: tuple[float | Fraction, ...]
    order: FireOrder
    aim: Aim
    rounds: int | None

    @classmethod
    def checked(cls, range_m: Ranges, order: FireOrder, aim: Aim, rounds: int | None) -> Terms:
        if isinstance(range_m, Set | Mapping):
            raise ShotError("ranges are taken in order, one a round; give a list")
        if is_list(range_m):
            range_m = list(islice(range_m, MOST_RANGES + 1))
        ranges = tuple(map(distance, several(range_m, "ranges")))
        if len(ranges) > MOST_RANGES:
            raise ShotError(f"give at most {MOST_RANGES} ranges; the last holds from then on")
        if not callable(aim):
            aim = word_of("aim", aim, NamedAim)
        else:
            _check_aim_function(aim)
        return cls(ranges, word_of("order", order, FireOrder), aim, rounds_of(rounds))

    @property
    def where(self) -> str:
        return " to ".join(map(decimal, dict.fromkeys([self.ranges[0], self.ranges[-1]]))) + " m"

    def lines(self, forces: Sequence[Force] = ()) -> Iterator[str]:
        for side, force in zip(SIDES, forces, strict=False):
            yield from force_lines(force, side)
        if len(self.ranges) > 2:
            yield f"The range, round by round: {', '.join(map(decimal, self.ranges))} m."
        aim = "with your own aim" if callable(self.aim) else _AIM_WORDS[self.aim]
        yield f"Fire is {self.order}, {aim}, {length_in_words(self.rounds)}."

    def title(self, forces: Sequence[Force]) -> str:
        sides = (force.name or short_roll_call(force.units, ids=False) for force in forces)
        return f"{' against '.join(sides)}, {self.where}"


def _check_aim_function(aim: Callable[..., object]) -> None:
    try:
        with suppress(ValueError):  # some built-ins have no signature to check
            signature(aim).bind(None, None)
    except TypeError:
        raise ShotError(f"an aim function takes (firer, choices); {quoted(aim)} does not") from None
