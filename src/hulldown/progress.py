"""A progress bar, for work that may take more than a moment."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, Self, TypeVar

from hulldown.errors import MissingExtra

T = TypeVar("T")
PATIENCE_S = 2


class Progress:
    """Counts the work that is done, in a `with` block, out of a `total` that may not be known.

    If `wanted` is None, a bar appears after two seconds if someone is watching and tqdm is there.
    """

    def __init__(self, wanted: bool | None, total: int | None, unit: str) -> None:
        self._wanted, self._total, self._unit = wanted, total, unit
        self._done = 0
        self._bar: Any = None
        self._due: float | None = None

    @classmethod
    def if_slow(cls, wanted: bool | None, total: int | None, unit: str) -> Self:
        """For work that mostly takes no time. Even if it is `wanted`, the bar waits to appear."""
        return cls(None if wanted else wanted, total, unit)

    def __enter__(self) -> Self:
        if self._wanted and sys.stderr is not None:  # a windowed program has nowhere to draw one
            self._draw()
        elif self._wanted is None and _watched():
            self._due = monotonic() + PATIENCE_S
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, count: int = 1) -> None:
        self._done += count
        if self._bar is not None:
            self._bar.update(count)
        elif self._due is not None and monotonic() >= self._due:
            self._draw()

    def over(self, items: Iterable[T]) -> Iterator[T]:
        """The items, counting each when its work is done."""
        for item in items:
            yield item
            self.advance()

    def _draw(self) -> None:
        self._due = None
        try:
            from tqdm import tqdm  # slow, and it starts a thread
        except ImportError:
            if self._wanted:
                raise MissingExtra(
                    "progress needs tqdm: pip install 'hulldown[progress]'"
                ) from None
        else:
            self._bar = tqdm(total=self._total, unit=self._unit, initial=self._done)


def _watched() -> bool:
    try:
        return sys.stderr.isatty() or "ipykernel" in sys.modules
    except (AttributeError, ValueError):  # a game may have no stderr, a logger there, or closed it
        return False
