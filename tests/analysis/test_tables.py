import math
from fractions import Fraction as F

import attrs
import pytest
from brute_fights import aiming
from support import SHOT, SYSTEMS

import hulldown as hd


def test_compare():
    compared = hd.compare(SHOT)
    assert dict(compared) == {name: aiming(hd.resolver(name)).odds(SHOT) for name in SYSTEMS}
    assert compared.mean_shots["command-decision"] == F(20, 7)
    assert "ap-ratio borrows the roll to hit of d10-location" in str(compared)
    rests_on = {record["system"]: record["rests_on"] for record in compared.records()}
    assert rests_on["ap-ratio"] == "printed, reference, house"
    assert rests_on["tanks"] == "derived, house"


def test_systems_that_refuse_are_named_and_left_out():
    shot = hd.Shot("heavy-tank", "infantry", 100)
    assert list(hd.compare(shot)) == ["zone-damage"]
    assert "crossfire is left out: crossfire is for vehicles" in str(hd.compare(shot))
    with pytest.raises(hd.ShotError, match="for vehicles"):
        hd.compare(shot, resolvers="crossfire")
    with pytest.raises(hd.ShotError, match="did you mean"):
        hd.compare(hd.Shot("panthr", "kv-1", 1))


def test_kill_table():
    table = hd.kill_table(
        hd.resolver("crossfire"), ["su-76-field", "Panzer 4H"], ["panzer-4h", "half-track"]
    )
    kill = table["su-76-field", "panzer-4h"]
    assert (kill.chance, kill.mean_shots) == (F(5, 18), F(18, 5))
    assert table.records()[3] == {
        "system": "crossfire",
        "range_m": 500,
        "aspect": "front",
        "firer": "panzer-4h",
        "target": "half-track",
        "chance": 7 / 12,
        "mean_shots": 12 / 7,
        "destroyed": 7 / 12,
    }


def test_a_kill_tables_cells_are_those_of_single_shots(rules):
    ids = ["panzer-2b", "sherman", "t-34-76", "tiger-1", "lorry"]
    table = hd.kill_table(rules, ids, ids, 300, "left", conditions=iter(["first-shot"]))
    assert len(table) == 25
    for pair, kill in table.items():
        shot = hd.Shot(*pair, 300, aspect="left", conditions="first-shot")
        assert (kill.chance, kill.mean_shots) == (
            rules.odds(shot).out_of_action,
            hd.shots_to_kill(rules, shot).mean,
        )


def test_by_range_takes_names_and_resolvers(example):
    house = hd.resolver("zone-damage", data=example, zone3_bonus=20)
    shot = attrs.evolve(SHOT, target="example-tank")
    table = hd.by_range(shot, (n for n in (5000, 860)), ["zone-damage", house])
    assert list(table)[:2] == [(860, "zone-damage"), (860, "zone-damage (zone3_bonus=20)")]
    assert (
        table[860, "zone-damage"].mean_shots < table[860, "zone-damage (zone3_bonus=20)"].mean_shots
    )
    assert table[5000, "zone-damage"].mean_shots == math.inf
    assert len(hd.by_range(SHOT, [100, 200])) == 14


def test_ratings_show_their_origins():
    rows = hd.ratings("kv-1", hd.load(edition=1)).rows
    assert ("crossfire", "arm front", "4", "printed") in rows
    assert ("zone-damage", "weight", "heavy", "house") in rows
    assert ("tanks", "fire", "5", "estimate") in rows
    assert (
        {row[0] for row in rows} == {row[0] for row in hd.ratings("uk-17pdr").rows} == set(SYSTEMS)
    )
