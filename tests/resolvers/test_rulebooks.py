"""What real rulebooks need of a written system: pools, totals, tests, and ratings by range."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction as F

import icepool
import pytest
import yaml
from by_hand import ByHand, made_up
from support import ROOT, brute_force, throw

import hulldown as hd
from hulldown.cli import main
from hulldown.testing import check_resolver

FILE = ROOT / "docs/examples/rulebooks.yaml"
TEXT, DATA = FILE.read_text("utf-8"), hd.load(FILE)
STRIKE, BAIL = (hd.resolver(name, data=DATA) for name in DATA.systems)
BOTH = pytest.mark.parametrize("rules", [STRIKE, BAIL], ids=str)
SHOT, BAILED = hd.Shot("us-75", "panzer-4h", 300), BAIL.state_class(bailed=1)
IN_COVER = hd.Shot("uk-6pdr", "panzer-4h", 500, conditions=["woods", "hull-down"])


def written(*packs, edition=None, **keys):
    data = hd.load({"systems": {"mine": keys}}, *packs, edition=edition)
    return hd.resolver("mine", data=data)


def rated(rules, gun=None, vehicle=None, edition=None):
    """The rules, with these ratings given for the gun and the target of `SHOT`."""
    pack = {"guns": {"us-75": {"ratings": {rules.name: gun or {}}}}}
    pack["vehicles"] = {"panzer-4h": {"ratings": {rules.name: vehicle or {}}}}
    return hd.resolver(rules.name, data=hd.load(pack, data=rules.data, edition=edition))


@pytest.mark.parametrize(
    ("rules", "shot", "chances"),
    [
        (
            STRIKE,
            hd.Shot("uk-2pdr", "panzer-2b", 300),
            "1/6 27005/59049 12815/39366 2980/59049",
        ),
        (STRIKE, hd.Shot("us-75", "de-75-pak", 300, ammo="he"), "1/6 5/18 5/18 5/18"),
        (BAIL, SHOT, "1/4 10/81 47/216 265/648"),
    ],
)
def test_the_examples_odds(rules, shot, chances):
    outcomes = "miss", "no_effect", "suppressed", "destroyed"
    assert dict(rules.odds(shot)) == dict(zip(outcomes, map(F, chances.split()), strict=True))


def test_cover_is_capped_and_a_given_row_ends_the_shot():
    assert BAIL.odds(IN_COVER)["destroyed"] == F(15449, 124416)
    assert BAIL.odds(IN_COVER.but(range_m=600))["no_shot"] == 0
    assert BAIL.odds(IN_COVER.but(range_m=650)).reason == "the target is out of range"


def test_the_odds_are_those_of_rolling_every_face():
    small = rated(STRIKE, {"strike": 2}, {"armour": 1})
    for rules, state in ((small, small.state_class(shock=3)), (BAIL, None)):
        assert brute_force(rules, SHOT, state)[1] == dict(rules.odds(SHOT, state).states)


FEW = hd.load({"vehicles": {"m10": {"tags": "open"}}})
SHOTS = {
    hd.Shot("sherman", "m10", 9, aspect="rear", ammo="ap", conditions="woods"): {
        *("woods", "round.ap", "face.rear", "target.open", "firer.tank")
    },
    hd.Shot("uk-6pdr", "de-75-pak", 9, ammo="he", conditions="green"): {
        *("green", "round.he", "face.front", "target.gun", "firer.gun", "target.anti-tank-gun")
    },
}


def test_made_up_rulebooks_give_the_odds_of_playing_them_by_hand():
    played = 0
    for seed in range(250):
        system = made_up(draw := random.Random(seed))
        try:
            rules = hd.resolver("mine", data=hd.load({"systems": {"mine": system}}, data=FEW))
        except hd.DataError as error:
            assert "may not have been thrown" in str(error), seed
            continue
        played += 1
        for shot, true in SHOTS.items():
            firer, target = ({c: draw.randint(0, 1) for c in system["counters"]} for _ in "ab")
            numbers = {
                name: each["default"]
                for key in ("gun", "vehicle")
                for name, each in system[key].items()
            }
            numbers |= {f"firer.{name}": n for name, n in firer.items()}
            words, states, state = Counter(), Counter(), rules.state_class
            for (word, counters, *harm), chance in (
                ByHand(system, numbers, true).odds(target).items()
            ):
                words[word] += chance
                states[state(**dict(counters), immobilised=harm[0], destroyed=harm[1])] += chance
            shot = shot.but(firer_state=state(**firer))
            odds = rules.odds(shot, state(**target))
            assert dict(odds.states) == states, seed
            assert dict(odds.details) == words or (odds["no_shot"], words) == (1, {"miss": 1}), seed
            result = rules.resolve(shot, hd.RandomDice(seed), state(**target))
            assert result.state in states and hd.replay(result.to_dict(), rules.data) == result
        assert str(hd.play_sheet(rules, "sherman", "de-75-pak")).count(") ") >= len(system["rolls"])
    assert played > 100


@pytest.mark.parametrize(
    ("strike", "armour", "aspect"), [(20, 20, "front"), (40, 40, "side"), (13, 0, "rear")]
)
def test_large_pools_agree_with_icepool(strike, armour, aspect):
    needs = 5 - ["front", "side", "rear"].index(aspect)
    net = strike @ (icepool.d6 >= needs) - armour @ (icepool.d6 >= 5)
    odds = rated(STRIKE, {"strike": strike}, {"armour": armour}).odds(SHOT.but(aspect=aspect))
    assert odds["destroyed"] == F(5, 6) * net.probability(">=", 3)
    assert odds.states[STRIKE.state_class(shock=2)] == F(5, 6) * net.probability(2)


def test_a_pool_with_rerolls_and_natural_faces_agrees_with_icepool():
    pool = {"dice": "d10", "count": 20, "needs": 8, "add": 1, "natural": {1: -1, 10: 2}}
    rules = written(
        counters={"damage": {"most": 40}},
        rolls={"pool": pool | {"reroll": [2, 9], "least": 1, "then": "hurt"}},
        effects={"hurt": {"counts_as": "damaged", "add": {"damage": "pool"}}},
    )
    die = icepool.d10.reroll([2, 9], depth=1).map(lambda n: {1: -1, 10: 2}.get(n, int(n >= 7)))
    total = (20 @ die).clip(1, None)
    assert {s.damage: p for s, p in rules.odds(SHOT).states.items()} == {
        n: total.probability(n) for n in total
    }


def test_a_rolled_pool_shows_each_face_and_asks_for_real_dice():
    shot = hd.Shot("uk-2pdr", "panzer-2b", 300, aspect="side")
    result = throw(rated(STRIKE), shot, 3, 2, 4, 6, 1, 5, 3, 5, 1)
    assert [(roll.label, roll.faces) for roll in result.rolls][1:] == [
        ("strikes", (4, 6, 1, 5, 3)),
        ("saves", (5, 1)),
    ]
    assert (result.detail, result.state.shock) == ("shaken", 2)
    for line in ("4, 6, 1, 5, 3", "needing 4+, successes: 3", "net hits = 2: shaken"):
        assert line in result.explain()
    with pytest.raises(hd.NeedDice) as need:
        STRIKE.resolve(shot, hd.ScriptedDice([3, 2, 4]))
    assert (need.value.label, need.value.count) == ("strikes", 4)


def test_twenty_rolls_with_pools_and_repeats_load():
    rolls = {f"r{n}": {"dice": "d6", "results": {1: "miss", 2: f"r{n + 1}"}} for n in range(16)}
    rolls["r0"]["times"] = 3
    pools = yaml.safe_load(TEXT)["systems"]["strike-and-save"]
    own = {name: pools["rolls"][name] for name in ("strikes", "saves", "net hits", "blast")}
    rolls["r15"]["results"][2] = "strikes"
    twenty = {"default": 20}
    keys = {"gun": {"strike": twenty}, "vehicle": {"armour": twenty, "nerve": {"default": 4}}}
    rules = written(**pools | keys | {"rolls": rolls | own})
    assert rules.odds(SHOT)["miss"] == (1 - F(5, 6) ** 16) ** 3
    with pytest.raises(hd.DataError, match="1 to 20 entries"):
        written(**pools | {"rolls": rolls | own | {"more": {"then": "miss"}}})


def test_a_roll_for_each_hit():
    rules = written(
        rolls={
            "hits": {"dice": "d6", "count": 20, "needs": 4, "then": "save"},
            "save": {"times": "hits", "dice": "d6", "results": {1: "destroyed", 2: "no_effect"}},
        }
    )
    assert (rules.odds(SHOT)["miss"], rules.odds(SHOT)["destroyed"]) == (
        F(1, 2**20),
        1 - F(11, 12) ** 20,
    )


def test_there_is_no_shot_if_the_first_dice_can_only_miss():
    deep = hd.resolver("bail-out", data=DATA, rolls={"cover": {"most": 3}})
    assert deep.odds(IN_COVER).reason == "no roll could hit"
    pool = {"dice": "d6", "count": 3, "needs": 6, "modifiers": {"woods": -1}}
    rules = written(rolls={"pool": pool | {"results": {0: "miss", 1: "destroyed"}}})
    assert [rules.odds(shot)["no_shot"] for shot in (SHOT, IN_COVER)] == [0, 1]


def test_a_condition_that_only_instead_tests_is_not_ignored():
    roll = {"instead": {"target-moved": "no_effect"}, "then": "destroyed"}
    rules = written(rolls={"roll": roll})
    odds = rules.odds(SHOT.but(conditions=["target-fast", "woods"]))
    assert (odds["no_effect"], odds.ignored) == (1, ("woods",))
    assert "if target-moved or target-fast, no effect" in str(hd.play_sheet(rules, "kv-1", "kv-1"))


# Ratings.


def test_a_rating_is_read_at_each_of_its_ranges():
    gun = {"calibre_mm": 50, "ammo": {"ap": {"penetration_mm": {0: 80, 400: 75, 1200: 20}}}}
    data = hd.load({"guns": {"g": gun}}, data=DATA)
    rules = hd.resolver("bail-out", data=data)
    assert rules.rate_gun("g", "ap").anti_tank == {16: 10, 32: 5}  # 75 mm, and 47.5
    used = [
        {s.key: s.value for s in rules.odds(hd.Shot("g", "kv-1", m)).steps}.get("anti_tank")
        for m in (400, 400.5, 800, 801)
    ]
    assert used == [-10, -5, -5, None]


@pytest.mark.parametrize(
    ("given", "edition", "aphe", "ap", "he"),
    [
        (9, 4, 9, 9, {16: 3, 32: 3}),
        (9, 3, 9, 9, 9),
        ({20: 9}, 4, {20: 9}, {20: 9}, {16: 3, 32: 3}),
        ("20: 9; 40: 8", 3, *[{20: 9, 40: 8}] * 3),
        ({"HE": 4, "ap": {8: 11}}, 4, {16: 10, 32: 10}, {8: 11}, 4),
    ],
)
def test_the_rounds_that_a_given_rating_serves(given, edition, aphe, ap, he):
    rules = rated(BAIL, {"anti-tank": given, "firepower": 1}, edition=edition)
    each = [rules.rate_gun("us-75", shell) for shell in ("aphe", "ap", "he")]
    assert [(r.anti_tank, r.firepower) for r in each] == [(aphe, 1), (ap, 1), (he, 1)]


def test_a_plain_rating_serves_he_where_that_comes_first():
    data = hd.load({"guns": {"fr-75-he": {"ratings": {"bail-out": {"anti-tank": 9}}}}}, data=DATA)
    assert hd.resolver("bail-out", data=data).rate_gun("fr-75-he", "he").anti_tank == 9


def test_a_later_pack_rates_one_round_and_leaves_the_rest():
    rules = rated(rated(BAIL, {"anti-tank": 9}), {"anti-tank": {"ap": 7}})
    for each in (rules, hd.Resolver.from_dict(rules.to_dict())):
        assert [each.rate_gun("us-75", shell).anti_tank for shell in ("aphe", "ap")] == [9, 7]


def test_a_vehicles_rating_is_its_limit():
    def dies(rules, target, shock):
        shot = hd.Shot("us-75", target, 300, ammo="he")
        return throw(rules, shot, 6, 6, 6, state=rules.state_class(shock=shock)).state.destroyed

    assert [dies(STRIKE, "panzer-4h", shock) for shock in (2, 3)] == [False, True]
    assert [dies(STRIKE, "tiger-1", shock) for shock in (4, 5)] == [False, True]
    assert dies(rated(STRIKE, vehicle={"nerve": 0}), "panzer-4h", 0)
    boxes = [
        row["value"]
        for row in hd.cards(STRIKE, ["kv-1", "tiger-1"]).records()
        if row["rating"] == "shock boxes"
    ]
    assert boxes == ["4", "6"]


def test_a_rating_that_a_later_change_has_no_room_for_is_not_cut_down():
    rules = hd.resolver("strike-and-save", data=DATA, counters={"shock": {"most": 5}})
    with pytest.raises(hd.DataError, match=r"tiger-1: nerve is 6.*raise its most"):
        rules.odds(SHOT.but(target="tiger-1"))


@pytest.mark.parametrize(
    ("rows", "edition", "expected"),
    [
        ("APHE,9", 4, [9, 9, None]),
        ("APHE,9\nus-75,AP,\nus-75,HE,", 4, [9, 9, None]),
        ("APHE,9\nus-75,AP,12: 8; 24: 7\nus-75,HE,2", 4, [9, {12: 8, 24: 7}, 2]),
        ("APHE,9\nus-75,AP,9\nus-75,HE,9", 4, [9, 9, 9]),
        ("HE,2", 4, [None, None, 2]),
        ("HE,2", 3, [2, 2, 2]),
    ],
)
def test_a_sheets_rating_is_for_the_round_of_its_row(pack, rows, edition, expected):
    sheet = pack(f"Id,Ammo,Bail-out anti-tank\nus-75,{rows}", "guns.csv")
    before, after = (
        hd.resolver("bail-out", data=hd.load(FILE, *more, edition=edition))
        for more in ([], [sheet])
    )
    for shell, rating in zip(("aphe", "ap", "he"), expected, strict=True):
        assert after.rate_gun("us-75", shell).anti_tank == (
            rating or before.rate_gun("us-75", shell).anti_tank
        )


def test_a_sheet_that_corrects_the_first_round_leaves_the_others(pack):
    sheet = pack("Id;Ammo;Bail-out anti-tank\nuk-6pdr;AP;12: 11, 24: 9", "guns.csv")
    given = hd.load(FILE, sheet).guns["uk-6pdr"].ratings["bail-out"]
    assert given["anti_tank"] == {"ap": {12: 11, 24: 9}, "he": 2}


def test_a_default_is_the_users_own_number():
    rules = rated(STRIKE, vehicle={"nerve": {"front": 5}})
    nerve = rules.rate_vehicle("panzer-4h").nerve
    assert (nerve, nerve.rear.origin) == (hd.ByFace(5, 4, 4), "user")
    assert BAIL.rate_gun("us-75", "he").rate.origin == "user"


def test_an_old_sheet_is_upgraded_with_its_rating_for_the_whole_gun(pack, capsys):
    sheet = pack("Id,Ammo,Bail-out rate\nus-75,HE,5", "guns.csv")
    assert main(["upgrade", str(sheet), "--data", str(FILE)]) == 0
    data = hd.load(FILE, pack(capsys.readouterr().out))
    assert data.guns["us-75"].ratings["bail-out"] == {"rate": 5}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_says_nothing_until_it_is_edited(tmp_path, suffix):
    path = tmp_path / f"guns.{suffix}"
    assert (
        main(
            [
                "export",
                "guns",
                "-s",
                "bail-out,strike-and-save",
                "--data",
                str(FILE),
                "--to",
                str(path),
            ]
        )
        == 0
    )
    assert hd.load(FILE, path) == DATA
    if suffix == "csv":
        path.write_text(path.read_text("utf-8").replace("12: 10; 24: 9", "12: 11; 24: 9"), "utf-8")
        given = hd.load(FILE, path).guns["uk-6pdr"].ratings["bail-out"]
        assert given == {"rate": 3, "anti_tank": {"ap": {12: 11, 24: 9}, "he": 2}}


# Counters.


def test_a_bailed_crew_neither_fires_nor_moves():
    fresh, sherman = BAIL.state_class(), DATA.vehicles["sherman"]
    assert BAIL.odds(SHOT.but(firer_state=fresh))["no_shot"] == 0
    assert BAIL.odds(SHOT.but(firer_state=BAILED)).reason == "the firer cannot fire (bailed 1)"
    for state in (BAILED, pickle.loads(pickle.dumps(BAILED))):
        assert (state.can_fire, state.can_move, state.out_of_action) == (False, False, False)
    assert (fresh.can_fire, fresh.can_move) == (True, True)
    assert (sherman.guns_left(BAILED), sherman.guns_left(fresh)) == ((), sherman.guns)


def test_a_counter_that_every_state_has_may_stop_it_too():
    rules = written(
        counters={"suppressions": {"most": 1, "stops": "move"}},
        rolls={"roll": {"then": "suppressed"}},
        effects={"suppressed": {"counts_as": "suppressed", "add": {"suppressions": 1}}},
    )
    result = rules.resolve(SHOT, state=hd.UnitState())
    assert (result.state.can_move, result.state.can_fire) == (False, True)
    assert not hd.replay(result.to_dict(), rules.data).state.can_move


def test_a_state_serves_a_variant_in_which_it_stops_nothing():
    free = hd.resolver("bail-out", data=DATA, counters={"bailed": {"stops": []}})
    assert free.odds(SHOT.but(firer_state=BAILED)) == BAIL.odds(SHOT)


@pytest.mark.parametrize(
    ("rally", "faces", "left"),
    [
        ({"takes": "all"}, [4], 0),
        ({"takes": "all"}, [3], 3),
        ({"takes": 2}, [4], 1),
        ({"dice": None, "needs": None}, [], 2),
        ({"dice": None, "needs": None, "takes": "All"}, [], 0),
    ],
)
def test_a_rally(rally, faces, left):
    rules = hd.resolver("strike-and-save", data=DATA, counters={"shock": {"rally": rally}})
    assert rules.end_turn(rules.state_class(shock=3), hd.ScriptedDice(faces)).shock == left


def test_a_duel_in_which_a_bailed_crew_loses_its_shot():
    """Each shot bails on a 1 and kills on a 2. A crew is back after missing one turn."""
    rules = written(
        counters={"bailed": {"most": 2, "stops": "fire", "rally": {}}},
        rolls={"roll": {"dice": "d2", "results": {1: "out", 2: "destroyed"}}},
        effects={"out": {"counts_as": "suppressed", "add": {"bailed": 2}}},
    )
    shot = hd.Shot("kv-1", "kv-1", 100)
    assert hd.duel(rules, shot, shot, "alternate")["first"] == 1
    assert [hd.duel(rules, shot, shot, rounds=n)["undecided"] for n in (1, 2, 3)] == [
        F(1, 4),
        F(1, 4),
        F(1, 16),
    ]


# All that any system gets.


@BOTH
def test_it_conforms(rules):
    check_resolver(rules, 40)


@BOTH
def test_a_fight_of_two_is_their_duel(rules):
    duel = hd.duel(rules, hd.Shot("sherman", "tiger-1", 300), hd.Shot("tiger-1", "sherman", 300))
    assert dict(hd.fight(rules, "sherman", "tiger-1", 300)) == pytest.approx(dict(duel))


@BOTH
def test_records_and_saved_rules_open_with_no_pack(rules):
    saved = hd.Resolver.from_dict(json.loads(json.dumps(rules.to_dict(), sort_keys=True)))
    assert saved.table == rules.table
    for shot in (
        IN_COVER,
        IN_COVER.but(firer=DATA.guns["uk-6pdr"], target=DATA.vehicles["tiger-1"]),
    ):
        assert (
            saved.odds(shot).steps
            == pickle.loads(pickle.dumps(rules)).odds(shot).steps
            == rules.odds(shot).steps
        )
        for seed in range(10):
            result = rules.resolve(shot, hd.RandomDice(seed))
            record = json.loads(json.dumps(result.to_dict(), sort_keys=True))
            assert (
                saved.verify(record)
                == hd.replay(record, DATA)
                == hd.Result.from_dict(record)
                == result
            )


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (
            STRIKE,
            [
                "Strikes: if the round is HE, roll Blast. Otherwise, throw (strike) dice",
                "each is d6, +1 from the side, +2 from the rear, and succeeds on 5 or more.",
                "add up the total of strikes - the total of saves. 0 or less: no effect",
                "shaken: add the total of net hits to shock.",
                "shock: reaching the unit's nerve destroys the unit.",
                "If the target is a gun: +3 blast. If the target is a soft vehicle: +3 blast.",
                "Tiger I 9 6 6 6 -",
            ],
        ),
        (
            BAIL,
            [
                "1) Cover: with no dice, add up modifiers. The total is at most 2. Then roll To",
                "if the target's bailed is above 0, roll Last straw. Otherwise, bailed out.",
                "2) To hit: go through this and all that follows (rate) times, until the target is",
                "While it is above 0, the unit cannot fire or move.",
                "anti-tank, up to inches",
                "QF 6-pounder AP 24 3 4 10 9",
            ],
        ),
    ],
)
def test_the_play_sheet_says_every_key_in_under_100_lines(rules, lines):
    sheet = str(hd.play_sheet(rules, "uk-6pdr", "tiger-1", marks=False))
    assert len(sheet.splitlines()) < 100
    assert [line for line in lines if line not in " ".join(sheet.split())] == []


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        (
            "add: [strikes, -saves]",
            "add: [strikes, -blast]",
            "blast may not have been thrown, as by to hit -> strikes -> saves -> net hits; throw",
        ),
        (
            "modifiers: {target.gun: 3, target.soft: 3}",
            "add: strikes",
            "strikes may not have been thrown, as by to hit -> strikes -> blast",
        ),
        ("count: armour", "count: saves", "saves may not have been thrown"),
        ("add: {shock: 1}", "add: {shock: net hits}", "net hits may not have been thrown"),
        ("[strikes, -saves]", "[strikes, -savs]", "did you mean saves"),
        (
            "{round.he: blast}",
            "{round.hesh: blast}",
            "unknown round 'round.hesh'; did you mean round.he",
        ),
        ("{round.he: blast}", "{he: blast}", "did you mean round.he?"),
        ("{round.he: blast}", "{face.top: blast}", "unknown face"),
        ("{round.he: blast}", "{round.he: blst}", "did you mean blast"),
        ("target.soft: 3", "target.sofft: 3", "did you mean target.soft"),
        ("target.soft: 3", "target.bailed: 3", "unknown test 'target.bailed'"),
        ("{target.bailed: last", "{target.baled: last", "did you mean target.bailed"),
        ("{woods: -2,", "{target.woods: -2,", "did you mean woods?"),
        ("[strikes, -saves]", "strikes - saves", "is not one term; list terms"),
        ("count: armour", "count: d6", "give dice a roll"),
        ("{round.he: blast}", "{not woods: blast}", "test for the opposite"),
        ("{12: 10, 24: 9}", "{0: 10, 24: 9}", "holds up to its range, not from it"),
        ("{12: 10, 24: 9}", "'12: 10; 12: 9'", "a row with each range once"),
        ("then: saves", "then: savs", "did you mean saves"),
        ("count: armour", "count: 41", "can be 41, and has a limit of 40"),
        ("count: armour", "count: [armour, strikes, strikes, 3]", "can be 41"),
        ("times: rate", "times: [rate, 9]", "can be 11, and has a limit of 10"),
        ("times: rate", "times: 0", "is under 1"),
        ("aspect: {side: 1, rear: 2}", "natural: {6: destroyed}", "number of successes"),
        (
            "aspect: {side: 1, rear: 2}",
            "reroll: [7]",
            "give a number that d6 can show, or one of: miss",
        ),
        ("        most: 2\n", "        least: 3\n        most: 2\n", "is over most"),
        ("then: bailed out", "then: bailed out\n        results: {1: miss}", "in place of results"),
        ("destroys: nerve", "destroys: nerv", "did you mean nerve"),
        ("destroys: nerve", "destroys: strike", "unknown vehicle's rating"),
        ("most: 6,", "most: 3,", "nerve can be 4; raise"),
        ("[fire, move]", "[fire, mov]", "did you mean move"),
        ("[fire, move], rally: {dice: d6,", "[fire, move], rally: {", "both dice and needs"),
        ("[fire, move], rally: {", "[fire, move], rally: {takes: most, ", "such as all or 2"),
        ("{default: 2}", "{default: 2, from: calibre}", "in place of from and bands"),
        ("{default: 2}", "{}", "or only a default"),
        ("from: calibre,", "from: calibre, ranges: [8],", "from: penetration"),
        ("{nerve: 6}", "{nerve: 7}", "shock stops at 6, so raise its most"),
        ("{nerve: 6}", "{armour: 41}", "from 0 to 40, not '41'; it sets how many dice"),
        ("{rate: 3,", "{rate: {12: 11},", "from 0 to 10"),
        ("he: 2}", "hee: 2}", "hee"),
        ("he: 2}", "heat: 2}", "has no heat round for its bail-out anti_tank; give it for ap or"),
        ("{12: 10, 24: 9}", "{12: 10, far: 9}", "expected a number"),
    ],
)
def test_a_slip_is_refused_with_its_line_and_a_fix(pack, ours, theirs, message):
    assert TEXT.count(ours) == 1
    with pytest.raises(hd.DataError) as caught:
        hd.load(pack(TEXT.replace(ours, theirs)))
    fault = caught.value.faults[0]
    assert message in fault.problem
    assert fault.line == TEXT[: TEXT.index(ours)].count("\n") + 1


@pytest.mark.parametrize(
    ("system", "keys", "message"),
    [
        (STRIKE, {"rolls": {"saves": {"needs": None}}}, "a pool has both count and needs"),
        (STRIKE, {"rolls": {"saves": {"dice": "2d6"}}}, "write d6, and count says how many"),
        (STRIKE, {"rolls": {"saves": {"dice": None}}}, "needs dice"),
        (STRIKE, {"rolls": {"saves": {"then": None}}}, "needs results, or then"),
        (STRIKE, {"rolls": {"saves": {"then": "strikes"}}}, "strikes -> saves -> strikes"),
        (STRIKE, {"rolls": {"blast": {"instead": {"woods": "to hit"}}}}, "circle"),
        (STRIKE, {"rolls": {"blast": {"modifiers": {"firer.opn": 1}}}}, "unknown test"),
        (STRIKE, {"gun": {"saves": {"default": 1}}}, "saves is both a rating and a roll"),
        (
            STRIKE,
            {
                "rolls": {
                    "to hit": {"times": 10},
                    "saves": {"times": "strikes"},
                    "net hits": {"dice": "d6"},
                }
            },
            "may throw 280 times",
        ),
        (
            STRIKE,
            {
                "counters": {"shock": {"most": 199}},
                "rolls": {
                    "to hit": {"times": 10},
                    "net hits": {"results": {0: "shaken", 99: "destroyed"}},
                },
            },
            "branches, over the limit",
        ),
        (BAIL, {"counters": {"gun": {"most": 1}}}, "both a kind of unit and a counter"),
        (
            BAIL,
            {"rolls": {"to hit": {"instead": {"woods": "bail"}, "reroll": "bail"}}},
            "no result",
        ),
        (BAIL, {"scale": None}, "needs the system's scale"),
    ],
)
def test_a_slip_in_an_option_is_refused_too(system, keys, message):
    with pytest.raises(hd.DataError, match=message):
        hd.resolver(system.name, data=DATA, **keys)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("needs: 5", "needs: 5+"),
        ("round.he", "Round.HE"),
        ("aspect: {side: 1,", "aspect: {flank: 1,"),
        ("aspect: {side: 1, rear: 2}", "modifiers: {face.flank: 1}"),
    ],
)
def test_however_it_was_typed(pack, ours, theirs):
    rules = hd.resolver("strike-and-save", data=hd.load(pack(TEXT.replace(ours, theirs))))
    for shot in (SHOT.but(aspect="left"), SHOT.but(ammo="he")):
        assert rules.odds(shot).states == STRIKE.odds(shot).states


def test_a_lone_result_that_looks_like_a_score_is_loaded_with_a_warning():
    with pytest.warns(UserWarning, match="on any total, even under 4; add such as 3: miss"):
        rules = written(rolls={"kill": {"dice": "d6", "results": {4: "destroyed"}}})
    assert rules.odds(SHOT)["destroyed"] == 1


def test_a_pool_with_such_a_lone_result_is_refused():
    pool = {"dice": "d6", "count": 3, "needs": 5, "results": {1: "destroyed"}}
    with pytest.raises(hd.DataError, match="on any total, even under 1; add such as 0: miss"):
        written(rolls={"kill": pool})


def test_a_row_by_range_needs_a_scale():
    keys = {"gun": {"punch": {"default": 1}}, "rolls": {"roll": {"then": "destroyed"}}}
    with pytest.raises(hd.DataError, match="is by range, and so needs the system's scale"):
        written({"guns": {"us-75": {"ratings": {"mine": {"punch": {12: 1}}}}}}, **keys)


@pytest.mark.parametrize(
    "counters",
    [
        {"damage": {"most": 199, "destroys": True}},
        {"damage": {"most": 30, "destroys": True, "rally": {"dice": "d6", "needs": 5}}},
    ],
)
def test_a_duel_that_is_too_big_is_refused_before_a_round_is_played(monkeypatch, counters):
    rules = written(
        counters=counters,
        rolls={"roll": {"dice": "d4", "then": "hurt"}},
        effects={"hurt": {"counts_as": "damaged", "add": {"damage": ["roll", -1]}}},
    )
    shot, endings = hd.Shot("kv-1", "kv-1", 100), []
    assert hd.duel(rules, shot, shot, rounds=2)["undecided"] == 1
    monkeypatch.setattr(
        "hulldown.analysis.attrition._duel_ending", lambda *states: endings.append(states)
    )
    with pytest.raises(hd.ShotError, match="too many or too tangled"):
        hd.duel(rules, shot, shot)
    assert len(endings) == 1
