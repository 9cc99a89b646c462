"""Spearhead: one d6, plus attack, less defence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from attrs import Factory, frozen

import hulldown.authoring as hd


class Spearhead(hd.ReadsLines["SpearheadGun", "SpearheadVehicle"]):
    name = "spearhead"
    table: SpearheadTable
    takes_guns = True
    unit = "inches"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> SpearheadFirer:
        gun = self.rate_weapon(shot)
        if gun.range is not None:
            reach = sheet.note("range, inches", gun.range, "range")
            if not shot.within(reach, sheet.note("metres to an inch", self.unit_m, "scale")):
                raise hd.NoShot("the target is out of range")
        modifiers = tuple(sheet.modifiers(self.table.modifiers))
        return SpearheadFirer(gun.attack, shot.fires_he, modifiers)

    def target_line(
        self, shot: hd.Matchup, sheet: hd.Sheet
    ) -> tuple[hd.Term, hd.SoftTarget | None]:
        defence = self.rate_target(shot).defence[shot.face]
        taken_off = hd.marked(-defence, hd.origin_of(defence))
        return (f"defence, {shot.face}", taken_off, "defence"), shot.soft_target

    def plan_from_lines(
        self, firer: SpearheadFirer, target: tuple[hd.Term, hd.SoftTarget | None], sheet: hd.Sheet
    ) -> int:
        table, (defence, soft) = self.table, target
        attack: hd.Term = "attack", firer.attack, "attack"
        if firer.he and soft and soft in table.blast:
            attack = "attack, HE at a soft target", table.blast[soft], "attack"
        if soft == "gun" and not firer.he and table.attack_at_a_gun is not None:
            sheet.remark(hd.SMALL_MARK)
            attack = "attack, at a small mark", table.attack_at_a_gun, "attack"
        bonus = sheet.total("added to the die", attack, defence, *firer.modifiers, key="bonus")
        suppresses = sheet.note("suppresses on", table.suppresses_on, "suppresses_on")
        destroys = sheet.note("destroys on", table.destroys_on, "destroys_on")
        needed = self._least_die(min(suppresses, destroys), bonus)
        if sheet.equals("needed on the die", needed, "needed") > 6:
            raise hd.NoShot("even a 6 would miss")
        return bonus

    def throw(self, plan: int, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        die = dice.roll("to hit", 6)
        if die <= self.table.always_misses:
            dice.say("a natural {} misses", die)
            return hd.Outcome.MISS, state
        dice.note("{} {:+} = {total}", die, plan, total=die + plan)
        if die >= self._least_die(self.table.destroys_on, plan):
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        if die < self._least_die(self.table.suppresses_on, plan):
            return hd.Outcome.MISS, state
        state = state.but(suppressions=state.suppressions + 1)
        if state.suppressions < self.table.suppressions_to_destroy:
            return hd.Outcome.SUPPRESSED, state
        dice.note("{suppressions} suppressions destroy", suppressions=state.suppressions)
        return hd.Outcome.DESTROYED, state.but(destroyed=True)

    def _least_die(self, total: int, bonus: int) -> int:
        """The least roll that makes a total with this bonus, and is not a natural miss."""
        return max(total - bonus, self.table.always_misses + 1)

    def recover(self, state: hd.UnitState, dice: hd.Roller) -> hd.UnitState:
        rally_on = self.table.rally_on
        if not (rally_on and state.suppressions):
            return state
        die = dice.roll("rally", 6)
        dice.note("{total} against {needed}", total=die, needed=rally_on)
        return state.rallied() if die >= rally_on else state

    def order_of_rolls(self) -> Iterator[str]:
        table = self.table
        destroys, suppresses = hd.shown(table.destroys_on), hd.shown(table.suppresses_on)
        yield "Throw a d6, add the gun's attack, and take off the target's defence."
        yield f"A natural {hd.shown(table.always_misses)} or less always misses."
        yield f"Else a total of {destroys} or more destroys, and {suppresses} or more suppresses."
        yield f"{hd.shown(table.suppressions_to_destroy)} suppressions destroy."
        if table.rally_on:
            yield f"Between turns, a d6 of {hd.shown(table.rally_on)} or more clears suppressions."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield "the total", self.table.modifiers
        yield from hd.soft_target_notes(
            self.table.blast, "attack {}", self.table.attack_at_a_gun, "it has attack {}"
        )

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        yield "defence", self.rate_vehicle(vehicle).defence

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        rated = self.rate_gun(gun, shell)
        yield from [("attack", rated.attack), ("range, inches", rated.range)]

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"suppressions": self.table.suppressions_to_destroy}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> SpearheadGun:
        return SpearheadGun(self.table.attack.reached(gun.ammo[shell].at(self.table.rated_at_m)))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> SpearheadVehicle:
        bands = self.table.defence
        return SpearheadVehicle(
            hd.ByFace.of(lambda face: bands.reached(vehicle.protection_mm(face)))
        )


FACTOR = hd.Between(0, 30)


@frozen
class SpearheadTable:
    metres_per_inch: hd.Scale
    always_misses: Annotated[int, hd.Between(0, 5)]
    suppresses_on: Annotated[int, FACTOR]
    destroys_on: Annotated[int, FACTOR]
    suppressions_to_destroy: Annotated[int, hd.Between(1, 20)]
    modifiers: hd.Modifiers
    rated_at_m: hd.Metres
    attack: Annotated[hd.Row[hd.Millimetres, int], FACTOR]
    defence: Annotated[hd.Row[hd.Millimetres, int], FACTOR]
    rally_on: Annotated[int, hd.Between(1, 7)] | None = None
    blast: hd.Frozen[hd.SoftTarget, Annotated[int, FACTOR]] = Factory(hd.Frozen)
    attack_at_a_gun: Annotated[int, hd.Between(-30, 30)] | None = None


@frozen
class SpearheadGun:
    attack: Annotated[int, FACTOR]
    range: hd.Inches | None = None


@frozen
class SpearheadVehicle:
    defence: Annotated[hd.ByFace, FACTOR]


class SpearheadFirer(NamedTuple):
    attack: int
    he: bool
    modifiers: tuple[hd.Term, ...]


Spearhead.table_class = SpearheadTable
Spearhead.gun_class, Spearhead.vehicle_class = SpearheadGun, SpearheadVehicle
