"""What a game asks besides a shot: the aspect, who can move and fire, a shot's worth, rallies."""

import json
import math
from fractions import Fraction as F

import attrs
import numpy
import pytest
from support import SHOT, Pins, brute_force, kill, plug_in, rated

import hulldown as hd
from hulldown import testing

DATA, Crew = hd.load(), Pins.state_class
FIRE = hd.UnitState(turret_disabled=True)


@pytest.mark.parametrize(
    ("aspect", "bearings"),
    [
        ("front", [0, 45, -45, 315, 360, 720.5, -1e-300, F(45), numpy.float64(30)]),
        ("right", [45.000001, 90, 134.9, -270, 450]),
        ("rear", [135, 180, 225, -180, -135, 540]),
        ("left", [225.1, 270, -90, -45.5, 314.999]),
    ],
)
def test_a_bearing_runs_clockwise_from_the_nose_and_an_edge_is_front_or_rear(aspect, bearings):
    assert {hd.Aspect.from_bearing(each) for each in bearings} == {hd.Aspect(aspect)}


@pytest.mark.parametrize(("front", "rear"), [(60, 30), (120, 120), (0, 0), (180, 180), (360, 0)])
def test_each_arc_is_as_wide_as_it_is_given(front, rear):
    met = [hd.Aspect.from_bearing(F(2 * n + 1, 2), front, rear) for n in range(360)]
    side = (360 - front - rear) // 2
    arcs = ["front"] * (front // 2), ["right"] * side, ["rear"] * rear, ["left"] * side
    assert met == [each for arc in (*arcs, arcs[0]) for each in arc]


def test_an_edge_that_is_typed_as_a_decimal_is_still_an_edge():
    assert hd.Aspect.from_bearing(360 - 22.3, front=44.6) == "front"
    assert hd.Aspect.from_bearing(157.7, rear=44.6) == "rear"


@pytest.mark.parametrize("angles", [(math.nan,), (math.inf,), ("90",), (0, -1), (0, 200, 200)])
def test_impossible_angles_are_refused(angles):
    with pytest.raises(hd.ShotError, match="degrees"):
        hd.Aspect.from_bearing(*angles)


def test_only_an_immobilised_or_lost_unit_cannot_move():
    stopped = [f.name for f in attrs.fields(hd.UnitState) if not _harmed(f).can_move]
    assert stopped == ["immobilised", "abandoned", "destroyed"]


def _harmed(field):
    return hd.UnitState(**{field.name: True if field.default is False else 1})


def test_a_plug_ins_state_says_for_itself_whether_it_can_move():
    states = Crew(pins=2), Crew(bailed_out=True), Crew(immobilised=True)
    assert [state.can_move for state in states] == [True, False, False]


def test_a_record_opens_whose_state_has_a_field_called_can_move():
    @attrs.frozen
    class Bogged(hd.UnitState):
        can_move: bool = True

    def throw(state, dice):
        bogs = dice.roll("mud", 6) > 3
        return (
            (hd.Outcome.SUPPRESSED, state.but(can_move=False)) if bogs else (hd.Outcome.MISS, state)
        )

    system = type("Mud", (plug_in(throw),), {"state_class": Bogged})
    result = hd.resolver(system).resolve(SHOT, hd.ScriptedDice([6]))
    record = json.loads(json.dumps(result.to_dict()))
    assert (result.prior.can_move, result.state.can_move) == (True, False)
    assert hd.Result.from_dict(record).state.can_move is False  # with no plug-in to hand
    assert hd.resolver(system).verify(record) == result
    testing.check_resolver(system, examples=10)


def test_a_lost_turret_leaves_the_hull_gun_and_a_lost_crew_leaves_nothing():
    char_b, ids = DATA.vehicles["char-b1-bis"], ["fr-47-l34", "fr-75-he"]
    assert [gun.id for gun in char_b.guns_left(None)] == ids
    assert char_b.guns_left(hd.UnitState(immobilised=True, hits=1)) == char_b.guns
    assert [gun.id for gun in char_b.guns_left(FIRE)] == ids[1:]
    assert char_b.guns_left(hd.UnitState(abandoned=True)) == ()


def test_the_guns_left_are_those_that_the_rules_let_fire():
    rules = hd.resolver("crossfire")
    for vehicle in DATA.vehicles.values():
        shots = {gun: hd.Shot(vehicle, "lorry", 50, gun=gun.id) for gun in vehicle.guns}
        firing = [g for g, shot in shots.items() if rules.plan_for(shot.but(firer_state=FIRE))]
        assert list(vehicle.guns_left(FIRE)) == firing


def test_only_a_gun_in_a_turret_traverses():
    def traverses(id):
        return [DATA.vehicles[id].traverses(gun) for gun in DATA.vehicles[id].guns]

    assert [traverses(id) for id in ("panther", "stug-3g", "char-b1-bis")] == [
        [True],
        [False],
        [True, False],
    ]
    assert DATA.vehicles["panther"].traverses("DE-75-L70")
    with pytest.raises(hd.ShotError, match=r"does not carry 'us-75'; it has de-75-l70"):
        DATA.vehicles["panther"].traverses("us-75")


def test_a_vehicles_tags_are_its_packs_own_words():
    data = hd.load({"vehicles": {"m10": {"tags": ["open-topped", "lend-lease"]}}})
    assert set(data.vehicles["m10"].tags) == {"open-topped", "lend-lease"}


def mean_by_brute_force(rules, shot, state):
    """For rules under which harm never goes back."""
    _, states = brute_force(rules, shot, state)
    stays = states.pop(state, 0)
    left = {after: p for after, p in states.items() if not after.out_of_action}
    return (1 + sum(p * mean_by_brute_force(rules, shot, s) for s, p in left.items())) / (1 - stays)


@pytest.mark.parametrize("system", ["ap-ratio", "spearhead", "command-decision", "crossfire"])
def test_worth_is_one_over_the_mean_shots_by_brute_force(system):
    rules = hd.resolver(system)
    assert hd.worth(rules, SHOT) == float(1 / mean_by_brute_force(rules, SHOT, hd.UnitState()))


def test_worth_agrees_with_shots_to_kill_for_any_shot(rules):
    harmed = hd.UnitState(hits=1, damage=30, suppressions=1)
    for changes in ({}, {"conditions": "first-shot"}, {"ammo": "best", "gun": "best"}):
        for shot in (hd.Shot("lee", "panzer-3m", 300), hd.Shot("panzer-3m", "kv-1", 90)):
            for state in (None, harmed):
                mean = hd.shots_to_kill(rules, shot.but(**changes), state).mean
                assert hd.worth(rules, shot.but(**changes), state) == float(1 / mean)


def test_worth_serves_a_system_in_which_one_shot_never_kills():
    rules = rated("command-decision", {"to_hit": {99: 5}, "penetration": 99}, {"armour": 0})
    shot = hd.Shot("tank", "tank", 100)
    assert rules.odds(shot).out_of_action == 0
    assert (hd.worth(rules, shot), hd.worth(rules, shot, hd.UnitState(hits=1))) == (1 / 4, 1 / 2)


def test_a_shot_that_can_never_kill_is_worth_nothing():
    rules = hd.resolver("d10-location")
    worths = [
        hd.worth(rules, SHOT.but(range_m=9000)),
        hd.worth(rules, SHOT.but(firer_state=FIRE)),
        hd.worth(rules, SHOT, hd.UnitState(abandoned=True)),
        hd.worth(rules, hd.Shot("panzer-2b", "is-2", 300)),
    ]
    assert worths == [0, 0, 0, 0] and {type(each) for each in worths} == {float}


def test_worth_is_worked_out_once_for_shots_with_the_same_plan():
    throws = []

    def throw(state, dice):
        throws.append(state)
        return kill(state) if dice.roll("hit", 4) == 4 else (hd.Outcome.MISS, state)

    rules = hd.resolver(plug_in(throw))
    assert hd.worth(rules, SHOT) == 1 / 4
    throws.clear()
    assert (hd.worth(rules, SHOT.but(range_m=5)), throws) == (1 / 4, [])


def test_between_turns_keeps_the_dice_that_end_turn_throws():
    rules, harm = hd.resolver(Pins), Crew(pins=2, burning=True)
    ends = set()
    for seed in range(30):
        ours, theirs = hd.RandomDice(seed), hd.RandomDice(seed)
        rally = hd.between_turns(rules, harm, ours)
        assert (rally.prior, rally.state) == (harm, rules.end_turn(harm, theirs))
        assert ours.to_dict() == theirs.to_dict()
        faces = [face for roll in rally.rolls for face in roll.faces]
        assert rules.end_turn(harm, hd.ScriptedDice(faces)) == rally.state
        ends.add(rally.state)
    assert len(ends) > 3


def test_a_rally_explains_itself():
    rules, pinned = hd.resolver("spearhead", rally_on=4), hd.UnitState(suppressions=1)
    rally = hd.between_turns(rules, pinned, hd.ScriptedDice([5]))
    assert [(roll.label, roll.faces) for roll in rally.rolls] == [("rally", (5,))]
    assert [(step.key, step.value) for step in rally.steps] == [("total", 5), ("needed", 4)]
    assert "5 against 4" in rally.explain() and rally.explain().endswith("Now: unharmed.")
    assert "<table" in rally._repr_html_() and json.dumps(rally.records())
    for state in (hd.UnitState(), pinned.but(destroyed=True)):
        quiet = hd.between_turns(rules, state, hd.ScriptedDice([]))
        assert (quiet.state, quiet.rolls) == (state, ()) and "No dice" in quiet.explain()


def test_odds_say_why_there_is_no_shot(rules):
    shot = SHOT.but(range_m=300)
    assert rules.odds(shot).reason is None
    assert "turret" in rules.odds(shot.but(firer_state=FIRE)).reason
    assert "destroyed" in rules.odds(shot, hd.UnitState(destroyed=True)).reason
