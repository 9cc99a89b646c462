"""The checks on the states and outcomes that pass between a caller, the engine and a rule."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from hulldown.core.state import SEVERITY, Effect, Outcome, SavedState, UnitState
from hulldown.errors import DataError, ShotError
from hulldown.spelling import quoted, unknown


def checked_outcomes(rules: Any) -> Mapping[str, Outcome]:
    """The system's own words, if each is new and counts as one of ours."""
    if not isinstance(rules.outcomes, Mapping):
        raise DataError(
            f"{rules.name}: outcomes is a dict, such as {{'pinned': Outcome.SUPPRESSED}}"
        )
    for word, outcome in rules.outcomes.items():
        if not isinstance(word, str) or word in SEVERITY:
            raise DataError(
                f"{rules.name}: in outcomes, {quoted(word)} is no word of its own; rename it"
            )
        if type(outcome) is not Outcome or outcome is Outcome.NO_SHOT:
            raise DataError(
                f"{rules.name}: {word} must count as an Outcome of a shot, not {quoted(outcome)}"
            )
    return rules.outcomes


def own_state(rules: Any, state: object) -> UnitState:
    """A caller's state as the system's own class. None is a fresh unit."""
    cls: type[UnitState] = rules.state_class
    if type(state) is cls:
        return state
    if state is None:
        return cls()
    if not isinstance(state, UnitState):
        raise ShotError(f"state is a UnitState, such as result.state; got {quoted(state)}")
    if isinstance(state, SavedState):
        return cls.from_dict(state.to_dict())
    if not (issubclass(cls, type(state)) or _shape_of(cls) == _shape_of(type(state))):
        theirs = f"{type(state).__name__}, which is another system's"
        raise ShotError(f"{rules.name} keeps its states in {cls.__name__}, not in {theirs}")
    return cls(**{f.alias: getattr(state, f.name) for f in attrs.fields(type(state)) if f.init})


def _shape_of(cls: type[UnitState]) -> object:
    """Written systems with the same counters have a class each, if those stop other things."""
    return cls.__module__, cls.__qualname__, list(attrs.fields_dict(cls))


def checked_effect(rules: Any, effect: Any) -> Effect:
    """What `throw` returned, if it is an outcome that the system declares and one of its states."""
    if type(effect) is tuple and len(effect) == 2:
        word, state = effect
        if type(state) is rules.state_class:
            if type(word) is Outcome or (isinstance(word, str) and word in rules.outcomes):
                return word, state
            if isinstance(word, str) and word not in list(Outcome):
                problem = unknown("outcome", word, rules.outcomes)
                raise DataError(f"{rules.name}: throw gave an {problem}; declare it in outcomes")
    wanted = f"an Outcome and a {rules.state_class.__name__}"
    raise DataError(f"{rules.name}: throw must return {wanted}, not {quoted(effect)}")


def checked_recovery(rules: Any, state: UnitState) -> UnitState:
    """What `recover` returned, if it is one of the system's states."""
    if type(state) is not rules.state_class:
        wanted = rules.state_class.__name__
        raise DataError(f"{rules.name}: recover must return a {wanted}, not {quoted(state)}")
    return state
