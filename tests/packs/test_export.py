"""`export`, its round trip, and what `check` says."""

import csv
import errno
import json
import os
from pathlib import Path
from typing import get_args

import attrs
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import SYSTEMS, WILD

import hulldown as hd
from hulldown.cli import main
from hulldown.core.armoury import GunKind, Shell, VehicleKind
from hulldown.core.origin import origin_of


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def ran(line, status=0):
        assert main(line.split()) == status, capsys.readouterr()
        return "".join(capsys.readouterr())

    return ran


def rows_of(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def edit(file, id, column, text):
    rows = rows_of(file)
    next(row for row in rows if row["Id"] == id)[column] = text
    with Path(file).open("w", encoding="utf-8", newline="") as lines:
        writer = csv.DictWriter(lines, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def figures(value, path=()):
    """Every figure and its origin, by its path."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if not hasattr(value, "items"):
        return {path: (value, origin_of(value))}
    return {p: f for key, item in value.items() for p, f in figures(item, (*path, key)).items()}


def differences(before, after):
    old, new = figures(before), figures(after)
    return {path: new.get(path) for path in old | new if old.get(path) != new.get(path)}


def test_the_whole_armoury_says_nothing_when_it_is_loaded_again(run):
    run(f"export -s {','.join(SYSTEMS)}")
    assert run("check guns.csv vehicles.csv") == "No faults in guns.csv, vehicles.csv.\n"
    assert {row["Id"] for row in rows_of("vehicles.csv")} == set(hd.load().vehicles)
    assert Path("guns.csv").read_bytes().startswith(b"\xef\xbb\xbfId,Name,")


def test_the_shipped_figures_survive_with_nothing_beneath_them(run):
    run("export --to all.xlsx")
    read, shipped = hd.load("all.xlsx", data=hd.Data()), hd.load()

    def unrated(entry):
        guns = {"guns": tuple(map(unrated, entry.guns))} if hasattr(entry, "guns") else {}
        return attrs.evolve(entry, ratings=hd.Frozen(), **guns)

    assert list(read.guns.values()) == list(map(unrated, shipped.guns.values()))
    assert list(read.vehicles.values()) == list(map(unrated, shipped.vehicles.values()))


@pytest.mark.parametrize(
    ("file", "id", "column", "text", "path"),
    [
        ("vehicles", "panther", "Hull front", "81 @ 55", ("armour", "hull", "front", "mm")),
        ("vehicles", "panther", "Tanks move", "81", ("ratings", "tanks", "move")),
        ("guns", "de-75-l70", "100 m", "81", ("ammo", "aphe", "penetration_mm", 100)),
    ],
)
@WILD
def test_one_edit_changes_one_figure(run, file, id, column, text, path):
    run("export panther --edition 1 -s spearhead,tanks")
    edit(f"{file}.csv", id, column, text)
    before, after = hd.load(edition=1), hd.load("guns.csv", "vehicles.csv", edition=1)
    assert differences(before.find(id), after.find(id)) == {path: (81, "user")}
    assert run("check guns.csv vehicles.csv --edition 1").count("corrects") == 1


def test_an_edited_side_leaves_the_rear_as_the_sheet_has_it(run):
    run("export panther -s spearhead")
    edit("vehicles.csv", "panther", "Spearhead defence side", "29")
    before, after = (
        hd.resolver("spearhead", data=data).rate_vehicle("panther")
        for data in (None, hd.load("vehicles.csv"))
    )
    assert differences(before, after) == {("defence", "side"): (29, "user")}


@WILD
def test_a_derived_rating_follows_new_figures(run):
    run("export panther --edition 1 -s tanks")
    edit("guns.csv", "de-75-l70", "500 m", "1")
    data = hd.load("guns.csv", "vehicles.csv", edition=1)
    fire = hd.resolver("tanks", data=data).rate_vehicle("panther").fire
    assert fire < int(rows_of("vehicles.csv")[0]["Tanks fire"])


def test_a_plate_that_has_lost_its_slope_is_exported_so(run):
    Path("a.yaml").write_text("vehicles: {panther: {armour: {hull: {front: 82 @ 0 rounded}}}}")
    run("export panther --data a.yaml")
    assert rows_of("vehicles.csv")[0]["Hull front"] == "82 @ 0 rounded"
    assert hd.load("vehicles.csv").find("panther") == hd.load("a.yaml").find("panther")


def test_what_a_pack_removed_stays_removed(run):
    pack = {
        "guns": {"de-75-l70": {"ammo": {"aphe": None, "apcr": {"penetration_mm": {7: 7}}}}},
        "vehicles": {"panther": {"aliases": [], "year": None, "armour": {"turret": None}}},
    }
    Path("a.json").write_text(json.dumps(pack))
    run("export panther --data a.json")
    assert hd.load("guns.csv", "vehicles.csv").find("panther") == hd.load(pack).find("panther")


AWKWARD = ["=1+1", "-", "'=x", "''-", "@a", "NaN", "a;b", "1,5, a", '"a"', "4-Mar", "#N/A", "0"]
TEXT = st.sampled_from(AWKWARD) | st.text("ab é;,'\"=+-\t(", min_size=1).filter(
    lambda text: text == text.strip()
)
NUMBER = st.integers(0, 300) | st.integers(0, 300_000).map(lambda n: f"{n / 1000:.4f}")
ENTRY = {
    "name": TEXT,
    "aliases": st.lists(TEXT, max_size=3),
    "nation": TEXT,
    "year": st.integers(100, 1950),
    "source": TEXT,
    "note": st.tuples(TEXT, st.sampled_from(["\n", "\r\n", "\r", "\x1b"]), TEXT).map("".join),
}
AMMO = st.fixed_dictionaries(
    {"penetration_mm": st.dictionaries(st.sampled_from([0, 9, "10 yd", 1000]), NUMBER, min_size=1)},
    optional={"max_range_m": NUMBER, **{key: ENTRY[key] for key in ("year", "source", "note")}},
)
GUN = st.fixed_dictionaries(
    {
        "calibre_mm": st.sampled_from([20, 76.2]),
        "ammo": st.dictionaries(st.sampled_from(get_args(Shell)), AMMO, min_size=1, max_size=3),
    },
    optional={**ENTRY, "fixed": st.booleans(), "kind": st.sampled_from(get_args(GunKind))},
)
PLATE = st.fixed_dictionaries(
    {"mm": NUMBER},
    optional={"slope": st.integers(0, 89), "rounded": st.booleans(), "spaced": st.booleans()},
)
PLATES = st.fixed_dictionaries({"front": PLATE, "side": PLATE}, optional={"rear": PLATE})
VEHICLE = st.fixed_dictionaries(
    {
        "armour": st.fixed_dictionaries({"hull": PLATES}, optional={"turret": PLATES}),
        "guns": st.just(["g", "us-75"]),
    },
    optional={
        **ENTRY,
        "kind": st.sampled_from(get_args(VehicleKind)),
        "hull_guns": st.just(["g"]),
        "weak_spots": st.lists(st.sampled_from(["front", "left", "right", "rear"]), max_size=2),
        "big_turret": st.booleans(),
        "speed_kph": st.sampled_from([0, 40, "25 mph"]),
    },
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(GUN, VEHICLE)
@WILD
def test_any_entry_survives_the_round_trip(run, gun, vehicle):
    Path("a.json").write_text(
        json.dumps({"guns": {"g": gun}, "vehicles": {"v": vehicle | {"as_typed": True}}})
    )
    data = hd.load("a.json")
    run("export v --data a.json --force")
    assert hd.load("vehicles.csv", "guns.csv").vehicles["v"] == data.vehicles["v"]
    assert run("check guns.csv vehicles.csv --data a.json").startswith("No faults")
    cells = [c for file in ("guns", "vehicles") for r in rows_of(f"{file}.csv") for c in r.values()]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]


def test_a_selection_is_printed_or_written(run):
    printed = run("export guns --nation japan --kind tank-gun")
    run("export guns --nation japan --kind tank-gun --to a.csv")
    assert Path("a.csv").read_text("utf-8-sig") == printed
    assert {row["Nation"] for row in rows_of("a.csv")} <= {"japan", ""}
    run("export vehicles kv-1 --to a.tsv")
    assert Path("a.tsv").read_text("utf-8-sig").startswith("Id\tName")


def test_what_export_refuses(run):
    Path("vehicles.csv").write_text("mine")
    assert "vehicles.csv: is there already" in run("export kv-1", 2)
    assert (Path("vehicles.csv").read_text(), Path("guns.csv").exists()) == ("mine", False)
    assert "guns or vehicles; say which" in run("export kv-1 --to both.csv", 2)
    assert ".csv, .tsv or .xlsx" in run("export kv-1 --to a.yaml", 2)
    Path("a.json").write_text(json.dumps({"guns": {"us-75": {"name": "a\x1b"}}}))
    assert "control character" in run("export guns us-75 --data a.json", 2)
    assert "control character" in run("export guns us-75 --data a.json --to a.xlsx", 2)
    assert "no vehicles fit" in run("export vehicles us-75", 2)
    assert "cannot be written" in run("export guns us-75 --to vehicles.csv/a.csv", 2)


@pytest.mark.parametrize(("to", "fails_at"), [("club", 1), ("club", 2), ("club/all.xlsx", 1)])
def test_an_export_that_fills_the_disk_leaves_the_old_files_whole(run, monkeypatch, to, fails_at):
    run(f"export hetzer --to {to}")
    before, written = {path: path.read_bytes() for path in Path("club").iterdir()}, []

    def write_bytes(path, content, real=Path.write_bytes):
        written.append(path)
        if len(written) < fails_at:
            return real(path, content)
        real(path, content[:10])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    assert "cannot be written: No space" in run(f"export panther --force --to {to}", 2)
    assert {path: path.read_bytes() for path in Path("club").iterdir()} == before


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_file_that_is_written_over_keeps_its_link_and_mode(run):
    Path("real.csv").touch(0o600)
    Path("link.csv").symlink_to("real.csv")
    run("export guns us-75 --force --to link.csv")
    assert (rows_of("real.csv")[0]["Id"], Path("real.csv").stat().st_mode % 0o1000) == (
        "us-75",
        0o600,
    )


def test_a_workbooks_columns_are_wide_enough_to_read(run):
    run("export tiger-2-porsche -s spearhead --to a.xlsx")
    for tab in openpyxl.load_workbook("a.xlsx"):
        for cell in (cell for row in tab for cell in row if cell.value):
            assert tab.column_dimensions[cell.column_letter].width > min(len(str(cell.value)), 40)


def test_text_that_looks_like_a_date_is_guarded_and_comes_back(run):
    Path("a.yaml").write_text("vehicles: {mine: {stand: light, name: 4/2}}")
    run("export mine --data a.yaml")
    assert rows_of("vehicles.csv")[0]["Name"] == "'4/2"
    assert hd.load("vehicles.csv").vehicles["mine"].name == "4/2"


def test_check_says_what_each_file_does(run):
    new = next(id for id in hd.load().vehicles if id not in hd.load(edition=1).vehicles)
    Path("a.yaml").write_text(
        f"edition: 1\nvehicles: {{mine: {{stand: light}}, {new}: {{stand: light}}}}"
    )
    Path("b.csv").write_text("Name,Hull\nMine,2/1\nKV-1,115/70\nOther,2/1\nlorry,")
    assert run("check a.yaml b.csv").splitlines() == [
        "a.yaml adds 1 vehicle: mine",
        f"a.yaml replaces 1 vehicle: {new}",
        "b.csv adds 1 vehicle: other",
        "b.csv corrects 2 vehicles: mine, kv-1",
        "No faults in a.yaml, b.csv.",
    ]


def test_check_gives_the_faults_of_a_scenario_with_those_of_its_packs(run):
    Path("a.csv").write_text("Name,Hull\nMine,x/1")
    Path("s.yaml").write_text(
        "vehicles: {bad: {yaer: 1}}\nscenario: {turns: 0, attacker: {units: [bad, mine]}}"
    )
    faults = [line.split(": ")[2] for line in run("check a.csv s.yaml", 2).splitlines()]
    assert faults == ["Mine, column Hull", "vehicles.bad.yaer", "scenario.turns"]
