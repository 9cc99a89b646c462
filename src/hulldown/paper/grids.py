"""One weapon's fire at each enemy, set out in as few rows and columns as will hold it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from hulldown.core.armoury import GunOrVehicle
from hulldown.core.shot import Shot
from hulldown.paper.modifiers import Circumstance, Influences, ShotAndRanges
from hulldown.paper.page import Grid
from hulldown.paper.readings import SAMPLES, Reading, ShotReader
from hulldown.paper.units import Weapon, weapons_of

NO_SHOT, NO_ROLL, ANY_TARGET = "no shot", "-", "any target"
ASPECTS = ("front", "side", "left", "right", "rear")
MOST_ROLLS_ACROSS = 3  # rolls that fit side by side, as columns
MOST_BANDS_ACROSS = 7  # targets share a grid until their bands come to more than this
Bands = tuple[tuple[float, str], ...]  # the last range of each in metres, and what is needed
Headings = Callable[[Sequence[float]], list[str]]

TargetBands = tuple[str, Shot, Sequence[float]]  # its name, a shot at it, and where its bands end


class RollLine(NamedTuple):
    """One roll against one aspect of one target."""

    target: str
    aspect: str
    roll: str
    bands: Bands

    def at(self, range_m: float) -> str:
        return next((needed for far, needed in self.bands if range_m <= far), "")

    def cut(self, reach: float) -> RollLine:
        """The same, with no shot past this range."""
        kept = [band for band in self.bands if band[0] < reach]
        return self._replace(bands=joined_bands([*kept, (reach, self.at(reach)), (inf, NO_SHOT)]))

    @property
    def needs(self) -> set[str]:
        return {needed for _, needed in self.bands}


def joined_bands(bands: Sequence[tuple[float, str]]) -> Bands:
    return tuple(list(alike)[-1] for _, alike in groupby(bands, lambda band: band[1]))


def grids_for(lines: list[RollLine], headings: Headings) -> Iterator[Grid | str]:
    """The first roll stands apart if it is the same for all targets, as a roll to hit often is."""
    first: dict[str, dict[RollLine, None]] = {}
    for line in (line for line in lines if line.roll == lines[0].roll):
        face = "side" if line.aspect in ("left", "right") else line.aspect
        first.setdefault(line.target, {})[line._replace(target=ANY_TARGET, aspect=face)] = None
    shared, *others = map(list, first.values())
    rest = [line for line in lines if line.roll != lines[0].roll]
    lopsided = len({line.aspect for line in shared}) < len(shared)
    die = f"{lines[0].roll.rpartition(': ')[0]}: "  # the results of one throw stay together
    apart = rest and not any(line.roll.startswith(die) for line in rest)
    if not apart or lopsided or _ignores_range(lines) or any(other != shared for other in others):
        yield from _set_out(lines, headings)
        return
    yield from _set_out(shared, headings, reach=False)
    # The reach shows in whichever of the two has bands.
    yield from _set_out(rest, headings, reach=False)


def _ignores_range(lines: list[RollLine]) -> bool:
    """Whether range makes no difference, for as far as there is a shot."""
    return len(_edges([line for line in lines if line.needs != {NO_SHOT}])) <= 1


def _set_out(
    lines: list[RollLine], headings: Headings, *, reach: bool = True
) -> Iterator[Grid | str]:
    if _ignores_range(lines) and len({line.roll for line in lines}) <= MOST_ROLLS_ACROSS:
        edges = _edges(lines)
        if reach and edges[0] < inf:
            yield f"At any range up {headings(edges[:1])[0].replace('under', 'to under')}:"
        yield _at_any_range(lines)
        return
    batches: list[list[RollLine]] = []
    for _, target in groupby(lines, lambda line: line.target):
        own = list(target)
        room = max(MOST_BANDS_ACROSS, len(_edges(own)), len(_edges(batches[-1])) if batches else 0)
        if not batches or len(_edges(batches[-1] + own)) > room:
            batches.append([])
        batches[-1] += own
    for batch in batches:
        edges = _edges(batch)
        rows = [(*line[:3], *map(line.at, edges)) for line in batch]
        yield _grouped_grid(("target", "aspect", "roll", *headings(edges)), rows, 3)


def _edges(lines: list[RollLine]) -> list[float]:
    edges = sorted({far for line in lines for far, _ in line.bands})
    ends = len(edges) > 1 and edges[-1] == inf and all(n.at(inf) == NO_SHOT for n in lines)
    return edges[:-1] if ends else edges


def _at_any_range(lines: list[RollLine]) -> Grid:
    """With no bands to show, the columns are the rolls; or if there is but one, the aspects."""
    needs = {line[:3]: min(line.needs - {NO_SHOT}, default=NO_SHOT) for line in lines}
    rolls = list(dict.fromkeys(line.roll for line in lines))
    if len(rolls) > 1:
        places = dict.fromkeys(line[:2] for line in lines)
        rows = [(*at, *(needs.get((*at, roll), NO_ROLL) for roll in rolls)) for at in places]
        return _grouped_grid(("target", "aspect", *rolls), rows, 2)
    seen = {line.aspect for line in lines}
    aspects = [aspect for aspect in ASPECTS if aspect in seen]
    aspects = [a for a in aspects if a != "side" or "left" not in seen]

    def cell(target: str, aspect: str) -> str:
        return needs.get((target, aspect, rolls[0])) or needs.get(
            (target, "side", rolls[0]), NO_ROLL
        )

    targets = dict.fromkeys(line.target for line in lines)
    cells = tuple((t, *(cell(t, a) for a in aspects)) for t in targets)
    return Grid((*rolls, *aspects), cells)


def _grouped_grid(columns: tuple[str, ...], rows: list[tuple[str, ...]], stub: int) -> Grid:
    """Aspects that read alike share their rows, and a label is not repeated."""
    shown: list[tuple[str, ...]] = []
    for target, own in groupby(rows, lambda row: row[0]):
        alike: dict[tuple[tuple[str, ...], ...], list[str]] = {}
        for aspect, each in groupby(own, lambda row: row[1]):
            alike.setdefault(tuple(row[2:] for row in each), []).append(aspect)
        name = target
        for cells, aspects in alike.items():
            whole = len(alike) == 1 and len(aspects) >= 3
            label = "any" if whole else ", ".join(aspects)
            for row in cells:
                shown.append((name, label, *row))
                name = label = ""
    if all(row[:2] in ((ANY_TARGET, "any"), ("", "")) for row in shown):
        return Grid(columns[2:], tuple(row[2:] for row in shown), stub - 2)
    return Grid(columns, tuple(shown), stub)


class WeaponFire(NamedTuple):
    """One gun and round at each aspect of each enemy. It is `sampled` if it has no bands."""

    firer: str
    weapon: Weapon | None
    aims: list[TargetBands]
    sampled: bool

    @property
    def shots(self) -> list[ShotAndRanges]:
        return [(shot, edges) for _, shot, edges in self.aims]

    def lines(
        self, reader: ShotReader, modifiers: Influences, given: Circumstance | None
    ) -> list[RollLine]:
        def marked(plain: Shot, far: float) -> Reading:
            shot = given.on(plain) if given else plain
            if (reading := reader.at(shot, far)) is None and not given:
                shot, reading = modifiers.reach(plain, far)
            marks = reader.marks(shot, far) if reading else {}
            return reading and {roll: needed + marks[roll] for roll, needed in reading.items()}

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


def fires_of(
    reader: ShotReader,
    unit: GunOrVehicle,
    name: str,
    enemies: Mapping[GunOrVehicle, str],
    asked: list[Circumstance],
) -> Iterator[WeaponFire]:
    """A Fire for each gun and round. A generic stand fires with none."""
    weapons: Sequence[Weapon | None] = weapons_of(unit) or [None] * bool(getattr(unit, "stand", 0))
    for weapon in weapons if enemies else ():
        gun, shell = weapon or (None, None)
        shots = [
            (called, Shot(unit, enemy, 0, aspect=aspect, gun=gun, ammo=shell))
            for enemy, called in enemies.items()
            for aspect in ASPECTS
        ]
        aims: dict[tuple[str, str], TargetBands] = {}
        tried: dict[tuple[str, str], list[Shot]] = {}
        for called, shot in shots:
            at = called, str(shot.aspect)
            tried[at] = [shot, *(each.on(shot) for each in asked)]
            found = list(map(reader.edges, tried[at]))
            if None in found:
                yield WeaponFire(name, weapon, [(*each, SAMPLES) for each in shots], sampled=True)
                break
            aims[at] = called, shot, sorted({far for edges in found for far in edges or ()})
        else:
            for called in enemies.values():  # drop left and right where they read as the side does
                side, flanks = tried[called, "side"], [(called, "left"), (called, "right")]
                if all(all(map(reader.alike, side, tried[at])) for at in flanks):
                    del aims[flanks[0]], aims[flanks[1]]
            yield WeaponFire(name, weapon, list(aims.values()), sampled=False)
