"""Zones and damage points (Wally Simon, PW Review, July 2001): one d100 settles everything."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from attrs import Factory, frozen

import hulldown.authoring as hd


class ZoneDamage(hd.ReadsLines["WeightRating", "WeightRating"]):
    name = "zone-damage"
    table: ZoneTable
    takes_stands = takes_guns = True
    unit = "inches"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> ZoneFirer:
        table, weight = self.table, sheet.note("firer", self._fires_as(shot), "firer")
        steps = shot.full(table.range_step, self.unit_m)
        reaches = (table.infantry_range.at_infantry, table.infantry_range.at_tanks)
        past = [r for r in reaches if weight == "infantry" and not shot.within(r, self.unit_m)]
        modifiers = tuple(sheet.modifiers(table.modifiers))
        he = None if getattr(shot.firer, "stand", None) else shot.fires_he
        return ZoneFirer(weight, he, steps, tuple(past), modifiers)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> ZoneTarget:
        weight = sheet.note("target", self.rate_target(shot).weight, "target")
        return ZoneTarget(weight, shot.face, shot.soft_target)

    def plan_from_lines(self, firer: ZoneFirer, target: ZoneTarget, sheet: hd.Sheet) -> ZonePlan:
        table, firing, (weight, face, soft) = self.table, firer.weight, target
        if firer.he and soft and soft in table.blast:
            firing = sheet.note("firer, HE at a soft target", table.blast[soft], "firer")
        sheet.note("metres to an inch", self.unit_m, "scale")
        if firing == "infantry":
            ranges = table.infantry_range
            reach = ranges.at_infantry if weight == "infantry" else ranges.at_tanks
            if sheet.note("infantry range, inches", reach, "range") in firer.beyond:
                raise hd.NoShot("the target is out of range")
        terms = [*self._to_hit(firing, firer.steps), *firer.modifiers]
        if soft == "gun" and firer.he is False and table.small_mark:
            sheet.remark(hd.SMALL_MARK)
            terms.append(("a small mark", table.small_mark, "small_mark"))
        chance = sheet.total("chance to hit", *terms, key="needed")
        if chance < 1:
            raise hd.NoShot("even a toss of 1 would miss")
        chart3, chart4 = table.defence[weight], table.damage[firing][weight]
        defence = chart3.front if face == "front" else chart3.side
        sheet.note(f"Chart 3, off the toss: {weight} {face}", defence, "defence")
        sheet.note(f"Chart 4, damage: {firing} at {weight}", chart4, "base_damage")
        sheet.note("more in zone 3", table.zone3_bonus, "zone3_bonus")
        points = sheet.note("Chart 1, destroyed at", table.damage_points[weight], "damage_points")
        return ZonePlan(chance, defence, chart4, points)

    def _fires_as(self, shot: hd.Matchup) -> hd.Weight:
        whole = isinstance(shot.firer, hd.Vehicle) and self._has_one_weight(shot.firer)
        return (self.rate_firer(shot) if whole else self.rate_weapon(shot)).weight

    def _has_one_weight(self, vehicle: hd.Vehicle) -> bool:
        """If not, it fires at its gun's weight and is hit at its armour's."""
        return bool(vehicle.stand or self.table.vehicle_weight or self.given(vehicle).get("weight"))

    def _to_hit(self, weight: hd.Weight, steps: int) -> tuple[hd.Term, hd.Term]:
        table = self.table
        loss = hd.marked(-table.loss_per_step * steps, hd.origin_of(table.loss_per_step))
        listed = f"{weight} firer", table.chance[weight], "to_hit"
        return listed, (f"full steps of range: {steps}", loss, "range_loss")

    def throw(self, plan: ZonePlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        zone = dice.part(self._zone, (plan.chance, plan.defence))
        if zone == 1:
            return hd.Outcome.MISS, state
        points = plan.damage + (self.table.zone3_bonus if zone == 3 else 0)
        state = state.but(damage=state.damage + points)
        dice.note(
            "{damage} points, making {} of {}", state.damage, plan.damage_points, damage=points
        )
        if state.damage >= plan.damage_points:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        return hd.Outcome.DAMAGED if points else hd.Outcome.NO_EFFECT, state

    def _zone(self, numbers: tuple[int, int], dice: hd.Roller) -> int:
        chance, defence = numbers
        toss = dice.roll("toss", 100)
        if toss > chance:
            dice.note("over {}: zone {zone}, a miss", chance, zone=1)
            return 1
        zone = 3 if 2 * (toss - defence) <= chance else 2
        working = "a hit; {} - {} = {total}, against half of {}: zone {zone}"
        dice.note(working, toss, defence, chance, total=toss - defence, zone=zone)
        return zone

    def morale(self, state: hd.UnitState) -> int:
        """The morale level of a stand in this `state`."""
        rule = self.table.morale
        return rule.base - rule.loss_per_box * (self.state_of(state).damage // rule.points_per_box)

    def morale_test(self, state: hd.UnitState, dice: hd.Dice | None = None) -> bool:
        """Whether a stand in this `state` holds: a d100 of the `dice` at or under its morale."""
        return self.morale(state) >= self.roller(dice).roll("morale", 100)

    def order_of_rolls(self) -> Iterator[str]:
        bonus = hd.shown(self.table.zone3_bonus)
        yield "Toss a d100 to hit. A hit does the damage for that firer and target."
        yield (
            "Take the defence off the same toss. If that leaves half the number to hit or less,"
            f" the hit is in zone 3, and does {bonus} more."
        )
        yield "A target is destroyed when its damage reaches its damage points."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        table, morale = self.table, self.table.morale
        yield "the number to hit", table.modifiers
        yield from hd.soft_target_notes(
            table.blast, "the class {}", table.small_mark, "add {} to the number to hit"
        )
        if table.blast:
            chances = ", ".join(f"{weight} {hd.shown(n)}" for weight, n in table.chance.items())
            yield (
                "Another class",
                f"move the number to hit by the difference between {chances}.",
            )
        yield "Damage: firer, by target", table.damage
        less = f"{hd.shown(morale.loss_per_box)} for each full {hd.shown(morale.points_per_box)}"
        yield "Morale", f"a d100 of {hd.shown(morale.base)} or less holds, less {less} damage."

    def sheet_gun(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        weight = self._fires_as(shot)
        listed, loss = self._to_hit(weight, shot.full(self.table.range_step, self.unit_m))
        yield "class", weight
        yield "to hit, d100 or less", hd.marked(listed[1] + loss[1], hd.origin_of(listed[1]))
        yield "range, inches", self.table.infantry_range if weight == "infantry" else None

    def sheet_target(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        weight = self.rate_target(shot).weight
        yield from [("class", weight), ("damage points", self.table.damage_points[weight])]
        defence = self.table.defence[weight]
        yield "defence", {"front": defence.front, "side, rear": defence.side}

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        table, weight = self.table, self.rate_vehicle(vehicle).weight
        defence, points = table.defence[weight], table.damage_points[weight]
        yield "class", weight
        if (vehicle.guns or vehicle.stand) and self._has_one_weight(vehicle):
            yield from self._firing(weight)
        yield "defence", {"front": defence.front, "side, rear": defence.side}
        levels = range(0, points, table.morale.points_per_box)
        yield "from damage", {"morale": {n: self.morale(hd.UnitState(damage=n)) for n in levels}}

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        weight = self.rate_gun(gun, shell).weight
        yield from [("fires as", weight), *self._firing(weight)]

    def _firing(self, weight: hd.Weight) -> Iterator[hd.Rating]:
        table = self.table
        yield "to hit, d100 or less", table.chance[weight]
        yield f"less, each full {hd.shown(table.range_step)} inches", table.loss_per_step
        if weight == "infantry":
            yield "range, inches", table.infantry_range
        yield "damage done to", table.damage[weight]

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"damage": self.table.damage_points[self.rate_vehicle(vehicle).weight]}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> WeightRating:
        table = self.table
        if table.heavy_calibre_mm is not None and gun.calibre_mm >= table.heavy_calibre_mm:
            return WeightRating("heavy")
        return WeightRating(table.gun_weight.reached(gun.ammo[shell].at(table.rated_at_m)))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> WeightRating:
        if vehicle.stand:
            return WeightRating(vehicle.stand)
        table, might = self.table, vehicle.protection_mm("front")
        if table.vehicle_weight:
            might = table.armour_counts * might + vehicle.punch_mm(table.rated_at_m)
        return WeightRating(table.weights.reached(might))


Percent = Annotated[int, hd.Between(0, 200)]
Points = Annotated[int, hd.Between(0, 10_000)]
EVERY_WEIGHT = hd.Length(4, 4)


@frozen
class Defence:
    front: Percent
    side: Percent


@frozen
class Morale:
    base: Percent
    points_per_box: Annotated[int, hd.Between(1, 10_000)]
    loss_per_box: Percent


@frozen
class InfantryRange:
    at_infantry: hd.Inches
    at_tanks: hd.Inches


@frozen
class ZoneTable:
    metres_per_inch: hd.Scale
    chance: Annotated[hd.Frozen[hd.Weight, Percent], EVERY_WEIGHT]
    range_step: hd.Scale
    loss_per_step: Percent
    modifiers: hd.Modifiers
    defence: Annotated[hd.Frozen[hd.Weight, Defence], EVERY_WEIGHT]
    damage: Annotated[
        hd.Frozen[hd.Weight, Annotated[hd.Frozen[hd.Weight, Points], EVERY_WEIGHT]], EVERY_WEIGHT
    ]
    zone3_bonus: Points
    damage_points: Annotated[hd.Frozen[hd.Weight, int], EVERY_WEIGHT, hd.Between(1, 10_000)]
    morale: Morale
    infantry_range: InfantryRange
    rated_at_m: hd.Metres
    gun_weight: hd.Row[hd.Millimetres, hd.Weight]
    armour_counts: hd.Scale
    vehicle_weight: hd.Row[hd.Millimetres, hd.Weight] | None = None
    armour_weight: hd.Row[hd.Millimetres, hd.Weight] | None = None
    heavy_calibre_mm: hd.Millimetres | None = None
    blast: hd.Frozen[hd.SoftTarget, Literal["heavy", "medium", "light"]] = Factory(hd.Frozen)
    small_mark: Annotated[int, hd.Between(-200, 200)] | None = None

    def __attrs_post_init__(self) -> None:
        _ = self.weights

    @property
    def weights(self) -> hd.Row[Fraction, hd.Weight]:
        if bands := self.vehicle_weight or self.armour_weight:
            return bands
        raise ValueError("needs armour_weight or vehicle_weight")


@frozen
class WeightRating:
    weight: hd.Weight


class ZoneFirer(NamedTuple):
    weight: hd.Weight
    he: bool | None  # a generic stand has no rounds
    steps: int  # of range
    beyond: tuple[hd.Exact, ...]  # for infantry, those of its ranges that fall short
    modifiers: tuple[hd.Term, ...]


class ZoneTarget(NamedTuple):
    weight: hd.Weight
    face: hd.Face
    soft: hd.SoftTarget | None


class ZonePlan(NamedTuple):
    chance: int
    defence: int
    damage: int
    damage_points: int


ZoneDamage.table_class = ZoneTable
ZoneDamage.gun_class, ZoneDamage.vehicle_class = WeightRating, WeightRating
