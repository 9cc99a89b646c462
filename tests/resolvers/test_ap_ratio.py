from fractions import Fraction as F

import pytest
from resolvers.worked import box, looked_up, under
from support import SHOT, brute_force, throw

import hulldown as hd

RULES = hd.resolver("ap-ratio")
FORMULA = hd.resolver("ap-ratio", ratings="derived")
HULL_ONLY = hd.resolver("ap-ratio", turret_on={"front": 0})

# Table II, with its three misprints repaired. The PzJg I is the small target.
ALLIED = """
               fr-47-l34  fr-37-l33  fr-37-l21  uk-2pdr
panzer-38t     11/11      9/9        4/4        9/9
panzer-35t     11/11      9/10       4/10       9/9
panzer-3d      10/10      7/7        3/3        9/9
panzer-4d      10/11      7/10       2/4-8      9/9
panzer-2b      10/11      7/10       2/10       9/9
panzerjager-1  11/11      10/10      10/10      9/9
"""
GERMAN = """
               cz-47-l43  de-37-l45  de-75-l24  de-88-l56  de-20-l55
somua-s35      4-10/5-10  2-4/2-4    5-10/9-10  11/11      2/2
hotchkiss-h35  8-10/5-10  3-7/3-6    9-11/8-11  11/11      2/2
hotchkiss-h39  7-10/5-10  3-7/3-6    8-11/8-11  11/11      2/2
char-b1-bis    4-2/5-3    2/2        5-3/8-3    11/11      2/2
matilda-1      3/3        2/2        4-5/4-5    11/11      2/2
matilda-2      2/2        2/2        2/2        11/11      2/2
a10            11/11      9/9        11/11      11/11      2/2
panzerjager-1  11/11      10/10      11/11      11/11      10/10
"""


def cells(chart):
    guns, *rows = map(str.split, chart.strip().splitlines())
    return [(gun, row[0], cell) for row in rows for gun, cell in zip(guns, row[1:], strict=True)]


TABLE_II = cells(ALLIED) + cells(GERMAN)


def written(rules, gun, target):
    return rules.kill_scores(gun, target).rows[0][1]


def kills(odds):
    return odds["destroyed"], odds["immobilised"]


@pytest.mark.parametrize(("gun", "target", "cell"), TABLE_II)
def test_every_cell_of_table_ii_is_played_and_printed(gun, target, cell):
    front, flank = (side.split("-") for side in cell.split("/"))
    for aspect, scores in (("front", front), ("right", flank), ("rear", flank)):
        shot = hd.Shot(gun, target, 400, aspect=aspect)
        for location, score in ((1, int(scores[0])), (6, int(scores[-1]))):
            dice = score // 2, score - score // 2
            assert throw(RULES, shot, location, *dice, 6).outcome == "immobilised"
    assert written(RULES, gun, target) == cell


def test_the_formula_gives_25_of_the_38_cells_that_table_iii_covers():
    absent = {"uk-2pdr", "de-88-l56", "matilda-1", "matilda-2", "a10"}
    covered = [cell for cell in TABLE_II if not absent & set(cell)]
    assert len(covered) == 38
    assert sum(written(FORMULA, gun, target) == cell for gun, target, cell in covered) == 25


def test_somua_at_a_panzer_iv():
    odds = RULES.odds(hd.Shot("somua-s35", "panzer-4d", 650))
    assert kills(odds) == (F(13, 18), F(1, 9))
    assert sum(p for state, p in odds.states.items() if state.abandoned) == F(7, 162)


def test_somua_at_a_panzer_iii_by_the_formula():
    result = throw(FORMULA, hd.Shot("somua-s35", "panzer-3d", 500), 3, 4, 5)
    assert ("hull kill score: AP ratio 1.406", "10", "printed") in result.table().rows
    assert kills(FORMULA.odds(result.shot)) == (F(5, 6), F(1, 12))


@pytest.mark.parametrize(
    ("rules", "firer", "target", "range_m", "aspect", "expected"),
    [
        (RULES, "de-37-l45", "somua-s35", 500, "front", (F(1, 18), F(7, 108))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 230, "front", (F(5, 18), F(5, 36))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 240, "front", (F(5, 18), F(5, 36))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 240.5, "front", (F(1, 12), F(1, 12))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 500, "front", (F(1, 12), F(1, 12))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 600, "front", (0, F(1, 36))),
        (HULL_ONLY, "de-37-l45", "somua-s35", 701, "front", (0, 0)),
        (RULES, "panzer-2b", "matilda-2", 200, "front", (F(1, 12), F(1, 12))),
        (RULES, "de-37-l45", "char-b1-bis", 400, "left", (F(5, 72), F(2, 27))),
        (RULES, "de-37-l45", "char-b1-bis", 400, "right", (0, F(1, 36))),
        (RULES, "de-88-l56", "a10", 100, "front", (1, 0)),
    ],
)
def test_checks(rules, firer, target, range_m, aspect, expected):
    assert kills(rules.odds(hd.Shot(firer, target, range_m, aspect=aspect))) == expected


@pytest.mark.parametrize(
    ("mm", "score"),
    [
        (31.9, 2),
        (32, 3),
        (36, 4),
        (38, 5),
        (41.9, 5),
        (42, 7),
        (44, 8),
        (48, 9),
        (52, 10),
        (60, 11),
    ],
)
def test_a_band_includes_its_lower_edge(mm, score):
    gun = {"calibre_mm": 41, "ammo": {"aphe": {"penetration_mm": {500: mm}}}}
    box = {"armour": {"hull": {"front": 40, "side": 40}}}
    rules = hd.resolver("ap-ratio", data=hd.load({"guns": {"g": gun}, "vehicles": {"v": box}}))
    assert written(rules, "g", "v") == f"{score}/{score}"


@pytest.mark.parametrize(
    ("aspect", "conditions", "span"),
    [
        ("front", (), 2),
        ("rear", (), 2),
        ("left", (), 1),
        ("front", "hull-down", 5),
        ("side", "hull-down", 4),
    ],
)
def test_the_turrets_span(aspect, conditions, span):
    shot = hd.Shot("uk-2pdr", "panzer-3d", 400, aspect=aspect, conditions=conditions)
    assert throw(RULES, shot, span, 4, 5, 6).state == hd.UnitState(turret_disabled=True)
    assert throw(RULES, shot, span + 1, 4, 5, 6).state == hd.UnitState(immobilised=True)


@pytest.mark.parametrize(
    ("location", "crew", "goes"), [(1, 3, True), (1, 4, False), (6, 2, True), (6, 3, False)]
)
def test_the_crew_rolls_on_each_immobilisation(location, crew, goes):
    stopped = hd.UnitState(immobilised=True, turret_disabled=True)
    result = throw(RULES, hd.Shot("uk-2pdr", "panzer-3d", 400), location, 4, 5, crew, state=stopped)
    assert (result.outcome, result.state.abandoned) == ("immobilised", goes)


@pytest.mark.parametrize("range_m", [100, 900])
@pytest.mark.parametrize("target", ["panzer-2b", "char-b1-bis"])
def test_the_char_b1s_he_gun(range_m, target):
    def odds(*conditions):
        shot = hd.Shot(
            "char-b1-bis", target, range_m, aspect="left", gun="fr-75-he", conditions=conditions
        )
        return RULES.odds(shot)

    assert kills(odds()) == (F(6, 36), F(9, 36))
    assert odds("target-moved")["no_shot"] == odds("target-fast")["no_shot"] == 1


def test_what_sets_table_ii_aside():
    # 45/32 is in the 1.3 band: 10, less 1 as the 47 mm is now a small shell.
    assert written(hd.resolver("ap-ratio", small_shell_mm=70), "fr-47-l34", "panzer-3d") == "9/8-10"
    apcr = hd.Shot("de-37-l45", "somua-s35", 400, ammo="apcr")
    assert "Table II" not in RULES.resolve(apcr).explain()


@pytest.mark.parametrize(("lender", "hit"), [("command-decision", F(7, 10)), ("tanks", F(1, 2))])
def test_a_borrowed_roll_to_hit(lender, hit):
    rules = hd.resolver("ap-ratio", to_hit=lender)
    odds = rules.odds(SHOT)
    assert (odds["miss"], odds["destroyed"]) == (1 - hit, hit * F(13, 18))
    assert (dict(odds), dict(odds.states)) == brute_force(rules, SHOT)
    assert "starts from a hit" not in str(odds)
    assert rules.rate_gun("fr-75-he", "he").kill_score == 6


def test_each_of_several_borrowed_hits_has_its_kill_roll():
    rules, survives = hd.resolver("ap-ratio", to_hit="d10-location"), F(5, 18)
    hits = {1: F(2, 5), 2: F(7, 20), 3: F(1, 20)}
    assert rules.odds(SHOT)["destroyed"] == sum(p * (1 - survives**n) for n, p in hits.items())
    result = throw(rules, SHOT, 7, 6, 4, 5, 6, 6, 6, 6)  # two hits: it stops, then no effect
    assert (result.outcome, result.state) == ("immobilised", hd.UnitState(immobilised=True))


@pytest.mark.parametrize("lender", ["spearhead", "zone-damage", "crossfire", "ap-ratio"])
def test_other_systems_have_no_roll_to_lend(lender):
    with pytest.raises(hd.DataError, match="no separate roll to hit"):
        hd.resolver("ap-ratio", to_hit=lender)


def test_only_a_system_that_starts_from_a_hit_borrows():
    with pytest.raises(hd.DataError, match="its own roll to hit"):
        hd.resolver("spearhead", to_hit="tanks")


@pytest.mark.parametrize(
    ("more", "turret", "hull"),
    [
        ({}, 11, 10),  # 130 over 70, and over 100
        ({"ammo": "apcr"}, 10, 10),  # 180; no explosive
        ({"ammo": "heat"}, 9, 4),  # 90
        ({"ammo": "he", "aspect": "left"}, 2, 3),  # 25 over 60, and over 30
        ({"gun": "small", "aspect": "left"}, 2, 8),  # 43, small and solid; never below 2
        ({"gun": "small", "aspect": "rear"}, 2, 8),  # the rear has the flank's armour
    ],
)
def test_worked_by_hand(more, turret, hull):
    assert looked_up(under("ap-ratio"), "turret_score hull_score", **more) == [turret, hull]


@pytest.mark.parametrize(
    ("range_m", "large", "small"),
    [(240, -2, -2), (241, 0, 0), (500, 0, 0), (501, 1, 2), (700, 1, 2), (701, 2, 3)],
)
def test_the_range_modifiers(range_m, large, small):
    found = [looked_up(under("ap-ratio"), "added", id, range_m=range_m) for id in ("long", "small")]
    assert found == [[large], [small]]


@pytest.mark.parametrize(
    ("target", "cell"),
    [  # Table II gives the 20 mm 10/10 against a small target; by Table I it pierces 25 mm.
        (box(19), "10/10"),
        (box({"mm": 19, "slope": 60}), "10/10"),
        (box(20), "8/8"),
        (box(19, turret={"front": 19, "side": 19, "rear": 20}), "9/9"),
        (box(20, ratings={"ap-ratio": {"small_target": True}}), "10/10"),
        (box(19, ratings={"ap-ratio": {"small_target": False}}), "9/9"),
    ],
)
def test_a_small_target_has_no_plate_of_20_mm_as_built(target, cell):
    assert written(RULES, "de-20-l55", target) == cell


def test_the_armoured_cars_and_half_tracks_of_1940_are_small_targets():
    cars = [
        vehicle
        for vehicle in RULES.data.vehicles.values()
        if vehicle.kind in ("armoured car", "half-track") and vehicle.year <= 1940
    ]
    assert len(cars) > 10
    assert {written(RULES, "de-20-l55", car) for car in cars} == {"10/10"}
    assert written(RULES, "de-20-l55", "puma") != "10/10"


def test_a_gun_is_never_merely_immobilised():
    # Table II gives 9 against a small target, and a small mark adds 6 to the roll.
    assert kills(RULES.odds(hd.Shot("uk-2pdr", "de-37-pak", 400))) == (F(3, 36), 0)


def test_short_lived_rounds_stop_short():
    def fires(ammo, range_m):
        return "no_shot" not in RULES.odds(hd.Shot("de-37-pak", "kv-1", range_m, ammo=ammo))

    assert [fires("heat", 200), fires("heat", 400)] == [True, False]
    assert [fires("apcr", 500), fires("apcr", 1000), fires("aphe", 1000)] == [True, False, True]


THICKER = {"armour": {"hull": {"front": 90}}}


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (
            {"vehicles": {"panzer-4d": THICKER}},
            "panzer-4d: .*Table II.* under fr-47-l34, ",
        ),
        ({"vehicles": {"panhard-178": THICKER}}, "panhard-178: .*small_target: false"),
    ],
)
def test_a_correction_that_an_older_table_ii_overrides_gets_a_warning(pack, message):
    with pytest.warns(UserWarning, match=message):
        hd.load(pack, edition=3)


@pytest.mark.filterwarnings("ignore:(?!.*Table II).*taken as a correction")
def test_there_is_no_warning_once_the_correction_counts():
    def table(**keys):
        return {"tables": {"ap-ratio": keys}}

    french = ("fr-47-l34", "fr-37-l33", "fr-37-l21", "uk-2pdr")
    no_cells = table(chart={"scores": {id: {"panzer-4d": None} for id in french}})
    not_small = THICKER | {"ratings": {"ap-ratio": {"small_target": False}}}
    for pack, firer, target, cell in [
        ({"vehicles": {"panzer-4d": THICKER}} | no_cells, "fr-47-l34", "panzer-4d", "10-2/11"),
        (
            {"vehicles": {"panzer-4d": THICKER}} | table(small_shell_mm=40),
            *("fr-47-l34", "panzer-4d", "10-2/11"),
        ),
        ({"vehicles": {"panhard-178": not_small}}, "fr-47-l34", "panhard-178", "11-2/11"),
        ({"vehicles": {"panzer-4c": THICKER}}, "fr-47-l34", "panzer-4c", "10-2/11"),
        ({"vehicles": {"panzer-4d": {"year": 1938}}}, "fr-47-l34", "panzer-4d", "10/11"),
    ]:
        assert written(hd.resolver("ap-ratio", data=hd.load(pack)), firer, target) == cell


@pytest.mark.parametrize(("calibre", "small"), [(40.9, True), (41, False)])
def test_a_small_shell_is_under_the_calibre_and_not_at_it(calibre, small):
    gun = {"calibre_mm": calibre, "ammo": {"aphe": {"penetration_mm": {500: 60}}}}
    tank = {"armour": {"hull": {"front": 50, "side": 50}}}
    data = hd.load({"guns": {"gun": gun}, "vehicles": {"tank": tank}})
    rules = hd.resolver("ap-ratio", data=data)
    steps = {step.key: step.value for step in rules.odds(hd.Shot("gun", "tank", 600)).steps}
    # A ratio of 1.2 scores 9, and 600 m adds 1 to the roll. A small shell is 1 worse at each.
    assert (steps["hull_score"], steps["added"]) == ((8, 2) if small else (9, 1))
    assert ("small shell" in str(hd.cards(rules, "gun"))) == small


def test_the_88_of_table_ii_is_the_flak_gun_too():
    chart = RULES.table.chart
    assert chart.scores["de-88-flak"] == chart.scores["de-88-l56"]
    steps = RULES.odds(hd.Shot("de-88-flak", "matilda-2", 500)).steps
    assert [(s.value, s.origin) for s in steps if "Table II" in s.text] == [(11, "printed")] * 2
