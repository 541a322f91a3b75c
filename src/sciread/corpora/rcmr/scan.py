"""The work on one file, which any worker can do: read, select and segment."""

import hashlib
import json
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sciread.citations.pubmed import Book, Deletion, Entry, read_entries
from sciread.citations.pubmed_skim import Outline, skim_entries
from sciread.corpora.rcmr.funnel import Fate
from sciread.corpora.rcmr.rct_text import MAX_ABSTRACT
from sciread.corpora.rcmr.selection import Sections, Selection, without_notices
from sciread.corpora.rcmr.sources import is_text_corpus, read_text_corpus
from sciread.corpora.split_names import split_of_file
from sciread.errors import InputError
from sciread.records import MOVES, SPLITS, Citation
from sciread.runtime.inputs import MB
from sciread.text.sentences import split_sentences

# An entry is 64 bits: the PMID, then 14 bits of version, then 8 of `Fate`. A deletion of version 0 is of all.
PMID_SHIFT, VERSION_SHIFT = 22, 8
# A key is 64 bits: a hash of the text, then 2 bits for a split that the file's name gave, plus one.
HASH_SHIFT = 2
MAX_KEPT = 1000 * MB
# Small files, which people may have edited, cost little to check in full.
SKIM_FROM = 4 * MB
# Between decompressions, single abstracts would be segmented on cold processor caches.
_BATCH = 100


@dataclass(frozen=True)
class ScanSettings:
    selection: Selection = field(default_factory=Selection)
    segmenter: str = "default"
    full_parse: bool = False


@dataclass(frozen=True)
class Scan:
    """An entry for each record and deletion, in file order; a key and a line of JSON for each entry that is kept."""

    entries: bytes
    keys: bytes
    rows: bytes


def scan_or_fault(settings: ScanSettings, path: Path) -> Scan | InputError:
    """Return the file's scan or its fault, so that the caller can go on with the next file."""
    try:
        return scan_file(settings, path)
    except InputError as error:
        return error


def scan_file(settings: ScanSettings, path: Path) -> Scan:
    if is_text_corpus(path):
        return _scan(
            path, read_text_corpus(path), settings.selection, lambda text: text.split("\n"), split_of_file(path)
        )
    entries: Iterable[Entry | Outline]
    if settings.full_parse or not path.is_file() or path.stat().st_size < SKIM_FROM:
        entries = read_entries(path)
    else:
        entries = skim_entries(path, partial(_rejection, settings.selection))
    return _scan(path, entries, settings.selection, partial(split_sentences, segmenter=settings.segmenter))


def _rejection(selection: Selection, headings: Sections) -> Fate | None:
    fate = selection.screen(headings)
    return None if fate is Fate.KEPT else fate


def _scan(
    path: Path,
    entries: Iterable[Entry | Outline],
    selection: Selection,
    segment: Callable[[str], list[str]],
    split: str | None = None,
) -> Scan:
    packed, keys, rows = array("Q"), array("Q"), bytearray()
    waiting: list[Citation] = []

    def write_waiting() -> None:
        keys.extend(_key(citation.sections, split) for citation in waiting)
        rows.extend(b"".join(_row(citation, selection.usable(citation.sections), segment) for citation in waiting))
        waiting.clear()

    for entry in entries:
        if isinstance(entry, Outline):
            fate = entry.reason
        elif isinstance(entry, Deletion | Book):
            fate = Fate.BOOK if isinstance(entry, Book) else Fate.NOTICE
        elif (fate := selection.judge(entry.sections)) is Fate.KEPT:
            _check_sizes(entry, len(rows), path)
            waiting.append(entry)
            if len(waiting) == _BATCH:
                write_waiting()
        packed.append(int(entry.pmid) << PMID_SHIFT | (entry.version or 0) << VERSION_SHIFT | fate)
    write_waiting()
    return Scan(packed.tobytes(), keys.tobytes(), bytes(rows))


def _check_sizes(citation: Citation, kept: int, path: Path) -> None:
    if sum(len(section.text) for section in citation.sections) > MAX_ABSTRACT:
        cause = f"the abstract is longer than the limit of {MAX_ABSTRACT // MB} MB"
        raise InputError(path, cause, f"PMID {citation.pmid}")
    if kept > MAX_KEPT:
        raise InputError(path, f"its kept abstracts pass the limit of {MAX_KEPT // MB:,} MB a file; split the file")


def _key(sections: Sections, split: str | None) -> int:
    """Hash an abstract's text, in a way that the selection, the segmenter, spacing and letter case do not change."""
    text = "".join(section.text for section in without_notices(sections))
    digest = hashlib.blake2b(text.encode().lower().translate(None, b" \t\n"), digest_size=8).digest()
    given = SPLITS.index(split) + 1 if split else 0
    return int.from_bytes(digest) >> HASH_SHIFT << HASH_SHIFT | given


def _row(citation: Citation, sections: Sections, segment: Callable[[str], list[str]]) -> bytes:
    sentences: list[str] = []
    labels: list[int] = []
    for section in sections:
        found = segment(section.text)
        sentences += found
        labels += [MOVES.index(section.category)] * len(found)
    row = {"pmid": citation.pmid, "title": citation.title, "year": citation.year, "is_rct": citation.is_rct}
    return json.dumps({**row, "sentences": sentences, "labels": labels}).encode() + b"\n"
