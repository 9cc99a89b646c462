"""Every number knows where it came from.

The loader hands out ints, Fractions and words whose class carries an origin. They behave as plain
values, so a rule needs no bookkeeping, and arithmetic on them gives plain, derived numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum, StrEnum
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

import attrs

from hulldown.core.mappings import Frozen, Lazy
from hulldown.errors import DataError
from hulldown.spelling import unknown

T = TypeVar("T")


class Origin(StrEnum):
    """Where a number came from: an article, a source, an estimate, a formula, us, or you."""

    PRINTED = "printed"  # in the published rule
    REFERENCE = "reference"  # a historical figure, with its source
    ESTIMATE = "estimate"  # a model's estimate
    DERIVED = "derived"  # by a documented formula
    HOUSE = "house"  # ours, where the article gives none
    USER = "user"


@cache
def _marked_class(kind: type, origin: Origin) -> type:
    """A subclass of int, str or Fraction whose instances all have this origin."""

    def reduce(self: Any) -> tuple[Any, ...]:
        return marked, (kind(self), origin)

    body = {"__slots__": (), "origin": origin, "plain_type": kind, "__reduce__": reduce}
    return type(kind.__name__, (kind,), body)


def marked(value: T, origin: Origin) -> T:
    """An equal `value` in which every number and word has this `origin`.

    Arithmetic gives a `derived` number, so use this where the result should keep another origin.
    """
    if type(origin) is not Origin:
        if not (isinstance(origin, str) and origin in list(Origin)):
            raise DataError(unknown("origin", origin, Origin))
        origin = Origin(origin)
    return _marker(cast(type, type(value)), origin)(value)  # type: ignore[no-any-return]


@lru_cache(maxsize=1024)
def _marker(kind: type, origin: Origin) -> Callable[[Any], Any]:
    """The function that marks a value of this type."""
    for scalar in (int, str, Fraction):
        if issubclass(kind, scalar) and not issubclass(kind, bool | Enum):
            return _marked_class(scalar, origin)
    if kind is tuple:
        return lambda items: tuple([marked(item, origin) for item in items])
    if issubclass(kind, Frozen):
        like: Any = Frozen if issubclass(kind, Lazy) else kind
        return lambda items: like({key: marked(item, origin) for key, item in items.items()})
    if attrs.has(kind):
        names = [(field.alias, field.name) for field in attrs.fields(kind) if field.init]
        return lambda value: kind(**{a: marked(getattr(value, n), origin) for a, n in names})
    return lambda value: value


def derived_from(number: T, *figures: object) -> T:
    """A number that was worked out from these figures. It is an estimate if any of them is."""
    estimated = any(origin_of(figure) is Origin.ESTIMATE for figure in figures)
    return marked(number, Origin.ESTIMATE) if estimated else number


def in_words(origins: Collection[Origin]) -> str:
    """Some origins, in their usual order."""
    return ", ".join(origin for origin in Origin if origin in origins)


def origin_of(value: object, otherwise: Origin = Origin.DERIVED) -> Origin:
    """Where a number came from: the origin that `value` carries, or `otherwise` if it has none."""
    origin: Origin = getattr(value, "origin", otherwise)
    return origin


def origins_in(value: object) -> Iterator[Origin]:
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)  # type: ignore[arg-type]
    if isinstance(value, Mapping | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from origins_in(item)
    elif hasattr(value, "origin"):
        yield value.origin


def alike(one: object, other: object) -> bool:
    """Whether two values are equal, and have the same origins too."""
    return one is other or (one == other and list(origins_in(one)) == list(origins_in(other)))
