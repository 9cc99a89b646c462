"""The 2d6 armour rule for Crossfire (balagan.info): throw GUN + ARM or more to destroy."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

import hulldown.authoring as hd


class Crossfire(hd.ReadsLines["CrossfireGun", "CrossfireVehicle"]):
    name = "crossfire"
    table: CrossfireTable
    takes_guns = True

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[hd.Term, ...]:
        return ("GUN", self.rate_weapon(shot).gun, "gun"), *sheet.modifiers(self.table.modifiers)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> hd.Term:
        return f"ARM, {shot.face}", self.rate_target(shot).arm[shot.face], "armour"

    def plan_from_lines(self, firer: tuple[hd.Term, ...], target: hd.Term, sheet: hd.Sheet) -> int:
        gun, *modifiers = firer
        return sheet.total("needed to destroy", gun, target, *modifiers, key="needed")

    def throw(self, plan: int, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        roll = dice.roll("to destroy", 6, 2)
        if roll <= self.table.always_misses:
            dice.note("{total} always misses", total=roll)
            return hd.Outcome.MISS, state
        if roll >= self.table.always_destroys:
            dice.note("{total} always destroys", total=roll)
        else:
            dice.note("{total} against {}", plan, total=roll)
            if roll < plan:
                return hd.Outcome.MISS, state
        return hd.Outcome.DESTROYED, state.but(destroyed=True)

    def order_of_rolls(self) -> Iterator[str]:
        misses, destroys = hd.shown(self.table.always_misses), hd.shown(self.table.always_destroys)
        yield "Throw 2d6. GUN + ARM or more destroys the target, and anything less misses."
        yield f"A throw of {misses} or less always misses, and {destroys} or more always destroys."

    def needs(self, plan: int) -> Iterator[hd.Need]:
        yield "to destroy, 2d6", f"{plan}+", "needed"

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield "GUN + ARM", self.table.modifiers

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        yield "ARM", self.rate_vehicle(vehicle).arm

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        yield "GUN", self.rate_gun(gun, shell).gun

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> CrossfireGun:
        punch = gun.ammo[shell].at(self.table.rated_at_m) + gun.calibre_mm
        return CrossfireGun(self.table.gun.reached(punch))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> CrossfireVehicle:
        def arm(face: hd.Face) -> int:
            spaced = vehicle.plate(face).spaced or vehicle.plate(face, turret=True).spaced
            bands = self.table.front_arm if face == "front" else self.table.side_arm
            return bands.reached(vehicle.protection_mm(face) + spaced * self.table.spaced_mm)

        side = arm("side")  # the rule has one value for flank and rear
        return CrossfireVehicle(hd.ByFace(arm("front"), side, side))


GUN = hd.Between(4, 9)
ARM = hd.Between(0, 4)


@frozen
class CrossfireTable:
    always_misses: Annotated[int, hd.Between(0, 12)]
    always_destroys: Annotated[int, hd.Between(2, 13)]
    modifiers: hd.Modifiers
    rated_at_m: hd.Metres
    gun: Annotated[hd.Row[hd.Millimetres, int], GUN]
    front_arm: Annotated[hd.Row[hd.Millimetres, int], ARM]
    side_arm: Annotated[hd.Row[hd.Millimetres, int], ARM]
    spaced_mm: hd.Millimetres


@frozen
class CrossfireGun:
    gun: Annotated[int, GUN]


@frozen
class CrossfireVehicle:
    arm: Annotated[hd.ByFace, ARM]


Crossfire.table_class = CrossfireTable
Crossfire.gun_class, Crossfire.vehicle_class = CrossfireGun, CrossfireVehicle
