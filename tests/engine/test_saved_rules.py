"""Rules saved as JSON, with how the user's data differs from ours."""

import copy
import json
import pickle
import shutil
import zlib

import attrs
import editions
import openpyxl
import pandas
import pytest
from support import ROOT, SHOT, Pins, Strict

import hulldown as hd

CLUB = """\
guns:
  club-gun:
    calibre_mm: 75
    ammo: {he: {penetration_mm: {0: 20}}, ap: {penetration_mm: {100: 95.5, 1000: 70}}}
vehicles:
  club-tank: {based_on: sherman, guns: [club-gun]}
tables:
  crossfire: {modifiers: {woods: 2}}
systems:
  hard: {based_on: spearhead, options: {rally_on: 6}}
"""
ROWS = [["Name", "Based on", "Hull front"], ["Club tank", "sherman", 95]]
SHOTS = [SHOT.but(range_m=m, conditions=c) for m in (200, 900) for c in ("woods", "hull-down")]


def through_json(rules, cls=hd.Resolver):
    """Much that handles JSON sorts its keys."""
    return cls.from_dict(json.loads(json.dumps(rules.to_dict(), sort_keys=True, allow_nan=False)))


def assert_alike(opened, rules, shots=SHOTS):
    assert (type(opened), str(opened), opened.data) == (type(rules), str(rules), rules.data)
    assert opened.to_dict() == rules.to_dict()
    for shot in shots:
        played, again = (each.resolve(shot, hd.RandomDice(3)) for each in (rules, opened))
        assert again.to_dict() == played.to_dict() and opened.odds(shot) == rules.odds(shot)


def test_each_system_with_the_house_rules_and_in_each_edition(rules):
    for data in (hd.load(hd.HOUSE_RULES), hd.load(edition=1), hd.load(edition=2), hd.load()):
        rules = hd.resolver(rules.name, data=data)
        assert_alike(through_json(rules), rules)


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("ap-ratio", {"to_hit": "d10-location", "ratings": "derived"}),
        ("ap-ratio", {"kill_scores": {0: 12, 0.5: 9, 1.25: 4}}),
        ("zone-damage", {"chance": {"heavy": 70}, "metres_per_inch": 30.48}),
        ("tanks", {"damage": True}),
    ],
)
def test_options(system, options):
    rules = hd.resolver(system, **options)
    assert_alike(through_json(rules), rules)


def test_packs_of_every_form_need_no_file_and_leave_no_path(tmp_path, pack):
    book = openpyxl.Workbook()
    for row in [["Our club"], *ROWS]:
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.save(tmp_path / "club.xlsx")
    sources = [
        pack(CLUB, "in/club.yaml"),
        tmp_path / "in",
        pack("\n".join(";".join(map(str, row)) for row in ROWS), "club.csv"),
        tmp_path / "club.xlsx",
        pandas.DataFrame(ROWS[1:], columns=ROWS[0]),
        {"vehicles": {"club-tank": {"based_on": "sherman", "armour": {"hull": {"front": 99.5}}}}},
    ]
    each = [hd.resolver("d10-location", data=hd.load(source)) for source in sources]
    saved = [json.dumps(rules.to_dict()) for rules in each]
    shutil.rmtree(tmp_path)
    shots = hd.Shot("club tank", "panzer-3m", 300), hd.Shot("panther", "club tank", 300)
    for rules, text in zip(each, saved, strict=True):
        assert tmp_path.name not in text and "club." not in text
        assert_alike(hd.Resolver.from_dict(json.loads(text)), rules, shots)
    assert str(ROOT) not in json.dumps(hd.resolver("tanks", data=hd.load(hd.HOUSE_RULES)).to_dict())


def test_the_first_round_of_a_dict_is_still_the_default():
    ammo = {"he": {"penetration_mm": {0: 20}}, "ap": {"penetration_mm": {100: 95}}}
    data = hd.load({"guns": {"club-gun": {"calibre_mm": 75, "ammo": ammo}}})
    assert through_json(hd.resolver("crossfire", data=data)).data.guns["club-gun"].shell == "he"


def test_loads_and_selections_keep_their_order(pack):
    chosen = hd.load(pack(CLUB)).select(year=1942)
    data = hd.load({"vehicles": {"late": {"based_on": "club-tank", "year": 1945}}}, data=chosen)
    rules = hd.resolver("crossfire", data=data)
    assert_alike(opened := through_json(rules), rules, [hd.Shot("late", "kv-1", 300)])
    assert "late" in opened.data.vehicles and "panther" not in opened.data.vehicles


def test_a_variant_and_a_written_system(pack):
    written = {
        "rolls": {"hit": {"dice": "d6", "results": {1: "miss", 5: "destroyed"}}},
    }
    data = hd.load(pack(CLUB), {"systems": {"simple": written}})
    for name in ("hard", "simple"):
        rules = hd.resolver(name, data=data)
        assert_alike(through_json(rules), rules)


def test_a_plug_in_opens_by_its_class_or_once_it_is_registered():
    rules = hd.resolver(Pins, hits_on=2)
    assert_alike(through_json(rules, Pins), rules)
    with pytest.raises(hd.DataError, match=r"cannot be set up again.*'pins'"):
        through_json(rules, Strict)
    hd.register(Pins)
    assert_alike(through_json(rules), rules)


def test_data_that_was_built_by_hand_is_saved_too():
    data = hd.load()
    slow = attrs.evolve(data.vehicles["panther"], speed_kph=3)
    built = hd.Data(data.guns, data.vehicles.over({"panther": slow}), data.conditions, data.tables)
    assert through_json(hd.resolver("tanks", data=built)).data.vehicles["panther"].speed_kph == 3


def test_what_would_open_as_other_rules_is_refused_when_it_is_saved():
    by_hand, crossfire = hd.resolver("spearhead"), type(hd.resolver("crossfire"))
    by_hand.table = hd.resolver("spearhead", rally_on=4).table
    for rules, fault in [
        (by_hand, "set by hand"),
        (hd.resolver(type("Mine", (crossfire,), {})), "name of its own"),
    ]:
        with pytest.raises(hd.DataError, match=fault):
            rules.to_dict()


@pytest.mark.filterwarnings("ignore:.*(Address|Members)")
def test_nothing_that_was_not_loaded_is_in_saved_rules_or_a_pickle(tmp_path, pack):
    rows = [["SECRET title"], [*ROWS[0], "Address"], [*ROWS[1], "SECRET Lane"]]
    book = openpyxl.Workbook()
    book.active.title = "SECRET tab"
    for row in rows:
        book.active.append(row)
    hidden = book.create_sheet("Members")
    hidden.append(["SECRET member"])
    hidden.sheet_state = "hidden"
    book.save(tmp_path / "SECRET.xlsx")
    fight = "fight: {first: {units: sherman, name: SECRET plan}, second: panther}\n"
    commented = "# SECRET comment\n" + CLUB.replace("\n", "  # SECRET\n") + fight
    for source in (
        pack(commented, "SECRET.yaml"),
        pack("\n".join(",".join(map(str, row)) for row in rows), "SECRET.csv"),
        tmp_path / "SECRET.xlsx",
        pandas.DataFrame(rows[2:], columns=rows[1]),
    ):
        data = hd.load(source)
        for name in ("crossfire", *data.systems):
            rules, shot = hd.resolver(name, data=data), hd.Shot("club tank", "panzer-3m", 300)
            assert "SECRET" not in json.dumps(rules.to_dict())
            answers = rules.odds(shot), rules.resolve(shot), hd.fight(rules, "club tank", "kv-1")
            for value in (rules, data, data.select(nation="usa"), *answers):
                assert b"SECRET" not in pickle.dumps(value)
            assert_alike(pickle.loads(pickle.dumps(rules)), rules, [shot])


def test_each_figure_keeps_its_origin(pack):
    mine = {"vehicles": {"sherman": {"armour": {"hull": {"side": "38.1 (estimate)"}}}}}
    rules = hd.resolver("crossfire", data=hd.load(pack(CLUB), mine))
    opened = through_json(rules)
    assert editions.figures(opened.data) == editions.figures(rules.data)
    assert editions.described(opened.table) == editions.described(rules.table)
    assert hd.origin_of(opened.data.vehicles["sherman"].plate("side").mm) == "estimate"


def damaged(value):
    """Copies with one thing taken out, cut short or replaced, at every depth."""
    yield from (each for each in (None, 7, "x", [], {}, [[1]]) if each != value)
    if isinstance(value, str):
        yield value[: len(value) // 2]
    for key in (
        range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    ):
        less = copy.copy(value)
        del less[key]
        yield less
        for item in damaged(value[key]):
            other = copy.copy(value)
            other[key] = item
            yield other


def test_any_damage_is_a_data_error(pack):
    data = hd.load(pack(CLUB), pandas.DataFrame(ROWS[1:], columns=ROWS[0])).select(nation="usa")
    saved = hd.resolver("spearhead", data=data, rally_on=3).to_dict()
    tried = [*damaged(saved), json.dumps(saved), saved | {"more": 1}]
    assert len(tried) > 50
    for each in tried:
        with pytest.raises(hd.DataError):
            hd.Resolver.from_dict(each)


def test_so_is_any_that_comes_with_a_right_checksum_unless_it_leaves_sound_rules(pack):
    frame = pandas.DataFrame(ROWS[1:], columns=ROWS[0])
    smoke = {"conditions": {"smoke": {"description": "Smoke"}}}
    data = hd.load(smoke, pack(CLUB), frame).in_year(1943)
    saved = hd.resolver("spearhead", data=data, rally_on=3).to_dict()
    del saved["checksum"]
    inside = (saved | {"changes": json.dumps(c)} for c in damaged(json.loads(saved["changes"])))
    refused = []
    for each in (each for each in [*damaged(saved), *inside] if isinstance(each, dict)):
        checksum = zlib.crc32(json.dumps(each, sort_keys=True).encode())
        try:
            assert hd.Resolver.from_dict(each | {"checksum": checksum}).name == "spearhead"
        except hd.DataError:
            refused.append(each)
    assert len(refused) > 100


def test_a_newer_format_says_to_upgrade():
    with pytest.raises(hd.DataError, match=r"newer release.*upgrade"):
        hd.Resolver.from_dict(hd.resolver("tanks").to_dict() | {"format": 3})
