"""The plain question, with no options, gets the answer that a sensible player would give."""

import json
import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SYSTEMS, WILD

import hulldown as hd

PINNING = {
    "gun": {"power": {"from": "penetration", "bands": {0: 0, 50: 3, 90: 5}}},
    "vehicle": {"armour": {"from": "protection", "bands": {0: 1, 40: 4, 80: 7}}},
    "counters": {"pins": {"most": 1}},
    "rolls": {
        "to hit": {
            "dice": "d6",
            "add": ["-firer.pins", "-firer.pins"],
            "modifiers": {"woods": -1, "hull-down": -1, "green": -1, "firer-full-move": -1},
            "results": {2: "miss", 3: "pinned"},
        },
        "damage": {
            "dice": "d6",
            "add": ["power", "-armour"],
            "results": {2: "no_effect", 3: "destroyed"},
        },
    },
    "effects": {"pinned": {"counts_as": "suppressed", "add": {"pins": 1}, "then": "damage"}},
}
DATA = hd.load({"systems": {"pinning": PINNING}})
RULES = {name: hd.resolver(name, data=DATA) for name in (*SYSTEMS, "pinning")}
each_system = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
UNITS = ["sherman", "firefly", "panzer-4h", "panther", "t-34-76", "stuart", "de-75-pak", "lorry"]
D10 = RULES["d10-location"]


def close(expected):
    return pytest.approx(expected, abs=1e-9)


def slowness(rules, shot):
    return hd.shots_to_kill(rules, shot).mean, -rules.odds(shot).out_of_action


def some_forces(rules, seed):
    draw, most = random.Random(seed), 2 if rules.name == "zone-damage" else 3
    names, settings = [*UNITS, "lee"], [{}, {}, {"conditions": "hull-down"}, {"aspect": "side"}]
    harms = [None, None, hd.UnitState(hits=1, damage=50), hd.UnitState(turret_disabled=True)]

    def group():
        return hd.Force([(draw.choice(names), draw.choice(harms))], **draw.choice(settings))

    return [[group() for _ in range(draw.randint(2, most))] for _ in range(2)]


@each_system
@pytest.mark.parametrize("seed", range(6))
def test_neither_the_order_of_listing_nor_the_sides_change_a_fight(rules, seed):
    first, second = some_forces(rules, seed)
    fight = hd.fight(rules, first, second)
    assert fight.solved
    assert dict(hd.fight(rules, first[::-1], [*second[1:], second[0]])) == close(dict(fight))
    swapped = hd.fight(rules, second, first)
    assert (swapped["second"], swapped["first"]) == close((fight["first"], fight["second"]))
    assert dict(swapped.losses["second"]) == close(dict(fight.losses["first"]))


@each_system
@given(one=st.sampled_from([*UNITS, "lee", "char-b1-bis"]), other=st.sampled_from(UNITS))
def test_a_duel_is_the_same_from_either_side_and_is_a_fight_of_one_a_side(rules, one, other):
    shots = hd.Shot(one, other, 400), hd.Shot(other, one, 400)
    duel, swapped = hd.duel(rules, *shots), hd.duel(rules, *shots[::-1])
    assert (duel["first"], duel["second"]) == (swapped["second"], swapped["first"])
    assert dict(hd.fight(rules, one, other, 400)) == close({k: float(p) for k, p in duel.items()})


@each_system
@given(
    pair=st.permutations(UNITS),
    range_m=st.sampled_from([200, 600, 1100]),
    aspect=st.sampled_from(["front", "side", "rear"]),
    held=st.sampled_from(sorted(DATA.conditions.keys() - {"veteran", "firer-stationary"})),
)
def test_no_hindering_condition_helps_in_a_duel(rules, pair, range_m, aspect, held):
    out, back = hd.Shot(*pair[:2], range_m, aspect=aspect), hd.Shot(*pair[1::-1], range_m)
    plain, hindered = (hd.duel(rules, shot, back) for shot in (out, out.but(conditions=held)))
    assert hindered["first"] <= plain["first"]


@each_system
def test_cover_counts_in_a_comparison_and_a_fight(rules):
    shot = hd.Shot("panzer-4h", "sherman", 500)
    for cover in ("hull-down", "woods"):
        open_, covered = (
            hd.compare(s, resolvers=rules) for s in (shot, shot.but(conditions=cover))
        )
        assert covered.mean_shots[rules.name] > open_.mean_shots[rules.name]
        sides = ({"sherman": 2}, hd.Force({"sherman": 2}, cover))
        open_, covered = (hd.fight(rules, {"panzer-4h": 2}, side)["first"] for side in sides)
        assert covered < open_


@each_system
def test_the_round_at_a_soft_target_is_he_or_plain_shot_whichever_is_better(rules):
    for firer, plain in {"sherman": "aphe", "firefly": "ap", "panzer-2b": "aphe"}.items():
        assert DATA.vehicles[firer].guns[0].shell == plain
        for target in ("de-75-pak", "lorry"):
            shot = hd.Shot(firer, target, 300)
            best = min((plain, "he"), key=lambda ammo: slowness(rules, shot.but(ammo=ammo)))
            assert rules.odds(shot).ammo == best and best.upper() in str(rules.resolve(shot))
            assert dict(rules.odds(shot)) == dict(rules.odds(shot.but(ammo=best)))
            assert hd.kill_table(rules, firer, target, 300)[firer, target].ammo == best
        assert rules.odds(hd.Shot(firer, "tiger-2", 300)).ammo == plain


def test_a_howitzer_loads_heat_for_a_tank_once_it_has_any():
    gun = DATA.guns["de-75-ig"]
    assert gun.shell == "he" and gun.ammo["heat"].year > 1939
    assert D10.odds(hd.Shot(gun, "t-34-76", 200)).ammo == "heat"
    early = hd.resolver("d10-location", data=DATA.in_year(1939))
    assert early.odds(hd.Shot(gun, "t-34-76", 200)).ammo == "he"


def test_shermans_shell_anti_tank_guns_and_say_so():
    fight = hd.fight(RULES["zone-damage"], {"sherman": 3}, {"de-50-pak": 2})
    assert fight["first"] > 0.99 and "M4A1 Sherman fires HE at 5 cm Pak 38" in str(fight)


def test_a_firefly_shoots_the_tank_before_the_lorries():
    alone = hd.fight(D10, "firefly", "panzer-4h")
    assert hd.fight(D10, "firefly", ["lorry", "lorry", "panzer-4h"])["first"] == close(
        alone["first"]
    )


def test_best_keeps_to_the_rounds_in_service_and_a_named_round_is_always_fired():
    def fired(target, data=DATA, ammo="best"):
        rules = hd.resolver("d10-location", data=data)
        return rules.odds(hd.Shot("de-37-pak", target, 100, ammo=ammo)).ammo

    undated = hd.load({"vehicles": {"matilda-2": {"year": None}}})
    assert fired("matilda-2") == "aphe"  # both are from before APCR and HEAT
    assert fired("churchill-7") == fired("matilda-2", undated) == "heat"
    assert fired("matilda-2", DATA.select(year=1942)) == fired("matilda-2", ammo="heat") == "heat"
    assert fired("churchill-7", DATA.in_year(1939)) == "aphe"
    assert fired("matilda-2", hd.load(edition=3)) == "heat"


@pytest.mark.parametrize("command", ["compare", "duel -s d10-location", "fight -s d10-location"])
def test_the_command_line_takes_a_year(run, command):
    line = f"{command} de-37-pak matilda-2 --range 100 --ammo best"
    assert "HEAT" in run(line, "--year", 1942)[1] and "HEAT" not in run(line)[1]


def test_a_hull_gun_is_masked_behind_a_crest_unless_it_is_all_that_there_is():
    lee = hd.Force("lee", "hull-down")
    turret_gun, hull_gun = (lee.but(gun=gun.id) for gun in DATA.vehicles["lee"].guns[::-1])
    assert dict(hd.fight(D10, lee, "panzer-3m")) == dict(hd.fight(D10, turret_gun, "panzer-3m"))
    assert hd.fight(D10, hull_gun, "panzer-3m")["first"] == 0
    assert hd.fight(D10, hd.Force("stug-3g", "hull-down"), "sherman")["first"] > 0.5
    shots = (
        hd.Shot("lee", "panzer-3m", 500),
        hd.Shot("panzer-3m", "lee", 500, conditions="hull-down"),
    )
    assert hd.duel(D10, *shots)["first"] == close(hd.fight(D10, lee, "panzer-3m")["first"])


def test_a_tank_with_no_gun_left_is_shot_last():
    enemies = [("panther", hd.UnitState(turret_disabled=True)), "panzer-3m"]
    left = hd.fight(D10, "firefly", enemies, rounds=1).survivors["second"]
    assert left.get(("panzer-3m",), 0) == 0 < left["panther",]


def test_a_unit_that_can_only_pin_does_so():
    rules, tiger = RULES["pinning"], hd.Force("tiger-2")
    assert hd.shots_to_kill(rules, hd.Shot("panzer-2b", "tiger-2", 500)).ever == 0
    # The tiger kills with any hit. It hits on 3+, or on 5+ once pinned, as it is on a 3+.
    fight = hd.fight(rules, "panzer-2b", tiger, rounds=2)
    assert fight["undecided"] == close(F(1, 3) * (F(2, 3) * F(2, 3) + F(1, 3) * F(1, 3)))
    assert "holds its fire" not in str(fight)


def test_a_system_that_starts_from_a_hit_counts_hits_alone_and_borrows_in_company():
    rules, shot = RULES["ap-ratio"], hd.Shot("panther", "sherman", 800)
    assert rules.odds(shot)["miss"] == 0 and "Mean hits" in str(hd.shots_to_kill(rules, shot))
    assert hd.compare(shot)["ap-ratio"]["miss"] == D10.odds(shot)["miss"] > 0
    assert hd.by_range(shot, [800], rules)[800, "ap-ratio"].odds["miss"] == D10.odds(shot)["miss"]
    hits, unarmed = hd.resolver("ap-ratio", to_hit=False), hd.Force("sherman", shots=0)
    certain = hd.fight(hits, "panther", unarmed, 800, rounds=1)["first"]
    assert certain == close(rules.odds(shot).out_of_action)
    assert hd.Resolver.from_dict(json.loads(json.dumps(hits.to_dict()))).options == hits.options
    with pytest.raises(hd.DataError, match="has its own roll to hit"):
        hd.resolver("tanks", to_hit=False)


def test_the_char_bs_score_serves_against_the_tanks_of_1940():
    def odds(target, rules=RULES["ap-ratio"]):
        return dict(rules.odds(hd.Shot("char-b1-bis", target, 400, gun="fr-75-he")))

    printed = {"no_effect": F(21, 36), "immobilised": F(9, 36), "destroyed": F(6, 36)}
    assert odds("panzer-4d") == odds("char-b1-bis") == printed
    assert odds("tiger-2") == {"no_effect": F(35, 36), "immobilised": F(1, 36)}  # the floor of 2
    assert odds("tiger-2", hd.resolver("ap-ratio", data=hd.load(edition=3))) == printed


def test_crossfire_rates_a_gun_by_what_it_does_to_armour():
    def needed(firer):
        return RULES["crossfire"].odds(hd.Shot(firer, "panzer-4h", 300))["miss"]

    for tank_gun in ("firefly", "panther"):
        assert needed(tank_gun) < needed("sherman-105") and needed(tank_gun) <= needed("brummbar")


@WILD
def test_a_shipped_rating_yields_to_a_users_figures_and_the_users_own_stands():
    def arm(entry, edition=4):
        data = hd.load({"vehicles": {"panzer-4h": entry}}, edition=edition)
        rated = hd.resolver("crossfire", data=data).rate_vehicle("panzer-4h").arm
        return rated.front, hd.origin_of(rated.front)

    tin = {"armour": {"hull": "20/15/15", "turret": "20/15/15"}}
    assert arm(tin) == (1, "derived")
    assert arm(tin, edition=3) == arm({"armour": {"hull": {"front": 81}}}) == (3, "printed")
    assert arm(tin | {"ratings": {"crossfire": {"arm": {"front": 3}}}}) == (3, "user")


@WILD
def test_table_ii_yields_likewise():
    def cell(*packs):
        rules = hd.resolver("ap-ratio", data=hd.load(*packs))
        return rules.kill_scores("fr-47-l34", "panzer-4d").rows[0][1]

    thick = {"vehicles": {"panzer-4d": {"armour": {"hull": {"front": 90}}}}}
    mine = {"tables": {"ap-ratio": {"chart": {"scores": {"fr-47-l34": {"panzer-4d": "10/11"}}}}}}
    assert (cell(), cell(thick), cell(thick, mine)) == ("10/11", "10-2/11", "10/11")


def test_luck_counts_the_shots_that_did_harm():
    rules, shot = RULES["zone-damage"], hd.Shot("heavy-tank", "light-tank", 800)  # hits on 40
    luck = hd.luck(rules, [rules.resolve(shot, hd.ScriptedDice([n])) for n in (27, 90, 91)])
    assert (luck.kills, luck.expected, luck.harmful, luck.expected_harmful) == (0, 0, 1, F(6, 5))
    assert luck.harmful_at_most == F(3, 5) ** 3 + 3 * F(2, 5) * F(3, 5) ** 2
