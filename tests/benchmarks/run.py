"""Measure hulldown beside its peers, and check that the answers agree.

Run by hand, with the dev extra: python tests/benchmarks/run.py [section ...]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean, median

import d20

import hulldown as hd

sys.path.insert(0, str(Path(__file__).parent.parent))
import oracle
import peer

ROOT = Path(__file__).parent.parent.parent
SYSTEMS = list(oracle.DIE_FOR)
SHOT = hd.Shot("panther", "sherman-e8", 860)


def timed(work):
    """Seconds, and the answer."""
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def race(rounds, *entrants):
    """Median seconds of each. They take turns; an entrant sets up, and returns its timed work."""
    times = [[timed(entrant())[0] for entrant in entrants] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def agree(name, odds, die):
    if oracle.ours(odds) != oracle.theirs(die):
        sys.exit(f"{name}: hulldown and icepool disagree")


def our_odds(name, shot, *, looked_up, data=None):
    rules = hd.resolver(name, data=data)  # a new resolver has empty caches
    if looked_up:
        rules.plan_for(shot)
    return partial(rules.odds, shot)


def their_odds(name, plan):
    oracle.pairs_evaluator.cache_clear()
    return lambda: oracle.theirs(oracle.DIE_FOR[name](plan))


def one_shot():
    rows = []
    for name in SYSTEMS:
        (plan,) = hd.resolver(name).plan_for(SHOT)
        agree(name, hd.resolver(name).odds(SHOT), oracle.DIE_FOR[name](plan))
        ours, cold, theirs = race(
            21 if name == "tanks" else 301,
            partial(our_odds, name, SHOT, looked_up=True),
            partial(our_odds, name, SHOT, looked_up=False),
            partial(their_odds, name, plan),
        )
        micro = [round(time * 1e6) for time in (theirs, ours, cold)]
        rows.append((name, *micro[:2], theirs / ours, micro[2], theirs / cold))
    means = [geometric_mean(row[column] for row in rows) for column in (3, 5)]
    rows.append(("geometric mean", None, None, means[0], None, means[1]))
    columns = ("system", "icepool us", "ours us", "x faster", "with look-ups us", "x faster")
    return hd.Table("Exact odds of one shot, odds cache empty", columns, rows)


RANGES = range(100, 1100, 100)
RELEASE = "891b3eb"
# Each runs in a new process, under that release and under this checkout.
BESIDE_THE_RELEASE = """
import hashlib, sys, time, hulldown as hd
data = hd.load(edition=3)
guns, targets = list(data.guns.values()), [v for v in data.vehicles.values() if not v.stand]
rules, kill_table, play_sheet = hd.resolver(sys.argv[1], data=data), hd.kill_table, hd.play_sheet
{}
start = time.perf_counter()
{}
print(time.perf_counter() - start, hashlib.sha256(str({}).encode()).hexdigest())
"""
BRITISH = ["sherman", "firefly", "cromwell", "churchill-7", "m10", "uk-6pdr"]
GERMANS = ["panther", "panzer-4h", "tiger-1", "stug-3g", "panzer-3m", "de-75-pak"]


def beside_the_release(title, work, answers, set_up=""):
    def run(root, name):
        code = BESIDE_THE_RELEASE.format(set_up, work, answers)
        env = {**os.environ, "PYTHONPATH": str(Path(root, "src"))}
        took, digest = subprocess.check_output([sys.executable, "-c", code, name], env=env).split()
        return float(took), digest

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src", "data"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        for name in SYSTEMS:
            runs = [run(root, name) for _ in range(3) for root in (folder, ROOT)]
            if len({digest for _, digest in runs}) > 1:
                sys.exit(f"{name}: the two releases disagree")
            rows.append((name, *(median(took for took, _ in runs[n::2]) * 1e3 for n in (0, 1))))
    rows.append(("all", *(sum(row[n] for row in rows) for n in (1, 2))))
    return ratios(title, (f"{RELEASE} ms", "now ms"), rows)


def tables():
    made = f"(kill_table(rules, guns, targets, range_m) for range_m in {RANGES})"
    work = f"cells = [cell.chance for table in {made} for cell in table.values()]"
    return beside_the_release("Every gun at every vehicle, at ten ranges", work, "cells")


def play_sheets():
    work = f"sheet = play_sheet(rules, {BRITISH}, {GERMANS}); str(sheet), sheet.html()"
    title = "A play sheet for six kinds a side, as text and HTML"
    return beside_the_release(title, work, "sheet.html()")


def ratios(title, columns, rows):
    rows = [(*row, row[1] / row[2]) for row in rows]
    mean = ("geometric mean", None, None, geometric_mean(r[3] for r in rows if r[0] != "all"))
    return hd.Table(title, ("system", *columns, "x faster"), [*rows, mean])


def sweep():
    data = hd.load(edition=3)  # in which no round is chosen, as the peer chooses none
    guns, targets = list(data.guns.values()), [v for v in data.vehicles.values() if not v.stand]

    def ours(name):
        rules = hd.resolver(name, data=data)
        made = (hd.kill_table(rules, guns, targets, range_m) for range_m in RANGES)
        return lambda: [cell.chance for table in made for cell in table.values()]

    def theirs(name):
        return partial(peer.kill_tables, hd.resolver(name, data=data), guns, targets, RANGES)

    rows = []
    for name in SYSTEMS:
        if ours(name)() != theirs(name)():
            sys.exit(f"{name}: hulldown and icepool disagree")
        times = race(5, partial(theirs, name), partial(ours, name))
        rows.append((name, *(took * 1e3 for took in times)))
    title = f"{len(guns)} guns at {len(targets)} vehicles, at ten ranges"
    table = ratios(title, ("icepool ms", "ours ms"), rows)
    total = [sum(row[column] for row in rows) for column in (1, 2)]
    return hd.Table(title, table.columns, [*table.rows, ("in all", *total, total[0] / total[1])])


def stream_of(rules, count, rng):
    """The arguments of a game's shots: up to two conditions, and a third of the units harmed."""

    @cache
    def harmed(unit):
        shots = (hd.Shot(firer, unit, 300, aspect="side") for firer in ("sherman", "panther"))
        return [s for shot in shots for s in rules.odds(shot).states if not s.out_of_action]

    def state(unit):
        return rng.choice(harmed(unit) or [None]) if rng.random() < 1 / 3 else None

    for _ in range(count):
        firer, target = rng.sample([rng.choice(BRITISH), rng.choice(GERMANS)], 2)
        held = rng.sample(["hull-down", "woods", "target-moved", "first-shot", "veteran"], 2)
        aspect, range_m = rng.choice(["front", "side", "rear"]), rng.uniform(0, 1000)
        yield firer, target, range_m, aspect, held[: rng.randrange(3)], state(firer), state(target)


def rolling(count=20_000):
    def theirs():
        return lambda: [d20.roll("2d6") and None for _ in range(count)]

    def ours(name, stream):
        resolve, dice, shot = hd.resolver(name).resolve, hd.RandomDice(1), hd.Shot
        return lambda: [
            resolve(shot(a, b, m, aspect=aspect, conditions=held, firer_state=own), dice, state)
            and None
            for a, b, m, aspect, held, own, state in stream
        ]

    rows = []
    for name in SYSTEMS:
        stream = list(stream_of(hd.resolver(name), count, random.Random(1)))
        times = race(7, theirs, partial(ours, name, stream))
        rows.append((name, *(took / count * 1e6 for took in times)))
    title = f"{count:,} shots among 12 kinds, each built and rolled, from a new resolver"
    return ratios(title, ("d20 2d6 us", "ours us"), rows)


def worth(count=5_000):
    def asking(ask, stream):
        return lambda: lambda: [ask(shot, state) and None for shot, state in stream]

    rows = []
    for name in SYSTEMS:
        rules = hd.resolver(name)
        stream = [
            (hd.Shot(a, b, m, aspect=aspect, conditions=held, firer_state=own), state)
            for a, b, m, aspect, held, own, state in stream_of(rules, count, random.Random(1))
        ]
        entrants = [asking(ask, stream) for ask in (rules.odds, partial(hd.worth, rules))]
        first = [timed(entrant())[0] for entrant in entrants]  # which also fills the caches
        warm = race(15, *entrants)
        rows.append((name, *(took / count * 1e6 for took in (*warm, first[1])), warm[1] / warm[0]))
    columns = "system", "odds us", "worth us", "worth, first time us", "x as long"
    return hd.Table(f"The odds and the worth of {count:,} shots, asked for again", columns, rows)


def replaying():
    rows = []
    for size in (1, 10_000):
        data = hd.load({"vehicles": {f"tank-{n}": {"based_on": "sherman"} for n in range(size)}})
        result = hd.resolver("crossfire", data=data).resolve(hd.Shot("tank-0", "kv-1", 500))
        work = partial(hd.replay, result.to_dict(), data)
        rows.append((size, race(201, lambda work=work: work)[0] * 1e3))
    return hd.Table("Replaying one record", ("vehicles in the pack", "ms"), rows)


def start_up():
    shots = {
        "crossfire, by id": "'crossfire').resolve(h.Shot('panther', 'kv-1', 500))",
        "crossfire, by name": "'crossfire').resolve(h.Shot('Tiger I', 'Easy 8', 500))",
        "d10-location, by id": "'d10-location').resolve(h.Shot('panther', 'kv-1', 500))",
        "ap-ratio, by id": "'ap-ratio').resolve(h.Shot('panther', 'kv-1', 500))",
    }
    with tempfile.TemporaryDirectory() as folder:  # compiled bytecode for both, as after an install
        env = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}

        def process(code):
            return lambda: partial(
                subprocess.run, [sys.executable, "-c", code], env=env, check=True
            )

        codes = [f"import hulldown as h; h.resolver({shot}" for shot in shots.values()]
        bare, *ours = race(21, *map(process, ["import attrs, yaml", *codes]))
    rows = [
        (s, round(bare * 1e3), round(t * 1e3), t / bare) for s, t in zip(shots, ours, strict=True)
    ]
    return hd.Table(
        "A new process", ("first shot", "import attrs, yaml ms", "ours ms", "x as long"), rows
    )


def pools():
    rows = []
    for size in (2, 5, 10, 15, 20):
        data = hd.load({"vehicles": {"sherman": {"ratings": {"tanks": {"fire": size}}}}})
        shot = hd.Shot("sherman", "sherman", 100)
        (plan,) = hd.resolver("tanks", data=data).plan_for(shot)
        entrants = (
            partial(our_odds, "tanks", shot, looked_up=True, data=data),
            partial(their_odds, "tanks", plan),
        )
        ours, theirs = race(3, *entrants)
        agree("tanks", hd.resolver("tanks", data=data).odds(shot), oracle.tanks(plan))
        rows.append((f"{size} v {size}", theirs * 1e3, ours * 1e3, theirs / ours))
    return hd.Table("The dice duel", ("pools", "icepool ms", "ours ms", "x faster"), rows)


def duel():
    shot = hd.Shot("heavy-tank", "heavy-tank", 500)
    rows = []
    for order in ("alternate", "simultaneous"):
        (took,) = race(
            5, lambda o=order: partial(hd.duel, hd.resolver("zone-damage"), shot, shot, o)
        )
        rows.append((order, round(took * 1e3)))
    return hd.Table("Two heavy stands under zone-damage, to the end", ("order", "ms"), rows)


def packs():
    rows = []
    armour = {
        "hull": {"front": {"mm": 60, "slope": 40}, "side": 30},
        "turret": {"front": 70, "side": 40},
    }
    with tempfile.TemporaryDirectory() as folder:
        for size in (1000, 10_000):
            path = Path(folder, f"{size}.yaml")
            entry = json.dumps({"guns": ["us-75"], "armour": armour}).replace('"', "")
            path.write_text("vehicles:\n" + "".join(f"  tank-{n}: {entry}\n" for n in range(size)))
            (took,) = race(3, lambda path=path: partial(hd.load, path))
            tracemalloc.start()
            data = hd.load(path)
            kept, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            rows.append(
                (len(data.vehicles) - len(hd.load().vehicles), took, peak / 1e6, kept / 1e6)
            )
    return hd.Table("Loading a pack", ("vehicles", "s", "peak MB", "kept MB"), rows)


def memory():
    systems, dice, rows = [hd.resolver(name) for name in SYSTEMS], hd.RandomDice(1), []
    ids = [id for id, vehicle in hd.load().vehicles.items() if not vehicle.stand]
    for n in range(1, 1_000_001):
        rules, shot = systems[n % 7], hd.Shot(ids[n % 89], ids[n % 83], n / 500)
        rules.odds(shot, rules.resolve(shot, dice).state)
        if n % 200_000 == 0:
            rows.append((n, sys.getallocatedblocks()))
    return hd.Table("Distinct shots, rolled and with odds", ("shots", "live memory blocks"), rows)


if __name__ == "__main__":
    races = tables, sweep, rolling, worth, play_sheets, one_shot, start_up, pools
    for section in (*races, duel, packs, replaying, memory):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(section(), end="\n\n", flush=True)
