"""Reading words as people type them, and suggesting what they meant."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_BRITISH = {
    "armor": "armour",
    "armored": "armoured",
    "caliber": "calibre",
    "defense": "defence",
    "flank": "side",
    "immobilizes": "immobilises",
    "meters": "metres",
}
_FEW = 16  # so many choices can all be listed


@lru_cache(maxsize=4096)
def spelt(word: str) -> str:
    """Our spelling of a key or keyword: `Armor` is `armour`, `hull_down` is `hull-down`."""
    return "-".join(
        _BRITISH.get(part, part) for part in re.split(r"[-_\s]+", word.strip().casefold())
    )


def folded(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def quoted(value: object) -> str:
    """A caller's value, short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # past Python's limit on digits or on nesting
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def so_many_of(count: int, thing: str) -> str:
    """Such as "1 round" or "2,000 runs"."""
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def some_of(items: Sequence[str], most: int = 3) -> str:
    """The first few of a list, and a count of the rest."""
    listed = ", ".join(items[:most])
    return f"{listed} and {len(items) - most:,} more" if items[most:] else listed


def slips_for(word: str, known: Iterable[str]) -> list[str]:
    """The known words that this one is nearly, or is the first part of."""
    from difflib import get_close_matches  # only errors pay for the import

    others = [each for each in known if each != word]
    started = [each for each in others if each.startswith(f"{word}-")]
    return get_close_matches(word[:100], others, cutoff=0.8) or started


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a word that we do not know, with the nearest that we do."""
    from difflib import get_close_matches  # only errors pay for the import

    choices = {spelt(name): str(name) for name in known}
    problem = f"unknown {kind} {quoted(word)}"
    typed = spelt(word[:100]) if isinstance(word, str) else ""
    cutoff = 0.6 if len(choices) <= _FEW else 0.7  # among many, something is always a little alike
    if near := get_close_matches(typed, choices, cutoff=cutoff):
        return f"{problem}; did you mean {' or '.join(choices[name] for name in near)}?"
    if len(choices) > _FEW:
        some = ", ".join(list(choices.values())[:5])
        return f"{problem}; nothing is close, and the choices include {some}"
    return f"{problem}; choose from {', '.join(choices.values()) or 'none'}"
