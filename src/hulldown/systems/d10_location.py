"""Panzer War: a d10 for up to three hits, a d10 for where each lands, a d6 for how well."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import compress
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from attrs import frozen

import hulldown.authoring as hd


class D10Location(hd.ReadsLines["D10Gun", "D10Vehicle"], hd.RollsToHit["D10Gun", "D10Vehicle"]):
    name = "d10-location"
    table: D10Table
    takes_guns = True
    unit = "mm"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> D10Firer:
        table, aim, shell = self.table, self.aim(shot, sheet), shot.shell
        column, listed = shot.column(self.rate_weapon(shot).penetration[shell], self.unit_m, "mm")
        sheet.note(f"penetration in cm, {column}", listed, "listed_penetration")
        losses = table.variable_penetration[shell].reached(listed)
        sheet.note("cm lost on a d6 of 0 to 6", losses, "losses")
        sloped, spaced = table.sloped.get(shell), table.spaced.get(shell)
        return D10Firer(aim, listed, losses, sloped, spaced, shot.fires_he)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> D10Target:
        parts, cells = self._face_card(shot)
        for places, part, cell in _distinct_locations(parts, cells):
            armour = hd.marked(str(cell), hd.origin_of(cell.cm))
            sheet.note(f"{shot.face} {', '.join(map(str, places))}: {part}", armour, "card")
        rounded, hull_down = self.table.rounded, sheet.under("hull-down")
        if rounded and any(cell.rounded for cell in cells):
            sheet.note("rounded armour, on the d6", rounded, "rounded")
        spots = (
            Spot(part, cell.cm, rounded if cell.rounded else 0, 0, hull_down and part != "turret")
            for part, cell in zip(parts, cells, strict=True)
        )
        sloped, spaced = _places(cells, "sloped"), _places(cells, "spaced")
        return D10Target(tuple(spots), sloped, spaced, shot.target_is_gun)

    def plan_from_lines(self, firer: D10Firer, target: D10Target, sheet: hd.Sheet) -> D10Plan:
        aim, spots = firer.aim, target.spots
        if target.is_gun and not firer.he and self.table.small_mark:
            sheet.remark(hd.SMALL_MARK)
            added = sheet.note("a small mark", self.table.small_mark, "small_mark")
            aim = self._numbers_needed(aim, added, sheet)
        if firer.sloped and target.sloped:
            lost = sheet.note("sloped armour, cm lost", firer.sloped, "sloped")
            spots = sheet.part(_deflecting, spots, target.sloped, lost)
        if firer.spaced and target.spaced:
            lost = sheet.note("spaced armour, cm lost", firer.spaced, "spaced")
            spots = sheet.part(_deflecting, spots, target.spaced, lost)
        return aim, Hit(firer.listed, firer.losses, spots)

    def aim(self, shot: hd.Matchup, sheet: hd.Sheet) -> tuple[int, ...]:
        scale = sheet.note("metres to a mm", self.unit_m, "scale")
        column, numbers = shot.column(self.rate_weapon(shot).to_hit, scale, "mm")
        sheet.note(f"to hit, {column}", numbers, "to_hit")
        added = sum(
            [sheet.note(*term, "modifier") for term in sheet.modifiers(self.table.modifiers)]
        )
        return self._numbers_needed(numbers, added, sheet)

    def _numbers_needed(
        self, numbers: tuple[int, ...], added: int, sheet: hd.Sheet
    ) -> tuple[int, ...]:
        aim = tuple([number + added for number in sorted(numbers)])
        for hits, needed in enumerate(aim):
            sheet.equals(f"needed for {_HITS[hits + 1]}", needed, _NEEDED_KEYS[hits])
        if aim[0] > self._best_total:
            raise hd.NoShot(f"the best roll is {self._best_total}")
        return aim

    def _face_card(self, shot: hd.Matchup) -> tuple[list[Location], Card]:
        """What lies at each of the ten locations of the face that is hit, and its armour."""
        rated = self.rate_target(shot)
        cells: Card = getattr(rated, shot.face)
        parts = [cell.part or part for cell, part in zip(cells, rated.locations, strict=True)]
        return ["hull" if shot.target_is_gun and p == "track" else p for p in parts], cells

    @property
    def _best_total(self) -> int:
        return 10 + (11 - self.table.backup_from)

    def throw(self, plan: D10Plan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        aim, hit = plan
        hits = dice.part(self.hits, aim)
        outcome = hd.Outcome.NO_EFFECT if hits else hd.Outcome.MISS
        for _ in range(hits):
            penetrated = dice.part(self._strike, hit)
            if penetrated == "track":
                outcome, state = hd.Outcome.IMMOBILISED, state.but(immobilised=True)
            elif penetrated:
                return hd.Outcome.DESTROYED, state.but(destroyed=True)
        return outcome, state

    def hits(self, aim: tuple[int, ...], dice: hd.Roller) -> int:
        total = dice.roll("to hit", 10)
        if total == 10 and any(10 < needed <= self._best_total for needed in aim):
            total += max(0, dice.roll("backup", 10) - self.table.backup_from + 1)
        hits = sum([total >= needed for needed in aim])
        dice.note("{total}: {}", _HITS[hits], total=total, hits=hits)
        return hits

    def _strike(self, hit: Hit, dice: hd.Roller) -> Location | None:
        """The part that one hit penetrates, if any."""
        spot = dice.part(self._location, hit.spots)
        return spot.part if dice.part(self._penetrates, (hit.listed, hit.losses, spot)) else None

    def _location(self, spots: tuple[Spot, ...], dice: hd.Roller) -> Spot:
        spot = spots[dice.roll("location", 10) - 1]
        dice.note("{location}, {armour} cm", location=spot.part, armour=spot.armour)
        return spot

    def _penetrates(self, numbers: tuple[int, tuple[int, ...], Spot], dice: hd.Roller) -> bool:
        listed, losses, spot = numbers
        die = max(0, dice.roll("variable penetration", 6) + spot.die_modifier)
        if spot.hidden:
            dice.say("hull-down: only turret hits count")
            return False
        left = max(0, listed - losses[die] - spot.deflected)
        working = "{0} - {1} - {2}" if spot.deflected else "{0} - {1}"
        working += " = {penetration} against {3}"
        working = "rounded, a {4}: " + working if spot.die_modifier else working
        dice.note(working, listed, losses[die], spot.deflected, spot.armour, die, penetration=left)
        return left >= spot.armour

    def plan_parts(self, plan: D10Plan) -> list[Any]:
        return [(self.hits, plan[0]), (self._strike, plan[1])]

    def order_of_rolls(self) -> Iterator[str]:
        yield (
            "Throw a d10 to hit: each number that it reaches is one hit. On a 10, if a number is"
            f" higher, throw again: {hd.shown(self.table.backup_from)} makes 11, and so on up to"
            f" {self._best_total}."
        )
        yield "For each hit, throw a d10 for its location, and then a d6 to penetrate there."
        yield "Penetrating a track immobilises the target, and anywhere else destroys it."
        yield "On a hull-down target, only turret hits count."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        table, shells = self.table, dict[str, list[hd.Shell]]()
        yield "each number to hit", table.modifiers
        yield from hd.soft_target_notes({}, "", table.small_mark, "add {} to each number to hit")
        left = "What is left, or 0, must be the armour or more."
        yield (
            "To penetrate",
            f"take what the d6 loses on the last table off the penetration. {left}",
        )
        yield "Rounded armour, r", f"{hd.shown(table.rounded)} on the d6."
        for kind, lost in (("Sloped armour, s", table.sloped), ("Spaced armour, x", table.spaced)):
            each = ", ".join(f"{shell.upper()} loses {hd.shown(cm)}" for shell, cm in lost.items())
            yield kind, f"{each or 'nothing is lost'}."
        for shell, rows in table.variable_penetration.items():
            shells.setdefault(hd.shown(tuple(rows.items())), []).append(shell)
        charts = {", ".join(s).upper(): table.variable_penetration[s[0]] for s in shells.values()}
        losses = {
            die: {name: {f"{cm}+": row[die] for cm, row in c.items()} for name, c in charts.items()}
            for die in range(7)
        }
        yield "Variable penetration, the cm lost by round and listed penetration: d6", losses

    def sheet_target(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        armour: dict[str, list[str]] = {part: [] for part in get_args(Location)}
        for places, part, cell in _distinct_locations(*self._face_card(shot)):
            kinds = "".join(compress("srx", (cell.sloped, cell.rounded, cell.spaced)))
            armour[part].append(f"{hd.faces(10, places.__contains__)}: {kinds}{hd.shown(cell.cm)}")
        yield (
            "location, d10: armour, cm",
            {part: "; ".join(cm) or None for part, cm in armour.items()},
        )

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        rated = self.rate_vehicle(vehicle)
        card: dict[int, dict[str, object]] = {}
        for place, part in enumerate(rated.locations):
            card[place + 1] = {"location": part} | {f: getattr(rated, f)[place] for f in hd.FACES}
        yield "armour in cm, by d10", card
        yield from [("turret top", rated.turret_top), ("hull top", rated.hull_top)]
        yield "cupola", rated.cupola

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        rated = self.rate_gun(gun, shell)
        yield from [("to hit, d10", rated.to_hit), ("penetration, cm", rated.penetration[shell])]

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"immobilised": 1}

    def derive_gun(self, gun: hd.Gun, shell: hd.Shell) -> D10Gun:
        table, ammo = self.table, gun.ammo[shell]
        last_m, reach_m = max(ammo.penetration_mm), ammo.max_range_m

        def listed(range_m: Fraction) -> int:
            beyond_m = range_m - last_m if range_m > last_m else 0
            kept = max(0, 100 * 1000 - beyond_m * (table.percent_lost_per_km.get(shell) or 0))
            cm = Fraction(ammo.at(range_m) * kept, 100 * 1000 * 10)
            return hd.nearest(cm) if cm < table.nearest_under_cm else int(cm)

        row = {}
        for column in sorted(table.columns):
            far_m = column * self.unit_m  # a column lists what holds at its far end
            if reach_m is not None and reach_m <= far_m:
                row[column] = listed(reach_m)
                break
            row[column] = listed(far_m)
        speed = gun.speed(shell, table.rated_at_m, table.slow_shells, table.timed_by)
        return D10Gun(table.to_hit_rows.reached(speed), hd.Frozen({shell: hd.Row(row)}))

    def derive_vehicle(self, vehicle: hd.Vehicle) -> D10Vehicle:
        locations = self._locations(vehicle)

        def cell(face: hd.Face, part: Location) -> Cell:
            plate = vehicle.plate(face, turret=part == "turret")
            cm = hd.nearest(Fraction(plate.effective_mm, 10))
            if part == "track":
                return Cell(min(cm, self.table.track_cm))
            sloped = plate.slope >= self.table.sloped_from and cm >= self.table.sloped_from_cm
            return Cell(cm, sloped, plate.rounded, plate.spaced)

        def card(face: hd.Face) -> Card:
            cells = {part: cell(face, part) for part in set(locations)}
            return tuple(cells[part] for part in locations)

        return D10Vehicle(locations, card("front"), card("side"), card("rear"))

    def _locations(self, vehicle: hd.Vehicle) -> TenLocations:
        turret = self.table.big_turret if vehicle.big_turret else ()
        places = enumerate(self.table.locations, 1)
        usual: TenLocations = tuple("turret" if place in turret else part for place, part in places)
        given = self.given(vehicle).get("locations") or usual
        return tuple(part or ours for part, ours in zip(given, usual, strict=True))

    @classmethod
    def cautions(
        cls, table: D10Table, before: hd.Gun | hd.Vehicle | None, after: hd.Gun | hd.Vehicle
    ) -> Iterable[str]:
        """A penetration row is read only for a round that the gun has."""
        old = (before and before.ratings.get(cls.name)) or {}
        for shell, row in (after.ratings.get(cls.name) or {}).get("penetration", {}).items():
            is_new = row != old.get("penetration", {}).get(shell)
            if isinstance(after, hd.Gun) and shell not in after.ammo and is_new:
                unread = f"nothing reads its {cls.name} penetration row for {shell}"
                raise hd.DataError(f"{unread}; rename the row to {' or '.join(after.ammo)}")
        return ()


Location = Literal["track", "hull", "turret"]
TableMm = Annotated[Fraction, hd.Between(0, 100_000, "mm")]
Cm = Annotated[int, hd.Between(0, 200, "cm")]
ToHitByMm = hd.Row[TableMm, Annotated[tuple[int, ...], hd.Length(1, 3), hd.Between(1, 30)]]
TenLocations = Annotated[tuple[Location, ...], hd.Length(10, 10)]
LossByDie = Annotated[tuple[Cm, ...], hd.Length(7, 7)]  # for a die of 0 to 6
_HITS = ("no hit", "one hit", "two hits", "three hits")
_NEEDED_KEYS = ("needed", "needed_for_two", "needed_for_three")


@frozen
class Cell:
    """One location's armour. `part` is for a card whose faces differ in what lies where."""

    shorthand: ClassVar[tuple[str, ...]] = ("cm",)

    cm: Cm
    sloped: bool = False
    rounded: bool = False
    spaced: bool = False
    part: Location | None = None

    def __str__(self) -> str:
        notes = [note for note in ("sloped", "rounded", "spaced") if getattr(self, note)]
        return " ".join([str(self.cm), *notes])


Card = Annotated[tuple[Cell, ...], hd.Length(10, 10)]


@frozen
class D10Table:
    metres_per_mm: hd.Scale
    modifiers: hd.Modifiers
    backup_from: Annotated[int, hd.Between(1, 11)]
    rounded: Annotated[int, hd.Between(-6, 0)]
    variable_penetration: Annotated[hd.Frozen[hd.Shell, hd.Row[Cm, LossByDie]], hd.Length(6, 6)]
    sloped: hd.Frozen[hd.Shell, Cm]
    spaced: hd.Frozen[hd.Shell, Cm]
    rated_at_m: hd.Metres
    to_hit_rows: hd.Row[hd.Millimetres, ToHitByMm]
    slow_shells: tuple[hd.Shell, ...]
    columns: Annotated[tuple[TableMm, ...], hd.Length(1, 100)]
    percent_lost_per_km: Annotated[hd.Frozen[hd.Shell, int], hd.Between(0, 1000)]
    locations: TenLocations
    track_cm: Cm
    sloped_from: Annotated[int, hd.Between(0, 90, "deg")]
    sloped_from_cm: Cm = 0
    nearest_under_cm: Cm = 0
    big_turret: Annotated[tuple[int, ...], hd.Between(1, 10)] = ()
    timed_by: tuple[hd.Shell, ...] = ()
    small_mark: Annotated[int, hd.Between(-20, 20)] | None = None


@frozen
class D10Gun:
    to_hit: ToHitByMm
    penetration: hd.Frozen[hd.Shell, hd.Row[TableMm, Cm]]


@frozen
class D10Vehicle:
    locations: TenLocations
    front: Card
    side: Card
    rear: Card
    turret_top: Cell | None = None
    hull_top: Cell | None = None
    cupola: Cell | None = None


class Spot(NamedTuple):
    """What a hit on one location has to do."""

    part: Location
    armour: int
    die_modifier: int
    deflected: int  # what slope and spacing take off this shell
    hidden: bool


class Hit(NamedTuple):
    listed: int
    losses: tuple[int, ...]
    spots: tuple[Spot, ...]


class D10Firer(NamedTuple):
    aim: tuple[int, ...]
    listed: int
    losses: tuple[int, ...]
    sloped: int | None  # the cm that its shell loses on such armour
    spaced: int | None
    he: bool


class D10Target(NamedTuple):
    spots: tuple[Spot, ...]  # as for a shell that nothing deflects
    sloped: tuple[int, ...]  # the locations that are
    spaced: tuple[int, ...]
    is_gun: bool


D10Plan = tuple[tuple[int, ...], Hit]


def _places(cells: Card, kind: str) -> tuple[int, ...]:
    return tuple([place for place, cell in enumerate(cells, 1) if getattr(cell, kind)])


def _deflecting(
    spots: tuple[Spot, ...], places: tuple[int, ...], cm: int, sheet: hd.Sheet
) -> tuple[Spot, ...]:
    return tuple(
        Spot(*spot[:3], spot.deflected + cm, spot.hidden) if place in places else spot
        for place, spot in enumerate(spots, 1)
    )


def _distinct_locations(
    parts: Iterable[Location], cells: Card
) -> Iterator[tuple[list[int], Location, Cell]]:
    """Each distinct location of a card, after the rolls that land on it."""
    places: dict[tuple[Location, Cell, object], list[int]] = {}
    for place, (part, cell) in enumerate(zip(parts, cells, strict=True), 1):
        places.setdefault((part, cell, hd.origin_of(cell.cm)), []).append(place)
    return ((rolls, part, cell) for (part, cell, _), rolls in places.items())


D10Location.table_class = D10Table
D10Location.gun_class, D10Location.vehicle_class = D10Gun, D10Vehicle
