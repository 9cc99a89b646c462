"""The examples in the README and the manual run, and print what they say."""

import doctest
import re
import shlex
import subprocess
import sys
from itertools import product
from pathlib import Path

import nbformat
import pytest
import yaml
from support import ROOT

import hulldown as hd
from hulldown.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [
    page for page in PAGES if re.search("```(py|console|yaml)", page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.stem)
def test_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, text in BLOCK.findall(page.read_text("utf-8")):
        if kind == "yaml":
            file = Path(re.match(r"# ([\w.-]+)", text)[1])
            file.write_text(text, "utf-8")
            hd.load(file)  # refuses what is wrong; the examples that follow use it
        elif kind == "python":
            exec(text, names)
        elif kind == "pycon":
            runner = doctest.DocTestRunner(verbose=False)
            # A blank line would end a doctest's output, so the pages' own are marked first.
            example = doctest.DocTestParser().get_doctest(
                text.replace("\n\n", "\n<BLANKLINE>\n"), names, page.name, None, 0
            )
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        elif kind == "console":
            for typed in re.split(r"^\$ hulldown ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = typed.partition("\n")
                main(shlex.split(command))
                assert "".join(capsys.readouterr()) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_manual_redraws_the_readmes_plot(tmp_path):
    lines = (ROOT / "docs/analysis.md").read_text("utf-8").splitlines()
    (redraw,) = (line for line in lines if line.startswith("python -c"))
    (tmp_path / "docs").mkdir()
    subprocess.run([sys.executable, *shlex.split(redraw)[1:]], cwd=tmp_path, check=True)
    assert (tmp_path / "docs/panther-sherman.png").read_bytes().startswith(b"\x89PNG")


def test_each_recipe_changes_the_tutorials_odds_or_rallies():
    text = (ROOT / "docs/writing-a-system.md").read_text("utf-8")
    club = yaml.safe_load(BLOCK.search(text)[2])
    recipes = re.findall(r"^\| [^`|]+ \| `([^`]+)` \| `([^`]+: [^`]+)` \|$", text, re.MULTILINE)

    def answers(*packs):
        rules = hd.resolver("club", data=hd.load(club, *packs))
        pinned, both = rules.state_class(pins=1), rules.state_class(pins=2)
        fired = [("us-75", "aphe"), ("us-75", "he"), ("uk-6pdr", "ap")]
        shots = product(fired, ["tiger-1", "de-75-pak"], [100, 1100])
        odds = [
            rules.odds(hd.Shot(gun, t, m, aspect="side", ammo=a), pinned)
            for (gun, a), t, m in shots
        ]
        return [each.states for each in odds], rules.end_turn(both, hd.ScriptedDice([6]))

    assert len(recipes) == 14
    for under, keys in recipes:
        change = yaml.safe_load(f"{{{under}: {{{keys}}}}}")
        section = [key for key, named in club["systems"]["club"].items() if under in named]
        change = {"club": {section[0]: change}} if section else change
        assert answers({"systems" if "club" in change else "guns": change}) != answers(), keys


def test_ci_runs_the_readmes_test_command():
    lines = (ROOT / "README.md").read_text("utf-8").splitlines()
    (test,) = (line for line in lines if "/pytest" in line)
    assert test in (ROOT / ".ci/run").read_text()


def test_the_notebook_runs_in_a_kernel_and_shows_what_is_saved(tmp_path):
    def shown(path):
        outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
        data = [output.data for output in outputs if "data" in output]
        return [each.get("text/html") or "image/png" in each for each in data]

    saved = ROOT / "docs/examples/rulebook-to-table.ipynb"
    code = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbformat.write(nbclient.execute(notebook, kernel_name="python3"), sys.argv[2])
"""
    subprocess.run([sys.executable, "-c", code, saved, tmp_path / "run.ipynb"], check=True)
    assert shown(tmp_path / "run.ipynb") == shown(saved)
    assert all(shown(saved)) and True in shown(saved)


def test_the_table_of_conditions_is_what_each_system_adds():
    text = (ROOT / "docs/house-rules.md").read_text("utf-8")
    head, _, _, *rows = re.findall(r"^\| (.*) \|$", text.split("\n## ")[0], re.MULTILINE)
    shot, conditions = hd.Shot("firefly", "panzer-4h", 100), set()
    for row in rows:
        condition, *cells = row.replace("`", "").split(" | ")
        conditions.add(condition)
        for system, cell in zip(head.split(" | ")[1:], cells, strict=True):
            rules = hd.resolver(system, data=hd.load(hd.HOUSE_RULES))
            steps = rules.odds(shot.but(conditions=condition)).steps
            held = rules.data.in_force([condition])
            said = [
                f"{s.value:+}{'^' if s.origin == 'house' else ''}" for s in steps if s.text in held
            ]
            assert said == re.findall(r"[-+]\d+\^?", cell), (condition, system)
    assert conditions == set(hd.load().conditions)
