"""Pins and fires: a system of our own, whose units have states of their own."""

from importlib.resources import files
from typing import Annotated, ClassVar

from attrs import frozen

import hulldown as hd
from hulldown.authoring import Effect

D6 = Annotated[int, hd.Between(0, 7)]


@frozen
class PinsTable:
    hits_on: D6
    modifiers: hd.Modifiers
    most_pins: D6
    bails_on: D6
    burns_on: D6
    destroys_on: D6
    outclassed: Annotated[int, hd.Between(-6, 0)]
    rallies_on: D6
    remounts_on: D6
    explodes_on: D6
    goes_out_on: D6


@frozen(repr=False)  # UnitState's own repr shows only the harm
class Crew(hd.UnitState):
    pins: int = 0
    bailed_out: bool = False
    burning: bool = False

    @property
    def can_move(self) -> bool:
        return super().can_move and not self.bailed_out


class Pins(hd.Resolver):
    name = "pins"
    table_file = files(__name__) / "pins.yaml"
    table_class, state_class = PinsTable, Crew
    outcomes: ClassVar = {
        "pinned": hd.Outcome.SUPPRESSED,
        "bailed_out": hd.Outcome.SUPPRESSED,
        "set_alight": hd.Outcome.DAMAGED,
    }
    takes_guns = True

    def plan(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[int, int]:
        table, crew = self.table, shot.firer_state
        if crew.bailed_out:
            raise hd.NoShot("the crew has bailed out")
        terms = ("to hit", table.hits_on), ("pins", crew.pins), *sheet.modifiers(table.modifiers)
        needed = sheet.total("needed", *terms)
        if needed > 6:
            raise hd.NoShot("even a 6 would miss")
        punch = sheet.note("penetration, mm", shot.gun.ammo[shot.shell].at(shot.range_m))
        plate = sheet.note("armour, mm", shot.target.plate(shot.face).effective_mm)
        return needed, 0 if punch >= plate else sheet.note("outclassed", table.outclassed)

    def throw(self, plan: tuple[int, int], state: Crew, dice: hd.Roller) -> Effect:
        table, (needed, modifier) = self.table, plan
        if dice.roll("to hit", 6) < needed:
            return hd.Outcome.MISS, state
        effect = dice.roll("effect", 6) + modifier
        dice.note("an effect of {effect}", effect=effect)
        if effect >= table.destroys_on:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        if effect >= table.burns_on:
            return "set_alight", state.but(burning=True)
        if effect >= table.bails_on:
            return "bailed_out", state.but(bailed_out=True)
        return "pinned", state.but(pins=min(state.pins + 1, table.most_pins))

    def recover(self, state: Crew, dice: hd.Roller) -> Crew:
        table = self.table
        if state.burning:
            fire = dice.roll("fire", 6)
            if fire >= table.explodes_on:
                return state.but(destroyed=True)
            state = state.but(burning=fire > table.goes_out_on)
        if state.bailed_out:
            return state.but(bailed_out=dice.roll("remount", 6) < table.remounts_on)
        if state.pins and dice.roll("rally", 6) >= table.rallies_on:
            return state.but(pins=state.pins - 1)
        return state
