import gc
import shlex

import matplotlib
import pytest
from hypothesis import settings
from support import EXAMPLE_PACK, SYSTEMS

import hulldown as hd
from hulldown import registry
from hulldown.cli import main

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks pandas, matplotlib and the tests themselves


@pytest.fixture(params=SYSTEMS)
def rules(request):
    return hd.resolver(request.param)


@pytest.fixture(scope="session")
def example():
    return hd.load(EXAMPLE_PACK)


@pytest.fixture
def pack(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def write(content, name="pack.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


@pytest.fixture
def run(capsys):
    """Run a command, and give its status with its output or its complaint."""

    def run(line, *more):
        try:
            status = main([*shlex.split(line), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out if status == 0 else err

    return run
