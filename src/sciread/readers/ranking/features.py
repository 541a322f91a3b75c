"""What can be told of a piece without a transformer: its words, shape and place, and how it meets the question."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from sciread.readers.ranking.bm25 import BM25, terms
from sciread.readers.ranking.pieces import Document, is_row

BUCKETS = 2**15
# QASPER has placeholders where papers have citations, references and formulae; both spellings count the same.
_MARKS = [
    re.compile(pattern)
    for pattern in (
        r"BIBREF\d|\[\d{1,3}[\],–-]|\b(?:19|20)\d\d[a-z]?[);]|et al\b",
        r"TABREF\d|\bTable \d",
        r"FIGREF\d|\bFig(?:ure|\.) \d",
        r"(?:INLINE|DISPLAY)FORM\d|[$=]",
        r"\b\d+\.\d",
        r"%",
        r"\b\d{2}",
        r"\b[Pp] ?[<=>]",
        r",",
        r"\(",
        r"\b[A-Z][a-z]*[A-Z]",
        r"[a-z,] [A-Z]",
        r"\b(?:[Ww]e|[Oo]ur|[Tt]h(?:is|e present|e current) (?:study|paper|work|trial))\b",
        r"\b(?:was|were) \w+ed\b",
        r"\b(?:may|might|could|should|ha(?:s|ve) been)\b",
    )
]
PLACEHOLDERS = frozenset(("inline", "displa", "bibref", "tabref", "figref", "secref"))


class PieceFeatures:
    """A document's features. `buckets` and `weights` hold each piece's hashed words, from its place in `starts`."""

    def __init__(self, document: Document) -> None:
        self._document, pieces = document, document.pieces
        self._terms = [terms(document.text(piece)) for piece in pieces]
        headings = [terms(piece.heading) for piece in pieces]
        self._passage = _runs([piece.passage for piece in pieces])
        self._section = _runs([document.passages[piece.passage].section for piece in pieces])
        self._announces = np.array([document.text(piece).endswith(":") for piece in pieces])
        self._by_text, self._by_heading = BM25(self._terms), BM25(headings)
        self._by_pair = BM25([pairs(own) for own in self._terms])
        self._row_headings = [
            set(terms(passage.text[: document.sentences[piece.passage][0][1]])) if is_row(passage) else set()
            for piece, passage in ((piece, document.passages[piece.passage]) for piece in pieces)
        ]
        bags = list(map(_bag, self._terms, headings))
        self.buckets = np.array([bucket for bag in bags for bucket in bag], np.int64)
        self.weights = np.array([weight for bag in bags for weight in bag.values()], np.float32)
        self.starts = np.cumsum([0, *map(len, bags[:-1])])
        self.shape = self._shape()

    def matches(self, question: str) -> np.ndarray:
        """Return a row for each piece, of how it and its surroundings meet the question's words."""
        index, asked = self._by_text, list(dict.fromkeys(in_order := terms(question)))
        others = self._document.abbreviations.other_spellings(asked)
        own, spelt = index.scores(asked), index.scores([*asked, *others])
        covered, introduced, rarest = np.zeros((3, index.size))
        for term in asked:
            holders, weight = index.holders(term), index.idf(term)
            covered[holders] += weight
            introduced[holders[:2]] += weight
            rarest[holders] = np.maximum(rarest[holders], weight)
        relative, wanted = relative_to_best(spelt), {*asked, *others}
        scored = (own, spelt, self._by_pair.scores(pairs(in_order)), self._by_heading.scores(wanted))
        in_row = np.array([(len(row & wanted), len(row - wanted)) for row in self._row_headings])
        columns = [
            *(np.log1p(scores) for scores in scored),
            *map(relative_to_best, scored),
            *(sums / max(sum(map(index.idf, asked)), 1) for sums in (covered, introduced)),
            rarest / np.log(2 * index.size + 2),
            shifted(relative, 1),
            shifted(relative, -1),
            shifted(relative * self._announces, 1),
            _best_in(self._passage, relative),
            _best_in(self._section, relative),
            (np.bincount(self._section, relative) / np.bincount(self._section))[self._section],
            in_row[:, 0] / (in_row.sum(axis=1) + 1),
            np.log1p(in_row[:, 1]),
            np.full(index.size, np.log1p(len(asked)) / 2),
        ]
        return np.array(columns, np.float32).T

    def _shape(self) -> np.ndarray:
        document, size = self._document, len(self._terms)
        texts = list(map(document.text, document.pieces))
        passages = [document.passages[piece.passage] for piece in document.pieces]
        length, place = np.array(list(map(len, self._terms))), np.arange(size)
        columns = [
            np.log1p(length) / 3,
            length < 4,
            length < 10,
            *(np.maximum(0, 1 - 4 * abs(place / size - knot)) for knot in (0, 0.25, 0.5, 0.75, 1)),
            *(place == np.searchsorted(run, run) for run in (self._passage, self._section)),
            *(place == np.searchsorted(run, run, "right") - 1 for run in (self._passage, self._section)),
            *(np.log(np.minimum(np.bincount(run)[run], 20)) / 2 for run in (self._passage, self._section)),
            self._announces,
            shifted(self._announces, 1),
            [text[0].islower() for text in texts],
            list(map(is_row, passages)),
            [passage.is_caption for passage in passages],
            relative_to_best(self._by_text.scores(self._terms[0]) / (10 + length) ** 0.5),
            *(np.log1p([len(mark.findall(text)) for text in texts]) / 2 for mark in _MARKS),
        ]
        return np.array(columns, np.float32).T


def _bag(own: list[str], heading: list[str]) -> dict[int, float]:
    counts = Counter(term for term in own if term.isalpha() and term not in PLACEHOLDERS)
    bag = {_bucket(term): (count / max(counts.total(), 10)) ** 0.5 for term, count in counts.items()}
    return bag | {_bucket(f"#{term}"): 0.5 / max(len(heading), 1) ** 0.5 for term in heading or [""]}


def _bucket(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) % BUCKETS


def pairs(found: Iterable[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(found)]


def _runs(values: Sequence[object]) -> np.ndarray:
    """Number the runs of equal values."""
    return np.cumsum([False, *(before != value for before, value in pairwise(values))])


def _best_in(runs: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.maximum.reduceat(scores, np.flatnonzero(np.diff(runs, prepend=-1)))[runs]


def relative_to_best(scores: np.ndarray) -> np.ndarray:
    return scores / max(scores.max(), 1e-9)


def shifted(values: np.ndarray, step: int) -> np.ndarray:
    """Each piece gets the value of the one `step` before it."""
    return np.pad(values, 1)[1 - step :][: len(values)]
