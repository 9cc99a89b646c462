"""The 2d6 armour rule for Crossfire (balagan.info): throw GUN + ARM or more to destroy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from attrs import Factory, frozen

import hulldown.authoring as hd


class Crossfire(hd.ReadsLines["CrossfireGun", "CrossfireVehicle"]):
    name = "crossfire"
    table: CrossfireTable
    takes_guns = True

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> CrossfireFirer:
        held = dict(sheet.modifiers(self.table.modifiers))
        replaced = [other for name, other in self.table.in_place_of.items() if name in held]
        modifiers = tuple(term for term in held.items() if term[0] not in replaced)
        return CrossfireFirer(self._gun_on_mount(shot), shot.fires_he, modifiers)

    def target_line(
        self, shot: hd.Matchup, sheet: hd.Sheet
    ) -> tuple[hd.Term, hd.SoftTarget | None]:
        arm = self.rate_target(shot).arm[shot.face]
        return (f"ARM, {shot.face}", arm, "armour"), shot.soft_target

    def plan_from_lines(
        self, firer: CrossfireFirer, target: tuple[hd.Term, hd.SoftTarget | None], sheet: hd.Sheet
    ) -> int:
        table, (arm, soft) = self.table, target
        gun: hd.Term = "GUN", firer.gun, "gun"
        if firer.he and soft and soft in table.blast:
            gun = "GUN, HE at a soft target", table.blast[soft], "gun"
        if soft == "gun" and not firer.he and table.gun_at_a_gun is not None:
            sheet.remark(hd.SMALL_MARK)
            gun = "GUN, at a small mark", table.gun_at_a_gun, "gun"
        return sheet.total("needed to destroy", gun, arm, *firer.modifiers, key="needed")

    def _gun_on_mount(self, shot: hd.Matchup) -> int:
        """The GUN, with the origin that it has on this firer. The article rates whole tanks."""
        gun, listed = self.rate_weapon(shot).gun, self.table.on_vehicles.get(shot.firer.id)
        ours = hd.origin_of(gun) is not hd.Origin.USER
        return listed if listed == gun and ours and self.uses_given else gun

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

    def sheet_charts(self) -> Iterator[hd.Rating]:
        table = self.table
        yield "GUN + ARM", table.modifiers
        for name, other in table.in_place_of.items():
            yield f"Under {name}", f"add nothing for {other}."
        yield from hd.soft_target_notes(table.blast, "GUN {}", table.gun_at_a_gun, "it has GUN {}")

    def sheet_gun(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        gun = self._gun_on_mount(shot)
        return ((label, gun if label == "GUN" else n) for label, n in self.gun_card(*shot.weapon))

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        yield "ARM", self.rate_vehicle(vehicle).arm

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        yield "GUN", self.rate_gun(gun, shell).gun

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {}

    def given_for_round(self, gun: hd.Gun, shell: hd.Shell) -> Mapping[str, Any]:
        apart = self.table.derives_he and shell == "he" != gun.shell
        return {} if apart else self.given(gun)

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> CrossfireGun:
        table, punch = self.table, gun.ammo[shell].at(self.table.rated_at_m)
        return CrossfireGun(table.gun.reached(punch + gun.calibre_mm * table.adds_calibre))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> CrossfireVehicle:
        def arm(face: hd.Face) -> int:
            spaced = vehicle.plate(face).spaced or vehicle.plate(face, turret=True).spaced
            bands = self.table.front_arm if face == "front" else self.table.side_arm
            return bands.reached(
                vehicle.protection_mm(face) + (self.table.spaced_mm if spaced else 0)
            )

        side = arm("side")  # the rule has one value for flank and rear
        return CrossfireVehicle(hd.ByFace(arm("front"), side, side))


GUN = hd.Between(4, 9)
ARM = hd.Between(0, 4)
VehicleName = Annotated[str, hd.Named("vehicle")]
ConditionName = Annotated[str, hd.Named("condition")]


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
    derives_he: bool = False
    adds_calibre: bool = True  # to the penetration, in deriving a GUN
    blast: hd.Frozen[hd.SoftTarget, Annotated[int, GUN]] = Factory(hd.Frozen)
    gun_at_a_gun: Annotated[int, hd.Between(2, 13)] | None = None
    on_vehicles: hd.Frozen[VehicleName, Annotated[int, GUN]] = Factory(hd.Frozen)
    in_place_of: hd.Frozen[ConditionName, ConditionName] = Factory(hd.Frozen)


@frozen
class CrossfireGun:
    gun: Annotated[int, GUN]


@frozen
class CrossfireVehicle:
    arm: Annotated[hd.ByFace, ARM]


class CrossfireFirer(NamedTuple):
    gun: int
    he: bool
    modifiers: tuple[hd.Term, ...]


Crossfire.table_class = CrossfireTable
Crossfire.gun_class, Crossfire.vehicle_class = CrossfireGun, CrossfireVehicle
