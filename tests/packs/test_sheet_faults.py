"""Sheets and workbooks that must be refused, by row, column and entry."""

import datetime
import io
import random
import sys
import warnings
import zipfile

import openpyxl
import pandas as pd
import pytest

import hulldown as hd
from hulldown.packs.sheets import grids, workbooks

HULL = "Name,Hull front,Hull side"
GUN = "Name,Calibre,Ammo,500 m"


def refusal(*sources):
    with pytest.raises(hd.DataError) as caught:
        hd.load(*sources)
    return caught.value


@pytest.fixture
def book(tmp_path):
    def write(edit=(b"", b""), then=None, **tabs):
        made, raw, path = openpyxl.Workbook(), io.BytesIO(), tmp_path / "club.xlsx"
        for title, rows in tabs.items():
            tab = made.create_sheet(title)
            for row in rows:
                tab.append(row)
        if then:
            then(tab)
        made.save(raw)
        with zipfile.ZipFile(raw) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(*edit))
        return path

    return write


@pytest.mark.parametrize(
    ("text", "line", "key", "message"),
    [
        (f"Title\n\n{HULL}\nA,thick,1", 4, "A, column Hull front", "0 to 2000 mm"),
        (f"{HULL}\nA,80 @ 95,1", 2, "A, column Hull front", "0 to 89"),
        (f'{HULL}\nA,"1,000",1', 2, "A, column Hull front", "write 14.5 or 1000"),
        (f"{HULL}\nA,14,5,10", 2, "A", "a comma has split one"),
        (f"{HULL},Year\nA,14,5,10,\nB,1,1,", 2, "A", "a comma has split one"),
        (f"{HULL}\nA,#REF!,1", 2, "A, column Hull front", "the formula gives #REF!"),
        *(
            (f"{HULL},Note\nA,1,1,{error}", 2, "A, column Note", f"the formula gives {error}")
            for error in ("#SPILL!", "#ERROR!", "Err:502", "#BEZUG!", "#DIV/0!", "#NAME?", "#N/A")
        ),
        (f"{HULL},Hull front slope\nA,1,1,60%", 2, "A, column Hull front slope", "in degrees"),
        (f"{HULL}\nA,80 @ 90,1", 2, "A, column Hull front", "from the vertical"),
        (f"{GUN}\nA,50,AP41,60", 2, "A, column Ammo", "choose from ap, aphe, apcr"),
        ("country,vehicle_name,hull_front,hull_side\nuk,A,1,1", 1, None, "'vehicle_name' to Name"),
        ("Name,Caliber (mm),Hull part 1\nA,57,40", 2, "A", "they need Hull front and Hull side"),
        ("Name,Guns,Glacis\nA,us-75,40", 2, "A", "none of ours: 'Glacis'"),
        (f"{HULL}\nA,=1+1,1", 2, "A, column Hull front", "not '=1+1'"),
        *(
            (f"Name,Hull\nA,{date}", 2, "A, column Hull", "turned into a date")
            for date in ("10/10/1945", "10/8/08", "2008-10-12", "12-Oct", "Oct-45", "12. Okt")
        ),
        ("Name,Hull\n4-Mar,2/1", 2, "4-Mar, column Name", "turned into a date"),
        ("Name,Hull\nA,30", 2, "A, column Hull", "such as 90/75/45"),
        ("Name,Hull,Hull side\nA,3/2,1", 2, "A, column Hull side", "given twice"),
        (f"{HULL}\nA,1,1\na,2,2", 3, "a", "on rows 2 and 3"),
        (f"{HULL}\n,1,1", 2, None, "no Name or Id"),
        (f"{HULL},Turret front\nA,1,1,5", 2, "A, turret", "needs side"),
        (f"{HULL},Hull rear slope\nA,1,1,5", 2, "A, column Hull rear slope", "no rear plate"),
        ("Name,Turret,Turret rear\nKV-1,3/2/-,3", 2, "KV-1, column Turret rear", "no rear plate"),
        (f"{HULL},Guns\nA,1,1,uk-2pd", 2, "A, column Guns", "uk-2pdr"),
        (f"{HULL},Points,Tags\nA,1,1,20 a troop,open", 2, "A, column Points", "expected a number"),
        *(
            (f"{HULL},{typed}\nA,1,1,60", 1, f"column {typed}", "as in Hull front slope")
            for typed in ("Slope", "Obliquity", "Glacis angle (°)", "Front slope")
        ),
        *(
            (f"{GUN},{typed}\nA,50,AP,60,30", 1, f"column {typed}", "for vertical plate")
            for typed in ("Angle", "Obliquity", "Angle of impact", "1000 m @ 30°")
        ),
        (f"{HULL},Kind\nA,1,1,tnak", 2, "A, column Kind", "did you mean tank"),
        (f"{HULL},Crossfire arm side\nA,1,1,9", 2, "A, column Crossfire arm side", "0 to 4"),
        ("Name,Hull front\nKV-11x,90", 2, "KV-11x", "a new vehicle needs Hull side; to correct"),
        *(
            (f"{HULL},{typed}\nA,1,1,1", 1, f"column {typed}", f"did you mean {meant}?")
            for typed, meant in [
                ("Turet front", "Turret front"),
                ("hull_raer_mm", "Hull rear"),
                ("Armuor.Hull.rear", "Hull rear"),
                ("Yaer", "Year"),
                ("Spearhed defence front", "Spearhead defence front"),
            ]
        ),
        ("Nmae,Hull\nA,1/1", 1, "column Nmae", "did you mean Name?"),
        ("Name,Hul\nA,1/1", 1, "column Hul", "did you mean Hull?"),
        ("Calibre,Ammo,500 m\n1,AP,1", 1, None, "headed Name or Id"),
        ("Tank,Year,Hull front,Hull side\nA,1,1,1", 1, None, "headed Name or Id"),
        (f"{HULL},hull_side_mm\nA,1,1,1", 1, "column hull_side_mm", "given twice"),
        (f"{HULL},Calibre\nA,1,1,1", 1, "column Calibre", "a sheet for each"),
        (f"{HULL},D10-location front\nA,1,1,1", 1, "column D10-location front", "a YAML pack"),
        (f"{GUN},100O m\nA,1,AP,1,1", 1, "column 100O m", "a range in metres or yards"),
        (f"{GUN},20 in\nA,1,AP,1,1", 1, "column 20 in", "a range in metres or yards"),
        (f"{GUN},0.5 km\nA,1,AP,1,1", 1, "column 0.5 km", "given twice"),
        (f"{GUN}\nA,50,APCBC,60", 2, "A, column Ammo", "ap if it is solid shot"),
        (f"{GUN}\nA,50,,60", 2, "A", "needs a column Ammo"),
        (f"{GUN}\nA,50,AP,60\nA,,AP,70", 3, "A, column Ammo", "on rows 2 and 3"),
        (f"{GUN}\nA,50,AP,60\nA,51,HE,7", 3, "A, column Calibre", "differs from row 2"),
        (f"{GUN}\nA,50,AP,60\nA,,HE,", 3, "A, he", "needs penetration"),
        (f'{GUN}\n"A,50,AP,60\nB,50,AP,60', 2, None, "quote marks"),
        (HULL, 1, None, "no rows"),
        ("", 1, None, "empty"),
        ("a,b\n1,2", 1, None, "no header"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_refused(pack, text, line, key, message):
    path = pack(text, "club.csv")
    (fault,) = refusal(path).faults
    assert (fault.file, fault.line, fault.key) == (str(path), line, key)
    assert message in fault.problem


def test_every_fault_is_reported_with_no_echoes(pack):
    guns = pack(f"{GUN}\nGun A,big,AP,60\nGun B,50,XX,-6", "guns.csv")
    vehicles = pack(f"{HULL},Guns,Year\nA,1,1,Gun A,\nB,x,1,Gun B,y", "vehicles.csv")
    assert sorted(fault.key for fault in refusal(vehicles, guns).faults) == [
        "B, column Hull front",
        "B, column Year",
        "Gun A, column Calibre",
        "Gun B, column 500 m",
        "Gun B, column Ammo",
    ]


def test_a_name_of_two_entries(pack):
    twins = {"vehicles": {id: {"based_on": "kv-1", "name": "Twin"} for id in ("a", "b")}}
    assert "fits several: a, b" in str(refusal(twins, pack("Name,Hull\nTwin,1/1", "a.csv")))


def test_files_that_are_no_sheets(pack):
    assert "save it as .xlsx or CSV" in str(refusal(pack("x", "old.xls")))
    assert "not a workbook" in str(refusal(pack(HULL, "text.xlsx")))
    assert "not a sheet of text" in str(refusal(pack(b"GIF89a\0\0", "a.csv")))
    with pytest.raises(hd.DataError, match="only guns or vehicles"):
        hd.read(hd.UnitState, "state", pack(HULL, "a.csv"))


def test_a_workbook_holds_both_kinds_and_other_tabs(book):
    path = book(
        Tanks=[["Our tanks"], [], ["Name", "Guns", "Hull"], [88, "G", "3/2"]],
        Members=[["Name", "Phone"], ["Al", 1]],
        Guns=[GUN.split(","), ["G", 0.1 + 47.2, "AP", 60]],
    )
    with pytest.warns(UserWarning, match=r"\[Members\]: ignored") as caught:
        (gun,) = hd.load(path).vehicles["88"].guns
    assert (float(gun.calibre_mm), len(caught)) == (47.3, 1)


def test_a_formula_is_read_by_its_saved_value(book):
    rows = [[*HULL.split(","), "Hull rear"], ["A", "=1+1", 5, '=""']]
    first = refusal(book(Tanks=rows)).faults[0]
    assert (first.key, first.line) == ("A, column Hull front", 2)
    assert "no saved value" in first.problem
    with zipfile.ZipFile(book(Tanks=rows)) as archive:
        xml = archive.read("xl/worksheets/sheet2.xml")
    cells = xml[xml.index(b'<c r="B2"') : xml.rindex(b"</row>")]
    saved = b'<c r="B2"><f>1+1</f><v>77</v></c><c r="C2"><v>5</v></c>'
    saved += b'<c r="D2" t="str"><f>""</f><v></v></c>'
    hull = hd.load(book((cells, saved), Tanks=rows)).vehicles["a"].armour.hull
    assert (hull.front.mm, hull.rear) == (77, None)


def test_a_formula_saved_as_zero_in_a_book_that_is_still_to_be_calculated(book):
    rows, zero = [HULL.split(","), ["A", "=100+20", 0]], (b"</f><v />", b"</f><v>0</v>")
    (fault,) = refusal(book(zero, Tanks=rows)).faults
    assert (fault.key, "no saved value" in fault.problem) == ("A, column Hull front", True)
    path = book(
        zero, lambda tab: setattr(tab.parent.calculation, "fullCalcOnLoad", None), Tanks=rows
    )
    assert hd.load(path).vehicles["a"].plate("front").mm == 0


def test_a_workbook_in_which_no_tab_can_be_read(book):
    ordinary = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    strict = b"http://purl.oclc.org/ooxml/officeDocument/relationships"
    path = book((ordinary, strict), Tanks=[HULL.split(","), ["A", 1, 1]])
    assert "no tab can be read, as in Strict Open XML" in str(refusal(path))


def test_a_slope_that_shows_as_a_percentage(book):
    def percent(tab):
        tab["D2"].number_format = "0%"

    path = book(then=percent, Tanks=[[*HULL.split(","), "Hull front slope"], ["A", 1, 1, 0.6]])
    assert "not '60%'" in str(refusal(path))


def test_a_merged_cell_serves_all_that_it_covers(book):
    def merge(tab):
        for cells in ("A1:E1", "B3:B4", "C3:D4", "A5:A6", "C5:C6"):
            tab.merge_cells(cells)

    rows = [
        ["Our tanks"],
        ["Name", "Guns", "Hull front", "Hull side", "Remarks"],
        ["A", "us-75", 40],
        ["B"],
        ["C", None, 30, 20, "one line"],
        [None, None, None, None, "and another"],
    ]
    with pytest.warns(UserWarning, match="'Remarks'") as caught:
        data = hd.load(book(then=merge, Tanks=rows))
    assert len(caught) == 1
    assert [
        (len(each.guns), each.plate("front").mm, each.plate("side").mm)
        for each in map(data.vehicles.get, "abc")
    ] == [(1, 40, 40), (1, 40, 40), (0, 30, 20)]


def test_a_hidden_tab_is_refused_if_it_has_our_columns(book):
    def hide(tab):
        tab.sheet_state = "hidden"

    rows = [HULL.split(","), ["A", 2, 1]]
    assert "[Old]: this tab is hidden; show it" in str(refusal(book(then=hide, Now=rows, Old=rows)))
    with pytest.warns(UserWarning, match=r"\[Lists\]: ignored"):
        assert "a" in hd.load(book(then=hide, Now=rows, Lists=[["AP"], ["HE"]])).vehicles


def test_rows_and_columns_that_are_folded_away_are_read_as_in_a_csv(book):
    def fold(tab):
        tab.row_dimensions.group(3, 9, hidden=True)
        tab.column_dimensions.group("C", "XFD", hidden=True)

    path = book(then=fold, Tanks=[HULL.split(","), ["A", 2, 1], ["B", 4, 3]])
    assert hd.load(path).vehicles["b"].plate("side").mm == 3


@pytest.mark.parametrize(
    ("shown", "mm"),
    [
        *((each, 63.5) for each in ('0.0 "in"', r"0.0\ \i\n", r"0.0\"", 'General" inches";-0')),
        ('#,##0.0"cm"_)', 25),
        *((each, 2.5) for each in ('0.0 "mm"', "0.00", "General", '0 "thick"', '"in "0')),
    ],
)
def test_a_unit_that_only_the_cells_format_shows(book, shown, mm):
    def formatted(tab):
        tab["B2"].number_format = shown

    path = book(then=formatted, Tanks=[HULL.split(","), ["A", 2.5, 1]])
    assert hd.load(path).vehicles["a"].plate("front").mm == mm


def test_an_escaped_line_end(book):
    path = book(Tanks=[["Name", "Note"], ["KV-1_x000D_", "one_x000D_\ntwo"]])
    for source in (path, pd.read_excel(path, "Tanks")):
        assert hd.load(source).vehicles["kv-1"].note == "one\r\ntwo"


def test_what_openpyxl_says_of_styles_is_no_warning_of_ours(book):
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    path = book((b"</worksheet>", extension), Tanks=[HULL.split(","), ["A", 2, 1]])
    before = list(warnings.filters)  # under which any warning is an error
    assert hd.load(path).vehicles["a"].plate("front").mm == 2 and warnings.filters == before


def test_dates_in_workbooks_and_frames(book):
    day = datetime.datetime(2008, 10, 12)
    frame = pd.DataFrame({"Name": ["A"], "Hull": [day]})
    for source in (book(Tanks=[["Name", "Hull"], ["A", day]]), frame):
        assert ":2: A, column Hull: 2008-10-12 00:00:00 has been turned" in str(refusal(source))


def test_a_workbook_needs_the_extra(book, monkeypatch):
    path = book()
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(hd.HulldownError, match=r"hulldown\[xlsx\]") as caught:
        hd.load(path)
    assert isinstance(caught.value, ImportError)


def test_the_limits(pack):
    assert "over 50,000 rows" in str(refusal(pack(HULL + "\nA,1,1" * 50_000, "a.csv")))
    assert "over 50,000 rows" in str(refusal(pd.DataFrame({"Name": range(50_000)})))
    assert "over 500 columns" in str(refusal(pack("Name" + ",x" * 500, "a.csv")))
    assert "over 2,000,000 cells" in str(refusal(pack("," * grids.MOST_CELLS, "a.csv")))
    assert "over 20 MB" in str(refusal(pack("," * 20_000_001, "a.csv")))


@pytest.mark.parametrize(
    ("padding", "times", "message"),
    [(b" ", workbooks.MOST_UNPACKED, "50 MB once unpacked"), (b"<row></row>", 50_001, "rows")],
    ids=["bytes", "rows"],
)
def test_a_big_workbook_is_refused_unparsed(book, monkeypatch, padding, times, message):
    path = book((b'<row r="1"', padding * times + b'<row r="1"'), Tanks=[["Name"]])
    monkeypatch.setattr(openpyxl, "load_workbook", None)
    assert path.stat().st_size < 100_000
    assert message in str(refusal(path))


def test_mistyped_sheets_load_or_are_refused(pack):
    sheets = [
        "Id,Name,Based on,Guns,Hull,Turret front,Turret side,Turret rear,Crossfire arm,Stand\n"
        "a,A,,us-75,3/2/1,4 @ 5,3,,2/1,\nkv-1,,,,,9,,,3,\nb,,a,,,,,1,,",
        "Name,Based on,Calibre,Ammo,100 m,500 m,Max range,Tanks fire\n"
        "G,,50,AP,9,8,900,3\nG,,,HE,1,,,\nus-75,,,APHE,,90,,4\nH,G,,AP,,7,,",
    ]
    noise = ["", "-", "0", "1/1", "-/-", "x", "A", "G", "1 (house)", "(", "origin", "'", ";", "²"]
    draw, loaded = random.Random(1), 0
    for _ in range(120):
        rows = [line.split(",") for line in draw.choice(sheets).splitlines()]
        for row in draw.choices(rows, k=1):
            row[draw.randrange(len(row))] = draw.choice(noise)
        path = pack("\n".join(map(",".join, rows)), "a.csv")
        try:
            with warnings.catch_warnings(action="ignore"):
                loaded += bool(hd.load(path))
        except hd.DataError as error:
            assert all(fault.line for fault in error.faults)
    assert 10 < loaded < 110
