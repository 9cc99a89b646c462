"""Ranges that share a plan must give just what each would have given alone."""

import math
import random
from collections import Counter
from fractions import Fraction as F

import pytest
from support import SHOT, kill

import hulldown as hd


def around(metres):
    """A range, and the nearest that can be given on each side of it."""
    near = [math.nextafter(float(metres), way) for way in (0, math.inf)]
    return [metres, float(metres), *near, metres + F(1, 3 * 10**30), metres - F(1, 3 * 10**30)]


@pytest.mark.parametrize("scale", [None, 33.3])
def test_a_warm_resolver_agrees_with_a_new_one_at_every_edge(rules, scale):
    key = next((k for k in dir(rules.table) if k.startswith("metres_per")), None)
    options = {key: scale} if key and scale else {}
    warm = hd.resolver(rules.name, **options)
    unit = warm.unit_m if key else 10
    ranges = [r for n in (1, 2, F(5, 2), 5, 10, 20, 24, 50, 70, 250, 550) for r in around(n * unit)]
    random.Random(1).shuffle(ranges)
    for range_m in ranges:
        shot = hd.Shot("sherman", "panzer-4h", range_m)
        assert warm.plan_for(shot) == hd.resolver(rules.name, **options).plan_for(shot), range_m


def counting(look_up, base=hd.ReadsLines):
    """Rules whose plan is what this look-up gives, and the calls to each of their three steps."""
    calls = Counter()

    def counted(name, step):
        return lambda self, *arguments: calls.update([name]) or step(*arguments)

    steps = {"plan": lambda shot, sheet: look_up(shot)}
    if base is hd.ReadsLines:
        steps = {
            "firer_line": steps["plan"],
            "target_line": lambda shot, sheet: shot.face,
            "plan_from_lines": lambda firer, target, sheet: firer,
        }
    body = {name: counted(name, step) for name, step in steps.items()}
    body |= {"name": "counts", "throw": lambda self, plan, state, dice: kill(state)}
    return hd.resolver(type("Counts", (base,), body), data=hd.load(edition=1)), calls


@pytest.mark.parametrize(
    ("look_up", "by_hand", "plans"),
    [
        (lambda shot: 7, lambda r: 7, 1),
        (lambda shot: shot.within(5, 91.44), lambda r: r <= F("457.2"), 2),
        (lambda shot: shot.full(10, 25), lambda r: r // 250, 4),
        (
            lambda shot: shot.column(hd.Row({100: 1, 500: 2}), 2, "mm")[1],
            lambda r: 1 + (r > 200),
            2,
        ),
        (lambda shot: shot.range_m // 300, lambda r: r // 300, 100),
    ],
)
def test_a_firers_line_is_worked_out_once_a_band(look_up, by_hand, plans):
    rules, calls = counting(look_up)
    for range_m in range(0, 1000, 10):
        assert rules.plan_for(SHOT.but(range_m=range_m)) == (by_hand(range_m),)
    assert (calls["firer_line"], calls["target_line"]) == (plans, 1)
    assert calls["plan_from_lines"] == len({by_hand(range_m) for range_m in range(0, 1000, 10)})


def test_a_table_crosses_each_distinct_pair_of_lines_once():
    rules, calls = counting(lambda shot: (shot.gun.calibre_mm > 50, shot.within(500)))
    guns = list(rules.data.guns.values())
    targets = [vehicle for vehicle in rules.data.vehicles.values() if not vehicle.stand]
    for range_m in (100, 200, 900):
        assert len(hd.kill_table(rules, guns, targets, range_m)) == len(guns) * len(targets)
    assert calls == {"firer_line": 2 * len(guns), "target_line": len(targets), "plan_from_lines": 4}


@pytest.mark.parametrize("wrap", [lambda shot: (shot,), lambda shot: [shot]])
def test_a_plan_that_holds_the_shot_is_never_shared(wrap):
    rules, _ = counting(wrap, hd.Resolver)
    ranges = [rules.plan_for(SHOT.but(range_m=r))[0][0].range_m for r in (100, 200)]
    assert ranges == [100, 200]


def test_a_kill_table_at_a_second_range_is_as_a_new_one(rules):
    sides = ["sherman", "de-37-pak", "panther", "lorry"], ["kv-1", "t-26", "de-75-pak"]
    for range_m in (100, 500, 501, 1000, 2500):
        for how in ({}, {"conditions": ["first-shot", "woods"], "ammo": "best"}):
            table = hd.kill_table(rules, *sides, range_m, **how)
            for (firer, target), cell in table.items():
                shot, fresh = hd.Shot(firer, target, range_m, **how), hd.resolver(rules.name)
                odds, mean = fresh.odds(shot), hd.shots_to_kill(fresh, shot).mean
                assert ((cell.chance, cell.mean_shots, cell.odds), cell.ammo) == (
                    (odds.out_of_action, mean, odds),
                    odds.ammo,
                )


def test_a_whole_kill_table_is_as_its_shots_are_one_by_one(rules):
    targets = [*(v for v in rules.data.vehicles.values() if not v.stand), "de-75-pak"]
    alone = hd.resolver(rules.name)
    for range_m in (300, 1100):
        for (firer, target), cell in hd.kill_table(rules, "firefly", targets, range_m).items():
            assert cell.odds.states == alone.odds(hd.Shot(firer, target, range_m)).states
