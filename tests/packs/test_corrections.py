"""Which entry a row corrects, and what it leaves alone."""

import pytest
from support import WILD

import hulldown as hd
from hulldown.core.armoury import Plate

# Entries to correct, whose figures will not move with the shipped ones.
OLD = {
    "origin": "reference",
    "guns": {
        "old-gun": {
            "calibre_mm": 50,
            "ammo": {
                "aphe": {"penetration_mm": {100: 90, 500: "70 (printed)", 1000: 50}},
                "apcr": {"penetration_mm": {100: 120}},
            },
        }
    },
    "vehicles": {
        "old": {
            "name": "Élan Mk. II",
            "aliases": ["Old Faithful"],
            "guns": "old-gun",
            "armour": {"hull": "50 @ 60/30/20", "turret": "60 rounded/40"},
        }
    },
}


@pytest.mark.parametrize("name", ["OLD", "elan mk ii", "old-faithful"])
def test_an_id_name_or_alias_corrects_and_does_not_rename(load, name):
    old = load(OLD, f"Name,Year\n{name},1950").vehicles["old"]
    assert (old.name, old.year) == ("Élan Mk. II", 1950)


def test_any_other_name_makes_a_new_entry(load):
    data = load(OLD, "Name,Hull\nElan Mark 2,1/1\nOld gun,2/2", "Id,Name,Hull\nx,Old Faithful,3/3")
    assert data.vehicles["old"] == hd.load(OLD).vehicles["old"]
    assert list(data.vehicles)[-3:] == ["elan-mark-2", "old-gun-vehicle", "x"]


@WILD
def test_a_whole_row_corrects_an_entry_of_any_edition(load):
    id = next(id for id, v in hd.load().vehicles.items() if id not in hd.load(edition=1).vehicles)
    was, now = hd.load().vehicles[id], load(f"Id,Hull\n{id},1/1").vehicles[id]
    assert (now.name, now.plate("front").mm) == (was.name, 1)


def test_a_figure_that_is_there_already_keeps_its_origin(load):
    data = load(
        OLD,
        "Name,Ammo,100 m,500 m,750 m,1000 m\nold-gun,APCBC,95,70,60,",
        "Name,Hull front,Hull side,Hull rear,Turret front\nold,55 @ 60,3 cm,20 (house),60",
    )
    row = data.guns["old-gun"].ammo["aphe"].penetration_mm
    assert {range_m: (mm, mm.origin) for range_m, mm in row.items()} == {
        100: (95, "user"),
        500: (70, "printed"),
        750: (60, "user"),
        1000: (50, "reference"),
    }
    hull, turret = (getattr(data.vehicles["old"].armour, part) for part in ("hull", "turret"))
    figures = hull.front.mm, hull.front.slope, hull.side.mm, hull.rear.mm, turret.front.mm
    assert [f.origin for f in figures] == ["user", "reference", "reference", "house", "reference"]
    assert turret.front == Plate(60)  # a plate is given whole, so it is no longer rounded


@WILD
def test_the_last_word_stands_even_if_it_restores_the_first(load):
    data = load("Name,Hull side\nold,99", "Name,Hull side\nold,30", data=hd.load(OLD))
    assert data.vehicles["old"].plate("side").mm == 30


def test_a_dash_removes(load):
    data = load(
        OLD,
        "Name,Ammo,100 m,500 m\nold-gun,aphe,,-\nold-gun,apcr,-,-",
        "Name,Aliases,Guns,Hull rear,Turret\nold,-,-,-,-",
    )
    gun, old = data.guns["old-gun"], data.vehicles["old"]
    assert {shell: list(ammo.penetration_mm) for shell, ammo in gun.ammo.items()} == {
        "aphe": [100, 1000]
    }
    assert (old.aliases, old.guns, old.armour.hull.rear, old.armour.turret) == ((), (), None, None)


@WILD
def test_the_parts_of_a_plate_that_is_not_there(load):
    header = "Name,Hull,Hull rear slope,Hull rear spaced,Turret front,Turret front rounded"
    data = load(OLD, f"{header}\nOrigin,3/2,0,FALSE,-,no\nold,3/2/-,-,-,0,")
    new, old = data.find("Origin").armour, data.vehicles["old"].armour
    assert (new.hull.rear, new.turret, old.hull.rear) == (None, None, None)
    assert (old.turret.front.mm, old.turret.side.mm) == (0, 40)


def test_based_on_another_row(load):
    data = load(OLD, "Name,Based on,Hull front\nC,Mark B,\nMark B,Old Faithful,70 @ 0")
    assert (data.vehicles["c"].plate("front"), data.vehicles["c"].plate("side").mm) == (
        Plate(70),
        30,
    )


def test_a_sheet_of_ratings_alone_is_for_the_kind_that_it_names(load):
    data = load(OLD, "Name,Tanks fire\nold-gun,19", "Name,Tanks fire\nold,20")
    assert data.guns["old-gun"].ratings["tanks"]["fire"] == 19
    assert data.vehicles["old"].ratings["tanks"]["fire"] == 20
