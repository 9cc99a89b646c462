"""The built package, and the example plug-in, installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipapp
from functools import partial
from pathlib import Path

import pytest
from support import ROOT, SHOT, Pins, Strict

import hulldown as hd

PLUG_IN = ROOT / "docs/examples/strict-comparison"


def python(*arguments, site=None):
    env = {**os.environ, "PYTHONPATH": str(site)} if site else None
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=site,
        env=env,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    python("-m", "build", "--no-isolation", "--outdir", dist, ROOT)  # the wheel, from the sdist
    return dist


@pytest.fixture(scope="module")
def site(dist, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    offline = "--no-index", "--no-deps", "--no-build-isolation"
    python("-m", "pip", "install", *offline, "--target", site, *dist.glob("*.whl"), PLUG_IN)
    return site


def test_the_wheel_holds_its_data_and_runs_the_main_job(site):
    run = partial(python, site=site)
    assert (
        Path(run("-c", "import hulldown; print(hulldown.DATA)").strip()) == site / "hulldown/data"
    )
    assert (site / "hulldown/py.typed").exists()
    printed = run(site / "bin/hulldown", "compare", "panther", "sherman-e8", "--range", 860)
    ours = [line.split() for line in str(hd.compare(SHOT)).splitlines()[4:12]]
    assert [line.split() for line in printed.splitlines()[4:12]] == ours
    assert "\nstrict " in printed


def test_the_plug_in_reproduces_the_articles_rows_and_gets_everything(site):
    code = """
import hulldown as hd, hulldown.testing
rules = hd.resolver("strict")
for range_m in (0, 230, 500, 600):
    odds = rules.odds(hd.Shot("de-37-l45", "somua-s35", range_m))
    print(odds["destroyed"], odds["immobilised"])
shot = hd.Shot("tiger-2", "tiger-2", 0, aspect="side")
print(hd.duel(hd.resolver("strict", to_hit=False), shot, shot, "alternate")["first"])
hulldown.testing.check_resolver("strict", 30)
"""
    assert python("-c", code, site=site).splitlines() == ["1/3 1/2", "1/3 1/2", "0 0", "0 0", "3/5"]


def test_the_wheel_runs_without_being_unpacked(dist, tmp_path):
    code = """
import sys
sys.path.insert(0, sys.argv[1])
import hulldown as hd, hulldown.skirmish
assert ".whl" in hd.__file__
for data in hd.load(), hd.load(edition=1), hd.load(hd.DATA / "guns"):
    print(len(hd.compare(hd.Shot("Panther", "Easy 8", 860), data)))
print(hulldown.skirmish.play("hold-the-line", 1).turns > 0)
"""
    assert python("-c", code, *dist.glob("*.whl")).split() == ["7", "7", "7", "True"]


def test_the_example_plug_ins_run_inside_a_zipapp(dist, tmp_path):
    app = tmp_path / "app"
    shutil.unpack_archive(next(dist.glob("*.whl")), app, "zip")
    for package in (ROOT / "docs/examples").glob("*/hulldown_*"):
        shutil.copytree(package, app / package.name)
    (app / "__main__.py").write_text("""
import hulldown as hd, hulldown_pins, hulldown_strict
assert ".pyz" in hd.__file__ and ".pyz" in hulldown_pins.__file__
for system in hulldown_pins.Pins, hulldown_strict.Strict:
    print(hd.resolver(system).odds(hd.Shot("panther", "t-26", 500))["destroyed"])
""")
    zipapp.create_archive(app, tmp_path / "game.pyz")
    shot = hd.Shot("panther", "t-26", 500)
    expected = [str(hd.resolver(system).odds(shot)["destroyed"]) for system in (Pins, Strict)]
    assert python(tmp_path / "game.pyz").split() == expected
