"""`Resolver`: what a caller asks of a rule system, and what its author writes.

Saving and opening need every system and the loader, which are built on this class. So those few
methods import what they need when they are called.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from inspect import isabstract
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

import attrs

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import distance
from hulldown.core.mappings import Frozen
from hulldown.core.ratings import NoRatings
from hulldown.core.shot import Shot, check_shot
from hulldown.core.state import Effect, Outcome, UnitState
from hulldown.core.values import Later
from hulldown.data import DATA, Data
from hulldown.dice.exact import TypedKey
from hulldown.dice.roller import ENDLESS, Roller, Thrower
from hulldown.dice.sources import Dice
from hulldown.engine.explaining import working_of
from hulldown.engine.matchup import LineMatchup, Matchup
from hulldown.engine.odds import Odds
from hulldown.engine.planner import Planner, SharedPlan
from hulldown.engine.result import Result
from hulldown.engine.returns import checked_effect, checked_recovery, own_state
from hulldown.engine.series import soonest, without_best
from hulldown.engine.working import Sheet, labelled
from hulldown.errors import DiceError, ShotError
from hulldown.numeric import Exact, exact, simplest
from hulldown.spelling import quoted

E = TypeVar("E", Gun, Vehicle)
R = TypeVar("R", bound="Resolver")
if TYPE_CHECKING:  # the defaults let an annotation say plain `Resolver`
    from importlib.resources.abc import Traversable

    import typing_extensions

    GunRatings = typing_extensions.TypeVar("GunRatings", default=Any)
    VehicleRatings = typing_extensions.TypeVar("VehicleRatings", default=Any)
else:
    GunRatings, VehicleRatings = TypeVar("GunRatings"), TypeVar("VehicleRatings")

Need = tuple[str, ...]  # a roll, what it needs, and the keys of the steps that this rests on
Rating = tuple[str, object]  # a label, and a value, a ByFace, a Row by range or a mapping
_DICE = "throw", "hits", "recover"
_LOOK_UPS = "plan", "aim", "firer_line", "target_line", "plan_from_lines"
# What each hook describes. A subclass that changes any of that does not inherit the hook.
_DESCRIBES = {
    **dict.fromkeys(["order_of_rolls", "needs", "boxes"], _DICE),
    "plan_parts": ("throw",),
    "gun_card": ("hits",),
    "sheet_charts": (*_LOOK_UPS, *_DICE, "needs"),
}


DicePart = tuple[Callable[[Any, Roller], Hashable], Hashable]  # the arguments of one `dice.part`
_ENTRIES = Gun, str, Vehicle
_WHOLE_SHOT = "plan", "rate_gun", "rate_vehicle", "rate_weapon", "rate_firer", "rate_target"


class Naming(NamedTuple):
    """What a pack's own system has, beyond its class and table."""

    name: str
    rated_as: str  # the name under which entries give its ratings
    derives: bool = False  # as `ratings="derived"`
    to_hit: str | Literal[False] | None = None


def _outdated(cls: type, hook: str, *methods: str) -> bool:
    """Whether a class has changed any of these methods since a whole system gave it the `hook`."""
    author = next(each for each in cls.__mro__ if hook in vars(each))
    if not issubclass(author, Resolver) or isabstract(author):
        return False
    return any(getattr(author, name, None) != getattr(cls, name, None) for name in methods)


@lru_cache(maxsize=64)
def _scale_key(table_class: type) -> str | None:
    keys = [key for key in attrs.fields_dict(table_class) if key.startswith("metres_per_")]
    return keys[0] if len(keys) == 1 else None


class Resolver(ABC, Generic[GunRatings, VehicleRatings]):
    """A rule system. Get one from `hulldown.resolver`, or write one by giving `plan` and `throw`.

    Threads may share one. It remembers nothing of a game: the caller keeps each unit's state.

    Attributes:
        table: The system's numbers.
        data: The guns, vehicles and conditions that it looks names up in.
        options: Those that it was set up with.
    """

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
    _lender: RollsToHit | None = None  # whose roll to hit it borrows

    # What a caller asks.

    def resolve(
        self, shot: Shot, dice: Dice | None = None, state: UnitState | None = None
    ) -> Result:
        """Roll one shot, and give what happened and why.

        Args:
            shot: Who fires at what.
            dice: Such as `RandomDice(seed)` or `ScriptedDice(faces)`. By default, unseeded ones.
            state: The target's harm so far. By default it is fresh.
        """
        planner = self._planner
        play, (shot, prior, planned) = Thrower(dice), _made_ready(planner, shot, state)
        word: Outcome | str = Outcome.NO_SHOT
        after = prior
        if planned and not prior.destroyed:
            word, after = checked_effect(self, self.throw(planned.plan, prior, play))
        outcome = word if type(word) is Outcome else self.outcomes[word]
        told = Later(working_of, planner, shot, prior, play.remarks)
        return Result(outcome, str(word), after, tuple(play.rolls), prior, told)

    def odds(self, shot: Shot, state: UnitState | None = None) -> Odds:
        """The exact odds of one `shot` at a target in this `state`, which by default is fresh."""
        planner = self._planner
        shot, prior, planned = _made_ready(planner, shot, state)
        return Odds(planner.chances(planned, prior), Later(working_of, planner, shot, prior, ()))

    def plan_for(self, shot: Shot) -> tuple[Hashable, ...]:
        """The plan of a `shot`, alone in a tuple, or () for no shot. Equal ones have equal odds."""
        planned = _made_ready(self._planner, shot, None)[2]
        return TypedKey([planned.plan]) if planned else ()

    def end_turn(self, state: UnitState, dice: Dice | None = None) -> UnitState:
        """A unit's `state` after its rolls between turns, such as a rally, with these `dice`."""
        return recovered(self, own_state(self, state), Thrower(dice))

    def verify(self, record: Mapping[str, Any]) -> Result:
        """The result of a `record`, or a `DataError` unless it is just what these rules give.

        Unlike `replay`, it does not trust the record's options or its embedded entries.
        """
        from hulldown.saved.replay import verified

        return verified(self, record)

    def to_dict(self) -> dict[str, Any]:
        """The system, its options, the edition and how your data differs from it, for JSON."""
        from hulldown.saved.rules import saved_rules

        return saved_rules(self)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Resolver:
        """The rules that `to_dict` has `saved`, under their own edition. It reads no file of yours.

        A plug-in must be installed or registered, or else be the class that this is called on.
        """
        from hulldown.saved.rules import opened_rules

        return opened_rules(saved, cls)

    # What an author writes: the rule.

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

    def plan_parts(self, plan: Any) -> Iterable[DicePart]:
        """If `throw` only hands the pieces of a `plan` to `dice.part`, the arguments of each call.

        Plans whose parts have the same odds then share the odds of the whole throw.
        """
        return ()

    def usual_lender(self) -> str | None:
        """For a system that starts from a hit, the one whose roll to hit its table asks for."""
        return None

    def derive_gun(self, gun: Gun, shell: Shell) -> GunRatings:
        """Work out a `gun_class` from the figures of a `gun` that fires this `shell`."""
        return self.gun_class()  # type: ignore[no-any-return]

    def derive_vehicle(self, vehicle: Vehicle) -> VehicleRatings:
        """Work out a `vehicle_class` from the figures of a `vehicle`."""
        return self.vehicle_class()  # type: ignore[no-any-return]

    def given_for_round(self, gun: Gun, shell: Shell) -> Mapping[str, Any]:
        """Of the ratings that a `gun` gives outright, those that serve this `shell`."""
        return self.given(gun)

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

    # What a rule may call.

    def metres(self, units: float | Fraction) -> Exact:
        """A distance of so many `units` on the table, such as inches, as a range for a `Shot`."""
        return simplest(Fraction(exact(distance(units)) * exact(self.unit_m)))

    def rate_gun(self, gun: Gun | str, shell: Shell) -> GunRatings:
        """The ratings of a `gun` that fires this `shell`: any given outright, the rest derived."""
        if not isinstance(gun, _ENTRIES) or not isinstance(shell, str):
            raise ShotError(f"rate_gun takes a gun and a round, not {quoted((gun, shell))}")
        return self._planner.rated(Gun, gun, shell, id(gun), True)  # type: ignore[no-any-return]

    def rate_vehicle(self, vehicle: Vehicle | str) -> VehicleRatings:
        """The ratings of a `vehicle`: any that are given outright, and the rest derived."""
        if type(vehicle) is not Vehicle and not isinstance(vehicle, _ENTRIES):
            raise ShotError(f"rate_vehicle takes a vehicle, not {quoted(vehicle)}")
        return self._planner.rated(Vehicle, vehicle, None, id(vehicle), True)  # type: ignore[no-any-return]

    def rate_weapon(self, shot: Matchup) -> GunRatings:
        """The ratings of the gun and round of a `shot`."""
        gun, shell = shot.weapon
        if type(shot) is not LineMatchup:
            return self.rate_gun(gun, shell)
        return self._planner.rated(Gun, gun, shell, id(gun), False)  # type: ignore[no-any-return]

    def rate_firer(self, shot: Matchup) -> GunRatings | VehicleRatings:
        """The ratings of the firer of a `shot`: a vehicle's own, or a towed gun's."""
        firer = shot.firer
        return self.rate_weapon(shot) if isinstance(firer, Gun) else self._rate_in(shot, firer)

    def rate_target(self, shot: Matchup) -> VehicleRatings:
        """The ratings of the target of a `shot`."""
        return self._rate_in(shot, shot.target)

    def _rate_in(self, shot: Matchup, vehicle: Vehicle) -> VehicleRatings:
        if type(shot) is not LineMatchup:
            return self.rate_vehicle(vehicle)
        return self._planner.rated(Vehicle, vehicle, None, id(vehicle), False)  # type: ignore[no-any-return]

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

    @property
    def uses_given(self) -> bool:
        """Whether ratings that are given outright count. Under `ratings="derived"` they do not."""
        derives = self._from_pack and self._from_pack.derives
        return not derives and self.options.get("ratings") != "derived"

    def given(self, entry: Gun | Vehicle) -> Frozen[str, Any]:
        """The ratings that an `entry` gives outright for this system."""
        return (self.uses_given and entry.ratings.get(self._rated_as)) or Frozen()

    def as_shipped(self, entry: E) -> E:
        """The `entry` of this id as the edition ships it, before any pack; or else itself."""
        from hulldown.packs.editions import shipped

        return shipped(self.data.edition).namesake(entry) or entry

    def state_of(self, state: UnitState | None) -> UnitState:
        """A caller's `state`, checked, as the system's own class. None is a fresh unit."""
        return self._planner.fresh if state is None else own_state(self, state)

    def roller(self, dice: Dice | None) -> Roller:
        """A caller's `dice`, checked, for a roll that is no part of a shot."""
        return Thrower(dice)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for hook, methods in _DESCRIBES.items():
            if _outdated(cls, hook, *methods):
                setattr(cls, hook, getattr(Resolver, hook))
        # Each of the seven has a shipped table that is named after it.
        if cls.__module__.startswith("hulldown.systems.") and "name" in vars(cls):
            cls.table_file = DATA / f"tables/{cls.name}.yaml"

    def __init__(self, table: Any, data: Data, options: Frozen[str, Any]) -> None:
        self.table, self.data, self.options = table, data, options

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self, by_lines=self._plans_by_lines())

    def _plans_by_lines(self) -> bool:
        return False

    @property
    def _rated_as(self) -> str:
        return self._from_pack.rated_as if self._from_pack else self.name

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("table", "data", "options") and "_planner" in vars(self):
            # The caches were filled under the old value. They stay with a copy that keeps it,
            # since earlier results have yet to work out their explanations from them.
            before = object.__new__(type(self))
            vars(before).update(vars(self))
            vars(self).pop("_planner").rules = before
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        from hulldown.saved.rules import pickled

        return pickled(self)

    def __str__(self) -> str:
        return labelled(self.name, self.options)

    def __repr__(self) -> str:
        return f"<Resolver {self}>"


class RollsToHit(Resolver[GunRatings, VehicleRatings]):
    """A `Resolver` whose roll to hit stands apart, so that another can borrow it with `to_hit=`.

    It defines `aim` and `hits` as well, and has a `table`, `data` and `options` as any other does.
    """

    @abstractmethod
    def aim(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """The part of `plan` that the roll to hit needs, for this `shot` and on this `sheet`."""

    @abstractmethod
    def hits(self, aim: Any, dice: Roller) -> int:
        """The part of `throw` that counts the hits, from what `aim` returned and the `dice`."""


class ReadsLines(Resolver[GunRatings, VehicleRatings]):
    """A `Resolver` that reads a line for the firer and one for the target, and crosses them.

    It defines `firer_line`, `target_line` and `plan_from_lines` in place of `plan`, and each is
    worked out once for all the shots that share it. It has a `table`, `data` and `options`.
    """

    @abstractmethod
    def firer_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """Look up what the firer brings, as a small hashable value; or raise `NoShot`.

        Args:
            shot: Only its firer, gun, round, `firer_state` and range may be read.
            sheet: Where to write each number down, and to read the conditions.
        """

    @abstractmethod
    def target_line(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """Look up what the target brings, as a small hashable value; or raise `NoShot`.

        Args:
            shot: Only its target, aspect and face may be read.
            sheet: Where to write each number down, and to read the conditions.
        """

    @abstractmethod
    def plan_from_lines(self, firer: Any, target: Any, sheet: Sheet) -> Hashable:
        """Cross the two lines, and return the plan that `throw` gets; or raise `NoShot`.

        Args:
            firer, target: The two lines. It may read nothing else but `self.table`.
            sheet: Where to write each number down. Conditions are read in the lines, not here.
        """

    def plan(self, shot: Matchup, sheet: Sheet) -> Hashable:
        """The plan of a `shot` from its two lines, with all the working on one `sheet`."""
        firer = self.firer_line(shot, sheet)
        return self.plan_from_lines(firer, self.target_line(shot, sheet), sheet)

    def _plans_by_lines(self) -> bool:
        """Not if a subclass overrides something that is free to read the whole shot."""
        cls = type(self)
        usual = all(getattr(cls, name) is getattr(ReadsLines, name) for name in _WHOLE_SHOT)
        return usual and not _outdated(cls, "firer_line", "aim")


def named(rules: R, naming: Naming | None) -> R:
    """New rules, under the name that a pack gave them, if any."""
    if naming:
        rules.name, rules._from_pack = naming.name, naming
    return rules


def _made_ready(
    planner: Planner, shot: Shot, state: UnitState | None
) -> tuple[Shot, UnitState, SharedPlan | None]:
    """A caller's shot, with a gun and round in place of "best"; the target's state; the plan."""
    prior = planner.fresh if state is None else own_state(planner.rules, state)
    harm, given = check_shot(shot).firer_state, shot.conditions
    # Under most rules, a harmed firer that still has its guns shoots as a fresh one does.
    if harm is not None and not planner.reads_harm and type(harm) is type(prior):
        harm = harm if harm.turret_disabled or harm.out_of_action or not harm.can_fire else None
    firer = planner.firer(shot.firer, shot.gun, shot.ammo, harm, given)
    target = planner.target(shot.target, shot.aspect, given)
    if choices := firer.choices(target):
        firer = soonest(planner, shot, choices, target, prior)
    planned = planner.meeting(firer.line(shot.range_m), target.line)
    if planner.reads_harm and harm is not shot.firer_state:  # as that line has just shown
        return _made_ready(planner, shot, state)
    return without_best(shot, firer.asked) if shot.gun or shot.ammo else shot, prior, planned


def recovered(rules: Resolver, state: UnitState, dice: Roller) -> UnitState:
    """A unit after its rolls between turns. One that is out of action makes none."""
    if state.out_of_action:
        return state
    try:
        return checked_recovery(rules, rules.recover(state, dice))
    except (DiceError, RecursionError) as error:
        if isinstance(error, DiceError) and str(error) != ENDLESS:
            raise
        raise DiceError(f"{rules.name}: recover never ends: {ENDLESS}") from None


Rules = Resolver | type[Resolver] | str


def as_rules(rules: object) -> Resolver:
    """A caller's rules, for which a system's name or class may stand."""
    if isinstance(rules, Resolver):
        return rules
    if not isinstance(rules, str | type):
        forms = "a system's name, or what hulldown.resolver(name) returns"
        raise ShotError(f"rules are {forms}, not {quoted(rules)}")
    from hulldown.set_up import by_name

    return by_name(rules)
