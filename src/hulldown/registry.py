"""Finding a system's class by name: our seven, installed plug-ins, and registered ones."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from typing import Any, TypeVar

from hulldown.core.state import UnitState
from hulldown.engine.resolver import Resolver
from hulldown.errors import DataError, ShotError, warn
from hulldown.spelling import quoted, spelt, unknown

R = TypeVar("R", bound=type[Resolver])

BUILT_IN = {
    "ap-ratio": "ApRatio",
    "spearhead": "Spearhead",
    "command-decision": "CommandDecision",
    "zone-damage": "ZoneDamage",
    "d10-location": "D10Location",
    "crossfire": "Crossfire",
    "tanks": "Tanks",
}
_registered: dict[str, type[Resolver]] = {}


def resolver_names() -> tuple[str, ...]:
    """The names that `resolver` takes: the seven systems, then any plug-ins."""
    return tuple({**BUILT_IN, **_installed(), **_registered})


def register(system: R) -> R:
    """Add a system under its `name`, in place of any plug-in of that name. It may be a decorator.

    Args:
        system: A subclass of `Resolver`, which is handed back.
    """
    if _checked_system(system).name in BUILT_IN:
        raise DataError(f"{system.name} is built in; give {system.__name__} a name of its own")
    _registered[system.name] = system
    return system


def written_class() -> type[Resolver]:
    """The class that plays any system written in YAML."""
    from hulldown.systems.written.player import Written  # which the seven need not wait for

    return Written


def system_class(name: str | type[Resolver], also: Iterable[str] = ()) -> type[Resolver]:
    """The class of a system. `also` has other names that a misspelling may have meant."""
    if isinstance(name, type):
        return _checked_system(name)
    key = spelt(name) if isinstance(name, str) else ""
    if key in BUILT_IN:
        module = import_module(f"hulldown.systems.{key.replace('-', '_')}")
        return getattr(module, BUILT_IN[key])  # type: ignore[no-any-return]
    if key in _registered:
        return _registered[key]
    if key not in _installed():
        raise ShotError(unknown("system", name, [*resolver_names(), *also]))
    try:
        system = _checked_system(_installed()[key].load())
    except (Exception, SystemExit) as error:  # a plug-in's import can raise anything
        raise DataError(f"the plug-in {key} is broken: {type(error).__name__}: {error}") from error
    if system.name != key:
        raise DataError(f"the plug-in {key} is broken: its class is named {system.name}")
    return system


def _checked_system(system: Any) -> type[Resolver]:
    if not (isinstance(system, type) and issubclass(system, Resolver)):
        raise DataError(f"a system is a subclass of hulldown.Resolver, not {quoted(system)}")
    if missing := sorted(system.__abstractmethods__):
        raise DataError(f"{system.__name__} needs to define {' and '.join(missing)}")
    name = getattr(system, "name", None)
    if not name or not isinstance(name, str) or name != spelt(name):
        raise DataError(f"{system.__name__} needs a lower-case name, such as name = 'my-rules'")
    _check_state_class(system)
    return system


def _check_state_class(system: type[Resolver]) -> None:
    state = system.state_class
    if not (
        isinstance(state, type)
        and issubclass(state, UnitState)
        and "__attrs_attrs__" in vars(state)
    ):
        raise DataError(f"{system.name}: state_class is an @attrs.frozen subclass of UnitState")
    try:
        hash(state())
    except TypeError as error:
        fresh = "needs a hashable default for every field, as on a fresh unit"
        raise DataError(f"{system.name}: {state.__name__} {fresh}: {error}") from None


def _installed() -> dict[str, Any]:
    # Installing a package touches its folder, so one installed mid-notebook is found.
    return _find_plug_ins(tuple((folder, _modified_at(folder)) for folder in sys.path))


def _modified_at(folder: str) -> int:
    try:
        return os.stat(folder or ".").st_mtime_ns  # noqa: PTH116
    except OSError:
        return 0


@lru_cache(maxsize=1)
def _find_plug_ins(search_path: object) -> dict[str, Any]:
    """The entry points by name. Finding them is slow, so they are kept until the path changes."""
    from importlib.metadata import entry_points  # slow, and the seven do not need it

    found: dict[str, Any] = {}
    try:
        points = entry_points(group="hulldown.resolvers")
    except Exception as error:  # its parser raises whatever it trips on
        warn(f"some package's entry_points.txt cannot be read ({error}), so no plug-in is found")
        return found
    for point in points:
        name = spelt(point.name)
        if name in BUILT_IN:
            warn(f"{point.value} is left out: it is named {name}, which is built in")
        elif (first := found.setdefault(name, point)).value != point.value:
            warn(f"two plug-ins are named {name}: {first.value} is used, not {point.value}")
    return dict(sorted(found.items()))
