"""No surprises inside a caller's process."""

import copy
import gc
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import pytest
from support import SHOT, SYSTEMS

import hulldown as hd
from hulldown import skirmish
from hulldown.core import state


def test_values_compare_hash_pickle_and_copy(rules, example):
    result = rules.resolve(SHOT, hd.RandomDice(1))
    back = hd.Shot("sherman-e8", "panther", 860)
    for value in [
        SHOT,
        result,
        result.state,
        result.rolls,
        rules.odds(SHOT),
        rules.table,
        example.vehicles["example-tank"],
        hd.shots_to_kill(rules, SHOT),
        hd.duel(rules, SHOT, back),
        hd.kill_table(rules, "panther", "kv-1"),
        hd.compare(SHOT, resolvers=rules),
    ]:
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, hash(twin), str(twin)) == (value, hash(value), str(value))


def test_data_and_battles_pickle(example):
    for value in (
        example,
        skirmish.play("hold-the-line", 1),
        skirmish.simulate("hold-the-line", 2),
    ):
        assert pickle.loads(pickle.dumps(value)) == value


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in SYSTEMS), ("ap-ratio", {"to_hit": "tanks"})]
)
def test_resolvers_pickle_with_their_data_and_origins(name, options, example):
    rules, shot = hd.resolver(name, data=example, **options), hd.Shot("example-tank", "kv-1", 400)
    twin = pickle.loads(pickle.dumps(rules))
    assert str(twin.resolve(shot, hd.RandomDice(2))) == str(rules.resolve(shot, hd.RandomDice(2)))


def test_errors_pickle(pack):
    with pytest.raises(hd.DataError) as caught:
        hd.load(pack("guns: {a: 1,\n b: 2}"))
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (str(twin), twin.line, twin.key, len(twin.faults)) == (str(caught.value), 1, "guns.a", 2)


def test_data_is_read_only(example):
    with pytest.raises(TypeError):
        example.vehicles["mine"] = example.vehicles["sherman"]


def test_threads_that_share_a_resolver_get_the_serial_results(rules):
    def game(rules, seed):
        dice, shots = hd.RandomDice(seed), [hd.Shot("panther", "kv-1", n * 37) for n in range(40)]
        return [(rules.resolve(shot, dice), dict(rules.odds(shot))) for shot in shots]

    serial = [game(hd.resolver(rules.name), seed) for seed in range(8)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(game, [rules] * 8, range(8))) == serial
    finally:
        sys.setswitchinterval(interval)


def blocks_after(rules, shots):
    for n in shots:
        rules.odds(hd.Shot("panther", "kv-1", 300 + n / 100), hd.UnitState(hits=n))
    gc.collect()
    return sys.getallocatedblocks()


def test_memory_is_flat_once_the_caches_are_full():
    rules = hd.resolver("spearhead")
    full = blocks_after(rules, range(10_000))
    assert blocks_after(rules, range(10_000, 15_000)) - full < 2500  # one object a shot is 5,000


def test_so_it_is_under_every_system_with_smaller_caches(rules, monkeypatch):
    monkeypatch.setattr("hulldown.engine.planner.CACHE_SIZE", 32)
    monkeypatch.setattr(state, "_changed_state", lru_cache(32)(state._changed_state.__wrapped__))
    full = blocks_after(rules, range(400))
    assert blocks_after(rules, range(400, 800)) - full < 200


def test_importing_prints_nothing_reads_no_data_and_leaves_yaml_alone():
    code = """
import sys, yaml
loaders = yaml.SafeLoader, yaml.Loader
tables = lambda: repr([(c.yaml_constructors, c.yaml_implicit_resolvers) for c in loaders])
before, opened = tables(), []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import hulldown, hulldown.skirmish, hulldown.cli
assert not [name for name in opened if name.endswith(".yaml")]
hulldown.compare(hulldown.Shot("panther", "sherman", 500))
assert [name for name in opened if name.endswith(".yaml")]
assert tables() == before
assert not {"matplotlib", "numpy", "tqdm", "hypothesis"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_load_leaves_the_collector_alone():
    class Watching(dict):
        def items(self):
            seen.append(gc.isenabled())
            return super().items()

    seen = []
    hd.load(Watching(vehicles={"kv-1": {"year": 1941}}))
    assert seen == [True]


def test_progress_needs_no_stderr(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert hd.fight(hd.resolver("tanks"), "kv-1", "t-26", runs=3, progress=True).runs == 3
    assert skirmish.simulate("hold-the-line", 2, progress=True).runs == 2


@pytest.mark.parametrize("runs", [10**9 + 1, 10**400], ids=["just over", "huge"])
def test_too_many_runs_are_refused_at_once(runs):
    with pytest.raises(hd.ShotError, match="from 1 to 1,000,000,000"):
        hd.fight(hd.resolver("tanks"), "kv-1", "t-26", runs=runs)
    with pytest.raises(hd.ShotError, match="from 1 to 1,000,000,000"):
        skirmish.simulate("hold-the-line", runs)


def test_a_function_from_a_prompt_cannot_go_to_a_new_process_and_the_pool_survives():
    code = """
import hulldown as hd
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

def last(firer, choices):
    return choices[-1]

rules = hd.resolver("tanks")
with ProcessPoolExecutor(1, get_context("spawn")) as pool:
    for aim in (last, "focus"):
        try:
            print(hd.fight(rules, "kv-1", "t-26", aim=aim, runs=3, executor=pool).runs)
        except hd.ShotError as error:
            print(error)
"""
    refusal, runs = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert "a notebook" in refusal and "'last'" in refusal and "put that in a module" in refusal
    assert runs == "3"
