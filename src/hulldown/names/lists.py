"""A list of units as a player types it, such as "4 sherman, firefly"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from hulldown.core.armoury import Gun, GunOrVehicle
from hulldown.core.shot import several
from hulldown.errors import ShotError
from hulldown.spelling import folded, quoted

Find = Callable[[str], GunOrVehicle]

_TIMES = "[x*\N{MULTIPLICATION SIGN}]"
_COUNT = r"(?P<count>[-+]?\d+(\.\d+)?)"
_COUNT_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}(?:{_TIMES} ?| {_TIMES} |(?P<bare> ))(?P<name>.+)",
        rf"(?P<name>.+?)(\s+x|\s*[*\N{{MULTIPLICATION SIGN}}])\s*{_COUNT}",
    )
]
_CALIBRE = re.compile(r'[\d.,]+\s*("|(in|inch|pdr|pr|pounder|mm|cm)\b)', re.IGNORECASE)
# A unit ends at a comma, unless that is the decimal comma of a calibre: "2 7,5 cm PaK 40".
_ONE_UNIT = re.compile(rf"\s*(?:(?:\d+\s*{_TIMES}?\s*)?\d+,\d+\s*[cm]m\b)?[^,]*", re.IGNORECASE)
_INNER_COUNT = re.compile(rf" (?:(?:and|&|\+) )?{_TIMES}?\d+ ?{_TIMES}? ", re.IGNORECASE)
_SPLIT_COUNT = re.compile(r"(^|,)\s*\d+,\d+x?\s+(?![cm]m\b)|\sx\d+,\d{3}\s*(,|$)", re.IGNORECASE)


def units_in(text: str, find: Find) -> Iterator[tuple[str, float]]:
    """Each name in a list, with its count."""
    for item in [text] if "\n" not in text and _is_known(text, find) else items_of(text):
        name, count = _name_and_count(item, find)
        for gap in _INNER_COUNT.finditer(name):  # "sherman 1 firefly" would be read as a Firefly
            one, other = name[: gap.start()], name[gap.end() :]
            if _is_known(one, find) and _is_known(other, find) and not _is_known(name, find):
                raise ShotError(f"{quoted(item)} names two units; put a comma after {one}")
        yield name, count


def list_or_name(text: str, find: Find) -> list[tuple[GunOrVehicle, float]]:
    """The entries and counts of a list; or of one name that looks like one: "Tiger I, late"."""
    listed = list(units_in(text, find)) or [(text, 1)]
    try:
        return [(find(name), count) for name, count in listed]
    except ShotError:
        with suppress(ShotError):
            return [(find(text), 1)]
        raise


def names_in(given: Any, what: str, find: Find) -> list[Any]:
    """A caller's names or entries, which may be one text."""
    if isinstance(given, str):
        return [entry for entry, _ in list_or_name(given, find)]
    return several(given, what)


def items_of(text: str) -> Iterator[str]:
    text = ", ".join(text.replace(";", "\n").splitlines())
    if _SPLIT_COUNT.search(text):
        raise ShotError(f"a count is a whole number with no comma in it: {quoted(text)}")
    return filter(None, (" ".join(item.split()) for item in _ONE_UNIT.findall(text)))


def _name_and_count(item: str, find: Find) -> tuple[str, float]:
    """A name and a count. A number is a count unless it is a calibre or part of a known name."""
    for pattern in _COUNT_FORMS[bool(_CALIBRE.match(item)) :]:
        if (found := pattern.fullmatch(item)) and not _is_part_of_name(item, found["count"], find):
            count = float(found["count"])
            if found.groupdict().get("bare") and _is_calibre(count, found["name"], item, find):
                forms = f"{count:g}x {found['name']} or {count:g} mm {found['name']}"
                raise ShotError(f"{quoted(item)} has a count or a calibre; write {forms}")
            return found["name"], int(count) if count.is_integer() else count
    return item, 1


def _is_calibre(number: float, name: str, item: str, find: Find) -> bool:
    """Whether it is the bore of that gun, or picks another mark, as in "76 sherman"."""
    with suppress(ShotError):
        entry = find(name)
        is_its_bore = isinstance(entry, Gun) and abs(entry.calibre_mm - number) < 1
        return is_its_bore or find(item) != entry
    return False


def _is_part_of_name(item: str, number: str, find: Find) -> bool:
    with suppress(ShotError):
        return _is_known(item, find) or ("." in number and isinstance(find(item), Gun))
    return False


def _is_known(name: str, find: Find) -> bool:
    """Whether it is an entry's own id, name or alias, and does not merely fit one."""
    with suppress(ShotError):
        entry = find(name)
        return folded(name) in map(folded, (entry.id, entry.name, *entry.aliases))
    return False
