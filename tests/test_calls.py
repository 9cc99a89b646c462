"""Calls and commands that are easily misread."""

import json

import pytest
import yaml
from support import SYSTEMS

import hulldown as hd

FIGHT = "fight: {{rules: crossfire, first: sherman, second: panther, range_m: {}}}"
COUNTING = {
    "counters": {"pins": {"most": 2, "rally": {"dice": "d6", "needs": 6}}},
    "rolls": {"hit": {"dice": "d6", "add": ["-firer.pins"], "results": {3: "miss", 4: "pinned"}}},
    "effects": {"pinned": {"counts_as": "suppressed", "add": {"pins": 1}}},
}


def test_a_comma_inside_a_range_is_refused(run, pack):
    status, said = run("fight", pack(FIGHT.format("[1,200, 800]")))
    assert status == 2 and "write 1200" in said
    for ranges in ("[1200, 800]", "[1200,800,400]", "[800,400]"):
        assert run("fight", pack(FIGHT.format(ranges)))[0] == 0


@pytest.mark.parametrize("flag", ["--breaks-at 100", "--aspect front", "--gun best"])
def test_a_flag_about_a_files_forces_is_refused_even_at_its_default(run, pack, flag):
    status, said = run(f"fight {flag}", pack(FIGHT.format(500)))
    assert status == 2 and "the file gives the forces" in said


def test_a_command_that_fails_still_shows_the_loads_warnings(run, pack):
    sheet = pack("Name,Based on,Painter\nMine,sherman,Ann", "mine.csv")
    for line in ("odds mine nobody --range 1 -s tanks --data", f"check {pack('guns: [')}"):
        status, said = run(line, sheet)
        assert status == 2 and "Painter" in said and len(said.splitlines()) > 1


def test_each_edition_has_its_own_house_rules():
    older = hd.load(hd.HOUSE_RULES, edition=3)
    assert hd.resolver("tanks", data=older).table.modifiers["hull-down"] == 2
    assert hd.resolver("tanks", data=hd.load(hd.HOUSE_RULES)).table.modifiers["hull-down"] == 1
    shot = hd.Shot("sherman", "panzer-4h", 300, conditions="hull-down")
    result = hd.resolver("tanks", data=older).resolve(shot, hd.RandomDice(1))
    assert hd.replay(result.to_dict(), hd.load(hd.HOUSE_RULES)) == result


def test_a_verified_shot_has_the_systems_own_states():
    rules = hd.resolver("mine", data=hd.load({"systems": {"mine": COUNTING}}))
    shot = hd.Shot("sherman", "panther", 100, firer_state=rules.state_class(pins=1))
    assert rules.verify(rules.resolve(shot).to_dict()).shot.firer_state == shot.firer_state


def test_a_rally_that_no_roll_can_make_is_refused():
    never = COUNTING | {"counters": {"pins": {"most": 2, "rally": {"dice": "d6", "needs": 7}}}}
    with pytest.raises(hd.DataError, match=r"rally\.needs.*at most 6"):
        hd.load({"systems": {"mine": never}})


def test_an_export_may_be_tab_separated(run, tmp_path):
    assert run("export vehicles sherman --to", tmp_path / "x.tsv")[0] == 0
    assert "\tsherman\t" in "\t" + (tmp_path / "x.tsv").read_text("utf-8-sig").splitlines()[1]


def test_a_flag_may_stand_between_the_names(run, pack):
    one, two = (
        pack(f"vehicles: {{{id}: {{based_on: sherman}}}}", f"{id}.yaml") for id in ("aa", "bb")
    )
    assert run("check", one, "--figures", two) == run("check", one, two, "--figures")
    assert run("cards sherman -s tanks panther") == run("cards sherman panther -s tanks")
    assert run("check", one, "--figures", "--nonsense")[0] == 2


@pytest.mark.parametrize("note", ["it\x92s", "a\x85b", "a\u2028b", 'he said "no"\n: so'])
def test_any_valid_json_loads(pack, note):
    text = json.dumps({"vehicles": {"kv-1": {"note": note}}}, ensure_ascii=False)
    for each in (text, text.replace('"kv-1":', '"kv-1"\n  :').replace('"note":', '"note"\r\n:')):
        assert hd.load(pack(each, "pack.json")).vehicles["kv-1"].note == note


def test_records_hold_plain_values(run):
    shot, data = hd.Shot("sherman", "panther", 500), hd.load()
    tables = [hd.compare(shot), hd.ratings("sherman"), hd.by_range(shot, [100])]
    tables += [
        hd.Table("", ["year", "mm"], [[data.find("kv-1").year, data.guns["us-75"].calibre_mm]])
    ]
    for rules in map(hd.resolver, SYSTEMS):
        tables += [rules.odds(shot), rules.resolve(shot), hd.kill_table(rules, "sherman", "kv-1")]
        tables += [hd.cards(rules, "lee"), hd.play_sheet(rules, "sherman", "kv-1")]
        saved = [rules.to_dict(), rules.resolve(shot.but(firer=data.find("lee"))).to_dict()]
        saved += [[step.value for step in rules.odds(shot).steps]]
        assert yaml.safe_load(yaml.safe_dump(saved)) == json.loads(json.dumps(saved))
    for table in tables:
        assert yaml.safe_load(yaml.safe_dump(table.records())) == table.records()


def test_a_name_that_starts_with_an_underscore_is_in_the_legend():
    data = hd.load({"vehicles": {"_x": {"based_on": "firefly", "name": "_x"}}})
    table = hd.break_even_table(hd.resolver("crossfire", data=data), ["_x"], ["panzer-4h"])
    assert any(text.get_text().startswith("_x") for text in table.plot().get_legend().get_texts())


@pytest.mark.parametrize("name", ["57mm Churchill L/43", "H.W. Panzer IV", "H. Panzer IV"])
def test_a_guns_name_and_stray_initials_give_no_vehicle(name):
    with pytest.raises(hd.ShotError):
        hd.load().find(name)
