"""A hit on the hull does nothing unless penetration at the range equals or beats the plate."""

from importlib.resources import files
from typing import Annotated

from attrs import frozen

import hulldown as hd


@frozen
class StrictTable:
    destroys_on: Annotated[int, hd.Between(0, 6)]
    immobilises_on: Annotated[int, hd.Between(0, 6)]


class Strict(hd.Resolver):
    name = "strict"
    table_class = StrictTable
    table_file = files(__name__) / "strict.yaml"
    starts_from_hit = True

    def plan(self, shot: hd.Matchup, sheet: hd.Sheet) -> bool:
        punch = sheet.note("penetration, mm", shot.gun.ammo[shot.shell].at(shot.range_m))
        plate = sheet.note(f"hull {shot.face}, mm", shot.target.plate(shot.face).effective_mm)
        sheet.note("destroys on a d6 up to", self.table.destroys_on)
        sheet.note("immobilises up to", self.table.immobilises_on)
        return punch >= plate

    def throw(
        self, plan: bool, state: hd.UnitState, dice: hd.Roller
    ) -> tuple[hd.Outcome, hd.UnitState]:
        if plan:
            die = dice.roll("effect", 6)
            if die <= self.table.destroys_on:
                return hd.Outcome.DESTROYED, state.but(destroyed=True)
            if die <= self.table.immobilises_on:
                return hd.Outcome.IMMOBILISED, state.but(immobilised=True)
        return hd.Outcome.NO_EFFECT, state
