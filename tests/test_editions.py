"""A released edition keeps its files and its answers. `editions.py` made the fixtures."""

import os
import shutil
import subprocess
import sys
from functools import cache

import editions
import pytest
from editions import frozen, rules_of, what_to_do
from support import ROOT, SYSTEMS, holds

import hulldown as hd

RELEASED = sorted(int(path.name[8:]) for path in ROOT.glob("tests/fixtures/edition-*"))
each_with_answers = pytest.mark.parametrize("edition", RELEASED[1:])  # the first has its own tests
each_system = pytest.mark.parametrize("system", SYSTEMS)


@cache
def answers(edition):
    return frozen(edition, "answers.json.xz")


def test_every_closed_edition_is_frozen():
    assert set(range(1, hd.load().edition)) <= set(RELEASED)


@pytest.mark.parametrize("edition", RELEASED)
def test_no_data_file_is_edited(edition):
    assert editions.edited(edition) == [], what_to_do(edition)


def differing(now, then):
    return [key for key in now | then if key not in now or not holds(now[key], then.get(key))]


@each_with_answers
def test_every_figure_name_and_origin_is_as_released(edition):
    now, then = editions.figures(hd.load(edition=edition)), answers(edition)["figures"]
    for shelf in then:
        assert differing(now[shelf], then[shelf]) == [], what_to_do(edition)


@each_with_answers
@each_system
def test_every_table_and_rating_is_as_released(edition, system):
    now = editions.table_and_ratings(rules_of(edition, system))
    then = answers(edition)["systems"][system]["ratings"]
    assert holds(now["table"], then["table"]), what_to_do(edition)
    for shelf in ("guns", "vehicles"):
        assert differing(now[shelf], then[shelf]) == [], what_to_do(edition)


@each_with_answers
@each_system
def test_records_replay_and_keep_their_steps_and_odds(edition, system):
    def numbers(result):
        return [(step.key, step.value, step.origin) for step in result.steps]

    shots = answers(edition)["systems"][system]["shots"]
    assert len(shots) >= 100
    for saved in shots:
        record = saved["record"]
        rules, played = rules_of(edition, system, **record["options"]), hd.Result.from_dict(record)
        try:
            result = rules.verify(record)
        except hd.DataError as error:
            pytest.fail(f"{error}. {what_to_do(edition)}")
        assert (result, numbers(result)) == (played, numbers(played)), what_to_do(edition)
        odds = editions.odds_of(rules, result.shot, result.prior)
        assert {"record": record, **odds} == saved, what_to_do(edition)
    for saved in shots[:10]:  # which finds the edition and the options for itself
        assert hd.replay(saved["record"]) == hd.Result.from_dict(saved["record"])


@each_with_answers
@each_system
def test_fights_keep_their_answers_under_their_old_options(edition, system):
    rules, aim = rules_of(edition, system), {}
    if edition < 4:  # these were the defaults when it was frozen
        aim = {"aim": "focus"}
        rules = rules_of(edition, system, to_hit=False) if rules.starts_from_hit else rules
    for first, second, terms, then in answers(edition)["systems"][system]["fights"]:
        now = editions.fight_of(rules, first, second, aim | terms)
        assert now == pytest.approx(then, abs=1e-9), what_to_do(edition)


@each_with_answers
def test_released_pickles_open_whole(edition):
    saved, made = frozen(edition, "values.pickle.xz"), editions.values(hd.load(edition=edition))
    assert saved.pop("dice").faces("", 100, 10) == made.pop("dice").faces("", 100, 10)
    assert saved == made
    assert saved["stand-in state"].pins == 2


def test_closing_an_edition_keeps_it_whole_and_frees_the_next(tmp_path):
    newest = hd.load().edition
    for folder in ("src", "data", "tests/fixtures", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for module in ("editions", "support"):
        shutil.copy(ROOT / f"tests/{module}.py", tmp_path / "tests")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(["src", "tests"])}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    def edit(file, old, new):
        text = (tmp_path / file).read_text("utf-8")
        (tmp_path / file).write_text(text.replace(old, new), "utf-8")

    assert python("tests/editions.py", "close").returncode == 0
    edit("data/tables/crossfire.yaml", "always_destroys: 12", "always_destroys: 11")
    edit("data/ratings.yaml", "origin: printed", "origin: house")
    code = f"""
import editions, support, hulldown as hd
assert hd.load().edition == {newest + 1} and editions.edited({newest}) == []
then = editions.frozen({newest}, "answers.json.xz")["figures"]
assert support.holds(editions.figures(hd.load(edition={newest})), then)
for edition in ({newest}, {newest + 1}):
    rules = editions.rules_of(edition, "crossfire")
    print(rules.table.always_destroys, hd.origin_of(rules.rate_vehicle("kv-1").arm.front))
"""
    done = python("-c", code)
    assert done.stdout.split() == ["12", "printed", "11", "house"], done.stderr


def test_an_edition_that_was_edited_cannot_be_closed(monkeypatch, tmp_path):
    newest = RELEASED[-1]
    shutil.copytree(editions.DATA, tmp_path / "data")
    monkeypatch.setattr(editions, "DATA", tmp_path / "data")
    editions.files(newest)["tanks.yaml"].unlink()
    with pytest.raises(SystemExit, match=r"was frozen: tanks\.yaml\. Undo"):
        editions.close(newest)
