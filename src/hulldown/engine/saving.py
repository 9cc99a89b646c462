"""The formats of saved rules, written and read. docs/records.md lists its keys."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from hulldown.core.values import plain
from hulldown.data import Data
from hulldown.engine.setup import halves, set_up
from hulldown.errors import DataError, HulldownError
from hulldown.numeric import whole_number
from hulldown.packs.shelves import edition_number
from hulldown.packs.systems import system_names
from hulldown.rules.system import System
from hulldown.saved.difference import data_with, difference_of, read_back, written_out
from hulldown.spelling import quoted

RULES_FORMAT = 2
_RULES_KEYS = "format", "system", "options", "edition", "checksum"


def saved_rules(rules: System) -> dict[str, Any]:
    data, options = rules.data, plain(rules.options)
    changes = written_out(difference := difference_of(data))
    # Refuse now what would open as other rules later.
    if read_back(changes, data.edition) != difference:
        raise DataError("data that was built by hand cannot be saved; give load() a pack instead")
    again = _set_up_as_saved(rules.name, type(halves(rules)[1]), data, options)
    for ours, theirs in zip(halves(rules), halves(again), strict=True):
        if type(ours) is not type(theirs):
            raise DataError(f"another class is named {rules.name}; give yours a name of its own")
        if ours and theirs and plain(ours.table) != plain(theirs.table):
            raise DataError("a table that was set by hand cannot be saved; use options or a pack")
    saved = {
        "format": RULES_FORMAT,
        "system": rules.name,
        "options": options,
        "edition": data.edition,
        # As text, since the first round is the default, and much that handles JSON sorts its keys.
        "changes": json.dumps(changes),
    }
    return saved | {"checksum": _checksum(saved)}


def _checksum(saved: Mapping[str, Any]) -> int:
    """Rules that are damaged may still be sound, so their form alone would not show it."""
    return crc32(json.dumps(saved, sort_keys=True).encode())


def opened_rules(saved: Any, cls: type[System]) -> Any:
    if not isinstance(saved, Mapping):
        raise DataError(f"expected a dict from Resolver.to_dict(), not {quoted(saved)}")
    if whole_number(saved.get("format"), RULES_FORMAT + 1) and "checksum" in saved:
        newer = f"a newer release saved these rules, in format {quoted(saved['format'])}"
        raise DataError(f"{newer}; upgrade")
    if missing := [key for key in _RULES_KEYS if key not in saved]:
        raise DataError(f"not from Resolver.to_dict(), or truncated: {missing[0]} is missing")
    try:
        if saved["checksum"] != _checksum({k: v for k, v in saved.items() if k != "checksum"}):
            raise DataError("the saved rules are cut short or altered")
        edition = edition_number(saved["edition"])
        if saved["format"] == 1:
            from hulldown.saved.old_files import data_saved_in  # which nothing newer needs

            data = data_saved_in(saved["packs"], edition)
        else:
            data = data_with(read_back(json.loads(saved["changes"]), edition))
        return _set_up_as_saved(saved["system"], cls, data, saved["options"])
    except DataError:
        raise
    except (
        TypeError,
        ValueError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise DataError(f"the saved rules are altered: {error}") from None


def _set_up_as_saved(name: str, cls: type[System], data: Data, options: Mapping[str, Any]) -> Any:
    """A system that was never registered is known only by its class."""
    by_class = getattr(cls, "name", None) == name and name not in system_names(data)
    try:
        return set_up(cls if by_class else name, data=data, **options)
    except HulldownError as error:
        raise DataError(f"the rules cannot be set up again: {error}") from None
