"""A pack written before edition 2 keeps its own entries and names."""

import pickle
import warnings

import attrs
import pytest
from support import WILD

import hulldown as hd
from hulldown.cli import main
from hulldown.packs import editions
from hulldown.registry import system_class

ARMOUR = {"hull": {"front": 81, "side": 26}}
GUN = {"calibre_mm": 33, "ammo": {"aphe": {"penetration_mm": {100: 44}}}}
FRONT = {"armour": {"hull": {"front": 99}}}


def fresh():
    return editions.shipped.__wrapped__(hd.load().edition)


@pytest.mark.parametrize(
    ("section", "id", "entry"),
    [
        ("vehicles", "wespe", {"armour": ARMOUR}),
        ("vehicles", "Wespe", {"armour": ARMOUR}),
        ("vehicles", "panzer_4j", {"stand": "medium"}),
        ("vehicles", "boys", {"armour": ARMOUR}),
        ("vehicles", "my-wespe", {"armour": ARMOUR, "aliases": ["Wespe"]}),
        ("vehicles", "mine", {"armour": ARMOUR, "name": "Sherman V"}),
        ("vehicles", "mine", {"armour": ARMOUR, "name": "Stuart I"}),
        ("guns", "boys", GUN),
        ("guns", "wespe", GUN),
        ("guns", "mine", {**GUN, "aliases": ["PIAT", "Hummel"]}),
    ],
)
@WILD
def test_it_gives_the_entry_that_it_gave_under_the_same_names(section, id, entry):
    pack = {"edition": 1, section: {id: entry}}
    then = getattr(hd.load(pack, edition=1), section)[id]
    data = hd.load(pack)
    later = hd.load({section: {id: {"note": ""}}}, data=data)
    for each in (data, later, pickle.loads(pickle.dumps(data)), data.select()):
        assert getattr(each, section)[id] == then
        for name in (id, then.name, *then.aliases):
            for typed in (name, name.lower(), name.upper()):
                assert each.find(typed) == each.target(typed) == then


@WILD
def test_based_on_defines_afresh():
    wespe = hd.load({"vehicles": {"wespe": {"based_on": "marder-2", "name": "Mine"}}}).find("wespe")
    assert (wespe.name, wespe.aliases) == ("Mine", ())


@pytest.mark.parametrize("together", [True, False])
@WILD
def test_later_packs_correct_its_entry(together):
    first = {"vehicles": {"wespe": {"name": "Mine", "guns": "us-75", "armour": ARMOUR}}}
    second = {"vehicles": {"wespe": {"armour": {"hull": {"front": 7, "side": 6}}}}}
    data = hd.load(first, second) if together else hd.load(second, data=hd.load(first))
    wespe = data.vehicles["wespe"]
    assert (wespe.name, wespe.guns[0].id, wespe.armour.hull.front.mm) == ("Mine", "us-75", 7)


@WILD
def test_a_corrected_gun_leaves_its_vehicle_ours_to_replace():
    gun = {"guns": {hd.load().vehicles["wespe"].guns[0].id: {"calibre_mm": 1}}}
    data = hd.load({"edition": 1, "vehicles": {"wespe": {"armour": ARMOUR}}}, data=hd.load(gun))
    assert data.vehicles["wespe"].guns == ()


@pytest.mark.parametrize(
    ("pack", "id"),
    [
        ({"vehicles": {"wespe": FRONT}}, "wespe"),
        ({"edition": 2, "vehicles": {"wespe": {"armour": ARMOUR}}}, "wespe"),
        ({"vehicles": {"sherman": {"armour": ARMOUR}}}, "sherman"),
    ],
)
@WILD
def test_anything_else_is_a_correction(pack, id):
    before, after = hd.load().vehicles[id], hd.load(pack).vehicles[id]
    assert (after.name, after.guns) == (before.name, before.guns)
    assert after.armour.hull.front.mm == pack["vehicles"][id]["armour"]["hull"]["front"]


@WILD
def test_a_name_that_its_author_could_have_known_is_shared():
    for pack in ({"edition": 2}, {}):
        name = "Wespe" if pack else "Hetzer"
        data = hd.load({**pack, "vehicles": {"mine": {"armour": ARMOUR, "name": name}}})
        with pytest.raises(hd.ShotError, match="fits several"):
            data.find(name)


@WILD
def test_its_vehicle_is_still_the_target_of_a_name_that_is_also_a_guns_id():
    data = hd.load({"vehicles": {"mine": {"armour": ARMOUR, "name": "SU-57"}}})
    assert (data.find("su-57").id, data.target("su-57").id) == ("su-57", "mine")


@pytest.mark.parametrize("edition", [0, hd.load().edition + 1, "two", 1.5])
def test_an_unknown_edition_is_refused(edition):
    with pytest.raises(hd.DataError, match="edition"):
        hd.load({"edition": edition, "vehicles": {"wespe": FRONT}})


def test_a_pack_may_be_newer_than_the_data():
    data = hd.load({"edition": 2, "vehicles": {"sherman": FRONT}}, edition=1)
    assert data.vehicles["sherman"].armour.hull.front.mm == 99


def test_a_pack_and_a_name_read_few_entries():
    pack = {"guns": {"uk-2pdr": {"calibre_mm": 41}}, "vehicles": {"mine": {"armour": ARMOUR}}}
    data = hd.load(pack, data=fresh())
    assert data.find("Matilda II").guns[0].calibre_mm == 41
    assert len(data.vehicles._made) + len(data.guns._made) < 15


def test_a_shipped_entrys_ratings_are_read_a_system_at_a_time(monkeypatch):
    asked = []

    def systems(name, also):
        asked.append(name)
        return system_class(name, also)

    monkeypatch.setattr("hulldown.packs.shapes.system_class", systems)
    ratings = fresh().vehicles["panzer-4h"].ratings
    assert (set(ratings), asked) == ({"crossfire", "tanks"}, [])
    assert ratings["crossfire"]["arm"]["front"] == 3
    assert asked == ["crossfire"]


def test_names_read_before_their_entries_are_those_of_the_entries():
    lazy, whole = fresh(), pickle.loads(pickle.dumps(hd.load()))
    refs = [ref for refs in whole.names.index.values() for ref in refs]
    assert [lazy.names.of(ref) for ref in refs] == [whole.names.of(ref) for ref in refs]


def test_a_system_may_caution_against_a_change(monkeypatch):
    def cautions(cls, table, before, after):
        assert isinstance(table, cls.table_class)
        yield f"{before and before.id} became {after.id}"

    monkeypatch.setattr(system_class("ap-ratio"), "cautions", classmethod(cautions), raising=False)
    rated = {**GUN, "ratings": {"ap-ratio": {"kill_score": 6}}}
    pack = {"guns": {"mine": rated}, "vehicles": {"somua-s35": {"year": 1}, "a10": {}}}
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        hd.load(pack)
    assert [str(w.message) for w in said] == [
        "mine: None became mine",
        "somua-s35: somua-s35 became somua-s35",
    ]
    assert {w.filename for w in said} == {__file__}


OWN_ROWS = """\
Id,Name,Guns,Hull,Turret,Based on
,IS-3,uk-2pdr,11/10,9/9,
,Churchill Crocodile,,,,sherman
T-44,Our T-44,uk-2pdr,13/10,9/9,
mine,Toldi II,,14/10,,
,IS-3 Command,,,,IS-3
"""


@WILD
def test_a_sheet_keeps_its_own_vehicles_under_names_that_were_shipped_later(pack, capsys):
    path = pack(OWN_ROWS, "own.csv")
    then, now = hd.load(path, edition=2), hd.load(path)
    own = [v for id, v in then.vehicles.items() if id not in hd.load(edition=2).vehicles]
    assert len(own) == 5
    for vehicle in own:
        found = now.find(vehicle.name)
        assert found is now.vehicles[vehicle.id]
        assert attrs.evolve(found, guns=vehicle.guns) == vehicle  # a gun is of its edition
        assert [gun.id for gun in found.guns] == [gun.id for gun in vehicle.guns]
    assert main(["check", str(path)]) == 0
    assert "replaces 2 vehicles: is-3, T-44" in capsys.readouterr().out


def test_a_sheet_may_still_correct_one_of_those(pack, capsys):
    shipped = hd.load().vehicles["is-3"]
    assert main(["export", "vehicles", "is-3"]) == 0
    exported = capsys.readouterr().out.replace("110 @ 55,90,", "120 @ 0,95,")
    for text in ("Name,Hull front\nIS-3,120 @ 0", exported):
        found = hd.load(pack(text, "fix.csv")).vehicles["is-3"]
        assert (found.armour.hull.front.mm, found.guns) == (120, shipped.guns)
        assert hd.origin_of(found.armour.turret.front.mm) == "reference"


def test_check_says_that_a_pack_of_edition_2_replaces_a_later_entry(pack, capsys):
    assert main(["check", str(pack("edition: 2\nvehicles: {is-3: {stand: heavy}}"))]) == 0
    assert "replaces 1 vehicle: is-3" in capsys.readouterr().out
