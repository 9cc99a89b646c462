"""What several test files share."""

import importlib.util
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import hulldown as hd

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests/fixtures/format-1"
EXAMPLE_PACK = FIXTURES / "pack.yaml"
SYSTEMS = (
    "ap-ratio",
    "spearhead",
    "command-decision",
    "zone-damage",
    "d10-location",
    "crossfire",
    "tanks",
)
SHOT = hd.Shot("panther", "sherman-e8", 860)
SIX_KINDS = [
    (["sherman", "firefly", "cromwell"], ["panther", "panzer-4h", "de-75-pak"]),
    (["char-b1-bis", "lee", "sherman-e8"], ["tiger-1", "panzer-3m", "stug-3g"]),
]
# For a test that corrects a figure out of all reason, on purpose.
WILD = pytest.mark.filterwarnings("ignore:.*(taken as a correction|rises with)")


def rated(system, gun=None, vehicle=None, **options):
    """A resolver whose data has `gun` and `tank` (which carries it), with these ratings."""
    armoury = {
        "guns": {"gun": {"based_on": "us-75", "ratings": {system: gun or {}}}},
        "vehicles": {
            "tank": {"based_on": "sherman", "guns": "gun", "ratings": {system: vehicle or {}}}
        },
    }
    return hd.resolver(system, data=hd.load(armoury), **options)


def throw(rules, shot, *faces, state=None):
    """Resolve with exactly these faces."""
    dice = hd.ScriptedDice(faces)
    result = rules.resolve(shot, dice, state)
    assert dice.unused == ()
    return result


def brute_force(rules, shot, state=None):
    """Play every sequence of faces: the chance of each outcome, and of each state."""
    outcomes, states, waiting = Counter(), Counter(), [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            result = rules.resolve(shot, hd.ScriptedDice(faces), state)
        except hd.NeedDice as need:
            waiting += [((*faces, face), ways * need.sides) for face in range(1, need.sides + 1)]
        else:
            outcomes[result.outcome] += Fraction(1, ways)
            states[result.state] += Fraction(1, ways)
    return dict(outcomes), dict(states)


def plug_in(procedure, name="toy"):
    """A resolver class with no look-ups, whose dice are `procedure(state, dice)`."""
    body = {"name": name, "plan": lambda *_: 0, "throw": lambda _, plan, *rest: procedure(*rest)}
    return type("Toy", (hd.Resolver,), body)


def example_system(folder, package, name):
    """The class of an example plug-in, imported from the manual and not installed."""
    path = ROOT / "docs/examples" / folder / package / "__init__.py"
    spec = importlib.util.spec_from_file_location(package, path)
    module = sys.modules[package] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, name)


Pins = example_system("pins-and-fires", "hulldown_pins", "Pins")
Strict = example_system("strict-comparison", "hulldown_strict", "Strict")


def ambush():
    """A troop that drives into a Tiger and a hidden gun, while another goes round the flank."""
    moving = {1: ["firer-full-move", "target-moved"], 3: []}
    troop = hd.Force({"cromwell": 3, "firefly": 1}, conditions=moving, name="troop")
    flank = hd.Force({"cromwell": 2}, arrives=3, strikes="side", offset_m=-200, name="flank troop")
    tiger = hd.Force("tiger-1", conditions="hull-down")
    pak = hd.Force("de-75-pak", hidden=1, conditions="woods")
    return hd.Force([troop, flank], breaks_at=50, ammo="best", gun="best"), [
        tiger,
        pak,
        "panzer-4h",
    ]


def kill(state):
    return hd.Outcome.DESTROYED, state.but(destroyed=True)


def holds(now, then):
    """Whether all that was saved is still there. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], item) for key, item in then.items())
    return now == then
