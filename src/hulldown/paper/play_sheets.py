"""One sheet with all that two forces need to fire at each other under one system."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf, nextafter
from typing import NamedTuple

from hulldown.core.armoury import Gun, GunOrVehicle, Vehicle
from hulldown.core.state import UnitState
from hulldown.display.table import Table, TableCell
from hulldown.engine.fire import state_of
from hulldown.engine.resolver import Resolver, check_rules
from hulldown.engine.setup import halves
from hulldown.fights.forces import SIDES, Force, Units, unusual_about
from hulldown.numeric import decimal, exact
from hulldown.paper.grids import NO_SHOT, RollLine, WeaponFire, fires_of, grids_for
from hulldown.paper.modifiers import Circumstance, Influence, Influences
from hulldown.paper.page import Block, Grid, Paper, Part
from hulldown.paper.readings import ShotReader, boxes_of, recovery_lines
from hulldown.paper.units import Weapon, admitted_units, names_of, on_the_table, scale_of
from hulldown.rules.system import dice_hook
from hulldown.rules.wording import FROM_A_HIT, LEGEND, MARKS

_SHEET_COLUMNS = (
    "firer",
    "gun",
    "ammo",
    "if",
    "target",
    "aspect",
    "up_to_m",
    "roll",
    "needs",
    "origin",
)
_SIGNS = "".join(MARKS.values())
_GENERAL_ORDER = "Make each roll in the order of the rows. A throw that is not listed does nothing."
_SAMPLED_NOTE = "These numbers change with every step of range, and are given at some ranges only."
MOST_HARM = 4  # a count that goes higher is not tried at each value


class _WeaponTable(NamedTuple):
    """One block of the sheet: a weapon's lines, and the rounds that share them."""

    fire: WeaponFire
    given: Circumstance | None
    lines: list[RollLine]
    notes: list[str]
    rounds: list[tuple[Weapon, str]]


def play_sheet(rules: Resolver, first: Force | Units, second: Force | Units) -> Paper:
    """The rolls that two forces need to fire at each other, by target, aspect and range.

    Print the answer, or save its `html()`.

    Args:
        rules: A system, from `resolver`.
        first, second: Each a `Force`, or just its units.
    """
    check_rules(rules)
    forces = dict(zip(SIDES, (first, second), strict=True))
    ours, theirs = (
        [unit for unit, _ in admitted_units(rules, f, side)] for side, f in forces.items()
    )
    names, reader = names_of([*ours, *theirs]), ShotReader(rules)
    safe = [unit for unit in names if isinstance(unit, Gun) and not rules.takes_guns]
    enemies: dict[GunOrVehicle, dict[GunOrVehicle, str]] = {unit: {} for unit in names}
    for side, other in ((ours, theirs), (theirs, ours)):
        targets = {enemy: names[enemy] for enemy in other if enemy not in safe}
        for unit in dict.fromkeys(side):
            enemies[unit] |= targets
    harms = _harms(rules, [unit for unit in names if unit not in safe])
    asked = [Circumstance(name, each.implies) for name, each in rules.data.conditions.items()]
    asked += [Circumstance(f"firer has {harm}", harm=harm) for harm in harms]
    fires = [f for unit in names for f in fires_of(reader, unit, names[unit], enemies[unit], asked)]
    modifiers = Influences(reader, [fire.shots for fire in fires], asked)
    blocks, rows = _weapon_tables(reader, fires, modifiers)
    unarmed = [u for u in names if isinstance(u, Vehicle) and not (u.guns or u.stand)]
    opening = [
        *(f"{n}) {line}" for n, line in enumerate(_order_of_rolls(rules, harms), 1)),
        *_modifier_table(rules, modifiers, len(fires)),
        *(f"{names[unit]} has no gun." for unit in unarmed),
        *(f"{names[unit]} is a gun, which {rules.name} takes as no target." for unit in safe),
        *_force_notes(forces),
        " ".join([*scale_of(rules), "There is no shot past a table's last range."]),
        LEGEND,
    ]
    title = f"Play sheet for {rules}"
    return Paper(title, tuple(opening), blocks, Table(title, _SHEET_COLUMNS, rows), as_cards=False)


def _harms(rules: Resolver, units: list[GunOrVehicle]) -> list[UnitState]:
    """Each single kind of harm that a unit may carry and still be in action."""
    fresh, harms = state_of(rules), []
    for field, most in (each for unit in units for each in boxes_of(rules, unit).items()):
        flag = isinstance(getattr(fresh, field), bool)
        counts = range(1, most + 1 if most <= MOST_HARM else 2)
        harms += [fresh.but(**{field: flag or count}) for count in counts]
    return [harm for harm in dict.fromkeys(harms) if not harm.out_of_action]


def _weapon_tables(
    reader: ShotReader, fires: list[WeaponFire], modifiers: Influences
) -> tuple[tuple[Block, ...], list[tuple[TableCell, ...]]]:
    """A block for each weapon, and the same numbers as flat rows."""
    drawn: list[_WeaponTable] = []
    rows: list[tuple[TableCell, ...]] = []
    effects = modifiers.effects.items()
    for number, fire in enumerate(fires):
        notes = [_SAMPLED_NOTE] * fire.sampled
        for each, effect in effects:
            if (barred := number in effect.bars) != _bars_most(effect, len(fires)):
                notes.append(f"{'No shot' if barred else 'It still fires'} if {each.name}.")
        for given in (None, *(each for each, effect in effects if number in effect.rewrites)):
            new = _WeaponTable(fire, given, fire.lines(reader, modifiers, given), notes, [])
            rows += _sheet_records(new)
            if not any(_add_round_to(reader.rules, old, new) for old in drawn):
                drawn.append(new._replace(rounds=[(fire.weapon, "")] if fire.weapon else []))
    return tuple(_weapon_block(reader.rules, each) for each in drawn), rows


def _add_round_to(rules: Resolver, old: _WeaponTable, new: _WeaponTable) -> bool:
    """Add a round to an earlier table of the same unit, if the two read alike within its reach."""
    weapon = new.fire.weapon
    if not weapon or (old.fire.firer, old.given, old.notes) != (
        new.fire.firer,
        new.given,
        new.notes,
    ):
        return False
    reach = float(weapon.gun.ammo[weapon.shell].max_range_m or inf)
    if old.lines == new.lines:
        old.rounds.append((weapon, ""))
    elif reach < inf and [line.cut(reach) for line in old.lines] == new.lines:
        old.rounds.append((weapon, _range_headings(rules, [reach], sampled=False)[0]))
    else:
        return False
    return True


def _bars_most(effect: Influence, weapons: int) -> bool:
    return 2 * len(effect.bars) > weapons


def _weapon_block(rules: Resolver, drawn: _WeaponTable) -> Block:
    fire, given, lines, notes, rounds = drawn
    guns: dict[str, list[str]] = {}
    for gun, shell in (weapon for weapon, _ in rounds):
        guns.setdefault(gun.name, []).append(shell.upper())
    short = [
        f"{weapon.label if len(guns) > 1 else weapon.shell.upper()} reaches only {reach}."
        for weapon, reach in rounds
        if reach
    ]
    said = [f"{gun}, " * (gun != fire.firer) + ", ".join(shells) for gun, shells in guns.items()]
    title = ": ".join(filter(None, [fire.firer, "; ".join(said)]))
    parts = *grids_for(lines, partial(_range_headings, rules, sampled=fire.sampled)), *short, *notes
    return Block(f"{title}, if {given.name}" if given else title, parts)


def _range_headings(rules: Resolver, edges: Sequence[float], *, sampled: bool) -> list[str]:
    headings, last = [], ""
    for far in edges:
        if far == inf:
            headings.append("beyond" if last else "any range")
            continue
        # A band that stops short of a round number ends on the float just before it.
        short = len(repr(after := nextafter(far, inf))) + 3 < len(repr(far))
        last = decimal(on_the_table(rules, exact(after if short else far)))
        headings.append(f"{'at' if sampled else 'under' if short else 'to'} {last}")
    if last:
        headings[0] += f" {rules.unit or 'm'}"
    return headings


def _sheet_records(drawn: _WeaponTable) -> Iterator[tuple[TableCell, ...]]:
    fire, given, lines, *_ = drawn
    fired = (fire.weapon.gun.id, str(fire.weapon.shell)) if fire.weapon else (None, None)
    origins = {sign: str(origin) for origin, sign in MARKS.items()}
    for target, aspect, roll, bands in lines:
        for far, needed in bands:
            where = target, aspect, None if far == inf else far
            said = roll, needed.rstrip(_SIGNS), origins.get(needed[-1:])
            yield fire.firer, *fired, given and given.name, *where, *said


def _order_of_rolls(rules: Resolver, harms: list[UnitState]) -> list[str]:
    lender, own = halves(rules)
    lines = list(dice_hook(own, "order_of_rolls")())
    lines = lines or [_GENERAL_ORDER, *recovery_lines(rules, harms)]
    if lender:
        return [*islice(dice_hook(lender, "order_of_rolls")(), 1), *lines]
    return [FROM_A_HIT.format(rules.name), *lines] if rules.starts_from_hit else lines


def _modifier_table(rules: Resolver, modifiers: Influences, weapons: int) -> Iterator[Part]:
    effects, rows = {each.name: effect for each, effect in modifiers.effects.items()}, []
    conditions = rules.data.conditions
    for name in dict.fromkeys([*conditions, *effects]):
        said = []
        if effect := effects.get(name):
            said += [f"{roll}: {by:+}{effect.mark}" for roll, by in effect.shifts.items()]
            said += [NO_SHOT] * _bars_most(effect, weapons)
            said += ["a gun's own table instead, if it has one"] * bool(effect.rewrites)
        meaning = ""
        if name in conditions:
            meaning, implied = conditions[name].description, rules.data.in_force([name]) - {name}
            said += [f"counts as {other} too" for other in effects if other in implied]
        rows += [("", "", each) if n else (name, meaning, each) for n, each in enumerate(said)]
    if rows:
        yield Grid(("modifier", "meaning", "add to the number needed"), tuple(rows), 3)
    if any(effect.shifts for effect in modifiers.effects.values()):
        yield "Modifiers add up."


def _force_notes(forces: dict[str, Force | Units]) -> Iterator[str]:
    for side, force in forces.items():
        if isinstance(force, Force) and (words := unusual_about(force)):
            yield f"The {side} force: {', '.join(words)}. No table has this counted in."
