"""A play sheet's tables: a line for each gun and each target, and guns against targets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product
from math import inf, nextafter
from operator import itemgetter
from typing import NamedTuple, TypeVar

from hulldown.core.armoury import GunOrVehicle, guns_of
from hulldown.core.geometry import AspectName
from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome
from hulldown.data import Data
from hulldown.display.table import percent
from hulldown.engine.fire import band_at, states_after, steps_of
from hulldown.engine.resolver import Need, Resolver
from hulldown.engine.wording import mark
from hulldown.engine.working import TERM, TOTAL, Step
from hulldown.numeric import decimal
from hulldown.paper.page import NOTHING, WIDTH, Block, Grid, Headed, Pen
from hulldown.paper.units import ANY_RANGE, Weapon, edge_of, on_the_table, shot_with

T = TypeVar("T")
ASPECTS: tuple[AspectName, ...] = ("front", "side", "left", "right", "rear")
_BANDS_NOTE = 'A cell such as "500: 3" means 3 at ranges up to 500.'
Bands = tuple[tuple[float, str], ...]  # the last range of each in metres, and what it has
# For a rule that reads the exact range, or has more bands than would fit.
STATED_RANGES_M = (100.0, 250.0, 500.0, 750.0, 1000.0, 1500.0, 2000.0, 3000.0)
MOST_BANDS = 20
Cells = dict[str, str] | None  # by outcome or roll; None is no shot


class Firing(NamedTuple):
    """A unit with one gun and round, and by entry the names of its enemies."""

    name: str
    unit: GunOrVehicle
    weapon: Weapon | None  # a generic stand fires with none
    enemies: Mapping[GunOrVehicle, str]


class GunLine(NamedTuple):
    """What one `Firing` has. Its bands end at its reach."""

    firing: Firing
    reach: float
    reach_mark: str
    columns: dict[Headed, Bands]
    cross: dict[tuple[str, str], dict[str, str]]  # by target and aspect, and then by roll


TargetLines = dict[tuple[str, str], dict[Headed, str]]  # by target and aspect


def joined_bands(bands: Iterable[tuple[float, str]]) -> Bands:
    return tuple(list(alike)[-1] for _, alike in groupby(bands, lambda band: band[1]))


def band_value(bands: Bands, range_m: float) -> str:
    return next((value for far, value in bands if range_m <= far), NOTHING)


def _edge_in_words(rules: Resolver, far: float) -> str:
    """The end of a band of ranges, in the system's unit."""
    if far == inf:
        return "beyond"
    metres, short = edge_of(far)
    units = decimal(on_the_table(rules, metres))
    return f"<{units}" if short else units


def guns_block(rules: Resolver, lines: Sequence[GunLine]) -> Block:
    guns = _with_shells_merged(lines)
    labels = tuple((gun.firing.name, label, _reach(rules, gun)) for gun, label in guns)
    stub = Grid((("", "unit"), ("", "round"), ("reach", rules.unit or "m")), labels, 3)
    room = WIDTH - sum(stub.widths())
    parts = [
        _range_columns(rules, column, [gun.columns.get(column, ()) for gun, _ in guns], room)
        for column in dict.fromkeys(column for line in lines for column in line.columns)
    ]
    parts = [stub, *sorted(parts, key=lambda part: len(part.columns) > 1)]
    columns = tuple(column for part in parts for column in part.columns)
    rows = [sum(pieces, ()) for pieces in zip(*(part.rows for part in parts), strict=True)]
    notes = [] if all(under for _, under in columns) else [_BANDS_NOTE]
    return Block("Guns", (Grid(columns, tuple(rows), 3), *notes))


def _with_shells_merged(
    lines: Sequence[GunLine], *, cross: bool = False
) -> list[tuple[GunLine, str]]:
    """The lines with their labels. The rounds of one gun that read alike share a line."""
    alike: dict[object, list[GunLine]] = {}
    for line in lines:
        name, _, weapon, _ = line.firing
        said = line.cross if cross else (line.reach, line.reach_mark, line.columns)
        alike.setdefault((name, weapon and weapon.gun, repr(said)), []).append(line)
    merged = []
    for first, *rest in alike.values():
        _, unit, weapon, _ = first.firing
        label = ", ".join(w.shell.upper() for each in (first, *rest) if (w := each.firing.weapon))
        bores = [gun.calibre_mm for gun in guns_of(unit)]
        if weapon and len(bores) > 1:  # a gun's name is long, and its bore mostly tells it apart
            gun = weapon.gun
            bore = bores.count(gun.calibre_mm) == 1 and f"{decimal(gun.calibre_mm)} mm"
            label = f"{bore or gun.name}: {label}"
        merged.append((first, label))
    return merged


def _reach(rules: Resolver, line: GunLine) -> str:
    if line.reach == inf:
        return "any"
    return "none" if line.reach < 0 else _edge_in_words(rules, line.reach) + line.reach_mark


def _range_columns(rules: Resolver, column: Headed, rows: list[Bands], room: int) -> Grid:
    """One column; or one for each range; or if those are too many, each gun's own bands."""
    if all(len(bands) <= 1 for bands in rows):
        return Grid((column,), tuple((bands[0][1] if bands else NOTHING,) for bands in rows), 0)
    over = f"{': '.join(filter(None, column))}, up to {rules.unit or 'm'}"
    inner = {far for bands in rows for far, _ in bands[:-1]}  # the reach has a column of its own
    edges = sorted({*inner, max(bands[-1][0] for bands in rows if bands)})

    def cell(bands: Bands, near: float, far: float) -> str:
        reach = bands[-1][0] if bands else -1
        return band_value(bands, min(far, reach)) if near < reach else NOTHING

    spans = list(zip([-1, *edges], edges, strict=False))
    cells = tuple(tuple(cell(bands, *span) for span in spans) for bands in rows)
    shared = Grid(tuple((over, _edge_in_words(rules, far)) for far in edges), cells, 0)
    most = max(map(len, rows))
    listed = [[f"{_edge_in_words(rules, far)}: {value}" for far, value in bands] for bands in rows]
    apart = Grid(
        ((over, ""),) * most, tuple((*own, *[""] * (most - len(own))) for own in listed), 0
    )
    return shared if sum(shared.widths()) <= max(room, sum(apart.widths())) else apart


def targets_block(lines: TargetLines) -> Block:
    columns = list(dict.fromkeys(column for line in lines.values() for column in line))
    rows = [
        (target, aspects, *(line.get(column, NOTHING) for column in columns))
        for target, aspects, line in _with_aspects_merged(lines)
    ]
    grid = Grid((("", "unit"), ("", "aspect"), *columns), tuple(rows), 2)
    if all(aspects == "any" for _, aspects, *_ in rows):
        grid = grid._replace(stub=1).only([0, *range(2, len(grid.columns))])
    return Block("Targets", (grid,))


def _with_aspects_merged(lines: Mapping[tuple[str, str], T]) -> Iterator[tuple[str, str, T]]:
    """Aspects that read alike share a line, and left and right are named only if they differ."""
    for target in dict.fromkeys(target for target, _ in lines):
        own = {aspect: lines[target, aspect] for aspect in ASPECTS}
        even = own["left"] == own["side"] == own["right"]
        for aspect in ("left", "right") if even else ("side",):
            del own[aspect]
        distinct: list[T] = []
        distinct += (line for line in own.values() if line not in distinct)
        for line in distinct:
            aspects = ", ".join(aspect for aspect in own if own[aspect] == line)
            yield target, aspects if len(distinct) > 1 else "any", line


def cross_blocks(lines: Sequence[GunLine]) -> Iterator[Block]:
    """A table for each set of guns that have the same enemies, which is mostly for each side."""
    sides: dict[tuple[str, ...], list[GunLine]] = {}
    for line in lines:
        if any(line.cross.values()):
            sides.setdefault(tuple(line.firing.enemies.values()), []).append(line)
    for side in sides.values():
        guns = _with_shells_merged(side, cross=True)
        rolls = dict.fromkeys(roll for line, _ in guns for at in line.cross.values() for roll in at)

        # What the names of all the rolls begin with goes in the title.
        first, *others = (roll.partition(": ")[0] if len(rolls) > 1 else roll for roll in rolls)
        shared = f"{first}: " if set(others) <= {first} else ""
        cells = {
            at: [
                (r.removeprefix(shared), *(g.cross[at].get(r, NOTHING) for g, _ in guns))
                for r in rolls
            ]
            for at in side[0].cross
        }
        rows = [(t, faces, *row) for t, faces, own in _with_aspects_merged(cells) for row in own]
        columns = [("", "target"), ("", "aspect"), ("", "roll")]
        columns += [(line.firing.name, label) for line, label in guns]
        grid = Grid(tuple(columns), tuple(rows), 3)
        if not others:
            grid = grid._replace(stub=2).only([0, 1, *range(3, len(columns))])
        yield Block(f"Gun against target: {first}" if shared else "Gun against target", (grid,))


def modifiers_block(data: Data, effects: Mapping[str, list[str]]) -> list[Block]:
    """What each condition does, if any does anything."""
    rows = []
    for name, condition in data.conditions.items():
        implied = data.in_force([name]) - {name}
        also = [f"counts as {other} too" for other in effects if other in implied]
        rows += [(name, condition.description, each) for each in (*effects.get(name, ()), *also)]
    grid = Grid.of(("if", "meaning", "modifier"), rows, 3)
    return [Block("Modifiers", (grid, "Modifiers add up."))] if rows else []


def pairings_block(rules: Resolver, firing: Firing, reach: float, pen: Pen) -> Block:
    """One round at each aspect of each enemy, with a column for each range."""
    name, unit, weapon, enemies = firing
    shots = {(enemies[e], a): shot_with(unit, weapon, e, a) for e, a in product(enemies, ASPECTS)}
    edges = _edges(rules, shots.values(), reach)
    columns = {
        far: {at: _cells(rules, shot, far, pen) for at, shot in shots.items()}
        for far in edges or dict.fromkeys(min(m, reach) for m in STATED_RANGES_M)
    }
    if edges:  # bands that read alike are one
        columns = dict([*alike][-1] for _, alike in groupby(columns.items(), itemgetter(1)))
    lines: dict[tuple[str, str], list[Cells]] = {
        at: [column[at] for column in columns.values()] for at in shots
    }
    rows = [
        (target, aspects, label, *("no shot" if c is None else c.get(label, NOTHING) for c in line))
        for target, aspects, line in _with_aspects_merged(lines)
        for label in dict.fromkeys(label for cells in line for label in cells or ()) or ["any harm"]
    ]
    over = f"{'up to' if edges else 'at'} {rules.unit or 'm'}"
    ranges = ((over, _edge_in_words(rules, far)) for far in columns)
    grid = Grid((("", "target"), ("", "aspect"), ("", "one shot"), *ranges), tuple(rows), 3)
    fired = [weapon.gun.name, weapon.shell.upper()] if weapon else []
    return Block(", ".join(dict.fromkeys([name, *fired])), (grid,))


def _edges(rules: Resolver, shots: Iterable[Shot], reach: float) -> list[float]:
    """The last range of each band in which no shot's plan changes; or none, if they are many."""
    edges = set[float]()
    for shot in shots:
        near = 0.0
        while near <= reach and near < inf:
            # A plan may put off reading the range until its dice are thrown.
            far = band_at(
                rules, shot, near, lambda plan: states_after(rules, plan, rules.state_of(None))
            )[1]
            edges.add(min(far, reach))
            if far <= near or len(edges) > MOST_BANDS:
                return []
            near = nextafter(far, inf)
    return sorted(edges)


def _cells(rules: Resolver, shot: Shot, range_m: float, pen: Pen) -> Cells:
    """What each roll needs, if the system words that; or else the chance of each harm."""
    shot = shot.but(range_m=min(range_m, ANY_RANGE))
    if not (plans := rules.plan_for(shot)):
        return None
    if needs := list(rules.needs(*plans)):
        return marked_needs(needs, steps_of(rules, shot) if pen.marks else ())
    odds = rules.odds(shot)
    sign = mark(odds.origins) if pen.marks else ""
    return {
        word.replace("_", " "): percent(chance) + sign
        for _, word, chance in odds.possible()
        if word not in (Outcome.MISS, Outcome.NO_EFFECT)
    }


def marked_needs(needs: Iterable[Need], steps: tuple[Step, ...]) -> dict[str, str]:
    """By roll, what it needs, with the mark of the least certain number that it rests on."""
    origins, terms = list[tuple[str, Origin]](), list[Origin]()
    for step in steps:  # a sum has the origins of its terms
        if step.form != TOTAL:
            terms = [*terms, step.origin] if step.form == TERM else [step.origin]
        origins += [(step.key, origin) for origin in (terms if step.form == TOTAL else terms[-1:])]
    return {
        roll: f"{needed}{mark(origin for key, origin in origins if key in keys or not keys)}"
        for roll, needed, *keys in needs
    }
