"""What visitors send and what is made for them, and how long the server keeps it."""

import os
import shutil
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from threading import Event, Thread
from typing import Any, TypeVar

from gradio.processing_utils import save_file_to_cache
from gradio.utils import get_upload_folder, is_in_or_equal

from sciread.demo.visitors import KEEP_SECONDS, MAX_UPLOAD, UPLOAD_MEGABYTES
from sciread.errors import SciReadError

T = TypeVar("T")
SWEEP_SECONDS = 600

_kept: dict[Hashable, tuple[float, Any]] = {}


@dataclass(frozen=True)
class Upload:
    """A file in Gradio's upload folder, at a path made from its content. The browser remembers it across a reload."""

    path: str

    @property
    def name(self) -> str:
        return Path(self.path).name

    @property
    def is_here(self) -> bool:
        return is_in_or_equal(self.path, get_upload_folder()) and Path(self.path).is_file()

    def open(self) -> Path:
        """The file, which is then kept for another hour."""
        if not self.is_here:
            raise SciReadError(f"{self.name} is no longer on the server, and must be chosen again")
        if Path(self.path).stat().st_size > MAX_UPLOAD:  # Gradio does not measure a file that it fetched from a URL
            raise SciReadError(f"{self.name}: the file is larger than the limit of {UPLOAD_MEGABYTES} MB")
        os.utime(self.path)
        return Path(self.path)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or "name (2)" if another file has it."""
    (stem, dot, ending), others = name.partition("."), set(taken)
    return next(new for new in chain([name], (f"{stem} ({n}){dot}{ending}" for n in count(2))) if new not in others)


def gather(uploads: Iterable[Upload], folder: Path) -> dict[Path, Upload]:
    """Copy each file once into `folder`, under a name of its own."""
    copies: dict[Path, Upload] = {}
    for upload in dict.fromkeys(uploads):
        copies[shutil.copyfile(upload.open(), folder / free_name(upload.name, (copy.name for copy in copies)))] = upload
    return copies


def offer(file: Path) -> str:
    """A copy that Gradio will serve, at an address made from its content."""
    return str(save_file_to_cache(file, get_upload_folder()))


def keep(key: Hashable, make: Callable[[], T]) -> T:
    """What is kept under `key`, made now if need be. It is forgotten an hour after it was last asked for."""
    found = _kept.get(key) or _kept.setdefault(key, (time.time(), make()))
    _kept[key] = (time.time(), found[1])
    return found[1]


def is_kept(key: Hashable) -> bool:
    return key in _kept


def forget(folder: Path, seconds: float) -> None:
    """Delete what nobody has used for so long. A file stays while a kept result links to it."""
    for key, (used, _) in list(_kept.items()):
        if time.time() - used >= seconds:
            _kept.pop(key, None)
    linked = "".join(value for _, value in list(_kept.values()) if isinstance(value, str))
    for path in folder.rglob("*"):
        with suppress(OSError):
            if path.is_file() and time.time() - path.stat().st_ctime >= seconds and path.parent.name not in linked:
                path.unlink()


@contextmanager
def expiring_uploads(folder: Path) -> Iterator[None]:
    """Have Gradio keep its files in `folder`, and delete the old ones now and then.

    Gradio's own `delete_cache` stops for good once a client has named a folder in place of a file.
    """
    before, stopped = get_upload_folder(), Event()

    def sweep() -> None:
        while not stopped.wait(SWEEP_SECONDS):
            forget(folder, KEEP_SECONDS)

    folder.mkdir()
    os.environ["GRADIO_TEMP_DIR"] = str(folder)
    Thread(target=sweep, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        _kept.clear()
        os.environ["GRADIO_TEMP_DIR"] = before
