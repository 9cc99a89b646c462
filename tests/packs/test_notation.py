"""Plates, ranges and rounds as wargamers write them, under either YAML parser."""

from fractions import Fraction

import pytest
import yaml
from support import WILD

import hulldown as hd
from hulldown.core.armoury import Plate, Plates

both_parsers = pytest.mark.usefixtures("either_parser")


@pytest.fixture
def armour(pack):
    def read(*lines):
        text = "vehicles:\n  v:\n    armour:\n" + "".join(f"      {line}\n" for line in lines)
        return hd.load(pack(text)).vehicles["v"].armour

    return read


@pytest.fixture
def ammo(pack):
    return lambda text: (
        hd.load(pack(f"guns: {{g: {{calibre_mm: 7.5 cm, ammo: {text}}}}}")).guns["g"].ammo
    )


@both_parsers
@pytest.mark.parametrize(
    ("text", "plate"),
    [
        ("80 mm @ 55°", Plate(80, 55)),
        ("80 at 55 deg", Plate(80, 55)),
        ("80@55", Plate(80, 55)),
        ("50+30", Plate(80)),
        ("5 + 3 cm AT 10 degrees", Plate(80, 10)),
        ("50 mm + 1 in", Plate(Fraction("75.4"))),
        ("8 cm", Plate(80)),
        ("2 in", Plate(Fraction("50.8"))),
        ('2.5"', Plate(Fraction("63.5"))),
        ("1e+2", Plate(100)),
        ("80 mm at 60 deg = 160 mm, rounded, spaced", Plate(80, 60, True, True)),
        ("30 spaced", Plate(30, spaced=True)),
    ],
)
def test_a_plate(armour, text, plate):
    assert armour("hull:", f"  front: {text}", "  side: 1").hull.front == plate


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("80 @ 90", "0 to 89"),
        ("80 @ 60 = 100 mm", "comes to 160 mm"),
        ("1500+600", "0 to 2000"),
        ("50+", "0 to 2000"),
        ("50-30", "0 to 2000"),
        ("80/55°", "80 @ 55"),
        ("2 yd", "0 to 2000"),
        ("80 curved", "0 to 2000"),
    ],
)
def test_what_is_no_plate(armour, text, message):
    with pytest.raises(hd.DataError, match=f":5: .*hull.front: .*{message}"):
        armour("hull:", f"  front: {text}", "  side: 1")


def test_an_origin_covers_all_that_comes_before_it(armour):
    hull = armour("hull: 50+30 @ 10/20 (house)/10 (estimate)").hull
    figures = hull.front.mm, hull.front.slope, hull.side.mm, hull.rear.mm
    assert [figure.origin for figure in figures] == ["estimate", "estimate", "house", "estimate"]


def test_every_plate_that_we_print_reads_back():
    hulls = {id: v.armour.hull for id, v in hd.load().vehicles.items() if v.armour}
    turrets = {f"{id} t": v.armour.turret for id, v in hd.load().vehicles.items() if v.armour}
    printed = {f"my {id}": plates for id, plates in (hulls | turrets).items() if plates}
    pack = {
        id: {"armour": {"hull": f"{p.front} / {p.side} / {p.rear or '-'}"}}
        for id, p in printed.items()
    }
    read = hd.load({"vehicles": pack}).vehicles
    assert {id: read[id].armour.hull for id in printed} == printed


@both_parsers
@pytest.mark.parametrize(
    "text",
    [
        "hull: 90/75/45",
        "hull: 9 cm / 75 mm / 45",
        "hull: {front: 90, side: 75, back: 45}",
        "{hull:{front: 90, side: 75, rear: 45}}",
    ],
)
def test_three_faces(armour, text):
    assert armour(text).hull == Plates(Plate(90), Plate(75), Plate(45))


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="only the C parser takes it")
@WILD
def test_tabs_queries_and_tight_colons_may_share_a_file(pack):
    text = (
        "vehicles:\n  ? kv-1\n  : {note: Mk II?, source:\thttp://x?y=1, armour:{hull:{front: 9}}}"
    )
    tank = hd.load(pack(text)).vehicles["kv-1"]
    assert (tank.note, tank.source, tank.armour.hull.front.mm) == ("Mk II?", "http://x?y=1", 9)


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="only the C parser takes it")
def test_inside_brackets_a_line_may_start_with_a_tab(pack):
    assert hd.load(pack("vehicles: {kv-1: {note: a,\n\tyear: 1941}}")).vehicles["kv-1"].year == 1941


@both_parsers
@pytest.mark.parametrize("note", ['"a, see:[1]"', "a, see:[1]"])
def test_mending_a_tight_colon_never_changes_text(pack, run, note):
    path = pack(f"vehicles:\n  kv-1:\n    note: {note}\n    armour: {{hull:{{side: 70}}}}")
    try:
        data = hd.load(path)
    except hd.DataError as error:
        assert error.line == 4
        data = hd.load(pack(run("upgrade", path)[1], "new.yaml"))
    assert data.vehicles["kv-1"].note == "a, see:[1]"


def test_ratings_as_we_print_them():
    ratings = {"spearhead": {"defence": "7/4/3"}, "d10-location": {"front": ["9 sloped"] * 10}}
    data = hd.load({"vehicles": {"kv-1": {"ratings": ratings, "speed_kph": "35 km/h"}}})
    defence = hd.resolver("spearhead", data=data).rate_vehicle("kv-1").defence
    cell = hd.resolver("d10-location", data=data).rate_vehicle("kv-1").front[0]
    assert (defence, cell.cm, cell.sloped) == (hd.ByFace(7, 4, 3), 9, True)
    assert data.vehicles["kv-1"].speed_kph == 35


@both_parsers
@pytest.mark.parametrize(
    "text", ["0/0/0", "-/-/-", "'-'", "\N{EM DASH}", "0", "{front: -, side: -, rear: 0}"]
)
def test_no_turret(armour, text):
    assert armour("hull: 30/20", f"turret: {text}").turret is None


@WILD
def test_a_turret_of_zeros_is_none_but_stays_as_it_was_played_under_edition_1():
    pack = {"vehicles": {"sherman": {"armour": {"turret": {"front": 0, "side": 0, "rear": 0}}}}}
    assert hd.load(pack).vehicles["sherman"].armour.turret is None
    old = hd.load(pack, edition=1).vehicles["sherman"]
    assert old.armour.turret.front == Plate(0)
    result = hd.resolver("ap-ratio").resolve(hd.Shot("t-26", old, 100))
    assert hd.replay(result.to_dict()).shot.target == old


@both_parsers
def test_a_bare_dash_is_no_yaml(armour):
    with pytest.raises(hd.DataError, match=r":5: a dash alone.*write null"):
        armour("hull: 30/20", "turret: -")


def test_ranges_and_rounds(ammo):
    (shell, read), *_ = ammo("{HVAP: {penetration_mm: {500 yd: 4 in, 1.250 km: 50}}}").items()
    assert shell == "apcr"
    assert dict(read.penetration_mm) == {Fraction("457.2"): Fraction("101.6"), 1250: 50}
    with pytest.raises(hd.DataError, match="100000 m, not '20 in'"):
        ammo("{ap: {penetration_mm: {20 in: 50}}}")


@pytest.mark.parametrize("word", ["APC", "APBC", "apcbc", "APCBC-HE"])
def test_a_pack_is_asked_which_a_capped_round_is(ammo, word):
    with pytest.raises(hd.DataError, match=r"ap if it is solid shot, or aphe") as caught:
        ammo(f"{{{word}: {{penetration_mm: {{100: 50}}}}}}")
    assert "apcr" not in str(caught.value)


@both_parsers
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("character", ["\x1b", "\0", "\x7f", "\x9b"])
def test_a_control_character_is_found_on_its_line(pack, newline, character):
    lines = ["# ééééééééééééééééééééééééé", "vehicles:", "  kv-1:", f"    name: a{character}", ""]
    with pytest.raises(hd.DataError, match=rf":4: .*U\+{ord(character):04X}"):
        hd.load(pack(newline.join(lines)))
