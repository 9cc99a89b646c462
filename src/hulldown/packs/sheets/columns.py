"""The headers that a sheet may have, and the place in a gun or vehicle that each stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from hulldown.core.geometry import FACES
from hulldown.core.schema import Metres
from hulldown.errors import DataError, HulldownError
from hulldown.packs.grids import figure_text
from hulldown.packs.reader import OTHER_WORDS, Place
from hulldown.packs.scalars import UNITS, Number, Text, Word, YesNo
from hulldown.packs.shapes import Fields, Map, Maybe, fields_of, shape_of
from hulldown.packs.shelves import ENTRY_CLASSES
from hulldown.packs.tree import Node
from hulldown.rules.registry import BUILT_IN, system_class
from hulldown.spelling import folded, spelt

KeyPath = tuple[Any, ...]
ROW_ROUND = ("ammo", None)  # None stands for the round that the row is about
PLATES = [("armour", part, face) for part in ("hull", "turret") for face in FACES]
PLATE_PARTS = ("slope", "rounded", "spaced")

_FIRST_HEADERS = ("Id", "Name", "Aliases", "Nation", "Kind", "Year")
_FIGURE_PATHS: dict[str, dict[str, KeyPath]] = {
    "gun": {
        "Calibre": ("calibre_mm",),
        "Fixed": ("fixed",),
        "Shots carried": ("shots",),  # in people's own lists, Shots is mostly a rate of fire
        "Ammo": ("ammo",),
        "Max range": (*ROW_ROUND, "max_range_m"),
        **{f"Ammo {key}": (*ROW_ROUND, key) for key in ("year", "source", "note")},
    },
    "vehicle": {
        "Guns": ("guns",),
        "Hull guns": ("hull_guns",),
        **{" ".join(path[1:]).capitalize(): path for path in PLATES},
        "Weak spots": ("weak_spots",),
        "Big turret": ("big_turret",),
        "Speed": ("speed_kph",),
        "Stand": ("stand",),
        "Tags": ("tags",),
    },
}
_HEADER_SYNONYMS = {
    **dict.fromkeys(["ammunition", "round", "shell"], "ammo"),
    **{"alias": "aliases", "gun": "guns", "spot": "spots", "notes": "note", "sources": "source"},
    **{"country": "nation", "maximum": "max", "angle": "slope", **OTHER_WORDS},
}
# Headers in people's own lists. Each serves as one of ours, if the sheet lacks that.
_OTHER_HEADERS = {
    r"(main|primary) (guns|weapons?|armament)|armaments?|weapons?": "Guns",
    r"nationality|nation of origin": "Nation",
    r"armour": "Hull",
    r"(armour )?(front|side|rear)(al|s)?( armour)?": r"Hull \2",
}
_ANGLE = re.compile(r"\b(slopes?|angles|obliquity|inclination)\b|\d (°|deg)")
_OTHER_ANGLE = re.compile(r"\b(max|climb|gradi|elevat|depress|travers|arc|top|roof|floor|belly)")
_NOISE = ("armour", "ratings", "thickness", "in")
_RANGE_HEADER = re.compile(
    r"(?:pen[a-z]*\W*(?:mm\W*)?)?(?:at ?|@ ?)?(\d[\d.,' ]*?) ?(?:\(?(m|km|y[a-z]*|met[a-z]*)\)?)?"
    r"(?:\W+pen[a-z]*)?(?:\W+(mm|cm|in|inches)\W?)?"
)

SHEET_KINDS = ("gun", "vehicle")  # in this order, since vehicles carry guns


class Column(NamedTuple):
    header: str
    path: KeyPath
    shape: Any  # None for a rating that no cell can hold
    unit: str = ""


AS_TYPED = Column("As typed", ("as_typed",), YesNo())


def shape_at(shape: Any, path: KeyPath) -> Any:
    for key in path:
        shape = without_maybe(shape)
        shape = shape.value if isinstance(shape, Map) else shape.shapes.get(key, Text())
    return shape


def without_maybe(shape: Any) -> Any:
    return shape.shape if isinstance(shape, Maybe) else shape


def overlap(one: KeyPath, other: KeyPath) -> bool:
    return one[: len(other)] == other[: len(one)]


def value_at(value: Any, path: KeyPath) -> Any:
    """What an entry, or its ratings, hold at a path; or None."""
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else getattr(value, key, None)
        if value is None:
            break
    return value


@cache
def figure_columns(kind: str) -> tuple[Column, ...]:
    """The columns that we export, in order, apart from ranges and ratings."""
    paths = {header: (header.lower(),) for header in _FIRST_HEADERS} | _FIGURE_PATHS[kind]
    paths |= {"Points": ("points",), "Source": ("source",), "Note": ("note",)}
    return tuple(_column(kind, header, path) for header, path in paths.items())


def range_column(header: str, range_m: object, unit: str = "") -> Column:
    return _column("gun", header, (*ROW_ROUND, "penetration_mm", range_m))._replace(unit=unit)


def _column(kind: str, header: str, path: KeyPath) -> Column:
    return Column(header, path, shape_at(fields_of(ENTRY_CLASSES[kind]), path))


def rating_columns(kind: str, name: str, system: object) -> Iterator[Column]:
    """`system` is anything with the classes of its ratings."""

    def below(shape: Any, path: KeyPath) -> Iterator[Column]:
        header, inner = " ".join(path[1:]).replace("_", " ").capitalize(), without_maybe(shape)
        if not isinstance(inner, Fields):
            simple = isinstance(inner, Number | Word | YesNo | Text)
            yield Column(header, path, shape if simple else None)
        elif inner is not shape and inner.shorthand:  # an optional value goes in one cell
            yield Column(header, path, shape)
        else:
            if inner.faced:
                yield Column(header, path, shape)
            for name, each in inner.shapes.items():
                yield from below(each, (*path, name))

    ratings = fields_of(getattr(system, f"{kind}_class"), partial=True)
    return below(ratings, ("ratings", name))


class Headers:
    """The columns that one kind of sheet may have."""

    def __init__(self, kind: str, systems: Mapping[str, object], place: Place) -> None:
        self._kind, self._place = kind, place
        columns = [*figure_columns(kind), _column(kind, "Based on", ("based_on",)), AS_TYPED]
        if kind == "vehicle":
            paths: list[KeyPath] = [("armour", "hull"), ("armour", "turret")]
            paths += [(*plate, key) for plate in PLATES for key in PLATE_PARTS]
            columns += [_column(kind, " ".join(path[1:]).capitalize(), path) for path in paths]
        columns += [c for name in systems for c in rating_columns(kind, name, systems[name])]
        self._known = {"".join(_header_words(column.header)): column for column in columns}

    def find(self, header: str) -> Column | None:
        words, unit = _without_unit(_header_words(header))
        plain = [word for word in words if word not in _NOISE]
        if column := self._known.get("".join(_header_words(header))):
            return column._replace(header=header)
        turned = plain[::-1] * (len(plain) == 2 and plain[0] in FACES)  # Front hull
        for attempt in (words, words[words[:1] == ["ratings"] :], plain, turned):
            if column := self._known.get("".join(attempt)):
                return column._replace(header=header, unit=unit)
        return self._range(header) if self._kind == "gun" else None

    def _range(self, header: str) -> Column | None:
        found = _RANGE_HEADER.fullmatch(" ".join(header[:100].lower().replace("_", " ").split()))
        if found and (found[2] or not found[3]):  # 20 in is no range of 20 m
            text = figure_text(found[1], found[2] or "", metres=True)
            with suppress(DataError):
                range_m = shape_of(Metres).read(Node(text), self._place)
                return range_column(header, range_m, found[3] or "")
        return None

    def misspelt(self, header: str) -> str | None:
        """The header of ours that this one is a slip or two away from."""
        if self._kind == "gun" and re.fullmatch(r"\d[\dOo.,]* ?\D{1,6}", header[:100]):
            return "a range in metres or yards, such as 500 m"
        words = _without_unit(_header_words(header))[0]
        for typed in ("".join(words), "".join(word for word in words if word not in _NOISE)):
            near = [
                (_typos_between(typed, key), column.header) for key, column in self._known.items()
            ]
            if (best := min(near, key=lambda each: each[0]))[0] <= 2:
                return best[1]
        if len(words) > 1 and _typos_between(words[0], "armour") == 1:
            column = self.find(" ".join(words[1:]))
            return column.header.capitalize() if column else None
        return None


def systems_in(headers: Sequence[str], own: Mapping[str, object]) -> dict[str, object]:
    """Our systems, the data's `own` written ones, and any plug-in whose name starts a header."""
    names = list(BUILT_IN)
    for header in headers:
        words = re.findall(r"[^\W_]+", spelt(header[:100]).removeprefix("ratings"))
        names += ["-".join(words[:count]) for count in range(1, min(len(words), 6))]
    found: dict[str, object] = {}
    for name in dict.fromkeys(names):
        with suppress(HulldownError):
            found[name] = system_class(name)
    return found | {name: each for name, each in own.items() if hasattr(each, "gun_class")}


def _header_words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])
    words = map(spelt, re.findall(r'km/h|[^\W_]+|[°"]', spaced))
    return [_HEADER_SYNONYMS.get(word, word if word in UNITS else folded(word)) for word in words]


def our_header_for(header: str) -> str | None:
    words, unit = _without_unit(_header_words(header))
    plain = " ".join(word for word in words if word not in ("thickness", "in"))
    for pattern, ours in _OTHER_HEADERS.items():
        if found := re.fullmatch(pattern, plain):
            return f"{found.expand(ours)} {unit}".strip()
    return None


def is_angle(header: str) -> bool:
    """Whether a header tells of the slope of a plate, or of the plate that a gun was tried on."""
    words = " ".join(_header_words(header))
    return bool(_ANGLE.search(words)) and not _OTHER_ANGLE.search(words)


def _without_unit(words: list[str]) -> tuple[list[str], str]:
    return (words[:-1], UNITS[words[-1]]) if len(words) > 1 and words[-1] in UNITS else (words, "")


def _typos_between(typed: str, ours: str) -> int:
    """Letters added, dropped, changed or swapped; or 3, for too many to be a misspelling."""
    # A short word must start with the right letter, or Rear would be a slip for Year.
    most = 2 if len(ours) > 7 else int(len(ours) > 2 and typed[:1] == ours[0])

    def within(a: str, b: str, slips: int) -> bool:
        while a and a[:1] == b[:1]:
            a, b = a[1:], b[1:]
        if a == b or not slips:
            return a == b
        ways = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
        ways += [(a[2:], b[2:])] * (a[:2] == b[1::-1])
        return any(within(*way, slips - 1) for way in ways)

    return next((slips for slips in range(1, most + 1) if within(typed, ours, slips)), 3)
