import gc
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hulldown as hd
from hulldown import skirmish
from hulldown.dice import runs

LINE = skirmish.scenario("hold-the-line")


def small(attacker="heavy-tank", defender="light-tank", gap=32, order=None, **rules):
    """One stand a side, with every entry of each chart the same."""
    layout = {
        "attacker": {"units": {"vehicle": attacker, "name": "A", "at": [20, 10]}},
        "defender": {"units": {"vehicle": defender, "name": "D", "at": [20, 10 + gap]}},
        "movement": [{"says": "on", "orders": order or []}] * 10,
        "fire": [{"says": "fire", "tanks": 1, "infantry": 1}] * 10,
        "turns": 1,
    }
    return skirmish.scenario({"scenario": layout | rules})


def fight(scenario, *faces, **options):
    dice = hd.ScriptedDice(faces)
    battle = skirmish.play(scenario, dice=dice, **options)
    assert dice.unused == ()
    return battle


def test_the_forces_are_the_articles():
    def stands(force):
        return sorted(unit.vehicle.stand for unit in force.units)

    assert stands(LINE.defender) == ["heavy", *["infantry"] * 3, "medium"]
    assert stands(LINE.attacker) == ["heavy", *["infantry"] * 4, "light", "medium", "medium"]


@pytest.mark.parametrize(("morale", "ends_at"), [(75, 42), (76, 52)])
def test_the_articles_shot_crosses_out_a_box_and_tests_morale(morale, ends_at):
    battle = fight(small(), 1, 1, 27, 100, morale)
    defender = battle.units[1]
    assert (defender.state.damage, defender.morale, defender.track[-1]) == (35, 75, (20, ends_at))
    assert 'A fires on the front of D at 32", tossing 27: 35 points' in battle.report
    assert (battle.winner, battle.turns) == ("Germans", 1)


def test_options_pass_through():
    assert fight(small(), 1, 1, 27, 100, 1, zone3_bonus=30).units[1].state.damage == 55


def test_fire_is_simultaneous_and_the_defender_wins_if_both_break():
    battle = fight(small(), 1, 1, 1, 1, zone3_bonus=500)
    assert [unit.fate for unit in battle.units] == ["destroyed"] * 2
    assert battle.winner == "Germans"


def test_a_defender_that_falls_back_off_the_table_is_lost():
    battle = fight(small(depth=50), 1, 1, 27, 100, 100)
    assert (battle.units[1].fate, battle.winner) == ("driven off", "Americans")


@pytest.mark.parametrize(
    ("order", "to"),
    [
        ({"forward": 10}, (20, 20)),
        ({"forward": 5, "right": -10}, (10, 15)),
        ({"forward": -5}, (20, 5)),
        ({"right": 99}, (48, 10)),
    ],
)
def test_movement(order, to):
    assert fight(small(order={"tanks": 1, **order}), 1, 1, 100, 100).units[0].track == (
        (20, 10),
        to,
    )


def test_a_swing_can_find_the_flank():
    battle = fight(small(gap=8, order={"any": 1, "forward": 5, "right": 10}), 1, 1, 100, 100)
    assert "A fires on the side of D" in battle.report


def test_in_a_close_assault_the_defender_strikes_first():
    scenario = small("infantry", "infantry", 6, {"infantry": 1, "forward": 10})
    battle = fight(scenario, 1, 1, 100, 100, 1, zone3_bonus=500)
    assert [(unit.track[-1], unit.lost) for unit in battle.units] == [
        ((20, 15), True),
        ((20, 16), False),
    ]


@pytest.mark.parametrize(("rule", "aimed_at"), [("nearest", "near"), ("most-damaged", "far")])
def test_choice_of_target(rule, aimed_at):
    units = [
        {"vehicle": "infantry", "name": n, "at": at}
        for n, at in (("far", [20, 30]), ("near", [40, 20]))
    ]
    moves = [{"says": "wait", "orders": []}] * 9 + [
        {"says": "swing", "orders": {"any": 1, "right": 20}}
    ]
    layout = {
        "attacker": {"units": {"vehicle": "heavy-tank", "at": [20, 10]}},
        "defender": {"units": units},
        "movement": moves,
        "fire": [{"says": "fire", "tanks": 1}] * 10,
    }
    scenario = skirmish.scenario({"scenario": {**layout, "turns": 2, "target": rule}})
    assert f"of {aimed_at} at" in fight(scenario, 1, 1, 50, 10, 1, 100).report.split("Turn 2")[1]


@given(st.integers())
def test_every_battle_ends_in_order_and_a_seed_repeats(seed):
    battle = skirmish.play(LINE, seed)
    assert battle == skirmish.play(LINE, seed)
    assert 1 <= battle.turns == battle.report.count("\nTurn ") <= 20
    germans = [unit for unit in battle.units if unit.side == "Germans"]
    american_losses = sum(unit.lost for unit in battle.units) - sum(unit.lost for unit in germans)
    broke_through = sum(unit.lost for unit in germans) >= 4 and american_losses < 4
    assert battle.winner == ("Americans" if broke_through else "Germans")
    assert all(0 <= x <= 48 and 0 <= y <= 72 for unit in battle.units for x, y in unit.track)
    assert all(len({x for x, _ in unit.track}) == 1 for unit in germans)


def test_a_users_scenario_with_its_own_vehicles(pack):
    path = pack(
        "vehicles: {mine: {based_on: kv-1}}\n"
        "scenario:\n  attacker: {name: Soviets, units: [mine, lorry, lorry]}"
    )
    names = [unit.name for unit in skirmish.play(path, 1).units]
    assert names[:3] == ["mine", "Lorry 1", "Lorry 2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "attacker: {units: [shermann]}",
            "pack.yaml:2: scenario.attacker.units.1: .*did you mean sherman",
        ),
        ("fire: [{says: x}]", "pack.yaml:2: scenario.fire: expected 10 entries"),
        ("turns: 0", "pack.yaml:2: .*from 1 to 1000"),
        ("depth: 30", "pack.yaml:2: .*off the 48 by 30 inch table"),
        ("attacker: {name: Germans}", "both sides are named"),
    ],
)
def test_faults_in_a_scenario(pack, text, message):
    with pytest.raises(hd.DataError, match=message):
        skirmish.scenario(pack(f"scenario:\n  {text}"))


def test_bad_calls(pack):
    for call, message in [
        (lambda: skirmish.scenario("hold-the-lin"), "shipped scenarios are hold-the-line"),
        (lambda: skirmish.scenario(pack("format: 1")), "no scenario: section"),
        (lambda: skirmish.simulate(LINE, 0), "from 1 to 1,000,000,000"),
        (lambda: skirmish.simulate(LINE, 1, executor=4), "Executor"),
        (lambda: skirmish.play(LINE, zone_bonus=1), "did you mean zone3_bonus"),
    ]:
        with pytest.raises(hd.HulldownError, match=message):
            call()


def test_data_reaches_the_scenarios_vehicles_or_is_refused():
    data = hd.load({"vehicles": {"heavy-tank": {"stand": "light"}}})
    assert skirmish.play("hold-the-line", 1, data=data).units[3].vehicle.stand == "light"
    with pytest.raises(hd.DataError, match="to scenario"):
        skirmish.simulate(LINE, 1, data=data)


def test_intervals():
    assert runs.wilson(0, 200) == (0, 0, pytest.approx(0.0188, abs=5e-5))
    assert runs.wilson(200, 200).high == 1
    assert runs.wilson(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=5e-5)
    # 0 and 2 fifty times each: s = 1.005, so 1.96 s / 10 = 0.197.
    assert runs.sample_mean({0: 50, 2: 50}, 0, 5) == pytest.approx((1, 0.803, 1.197), abs=5e-4)
    assert runs.sample_mean({0: 200}, 0, 5).high == pytest.approx(5 * 0.0188, abs=5e-4)


def test_a_simulation_brackets_a_rate_that_is_known_exactly():
    # The heavy tank kills in zone 3 (35%), and must not die in the light one's (10%).
    found = skirmish.simulate(small(), 1500, 1, zone3_bonus=500)
    assert found.wins["Americans"].low < 0.35 * 0.9 < found.wins["Americans"].high
    assert found.losses["Germans"].low < 0.35 < found.losses["Germans"].high


def test_the_answer_is_the_same_however_the_work_is_split(monkeypatch):
    serial = skirmish.simulate(LINE, 30, 7, zone3_bonus=30)
    assert serial != skirmish.simulate(LINE, 30, -7, zone3_bonus=30)
    monkeypatch.setattr(runs, "_BATCH", 7)
    monkeypatch.setattr(runs, "_IN_FLIGHT", 2)
    for pool in (
        ThreadPoolExecutor(3),
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
    ):
        with pool:
            assert skirmish.simulate(LINE, 30, 7, pool, zone3_bonus=30) == serial


def test_memory_does_not_grow_with_the_runs(monkeypatch):
    blocks, fight_batch = [], runs._play_batch

    def watched(*job):
        gc.collect()
        blocks.append(sys.getallocatedblocks())
        return fight_batch(*job)

    monkeypatch.setattr(runs, "_play_batch", watched)
    monkeypatch.setattr(runs, "_BATCH", 50)
    skirmish.simulate(small(), 500, 1)
    assert blocks[-1] - blocks[4] < 125  # over 250 battles


def test_progress_shows_only_when_wanted(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    skirmish.simulate(small(), 3)
    assert capsys.readouterr() == ("", "")
    skirmish.simulate(small(), 3, progress=True)
    assert "3/3" in capsys.readouterr().err
