"""The slips that a written system is refused for, each with its key and the likely fix."""

from __future__ import annotations

import re
from collections.abc import Iterator
from keyword import kwlist
from unicodedata import is_normalized

from hulldown.core.state import FRESH, Outcome
from hulldown.spelling import quoted, spelt, unknown
from hulldown.systems.written.classes import SHARED_COUNTERS
from hulldown.systems.written.keys import MOST_TOTAL, SMALL, WrittenRoll, dice_in, field_for
from hulldown.systems.written.rulebook import KINDS, PLAIN_RESULTS, Rulebook, number_in

Fault = tuple[str, str]  # the key within the definition, and the problem
MOST_WORTH = 5
NO_SCALE = "needs the system's scale, such as scale: {inches: 20}"
_NO_TERM = re.compile(r"\S[ ]*[+*/]| -|^\W*\d*[dD]\d+$")  # arithmetic, or dice
_RESERVED = "self", "shorthand", "front", "side", "rear"


def _taken_names(rules: Rulebook) -> Iterator[Fault]:
    def twice(first: str, second: str) -> Iterator[Fault]:
        for name in getattr(rules, second):
            if spelt(name) in map(spelt, getattr(rules, first)):
                yield f"{second}.{name}", f"the name is taken, under {first}; choose another"

    yield from (*twice("gun", "vehicle"), *twice("rolls", "effects"))
    for name in (*rules.rolls, *rules.effects):
        is_itself = name in rules.effects and name not in (*rules.outcomes, *PLAIN_RESULTS)
        if spelt(name) in map(spelt, Outcome) and not is_itself:  # as suppressed may be
            yield _key_of(rules, name), "the name is taken, by an outcome; choose another"
    for section in ("gun", "vehicle", "counters"):
        for name in getattr(rules, section):
            field, taken = field_for(name), dir(FRESH) if section == "counters" else ()
            if not (field.isidentifier() and field[0].isalpha() and is_normalized("NFKC", field)):
                yield f"{section}.{name}", "a name here is words, and starts with a letter"
            elif field in (*taken, *kwlist, *_RESERVED) and field not in SHARED_COUNTERS:
                yield f"{section}.{name}", "the name is taken, by the library; choose another"


def _faulty_ratings(rules: Rulebook) -> Iterator[Fault]:
    for section in ("gun", "vehicle"):
        for name, rating in getattr(rules, section).items():
            key, ranges = f"{section}.{name}", getattr(rating, "ranges", None)
            if rating.default is None and not (rating.from_ and rating.bands):
                yield key, "needs from and bands; or only a default, if no figure gives it"
            elif rating.default is not None and (rating.from_ or rating.bands):
                yield f"{key}.default", "is in place of from and bands; make one or the other null"
            elif ranges and (rating.from_ != "penetration" or rating.at_m is not None):
                yield f"{key}.ranges", "is for a rating from: penetration, in place of at_m"
            elif ranges and not rules.scale:
                yield f"{key}.ranges", NO_SCALE


def _unknown_names(rules: Rulebook) -> Iterator[Fault]:
    def terms(key: str, texts: tuple[str, ...] | None) -> Iterator[Fault]:
        for text in texts or ():
            if not (term := rules.term(text)) and _NO_TERM.search(text):
                fix = "list terms, as in [hits, -1]; and give dice a roll, whose name is its total"
                yield key, f"{quoted(text)} is not one term; {fix}"
            elif not term:
                kind, known = "counter" if "." in text else "rating", rules.own_terms
                yield key, unknown(kind, text.lstrip("+-"), known)
            elif abs(term.by) > SMALL.high:
                yield key, f"a number here is at most {SMALL.high}, not {text}"

    for name, roll in rules.rolls.items():
        key = f"rolls.{name}"
        for part in ("times", "count", "needs", "add"):
            yield from terms(f"{key}.{part}", getattr(roll, part))
        named = {f"instead.{word}": text for word, text in roll.instead.items()}
        named |= {f"results.{total}": text for total, text in (roll.results or {}).items()}
        named |= {f"natural.{face}": text for face, text in roll.natural.items() if not roll.count}
        for part, text in {**named, "then": roll.then}.items():
            if text and spelt(text) not in rules.steps:
                yield f"{key}.{part}", unknown("result", text, rules.steps.values())
        for word in (*roll.instead, *roll.modifiers):
            if rules.test(word).of in ("firer", "target") and word.partition(".")[2] in KINDS:
                yield key, f"{word} is both a kind of unit and a counter; rename the counter"
    for name, effect in rules.effects.items():
        for counter, texts in effect.add.items():
            key = f"effects.{name}.add.{counter}"
            if spelt(f"target.{counter}") not in rules.own_terms:
                yield key, unknown("counter", counter, rules.counters)
            yield from terms(key, texts)
        if effect.then and spelt(effect.then) not in map(spelt, rules.rolls):
            yield f"effects.{name}.then", unknown("roll", effect.then, rules.rolls)
    for name, each in rules.counters.items():
        if isinstance(each.destroys, str) and spelt(each.destroys) not in map(spelt, rules.vehicle):
            problem = unknown("vehicle's rating", each.destroys, [*rules.vehicle, "true"])
            yield f"counters.{name}.destroys", problem


def _faulty_dice(key: str, text: str) -> Iterator[Fault]:
    sides, count = dice_in(text)
    if sides == 66:
        yield key, "a d66 is two d6 that are read in turn; write it as two rolls"
    elif not (sides > 1 and 1 <= count <= 30 and sides * count <= MOST_TOTAL):
        yield key, f"a roll is 1 to 30 dice that can total at most {MOST_TOTAL}, not {text}"


def _faulty_rolls(rules: Rulebook) -> Iterator[Fault]:
    for name, counter in rules.counters.items():
        if (rally := counter.rally) and (rally.dice is None) != (rally.needs is None):
            yield f"counters.{name}.rally", "give both dice and needs, or else neither"
        elif rally and rally.dice:
            yield from _faulty_dice(f"counters.{name}.rally.dice", rally.dice)
    for name, roll in rules.rolls.items():
        key = f"rolls.{name}"
        if not (roll.results or roll.then):
            yield key, "needs results, or then and the next step"
        elif roll.results and roll.then:
            yield f"{key}.then", "is in place of results; keep one, and make the other null"
        elif roll.least is not None and roll.most is not None and roll.least > roll.most:
            yield f"{key}.least", f"is over most, which is {roll.most}; swap them"
        elif roll.range and not rules.scale:
            yield f"{key}.range", NO_SCALE
        elif bool(roll.count) != bool(roll.needs):
            yield key, "a pool has both count and needs; a sum has results, as in {3: miss, 4: hit}"
        elif roll.dice:
            yield from _faulty_dice(f"{key}.dice", roll.dice)
            yield from ((f"{key}.{k}", problem) for k, problem in _faulty_faces(rules, name, roll))
        elif roll.count or roll.natural or roll.reroll:
            yield key, "needs dice, such as dice: d6"


def _faulty_faces(rules: Rulebook, name: str, roll: WrittenRoll) -> Iterator[Fault]:
    sides, count = dice_in(str(roll.dice))
    if roll.count and count > 1:
        yield "dice", f"a pool throws single dice; write d{sides}, and count says how many"
    for bare, text in roll.natural.items():
        worth = number_in(text)
        if not count <= bare <= count * sides:
            yield f"natural.{bare}", f"{roll.dice} never shows {bare}"
        elif roll.count and (worth is None or abs(worth) > MOST_WORTH):
            fix = f"write a number of successes up to {MOST_WORTH}, such as 0 or 2"
            yield f"natural.{bare}", f"in a pool it says what the face is worth; {fix}"
    thrown = [*(roll.results or {0: roll.result_of(0)}).values(), *roll.natural.values()]
    results = [Outcome.MISS] if roll.count else list(dict.fromkeys(map(rules.step, thrown)))
    for text, again in zip(roll.reroll, rules.rerolls(name), strict=True):
        if again not in (*results, *range(count, count * sides + 1)):
            fix = f"give a number that {roll.dice} can show, or one of: {', '.join(results)}"
            yield "reroll", f"{quoted(text)} is no result of this roll; {fix}"


def _faulty_effects(rules: Rulebook) -> Iterator[Fault]:
    """An outcome must agree with the state that it leaves."""
    for name, effect in rules.effects.items():
        key, outcome = f"effects.{name}", effect.counts_as
        added = {field_for(rules.counter(text)) for text in effect.add}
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


def _faulty_paths(rules: Rulebook) -> Iterator[Fault]:
    reached: set[str] = set()

    def walk(name: str, path: list[str]) -> Iterator[Fault]:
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


def _totals_not_thrown(rules: Rulebook) -> Iterator[Fault]:
    for name, roll in rules.rolls.items():
        ways = _ways_without(rules, name)
        for (step, part, *_), term in rules.uses("total", "gun", "vehicle"):
            key, is_named = f"{_key_of(rules, step)}.{part}", spelt(term.name) == spelt(name)
            if is_named and term.of == "total" and step in ways:
                fix = "throw it on every way here, or give that way a step of its own"
                yield key, f"{name} may not have been thrown, as by {ways[step]}; {fix}"
            elif is_named and term.of != "total" and step not in ways and (roll.then or roll.count):
                yield key, f"{name} is both a rating and a roll; rename one"


def _ways_without(rules: Rulebook, roll: str) -> dict[str, str]:
    """Each step that can be reached before this roll is thrown, with one way to it."""
    ways, waiting = {rules.first: rules.first}, [rules.first]
    for step in waiting:
        instead = map(rules.step, rules.rolls[roll].instead.values())
        for after in instead if step == roll else rules.after(step):
            if after not in ways:
                ways[after] = f"{ways[step]} -> {after}"
                waiting.append(after)
    return ways


def _key_of(rules: Rulebook, name: str) -> str:
    return f"{'rolls' if name in rules.rolls else 'effects'}.{name}"


# Each relies on those before it.
CHECKS = [_taken_names, _faulty_ratings, _unknown_names, _faulty_rolls, _faulty_effects]
CHECKS += [_faulty_paths, _totals_not_thrown]
