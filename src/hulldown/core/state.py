"""What a shot did, and what the target carries on to the next."""

from __future__ import annotations

import json
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self, TypeVar

import attrs
from attrs import Attribute, asdict, field, frozen

from hulldown.core.values import changed, frozen_json, plain, restored
from hulldown.errors import DataError, ShotError
from hulldown.numeric import whole_number
from hulldown.spelling import quoted, unknown


class Outcome(StrEnum):
    """What one shot did, from the least harm to the most. Each equals its name as text."""

    NO_SHOT = "no_shot"
    MISS = "miss"
    NO_EFFECT = "no_effect"
    SUPPRESSED = "suppressed"
    DAMAGED = "damaged"
    IMMOBILISED = "immobilised"
    DESTROYED = "destroyed"

    @property
    def label(self) -> str:
        """The outcome as it is written for people: "no effect"."""
        return self.replace("_", " ")


SEVERITY = {outcome: rank for rank, outcome in enumerate(Outcome)}


def worse(one: Any, other: Any, outcomes: Mapping[str, Outcome]) -> Any:
    """The worse of `one` and the `other`. A word in `outcomes` beats the one that it counts as."""
    return max(one, other, key=lambda word: (SEVERITY[outcomes.get(word, word)], word in outcomes))


def in_full(outcome: Outcome, detail: str) -> str:
    """An outcome for people to read: a system's own word, and what it counts as."""
    own = detail.replace("_", " ")
    return own if detail == outcome else f"{own} ({outcome.label})"


def _state_count(value: int) -> int:
    count = whole_number(value, 0, 10**15)
    if count is None:
        raise ShotError(f"a state counts in whole numbers from 0 up, not {quoted(value)}")
    return count


def _check_flag(state: UnitState, flag: Attribute[bool], value: object) -> None:
    if value is not True and value is not False:
        raise ShotError(f"{flag.name} is True or False, not {quoted(value)}")


@frozen(cache_hash=True, repr=False)
class UnitState:
    """The harm that a unit has taken so far. `UnitState()` is a fresh unit.

    Each system uses only some of the fields. Pass `result.state` on to the next shot.

    Attributes:
        suppressions: Suppressions, which a rally clears.
        hits: Damaging hits.
        damage: Points of damage.
        immobilised: It cannot move.
        turret_disabled: Only its hull guns can fire.
        abandoned, destroyed: Either puts it out of action.
    """

    suppressions: int = field(default=0, converter=_state_count)
    hits: int = field(default=0, converter=_state_count)
    damage: int = field(default=0, converter=_state_count)
    immobilised: bool = field(default=False, validator=_check_flag)
    turret_disabled: bool = field(default=False, validator=_check_flag)
    abandoned: bool = field(default=False, validator=_check_flag)
    destroyed: bool = field(default=False, validator=_check_flag)

    @property
    def out_of_action(self) -> bool:
        """Whether it is destroyed or abandoned."""
        return self.destroyed or self.abandoned

    @property
    def can_move(self) -> bool:
        """Whether it is in action and not immobilised. A system's own state may say otherwise."""
        return not (self.immobilised or self.out_of_action)

    @property
    def can_fire(self) -> bool:
        """Whether it is in action. A system's own state may say that it cannot fire even so."""
        return not self.out_of_action

    def rallied(self) -> Self:
        """The same unit, with its suppressions cleared."""
        return self.but(suppressions=0)

    def but(self, **changes: Any) -> Self:
        """A copy with these `changes` to its fields, such as `hits=1`."""
        try:
            if type(self) is UnitState:
                return _changed_state(self, **changes)  # type: ignore[return-value]
            # Equal states of a subclass may differ in a field, so no copy of one is shared.
            state = changed(self, changes)
            hash(state)
        except TypeError:
            raise ShotError(f"a state holds plain values, not {quoted(changes)}") from None
        return state

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        return {name: plain(value) for name, value in asdict(self, recurse=False).items()}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """The state that `to_dict` has `saved`. A missing field is as on a fresh unit."""
        if not isinstance(saved, Mapping):
            raise DataError(f"expected a dict from UnitState.to_dict(), not {quoted(saved)}")
        fresh = cls().to_dict()
        for name in saved.keys() - fresh.keys():
            hint = "A system's own state opens with rules.state_class.from_dict"
            raise DataError(f"{cls.__name__}: {unknown('field', name, fresh)}. {hint}")
        try:
            return restored(cls, saved, cls())  # type: ignore[no-any-return]
        except (ValueError, TypeError) as error:
            raise DataError(f"{cls.__name__}: {error}") from None

    def _harm(self) -> dict[str, Any]:
        fresh, held = type(self)(), asdict(self, recurse=False)
        return {name: value for name, value in held.items() if value != getattr(fresh, name)}

    def __str__(self) -> str:
        parts = [name if n is True else f"{name} {plain(n)}" for name, n in self._harm().items()]
        return ", ".join(parts).replace("_", " ") or "unharmed"

    def __repr__(self) -> str:
        harm = ", ".join(f"{name}={value!r}" for name, value in self._harm().items())
        return f"{type(self).__name__}({harm})"


class SavedState(UnitState):
    """The base of a stand-in for a plug-in's state class, in a record opened without it."""

    __slots__ = ()


def by_value(state: UnitState | None) -> object:
    """A state's fields alone, so that a stand-in compares equal to the state that it stands for."""
    return state and frozen_json(state.to_dict())


# The odds make the same few states on every branch, and checking a new one is slow.
@lru_cache(maxsize=4096, typed=True)
def _changed_state(state: UnitState, /, **changes: Any) -> UnitState:
    return changed(state, changes)


FRESH = UnitState()
USUAL_FIELDS = attrs.fields_dict(UnitState)
Effect = tuple[Outcome | str, UnitState]  # the text is a word from the system's own `outcomes`
State = TypeVar("State", bound=UnitState)


def another_hit(state: State, to_destroy: int) -> tuple[Outcome, State]:
    """The outcome and new state of one more damaging hit.

    Args:
        state: The target before the hit.
        to_destroy: How many such hits destroy it.
    """
    if state.hits + 1 < to_destroy:
        return Outcome.DAMAGED, state.but(hits=state.hits + 1)
    return Outcome.DESTROYED, state.but(hits=state.hits + 1, destroyed=True)


@lru_cache(maxsize=64)
def stand_in_class(fresh: str) -> type[UnitState]:
    """A state class with the extra fields, and their defaults, that this JSON object has."""
    own = frozen_json(json.loads(fresh))
    taken = set(dir(FRESH)) - {"can_move", "can_fire"}  # which a plug-in may keep as a field
    if not isinstance(own, Mapping) or any(n in taken or not n.isidentifier() for n in own):
        raise ValueError(fresh)
    fields = {name: attrs.field(default=value) for name, value in own.items()}
    cls: Any = attrs.make_class(
        "SavedState", fields, (SavedState,), frozen=True, slots=True, repr=False
    )
    cls.__annotations__ = dict.fromkeys(own, Any)
    cls.__reduce__ = lambda state: (unpickled_stand_in, (fresh, state.to_dict()))
    return cls  # type: ignore[no-any-return]


def unpickled_stand_in(fresh: str, saved: Mapping[str, Any]) -> UnitState:
    return stand_in_class(fresh).from_dict(saved)
