"""Read-only mappings that hash and pickle, which `MappingProxyType` does not."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from typing import Any, TypeVar

from hulldown.errors import UnknownKey
from hulldown.numeric import Exact
from hulldown.spelling import unknown

K = TypeVar("K")
V = TypeVar("V")
N = TypeVar("N", bound=Exact)


class Keyed(Mapping[K, V]):
    """A read-only mapping, and the base of a result that is one. A subclass gives `_entries`."""

    __slots__ = ()
    _entries: Mapping[K, V]

    def __getitem__(self, key: K) -> V:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[K]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(self._entries)

    def items(self) -> ItemsView[K, V]:
        """The keys with their values, in order."""
        return self._entries.items()

    def values(self) -> ValuesView[V]:
        """The values, in order."""
        return self._entries.values()


class Frozen(Keyed[K, V]):
    """A read-only dict of these `items`. It hashes, and suggests the key that you meant."""

    __slots__ = ("_entries",)
    _entries: dict[K, V]

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._entries = dict(items)

    def __getitem__(self, key: K) -> V:
        try:
            return self._entries[key]
        except (KeyError, TypeError):
            raise UnknownKey(unknown("key", key, map(str, self._entries))) from None

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._entries,)

    def get(self, key: K, default: V | None = None) -> V | None:  # type: ignore[override]
        """The value for `key`, or `default` if there is none."""
        return self._entries.get(key, default)  # Mapping.get would word an error, slowly

    def over(self, changes: Mapping[K, V]) -> Frozen[K, V]:
        """A copy with the values in `changes` put in or added."""
        return Frozen({**self._entries, **changes})


class Lazy(Frozen[K, V]):
    """A Frozen whose values are each made when first asked for."""

    __slots__ = ("_made", "_make")

    def __init__(self, keys: Iterable[K], make: Callable[[K], V]) -> None:
        self._entries: dict[K, Any] = dict.fromkeys(keys)
        self._make = make
        self._made: dict[K, V] = {}

    def __getitem__(self, key: K) -> V:
        super().__getitem__(key)
        if key not in self._made:
            self._made.setdefault(key, self._make(key))  # of two threads, the first wins
        return self._made[key]

    def __hash__(self) -> int:
        return hash(Frozen(self))

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Frozen, (dict(self),)

    def get(self, key: K, default: V | None = None) -> V | None:  # type: ignore[override]
        return self[key] if key in self._entries else default

    def items(self) -> ItemsView[K, V]:
        return ItemsView(self)

    def values(self) -> ValuesView[V]:
        return ValuesView(self)

    def over(self, changes: Mapping[K, V]) -> Lazy[K, V]:
        merged = Lazy([*self, *changes], self._make)
        merged._made = {**self._made, **changes}
        return merged


class Row(Frozen[N, V]):
    """A row of a chart: `items` keyed by number, which it sorts. A later pack replaces it whole."""

    __slots__ = ("_edges", "_floats")

    def __init__(self, items: Mapping[N, V] | Iterable[tuple[N, V]]) -> None:
        super().__init__(sorted(dict(items).items()))
        self._edges = list(self._entries.items())
        self._floats = list(map(float, self._entries))

    def up_to(self, number: Exact) -> V | None:
        """The value for `number`, if each key means "up to and including". Past the last, None."""
        for bound, value in self._entries.items():
            if number <= bound:
                return value
        return None

    def reached(self, number: Exact) -> V:
        """The value for `number`, if each key means "from". The first also serves below it."""
        # Fractions are slow to compare. Rounding keeps order, so only a tie needs the exact test.
        near = float(number)
        place = bisect_right(self._floats, near) - 1
        while place > 0 and self._floats[place] == near and number < self._edges[place][0]:
            place -= 1
        return self._edges[max(place, 0)][1]
