from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from support import SHOT, brute_force, kill, plug_in

import hulldown as hd
from hulldown.dice.exact import margins


@pytest.mark.parametrize(
    ("ours", "theirs", "sides"), [*product(range(4), range(4), [1, 2, 6]), (5, 3, 3), (2, 6, 4)]
)
def test_the_pairing_recurrence_equals_brute_force(ours, theirs, sides):
    expected = Counter()
    for throw in product(range(sides), repeat=ours + theirs):
        pairs = zip(sorted(throw[:ours])[::-1], sorted(throw[ours:])[::-1], strict=False)
        expected[sum((a > b) - (a < b) for a, b in pairs)] += 1
    assert margins(ours, theirs, sides) == expected


def test_branches_of_unequal_depth_and_nested_parts():
    def inner(sides, dice):
        return dice.roll("inner", sides) % 3

    def outer(count, dice):
        return sum(dice.part(inner, 4 + n) for n in range(count))

    def procedure(state, dice):
        total = dice.part(outer, dice.roll("count", 3) - 1)
        if total == 2 and dice.roll("luck", 3, 2) > 4:
            return kill(state)
        return hd.Outcome.DAMAGED, state.but(damage=total + 1)

    rules = hd.resolver(plug_in(procedure))
    odds = rules.odds(SHOT)
    assert (dict(odds), dict(odds.states)) == brute_force(rules, SHOT)


def test_merged_parts_make_many_rolls_cheap():
    def six(_, dice):
        return dice.roll("die", 6) == 6

    def procedure(state, dice):
        return (
            kill(state) if any(dice.part(six, 0) for _ in range(50)) else (hd.Outcome.MISS, state)
        )

    assert hd.resolver(plug_in(procedure)).odds(SHOT)["miss"] == Fraction(5, 6) ** 50


def rerolls_sixes(state, dice):
    while dice.roll("again", 6) == 6:
        pass
    return kill(state)


def rolls_for_ever(state, dice):
    while True:
        dice.roll("again", 6)


def recurses(state, dice):
    return dice.part(recurses, state) if dice.roll("again", 2) == 1 else kill(state)


@pytest.mark.parametrize("procedure", [rerolls_sixes, rolls_for_ever, recurses])
def test_a_procedure_with_no_end_has_no_odds(procedure):
    with pytest.raises(hd.DiceError, match=r"toy has no exact odds.*limit"):
        hd.resolver(plug_in(procedure)).odds(SHOT)


def test_play_with_no_end_is_refused():
    with pytest.raises(hd.DiceError, match="more than 200 times"):
        hd.resolver(plug_in(rolls_for_ever)).resolve(SHOT)


@pytest.mark.parametrize(
    "how", [{}, {"worth": {1: -1, 4: 2}}, {"reroll": [1, 2]}, {"worth": {4: 3}, "reroll": [4]}]
)
@pytest.mark.parametrize(("count", "needs"), [(0, 3), (3, 3), (2, 0), (2, 5)])
def test_successes_has_the_odds_of_counting_every_throw(count, needs, how):
    def procedure(state, dice):
        return hd.Outcome.DAMAGED, state.but(
            damage=9 + dice.successes("pool", 4, count, needs, **how)
        )

    pairs = product(range(1, 5), repeat=2)
    faces = [second if first in how.get("reroll", ()) else first for first, second in pairs]
    worths = [how.get("worth", {}).get(face, face >= needs) for face in faces]
    ways = Counter(9 + sum(pool) for pool in product(worths, repeat=count))
    expected = {hd.UnitState(damage=n): Fraction(k, 16**count) for n, k in ways.items()}
    rules = hd.resolver(plug_in(procedure))
    assert dict(rules.odds(SHOT).states) == brute_force(rules, SHOT)[1] == expected


def test_successes_branches_on_the_count():
    runs = []

    def procedure(state, dice):
        runs.append(dice.successes("ours", 6, 20, 4) - dice.successes("theirs", 6, 12, 5))
        return kill(state) if runs[-1] == 20 else (hd.Outcome.MISS, state)

    odds = hd.resolver(plug_in(procedure)).odds(SHOT)
    assert (len(runs), odds["destroyed"]) == (21 * 13, Fraction(1, 2) ** 20 * Fraction(2, 3) ** 12)


@pytest.mark.parametrize(
    ("count", "how", "message"),
    [
        (-1, {}, "up to 40"),
        (41, {}, "up to 40"),
        (2, {"reroll": "miss"}, "faces"),
        (2, {"worth": {7: 2}}, "faces"),
    ],
)
def test_a_pool_that_cannot_be_thrown(count, how, message):
    rules = hd.resolver(plug_in(lambda state, dice: dice.successes("pool", 6, count, 4, **how)))
    for ask in (rules.odds, rules.resolve):
        with pytest.raises(hd.DiceError, match=message):
            ask(SHOT)
