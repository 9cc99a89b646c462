"""What each roll needs, for every weapon at every enemy: a play sheet's records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from hulldown.core.shot import Shot
from hulldown.core.state import UnitState
from hulldown.display.table import TableCell
from hulldown.paper.layout import ASPECTS, NO_ROLL, NO_SHOT, Bands, Firing, joined_bands
from hulldown.paper.modifiers import Circumstance, Influences, ShotAndRanges
from hulldown.paper.readings import SAMPLES, Reading, ShotReader
from hulldown.paper.units import shot_with
from hulldown.progress import Progress
from hulldown.rules.wording import MARKS

SHEET_COLUMNS = (
    *("firer", "gun", "ammo", "if", "target", "aspect"),
    *("up_to_m", "roll", "needs", "origin"),
)
TargetBands = tuple[str, Shot, Sequence[float]]  # its name, a shot at it, and where its bands end


class RollLine(NamedTuple):
    """One roll against one aspect of one target."""

    target: str
    aspect: str
    roll: str
    bands: Bands


class WeaponFire(NamedTuple):
    """One gun and round at each aspect of each enemy. It is `sampled` if it has no bands."""

    firing: Firing
    aims: list[TargetBands]
    sampled: bool

    @property
    def shots(self) -> list[ShotAndRanges]:
        return [(shot, edges) for _, shot, edges in self.aims]

    def lines(
        self, reader: ShotReader, modifiers: Influences, given: Circumstance | None
    ) -> list[RollLine]:
        def marked(plain: Shot, far: float) -> Reading:
            if given:
                shot, reading = given.on(plain), reader.at(given.on(plain), far)
            else:
                shot, reading = modifiers.listed(plain, far)
            marks = reader.marks(shot, far) if reading else {}
            return reading and {roll: said + marks.get(roll, "") for roll, said in reading.items()}

        read = {
            (target, str(shot.aspect)): [(far, marked(shot, far)) for far in edges]
            for target, shot, edges in self.aims
        }
        rolls = {at: [roll for _, r in bands for roll in r or ()] for at, bands in read.items()}
        # Every aspect has a line for the first roll, if only to say that there is no shot.
        lead = next((each[0] for each in rolls.values() if each), "result")
        lines: dict[tuple[str, str], dict[str, Bands]] = {at: {} for at in read}
        for at, bands in read.items():
            for roll in dict.fromkeys([lead, *rolls[at]]):
                needs = [(far, NO_SHOT if r is None else r.get(roll, NO_ROLL)) for far, r in bands]
                lines[at][roll] = tuple(needs) if self.sampled else joined_bands(needs)
        for target in [target for target, aspect in read if aspect == "left"]:
            even = lines[target, "left"] == lines[target, "side"] == lines[target, "right"]
            for aspect in ("left", "right") if even else ("side",):
                del lines[target, aspect]
        return [RollLine(*at, *line) for at, own in lines.items() for line in own.items()]


def fire_of(reader: ShotReader, firing: Firing, asked: list[Circumstance]) -> WeaponFire:
    shots = [
        (called, shot_with(firing.unit, firing.weapon, enemy, aspect))
        for enemy, called in firing.enemies.items()
        for aspect in ASPECTS
    ]
    aims: dict[tuple[str, str], TargetBands] = {}
    tried: dict[tuple[str, str], list[Shot]] = {}
    for called, shot in shots:
        at = called, str(shot.aspect)
        tried[at] = [shot, *(each.on(shot) for each in asked)]
        found = list(map(reader.edges, tried[at]))
        if None in found:
            return WeaponFire(firing, [(*each, SAMPLES) for each in shots], sampled=True)
        aims[at] = called, shot, sorted({far for edges in found for far in edges or ()})
    for called in firing.enemies.values():  # drop left and right where they read as the side does
        side, flanks = tried[called, "side"], [(called, "left"), (called, "right")]
        if all(all(map(reader.alike, side, tried[at])) for at in flanks):
            del aims[flanks[0]], aims[flanks[1]]
    return WeaponFire(firing, list(aims.values()), sampled=False)


WeaponLines = tuple[WeaponFire, Circumstance | None, list[RollLine]]


def read_rolls(
    reader: ShotReader,
    firings: list[Firing],
    harms: list[UnitState],
    progress: bool | None,
    influences: type[Influences] = Influences,
) -> tuple[list[WeaponLines], Influences]:
    """Each weapon's lines, then any that it needs for a circumstance; and the modifiers."""
    asked = [Circumstance(name, c.implies) for name, c in reader.rules.data.conditions.items()]
    asked += [Circumstance(f"firer has {harm}", harm=harm) for harm in harms]
    with Progress(progress, 2 * len(firings), "step") as bar:
        fires = [fire_of(reader, firing, asked) for firing in bar.over(firings)]
        modifiers = influences(reader, [fire.shots for fire in fires], asked)
        effects = modifiers.effects.items()
        return [
            (fire, given, fire.lines(reader, modifiers, given))
            for number, fire in enumerate(bar.over(fires))
            for given in (None, *(each for each, effect in effects if number in effect.rewrites))
        ], modifiers


def sheet_records(read: list[WeaponLines]) -> Iterator[tuple[TableCell, ...]]:
    origins = {sign: str(origin) for origin, sign in MARKS.items()}
    for fire, given, lines in read:
        name, _, weapon, _ = fire.firing
        fired = (weapon.gun.id, str(weapon.shell)) if weapon else (None, None)
        for target, aspect, roll, bands in lines:
            for far, needed in bands:
                where = target, aspect, None if far == inf else far
                said = roll, needed.rstrip("".join(origins)), origins.get(needed[-1:])
                yield name, *fired, given and given.name, *where, *said
