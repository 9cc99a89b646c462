"""What every resolver must do, checked over many shots."""

from __future__ import annotations

import copy
import json
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any
from unittest.mock import patch

from attrs import evolve
from hypothesis import HealthCheck, Phase, given, settings

from hulldown.analysis.audit import MEANINGS, audit
from hulldown.analysis.tables import kill_table
from hulldown.core.mappings import Frozen
from hulldown.core.shot import Shot
from hulldown.core.state import USUAL_FIELDS, Outcome, UnitState
from hulldown.dice.exact import Enumerator
from hulldown.dice.sources import Dice, ScriptedDice
from hulldown.engine.fire import looked_up, recoveries, what_is_read, worth
from hulldown.engine.matchup import NoShot
from hulldown.engine.planner import checked
from hulldown.engine.resolver import Resolver, Rules, as_rules
from hulldown.engine.result import Result
from hulldown.engine.returns import checked_effect
from hulldown.engine.working import Sheet
from hulldown.errors import DiceError, NeedDice, ShotError
from hulldown.numeric import is_list, whole_number
from hulldown.packs.systems import system_named, system_names
from hulldown.saved.replay import replay
from hulldown.spelling import quoted, spelt, unknown
from hulldown.testing import strategies

_UNSTEADY = "it has hidden randomness, or keeps state between calls"
_HARMS = ("suppressions", "hits", "damage", "immobilised", "turret_disabled", "abandoned")
_MOST_SEARCHED = 200_000  # sequences of faces, in looking for the one that shows a fault


def check_resolver(resolver: Rules, examples: int = 100) -> None:
    """Try a system on many shots, and raise `AssertionError` with a small one that shows a fault.

    Args:
        resolver: A resolver, its class or its name.
        examples: How many shots to try.
    """
    rules, count = as_rules(resolver), whole_number(examples, 1)
    if count is None:
        raise ShotError(f"examples is a whole number from 1 up, not {quoted(examples)}")
    tried, before = list[Shot](), _on_its_class(rules)
    failures: list[tuple[Shot, UnitState, Dice, Exception]] = []

    @settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.shots(rules=rules), strategies.states(rules), strategies.dice())
    def conforms(shot: Shot, state: UnitState, dice: Dice) -> None:
        tried.append(shot)
        try:
            _check_shot_conforms(rules, shot, state, dice)
        except Exception as error:
            failures.append((shot, state, dice, error))
            raise

    try:
        conforms()
    except Exception:
        if not failures:
            raise
        # Hypothesis reports an unsteady resolver as a flaky test, which would hide the reason.
        raise AssertionError(_report(rules, *failures[-1])) from failures[-1][-1]
    _check_sharing(rules)
    _check_class_keeps_nothing(rules, before, tried)


def check_orderings(rules: Rules, allow: Iterable[str] = ()) -> None:
    """Audit a system, and raise `AssertionError` with the worst of whatever is found.

    Args:
        rules: A resolver, its class or its name.
        allow: Each `what` that the system means to do, such as "armour" or "hull-down".
    """
    allowed = [spelt(str(what)) for what in (allow if is_list(allow) else [allow])]
    for what in allowed:
        if what not in MEANINGS:
            raise ShotError(unknown("finding", what, MEANINGS))
    found = audit(rules, progress=False)
    if rest := Frozen((what, each) for what, each in found.items() if what not in allowed):
        raise AssertionError(str(evolve(found, entries=rest)))


def _on_its_class(rules: Resolver) -> dict[tuple[type, str], str]:
    """What each attribute of the author's own classes holds."""
    classes = (each for each in type(rules).__mro__ if not each.__module__.startswith("hulldown."))
    held = ((cls, name, value) for cls in classes for name, value in vars(cls).items())
    return {(cls, name): repr(value) for cls, name, value in held if not name.startswith("__")}


def _check_class_keeps_nothing(rules: Resolver, before: dict[Any, str], shots: list[Shot]) -> None:
    """A memo on the class is shared with rules that have other tables and data."""
    for (cls, name), held in _on_its_class(rules).items():
        grew = held != before.get((cls, name))
        if isinstance(value := vars(cls)[name], dict | list | set):  # a full one would not grow
            (empty := copy.copy(value)).clear()
            fresh = copy.copy(rules)
            with patch.object(cls, name, empty), suppress(Exception):  # it may be a constant
                for shot in shots:
                    worth(fresh, shot)
            grew |= bool(empty)
        why = "the engine keeps all the memos that a rule needs"
        _require(not grew, f"{rules.name}: it keeps a memo on its class, in {name}; {why}")


def _check_sharing(rules: Resolver) -> None:
    """A table shares lines and odds among its cells, so each must match its shot planned whole."""
    guns = list(rules.data.guns.values())
    vehicles = [vehicle for vehicle in rules.data.vehicles.values() if not vehicle.stand]
    firers, targets = guns[:: 1 + len(guns) // 12], vehicles[:: 1 + len(vehicles) // 12]
    for range_m in (100, 700) if firers and targets else ():
        for kill in kill_table(rules, firers, targets, range_m, progress=False).values():
            fresh, states = rules.state_class(), defaultdict[UnitState, Fraction](Fraction)
            try:
                shot = looked_up(rules, kill.shot.but(ammo=kill.ammo), range_m)
                plan = checked(rules.plan, shot, Sheet())
                weights, total = Enumerator().spread(rules.throw, plan, fresh)
            except NoShot:
                weights, total = (((Outcome.NO_SHOT, fresh), 1),), 1
            for (_, state), weight in weights:
                states[state] += Fraction(weight, total)
            why = "a line compares equal to one that differs, or throw reads more than plan_parts"
            _require(kill.odds.states == states, f"{rules.name}: {why}\n{kill.shot}")


def _report(rules: Resolver, shot: Shot, state: UnitState, dice: Dice, error: Exception) -> str:
    """The odds try every branch, so the dice that show a fault may not be those that were drawn."""
    what = error if isinstance(error, AssertionError) else f"it raised {error!r}"
    plays: dict[str, Callable[[Dice], object]] = {
        "": partial(_checked_result, rules, shot, state),
        " between turns": partial(rules.end_turn, state),
    }
    guilty = (
        f"<dice that showed {list(faces)}>{when}"
        for when, play in plays.items()
        for faces, raised in _failing_throws(play)
        if repr(raised) == repr(error)
    )
    # A throw with no end has no faces that show it.
    shown = dice if isinstance(error, DiceError) else next(guilty, dice)
    return f"{rules.name}: {what}\n{shot}\non {state!r}, with {shown}"


def _failing_throws(play: Callable[[Dice], object]) -> Iterator[tuple[tuple[int, ...], Exception]]:
    """Each sequence of faces that raises an error, lowest first, with that error."""
    waiting: list[tuple[int, ...]] = [()]
    for _ in range(_MOST_SEARCHED):
        if not waiting:
            return
        faces = waiting.pop()
        try:
            play(ScriptedDice(faces))
        except NeedDice as need:
            waiting += [(*faces, face) for face in range(need.sides, 0, -1)]
        except Exception as error:
            yield faces, error


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _checked_result(rules: Resolver, shot: Shot, prior: UnitState, dice: Dice) -> Result:
    result = rules.resolve(shot, dice, prior)
    if result.outcome is not Outcome.NO_SHOT or not result.reason:
        word = result.detail if result.detail in rules.outcomes else result.outcome
        _check_effect(rules, prior, (word, result.state))
    return result


def _check_shot_conforms(rules: Resolver, shot: Shot, prior: UnitState, dice: Dice) -> None:
    generator = random.getstate()
    result = _checked_result(rules, shot, prior, dice)
    _require(random.getstate() == generator, "hidden randomness: it draws on the random module")
    faces = [face for roll in result.rolls for face in roll.faces]
    odds, fresh = rules.odds(shot, prior), copy.copy(rules)  # a copy has empty caches
    _require(rules.plan_for(shot) == fresh.plan_for(shot), f"one shot gave two plans: {_UNSTEADY}")
    for again in (rules, fresh, rules):
        try:
            same = again.resolve(shot, ScriptedDice(faces), prior) == result
        except DiceError:
            same = False
        _require(same, f"the same dice gave another result: {_UNSTEADY}")
    _require(odds.states == fresh.odds(shot, prior).states, f"its odds changed: {_UNSTEADY}")
    _require(
        odds[result.detail] and result.state in odds.states, "it rolled what its odds rule out"
    )

    _check_conditions(rules, result.shot)
    if not prior.destroyed:
        for numbers in rules.plan_for(result.shot):
            for effect, _ in Enumerator().spread(rules.throw, numbers, prior).weights:
                _check_effect(rules, prior, effect)
    _check_recovery(rules, fresh, prior)
    result.explain()  # a template at odds with its values raises here
    record = json.loads(json.dumps(result.to_dict()))
    _require(rules.state_class.from_dict(record["state"]) == result.state, "JSON alters its state")
    _require(str(Result.from_dict(record).steps) == str(result.steps), "JSON alters its steps")
    if rules.name in system_names(rules.data) and type(rules) is type(
        system_named(rules.name, rules.data)
    ):
        _require(replay(record, rules.data) == result, "its record replays to another result")


def _check_conditions(rules: Resolver, shot: Shot) -> None:
    """A misspelt condition would never hold, and nobody would be told."""
    for name in sorted(what_is_read(rules, shot)[0] - rules.data.conditions.keys()):
        problem = unknown("condition", name, rules.data.conditions)
        raise AssertionError(f"it asks about a condition that nothing declares: {problem}")


def _check_recovery(rules: Resolver, fresh: Resolver, state: UnitState) -> None:
    generator = random.getstate()
    after = recoveries(rules, state)
    steady = after == recoveries(fresh, state) and random.getstate() == generator
    _require(steady, f"its rolls between turns changed: {_UNSTEADY}")


def _check_effect(rules: Resolver, before: UnitState, effect: Hashable) -> None:
    word: Any
    word, after = checked_effect(rules, effect)
    outcome = rules.outcomes.get(word, word)
    unharmed = all(getattr(after, harm) <= getattr(before, harm) for harm in _HARMS)
    # We cannot know what a system's own word or field means, so either counts as harm.
    own = word in rules.outcomes or any(name not in USUAL_FIELDS for name in after._harm())
    agrees = {
        Outcome.NO_SHOT: False,  # that is for `plan` to say, before any die is thrown
        Outcome.MISS: unharmed,
        Outcome.NO_EFFECT: unharmed,
        Outcome.SUPPRESSED: after.suppressions or after.abandoned or own,
        Outcome.DAMAGED: after.hits
        or after.damage
        or after.turret_disabled
        or after.abandoned
        or own,
        Outcome.IMMOBILISED: after.immobilised or after.turret_disabled or after.abandoned or own,
        Outcome.DESTROYED: True,
    }[outcome]
    lost = after.destroyed or (after.abandoned and outcome is Outcome.DESTROYED)
    healed = [harm for harm in _HARMS[1:] if getattr(after, harm) < getattr(before, harm)]
    _require(not healed, f"it forgets the target's {', '.join(healed)}; build on state.but(...)")
    at_odds = f"the outcome {word} is at odds with its state, {after!r}"
    _require(agrees and lost == (outcome is Outcome.DESTROYED), at_odds)
