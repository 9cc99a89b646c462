"""The checks that a written system can be played, and that its odds will be quick."""

from __future__ import annotations

import keyword
from collections.abc import Iterator
from unicodedata import is_normalized

from attrs import frozen

from hulldown.core.state import FRESH, Outcome
from hulldown.errors import DataError
from hulldown.rules.definition import (
    MOST_COUNTS,
    MOST_TIMES,
    MOST_TOTAL,
    MOST_WORK,
    PLAIN_RESULTS,
    SHARED_COUNTERS,
    SMALL,
    Definition,
    dice_in,
    field_for,
)
from hulldown.spelling import quoted, spelt, unknown

_RESERVED = "self", "shorthand", "front", "side", "rear"
_Fault = tuple[str, str]  # the key within the definition, and the problem


@frozen
class Playable(Definition):
    """A definition that has passed every check."""

    def __attrs_post_init__(self) -> None:
        for check in _CHECKS:
            if faults := [DataError(problem, key=key) for key, problem in check(self)]:
                raise DataError(faults[0].problem, key=faults[0].key, others=tuple(faults[1:]))


def _taken_names(rules: Definition) -> Iterator[_Fault]:
    def twice(*sections: str) -> Iterator[_Fault]:
        seen: dict[str, str] = {}
        for section in sections:
            for name in getattr(rules, section):
                if (other := seen.setdefault(spelt(name), section)) != section:
                    yield f"{section}.{name}", f"the name is taken, under {other}; choose another"

    yield from (*twice("gun", "vehicle"), *twice("rolls", "effects"))
    outcomes = {spelt(outcome) for outcome in Outcome}
    for name in rules.rolls:
        if spelt(name) in outcomes:
            yield f"rolls.{name}", "the name is taken, by an outcome; choose another"
    for name, effect in rules.effects.items():
        is_itself = name == effect.counts_as and name not in PLAIN_RESULTS  # such as suppressed
        if spelt(name) in outcomes and not is_itself:
            yield f"effects.{name}", "the name is taken, by an outcome; choose another"
    for section in ("gun", "vehicle", "counters"):
        for name in getattr(rules, section):
            field = field_for(name)
            of_state = section == "counters" and hasattr(FRESH, field)
            if not (field.isidentifier() and field[0].isalpha() and is_normalized("NFKC", field)):
                yield f"{section}.{name}", "a name here is words, and starts with a letter"
            elif field not in SHARED_COUNTERS and (
                of_state or keyword.iskeyword(field) or field in _RESERVED
            ):
                yield f"{section}.{name}", "the name is taken, by the library; choose another"


def _unknown_names(rules: Definition) -> Iterator[_Fault]:
    def result(key: str, text: str) -> Iterator[_Fault]:
        if spelt(text) not in rules.steps:
            yield key, unknown("result", text, rules.steps.values())

    counted = [f"{whose}.{name}" for whose in ("firer", "target") for name in rules.counters]
    addends = [*rules.gun, *rules.vehicle, *counted]
    for name, roll in rules.rolls.items():
        for text in roll.add:
            if not rules.addend(text):
                kind = "counter" if "." in text else "rating"
                yield f"rolls.{name}.add", unknown(kind, text.lstrip("+-"), addends)
        for key, chart in (("results", roll.results), ("natural", roll.natural)):
            for total, text in chart.items():
                yield from result(f"rolls.{name}.{key}.{total}", text)
        for text in roll.reroll:
            yield from result(f"rolls.{name}.reroll", text)
        if roll.times and not rules.addend(roll.times):
            yield f"rolls.{name}.times", unknown("rating", roll.times, rules.gun)
    for name, effect in rules.effects.items():
        for counter in effect.add:
            if spelt(f"target.{counter}") not in rules.addable:
                yield f"effects.{name}.add.{counter}", unknown("counter", counter, rules.counters)
        if effect.then and spelt(effect.then) not in map(spelt, rules.rolls):
            yield f"effects.{name}.then", unknown("roll", effect.then, rules.rolls)


def _faulty_dice(key: str, text: str) -> Iterator[_Fault]:
    sides, count = dice_in(text)
    if sides == 66:
        yield key, "a d66 is two d6 that are read in turn; write it as two rolls"
    elif not (sides > 1 and 1 <= count <= 30 and sides * count <= MOST_TOTAL):
        yield key, f"a roll is 1 to 30 dice that can total at most {MOST_TOTAL}, not {text}"


def _faulty_rolls(rules: Definition) -> Iterator[_Fault]:
    for name, counter in rules.counters.items():
        if counter.rally:
            yield from _faulty_dice(f"counters.{name}.rally.dice", counter.rally.dice)
    for name, roll in rules.rolls.items():
        key, (sides, count) = f"rolls.{name}", dice_in(roll.dice)
        yield from _faulty_dice(f"{key}.dice", roll.dice)
        for total in roll.natural:
            if not count <= total <= count * sides:
                yield f"{key}.natural.{total}", f"{roll.dice} never shows {total}"
        for text in roll.reroll:
            if rules.result(text) not in rules.after(name):
                yield f"{key}.reroll", f"{quoted(text)} is no result of this roll"
        for addend in rules.addends(name):
            if abs(addend.by) > SMALL.high:
                yield f"{key}.add", f"a number here is at most {SMALL.high}, not {addend.name}"
        if roll.range and not rules.scale:
            yield f"{key}.range", "needs the system's scale, such as scale: {inches: 20}"
        if roll.times and name != rules.first:
            yield f"{key}.times", f"belongs on the first roll, {rules.first}"


def _faulty_effects(rules: Definition) -> Iterator[_Fault]:
    """An outcome must agree with the state that it leaves."""
    for name, effect in rules.effects.items():
        key, outcome = f"effects.{name}", effect.counts_as
        added = {field_for(counter) for counter, _ in rules.added_by(name)}
        if outcome is Outcome.NO_SHOT:
            yield f"{key}.counts_as", "the dice have been thrown, so write miss or no_effect"
        elif outcome is Outcome.DESTROYED and effect.then:
            yield f"{key}.then", "nothing follows once the target is destroyed"
        elif outcome in PLAIN_RESULTS[:2] and (harm := added & set(SHARED_COUNTERS)):
            yield f"{key}.add", f"it counts as {outcome}, and so cannot add to {min(harm)}"
        elif name == outcome:
            others = {"hits", "damage"} if outcome is Outcome.SUPPRESSED else {"suppressions"}
            if not added - others:
                yield key, "under that name it must add to a counter that records it; or rename it"


def _faulty_paths(rules: Definition) -> Iterator[_Fault]:
    reached: set[str] = set()

    def walk(name: str, path: list[str]) -> Iterator[_Fault]:
        if name in path:
            circle = " -> ".join([*path[path.index(name) :], name])
            yield _key_of(rules, path[-1]), f"the rolls go round in a circle: {circle}"
        elif name not in reached:
            reached.add(name)
            for after in rules.after(name):
                yield from walk(after, [*path, name])

    yield from walk(rules.first, [])
    for name in (*rules.rolls, *rules.effects):
        if name not in reached:
            yield _key_of(rules, name), f"nothing leads here from the first roll, {rules.first}"


def _too_big(rules: Definition) -> Iterator[_Fault]:
    (of, name, by), key = rules.times, f"rolls.{rules.first}.times"
    is_rating = (of, by) == ("gun", 1)  # which may be 0, for no shot
    times = list(rules.gun[name].bands.values()) if is_rating else [by]
    if not (is_rating or of == "number") or min(times) < 1 - is_rating or max(times) > MOST_TIMES:
        yield key, f"is a number or a gun's rating, of up to {MOST_TIMES}"
    elif rules.counts > MOST_COUNTS:
        yield "counters", f"they can stand in {rules.counts:,} ways, and the limit is {MOST_COUNTS}"
    elif max(1, *times) > rules.most_times:
        work = f"{rules.ways:,} ways through the rolls, by {rules.counts} for the counters"
        yield "rolls", f"{work}, by {max(times)} times squared, is over the limit of {MOST_WORK:,}"


def _key_of(rules: Definition, name: str) -> str:
    return f"{'rolls' if name in rules.rolls else 'effects'}.{name}"


# Each relies on those before it.
_CHECKS = _taken_names, _unknown_names, _faulty_rolls, _faulty_effects, _faulty_paths, _too_big
