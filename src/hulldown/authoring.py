"""All that a system needs, in one import. The seven are written on these names alone."""

from collections.abc import Iterable

from attrs import evolve

from hulldown.core.armoury import Gun, Shell, Vehicle, VehicleKind, Weight
from hulldown.core.geometry import FACES, Aspect, Face
from hulldown.core.mappings import Frozen, Row
from hulldown.core.origin import Origin, marked, origin_of
from hulldown.core.ratings import ByFace
from hulldown.core.schema import (
    Between,
    Inches,
    Length,
    Metres,
    Millimetres,
    Modifiers,
    Named,
    Pattern,
    Scale,
)
from hulldown.core.shot import Shot, several
from hulldown.core.state import Effect, Outcome, UnitState, another_hit, worse
from hulldown.data import DATA
from hulldown.dice.roller import Roller
from hulldown.dice.sources import Dice, ScriptedDice
from hulldown.display.table import Table
from hulldown.engine.matchup import Matchup, NoShot, SoftTarget
from hulldown.engine.resolver import Need, Rating, ReadsLines, Resolver, RollsToHit, Rules, as_rules
from hulldown.engine.wording import SMALL_MARK, faces, shown, soft_target_notes
from hulldown.engine.working import Sheet, Term
from hulldown.errors import DataError
from hulldown.numeric import Exact, decimal, nearest

__all__ = [
    "DATA",
    "FACES",
    "SMALL_MARK",
    "Aspect",
    "Between",
    "ByFace",
    "DataError",
    "Dice",
    "Effect",
    "Exact",
    "Face",
    "Frozen",
    "Gun",
    "Inches",
    "Length",
    "Matchup",
    "Metres",
    "Millimetres",
    "Modifiers",
    "Named",
    "Need",
    "NoShot",
    "Origin",
    "Outcome",
    "Pattern",
    "Rating",
    "ReadsLines",
    "Resolver",
    "Roller",
    "RollsToHit",
    "Row",
    "Scale",
    "ScriptedDice",
    "Sheet",
    "Shell",
    "SoftTarget",
    "Table",
    "Term",
    "UnitState",
    "Vehicle",
    "VehicleKind",
    "Weight",
    "another_hit",
    "decimal",
    "faces",
    "marked",
    "nearest",
    "origin_of",
    "score_chart",
    "shown",
    "soft_target_notes",
    "worse",
]


def score_chart(
    rules: Rules, guns: Iterable[str | Gun | Vehicle], targets: Iterable[str | Gun | Vehicle]
) -> Table:
    """A chart of kill scores in The Courier's notation, from the front and the flank.

    Args:
        rules: A system whose steps include `turret_score` and `hull_score`.
        guns, targets: The columns and the rows, as names or entries.
    """
    rules = as_rules(rules)
    firers = [rules.data.find(gun) for gun in several(guns, "guns")]
    rows, notes = [], ["Front/flank and rear. Where there are two numbers, they are turret-hull."]
    for target in map(rules.data.target, several(targets, "targets")):
        spots = target.weak_spots if isinstance(target, Vehicle) else ()
        # A weak spot gets a note, and is left out of the cells.
        sound = evolve(target, weak_spots=()) if isinstance(target, Vehicle) and spots else target
        rows.append([target.name, *(_score_cell(rules, firer, sound) for firer in firers)])
        for spot in spots:
            steps = (s for f in firers for s in rules.odds(Shot(f, target, 0, aspect=spot)).steps)
            if bonus := next((step.value for step in steps if step.key == "weak_spot"), None):
                notes.append(f"{target.name}: {bonus:+} on the hull from the {spot}.")
    return Table("Kill scores", ["target", *(firer.name for firer in firers)], rows, notes)


def _score_cell(rules: Resolver, firer: Gun | Vehicle, target: Gun | Vehicle) -> str:
    faces = []
    for aspect in ("front", "side"):
        steps = rules.odds(Shot(firer, target, 0, aspect=aspect)).steps
        scores = [step.value for step in steps if step.key in ("turret_score", "hull_score")]
        faces.append("-".join(map(str, dict.fromkeys(scores))))
    return "/".join(faces) if all(faces) else "-"
