"""A run of `sciread extract` that can be killed and started again, and that never loses a reviewer's work."""

import logging
import shutil
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from filelock import FileLock, Timeout

from sciread.errors import InputError, SciReadError
from sciread.papers.files import read_paper
from sciread.readers.reader import Reader
from sciread.readers.sources import ReaderSource
from sciread.review.extraction.duplicates import Duplicates
from sciread.review.extraction.layout import review_suffix
from sciread.review.extraction.opening import open_review
from sciread.review.extraction.output import write_review
from sciread.review.extraction.records import Field, Form, Review, Row
from sciread.review.extraction.rows import cell_key, describe, find_papers, read_row, source_of
from sciread.review.extraction.stored import PackedRows, pack, unpack
from sciread.review.extraction.summary import Summary
from sciread.review.extraction.verdicts import EarlierTable
from sciread.runtime.cache import Cache
from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.outputs import work_folder
from sciread.runtime.progress import track
from sciread.runtime.workers import ordered_map

_NO_TABLE = Review(Form("", ()), [])
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class ReaderChoice:
    """The arguments of `Reader.from_pretrained`, which each worker calls for itself."""

    name: str = "default"
    endpoint: str | None = None
    context_tokens: int | None = None


def extract_to_file(
    inputs: Iterable[StrPath],
    form: Form,
    out: Path,
    choice: ReaderChoice,
    workers: int = 1,
    scheduler: str | None = None,
) -> Summary:
    """Compute the cells that neither `out` nor an interrupted run has, and write the table."""
    review_suffix(out)
    paths = [path for path in find_papers(inputs) if not _is_own(path, out)]
    if not paths:
        raise InputError(out, "this is the only input; name the papers, and choose another --out")
    with _alone(out) as work:
        opened_hash, earlier = _hash_of(out), _open(out)
        reader = ReaderSource.find(choice.name, choice.endpoint, choice.context_tokens)
        if scheduler and reader.folder and Path(choice.name).is_dir():  # a cluster's workers start in another folder
            choice = replace(choice, name=str(reader.folder.resolve()))
        done = _DoneCells(Cache(work / "cells"), form, reader)
        for row in earlier.rows:
            done.add(row)
        papers = [_unread_row(path) for path in paths]
        todo = {row.sha256: path.resolve() for row, path in zip(papers, paths, strict=True) if not row.error}
        jobs = {sha256: (path, missing) for sha256, path in todo.items() if (missing := done.missing(sha256))}
        summary, errors = Summary(len(papers)), {}
        read = partial(_read, choice, reader.key)
        rows = ordered_map(read, jobs.values(), min(workers, len(jobs)), scheduler if jobs else None)
        for row, (sha256, (_, fields)) in zip(track(rows, "Reading", len(jobs)), jobs.items(), strict=True):
            summary.computed += len(row.cells)
            if row.error:
                errors[sha256] = row.error
            else:
                done.add_new(replace(row, sha256=sha256), fields)

        if _hash_of(out) != opened_hash:  # the reviewer went on working meanwhile
            earlier = _open(out)
        checks = EarlierTable(earlier, form, [(row.source, row.sha256) for row in papers])
        filled = (done.filled(replace(row, error=row.error or errors.get(row.sha256))) for row in papers)
        table = PackedRows(map(summary.count, map(Duplicates().flag, checks.carried_into(filled))))
        summary.kept_rows, summary.kept_columns = len(checks.kept_rows), checks.kept_columns
        summary.left_out = checks.left_out
        summary.backup = _back_up_if_edited(out, work / "written")
        _write(out, Review(checks.form, table, reader.label))
        (work / "written").write_text(_hash_of(out), encoding="ascii")
    return summary


class _DoneCells:
    """The cells that need not be computed, kept on disk as one row a file, with each cell under its key."""

    def __init__(self, cache: Cache, form: Form, reader: ReaderSource) -> None:
        self._cache, self._form, self._reader = cache, form, reader

    def add(self, row: Row) -> None:
        """Keep the reader's part of the row's cells, also of those that this run does not ask for."""
        cells = {cell.key: replace(cell.uncheck(), comment="") for cell in row.cells.values() if cell.key}
        # The hash names a file, and may come from a table that someone else sent.
        if row.sha256.isalnum() and not row.error and cells.keys() - (known := self._row(row.sha256).cells).keys():
            self._cache.put(row.sha256, pack(replace(row, cells=known | cells), _NO_TABLE).encode())

    def add_new(self, row: Row, fields: Sequence[Field]) -> None:
        """Keep a row that a worker made. Its reader's key may differ from ours, since it can cover files' times."""
        keys, label = self._keys(row.sha256), self._reader.label
        self.add(
            replace(row, cells={f.name: replace(row.cells[f.name], key=keys[f.name], model=label) for f in fields})
        )

    def missing(self, sha256: str) -> list[Field]:
        keys, known = self._keys(sha256), self._row(sha256).cells
        return [field for field in self._form.fields if keys[field.name] not in known]

    def filled(self, row: Row) -> Row:
        if row.error:
            return row
        known = self._row(row.sha256)
        return replace(
            known, source=row.source, cells={n: known.cells[key] for n, key in self._keys(row.sha256).items()}
        )

    def _keys(self, sha256: str) -> dict[str, str]:
        return {field.name: cell_key(sha256, field, self._reader.key) for field in self._form.fields}

    def _row(self, sha256: str) -> Row:
        stored = self._cache.get(sha256)
        return unpack(stored.decode()).rows[0] if stored else Row("")


def _is_own(path: Path, out: Path) -> bool:
    """Whether this is the table or a backup of it, which a glob finds when they lie among the papers."""
    is_beside = path.resolve().parent == out.resolve().parent
    return is_beside and (path.name == out.name or path.name.startswith(f"{out.stem}.backup-"))


def _unread_row(path: Path) -> Row:
    try:
        return Row(source_of(path), sha256=file_hash(path))
    except OSError as error:
        return Row(source_of(path), error=describe(error))


def _read(choice: ReaderChoice, key: str, job: tuple[Path, list[Field]]) -> Row:
    with _loading:
        reader = _load(choice, key)
    # A paper's warnings go into its row. Printed for hundreds of papers, they would bury the bar and the errors.
    papers, mute = logging.getLogger(read_paper.__module__), logging.Filter("nothing")
    papers.addFilter(mute)
    try:
        return read_row(*job, reader)
    finally:
        papers.removeFilter(mute)


@lru_cache(maxsize=1)
def _load(choice: ReaderChoice, key: str) -> Reader:
    """A cluster's worker outlives the run, so the key tells it when a name has come to mean other weights."""
    return Reader.from_pretrained(choice.name, endpoint=choice.endpoint, context_tokens=choice.context_tokens)


@contextmanager
def _alone(out: Path) -> Iterator[Path]:
    if out.exists() and not out.is_file():
        raise SciReadError(f"{out} is not a file; name a file")
    work = work_folder(out)
    work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock", timeout=0).acquire()
    except Timeout:
        raise SciReadError(f"another run is writing {out}; wait for it or choose another --out") from None
    with lock:
        yield work


def _hash_of(out: Path) -> str:
    return file_hash(out) if out.exists() and out.stat().st_size else ""


def _open(out: Path) -> Review:
    try:
        return open_review(out, packed=True) if _hash_of(out) else _NO_TABLE
    except InputError as error:
        raise SciReadError(f"{error}. It was left as it is: mend it, or choose another --out") from error


def _back_up_if_edited(out: Path, written: Path) -> Path | None:
    """Copy a table that was saved since we wrote it, for it may hold columns, sheets or colours that we do not read."""
    if _hash_of(out) in ("", written.read_text(encoding="ascii") if written.exists() else ""):
        return None
    copy = out.with_stem(f"{out.stem}.backup-{time.strftime('%Y%m%d-%H%M%S')}-{_hash_of(out)[:4]}")
    shutil.copy2(out, copy)
    return copy


def _write(out: Path, review: Review) -> None:
    try:
        write_review(out, review)
    except PermissionError as error:
        cause = "it cannot be replaced; close it if it is open, and run the same command again. No answer is lost"
        raise InputError(out, cause) from error
