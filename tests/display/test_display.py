import csv
import io
import sys
from fractions import Fraction as F
from xml.etree import ElementTree

import pandas
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from support import SHOT

import hulldown as hd
from hulldown import skirmish
from hulldown.display.table import as_csv, percent

AWKWARD = r"=1+1 <b>& $\x$"


def everything():
    data = hd.load({"vehicles": {"odd": {"based_on": "sherman", "name": AWKWARD}}})
    rules, shot = hd.resolver("zone-damage", data=data), hd.Shot("odd", "odd", 300)
    battle = skirmish.scenario({"scenario": {"attacker": {"units": "odd"}}}, data)
    return [
        rules.odds(shot),
        hd.compare(shot, data),
        hd.shots_to_kill(rules, shot),
        hd.duel(rules, shot, shot),
        hd.kill_table(rules, ["odd", "lorry"], "odd"),
        hd.by_range(shot, [100, 3000], data=data),
        skirmish.play(battle, 1),
        rules.resolve(shot),
        data.vehicles["odd"],
        hd.ratings("odd", data),
    ]


SHOWN = everything()
PLOTTED = [thing for thing in SHOWN if hasattr(thing, "plot")]


def named(thing):
    return type(thing).__name__


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (F(1, 46656), "<0.1%"),
        (F(46655, 46656), ">99.9%"),
        (F(1), "100%"),
        (F(0), "-"),
        (F(13, 18), "72.2%"),
    ],
)
def test_only_the_certain_shows_as_certain(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize("thing", SHOWN, ids=named)
def test_names_stay_text_in_html(thing):
    page = ElementTree.fromstring(thing._repr_html_())
    assert AWKWARD in "".join(page.itertext())
    assert not page.findall(".//b")
    assert AWKWARD in str(thing)


@pytest.mark.parametrize("thing", SHOWN, ids=named)
def test_records_are_flat(thing):
    records = thing.records()
    assert pandas.DataFrame(records).shape == (len(records), len(records[0]))
    assert all(
        isinstance(v, str | int | float | None) for record in records for v in record.values()
    )


def test_records_lose_no_column_and_name_outcomes_as_the_odds_do():
    assert hd.Table("", "aa", [[1, 2]]).records() == [{"a": 1, "a (2)": 2}]
    assert hd.resolver("ap-ratio").odds(SHOT).records()[0]["outcome"] == "no_effect"


def test_chances_have_bars():
    assert "41.7%,transparent 41.7%" in hd.resolver("crossfire").odds(SHOT)._repr_html_()


def test_text_is_aligned_whatever_the_script():
    table = hd.Table("T", ["name", "n"], [["九七式", 1], ["a\nb", 22]])
    assert str(table).splitlines()[2:] == ["name     n", "------  --", "九七式   1", "a b     22"]


def test_a_spreadsheet_runs_no_name():
    text = as_csv([{"name": "=1+1", "n": -1}, {"name": 'a,"b"', "n": 0.5}])
    assert list(csv.reader(io.StringIO(text))) == [["name", "n"], ["'=1+1", "-1"], ['a,"b"', "0.5"]]


@pytest.mark.parametrize("thing", PLOTTED, ids=named)
def test_plots_draw_on_given_axes_with_labels(thing):
    ax = Figure().subplots()
    assert thing.plot(ax) is ax
    ax.figure.savefig(io.BytesIO())  # $\x$ would raise here, if it were read as mathematics
    assert ax.get_title() and ax.get_xlabel() and ax.has_data()


def test_plots_show_the_numbers():
    ax = hd.by_range(SHOT, [500, 1000, 9000], "command-decision").plot(measure="mean_shots")
    assert list(ax.lines[0].get_ydata()[:2]) == [20 / 7, 4]
    bars = hd.resolver("crossfire").odds(SHOT).plot().patches
    assert [bar.get_width() for bar in bars] == pytest.approx([500 / 12, 700 / 12])
    table = hd.kill_table(hd.resolver("crossfire"), ["su-76-field", "lorry"], "panzer-4h")
    assert [text.get_text() for text in table.plot(measure="mean_shots").texts] == ["3.60", "never"]
    pyplot.close("all")


def test_without_matplotlib_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(hd.HulldownError, match=r"hulldown\[plot\]"):
        PLOTTED[0].plot()
