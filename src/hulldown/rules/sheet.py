"""Where a resolver writes down each number that it looks up."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

T = TypeVar("T")
Term = tuple[str, int] | tuple[str, int, str]  # a reason, its number, and perhaps a step's key
SheetLine = tuple[str, object, str | None, tuple[Term, ...] | None]  # reason, value, key, terms


class Sheet:
    """Where `plan` writes down the numbers that it looks up, and reads the shot's `conditions`.

    Each line becomes a step of the result. A step's key is by default the first words of its
    reason.
    """

    __slots__ = ("_conditions", "lines", "read", "remarks")

    def __init__(self, conditions: frozenset[str] = frozenset()) -> None:
        self._conditions = conditions
        self.lines: list[SheetLine] = []
        self.remarks: list[str] = []
        self.read: set[str] = set()

    def note(self, reason: str, value: T, key: str | None = None) -> T:
        """Write a `value` down beside its `reason`, as the step `key`, and hand it back."""
        self.lines.append((reason, value, key, ()))
        return value

    def total(self, reason: str, *terms: Term, key: str | None = None) -> int:
        """Add some numbers up and write the sum out, so that what is shown is what is tested.

        Args:
            reason: What the sum is.
            terms: Each is (reason, number) or (reason, number, key).
            key: The key of the sum's own step.
        """
        total = sum([term[1] for term in terms])
        self.lines.append((reason, total, key, terms))
        return total

    def equals(self, reason: str, value: T, key: str | None = None) -> T:
        """As `note` with a `reason` and `key`, for a `value` that follows from the lines above.

        It is shown as a total, with no origin of its own.
        """
        self.lines.append((reason, value, key, None))
        return value

    def remark(self, text: str) -> None:
        """Add some `text` to the notes under the working."""
        self.remarks.append(text)

    def under(self, condition: str) -> bool:
        """Whether a `condition` holds. One that is never asked about is reported as ignored."""
        self.read.add(condition)
        return condition in self._conditions

    def modifiers(self, table: Mapping[str, int]) -> list[tuple[str, int]]:
        """From a `table` of numbers by condition, the terms for `total` of those that hold."""
        return [(name, number) for name, number in table.items() if self.under(name)]

    def part(self, look_up: Callable[..., T], *arguments: Hashable) -> T:
        """Call `look_up` with the `arguments` and this sheet, once for shots that share them."""
        return look_up(*arguments, self)
