"""The game in docs/examples, and the types that it leans on."""

import json
import runpy
import subprocess
import sys
from itertools import chain, repeat

from mypy import api
from support import ROOT, Pins

import hulldown as hd

PATH = ROOT / "docs/examples/tank_battle.py"
GAME = runpy.run_path(str(PATH))


def player(*orders):
    """Gives these orders, and then takes every suggestion."""
    answers = chain(orders, repeat(""))
    return lambda question: next(answers)


def test_it_plays_to_the_end_and_a_saved_game_goes_on_exactly(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opening = "e", "sideways", "HOLD", ""
    unsaved, first = (GAME["new_game"](rules.name, seed=2) for _ in range(2))
    ending = unsaved.play(player(*opening))
    orders = player(*opening)
    saves_after_three_shots = first.play(lambda q: orders(q) or "save" * (len(first.log) > 2))
    assert saves_after_three_shots == "Saved in battle.json."
    second = GAME["resumed"](json.loads((tmp_path / "battle.json").read_text()))
    assert 2 < len(second.log) < len(unsaved.log)
    assert second.play(player()) == ending
    assert (second.tanks, second.log) == (unsaved.tanks, json.loads(json.dumps(unsaved.log)))
    assert ending.endswith(("Left in action: Allied.", "Left in action: German."))


def test_it_plays_under_a_plug_in_and_keeps_a_bailed_out_crew_still():
    hd.register(Pins)
    game = GAME["new_game"]("pins", seed=1)
    game.tanks[0].state = Pins.state_class(bailed_out=True)
    assert list(game.moves(game.tanks[0])) == ["hold"] != list(game.moves(game.tanks[1]))
    assert "Left in action" in game.play(player())
    assert any("rally" in entry for entry in game.log)


def test_it_runs_from_a_terminal(tmp_path):
    def run(argument, typed):
        command = [sys.executable, PATH, argument]
        return subprocess.check_output(command, input=typed, text=True, cwd=tmp_path)

    assert run("crossfire", "e\nsave\n").endswith("Saved in battle.json.\n")
    assert "Left in action" in run("battle.json", "\n" * 200)


def test_a_checker_passes_the_game_and_catches_a_misspelling(tmp_path):
    slips = [
        'hd.Shot("a", "b", 1, aspect="frnt")',
        'shot.but(aspect="back")',
        "shot.but(range=300)",
        'hd.Force("a", strikes={2: "sied"})',
        'hd.Force("a").but(break_at=50)',
        'hd.kill_table(rules, "a", "b", aspect="top")',
        'wrong: hd.Duel = hd.fight(rules, "a", "b")',
        "rules.odds(shot).reason.upper()",
    ]
    sound = [
        "import hulldown as hd",
        'rules, shot = hd.resolver("tanks"), hd.Shot("a", "b", 1, aspect="rear").but(range_m=2.5)',
        'fight: hd.Fight = hd.fight(rules, hd.Force("a").but(aspect=hd.Aspect.SIDE), "b")',
        "duel: hd.Duel = hd.duel(rules, shot, shot)",
        "shots: hd.ShotsToKill = hd.shots_to_kill(rules, shot)",
        'luck: hd.Luck = hd.luck(rules, [rules.resolve(shot)])["all"]',
    ]
    (program := tmp_path / "program.py").write_text("\n".join([*sound, *slips]))
    flags = ["--strict", "--config-file=", f"--cache-dir={tmp_path}"]
    report, _, _ = api.run([*flags, str(program), str(PATH)])
    faults = {line.split(": error")[0] for line in report.splitlines() if ": error" in line}
    assert faults == {f"{program}:{len(sound) + n + 1}" for n in range(len(slips))}
