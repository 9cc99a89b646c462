"""Each row of `what_matters`, against the same fight set up afresh from a pack or by hand."""

from fractions import Fraction

import pytest
from matplotlib import pyplot
from support import ambush

import hulldown as hd

TERMS = {"range_m": [900, 600], "aim": "threat"}
FACES = "front", "side", "rear"
SCALES = Fraction(9, 10), Fraction(11, 10)
TROOP = hd.Force({"sherman": 2}, conditions={1: "target-moved", 2: []}, name="troop")
FLANK = hd.Force("firefly", arrives=2, strikes="side", name="flank")
PANZERS = hd.Force({"panzer-4h": 2}, conditions="hull-down", hidden=1)
CROSSFIRE = hd.resolver("crossfire")


def armour_pack(id, by):
    armour = hd.load().vehicle(id).armour
    parts = {
        part: {face: {"mm": float(getattr(getattr(armour, part), face).mm * by)} for face in FACES}
        for part in ("hull", "turret")
    }
    return {"vehicles": {id: {"armour": parts}}}


def penetration_pack(id, by):
    ammo = {
        shell: {"penetration_mm": {m: float(mm * by) for m, mm in round.penetration_mm.items()}}
        for shell, round in hd.load().guns[id].ammo.items()
    }
    return {"guns": {id: {"ammo": ammo}}}


def test_every_row_is_the_fight_with_that_one_thing_changed(rules):
    def wins(first=(TROOP, FLANK), second=PANZERS, pack=None, **terms):
        changed = hd.resolver(rules.name, data=hd.load({"edition": 2, **pack})) if pack else rules
        return hd.fight(changed, first, second, **TERMS | terms)["first"]

    def troop(count):
        return wins([TROOP.but(units={"sherman": count}), FLANK])

    as_it_is, tanks = wins(), ("sherman", "firefly", "panzer-4h")
    guns = [rules.data.vehicle(id).guns[0].id for id in tanks]
    expected = {
        **{("armour", id): [wins(pack=armour_pack(id, by)) for by in SCALES] for id in tanks},
        **{("penetration", g): [wins(pack=penetration_pack(g, by)) for by in SCALES] for g in guns},
        ("range", None): [wins(range_m=[810, 540]), wins(range_m=[990, 660])],
        ("numbers", "sherman"): [troop(1), troop(3)],
        ("numbers", "firefly"): [wins([TROOP]), wins([TROOP, FLANK, FLANK])],
        ("numbers", "panzer-4h"): [
            wins(second=PANZERS.but(units={"panzer-4h": n})) for n in (1, 3)
        ],
    }
    without = {
        "troop: target-moved": wins([TROOP.but(conditions=[]), FLANK]),
        "flank: arrives in round 2": wins([TROOP, FLANK.but(arrives=1)]),
        "flank: strikes the side": wins([TROOP, FLANK.but(strikes=None)]),
        "second force: hull-down": wins(second=PANZERS.but(conditions=[])),
        "second force: hidden for 1 round": wins(second=PANZERS.but(hidden=0)),
    }
    expected |= {("setting", of): [chance, as_it_is] for of, chance in without.items()}

    found = hd.what_matters(rules, [TROOP, FLANK], PANZERS, **TERMS)
    rows = {(row["what"], row["of"]): [row["less"], row["more"]] for row in found.records()}
    assert rows == {about: pytest.approx(both, abs=1e-9) for about, both in expected.items()}
    swings = [abs(more - less) for less, more in rows.values()]
    assert swings == sorted(swings, reverse=True)
    figures = [p for (what, _), ps in expected.items() if what[0] in "ap" for p in ps]
    band = pytest.approx((min(as_it_is, *figures), max(as_it_is, *figures)), abs=1e-9)
    assert found.chance == as_it_is and found.band == band
    compared = hd.compare_fights([TROOP, FLANK], PANZERS, resolvers=rules, bands=True, **TERMS)
    (row,) = compared.records()
    assert compared.bands[rules.name] == band and (row["band_low"], row["band_high"]) == band


def test_a_rating_that_is_given_outright_stands():
    shipped = hd.what_matters(hd.resolver("spearhead"), {"sherman": 4, "firefly": 1}, "panther")
    assert shipped["armour", "panther"].less > shipped["armour", "panther"].more
    pack = {"vehicles": {"panther": {"ratings": {"spearhead": {"defence": 6}}}}}
    rules = hd.resolver("spearhead", data=hd.load(pack))
    given = hd.what_matters(rules, {"sherman": 4, "firefly": 1}, "panther")
    assert given["armour", "panther"][:2] == (given.chance, given.chance)
    assert "No effect: armour of" in str(given)


def test_one_id_on_both_sides_has_a_row_for_each_and_a_last_unit_may_go():
    found = hd.what_matters(CROSSFIRE, "sherman", "sherman")
    assert found["numbers", "sherman (first)"].less == 0
    assert found["numbers", "sherman (second)"].less == 1


def test_a_simulation_is_marked_and_luck_is_no_effect():
    found = hd.what_matters(CROSSFIRE, {"sherman": 2}, "panzer-4h", runs=200)
    assert {row["method"] for row in found.records() if row["what"] == "range"} == {"simulated"}
    assert found["range", None][:2] == (found.chance, found.chance)  # Crossfire has no ranges
    assert "Simulated in 200 runs" in str(found)


def test_it_is_shown_as_html_and_as_a_tornado():
    british, germans = ambush()
    named = [germans[0].but(name="<b>$x^$</b>"), *germans[1:]]
    found = hd.what_matters(hd.resolver("tanks"), british, named, 800, aim="threat")
    assert "&lt;b&gt;" in found._repr_html_() and "<b>" not in found._repr_html_()
    ax = found.plot()
    ax.figure.canvas.draw()
    reach = [edge for bar in ax.containers for p in bar for edge in p.get_bbox().intervalx]
    chances = [100 * p for row in found.records() for p in (row["less"], row["more"])]
    assert (min(reach), max(reach)) == pytest.approx((min(chances), max(chances)))
    assert found.records()[0]["of"] in ax.get_yticklabels()[0].get_text()
    pyplot.close(ax.figure)


def test_an_option_that_a_fight_lacks_is_refused():
    with pytest.raises(hd.ShotError, match="did you mean rounds"):
        hd.what_matters(CROSSFIRE, "sherman", "panther", round=3)
    with pytest.raises(hd.ShotError, match="bands is True or False"):
        hd.compare_fights("sherman", "panther", bands="no")


@pytest.mark.parametrize("how", [{}, {"runs": 100, "seed": 2}])
def test_a_variant_is_skipped_only_if_it_would_give_the_same(rules, how):
    forces = "2 sherman, firefly", "2 panzer-4h, panther"
    for range_m in (280, 520, 900, 1090):
        swing = hd.what_matters(rules, *forces, range_m, **how)["range", None]
        fought = [hd.fight(rules, *forces, range_m * n // 10, **how)["first"] for n in (9, 11)]
        assert list(swing[:2]) == pytest.approx(fought, abs=1e-9)
