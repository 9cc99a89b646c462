"""Numbers, words and ids, and armour as wargamers write it: `50+30`, `80 @ 55`, `90/75/45`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from hulldown.core.geometry import FACES
from hulldown.core.origin import Origin, marked
from hulldown.core.schema import Between, Pattern
from hulldown.numeric import Exact, decimal, exact, simplest
from hulldown.packs.reader import Place
from hulldown.packs.tree import Node, Pair
from hulldown.spelling import spelt

ANY_NUMBER = Between(-(10**9), 10**9)
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) ?(\D*)", re.ASCII)
_RATIO = re.compile(r"-?\d{1,400}/[1-9]\d{0,400}", re.ASCII)
THOUSANDS = re.compile(r"[1-9]\d?\.\d{3}(?!\d)")  # 1.250 is a long range in much of Europe
UNITS = {
    **{unit: unit for unit in ("mm", "cm", "m", "km", "in", "yd", "deg", "kph", "mph")},
    **dict.fromkeys(["°", "º", "degree", "degrees"], "deg"),
    **dict.fromkeys(['"', "\u201d", "\u2033", "inch", "inches"], "in"),
    **dict.fromkeys(["metre", "metres", "meter"], "m"),
    **dict.fromkeys(["yds", "yard", "yards"], "yd"),
    **dict.fromkeys(["km/h", "kmh"], "kph"),
}
# Inches never become metres: as a range they are on the table, where each system has its scale.
CONVERSIONS = {
    ("cm", "mm"): "10",
    ("in", "mm"): "25.4",
    ("mm", "cm"): "0.1",
    ("km", "m"): "1000",
    ("yd", "m"): "0.9144",
    ("mph", "kph"): "1.609344",
}
_SUM_TERM = re.compile(r"([\d.]+) ?([^\d+]*)", re.ASCII)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_HINTS = {
    ",": "; a comma is not part of a number, so write 14.5 or 1000",
    "/": "; write one number",
    ":": "; write one plain number",
}

_DASHES = re.compile(r"[-\u2010-\u2015\u2212]+")
_ZERO = re.compile(r"0+(?:\.0*)? ?(?:mm|cm|in)?")
_ORIGIN = re.compile(r" ?\([^()]*\)$")
_SLOPED = re.compile(r"(.+?) ?(?:@|(?<![a-z])at(?![a-z])) ?([^=]+?)(?: ?= ?(.+))?", re.IGNORECASE)
_LONGEST_PLATE = 200  # no plate is so long, and the patterns need not be linear


def _with_origin(node: Node, place: Place) -> tuple[str, Origin]:
    """Split `60 (house)` into its figure and its origin."""
    text = node.value.strip() if isinstance(node.value, str) else ""
    if text.endswith(")") and "(" in text:
        text, _, origin = text[:-1].rpartition("(")
        return text.strip(), place.origin_in(node._replace(value=origin))
    return text, place.origin


def number_text(number: Exact) -> str:
    """A number as text that reads back as the same number."""
    text = repr(float(number)).removesuffix(".0")
    return f"{text}0" if THOUSANDS.fullmatch(text) else text


class Number(NamedTuple):
    whole: bool
    bounds: Between

    def read(self, node: Node, place: Place, base: object = None) -> Exact:
        text, origin = _with_origin(node, place)
        number = int(text) if text.isdecimal() and len(text) < 16 else self._number(text)
        if place.reader.from_saved and not self.whole and _RATIO.fullmatch(text):
            number = Fraction(text)  # which is saved so only if no float holds it
        low, high, unit, hint = self.bounds
        if number is None or not low <= number <= high:
            kind = "a whole number" if self.whole else "a number"
            if self.bounds != ANY_NUMBER:
                kind += f" from {decimal(low)} to {decimal(high)} {unit}".rstrip()
            usual = "; a slope is in degrees from the vertical" if unit == "deg" else ""
            usual = usual if number is None else hint or usual
            raise place.expected(kind, node, next((_HINTS[c] for c in _HINTS if c in text), usual))
        if unit and high >= 100_000 and THOUSANDS.match(text) and not text.lower().endswith("km"):
            raise place.expected("a range", node, "; write thousands with no separator")
        return marked(number, origin)

    def total(self, node: Node, place: Place) -> Exact:
        """A number, or a sum such as `50+30`. A unit at the end serves for any term with none."""
        text, origin = _with_origin(node, place)
        if "/" in text:
            raise place.expected("one plate", node, "; write a slope as 80 @ 55")
        found = [_SUM_TERM.fullmatch(term.strip()) for term in text.split("+")]
        terms = [term for term in found if term]
        if not 1 < len(terms) == len(found) or _NUMBER.fullmatch(text):
            return self.read(node, place)
        each = [node._replace(value=term[1] + (term[2] or terms[-1][2])) for term in terms]
        total = sum(self.read(term, place) for term in each)
        return self.read(node._replace(value=f"{number_text(total)} ({origin})"), place)

    def _number(self, text: str) -> Exact | None:
        found = _NUMBER.fullmatch(text) if len(text) < 60 else None
        if not found:
            return None
        unit, ours = (UNITS.get(each, each) for each in (spelt(found[2]), self.bounds.unit))
        worth = "1" if unit in ("", ours) else CONVERSIONS.get((unit, ours))
        if worth is None or abs(given := float(found[1])) >= 1e300:
            return None
        number = simplest(exact(given) * Fraction(worth))
        return None if self.whole and not isinstance(number, int) else number


class Text(NamedTuple):
    pattern: Pattern | None = None

    def read(self, node: Node, place: Place, base: object = None) -> str:
        if self.pattern is None:
            return place.text(node)
        text, origin = _with_origin(node, place)
        if not re.fullmatch(self.pattern.regex, text):
            raise place.expected(f"text such as {self.pattern.example}", node)
        return marked(text, origin)


class YesNo(NamedTuple):
    def read(self, node: Node, place: Place, base: object = None) -> bool:
        if not isinstance(node.value, str) or node.value.lower() not in _FLAGS:
            raise place.expected("true or false", node)
        return _FLAGS[node.value.lower()]


class FlagOrText(NamedTuple):
    def read(self, node: Node, place: Place, base: object = None) -> bool | str:
        text = place.text(node)
        return _FLAGS.get(text.lower(), text)


class Word(NamedTuple):
    choices: Mapping[str, Any]

    def read(self, node: Node, place: Place, base: object = None) -> Any:
        if not isinstance(node.value, str):
            raise place.expected(f"one of {', '.join(self.choices)}", node)
        text, origin = _with_origin(node, place)
        word = place.choice("word", node._replace(value=text), self.choices)
        return word if isinstance(word, Enum) else marked(word, origin)


class DeclaredId(NamedTuple):
    kind: str

    def read(self, node: Node, place: Place, base: object = None) -> str:
        if place.reader.from_saved:
            return place.text(node)
        return place.choice(self.kind, node, place.reader.ids[self.kind])


class TagText(NamedTuple):
    asked: bool

    def read(self, node: Node, place: Place, base: object = None) -> str:
        word, conditions = spelt(place.text(node)), place.reader.ids["condition"]
        return conditions.get(word, word) if self.asked else word


class PlateText(NamedTuple):
    """A plate in its parts, each still text."""

    thickness: str
    slope: str | None
    comes_to: str | None  # we print the effective thickness after a slope
    flags: tuple[str, ...]
    origin: str


def is_no(text: str) -> bool:
    return _FLAGS.get(text.strip().lower()) is False


def is_dash(text: object) -> bool:
    return isinstance(text, str) and bool(_DASHES.fullmatch(text.strip()))


def is_nothing(text: object) -> bool:
    """A dash or a zero, which is how a list of armour says that there is no such plate."""
    return is_dash(text) or (isinstance(text, str) and bool(_ZERO.fullmatch(text.strip())))


def without_origin(text: str) -> tuple[str, str]:
    """`60 (house)` as `60` and ` (house)`."""
    found = _ORIGIN.search(text) if text.endswith(")") else None
    return (text[: found.start()], found[0]) if found else (text, "")


def plate_text(text: str, flags: tuple[str, ...]) -> PlateText:
    """Take apart `80 mm at 55 deg = 139 mm, rounded`, where `rounded` is one of the `flags`."""
    if len(text) > _LONGEST_PLATE:
        return PlateText(text, None, None, (), "")
    text, origin = without_origin(" ".join(text.split()))
    said = []
    while (last := text.replace(",", " ").rpartition(" "))[0] and last[2].lower() in flags:
        said.append(last[2].lower())
        text = text[: len(last[0])].rstrip(", ")
    found = _SLOPED.fullmatch(text)
    thickness, slope, comes_to = found.groups() if found else (text, None, None)
    return PlateText(thickness, slope, comes_to, tuple(said), origin)


def by_face(text: str) -> dict[str, str] | None:
    """`90/75/45` as front, side and perhaps rear. An origin at the end is that of them all."""
    if not 1 <= text.count("/") < len(FACES) or len(text) > 3 * _LONGEST_PLATE:
        return None
    text, origin = without_origin(text.strip())
    parts = [part.strip() for part in text.split("/")]
    marked = [part if is_dash(part) or part.endswith(")") else part + origin for part in parts]
    return dict(zip(FACES, marked, strict=False))


def row_in(text: str) -> dict[str, str] | None:
    """`12: 10; 24: 9` as a row. An origin at the end is that of them all."""
    text, origin = without_origin(text.strip())
    columns = [column.split(":") for column in re.split(r"[;\n]|, ", text) if column.strip()]
    row = {column[0].strip(): column[1].strip() + origin for column in columns if len(column) == 2}
    return row if len(row) == len(columns) else None


def mapping_at(node: Node, texts: dict[str, str]) -> Node:
    """A mapping on the same line as this node, in which a dash is null."""
    at = node._replace
    pairs = [Pair(at(value=k), at(value=None if is_dash(v) else v)) for k, v in texts.items()]
    return at(value=tuple(pairs))
