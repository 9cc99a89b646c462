import itertools
import random

import pytest
from hypothesis import given, settings
from support import SHOT, SYSTEMS, kill, plug_in

import hulldown as hd
from hulldown import testing

MISS = hd.Outcome.MISS


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_seven_conform(name):
    testing.check_resolver(name, 50)


def test_options_and_borrowed_hits_conform():
    testing.check_resolver(hd.resolver("tanks", damage=True, side_armour=True), 30)
    testing.check_resolver(hd.resolver("ap-ratio", to_hit="d10-location"), 30)


def draws_on_the_random_module(state, dice):
    return kill(state) if random.random() < 0.5 else (MISS, state)


def has_its_own_generator(state, dice, generator=random.Random(1)):  # noqa: B008
    return kill(state) if dice.roll("die", 6) + generator.randrange(2) > 4 else (MISS, state)


def counts_its_calls(state, dice, calls=itertools.count()):  # noqa: B008
    return kill(state) if next(calls) % 3 else (MISS, state)


def forgets_the_state(state, dice):
    return hd.Outcome.DESTROYED if dice.roll("rare", 1000) == 777 else MISS, state


def misses_but_harms(state, dice):
    return MISS, state.but(damage=state.damage + 1)


def heals(state, dice):
    return MISS, hd.UnitState()


def returns_a_word(state, dice):
    return "miss", state


def garbles_its_explanation(state, dice):
    dice.say("{} against {}", 1)
    return MISS, state


@pytest.mark.parametrize(
    ("procedure", "message"),
    [
        (draws_on_the_random_module, "hidden randomness"),
        (has_its_own_generator, "hidden randomness"),
        (counts_its_calls, "keeps state between calls"),
        (forgets_the_state, "destroyed is at odds with its state"),
        (misses_but_harms, "miss is at odds with its state"),
        (heals, "forgets the target's"),
        (returns_a_word, "must return an Outcome"),
        (garbles_its_explanation, "IndexError"),
    ],
)
def test_a_broken_resolver_is_caught(procedure, message):
    with pytest.raises(AssertionError, match=f"toy: .*{message}"):
        testing.check_resolver(plug_in(procedure))


def test_state_kept_in_the_look_ups_is_caught():
    class RangesIn(plug_in(lambda state, dice: (MISS, state))):
        def plan(self, shot, sheet):
            self.fired = getattr(self, "fired", 0) + 1
            return self.fired

    with pytest.raises(AssertionError, match="two plans"):
        testing.check_resolver(RangesIn)


@pytest.mark.parametrize("known", [{}, {"front": 1, "side": 1, "rear": 1}])
def test_a_memo_on_the_class_is_caught_even_if_it_is_full(known):
    class Remembers(plug_in(lambda state, dice: (MISS, state))):
        memo = known

        def plan(self, shot, sheet):
            return Remembers.memo.setdefault(shot.face, 1)

    with pytest.raises(AssertionError, match="a memo on its class, in memo"):
        testing.check_resolver(Remembers, 10)
    assert Remembers.memo is known


def test_a_memo_inside_something_else_is_caught():
    class Remembers(plug_in(lambda state, dice: (MISS, state))):
        memos = ({}, {})

        def plan(self, shot, sheet):
            return self.memos[0].setdefault(shot.face, 1)

    with pytest.raises(AssertionError, match="a memo on its class, in memos"):
        testing.check_resolver(Remembers, 10)


def test_a_constant_on_the_class_is_no_memo():
    class LooksUp(plug_in(lambda state, dice: (MISS, state))):
        chart = dict.fromkeys(["front", "side", "rear"], 1)

        def plan(self, shot, sheet):
            return self.chart[shot.face]

    testing.check_resolver(LooksUp, 10)
    assert len(LooksUp.chart) == 3


def test_a_failure_shrinks_to_the_least_faces_that_show_it():
    rules = hd.resolver("command-decision", data=hd.load(edition=1))

    @settings(max_examples=200)
    @given(testing.dice())
    def always_hits(dice):
        assert rules.resolve(SHOT, dice).outcome != "miss", repr(dice)

    with pytest.raises(AssertionError, match=r"dice that showed \[8\]"):
        always_hits()
