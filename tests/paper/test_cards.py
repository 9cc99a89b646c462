import csv
import io
import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from player import cells
from support import SYSTEMS, Pins, Strict

import hulldown as hd
from hulldown.cli import main

OLD = hd.load(edition=1)


def card(system, unit, **options):
    return str(hd.cards(hd.resolver(system, data=OLD, **options), [unit]))


@pytest.mark.parametrize(
    ("system", "unit", "pattern"),
    [
        ("crossfire", "kv-1", r"front +side +rear\n.*\nARM +4 +2 +2\n(?s:.*)GUN: 6\n"),
        ("tanks", "panzer-4h", r"long edges: 6\nmove: 6\n"),
        ("zone-damage", "kv-1", r"class: heavy\^\nto hit, d100 or less: 70\n"),
        ("zone-damage", "kv-1", r"morale +80 +75 +70 +65 +60\n"),
        ("d10-location", "panther", r"up to mm +250 +550 .*\n.*\nto hit, d10 +\S+\* +3/7/11 "),
        ("command-decision", "sherman", r"up to inches .*\n.*\nto hit, d10 or less +\d\*"),
        ("ap-ratio", "fr-75-he", r"against anything: 6\n.*only disable: 2"),
        (Strict, "sherman", r"armour, mm +front +side +rear\n(?s:.*)penetration, mm"),
    ],
)
def test_a_card_gives_ratings_in_its_systems_units_and_marks_ours(system, unit, pattern):
    assert re.search(pattern, card(system, unit) + "\n")


def test_the_d10_card_shows_ten_locations_by_face():
    page = hd.cards(hd.resolver("d10-location", data=OLD), "sherman-e8")._repr_html_()
    head, *rows = cells(next(ElementTree.fromstring(page).iter("table")))
    assert head[1:] == ["location", "front", "side", "rear"]
    assert [row[0] for row in rows] == [str(n) for n in range(1, 11)]
    assert rows[5][1:3] == ["hull", "9 sloped"]  # the article's own example


@pytest.mark.parametrize(
    ("system", "options", "boxes"),
    [
        ("crossfire", {}, 0),
        ("tanks", {}, 0),
        ("tanks", {"damage": True}, 2),
        ("command-decision", {"hits_to_destroy": 3}, 3),
        ("spearhead", {}, 2),
        ("zone-damage", {}, 150 // 5),
        ("ap-ratio", {}, 3),
        (Pins, {}, 2 + 1 + 1),
        (Strict, {}, 1),
    ],
)
def test_there_are_boxes_only_for_harm_that_the_rules_keep(system, options, boxes):
    assert card(system, "kv-1", **options).count("[_]") == boxes


def test_a_card_a_unit_with_its_harm_ticked():
    units = ["kv-1", ("kv-1", hd.UnitState(damage=35)), "lorry"]
    paper = hd.cards(hd.resolver("zone-damage", data=OLD), units)
    cards = list(ElementTree.fromstring(paper._repr_html_()).iter("section"))
    assert [c.find("h2").text.split()[-1] for c in cards] == ["#1", "#2", "Lorry"]
    assert [len(c.findall(".//span[@class='box ticked']")) for c in cards] == [0, 7, 0]
    assert "[x]35 [_]40" in str(paper)


def test_like_units_may_share_a_card_with_boxes_for_each():
    units = ["kv-1", "lorry", ("kv-1", hd.UnitState(hits=1))]
    text = str(hd.cards(hd.resolver("command-decision", data=OLD), units, by_kind=True))
    assert re.findall(r"(.*)\n=+\n", text) == [f"2 x {OLD.vehicles['kv-1'].name}", "Lorry"]
    assert "#1 hits: [_]1 [_]2\n#2 hits: [x]1 [_]2\n#2 starts: hits 1" in text


@pytest.mark.parametrize("system", [*SYSTEMS, Pins])
def test_a_cards_reach_is_the_last_range_with_a_shot(system):
    rules = hd.resolver(system)
    for unit in map(rules.data.find, ["firefly", "panzer-2b", "char-b1-bis", "de-75-pak"]):
        paper = hd.cards(rules, unit)
        reaches = [row for row in paper.records() if row["rating"] == "reach, m"]
        assert reaches
        for row in reaches:
            shot = hd.Shot(unit, "lorry", float(row["value"]), gun=row["gun"], ammo=row["ammo"])
            shot = shot.but(conditions=["veteran", "firer-stationary"])
            assert rules.plan_for(shot) and not rules.plan_for(
                shot.but(range_m=shot.range_m + 0.01)
            )


def test_a_plug_in_that_cannot_rate_a_soft_target_still_has_cards():
    class Divides(Strict):
        def plan(self, shot, sheet):
            return shot.gun.calibre_mm / shot.target.plate(shot.face).mm > 1

    assert "APHE to 2000^ m" in str(hd.cards(hd.resolver(Divides), "sherman"))


@pytest.mark.parametrize(("least", "most"), [(0, 777.5), (200, 900), (0, 0.25), (0, 0)])
def test_the_reach_of_a_rule_that_reads_the_exact_range(least, most):
    class Near(Strict):
        def plan(self, shot, sheet):
            if not least <= shot.range_m <= most:
                raise hd.NoShot("out of range")
            return True

    assert f"to {most} m" in str(hd.cards(hd.resolver(Near), "uk-2pdr"))


def test_zone_damage_gives_a_firefly_the_reach_of_its_chance_to_hit():
    """A medium tank starts at 60, and loses 10 for each full 10 inches."""
    data = hd.load(edition=2)
    text = str(hd.cards(hd.resolver("zone-damage", data=data), "firefly"))
    assert "AP under 60^ inches" in text and "HE to 40^ inches" in text and "120^" not in text
    helped = hd.resolver("zone-damage", data=data, modifiers={"veteran": 5, "first-shot": 6})
    assert "AP under 80^ inches" in str(hd.cards(helped, "firefly"))


def test_a_row_by_range_stops_where_its_round_does_and_says_nothing_twice():
    rated = {"command-decision": {"to_hit": {5: 7, 10: 7, 20: 4, 30: 2}}}
    ammo = {"ap": {"penetration_mm": {500: 50}, "max_range_m": 15 * 45.72}}
    data = hd.load({"guns": {"gun": {"calibre_mm": 40, "ammo": ammo, "ratings": rated}}})
    text = str(hd.cards(hd.resolver("command-decision", data=data), "gun"))
    assert re.search(r"AP to 15 inches\n\nup to inches +10 +20\n.*\n.* 7 +4\n", text)


def test_a_guns_rating_is_left_off_where_the_vehicle_fires_with_its_own():
    assert card("tanks", "panther").count("fire: dice") == 1


def test_a_card_has_the_roll_to_hit_that_is_borrowed():
    assert "3/7/11" in card("ap-ratio", "panther", to_hit="d10-location")


def test_every_entry_has_a_card_within_100_columns(rules):
    entries = [*rules.data.vehicles.values(), *rules.data.guns.values()][::4]
    entries = [e for e in entries if rules.takes_stands or not getattr(e, "stand", None)]
    text = str(hd.cards(rules, entries))
    assert text.count("\n=") == len(entries) and max(map(len, text.splitlines())) <= 100


def test_names_stay_text_and_a_page_fetches_nothing():
    name = "<script>$x$ & \x1b[2J"
    data = hd.load({"vehicles": {"odd": {"based_on": "sherman", "name": name}}})
    rules = hd.resolver("tanks", data=data)
    for paper in (hd.cards(rules, "odd"), hd.play_sheet(rules, "odd", "odd")):
        page = ElementTree.fromstring(paper.html())
        assert name.replace("\x1b", " ") in "".join(page.itertext())
        assert "\x1b" not in str(paper)
        assert not re.search(r"<script|<link|src=|href=|url\(|@import", paper.html())


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(shlex.split(line)) == status
        return "".join(capsys.readouterr())

    return run


def test_the_commands(run):
    rules, force = hd.resolver("tanks", damage=True), {"sherman": 2, "firefly": 1}
    assert run("cards '2 sherman' firefly -s tanks -o damage") == f"{hd.cards(rules, force)}\n"
    sheet, typed = hd.play_sheet(rules, force, "panther"), "'2 sherman, firefly' panther"
    assert run(f"sheet {typed} -s tanks -o damage --html") == sheet.html() + "\n"
    assert json.loads(run(f"sheet {typed} -s tanks -o damage --json")) == sheet.records()
    bare, flags = (
        {"title": "Day 1", "marks": False},
        "-s tanks -o damage --title 'Day 1' --no-marks",
    )
    assert run(f"sheet {typed} {flags}") == f"{hd.play_sheet(rules, force, 'panther', **bare)}\n"
    by_kind = hd.cards(rules, force, by_kind=True, **bare)
    assert run(f"cards '2 sherman' firefly {flags} --by-kind") == f"{by_kind}\n"
    rows = csv.DictReader(io.StringIO(run("show kv-1 -s crossfire --csv")))
    assert ("ARM", "front", "4", "printed") in [tuple(row.values())[3:] for row in rows]
    assert "only one of" in run("cards sherman -s tanks --html --csv", 2)
    assert "-s" in run("show sherman -o damage", 2)


def test_a_year_leaves_out_later_rounds(run, pack):
    gun = "based_on: us-75, ammo: {heat: {penetration_mm: {500: 90}, year: 1950}}"
    typed = f"cards late -s crossfire --data {pack(f'guns: {{late: {{{gun}}}}}').as_posix()}"
    assert "HEAT" in run(typed) and "HEAT" not in run(f"{typed} --year 1949")


@pytest.mark.parametrize("system", SYSTEMS)
def test_show_under_one_system_fits_100_columns(run, system):
    for id in ("char-b1-bis", "de-75-l70"):
        text = run(f"show {id} -s {system}")
        assert max(map(len, text.splitlines())) <= 100
        assert not any(other in text for other in set(SYSTEMS[:-1]) - {system})
