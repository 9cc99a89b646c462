"""Packs that must read the same as a clean one, and how they merge."""

import gc
import json
from fractions import Fraction

import pytest
import yaml
from support import SYSTEMS, WILD

import hulldown as hd

CLEAN = """\
guns:
  g:
    name: Kanone für Jäger
    calibre_mm: 47
    ammo: {aphe: {penetration_mm: {100: 60, 500: 55}}}
vehicles:
  v:
    guns: [g]
    armour:
      hull: {front: 45, side: 20}
    ratings:
      zone-damage: {weight: heavy}
      spearhead: {defence: {front: 4, side: 2}}
"""

pytestmark = pytest.mark.usefixtures("either_parser")


@pytest.fixture
def clean():
    return hd.load(yaml.safe_load(CLEAN))


def test_the_clean_pack(pack, clean):
    data = hd.load(pack(CLEAN))
    assert data == clean
    assert data.vehicles["v"].plate("front").mm == 45
    assert data.vehicles["v"].guns[0].ammo["aphe"].at(300) == 57.5


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("p.yaml", CLEAN.encode(code)) for code in ("utf-8-sig", "utf-16")),
        ("p.yaml", f"\ufeff{CLEAN}".encode("utf-16-be")),
        ("p.JSON", json.dumps(yaml.safe_load(CLEAN), ensure_ascii=False).encode("utf-16")),
        ("p.yml", CLEAN.replace("\n", "\r\n")),
        ("p.yaml", f"---\nformat: 1\nconditions:\n{CLEAN}...\n"),
        ("p.json", json.dumps(yaml.safe_load(CLEAN), indent="\t")),
        ("p.json", json.dumps(yaml.safe_load(CLEAN), separators=(",", ":"))),
    ],
    ids=lambda value: value[:6] if isinstance(value, str) else "",
)
def test_however_the_file_was_saved(pack, clean, name, content):
    path = pack(content, name)
    assert hd.load(path) == hd.load(path.parent) == clean


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("armour", "armor"),
        ("calibre_mm", "caliber_mm"),
        ("defence", "defense"),
        ("front", "Front"),
        ("aphe", "APHE"),
        ("zone-damage", "zone_damage"),
        ("side", "flank"),
        ("heavy", "Heavy"),
        *(
            ("front: 45", f"front: {n}")
            for n in ("045", '"45"', "45.0", "45mm", "45 mm", "{mm: 45}")
        ),
        ("500: 55", '"500": 55'),
        ("500: 55", "500m: 55"),
        ("100: 60, 500: 55", "500: 55, 100: 60"),
        (": ", ":\N{NO-BREAK SPACE}"),
        ("{aphe: {penetration_mm: {", "{aphe:{penetration_mm:{"),
        ("[g]", "g"),
        ("[g]", "[G]"),
        ("{front: 45, side: 20}", "{side: 20, <<: {front: 45, Flank: 1}}"),
        ("{front: 45, side: 20}", "{<<: [{front: 45}, {front: 1, side: 20}]}"),
        ("{front: 45, side: 20}", "{front: {<<: &p {mm: 45}}, side: {<<: *p, mm: 20}}"),
    ],
)
def test_however_it_was_typed(pack, clean, ours, theirs):
    assert hd.load(pack(CLEAN.replace(ours, theirs))) == clean


def test_text_stays_text(pack):
    data = hd.load(
        pack("vehicles: {88: {based_on: lorry, name: no, nation: NO}, 1.10: {based_on: 88}}")
    )
    assert (data.vehicles["88"].name, data.vehicles["1.10"].nation) == ("no", "NO")
    emoji = json.dumps({"vehicles": {"lorry": {"name": "\N{DELIVERY TRUCK} \\ud83d"}}})
    assert hd.load(pack(emoji, "a.json")).vehicles["lorry"].name == "\N{DELIVERY TRUCK} \\ud83d"


@pytest.mark.parametrize(
    ("plate", "mm"),
    [({"mm": 63.5, "slope": 47}, 93), ({"mm": 20.25, "slope": 60}, 41), (14.5, 14.5)],
)
@WILD
def test_a_sloped_plate(plate, mm):
    data = hd.load({"vehicles": {"lorry": {"armour": {"hull": {"front": plate}}}}})
    assert data.vehicles["lorry"].plate("front", turret=True).effective_mm == mm


def test_a_plate_is_only_as_certain_as_its_slope():
    assert hd.load(edition=1).vehicles["lee"].plate("front").effective_mm.origin == "estimate"


def test_the_example_pack_works_in_every_system(example):
    for firer, target in [
        ("example-tank", "plain-tank"),
        ("plain-gun", "Ex Mk I"),
        ("up-armoured-sherman", "example-tank"),
    ]:
        compared = hd.compare(hd.Shot(firer, target, 300, conditions="smoke"), example)
        assert tuple(compared) == SYSTEMS
    smoked = hd.Shot("example-gun", "example-tank", 860, conditions="smoke")
    assert hd.resolver("d10-location", data=example).odds(smoked)["miss"] == 0.5
    assert hd.resolver("zone-damage", data=example).table.zone3_bonus == 30
    assert hd.resolver("zone-damage").table.zone3_bonus == 10


def test_based_on_takes_the_figures_and_not_the_ratings_or_names(example):
    new, old = example.vehicles["up-armoured-sherman"], example.vehicles["sherman"]
    assert (new.guns, new.armour.turret, new.armour.hull.side) == (
        old.guns,
        old.armour.turret,
        old.armour.hull.side,
    )
    assert (new.plate("front").effective_mm, dict(new.ratings), new.aliases) == (147, {}, ())
    assert [plate.mm.origin for plate in (new.plate("front"), new.plate("side"))] == [
        "user",
        "reference",
    ]


def test_a_long_chain_of_based_on_in_any_order():
    chain = {f"v{n}": {"based_on": f"v{n + 1}"} for n in range(1500)}
    data = hd.load({"vehicles": {**chain, "v1500": {"based_on": "kv-1"}}})
    assert data.vehicles["v0"].armour == data.vehicles["kv-1"].armour
    assert list(data.vehicles)[-2:] == ["v1499", "v1500"]


def test_a_correction_merges_by_key_replaces_rows_and_reaches_the_carriers():
    data = hd.load({"guns": {"US_75": {"ammo": {"aphe": {"penetration_mm": {700: 99}}}}}})
    gun = data.vehicles["sherman"].guns[0]
    assert dict(gun.ammo["aphe"].penetration_mm) == {700: 99}
    assert (gun.name, len(data.guns)) == (hd.load().guns["us-75"].name, len(hd.load().guns))


def test_ratings_merge_by_field_and_a_missing_rear_takes_the_side():
    def arm(*patches, **options):
        data = hd.load(
            *({"vehicles": {"tiger-2": {"ratings": {"crossfire": {"arm": p}}}}} for p in patches)
        )
        return (
            hd.resolver("crossfire", data=data, **options)
            .rate_vehicle(data.vehicles["tiger-2"])
            .arm
        )

    assert arm({"side": 1}) == hd.ByFace(4, 1, 1)
    assert arm({"rear": 0}, {"side": 1}) == hd.ByFace(4, 1, 0)
    assert arm({"side": 1}, None) == arm({"side": 1}, ratings="derived") == hd.ByFace(4, 3, 3)


@WILD
def test_the_unprinted_parts_of_a_printed_card_follow_a_correction():
    gun = {"ammo": {"aphe": {"penetration_mm": {3000: 20}}}}
    tank = {"armour": {"turret": {"front": 300}, "hull": {"front": 10}}}
    data = hd.load({"guns": {"de-75-l70": gun}, "vehicles": {"sherman-e8": tank}}, edition=1)
    rules = hd.resolver("d10-location", data=data)
    assert list(rules.rate_gun("de-75-l70", "aphe").penetration["aphe"].values()) == [
        2,
        2,
        14,
        2,
        2,
        2,
    ]
    assert [cell.cm for cell in rules.rate_vehicle("sherman-e8").front] == [
        1,
        1,
        1,
        1,
        1,
        9,
        1,
        30,
        30,
        30,
    ]


@pytest.mark.parametrize(("given", "default"), [(["apcr"], "aphe"), (["apcr", "aphe"], "apcr")])
def test_the_default_round_after_a_merge(given, default):
    data = hd.load({"guns": {"de-75-l70": {"ammo": {shell: {} for shell in given}}}})
    assert data.guns["de-75-l70"].shell == default


def test_entries_take_numbers_and_aspects_as_a_shot_does(clean):
    tank = clean.vehicles["v"]
    assert tank.punch_mm(300.8) == Fraction(5749, 100)
    assert tank.plate("flank") == tank.plate(hd.Aspect.LEFT) == tank.armour.hull.side


def test_null_removes():
    data = hd.load(
        {
            "vehicles": {"panther": {"armour": {"turret": None}}},
            "guns": {"de-75-l70": {"ammo": {"aphe": None}}},
        }
    )
    assert (data.vehicles["panther"].armour.turret, data.guns["de-75-l70"].shell) == (None, "apcr")


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_shipped_table_is_a_pack_like_any_other(name):
    assert hd.load(hd.DATA / f"tables/{name}.yaml").tables[name] == hd.resolver(name).table


def test_ratings_for_a_system_that_is_not_installed_warn(pack):
    with pytest.warns(UserWarning, match=r"pack.yaml:12: .*left out: unknown system") as caught:
        data = hd.load(pack(CLEAN.replace("zone-damage", "bolt-action")))
    assert list(data.vehicles["v"].ratings) == ["spearhead"]
    assert caught[0].filename == __file__


@pytest.mark.parametrize("was_on", [False, True])
def test_a_load_leaves_the_cycle_collector_as_it_was(was_on):
    (gc.enable if was_on else gc.disable)()
    try:
        hd.load({"vehicles": {"sherman": {"year": 1943}}})
        with pytest.raises(hd.DataError):
            hd.load({"vehicles": {"sherman": {"yeer": 1943}}})
        assert gc.isenabled() == was_on
    finally:
        gc.enable()
