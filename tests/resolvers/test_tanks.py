from fractions import Fraction as F

import pytest
from resolvers.worked import box, gun, looked_up, under
from support import brute_force, rated, throw

import hulldown as hd

RULES = hd.resolver("tanks")
SHOT = hd.Shot("gun", "tank", 0)


def pools(firer, target, **options):
    return rated("tanks", {"fire": firer}, {"fire": target}, **options)


@pytest.mark.parametrize(
    ("rules", "shot", "given_a_hit"),
    [
        (pools(1, 1), SHOT, F(5, 12)),
        (RULES, hd.Shot("sherman", "panzer-4h", 100), F(111927685, 362797056)),
        (RULES, hd.Shot("panzer-4h", "sherman", 100), F(109007075, 181398528)),
    ],
)
def test_checks(rules, shot, given_a_hit):
    assert rules.odds(shot)["destroyed"] == F(2, 3) * given_a_hit


@pytest.mark.parametrize(
    ("range_m", "conditions", "misses"),
    [
        (500, (), 2),
        (501, (), 3),
        (1000, "woods", 4),
        (1000, ["woods", "hull-down"], 5),
        (1001, (), 0),
    ],
)
def test_to_hit(range_m, conditions, misses):
    assert RULES.odds(hd.Shot("sherman", "kv-1", range_m, conditions=conditions))["miss"] == F(
        misses, 6
    )


def test_ties_are_nobodys_and_spare_dice_are_ignored():
    assert throw(pools(2, 3), SHOT, 3, *(3, 6), *(2, 6, 2)).outcome == "destroyed"
    assert throw(pools(3, 2), SHOT, 3, *(5, 5, 5), *(4, 6)).outcome == "no_effect"


def test_more_dice_always_help_the_firer():
    for target in (1, 5):
        chances = [pools(n, target).odds(SHOT)["destroyed"] for n in range(1, 9)]
        assert chances == sorted(chances)


@pytest.mark.parametrize(
    ("on", "aspect", "dice"),
    [(True, "rear", 3), (True, "left", 3), (True, "front", 2), (False, "left", 2)],
)
def test_side_armour(on, aspect, dice):
    odds = pools(2, 2, side_armour=on).odds(hd.Shot("gun", "tank", 0, aspect=aspect))
    assert dict(odds) == dict(pools(dice, 2).odds(SHOT))


def test_damage():
    rules = pools(1, 1, damage=True)
    drawn = throw(rules, SHOT, 6, 4, 4)
    assert (drawn.outcome, drawn.state.hits) == ("damaged", 1)
    assert throw(rules, SHOT, 6, 4, 4, state=drawn.state).outcome == "destroyed"
    assert throw(rules, SHOT, 6, 3, 4, state=drawn.state).outcome == "no_effect"
    assert dict(rules.odds(SHOT)) == brute_force(rules, SHOT)[0]


@pytest.mark.parametrize(
    ("firer", "ammo", "reach", "fire"),
    [
        ("long", None, 5, 5),  # 130 + 30
        ("long", "apcr", 5, 6),  # 180 + 30, but it carries no further
        ("long", "he", 5, 3),  # 25 + 30, and it carries as far as shot
        ("tank", "he", 6, 6),  # 130 + 85, whatever it loads
    ],
)
def test_worked_by_hand(firer, ammo, reach, fire):
    found = looked_up(under("tanks"), "range firer_dice target_dice", firer, ammo=ammo)
    assert found == [reach, fire, 6]


def test_each_band_starts_at_its_figure():
    for fire, mm in enumerate([25, 50, 90, 130, 180, 245, 320, 400], 2):
        assert [RULES.rate_vehicle(box(mm - n, 1)).fire for n in (0, 1)] == [fire, fire - 1]
    assert RULES.rate_vehicle(box(30, turret={"front": 170, "side": 1})).fire == 4  # the mean, 100
    assert [RULES.rate_gun(gun(mm), "aphe").fire for mm in (99, 100)] == [4, 5]


def test_a_big_gun_does_not_make_a_thin_hull_tough():
    # Its 250 mm count as the armour and 150, which makes 178 and 180 in all.
    assert [RULES.rate_vehicle(box(mm, guns="huge")).fire for mm in (14, 15)] == [5, 6]
    fire = {id: RULES.rate_vehicle(id).fire for id in ("sherman", "m18", "nashorn", "tiger-1")}
    assert fire["sherman"] <= fire["m18"] < fire["nashorn"] < fire["tiger-1"]


def test_the_move_comes_from_the_speed():
    for move, kph in enumerate([10, 20, 30, 38, 46, 60, 80], 3):
        moves = [RULES.rate_vehicle(box(10, speed_kph=kph - n)).move for n in (0, 1)]
        assert moves == [move, move - 1]
    assert RULES.rate_vehicle(box(10)).move == 5
    slow = under("tanks", move=1)
    assert [slow.rate_vehicle(v).move for v in ("tank", box(10), "renault-ft")] == [2, 1, 0]
