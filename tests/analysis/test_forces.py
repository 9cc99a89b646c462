"""What a fight takes, refuses and shows, and how it is simulated."""

import gc
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib import pyplot
from support import kill, plug_in, rated

import hulldown as hd
from hulldown.dice import runs
from hulldown.fights.solver import Rounds

OLD = hd.load(edition=1)
CROSSFIRE = hd.resolver("crossfire", data=OLD)
ALLIES, PANTHERS = {"sherman": 4, "firefly": 1}, {"panther": 3}
DEADLY = hd.resolver(plug_in(lambda state, dice: kill(state)))


def certain(found):
    (ending,) = (ending for ending, chance in found.items() if chance == 1)
    return ending, *found.mean_losses.values(), found.mean_rounds


@pytest.mark.parametrize("how", [{}, {"runs": 3}])
@pytest.mark.parametrize(
    ("first", "second", "terms", "expected"),
    [
        (3, 5, {}, ("second", 3, 3, 1)),
        (3, 3, {}, ("both", 3, 3, 1)),
        (3, 5, {"order": "alternate"}, ("second", 3, 4, 2)),
        (3, 4, {"order": "alternate"}, ("first", 1, 4, 2)),
        (3, 5, {"order": "alternate", "rounds": 1}, ("undecided", 2, 3, 1)),
        (3, 5, {"rounds": 0}, ("undecided", 0, 0, 0)),
        (3, hd.Force({"panther": 6}, breaks_at=50), {"order": "alternate"}, ("first", 0, 3, 1)),
        (3, hd.Force({"panther": 7}, breaks_at=50), {"order": "alternate"}, ("second", 3, 3, 1)),
        (4, hd.Force({"panther": 6}, breaks_at=50), {}, ("both", 4, 4, 1)),
        (1, [("panther", hd.UnitState(abandoned=True))], {}, ("first", 0, 1, 0)),
    ],
)
def test_the_order_of_fire_where_every_shot_kills(first, second, terms, expected, how):
    second = {"panther": second} if isinstance(second, int) else second
    assert certain(hd.fight(DEADLY, {"sherman": first}, second, **terms, **how)) == expected


def test_a_force_may_be_given_in_any_form():
    sherman, fresh = OLD.vehicle("sherman"), hd.UnitState()
    expected = hd.fight(CROSSFIRE, {"sherman": 2}, ["panther"], 800).records()
    for force in (
        ["sherman", "M4A1 Sherman"],
        (sherman, ("sherman", fresh)),
        iter(["sherman"] * 2),
        {sherman: np.int64(2)},
        {("sherman", fresh): 2.0},
        hd.Force(["sherman"] * 2),
    ):
        assert hd.fight(CROSSFIRE, force, "panther", np.array([800.0])).records() == expected


def test_conditions_describe_the_force_that_has_them():
    rules = hd.resolver("command-decision", data=OLD, modifiers={"hull-down": -2, "green": -1})

    def chance(**conditions):
        forces = (hd.Force("sherman", conditions.get(side, ())) for side in ("first", "second"))
        return hd.fight(rules, *forces, 300)["first"]

    assert chance(second="hull-down") < chance() < chance(first="hull-down")
    assert chance(first="green") < chance() < chance(second="green")


def test_what_a_condition_implies_describes_the_same_force():
    data = hd.load({"conditions": {"dug-in": {"of": "firer", "implies": "hull-down"}}}, edition=1)
    rules = hd.resolver("d10-location", data=data)
    dug_in, hull_down, plain = (
        hd.fight(rules, hd.Force("panzer-4h", held), "t-34-85")
        for held in ("dug-in", "hull-down", ())
    )
    assert dug_in == hull_down != plain


def test_the_best_round_is_named():
    rules = hd.resolver("d10-location", data=OLD)
    best = rules.odds(hd.Shot("sherman-e8", "panther", 300, ammo="best")).ammo
    assert best != rules.odds(hd.Shot("sherman-e8", "panther", 300)).ammo
    found, named = (
        hd.fight(rules, hd.Force("sherman-e8", ammo=a), "panther", 300) for a in ("best", best)
    )
    assert found == named and f"fires {best.upper()} at Panther" in str(found)


def test_a_closing_range_brings_a_gun_into_reach():
    rules = rated("spearhead", gun={"range": 1, "attack": 20})
    far = hd.fight(rules, "tank", "tank", [5000, 5000, 5000], rounds=5)
    closing = hd.fight(rules, "tank", "tank", [5000, 5000, 10])
    assert far["undecided"] == 1
    assert closing.mean_rounds == pytest.approx(2 + hd.fight(rules, "tank", "tank", 10).mean_rounds)


@pytest.mark.parametrize(
    ("force", "message"),
    [
        ([], "from 1 to 1,000 units, and this has none"),
        ({}, "has none"),
        *(({"panther": n}, "count of 'panther' is .* 1 to 1,000") for n in (0, 2.5, 10**6, True)),
        ({"panther": 600, "tiger-1": 600}, "has more"),
        (iter(lambda: "panther", None), "has more"),
        (["pantherr"], "pantherr.*did you mean panther"),
        ([("panther", 3)], "give counts as"),
        ({"panther", "tiger-1"}, "give a list"),
        (None, "a unit is a name"),
        (hd.Force("panther", ["green", "veteran"]), "green and veteran cannot both hold"),
        (hd.Force("panther", "hul-down"), "did you mean hull-down"),
        (hd.Force(["panther", "panzer-2b"], ammo="apds"), "force, panther: .*apds"),
        (["heavy-tank"], "force, heavy-tank: "),
    ],
)
def test_a_bad_force_is_refused_with_its_side(force, message):
    with pytest.raises(hd.ShotError, match=f"^the second (?=force).*{message}"):
        hd.fight(CROSSFIRE, "sherman", force)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"range_m": -1}, "range"),
        ({"range_m": []}, "no ranges"),
        ({"range_m": {800, 400}}, "give a list"),
        ({"range_m": range(10**9)}, "at most 100 ranges"),
        ({"order": "alternating"}, "did you mean alternate"),
        ({"aim": "focused"}, "did you mean focus"),
        ({"aim": lambda firer, choices: 0}, "returns one of the choices, not 0"),
        ({"rounds": 1.5}, "whole numbers"),
        ({"runs": 0}, "runs is a whole number"),
        ({"executor": ThreadPoolExecutor}, "executor is a"),
        ({"seed": [1]}, "a seed is"),
    ],
)
def test_bad_terms_are_refused(terms, message):
    with pytest.raises(hd.HulldownError, match=message):
        hd.fight(CROSSFIRE, ALLIES, PANTHERS, **terms)


@pytest.mark.parametrize("breaks_at", [0, 0.5, 101, "half", True, float("nan")])
def test_a_break_point_is_a_percentage(breaks_at):
    with pytest.raises(hd.ShotError, match="percentage from 1 to 100"):
        hd.Force("panther", breaks_at=breaks_at)


def fireflies_first(firer, choices):
    return max(choices, key=lambda enemy: enemy.entry.id == "firefly")


def test_an_aim_of_ones_own_is_simulated():
    found = hd.fight(CROSSFIRE, ALLIES, PANTHERS, aim=fireflies_first, seed=1)
    assert (found.solved, found.runs) == (False, 2000)
    low, high = found.interval("first")
    listed_first = hd.fight(CROSSFIRE, {"firefly": 1, "sherman": 4}, PANTHERS, aim="focus")
    assert low < listed_first["first"] < high
    assert high < hd.fight(CROSSFIRE, ALLIES, PANTHERS, aim="focus")["first"]


def test_one_seed_gives_one_answer_on_any_executor(monkeypatch):
    def simulated(seed, executor=None, aim="spread"):
        rules = hd.resolver("spearhead", data=OLD, rally_on=4)
        found = hd.fight(rules, ALLIES, PANTHERS, aim=aim, runs=90, seed=seed, executor=executor)
        return found.records()

    serial = simulated(5)
    assert serial != simulated(-5)
    monkeypatch.setattr(runs, "_BATCH", 20)
    with ThreadPoolExecutor(3) as pool:
        assert simulated(5, pool) == serial
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert simulated(5, pool) == serial
        with pytest.raises(hd.ShotError, match="top of a module"):
            simulated(5, pool, lambda firer, choices: choices[0])


@pytest.mark.parametrize(
    ("system", "count", "aim"), [("crossfire", 100, "focus"), ("command-decision", 12, "spread")]
)
def test_a_big_fight_is_simulated_and_says_so(system, count, aim, monkeypatch):
    monkeypatch.setattr("hulldown.fights.fight.DEFAULT_RUNS", 50)
    force = {"panzer-4h": count}
    found = hd.fight(hd.resolver(system), force, force, aim=aim)
    assert not found.solved and "too big to solve" in str(found)
    assert "simulated in 50 runs" in found._repr_html_()
    assert "simulated in 50 runs" in found.plot().get_title()
    assert {row["method"] for row in found.records()} == {"simulated"}
    assert len(found.table().rows) <= 28
    pyplot.close()


def test_memory_does_not_grow_with_the_runs(monkeypatch):
    blocks, play = [], runs._play_batch

    def watched(*job):
        gc.collect()
        blocks.append(sys.getallocatedblocks())
        return play(*job)

    monkeypatch.setattr(runs, "_play_batch", watched)
    hd.fight(CROSSFIRE, ALLIES, PANTHERS, runs=600, seed=1)
    assert blocks[-1] - blocks[2] < 100  # over 300 fights


def test_a_progress_bar_may_be_asked_for(capsys):
    hd.fight(CROSSFIRE, ALLIES, PANTHERS, runs=3, progress=True)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize("how", [{}, {"runs": 50}])
def test_a_fight_is_a_frozen_value(how):
    found = hd.fight(CROSSFIRE, ALLIES, hd.Force(PANTHERS, "hull-down"), **how)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), str(copy), copy.losses) == (
        found,
        hash(found),
        str(found),
        found.losses,
    )
    with pytest.raises(AttributeError):
        found.runs = 1
    with pytest.raises(KeyError, match="did you mean first"):
        found.interval("frist")
    with pytest.raises(KeyError):
        found.losses["second"][4]


def test_only_the_certain_shows_as_certain():
    found = hd.fight(CROSSFIRE, {"panther": 40}, "sherman")
    assert found["first"] == 1 and found["second"] > 0
    assert "100%" not in str(found)


def test_the_plot_has_a_bar_for_each_loss():
    found = hd.fight(CROSSFIRE, ALLIES, PANTHERS)
    heights = [bar.get_height() / 100 for bar in found.plot().patches]
    assert heights == pytest.approx([p for side in found.losses.values() for p in side.values()])
    pyplot.close()


def test_a_long_fight_that_cannot_be_afforded_is_given_up_early(monkeypatch):
    fought, step = [], Rounds.step
    monkeypatch.setattr(Rounds, "step", lambda self, phase: fought.append(step(self, phase)))
    monkeypatch.setattr("hulldown.fights.solver.MOST_SOLVER_WORK", 2_000_000)
    monkeypatch.setattr("hulldown.fights.fight.DEFAULT_RUNS", 5)
    rules, forces = hd.resolver("zone-damage", data=OLD), ({"sherman": 10}, {"panther": 10})
    assert not hd.fight(rules, *forces, rounds=100).solved
    given_up = len(fought)
    assert hd.fight(rules, *forces, rounds=given_up + 2).solved  # so there was work to spare
