"""A run of `sciread extract` that can be killed and started again, and that never loses a reviewer's work."""

import logging
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from sciread.errors import InputError
from sciread.papers.files import read_paper
from sciread.readers.reader import Reader
from sciread.readers.registry import ReaderSource
from sciread.records import Paper
from sciread.review.extraction.answering import Examples, cell_key, describe, find_papers, read_row, source_of
from sciread.review.extraction.carrying import EarlierTable
from sciread.review.extraction.cells import Cell
from sciread.review.extraction.duplicates import Duplicates
from sciread.review.extraction.layout import review_suffix
from sciread.review.extraction.opening import open_review
from sciread.review.extraction.records import Field, Form, Review, Row
from sciread.review.extraction.stored import PackedRows, pack, unpack
from sciread.review.extraction.summary import Summary
from sciread.review.extraction.teaching import examples_of
from sciread.review.extraction.writing import write_review
from sciread.runtime.cache import Cache
from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.outputs import ClaimedFile, claim_file, left_as_it_is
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
    form_file: StrPath | None = None,
) -> Summary:
    """Compute the cells that neither `out` nor an interrupted run has, and write the table."""
    review_suffix(out)
    own = [
        out,
        form_file or out,
        *(path for path in out.parent.glob("*") if path.name.startswith(f"{out.stem}.backup-")),
    ]
    if not (paths := find_papers(inputs, but=own)):
        raise InputError(out, "there is no paper among the inputs")
    with claim_file(out, "a table", is_own=Path.is_file) as target:  # opening it tells
        earlier = _open(target, form)
        reader = ReaderSource.find(choice.name, choice.endpoint, choice.context_tokens)
        if scheduler and reader.folder and Path(choice.name).is_dir():  # a cluster's workers start in another folder
            choice = replace(choice, name=str(reader.folder.resolve()))
        papers = [_unread_row(path) for path in paths]
        files = {row.sha256: path.resolve() for row, path in zip(papers, paths, strict=True) if not row.error}
        examples = examples_of(earlier.rows(), form.fields, files)
        done = _DoneCells(Cache(target.work / "cells"), form, reader, examples)
        for row in earlier.rows():
            done.add_earlier(row)
        jobs = {sha256: (path, missing) for sha256, path in files.items() if (missing := done.missing(sha256))}
        summary, errors = Summary(len(papers)), {}
        taught_from = {sha256: files[sha256] for each in examples.values() for sha256, _ in each}
        read = partial(_read, choice, reader.key, examples, taught_from)
        rows = ordered_map(read, jobs.values(), min(workers, len(jobs)), scheduler if jobs else None)
        for row, sha256 in zip(track(rows, "Reading", len(jobs)), jobs, strict=True):
            summary.computed += len(row.cells)
            if row.error:
                errors[sha256] = replace(row, sha256=sha256)
            else:
                done.add_new(replace(row, sha256=sha256))

        if target.look():  # the reviewer went on working meanwhile
            earlier = _open(target, form)
        filled = PackedRows(done.filled(row, errors.get(row.sha256)) for row in papers)
        table = PackedRows(map(summary.count, map(Duplicates().flag, earlier.carried_into(filled))))
        write_review(target, Review(earlier.form, table, reader.label))
    summary.earlier = earlier
    return summary


class _DoneCells:
    """The cells that need not be computed, kept on disk as one row a file, with each cell under its key."""

    def __init__(self, cache: Cache, form: Form, reader: ReaderSource, examples: Examples) -> None:
        self._cache, self._form, self._reader, self._examples = cache, form, reader, examples
        self._judged: dict[tuple[str, str], str] = {}

    def add_earlier(self, row: Row) -> None:
        """Keep the reader's part of the row's cells. A cell with a verdict is done, whatever has changed since."""
        cells = {name: cell for name, cell in row.cells.items() if cell.key}
        self._judged |= {(row.sha256, name): cell.key for name, cell in cells.items() if cell.is_judged}
        self._add(row, {cell.key: _as_read(cell) for cell in cells.values()})

    def add_new(self, row: Row) -> None:
        """Keep a row that a worker made. Its reader's key may differ from ours, since it can cover files' times."""
        keys, label = self._keys(row.sha256), self._reader.label
        self._add(row, {keys[name]: replace(cell, key=keys[name], model=label) for name, cell in row.cells.items()})

    def missing(self, sha256: str) -> list[Field]:
        keys, known = self._keys(sha256), self._row(sha256).cells
        return [field for field in self._form.fields if keys[field.name] not in known]

    def filled(self, row: Row, failed: Row | None) -> Row:
        if row.error or failed:
            return replace(failed or row, source=row.source)
        known, keys = self._row(row.sha256), self._keys(row.sha256)
        return replace(known, source=row.source, cells={name: known.cells[key] for name, key in keys.items()})

    def _add(self, row: Row, cells: dict[str, Cell]) -> None:
        # The hash names a file, and may come from a table that someone else sent.
        if row.sha256.isalnum() and not row.error and cells.keys() - (known := self._row(row.sha256).cells).keys():
            self._cache.put(row.sha256, pack(replace(row, cells=known | cells, own={}), _NO_TABLE).encode())

    def _keys(self, sha256: str) -> dict[str, str]:
        return {
            field.name: self._judged.get((sha256, field.name))
            or cell_key(sha256, field, self._reader.key, self._examples)
            for field in self._form.fields
        }

    def _row(self, sha256: str) -> Row:
        stored = self._cache.get(sha256)
        return unpack(stored.decode()).rows[0] if stored else Row("")


def _as_read(cell: Cell) -> Cell:
    parts = {name: _as_read(part) for name, part in cell.parts.items()}
    return replace(cell.uncheck(), comment="", own={}, opinions={}, parts=parts)


def _open(out: ClaimedFile, form: Form) -> EarlierTable:
    with left_as_it_is():
        return EarlierTable(open_review(out, packed=True) if out.found else _NO_TABLE, form)


def _unread_row(path: Path) -> Row:
    try:
        return Row(source_of(path), sha256=file_hash(path))
    except OSError as error:
        return Row(source_of(path), error=describe(error))


def _read(
    choice: ReaderChoice, key: str, examples: Examples, files: Mapping[str, Path], job: tuple[Path, Sequence[Field]]
) -> Row:
    with _loading:
        reader = _load(choice, key)
    # A paper's warnings go into its row. Printed for hundreds of papers, they would bury the bar and the errors.
    papers, mute = logging.getLogger(read_paper.__module__), logging.Filter("nothing")
    papers.addFilter(mute)
    try:
        return read_row(*job, reader, examples, lambda sha256: _example_paper(files[sha256], sha256))
    finally:
        papers.removeFilter(mute)


@lru_cache(maxsize=200)
def _example_paper(path: Path, sha256: str) -> Paper:
    return read_paper(path)


@lru_cache(maxsize=1)
def _load(choice: ReaderChoice, key: str) -> Reader:
    """A cluster's worker outlives the run, so the key tells it when a name has come to mean other weights."""
    return Reader.from_pretrained(choice.name, endpoint=choice.endpoint, context_tokens=choice.context_tokens)
