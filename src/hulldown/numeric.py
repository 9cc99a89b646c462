"""Callers' numbers made plain, and exact numbers made into text."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, TypeGuard

Exact = int | Fraction


def plain_number(value: object) -> int | float | Fraction | None:
    """A finite number, NumPy's too, as a built-in one, and an int if whole. Otherwise None."""
    if type(value) is int:
        return value
    if type(value) is float:  # the checks below are slow
        return int(value) if value.is_integer() else value if math.isfinite(value) else None
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction) or (isinstance(value, Decimal) and value.is_finite()):
        return simplest(Fraction(value))
    if isinstance(value, Real) and math.isfinite(number := float(value)):
        if not isinstance(value, float):  # widening a float32 would invent digits: 914.40002
            with suppress(ValueError):
                number = float(str(value))
        return int(number) if number.is_integer() else number
    return None


def whole_number(value: object, low: int, high: float = math.inf) -> int | None:
    """The value as an int, if it is a whole number from `low` to `high`. Otherwise None."""
    number = plain_number(value)
    return number if isinstance(number, int) and low <= number <= high else None


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether a caller gave several things. Text, bytes and an array of no dimensions are one."""
    text = isinstance(value, str | bytes | bytearray | memoryview)
    return isinstance(value, Iterable) and not text and getattr(value, "ndim", 1) != 0


def exact(number: int | float | Fraction) -> Exact:
    """A float means the decimal that was typed: 914.4 m is exactly 1,000 yards."""
    return Fraction(Decimal(repr(number))) if isinstance(number, float) else number


def simplest(number: Fraction) -> Exact:
    return number.numerator if number.denominator == 1 else number


@lru_cache(maxsize=4096)
def floats_around(top: int, bottom: int) -> tuple[float, float]:
    """The last float that is up to top/bottom, and the next. A float is read as its decimal."""
    closest = top / bottom
    last = (
        closest if exact(closest) <= Fraction(top, bottom) else math.nextafter(closest, -math.inf)
    )
    return last, math.nextafter(last, math.inf)


def nearest(number: Exact | float) -> int:
    """Round a `number` with halves going up, as a player would; `round` sends them to even."""
    return math.floor(2 * number + 1) // 2


def decimal(number: Exact | float) -> str:
    """A `number` as text for people to read, to at most three places."""
    if isinstance(number, int):
        return str(number)
    return f"{float(number):.3f}".rstrip("0").rstrip(".")


class LongFraction(Fraction):
    """A Fraction that shows as a decimal, since Python will not print its digits."""

    __slots__ = ()

    def __str__(self) -> str:
        if 0 < 1 - self < Fraction(1, 10**9):
            return f"about 1 - {_scientific(1 - self)}"
        return f"about {_scientific(self)}"

    def __repr__(self) -> str:
        return f"<Fraction, {self}>"

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __rsub__(self, other: Any) -> Any:
        difference = super().__rsub__(other)  # so that 1 - chance prints too
        return printable(difference) if isinstance(difference, Fraction) else difference


def printable(number: Fraction) -> Fraction:
    """The same number, safe from the limit on digits, which a program may set as low as 640."""
    long = max(abs(number.numerator), number.denominator).bit_length() > 2000
    return LongFraction(number) if long else number


def _scientific(number: Fraction) -> str:
    # A float would underflow, so take out the power of ten first.
    power = math.floor(math.log10(abs(number.numerator)) - math.log10(number.denominator))
    if abs(power) < 100:
        return f"{float(number):.10g}"
    return f"{float(number / Fraction(10) ** power):.10g}e{power}"
