"""HE is the round for a lorry or a gun, and a gun is a small mark for any other."""

from collections import Counter
from fractions import Fraction as F
from math import inf

import pytest
from brute_fights import aiming
from resolvers.worked import looked_up, under

import hulldown as hd

DATA = hd.load()
WITH_HE = [gun for gun in DATA.guns.values() if "he" in gun.ammo]


@pytest.mark.parametrize("packs", [(), (hd.HOUSE_RULES,)], ids=["plain", "house"])
def test_he_is_no_worse_at_a_lorry_and_better_at_a_gun(rules, packs):
    rules, compared = hd.resolver(rules.name, data=hd.load(*packs)), 0
    for firer in [*WITH_HE, *map(DATA.find, ("panzer-2f", "sherman", "firefly", "sherman-105"))]:
        gun = getattr(firer, "guns", [firer])[0]
        for range_m, held in (100, ()), (700, ["woods"]), (1400, ()):
            shots = {
                shell: hd.Shot(firer, "lorry", range_m, ammo=shell, conditions=held)
                for shell in gun.ammo
                if shell != "heat" or shell == gun.shell
            }
            at_lorry, at_gun = (
                {s: hd.shots_to_kill(rules, shots[s].but(target=target)).mean for s in shots}
                for target in ("lorry", "de-75-pak")
            )
            he = at_gun.pop("he")
            assert at_lorry["he"] == min(at_lorry.values()), (firer.id, range_m)
            assert all(he < mean or mean == inf for mean in at_gun.values()), (firer.id, range_m)
            compared += len(at_gun)
    assert compared > 300


def test_a_tank_with_no_he_usually_loses_to_a_gun_that_pierces_it_easily(rules):
    tanks = ("a13", "crusader-2", "valentine", "matilda-2", "tetrarch")
    guns = ("de-37-pak", "it-47-l32", "de-50-pak", "de-75-pak", "de-88-flak")
    won = Counter()
    for tank in map(DATA.find, tanks):
        plate = max(tank.plate("front", turret=on).effective_mm for on in (False, True))
        for gun in map(DATA.find, guns):
            for range_m in (200, 500, 1000):
                if gun.ammo[gun.shell].at(max(range_m, 500)) >= 1.3 * plate:
                    duel = hd.duel(rules, hd.Shot(tank, gun, range_m), hd.Shot(gun, tank, range_m))
                    won[duel["second"] > duel["first"]] += 1  # though the tank fires first
    assert won[True] > 3 * won[False] and won.total() > 30
    shots = hd.Shot("matilda-2", "de-88-flak", 1000), hd.Shot("de-88-flak", "matilda-2", 1000)
    assert hd.duel(rules, *shots)["second"] > F(2, 3)


@pytest.mark.parametrize(
    ("system", "key", "shot_at_a_gun", "he_at_a_gun", "he_at_a_lorry"),
    [  # the long gun pierces 130 mm, and its HE 25, at 400 m
        ("spearhead", "bonus", -1, 2, 11),
        ("crossfire", "needed", 10, 8, 4),
        ("command-decision", "needed", 8 - 3, 8, 8),
        ("command-decision", "penetration", 26, 10, 10),
        ("zone-damage", "needed", 60 - 10 - 30, 60 - 10, 70 - 10),
        ("d10-location", "needed", 2 + 5, 2, 2),
        ("tanks", "needed", 3 + 2, 3, 3),
        ("tanks", "firer_dice", 6, 6, 9),
        ("ap-ratio", "added", 6, 0, 0),
    ],
)
def test_worked_by_hand(system, key, shot_at_a_gun, he_at_a_gun, he_at_a_lorry):
    cases = ("small", "aphe"), ("small", "he"), ("lorry", "he")
    found = [looked_up(under(system), key, target=t, ammo=ammo)[0] for t, ammo in cases]
    assert found == [shot_at_a_gun, he_at_a_gun, he_at_a_lorry]


def test_best_loads_he_for_a_gun_and_a_note_says_why_shot_does_badly(rules):
    shot = hd.Shot("sherman", "de-75-pak", 300)
    best = rules.odds(shot.but(ammo="best"))
    assert (best.ammo, best.ignored) == ("he", ())
    assert rules.odds(shot.but(ammo="he")).ignored == ()
    assert "small mark" in str(rules.odds(shot.but(ammo="aphe"))) and "small mark" not in str(best)
    fight = hd.fight(rules, hd.Force("sherman", ammo="best"), ["de-75-pak", "panzer-4h"], 300)
    assert fight.ignored == ()


def test_a_howitzers_heat_does_not_make_its_he_accurate():
    rules = hd.resolver("command-decision")
    assert looked_up(rules, "needed", "uk-95-how", "lorry", 900, ammo="he") == [3]  # the worst row


def test_a_panzerfaust_fires_once(rules):
    single = [gun.id for gun in DATA.guns.values() if gun.shots == 1]
    assert {id for id in DATA.guns if id.startswith("panzerfaust")} | {"rpg-43"} == set(single)
    shot = hd.Shot("panzerfaust-60", "lorry", 20)
    losses = hd.fight(rules, shot.firer, {"lorry": 10}, 20).losses["second"]
    assert losses[0] + losses[1] == pytest.approx(1)
    duel = hd.duel(rules, shot, hd.Shot("lorry", shot.firer, 20))
    assert duel["first"] == aiming(rules).odds(shot).out_of_action and "has 1 shot" in str(duel)


@pytest.mark.parametrize("order", ["alternate", "simultaneous"])
def test_a_duel_counts_shots_as_a_fight_does(rules, order):
    data = hd.load({"guns": {"us-75-l31": {"shots": 3}, "de-50-l60": {"shots": 5}}})
    rules = hd.resolver(rules.name, data=data)
    for gun in (None, "best"):  # once its 75 is spent, the Lee has a 37
        shots = hd.Shot("lee", "panzer-3l", 300, gun=gun), hd.Shot("panzer-3l", "lee", 300)
        fight = hd.fight(rules, hd.Force("lee", gun=gun), "panzer-3l", 300, order)
        assert dict(hd.duel(rules, *shots, order)) == pytest.approx(dict(fight), abs=1e-9)
