"""Command Decision: a d10 to hit, then a d10 plus penetration to beat the armour."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from attrs import Factory, frozen

import hulldown.authoring as hd


class CommandDecision(
    hd.ReadsLines["CommandDecisionGun", "CommandDecisionVehicle"],
    hd.RollsToHit["CommandDecisionGun", "CommandDecisionVehicle"],
):
    name = "command-decision"
    table: CommandDecisionTable
    takes_guns = True
    unit = "inches"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> CommandDecisionFirer:
        to_hit = self.aim(shot, sheet)
        penetration = sheet.note("penetration", self.rate_weapon(shot).penetration, "penetration")
        return CommandDecisionFirer(to_hit, penetration, shot.fires_he)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[int, hd.SoftTarget | None]:
        armour = self.rate_target(shot).armour[shot.face]
        return sheet.note(f"armour, {shot.face}", armour, "armour"), shot.soft_target

    def plan_from_lines(
        self, firer: CommandDecisionFirer, target: tuple[int, hd.SoftTarget | None], sheet: hd.Sheet
    ) -> CommandDecisionPlan:
        table, (to_hit, penetration, he), (armour, soft) = self.table, firer, target
        if he and soft and soft in table.blast:
            penetration = sheet.note("HE at a soft target", table.blast[soft], "penetration")
        if soft == "gun" and not he and table.small_mark:
            sheet.remark(hd.SMALL_MARK)
            to_hit += sheet.note("a small mark", table.small_mark, "small_mark")
            _check_can_hit(sheet.equals("hits at or under", to_hit, "needed"))
        sheet.note("hits to destroy", table.hits_to_destroy, "hits_to_destroy")
        return CommandDecisionPlan(to_hit, penetration, armour)

    def aim(self, shot: hd.Matchup, sheet: hd.Sheet) -> int:
        inch = sheet.note("metres to an inch", self.unit_m, "scale")
        column, listed = shot.column(self.rate_weapon(shot).to_hit, inch, "inches")
        modifiers = sheet.modifiers(self.table.modifiers)
        terms: list[hd.Term] = [(column, listed, "to_hit"), *modifiers]
        return _check_can_hit(sheet.total("hits at or under", *terms, key="needed"))

    def throw(self, plan: CommandDecisionPlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        if not dice.part(self.hits, plan.to_hit):
            return hd.Outcome.MISS, state
        if not dice.part(self._penetrates, (plan.penetration, plan.armour)):
            return hd.Outcome.NO_EFFECT, state
        return hd.another_hit(state, self.table.hits_to_destroy)

    def hits(self, aim: int, dice: hd.Roller) -> int:
        hits = int(dice.roll("to hit", 10) <= aim)
        dice.note("a hit" if hits else "a miss", hits=hits)
        return hits

    def _penetrates(self, numbers: tuple[int, int], dice: hd.Roller) -> bool:
        (penetration, armour), die = numbers, dice.roll("to penetrate", 10)
        total = die + penetration
        dice.note("{} + {} = {total}, to beat {}", die, penetration, armour, total=total)
        return total > armour  # a tie does nothing

    def plan_parts(self, plan: CommandDecisionPlan) -> list[Any]:
        return [(self.hits, plan.to_hit), (self._penetrates, (plan.penetration, plan.armour))]

    def order_of_rolls(self) -> Iterator[str]:
        yield "Throw a d10 to hit."
        yield "For a hit, throw a d10 to penetrate: with the penetration, it must beat the armour."
        yield f"{hd.shown(self.table.hits_to_destroy)} penetrating hits destroy."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        yield "the number to hit", self.table.modifiers
        yield from hd.soft_target_notes(
            self.table.blast, "penetration {}", self.table.small_mark, "add {} to the number to hit"
        )

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        yield "armour", self.rate_vehicle(vehicle).armour

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        rated = self.rate_gun(gun, shell)
        yield from [("to hit, d10 or less", rated.to_hit), ("penetration", rated.penetration)]

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"hits": self.table.hits_to_destroy}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> CommandDecisionGun:
        table = self.table
        points = hd.nearest(Fraction(gun.ammo[shell].at(table.rated_at_m), table.mm_per_point))
        speed = gun.speed(shell, table.rated_at_m, table.slow_shells, table.timed_by)
        return CommandDecisionGun(points, table.to_hit_rows.reached(speed))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> CommandDecisionVehicle:
        def armour(face: hd.Face) -> int:
            points = hd.nearest(vehicle.protection_mm(face) / self.table.mm_per_point)
            return points + self.table.armour_bonus

        return CommandDecisionVehicle(hd.ByFace.of(armour))


ToHitByInches = Annotated[hd.Row[hd.Inches, int], hd.Between(0, 10)]
POINTS = hd.Between(0, 1000)


@frozen
class CommandDecisionTable:
    metres_per_inch: hd.Scale
    hits_to_destroy: Annotated[int, hd.Between(1, 20)]
    modifiers: hd.Modifiers
    rated_at_m: hd.Metres
    mm_per_point: hd.Scale
    armour_bonus: Annotated[int, POINTS]
    to_hit_rows: hd.Row[hd.Millimetres, ToHitByInches]
    slow_shells: tuple[hd.Shell, ...]
    timed_by: tuple[hd.Shell, ...] = ()
    blast: hd.Frozen[hd.SoftTarget, Annotated[int, POINTS]] = Factory(hd.Frozen)
    small_mark: Annotated[int, hd.Between(-10, 10)] | None = None


@frozen
class CommandDecisionGun:
    penetration: Annotated[int, POINTS]
    to_hit: ToHitByInches


@frozen
class CommandDecisionVehicle:
    armour: Annotated[hd.ByFace, POINTS]


class CommandDecisionFirer(NamedTuple):
    to_hit: int
    penetration: int
    he: bool


class CommandDecisionPlan(NamedTuple):
    to_hit: int
    penetration: int
    armour: int


def _check_can_hit(needed: int) -> int:
    if needed < 1:
        raise hd.NoShot("even a 1 would miss")
    return needed


CommandDecision.table_class = CommandDecisionTable
CommandDecision.gun_class, CommandDecision.vehicle_class = (
    CommandDecisionGun,
    CommandDecisionVehicle,
)
