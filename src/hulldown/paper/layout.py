"""A play sheet's tables: a line for each gun, a line for each target, and guns against targets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple, TypeVar

from hulldown.core.armoury import GunOrVehicle, guns_of
from hulldown.core.geometry import AspectName
from hulldown.data import Data
from hulldown.numeric import decimal
from hulldown.paper.page import WIDTH, Block, Grid, Headed, Part
from hulldown.paper.units import Weapon, edge_of, on_the_table
from hulldown.rules.system import System

T = TypeVar("T")
NO_SHOT, NO_ROLL = "no shot", "-"
ASPECTS: tuple[AspectName, ...] = ("front", "side", "left", "right", "rear")
_BANDS_NOTE = 'A cell such as "500: 3" means 3 at ranges up to 500.'
Bands = tuple[tuple[float, str], ...]  # the last range of each in metres, and what it has


class Firing(NamedTuple):
    """A unit with one gun and round, and by entry the names of its enemies."""

    name: str
    unit: GunOrVehicle
    weapon: Weapon | None  # a generic stand fires with none
    enemies: Mapping[GunOrVehicle, str]

    @property
    def label(self) -> str:
        fired = [self.weapon.gun.name, self.weapon.shell.upper()] if self.weapon else []
        return ", ".join(dict.fromkeys([self.name, *fired]))


class GunLine(NamedTuple):
    """What one `Firing` has, perhaps only `given` some circumstance. Its bands end at its reach."""

    firing: Firing
    given: str
    reach: float
    reach_mark: str
    columns: dict[Headed, Bands]
    cross: dict[tuple[str, str], dict[str, Bands]]  # by target and aspect, and then by roll


TargetLines = dict[tuple[str, str], dict[Headed, str]]  # by target and aspect


def joined_bands(bands: Iterable[tuple[float, str]]) -> Bands:
    return tuple(list(alike)[-1] for _, alike in groupby(bands, lambda band: band[1]))


def band_value(bands: Bands, range_m: float) -> str:
    return next((value for far, value in bands if range_m <= far), NO_ROLL)


class Ruler(NamedTuple):
    """Writes ranges in a system's unit. Those of a `sampled` rule are points, and not bands."""

    rules: System
    sampled: bool = False

    @property
    def unit(self) -> str:
        return self.rules.unit or "m"

    def edge(self, far: float) -> str:
        if far == inf:
            return "beyond"
        metres, short = edge_of(far)
        return "<" * short + decimal(on_the_table(self.rules, metres))

    def listing(self, bands: Bands) -> list[str]:
        return [f"{self.edge(far)}: {value}" for far, value in bands]


def guns_block(ruler: Ruler, lines: Sequence[GunLine], notes: Iterable[str] = ()) -> Block:
    guns = _with_rounds_merged(lines)
    labels = tuple((gun.firing.name, label, _reach(ruler, gun)) for gun, label in guns)
    stub = Grid((("", "unit"), ("", "round"), ("reach", ruler.unit)), labels, 3)
    room = WIDTH - sum(stub.widths())
    parts = [
        _range_columns(ruler, column, [gun.columns.get(column, ()) for gun, _ in guns], room)
        for column in dict.fromkeys(column for line in lines for column in line.columns)
    ]
    parts = [stub, *sorted(parts, key=lambda part: len(part.columns) > 1)]
    columns = tuple(column for part in parts for column in part.columns)
    rows = [sum(pieces, ()) for pieces in zip(*(part.rows for part in parts), strict=True)]
    listed = [_BANDS_NOTE] * any(not under for _, under in columns)
    return Block("Guns", (Grid(columns, tuple(rows), 3), *listed, *notes))


def _with_rounds_merged(
    lines: Sequence[GunLine], *, cross: bool = False
) -> list[tuple[GunLine, str]]:
    """The lines with their labels. The rounds of one gun that read alike share a line."""
    alike: dict[object, list[GunLine]] = {}
    for line in lines:
        name, _, weapon, _ = line.firing
        said = line.cross if cross else (line.reach, line.reach_mark, line.columns)
        alike.setdefault((name, weapon and weapon.gun, line.given, repr(said)), []).append(line)
    merged = []
    for first, *rest in alike.values():
        _, unit, weapon, _ = first.firing
        label = ", ".join(w.shell.upper() for each in (first, *rest) if (w := each.firing.weapon))
        bores = [gun.calibre_mm for gun in guns_of(unit)]
        if weapon and len(bores) > 1:  # a gun's name is long, and its bore mostly tells it apart
            gun = weapon.gun
            bore = bores.count(gun.calibre_mm) == 1 and f"{decimal(gun.calibre_mm)} mm"
            label = f"{bore or gun.name}: {label}"
        merged.append((first, f"{label} if {first.given}".strip() if first.given else label))
    return merged


def _reach(ruler: Ruler, line: GunLine) -> str:
    if line.reach == inf:
        return "" if ruler.sampled else "any"
    return "none" if line.reach < 0 else ruler.edge(line.reach) + line.reach_mark


def _range_columns(ruler: Ruler, column: Headed, rows: list[Bands], room: int) -> Grid:
    """One column; or one for each range; or if those are too many, each gun's own bands."""
    if all(len(bands) <= 1 for bands in rows):
        return Grid((column,), tuple((bands[0][1] if bands else NO_ROLL,) for bands in rows), 0)
    over = f"{': '.join(filter(None, column))}, {'at' if ruler.sampled else 'up to'} {ruler.unit}"
    inner = {far for bands in rows for far, _ in bands[:-1]}  # the reach has a column of its own
    edges = sorted({*inner, max(bands[-1][0] for bands in rows if bands)})

    def cell(bands: Bands, near: float, far: float) -> str:
        reach = bands[-1][0] if bands else -1
        return band_value(bands, min(far, reach)) if near < reach else NO_ROLL

    spans = list(zip([-1, *edges], edges, strict=False))
    cells = tuple(tuple(cell(bands, *span) for span in spans) for bands in rows)
    shared = Grid(tuple((over, ruler.edge(far)) for far in edges), cells, 0)
    most = max(map(len, rows))
    listed = tuple((*ruler.listing(bands), *[""] * (most - len(bands))) for bands in rows)
    apart = Grid(((over, ""),) * most, listed, 0)
    return shared if sum(shared.widths()) <= max(room, sum(apart.widths())) else apart


def targets_block(lines: TargetLines) -> Block:
    columns = list(dict.fromkeys(column for line in lines.values() for column in line))
    rows = [
        (target, aspects, *(line.get(column, NO_ROLL) for column in columns))
        for target, aspects, line in _with_aspects_merged(lines)
    ]
    grid = Grid((("", "unit"), ("", "aspect"), *columns), tuple(rows), 2)
    if all(aspects == "any" for _, aspects, *_ in rows):
        grid = grid._replace(stub=1).only([0, *range(2, len(grid.columns))])
    return Block("Targets", (grid,))


def _with_aspects_merged(lines: Mapping[tuple[str, str], T]) -> Iterator[tuple[str, str, T]]:
    """Aspects that read alike share a line, and left and right are named only if they differ."""
    for target in dict.fromkeys(target for target, _ in lines):
        own = {aspect: lines[target, aspect] for aspect in ASPECTS if (target, aspect) in lines}
        flanks = {aspect: own.pop(aspect, own.get("side")) for aspect in ("left", "right")}
        if any(flank != own.get("side") for flank in flanks.values()):
            own = {"front": own["front"], **flanks, "rear": own["rear"]}  # type: ignore[dict-item]
        distinct: list[T] = []
        distinct += (line for line in own.values() if line not in distinct)
        for line in distinct:
            aspects = ", ".join(aspect for aspect in own if own[aspect] == line)
            yield target, aspects if len(distinct) > 1 else "any", line


def cross_blocks(ruler: Ruler, lines: Sequence[GunLine]) -> Iterator[Block]:
    """A table for each set of guns that have the same enemies, which is mostly for each side."""
    plain = {line.firing[:3]: line.cross for line in lines if not line.given}
    sides: dict[tuple[str, ...], list[GunLine]] = {}
    for line in lines:
        as_usual = line.given and line.cross == plain[line.firing[:3]]
        if any(line.cross.values()) and not as_usual:
            sides.setdefault(tuple(line.firing.enemies.values()), []).append(line)
    for side in sides.values():
        guns = _with_rounds_merged(side, cross=True)
        places = dict.fromkeys(at for line, _ in guns for at in line.cross)
        rolls = dict.fromkeys(roll for line, _ in guns for at in line.cross.values() for roll in at)

        # What the names of all the rolls begin with goes in the title.
        first, *others = (roll.partition(": ")[0] if len(rolls) > 1 else roll for roll in rolls)
        shared = f"{first}: " if set(others) <= {first} else ""
        cells = {
            at: [
                (r.removeprefix(shared), *(_crossing(ruler, g, *at, r) for g, _ in guns))
                for r in rolls
            ]
            for at in places
        }
        rows = [(t, faces, *row) for t, faces, own in _with_aspects_merged(cells) for row in own]
        columns = [("", "target"), ("", "aspect"), ("", "roll")]
        columns += [(line.firing.name, label) for line, label in guns]
        grid = Grid(tuple(columns), tuple(rows), 3)
        if not others:
            grid = grid._replace(stub=2).only([0, 1, *range(3, len(columns))])
        ranged = (len(b) > 1 for gun in side for at in gun.cross.values() for b in at.values())
        title = "Gun against target" + f": {first}" * bool(shared)
        yield Block(title, (grid, *[_BANDS_NOTE] * any(ranged)))


def _crossing(ruler: Ruler, gun: GunLine, target: str, aspect: str, roll: str) -> str:
    # A gun has a side or else a left and a right, and the table may need the other.
    found = (gun.cross[target, a] for a in (aspect, "side", "left") if (target, a) in gun.cross)
    bands = next(found).get(roll) or ((inf, NO_ROLL),)
    return "; ".join(ruler.listing(bands)) if len(bands) > 1 else bands[0][1]


def modifiers_block(data: Data, effects: Mapping[str, list[str]], notes: list[str]) -> list[Block]:
    """What each condition or harm does, if any does anything."""
    rows = []
    for name in dict.fromkeys([*data.conditions, *effects]):
        said, meaning = list(effects.get(name, ())), ""
        if name in data.conditions:
            meaning, implied = data.conditions[name].description, data.in_force([name]) - {name}
            said += [f"counts as {other} too" for other in effects if other in implied]
        rows += [(name, meaning, each) for each in said]
    parts: list[Part] = [Grid.of(("if", "meaning", "modifier"), rows, 3), *notes]
    return [Block("Modifiers", tuple(parts))] if rows else []
