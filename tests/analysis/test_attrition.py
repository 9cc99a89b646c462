import math
from collections import Counter
from fractions import Fraction as F
from math import comb

import attrs
import icepool
import pytest
from brute_fights import aiming
from support import SHOT, kill, plug_in

import hulldown as hd

CROSSFIRE = hd.resolver("crossfire")
NINE_UP = hd.Shot("panzer-4h", "panzer-4h", 500)


def test_crossfire_at_nine_up():
    n = hd.shots_to_kill(CROSSFIRE, NINE_UP)
    assert n.mean == F(18, 5)
    assert [n.within(k) for k in range(4)] == [1 - F(13, 18) ** k for k in range(4)]


def test_two_hits_to_destroy_is_a_negative_binomial():
    n, p = hd.shots_to_kill(hd.resolver("command-decision"), SHOT), F(7, 10)
    assert n.mean == 2 / p
    assert n.within(5) == sum(comb(5, k) * p**k * (1 - p) ** (5 - k) for k in range(2, 6))


def test_damage_points_against_icepool():
    points = icepool.Die({0: 12, 25: 1, 35: 7})
    n = hd.shots_to_kill(hd.resolver("zone-damage"), hd.Shot("heavy-tank", "light-tank", 800))
    assert n.mean == points.mean_time_to_sum(100)
    assert n.within(9) == (9 @ points).probability(">=", 100)


def test_first_shot_applies_to_the_first_only():
    rules, opening = hd.resolver("d10-location"), attrs.evolve(SHOT, conditions="first-shot")
    first, later = (rules.odds(shot)["destroyed"] for shot in (opening, SHOT))
    n = hd.shots_to_kill(rules, opening)
    assert first < later
    assert (n.mean, n.within(2)) == (1 + (1 - first) / later, first + (1 - first) * later)


def test_a_kill_that_may_never_come():
    def procedure(state, dice):
        if not state.hits and dice.roll("luck", 4) == 1:
            return kill(state)
        return hd.Outcome.DAMAGED, state.but(hits=1)

    n = hd.shots_to_kill(hd.resolver(plug_in(procedure)), SHOT)
    assert (n.mean, n.ever, n.within(9)) == (math.inf, F(1, 4), F(1, 4))
    assert "25.0%" in str(n)


def test_a_target_already_out():
    n = hd.shots_to_kill(CROSSFIRE, NINE_UP, hd.UnitState(abandoned=True))
    assert (n.mean, n.within(0)) == (0, 1)


def test_a_fraction_too_long_to_print_still_shows():
    chance = hd.shots_to_kill(CROSSFIRE, NINE_UP).within(3500)
    assert chance == 1 - F(13, 18) ** 3500
    assert str(1 - chance).endswith("e-495")
    assert str(chance).startswith("about 1 - ") and "about" in repr(chance) and f"{chance}"


@pytest.mark.parametrize("shots", [-1, 1.5, True, None, 10**9])
def test_bad_counts(shots):
    with pytest.raises(hd.ShotError, match="shots are"):
        hd.shots_to_kill(CROSSFIRE, NINE_UP).within(shots)


def heads_twice_running(state, dice):
    if dice.roll("coin", 2) == 1:
        return hd.Outcome.MISS, state.rallied()
    return kill(state) if state.suppressions else (hd.Outcome.SUPPRESSED, state.but(suppressions=1))


def test_states_that_recur_are_solved():
    rules = hd.resolver(plug_in(heads_twice_running))
    assert hd.shots_to_kill(rules, SHOT).mean == 6
    # The classic waiting time: two heads running first come at toss n with chance fib(n-1) / 2^n,
    # and the sum of the squares of those chances, which is a tie, is 3/25.
    both = hd.duel(rules, NINE_UP, NINE_UP, "simultaneous")
    assert dict(both) == {"first": F(11, 25), "second": F(11, 25), "both": F(3, 25), "undecided": 0}


def test_states_without_end_are_refused():
    rules = hd.resolver(
        plug_in(lambda state, dice: (hd.Outcome.DAMAGED, state.but(hits=state.hits + 1)))
    )
    for ask in (
        lambda: hd.shots_to_kill(rules, SHOT).mean,
        lambda: hd.duel(rules, NINE_UP, NINE_UP),
    ):
        with pytest.raises(hd.ShotError, match="toy leads a unit into over 2,000 states"):
            ask()
    assert hd.compare(SHOT, resolvers=rules)["toy"]["damaged"] == 1


@pytest.mark.parametrize(
    ("order", "in_31"), [("alternate", [18, 13, 0, 0]), ("simultaneous", [13, 13, 5, 0])]
)
def test_a_duel_at_nine_up(order, in_31):
    odds = hd.duel(CROSSFIRE, NINE_UP, NINE_UP, order)
    assert dict(odds) == dict(
        zip(("first", "second", "both", "undecided"), (F(n, 31) for n in in_31), strict=True)
    )
    assert hd.duel(CROSSFIRE, NINE_UP, NINE_UP, order, rounds=2)["undecided"] == F(13, 18) ** 4


@pytest.mark.parametrize("rounds", [None, 10**12])
def test_a_stalemate(rules, rounds):
    unarmed = hd.Shot("matilda-1", "matilda-1", 50)
    assert hd.duel(rules, unarmed, unarmed, rounds=rounds)["undecided"] == 1


@pytest.mark.parametrize("order", ["alternate", "simultaneous"])
def test_three_rounds_against_a_walk_of_every_path(rules, order):
    aimed = aiming(rules)
    out, back = hd.Shot("somua-s35", "panzer-3d", 200), hd.Shot("panzer-3d", "somua-s35", 200)
    endings = Counter()

    def fire(shot, firer, target):
        silent = firer.out_of_action or firer.turret_disabled
        return [(target, 1)] if silent else aimed.odds(shot, target).states.items()

    def walk(one, two, chance, left):
        if one.out_of_action or two.out_of_action or not left:
            names = ["undecided", "first", "second", "both"]
            endings[names[two.out_of_action + 2 * one.out_of_action]] += chance
            return
        for hit_two, p in fire(out, one, two):
            for hit_one, q in fire(back, hit_two if order == "alternate" else two, one):
                walk(hit_one, hit_two, chance * p * q, left - 1)

    walk(hd.UnitState(), hd.UnitState(), F(1), 3)
    assert Counter(dict(hd.duel(rules, out, back, order, 3))) == endings
    end, long = hd.duel(rules, out, back, order), hd.duel(rules, out, back, order, 120)
    assert all(abs(end[key] - long[key]) < 1e-6 for key in end)


def test_a_hull_gun_outlasts_the_turret():
    def undecided(gun):
        shot = hd.Shot("char-b1-bis", "char-b1-bis", 100, gun=gun)
        return hd.duel(hd.resolver("ap-ratio"), shot, shot, "simultaneous")["undecided"]

    assert undecided("fr-75-he") == 0 < undecided("fr-47-l34")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((CROSSFIRE, SHOT, SHOT), "the second shot is sherman-e8 at panther"),
        ((CROSSFIRE, NINE_UP, NINE_UP, "alternating"), "did you mean alternate"),
        ((None, NINE_UP, NINE_UP), "hulldown.resolver"),
    ],
)
def test_bad_duels(arguments, message):
    with pytest.raises(hd.ShotError, match=message):
        hd.duel(*arguments)
