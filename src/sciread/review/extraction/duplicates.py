"""Recognising a paper that is given twice: as the same file, or as a PDF and as XML."""

import heapq
import re
import zlib
from collections import Counter, defaultdict
from functools import lru_cache

from sciread.records import Paper
from sciread.review.extraction.records import Row

_RUN, _KEPT = 5, 64
# The share of two sketches that must agree. Papers with the same title need little more to be taken for one.
_ALIKE, _ALIKE_WITH_TITLE = 0.5, 0.1


def sketch_of(paper: Paper) -> str:
    """Return the lowest hashes of the paper's five-word runs, most of which two copies of a text share."""
    words = _words(" ".join(passage.text for passage in paper.passages()))
    hashes = {zlib.crc32(" ".join(words[at : at + _RUN]).encode()) for at in range(len(words) - _RUN + 1)}
    return "".join(f"{value:08x}" for value in heapq.nsmallest(_KEPT, hashes))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())


def is_same_paper(one: Row, other: Row) -> bool:
    """Whether two different files hold one paper, surely enough for a verdict on one to stand for the other."""
    if one.title and other.title and _letters(one.title) != _letters(other.title):
        return False
    first, second = (set(re.findall(".{8}", row.sketch)) for row in (one, other))
    if not (one.title and other.title):
        return len(first & second) >= _KEPT * _ALIKE
    is_too_short = min(len(first), len(second)) < _KEPT  # for its words to tell
    return len(first & second) >= _KEPT * _ALIKE_WITH_TITLE or (is_too_short and one.source == other.source)


@lru_cache(maxsize=10_000)
def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))


class Duplicates:
    """Remembers the rows that it has seen."""

    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._papers: list[tuple[str, str]] = []  # the source and the title's letters
        self._holders: defaultdict[str, list[int]] = defaultdict(list)

    def flag(self, row: Row) -> Row:
        """Set the row's `duplicate_of` to the source of the earlier row that it repeats, or to None."""
        hashes, title = re.findall(".{8}", row.sketch), _letters(row.title)
        shared = Counter(index for value in hashes for index in self._holders.get(value, ()))
        alike = (
            self._papers[index][0]
            for index, count in shared.most_common()
            if count >= _KEPT * (_ALIKE_WITH_TITLE if title and title == self._papers[index][1] else _ALIKE)
        )
        row.duplicate_of = None if row.error else self._files.get(row.sha256) or next(alike, None)
        if row.duplicate_of is None and not row.error:
            self._files[row.sha256] = row.source
            for value in hashes:
                self._holders[value].append(len(self._papers))
            self._papers.append((row.source, title))
        return row
