"""Measure fights: beside icepool, by size, in simulation, and in groups.

Run by hand, with the dev extra: python tests/benchmarks/fights.py [section ...]
"""

import gc
import inspect
import sys
import tracemalloc
from functools import cache, partial
from itertools import product

import icepool
from run import SYSTEMS, beside_the_release, oracle, race, timed

import hulldown as hd

# isort: split
from brute_fights import brute_fight  # which `run` has put on the path

FIRST, SECOND = "sherman", "panzer-4h"


def our_fight(system, size, **options):
    rules = hd.resolver(system)  # a new resolver has empty caches
    return partial(hd.fight, rules, {FIRST: size}, {SECOND: size}, 500, **options)


def their_fight(size):
    rules = hd.resolver("crossfire")
    plans = [rules.plan_for(hd.Shot(*pair, 500)) for pair in ((FIRST, SECOND), (SECOND, FIRST))]

    def work():
        shots = [oracle.crossfire(*plan).map({"destroyed": 1, "miss": 0}) for plan in plans]
        volley = cache(lambda side, firers: firers @ shots[side])

        def one_round(first, second):
            if not first or not second:
                return first, second

            def left(ours, theirs):
                return max(0, first - theirs), max(0, second - ours)

            return icepool.map(left, volley(0, first), volley(1, second))

        return icepool.Die([(size, size)]).map(one_round, star=True, repeat="inf")

    return work


def peak_mb(work):
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def beside_icepool():
    rows = []
    for size in (5, 10):
        found, die = our_fight("crossfire", size)(), their_fight(size)()
        for side, left in (("first", die.marginals[0]), ("second", die.marginals[1])):
            for lost in range(size + 1):
                if abs(found.losses[side][lost] - left.probability(size - lost)) > 1e-9:
                    sys.exit(f"{size} a side: hulldown and icepool disagree")
        ours, peer = race(9, partial(our_fight, "crossfire", size), partial(their_fight, size))
        rows.append((size, peer * 1e3, ours * 1e3, peer / ours))
    notes = ["icepool's answer is exact, and ours is in floats. Only ours includes the look-ups."]
    columns = ("a side", "icepool ms", "ours ms", "x faster")
    return hd.Table("Crossfire, to the end", columns, rows, notes)


def sizes():
    rows = []
    for system in SYSTEMS:
        row = [system]
        for size in (5, 10, 20):
            runs = [timed(our_fight(system, size)) for _ in range(3)]
            took = f"{sorted(took for took, _ in runs)[1] * 1e3:,.0f}"
            row += [
                took + " (simulated)" * (not runs[0][1].solved),
                peak_mb(our_fight(system, size)),
            ]
        rows.append(row)
    columns = ["system", *(f"{n} v {n} {unit}" for n in (5, 10, 20) for unit in ("ms", "MB"))]
    return hd.Table("To the end: median time and peak memory", columns, rows)


def hundred():
    rows = []
    for system in SYSTEMS:
        aims = [partial(our_fight, system, 100, seed=1, aim=aim) for aim in ("focus", "threat")]
        focus, threat = race(3, *aims)
        peaks = [peak_mb(our_fight(system, 100, seed=1, runs=runs)) for runs in (100, 500)]
        rows.append((system, focus, threat, threat / focus, *peaks))
    columns = ("system", "focus s", "threat s", "x as long", "MB, 100 runs", "MB, 500 runs")
    return hd.Table("100 a side, in 2,000 simulated runs", columns, rows)


def giving_up():
    cases = {
        "10 v 10, spread": (10, {"aim": "spread"}),
        "40 v 40": (40, {}),
        "20 v 20, for 40 rounds": (20, {"rounds": 40}),
    }
    rows = []
    for case, (size, options) in cases.items():
        took, found = timed(our_fight("zone-damage", size, seed=1, **options))
        alone, _ = timed(our_fight("zone-damage", size, seed=1, runs=found.runs, **options))
        rows.append((case, "solved" if found.solved else "simulated", took, alone))
    columns = ("fight", "method", "in all s", "simulation alone s")
    return hd.Table("Zone-damage, past the solver's limits", columns, rows)


def battle():
    """Five a side in three groups each, over six differing rounds."""
    moving = {1: ["firer-full-move", "target-moved"], 3: []}
    british = [
        hd.Force({"cromwell": 2}, conditions=moving),
        hd.Force("firefly", conditions={2: "hull-down"}, offset_m=200),
        hd.Force({"sherman": 2}, arrives=3, strikes="side", offset_m=-200),
    ]
    germans = [
        hd.Force("tiger-1", conditions="hull-down"),
        hd.Force({"de-75-pak": 2}, hidden=1, conditions="woods"),
        hd.Force({"panzer-4h": 2}, arrives=4),
    ]
    ranges = [1200, 1100, 1000, 900, 800, 700]
    return hd.Force(british), hd.Force(germans), ranges


def battles():
    def afresh(work, system, aim="threat"):
        return partial(work, hd.resolver(system), *battle(), aim=aim)

    rows = []
    for aim, system in product(("focus", "threat"), SYSTEMS):
        (took,) = race(5, partial(afresh, hd.fight, system, aim))
        all_rows, found = timed(afresh(hd.what_matters, system, aim))
        simulated = sum(not swing.solved for swing in found.values())
        method = "solved" if found.fight.solved else "simulated"
        rows.append((aim, system, method, took, all_rows, len(found), simulated))
    entrants = [partial(afresh, work, "crossfire") for work in (hd.fight, brute_fight)]
    if abs(entrants[0]()()["first"] - entrants[1]()()[0]["first"]) > 1e-9:
        sys.exit("the solver and brute force disagree")
    ours, peer = race(5, *entrants)
    notes = [
        f"Crossfire by threat: brute force takes {peer:.2f} s, or {peer / ours:.0f} times ours."
    ]
    columns = ("aim", "system", "method", "fight s", "what_matters s", "rows", "simulated")
    return hd.Table("Five a side in three groups", columns, rows, notes)


def what_matters():
    """The same call under edition 3. Today's threat also reads harm, so some answers differ."""
    set_up = f"""{inspect.getsource(battle)}
lender = {{"to_hit": "d10-location"}} if rules.starts_from_hit else {{}}
rules, what_matters = hd.resolver(rules.name, data=data, **lender), hd.what_matters"""
    work = 'rows = what_matters(rules, *battle(), aim="threat", seed=1)'
    return beside_the_release("what_matters, by threat", work, "len(rows)", set_up)


def bench():
    def afresh(work, system, *arguments):
        return partial(work, hd.resolver(system), *arguments)

    five, rows = ("4 sherman, firefly", "3 panzer-4h, panther, tiger-1", 800), []
    for system in SYSTEMS:
        quick = race(
            3, partial(afresh, hd.audit, system), partial(afresh, hd.balance, system, *five)
        )
        rows.append((system, *quick, timed(afresh(hd.balance, system, *battle()))[0]))
    columns = ("system", "audit s", "balance s", "balance in three groups s, once")
    return hd.Table("The bench, on the whole armoury and on five a side", columns, rows)


if __name__ == "__main__":
    for section in (beside_icepool, sizes, hundred, giving_up, battles, what_matters, bench):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(section(), end="\n\n", flush=True)
