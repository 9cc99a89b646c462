"""Fights under every system, break-even numbers, and what a change does."""

import math
import pickle

import pytest
from matplotlib import pyplot
from support import SYSTEMS, Pins, kill, plug_in

import hulldown as hd

OLD = hd.load(edition=1)
CROSSFIRE = hd.resolver("crossfire", data=OLD)
DEADLY = hd.resolver(plug_in(lambda state, dice: kill(state)))
ARMOUR = {"hull": {"front": 400}, "turret": {"front": 400}}
with pytest.warns(UserWarning, match="to 400 mm"):
    THICKER = hd.load({"vehicles": {"sherman": {"armour": ARMOUR}}}, edition=1)


@pytest.fixture(autouse=True)
def _close_plots():
    yield
    pyplot.close("all")


def test_compare_fights_is_a_fight_by_system():
    terms = {"order": "alternate", "rounds": 4}
    found = hd.compare_fights(iter(["sherman"] * 2), "panther", iter([800, 400]), data=OLD, **terms)
    assert tuple(found) == SYSTEMS
    for system, each in found.items():
        rules = hd.resolver(system, data=OLD)
        assert each == hd.fight(rules, {"sherman": 2}, "panther", [800, 400], **terms)
    assert [row["first"] for row in found.records()] == pytest.approx(
        [each["first"] for each in found.values()]
    )
    assert pickle.loads(pickle.dumps(found)) == found


def test_compare_fights_says_what_is_simulated_or_left_out():
    found = hd.compare_fights("heavy-tank", "medium-tank", runs=20)
    assert list(found) == ["zone-damage"]
    assert "Simulated in 20 runs" in str(found) and "crossfire is left out" in str(found)
    assert found.plot().get_yticklabels()[0].get_text() == "zone-damage (simulated)"


def test_compare_fights_takes_a_plug_in_and_its_conditions():
    hiding = hd.Force("sherman", "gone-to-ground")
    found = hd.compare_fights(hiding, "sherman", resolvers=["crossfire", hd.resolver(Pins)])
    assert found["pins"]["first"] > found["pins"]["second"]
    assert "crossfire ignores: gone-to-ground" in str(found)


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        ("pantherr", {}, "^the second force"),
        ("panther", {"round": 3}, "did you mean rounds"),
        ("panther", {"runs": 0}, "^runs is"),
        ("panther", {"aim": lambda *_: None}, "no system can fight this"),
    ],
)
def test_compare_fights_refuses_bad_input(second, options, message):
    with pytest.raises(hd.ShotError, match=message):
        hd.compare_fights("sherman", second, **options)


def test_break_even_is_the_fewest_that_win_more_than_they_lose(rules):
    count = hd.break_even(rules, "panzer-4h", {"sherman": 3}, 600)
    fights = [hd.fight(rules, {"panzer-4h": n}, {"sherman": 3}, 600) for n in range(1, count + 1)]
    assert [f["first"] > f["second"] + 1e-9 for f in fights] == [False] * (count - 1) + [True]


@pytest.mark.parametrize("enemies", [1, 10, 13, 37])
def test_break_even_where_every_shot_kills(enemies):
    assert hd.break_even(DEADLY, "sherman", {"panther": enemies}) == enemies + 1
    assert hd.break_even(DEADLY, {"sherman": 2}, {"panther": enemies}) == enemies // 2 + 1
    assert hd.break_even(DEADLY, "sherman", {"panther": enemies}, most=enemies) is None


@pytest.mark.parametrize("how", [{}, {"runs": 300, "seed": 1}])
def test_an_even_fight_does_not_break_even(how):
    assert hd.break_even(CROSSFIRE, "sherman", {"sherman": 3}, **how) == 4


def test_no_number_of_a_harmless_unit_breaks_even():
    assert hd.break_even(hd.resolver("d10-location", data=OLD), "panzer-2b", "kv-1") is None


def test_the_break_even_table():
    dug_in = hd.Force({"panther": 3}, "hull-down")
    table = hd.break_even_table(CROSSFIRE, ["sherman", "firefly"], [dug_in, "tiger-1"], 800)
    assert dict(table) == {
        (firer, label): hd.break_even(CROSSFIRE, firer, enemy, 800)
        for firer in ("sherman", "firefly")
        for label, enemy in (("3 x panther, hull-down", dug_in), ("tiger-1", "tiger-1"))
    }
    curve, mark = table.plot().lines[:2]
    count = table["sherman", "3 x panther, hull-down"]
    wins = hd.fight(CROSSFIRE, {"sherman": count}, dug_in, 800)["first"]
    assert list(mark.get_xydata()[0]) == [count, 100 * wins] and max(curve.get_xdata()) > count
    assert pickle.loads(pickle.dumps(table)).records() == table.records()


def test_the_break_even_table_says_what_is_simulated_or_out_of_reach():
    table = hd.break_even_table(DEADLY, "sherman", {"panther": 2, "tiger-1": 5}, most=4, runs=10)
    assert table.table().rows == (("sherman", "3 (100%) *", "over 4 *"),)
    assert [(row["fewest"], row["method"]) for row in table.records()] == [
        (3, "simulated"),
        (None, "simulated"),
    ]


def test_changes_are_the_pairings_that_moved():
    before = hd.resolver("ap-ratio", data=OLD)
    after = hd.resolver("ap-ratio", data=OLD, small_shell_mm=70)
    firers, targets = ["somua-s35", "uk-6pdr", "tiger-1"], ["panzer-3d", "panzer-4h", "kv-1"]
    found = hd.changes(before, after, firers, targets, [300, 600])
    expected = {}
    for key in [(f, t, r) for f in firers for t in targets for r in (300, 600)]:
        shot = hd.Shot(*key)
        figures = [
            (r.odds(shot).out_of_action, hd.shots_to_kill(r, shot).mean) for r in (before, after)
        ]
        if figures[0] != figures[1]:
            expected[key] = figures
    assert 0 < len(expected) < found.compared == 18
    assert {key: [(k.chance, k.mean_shots) for k in c] for key, c in found.items()} == expected
    moves = [abs(c.after.chance - c.before.chance) for c in found.values()]
    assert moves == sorted(moves, reverse=True)
    assert pickle.loads(pickle.dumps(found)).records() == found.records()
    assert found.plot().images[0].get_array().min() == pytest.approx(-100 * float(moves[0]))


def test_the_editors_rule_across_the_first_armoury():
    # Counted with two kill tables under the first release.
    before = hd.resolver("ap-ratio", data=OLD)
    after = hd.resolver("ap-ratio", data=OLD, small_shell_mm=70)
    armed = [each for each in OLD.vehicles.values() if each.guns and not each.stand]
    found = hd.changes(before, after, armed, ranges_m=600)
    assert "1,131 of 8,352 pairings moved" in str(found) and len(found.records()) == 1131


def test_a_change_may_move_only_the_mean():
    rules = [hd.resolver("zone-damage", data=OLD, zone3_bonus=n) for n in (10, 30)]
    found = hd.changes(*rules, ["sherman", "panzer-2b"], "tiger-1")
    assert [key[0] for key in found] == ["panzer-2b", "sherman"]
    assert all(c.after.mean_shots < c.before.mean_shots for c in found.values())
    assert found.plot().images[0].get_array().max() < 0


def test_a_pack_shows_even_where_entries_are_given():
    before, after = (hd.resolver("command-decision", data=data) for data in (OLD, THICKER))
    found = hd.changes(before, after, [OLD.find("panzer-4h")], [OLD.find("sherman"), "kv-1"])
    assert list(found) == [("panzer-4h", "sherman", 500)]
    assert found["panzer-4h", "sherman", 500].after.mean_shots == math.inf
    assert "never" in str(found) and found.plot().images
    assert {target for _, target, _ in hd.changes(before, after)} == {"sherman"}


def test_nothing_may_move_and_a_new_entry_has_no_before():
    more = hd.load({"vehicles": {"mine": {"based_on": "sherman"}}}, edition=1)
    after = hd.resolver("crossfire", data=more)
    found = hd.changes(CROSSFIRE, after, "sherman")
    assert not found and "cannot be compared: 1." in str(found)
    assert "nothing moved" in found.plot().get_title()
    with pytest.raises(hd.ShotError, match="no mine before the change"):
        hd.changes(CROSSFIRE, after, "mine")


def test_one_system_may_be_asked_under_two_sets_of_data():
    both = [hd.resolver("command-decision", data=data) for data in (OLD, THICKER)]
    shot = hd.Shot("panzer-4h", "sherman", 500)
    odds = [rules.odds(shot) for rules in both]
    assert odds[0] != odds[1]
    assert list(hd.compare(shot, resolvers=both).values()) == odds
    assert [kill.odds for kill in hd.by_range(shot, [500], both).values()] == odds
    fights = hd.compare_fights("panzer-4h", "sherman", resolvers=both)
    assert list(fights.values()) == [hd.fight(rules, "panzer-4h", "sherman") for rules in both]
    with pytest.raises(hd.ShotError, match="given twice"):
        hd.compare(shot, resolvers=[both[0], both[0]])


def test_changes_takes_a_round_and_a_measure_as_a_kill_table_does():
    before = hd.resolver("spearhead", data=OLD)
    moved = {a: hd.changes(before, CROSSFIRE, None, "panther", ammo=a) for a in ("HVAP", "apcr")}
    assert moved["HVAP"].records() == moved["apcr"].records() != []
    assert moved["apcr"].plot("mean_shots").images[0].colorbar.ax.get_ylabel().endswith("shots")
    with pytest.raises(hd.ShotError, match="did you mean apcr"):
        hd.changes(before, CROSSFIRE, ammo="apcrr")


def test_a_plot_says_what_it_rests_on():
    def footnote(answer):
        return answer.plot().figure.get_supxlabel()

    said = footnote(hd.fight(DEADLY, "sherman", hd.Force("panther", "hull-down"), rounds=2))
    assert "Both lose: 100%." in said and "force: hull-down" in said and "for 2 rounds" in said
    said = footnote(hd.break_even_table(DEADLY, [{"sherman": 2}], "panther"))
    assert "A filled point" in said and "For 2 x sherman, the number counts copies" in said
    moved = hd.changes(hd.resolver("ap-ratio", data=OLD), CROSSFIRE, "sherman", "panther")
    assert footnote(moved) == "ap-ratio starts from a hit: it has no roll to hit."


def test_a_heat_map_says_when_it_cannot_name_every_column():
    ax = hd.changes(CROSSFIRE, hd.resolver(type(DEADLY), data=OLD), "sherman").plot()
    columns = ax.images[0].get_array().shape[1]
    assert len(ax.get_xticks()) == math.ceil(columns / 2)
    assert (ax.get_xlabel(), ax.get_ylabel()) == (
        f"target (1 in 2 is named, of {columns})",
        "firer",
    )
