"""Sheets that must read the same as a clean one."""

import csv
import io
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from attrs import frozen
from support import WILD, plug_in

import hulldown as hd
from hulldown.core.armoury import Plate

GUNS = """\
Name,Nation,Year,Calibre,Ammo,100 m,500 m,1000 m,Max range,Crossfire gun
Löwe 47,elbonia,1941,47.5,APHE,70,55.5,41,1500,8
Löwe 47,,,,HVAP,101,74,,600,
Lobber,elbonia,1943,89,HEAT,100,,,90,
"""
VEHICLES = """\
Name,Year,Guns,Hull front,Hull side,Hull rear,Turret front,Turret side,Spearhead defence front
Bär,1941,Löwe 47,40 @ 30°,14.5,10,30+30,25,
Marten,1943,"Lobber, uk-2pdr",6 cm,20,,-,-,5
"""
PACK = {
    "guns": {
        "lowe-47": {
            "name": "Löwe 47",
            "nation": "elbonia",
            "year": 1941,
            "calibre_mm": 47.5,
            "ammo": {
                "aphe": {"penetration_mm": {100: 70, 500: 55.5, 1000: 41}, "max_range_m": 1500},
                "apcr": {"penetration_mm": {100: 101, 500: 74}, "max_range_m": 600},
            },
            "ratings": {"crossfire": {"gun": 8}},
        },
        "lobber": {
            "name": "Lobber",
            "nation": "elbonia",
            "year": 1943,
            "calibre_mm": 89,
            "ammo": {"heat": {"penetration_mm": {100: 100}, "max_range_m": 90}},
        },
    },
    "vehicles": {
        "bar": {
            "name": "Bär",
            "year": 1941,
            "guns": "lowe-47",
            "armour": {
                "hull": {"front": {"mm": 40, "slope": 30}, "side": 14.5, "rear": 10},
                "turret": {"front": 60, "side": 25},
            },
        },
        "marten": {
            "name": "Marten",
            "year": 1943,
            "guns": ["lobber", "uk-2pdr"],
            "armour": {"hull": {"front": 60, "side": 20}},
            "ratings": {"spearhead": {"defence": {"front": 5}}},
        },
    },
}


def mine(data):
    guns = [(data.guns[id], data.guns[id].shell) for id in PACK["guns"]]
    return guns, [data.vehicles[id] for id in PACK["vehicles"]]


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def test_two_sheets_are_the_same_as_a_pack_in_either_order(load):
    assert mine(load(GUNS, VEHICLES)) == mine(load(VEHICLES, GUNS)) == mine(hd.load(PACK))
    assert load(GUNS).guns["lobber"].calibre_mm.origin == "user"


def decimal_commas(text):
    return [[cell.replace(".", ",") for cell in row] for row in cells(text)]


SAVINGS = {
    "semicolons": lambda text: saved(cells(text), delimiter=";"),
    "tabs": lambda text: saved(cells(text), delimiter="\t"),
    "sep": lambda text: "sep=;\r\n" + saved(cells(text), delimiter=";"),
    "all quoted": lambda text: saved(cells(text), quoting=csv.QUOTE_ALL),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "decimal commas": lambda text: saved(decimal_commas(text), delimiter=";"),
    "quoted decimal commas": lambda text: saved(decimal_commas(text)),
    "title": lambda text: "Our list; 2nd edition, revised\n\nName,Elbonia WC\n,,\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n\n,,,\n"),
    "empty columns": lambda text: saved(["", *row[:2], "", *row[2:], ""] for row in cells(text)),
    "reversed": lambda text: saved(row[::-1] for row in cells(text)),
    "header again": lambda text: text + text.splitlines()[0],
    "spaces": lambda text: saved([f" {cell}\N{NO-BREAK SPACE}" for cell in r] for r in cells(text)),
    "NaN": lambda text: saved([cell or "NaN" for cell in row] for row in cells(text)),
    "short years": lambda text: text.replace("1941", "41"),
    "totals": lambda text: text + "Total,,,,,3\nGermany Total,,,,,3\nAverage:,,,,,3\n",
    "vertical": lambda text: text.replace("\n", ",0\n").replace(",0\n", ",Angle\n", 1),
    "float years": lambda text: text.replace("1941", "1941.0"),
    "thousands": lambda text: text.replace("1000 m", '"1,000 m"').replace("1500", "1.500"),
    "merged name": lambda text: text.replace("Löwe 47,,,", ",,,"),
    "repeated facts": lambda text: text.replace("Löwe 47,,,", "LOWE-47,elbonia,1941,47.5"),
}


@pytest.mark.parametrize("way", SAVINGS)
def test_however_the_sheets_were_saved(load, way):
    assert mine(load(SAVINGS[way](GUNS), SAVINGS[way](VEHICLES))) == mine(hd.load(PACK))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        *(
            ("Hull front", header)
            for header in (
                "Armour.Hull.front",
                "armor.hull.front.mm",
                "hull_front_mm",
                "Hull Front (mm)",
                "HULL FRONT [MM]",
                "HullFront",
                "Front hull armour",
            )
        ),
        ("Hull rear", "Hull back"),
        *(
            ("Hull front", each)
            for each in ("Armor - Front", "Front armour", "Frontal armour (mm)")
        ),
        ("Hull front,Hull side,Hull rear", "Front,Sides,Rear"),
        *((",Guns,", f",{each},") for each in ("Main gun", "Armament", "MAIN ARMAMENT")),
        ("Nation", "Nationality"),
        ("Hull side", "Hull flank"),
        ("Calibre", "caliber_mm"),
        ("Max range", "max_range_m"),
        *((",500 m", f",{each}") for each in ("500", "0.5 km", "Penetration at 500m (mm)")),
        (",500 m", ",penetration_mm.500"),
        ("Spearhead defence front", "ratings.spearhead.defense.front"),
        ("Lobber, uk-2pdr", "lobber; 2-pounder"),
        *(("HVAP", word) for word in ("AP40", "AP 40", "Pzgr. 40")),
        ("-,-", "0,0"),
        ("-,-", "\N{EM DASH},"),
    ],
)
def test_however_it_was_typed(load, ours, theirs):
    assert ours in GUNS + VEHICLES
    data = load(GUNS.replace(ours, theirs), VEHICLES.replace(ours, theirs))
    assert mine(data) == mine(hd.load(PACK))


def test_units_in_headers_and_whole_hulls(load):
    data = load(
        "Name,Hull (cm),Turret,Speed (mph),Big turret\nA,9 @ 10/7.5/45 mm,0/0/0,25,x",
        "Name,Calibre (in),Ammo,500 yd (in),Max range (km)\nB,3,AP,4,1.250",
        "Name,Hull front,Hull front slope,Hull side\nC,50,45,20 spaced",
    )
    a, b, c = data.vehicles["a"], data.guns["b"], data.vehicles["c"].armour.hull
    assert [a.plate(face) for face in ("front", "side", "rear")] == [
        Plate(90, 10),
        Plate(75),
        Plate(45),
    ]
    assert (a.armour.turret, a.speed_kph, a.big_turret) == (None, Fraction("40.2336"), True)
    assert (b.calibre_mm, b.ammo["ap"].max_range_m) == (Fraction("76.2"), 1250)
    assert dict(b.ammo["ap"].penetration_mm) == {Fraction("457.2"): Fraction("101.6")}
    assert (c.front, c.side) == (Plate(50, 45), Plate(20, spaced=True))


@pytest.mark.parametrize(
    "shaped",
    [
        lambda frame: frame,
        lambda frame: frame.set_index("Name"),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.astype(dict.fromkeys(frame.select_dtypes("number"), "float32")),
    ],
    ids=["plain", "indexed", "nullable", "float32"],
)
def test_data_frames(shaped):
    frames = [shaped(pd.read_csv(io.StringIO(text))) for text in (VEHICLES, GUNS)]
    assert mine(hd.load(*frames)) == mine(hd.load(PACK))


@WILD
def test_a_sheet_is_a_snapshot_that_can_be_laid_over_another_edition():
    frame = pd.DataFrame({"Name": ["KV-1"], "Hull front": pd.array([14.4], "float32")})
    data = hd.load(frame)
    frame.loc[0, "Hull front"] = 1
    old = hd.load(data=data, edition=1)
    assert old.vehicles["kv-1"].plate("front").mm == Fraction("14.4")
    assert old.vehicles["kv-1"].armour.turret == hd.load(edition=1).vehicles["kv-1"].armour.turret
    unpickled = hd.load(data=pickle.loads(pickle.dumps(data)), edition=1)
    assert unpickled.vehicles["kv-1"] == data.vehicles["kv-1"]


def test_numpy_arrays_and_truths_in_a_frame_or_a_dict():
    cells = {"aliases": np.array(["Brock", "Meles, Mk I"]), "big_turret": np.True_}
    cells |= {"guns": np.array(["us-75", "us-37"]), "stand": "light"}
    frame = pd.DataFrame([{"id": "a", **cells}], dtype=object)
    for source in (frame, {"vehicles": {"a": cells}}):
        a = hd.load(source).vehicles["a"]
        assert (a.aliases, a.big_turret, len(a.guns)) == (("Brock", "Meles, Mk I"), True, 2)


def test_a_shot_at_a_sheets_vehicle_replays_under_its_own_edition(load):
    shot = hd.Shot("Marten", "Bär", 80)
    played = hd.resolver("crossfire", data=load(VEHICLES, GUNS, edition=1))
    result = played.resolve(shot, hd.RandomDice(1))
    assert hd.replay(result.to_dict(), load(VEHICLES, GUNS)).to_dict() == result.to_dict()


def test_nothing_for_sheets_is_imported_until_one_is_given(pack):
    code = """
import sys, hulldown as hd
hd.load({"vehicles": {"kv-1": {"year": 1}}})
assert "hulldown.packs.sheets" not in sys.modules
hd.load(sys.argv[1])
assert not {"pandas", "openpyxl"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code, pack(GUNS, "guns.csv")], check=True)


def test_a_folder_gives_its_sheets_too(pack):
    folder = pack(GUNS, "club/guns.csv").parent
    pack(VEHICLES, "club/tanks/ours.CSV")
    pack("Excel has the book open", "club/~$club.xlsx")
    assert mine(hd.load(folder)) == mine(hd.load(PACK))
    pack("state: {hits: 1}", "other/a.yaml")
    pack(GUNS, "other/b.csv")
    assert hd.read(hd.UnitState, "state", folder.parent / "other").hits == 1
    pack("Date,Winner\n1,2", "club/results.csv")
    with pytest.raises(hd.DataError, match=r"results\.csv:1: found no header"):
        hd.load(folder)


def test_one_warning_names_the_columns_that_are_not_ours(pack):
    text = "Name,Hull,Bought,Hull top,Tanks owned\nA,3/2,1-Jan,9,4\n,,Total\nB,3/2,1,1,1"
    with pytest.warns(UserWarning, match="'Bought', 'Hull top', 'Tanks owned'") as caught:
        data = hd.load(pack(text, "a.csv"))
    assert (len(caught), caught[0].filename) == (1, __file__)
    assert data.vehicles["b"].plate("front").mm == 3


def test_the_ratings_of_a_plug_in_are_columns(load):
    @frozen
    class Ratings:
        crew_skill: int = 0
        open_top: bool = False

    system = plug_in(None, "my-rules")
    system.vehicle_class = Ratings
    hd.register(system)
    data = load("Name,My rules crew skill,my_rules.open_top\nKV-1,-2,Y")
    assert hd.resolver("my-rules", data=data).rate_vehicle("kv-1") == Ratings(-2, True)
