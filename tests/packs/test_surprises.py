"""A load that does something surprising says so, and any other is silent."""

import csv
import io
import warnings

import pandas as pd
import pytest
from support import EXAMPLE_PACK, ROOT, SYSTEMS

import hulldown as hd
from hulldown.cli import main
from hulldown.names.designations import NATIONS

ARMOUR = {"hull": "40/20"}
PLATES = "Name,Hull front,Hull side,Turret front,Turret side"


def warned(*sources, **how):
    with warnings.catch_warnings(record=True, action="always") as caught:
        hd.load(*sources, **how)
    assert {warning.filename for warning in caught} <= {__file__}
    return [str(warning.message) for warning in caught]


def vehicle(id, edition=None, **keys):
    return {"vehicles": {id: keys}} | ({"edition": edition} if edition else {})


def gun(id, shell, row, **keys):
    return {"guns": {id: {"ammo": {shell: {"penetration_mm": row}}, **keys}}}


def run(capsys, *words):
    assert main([*map(str, words)]) == 0
    return capsys.readouterr()


SURPRISING_SHEETS = [
    (f"{PLATES}\nTiger I,100 @ 66,60,100 @ 82,80", "tiger-1", "719 mm", "from the horizontal"),
    (f"{PLATES}\nOtter,50 @ 80,30,50,30", "hull front is 50 mm at 80 deg", "from the horizontal"),
    ("Name,Hull front\nT-34/85,45 @ 30", "from the horizontal"),
    ("Name,Hull\nT28,300/100", "t-28 (T-28)", "from 30 mm to 300 mm", "an id of its own"),
    ("Name,Hull side\nTiger I,8", "to 8 mm"),
    ("Name,Hull\nSherman+,120/40", "sherman (M4A1 Sherman)", "to 120 mm", "an id of its own"),
    ("Name,Hull\nSherman+,95/40", "leaving out its +"),
    ("Name,Nation,Hull\nT28,usa,40/25", "nation goes from ussr to usa"),
    ("Name,Calibre\nPak 40,7.5", "calibre goes from 75 mm to 7.5 mm"),
    ("Name,Ammo,1000 m\nKwK 42,APHE,14", "aphe at 1000 m goes from", "to 14 mm"),
    (
        "Name,Ammo,100 m,400 m,800 m\n2.8 cm sPzB 41,APCR,60,44,30",
        *("from 44 mm at 400 m to 66 mm at 500 m", "a dash removes"),
    ),
    ("Name,Calibre,Ammo,100 m,500 m\nMine,50,AP,60,70", "rises with range"),
    ("Name,Ammo,100 m,500 m\nKwK 42,AP,40,30", "aphe is still the default"),
    ("Name,Hull\nPzKpfw IV Ausf. H,85/30", "with no gun", "panzer-4h"),
    ("Name,Hull,Guns\nPzKpfw IV Ausf. H,85/30,KwK 40", "panzer-4h"),
    ("Name,Hull\nT-34 medium tank,45/45", "with no gun", "t-34-"),
    ('Name,Calibre,Ammo,500 m\n"7,5cm PaK40 L/46",75,AP,132', "de-75-pak"),
    ("Name,Hull\nIS-3,110/90", "replaces our IS-3", "gun and turret", "an export"),
    ("Name,Hull\nBadger,40/20\nTotal,40/20", ":3: Total", "totals"),
    ("Name,Hull\nGermany Total,40/20", "totals"),
    ("Name,Hull\nAverage:,40/20", "totals"),
    ("Name,Nation,Hull\nOtter,British,40/20", "write britain"),
    ("Name,Nation\nCromwell,British", "write britain"),
    ("Name,Year\nTiger I,42", "write 1942"),
    ("Name,Ammo,Ammo year\nKwK 42,APCR,43", "write 1943"),
]


@pytest.mark.parametrize("case", SURPRISING_SHEETS, ids=lambda case: case[0][-30:])
def test_a_sheet_gets_one_warning_on_every_way_in(pack, tmp_path, capsys, case):
    text, *phrases = case
    path, frame = pack(text, "a.csv"), pd.read_csv(io.StringIO(text))
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    checked = run(capsys, "check", path)
    assert checked.out.endswith(", but 1 warning.\n")
    for said in [
        *map(warned, (path, frame, tmp_path / "a.xlsx")),
        checked.err.splitlines(),
        run(capsys, "list", "conditions", "--data", path).err.splitlines(),
    ]:
        assert len(said) == 1
        assert [phrase for phrase in phrases if phrase not in said[0]] == []


@pytest.mark.parametrize(
    ("given", "phrase"),
    [
        (
            vehicle("challenger", armour=ARMOUR),
            "gun and turret and name; to correct ours, put `edi",
        ),
        (vehicle("Challenger", armour=ARMOUR), "put `edition: "),
        (vehicle("tiger-1", armour={"turret": {"front": "100 @ 82"}}), "719 mm"),
        (vehicle("t-34-85", armour={"hull": {"front": "45 @ 30"}}), "from the horizontal"),
        (vehicle("mine", based_on="tiger-1", armour={"hull": {"side": "80 @ 89"}}), "horizontal"),
        (vehicle("pzkpfw-iv-h", armour=ARMOUR), "fits our panzer-4h"),
        (vehicle("mine", name="Tiger I", armour=ARMOUR), "fits our tiger-1"),
        (vehicle("total", armour=ARMOUR), "totals"),
        (gun("de-75-l70", "ap", {500: 30}), "aphe is still the default"),
        (gun("de-28-spzb41", "apcr", {100: 90, 400: 60, 500: 66}), "rises with range"),
        (gun("boys", "he", {100: 4}, calibre_mm=14), "loses its ap round"),
        *(
            (vehicle("mine", nation=typed, armour=ARMOUR), f"write {ours}")
            for ours, spellings in {
                "britain": ["UK", "Great Britain", "United Kingdom", "England"],
                "usa": ["US", "U.S.A.", "United States", "American"],
                "ussr": ["Soviet Union", "Russia"],
                "germany": ["German", "Germnay"],
            }.items()
            for typed in spellings
        ),
    ],
)
def test_a_pack_gets_the_same_warnings(given, phrase):
    (said,) = warned(given)
    assert phrase in said


@pytest.mark.parametrize(
    "given",
    [
        "Name,Hull front,Hull side\nTiger I,110 @ 10,62",
        "Name,Hull front\nT-34/85,90",  # what 45 at 60 degrees comes to
        "Name,Turret\nTiger I,-",
        "Name,Nation\nSherman,Britain",
        "Name,Nation,Hull\nOtter,ruritania,50 @ 62/20",
        "Name,Hull\nTotalizer,40/20",
        "Id,Name,Hull,Guns\nmine,PzKpfw IV Ausf. H,85/30,KwK 40",
        "Name,Based on\nTiger H1,tiger-1",
        "Name,Ammo,5000 m\nKwK 42,APHE,40",
        "Name,Ammo,500 m\nKwK 42,HEAT,90",
        "Name,Ammo,500 m\nKwK 42,APHE,\nKwK 42,AP,150",
        vehicle("challenger", 2, armour={"hull": "80/45"}),
        vehicle("challenger", 1, armour=ARMOUR),
        vehicle("challenger", name="Ours", guns="uk-2pdr", armour={**ARMOUR, "turret": "9/9"}),
        vehicle("t-70", armour={"hull": {"front": {"slope": 30}}}),
        vehicle("club-jeep", name="Jeep", armour=ARMOUR),
        EXAMPLE_PACK,
        ROOT / "tests/fixtures/edition-1/club.yaml",
        hd.DATA,
        hd.HOUSE_RULES,
    ],
    ids=lambda given: str(given)[-30:],
)
def test_an_ordinary_file_is_silent(pack, given):
    assert warned(pack(given, "a.csv") if isinstance(given, str) else given) == []


def test_the_shipped_data_is_silent_as_new_entries_too():
    assert warned(hd.DATA / "guns", hd.DATA / "vehicles", data=hd.Data()) == []
    entries = (*hd.load().guns.values(), *hd.load().vehicles.values())
    assert {entry.nation for entry in entries} == {"", *NATIONS}


def test_the_tests_are_put_to_what_all_the_files_come_to(pack):
    def front(mm, name):
        return pack(f"Name,Hull front\nTiger I,{mm}", name)

    year = pack("Name,Year\nTiger I,1943", "year.csv")
    assert (
        warned(gun("de-75-l70", "aphe", {100: 150, 500: 160}), gun("de-75-l70", "aphe", {100: 150}))
        == []
    )
    assert "slip.csv:2" in warned(front(1000, "slip.csv"), year)[0]
    (said,) = warned(front(110, "fine.csv"), front(1000, "slip.csv"))
    assert "slip.csv:2" in said
    assert said.count("1000 mm") == 1
    assert warned(front(1000, "slip.csv"), front(110, "mended.csv")) == []


def test_a_long_file_gets_a_count_and_check_lists_them_all(pack, capsys):
    rows = "".join(f"\nOtter {n},50 @ 80/20" for n in range(56))
    long, short = pack(f"Name,Hull{rows}", "a.csv"), pack("Name,Hull\nTotal,2/1", "b.csv")
    *first, count, other = warned(long, short)
    assert [said.split(": ")[1] for said in first] == [f"Otter {n}" for n in range(5)]
    assert "a.csv: 56 entries have warnings" in count
    assert "Total" in other
    out, err = run(capsys, "check", long, short)
    assert (len(err.splitlines()), out.split()[-2:]) == (57, ["57", "warnings."])


def test_check_shows_each_corrected_figure(pack, capsys):
    path = pack(
        """
        guns: {de-28-spzb41: {ammo: {apcr: {penetration_mm: {100: 94, 500: 60.5}}}}}
        vehicles:
          t-28: {guns: uk-2pdr, armour: {hull: {front: 40 @ 10}}, ratings: {tanks: {move: 3}}}
          mine: {stand: light}
        tables: {zone-damage: {zone3_bonus: 30}}
        """
    )
    lines = run(capsys, "check", path, "--figures").out.splitlines()
    rule = next(n for n, line in enumerate(lines) if line.startswith("---"))
    assert [" ".join(line.split()) for line in lines[rule + 1 : -2]] == [
        "de-28-spzb41 ammo.apcr.penetration_mm.500 66 60.5",
        "de-28-spzb41 ammo.apcr.penetration_mm.1000 38 -",
        "t-28 guns su-76-kt28 uk-2pdr",
        "t-28 armour.hull.front 30 mm 40 mm at 10 deg = 41 mm",
        "t-28 ratings.tanks.move - 3",
        "zone-damage zone3_bonus 10 30",
    ]
    assert f"{path} corrects 1 table: zone-damage" in lines


@pytest.mark.parametrize("to", ["club", "club.xlsx"])
def test_a_whole_export_is_silent(tmp_path, capsys, to):
    run(capsys, "export", "-s", ",".join(SYSTEMS), "--to", tmp_path / to)
    assert warned(*(path for path in tmp_path.rglob("*") if path.is_file())) == []


def test_an_exported_row_copied_with_other_plates(pack, capsys):
    text = run(capsys, "export", "vehicles", "hetzer", "-s", "spearhead").out
    (row,) = csv.DictReader(io.StringIO(text))
    was = int(row["Spearhead defence front"])
    copy = row | {"Id": "mine", "Name": "Mine", "Aliases": ""}
    thin = copy | {"Hull front": "20"}
    assert warned(pd.DataFrame([row, copy])) == []
    (said,) = warned(pd.DataFrame([row, thin]))
    assert f":3: Mine: column Spearhead defence front: {was} was derived" in said
    for cell in ("", f"{was} (user)", str(was + 1)):
        assert warned(pd.DataFrame([row, thin | {"Spearhead defence front": cell}])) == []
    with pytest.warns(UserWarning, match="was derived"):
        ratings = hd.load(pd.DataFrame([thin])).vehicles["mine"].ratings
    assert ratings["spearhead"]["defence"]["front"] == was  # as it always has


@pytest.mark.parametrize("name", ["a.csv", "a.yaml"])
def test_text_that_is_not_unicode(pack, capsys, name):
    form = (
        "Id,Name,Stand\na,{},light"
        if "csv" in name
        else "vehicles:\n a:\n  stand: light\n  name: {}"
    )
    path = pack(form.format("Bär").encode("cp1252"), name)
    with pytest.warns(UserWarning, match="save it as UTF-8"):
        assert hd.load(path).vehicles["a"].name == "Bär"
    path = pack(form.format("Зверобой").encode("cp1251"), name)
    assert run(capsys, "check", path).out.endswith("but 1 warning.\n")
    with pytest.raises(hd.DataError, match="save it as UTF-8"):  # a byte that 1252 lacks
        hd.load(pack(form.format("Ђ\u0403").encode("cp1251"), name))


def test_a_name_cannot_break_a_warning_or_a_fault_in_two(pack):
    (said,) = warned(pack('Name,Hull\n"Total\n\x1b[2J",2/1', "a.csv"))
    with pytest.raises(hd.DataError) as caught:
        hd.load(pack('Name,Hull\n"One\ntwo",x/1', "a.csv"))
    assert (said + str(caught.value)).isprintable()
