"""Each pairing's odds, for the play sheet of a system that lays out none of its own."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, product
from math import inf, nextafter
from operator import itemgetter

from hulldown.core.origin import Origin
from hulldown.core.shot import Shot
from hulldown.core.state import Outcome
from hulldown.display.table import percent
from hulldown.engine.fire import band_at, states_after, steps_of
from hulldown.engine.resolver import Resolver
from hulldown.paper.layout import (
    ASPECTS,
    Firing,
    edge_in_words,
    with_aspects_merged,
)
from hulldown.paper.page import NOTHING, Block, Grid, Pen
from hulldown.paper.units import ANY_RANGE, shot_with
from hulldown.results.working import TERM, TOTAL, Step
from hulldown.rules.system import Need
from hulldown.rules.wording import mark

# For a rule that reads the exact range, or has more bands than would fit.
STATED_RANGES_M = (100.0, 250.0, 500.0, 750.0, 1000.0, 1500.0, 2000.0, 3000.0)
MOST_BANDS = 20

Cells = dict[str, str] | None  # by outcome or roll; None is no shot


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
        for target, aspects, line in with_aspects_merged(lines)
        for label in dict.fromkeys(label for cells in line for label in cells or ()) or ["any harm"]
    ]
    over = f"{'up to' if edges else 'at'} {rules.unit or 'm'}"
    ranges = ((over, edge_in_words(rules, far)) for far in columns)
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
