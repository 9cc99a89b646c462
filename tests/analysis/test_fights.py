"""Fights are right: against brute force, duels, icepool and their own simulation."""

import random

import icepool
import pytest
from brute_fights import brute_fight, units_in
from support import SYSTEMS, Pins, Strict, kill, plug_in

import hulldown as hd

OLD = hd.load({"guns": {"launcher": {"based_on": "de-75-pak", "shots": 2}}}, edition=1)
SIDES = ("first", "second")
ORDERS = ("simultaneous", "alternate")
# Zone-damage and pins are deadlier here than usual, so that brute force can keep up.
OPTIONS = {
    "zone-damage": {"zone3_bonus": 60},
    "tanks": {"damage": True},
    Pins: {"most_pins": 1, "hits_on": 1, "bails_on": 2, "burns_on": 3, "destroys_on": 4},
}
UNITS = ("sherman", "firefly", "panther", "panzer-4h", "panzer-2b", "t-34-85", "de-75-pak")


@pytest.fixture(params=[*SYSTEMS, "rallying", "pins", "strict"])
def rules(request):
    if request.param == "rallying":
        return hd.resolver("spearhead", data=OLD, rally_on=4)
    system = {"pins": Pins, "strict": Strict}.get(request.param, request.param)
    return hd.resolver(system, data=OLD, **OPTIONS.get(system, {}))


def close(expected):
    return pytest.approx(expected, abs=1e-9)


def agrees(rules, first, second, **terms):
    found = hd.fight(rules, first, second, **terms)
    endings, survivors, length = brute_fight(rules, first, second, **terms)
    assert found.solved
    assert dict(found) == close(endings)
    for side, force in zip(SIDES, (first, second), strict=True):
        left, size = survivors[side], len(list(units_in(rules, force)))
        sets = left.keys() | found.survivors[side].keys()
        assert [found.survivors[side].get(ids, 0) for ids in sets] == close([left[i] for i in sets])
        losses = [sum(p for i, p in left.items() if len(i) == size - n) for n in range(size + 1)]
        assert [found.losses[side][n] for n in range(size + 1)] == close(losses)
        assert found.mean_losses[side] == close(sum(n * p for n, p in enumerate(losses)))
    return found, length


def some_force(rules, draw, most):
    harms = [None, None, None, hd.UnitState(suppressions=1, hits=1, damage=60)]
    harms += [hd.UnitState(turret_disabled=True), hd.UnitState(destroyed=True)]
    names = UNITS if rules.takes_guns else UNITS[:-1]
    units = [(draw.choice(names), draw.choice(harms)) for _ in range(draw.randint(2, most))]
    conditions = draw.sample(["hull-down", "woods", "first-shot", "veteran", "target-fast"], 2)
    aspect, breaks_at = draw.choice(["front", "side"]), draw.choice([100, 100, 60, 50])
    return hd.Force(units, conditions, aspect, None, breaks_at)


def some_fight(rules, seed, most):
    draw = random.Random(f"{rules} {seed}")
    terms = {
        "range_m": draw.choice([400, 900, [2500, 1200, 300]]),
        "order": ORDERS[seed % 2],
        "aim": ("focus", "spread")[seed // 2 % 2],
    }
    return some_force(rules, draw, most), some_force(rules, draw, most), terms


@pytest.mark.parametrize("seed", range(8))
def test_a_few_rounds_of_mixed_forces_match_brute_force(rules, seed):
    first, second, terms = some_fight(rules, seed, 2 if rules.name == "pins" else 3)
    agrees(rules, first, second, rounds=2 if rules.name == "pins" else 3, **terms)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_to_the_end_matches_brute_force(rules, seed):
    first, second, terms = some_fight(rules, seed + 8, 3)
    if rules.name in ("pins", "zone-damage"):
        first, second = first.but(units=first.units[:2]), second.but(units=["panzer-4h"])
    agrees(rules, first, second, **terms)


def some_groups(rules, draw, most):
    """A force of groups that differ in id, with any of the fields on either."""
    names = [*UNITS[:-1], "char-b1-bis", "lee", *["de-75-pak", "launcher"] * rules.takes_guns]
    harms = [None] * 3 + [hd.UnitState(hits=1, damage=60), hd.UnitState(turret_disabled=True)]
    values = {
        "conditions": ["hull-down", "first-shot", "woods", {1: "target-moved", 2: "first-shot"}],
        "aspect": ["side", {2: "rear", 3: "front"}],
        "arrives": [2, 3],
        "hidden": [1, 2],
        "strikes": ["side", {2: "rear"}, {1: "side", 3: None}],
        "offset_m": [-500, 300, {1: 400, 2: -200}],
        "shots": [1, 2],
    }

    def fields(share):
        return {key: draw.choice(each) for key, each in values.items() if draw.random() < share}

    ids = draw.sample(names, draw.randint(2, most))
    groups = [hd.Force((id, draw.choice(harms)), **fields(0.35)) for id in ids]
    if len(groups) < most:
        groups[0] = groups[0].but(units=groups[0].units * 2)
    return hd.Force(groups, breaks_at=draw.choice([100, 100, 60]), **fields(0.12))


def some_battle(rules, seed, most=3):
    draw = random.Random(f"battle {rules} {seed}")
    terms = {
        "range_m": draw.choice([400, [1200, 800, 300]]),
        "order": ORDERS[seed % 2],
        "aim": ("threat", "focus", "threat", "spread")[seed // 2 % 4],
    }
    most = 2 if rules.name in ("pins", "zone-damage") else most
    return some_groups(rules, draw, most), some_groups(rules, draw, most), terms


@pytest.mark.parametrize("seed", range(12))
def test_a_battle_of_groups_matches_brute_force(rules, seed):
    first, second, terms = some_battle(rules, seed)
    slow = rules.name in ("pins", "zone-damage")
    agrees(rules, first, second, rounds=None if seed > 8 and not slow else 4, **terms)


@pytest.mark.parametrize("seed", range(8))
def test_a_simulated_battle_matches_brute_force(rules, seed):
    first, second, terms = some_battle(rules, seed + 20, 2)
    endings, survivors, _ = brute_fight(rules, first, second, rounds=4, **terms)
    found = hd.fight(rules, first, second, rounds=4, runs=500, seed=seed, **terms)
    for chances, truths in [(found, endings), *((found.survivors[s], survivors[s]) for s in SIDES)]:
        assert all(truths[key] for key, chance in chances.items() if chance)
        for key, truth in truths.items():  # 4.5 standard errors, as there are hundreds of these
            error = (abs(truth * (1 - truth)) / 500) ** 0.5
            assert chances.get(key, 0) == pytest.approx(truth, abs=4.5 * error + 2 / 500)


@pytest.mark.parametrize("seed", range(4))
def test_under_threat_no_shuffle_changes_the_answer(rules, seed):
    *forces, terms = some_battle(rules, seed + 40)
    draw, terms = random.Random(seed), terms | {"aim": "threat", "rounds": 3}
    twins = [hd.Force("sherman", "woods"), "sherman", ("sherman", hd.UnitState(hits=1, damage=60))]
    forces[0] = forces[0].but(units=[*forces[0].units, *twins])
    shuffled = [force.but(units=draw.sample(force.units, len(force.units))) for force in forces]
    for how in ({}, {"runs": 20, "seed": 1}):
        one, other = (hd.fight(rules, *pair, **terms, **how) for pair in (forces, shuffled))
        assert (dict(one), one.survivors) == (dict(other), other.survivors)


@pytest.mark.parametrize("seed", range(4))
def test_one_group_is_the_plain_force(rules, seed):
    first, second, terms = some_fight(rules, seed + 50, 3)
    if seed % 2:
        group = hd.Force(first.units, first.conditions, first.aspect)
        within = hd.Force(group, breaks_at=first.breaks_at)
    else:
        within = first.but(units=hd.Force(first.units))
    plain, grouped = (hd.fight(rules, f, second, rounds=3, **terms) for f in (first, within))
    assert plain.records() == grouped.records()


@pytest.mark.parametrize("seed", range(4))
def test_a_group_that_comes_too_late_changes_only_the_break_point(rules, seed):
    first, second, terms = some_battle(rules, seed + 60)
    size = len(list(units_in(rules, first)))
    late = hd.Force({"tiger-1": size}, arrives=4)
    alone = hd.fight(rules, first.but(breaks_at=100), second, rounds=3, **terms)
    more = first.but(units=[late, *first.units], breaks_at=50)
    found = hd.fight(rules, more, second, rounds=3, **terms)
    assert dict(found) == close(dict(alone))
    assert dict(found.mean_losses) == close(dict(alone.mean_losses))


@pytest.mark.parametrize("order", ORDERS)
def test_the_mean_length_matches_brute_force(rules, order):
    first, second = hd.Force({"firefly": 2}, "first-shot"), hd.Force(["panzer-4h"])
    for rounds in (2, None):
        found, length = agrees(rules, first, second, order=order, rounds=rounds)
        assert found.mean_rounds == close(length)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("rounds", [None, 3])
def test_one_against_one_is_a_duel(rules, order, rounds):
    hurt = hd.UnitState(suppressions=1, damage=30)
    out = hd.Shot("firefly", "panzer-4h", 700, aspect="side", conditions="first-shot", ammo="best")
    back = hd.Shot("panzer-4h", "firefly", 700, conditions=["woods", "green"], firer_state=hurt)
    first = hd.Force("firefly", ["first-shot", "woods"], ammo="best")
    second = hd.Force(("panzer-4h", hurt), "green", "side")
    expected = {end: float(p) for end, p in hd.duel(rules, out, back, order, rounds).items()}
    assert dict(hd.fight(rules, first, second, 700, order, rounds=rounds)) == close(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_simulation_agrees_with_the_solver(rules, seed):
    first, second, terms = some_fight(rules, seed + 20, 3)
    if rules.name in ("pins", "zone-damage"):
        second = second.but(units=["panzer-4h"])
    exact = hd.fight(rules, first, second, **terms)
    found = hd.fight(rules, first, second, runs=600, seed=seed, **terms)
    assert exact.solved and not found.solved
    truths = {(r["measure"], r["of"], r["lost"]): r["value"] for r in exact.records()}
    for row in found.records():  # twice the 95% interval, as there are hundreds of these
        truth = truths[row["measure"], row["of"], row["lost"]]
        assert abs(row["value"] - truth) <= row["high"] - row["low"] + 1e-9


def test_crossfire_matches_icepool():
    rules = hd.resolver("crossfire", data=OLD)
    (ours,), (theirs,) = (
        rules.plan_for(hd.Shot(*pair, 500))
        for pair in [("sherman", "tiger-1"), ("tiger-1", "sherman")]
    )
    kills = [(2 @ icepool.d6 >= min(max(needed, 3), 12)).if_else(1, 0) for needed in (ours, theirs)]

    def one_round(a, b):
        if not a or not b:
            return a, b
        return icepool.map(lambda x, y: (max(0, a - y), max(0, b - x)), a @ kills[0], b @ kills[1])

    end = icepool.Die([(6, 3)]).map(one_round, star=True, repeat="inf")
    found = hd.fight(rules, {"sherman": 6}, {"tiger-1": 3})
    assert found["both"] == close(float(end.probability((0, 0))))
    for lost in range(7):
        assert found.losses["first"][lost] == close(float(end.marginals[0].probability(6 - lost)))


def test_chances_sum_to_one_and_swap_with_the_sides(rules):
    first = hd.Force({"sherman": 2, "firefly": 1}, "woods", breaks_at=60)
    second = hd.Force(["panzer-4h", "panther"], "veteran", "side")
    one, other = hd.fight(rules, first, second), hd.fight(rules, second, first)
    assert one.solved and sum(one.values()) == close(1)
    assert (one["first"], one["both"]) == close((other["second"], other["both"]))
    assert dict(one.losses["first"]) == close(dict(other.losses["second"]))
    assert one.mean_rounds == close(other.mean_rounds)


@pytest.mark.parametrize("system", SYSTEMS)
def test_ten_a_side_is_solved(system):
    found = hd.fight(hd.resolver(system), {"panzer-4h": 10}, {"panzer-4h": 10})
    assert found.solved and found["first"] == close(found["second"])
    assert found.interval("first") == (found["first"], found["first"])


def test_harm_that_makes_no_difference_is_merged_away():
    # Each unit may be immobilised or not, which would be 2 ** 20 states a side.
    rules = hd.resolver("d10-location", data=OLD)
    assert rules.odds(hd.Shot("sherman", "sherman", 500, aspect="side"))["immobilised"] > 0
    force = hd.Force({"sherman": 20}, aspect="side")
    assert hd.fight(rules, force, force, aim="spread").solved


def test_a_tiny_chance_keeps_its_digits():
    def throw(state, dice):
        lucky = all(dice.roll(f"die {n}", 100) == 1 for n in range(6))
        return kill(state) if lucky else (hd.Outcome.MISS, state.but(hits=1 - state.hits))

    found = hd.fight(hd.resolver(plug_in(throw)), "sherman", "panther", order="alternate")
    assert found["first"] == close(0.5)
    assert found.mean_rounds == pytest.approx(0.5e12, rel=1e-9)


@pytest.mark.parametrize("how", [{}, {"runs": 50}, {"rounds": 10**9}])
@pytest.mark.parametrize("count", [2, 500])
def test_a_stalemate_is_undecided_at_once(how, count):
    rules = hd.resolver("d10-location", data=OLD)
    found = hd.fight(rules, {"panzer-2b": count}, {"kv-1": 1}, 50_000, **how)
    assert (found["undecided"], found.mean_rounds, dict(found.losses["first"])) == (1, 0, {0: 1})
    assert found.solved == ("runs" not in how)
    assert "holds its fire" in str(found)


def scarring(state, dice):
    """The first shot kills or scars, and the scarred cannot be killed."""
    if not state.immobilised and dice.roll("luck", 2) == 1:
        return kill(state)
    return hd.Outcome.DAMAGED, state.but(immobilised=True, hits=dice.roll("dent", 3))


def test_fire_that_goes_on_for_ever_is_undecided():
    rules = hd.resolver(plug_in(scarring))
    assert dict(hd.fight(rules, "sherman", "panther")) == close(
        dict.fromkeys(["first", "second", "both", "undecided"], 0.25)
    )
    found = hd.fight(rules, "sherman", "panther", runs=400, seed=1)
    assert found.interval("undecided")[0] < 0.25 < found.interval("undecided")[1]
    assert "stalemate" in str(found)


def test_a_simulation_that_gets_nowhere_is_called_off():
    # Each side could kill the other's second unit, but all fire is drawn by the first.
    force = [("sherman", hd.UnitState(immobilised=True)), "sherman"]
    rules = hd.resolver(plug_in(scarring))
    assert hd.fight(rules, force, force, aim="focus")["undecided"] == 1
    found = hd.fight(rules, force, force, aim="focus", runs=5)
    assert found["undecided"] == 1 and "5 of the runs were called off" in str(found)


def test_a_system_whose_harm_has_no_limit_is_simulated():
    def throw(state, dice):
        lucky = dice.roll("luck", 2) == 1
        return kill(state) if lucky else (hd.Outcome.DAMAGED, state.but(hits=state.hits + 1))

    found = hd.fight(hd.resolver(plug_in(throw)), "sherman", "panther", seed=1)
    assert not found.solved and found["both"] == pytest.approx(1 / 3, abs=0.04)
