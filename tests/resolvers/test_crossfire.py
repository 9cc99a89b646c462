from fractions import Fraction as F

import pytest
from resolvers.worked import box, gun, looked_up, under
from support import rated

import hulldown as hd

RULES = hd.resolver("crossfire")


@pytest.mark.parametrize(
    ("firer", "target", "more", "destroyed"),
    [
        ("su-76-field", "panzer-4h", {}, F(5, 18)),
        ("su-76-field", "panzer-4h", {"aspect": "rear"}, F(15, 36)),
        ("su-76-field", "panzer-4h", {"conditions": "veteran"}, F(15, 36)),
        ("su-76-field", "half-track", {}, F(7, 12)),
        (
            "kv-1",
            "panzer-3m",
            {"conditions": ["green", "firer-stationary", "target-fast"]},
            F(1, 6),
        ),
    ],
)
def test_checks(firer, target, more, destroyed):
    odds = RULES.odds(hd.Shot(firer, target, 1500, **more))
    assert dict(odds) == {"miss": 1 - destroyed, "destroyed": destroyed}


def test_double_one_always_misses_and_double_six_always_destroys():
    easy = hd.Shot("gun", "tank", 0, conditions=["veteran", "firer-stationary"])
    assert rated("crossfire", {"gun": 4}, {"arm": 0}).odds(easy)["miss"] == F(1, 36)
    hard = hd.Shot("gun", "tank", 0, conditions=["green", "target-fast"])
    assert rated("crossfire", {"gun": 9}, {"arm": 4}).odds(hard)["destroyed"] == F(1, 36)


def test_it_has_no_infantry_and_no_ranges():
    with pytest.raises(hd.ShotError, match="for vehicles"):
        RULES.odds(hd.Shot("kv-1", "infantry", 100))
    with pytest.raises(hd.ShotError, match="no ranges"):
        RULES.metres(3)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, [6, 3, 9]),  # 105 at 1,000 m, against 85 mm
        ({"gun": "huge", "firer": "huge"}, [4, 3, 7]),  # 250
        ({"ammo": "he", "aspect": "left"}, [8, 2, 10]),  # 25 against 45 + 10
        ({"gun": "small", "aspect": "rear"}, [8, 2, 10]),  # 43 or less; the rear counts as a flank
    ],
)
def test_worked_by_hand(more, expected):
    assert looked_up(under("crossfire"), "gun armour needed", **more) == expected


def test_each_band_starts_at_its_figure():
    for short in (0, 1):
        for value, total in {8: 25, 7: 45, 6: 65, 5: 130, 4: 190}.items():
            assert RULES.rate_gun(gun(total - short), "aphe").gun == value + short
        for face, edges in (("front", [5, 30, 55, 100]), ("side", [5, 35, 80])):
            for value, mm in enumerate(edges, 1):
                assert RULES.rate_vehicle(box(mm - short)).arm[face] == value - short


def test_spacing_on_hull_or_turret_adds_10_mm_once():
    def flank(mm, hull, turret):
        plates = {"front": 50, "side": {"mm": mm, "spaced": turret}}
        return RULES.rate_vehicle(box(50, {"mm": mm, "spaced": hull}, plates)).arm.side

    assert [flank(25, False, False), flank(25, True, False), flank(25, False, True)] == [1, 2, 2]
    assert flank(24, True, True) == 1


def test_a_firefly_is_no_tiger_ii():
    arms = [RULES.rate_vehicle(id).arm for id in ("firefly", "sherman", "tiger-2")]
    assert [(arm.front, arm.side) for arm in arms] == [(3, 2), (3, 2), (4, 3)]


def gun_step(rules, firer, **more):
    step = next(
        s for s in rules.odds(hd.Shot(firer, "tiger-2", 10, **more)).steps if s.key == "gun"
    )
    return step.value, step.origin


def test_a_given_gun_serves_the_armour_piercing_rounds_and_he_is_derived():
    rules = hd.resolver("crossfire")
    assert [gun_step(rules, "panzer-4h", ammo=a)[0] for a in ("aphe", "apcr", "he")] == [6, 6, 8]
    assert rules.odds(hd.Shot("panzer-4h", "tiger-2", 500, ammo="he"))["destroyed"] == F(1, 36)
    assert rules.rate_gun("de-75-l48", "he").gun == 8
    given = {"ratings": {"crossfire": {"gun": 5}}}
    rules = hd.resolver(
        "crossfire", data=hd.load({"guns": {"uk-3in-how": given, "de-75-l48": given}})
    )
    assert gun_step(rules, "uk-3in-how") == gun_step(rules, "panzer-4h") == (5, "user")


def test_a_gun_is_printed_only_for_what_the_article_names():
    rules = hd.resolver("crossfire")
    armed = [*rules.data.guns.values(), *(v for v in rules.data.vehicles.values() if v.guns)]
    printed = {each.id for each in armed if gun_step(rules, each)[1] == "printed"}
    assert printed == {"su-76-field", "kv-1", "panzer-3m", "panzer-4h"}
    assert gun_step(hd.resolver("crossfire", ratings="derived"), "kv-1") == (6, "derived")
