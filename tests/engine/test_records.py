"""Format 2 records, editions, and what a game saves."""

import copy
import itertools
import json
import pickle
import random
import re
import shutil
import subprocess
import sys

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, ROOT, SHOT, SYSTEMS, WILD, Pins, throw

import hulldown as hd
from hulldown import registry

OLD = hd.load(edition=1)
THICKER = {"vehicles": {"sherman-e8": {"armour": {"turret": {"front": 300}}}}}
FORMAT_1 = [json.loads(line) for line in (FIXTURES / "records.jsonl").read_text().splitlines()]


def saved(result, **how):
    return json.loads(json.dumps(result.to_dict(**how), allow_nan=False))


def played(rules, count=60):
    """Seeded shots across the armoury, near enough to be fired."""
    choose = random.Random(rules.name)
    vehicles = [id for id, vehicle in rules.data.vehicles.items() if not vehicle.stand]
    for seed in range(count):
        shot = hd.Shot(
            choose.choice([*vehicles, *rules.data.guns]),
            choose.choice([*vehicles, "de-75-pak"]),
            choose.randrange(0, 900),
            aspect=choose.choice(["front", "left", "rear"]),
            conditions=choose.sample(["woods", "hull-down", "first-shot", "target-fast"], seed % 3),
            ammo=choose.choice([None, "best"]),
        )
        yield rules.resolve(shot, hd.RandomDice(seed), hd.UnitState(damage=seed % 2 * 30))


def test_a_record_opens_replays_and_verifies_as_it_was_played(rules):
    for result in played(rules):
        record = saved(result, meta={"turn": 3})
        for again in (hd.Result.from_dict(record), hd.replay(record), rules.verify(record)):
            assert (again, str(again), again.steps) == (result, str(result), result.steps)
            assert (again.to_dict(), again.meta) == (record, {"turn": 3})


def test_the_longest_records_are_under_3_kb():
    # Three hits that all fail, a backup die, every modifier, and a card of many kinds of plate.
    rules = hd.resolver("d10-location")
    conditions = ["first-shot", "target-fast", "woods", "hull-down", "green"]
    sizes = []
    for target in rules.data.vehicles.values():
        if not target.stand:
            shot = hd.Shot("tiger-2", target.id, 100.25, conditions=conditions)
            result = rules.resolve(shot, hd.ScriptedDice([10, 10, *[2, 1] * 3]))
            sizes.append(len(json.dumps(result.to_dict())))
    assert 2000 < max(sizes) < 3000


def test_each_systems_page_lists_the_keys_of_its_steps(rules):
    page = (ROOT / f"docs/systems/{rules.name}.md").read_text("utf-8")
    listed = set(re.findall(r"`(\w+)`", page.split("## Steps")[1].split("\n## ")[0]))
    used = {step.key for result in played(rules, 200) for step in result.steps}
    assert "needed" in used
    assert used - listed <= {"modifier", "remark"}


@pytest.mark.parametrize(
    ("system", "shot", "faces", "expected"),
    [
        ("ap-ratio", ("somua-s35", "panzer-4d", 650), [5, 4, 5, 3], "location=hull needed=10"),
        ("ap-ratio", ("somua-s35", "panzer-4d", 650), [2, 1, 1], "location=turret total=3"),
        ("spearhead", ("gun", "tank", 100), [5], "attack=5 defence=-4 needed=3 total=6"),
        ("command-decision", ("gun", "tank", 100), [6, 6], "needed=6 penetration=3 armour=8"),
        ("zone-damage", ("heavy-tank", "light-tank", 800), [27], "needed=40 zone=3 damage=35"),
        ("d10-location", ("panther", "sherman-e8", 860), [3, 6, 3], "penetration=11 armour=9"),
        ("d10-location", ("panther", "sherman-e8", 860), [3, 6, 3], "needed=3 location=hull"),
        ("crossfire", ("su-76-field", "panzer-4h", 0), [4, 5], "gun=6 armour=3 needed=9 total=9"),
        ("tanks", ("sherman", "panzer-4h", 0), [3, *[6] * 5, *[1] * 6], "needed=3 won=5 lost=0"),
    ],
)
def test_steps_give_the_articles_numbers(system, shot, faces, expected):
    gun = {"spearhead": {"attack": 5}, "command-decision": {"penetration": 3, "to_hit": {9: 6}}}
    tank = {"spearhead": {"defence": 4}, "command-decision": {"armour": 8}}
    pack = {
        "guns": {"gun": {"based_on": "us-75", "ratings": gun}},
        "vehicles": {"tank": {"based_on": "sherman", "ratings": tank}},
    }
    result = throw(hd.resolver(system, data=hd.load(pack)), hd.Shot(*shot), *faces)
    assert set(expected.split()) <= {f"{step.key}={step.value}" for step in result.steps}


def test_a_record_keeps_its_edition_under_the_callers_packs():
    pack = {"vehicles": {"mine": {"based_on": "lorry"}}, "tables": {"tanks": {"hits_near": 2}}}
    rules = hd.resolver("tanks", data=hd.load(pack, edition=1))
    result = rules.resolve(hd.Shot("t-70", "mine", 100), hd.RandomDice(1))
    assert saved(result)["edition"] == 1 != hd.load().edition
    # The pack has grown since, with an entry that edition 1 cannot hold.
    grown = hd.load({"vehicles": {"later": {"based_on": "newer"}}}, data=_with_newer(pack))
    for data in (hd.load(pack), hd.load(pack).select(year=1945), grown):
        for each in (data, pickle.loads(pickle.dumps(data))):
            assert str(hd.replay(saved(result), each)) == str(result)


def _with_newer(pack):
    today = hd.load()
    newer = {"newer": attrs.evolve(today.vehicles["lorry"], id="newer")}
    return hd.load(pack, data=attrs.evolve(today, vehicles=hd.Frozen({**today.vehicles, **newer})))


def test_correcting_the_shipped_data_leaves_edition_1_alone(tmp_path):
    shutil.copytree(ROOT / "src/hulldown", tmp_path / "hulldown")
    data = shutil.copytree(ROOT / "data", tmp_path / "hulldown/data")
    table = data / "tables/crossfire.yaml"
    table.write_text(table.read_text().replace("always_destroys: 12", "always_destroys: 3"))
    plate = "vehicles:\n  hetzer: {armour: {hull: {front: 1}}}\n"
    (data / "vehicles/zz.yaml").write_text(plate)
    code = """
import hulldown as hd
for data in hd.load(), hd.load(edition=1):
    odds = hd.resolver("crossfire", data=data).odds(hd.Shot("su-76-field", "panzer-4h", 0))
    print(data.vehicles["hetzer"].plate("front").mm, odds["destroyed"])
"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["1 35/36", "60 5/18"]


@pytest.mark.parametrize("edition", [0, 99, "1", 1.5, True])
def test_an_unknown_edition_lists_the_known_ones(edition):
    with pytest.raises(hd.DataError, match="the editions are 1, 2"):
        hd.load(edition=edition)


def test_the_shipped_folder_loads_as_todays_data():
    assert hd.load(hd.DATA).vehicles == hd.load().vehicles


def test_a_moved_alias_replays_against_the_same_tank():
    def club(holder):
        vehicles = {"one": {"based_on": "lorry"}, "two": {"based_on": "tiger-2"}}
        vehicles[holder]["aliases"] = ["Old Faithful"]
        return hd.load({"vehicles": vehicles})

    shot = hd.Shot("sherman", "Old Faithful", 300)
    result = hd.resolver("crossfire", data=club("one")).resolve(shot, hd.RandomDice(1))
    assert str(hd.replay(saved(result), club("two"))) == str(result)
    with pytest.raises(hd.DataError, match=r"ids\.target is 'one', where it should be 'two'"):
        hd.resolver("crossfire", data=club("two")).verify(saved(result))


def test_an_older_packs_name_replays_although_it_is_now_a_shipped_id():
    data = hd.load({"vehicles": {"my-own": {"based_on": "lorry", "aliases": ["Wespe"]}}})
    result = hd.resolver("crossfire", data=data).resolve(hd.Shot("sherman", "wespe", 300))
    assert "wespe" in hd.load().vehicles
    assert hd.replay(saved(result), data).to_dict()["ids"]["target"] == "my-own"


@WILD
def test_replay_names_a_step_that_differs_even_where_the_outcome_does_not():
    record = saved(throw(hd.resolver("command-decision"), SHOT, 10))
    with pytest.raises(
        hd.DataError, match=r"the step armour \(armour, front\) was \d+, and is now"
    ):
        hd.replay(record, hd.load(THICKER))
    assert hd.Result.from_dict(record).outcome == "miss"


def test_from_dict_needs_no_pack_or_plug_in(example):
    rules = hd.resolver(Pins, data=example)
    result = throw(rules, hd.Shot("example-tank", "lorry", 100), 6, 4)
    assert "pins" not in registry.resolver_names()
    opened = hd.Result.from_dict(saved(result))
    assert (opened, str(opened), opened.detail) == (result, str(result), "bailed_out")
    assert pickle.loads(pickle.dumps(opened)).state.bailed_out
    hd.register(Pins)
    assert hd.Result.from_dict(saved(result)).state == result.state


def test_format_1_is_worked_out_where_it_can_be_and_says_why_where_not():
    result = throw(hd.resolver("d10-location", data=OLD), SHOT, 3, 6, 3)
    record = {key: saved(result)[key] for key in FORMAT_1[0]} | {"format": 1}
    del record["shot"]["firer_state"]
    assert str(hd.Result.from_dict(record)) == str(result)
    record["shot"]["firer"] = "our-own-tank"
    opened = hd.Result.from_dict(record)
    assert (opened.outcome, opened.rolls, opened.steps) == ("destroyed", result.rolls, ())
    assert re.search(r"holds no working.*our-own-tank", str(opened))
    assert opened.to_dict() == record


@WILD
def test_verify_refuses_other_rules_options_editions_and_entries():
    rules = hd.resolver("zone-damage")
    tiger = rules.data.vehicles["tiger-1"]
    honest = saved(throw(rules, hd.Shot("sherman", tiger, 100), 1))
    assert rules.verify(honest).outcome == "damaged"
    tin = hd.load({"vehicles": {"tiger-1": {"armour": {"hull": {"front": 10}}}}}).find("tiger-1")
    cheat = saved(throw(rules, hd.Shot("sherman", tin, 100), 1))
    assert hd.replay(cheat).outcome == "damaged"
    for other, record, message in [
        (rules, cheat, r"tiger-1\.armour\.hull\.front\.mm is 10"),
        (hd.resolver("tanks"), honest, "played under zone-damage"),
        (hd.resolver("zone-damage", zone3_bonus=30), honest, "zone3_bonus=30"),
        (hd.resolver("zone-damage", data=OLD), honest, r"of edition \d+, not 1"),
        (rules, {**honest, "title": "A fair shot"}, "altered: title"),
        (rules, {**honest, "outcome": "destroyed"}, "it was destroyed"),
    ]:
        with pytest.raises(hd.DataError, match=message):
            other.verify(record)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: record.pop("steps"), "truncated: steps is missing"),
        (lambda record: record["state"].pop("hits"), r"record\.state: truncated"),
        (lambda record: record["rolls"].pop(), "altered"),
        (lambda record: record["steps"].pop(), "altered"),
        (lambda record: record["shot"].update(target="tiger-2"), "altered: it names tiger-2"),
        (lambda record: record["shot"].update(ammo="apcr"), "altered: it fires apcr"),
        (lambda record: record["rolls"][0].update(faces=[11]), "altered: a d10 shows"),
        (lambda record: record.update(turn=3), "your own keys go in meta"),
        (lambda record: record.update(format=3), "a newer release"),
        (
            lambda record: record.update(edition=record["edition"] + 1),
            "a newer one needs an upgrade",
        ),
    ],
)
def test_a_bad_record_says_how(damage, message):
    record = saved(throw(hd.resolver("d10-location"), SHOT, 3, 6, 3))
    damage(record)
    with pytest.raises(hd.DataError, match=message):
        hd.replay(record)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def test_no_damage_anywhere_in_a_record_raises_an_error_but_ours():
    rules = hd.resolver(Pins)
    shot = hd.Shot(rules.data.guns["de-37-pak"], "lorry", 100, firer_state=Pins.state_class(pins=1))
    record = saved(throw(rules, shot, 6, 4))
    junk = itertools.cycle(
        [None, -1, 1.5, "x", [], [[]], {}, {"a": {}}, True, float("nan"), 10**30]
    )
    refused = 0
    for place in range(len(list(places(record)))):
        for _ in range(3):
            damaged = copy.deepcopy(record)
            holder, key = list(places(damaged))[place]
            holder[key] = next(junk)
            for read in (hd.Result.from_dict, rules.verify):
                try:
                    str(read(damaged))
                except hd.DataError:
                    refused += 1
    assert refused > 500


def test_replaying_does_not_walk_the_loaded_packs():
    def calls(size):
        pack = {"vehicles": {f"tank-{n}": {"based_on": "sherman"} for n in range(size)}}
        data, count = hd.load(pack), itertools.count()
        rules = hd.resolver("zone-damage", data=data, zone3_bonus=30)
        records = [saved(throw(rules, hd.Shot("tank-1", "kv-1", 100), 1)), FORMAT_1[0]]
        [hd.replay(record, data) for record in records]
        sys.setprofile(lambda *event: next(count))
        try:
            [hd.replay(record, data) for record in records]
        finally:
            sys.setprofile(None)
        return next(count)

    assert calls(1500) < calls(2) + 500


@given(st.integers() | st.text(), st.integers(0, 700))
def test_saved_dice_go_on_where_they_left_off(seed, drawn):
    dice = hd.RandomDice(seed)
    dice.faces("", 6, drawn)
    resumed = hd.RandomDice.from_dict(json.loads(json.dumps(dice.to_dict())))
    assert resumed.faces("", 100, 10) == hd.RandomDice(seed).faces("", 100, drawn + 10)[drawn:]


@pytest.mark.parametrize(
    ("read", "value", "message"),
    [
        (hd.RandomDice.from_dict, {"format": 1, "twister": "AAAA"}, "cut short"),
        (hd.RandomDice.from_dict, {"format": 2, "twister": ""}, "upgrade"),
        (hd.RandomDice.from_dict, [], "expected a dict"),
        (hd.UnitState.from_dict, {"damge": 3}, "did you mean damage"),
        (hd.UnitState.from_dict, {"damage": True}, "damage holds a whole number"),
        (hd.UnitState.from_dict, Pins.state_class().to_dict(), "rules.state_class.from_dict"),
        (Pins.state_class.from_dict, {"burning": "no"}, "burning holds"),
    ],
)
def test_bad_saved_dice_and_states(read, value, message):
    with pytest.raises(hd.DataError, match=message):
        read(value)


def test_but_copies_and_checks():
    assert SHOT.but(range_m=300.0, aspect="Flank") == hd.Shot(
        "panther", "sherman-e8", 300, aspect="side"
    )
    for slip, message in [
        (lambda: SHOT.but(range=300), "did you mean range_m"),
        (lambda: SHOT.but(range_m=-1), "a range is"),
        (lambda: hd.UnitState().but(damge=3), "did you mean damage"),
    ]:
        with pytest.raises(hd.ShotError, match=message):
            slip()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_format_2_records_replay(system, example):
    lines = (ROOT / "tests/fixtures/format-2/records.jsonl").read_text().splitlines()
    records = [record for record in map(json.loads, lines) if record["system"] == system]
    assert records
    for record in records:
        for result in (hd.replay(record, example), hd.Result.from_dict(record)):
            assert (result.outcome, result.state.to_dict()) == (record["outcome"], record["state"])


def test_an_embedded_entry_survives_json_that_sorts_its_keys():
    rounds = {"heat": {"penetration_mm": {0: 90}}, "ap": {"penetration_mm": {0: 40}}}
    tank = {"guns": ["howitzer"], "armour": {"hull": {"front": 30, "side": 15}}}
    guns = {"howitzer": {"calibre_mm": 95, "ammo": rounds}}
    data = hd.load({"guns": guns, "vehicles": {"support": tank}})
    rules = hd.resolver("d10-location", data=data)
    result = rules.resolve(hd.Shot(data.find("support"), data.find("howitzer"), 300))
    record = json.loads(json.dumps(result.to_dict(), sort_keys=True))
    assert hd.Result.from_dict(record) == hd.replay(record) == rules.verify(record) == result
    for rounds in ([], {"firer": [["ap"]]}, {"firer": [3]}):
        with pytest.raises(hd.DataError, match="altered"):
            hd.Result.from_dict(record | {"rounds": rounds})


def test_an_embedded_entry_of_estimates_gains_no_more_of_them():
    plates = {"front": "30 (estimate)", "side": "20 (estimate)", "rear": "20 (estimate)"}
    armour = {"hull": plates, "turret": {"front": "40 (reference)", "side": "20 (estimate)"}}
    data = hd.load({"vehicles": {"guess": {"armour": armour}}})
    rules = hd.resolver("tanks", data=data)
    record = rules.resolve(hd.Shot("panther", data.find("guess"), 300)).to_dict()
    plate = hd.Result.from_dict(record).shot.target.plate("front", turret=True)
    assert hd.origin_of(plate.mm) == "reference"
    assert hd.origin_of(plate.slope) == "derived"


def a_record(shot=SHOT, edition=None):
    rules = hd.resolver("crossfire", data=hd.load(edition=edition))
    return rules.resolve(shot, hd.ScriptedDice([1, 1])).to_dict()


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("range_m", value) for value in ("n/a", "1/0", "", None, -1, [500])),
        *(("aspect", "top"), ("conditions", [1]), ("ammo", 3), ("firer", 7), ("gun", 7)),
    ],
)
def test_a_fault_in_a_records_shot_is_refused_by_its_key(key, value):
    record = a_record()
    record["shot"][key] = value
    with pytest.raises(hd.DataError) as caught:
        hd.Result.from_dict(record)
    assert caught.value.key == f"record.shot.{key}" and "int()" not in str(caught.value)


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_the_die_lacks_is_refused(face):
    record = a_record()
    record["rolls"][0]["faces"][0] = face
    with pytest.raises(hd.DataError, match=rf"a d6 shows \[{face}, 1\]"):
        hd.Result.from_dict(record)


def test_a_records_conditions_are_in_order_whatever_the_process():
    conditions = sorted(hd.load().conditions.keys() - {"veteran", "firer-stationary"})
    assert a_record(SHOT.but(conditions=conditions[::-1]))["shot"]["conditions"] == conditions


@pytest.mark.parametrize(("played", "in_hand"), [(1, 2), (2, 1)])
def test_verify_refuses_a_record_of_an_older_or_a_newer_edition(played, in_hand):
    rules = hd.resolver("crossfire", data=hd.load(edition=in_hand))
    with pytest.raises(hd.DataError, match=f"is of edition {played}, not {in_hand}"):
        rules.verify(a_record(edition=played))
