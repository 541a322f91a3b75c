"""The steps of a release. Each makes one folder of the bundle, and is redone only when its key changes."""

import logging
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from sciread.hub.bundle.manifest import Manifest
from sciread.runtime.inputs import file_hash
from sciread.runtime.outputs import MARKER, whole_folder, written_files

log = logging.getLogger(__name__)


class Steps:
    """Takes folders from the previous bundle where it can, and makes the others in the work folder."""

    def __init__(self, bundle: Path, work: Path, previous: Manifest) -> None:
        self.keys: dict[str, str] = {}
        self._bundle, self._work, self._previous = bundle, work / "steps", previous
        self._folders: dict[str, Path] = {}

    def run(self, name: str, key: str, make: Callable[[Path], object]) -> Path:
        """The folder for `name`, such as "datasets/rcmr"."""
        intact = self._is_intact(name)
        if intact and self._previous.steps[name] == key:
            log.info("%s: up to date", name)
            folder = self._bundle / name
        else:
            log.info("%s: working", name)
            folder, started = self._work / name, time.monotonic()
            # A model whose weights still hold is only scored again.
            if intact and name.startswith("models/") and not folder.exists():
                with whole_folder(folder) as draft:
                    _copy(self._bundle / name, draft)
            make(folder)
            log.info("%s: done in %.0f s", name, time.monotonic() - started)
        self.keys[name], self._folders[name] = key, folder
        return folder

    def redo_next_time(self, name: str) -> None:
        """Keep a step's folder for this bundle only, as something was missing when it was made."""
        del self.keys[name]

    def copy_into(self, draft: Path) -> None:
        """Copy what the steps wrote, and nothing that was added to their folders since."""
        for name, folder in self._folders.items():
            _copy(folder, draft / name)

    def clear(self) -> None:
        """Drop the copies that the bundle now has. The caches beside them stay, for the next run."""
        for name in self._folders:
            shutil.rmtree(self._work / name, ignore_errors=True)

    def _is_intact(self, name: str) -> bool:
        folder = self._bundle / name
        if name not in self._previous.steps or not (folder / MARKER).is_file():
            return False
        hashes = {file: self._previous.files.get(f"{name}/{file}") for file in written_files(folder)}
        return all((folder / file).is_file() and file_hash(folder / file) == digest for file, digest in hashes.items())


def _copy(source: Path, target: Path) -> None:
    for file in [*written_files(source), MARKER]:
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source / file, target / file)
