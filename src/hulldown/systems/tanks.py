"""TANKS! (Alan Abbey, for Armourfast): a d6 to hit, then a duel of sorted dice."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, NamedTuple

from attrs import Factory, frozen

import hulldown.authoring as hd


class Tanks(hd.ReadsLines["TanksGun", "TanksVehicle"], hd.RollsToHit["TanksGun", "TanksVehicle"]):
    name = "tanks"
    table: TanksTable
    takes_guns = True
    unit = "long edges"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> TanksFirer:
        return TanksFirer(self.aim(shot, sheet), self.rate_firer(shot).fire, shot.fires_he)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> TanksTarget:
        return TanksTarget(self.rate_target(shot).fire, shot.face != "front", shot.soft_target)

    def plan_from_lines(self, firer: TanksFirer, target: TanksTarget, sheet: hd.Sheet) -> TanksPlan:
        table, (needed, fire, he), (defence, flanked, soft) = self.table, firer, target
        if soft == "gun" and not he and table.small_mark:
            sheet.remark(hd.SMALL_MARK)
            needed += sheet.note("a small mark", table.small_mark, "small_mark")
            _check_on_the_die(sheet.equals("needed to hit", needed, "needed"))
        pool: list[hd.Term] = [("fire value", fire, "fire")]
        if he and soft and soft in table.blast:
            pool = [("HE at a soft target", table.blast[soft], "fire")]
        if table.side_armour and flanked:
            pool.append(("side armour", table.side_armour_dice, "modifier"))
        if table.damage:
            sheet.note("drawn duels to destroy", table.hits_to_destroy, "hits_to_destroy")
        return TanksPlan(
            needed,
            sheet.total("firer's dice", *pool, key="firer_dice"),
            sheet.note("target's dice: fire value", defence, "target_dice"),
        )

    def aim(self, shot: hd.Matchup, sheet: hd.Sheet) -> int:
        reach = sheet.note(
            "fire value: the range in long edges", self._range_in_edges(shot), "range"
        )
        edge = sheet.note("metres to a long edge", self.unit_m, "scale")
        if not shot.within(reach, edge):
            raise hd.NoShot("the target is out of range")
        terms = self._to_hit(shot, reach), *sheet.modifiers(self.table.modifiers)
        return _check_on_the_die(sheet.total("needed to hit", *terms, key="needed"))

    def _range_in_edges(self, shot: hd.Matchup) -> int:
        bare = isinstance(shot.firer, hd.Gun)
        return (bare and self._range_of_shot(*shot.weapon)) or self.rate_firer(shot).fire

    def _range_of_shot(self, gun: hd.Gun, shell: hd.Shell) -> int | None:
        """For a round that carries as far as plain shot does, whatever it pierces."""
        special = {*self.table.special_shot} - {gun.shell}
        if not (shell in special or (shell == "he" and self.table.he_carries)):
            return None
        plain = (s for s in gun.ammo if s not in special and (s != "heat" or s == gun.shell))
        return max(self.rate_gun(gun, each).fire for each in plain)

    def _to_hit(self, shot: hd.Matchup, reach: int) -> hd.Term:
        if shot.within(Fraction(reach, 2), self.unit_m):
            return "up to half range", self.table.hits_near, "to_hit"
        return "over half range", self.table.hits_far, "to_hit"

    def throw(self, plan: TanksPlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        if not dice.part(self.hits, plan.to_hit):
            return hd.Outcome.MISS, state
        lead = dice.pair_off(("firer's pool", plan.firer), ("target's pool", plan.target), 6)
        if lead > 0:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        if lead == 0 and self.table.damage:
            return hd.another_hit(state, self.table.hits_to_destroy)
        return hd.Outcome.NO_EFFECT, state

    def hits(self, aim: int, dice: hd.Roller) -> int:
        hits = int(dice.roll("to hit", 6) >= aim)
        dice.note("a hit" if hits else "a miss", hits=hits)
        return hits

    def order_of_rolls(self) -> Iterator[str]:
        yield "Throw a d6 to hit."
        yield "For a hit, each side throws its dice, and pairs them off from the highest down."
        yield "The higher die wins a pair. Ties, and dice with no partner, count for nothing."
        yield "If the firer wins more pairs than the target, it destroys the target."
        if self.table.damage:
            hits = hd.shown(self.table.hits_to_destroy)
            yield f"A draw marks a hit on the target; {hits} destroy."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield "the number to hit", self.table.modifiers
        yield from hd.soft_target_notes(
            self.table.blast, "{} dice", self.table.small_mark, "add {} to the number to hit"
        )

    def sheet_gun(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        yield "to hit, d6 or more", self._to_hit(shot, self._range_in_edges(shot))[1]
        yield "dice", self.rate_firer(shot).fire

    def sheet_target(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        yield "dice", self.rate_target(shot).fire
        if self.table.side_armour and shot.face != "front":
            yield "more dice for the firer", self.table.side_armour_dice

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        rated = self.rate_vehicle(vehicle)
        if vehicle.guns:
            yield "fire: dice, and range in long edges", rated.fire
        else:
            yield "dice in defence", rated.fire
        yield "move", rated.move

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        fire, reach = self.rate_gun(gun, shell).fire, self._range_of_shot(gun, shell)
        if reach in (None, fire):
            yield "fire: dice, and range in long edges", fire
        else:
            yield from [("range in long edges", reach), ("dice", fire)]

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"hits": self.table.hits_to_destroy} if self.table.damage else {}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> TanksGun:
        punch = gun.ammo[shell].at(self.table.rated_at_m)
        return TanksGun(self.table.fire.reached(punch + self.table.bare_gun_mm))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> TanksVehicle:
        table, move = self.table, self.table.move
        if table.move_for_speed and vehicle.speed_kph is not None:
            move = max(0, move + table.move_for_speed.reached(vehicle.speed_kph))
        # One value serves for attack and defence, so it weighs both gun and armour.
        punch, armour = vehicle.punch_mm(table.rated_at_m), vehicle.protection_mm("front")
        if table.gun_lead_mm is not None:  # or a big gun would make a thin hull tough
            punch = min(punch, armour + table.gun_lead_mm)
        return TanksVehicle(move, table.fire.reached(punch + armour))


FireValue = Annotated[int, hd.Between(1, 20)]
MoveValue = Annotated[int, hd.Between(0, 100)]
Speed = Annotated[Fraction, hd.Between(0, 200, "kph")]


@frozen
class TanksTable:
    metres_per_edge: hd.Scale
    hits_near: Annotated[int, hd.Between(1, 7)]
    hits_far: Annotated[int, hd.Between(1, 7)]
    modifiers: hd.Modifiers
    side_armour: bool
    side_armour_dice: Annotated[int, hd.Between(0, 10)]
    damage: bool
    hits_to_destroy: Annotated[int, hd.Between(1, 20)]
    rated_at_m: hd.Metres
    fire: hd.Row[hd.Millimetres, FireValue]
    bare_gun_mm: hd.Millimetres
    move: MoveValue
    move_for_speed: hd.Row[Speed, Annotated[int, hd.Between(-100, 100)]] | None = None
    gun_lead_mm: hd.Millimetres | None = None
    blast: hd.Frozen[hd.SoftTarget, FireValue] = Factory(hd.Frozen)
    he_carries: bool = False
    small_mark: Annotated[int, hd.Between(-6, 6)] | None = None
    special_shot: tuple[hd.Shell, ...] = ()


@frozen
class TanksGun:
    fire: FireValue


@frozen
class TanksVehicle:
    move: MoveValue
    fire: FireValue


class TanksFirer(NamedTuple):
    to_hit: int
    fire: int
    he: bool


class TanksTarget(NamedTuple):
    fire: int
    flanked: bool
    soft: hd.SoftTarget | None


class TanksPlan(NamedTuple):
    to_hit: int
    firer: int
    target: int


def _check_on_the_die(needed: int) -> int:
    if needed > 6:
        raise hd.NoShot("even a 6 would miss")
    return needed


Tanks.table_class = TanksTable
Tanks.gun_class, Tanks.vehicle_class = TanksGun, TanksVehicle
