import shutil
from pathlib import Path

import pytest


@pytest.fixture
def copy_of(tmp_path, monkeypatch):
    """Work in a copy of a folder of fixtures."""

    def copy(name):
        folder = shutil.copytree(Path(__file__).parents[1] / "fixtures" / name, tmp_path / "copy")
        monkeypatch.chdir(folder)
        return folder

    return copy
