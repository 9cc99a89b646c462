"""A written system's rolls, effects and counters, as a play sheet words them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import hulldown.authoring as hd
from hulldown.data import Data
from hulldown.systems.written.definition import Definition
from hulldown.systems.written.rulebook import Term

_LASTING = hd.Outcome.IMMOBILISED, hd.Outcome.DESTROYED


def worded(result: str) -> str:
    return result.replace("_", " ")


def _step_in_words(rules: Definition, text: str) -> str:
    step = rules.step(text)
    if step not in rules.rolls:
        return worded(step)
    return f"{'roll' if rules.rolls[step].dice else 'go to'} {step.capitalize()}"


def _sum_in_words(terms: Iterable[Term], start: str = "") -> str:
    signed = " ".join(f"{'+' if term.by >= 0 else '-'} {term}" for term in terms)
    if start:
        return f"{start} {signed}".strip()
    return f"-{signed[2:]}" if signed.startswith("- ") else signed.removeprefix("+ ") or "0"


def _so_many(rules: Definition, name: str, key: str) -> str:
    number = _sum_in_words(rules.terms(name, key))
    return number if number.rstrip("*^?").isdecimal() else f"({number})"


def _test_in_words(test: Term, data: Data) -> str:
    if test.of == "face":
        return f"the shot is {test}"
    if test.of != "condition":
        return str(test)
    holding = [name for name in data.conditions if test.name in data.in_force([name])]
    return " or ".join(holding) or f"the target is {test}"


def roll_in_words(rules: Definition, name: str, data: Data) -> str:
    sentences = list(_throw_in_words(rules, name))
    for word, step in reversed(list(rules.rolls[name].instead.items())):
        test = f"if {_test_in_words(rules.test(word), data)}, {_step_in_words(rules, step)}"
        sentences[:1] = test, f"otherwise, {sentences[0]}"
    if rules.rolls[name].times:
        times = f"go through this and all that follows {_so_many(rules, name, 'times')} times"
        sentences[0] = f"{times}, until the target is out of action: {sentences[0]}"
    first, *rest = sentences
    return ". ".join([f"{name.capitalize()}: {first}", *(s[0].upper() + s[1:] for s in rest)]) + "."


def _throw_in_words(rules: Definition, name: str) -> Iterator[str]:
    roll, added = rules.rolls[name], [t for t in rules.terms(name, "add") if not t.is_test]
    added += [Term("", "modifiers")] if roll.modifiers else []
    total = _sum_in_words(added, (roll.dice or "").lower())
    total += "".join(f", {_signed(n)} from the {face}" for face, n in roll.aspect.items())
    if roll.count:
        count, needs = _so_many(rules, name, "count"), _so_many(rules, name, "needs")
        yield f"throw {count} dice; each is {total}, and succeeds on {needs} or more"
    elif roll.dice or total != "0":
        yield total if roll.dice else f"with no dice, add up {total}"
    for bare, text in roll.natural.items():
        result = f"worth {text}" if roll.count else _step_in_words(rules, text)
        yield f"a natural {bare}: {result}"
    if again := [_reroll_in_words(rules, each) for each in rules.rerolls(name)]:
        yield f"on {' or '.join(again)}, throw {'that die ' if roll.count else ''}once more"
    if roll.count:
        yield "the successes are the total"
    for end, bound in (("least", roll.least), ("most", roll.most)):
        if bound is not None:
            yield f"the total is at {end} {hd.shown(bound)}"
    bands = _bands_in_words(rules, roll.results) if roll.results else ()
    then = "then " if roll.dice or total != "0" else ""
    yield "; ".join(bands) or then + _step_in_words(rules, roll.result_of(0))


def _reroll_in_words(rules: Definition, again: str | int | None) -> str:
    return f"a natural {again}" if isinstance(again, int) else _step_in_words(rules, again or "")


def _bands_in_words(rules: Definition, results: hd.Row[int, str]) -> Iterator[str]:
    runs = groupby(results.items(), lambda band: _step_in_words(rules, band[1]))
    starts = [(next(run)[0], result) for result, run in runs]
    for place, ((low, result), (past, _)) in enumerate(pairwise(starts)):
        span = f"{low} to {past - 1}" if past > low + 1 else low
        yield f"{span if place else f'{past - 1} or less'}: {result}"
    low, result = starts[-1]
    yield f"{low} or more: {result}" if len(starts) > 1 else f"any total: {result}"


def notes_on(rules: Definition) -> Iterator[tuple[str, str]]:
    for name, effect in rules.effects.items():
        added = []
        for counter in map(rules.counter, effect.add):
            terms = rules.terms(name, f"add.{counter}")
            floor = " (down to 0)" if any(term.by < 0 for term in terms) else ""
            added.append(f"{_sum_in_words(terms)} to {counter}{floor}")
        steps = [f"add {' and '.join(added)}"] if added else []
        steps += [f"the target is {effect.counts_as}"] if effect.counts_as in _LASTING else []
        steps += [_step_in_words(rules, effect.then)] if effect.then else []
        yield worded(name), f"{', then '.join(steps) or 'nothing more happens'}."
    yield from ((name, " ".join(_counter_in_words(rules, name))) for name in rules.counters)
    if rules.immobilises:
        yield "At a gun", "whatever would immobilise it destroys it."


def _counter_in_words(rules: Definition, name: str) -> Iterator[str]:
    counter, rating = rules.counters[name], rules.limits.get(name)
    limit = f"the unit's {rating}" if rating else hd.shown(counter.most)
    yield f"reaching {limit} destroys the unit." if counter.destroys else f"at most {limit}."
    if counter.stops:
        yield f"While it is above 0, the unit cannot {' or '.join(counter.stops)}."
    if rally := counter.rally:
        number = "one" if rally.takes == "1" else rally.takes.lower()
        roll = rally.dice and f"{rally.dice.lower()} of {hd.shown(rally.needs)} or more takes"
        yield f"Between turns, {roll or 'take'} {number} off."


def modifiers_of(rules: Definition, data: Data) -> Iterator[hd.Rating]:
    """For each roll: its numbers by condition, by any other test and by range."""
    for name, roll in rules.rolls.items():
        yield name, {word: n for word, n in roll.modifiers.items() if word in data.conditions}
        for word in (word for word in roll.modifiers if word not in data.conditions):
            test = _test_in_words(rules.test(word), data)
            yield f"If {test}", f"{_signed(roll.modifiers[word])} {name}."
        if roll.range:
            by_range = {bound: _signed(n) for bound, n in roll.range.items()}
            yield f"By range: up to {rules.unit}", {name: by_range}


def _signed(number: int) -> str:
    return f"+{hd.shown(number)}" if number >= 0 else hd.shown(number)
