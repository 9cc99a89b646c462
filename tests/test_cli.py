import io
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from support import EXAMPLE_PACK, SHOT, SYSTEMS, Pins

import hulldown as hd
from hulldown.cli import main

FIRE = "panther sherman-e8 --range 860"


def test_the_main_job(run):
    assert run(f"compare {FIRE}") == (0, f"{hd.compare(SHOT)}\n")


def test_shoot_with_a_seed_or_with_dice(run):
    expected = hd.resolver("tanks").resolve(SHOT, hd.RandomDice(-5))
    assert hd.replay(json.loads(run(f"shoot {FIRE} -s tanks --seed -5 --json")[1])) == expected
    assert "11 against 9" in run(f"shoot {FIRE} -s d10-location --dice 3,6,3")[1]


def test_options_state_conditions_and_data(run):
    line = "shoot heavy-tank light-tank --range 800m -s zone-damage --dice 27 --state damage=40"
    assert "making 95 of 100" in run(line, "--data", EXAMPLE_PACK)[1]
    assert "making 80 of 100" in run(line, "-o", "zone3-bonus=15")[1]
    odds = run(
        f"odds {FIRE} -s d10-location -c woods,first-shot -o 'modifiers={{woods: 4}}' --json"
    )
    assert json.loads(odds[1])[0] == {"outcome": "miss", "chance": 0.7, "exactly": "7/10"}


def test_duel_and_table(run):
    duel = "duel panzer-4h panzer-4h --range 500 -s crossfire --csv"
    assert run(duel)[1].count("13/31") == 2 and "18/31" in run(duel, "--order", "alternate")[1]
    table = "table -s crossfire --firers su-76-field,lorry --targets half-track"
    assert run(table, "--csv")[1].splitlines()[1].startswith(f"su-76-field,half-track,{7 / 12}")
    assert json.loads(run(table, "--json")[1])[1]["mean_shots"] is None
    assert "4-10/5-10" in run("table -s ap-ratio --scores --firers cz-47-l43 --targets Somua")[1]


def test_list_and_show(run):
    listed = json.loads(run("list vehicles --nation France --year 1935 --json")[1])
    assert [entry["id"] for entry in listed] == ["renault-ft"]
    assert "63.5 mm at 47 deg = 93 mm" in run("show 'Easy 8'")[1]
    assert "crossfire,arm front,4,printed" in run("show kv-1 --csv")[1]


def test_check_reports_every_fault(run, pack):
    assert run("check", EXAMPLE_PACK, hd.DATA)[0] == 0
    status, report = run(
        "check", pack("vehicles:\n  a: {armuor: 1}\n  lorry: {guns: x}"), pack("", "b.yaml")
    )
    assert (status, len(report.splitlines())) == (2, 3)
    assert "turns" in run("check", pack("scenario: {turns: 0}", "folder/s.yaml").parent)[1]


def test_a_warning_is_one_line(pack, capsys):
    assert main(["check", str(pack("vehicles: {lorry: {ratings: {chess: {}}}}"))]) == 0
    assert capsys.readouterr().err.startswith("hulldown: warning: ")


def test_skirmish(run):
    assert "Turn 1\n" in run("skirmish --seed 1")[1]
    assert run("skirmish --seed 1") == run("skirmish hold-the-line --seed 1")
    assert (
        "this is a scenario" in run("skirmish --data", hd.DATA / "scenarios/hold-the-line.yaml")[1]
    )
    assert "5 battles" in run("skirmish --runs 5 -o zone3_bonus=30")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare panthr kv-1 --range 1", "did you mean panther"),
        ("compare panther kv-1 --range nan", "finite"),
        ("compare panther kv-1 --range -5", "from 0 up"),
        ("compare panther kv-1 --range 1,000", "expected metres"),
        (f"compare {FIRE} --data none.yaml", "no such file"),
        (f"odds {FIRE} -s tanks -o data=1", "not an option"),
        (f"odds {FIRE} -s tanks --state hit=1", "did you mean hits"),
        (f"odds {FIRE} -s tanks -o x=[", "KEY=VALUE"),
        (f"shoot {FIRE} -s d10-location --dice 0", "a 0 on a d10 is 10"),
        (f"shoot {FIRE} -s d10-location --dice 3,6", "1 more d6"),
        (f"shoot {FIRE} -s d10-location --dice 3,6,3,1", "left over"),
        (f"shoot {FIRE} -s tanks --dice 1 --seed 1", "not allowed"),
        ("table -s tanks --scores --firers kv-1 --targets kv-1", "no kill scores"),
        ("list --nation germny", "did you mean germany"),
        ("compare panther kv-1 --range 1.000", "no separator"),
        (f"odds {FIRE} -s tanks -o damage -o damage=no", "twice"),
        (f"odds {FIRE} -s tanks -o 'modifiers={{woods: 1, woods: 2}}'", "twice"),
        ("table -s ap-ratio --scores --firers kv-1 --targets kv-1 -c woods", "drop --aspect"),
        ("skirmish --runs 0", "from 1 to 1,000,000,000"),
        ("", "required"),
    ],
)
def test_bad_input(run, line, message):
    status, said = run(line)
    assert status == 2
    assert message in said


def test_no_stdout(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["list"]) == 0


def test_a_console_that_is_not_utf8_and_a_closed_pipe():
    command = [sys.executable, "-m", "hulldown", "list"]
    done = subprocess.run(
        command, env={**os.environ, "PYTHONIOENCODING": "ascii"}, capture_output=True, check=True
    )
    assert rb"Panzerj\xe4ger" in done.stdout
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_an_output_that_takes_only_text_as_a_notebooks_does(flags):
    with redirect_stdout(io.StringIO()) as output:
        assert main(["list", "systems", *flags]) == 0
    assert output.getvalue().splitlines()[-7:] == list(SYSTEMS)


@pytest.mark.parametrize("command", ["list --nat usa", "upgrade a.csv --enc cp1251", "--vers list"])
def test_a_flag_is_typed_in_full(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    assert "error: " in capsys.readouterr().err


def test_version_and_edition(run):
    assert run("--version") == (0, f"hulldown {hd.__version__}\n")
    old = hd.compare(SHOT, hd.load(edition=1))
    assert run(f"compare {FIRE} --edition 1") == (0, f"{old}\n")
    assert "the editions are 1, 2" in run(f"compare {FIRE} --edition 9")[1]


@pytest.mark.parametrize(
    "joined", [json.dumps, lambda records: "\n".join(map(json.dumps, records))]
)
def test_replay_reads_json_and_json_lines(run, pack, joined):
    results = [hd.resolver(name).resolve(SHOT, hd.RandomDice(1)) for name in ("tanks", "crossfire")]
    text = joined([result.to_dict() for result in results])
    assert run("replay", pack(text, "game.json")) == (0, f"{results[0]}\n\n{results[1]}\n")
    status, message = run("replay", pack(text[:-40], "game.json"))
    assert status == 2 and "truncated" in message


def test_replay_gives_the_line_of_each_fault(run, pack):
    record = hd.resolver("tanks").resolve(SHOT).to_dict()
    lines = map(json.dumps, [record, {**record, "format": 3}, record, {"format": 2}])
    status, message = run("replay", pack("\n".join(lines), "game.jsonl"))
    assert (status, re.findall(r"jsonl:(\d)", message)) == (2, ["2", "4"])
    assert run("replay", pack(run(f"shoot {FIRE} -s tanks --json")[1], "one.json"))[0] == 0


def test_a_plug_ins_states_on_the_command_line(run):
    hd.register(Pins)
    line = "odds firefly firefly --range 300 -s pins --json"
    assert json.loads(run(line, "--firer-state", "pins=2")[1])[0]["exactly"] == "2/3"
    assert "pins 2" in run("shoot firefly firefly --range 300 -s pins --dice 1 --state pins=2")[1]
    assert "did you mean pins" in run(line, "--state", "pin=2")[1]
    assert "gone-to-ground" in run("list conditions")[1]


def test_each_side_of_a_duel_has_its_own_circumstances(run):
    first = hd.Shot("de-75-pak", "sherman", 500, aspect="side", conditions="veteran", ammo="best")
    second = hd.Shot("sherman", "de-75-pak", 500, conditions="woods", ammo="best")
    expected = hd.duel(hd.resolver("tanks"), first, second.but(firer_state=hd.UnitState(hits=1)))
    sides = "--first-conditions woods,veteran --second-aspect side --second-state hits=1"
    line = f"duel de-75-pak sherman --range 500 -s tanks --ammo best {sides}"
    assert run(line) == (0, f"{expected}\n")


def test_a_table_picks_its_own_firers_and_targets(run):
    line = "table -s crossfire --nation italy --year 1940 --kind tank --targets matilda-2 --json"
    firers = [hd.load().vehicles[cell["firer"]] for cell in json.loads(run(line)[1])]
    assert "m13-40" in [firer.id for firer in firers]
    assert {(f.nation, f.kind, f.year <= 1940) for f in firers} == {("italy", "tank", True)}
    early = "table -s d10-location --firers de-37-pak --targets kv-1 --range 100 --ammo best"
    assert "HEAT" in run(early, "--year", 1942)[1] and "HEAT" not in run(early, "--year", 1940)[1]
    assert "give --firers" in run("table -s crossfire")[1]


@pytest.mark.parametrize(
    ("typed", "system", "metres"),
    [
        ("20in", "zone-damage", "500"),
        ('24"', "spearhead", "2194.56"),
        ("10 in", "d10-location", "508"),
        ("500 yd", "crossfire", "457.2"),
        ("1.250km", "tanks", "1250"),
        ("1e3", "tanks", "1000"),
    ],
)
def test_ranges_in_other_units(run, typed, system, metres):
    assert f"front, {metres} m" in run(f"odds panther kv-1 -s {system} --range", typed)[1]


@pytest.mark.parametrize(
    "command", ["odds -s crossfire", "odds -s tanks", "odds -s ap-ratio", "compare"]
)
def test_inches_are_refused_where_there_is_no_scale(run, command):
    status, message = run(f"{command} panther kv-1 --range 20in")
    assert status == 2 and "inches" in message


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_no_traceback():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "hulldown", "list"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert re.fullmatch(r"hulldown: cannot write the answer: .*\n", done.stderr)
