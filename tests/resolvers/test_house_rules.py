"""The house modifiers in the tables, and the shipped pack of further house rules."""

import pickle
import shutil
from fractions import Fraction as F

import editions
import pytest
from support import SYSTEMS, holds, throw

import hulldown as hd
from hulldown.cli import main
from hulldown.testing import check_resolver

HOUSE = hd.load(hd.HOUSE_RULES)
HARDER = ("hull-down", "woods", "target-moved", "firer-full-move", "green")
TANKS = [v for v in HOUSE.vehicles.values() if v.kind == "tank" and v.guns]
YEARS = [[tank for tank in TANKS if tank.year == year] for year in (1940, 1942, 1944)]


@pytest.fixture(params=SYSTEMS)
def house(request):
    return hd.resolver(request.param, data=HOUSE)


def rates(rules, conditions=(), aspect="front", years=YEARS, ranges=(300, 600)):
    """Kills a shot, for each tank against each of its year."""
    tables = (
        hd.kill_table(rules, year, year, range_m, aspect, conditions=conditions)
        for year in years
        for range_m in ranges
    )
    return [1 / float(cell.mean_shots) for table in tables for cell in table.values()]


@pytest.mark.parametrize("aspect", ["front", "left"])
def test_no_condition_works_the_wrong_way_in_any_pairing(house, aspect):
    sample = {"aspect": aspect, "years": [TANKS[::7]], "ranges": [400]}
    plain = rates(house, **sample)
    for condition in (*HARDER, "veteran"):
        pairs = plain, rates(house, condition, **sample)
        easier, harder = pairs[::-1] if condition == "veteran" else pairs
        assert all(a >= b for a, b in zip(easier, harder, strict=True)), condition
        assert sum(easier) > sum(harder), condition


def test_each_condition_counts_in_an_ordinary_shot(house):
    shot = hd.Shot("sherman", "panzer-4h", 500)  # whose turret is much the thinner
    plain = hd.shots_to_kill(house, shot).mean
    assert all(hd.shots_to_kill(house, shot.but(conditions=c)).mean > plain for c in HARDER)
    assert hd.shots_to_kill(house, shot.but(conditions="veteran")).mean < plain
    assert [c for c in HOUSE.conditions if house.odds(shot.but(conditions=c)).ignored] == []


def test_every_shot_can_miss_and_a_flank_is_softer_than_a_strong_front(house):
    odds = house.odds(hd.Shot("tiger-2", "t-26", 100))
    assert odds["miss"] > 0 and "starts from a hit" not in str(odds)
    for target in ("panther", "tiger-2", "hetzer", "sherman-jumbo", "is-2"):
        shots = (hd.Shot("sherman-e8", target, 400, aspect=aspect) for aspect in ("left", "front"))
        flank, front = (hd.shots_to_kill(house, shot).mean for shot in shots)
        assert flank < front, target


def test_a_suppressed_unit_can_rally():
    rules, pinned = hd.resolver("spearhead", data=HOUSE), hd.UnitState(suppressions=1)
    assert [rules.end_turn(pinned, hd.ScriptedDice([n])).suppressions for n in (3, 4)] == [1, 0]


def test_what_an_article_prints_stands_and_the_rest_is_labelled_house(house):
    def only(value, origin):
        if isinstance(value, dict):
            return {k: kept for k, v in value.items() if (kept := only(v, origin))}
        return value if f"({origin})" in str(value) else None

    now, plain = (editions.described(r.table) for r in (house, hd.resolver(house.name)))
    assert only(now, "printed") == only(plain, "printed") and only(now, "user") == {}
    assert holds(plain, now) == (house.name not in ("ap-ratio", "spearhead", "tanks"))


def test_the_articles_own_examples_keep_their_odds():
    fast = hd.Shot("kv-1", "panzer-3m", 0, conditions=["green", "firer-stationary", "target-fast"])
    assert hd.resolver("crossfire", data=HOUSE).odds(fast)["destroyed"] == F(1, 6)
    for held in ("woods", "target-moved", "firer-full-move", "first-shot", "hull-down"):
        shot = hd.Shot("panther", "sherman-e8", 860, conditions=held)
        assert hd.resolver("d10-location", data=HOUSE).odds(shot) == (
            hd.resolver("d10-location").odds(shot)
        )


def test_cover_is_thrown_before_the_location():
    rules = hd.resolver("ap-ratio", data=HOUSE)
    shot = hd.Shot("panther", "sherman", 860, conditions="hull-down")
    assert throw(rules, shot, 3, 4).outcome == "no_effect"
    assert throw(rules, shot, 3, 5, 5, 1, 1).outcome == "destroyed"
    assert throw(rules, shot.but(aspect="left"), 3, 5).outcome == "no_effect"
    each_hit = hd.resolver("ap-ratio").odds(shot)["destroyed"] / 3
    hits = {1: F(2, 5), 2: F(7, 20), 3: F(1, 20)}
    assert rules.odds(shot)["destroyed"] == sum(
        chance * (1 - (1 - each_hit) ** n) for n, chance in hits.items()
    )


@pytest.mark.parametrize("condition", HARDER)
def test_each_number_is_the_one_that_costs_nearest_to_the_model(condition):
    def share(system, **options):
        rules = hd.resolver(system, data=HOUSE, **options)
        return sum(rates(rules, condition)) / sum(rates(rules))

    model = "crossfire" if condition == "green" else "d10-location"
    wanted = share(model)
    for system in set(SYSTEMS) - {model, "ap-ratio"}:  # which borrows d10-location's
        number = hd.resolver(system, data=HOUSE).table.modifiers[condition]
        step = 5 if system == "zone-damage" else 1
        tried = [n for n in (number - step, number, number + step) if n]
        off = {n: abs(share(system, modifiers={condition: n}) - wanted) for n in tried}
        if (system, condition) != ("tanks", "hull-down"):  # which costs the same as woods
            assert off[number] <= min(off.values()) + 0.03, system


def test_it_is_an_ordinary_pack(house, tmp_path):
    check_resolver(house, examples=15)
    copy = shutil.copy(hd.HOUSE_RULES, tmp_path)
    assert hd.resolver(house.name, data=hd.load(tmp_path)).table == house.table
    assert hd.load(copy, edition=1).edition == 1
    shot = hd.Shot("sherman", "panzer-4h", 300, conditions="hull-down")
    result = pickle.loads(pickle.dumps(house)).resolve(shot, hd.RandomDice(1))
    assert hd.replay(result.to_dict(), HOUSE) == house.verify(result.to_dict()) == result
    assert str(house) == house.name


def test_it_is_off_by_default_even_in_a_load_of_the_whole_folder(rules):
    assert hd.resolver(rules.name, data=hd.load(hd.DATA)).table == rules.table


def test_another_lender_may_still_be_named():
    rules = hd.resolver("ap-ratio", data=HOUSE, to_hit="tanks")
    assert str(rules) == "ap-ratio (to_hit=tanks)"
    assert rules.odds(hd.Shot("sherman", "t-26", 100))["miss"] == F(1, 3)


def test_the_pack_gives_a_single_shot_the_roll_to_hit_that_a_duel_borrows():
    lent = hd.resolver("ap-ratio", data=HOUSE)
    for aspect in ("front", "left", "rear"):
        shot = hd.Shot(
            "sherman", "panzer-4h", 500, aspect=aspect, conditions=["hull-down", "green"]
        )
        assert hd.compare(shot)["ap-ratio"] == lent.odds(shot)


def test_on_the_command_line_a_pack_goes_over_them(capsys, pack):
    mine = pack("tables: {crossfire: {modifiers: {woods: 3}}}")
    command = [
        "odds",
        "su-76-field",
        "half-track",
        "--range",
        "0",
        "-s",
        "crossfire",
        "-c",
        "woods",
    ]
    for flags, chance in [
        (["--edition", "3"], "7/12"),
        (["--edition", "3", "--house-rules"], "5/12"),
        ([], "5/12"),
        (["--data", str(mine), "--house-rules"], "1/6"),
    ]:
        assert main([*command, *flags, "--csv"]) == 0
        assert capsys.readouterr().out.endswith(f'"{chance}\t"\n')


def test_changes_says_which_side_has_no_roll_to_hit():
    plain, lent = hd.resolver("ap-ratio"), hd.resolver("ap-ratio", data=HOUSE)

    def shown(before, after):
        return str(hd.changes(before, after, ["sherman"], ["panzer-4h"]))

    assert "\nBefore the change, ap-ratio starts from a hit" in shown(plain, lent)
    assert "\nAfter the change, ap-ratio starts from a hit" in shown(lent, plain)
    assert "starts from a hit" not in shown(lent, lent)
