"""Ratings are made from known bands, which the fit must find. Its search meets brute force."""

import random
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import hulldown as hd
from hulldown.analysis.bands import best_bands
from hulldown.cli import main

DATA, FLAT = hd.load(), {0: 1}
ARMOUR = hd.Row({0: 0, 15: 1, 30: 3, 55: 5, 80: 6, 110: 9})
TANKS = [each for each in DATA.vehicles.values() if each.armour]
CLUB = {
    "scale": {"inches": 25},
    "gun": {
        "power": {"from": "penetration", "bands": FLAT},
        "reach": {"from": "penetration", "ranges": [16, 32], "bands": FLAT},
        "blast": {"from": "calibre", "bands": FLAT},
    },
    "vehicle": {"armour": {"from": "protection", "bands": FLAT}, "nerve": {"default": 2}},
    "rolls": {
        "kill": {
            "dice": "d20",
            "add": ["power", "reach", "blast", "-armour", "-nerve"],
            "results": {9: "miss", 10: "destroyed"},
        }
    },
}


def pack_of(vehicles=(), guns=()):
    def rated(entries):
        return {id: {"ratings": {"club": ratings}} for id, ratings in dict(entries).items()}

    return {
        "edition": 4,
        "systems": {"club": CLUB},
        "vehicles": rated(vehicles),
        "guns": rated(guns),
    }


def club(*packs, name="club"):
    return hd.resolver(name, data=hd.load(*packs))


def by_face(vehicles):
    return {
        v.id: {"armour": {f: ARMOUR.reached(v.protection_mm(f)) for f in ("front", "side")}}
        for v in vehicles
    }


@given(st.lists(st.tuples(st.integers(1, 6), st.sampled_from([1, 2, 3, 5])), min_size=1))
def test_no_rising_or_falling_bands_do_better(points):
    figures, ratings = (sorted(set(each)) for each in zip(*points, strict=True))

    def cost(rate):
        out = [abs(ratings.index(rate(mm)) - ratings.index(rating)) for mm, rating in points]
        return sum(out), sum(map(bool, out))

    every = [
        dict(zip(figures, path, strict=True))
        for order in (ratings, ratings[::-1])
        for path in combinations_with_replacement(order, len(figures))
    ]
    bands = best_bands(points)
    assert cost(bands.reached) == min(cost(path.get) for path in every)
    assert len({one < other for one, other in pairwise(bands.values())}) < 2


def test_an_edge_parts_two_figures_however_near():
    assert best_bands([(40, 1), (60, 2)]) == {0: 1, 50: 2}
    assert best_bands([(40, 1), (Fraction("40.5"), 2)]) == {0: 1, Fraction("40.2"): 2}


def test_bands_from_twenty_vehicles_rate_the_rest():
    pack = pack_of(by_face(shown := TANKS[::13]))
    found = hd.fit(club(pack))
    assert list(found) == ["armour"] and found["armour"].misses == []
    assert list(found["armour"].bands.values()) == list(ARMOUR.values())
    assert len(found["armour"].given) == 2 * len(shown)
    rules = club(pack, found.pack)
    met = [
        rules.rate_vehicle(v).armour.front == ARMOUR.reached(v.protection_mm("front"))
        for v in TANKS
    ]
    assert sum(met) > 0.85 * len(TANKS)
    assert "power is not fitted: too few guns give it outright; it takes 5, and 0 do." in str(found)


def test_the_score_is_of_ratings_that_were_held_back():
    """With a rating of its own for each vehicle, none can be foreseen from the others."""
    ids = ["lorry", "panzer-1", "panzer-2b", "panzer-3j", "sherman", "tiger-2"]
    fitted = hd.fit(club(pack_of({id: {"armour": 10 * n} for n, id in enumerate(ids)})))["armour"]
    assert (fitted.misses, fitted.exactly, fitted.within_a_step) == ([], 0, 1)
    assert {each.part for each in fitted.given} == {"front"}


def test_a_mistyped_rating_is_the_worst_miss_and_bends_nothing():
    ratings = by_face(TANKS[::5])
    sound = hd.fit(club(pack_of(ratings)))
    found = hd.fit(club(pack_of(ratings | {"panzer-2b": {"armour": {"front": 33}}})))
    ((given, banded),) = found["armour"].misses
    assert (given.id, given.part, given.rating, banded) == ("panzer-2b", "front", 33, 3)
    assert list(found["armour"].bands.values()) == list(sound["armour"].bands.values())
    assert "Missed: panzer-2b, front, 30.5 mm has armour 33, and the bands give 3." in str(found)


def test_a_typo_on_the_thickest_plate_is_a_miss_too_and_no_band():
    ratings = by_face(TANKS[::13]) | {"jagdtiger": {"armour": {"front": 99}}}
    fitted = hd.fit(club(pack_of(ratings)))["armour"]
    assert [(given.id, banded) for given, banded in fitted.misses] == [("jagdtiger", 9)]


def test_one_vehicle_rated_by_face_does_not_give_the_rest_sides():
    ratings = {v.id: {"armour": ARMOUR.reached(v.protection_mm("front"))} for v in TANKS[::9]}
    fitted = hd.fit(club(pack_of(ratings | by_face([DATA.find("panther")]))))["armour"]
    assert fitted.misses == [] and len(fitted.given) == len(ratings) + 2


def test_a_sheets_ratings_count_even_where_the_old_bands_give_them(tmp_path):
    ratings = by_face(TANKS[::13])
    rows = [
        f"{id},{each['armour']['front']},{each['armour']['side']}" for id, each in ratings.items()
    ]
    (sheet := tmp_path / "book.csv").write_text(
        "\n".join(["Id,Club armour front,Club armour side", *rows])
    )
    assert any(row.endswith(",1") for row in rows)  # as the flat bands do
    from_sheet, from_pack = hd.fit(club(pack_of(), sheet)), hd.fit(club(pack_of(ratings)))
    assert set(from_sheet["armour"].given) == set(from_pack["armour"].given)


def test_guns_by_round_by_range_and_by_calibre_with_falling_bands():
    power, blast, ratings = hd.Row({0: 1, 50: 2, 100: 3}), hd.Row({0: 5, 45: 4, 80: 3}), {}
    for gun in list(DATA.guns.values())[::3]:
        ratings[gun.id] = {
            "power": {shell: power.reached(ammo.at(500)) for shell, ammo in gun.ammo.items()},
            "reach": {n: power.reached(gun.ammo[gun.shell].at(25 * n)) for n in (4, 40)},
            "blast": blast.reached(gun.calibre_mm),
        }
    found = hd.fit(club(pack_of(guns=ratings)))
    for name, bands in {"power": power, "reach": power, "blast": blast}.items():
        assert found[name].misses == []
        assert list(found[name].bands.values()) == list(bands.values())
        assert list(found[name].bands) == pytest.approx(list(bands), abs=4)
    assert len(found["reach"].given) == 2 * len(found["blast"].given) == 2 * len(ratings)
    assert [row["rating"] for row in found.records()] == ["power", "reach", "blast"]
    assert len(found.plot().lines) == 6


def test_a_variants_bands_are_its_own():
    packs = pack_of(by_face(TANKS[::13])), {"systems": {"mine": {"based_on": "club"}}}
    found = hd.fit(club(*packs, name="mine"))
    assert club(*packs, found.pack, name="mine").rate_vehicle("tiger-2").armour.front == 9
    assert club(*packs, found.pack).rate_vehicle("tiger-2").armour.front == 1


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        (by_face(TANKS[:4]), "armour is not fitted: too few vehicles .* and 4 do"),
        ({v.id: {"armour": 3} for v in TANKS[:9]}, "all that give it outright have 3"),
        ({v.id: {"armour": random.Random(v.id).randrange(6)} for v in TANKS[::6]}, "no bands can"),
    ],
)
def test_what_cannot_be_fitted_says_why(ratings, message):
    with pytest.raises(hd.ShotError, match=message):
        hd.fit(club(pack_of(ratings)))


def test_only_a_written_system_is_fitted():
    with pytest.raises(hd.ShotError, match="written in YAML"):
        hd.fit("crossfire")


def test_the_command_prints_a_pack_that_loads_over_the_users(tmp_path, capsys):
    pack, mine, fitted = (
        pack_of(by_face(TANKS[::13])),
        tmp_path / "mine.yaml",
        tmp_path / "fit.yaml",
    )
    mine.write_text(yaml.safe_dump(pack))
    assert main(["fit", "-s", "club", "--data", str(mine)]) == 0
    fitted.write_text(printed := capsys.readouterr().out)
    assert printed.startswith("# club: bands fitted") and "within a step" in printed
    assert club(mine, fitted).table.vehicle["armour"].bands == hd.fit(club(pack))["armour"].bands
    assert main(["fit", "-s", "tanks"]) == 2
