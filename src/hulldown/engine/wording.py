"""Numbers and rolls as they are written on paper."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from hulldown.core.origin import Origin, origins_in
from hulldown.numeric import decimal

# From the least certain. A printed number, a sourced one and a user's own go unmarked.
MARKS = {Origin.ESTIMATE: "?", Origin.HOUSE: "^", Origin.DERIVED: "*"}
LEGEND = "Marks: * derived by formula, ^ house number, ? rests on an estimate."
SMALL_MARK = "House rule: a gun is a small mark for any round but HE."
FROM_A_HIT = "{} starts from a hit: it has no roll to hit."


def least_certain(origins: Iterable[Origin]) -> Origin:
    """The one whose mark a number takes if it rests on all of these; or one that has no mark."""
    held = set(origins)
    return next((origin for origin in MARKS if origin in held), Origin.PRINTED)


def mark(origins: Iterable[Origin]) -> str:
    return MARKS.get(least_certain(origins), "")


def unmarked(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "/".join(map(unmarked, value))
    return decimal(value) if isinstance(value, Fraction | float) else str(value)


def shown(value: object) -> str:
    """A `value` from a table or a rating as text, with the mark of its origin, such as "3^"."""
    return unmarked(value) + mark(origins_in(value))


def soft_target_notes(
    blast: Mapping[Any, object], he_has: str, small_mark: int | None, others: str
) -> Iterator[tuple[str, str]]:
    """A play sheet's notes on targets with no armour.

    Args:
        blast, he_has: By kind of soft target, a rating for HE; and its words, such as "GUN {}".
        small_mark, others: The number for other rounds at a gun; and its words.
    """
    for soft, rating in blast.items():
        target = "a gun" if soft == "gun" else "a soft vehicle"
        yield f"HE at {target}", f"it has {he_has.format(shown(rating))}."
    if small_mark is not None:
        yield "Any round but HE at a gun", f"{others.format(shown(small_mark))}."


def faces(sides: int, passes: Callable[[int], object]) -> str:
    """Word the faces that pass a test: "4+", "2 or less", "1, 4-5", "always" or "never".

    Args:
        sides: The sides of the die.
        passes: The test, which is given each face.
    """
    passing = [face for face in range(1, sides + 1) if passes(face)]
    runs = [[n for _, n in run] for _, run in groupby(enumerate(passing), lambda e: e[1] - e[0])]
    if len(passing) == sides:
        return "always"
    if len(runs) == 1 and passing[-1] == sides:
        return f"{passing[0]}+"
    if len(runs) == 1 and passing[0] == 1:
        return f"{passing[-1]} or less"
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs) or "never"
