"""Ratings: derived from the figures, marked where they rest on an estimate, or given outright."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import starmap, zip_longest
from typing import Any, ClassVar, Self, TypeVar

import attrs

from hulldown.core.armoury import Gun, Vehicle
from hulldown.core.geometry import FACES, Face
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import Origin, alike, marked, origin_of

T = TypeVar("T")
E = TypeVar("E", bound=Gun | Vehicle)

# The figures that may be in doubt, each with a value far below and one far above any real one.
_EXTREMES = {"mm": (1, 1000), "slope": (0, 80), "penetration_mm": (1, 1000), "speed_kph": (1, 200)}
_FIELDS_WITH_FIGURES = ("guns", "ammo", "armour", "hull", "turret", "front", "side", "rear")

UNNAMED_ROUNDS = "unnamed"  # among ratings by round, the key of one that names no round


@attrs.frozen
class NoRatings:
    """For a system that reads the figures as they are."""


@attrs.frozen
class ByFace:
    """A rating for a vehicle's `front`, `side` and `rear`. In a pack, one number serves for all."""

    shorthand: ClassVar[tuple[str, ...]] = ("front", "side")

    front: int
    side: int
    rear: int

    @classmethod
    def of(cls, rate: Callable[[Face], int]) -> Self:
        """The ratings that `rate` gives, when it is called with each of the three faces."""
        return cls(*map(rate, FACES))

    def __getitem__(self, face: Face) -> int:
        number: int = getattr(self, face)
        return number


def is_by_round(given: object) -> bool:
    """Whether a gun's rating was given by round, and not as one number or one row by range."""
    return isinstance(given, Frozen) and not isinstance(given, Row)


def by_round(given: Any) -> Mapping[str, Any]:
    """A gun's rating as it was given outright, or None, as a mapping by round."""
    if given is None:
        return {}
    return given if is_by_round(given) else {UNNAMED_ROUNDS: given}


def overlaid(derived: Any, given: Any) -> Any:
    """The derived ratings with those given outright on top, field by field."""
    if given is None or derived is None:
        return derived if given is None else given
    if isinstance(given, Row):  # a null in a row or a list is a gap, for the derived value to fill
        filled = {n: derived.up_to(n) if item is None else item for n, item in given.items()}
        row = {n: item for n, item in filled.items() if item is not None}
        # If the last gap lies past the derived row's end, the rest of that row fills it.
        if filled[max(filled)] is None:
            row |= {n: item for n, item in derived.items() if n > max(row, default=-1)}
        return Row(row)
    if isinstance(given, tuple):
        pairs = zip_longest(given, derived[: len(given)])
        return tuple(ours if item is None else item for item, ours in pairs)
    if not isinstance(given, Mapping):
        return given
    if isinstance(derived, Mapping):
        return Frozen({**derived, **{k: overlaid(derived.get(k), v) for k, v in given.items()}})
    if "side" in given and hasattr(derived, "rear"):
        given = {"rear": given["side"], **given}
    fields = {name: overlaid(getattr(derived, name), value) for name, value in given.items()}
    return attrs.evolve(derived, **fields)


def still_standing(given: Any, shipped: Any, was: Any, now: Any) -> Any:
    """The ratings that are `given`, less each `shipped` one whose derived value has moved.

    `was` is derived from the shipped figures, and `now` from the user's. None is no rating.
    """
    if was == now or given is None or shipped is None:
        return given
    if isinstance(given, tuple) and any(isinstance(cell, Mapping) for cell in given):
        cells = zip_longest(given, shipped, was, now)
        return tuple(starmap(still_standing, cells))[: len(given)]
    if not isinstance(given, Mapping):
        return None if alike(given, shipped) else given
    kept = {
        key: still_standing(item, shipped.get(key), _part_of(was, key), _part_of(now, key))
        for key, item in given.items()
    }
    if all(item is None for item in kept.values()):
        return None
    return Row(kept) if isinstance(given, Row) else {k: v for k, v in kept.items() if v is not None}


def _part_of(ratings: Any, key: Any) -> Any:
    if isinstance(ratings, Row):
        return ratings.up_to(key)
    return ratings.get(key) if isinstance(ratings, Mapping) else getattr(ratings, key, None)


def at_extremes(entry: E) -> tuple[E, E]:
    """The entry with its estimates far lower, and far higher. One that has none is itself."""
    return _extremes(entry, id(entry))  # type: ignore[return-value]


@lru_cache(maxsize=2048)
def _extremes(entry: Gun | Vehicle, which: int) -> tuple[Gun | Vehicle, Gun | Vehicle]:
    """`which` is the entry's `id()`, since equal entries may differ in their origins."""
    return _at_extreme(entry, 0), _at_extreme(entry, 1)


def _at_extreme(value: Any, end: int, to: int | None = None) -> Any:
    """The value with each estimate in it at one end: 0 is low and 1 high. `to` is that figure."""
    if isinstance(value, Frozen):
        moved: Any = type(value)({key: _at_extreme(item, end, to) for key, item in value.items()})
    elif isinstance(value, tuple):
        moved = tuple([_at_extreme(item, end) for item in value])
    elif attrs.has(type(value)):
        held = {name: getattr(value, name, None) for name in (*_FIELDS_WITH_FIGURES, *_EXTREMES)}
        changes = {
            name: _at_extreme(item, end, _EXTREMES.get(name, (None, None))[end])
            for name, item in held.items()
            if item is not None
        }
        same = all(item is held[name] for name, item in changes.items())
        return value if same else attrs.evolve(value, **changes)
    else:
        return to if origin_of(value) is Origin.ESTIMATE else value
    return value if moved == value else moved


def with_origins(ratings: T, others: Sequence[Any]) -> T:
    """The ratings marked `derived`, or `estimate` where they differ from any of the `others`.

    The others are the same ratings, worked out with the estimates at their extremes.
    """
    value: Any = ratings
    if all(other == value for other in others):
        return marked(ratings, Origin.DERIVED)
    if all(type(other) is type(value) for other in others):
        if attrs.has(type(value)):
            parts = {
                field.alias: with_origins(
                    getattr(value, field.name), [getattr(other, field.name) for other in others]
                )
                for field in attrs.fields(type(value))
                if field.init
            }
            return type(ratings)(**parts)
        if isinstance(value, Frozen) and all(other.keys() == value.keys() for other in others):
            items = {key: with_origins(value[key], [o[key] for o in others]) for key in value}
            return type(value)(items)  # type: ignore[return-value]
        if type(value) is tuple and all(len(other) == len(value) for other in others):
            places = zip(value, *others, strict=True)
            return tuple([with_origins(item, rest) for item, *rest in places])  # type: ignore[return-value]
    return marked(ratings, Origin.ESTIMATE)
