"""Systems that a pack defines: new rules, and variants by name."""

import copy
import json
import multiprocessing
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction as F
from itertools import product

import pytest
import yaml
from support import SYSTEMS, Pins, brute_force, throw

import hulldown as hd
from hulldown.cli import main
from hulldown.testing import check_resolver

CLUB = """\
systems:
  club-crossfire:
    based_on: crossfire
    options: {modifiers: {woods: 1}}
  pins:
    description: Every hit pins
    scale: {inches: 20}
    gun:
      punch: {from: penetration, bands: {0: 2, 35: 3, 50: 4, 75: 5, 110: 6, 160: 7}}
      shots: {from: calibre, bands: {0: 2, 45: 1}}
    vehicle:
      armour: {from: protection, bands: {0: 6, 5: 7, 25: 8, 50: 9, 95: 10, 150: 11}}
    counters:
      pins: {most: 3, rally: {dice: d6, needs: 4}}
      hits: {most: 2, destroys: true}
    rolls:
      to hit:
        dice: d6
        times: shots
        add: [-firer.pins]
        range: {6: 1, 30: 0, 60: -1}
        modifiers: {woods: -1, hull-down: -2, veteran: 1}
        natural: {1: miss}
        results: {2: miss, 3: pinned}
      to pierce:
        dice: d6
        add: [punch, -armour]
        aspect: {rear: 1}
        results: {-1: no_effect, 0: holed, 1: chart, 3: destroyed}
      chart:
        dice: 2d6
        add: [target.hits]
        results: {2: holed, 6: immobilised, 8: destroyed}
    effects:
      pinned: {counts_as: suppressed, add: {pins: 1}, then: to pierce}
      holed: {counts_as: damaged, add: {hits: 1}}
"""
RATED = {
    "guns": {
        "gun": {"based_on": "us-75", "ratings": {"pins": {"punch": 5}}},
        "quick": {"based_on": "uk-2pdr", "ratings": {"pins": {"punch": 5}}},
    },
    "vehicles": {"tank": {"based_on": "sherman", "ratings": {"pins": {"armour": "8/7"}}}},
}
DATA = hd.load(yaml.safe_load(CLUB), RATED)
PINS, SHOT = hd.resolver("pins", data=DATA), hd.Shot("gun", "tank", 500)
STATE = PINS.state_class


def changed(**keys):
    return hd.resolver("pins", data=hd.load({"systems": {"pins": keys}}, data=DATA))


def written(**keys):
    return hd.resolver("mine", data=hd.load({"systems": {"mine": keys}}))


def by_hand(to_hit, to_pierce, times, pins, hits):
    """The club's rule from its words, with no part of the library: (word, state) by chance."""
    order = ["miss", "no_effect", "pinned", "holed", "immobilised", "destroyed"]
    now = Counter({("miss", pins, hits, False): F(1)})
    for _ in range(times):
        before, now = now, Counter()
        for (start, chance), (hit, pierce, a, b) in product(
            before.items(), product(range(1, 7), repeat=4)
        ):
            worst, pins, hits, stopped = start
            if worst != "destroyed" and hit != 1 and hit + to_hit >= 3:
                total, chart = pierce + to_pierce, a + b + hits
                on_chart = "holed" if chart < 6 else "immobilised" if chart < 8 else "destroyed"
                word = {0: "holed", 1: on_chart, 2: on_chart}.get(total)
                word = word or ("pinned" if total < 0 else "destroyed")
                pins, hits = min(pins + 1, 3), hits + (word == "holed")
                stopped |= word == "immobilised"
                worst = max(worst, "destroyed" if hits == 2 else word, key=order.index)
            now[worst, pins, hits, stopped] += chance / 6**4
    return now


@pytest.mark.parametrize(
    ("shot", "numbers"),
    [
        (SHOT, (0, -3, 1, 0, 0)),
        (SHOT.but(range_m=120, aspect="rear", conditions="veteran"), (2, -1, 1, 3, 1)),
        (SHOT.but(range_m=600.5, aspect="left", firer_state=STATE(pins=1)), (-2, -2, 1, 0, 1)),
        (SHOT.but(firer="quick", conditions="woods"), (-1, -3, 2, 0, 0)),
        (SHOT.but(firer="quick", aspect="rear"), (0, -1, 2, 2, 1)),
    ],
)
def test_the_odds_are_those_of_every_sequence_of_faces(shot, numbers):
    prior, words, states = STATE(pins=numbers[3], hits=numbers[4]), Counter(), Counter()
    for (word, pins, hits, stopped), chance in by_hand(*numbers).items():
        words[word] += chance
        dead = word == "destroyed"
        states[STATE(pins=pins, hits=hits, immobilised=stopped, destroyed=dead)] += chance
    odds = PINS.odds(shot, prior)
    assert {word: p for word, p in odds.details.items() if p} == words
    assert dict(odds.states) == states
    if numbers[2] == 1 or prior.hits:
        assert brute_force(PINS, shot, prior)[1] == states


@pytest.mark.parametrize("edition", [2, 3])
def test_spearhead_in_yaml_has_spearheads_odds(edition):
    ours = hd.resolver("spearhead", data=hd.load(edition=edition))
    definition = {
        "gun": {"attack": {"from": "penetration", "bands": dict(ours.table.attack)}},
        "vehicle": {"defence": {"from": "protection", "bands": dict(ours.table.defence)}},
        "counters": {"suppressions": {"most": 2, "destroys": True}},
        "rolls": {
            "to hit": {
                "dice": "d6",
                "add": ["attack", "-defence"],
                "natural": {1: "miss"},
                "results": {3: "miss", 4: "suppressed", 6: "destroyed"},
            }
        },
        "effects": {"suppressed": {"counts_as": "suppressed", "add": {"suppressions": 1}}},
    }
    mine = hd.resolver("mine", data=hd.load({"systems": {"mine": definition}}, edition=edition))
    assert_same_odds(mine, ours)
    shot, state = hd.Shot("sherman", "panzer-4h", 500), hd.UnitState(suppressions=1)
    assert mine.odds(shot, state).states == ours.odds(shot, state).states


def test_crossfire_in_yaml_with_given_ratings_has_crossfires_odds():
    data = hd.load(edition=3)  # in which every gun fires its first round, the one that is rated
    ours = hd.resolver("crossfire", data=data)
    roll = {
        "dice": "2d6",
        "add": ["-gun", "-arm"],
        "modifiers": {"veteran": 1, "green": -1, "firer-stationary": 1, "target-fast": -1},
        "natural": {2: "miss", 12: "destroyed"},
        "results": {-1: "miss", 0: "destroyed"},
    }
    definition = {
        "gun": {"gun": {"from": "calibre", "bands": {0: 99}}},
        "vehicle": {"arm": {"from": "hull", "bands": {0: 99}}},
        "rolls": {"to destroy": roll},
    }
    guns = {id: ours.rate_gun(gun, gun.shell) for id, gun in data.guns.items()}
    vehicles = {id: ours.rate_vehicle(id) for id, each in data.vehicles.items() if not each.stand}
    pack = {"edition": 3, "systems": {"mine": definition}}
    for section, rated in (("guns", guns), ("vehicles", vehicles)):
        pack[section] = {id: {"ratings": {"mine": each}} for id, each in rated.items()}
    mine = hd.resolver("mine", data=hd.load(pack, data=data))
    assert_same_odds(mine, ours)
    assert_same_odds(mine, ours, conditions=["green", "target-fast"])


def assert_same_odds(mine, ours, **how):
    """Every gun at every vehicle but the soft ones, for which the seven have a house rule."""
    targets = [v for v in ours.data.vehicles.values() if not v.stand and v.kind != "soft"]
    for aspect in ("front", "rear"):
        one, other = (
            hd.kill_table(r, list(r.data.guns), [t.id for t in targets], 90, aspect, **how)
            for r in (mine, ours)
        )
        assert len(one) > 25_000
        for pair, cell in one.items():
            assert dict(cell.odds) == dict(other[pair].odds), pair


def test_a_shot_shows_its_steps_and_their_origins():
    result = throw(PINS, SHOT.but(conditions=["woods", "green"]), 4, 4, 2, 3)
    assert [(roll.label, roll.dice) for roll in result.rolls] == [
        ("to hit", "d6"),
        ("to pierce", "d6"),
        ("chart", "2d6"),
    ]
    assert (result.detail, result.outcome, result.state) == (
        "holed",
        "damaged",
        STATE(hits=1, pins=1),
    )
    steps = {step.key: (step.value, step.origin) for step in result.steps}
    assert (steps["times"], steps["armour"]) == ((1, "derived"), (-8, "user"))
    assert (steps["modifier"], result.ignored) == ((-1, "user"), ("green",))


def test_no_shot():
    assert PINS.odds(SHOT.but(range_m=1200))["no_shot"] == 0
    assert "out of range" in PINS.resolve(SHOT.but(range_m=1200.5)).reason
    hopeless = SHOT.but(conditions="hull-down", firer_state=STATE(pins=2))
    assert PINS.resolve(hopeless).reason == "no roll could hit"
    silent = changed(gun={"shots": {"bands": {0: 0}}})
    assert "fires 0 times" in silent.resolve(SHOT).reason


def test_a_reroll_is_thrown_once_and_stands():
    roll = {"dice": "d6", "reroll": "miss", "results": {4: "miss", 5: "destroyed"}}
    rules, shot = written(rolls={"kill": roll}), hd.Shot("sherman", "panther", 0)
    assert rules.odds(shot)["destroyed"] == F(1, 3) + F(2, 3) * F(1, 3)
    assert throw(rules, shot, 1, 2).outcome == "miss"


def test_each_figure_that_a_rating_may_be_read_from():
    bands = {mm: mm for mm in range(200)}
    rules = written(
        gun={
            "a": {"from": "calibre", "bands": bands},
            "b": {"from": "penetration", "at_m": 100, "bands": bands},
        },
        vehicle={name: {"from": name, "bands": bands} for name in ("hull", "turret", "protection")},
        rolls={"r": {"dice": "d6", "results": {1: "no effect"}}},
    )
    gun = {"calibre_mm": 47, "ammo": {"ap": {"penetration_mm": {100: 70, 500: 50}}}}
    tank = {"armour": {"hull": "50 @ 60/30", "turret": "60/20/10"}}
    data = hd.load({"guns": {"g": gun}, "vehicles": {"t": tank}})
    g, t = rules.rate_gun(data.guns["g"], "ap"), rules.rate_vehicle(data.vehicles["t"])
    assert (g.a, g.b) == (47, 70)
    assert (t.hull, t.turret) == (hd.ByFace(100, 30, 30), hd.ByFace(60, 20, 10))
    assert t.protection == hd.ByFace(80, 25, 20)
    assert pickle.loads(pickle.dumps((g, t))) == (g, t)


def test_a_gun_is_a_target_and_is_never_merely_immobilised():
    result = throw(PINS, SHOT.but(target="de-75-pak"), 3, 2, 3, 3)
    assert (result.outcome, result.state.immobilised) == ("destroyed", False)


def test_a_rally_takes_one_off():
    assert PINS.end_turn(STATE(pins=2, hits=1), hd.ScriptedDice([4])) == STATE(pins=1, hits=1)
    assert PINS.end_turn(STATE(pins=2), hd.ScriptedDice([3])) == STATE(pins=2)
    assert PINS.end_turn(STATE(), hd.ScriptedDice([])) == STATE()


def test_a_modifier_for_a_tag_and_ratings_in_a_sheet(pack):
    tagged = {"systems": {"pins": {"rolls": {"to pierce": {"modifiers": {"Open Topped": 2}}}}}}
    sheet = pack("Name,Tags,Pins armour\nM10,open-topped; big,8/7", "a.csv")
    data = hd.load(sheet, yaml.safe_load(CLUB), tagged, {"guns": RATED["guns"]})
    rules = hd.resolver("pins", data=data)
    assert data.vehicles["m10"].tags == ("open-topped", "big")
    assert throw(rules, SHOT.but(target="m10"), 3, 4).outcome == "destroyed"  # 4 + 5 - 8 + 2
    assert "If the target is open-topped: +2 to pierce." in str(hd.play_sheet(rules, "gun", "m10"))
    assert "tags: open-topped\n" in str(hd.cards(rules, "m10"))


def test_a_later_pack_changes_one_number_and_changes_shows_it():
    rolls = {"Chart": {"add": []}, "TO HIT": {"modifiers": {"woods": -2}}}
    after = changed(rolls=rolls)
    assert list(after.table.rolls) == ["to hit", "to pierce", "chart"]
    found = hd.changes(PINS, after, "gun", "tank", conditions="woods")["gun", "tank", 500]
    assert found.after.chance == found.before.chance * F(2, 3)
    by_table = hd.load({"tables": {"pins": {"rolls": rolls}}}, data=DATA)
    assert hd.resolver("pins", data=by_table).table == after.table
    assert hd.resolver("pins", data=DATA, rolls=rolls).table == after.table


def test_a_bigger_system_leaves_room_for_fewer_times():
    hurt = {"counts_as": "damaged", "add": {"damage": "roll"}}
    big = {
        "gun": {"shots": {"default": 1}},
        "counters": {"damage": {"most": 199}},
        "rolls": {"roll": {"dice": "d100", "times": "shots", "then": "hurt"}},
        "effects": {"hurt": hurt},
    }
    twice = written(**big | {"gun": {"shots": {"default": 2}}}).odds(hd.Shot("kv-1", "kv-1", 9))
    assert twice.states[hd.UnitState(damage=3)] == F(2, 100**2)
    with pytest.raises(hd.DataError, match="over the limit of 125,000"):
        written(**big | {"gun": {"shots": {"default": 3}}})
    with pytest.raises(hd.DataError, match="from 0 to 2"):
        hd.load({"systems": {"mine": big}, "guns": {"us-75": {"ratings": {"mine": {"shots": 3}}}}})


def test_a_table_cannot_come_before_its_system():
    with pytest.raises(hd.DataError, match="a later pack defines it"):
        hd.load({"tables": {"pins": {"description": "lost"}}}, yaml.safe_load(CLUB))


def test_a_duel_with_too_many_steps_is_refused(monkeypatch):
    monkeypatch.setattr("hulldown.dice.chains._MOST_LINKS", 100)
    with pytest.raises(hd.ShotError, match="too many or too tangled"):
        hd.duel(PINS, hd.Shot("tank", "t-26", 500), hd.Shot("t-26", "tank", 500))


def test_a_rating_that_is_given_and_then_removed():
    rules = changed(gun={"punch": None}, rolls={"to pierce": {"add": [5, "-armour"]}})
    assert rules.odds(SHOT).states == PINS.odds(SHOT).states


def test_it_belongs_to_its_data_and_is_among_all_its_systems():
    assert hd.resolver_names() == SYSTEMS
    with pytest.raises(hd.ShotError, match="unknown system"):
        hd.resolver("pins")
    with pytest.raises(hd.ShotError, match="did you mean pins"):
        hd.resolver("pinz", data=DATA)
    everything = (*SYSTEMS, "club-crossfire", "pins")
    assert tuple(hd.compare(SHOT, DATA.select())) == everything
    assert tuple(hd.compare_fights("sherman", "tank", data=DATA)) == everything
    assert ("pins", "armour front", "8", "user") in hd.ratings("tank", DATA).rows
    assert hd.resolver("pins", data=hd.load(data=DATA, edition=1)).odds(SHOT) == PINS.odds(SHOT)


def test_a_fight_of_two_is_their_duel_and_what_matters_runs():
    duel = hd.duel(PINS, hd.Shot("tank", "t-26", 500), hd.Shot("t-26", "tank", 500), "simultaneous")
    assert dict(hd.fight(PINS, "tank", "t-26")) == pytest.approx(dict(duel))
    found = hd.what_matters(PINS, "tank", "t-26", rounds=2)
    assert found["numbers", "tank"].more > found.chance


def test_the_play_sheet_is_its_rolls_in_words():
    sheet = hd.play_sheet(PINS, "gun", "tank", marks=False)
    text = " ".join(str(sheet).split())
    for line in (
        "1) To hit: go through this and all that follows (shots) times, until the target is out",
        "d6 - the firer's pins + the number for the range + modifiers. A natural 1",
        "2) To pierce: d6 + punch - armour, +1 from the rear. -1 or less: no effect; 0: holed",
        "3) Chart: 2d6 + the target's hits. 5 or less: holed; 6 to 7: immobilised; 8 or more: dest",
        "pinned: add 1 to pins, then roll To pierce.",
        "pins: at most 3. Between turns, d6 of 4 or more takes one off.",
        "up to inches 6 30 60",
    ):
        assert line in text


@pytest.mark.parametrize("name", ["pins", "club-crossfire"])
def test_records_replay_with_the_pack_and_open_without_it(name):
    rules = hd.resolver(name, data=DATA)
    for shot in (SHOT, hd.Shot(DATA.guns["quick"], DATA.vehicles["tank"], 300)):
        result = rules.resolve(shot, hd.RandomDice(3))
        record = json.loads(json.dumps(result.to_dict()))
        assert record["system"] == name
        assert (
            hd.replay(record, DATA) == rules.verify(record) == hd.Result.from_dict(record) == result
        )
        assert hd.Result.from_dict(record).to_dict() == record
        with pytest.raises(hd.DataError, match="unknown system"):
            hd.replay(record)


def test_verify_passes_over_ratings_for_a_system_that_it_lacks():
    rated = {"vehicles": {"tank": RATED["vehicles"]["tank"]}}
    shot = hd.Shot("kv-1", DATA.vehicles["tank"], 300)
    record = hd.resolver("crossfire", data=DATA).resolve(shot).to_dict()
    with pytest.warns(UserWarning, match="left out"):
        rules = hd.resolver("crossfire", data=hd.load(rated))
    assert rules.verify(record).outcome == record["outcome"]


def test_it_goes_to_a_process_pool_and_back():
    shot = SHOT.but(firer_state=STATE(pins=1))
    variant = hd.resolver("club-crossfire", data=DATA)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        odds = pool.submit(PINS.odds, shot, STATE(pins=2)).result()
        assert pool.submit(variant.odds, SHOT).result().system == "club-crossfire"
    assert odds.states == PINS.odds(shot, STATE(pins=2)).states


@pytest.mark.parametrize("name", ["pins", "club-crossfire"])
def test_it_conforms(name):
    check_resolver(hd.resolver(name, data=DATA), 30)


def test_on_the_command_line(pack, capsys, tmp_path):
    club = str(pack(CLUB + "fight: {rules: pins, first: sherman, second: t-26}"))

    def run(line):
        assert main([*line.split(), "--data", club]) == 0
        return capsys.readouterr().out

    assert "Every hit pins" in run("list systems")
    said = run("shoot sherman t-26 --range 20in -s pins --dice 6,6 --firer-state pins=3")
    assert "400 m" in said
    assert "Result: destroyed" in said
    assert "pins" in run(f"fight {club}").splitlines()[0]
    header = run("export vehicles sherman -s pins,club-crossfire,crossfire").splitlines()[0]
    assert (header.count("Pins armour front"), header.count("Crossfire arm front")) == (1, 1)
    assert main(["changes", "-s", "pins", "--data", club]) == 2
    assert "as --before-data too" in capsys.readouterr().err
    assert "corrects 2 systems: club-crossfire, pins" in run(f"check {club} --figures")


def variant(base, *more, **options):
    data = hd.load({"systems": {"mine": {"based_on": base, "options": options}}}, *more, data=DATA)
    return hd.resolver("mine", data=data)


@pytest.mark.parametrize(
    ("base", "options"),
    [
        *((system, {"modifiers": {"woods": 1}}) for system in SYSTEMS),
        ("crossfire", {"ratings": "derived"}),
        ("ap-ratio", {"to_hit": "tanks", "ratings": "derived"}),
        ("club-crossfire", {"always_misses": 9}),
        ("pins", {"counters": {"hits": {"most": 1}}}),
        ("pins", {"ratings": "derived"}),
    ],
)
def test_a_variant_is_its_system_with_those_options_under_its_own_name(base, options):
    mine, same = variant(base, **options), hd.resolver(base, data=DATA, **options)
    for rules in (mine, copy.copy(mine), pickle.loads(pickle.dumps(mine))):
        assert (str(rules), type(rules)) == ("mine", type(same))
        for firer, target in [("gun", "tank"), ("kv-1", "panzer-4h"), ("de-37-l45", "somua-s35")]:
            shot = hd.Shot(firer, target, 400, conditions="woods")
            assert rules.odds(shot).states == same.odds(shot).states
            assert rules.odds(shot).steps == same.odds(shot).steps
    assert hd.replay(mine.resolve(SHOT, hd.RandomDice(1)).to_dict(), mine.data).system == "mine"
    assert list(hd.compare(SHOT, mine.data))[-1] == "mine"


def test_a_variant_of_a_plug_in():
    hd.register(type("Other", (Pins,), {"name": Pins.name}))
    mine = hd.resolver("mine", data=hd.load({"systems": {"mine": {"based_on": Pins.name}}}))
    shot = hd.Shot("sherman", "panther", 300)
    assert (mine.name, mine.odds(shot).states) == ("mine", hd.resolver(Pins).odds(shot).states)


def test_a_variant_follows_its_system_and_later_packs():
    later = {
        "tables": {"crossfire": {"always_misses": 3, "modifiers": {"woods": 5, "green": 2}}},
        "systems": {"club-crossfire": {"options": {"modifiers": {"hull-down": 2}}}},
    }
    table = hd.resolver("club-crossfire", data=hd.load(later, data=DATA)).table
    assert table.always_misses == 3
    assert [table.modifiers[name] for name in ("woods", "green", "hull-down")] == [1, 2, 2]
    assert hd.resolver("crossfire", data=DATA).table == hd.resolver("crossfire").table


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("to pierce:", "To-Pierce:"),
        ("-armour]", "-Armor]"),
        ("-armour]", "\N{MINUS SIGN}armour]"),
        ("[punch,", "[+punch, 1, -1,"),
        ("no_effect", "No effect"),
        ("6: immobilised", "6: Immobilised"),
        ("2d6", "2D6"),
        ("dice: d6\n", "dice: 1d6\n"),
        ("[target.hits]", "Target.Hits"),
        ("woods: -1", "Woods: -1"),
    ],
)
def test_however_it_was_typed(pack, ours, theirs):
    assert ours in CLUB
    rules = hd.resolver("PINS", data=hd.load(pack(CLUB.replace(ours, theirs)), RATED))
    shot, state = SHOT.but(conditions="woods"), STATE(hits=1)
    assert rules.odds(shot, state).details == PINS.odds(shot, state).details


@pytest.mark.parametrize(
    ("ours", "theirs", "line", "message"),
    [
        ("[punch,", "[pnch,", 27, "unknown rating 'pnch'; did you mean punch"),
        ("target.hits", "target.hit", 32, "unknown counter 'target.hit'; did you mean target.hits"),
        ("add: {hits: 1}", "add: {hit: 1}", 36, "unknown counter 'hit'; did you mean hits"),
        ("hull-down: -2", "hul-down: -2", 22, "did you mean hull-down"),
        ("0: holed", "0: holled", 29, "unknown result 'holled'; did you mean holed"),
        ("{1: miss}", "{1: mis}", 23, "did you mean miss"),
        (
            "then: to pierce",
            "then: to peirce",
            35,
            "unknown roll 'to peirce'; did you mean to pierce",
        ),
        ("times: shots", "times: shot", 19, "did you mean shots"),
        ("from: calibre, ", "", 10, "needs from"),
        ("from: calibre", "form: calibre", 10, "did you mean from?"),
        ("from: calibre", "from: calbre", 10, "did you mean calibre"),
        ("6: immobilised", "6: to pierce", 30, "circle: to pierce -> chart -> to pierce"),
        ("add: {hits: 1}", "then: to hit", 36, "circle: to hit -> pinned -> to pierce -> holed"),
        ("1: chart", "1: holed", 30, "nothing leads here from the first roll, to hit"),
        ("      holed:", "      lost: {counts_as: miss}\n      holed:", 36, "nothing leads here"),
        ("  pins:\n", "  tanks:\n", 6, "the name is taken"),
        ("      holed:", "      chart: {counts_as: miss}\n      holed:", 36, "the name is taken"),
        ("      holed:", "      miss: {counts_as: miss}\n      holed:", 36, "the name is taken"),
        ("      armour:", "      punch:", 12, "the name is taken"),
        ("      hits:", "      destroyed: {most: 1}\n      hits:", 15, "the name is taken"),
        (
            "      shots:",
            "      class: {from: calibre, bands: {0: 1}}\n      shots:",
            10,
            "is taken",
        ),
        ("dice: 2d6", "dice: 100d100", 31, "can total at most 120"),
        ("dice: 2d6", "dice: 0d6", 31, "1 to 30 dice"),
        ("dice: 2d6", "dice: d66", 31, "write it as two rolls"),
        ("dice: 2d6", "dice: 2d6+1", 31, "such as d6 or 2d6"),
        ("dice: d6, needs", "dice: d999, needs", 14, "at most 120"),
        ("times: shots", "times: 11", 19, "a limit of 10"),
        ("times: shots", "times: armour", 19, "can be 11"),
        ("{0: 2, 45: 1}", "{0: 11}", 19, "a limit of 10"),
        ("most: 3", "most: 200", 14, "from 1 to 199"),
        ("most: 3", "most: 99", 13, "300 ways, and the limit is 200"),
        ("{1: miss}", "{7: miss}", 23, "d6 never shows 7"),
        ("natural: {1: miss}", "reroll: holed", 23, "no result of this roll"),
        ("    scale: {inches: 20}\n", "", 20, "needs the system's scale"),
        ("counts_as: suppressed", "counts_as: destroyed", 35, "nothing follows"),
        ("counts_as: damaged", "counts_as: miss", 36, "cannot add to hits"),
        ("based_on: crossfire", "based_on: crosfire", 3, "did you mean crossfire"),
        ("based_on: crossfire", "based_on: club-crossfire", 3, "circle"),
        ("    based_on: crossfire\n", "", 3, "needs based_on"),
        ("{modifiers: {woods", "{modifers: {woods", 4, "did you mean modifiers"),
        ("{modifiers: {woods: 1}}", "{to_hit: tanks}", 4, "has its own roll to hit"),
        ("{modifiers: {woods: 1}}", "{to_hit: club-crossfire}", 4, "circle"),
        ("    options:", "    rolls: {}\n    options:", 4, "unknown key 'rolls'"),
        ("systems:", "guns: {us-75: {ratings: {pins: {shots: 11}}}}\nsystems:", 1, "from 0 to 10"),
        (
            "systems:",
            "guns: {us-75: {ratings: {club-crossfire: {}}}}\nsystems:",
            1,
            "under crossfire",
        ),
    ],
)
def test_a_fault_is_refused_at_load_with_its_line(pack, ours, theirs, line, message):
    assert CLUB.count(ours) == 1
    path = pack(CLUB.replace(ours, theirs))
    with pytest.raises(hd.DataError) as caught:
        hd.load(path)
    (fault,) = caught.value.faults
    assert message in fault.problem
    assert (fault.file, fault.line) == (str(path), line)


def generated(draw):
    """A definition of any shape, with the odd slip."""

    def some(items, most):
        return draw.sample(items, draw.randint(0, min(most, len(items))))

    def chart(totals, results):
        return {total: draw.choice(results) for total in totals}

    counters = some(["hits", "damage", "suppressions", "pins", "on fire"], 2)
    rolls, effects = ["a", "b", "c"][: draw.randint(1, 3)], some(["x", "damaged", "suppressed"], 2)
    addends = ["1", "punch", "armour", *(f"{w}.{c}" for w in ("firer", "target") for c in counters)]
    plain = ["miss", "no_effect", "immobilised", "destroyed"]
    definition = {
        "scale": {draw.choice(["inches", "cm", "mm"]): 25},
        "gun": {"punch": {"from": "penetration", "bands": {0: draw.randint(0, 1), 60: 2}}},
        "vehicle": {"armour": {"from": "turret", "bands": {0: 0, 50: 2}}},
        "counters": {
            name: {"most": draw.randint(1, 3), "destroys": draw.random() < 0.5}
            | ({"rally": {"dice": "d4", "needs": 3}} if draw.random() < 0.5 else {})
            for name in counters
        },
        "rolls": {},
        "effects": {
            name: {
                "counts_as": draw.choice([*hd.Outcome, *[name] * 9 * (name != "x")]),
                "add": dict.fromkeys(some(counters, 2), draw.randint(1, 2)),
                "then": draw.choice([None, None, None, rolls[-1]]),
            }
            for name in effects
        },
    }
    for place, name in enumerate(rolls):
        due = rolls[place + 1 : place + 2] + (effects if place == 0 else [])
        results = [*due, *draw.choices([*plain * 5, *effects, name], k=2)]
        draw.shuffle(results)
        definition["rolls"][name] = {
            "dice": draw.choice(["d4", "d6", "2d3"]),
            "add": [draw.choice("+-") + addend for addend in some(addends, 3)],
            "range": draw.choice([None, {10: 1, 40: 0}]),
            "aspect": dict.fromkeys(some(["side", "rear"], 2), 1),
            "modifiers": dict.fromkeys(some(["woods", "green"], 2), -1),
            "natural": chart(some([2, 4], 1), plain),
            "results": dict(enumerate(results, 1)),
            "reroll": some(results, 1),
            "times": draw.choice([None, 2, "punch"]) if place == 0 else None,
        }
    return definition


def test_a_generated_system_is_refused_or_conforms():
    few, played = hd.load().select(nation="poland"), 0
    for seed in range(40):
        try:
            data = hd.load({"systems": {"mine": generated(random.Random(seed))}}, data=few)
        except hd.DataError:
            continue
        rules, played = hd.resolver("mine", data=data), played + 1
        check_resolver(rules, 10)
        assert hd.play_sheet(rules, list(few.vehicles)[:2], list(few.guns)[:1]).records()
    assert 15 < played < 38
