"""A paper cut into pieces of a few sentences, each of which knows its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from sciread.readers.ranking.abbreviations import Abbreviations
from sciread.readers.ranking.bm25 import BM25, terms
from sciread.records import Paper, Passage
from sciread.text.sentences import split_sentences

Span = tuple[int, int]
CELL_BREAK = " | "
PIECE_CHARACTERS = 420
# Text without full stops, such as a flattened table, is cut into lengths that a model can take.
_LENGTH = re.compile(r"\S(?:.{0,698}\S(?=\s|\Z)|\S{0,699})", re.DOTALL)
_HEADING_CHARACTERS = 110


@dataclass(frozen=True, slots=True)
class Piece:
    """The characters from `start` to `end` of the passage with the number `passage`."""

    passage: int
    start: int
    end: int
    heading: str


class Document:
    """A paper's title and passages, ready to be searched. It never changes, so threads may share it."""

    def __init__(self, passages: list[Passage]) -> None:
        self.passages = passages
        self.sentences = [_cells(one.text) if is_row(one) else sentence_spans(one.text) for one in passages]
        self.pieces = [piece for number in range(len(passages)) for piece in self._cut(number)]

    @property
    def has_title(self) -> bool:
        """Whether the first passage is the title."""
        return self.passages[0].section == "Title"

    def text(self, piece: Piece) -> str:
        return self.passages[piece.passage].text[piece.start : piece.end]

    def headed(self, piece: Piece) -> str:
        """Return the piece as the rankers read it."""
        return f"{piece.heading}: {self.text(piece)}" if piece.heading else self.text(piece)

    def word_scores(self, question: str) -> np.ndarray:
        """Return each piece's BM25 score, on a scale on which a few rare words give about 1."""
        return np.log1p(self._words.scores(terms(question))) / 2

    def coverage(self, question: str, text: str) -> tuple[float, float]:
        """Return the shares of the question's words, by rarity, that stand in this text and anywhere in the paper."""
        asked, own = {term: self._words.idf(term) for term in terms(question)}, set(terms(text))
        own.update(self.abbreviations.other_spellings(own))
        whole = max(sum(asked.values()), 1e-9)
        in_paper = sum(weight for term, weight in asked.items() if self._words.holders(term))
        return sum(weight for term, weight in asked.items() if term in own) / whole, in_paper / whole

    def sentences_at(self, passage: int, start: int, end: int) -> Span:
        """Return the span of the whole sentences, or the whole row, in which these characters stand."""
        if is_row(self.passages[passage]):
            return 0, len(self.passages[passage].text)
        touched = [span for span in self.sentences[passage] if span[0] < end and start < span[1]] or [(start, end)]
        return min(touched[0][0], start), max(touched[-1][1], end)

    @cached_property
    def abbreviations(self) -> Abbreviations:
        return Abbreviations(passage.text for passage in self.passages)

    @cached_property
    def _words(self) -> BM25:
        return BM25([terms(self.headed(piece)) for piece in self.pieces])

    def _cut(self, number: int) -> Iterator[Piece]:
        passage, spans = self.passages[number], self.sentences[number]
        heading = passage.table.caption or passage.section if passage.table else _last_headings(passage.section)
        heading, first = heading[:_HEADING_CHARACTERS], 0
        for last, (_, end) in enumerate(spans):
            if last + 1 == len(spans) or spans[last + 1][1] - spans[first][0] > PIECE_CHARACTERS:
                # The later pieces of a wide row would not say which row they are from.
                row = f", {passage.text[: spans[0][1]][:_HEADING_CHARACTERS]}" if first and is_row(passage) else ""
                yield Piece(number, spans[first][0], end, heading + row)
                first = last + 1


def passages_of(paper: Paper) -> list[Passage]:
    """Return the title as a passage, and then the paper's passages."""
    passages = list(paper.passages())
    page = 1 if any(passage.page == 1 for passage in passages) else None
    return [Passage(paper.title, "Title", page), *passages] if paper.title.strip() else passages


def is_row(passage: Passage) -> bool:
    return passage.row is not None


def sentence_spans(text: str) -> list[Span]:
    """Return where each sentence starts and ends."""
    spans, end = [], 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        spans += _lengths(text, start, end)
    return spans


def _cells(text: str) -> list[Span]:
    breaks = [-len(CELL_BREAK), *(found.start() for found in re.finditer(re.escape(CELL_BREAK), text)), len(text)]
    return [span for start, end in pairwise(breaks) for span in _lengths(text, start + len(CELL_BREAK), end)]


def _lengths(text: str, start: int, end: int) -> list[Span]:
    return [found.span() for found in _LENGTH.finditer(text, start, end)]


def _last_headings(section: str) -> str:
    """Keep the outermost heading, which tells methods from discussion, and the innermost."""
    path = [part.strip() for part in re.split(r" > | ::: ", section)]
    return " > ".join(dict.fromkeys([path[0][:40], path[-1]] if len(path) > 1 else path))
