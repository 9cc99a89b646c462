"""What the first release answered, saved from commit 1ff983b. The fixtures never change."""

import json
import lzma
import pickle
from fractions import Fraction
from functools import cache

import pytest
from support import ROOT, SYSTEMS, holds

import hulldown as hd
from hulldown.core.values import plain

FROZEN = ROOT / "tests/fixtures/edition-1"


def unpacked(name):
    return lzma.decompress((FROZEN / name).read_bytes())


SHOTS = [json.loads(line) for line in unpacked("records.jsonl.xz").splitlines()]
ARMOURY = json.loads(unpacked("armoury.json.xz"))


@cache
def data(club, **edition):
    return hd.load(*[FROZEN / "club.yaml"] * club, **edition)


@pytest.mark.parametrize("system", SYSTEMS)
def test_records_replay_with_todays_data_and_keep_their_odds(system):
    shots = [saved for saved in SHOTS if saved["record"]["system"] == system]
    assert len(shots) > 500
    set_up = cache(
        lambda club, options: hd.resolver(system, data=data(club, edition=1), **dict(options))
    )
    for saved in shots:
        record = saved["record"]
        result = hd.replay(record, data(saved["club"]))
        assert (result.outcome, result.state) == (
            record["outcome"],
            hd.UnitState(**record["state"]),
        )
        rules = set_up(saved["club"], tuple(record["options"].items()))
        odds = rules.odds(result.shot, result.prior)
        assert {outcome: str(chance) for outcome, chance in odds.items()} == saved["odds"]
        assert odds.out_of_action == Fraction(saved["out_of_action"])
        assert str(hd.shots_to_kill(rules, result.shot, result.prior).mean) == saved["mean_shots"]


def test_every_figure_and_rating_is_as_released(rules):
    old = data(False, edition=1)
    rules = hd.resolver(rules.name, data=old)
    assert {shelf: list(getattr(old, shelf)) for shelf in ARMOURY} == {
        shelf: list(saved) for shelf, saved in ARMOURY.items()
    }
    for id, saved in ARMOURY["guns"].items():
        gun = old.guns[id]
        assert holds(plain(gun), saved["figures"])
        rated = {shell: plain(rules.rate_gun(gun, shell)) for shell in gun.ammo}
        assert holds(rated, saved["ratings"][rules.name])
    for id, saved in ARMOURY["vehicles"].items():
        vehicle = old.vehicles[id]
        assert holds({**plain(vehicle), "guns": [g.id for g in vehicle.guns]}, saved["figures"])
        if not vehicle.stand:
            assert holds(plain(rules.rate_vehicle(vehicle)), saved["ratings"][rules.name])


def test_released_names_rounds_and_default_rounds_keep_their_meanings_today():
    today = hd.load()
    for shelf, entries in ARMOURY.items():
        for id, saved in entries.items():
            entry = getattr(today, shelf)[id]
            assert [name for name in saved["names"] if today.find(name) is not entry] == []
            if shelf == "guns":
                rounds = list(saved["figures"]["ammo"])
                assert (entry.shell, set(rounds) - set(entry.ammo)) == (rounds[0], set())


def test_released_pickles_open_whole():
    saved = pickle.loads(unpacked("values.pickle.xz"))
    shot = hd.Shot("panther", "Firefly", 914.4, aspect="left", conditions=["woods"], ammo="apcr")
    assert (saved["shot"], hash(saved["shot"])) == (shot, hash(shot))
    assert saved["state"] == hd.UnitState(hits=1, damage=35, immobilised=True)
    assert saved["dice"].faces("", 100, 10) == saved["next faces"]
    whole, rules = (
        saved["shot with entries"],
        hd.resolver("d10-location", data=data(True, edition=1)),
    )
    by_name = hd.Shot("lee", "club-cat", 300, gun=whole.gun.id)
    assert rules.odds(whole) == rules.odds(by_name)
    assert hd.replay(rules.resolve(whole).to_dict(), data(True)).shot == whole
