"""What users have saved. These fixtures never change; a new format adds a folder of its own."""

import json
import os
import subprocess
import sys

import pytest
from support import FIXTURES, SYSTEMS

import hulldown as hd


def lines(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text().splitlines()]


def test_the_format_1_pack_opens_whole(example):
    tank = example.vehicles["example-tank"]
    assert (tank.aliases, tank.year, tank.plate("front").effective_mm) == (("Ex Mk I",), 1944, 93)
    assert set(tank.ratings) == set(tank.guns[0].ratings) == set(SYSTEMS[1:])
    assert tank.plate("rear", turret=True).spaced
    assert example.tables["d10-location"].modifiers["smoke"] == 3


def test_the_format_1_records_replay(example):
    records = lines("records.jsonl")
    assert {record["system"] for record in records} == set(SYSTEMS)
    outcomes = [hd.replay(record, example).outcome for record in records]
    assert outcomes == [
        "immobilised",
        "destroyed",
        "damaged",
        "damaged",
        "destroyed",
        "destroyed",
        "damaged",
        "destroyed",
    ]


@pytest.mark.parametrize(
    "game",
    [
        *lines("../rules-1/games.jsonl"),
        *lines("../rules-2/games.jsonl"),
        *lines("../written-0.3/games.jsonl"),
    ],
    ids=lambda game: f"{game['rules']['format']} {game['rules']['system']}",
)
def test_saved_rules_open_whole_under_their_own_edition_and_save_again(game):
    opened = hd.Resolver.from_dict(game["rules"])
    saved = json.loads(json.dumps(opened.to_dict()))
    assert saved["format"] == 2 and "#" not in saved["changes"] and "Our club" not in str(saved)
    for rules in (opened, hd.Resolver.from_dict(saved)):
        assert rules.data.edition == game["rules"]["edition"]
        assert len(rules.data.guns) + len(rules.data.vehicles) == game["entries"]
        for shot in game["shots"]:
            odds = rules.odds(rules.verify(shot["record"]).shot)
            assert {outcome: str(chance) for outcome, chance in odds.items()} == shot["odds"]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_seeds_keep_their_faces_in_every_process(hash_seed):
    seeds = lines("seeds.jsonl")
    code = f"""
import hulldown as hd
print([list(hd.RandomDice(seed).faces("", 100, 10)) for seed in {[s["seed"] for s in seeds]}])
"""
    env = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert json.loads(printed) == [seed["d100"] for seed in seeds]


@pytest.mark.parametrize("first", ["pass", "import hulldown"])
def test_a_released_pickle_opens_though_what_it_names_has_moved(first):
    code = f"""
{first}
import pickle, sys
state, tank = pickle.loads(open(sys.argv[1], "rb").read())
print(repr(state), tank.ratings["d10-location"]["front"][5])
"""
    file = FIXTURES / "../pickles-0.3/written-state-and-card.pickle"
    printed = subprocess.check_output([sys.executable, "-c", code, file], text=True)
    assert printed == "CountedState(shock=2) 9 sloped\n"
