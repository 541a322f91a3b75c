"""Outputs that appear whole or not at all, and replace nobody's work."""

import json
import logging
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.scratch import naming_full_disk, scratch_folder

log = logging.getLogger(__name__)

# Lists what sciread wrote into a folder, so that it replaces nothing else.
MARKER = ".sciread"


@contextmanager
def whole_file(out: StrPath) -> Iterator[Path]:
    """Give a temporary path with the same name as `out`, which takes its place if the block succeeds."""
    target = Path(out).resolve()
    if target.is_dir():
        raise SciReadError(f"{out} is a folder; name a file")
    with naming_full_disk(out):
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced, only written to
            yield Path(out)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(target.parent) as scratch, naming_full_disk(out):
            yield scratch / target.name
            if isinstance(out, ClaimedFile):
                out.replace_with(scratch / target.name)
            else:
                (scratch / target.name).replace(target)


class ClaimedFile:
    """An output that this run alone writes. It serves as a path, and `whole_file` takes care in replacing it."""

    def __init__(self, out: StrPath, kind: str) -> None:
        self.path, self.kind, self.work = Path(out), kind, work_folder(out)
        self.found = ""  # the hash of the file that is there, if any

    def __fspath__(self) -> str:
        return str(self.path)

    __str__ = __fspath__

    @property
    def is_edited(self) -> bool:
        """Whether there is a file, and it is not just as a command of this kind left it."""
        record = self.work / "written"
        return bool(self.found) and not (record.exists() and record.read_text("utf-8") == f"{self.kind} {self.found}")

    def look(self) -> bool:
        """Take note of the file as it is now, and return whether it has changed."""
        before, self.found = self.found, file_hash(self) if self.path.is_file() and self.path.stat().st_size else ""
        return self.found != before

    def replace_with(self, draft: Path) -> None:
        """Put the draft in the file's place. An edited file is copied first, for it may hold what we do not read."""
        if self.look():
            raise InputError(self, "it was saved while this command ran, and is left as it is; run the command again")
        if self.is_edited:
            name = f"{self.path.stem}.backup-{time.strftime('%Y%m%d-%H%M%S')}-{self.found[:4]}"
            with whole_file(backup := self.path.with_stem(name)) as copy:
                shutil.copy2(self.path, copy)
            log.info("Your file as you saved it, with any colours, formulas and other sheets, is now %s", backup)
        written = file_hash(draft)
        try:
            draft.replace(self.path.resolve())
        except PermissionError as error:
            raise InputError(
                self, "it cannot be replaced; close it if it is open, and run the command again"
            ) from error
        (self.work / "written").write_text(f"{self.kind} {written}", encoding="utf-8")


@contextmanager
def claim_file(out: StrPath, kind: str, is_own: Callable[[Path], object] | None = None) -> Iterator[ClaimedFile]:
    """Keep other runs away from the file `out`, and refuse to replace anything but an earlier output of this `kind`.

    A file that is not just as we wrote it must pass `is_own`, which may also raise an `InputError` to refuse it.
    """
    claimed = ClaimedFile(out, kind)
    if claimed.path.is_dir():
        raise SciReadError(f"{out} is a folder; name a file")
    if claimed.path.exists() and not claimed.path.is_file():  # a pipe or a device holds nothing
        yield claimed
        return
    with _alone(out, "file") as work:
        try:
            claimed.look()
            with left_as_it_is():
                if claimed.is_edited and not (is_own and is_own(claimed.path)):
                    raise InputError(out, f"this is not {kind} of sciread's, and may hold someone's work")
            yield claimed
        finally:
            if [path.name for path in work.iterdir()] == ["lock"]:  # a run that wrote nothing leaves nothing
                shutil.rmtree(work, ignore_errors=True)


@contextmanager
def left_as_it_is() -> Iterator[None]:
    """Tell the user that an earlier output which cannot be read has not been touched."""
    try:
        yield
    except InputError as error:
        raise SciReadError(f"{error}. It was left as it is: mend it, or choose another --out") from error


@contextmanager
def _alone(out: StrPath, noun: str) -> Iterator[Path]:
    work = work_folder(out)
    with naming_full_disk(out):
        work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock", timeout=0, is_singleton=True).acquire()
    except Timeout:
        raise SciReadError(f"another run is writing {out}; wait for it or choose another {noun}") from None
    with lock:
        yield work


def json_line(value: object) -> str:
    """Return JSON that is valid UTF-8, and holds none of the characters that some programs take for a line's end."""
    line = json.dumps(value, ensure_ascii=False, default=float)
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line).encode(errors="replace").decode()


def protect_inputs(inputs: Iterable[StrPath], out: StrPath) -> None:
    """Refuse an output that would take the place of one of its own inputs, such as a folder of downloads."""
    target = Path(out).resolve()
    for given in inputs:
        if Path(given).resolve().is_relative_to(target):
            raise InputError(given, f"writing {out} would replace this input; choose another --out")


def protect_other_kinds(out: StrPath, own_file: str, kind: str) -> None:
    """Refuse a folder in which sciread wrote something else, such as a bundle where a dataset is to go."""
    if (Path(out) / MARKER).is_file() and own_file not in written_files(Path(out)):
        raise SciReadError(f"{out} holds something other than a {kind}; delete it, or choose another folder")


def work_folder(out: StrPath) -> Path:
    """Return a hidden folder beside `out` for its lock and its finished steps. Deleting it only costs time."""
    target = Path(out).resolve()
    return target.with_name(f".{target.name}.sciread-work")


@contextmanager
def claim(out: StrPath) -> Iterator[Path]:
    """Keep other runs away from the folder `out`, and give its work folder. Claims may nest."""
    target = Path(out).resolve()
    if target.exists() and not (target.is_dir() and ((target / MARKER).exists() or not any(target.iterdir()))):
        raise SciReadError(f"{out} exists and sciread did not write it; choose a new or empty folder")
    if Path.cwd().is_relative_to(target):  # the shell would be left in a folder that no longer exists
        raise SciReadError(f"{out} is replaced whole, so it cannot hold the current folder; run this from outside it")
    with _alone(out, "folder") as work:
        _settle(target, work / "old")
        with naming_full_disk(out):
            yield work


@contextmanager
def whole_folder(out: StrPath) -> Iterator[Path]:
    """Give an empty folder that takes the place of `out` if the block succeeds. Users' own files there are kept."""
    target = Path(out).resolve()
    with claim(out) as work:
        draft = work / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            with naming_full_disk(out):  # while the draft still fills it
                yield draft
            (draft / MARKER).write_text(json.dumps(folder_contents(draft)), encoding="utf-8")
            _keep_added_files(target, draft)
            if target.exists():
                target.rename(work / "old")
            draft.rename(target)
        finally:
            _settle(target, work / "old")
            shutil.rmtree(draft, ignore_errors=True)


def written_files(folder: Path) -> list[str]:
    """Return the relative paths of the files that `whole_folder` put there."""
    return list(json.loads((folder / MARKER).read_text(encoding="utf-8")))


def folder_contents(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if (path.is_file() or path.is_symlink()) and path.name != MARKER and "__pycache__" not in path.parts
    )


def _keep_added_files(old: Path, new: Path) -> None:
    if not (old / MARKER).exists():
        return
    for name in set(folder_contents(old)) - set(written_files(old)):
        if not (new / name).exists():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old / name, new / name, follow_symlinks=False)


def _settle(target: Path, old: Path) -> None:
    """Delete the folder that was moved aside or, if the run stopped before the new one came, put it back."""
    if old.exists() and not target.exists():
        old.rename(target)
    shutil.rmtree(old, ignore_errors=True)
