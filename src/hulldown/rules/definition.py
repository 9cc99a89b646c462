"""A system written in YAML: its keys, what its names stand for, and its classes."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from math import isqrt, prod
from typing import Annotated, Any, Literal, NamedTuple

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
from hulldown.core.state import Outcome, UnitState
from hulldown.spelling import spelt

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
