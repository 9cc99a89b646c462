"""Where a shot comes from: its range, and the side of the target that it strikes."""

from __future__ import annotations

from enum import StrEnum
from fractions import Fraction
from typing import Literal

from hulldown.errors import ShotError
from hulldown.numeric import Exact, exact, plain_number
from hulldown.spelling import quoted, spelt, unknown

Face = Literal["front", "side", "rear"]
FACES: tuple[Face, ...] = ("front", "side", "rear")
FURTHEST_M = 10**15  # keeps every range printable


class Aspect(StrEnum):
    """The side of the target that a shot strikes. Left and right are the target's own."""

    FRONT = "front"
    SIDE = "side"
    FLANK = "side"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"

    @classmethod
    def _missing_(cls, value: object) -> Aspect:
        for aspect in cls:
            if isinstance(value, str) and spelt(value) == aspect:
                return aspect
        raise ShotError(unknown("aspect", value, cls))

    @classmethod
    def from_bearing(
        cls, degrees: float | Fraction, front: float | Fraction = 90, rear: float | Fraction = 90
    ) -> Aspect:
        """Front, right, rear or left, for a firer on this bearing. An edge is front or rear.

        Args:
            degrees: Where the firer is, clockwise from the target's nose. -30 is the same as 330.
            front, rear: The whole width of each of those arcs, in degrees.
        """
        bearing, ahead, behind = _angle(degrees) % 360, _angle(front), _angle(rear)
        if min(ahead, behind) < 0 or ahead + behind > 360:
            arcs = f"{quoted(front)} and {quoted(rear)}"
            raise ShotError(f"the front and rear arcs share 360 degrees, so cannot be {arcs}")
        off_the_nose = min(bearing, 360 - bearing)
        if 2 * off_the_nose <= ahead:
            return cls.FRONT
        if 2 * (180 - off_the_nose) <= behind:
            return cls.REAR
        return cls.RIGHT if bearing < 180 else cls.LEFT


AspectName = Aspect | Literal["front", "side", "flank", "left", "right", "rear"]


def _angle(degrees: object) -> Exact:
    if (number := plain_number(degrees)) is None:
        raise ShotError(f"an angle is a finite number of degrees, not {quoted(degrees)}")
    return exact(number)


def aspect_of(value: object) -> Aspect:
    if not isinstance(value, str):  # Aspect(value) would fail oddly on a NumPy array
        raise ShotError(unknown("aspect", value, Aspect))
    return _ASPECT_NAMED.get(value) or Aspect(value)


_ASPECT_NAMED = {aspect.value: aspect for aspect in Aspect}  # calling an enum is slow
FACE_OF: dict[Aspect, Face] = {
    **dict.fromkeys(Aspect, "side"),
    Aspect.FRONT: "front",
    Aspect.REAR: "rear",
}


def distance(value: float | Fraction) -> float | Fraction:
    number = plain_number(value)
    if number is None or not 0 <= number <= FURTHEST_M:
        raise ShotError(f"a range is a finite number from 0 up, not {quoted(value)}")
    return number
