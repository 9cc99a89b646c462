"""Where released pickles look for things that have since moved."""

from __future__ import annotations

import sys
from types import ModuleType

# By old module and name, the new place. To move anything that a pickle may name, add it here.
MOVED = {
    "engine.records": {"_unpickled": "core.state:unpickled_stand_in"},
    "resolvers": {},
    "resolvers.d10_location": {"Cell": "systems.d10_location:Cell"},
    "rules": {},
    "rules.definition": {"_remade": "systems.written.classes:_remade"},
}


class _OldModule(ModuleType):
    """It imports nothing until a pickle asks."""

    def __getattr__(self, name: str) -> object:
        from pkgutil import resolve_name

        if place := MOVED[self.__name__.removeprefix("hulldown.")].get(name):
            return resolve_name(f"hulldown.{place}")
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


def keep_old_names() -> None:
    sys.modules.update({f"hulldown.{old}": _OldModule(f"hulldown.{old}") for old in MOVED})
