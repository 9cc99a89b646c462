"""A system written in YAML: its keys, its classes, and the checks that it can be played quickly."""

from __future__ import annotations

import keyword
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property
from math import isqrt, prod
from typing import Annotated, Any, Literal, NamedTuple
from unicodedata import is_normalized

import attrs
from attrs import Factory, frozen

from hulldown.core.geometry import Face
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import marked, origin_of
from hulldown.core.ratings import ByFace
from hulldown.core.schema import (
    Between,
    ConditionOrTag,
    Length,
    Metres,
    Millimetres,
    OwnNames,
    Pattern,
    Scale,
)
from hulldown.core.state import FRESH, Outcome, UnitState
from hulldown.errors import DataError
from hulldown.spelling import quoted, spelt, unknown

MOST_TIMES = 10  # with ten rolls, each thrown twice, this is the 200 that a shot may roll
MOST_TOTAL = 120  # of one roll's dice
MOST_COUNTS = 200  # the ways that a unit's counters can stand
MOST_WORK = 10_000  # those ways, by the ways through the rolls, by `times` squared

SMALL = Between(-1000, 1000)
PLAIN_RESULTS = Outcome.MISS, Outcome.NO_EFFECT, Outcome.IMMOBILISED, Outcome.DESTROYED
SHARED_COUNTERS = "suppressions", "hits", "damage"  # every state has these

SmallNumber = Annotated[int, SMALL]
Reference = Annotated[str, Pattern(r".{1,60}", "a name or a whole number")]
DiceText = Annotated[str, Pattern(r"\d{0,4} ?[dD]\d{1,4}", "d6 or 2d6")]
_RESERVED = "self", "shorthand", "front", "side", "rear"
_Fault = tuple[str, str]  # the key within the definition, and the problem


def dice_in(text: str) -> tuple[int, int]:
    """The sides and the count of such as `2d6`."""
    count, sides = text.lower().split("d")
    return int(sides), int(count.strip() or 1)


def field_for(name: str) -> str:
    """A rating's or counter's name in Python: `morale hits` is `morale_hits`."""
    return "_".join(name.replace("-", " ").split())


@frozen
class GunRating:
    from_: Literal["penetration", "calibre"]
    bands: Row[Millimetres, SmallNumber]
    at_m: Metres = Fraction(500)


@frozen
class VehicleRating:
    from_: Literal["protection", "hull", "turret"]
    bands: Row[Millimetres, SmallNumber]


@frozen
class Rally:
    dice: DiceText
    needs: Annotated[int, Between(1, MOST_TOTAL)]


@frozen
class Counter:
    most: Annotated[int, Between(1, MOST_COUNTS - 1)]
    destroys: bool = False
    rally: Rally | None = None


@frozen
class WrittenRoll:
    dice: DiceText
    results: Row[SmallNumber, Reference]
    add: Annotated[tuple[Reference, ...], Length(0, 20)] = ()
    range: Row[Annotated[Fraction, Between(0, 100_000)], SmallNumber] | None = None
    aspect: Frozen[Face, SmallNumber] = Factory(Frozen)
    modifiers: Frozen[ConditionOrTag, SmallNumber] = Factory(Frozen)
    natural: Frozen[int, Reference] = Factory(Frozen)
    reroll: Annotated[tuple[Reference, ...], Length(0, 50)] = ()
    times: Reference | None = None


@frozen
class WrittenEffect:
    counts_as: Outcome
    add: Annotated[Frozen[str, Annotated[int, Between(1, 1000)]], OwnNames()] = Factory(Frozen)
    then: Reference | None = None


class Addend(NamedTuple):
    """One item of a roll's `add`: a number, or a rating or counter and whose it is."""

    of: Literal["number", "gun", "vehicle", "firer", "target"]
    name: str
    by: int  # the number itself, or else 1 or -1


@frozen
class Definition:
    """The table of a written system. docs/writing-a-system.md says what each key means."""

    rolls: Annotated[Frozen[str, WrittenRoll], OwnNames(), Length(1, 10)]
    description: str = ""
    scale: Annotated[Frozen[Literal["inches", "cm", "mm"], Scale], Length(1, 1)] | None = None
    gun: Annotated[Frozen[str, GunRating], OwnNames(), Length(0, 10)] = Factory(Frozen)
    vehicle: Annotated[Frozen[str, VehicleRating], OwnNames(), Length(0, 10)] = Factory(Frozen)
    counters: Annotated[Frozen[str, Counter], OwnNames(), Length(0, 7)] = Factory(Frozen)
    effects: Annotated[Frozen[str, WrittenEffect], OwnNames(), Length(0, 30)] = Factory(Frozen)

    def __attrs_post_init__(self) -> None:
        for check in _CHECKS:
            if faults := [DataError(problem, key=key) for key, problem in check(self)]:
                raise DataError(faults[0].problem, key=faults[0].key, others=tuple(faults[1:]))

    @property
    def first(self) -> str:
        return next(iter(self.rolls))

    def result(self, text: str) -> str:
        """The roll, effect or outcome that some text names, however it is spelt."""
        return self.steps[spelt(text)]

    def after(self, name: str) -> list[str]:
        """All that may follow a roll or an effect."""
        if roll := self.rolls.get(name):
            named = [*roll.results.values(), *roll.natural.values()]
            return list(dict.fromkeys(map(self.result, named)))
        effect = self.effects.get(name)
        return [self.result(effect.then)] if effect and effect.then else []

    @property
    def counts(self) -> int:
        """The ways that a unit's counters can stand."""
        return prod(counter.most + 1 for counter in self.counters.values())

    @cached_property
    def ways(self) -> int:
        """The ways through the rolls."""

        @cache
        def onward(name: str) -> int:
            return sum(map(onward, self.after(name))) or 1

        return onward(self.first)

    @property
    def most_times(self) -> int:
        return min(MOST_TIMES, isqrt(MOST_WORK // (self.counts * self.ways)))

    def addends(self, roll: str, *of: str) -> list[Addend]:
        """What a roll adds: all of it, or only what is `of` the gun, the target and so on."""
        return [addend for addend in self._added[roll] if not of or addend.of in of]

    def added_by(self, effect: str) -> list[tuple[str, int]]:
        """Each counter that an effect adds to, and how much."""
        add = self.effects[effect].add if effect in self.effects else {}
        return [(self.addable[spelt(f"target.{name}")].name, n) for name, n in add.items()]

    @cached_property
    def times(self) -> Addend:
        times: Addend = self.addend(self.rolls[self.first].times or "1")
        return times

    @cached_property
    def outcomes(self) -> Frozen[str, Outcome]:
        own = ((name, effect.counts_as) for name, effect in self.effects.items())
        return Frozen((name, outcome) for name, outcome in own if name != outcome)

    @property
    def immobilises(self) -> bool:
        results = (name for roll in self.rolls for name in self.after(roll))
        return any((self.outcomes.get(name) or name) == Outcome.IMMOBILISED for name in results)

    @property
    def unit(self) -> str:
        return str(next(iter(self.scale or [""])))

    def addend(self, text: str) -> Any:
        """What an item of `add`, or `times`, stands for; or None."""
        signs = "+-\N{MINUS SIGN}"
        sign, rest = -1 if text[0] in signs[1:] else 1, text[text[0] in signs :].strip()
        if rest.isdecimal():
            return Addend("number", text, marked(sign * int(rest), origin_of(text)))
        found = self.addable.get(spelt(rest))
        return found and found._replace(by=sign)

    @cached_property
    def _added(self) -> dict[str, list[Addend]]:
        return {name: list(map(self.addend, roll.add)) for name, roll in self.rolls.items()}

    @cached_property
    def steps(self) -> dict[str, str]:
        """Each roll, effect and plain outcome, by our spelling of it."""
        return {spelt(name): name for name in (*PLAIN_RESULTS, *self.rolls, *self.effects)}

    @cached_property
    def addable(self) -> dict[str, Addend]:
        """Each rating and counter, by our spelling of it in `add`."""
        found = {name: Addend("gun", name, 1) for name in self.gun}
        found |= {name: Addend("vehicle", name, 1) for name in self.vehicle}
        for name in self.counters:
            found[f"firer.{name}"] = Addend("firer", name, 1)
            found[f"target.{name}"] = Addend("target", name, 1)
        return {spelt(text): addend for text, addend in found.items()}

    @property
    def gun_class(self) -> type:
        times = Between(0, self.most_times)
        bounds = (times if ("gun", name, 1) == self.times else SMALL for name in self.gun)
        return _made_class("GunRatings", tuple(zip(map(field_for, self.gun), bounds, strict=True)))

    @property
    def vehicle_class(self) -> type:
        return _made_class(
            "VehicleRatings", tuple((field_for(name), SMALL) for name in self.vehicle)
        )

    @cached_property
    def state_class(self) -> type[UnitState]:
        own = sorted(set(map(field_for, self.counters)) - set(SHARED_COUNTERS))
        fields = tuple((name, Between(0, MOST_COUNTS)) for name in own)
        return _made_class("CountedState", fields) if fields else UnitState


@cache
def _made_class(kind: str, bounds: tuple[tuple[str, Between], ...]) -> type:
    """A class for ratings or states. No module holds it, so a pickle says how to make it again."""
    if kind == "CountedState":
        count = attrs.fields(UnitState).hits.converter
        fields: Any = {name: attrs.field(default=0, converter=count) for name, _ in bounds}
        cls: Any = attrs.make_class(kind, fields, (UnitState,), frozen=True, repr=False)
    else:
        cls = attrs.make_class(kind, [name for name, _ in bounds], frozen=True)
    number = ByFace if kind == "VehicleRatings" else int
    cls.__annotations__ = {name: Annotated[number, between] for name, between in bounds}
    cls.__reduce__ = lambda self: (_remade, (kind, bounds, attrs.asdict(self, recurse=False)))
    return cls  # type: ignore[no-any-return]


def _remade(kind: str, bounds: tuple[tuple[str, Between], ...], values: Mapping[str, Any]) -> Any:
    return _made_class(kind, bounds)(**values)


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
