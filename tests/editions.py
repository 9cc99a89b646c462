"""A maintainer's commands for editions. docs/architecture.md says when to run each.

python tests/editions.py freeze    saves the answers of the newest edition as fixtures
python tests/editions.py close     freezes it if need be, files its data away, and opens the next
"""

import hashlib
import json
import lzma
import pickle
import random
import re
import shutil
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from pathlib import Path

import attrs

import hulldown as hd

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
OPTIONS = {
    "ap-ratio": [{"small_shell_mm": 70}, {"to_hit": "d10-location"}, {"to_hit": "tanks"}],
    "spearhead": [{"rally_on": 4}],
    "command-decision": [{"hits_to_destroy": 3}],
    "zone-damage": [{"zone3_bonus": 30}],
    "d10-location": [],
    "crossfire": [],
    "tanks": [{"side_armour": True, "damage": True}],
}
HARM = [{}, {}, {}, {"hits": 1}, {"suppressions": 1}, {"damage": 90}, {"turret_disabled": True}]
SHOTS_A_SYSTEM = 150
PANTHERS = {"units": {"panther": 2}, "conditions": ["hull-down"]}
MIXED = {"units": ["panzer-4h", "de-75-pak", "lorry"], "aspect": "side", "breaks_at": 60}
FIGHTS = [
    ({"units": {"sherman": 2, "firefly": 1}}, PANTHERS, {"range_m": 800}),
    ({"units": {"cromwell": 2}, "ammo": "best"}, MIXED, {"range_m": [900, 600], "aim": "spread"}),
    ({"units": ["t-34-85"], "conditions": ["first-shot"]}, MIXED, {"order": "alternate"}),
    ({"units": {"matilda-2": 2}}, {"units": ["de-88-flak"]}, {"range_m": 400, "rounds": 3}),
    ({"units": {"firefly": 2}}, PANTHERS, {"runs": 50, "seed": 1}),
]


def fixtures(edition):
    return ROOT / f"tests/fixtures/edition-{edition}"


def files(edition):
    """The edition's data files, each by its place in the edition's own folder."""
    closed = DATA / f"editions/{edition}"
    if closed.is_dir():
        return {path.relative_to(closed).as_posix(): path for path in closed.rglob("*.yaml")}
    places = {path.relative_to(DATA).as_posix(): path for path in DATA.rglob("*.yaml")}
    return {
        place.removeprefix("tables/"): path
        for place, path in places.items()
        if not place.startswith(("editions/", "scenarios/"))
    }


def digests(edition):
    """They are taken of the text, so a checkout's line ends make no difference."""
    return {
        place: hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
        for place, path in sorted(files(edition).items())
    }


def edited(edition):
    """The files that have been changed, added or removed since the edition was frozen."""
    then, now = frozen(edition, "files.json"), digests(edition)
    return sorted(place for place in then | now if then.get(place) != now.get(place))


def what_to_do(edition):
    """The message for an edition that no longer gives its released answers."""
    undo = f"Edition {edition} is released, and saved games rest on it. Undo the change."
    if (DATA / f"editions/{edition}").is_dir():
        return f"{undo} Correct figures in data/, which holds the newest edition."
    return f"{undo} Then run `python tests/editions.py close`, and make it again in the next one."


def described(value):
    """A value as JSON, with each figure's origin."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, Mapping):
        return {str(key): described(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [item.id if isinstance(item, hd.Gun) else described(item) for item in value]
    if hasattr(value, "origin"):
        return f"{value} ({value.origin})"
    return str(value) if isinstance(value, Fraction) else value


def figures(data):
    return {shelf: described(getattr(data, shelf)) for shelf in ("conditions", "guns", "vehicles")}


def table_and_ratings(rules):
    guns, vehicles = rules.data.guns.values(), rules.data.vehicles.values()
    rated = {
        "table": rules.table,
        "guns": {gun.id: {shell: rules.rate_gun(gun, shell) for shell in gun.ammo} for gun in guns},
        "vehicles": {v.id: rules.rate_vehicle(v) for v in vehicles if not v.stand},
    }
    return described(rated)


@cache
def rules_of(edition, system, **options):
    return hd.resolver(system, data=hd.load(edition=edition), **options)


def odds_of(rules, shot, prior):
    odds = rules.odds(shot, prior)
    return {
        "outcomes": {outcome.value: str(chance) for outcome, chance in odds.items()},
        "states": {repr(state): str(chance) for state, chance in odds.states.items()},
        "mean_shots": str(hd.shots_to_kill(rules, shot, prior).mean),
    }


def fight_of(rules, first, second, terms):
    fight = hd.fight(rules, hd.Force(**first), hd.Force(**second), **terms)
    losses = {f"{side} losses": mean for side, mean in fight.mean_losses.items()}
    return {**fight, **losses, "rounds": fight.mean_rounds}


def _shot(data, draw):
    vehicles = [vehicle for vehicle in data.vehicles.values() if not vehicle.stand]
    firer, target = (draw.choice([*vehicles, *data.guns.values()]) for _ in range(2))
    gun = draw.choice(getattr(firer, "guns", [firer]) or [None])
    whole = draw.random() < 0.05  # a record then embeds the entries
    return hd.Shot(
        firer if whole else firer.id,
        target if whole else target.id,
        draw.choice([draw.randrange(600), draw.randrange(1500), draw.randrange(25_000) / 10]),
        aspect=draw.choice(list(hd.Aspect)),
        conditions=draw.sample(sorted(data.conditions), draw.randrange(3)),
        gun=gun and draw.choice([None, gun.id]),
        ammo=gun and draw.choice([None, "best", *gun.ammo]),
        firer_state=hd.UnitState(**draw.choice(HARM)) if draw.random() < 0.2 else None,
    )


def _shots(edition, system):
    draw, dice, saved = random.Random(system), hd.RandomDice(system), []
    while len(saved) < SHOTS_A_SYSTEM:
        options = draw.choice([{}, {}, {"ratings": "derived"}, *OPTIONS[system]])
        rules, prior = rules_of(edition, system, **options), hd.UnitState(**draw.choice(HARM))
        try:
            result = rules.resolve(_shot(rules.data, draw), dice, prior)
        except hd.ShotError:  # its conditions exclude each other, or that gun lacks the round
            continue
        if result.outcome != "no_shot" or draw.random() < 0.2:
            saved.append({"record": result.to_dict(), **odds_of(rules, result.shot, prior)})
    return saved


def values(data):
    """One of each kind of value whose pickle must open in later releases."""
    state = hd.UnitState(hits=1, damage=35, immobilised=True)
    whole = hd.Shot(data.find("panther"), data.find("sherman-e8"), Fraction(1, 3), gun="de-75-l70")
    record = hd.resolver("crossfire").resolve(whole, hd.ScriptedDice([1, 1])).to_dict()
    own = {key: record[key] | {"pins": 2} for key in ("prior", "state")}
    without_its_plug_in = hd.Result.from_dict(record | own | {"system": "x", "fresh": {"pins": 0}})
    return {
        "shot": hd.Shot("kv-1", "Firefly", 914.4, conditions="woods", firer_state=state),
        "shot with entries": whole,
        "stand-in state": without_its_plug_in.state,
        "dice": hd.RandomDice("frozen"),
    }


def frozen(edition, name):
    raw = (fixtures(edition) / name).read_bytes()
    raw = lzma.decompress(raw) if name.endswith(".xz") else raw
    return pickle.loads(raw) if ".pickle" in name else json.loads(raw)


def freeze(edition):
    if fixtures(edition).exists():
        sys.exit(f"Edition {edition} is frozen already, and its fixtures never change.")
    data = hd.load(edition=edition)
    systems = {
        system: {
            "ratings": table_and_ratings(rules := rules_of(edition, system)),
            "shots": _shots(edition, system),
            "fights": [[*fight, fight_of(rules, *fight)] for fight in FIGHTS],
        }
        for system in OPTIONS
    }
    answers = json.dumps({"figures": figures(data), "systems": systems})
    folder = fixtures(edition)
    folder.mkdir()
    (folder / "answers.json.xz").write_bytes(lzma.compress(answers.encode()))
    (folder / "values.pickle.xz").write_bytes(lzma.compress(pickle.dumps(values(data))))
    (folder / "files.json").write_text(json.dumps(digests(edition), indent=2) + "\n")
    print(f"Edition {edition} is frozen in {folder.relative_to(ROOT).as_posix()}.")


def close(edition):
    """The files are copied as they are, so no origin or table can be lost on the way."""
    if not fixtures(edition).exists():
        freeze(edition)
    if changes := edited(edition):
        undo = "Undo that, close the edition, and then make the change again."
        sys.exit(f"Changed since edition {edition} was frozen: {', '.join(changes)}. {undo}")
    for place, path in files(edition).items():
        copy = DATA / f"editions/{edition}" / place
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
        _raise_number(path, "edition: ", edition)
    _raise_number(ROOT / "src/hulldown/version.py", "EDITION = ", edition)
    print(f"Edition {edition} is in data/editions/{edition}, and data/ is edition {edition + 1}.")
    print("Add the new edition to the table in docs/records.md.")


def _raise_number(path, key, edition):
    old, new = rf"(?m)^{key}{edition}\b".encode(), f"{key}{edition + 1}".encode()
    path.write_bytes(re.sub(old, new, path.read_bytes()))


if __name__ == "__main__":
    commands = {"freeze": freeze, "close": close}
    if len(sys.argv) != 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    if hd.DATA.resolve() != DATA.resolve():
        sys.exit("This Python has another copy of hulldown; install this one, with pip install -e")
    commands[sys.argv[1]](hd.load().edition)
