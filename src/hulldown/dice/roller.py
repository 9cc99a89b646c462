"""What a rule may ask of the dice, and the roller that answers by throwing them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import starmap
from operator import gt, lt
from typing import TypeVar

from attrs import frozen

from hulldown.dice.sources import Dice, faces_from
from hulldown.errors import DiceError

Numbers = TypeVar("Numbers", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)
Thrown = tuple[str, int, tuple[int, ...]]  # a Roll, as a tuple: far quicker to make
# A line from `say` or `note`: how many rolls came before it, its template, and the values for that.
Remark = tuple[int, str, tuple[object, ...], dict[str, object]]

MOST_ROLLS = 200
MOST_DICE = 30
MOST_IN_A_POOL = 40
MOST_SIDES = 1000
ENDLESS = f"it rolls more than {MOST_ROLLS} times in one shot; give its rerolls a limit"


class Pairs(list[tuple[int, int]]):
    def __str__(self) -> str:
        return ", ".join(f"{our} v {their}" for our, their in self)


class Roller(ABC):
    """The dice as `throw` sees them. One kind rolls, and another tries every branch for odds."""

    __slots__ = ()

    @abstractmethod
    def roll(self, label: str, sides: int, count: int = 1) -> int:
        """The total of `count` dice with so many `sides`. The `label` says what they are for."""

    def successes(
        self,
        label: str,
        sides: int,
        count: int,
        needs: int,
        *,
        worth: Mapping[int, int] | None = None,
        reroll: Collection[int] = (),
    ) -> int:
        """Throw a pool, and count its successes. The odds branch on that number, not on the faces.

        Args:
            label: What the dice are for.
            sides, count: The sides of each die, and how many dice there are, from 0 to 40.
            needs: A die succeeds on this or more.
            worth: By face, the successes that it counts as, whatever is needed.
            reroll: A die that shows one of these faces is thrown once more.
        """
        check_dice(sides, count, MOST_IN_A_POOL)
        own, faces = worth or {}, range(1, sides + 1)
        if not all(face in faces for face in (*own, *reroll)):
            raise DiceError(f"worth and reroll take faces, from 1 to {sides}")
        worths = tuple([own.get(face, int(face >= needs)) for face in faces])
        total = self._pool(label, count, worths, frozenset(reroll))
        self.note("needing {}+, successes: {successes}", needs, successes=total)
        return total

    @abstractmethod
    def _pool(self, label: str, count: int, worths: tuple[int, ...], reroll: frozenset[int]) -> int:
        """What the dice are worth in all. `worths` has a number for each face."""

    @abstractmethod
    def pair_off(self, ours: tuple[str, int], theirs: tuple[str, int], sides: int) -> int:
        """Throw two pools, sort them and pair them from the top: the pairs won less the pairs lost.

        Args:
            ours, theirs: Each pool, as its label and its number of dice.
            sides: The sides of every die.
        """

    @abstractmethod
    def part(self, procedure: Callable[[Numbers, Roller], Value], numbers: Numbers) -> Value:
        """Call `procedure(numbers, dice)` as one step of a throw, and give its value.

        The odds work a step out once and merge its equal values, so repeated steps do not multiply.

        Args:
            procedure: It may depend on nothing but its arguments and the table.
            numbers: One hashable value, such as a tuple.
        """

    @abstractmethod
    def say(self, template: str, *values: object) -> None:
        """Add a line to the explanation: the `template`, formatted with the `values`."""

    @abstractmethod
    def note(self, template: str, /, *values: object, **steps: object) -> None:
        """Add a line to the explanation: the `template`, formatted with the `values` and `steps`.

        Each of those named values also becomes a step of the result, with its name as the key.
        """


@frozen
class Roll:
    """One throw: its `label` says what for, and `faces` what each die of so many `sides` showed."""

    label: str
    sides: int
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        """The sum of the faces."""
        return sum(self.faces)

    @property
    def dice(self) -> str:
        """As a rulebook writes it: d10, or 2d6."""
        return f"{len(self.faces) if len(self.faces) != 1 else ''}d{self.sides}"


def check_dice(sides: int, count: int, most: int = MOST_DICE) -> None:
    if not (1 <= sides <= MOST_SIDES and 0 <= count <= most):
        limit = f"up to {most} dice of 1 to {MOST_SIDES} sides"
        raise DiceError(f"cannot throw {count}d{sides}: a roll is {limit}")


class Thrower(Roller):
    """Throws the dice, and keeps the record."""

    __slots__ = ("_faces", "remarks", "rolls")

    def __init__(self, source: Dice | None) -> None:
        self._faces = faces_from(source)
        self.rolls: list[Thrown] = []
        self.remarks: list[Remark] = []

    def _throw(self, label: str, sides: int, count: int) -> tuple[int, ...]:
        if len(self.rolls) >= MOST_ROLLS:
            raise DiceError(ENDLESS)
        faces = self._faces(label, sides, count)
        self.rolls.append((label, sides, faces))
        return faces

    def roll(self, label: str, sides: int, count: int = 1) -> int:
        if count != 1 or not 1 <= sides <= MOST_SIDES:
            check_dice(sides, count)
        return sum(self._throw(label, sides, count))

    def _pool(self, label: str, count: int, worths: tuple[int, ...], reroll: frozenset[int]) -> int:
        first = self._throw(label, len(worths), count) if count else ()
        faces = [face for face in first if face not in reroll]
        if again := count - len(faces):
            faces += self._throw(f"{label}, again", len(worths), again)
        return sum([worths[face - 1] for face in faces])

    def pair_off(self, ours: tuple[str, int], theirs: tuple[str, int], sides: int) -> int:
        check_dice(sides, ours[1])
        check_dice(sides, theirs[1])
        pools = (sorted(self._throw(label, sides, n), reverse=True) for label, n in (ours, theirs))
        pairs = Pairs(zip(*pools, strict=False))
        won, lost = sum(starmap(gt, pairs)), sum(starmap(lt, pairs))
        self.note("{}: {won} won, {lost} lost", pairs, won=won, lost=lost)
        return won - lost

    def part(self, procedure: Callable[[Numbers, Roller], Value], numbers: Numbers) -> Value:
        return procedure(numbers, self)

    def say(self, template: str, *values: object) -> None:
        self.remarks.append((len(self.rolls), template, values, {}))

    def note(self, template: str, /, *values: object, **steps: object) -> None:
        self.remarks.append((len(self.rolls), template, values, steps))
