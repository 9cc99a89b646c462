"""Every error that the library raises on purpose, and its warnings."""

from __future__ import annotations

import sys
import warnings
from typing import Any


def harmless(text: str) -> str:
    """Lines of text with their control characters spelt out, so that none drives a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def warn(problem: object) -> None:
    """Give a warning that points at the caller's own line, however deep in the library we are."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] == "hulldown":
        frame, level = frame.f_back, level + 1
    warnings.warn(harmless(str(problem)), stacklevel=level)


class HulldownError(Exception):
    """The base of all our errors."""

    def __str__(self) -> str:
        return harmless(Exception.__str__(self))  # KeyError's own would add quotes


class ShotError(HulldownError, ValueError):
    """A shot, or a question about one, that cannot be answered as asked."""


class DataError(HulldownError, ValueError):
    """A fault in a pack, an option, a record or a plug-in.

    Args:
        problem: What is wrong, and how to mend it.
        file, line, key: Where it is, as far as that is known.
        others: Any further faults that were found with it.
    """

    def __init__(
        self,
        problem: str,
        file: str | None = None,
        line: int | None = None,
        key: str | None = None,
        others: tuple[DataError, ...] = (),
    ) -> None:
        super().__init__(problem)
        self.problem, self.file, self.line, self.key = problem, file, line, key
        self._others = others

    @property
    def faults(self) -> tuple[DataError, ...]:
        """This fault and each of the others, one by one."""
        return (DataError(self.problem, self.file, self.line, self.key), *self._others)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        where = [part.replace("\n", " ") for part in (place, self.key) if part]
        first = ": ".join(filter(None, [*where, self.problem]))
        return "\n".join([harmless(first), *map(str, self._others)])


class DiceError(HulldownError, ValueError):
    """Dice that cannot be thrown: a bad seed, a face that the die lacks, a throw with no end."""


class NeedDice(DiceError):
    """The scripted faces ran out. Throw `count` more dice of so many `sides`, for the `label`."""

    def __init__(self, label: str, sides: int, count: int) -> None:
        super().__init__(f"the dice ran out: throw {count} more d{sides} ({label})")
        self.label, self.sides, self.count = label, sides, count

    def __reduce__(self) -> tuple[Any, ...]:
        return NeedDice, (self.label, self.sides, self.count)


class UnknownKey(HulldownError, KeyError):
    """A misspelt key of one of our mappings."""


class MissingExtra(HulldownError, ImportError):
    """An optional dependency is not installed."""
