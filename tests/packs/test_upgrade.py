"""`hulldown upgrade`, against the entries that release 0.3.0 was recorded making of each file."""

import json
import lzma
import subprocess
import sys
import warnings
from zlib import crc32

import pytest
from editions import described
from support import EXAMPLE_PACK, ROOT

import hulldown as hd
from hulldown.cli import main
from hulldown.packs import tree

FIXTURES = ROOT / "tests/fixtures"
OLD = FIXTURES / "files-0.3"
FILES = [*sorted(OLD.iterdir()), EXAMPLE_PACK, FIXTURES / "edition-1/club.yaml"]
RECORDED = json.loads((FIXTURES / "entries-0.3.json").read_text())


@pytest.fixture
def upgraded(run, pack):
    def upgrade(file, *flags):
        status, text = run("upgrade", file, *flags)
        assert status == 0, text
        return pack(text, "new.yaml")

    return upgrade


def changed(data):
    """Each gun and vehicle that is not as its edition ships it, with origins and in order."""
    ours, found = hd.load(edition=data.edition), {}
    for shelf in ("guns", "vehicles"):
        entries = ((id, described(entry)) for id, entry in getattr(data, shelf).items())
        found[shelf] = {id: e for id, e in entries if e != described(getattr(ours, shelf).get(id))}
    return found


def assert_as_recorded(data, name):
    found = changed(data)
    assert found == RECORDED[name]
    for id, gun in found["guns"].items():
        assert list(gun["ammo"]) == list(RECORDED[name]["guns"][id]["ammo"])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_file_gives_what_it_gave_with_no_warning(upgraded, file):
    before = file.read_bytes()
    new = upgraded(file)
    assert_as_recorded(hd.load(new), file.name)
    assert changed(hd.load(upgraded(new))) == RECORDED[file.name]
    assert file.read_bytes() == before


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_refusal_of_an_old_file_mentions_it(file):
    said = "it loads"
    try:
        with warnings.catch_warnings(action="ignore"):
            hd.load(file)
    except hd.DataError as error:
        said = str(error)
    assert said == "it loads" or said.count("hulldown upgrade") == 1


@pytest.mark.parametrize(
    "name", ["wiped.yaml", "later-ids.yaml", "never-rallies.yaml", "total-row.csv", "yards.csv"]
)
def test_saved_rules_that_hold_such_a_file_open_with_no_step(name):
    text = (OLD / name).read_text()
    rows = [[n, line.split(",")] for n, line in enumerate(text.splitlines(), 1)]
    held = {"yaml": text} if "yaml" in name else {"rows": rows, "merged": [], "book": None}
    saved = {"format": 1, "system": "tanks", "options": {}, "edition": 3, "packs": [[held]]}
    saved["checksum"] = crc32(json.dumps(saved, sort_keys=True).encode())
    rules = hd.Resolver.from_dict(saved)
    assert_as_recorded(rules.data, name)
    assert_as_recorded(hd.Resolver.from_dict(rules.to_dict()).data, name)


def test_records_of_the_first_edition_replay_with_the_upgraded_packs(upgraded):
    lines = lzma.decompress((FIXTURES / "edition-1/records.jsonl.xz").read_bytes()).splitlines()
    club = FIXTURES / "edition-1/club.yaml"
    for file in (club, EXAMPLE_PACK):
        assert hd.load(upgraded(file), edition=1) == hd.load(file, edition=1)
    data = hd.load(upgraded(club))
    records = [each["record"] for each in map(json.loads, lines) if "club-" in str(each)]
    assert [hd.replay(each, data).outcome for each in records] == [r["outcome"] for r in records]
    assert len(records) > 10


def test_an_old_files_own_names_stay_its_own(upgraded):
    data = hd.load(upgraded(OLD / "later-names.csv"))
    names = ["IS-3", "Ram II", "T-44", "Toldi II"]
    assert [data.vehicle(name).plate("front").mm for name in names] == [11, 12, 13, 14]


def test_only_what_needs_it_is_as_typed_and_the_pack_says_why(upgraded):
    assert "as_typed" not in upgraded(OLD / "slope-dropped.csv").read_text()
    assert "# otter: its hull front is 50 mm at 80 deg" in (
        upgraded(OLD / "slope-from-horizontal.csv").read_text()
    )
    assert "not read: 'Main gun'" in upgraded(OLD / "main-gun.csv").read_text()
    assert "unknown system 'bolt-action'" in upgraded(OLD / "merges.yaml").read_text()


def test_ratings_for_a_system_in_another_file(upgraded, pack, capsys):
    system = pack("""
        systems:
          mine:
            vehicle: {hide: {from: hull, bands: {0: 1}}}
            rolls: {hit: {dice: d6, results: {1: miss, 5: destroyed}}}
    """)
    old = pack("vehicles: {kv-1: {ratings: {mine: {hide: 3}}}}", "old.yaml")
    assert main(["upgrade", str(old)]) == 0
    assert "the ratings for 'mine' are left out" in capsys.readouterr().err
    data = hd.load(system, upgraded(old, "--data", system))
    assert data.vehicles["kv-1"].ratings["mine"]["hide"]["front"] == 3


def test_the_rest_of_a_pack_is_kept(upgraded, pack, run):
    fight = "fight: {first: {units: [otter]}, second: {units: [t-26]}, range_m: 300}"
    old = pack(f"{(OLD / 'merges.yaml').read_text()}{fight}")
    assert run("fight -s tanks", upgraded(old))[0] == 0
    assert hd.load(upgraded(EXAMPLE_PACK)).tables["zone-damage"].zone3_bonus == 30


def test_an_encoding_is_named(upgraded, pack, run):
    name = "Зверобой"
    old = pack(f"Name,Hull\n{name},75/60".encode("cp1251"), "old.csv")
    assert hd.load(upgraded(old, "--encoding", "cp1251")).find(name).plate("side").mm == 60
    assert "unknown encoding 'rot13'" in run("upgrade --encoding rot13", old)[1]
    assert "not utf-8 text" in run("upgrade --encoding utf-8", old)[1]


def test_a_file_that_needs_another(upgraded, pack, run):
    guns = pack("Name,Calibre,Ammo,500 m\nLöwe,50,AP,60".encode("cp1252"), "guns.csv")
    tanks = pack("Name,Guns,Hull\nTotal,Löwe,40/20", "tanks.csv")
    assert run("upgrade", tanks)[0] == 2
    new_guns = pack(upgraded(guns).read_bytes(), "guns.yaml")
    for beside in (guns, new_guns):
        data = hd.load(new_guns, upgraded(tanks, "--data", beside))
        assert data.vehicles["total"].guns[0].name == "Löwe"


def test_a_sheet_over_an_older_edition(upgraded, pack):
    old = pack("Name,Ammo,750 m\nde-75-l70,APHE,160", "old.csv")
    assert hd.load(upgraded(old, "--edition", "1"), edition=1) == hd.load(old, edition=1)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "vehicles: {kv-1: {yaer: 1}}", "did you mean year"),
        ("a.yaml", "vehicles: {kv-1: [", "not valid YAML"),
        ("a.yaml", "- 1", "a mapping"),
        ("a.yaml", "guns: " + "{a:" * 40, "nested more than 32"),
        ("a.csv", "Name,Hull,Turet\nA,2/1,2/1", "did you mean Turret"),
        ("a.csv", "Name,Hull" + "\nA,1/1" * 50_000, "over 50,000 rows"),
        ("a.csv", "," * (tree.MOST_BYTES + 1), "over 20 MB"),
        ("a.ods", "x", "save it as .xlsx or CSV"),
        ("a.xlsx", "x", "not a workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_what_never_loaded_is_still_refused(pack, run, name, content, message):
    status, said = run("upgrade", pack(content, name))
    assert (status, message in said) == (2, True)


def test_it_takes_one_file(run, tmp_path):
    assert "no such file" in run("upgrade", tmp_path / "none.csv")[1]
    assert "takes one file" in run("upgrade", tmp_path)[1]


def test_aliases_are_not_expanded(upgraded, pack):
    others = "".join(f"\n  v{n}: *tank" for n in range(500))
    old = pack(f"vehicles:\n  v: &tank {{stand: light, note: {'x' * 50_000}}}{others}")
    assert upgraded(old).stat().st_size < 2 * old.stat().st_size


def test_an_ordinary_load_imports_nothing_for_old_files():
    code = """
import sys, hulldown as hd
hd.Resolver.from_dict(hd.resolver("tanks", data=hd.load(*sys.argv[1:])).to_dict())
assert "hulldown.saved.old_files" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code, EXAMPLE_PACK, OLD / "yards.csv"], check=True)
