"""Guns, vehicles, shots, states and dice for property-based tests."""

from __future__ import annotations

from enum import Enum
from typing import Any, get_args

import attrs
from hypothesis import strategies as st

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import Aspect
from hulldown.core.shot import Shot
from hulldown.core.state import USUAL_FIELDS, UnitState
from hulldown.data import Data
from hulldown.dice.sources import Dice
from hulldown.engine.resolver import Rules, as_rules
from hulldown.errors import ShotError
from hulldown.packs.editions import given_data
from hulldown.packs.loading import Load

# Entries are drawn as packs and loaded, so each is one that a user could have written.
# `Load` gives no warnings, which would fail the tests of anyone who makes errors of them.
_MADE_UP_ROW = st.dictionaries(
    st.integers(0, 30).map(lambda n: n * 100), st.integers(0, 300), min_size=1, max_size=4
)
_MADE_UP_AMMO = _MADE_UP_ROW.map(
    lambda row: {"penetration_mm": dict(zip(sorted(row), sorted(row.values())[::-1], strict=True))}
)
_MADE_UP_GUN = st.fixed_dictionaries(
    {
        "calibre_mm": st.integers(13, 152),
        "ammo": st.dictionaries(
            st.sampled_from(get_args(Shell)), _MADE_UP_AMMO, min_size=1, max_size=3
        ),
    },
    optional={"fixed": st.booleans()},
)
_MADE_UP_PLATE = st.integers(0, 250) | st.fixed_dictionaries(
    {"mm": st.integers(0, 250)},
    optional={"slope": st.integers(0, 70), "rounded": st.booleans(), "spaced": st.booleans()},
)
_MADE_UP_PLATES = st.fixed_dictionaries(
    {"front": _MADE_UP_PLATE, "side": _MADE_UP_PLATE}, optional={"rear": _MADE_UP_PLATE}
)
_MADE_UP_ARMOUR = st.fixed_dictionaries(
    {"hull": _MADE_UP_PLATES}, optional={"turret": _MADE_UP_PLATES}
)


def guns() -> st.SearchStrategy[Gun]:
    """A strategy for made-up guns, whose penetration never rises with range."""
    return _MADE_UP_GUN.map(lambda gun: Load(Data(), {"guns": {"gun": gun}}).data.guns["gun"])


@st.composite
def vehicles(draw: st.DrawFn) -> Vehicle:
    """A strategy for made-up vehicles, with or without a turret and guns."""
    carried = {
        f"gun-{n}": draw(_MADE_UP_GUN) for n in range(draw(st.sampled_from([1, 1, 1, 2, 0])))
    }
    vehicle = {"armour": draw(_MADE_UP_ARMOUR), "guns": list(carried)}
    pack = {"guns": carried, "vehicles": {"vehicle": vehicle}}
    return Load(Data(), pack).data.vehicles["vehicle"]


@st.composite
def shots(draw: st.DrawFn, data: Data | None = None, *, rules: Rules | None = None) -> Shot:
    """A strategy for valid shots, between the data's entries and made-up ones.

    Args:
        data: The entries and conditions to draw on. By default that of `rules`, or the shipped
            data.
        rules: A system. The shots then also have firers' states, best rounds and any gun targets
            that it takes.
    """
    system = None if rules is None else as_rules(rules)
    data = system.data if system and data is None else given_data(data)
    targets = st.sampled_from([id for id, v in data.vehicles.items() if not v.stand]) | vehicles()
    bare_guns = st.sampled_from(list(data.guns)) | guns()
    firer = draw(targets | bare_guns)
    entry = data.find(firer)
    carried = entry.guns if isinstance(entry, Vehicle) else ()
    gun = draw(st.sampled_from([None, *carried]))
    conditions: list[str] = []
    for name in draw(st.lists(st.sampled_from(list(data.conditions)), max_size=3)):
        try:
            data.in_force([*conditions, name])
        except ShotError:
            continue
        conditions.append(name)
    loaded = entry if isinstance(entry, Gun) else gun
    return Shot(
        firer,
        draw(targets | bare_guns if system and system.takes_guns else targets),
        draw(st.integers(0, 1000) | st.integers(0, 4000) | st.floats(0, 4000)),
        aspect=draw(st.sampled_from(Aspect)),
        conditions=conditions,
        gun=gun and gun.id,
        ammo=draw(
            st.sampled_from([None, *(loaded.ammo if loaded else ()), *(["best"] if system else ())])
        ),
        firer_state=draw(st.none() | states(system)) if system else None,
    )


def states(rules: Rules | type[UnitState] | None = None) -> st.SearchStrategy[UnitState]:
    """A strategy for units from fresh to destroyed.

    Args:
        rules: A system, whose `state_class` they are of; or that class. By default, `UnitState`.
    """
    if isinstance(rules, type) and issubclass(rules, UnitState):
        cls = rules
    else:
        cls = UnitState if rules is None else as_rules(rules).state_class
    values = {
        name: _like(name, fresh) for name, fresh in attrs.asdict(cls(), recurse=False).items()
    }

    def built(fields: dict[str, Any]) -> UnitState:
        try:
            return cls(**fields)
        except (ValueError, TypeError):  # past the limits that the class sets itself
            return cls()

    return st.just(cls()) | st.fixed_dictionaries(values).map(built)


def _like(name: str, fresh: object) -> st.SearchStrategy[Any]:
    """Values for a field, going by what it holds on a fresh unit."""
    if isinstance(fresh, bool):
        seldom = 5 if name in USUAL_FIELDS else 1
        return st.sampled_from([fresh] * seldom + [not fresh])
    if isinstance(fresh, Enum):
        return st.sampled_from(type(fresh))
    if isinstance(fresh, int):
        most = {"hits": 3, "damage": 160}.get(name, 2)
        return st.integers(0, max(fresh, most))
    return st.just(fresh)


class _DrawnDice(Dice):
    def __init__(self, source: Any) -> None:
        self._source = source
        self.drawn: list[int] = []

    def faces(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        die = st.integers(1, sides)
        faces = tuple(self._source.draw(die, label=f"d{sides} {label}") for _ in range(count))
        self.drawn += faces
        return faces

    def __repr__(self) -> str:
        return f"<dice that showed {self.drawn}>"


@st.composite
def dice(draw: st.DrawFn) -> Dice:
    """A strategy for dice whose faces Hypothesis chooses, so a failure shrinks to low faces."""
    return _DrawnDice(draw(st.data()))
