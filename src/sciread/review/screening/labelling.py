"""Labelling whole exports: read, flag duplicates, label in batches here or on workers, and write."""

import logging
import pickle
import uuid
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from sciread.citations.duplicates import Counts, Duplicate, find_duplicates
from sciread.citations.exports import EXPORT_SUFFIXES, Content, Notice, ReadOptions, Record
from sciread.citations.exports.several import Chosen, Piped, checked_records, count_tables, open_exports
from sciread.errors import SciReadError
from sciread.moves.labeler import MoveLabeler
from sciread.moves.paragraphs import continues
from sciread.records import LabelledSentence
from sciread.review.screening import Labelled, Run, output_format, write_labelled
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.progress import track
from sciread.runtime.workers import ordered_map, usable_cores
from sciread.sheets.cells import text_size
from sciread.text.move_notes import name_notes

log = logging.getLogger(__name__)

UNITS = ("paragraph", "line", "file")
DUPLICATES = ("flag", "drop", "ignore")
_BATCH_RECORDS, _BATCH_CHARACTERS = 256, 1_000_000
_WORTH_WORKERS = 10_000


@dataclass(slots=True)
class Summary:
    """What a run wrote. `counts` is None unless it looked for duplicates; `first` is the first labelled abstract."""

    records: int = 0
    without_abstract: int = 0
    sentences: int = 0
    notices: list[Notice] = field(default_factory=list)
    counts: Counts | None = None
    first: Labelled | None = None


def label_files(
    inputs: Sequence[StrPath | Piped | Chosen],
    out: StrPath | None,
    labeler: MoveLabeler | StrPath | None = None,
    *,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    one_per: str = "paragraph",
    duplicates: str | None = None,
    format: str | None = None,
    model_name: str | None = None,
    limit: int | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
) -> Summary:
    """Label every record of these files, folders and globs, and write them in order to `out` or standard output.

    The ending of `out` picks the format. `duplicates` is "flag", "drop" or "ignore"; by default they are flagged if
    there are several exports or worksheets. More than `limit` records are refused. Workers load the model themselves,
    so with them `labeler` must be a model's name or folder; None takes two if that is known to pay. `model_name` is
    what the output calls the model.
    """
    kind = output_format(out, format)
    for flag, value, allowed in (("one-per", one_per, UNITS), ("duplicates", duplicates or "flag", DUPLICATES)):
        if value not in allowed:
            raise SciReadError(f"--{flag} is one of {', '.join(allowed)}, not {value!r}")
    options, summary = ReadOptions(column, encoding, one_per, continues, sheet), Summary()
    with ExitStack() as stack:
        exports = open_exports(_sources(inputs, out), options, stack)
        model = labeler if isinstance(labeler, MoveLabeler) else MoveLabeler.from_pretrained(labeler)
        records = checked_records(exports, limit)
        found: dict[int, Duplicate] = {}
        if duplicates != "ignore" and (duplicates or count_tables(exports) > 1):
            # A later copy may have the abstract that the first lacks, so all are read before any is written.
            spool = stack.enter_context(TemporaryFile())
            found, summary.counts = find_duplicates(_saved(records, spool))
            records = _restored(spool, summary.counts.identified)
        possible = summary.counts.possible if summary.counts else {}
        results = (Labelled(n, record, [], found.get(n), possible.get(n)) for n, record in enumerate(records, 1))
        wanted = (result for result in results if not (duplicates == "drop" and result.duplicate))
        workers = workers or _workers_for(labeler, summary.counts)
        if workers > 1 or scheduler:
            task = partial(_label_on_worker, _model_name(labeler), uuid.uuid4().hex)
        else:
            task = partial(model.label)
        waiting: deque[list[Labelled]] = deque()  # only the texts travel to the workers
        texts = _texts(_batches(wanted), waiting)
        labelled = _filled(stack.enter_context(closing(ordered_map(task, texts, workers, scheduler))), waiting, summary)
        run = Run(model.labels, exports, model_name or _shown_name(labeler), summary.counts)
        write_labelled(labelled if out is None else track(labelled, "Labelling"), run, out, kind)
    summary.notices = [notice for export in exports for notice in export.notices]
    for notice in summary.notices:
        log.log(logging.WARNING if notice.is_warning else logging.INFO, "%s", notice)
    return summary


def _sources(inputs: Sequence[StrPath | Piped | Chosen], out: StrPath | None) -> list[Path | Piped | Chosen]:
    found: dict[object, Path | Piped | Chosen] = {}
    for given in inputs:
        if isinstance(given, Piped | Chosen):
            found[given] = given
            continue
        for path in find_files([given], EXPORT_SUFFIXES):
            if out is not None and path.is_file() and Path(out).exists() and path.samefile(out):
                raise SciReadError(f"{out} is also an input, which is never overwritten; choose another --out")
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _workers_for(labeler: MoveLabeler | StrPath | None, counts: Counts | None) -> int:
    """The packaged model takes about as long as writing a workbook, so the two can share two cores."""
    is_long = counts is not None and counts.identified >= _WORTH_WORKERS
    return min(usable_cores(), 2) if is_long and labeler in (None, "default") else 1


def _saved(records: Iterable[Record], spool: IO[bytes]) -> Iterator[Record]:
    for record in track(records, "Reading"):
        pickle.dump(record, spool)
        yield record


def _restored(spool: IO[bytes], count: int) -> Iterator[Record]:
    spool.seek(0)
    return (pickle.load(spool) for _ in range(count))


def _batches(results: Iterable[Labelled]) -> Iterator[list[Labelled]]:
    """Batches start small, so that the first results show at once."""
    batch: list[Labelled] = []
    wanted, size = 1, 0
    for result in results:
        batch.append(result)
        size += text_size(result.record.values)
        if len(batch) == wanted or size > _BATCH_CHARACTERS:
            yield batch
            batch, wanted, size = [], min(4 * wanted, _BATCH_RECORDS), 0
    if batch:
        yield batch


def _texts(batches: Iterable[list[Labelled]], waiting: deque[list[Labelled]]) -> Iterator[list[Content]]:
    for batch in batches:
        waiting.append(batch)
        yield [result.record.abstract for result in batch]


def _filled(
    labelled: Iterable[list[list[LabelledSentence]]], waiting: deque[list[Labelled]], summary: Summary
) -> Iterator[Labelled]:
    for batch in labelled:
        for result, sentences in zip(waiting.popleft(), batch, strict=True):
            result.sentences = name_notes(sentences)
            summary.records += 1
            summary.without_abstract += not sentences
            summary.sentences += len(sentences)
            summary.first = summary.first or (result if sentences else None)
            yield result


def _shown_name(labeler: MoveLabeler | StrPath | None) -> str | None:
    """A folder's own name: its whole path is nothing to put in a file that gets shared."""
    if isinstance(labeler, MoveLabeler):
        return None
    name = _model_name(labeler)
    return Path(name).name if Path(name).is_absolute() else name


def _model_name(labeler: MoveLabeler | StrPath | None) -> str:
    if isinstance(labeler, MoveLabeler):
        raise TypeError("workers load the model themselves: pass its name or folder, not a MoveLabeler")
    if labeler is None or labeler == "default":
        return "default"
    folder = Path(labeler).expanduser()  # a cluster's workers have their own working folder
    return str(folder.resolve() if folder.is_dir() else labeler)


def _label_on_worker(model: str, run: str, abstracts: list[Content]) -> list[list[LabelledSentence]]:
    return _worker_labeler(model, run).label(abstracts)


@lru_cache(maxsize=2)
def _worker_labeler(model: str, run: str) -> MoveLabeler:
    """A cluster's workers outlive a run; keyed by `run`, they never serve a folder's older weights."""
    return MoveLabeler.from_pretrained(model)
