"""What reaches a terminal, a spreadsheet or a picture, whatever a name holds."""

import csv
import io
import json
import os
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib import pyplot, rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text
from support import SHOT

import hulldown as hd
from hulldown import errors, skirmish
from hulldown.cli import main
from hulldown.display.table import as_csv, fraction

NASTY = "a\x1b[2J\x07\x9b\u202e\rb"
PACK = {"vehicles": {"odd": {"based_on": "sherman", "name": NASTY}}}


@pytest.fixture(autouse=True)
def _close_plots():
    yield
    pyplot.close("all")


def clean(text):
    return text.replace("\n", "").isprintable()


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def test_a_csv_header_is_guarded_and_no_name_splits_a_row():
    text = as_csv([{"=1+1": "a\rb", "n": "\x1b=c\nd"}])
    assert rows_of(text) == [["'=1+1", "n"], ["a\rb", "' =c\nd"]]
    assert rows_of(as_csv([{"n": None}])) == [["n"], [""]]


def test_an_empty_result_has_its_header(capsys):
    assert main(["list", "--year", "1800", "--csv"]) == 0
    assert capsys.readouterr().out == "kind,id,name,nation,year,aliases\n"
    headers = []
    for option in ("side_armour_dice=2", "hits_near=1"):  # only the second changes anything
        main(["changes", "-s", "tanks", "-o", option, "--firers", "kv-1", "--csv"])
        headers.append(capsys.readouterr().out.splitlines())
    assert headers[0] == headers[1][:1] != headers[1]


@pytest.mark.parametrize("command", ["list --csv", "cards odd -s tanks --html"])
def test_what_is_for_a_file_is_utf_8_whatever_the_console(pack, command):
    path = pack("vehicles: {odd: {based_on: sherman, name: Königs 九七}}")
    typed = [sys.executable, "-m", "hulldown", *command.split(), "--data", path]
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "Königs 九七".encode() in subprocess.run(typed, env=env, capture_output=True).stdout


def test_no_name_drives_the_terminal():
    data = hd.load(PACK)
    battle = skirmish.scenario({"scenario": {"name": NASTY, "attacker": {"units": "odd"}}}, data)
    report = skirmish.play(battle, 1).report
    assert clean(report) and "[2J" in report
    with pytest.raises(hd.ShotError, match=r"a\\x1b\[2J") as refusal:
        hd.Vehicle(id="x", name=NASTY, stand="heavy").plate("front")
    assert clean(str(refusal.value))


@pytest.mark.parametrize("kind", ["ShotError", "DiceError", "UnknownKey", "MissingExtra"])
def test_errors_spell_control_characters_out(kind):
    assert str(getattr(errors, kind)("é\x1b\n\r")) == "é\\x1b\n\\r"
    assert clean(str(hd.DataError(NASTY, NASTY, 1, NASTY, (hd.DataError(NASTY),))))


def test_no_name_breaks_an_svg():
    data = hd.load(PACK)
    rules, shot = hd.resolver("ap-ratio", data=data), hd.Shot("odd", "odd", 300)
    battle = skirmish.scenario({"scenario": {"attacker": {"units": "odd"}}}, data)
    shown = hd.kill_table(rules, "odd", "odd"), hd.duel(rules, shot, shot), skirmish.play(battle, 1)
    for thing in shown:
        picture = io.StringIO()
        with rc_context({"svg.fonttype": "none"}):
            thing.plot().figure.savefig(picture, format="svg")
        assert "[2J" in "".join(ElementTree.fromstring(picture.getvalue()).itertext())


@pytest.mark.parametrize(
    "slip", [(["a", "b"], [[1]]), (["a"], [[1, 2]]), (["a"], [1]), (3, []), (["a"], [{"a": 1}])]
)
def test_a_ragged_table_is_refused(slip):
    with pytest.raises(hd.DataError, match="Table"):
        hd.Table("T", *slip)


def test_one_note_may_stand_alone():
    assert hd.Table("T", ["a"], [], "A note.").notes == ("A note.",)


def test_a_long_fraction_is_left_off_the_screen_and_kept_in_the_records(capsys):
    table = hd.Table("T", ["exactly"], [[fraction(F(1, n))] for n in (999_999, 10**6, 10**5000)])
    assert str(table).split()[3:] == ["1/999999"] and "1/1000000" not in table._repr_html_()
    kept = [Decimal(record["exactly"][2:]) for record in table.records()]
    assert kept == [999_999, 10**6, Decimal("1e5000")]
    rules = hd.resolver("crossfire", data=hd.load(edition=1))
    curve = hd.shots_to_kill(rules, hd.Shot("su-76-field", "panzer-4h", 1))
    assert F(curve.records()[8]["exactly"]) == 1 - F(13, 18) ** 9 and str(18**9) not in str(curve)
    main(["compare", "panther", "sherman-e8", "--range", "860", "--json"])
    records = json.loads(capsys.readouterr().out)
    assert all(float(F(record["exactly"])) == record["chance"] for record in records)


def test_the_default_plot_says_something_under_every_system(rules):
    image = hd.kill_table(rules, ["panther", "lorry"], ["sherman"]).plot().images[0]
    (kills,), (never,) = image.to_rgba(image.get_array())
    assert kills[3] == 1 and never[3] == 0  # what never happens has no colour
    (line,) = hd.by_range(SHOT, [100, 500], [rules]).plot().lines
    assert all(0 < y < 1000 for y in line.get_ydata())


def test_no_system_lies_on_the_axis():
    ax = hd.by_range(SHOT, [100, 500]).plot()
    assert ax.get_ylabel() == "mean shots to kill" and len(ax.lines) == 7
    assert "%" in hd.by_range(SHOT, [100, 500], "crossfire").plot().get_ylabel()


@pytest.mark.parametrize("given", [False, True])
def test_plots_keep_the_note_that_a_system_starts_from_a_hit(given):
    rules = hd.resolver("ap-ratio", to_hit=False)
    tables = hd.kill_table(rules, "panther", "sherman"), hd.by_range(SHOT, 500, rules)
    for thing in (rules.odds(SHOT), hd.compare(SHOT, resolvers=rules), *tables):
        figure = thing.plot(Figure().subplots() if given else None).figure
        assert any("starts from a hit" in text.get_text() for text in figure.findobj(Text))


def test_slips_in_asking_for_a_plot():
    sweep = hd.by_range(SHOT, [100, 500], "crossfire")
    for asked in ("mean_shots", "Mean shots"):
        assert sweep.plot(asked).get_ylabel() == "mean shots to kill"
    with pytest.raises(hd.ShotError, match="chance, mean_shots"):
        sweep.plot("mean")
    for thing in (sweep, hd.compare(SHOT), skirmish.play("hold-the-line", 1)):
        for slip in (Figure(), Figure().subplots(2), 3, "out.png"):
            with pytest.raises(hd.ShotError):
                thing.plot(slip)


@pytest.mark.parametrize("seed", range(4))
def test_no_two_numbers_on_the_battle_map_overlap(seed):
    battle = skirmish.play("hold-the-line", seed)
    ax = battle.plot()
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == len(battle.units)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_fraction_in_csv_is_no_date_to_a_spreadsheet_and_still_a_fraction(capsys):
    command = "odds panzer-2b matilda-2 --range 200 -s ap-ratio --csv"
    assert main(command.split()) == 0
    text = capsys.readouterr().out
    assert text.endswith(',"1/12\t"\n')  # in quotes, for a spreadsheet that also splits at tabs
    assert sum(F(row["exactly"]) for row in csv.DictReader(io.StringIO(text))) == 1
