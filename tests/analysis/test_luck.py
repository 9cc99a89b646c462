"""Kills scored against kills expected."""

import json
import random
from collections import Counter
from fractions import Fraction as F

import icepool
import pytest
from support import SHOT, Pins, brute_force, throw

import hulldown as hd
from hulldown.analysis import luck as module
from hulldown.cli import main

RULES = hd.resolver("crossfire")
BACK = hd.Shot("sherman-e8", "panther", 860)


def battle(rules, shots=40):
    """Records of two sides' shots, each at a target that keeps its harm until it is replaced."""
    dice, states, log = hd.RandomDice(5), {}, []
    for turn in range(shots):
        side, shot = [("German", SHOT), ("US", BACK.but(aspect="side"))][turn % 2]
        result = rules.resolve(shot.but(range_m=500 - 10 * turn), dice, states.get(side))
        states[side] = None if result.state.out_of_action else result.state
        log.append(json.loads(json.dumps(result.to_dict(meta={"side": side}))))
    return log


def by_icepool(chances, kills):
    dice = [icepool.Die({1: p.numerator, 0: p.denominator - p.numerator}) for p in chances]
    return sum(dice, icepool.Die([0])).probability("<=", kills)


def test_three_shots_by_hand():
    results = [throw(RULES, SHOT, *faces) for faces in ((6, 6), (1, 1), (1, 2))]
    luck = hd.luck(RULES, results)  # each needs 8 on 2d6
    assert (luck.shots, luck.kills, luck.expected) == (3, 1, F(15, 12))
    assert luck.at_most == F(7, 12) ** 3 + 3 * F(5, 12) * F(7, 12) ** 2
    assert list(luck) == ["all"] and luck["all"].at_most == luck.at_most


@pytest.mark.parametrize("system", ["ap-ratio", "spearhead", "command-decision", Pins])
def test_each_side_against_brute_force_and_icepool(system):
    rules = hd.resolver(system)
    log = battle(rules)
    luck = hd.luck(rules, log, by="side")
    for side in ("German", "US"):
        results = [rules.verify(record) for record in log if record["meta"]["side"] == side]
        fired = [each for each in results if each.outcome != "no_shot"]
        ends = [brute_force(rules, each.shot, each.prior)[1] for each in fired]
        chances = [F(sum(p for state, p in end.items() if state.out_of_action)) for end in ends]
        kills = sum(each.state.out_of_action for each in fired)
        assert (luck[side].shots, luck[side].kills) == (len(fired), kills)
        assert luck[side].expected == sum(chances)
        assert luck[side].at_most == by_icepool(chances, kills)
    assert luck.kills == luck["German"].kills + luck["US"].kills > 0


def test_at_most_against_icepool_for_any_chances():
    draw = random.Random(1)
    for _ in range(60):
        kinds = [F(draw.randint(0, sides), sides) for sides in draw.choices([1, 2, 36, 625], k=4)]
        chances = draw.choices(kinds, k=draw.randrange(12))
        for kills in range(chances.count(1), len(chances) - chances.count(0) + 1):
            assert module._chance_of_at_most(kills, Counter(chances)) == by_icepool(chances, kills)


def test_results_and_records_give_the_same_under_every_system(rules):
    log = battle(rules, 12)
    opened = map(hd.Result.from_dict, log)
    assert hd.luck(rules, opened, "side").records() == hd.luck(rules, log, "side").records()
    assert hd.luck(rules, log[0]).shots == hd.luck(rules, rules.verify(log[0])).shots == 1


def test_a_shot_that_could_not_count_is_left_out_and_said():
    wreck, lost = hd.UnitState(destroyed=True), hd.UnitState(abandoned=True)
    results = [RULES.resolve(SHOT, hd.RandomDice(1), state) for state in (wreck, lost, None)]
    luck = hd.luck(RULES, results)
    assert luck.shots == 1 and "Left out: 2 results" in str(luck)
    none = hd.luck(RULES, [])
    assert (none.shots, none.kills, none.expected, none.at_most) == (0, 0, 0, 1)


def test_it_shows_as_text_html_and_records():
    kill, miss = throw(RULES, SHOT, 6, 6), throw(RULES, SHOT, 1, 1)
    log = [kill.to_dict(meta={"who": "<b>Ann"}), miss.to_dict(meta={"who": 2}), miss.to_dict()]
    luck = hd.luck(RULES, log, by="who")
    assert list(luck) == ["<b>Ann", 2, None]
    assert str(luck).splitlines()[4].split() == ["<b>Ann", "1", *["1", "0.42", "100%"] * 2]
    assert "&lt;b&gt;Ann" in luck._repr_html_() and "<b>Ann" not in luck._repr_html_()
    kills = {"kills": 0, "expected": 5 / 12, "at_most": 7 / 12}
    harm = {"harmful": 0, "expected_harmful": 5 / 12, "harmful_at_most": 7 / 12}
    assert luck.records()[1] == {"who": 2, "shots": 1, **kills, **harm}


def test_a_key_that_no_shot_has_is_refused():
    with pytest.raises(hd.ShotError, match=r"'sdie'.*side"):
        hd.luck(RULES, battle(RULES, 2), by="sdie")
    with pytest.raises(hd.ShotError, match="no result has a meta"):
        hd.luck(RULES, [RULES.resolve(SHOT)], by="side")


THICK_WOODS = {"tables": {"crossfire": {"modifiers": {"woods": 3}}}}


@pytest.mark.parametrize(
    ("other", "fault"),
    [
        (hd.resolver("spearhead"), "played under crossfire"),
        (hd.resolver("crossfire", data=hd.load(edition=2)), "edition"),
        (hd.resolver("crossfire", data=hd.load(THICK_WOODS)), "another result"),
    ],
)
def test_shots_that_were_played_under_other_rules_are_refused(other, fault):
    result = throw(RULES, SHOT.but(conditions="woods"), 4, 4)
    with pytest.raises(hd.DataError, match=f"shot 1: .*{fault}"):
        hd.luck(other, [result])


def test_too_much_work_leaves_the_rest_of_the_answer(monkeypatch):
    luck = hd.luck(RULES, battle(RULES))
    monkeypatch.setattr(module, "_MOST_BIT_STEPS", 10)
    with pytest.raises(hd.ShotError, match="split them up"):
        assert luck.at_most
    assert luck.records()[0]["at_most"] is None and "blank" in str(luck)


def test_the_command_line_gives_it_for_a_log_of_any_systems_and_editions(pack, capsys):
    older = hd.resolver("spearhead", data=hd.load(edition=1))
    parts = [(RULES, battle(RULES, 6)), (older, battle(older, 6))]
    path = str(pack("\n".join(json.dumps(each) for _, log in parts for each in log), "log.jsonl"))
    assert main(["replay", path, "--luck", "--by", "side", "--json"]) == 0
    german, _ = json.loads(capsys.readouterr().out)
    each = [hd.luck(rules, log, "side")["German"] for rules, log in parts]
    assert (german["shots"], german["kills"]) == (6, each[0].kills + each[1].kills)
    assert german["expected"] == float(each[0].expected + each[1].expected)
    main(["replay", path, "--luck"])
    assert "\nall " in capsys.readouterr().out
