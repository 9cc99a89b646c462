"""Annotations that tell the loader what a field may hold."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from hulldown.core.mappings import Frozen


class Between(NamedTuple):
    """In `Annotated`: a number, or every number inside a field, is from `low` to `high`.

    A pack may write it with the `unit`, such as "mm", or with one that converts to that. Any `hint`
    is added to the refusal of another number.
    """

    low: int | Fraction
    high: int | Fraction
    unit: str = ""
    hint: str = ""


class Length(NamedTuple):
    """In `Annotated`: a list or mapping has from `fewest` to `most` items."""

    fewest: int
    most: int


class Pattern(NamedTuple):
    """In `Annotated`: text must match the `regex`. An error shows the `example`."""

    regex: str
    example: str


class Named(NamedTuple):
    """In `Annotated`: a pack gives the id of a gun, vehicle or condition, as `kind` says.

    A `str` field gets the id, and any other gets the entry.
    """

    kind: Literal["gun", "vehicle", "condition"]


class RatingsOf(NamedTuple):
    """Ratings by system, each checked against the class that its resolver declares."""

    kind: Literal["gun", "vehicle"]


class ByRound(NamedTuple):
    """A gun's number, which a pack may also give as a row by range, or as either by round."""


class OwnNames(NamedTuple):
    """A mapping whose keys are a pack's own names, in any case. A later pack cannot reorder it."""


class TagWord(NamedTuple):
    """A word in our spelling. One that is `asked` about may be a condition, and is then its id."""

    asked: bool = False


Tag = Annotated[str, TagWord()]
TestWord = Annotated[str, TagWord(asked=True)]
Millimetres = Annotated[Fraction, Between(0, 2000, "mm")]
Metres = Annotated[Fraction, Between(0, 100_000, "m")]
Inches = Annotated[Fraction, Between(0, 10_000, "in")]
_UP_TO = Between(Fraction(1, 100), 100_000, hint="; a number holds up to its range, not from it")
TableRange = Annotated[Fraction, _UP_TO]  # in a system's own unit
Scale = Annotated[Fraction, Between(Fraction(1, 1000), 10_000)]
ConditionId = Annotated[str, Named("condition")]
Modifiers = Frozen[ConditionId, Annotated[int, Between(-100, 100)]]
