"""A load does what the file means, or is refused. Only an odd figure gets a warning."""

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


def refused(*sources):
    with pytest.raises(hd.DataError) as caught:
        hd.load(*sources)
    return str(caught.value)


CASES = ROOT / "tests/fixtures/files-0.3"


def test_with_no_edition_an_entry_with_no_guns_corrects_ours(load):
    was = hd.load().vehicles["challenger"]
    for data in (hd.load(CASES / "wiped.yaml"), load("Name,Hull\nChallenger,80/45")):
        now = data.vehicles["challenger"]
        assert (now.name, now.guns, now.armour.turret) == (was.name, was.guns, was.armour.turret)
        assert now.plate("side").mm == 45
    assert load("Name,Hull\nIS-3,190/100").vehicles["is-3"].guns


@pytest.mark.parametrize(
    ("ours", "typed"),
    [
        *(("britain", each) for each in ("British", "UK", "Great Britain", "United Kingdom")),
        *(("usa", each) for each in ("US", "U.S.A.", "United States", "American")),
        *(("ussr", each) for each in ("Soviet", "Soviet Union", "Russia")),
        ("germany", "GERMAN"),
    ],
)
def test_a_nation_and_a_year_are_selected_however_they_are_typed(load, ours, typed):
    sheet = f"Name,Nation,Year,Hull\nmine,{typed},43,40/20"
    for data in (load(sheet), load(vehicle("mine", nation=typed, year=43, armour=ARMOUR))):
        assert data.select(ours, 1943).vehicles["mine"].year == 1943
        assert "mine" not in data.select(ours, 1942).vehicles


def test_a_rounds_year_is_read_in_full(load):
    assert load("Name,Ammo,Ammo year\nKwK 42,APCR,45").guns["de-75-l70"].ammo["apcr"].year == 1945


def test_a_row_of_totals_is_skipped_unless_it_has_an_id(load):
    assert list(hd.load(CASES / "total-row.csv").vehicles)[-2:] == ["badger", "stoat"]
    assert load("Id,Name,Hull\nmine,Total,40/20").vehicles["mine"].name == "Total"


@pytest.mark.parametrize(
    ("given", "id", "shell", "curve"),
    [
        (CASES / "yards.csv", "uk-6pdr", "ap", {91.44: 95, 457.2: 81, 914.4: 66}),
        (
            CASES / "gun-curve-zigzag.csv",
            "de-28-spzb41",
            "apcr",
            {100: 60, 400: 44, 800: 30, 1200: 20},
        ),
        # Our own 115 is one of the row's figures.
        ("Name,100 m,500 m\nuk-6pdr,115,80", "uk-6pdr", "ap", {100: 115, 500: 80}),
        ("Name,Based on,Ammo,100 m,500 m\nMine,uk-6pdr,AP,70,60", "mine", "ap", {100: 70, 500: 60}),
        (
            "Name,100 m,500 m\nde-28-spzb41,90,60",
            "de-28-spzb41",
            "apcr",
            {100: 90, 500: 60, 1000: 38},
        ),
    ],
)
def test_figures_that_do_not_fit_our_curve_are_the_whole_curve(load, given, id, shell, curve):
    found = load(given).guns[id].ammo[shell].penetration_mm
    assert {float(range_m): mm for range_m, mm in found.items()} == curve


def test_other_headers_serve_only_where_ours_are_missing(pack):
    assert hd.load(CASES / "main-gun.csv").vehicles["otter"].guns[0].id == "uk-6pdr"
    hull = hd.load(pack("Name,Armor - Front,Armor - Side\nA,50,30", "a.csv")).find("A").armour.hull
    assert (hull.front.mm, hull.side.mm) == (50, 30)
    for text, ignored in [
        ("Name,Guns,Hull,Armament,Armour\nA,us-75,2/1,big,thick", "'Armament', 'Armour'"),
        ("Name,Year,Side,Max slope\nKV-1,1941,Allies,36", "'Side', 'Max slope'"),
        ("Name,Calibre,Weapon,Elevation angle\nus-75,76,big,25", "'Weapon', 'Elevation angle'"),
    ]:
        (said,) = warned(pack(text, "a.csv"))
        assert said.endswith(f"ignored, as none of ours: {ignored}")


def test_a_rating_that_is_typed_beside_new_plates_stands(load):
    def defence(data):
        return hd.resolver("spearhead", data=data).rate_vehicle("panther").defence.front

    was, plates = defence(None), "Name,Hull front,Turret front"
    assert defence(load(f"{plates}\nPanther,50 @ 55,70")) < was
    assert defence(load(f"{plates},Spearhead defence front\nPanther,50 @ 55,70,{was}")) == was


# A sheet that can mean two things, the words in its refusal, and sheets that use them.
TWO_MEANINGS = [
    (
        "Name,Hull front,Hull side\nPanther,82,50",
        ["82 @ 55", "82 @ 0", "50 @ 30"],
        [f"Name,Hull front,Hull side\nPanther,{each},50" for each in ("82 @ 55", "82 @ 0", "140")],
    ),
    ("Name,Hull side\nPanther,50", ["50 @ 30"], ["Name,Hull side,Hull side slope\nPanther,50,0"]),
    ("Name,Hull\nT-34/85,45/59", ["45 @ 60"], ["Name,Hull\nT-34/85,90/59"]),
    ("Name,Based on,Hull front\nMine,Panther,100", ["100 @ 55"], []),
    (
        f"{PLATES}\nTiger I,100,60,100 @ 82,80",
        ["719 mm", "write 100 @ 8;", "As typed"],
        [
            f"{PLATES}\nTiger I,100,60,100 @ 8,80",
            f"{PLATES},As typed\nTiger I,100,60,100 @ 82,80,yes",
        ],
    ),
    (f"{PLATES}\nOtter,50 @ 80,30,50,30", ["write 50 @ 10"], []),
    ("Name,Hull front\nT-34/85,45 @ 30", ["write 45 @ 60"], []),
    (
        "Name,Hull\nT28,300/100",
        ["to 300 mm", "column Id, with t-28"],
        ["Id,Name,Hull\nus-t28,T28,300/100"],
    ),
    (
        "Name,Nationality,Hull\nT-28,American,40/25",
        ["from ussr to usa", "column Id"],
        ["Id,Nation,Hull\nt-28,usa,40/25"],
    ),
    (
        "Name,Hull\nSherman+,95/40",
        ["leaving out its +", "column Id"],
        ["Id,Name,Hull\nplus,Sherman+,95/40"],
    ),
    ("Name,Points\nSherman*,95", ["leaving out its *"], []),
    (
        "Name,Hull\nPzKpfw IV Ausf. H,85/30",
        ["panzer-4h", "column Id"],
        [f"Id,Name,Hull\n{id},PzKpfw IV Ausf. H,85/30" for id in ("panzer-4h", "pzkpfw-iv-ausf-h")],
    ),
    ("Name,Hull,Guns\nPzKpfw IV Ausf. H,85/30,KwK 40", ["panzer-4h"], []),
    ('Name,Calibre,Ammo,500 m\n"7,5cm PaK40 L/46",75,AP,132', ["de-75-pak"], []),
    (
        "Name,Hull,Guns\nIS-3,110/90,us-75",
        ["lose its turret", "export", "Id"],
        ["Id,Name,Hull,Guns\nmine,IS-3,110/90,us-75"],
    ),
    ("Name,Hull\nTotal War,40/20", ["totals", "an Id"], ["Id,Name,Hull\nwar,Total War,40/20"]),
    (
        "Name,Ammo,1000 m\nKwK 42,APHE,100",
        ["two or more", "a dash"],
        ["Name,Ammo,1000 m,1500 m,2000 m\nKwK 42,APHE,100,-,-"],
    ),
    (
        "Name,Ammo,500 m\nKwK 42,AP,160",
        ["write aphe", "both rounds"],
        ["Name,Ammo,500 m\nKwK 42,APHE,160", "Name,Ammo,500 m\nKwK 42,APHE,\nKwK 42,AP,160"],
    ),
    (
        "Name,Nation,Hull\nOtter,Germnay,40/20",
        ["as germany"],
        ["Name,Nation,Hull,As typed\nOtter,Germnay,40/20,x"],
    ),
]


@pytest.mark.parametrize("case", TWO_MEANINGS, ids=lambda case: case[0][-30:])
def test_two_meanings_are_refused_on_every_way_in_until_the_words_are_typed(pack, capsys, case):
    text, phrases, settled = case
    path, frame = pack(text, "a.csv"), pd.read_csv(io.StringIO(text))
    frame.to_excel(path.with_suffix(".xlsx"), index=False)
    assert main(["check", str(path)]) == 2
    for said in [*map(refused, (path, frame, path.with_suffix(".xlsx"))), capsys.readouterr().err]:
        assert [phrase for phrase in phrases if phrase not in said] == []
        assert "warning" not in said
    assert [warned(pack(each, "b.csv")) for each in settled] == [[]] * len(settled)


@pytest.mark.parametrize(
    ("given", "phrase", "settling"),
    [
        (
            vehicle("challenger", guns="us-75", armour=ARMOUR),
            "its turret and name; put `edi",
            {"edition": 1},
        ),
        (vehicle("Challenger", based_on="cromwell"), "`edition: 1`", {"edition": 3}),
        (gun("boys", "he", {100: 4}, calibre_mm=14), "lose its ap round", {"edition": 1}),
        (vehicle("panther", armour={"hull": {"front": 82}}), "82 @ 55", None),
        (vehicle("panther", armour={"hull": "82 rounded/60"}), "82 @ 0", None),
        (vehicle("tiger-1", armour={"turret": {"front": "100 @ 82"}}), "as_typed: true", None),
        (vehicle("mine", based_on="tiger-1", armour={"hull": {"side": "80 @ 89"}}), "80 @ 1", None),
        (vehicle("pzkpfw-iv-h", armour=ARMOUR), "fits our panzer-4h", None),
        (gun("de-75-l70", "ap", {500: 30}), "write aphe", None),
    ],
)
def test_a_pack_is_refused_likewise(given, phrase, settling):
    assert phrase in refused(given)
    assert warned(given | (settling or {"as_typed": True})) == []


def test_as_typed_is_for_one_entry_and_leaves_it_a_correction():
    steep = {"armour": {"hull": "20 @ 75/30"}, "nation": "British"}
    data = hd.load({"vehicles": {"challenger": steep | {"as_typed": True}}})
    tank = data.vehicles["challenger"]
    assert (tank.name, tank.nation, tank.plate("front").slope) == ("Challenger", "British", 75)
    said = refused({"vehicles": {"challenger": steep | {"as_typed": True}, "cromwell": steep}})
    assert said.startswith("cromwell: ") and "challenger" not in said


@pytest.mark.parametrize(
    ("typed", "near"), [("spearhed", "spearhead"), ("tank", "tanks"), ("D10", "d10-location")]
)
def test_a_misspelt_system_is_refused(typed, near):
    assert near in refused(vehicle("panther", ratings={typed: {"defence": 9}}))


ODD_SHEETS = [
    ("Name,Hull side\nTiger I,8", "to 8 mm", "As typed"),
    ("Name,Hull,Turret\nTiger I,10/8/8,10/8/8", "to 10 mm"),
    ("Name,Calibre\nPak 40,7.5", "calibre goes from 75 mm to 7.5 mm"),
    ("Name,Ammo,2000 m\nKwK 42,APHE,14", "aphe at 2000 m goes from", "to 14 mm"),
    ("Name,Calibre,Ammo,100 m,500 m\nMine,50,AP,60,70", "rises with range"),
    ("Name,Nation,Hull\nOtter,Free French,40/20", "not selected as france"),
]


@pytest.mark.parametrize("case", ODD_SHEETS, ids=lambda case: case[0][-30:])
def test_an_odd_figure_gets_one_warning_on_every_way_in(pack, tmp_path, capsys, case):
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
        "Name,Hull\nPanther,140/58/46",
        vehicle("panther", armour={"hull": {"front": {"mm": 82}}}),  # which keeps the slope
        vehicle("challenger", 2, armour={"hull": "80/45"}),
        vehicle("challenger", 1, armour=ARMOUR),
        vehicle("challenger", name="Ours", guns="uk-2pdr", armour={**ARMOUR, "turret": "9/9"}),
        vehicle("t-70", armour={"hull": {"front": {"slope": 30}}}),
        vehicle("club-jeep", name="Jeep", armour=ARMOUR),
        CASES / "rating-outlives.yaml",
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
    assert warned(front("100 @ 82", "slip.csv"), front("100 @ 8", "mended.csv")) == []


def test_a_long_file_gets_a_count_and_check_lists_them_all(pack, capsys):
    rows = "".join(f"\nOtter {n},50,AP,60,70" for n in range(56))
    long = pack(f"Name,Calibre,Ammo,100 m,500 m{rows}", "a.csv")
    short = pack("Name,Hull side\nTiger I,8", "b.csv")
    *first, count, other = warned(long, short)
    assert [said.split(": ")[1] for said in first] == [f"Otter {n}" for n in range(5)]
    assert "a.csv: 56 entries have warnings" in count
    assert "Tiger I" in other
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
    assert f":3: Mine: spearhead defence front is {was}, as in the row that this copies" in said
    for cell in ("", f"{was} (user)", str(was + 1)):
        assert warned(pd.DataFrame([row, thin | {"Spearhead defence front": cell}])) == []
    with pytest.warns(UserWarning, match="this copies"):
        ratings = hd.load(pd.DataFrame([thin])).vehicles["mine"].ratings
    assert ratings["spearhead"]["defence"]["front"] == was


@pytest.mark.parametrize("name", ["a.csv", "a.yaml"])
@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be", "utf-32"])
def test_no_encoding_is_guessed_at(pack, name, encoding):
    text = "Id,Name,Stand\na,Зверобой,light" if "csv" in name else "vehicles: {a: {name: Зверобой}}"
    said = refused(pack(text.encode(encoding), name))
    assert "save it as UTF-8" in said and "upgrade --encoding" in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"vehicles":\n {"kv-1": {"year": 1,}}}', "a.json:2: not valid JSON"),
        (
            '{"vehicles": {"kv-1": {"year": 1, "year": 2}}}',
            "a.json: vehicles.kv-1.year: given twice",
        ),
        ('{"vehicles": {"kv-1": {"year": NaN}}}', "a.json: nan is not a finite number"),
        ('{"vehicles": {"kv-1": {"year": %s}}}' % ("9" * 5000), "expected a whole number"),
        ("[" * 40 + "]" * 40, "nested more than 32"),
        ("[" * 100_000, "a.json"),
    ],
    ids=lambda value: value[-20:],
)
def test_json_is_read_as_json(pack, text, message):
    assert message in refused(pack(text, "a.json"))


def test_a_name_cannot_break_a_warning_or_a_fault_in_two(pack):
    (said,) = warned(pack('Name,Nation,Hull\n"A\n\x1b[2J",Free French,2/1', "a.csv"))
    assert (said + refused(pack('Name,Hull\n"One\ntwo",x/1', "a.csv"))).isprintable()
