"""What a system's author writes, and the checks on what it gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from importlib.resources.abc import Traversable
from inspect import isabstract
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import attrs

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.mappings import Frozen
from hulldown.core.ratings import NoRatings
from hulldown.core.state import SEVERITY, Effect, Outcome, SavedState, UnitState
from hulldown.data import DATA, Data
from hulldown.dice.roller import Roller
from hulldown.errors import DataError, ShotError
from hulldown.numeric import Exact
from hulldown.rules.matchup import Matchup
from hulldown.rules.sheet import Sheet
from hulldown.spelling import quoted, unknown

S = TypeVar("S", bound="System")
if TYPE_CHECKING:  # the defaults let an annotation say plain `Resolver`
    import typing_extensions

    GunRatings = typing_extensions.TypeVar("GunRatings", default=Any)
    VehicleRatings = typing_extensions.TypeVar("VehicleRatings", default=Any)
else:
    GunRatings, VehicleRatings = TypeVar("GunRatings"), TypeVar("VehicleRatings")

Need = tuple[str, ...]  # a roll, what it needs, and the keys of the steps that this rests on
Rating = tuple[str, object]  # a label, and a value, a ByFace, a Row by range or a mapping
_DICE = "throw", "hits", "recover"
_LOOK_UPS = "plan", "aim", "firer_line", "target_line", "plan_from_lines"
# What each hook puts into words. A subclass that changes any of that does not inherit the hook.
_DESCRIBES = {
    **dict.fromkeys(["order_of_rolls", "needs", "boxes"], _DICE),
    "gun_card": ("hits",),
    "sheet_charts": (*_LOOK_UPS, *_DICE, "needs"),
}


class Naming(NamedTuple):
    """What a pack's own system has, beyond its class and table."""

    name: str
    rated_as: str  # the name under which entries give its ratings
    derives: bool = False  # as `ratings="derived"`
    to_hit: str | Literal[False] | None = None


@lru_cache(maxsize=64)
def _scale_key(table_class: type) -> str | None:
    keys = [key for key in attrs.fields_dict(table_class) if key.startswith("metres_per_")]
    return keys[0] if len(keys) == 1 else None


class System(ABC, Generic[GunRatings, VehicleRatings]):
    """The part of `Resolver` that a system's author writes."""

    name: str
    table_file: ClassVar[Traversable | None] = None
    table_class: ClassVar[type] = NoRatings
    gun_class: ClassVar[type] = NoRatings
    vehicle_class: ClassVar[type] = NoRatings
    state_class: ClassVar[type[UnitState]] = UnitState
    outcomes: ClassVar[Mapping[str, Outcome]] = Frozen()  # its own words, and what each counts as
    starts_from_hit: ClassVar[bool] = False
    takes_stands: ClassVar[bool] = False
    takes_guns: ClassVar[bool] = False  # as targets
    unit: ClassVar[str] = ""  # what `unit_m` measures, such as "inches" or "mm"
    _from_pack: Naming | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for hook, methods in _DESCRIBES.items():
            if outdated(cls, hook, *methods):
                setattr(cls, hook, getattr(System, hook))
        # Each of the seven has a shipped table that is named after it.
        if cls.__module__.startswith("hulldown.resolvers.") and "name" in vars(cls):
            cls.table_file = DATA / f"tables/{cls.name}.yaml"

    def __init__(self, table: Any, data: Data, options: Frozen[str, Any]) -> None:
        self.table, self.data, self.options = table, data, options

    @property
    def unit_m(self) -> Exact:
        """The metres in one `unit`. By default, the table's key that starts with `metres_per_`."""
        if self.unit == "m":
            return 1
        if self.unit and (key := _scale_key(self.table_class)):
            return getattr(self.table, key)  # type: ignore[no-any-return]
        raise ShotError(f"{self.name} measures no ranges, so it has no table unit")

    @property
    def inch_m(self) -> Exact | None:
        """The metres in an inch on the table, if the system has a ground scale."""
        per_inch = {"inches": Fraction(1), "cm": Fraction("2.54"), "mm": Fraction("25.4")}
        return per_inch[self.unit] * self.unit_m if self.unit in per_inch else None

    @abstractmethod
    def plan(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """Look up the numbers that the dice need, and return them as a small hashable value.

        Raise `NoShot` if there is nothing to throw.

        Args:
            shot: Who fires what at whom.
            sheet: Where to write each number down, and to read the conditions.
        """

    @abstractmethod
    def throw(self, plan: Any, state: Any, dice: Roller) -> Effect:
        """Throw the dice, and return an outcome and the target's new state.

        It is rerun down every branch for the odds, so it may read nothing but its arguments and
        `self.table`.

        Args:
            plan: What the method `plan` returned.
            state: The target before the shot.
            dice: What to roll with.
        """

    def recover(self, state: Any, dice: Roller) -> UnitState:
        """The rolls between turns: the new `state` of a unit in action, after its `dice`."""
        return state  # type: ignore[no-any-return]

    # On paper. Where one of these gives nothing, it is worked out from the dice and the ratings.

    def order_of_rolls(self) -> Iterable[str]:
        """A few lines that tell a player how to fire. A roll to hit, if any, is the first."""
        return ()

    def needs(self, plan: Any) -> Iterable[Need]:
        """What each roll of a `plan` needs, for a play sheet: ("to hit, d6", "4+", "needed").

        After the roll and its number come the keys of the steps whose origins it is marked with.
        """
        return ()

    def vehicle_card(self, vehicle: Vehicle) -> Iterable[Rating]:
        """The (label, value) lines on a card for a `vehicle` as a target."""
        return ()

    def gun_card(self, gun: Gun, shell: Shell) -> Iterable[Rating]:
        """The (label, value) lines on a card for one `shell` of a `gun`. A roll to hit is first."""
        return ()

    def boxes(self, vehicle: Vehicle) -> Mapping[str, int] | None:
        """The harm to tick off on the card of a `vehicle`: the most that each field reaches."""
        return None

    def sheet_charts(self) -> Iterable[Rating]:
        """How to use the numbers, the modifiers, and the system's own tables, as (label, value)."""
        return ()

    def sheet_gun(self, shot: Matchup) -> Iterable[Rating]:
        """The columns for the firer and round of a `shot`. By default, its `gun_card`."""
        return self.gun_card(*shot.weapon)

    def sheet_target(self, shot: Matchup) -> Iterable[Rating]:
        """The columns for the target and aspect of a `shot`. By default, its `vehicle_card`."""
        return self.vehicle_card(shot.target)

    def sheet_cross(self, plan: Any) -> Iterable[Need]:
        """What to print of a `plan` at point-blank range, in a table of guns against targets."""
        return ()

    def given_for_round(self, gun: Gun, shell: Shell) -> Mapping[str, Any]:
        """Of the ratings that a `gun` gives outright, those that serve this `shell`."""
        return self.given(gun)

    def usual_lender(self) -> str | None:
        """For a system that starts from a hit, the one whose roll to hit its table asks for."""
        return None

    def derive_gun(self, gun: Gun, shell: Shell) -> GunRatings:
        """Work out a `gun_class` from the figures of a `gun` that fires this `shell`."""
        return self.gun_class()  # type: ignore[no-any-return]

    def derive_vehicle(self, vehicle: Vehicle) -> VehicleRatings:
        """Work out a `vehicle_class` from the figures of a `vehicle`."""
        return self.vehicle_class()  # type: ignore[no-any-return]

    @property
    def uses_given(self) -> bool:
        """Whether ratings that are given outright count. Under `ratings="derived"` they do not."""
        derives = self._from_pack and self._from_pack.derives
        return not derives and self.options.get("ratings") != "derived"

    def given(self, entry: Gun | Vehicle) -> Frozen[str, Any]:
        """The ratings that an `entry` gives outright for this system."""
        return (self.uses_given and entry.ratings.get(rated_name(self))) or Frozen()

    @classmethod
    def cautions(
        cls, table: Any, before: Gun | Vehicle | None, after: Gun | Vehicle
    ) -> Iterable[str]:
        """Warnings for `load` to give about an entry that a pack has changed or added.

        To refuse the load, raise a `DataError`.

        Args:
            table: The system's table.
            before, after: The entry as it was, or None if it is new; and as it is now.
        """
        return ()

    def admit(self, entry: Gun | Vehicle) -> None:
        """Raise `ShotError` for an `entry` that this system has no rule for."""
        if isinstance(entry, Vehicle) and entry.stand and not self.takes_stands:
            raise ShotError(f"{self.name} is for vehicles, and {entry.id} is a generic stand")


def outdated(cls: type, hook: str, *methods: str) -> bool:
    """Whether a class has changed any of these methods since a whole system gave it the `hook`."""
    author = next(each for each in cls.__mro__ if hook in vars(each))
    if not issubclass(author, System) or isabstract(author):
        return False
    return any(getattr(author, name, None) != getattr(cls, name, None) for name in methods)


class Lender(System[GunRatings, VehicleRatings]):
    """The part of `RollsToHit` that its author writes."""

    @abstractmethod
    def aim(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """The part of `plan` that the roll to hit needs, for this `shot` and on this `sheet`."""

    @abstractmethod
    def hits(self, aim: Any, dice: Roller) -> int:
        """The part of `throw` that counts the hits, from what `aim` returned and the `dice`."""


def named(rules: S, naming: Naming | None) -> S:
    """New rules, under the name that a pack gave them, if any."""
    if naming:
        rules.name, rules._from_pack = naming.name, naming
    return rules


def rated_name(rules: System) -> str:
    return rules._from_pack.rated_as if rules._from_pack else rules.name


def check_starts_from_hit(rules: System) -> None:
    if not rules.starts_from_hit:
        raise DataError(f"{rules.name} has its own roll to hit; drop to_hit")


def check_lending(rules: System, lender: System) -> Lender:
    """The lender, if these rules can borrow its roll to hit."""
    check_starts_from_hit(rules)
    if not isinstance(lender, Lender):
        fit = "command-decision, d10-location or tanks"
        raise DataError(f"{lender.name} has no separate roll to hit; to_hit takes {fit}")
    if not issubclass(rules.state_class, lender.state_class):
        raise DataError(f"{lender.name} aims by states that {rules.name} does not keep")
    return lender


def checked_outcomes(rules: System) -> Mapping[str, Outcome]:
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


def own_state(rules: System, state: object) -> UnitState:
    """A caller's state as the system's own class. None is a fresh unit."""
    cls = rules.state_class
    if type(state) is cls:
        return state
    if state is None:
        return cls()
    if not isinstance(state, UnitState):
        raise ShotError(f"state is a UnitState, such as result.state; got {quoted(state)}")
    if isinstance(state, SavedState):
        return cls.from_dict(state.to_dict())
    if not issubclass(cls, type(state)):
        theirs = f"{type(state).__name__}, which is another system's"
        raise ShotError(f"{rules.name} keeps its states in {cls.__name__}, not in {theirs}")
    return cls(**{f.alias: getattr(state, f.name) for f in attrs.fields(type(state)) if f.init})


def checked_effect(rules: System, effect: Any) -> Effect:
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


def checked_recovery(rules: System, state: Any) -> UnitState:
    """What `recover` returned, if it is one of the system's states."""
    if type(state) is not rules.state_class:
        wanted = rules.state_class.__name__
        raise DataError(f"{rules.name}: recover must return a {wanted}, not {quoted(state)}")
    return state
