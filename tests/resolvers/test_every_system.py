"""One suite over every registered resolver."""

import re

import attrs
import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import SHOT, SYSTEMS, brute_force

import hulldown as hd
from hulldown import testing

DATA = hd.load()
RULES = {name: hd.resolver(name) for name in hd.resolver_names()}
every_system = pytest.mark.parametrize("name", RULES)
WORN = hd.UnitState(suppressions=1, hits=1, damage=80, immobilised=True)


def test_the_seven_come_first():
    assert hd.resolver_names()[:7] == SYSTEMS


@every_system
@pytest.mark.parametrize("state", [None, WORN])
@pytest.mark.parametrize(
    "shot",
    [  # small pools for tanks, and at most two hits for d10-location
        hd.Shot("ha-go", "sdkfz-222", 390, conditions="first-shot"),
        hd.Shot("panzer-2b", "lorry", 210, aspect="rear", conditions=["hull-down", "woods"]),
    ],
)
def test_playing_every_sequence_of_faces_adds_up_to_the_odds(name, shot, state):
    shot = shot.but(ammo=DATA.vehicle(shot.firer).guns[0].shell)  # HE has too many dice to walk
    odds = RULES[name].odds(shot, state)
    assert len(odds) > 1
    assert (dict(odds), dict(odds.states)) == brute_force(RULES[name], shot, state)


@pytest.mark.parametrize("name", SYSTEMS)
@given(shot=testing.shots())
def test_icepool_agrees(name, shot):
    plan = RULES[name].plan_for(shot)
    assume(plan)
    assert oracle.ours(RULES[name].odds(shot)) == oracle.theirs(oracle.DIE_FOR[name](*plan))


@every_system
@given(shot=testing.shots(), state=testing.states(), seed=st.integers())
def test_odds_sum_to_one_and_a_seed_repeats(name, shot, state, seed):
    rules = RULES[name]
    odds = rules.odds(shot, state)
    assert sum(odds.values()) == sum(odds.states.values()) == 1
    assert rules.resolve(shot, hd.RandomDice(seed), state) == rules.resolve(
        shot, hd.RandomDice(seed), state
    )


@every_system
def test_every_entry_and_round_works(name):
    shots = [hd.Shot(id, id, 20) for id, vehicle in DATA.vehicles.items() if vehicle.guns]
    shots += [
        hd.Shot(id, "ha-go", 20, ammo=shell) for id, gun in DATA.guns.items() for shell in gun.ammo
    ]
    shots += [
        hd.Shot("tiger-2", id, 100) for id, vehicle in DATA.vehicles.items() if not vehicle.stand
    ]
    hopeless = [shot for shot in shots if "no_shot" in RULES[name].odds(shot)]
    assert all(name == "spearhead" and shot.firer == shot.target for shot in hopeless)


@every_system
@pytest.mark.parametrize(
    ("shot", "state", "reason"),
    [
        (SHOT, hd.UnitState(destroyed=True), "already destroyed"),
        (hd.Shot("matilda-1", "panzer-1", 50), hd.UnitState(hits=1), "has no gun"),
    ],
)
def test_no_shot_has_a_reason_and_throws_no_dice(name, shot, state, reason):
    result = RULES[name].resolve(shot, hd.ScriptedDice([]), state)
    assert (result.outcome, result.state, result.rolls) == ("no_shot", state, ())
    assert reason in result.explain()
    assert dict(RULES[name].odds(shot, state)) == {"no_shot": 1}


@pytest.mark.parametrize("name", SYSTEMS)
@given(shot=testing.shots(), dice=testing.dice())
def test_an_explanations_modifiers_add_up_and_it_shows_each_die(name, shot, dice):
    result = RULES[name].resolve(shot, dice)
    rows = result.table().rows
    for place, (step, total, _) in enumerate(rows):
        if re.match("= needed for .* hit", step):  # d10-location adds to a row of numbers
            steps = [(each.key, each.value) for each in result.steps]
            added = sum(value for key, value in steps if key == "modifier")
            listed = dict(steps)["to_hit"].split(", ")
            assert str(int(total) - added) in listed or "small mark" in str(result)
        elif step.startswith("= ") and re.match("[-+]", rows[place - 1][1]):  # the end of a sum
            first = max(n for n in range(place) if not re.match("[-+]", rows[n][1]) or n == 0)
            assert sum(int(number) for _, number, _ in rows[first:place]) == int(total)
    shown = [
        int(face) for _, faces, origin in rows if origin == "thrown" for face in faces.split(",")
    ]
    assert shown == [face for roll in result.rolls for face in roll.faces]


def test_an_option_never_passes_for_the_printed_rule():
    odds = hd.resolver("ap-ratio", small_shell_mm=70).odds(hd.Shot("somua-s35", "panzer-3d", 400))
    assert "user" in odds.origins
    assert str(odds).startswith("ap-ratio (small_shell_mm=70): ")


def test_an_explanation_names_what_is_ignored():
    shot = attrs.evolve(SHOT, conditions=["woods", "green", "target-fast"])
    for name, ignored in {"crossfire": "woods", "d10-location": "green"}.items():
        older = hd.resolver(name, data=hd.load(edition=3))
        assert f"{name} ignores: {ignored}." in older.resolve(shot).explain()
        assert "ignores" not in RULES[name].resolve(shot).explain()


# Not tanks, where the target's dice may hurt it; nor Table II, which has its own quirks.
@pytest.mark.parametrize("name", SYSTEMS[:-1])
@given(
    gun=testing.guns(),
    mm=st.integers(0, 200),
    extra=st.integers(1, 60),
    range_m=st.integers(0, 1500),
    aspect=st.sampled_from(hd.Aspect),
)
def test_more_armour_never_helps_the_firer(name, gun, mm, extra, range_m, aspect):
    def mean_shots(mm):
        data = hd.load({"vehicles": {"box": {"armour": {"hull": {"front": mm, "side": mm}}}}})
        shot = hd.Shot(gun, data.vehicles["box"], range_m, aspect=aspect)
        return hd.shots_to_kill(RULES[name], shot).mean

    assert mean_shots(mm) <= mean_shots(mm + extra)


@pytest.mark.parametrize("name", SYSTEMS)
@given(shot=testing.shots(), further=st.integers(1, 1000))
def test_more_range_never_helps_the_firer(name, shot, further):
    far = attrs.evolve(shot, range_m=shot.range_m + further)
    assert RULES[name].odds(far)["destroyed"] <= RULES[name].odds(shot)["destroyed"]


@pytest.mark.parametrize(
    ("name", "units", "metres"),
    [
        ("spearhead", 25, 2286),
        ("command-decision", 50, 2286),
        ("zone-damage", 32, 800),
        ("d10-location", 430, 860),
        ("tanks", 2.5, 500),
        ("ap-ratio", 7, 7),
    ],
)
def test_table_units(name, units, metres):
    assert RULES[name].metres(units) == metres


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("crosfire", {}, "did you mean crossfire"),
        ("zone-damage", {"zone_bonus": 3}, "did you mean zone3_bonus"),
        ("zone-damage", {"zone3_bonus": True}, "zone3_bonus: expected a whole number"),
        ("tanks", {"damage": 2}, "true or false"),
        ("tanks", {"modifiers": {"smoke": 1}}, "unknown condition"),
        ("tanks", {"ratings": "derive"}, "did you mean derived"),
        ("tanks", {"data": "pack.yaml"}, "hulldown.load"),
    ],
)
def test_bad_set_ups_are_refused(name, options, message):
    with pytest.raises(hd.HulldownError, match=message):
        hd.resolver(name, **options)
