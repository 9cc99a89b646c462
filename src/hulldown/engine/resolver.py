"""What every system gets: shots rolled, exact odds, the end of a turn, and ratings."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from hulldown.core.armoury import Gun, Shell, Vehicle
from hulldown.core.geometry import distance
from hulldown.core.shot import Shot, check_shot
from hulldown.core.state import Outcome, UnitState
from hulldown.core.values import Later
from hulldown.dice.exact import TypedKey
from hulldown.dice.roller import ENDLESS, Roller, Thrower
from hulldown.dice.sources import Dice
from hulldown.engine.explaining import working_of
from hulldown.engine.planner import Planned, Planner
from hulldown.engine.replay import Result, verified
from hulldown.engine.saving import opened_rules, saved_rules
from hulldown.engine.series import soonest, without_best
from hulldown.engine.setup import BorrowedHit, halves
from hulldown.errors import DiceError, ShotError
from hulldown.numeric import Exact, exact, simplest
from hulldown.packs.editions import shipped
from hulldown.results.odds import Odds
from hulldown.results.working import labelled
from hulldown.rules.lines import LineSystem
from hulldown.rules.matchup import Half, Matchup
from hulldown.rules.system import (
    GunRatings,
    Lender,
    Naming,
    System,
    VehicleRatings,
    checked_effect,
    checked_recovery,
    named,
    outdated,
    own_state,
)
from hulldown.saved.difference import Difference, data_with, difference_of
from hulldown.spelling import quoted

E = TypeVar("E", Gun, Vehicle)
_ENTRIES = Gun, str, Vehicle
_WHOLE_SHOT = "plan", "rate_gun", "rate_vehicle", "rate_firer", "rate_target"


class Resolver(System[GunRatings, VehicleRatings]):
    """A rule system. Get one from `hulldown.resolver`, or write one by giving `plan` and `throw`.

    Threads may share one. It remembers nothing of a game: the caller keeps each unit's state.

    Attributes:
        table: The system's numbers.
        data: The guns, vehicles and conditions that it looks names up in.
        options: Those that it was set up with.
    """

    @cached_property
    def _planner(self) -> Planner:
        own_odds = type(self).odds is not Resolver.odds
        return Planner(self, own_odds=own_odds, by_lines=plans_by_lines(self))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("table", "data", "options") and "_planner" in vars(self):
            # The caches were filled under the old value. They stay with a copy that keeps it,
            # since earlier results have yet to work out their explanations from them.
            before = object.__new__(type(self))
            vars(before).update(vars(self))
            vars(self).pop("_planner").rules = before
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        saved = type(self), self.table, difference_of(self.data), self.options, self._from_pack
        return _unpickled_rules, saved  # the caches stay behind

    def __str__(self) -> str:
        return labelled(self.name, self.options)

    def __repr__(self) -> str:
        return f"<Resolver {self}>"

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
        return verified(self, record)

    def to_dict(self) -> dict[str, Any]:
        """The system, its options, the edition and how your data differs from it, for JSON."""
        return saved_rules(self)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Resolver:
        """The rules that `to_dict` has `saved`, under their own edition. It reads no file of yours.

        A plug-in must be installed or registered, or else be the class that this is called on.
        """
        return opened_rules(saved, cls)  # type: ignore[no-any-return]

    def state_of(self, state: UnitState | None) -> UnitState:
        """A caller's `state`, checked, as the system's own class. None is a fresh unit."""
        return self._planner.fresh if state is None else own_state(self, state)

    def roller(self, dice: Dice | None) -> Roller:
        """A caller's `dice`, checked, for a roll that is no part of a shot."""
        return Thrower(dice)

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

    def as_shipped(self, entry: E) -> E:
        """The `entry` of this id as the edition ships it, before any pack; or else itself."""
        ours = shipped(self.data.edition)
        shelf: Mapping[str, Any] = ours.guns if isinstance(entry, Gun) else ours.vehicles
        return shelf.get(entry.id) or entry

    def rate_firer(self, shot: Matchup) -> GunRatings | VehicleRatings:
        """The ratings of the firer of a `shot`: a vehicle's own, or a towed gun's."""
        firer = shot.firer
        return self.rate_gun(*shot.weapon) if isinstance(firer, Gun) else self.rate_vehicle(firer)

    def rate_target(self, shot: Matchup) -> VehicleRatings:
        """The ratings of the target of a `shot`."""
        return self.rate_vehicle(shot.target)


class RollsToHit(Resolver[GunRatings, VehicleRatings], Lender[GunRatings, VehicleRatings]):
    """A `Resolver` whose roll to hit stands apart, so that another can borrow it with `to_hit=`.

    It defines `aim` and `hits` as well, and has a `table`, `data` and `options` as any other does.
    """


class ReadsLines(Resolver[GunRatings, VehicleRatings], LineSystem[GunRatings, VehicleRatings]):
    """A `Resolver` that reads a line for the firer and one for the target, and crosses them.

    It defines `firer_line`, `target_line` and `plan_from_lines` in place of `plan`, and each is
    worked out once for all the shots that share it. It has a `table`, `data` and `options`.
    """

    def rate_weapon(self, shot: Matchup) -> GunRatings:
        """The ratings of the gun and round of a `shot`."""
        gun, shell = shot.weapon
        if type(shot) is not Half:
            return self.rate_gun(gun, shell)
        return self._planner.rated(Gun, gun, shell, id(gun), False)  # type: ignore[no-any-return]

    def rate_firer(self, shot: Matchup) -> GunRatings | VehicleRatings:
        firer = shot.firer
        return self.rate_weapon(shot) if isinstance(firer, Gun) else self._rate_in(shot, firer)

    def rate_target(self, shot: Matchup) -> VehicleRatings:
        return self._rate_in(shot, shot.target)

    def _rate_in(self, shot: Matchup, vehicle: Vehicle) -> VehicleRatings:
        if type(shot) is not Half:
            return self.rate_vehicle(vehicle)
        return self._planner.rated(Vehicle, vehicle, None, id(vehicle), False)  # type: ignore[no-any-return]


def _unpickled_rules(
    cls: type[Resolver], table: Any, changes: Difference, options: Any, naming: Naming | None
) -> Resolver:
    return named(cls(table, data_with(changes), options), naming)


def plans_by_lines(rules: System) -> bool:
    """Whether it has lines, and overrides nothing that was free to read the whole shot."""
    if isinstance(rules, BorrowedHit):
        return all(map(plans_by_lines, halves(rules)))  # type: ignore[arg-type]
    if not isinstance(rules, ReadsLines) or vars(rules).keys() & {"aim", *_WHOLE_SHOT}:
        return False
    usual = all(getattr(type(rules), name) is getattr(ReadsLines, name) for name in _WHOLE_SHOT)
    return usual and not outdated(type(rules), "firer_line", "aim")


def _made_ready(
    planner: Planner, shot: Shot, state: UnitState | None
) -> tuple[Shot, UnitState, Planned | None]:
    """A caller's shot, with a gun and round in place of "best"; the target's state; the plan."""
    prior = planner.fresh if state is None else own_state(planner.rules, state)
    harm, given = check_shot(shot).firer_state, shot.conditions
    # Under most rules, a harmed firer that still has its guns shoots as a fresh one does.
    if harm is not None and not planner.reads_harm and type(harm) is type(prior):
        harm = harm if harm.turret_disabled or harm.out_of_action else None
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


def check_rules(rules: object) -> Resolver:
    if not isinstance(rules, Resolver):
        raise ShotError(f"rules are what hulldown.resolver(name) returns, not {quoted(rules)}")
    return rules
