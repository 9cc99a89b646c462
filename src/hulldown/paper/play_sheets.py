"""One sheet with all that two forces need to fire at each other under one system."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from hulldown.core.armoury import GunOrVehicle, Vehicle
from hulldown.core.values import Later, yes_or_no
from hulldown.display.table import Table
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.engine.setup import halves
from hulldown.fights.describing import force_lines
from hulldown.fights.forces import SIDES, Force, Units, force_of
from hulldown.paper.layout import Firing
from hulldown.paper.page import NOTHING, Block, Grid, Paper, Pen, titled
from hulldown.paper.reference import quick_reference
from hulldown.paper.units import Roster, names_of, scale_of
from hulldown.progress import Progress
from hulldown.rules.wording import FROM_A_HIT, MARKS

_REACH = "There is no shot past a round's reach."
_LABELS = ("unit", "round", "target", "aspect", "if", "row")  # of a row, in the records


def play_sheet(
    rules: Resolver,
    first: Units,
    second: Units,
    *,
    title: str | None = None,
    marks: bool = True,
    progress: bool | None = None,
) -> Paper:
    """All that two forces need to fire at each other: a line for each gun and for each target.

    Print the answer, or save its `html()`. Its `records()` have each cell of its tables.

    Args:
        rules: A system, from `resolver`.
        first, second: Each a `Force`, or just its units. A force's `ammo` is the only round of
            its own that is shown.
        title: The heading of the page.
        marks: Whether to mark the numbers that are derived, house or estimates.
        progress: As for `fight`.
    """
    title, opening = titled(title, f"Play sheet for {check_rules(rules)}")
    forces = dict(zip(SIDES, map(force_of, (first, second), SIDES), strict=True))
    pen = Pen(yes_or_no("marks", marks))
    ours, theirs = (Roster.of(rules, force, side) for side, force in forces.items())
    names = names_of([*ours.weapons, *theirs.weapons])
    targets = {u: name for u, name in names.items() if isinstance(u, Vehicle) or rules.takes_guns}
    firings = list(_firings(ours, theirs, names, targets))
    with Progress(progress, len(firings), "round") as bar:
        notes, blocks = quick_reference(rules, bar.over(firings), targets, pen)
    opening += [f"{n}) {pen.text(line)}" for n, line in enumerate(_order_of_rolls(rules), 1)]
    opening += notes
    for unit, name in names.items():
        if isinstance(unit, Vehicle) and not (unit.guns or unit.stand):
            opening.append(f"{name} has no gun.")
        elif unit not in targets:
            opening.append(f"{name} is a gun, which {rules.name} takes as no target.")
    opening += [*_force_notes(forces), *scale_of(rules, pen), _REACH, *pen.legend]
    with_origins = blocks if marks else quick_reference(rules, firings, targets, Pen(True))[1]
    flat = Later(_flat_table, title, with_origins)
    return Paper(title, tuple(opening), tuple(blocks), flat, as_cards=False)


def _firings(
    ours: Roster, theirs: Roster, names: dict[GunOrVehicle, str], targets: dict[GunOrVehicle, str]
) -> Iterator[Firing]:
    """Each unit with each of its rounds. One that is on both sides has the enemies of both."""
    for unit, name in names.items():
        sides = [pair for pair in ((ours, theirs), (theirs, ours)) if unit in pair[0].weapons]
        enemies = {e: targets[e] for _, other in sides for e in other.weapons if e in targets}
        weapons = dict.fromkeys(weapon for own, _ in sides for weapon in own.weapons[unit])
        for weapon in weapons or ([None] if getattr(unit, "stand", None) else []):
            if enemies:
                yield Firing(name, unit, weapon, enemies)


def _order_of_rolls(rules: Resolver) -> list[str]:
    lender, own = halves(rules)
    lines = list(own.order_of_rolls())
    if lender:
        return [*islice(lender.order_of_rolls(), 1), *lines]
    return [FROM_A_HIT.format(rules.name), *lines] if rules.starts_from_hit else lines


def _force_notes(forces: dict[str, Force]) -> Iterator[str]:
    for side, force in forces.items():
        for line in force_lines(force, side, leave_out="ammo"):
            yield f"{line} No table has this counted in."


def _flat_table(title: str, blocks: list[Block]) -> Table:
    """Each cell of the sheet's tables, with an origin in place of its marks."""
    rows = []
    grids = ((b.title, part) for b in blocks for part in b.parts if isinstance(part, Grid))
    for table, grid in grids:
        for row in grid.rows:
            labels, values = dict[str, str](), []
            for place, (heading, cell) in enumerate(zip(grid.columns, row, strict=True)):
                if place >= grid.stub or heading[0] or heading[1] in ("meaning", "modifier"):
                    values.append((": ".join(filter(None, heading)), cell))
                else:
                    labels[heading[1] if heading[1] in _LABELS else "row"] = cell
            for column, cell in values:
                if cell not in ("", NOTHING) and column != "meaning":
                    origin = next((str(each) for each, sign in MARKS.items() if sign in cell), None)
                    value = "".join(c for c in cell if c not in MARKS.values())
                    rows.append((table, *map(labels.get, _LABELS), column, value, origin))
    return Table(title, ("table", *_LABELS, "column", "value", "origin"), rows)
