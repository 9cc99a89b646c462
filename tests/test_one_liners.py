"""A question in one line: a system by name, a force as text, a table for pandas, a side by name."""

import sys

import attrs
import pytest
import yaml
from support import SHOT, kill, plug_in

import hulldown as hd
from hulldown import authoring
from hulldown.cli import main

BACK, DATA = hd.Shot("sherman-e8", "panther", 860), hd.load()
PLAYED = [hd.resolver("ap-ratio").resolve(SHOT, hd.RandomDice(1))]


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: hd.worth(rules, SHOT, hd.UnitState(immobilised=True)),
        lambda rules: hd.between_turns(rules, hd.UnitState(hits=1)).explain(),
        lambda rules: hd.luck(rules, PLAYED),
        lambda rules: hd.shots_to_kill(rules, SHOT),
        lambda rules: hd.duel(rules, SHOT, BACK),
        lambda rules: hd.kill_table(rules, "panther", "kv-1"),
        lambda rules: hd.changes(rules, "tanks", "panther", "kv-1"),
        lambda rules: hd.fight(rules, "panther", "kv-1"),
        lambda rules: hd.what_matters(rules, "panther", "kv-1"),
        lambda rules: hd.break_even(rules, "kv-1", "panther", 100),
        lambda rules: hd.break_even_table(rules, "kv-1", "panther", 100),
        lambda rules: hd.cards(rules, "panther"),
        lambda rules: hd.play_sheet(rules, "panther", "kv-1"),
        lambda rules: authoring.score_chart(rules, "panther", "kv-1"),
    ],
)
def test_a_name_serves_as_rules(ask):
    assert str(ask("AP ratio")) == str(ask(hd.resolver("ap-ratio")))
    with pytest.raises(hd.ShotError, match="did you mean ap-ratio"):
        ask("ap-ration")


def test_a_name_that_is_registered_again_means_the_new_system(monkeypatch):
    monkeypatch.setattr("hulldown.registry._registered", {})
    hd.register(plug_in(lambda state, dice: kill(state)))
    assert hd.worth("toy", SHOT) == 1
    hd.register(plug_in(lambda state, dice: (hd.Outcome.MISS, state)))
    assert hd.worth("toy", SHOT) == 0


def test_a_plug_in_by_name_reads_its_table_afresh(monkeypatch, tmp_path):
    @attrs.frozen
    class Table:
        needs: int

    class Edited(plug_in(None)):
        table_class, table_file = Table, tmp_path / "toy.yaml"

        def throw(self, plan, state, dice):
            kills = dice.roll("die", 6) >= self.table.needs
            return kill(state) if kills else (hd.Outcome.MISS, state)

    monkeypatch.setattr("hulldown.registry._registered", {"toy": Edited})
    for needs in (4, 6):
        Edited.table_file.write_text(f"tables: {{toy: {{needs: {needs}}}}}")
        assert hd.worth("toy", SHOT) == (7 - needs) / 6


def survivors(force, rules="tanks"):
    (ids,) = hd.fight(rules, force, "lorry", rounds=0).survivors["first"]
    return list(ids)


@pytest.mark.parametrize(
    ("force", "ids"),
    [
        ("2 sherman, firefly", ["firefly", "sherman", "sherman"]),
        (["sherman x2", hd.Force("2x 6 pdr", hidden=1)], ["sherman"] * 2 + ["uk-6pdr"] * 2),
        ("2 sherman\nfirefly\n", ["firefly", "sherman", "sherman"]),
        ("sherman\nfirefly", ["firefly", "sherman"]),
        ("sherman; 2 firefly", ["firefly", "firefly", "sherman"]),
        ("6 pdr", ["uk-6pdr"]),
        ("2 7,5 cm Pak 40", ["de-75-pak"] * 2),
        ("20 Panzer II Ausf. F", ["panzer-2f"] * 20),
        ({"76 M4": 1}, ["sherman-e8"]),  # what has a count or a state beside it is one name
        (("88 flak", None), ["de-88-flak"]),
        ("Panzer IV, Ausf. H", ["panzer-4h"]),
        ("Tiger I, late", ["tiger-1"]),
        ("88 flak", ["de-88-flak"]),
    ],
)
def test_text_serves_as_a_force(force, ids):
    assert survivors(force) == ids


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 sherman 1 firefly", "put a comma after sherman"),
        ("2 sherman, firefli", "the first force: .*did you mean firefly"),
        ("76 M4", "write 76x M4 or 76 mm M4"),
        ("75 Pak 40", "write 75x Pak 40 or 75 mm Pak 40"),
        ("0 sherman", "from 1 to 1,000"),
        ("1.5 sherman", "from 1 to 1,000"),
        ("600 sherman, 600 firefly", "1,000 units"),
        (",", "unknown vehicle or gun"),
    ],
)
def test_text_that_is_no_force_is_refused(text, message):
    with pytest.raises(hd.ShotError, match=message):
        survivors(text)


def test_text_is_read_by_the_rules_own_data_and_serves_paper_and_tables():
    data = hd.load({"vehicles": {"mine": {"based_on": "sherman", "name": "38 Special, Mk 2"}}})
    assert survivors("38 Special, Mk 2", hd.resolver("tanks", data=data)) == ["mine"]
    assert str(hd.cards("tanks", "2 sherman")) == str(hd.cards("tanks", {"sherman": 2}))
    table = hd.kill_table("tanks", "4 sherman, firefly", "3 panther")
    assert list(table) == [("sherman", "panther"), ("firefly", "panther")]


def test_a_side_is_shown_by_its_name():
    guards = hd.Force("2 sherman, lorry", "veteran", name="Guards")
    enemy = hd.Force("panther", name="Lehr")
    text = str(fight := hd.fight("tanks", guards, enemy))
    for words in (
        "Guards win ",
        "Lehr lose 1",
        "Guards: veteran.",
        "Guards' Lorry",
        "left to Lehr",
    ):
        assert words in text
    assert "first" not in text and "second" not in text
    assert fight.records()[0]["of"] == "first"
    assert fight.plot().get_legend().get_texts()[0].get_text().startswith("Guards win")
    assert hd.compare_fights(guards, enemy).table().columns[1:3] == ("Guards win", "Lehr win")
    assert "\nGuards win " in str(hd.what_matters("tanks", guards, enemy))
    assert "first wins" in str(hd.fight("tanks", guards, guards))


def test_every_table_goes_to_pandas(monkeypatch):
    table = hd.kill_table("spearhead", "sherman, firefly", "tiger-1")
    for each in (table, hd.fight("tanks", "kv-1", "kv-1"), hd.resolver("tanks").odds(SHOT)):
        assert list(each.to_pandas()) == list(each.records()[0])
        assert len(each.to_pandas()) == len(each.records())
    assert table.to_pandas()["chance"].tolist() == [float(kill.chance) for kill in table.values()]
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"hulldown\[pandas\]"):
        table.to_pandas()


def test_the_armoury_as_records():
    vehicles = {row["id"]: row for row in DATA.records("vehicles")}
    assert vehicles.keys() == DATA.vehicles.keys()
    panther, stug = vehicles["panther"], vehicles["stug-3g"]
    assert (panther["hull_front_mm"], panther["gun"], panther["calibre_mm"]) == (
        139,
        "de-75-l70",
        75,
    )
    assert stug["turret_front_mm"] is vehicles["infantry"]["hull_front_mm"] is None
    rounds = {(row["id"], row["ammo"]): row for row in DATA.records("guns")}
    apds = rounds["uk-17pdr", "apds"]
    assert (apds["calibre_mm"], apds["year"], apds["ammo_year"]) == (76.2, 1943, 1944)
    assert (apds["mm_at_500_m"], apds["mm_at_2000_m"]) == (256, None)
    assert yaml.safe_dump([list(vehicles.values()), list(rounds.values())])  # so they are plain
    with pytest.raises(hd.ShotError, match="did you mean guns"):
        DATA.records("gun")


def test_the_commands(tmp_path, capsys):
    def printed(*words):
        assert main(words) == 0
        return capsys.readouterr().out.removesuffix("\n")

    expected = str(hd.balance("spearhead", "4 sherman", "3 panther", 800))
    assert (
        printed("balance", "4 sherman", "3 panther", "--range=800", "-s", "spearhead") == expected
    )
    fight = {"first": "4 sherman", "second": "3 panther", "range_m": 800}
    (file := tmp_path / "fight.yaml").write_text(yaml.safe_dump({"fight": fight}))
    assert printed("balance", str(file), "-s", "spearhead") == expected
    assert printed("audit", "-s", "tanks") == str(hd.audit("tanks"))
    assert main(["balance", str(file)]) == 2 and "name it with -s" in capsys.readouterr().err
