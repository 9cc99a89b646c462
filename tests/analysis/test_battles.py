"""Groups, the best gun, survivors and points, in cases that can be worked by hand."""

import pickle
from fractions import Fraction

import pytest
from support import ambush, kill, plug_in

import hulldown as hd

CROSSFIRE, TANKS = hd.resolver("crossfire"), hd.resolver("tanks")
PRICES = {"sherman": {"points": 5}, "firefly": {"points": "8.5"}, "panther": {"points": 12}}
LAUNCHER = {
    "guns": {"rocket": {"based_on": "us-75", "shots": 1}},
    "vehicles": {"launcher": {"based_on": "sherman", "guns": "rocket"}},
}
DEADLY = hd.resolver(plug_in(lambda state, dice: kill(state)), data=hd.load(LAUNCHER))
both_ways = pytest.mark.parametrize("how", [{}, {"runs": 3}], ids=["solved", "simulated"])


def shermans(count=1, **fields):
    return hd.Force({"sherman": count}, **fields)


def certain(found):
    (ending,) = (ending for ending, chance in found.items() if chance == 1)
    return ending, *found.mean_losses.values(), found.mean_rounds


@both_ways
@pytest.mark.parametrize(
    ("first", "enemies", "expected"),
    [
        (shermans(hidden=1), 1, ("first", 0, 1, 1)),
        (shermans(hidden=2), 3, ("both", 1, 3, 3)),
        (shermans(arrives=3, hidden=1), 1, ("first", 0, 1, 3)),
        (shermans(2, arrives=40), 1, ("first", 1, 1, 40)),  # no stalemate while they are on the way
        ([shermans(), shermans(2, arrives=2)], 2, ("first", 2, 2, 2)),
        (hd.Force([shermans(2), shermans(arrives=2)], breaks_at=50), 3, ("second", 2, 2, 1)),
        (hd.Force([shermans(), shermans(2, arrives=2)], breaks_at=50), 4, ("second", 3, 3, 2)),
        (shermans(hidden=9, shots=2), 3, ("second", 1, 2, 10)),
        (shermans(hidden=9, shots=0), 3, ("second", 1, 0, 10)),
        (hd.Force("launcher", hidden=3), 2, ("second", 1, 1, 4)),
        (hd.Force("launcher", hidden=3, shots=2), 2, ("first", 0, 2, 2)),
        (hd.Force([shermans()], hidden=1), 1, ("first", 0, 1, 1)),
        (hd.Force([shermans(hidden=0)], hidden=1), 1, ("both", 1, 1, 1)),
    ],
)
def test_arriving_hiding_and_running_out_where_every_shot_kills(first, enemies, expected, how):
    assert certain(hd.fight(DEADLY, first, {"panther": enemies}, **how)) == expected


@both_ways
def test_no_shot_is_spent_while_the_enemy_cannot_be_chosen(how):
    found = hd.fight(DEADLY, shermans(hidden=5, shots=1), hd.Force("panther", hidden=3), **how)
    assert certain(found) == ("first", 0, 1, 4)


def test_a_flank_shot_is_the_shot_at_that_face_and_range():
    flank = hd.Force("cromwell", strikes="side", offset_m=-300)
    tiger = hd.Force("tiger-1", aspect="rear", offset_m=100, shots=0)
    for rules in (hd.resolver("d10-location"), hd.resolver("ap-ratio", to_hit=False)):
        one = rules.odds(hd.Shot("cromwell", "tiger-1", 300, aspect="side")).out_of_action
        assert one > 0
        assert hd.fight(rules, flank, tiger, 500, rounds=1)["first"] == pytest.approx(float(one))


def test_a_group_that_gives_the_usual_value_does_not_take_its_force_s():
    def enemy_wins(group):
        return hd.fight(CROSSFIRE, hd.Force([group], aspect="side"), "panzer-3m")["second"]

    front, side = (
        hd.fight(CROSSFIRE, shermans(aspect=face), "panzer-3m")["second"]
        for face in ("front", "side")
    )
    assert enemy_wins(shermans(aspect="front")) == front < side == enemy_wins(shermans())
    for copy in (lambda force: force.but(name="A"), lambda f: pickle.loads(pickle.dumps(f))):
        assert enemy_wins(copy(shermans(aspect="front"))) == front
        assert enemy_wins(copy(shermans())) == side


def test_lorries_listed_first_are_a_screen_only_under_focus():
    def wins(units, aim):
        return hd.fight(TANKS, units, {"panzer-4h": 3}, aim=aim)["first"]

    screened, exposed = {"lorry": 4, "sherman": 2}, {"sherman": 2, "lorry": 4}
    assert wins(screened, "focus") > wins(exposed, "focus") + 0.3
    assert wins(screened, "threat") == wins(exposed, "threat")
    assert wins(screened, "threat") == pytest.approx(wins(exposed, "focus"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: shermans(conditions={0: "woods"}, name="A"), "A: rounds count from 1.* round 0"),
        (lambda: shermans(aspect={1.5: "side"}), "sherman: .*no round 1.5"),
        (lambda: shermans(arrives=0), "arrives is a round from 1 to 1,000, not 0"),
        (lambda: shermans(hidden=True), "hidden is a number of rounds"),
        (lambda: shermans(shots=-1), "shots is a whole number"),
        (lambda: shermans(strikes={2: "top"}), "round 2: unknown aspect 'top'"),
        (lambda: shermans(offset_m=float("nan")), "offset_m is metres"),
        (lambda: shermans(name=3), "name is text"),
        (lambda: [hd.Force([shermans()], name="A")], "second force: the group A has groups"),
        (lambda: [shermans(breaks_at=50, name="A")], "second force: the group A has its own break"),
        (lambda: [shermans(name=str(n)) for n in range(101)], "at most 100 different groups"),
        (lambda: [shermans(600), shermans(600)], "from 1 to 1,000 units"),
        (lambda: [hd.Force("shermen", name="A")], "second force, group A: unknown"),
        (lambda: [shermans(gun="de-75-pak", name="A")], "second force, group A, sherman: "),
        (
            lambda: hd.Force([shermans(conditions={4: "green"}, name="A")], conditions="veteran"),
            "the second force, group A, round 4: .*green.*veteran",
        ),
    ],
)
def test_a_bad_group_is_refused_before_any_shot(make, message):
    with pytest.raises(hd.ShotError, match=message):
        hd.fight(hd.resolver(plug_in(None)), "panther", make(), rounds=1)


def test_conditions_that_exclude_each_other_may_follow_each_other():
    learning = shermans(conditions={1: "green", 2: "veteran"})
    chances = [
        CROSSFIRE.odds(hd.Shot("sherman", "panzer-4h", 500, conditions=crew)).out_of_action
        for crew in ("green", "veteran")
    ]
    found = hd.fight(CROSSFIRE, learning, hd.Force("panzer-4h", shots=0), rounds=2)
    assert found["undecided"] == pytest.approx(float((1 - chances[0]) * (1 - chances[1])))


@pytest.mark.parametrize(
    ("note", "noted", "not_noted"),
    [
        (
            "cannot fire its hull gun",
            (hd.Force("lee", "hull-down"), "focus"),
            (hd.Force("stug-3g", "hull-down"), "focus"),
        ),
        (
            "is shot at as if still",
            (shermans(conditions={2: "firer-full-move"}), "focus"),
            (shermans(conditions=["firer-full-move", "target-moved"]), "focus"),
        ),
    ],
)
def test_a_fight_notes_what_may_not_be_meant(note, noted, not_noted):
    said = [str(hd.fight(TANKS, force, "panzer-3m", aim=aim)) for force, aim in (noted, not_noted)]
    assert note in said[0] and note not in said[1]


def test_the_best_gun_is_the_quickest_that_can_still_fire(rules):
    guns = [gun.id for gun in rules.data.vehicle("lee").guns]
    for target in ("panzer-2b", "panzer-4h", "lorry"):
        shot = hd.Shot("lee", target, 400, gun="Best")
        means = {gun: hd.shots_to_kill(rules, shot.but(gun=gun)).mean for gun in guns}
        assert hd.shots_to_kill(rules, shot).mean == min(means.values())
        assert means[rules.odds(shot).gun] == min(means.values())


def test_a_char_b1_without_its_turret_fires_its_hull_gun():
    rules, harm = hd.resolver("d10-location"), hd.UnitState(turret_disabled=True)
    (hull_gun,) = rules.data.vehicle("char-b1-bis").hull_guns
    shot = hd.Shot("char-b1-bis", "panzer-2b", 300, firer_state=harm)
    assert rules.odds(shot.but(gun="fr-47-l34"))["no_shot"] == 1
    assert rules.odds(shot).gun == hull_gun
    assert dict(rules.odds(shot.but(gun="best"))) == dict(rules.odds(shot.but(gun=hull_gun)))
    result = rules.resolve(shot.but(gun="best"), hd.RandomDice(1))
    assert result.shot.gun == hull_gun and hd.replay(result.to_dict()).state == result.state

    def wins(gun):
        return hd.fight(rules, hd.Force([("char-b1-bis", harm)], gun=gun), "panzer-2b")["first"]

    assert wins("fr-47-l34") == 0 < wins(None) == wins("best") == wins(hull_gun)


@both_ways
def test_survivors_and_points_where_every_shot_kills(how):
    rules = hd.resolver(type(DEADLY), data=hd.load({"vehicles": PRICES}))
    found = hd.fight(rules, ["firefly", "sherman", "sherman"], ["panther", "tiger-1"], **how)
    assert dict(found.survivors["first"]) == {("sherman",): 1}
    assert dict(found.survivors["second"]) == {(): 1}
    assert dict(found.mean_points_lost) == {"first": 13.5, "second": None}
    assert "Mean points lost: first 13.50" in str(found) and "of 2 x M4A1 Sherman" in str(found)
    means = {(r["measure"], r["of"]): r["value"] for r in found.records()}
    assert (means["mean_left", "first sherman"], means["mean_left", "first firefly"]) == (1, 0)


def test_points_lost_are_the_points_of_those_that_did_not_survive():
    data = hd.load({"vehicles": PRICES})
    fights = hd.compare_fights({"sherman": 2, "firefly": 1}, "panther", aim="threat", data=data)
    for found, row in zip(fights.values(), fights.records(), strict=True):
        left = sum(
            chance * (5 * ids.count("sherman") + 8.5 * ids.count("firefly"))
            for ids, chance in found.survivors["first"].items()
        )
        assert row["first_points_lost"] == pytest.approx(18.5 - left)


def test_no_points_are_shipped_and_a_pack_or_sheet_may_give_them(pack):
    shipped = hd.load()
    assert {e.points for e in (*shipped.vehicles.values(), *shipped.guns.values())} == {None}
    guns = pack("Name,Points,Shots carried\nde-75-pak,3,12\n", "guns.csv")
    tanks = pack("Name;Hull front;POINTS\nsherman;;5,5\n", "tanks.csv")
    data = hd.load(guns, tanks)
    assert (data.guns["de-75-pak"].points, data.guns["de-75-pak"].shots) == (3, 12)
    assert data.vehicle("sherman").points == Fraction(11, 2)
    with pytest.raises(hd.DataError, match=r"sherman\.points: expected a number from 0"):
        hd.load({"vehicles": {"sherman": {"points": -1}}})


def test_a_fight_rests_on_what_its_shots_rest_on():
    pairs = ("sherman", "panzer-4h"), ("panzer-4h", "sherman")
    fights = hd.compare_fights(*pairs[0])
    for (system, found), row in zip(fights.items(), fights.records(), strict=True):
        origins = {o for pair in pairs for o in hd.compare(hd.Shot(*pair, 500))[system].origins}
        assert found.origins == origins
        assert f"It rests on: {row['rests_on']}." in str(found)


def test_break_even_beside_a_force_is_the_fewest_to_add():
    british, germans = ambush()
    terms, germans = {"range_m": 800, "aim": "threat"}, [*germans, {"panther": 2}]

    def ahead(count):
        side = british.but(units=[*british.units, *["firefly"] * count])
        found = hd.fight(CROSSFIRE, side, germans, **terms)
        return found["first"] > found["second"]

    fewest = hd.break_even(CROSSFIRE, "firefly", germans, beside=british, **terms)
    assert fewest > 0 and ahead(fewest) and not any(map(ahead, range(fewest)))
    table = hd.break_even_table(CROSSFIRE, "firefly", [germans], beside=british, **terms)
    assert list(table.values()) == [fewest] and "They are added to" in str(table)
    assert hd.break_even(CROSSFIRE, "firefly", "panzer-2b", beside=british) == 0
