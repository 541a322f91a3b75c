"""Labelling whole exports: read, flag duplicates, label in batches here or on workers, and write."""

import os
import pickle
import re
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
from sciread.citations.exports import EXPORT_SUFFIXES, Content, Export, Notice, ReadOptions, Record
from sciread.citations.exports.several import Chosen, Piped, checked_records, count_tables, open_exports
from sciread.errors import SciReadError
from sciread.moves.labeler import MoveLabeler
from sciread.moves.paragraphs import continues
from sciread.records import LabelledSentence
from sciread.review.screening.carrying import EarlierScreening
from sciread.review.screening.decisions import decision_counts
from sciread.review.screening.output import SHEETS, is_labelled, output_format, write_labelled
from sciread.review.screening.result import Labelled, Run
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.outputs import claim_file
from sciread.runtime.progress import track
from sciread.runtime.workers import ordered_map, usable_cores
from sciread.sheets.cells import text_size
from sciread.text.move_notes import name_notes

UNITS = ("paragraph", "line", "file")
DUPLICATES = ("flag", "drop", "ignore")
_BATCH_RECORDS, _BATCH_CHARACTERS = 256, 1_000_000
_WORTH_WORKERS = 10_000
_OUR_OTHER_SHEETS = re.compile(r'Left out (?:sheet "(?:PRISMA|about|Agreement)", )+where')


@dataclass(slots=True)
class Summary:
    """What a run wrote. `counts` is None unless it looked for duplicates; `first` is the first labelled abstract.

    `stages` are the numbers for a PRISMA diagram. `kept` counts the records that no input has, and that stay for the
    sake of what was typed beside them.
    """

    records: int = 0
    without_abstract: int = 0
    sentences: int = 0
    notices: list[Notice] = field(default_factory=list)
    counts: Counts | None = None
    first: Labelled | None = None
    stages: list[tuple[str, int]] = field(default_factory=list)
    kept: int = 0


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
    what the output calls the model. Decisions in `out`, or in a screened sheet among the inputs, follow their records.
    """
    kind = output_format(out, format)
    for setting, value, allowed in (("one_per", one_per, UNITS), ("duplicates", duplicates or "flag", DUPLICATES)):
        if value not in allowed:
            raise SciReadError(f"{setting} is one of {', '.join(allowed)}, not {value!r}")
    options, summary = ReadOptions(column, encoding, one_per, continues, sheet), Summary()
    is_own = partial(is_labelled, kind=kind)
    with ExitStack() as stack:
        exports = open_exports(_sources(inputs, out), options, stack)
        target = stack.enter_context(claim_file(out, "a file of abstracts", is_own)) if out else None
        model = labeler if isinstance(labeler, MoveLabeler) else MoveLabeler.from_pretrained(labeler)
        earlier = EarlierScreening(exports, model.labels)
        if target and target.found and kind in SHEETS:
            earlier.read(target, column)
        records: Iterable[Record] = earlier.without_ours(checked_records(exports, limit))
        found: dict[int, Duplicate] = {}
        seeks_copies = duplicates != "ignore" and bool(duplicates or earlier.has_flags or count_tables(exports) > 1)
        if seeks_copies or earlier.is_needed:
            # A later copy may have the abstract that the first lacks, so all are read before any is written.
            records = spool = _Spool(stack.enter_context(TemporaryFile()), track(records, "Reading"))
            earlier.find_in(spool, spool.count)
            spool.extend(kept := earlier.kept)
            exports += [Export(kept[0].source, lambda _: iter(kept), lambda: [kept[0].columns])] if kept else []
            found, summary.counts = find_duplicates(spool) if seeks_copies else ({}, None)
            earlier.share_among(found, dropping=duplicates == "drop")
            screened = (entries for number, entries in earlier.entries.items() if number not in found)
            summary.stages = _stages(summary.counts, decision_counts(screened, spool.count - len(found)), spool.count)
        possible = summary.counts.possible if summary.counts else {}
        results = (
            Labelled(number, record, [], found.get(number), possible.get(number), earlier.typed_beside(number))
            for number, record in enumerate(records, 1)
        )
        wanted = (result for result in results if not (duplicates == "drop" and result.duplicate))
        workers = workers or _workers_for(labeler, summary.counts)
        if workers > 1 or scheduler:
            task = partial(_label_on_worker, _model_name(labeler), uuid.uuid4().hex)
        else:
            task = partial(model.label)
        waiting: deque[list[Labelled]] = deque()  # only the texts travel to the workers
        texts = _texts(_batches(wanted), waiting)
        labelled = _filled(stack.enter_context(closing(ordered_map(task, texts, workers, scheduler))), waiting, summary)
        own = earlier.own if earlier.own or any(earlier.entries.values()) else None
        name = model_name or _shown_name(labeler)
        run = Run(model.labels, exports, name, summary.counts, summary.stages, own, earlier.from_exports)
        write_labelled(labelled if out is None else track(labelled, "Labelling"), run, target, kind)
    summary.kept = len(earlier.kept)
    notices = (notice for export in exports for notice in export.notices)
    summary.notices = [notice for notice in notices if not _OUR_OTHER_SHEETS.search(notice.text)]
    return summary


def _sources(inputs: Sequence[StrPath | Piped | Chosen], out: StrPath | None) -> list[Path | Piped | Chosen]:
    found: dict[object, Path | Piped | Chosen] = {}
    for given in inputs:
        if isinstance(given, Piped | Chosen):
            found[given] = given
            continue
        for path in find_files([given], EXPORT_SUFFIXES):
            if out is not None and path.is_file() and Path(out).exists() and path.samefile(out):
                raise SciReadError(f"{out} is also an input, which is never overwritten; choose another output")
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _workers_for(labeler: MoveLabeler | StrPath | None, counts: Counts | None) -> int:
    """The packaged model takes about as long as writing a workbook, so the two can share two cores."""
    is_long = counts is not None and counts.identified >= _WORTH_WORKERS
    return min(usable_cores(), 2) if is_long and labeler in (None, "default") else 1


def _stages(counts: Counts | None, decisions: list[tuple[str, int]], records: int) -> list[tuple[str, int]]:
    if counts and counts.comparable:
        return [*counts.rows(), *decisions]
    return [("Records identified", records), *decisions] if decisions else []


class _Spool:
    """Records that wait on disk, and can be read again and again."""

    def __init__(self, file: IO[bytes], records: Iterable[Record]) -> None:
        self._file, self.count = file, 0
        self.extend(records)

    def extend(self, records: Iterable[Record]) -> None:
        self._file.seek(0, os.SEEK_END)
        for record in records:
            pickle.dump(record, self._file)
            self.count += 1

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self.count))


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
