"""A written system's rolls, effects and counters, as a play sheet words them."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import groupby, pairwise

import hulldown.authoring as hd
from hulldown.systems.written.definition import Addend, Definition

_LASTING = hd.Outcome.IMMOBILISED, hd.Outcome.DESTROYED


def worded(result: str) -> str:
    return result.replace("_", " ")


def result_in_words(rules: Definition, text: str) -> str:
    result = rules.result(text)
    return f"roll {result.capitalize()}" if result in rules.rolls else worded(result)


def roll_in_words(rules: Definition, name: str) -> str:
    roll = rules.rolls[name]
    added = [f"{'+' if a.by >= 0 else '-'} {_addend_in_words(a)}" for a in rules.addends(name)]
    added += ["+ the number for the range"] if roll.range else []
    added += ["+ modifiers"] if roll.modifiers else []
    faces = [f"{_signed(n)} from the {face}" for face, n in roll.aspect.items()]
    total = " ".join([roll.dice.lower(), *added])
    line = f"{name.capitalize()}: {', '.join([total, *faces])}."
    for bare, result in roll.natural.items():
        line += f" A natural {bare}: {result_in_words(rules, result)}."
    line += f" {'; '.join(_bands_in_words(rules, roll.results))}."
    if again := [result_in_words(rules, result) for result in roll.reroll]:
        line += f" On {' or '.join(again)}, throw once more."
    return line


def _addend_in_words(addend: Addend) -> str:
    of, name, by = addend
    if of == "number":
        return hd.shown(hd.marked(abs(by), hd.origin_of(by)))
    return f"the {of}'s {name}" if of in ("firer", "target") else name


def _bands_in_words(rules: Definition, results: hd.Row[int, str]) -> Iterator[str]:
    runs = groupby(results.items(), lambda band: result_in_words(rules, band[1]))
    starts = [(next(run)[0], result) for result, run in runs]
    for place, ((low, result), (past, _)) in enumerate(pairwise(starts)):
        span = f"{low} to {past - 1}" if past > low + 1 else low
        yield f"{span if place else f'{past - 1} or less'}: {result}"
    low, result = starts[-1]
    yield f"{low} or more: {result}" if len(starts) > 1 else f"Any total: {result}"


def notes_on(rules: Definition) -> Iterator[tuple[str, str]]:
    if rules.rolls[rules.first].times:
        times = _addend_in_words(rules.times)
        often = (
            f"once for each of the gun's {times}" if rules.times.of == "gun" else f"{times} times"
        )
        yield "Times", f"go through the rolls {often}, until the target is out of action."
    for name, effect in rules.effects.items():
        steps = [f"add {hd.shown(n)} to {counter}" for counter, n in rules.added_by(name)]
        steps += [f"the target is {effect.counts_as}"] if effect.counts_as in _LASTING else []
        steps += [result_in_words(rules, effect.then)] if effect.then else []
        yield worded(name), f"{', then '.join(steps) or 'nothing more happens'}."
    for name, counter in rules.counters.items():
        limit = hd.shown(counter.most)
        note = f"reaching {limit} destroys the unit." if counter.destroys else f"at most {limit}."
        if rally := counter.rally:
            needs = f"{rally.dice.lower()} of {hd.shown(rally.needs)} or more"
            note += f" Between turns, {needs} takes one off."
        yield name, note
    if rules.immobilises:
        yield "At a gun", "whatever would immobilise it destroys it."


def modifiers_of(rules: Definition, conditions: Container[str]) -> Iterator[hd.Rating]:
    """For each roll: its numbers by condition, by tag and by range."""
    for name, roll in rules.rolls.items():
        yield name, {word: n for word, n in roll.modifiers.items() if word in conditions}
        for tag in (word for word in roll.modifiers if word not in conditions):
            yield f"If the target is {tag}", f"{_signed(roll.modifiers[tag])} {name}."
        if roll.range:
            by_range = {bound: _signed(n) for bound, n in roll.range.items()}
            yield f"By range: up to {rules.unit}", {name: by_range}


def _signed(number: int) -> str:
    return f"+{hd.shown(number)}" if number >= 0 else hd.shown(number)
