"""Kill scores from penetration over armour (The Courier, vol. 2 no. 3, 1980)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

import hulldown.authoring as hd


class ApRatio(hd.ReadsLines["ApRatioGun", "ApRatioVehicle"]):
    name = "ap-ratio"
    table: ApRatioTable
    starts_from_hit = takes_guns = True
    unit = "m"

    def firer_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> ApRatioFirer:
        table, rated, (gun, shell) = self.table, self.rate_weapon(shot), shot.weapon
        if gun.fixed and sheet.under("target-moved"):
            raise hd.NoShot("a fixed gun cannot fire at a target that moved")
        by_ratio = rated.kill_score is None or rated.against_mm is not None
        for_range = tuple(self._for_range(shot)) if by_ratio else ()
        row = self._table_ii_row(gun, shell)
        ours = self.as_shipped(gun) if row and table.chart.yields else gun
        punches = self._punch(gun, shell), self._punch(ours, ours.shell if row else shell)
        modifiers = tuple(sheet.modifiers(table.modifiers))
        return ApRatioFirer(Projectile(*punches, row, rated), for_range, modifiers, shot.fires_he)

    def target_line(self, shot: hd.Matchup, sheet: hd.Sheet) -> ApRatioTarget:
        table, target = self.table, shot.target
        span = f"from the {shot.face}", table.turret_on[shot.face], "turret_span"
        cover = sheet.modifiers(table.turret_modifiers)
        turret_on = sheet.total("turret on a d6 up to", span, *cover, key="turret_on")
        stopped_on = 0
        if table.stopped_by_cover and sheet.under("hull-down"):
            up_to = table.stopped_by_cover[shot.face]
            stopped_on = sheet.note("cover stops a hit on a d6 up to", up_to, "stopped_on")
        elif cover:
            sheet.remark("Cover only moves hits to the turret here, so it can raise the odds.")
        face: hd.Face = "front" if shot.face == "front" else "side"  # the rear counts as a flank
        listed = not shot.target_is_gun and any(target.id in r for r in table.chart.scores.values())
        small, ours = self.rate_target(shot).small_target, target
        if table.chart.yields and (listed or small) and not shot.target_is_gun:
            ours = self.as_shipped(target)
        return ApRatioTarget(
            turret_on,
            face,
            plates=_plates(target, face),
            shipped=_plates(ours if ours.armour else target, face),
            weak_spot=shot.aspect in target.weak_spots,
            column=target.id if listed else None,
            small=small,
            is_gun=shot.target_is_gun,
            stopped_on=stopped_on,
        )

    def plan_from_lines(
        self, firer: ApRatioFirer, target: ApRatioTarget, sheet: hd.Sheet
    ) -> ApRatioPlan:
        rated, fixed = firer.shell.rated, firer.shell.rated.fixed_against(target.plates)
        turret, hull = sheet.part(self._scores, firer.shell, target)
        added = firer.modifiers if fixed else firer.for_range + firer.modifiers
        if target.is_gun and not firer.he and self.table.small_mark:
            sheet.remark(hd.SMALL_MARK)
            added += (("a small mark", self.table.small_mark, "small_mark"),)
        modifier = sheet.total("added to the kill roll", *added, key="added") if added else 0
        too_thick = tuple(
            part for part in PARTS if rated.kill_score is not None and part not in fixed
        )
        for_range = 0
        if fixed and too_thick:
            reason = f"and on the {too_thick[0]}"
            for_range = sheet.total(reason, *firer.for_range, key="range_band")
        immobilising = 0 if target.is_gun else rated.immobilising_rolls
        if immobilising > 1 and len(too_thick) < len(PARTS):
            sheet.note("top rolls that only immobilise", immobilising, "immobilising_rolls")
        numbers = modifier, immobilising, target.stopped_on, too_thick, for_range
        return ApRatioPlan(target.turret_on, turret, hull, *numbers)

    def _scores(self, shell: Projectile, target: ApRatioTarget, sheet: hd.Sheet) -> tuple[int, ...]:
        """The kill scores of the turret and the hull: the gun's own, Table II's or Table I's."""
        fixed, printed = shell.rated.fixed_against(target.plates), self._table_ii(shell, target)
        if len({*fixed, *printed}) < len(PARTS):
            rated_at = hd.decimal(self.table.rated_at_m)
            sheet.note(f"penetration at {rated_at} m, mm", shell.punch.mm, "penetration")

        def score(part: str, plate: hd.Exact) -> int:
            if part in fixed:
                reason = f"{part} kill score, against {shell.rated.against}"
                return sheet.note(reason, fixed[part], f"{part}_score")
            if part not in printed:
                sheet.note(f"{part} {target.face}, mm", plate, f"{part}_armour")
            terms = [printed[part]] if part in printed else self._table_i(shell.punch, plate)
            if part == "hull" and target.weak_spot:
                terms.append(("weak spot", self.table.weak_spot, "weak_spot"))
            return sheet.total(f"{part} kill score", *terms, key=f"{part}_score")

        return tuple(map(score, PARTS, target.plates))

    def _punch(self, gun: hd.Gun, shell: hd.Shell) -> Punch:
        table = self.table
        mm, small = gun.ammo[shell].at(table.rated_at_m), gun.calibre_mm < table.small_shell_mm
        return Punch(mm, small, table.no_explosive.get(shell))

    def _table_i(self, punch: Punch, plate: hd.Exact) -> list[hd.Term]:
        table = self.table
        ratio = Fraction(punch.mm, plate) if plate else max(table.kill_scores)
        reason = f"AP ratio {hd.decimal(ratio)}" if plate else "no armour"
        terms: list[hd.Term] = [(reason, table.kill_scores.reached(ratio), "listed_score")]
        if punch.small:
            small = f"shell under {hd.decimal(table.small_shell_mm)} mm"
            terms.append((small, table.small_shell, "modifier"))
        if punch.no_explosive is not None:
            terms.append(("no explosive", punch.no_explosive, "modifier"))
        least = table.least_score
        if (short := least - sum([term[1] for term in terms])) > 0:
            terms.append(
                (f"never below {least}", hd.marked(short, hd.origin_of(least)), "modifier")
            )
        return terms

    def _table_ii_row(self, gun: hd.Gun, shell: hd.Shell) -> str | None:
        chart = self.table.chart
        in_use = self.uses_given and self.table.small_shell_mm == chart.small_shell_mm
        listed = gun.id in chart.scores or gun.id in chart.small_targets
        return gun.id if in_use and listed and shell == gun.shell else None

    def _table_ii(self, shell: Projectile, target: ApRatioTarget) -> dict[str, hd.Term]:
        """By turret and hull, a pairing's printed scores, unless a user's figures move them."""
        if not (row := shell.row):
            return {}
        chart = self.table.chart
        cell = (chart.scores.get(row) or hd.Frozen()).get(target.column or "")
        if not (cell := cell or (chart.small_targets.get(row) if target.small else None)):
            return {}

        def by_table_i(punch: Punch, plate: hd.Exact) -> int:
            return sum(term[1] for term in self._table_i(punch, plate))

        scores, origin = cell.split("/")[target.face == "side"].split("-"), hd.origin_of(cell)
        each = zip(PARTS, (scores[0], scores[-1]), target.plates, target.shipped, strict=True)
        return {
            part: ("Table II", hd.marked(int(score), origin), "listed_score")
            for part, score, plate, ours in each
            if origin is not hd.Origin.PRINTED
            or by_table_i(shell.punch, plate) == by_table_i(shell.shipped, ours)
        }

    def _for_range(self, shot: hd.Matchup) -> list[hd.Term]:
        table = self.table
        bound, band = shot.band(table.range_bands) or (None, table.beyond)
        heading = "long range" if bound is None else f"up to {hd.decimal(bound)} m"
        terms: list[hd.Term] = [(heading, band.any_shell, "range_band")]
        if band.small_shell and shot.gun.calibre_mm < table.small_shell_mm:
            terms.append(("small shell at long range", band.small_shell, "modifier"))
        return terms

    def throw(self, plan: ApRatioPlan, state: hd.UnitState, dice: hd.Roller) -> hd.Effect:
        if plan.stopped_on and dice.part(self._stopped_by_cover, plan.stopped_on):
            return hd.Outcome.NO_EFFECT, state
        turret = dice.part(self._on_turret, plan.turret_on)
        score, modifier, immobilising = plan.on("turret" if turret else "hull")
        roll = dice.roll("kill roll", 6, 2)
        total = roll + modifier
        dice.note("{} {:+} = {total} against {needed}", roll, modifier, total=total, needed=score)
        if total > score:
            return hd.Outcome.NO_EFFECT, state
        if total <= score - immobilising:
            return hd.Outcome.DESTROYED, state.but(destroyed=True)
        state = state.but(turret_disabled=True) if turret else state.but(immobilised=True)
        crew = self.table.bail_out
        if dice.part(self._bails_out, crew.turret if turret else crew.hull):
            state = state.but(abandoned=True)
        return hd.Outcome.IMMOBILISED, state

    def _stopped_by_cover(self, stopped_on: int, dice: hd.Roller) -> bool:
        stopped = dice.roll("cover", 6) <= stopped_on
        dice.say("the cover stops it" if stopped else "it clears the cover")
        return stopped

    def _on_turret(self, turret_on: int, dice: hd.Roller) -> bool:
        turret = dice.roll("location", 6) <= turret_on
        dice.note("the {location}", location="turret" if turret else "hull")
        return turret

    def _bails_out(self, bails_on: int, dice: hd.Roller) -> bool:
        bails = dice.roll("crew", 6) <= bails_on
        dice.note(
            "the crew bails out on 1-{}: it {crew}", bails_on, crew="goes" if bails else "stays"
        )
        return bails

    def usual_lender(self) -> str | None:
        return self.table.to_hit

    def order_of_rolls(self) -> Iterator[str]:
        hull, turret = hd.shown(self.table.bail_out.hull), hd.shown(self.table.bail_out.turret)
        if self.table.stopped_by_cover:
            yield "For each hit on a hull-down target, throw a d6 to see whether cover stops it."
        yield "For each hit, throw a d6 to see whether it is on the turret or the hull."
        yield "Throw 2d6 for that part. Under its kill score destroys, and over it has no effect."
        yield "The score itself only disables: it stops the hull, or silences all but hull guns."
        yield f"Then the crew bails out on a d6 of {turret} or less (turret) or {hull} (hull)."

    def sheet_charts(self) -> Iterator[hd.Rating]:
        table = self.table
        yield from [("the 2d6", table.modifiers), ("the turret's numbers", table.turret_modifiers)]
        spans = {"hits the turret up to": table.turret_on}
        spans |= {"cover stops it up to": table.stopped_by_cover} if table.stopped_by_cover else {}
        yield "Location: a d6 from the", spans
        yield "The 2d6", "add the gun's number for the range, and any modifiers."
        yield from hd.soft_target_notes({}, "", table.small_mark, "add {} to the 2d6")
        yield "Gun against target", "6/7 means that a total of 6 or less destroys, and 7 disables."
        yield "A fixed gun", "it has no shot at a target that moved."

    def sheet_gun(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        (gun, shell), rated_at_m = shot.weapon, self.table.rated_at_m
        rated, terms = self.rate_weapon(shot), self._for_range(shot)
        by_ratio, origin = rated.kill_score is None, hd.origin_of(terms[0][1])
        added = hd.marked(f"{sum(term[1] for term in terms):+}", origin)
        yield "add to the 2d6", added if by_ratio else hd.marked("+0", hd.Origin.PRINTED)
        yield "add, in a cell with an r", None if by_ratio or rated.against_mm is None else added
        yield "mm pierced", gun.ammo[shell].at(rated_at_m) if by_ratio else None
        mounts = {"hull": gun.id in getattr(shot.firer, "hull_guns", ()), "fixed": gun.fixed}
        yield "mount", ", ".join(mount for mount in mounts if mounts[mount]) or None

    def sheet_target(self, shot: hd.Matchup) -> Iterator[hd.Rating]:
        return islice(self.vehicle_card(shot.target), 1)  # the rest is counted in the kill scores

    def sheet_cross(self, plan: ApRatioPlan) -> Iterator[hd.Need]:
        for part in PARTS:
            score, _, immobilising = plan.on(part)
            destroys, ranged = score - immobilising, " r" if part in plan.too_thick else ""
            disables = (
                "-".join(map(str, sorted({destroys + 1, score}))) if destroys < score else "-"
            )
            keys = f"{part}_score", f"{part}_armour", "penetration"
            yield f"2d6 to destroy/to disable: {part}", f"{destroys}/{disables}{ranged}", *keys

    def vehicle_card(self, vehicle: hd.Vehicle) -> Iterator[hd.Rating]:
        def plates(turret: bool) -> dict[hd.Face, object]:  # the rear counts as a flank
            return {face: vehicle.plate(face, turret=turret).effective_mm for face in hd.FACES[:2]}

        yield "armour, mm", {"turret": plates(True), "hull": plates(False)}
        yield "Table II", "a small target" if self.rate_vehicle(vehicle).small_target else None
        for spot in vehicle.weak_spots:
            yield f"weak spot, {spot}: on the hull's score", self.table.weak_spot

    def gun_card(self, gun: hd.Gun, shell: hd.Shell) -> Iterator[hd.Rating]:
        table, rated = self.table, self.rate_gun(gun, shell)
        if rated.kill_score is not None:
            yield f"kill score, against {rated.against}", rated.kill_score
            yield "top numbers that only disable", rated.immobilising_rolls
            if rated.against_mm is None:
                return
        mm = gun.ammo[shell].at(table.rated_at_m)
        yield f"mm pierced at {hd.decimal(table.rated_at_m)} m", mm
        plates = sorted({mm // ratio for ratio in table.kill_scores if 0 < ratio <= mm})
        scores = {plate: table.kill_scores.reached(Fraction(mm, plate)) for plate in plates}
        yield "armour up to", {"Table I score": {**scores, "over": table.kill_scores.reached(0)}}
        yield "no explosive", table.no_explosive.get(shell)
        yield "small shell", table.small_shell if gun.calibre_mm < table.small_shell_mm else None

    def boxes(self, vehicle: hd.Vehicle) -> dict[str, int]:
        return {"immobilised": 1, "turret_disabled": 1, "abandoned": 1}

    def derive_vehicle(self, vehicle: hd.Vehicle) -> ApRatioVehicle:
        chart = self.table.chart
        plates = [vehicle.plate(face, turret=on) for face in hd.FACES for on in (False, True)]
        thickest = max(p.mm if chart.small_as_built else p.effective_mm for p in plates)
        return ApRatioVehicle(small_target=thickest < chart.small_target_mm)

    @classmethod
    def cautions(
        cls, table: ApRatioTable, before: hd.Gun | hd.Vehicle | None, after: hd.Gun | hd.Vehicle
    ) -> Iterator[str]:
        """Where Table II does not yield, it overrides a pack's corrections to the armour."""
        chart, id = table.chart, after.id
        in_use = table.small_shell_mm == chart.small_shell_mm and not chart.yields
        if not in_use or not before or _table_i_plates(before) == _table_i_plates(after):
            return
        overridden = f"{id}: {cls.name} reads Table II in place of your armour"
        if guns := ", ".join(gun for gun, row in chart.scores.items() if id in row):
            yield f"{overridden}; to use yours, set its cells in chart.scores to null, under {guns}"
        if all(
            (entry.ratings.get(cls.name) or {}).get("small_target") for entry in (before, after)
        ):
            yield f"{overridden}, as a small target; to use yours, rate it small_target: false"

    def kill_scores(
        self,
        guns: Iterable[str | hd.Gun | hd.Vehicle],
        targets: Iterable[str | hd.Gun | hd.Vehicle],
    ) -> hd.Table:
        """A chart of these `guns` against these `targets`, in the article's own notation."""
        return hd.score_chart(self, guns, targets)


PARTS = "turret", "hull"
Thicknesses = tuple[hd.Exact, hd.Exact]  # the mm of those parts
Score = Annotated[int, hd.Between(0, 20)]
Adjustment = Annotated[int, hd.Between(-20, 20)]
OnD6 = Annotated[int, hd.Between(0, 6)]
Scores = Annotated[
    str, hd.Pattern(r"1?\d(-1?\d)?/1?\d(-1?\d)?", "4-10/5-10 (turret-hull, front/flank)")
]
D6ByFace = Annotated[hd.Frozen[hd.Face, OnD6], hd.Length(3, 3)]
GunId = Annotated[str, hd.Named("gun")]


@frozen
class RangeBand:
    any_shell: Adjustment
    small_shell: Adjustment = 0


@frozen
class BailOut:
    hull: OnD6
    turret: OnD6


@frozen
class Chart:
    """Table II. It has the shell modifiers built in, so it holds for one `small_shell_mm`."""

    small_shell_mm: hd.Millimetres
    small_target_mm: hd.Millimetres
    scores: hd.Frozen[GunId, hd.Frozen[Annotated[str, hd.Named("vehicle")], Scores]]
    small_targets: hd.Frozen[GunId, Scores]
    small_as_built: bool = False  # whether a plate's slope is left out
    yields: bool = False  # whether a cell gives way, once a user's figures move Table I's score


@frozen
class ApRatioTable:
    turret_on: D6ByFace
    turret_modifiers: hd.Modifiers
    rated_at_m: hd.Metres
    kill_scores: hd.Row[Annotated[Fraction, hd.Between(0, 100)], Score]
    small_shell_mm: hd.Millimetres
    small_shell: Adjustment
    no_explosive: hd.Frozen[hd.Shell, Adjustment]
    least_score: Score
    weak_spot: Adjustment
    range_bands: hd.Row[hd.Metres, RangeBand]
    beyond: RangeBand
    modifiers: hd.Modifiers
    bail_out: BailOut
    chart: Chart
    small_mark: Adjustment | None = None
    to_hit: Literal["command-decision", "d10-location", "tanks"] | None = None
    stopped_by_cover: D6ByFace | None = None


@frozen
class ApRatioGun:
    """A `kill_score` serves at any range, against any plate of up to `against_mm`."""

    kill_score: Score | None = None
    immobilising_rolls: Score = 1
    against_mm: hd.Millimetres | None = None

    @property
    def against(self) -> str:
        return "anything" if self.against_mm is None else f"up to {hd.decimal(self.against_mm)} mm"

    def fixed_against(self, plates: Thicknesses) -> dict[str, int]:
        """By turret and hull, the gun's own score, where it serves."""
        score, limit = self.kill_score, self.against_mm
        if score is None:
            return {}
        return {
            p: score for p, mm in zip(PARTS, plates, strict=True) if limit is None or mm <= limit
        }


@frozen
class ApRatioVehicle:
    small_target: bool


class Punch(NamedTuple):
    """All that Table I reads of a round."""

    mm: hd.Exact
    small: bool
    no_explosive: int | None


class Projectile(NamedTuple):
    punch: Punch
    shipped: Punch  # as it was before any pack
    row: str | None  # the gun's id, if Table II has it
    rated: ApRatioGun


class ApRatioFirer(NamedTuple):
    shell: Projectile
    for_range: tuple[hd.Term, ...]  # these and the modifiers are added to the kill roll
    modifiers: tuple[hd.Term, ...]
    he: bool


class ApRatioTarget(NamedTuple):
    turret_on: int
    face: hd.Face
    plates: Thicknesses
    shipped: Thicknesses
    weak_spot: bool
    column: str | None  # the vehicle's id, if Table II has it
    small: bool
    is_gun: bool
    stopped_on: int


class ApRatioPlan(NamedTuple):
    turret_on: int
    turret_score: int
    hull_score: int
    modifier: int
    immobilising_rolls: int
    stopped_on: int = 0
    too_thick: tuple[str, ...] = ()  # for the gun's own score, so that it is as any other round
    for_range: int = 0  # what such a part adds to the `modifier`

    def on(self, part: str) -> tuple[int, int, int]:
        """A part's kill score, what is added to the roll, and the top rolls that only disable."""
        score = self.turret_score if part == "turret" else self.hull_score
        if part in self.too_thick:
            return score, self.modifier + self.for_range, 1
        return score, self.modifier, self.immobilising_rolls


def _plates(vehicle: hd.Vehicle, face: hd.Face) -> Thicknesses:
    return vehicle.plate(face, turret=True).effective_mm, vehicle.plate(face).effective_mm


def _table_i_plates(entry: hd.Gun | hd.Vehicle) -> list[object]:
    """The armour that Table I reads, which is not the rear's."""
    if isinstance(entry, hd.Gun) or not entry.armour:
        return []
    return [_plates(entry, face) for face in hd.FACES[:2]]


ApRatio.table_class = ApRatioTable
ApRatio.gun_class, ApRatio.vehicle_class = ApRatioGun, ApRatioVehicle
