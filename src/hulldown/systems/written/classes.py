"""The classes of a written system's ratings and states, which are made as it is loaded."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import attrs

from hulldown.core.ratings import ByFace
from hulldown.core.schema import Between, ByRound
from hulldown.core.state import UnitState

SHARED_COUNTERS = "suppressions", "hits", "damage"  # every state has these
Bounds = tuple[tuple[str, Between], ...]  # by field
Stops = tuple[tuple[str, str], ...]  # "fire" or "move", and a field that stops it


@cache
def made_class(kind: str, bounds: Bounds, stops: Stops) -> type:
    """No module holds the class, so a pickle says how to make it again."""
    if kind == "CountedState":
        count = attrs.fields(UnitState).hits.converter
        fields: Any = {name: attrs.field(default=0, converter=count) for name, _ in bounds}
        cls: Any = attrs.make_class(kind, fields, (UnitState,), frozen=True, repr=False)
        for action in {action for action, _ in stops}:
            setattr(cls, f"can_{action}", _unless_stopped(action, stops))
    else:
        cls = attrs.make_class(kind, [name for name, _ in bounds], frozen=True)
    number = {"VehicleRatings": ByFace, "GunRatings": Annotated[int, ByRound()]}.get(kind, int)
    cls.__annotations__ = {name: Annotated[number, between] for name, between in bounds}
    cls.__reduce__ = lambda it: (_remade, (kind, bounds, attrs.asdict(it, recurse=False), stops))
    return cls  # type: ignore[no-any-return]


def _unless_stopped(action: str, stops: Stops) -> property:
    usually = getattr(UnitState, f"can_{action}").fget
    fields = [field for stopped, field in stops if stopped == action]
    return property(lambda state: usually(state) and not any(getattr(state, f) for f in fields))


def _remade(kind: str, bounds: Bounds, values: Mapping[str, Any], stops: Stops = ()) -> Any:
    return made_class(kind, bounds, stops)(**values)
