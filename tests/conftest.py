"""What all tests share. Helpers that are not fixtures live in tests/support."""

import gc
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

# Keep the clients from calling home, and parallel test workers from fighting over cores.
os.environ.update(
    HF_HUB_DISABLE_XET="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    GRADIO_ANALYTICS_ENABLED="False",
    OMP_NUM_THREADS="1",
    SCIREAD_READER="fast",  # only the tests of the large model wait for it
)
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _short_collections():
    """Trainer collects garbage in every run, which takes longer than training unless the libraries are left out."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data that is not part of the project."""
    if not os.environ.get("SCIREAD_DATA"):
        pytest.skip("set SCIREAD_DATA to run this on real data")
    return Path(os.environ["SCIREAD_DATA"]).resolve()


@dataclass
class Result:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `sciread ...` in this process."""
    from sciread.cli import main

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A temporary folder that all parallel test workers see."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own


@pytest.fixture(scope="session")
def bundle(shared_folder):
    """A release of the built-in sample, with a tiny model of each kind. Copy it before changing it."""
    from tiny_release import tiny_release_config

    from sciread.hub.bundle.release import release

    with FileLock(shared_folder / "bundle.lock"):
        if not (shared_folder / "bundle").exists():
            release(shared_folder / "bundle", config=tiny_release_config(shared_folder / "tiny"))
    return shared_folder / "bundle"


@pytest.fixture
def hub(tmp_path):
    from hub_stand_in import stand_in_hub

    with stand_in_hub(tmp_path / "hf-home") as stand_in:
        yield stand_in


@pytest.fixture
def waits(monkeypatch):
    """The seconds that each retry would have slept."""
    slept = []
    monkeypatch.setattr("sciread.runtime.retry.sleep", slept.append)
    return slept
