"""What a system's YAML may hold. docs/writing-a-system.md says what each key means."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from attrs import Factory, frozen

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import Face
from hulldown.core.mappings import Frozen, Row
from hulldown.core.schema import (
    Between,
    Length,
    Metres,
    Millimetres,
    OwnNames,
    Pattern,
    Scale,
    TableRange,
    TestWord,
)
from hulldown.core.state import Outcome
from hulldown.numeric import Exact

USUAL_RANGE_M = 500  # at which a rating is read from penetration
MOST_TOTAL = 120  # of one roll's dice
MOST_COUNTS = 200  # the ways that a unit's counters can stand
SMALL = Between(-1000, 1000)

SmallNumber = Annotated[int, SMALL]
Reference = Annotated[str, Pattern(r".{1,60}", "a name or a whole number")]
Terms = Annotated[tuple[Reference, ...], Length(0, 20)]
DiceText = Annotated[str, Pattern(r"\d{0,4} ?[dD]\d{1,4}", "d6 or 2d6")]
Bands = Row[Millimetres, SmallNumber]


@lru_cache(maxsize=256)
def dice_in(text: str) -> tuple[int, int]:
    """The sides and the count of such as `2d6`."""
    count, sides = text.lower().split("d")
    return int(sides), int(count.strip() or 1)


@lru_cache(maxsize=1024)
def field_for(name: str) -> str:
    """A rating's or counter's name in Python: `morale hits` is `morale_hits`."""
    return "_".join(name.replace("-", " ").split())


@frozen
class GunRating:
    from_: Literal["penetration", "calibre"] | None = None
    bands: Bands | None = None
    default: SmallNumber | None = None
    at_m: Metres | None = None
    ranges: Annotated[tuple[TableRange, ...], Length(1, 20)] | None = None

    @property
    def range_m(self) -> Exact:
        """Where it is read, if it has no `ranges`."""
        return USUAL_RANGE_M if self.at_m is None else self.at_m

    def figure(self, gun: Gun, shell: Shell, range_m: Exact) -> Exact:
        return gun.calibre_mm if self.from_ == "calibre" else gun.ammo[shell].at(range_m)


@frozen
class VehicleRating:
    from_: Literal["protection", "hull", "turret"] | None = None
    bands: Bands | None = None
    default: SmallNumber | None = None

    def figure(self, vehicle: Vehicle, face: Face) -> Exact:
        if self.from_ == "protection":
            return vehicle.protection_mm(face)
        return vehicle.plate(face, turret=self.from_ == "turret").effective_mm


@frozen
class Rally:
    dice: DiceText | None = None
    needs: Annotated[int, Between(1, MOST_TOTAL)] | None = None
    takes: Annotated[str, Pattern(r"(?i)all|[1-9]\d{0,2}", "all or 2")] = "1"


@frozen
class Counter:
    most: Annotated[int, Between(1, MOST_COUNTS - 1)]
    destroys: bool | str = False
    stops: tuple[Literal["fire", "move"], ...] = ()
    rally: Rally | None = None


@frozen
class WrittenRoll:
    instead: Annotated[Frozen[TestWord, Reference], Length(0, 20)] = Factory(Frozen)
    times: Terms | None = None
    dice: DiceText | None = None
    count: Terms | None = None
    needs: Terms | None = None
    add: Terms | None = None
    range: Row[Annotated[Fraction, Between(0, 100_000)], SmallNumber] | None = None
    aspect: Frozen[Face, SmallNumber] = Factory(Frozen)
    modifiers: Frozen[TestWord, SmallNumber] = Factory(Frozen)
    least: SmallNumber | None = None
    most: SmallNumber | None = None
    natural: Frozen[int, Reference] = Factory(Frozen)
    reroll: Annotated[tuple[Reference, ...], Length(0, 50)] = ()
    results: Row[SmallNumber, Reference] | None = None
    then: Reference | None = None

    def bounded(self, total: int) -> int:
        if self.least is not None and total < self.least:
            return int(self.least)
        return int(self.most) if self.most is not None and total > self.most else total

    def result_of(self, total: int) -> str:
        return self.results.reached(total) if self.results else self.then or ""


@frozen
class WrittenEffect:
    counts_as: Outcome
    add: Annotated[Frozen[str, Terms], OwnNames()] = Factory(Frozen)
    then: Reference | None = None


@frozen
class Keys:
    rolls: Annotated[Frozen[str, WrittenRoll], OwnNames(), Length(1, 20)]
    description: str = ""
    scale: Annotated[Frozen[Literal["inches", "cm", "mm"], Scale], Length(1, 1)] | None = None
    gun: Annotated[Frozen[str, GunRating], OwnNames(), Length(0, 10)] = Factory(Frozen)
    vehicle: Annotated[Frozen[str, VehicleRating], OwnNames(), Length(0, 10)] = Factory(Frozen)
    counters: Annotated[Frozen[str, Counter], OwnNames(), Length(0, 7)] = Factory(Frozen)
    effects: Annotated[Frozen[str, WrittenEffect], OwnNames(), Length(0, 30)] = Factory(Frozen)

    @property
    def unit(self) -> str:
        return str(next(iter(self.scale or [""])))

    @cached_property
    def outcomes(self) -> Frozen[str, Outcome]:
        own = ((name, effect.counts_as) for name, effect in self.effects.items())
        return Frozen((name, outcome) for name, outcome in own if name != outcome)
