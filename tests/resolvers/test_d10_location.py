from fractions import Fraction as F
from itertools import pairwise

import attrs
import pytest
from resolvers.worked import DATA, box, gun, looked_up, under
from support import SHOT, WILD, rated, throw

import hulldown as hd

RULES = hd.resolver("d10-location")


def card(cell, to_hit=(3, 7, 11), listed=14, shell="aphe", **vehicle):
    ammo = {shell: {"penetration_mm": {500: 140}}}
    rows = {"to_hit": {550: to_hit}, "penetration": {shell: {500: listed}}}
    data = rated("d10-location", None, {"front": [cell] * 10, **vehicle}).data
    pack = {"guns": {"gun": {"ammo": ammo, "ratings": {"d10-location": rows}}}}
    return hd.resolver("d10-location", data=hd.load(pack, data=data))


def shot(range_m=860, **more):
    return hd.Shot("gun", "tank", range_m, **more)


def test_the_articles_shot():
    result = throw(RULES, SHOT, 3, 6, 3)
    assert result.outcome == "destroyed"
    assert "one hit\n" in result.explain()
    assert "14 - 3 = 11 against 9" in result.explain()


def test_the_example_pack(example):
    odds = hd.resolver("d10-location", data=example).odds(
        hd.Shot("example-gun", "example-tank", 860)
    )
    assert (odds["destroyed"], odds["immobilised"]) == (F(98397, 160000), F(4679, 40000))


def test_the_number_of_hits():
    rules, chances = card(99), [0, 0, 0, 0]
    for first in range(1, 11):
        for backup in range(1, 11):
            rolls = rules.resolve(
                shot(), hd.ScriptedDice([first, *[backup] * (first == 10), *[1] * 6])
            ).rolls
            chances[sum(roll.label == "location" for roll in rolls)] += F(1, 100)
    assert chances == [F(1, 5), F(2, 5), F(7, 20), F(1, 20)]


def test_the_backup_roll():
    assert card(99, [15]).odds(shot())["no_effect"] == F(1, 100)
    assert card(99, [16]).odds(shot())["no_shot"] == 1
    assert throw(card(99, [10, 16]), shot(), 10, 1, 1).outcome == "no_effect"  # none is due


@pytest.mark.parametrize(
    ("condition", "more"),
    [
        ("first-shot", 1),
        ("target-moved", 1),
        ("target-fast", 1),
        ("woods", 2),
        ("firer-full-move", 3),
    ],
)
def test_modifiers(condition, more):
    assert RULES.odds(attrs.evolve(SHOT, conditions=condition))["miss"] == F(2 + more, 10)


def test_past_the_last_of_either_row_there_is_no_shot():
    assert ["no_shot" in card(5).odds(shot(m)) for m in (1000, 1001)] == [False, True]
    short = rated("d10-location", {"to_hit": {100: [3]}})
    assert ["no_shot" in short.odds(shot(m)) for m in (200, 201)] == [False, True]


@pytest.mark.parametrize(
    ("shell", "cell", "least_die"),
    [
        ("aphe", 11, 3),
        ("aphe", {"cm": 11, "rounded": True}, 4),
        ("aphe", {"cm": 11, "sloped": True, "spaced": True}, 3),
        ("ap", {"cm": 11, "sloped": True}, 4),
        ("apcr", {"cm": 11, "sloped": True}, 5),
        ("apds", {"cm": 11, "sloped": True}, 4),
        ("heat", {"cm": 13, "sloped": True}, 2),
        ("heat", {"cm": 10, "spaced": True}, 4),
        ("he", 14, 4),
    ],
)
@WILD
def test_kinds_of_armour_against_kinds_of_shell(shell, cell, least_die):
    outcomes = [
        throw(card(cell, shell=shell), shot(ammo=shell), 3, 6, die).outcome for die in range(1, 7)
    ]
    assert outcomes == ["no_effect"] * (least_die - 1) + ["destroyed"] * (7 - least_die)


def test_a_track_immobilises_and_a_kill_ends_the_shot():
    assert throw(card(1), shot(), 7, 1, 6, 4, 6).state == hd.UnitState(immobilised=True)
    assert throw(card(1), shot(), 7, 1, 6, 2, 6).state == hd.UnitState(
        immobilised=True, destroyed=True
    )
    assert throw(card(1), shot(), 7, 2, 6).outcome == "destroyed"


def test_hull_down_only_the_turret_counts_and_each_card_says_where_it_is():
    def counts(rules):
        results = {n: throw(rules, shot(conditions="hull-down"), 3, n, 6) for n in range(1, 11)}
        return [n for n, result in results.items() if result.outcome != "no_effect"]

    assert counts(card(1, cupola=9, turret_top=2, hull_top=1)) == [8, 9, 10]
    assert counts(card(1, locations=["hull"] * 6 + ["turret"] * 4)) == [7, 8, 9, 10]


def test_a_better_die_or_a_stronger_shell_never_does_worse():
    for bands in RULES.table.variable_penetration.values():
        left = [[listed - loss for loss in bands.reached(listed)] for listed in range(40)]
        assert all(row == sorted(row) for row in left)
        assert all(a <= b for pair in pairwise(left) for a, b in zip(*pair, strict=True))
        assert max(bands.reached(4)) <= 2


def test_penetration_worked_by_hand():
    def row(shell):
        return dict(under("d10-location").rate_gun("long", shell).penetration[shell])

    # At 200 m, 145 mm is rounded down; at 350 m, 137.5 goes to the nearest. Past 1,000 m, 105 mm
    # loses 15% a kilometre, as far as the 2,000 m that the round reaches.
    assert list(row("aphe")) == [75, 100, 175, 250, 375, 500, 625, 750, 875, 1000]
    assert list(row("aphe").values()) == [14, 14, 14, 13, 12, 11, 10, 10, 9, 9]
    # APCR loses 50% a kilometre.
    assert list(row("apcr").values()) == [21, 21, 19, 18, 15, 12, 11, 9, 8, 6, 3, 0]
    assert list(row("heat").values()) == [9] * 12


def test_a_row_ends_with_what_the_round_pierces_at_its_longest_range():
    data = hd.load({"guns": {"long": {"ammo": {"apcr": {"max_range_m": 600}}}}}, data=DATA)
    row = hd.resolver("d10-location", data=data).rate_gun("long", "apcr").penetration["apcr"]
    assert dict(row) == {75: 21, 100: 21, 175: 19, 250: 18, 375: 16}  # 168 mm at 600 m


@pytest.mark.parametrize(
    ("more", "to_hit", "listed", "losses"),
    [  # 860 m is 430 mm
        ({}, (4, 8, 12), 11, (5, 4, 3, 2, 2, 1, 0)),  # 130 mm at 500 m takes the row from 105
        ({"ammo": "apcr"}, (4, 8, 12), 12, (5, 4, 3, 2, 2, 1, 0)),  # the first round's row
        ({"ammo": "heat"}, (8, 14), 9, (2, 2, 1, 1, 0, 0, 0)),  # slow shells take the worst row
        ({"ammo": "he"}, (4, 8, 12), 3, (1, 1, 1, 0, 0, 0, 0)),  # HE is aimed as shot is
        ({"gun": "small"}, (6, 11), 4, (2, 1, 1, 1, 0, 0, 0)),  # 43 mm, less 7.5%
    ],
)
def test_a_shot_worked_by_hand(more, to_hit, listed, losses):
    keys = "to_hit listed_penetration losses"
    found = looked_up(under("d10-location"), keys, range_m=860, **more)
    assert found == [str(to_hit).strip("()"), listed, str(losses).strip("()")]


@pytest.mark.parametrize(("mm", "needed"), [(34, 11), (35, 10), (65, 6), (105, 6), (145, 5)])
def test_each_row_to_hit_starts_at_its_figure(mm, needed):
    assert looked_up(RULES, "needed", gun(mm), "lorry", 1200) == [needed]


def test_a_card_worked_by_hand():
    rated = under("d10-location").rate_vehicle("tank")
    for face, (hull, turret) in {
        "front": ("10 sloped", "7 rounded"),
        "side": ("3 spaced", "6"),
        "rear": ("2", "3"),
    }.items():
        expected = ["2", hull, hull, "2", hull, hull, hull, turret, turret, turret]
        assert list(map(str, getattr(rated, face))) == expected
        steps = under("d10-location").odds(hd.Shot("tank", "tank", 400, aspect=face)).steps
        assert {step.value for step in steps if step.key == "card"} == set(expected)


@pytest.mark.parametrize(
    ("plate", "track", "hull"),
    [
        (14, "1", "1"),
        (15, "2", "2"),
        ({"mm": 35, "slope": 44}, "2", "5"),
        ({"mm": 35, "slope": 45}, "2", "5 sloped"),
        ({"mm": 30, "slope": 45}, "2", "4"),  # too thin to turn a shot
    ],
)
def test_a_cell_worked_by_hand(plate, track, hull):
    assert list(map(str, RULES.rate_vehicle(box(plate)).front[:2])) == [track, hull]


def test_location_7_is_turret_on_a_big_one():
    plates = {"front": 90, "side": 90}
    for big, part, cm in ((False, "hull", 3), (True, "turret", 9)):
        rated = RULES.rate_vehicle(box(30, turret=plates, big_turret=big))
        assert (rated.locations[5:8], rated.front[6].cm) == (("hull", part, "turret"), cm)
    own = {"d10-location": {"locations": ["turret"] + ["hull"] * 9}}
    rated = RULES.rate_vehicle(box(30, turret=plates, big_turret=True, ratings=own))
    assert [cell.cm for cell in rated.front] == [9] + [3] * 9
    assert RULES.rate_vehicle("kv-2").locations[6] == "turret"


def test_a_gun_has_no_tracks():
    shot = hd.Shot("panther", "de-75-pak", 860, ammo="he")
    assert throw(RULES, shot, 3, 1, 1).outcome == "destroyed"


def test_a_round_that_beats_a_plate_by_three_tenths_can_pierce_it_at_any_range():
    # A column is at its worst just past the one before. Slope and spacing are charged apart.
    cells = {
        (vehicle.plate(face, turret=turret).effective_mm, cell.cm, cell.rounded)
        for vehicle in RULES.data.vehicles.values()
        if not vehicle.stand
        for face in ("front", "side", "rear")
        for turret in (False, True)
        for cell in [getattr(RULES.rate_vehicle(vehicle), face)[9 if turret else 1]]
    }
    for entry in RULES.data.guns.values():
        for shell, ammo in entry.ammo.items():
            rated = RULES.rate_gun(entry, shell)
            assert RULES.metres(max(rated.to_hit)) >= ammo.max_range_m, (entry.id, shell)
            for (near, _), (_, listed) in pairwise([(0, 0), *rated.penetration[shell].items()]):
                if RULES.metres(near) < ammo.max_range_m:
                    beaten = int(ammo.at(RULES.metres(near)) / F(13, 10))
                    losses = RULES.table.variable_penetration[shell].reached(listed)
                    proof = [
                        mm
                        for mm, cm, rounded in cells
                        if mm <= beaten and listed - losses[6 - rounded] < cm
                    ]
                    assert proof == [], (entry.id, shell, near)


def test_a_panther_still_kills_a_sherman_past_2000_m():
    at, past = (RULES.odds(SHOT.but(range_m=m))["destroyed"] for m in (2000, 2010))
    assert at >= past > at / 2


def test_a_row_for_a_round_that_the_gun_lacks_is_refused():
    def load(id, shell, **more):
        ratings = {"d10-location": {"penetration": {shell: {500: 9}}}}
        hd.load({"guns": {id: {"ratings": ratings, **more}}})

    with pytest.raises(hd.DataError, match=r"de-75-l48: nothing reads .* for ap; rename .* aphe"):
        load("de-75-l48", "ap")
    with pytest.raises(hd.DataError, match=r"mine: nothing reads .* for heat"):
        load("mine", "heat", based_on="uk-2pdr")
    # These load. The last leaves a row of ours unread.
    load("de-75-l48", "apcr")
    load("uk-2pdr", "heat", ammo={"heat": {"penetration_mm": {500: 90}}})
    hd.load({"guns": {"de-75-l70": {"ammo": {"aphe": None}}}})
