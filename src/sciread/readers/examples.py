"""Learning from a reviewer's examples, with no training step: what is like them gains on a reader's own scores."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sciread.readers.ranking.bm25 import BM25, terms, words
from sciread.readers.ranking.pieces import Document, passages_of
from sciread.readers.ranking.ranker import Index
from sciread.records import Passage, Query
from sciread.scoring.qasper import answer_words, words_f1

Embed = Callable[[list[str]], np.ndarray]
MOST_EXAMPLES = 10
# What it adds to a piece's score to be like the examples' pieces, in meaning and in words.
_MEANING, _WORDS = 4.0, 1.0
# What it adds to a quote's score to be like the examples in each of `Guide.likenesses`; see tune_examples.py.
QUOTE_WEIGHTS = np.array([1.6, 4.6, 2.4, 1.0, 0.4, 0.2, 1.4, 1.6])
# The reader's own view of how often papers are silent, and how many examples that view counts for.
_SILENT, _OWN_VIEW = 0.2, 3
_MOST_PLACES, _LONGEST_EMBEDDED = 12, 14


@dataclass(frozen=True)
class _Example:
    """An answer with the words before and after it, and the piece that holds it, if the paper has it word for word."""

    text: str
    before: str = ""
    after: str = ""
    piece: str = ""


class Guide:
    """What a query's examples say of its answer. Every score is in log-odds, and is 0 without examples."""

    def __init__(self, query: Query, embed: Embed) -> None:
        given = query.examples[-MOST_EXAMPLES:]
        stated = [(passages_of(paper), text.strip()) for paper, text in given if text and text.strip()]
        self._embed, self._examples = embed, _located(stated, query.text, embed)
        self._trust = len(stated) / (len(stated) + 2)
        silent = (len(given) - len(stated) + _OWN_VIEW * _SILENT) / (len(given) + _OWN_VIEW)
        self.absent = float(np.log(silent / (1 - silent) * (1 - _SILENT) / _SILENT)) if given else 0.0
        # The usual answer's words.
        self.length = int(np.median([len(words(one.text)) for one in self._examples] or [0]))

    def piece_scores(self, index: Index) -> np.ndarray | float:
        """Return how like each piece of a paper is to those that hold the examples."""
        pieces, document = [one.piece for one in self._examples if one.piece], index.document
        if not pieces:
            return 0.0
        vectors = np.add.reduceat(index.vectors, index.starts)
        meaning = vectors @ _vectors(self._embed, pieces).mean(axis=0) / np.linalg.norm(vectors, axis=1)
        by_words = BM25([terms(document.headed(piece)) for piece in document.pieces])
        # Words that several examples share tell of the column, and the others of one paper.
        counts = Counter(term for piece in pieces for term in set(terms(piece)))
        shared = sum(
            ((count / len(pieces)) ** 2 * by_words.scores([term]) for term, count in counts.items()), 0 * meaning
        )
        return np.asarray(self._trust * (_MEANING * meaning + _WORDS * np.log1p(shared)))

    def quote_scores(self, document: Document, places: Sequence[tuple[int, int, int]]) -> np.ndarray | float:
        """Return how like the examples each quote is, given as its passage's number, its start and its end."""
        return self._trust * self.likenesses(document, places) @ QUOTE_WEIGHTS if self._examples and places else 0.0

    def likenesses(self, document: Document, places: Sequence[tuple[int, int, int]]) -> np.ndarray:
        """Return a row for each quote: its likeness in length, meaning, words, shape, and the words at its edges."""
        quotes = [_at(document.passages[number].text, start, end) for number, start, end in places]
        lengths = [np.log1p([len(words(one.text)) for one in own]) for own in (quotes, self._examples)]
        length = np.log(np.exp(-4 * (lengths[0][:, None] - lengths[1]) ** 2).mean(axis=1) + 0.02)
        own, taught = (np.array([_meaning(self._embed, one.text) for one in some]) for some in (quotes, self._examples))
        meaning = np.sort(own @ taught.T)[:, -3:].mean(axis=1)
        shared = [
            max(words_f1(answer_words(one.text), answer_words(other.text)) for other in self._examples)
            for one in quotes
        ]
        marks, examples = (np.array(list(map(_marks, some))) for some in (quotes, self._examples))
        return np.column_stack([length, meaning, shared, np.sqrt((marks[:, None] == examples).mean(axis=1))])

    def choice_scores(self, choices: Sequence[str]) -> np.ndarray:
        """Return what each choice gains by having been right before."""
        counts = Counter(one.text.casefold() for one in self._examples)
        return np.log1p([counts[choice.casefold()] / _OWN_VIEW for choice in choices])


def _located(stated: list[tuple[list[Passage], str]], question: str, embed: Embed) -> list[_Example]:
    """An answer may stand in many places. The one taken is nearest to the question and to the other examples."""
    found = [
        _places(tuple(one for one in passages if _part(text).search(one.text)), text, question)
        for passages, text in stated
    ]
    vectors = [_vectors(embed, [one.piece for one in places]) for places in found if places]
    centre = (_vector(embed, question) + np.mean([own.mean(axis=0) for own in vectors], axis=0)) if vectors else 0
    nearest = (int((own @ centre).argmax()) for own in vectors)
    return [
        places[next(nearest)] if places else _Example(text) for places, (_, text) in zip(found, stated, strict=True)
    ]


@lru_cache(1024)
def _places(passages: tuple[Passage, ...], text: str, question: str) -> list[_Example]:
    document, places = Document(list(passages)), []
    for number in np.argsort(-document.word_scores(question), kind="stable") if passages else ():
        if found := _part(text).search(piece := document.headed(document.pieces[number])):
            around = _at(piece, *found.span())
            places.append(_Example(text, around.before, around.after, piece))
    return places[:_MOST_PLACES]


def _part(text: str) -> re.Pattern[str]:
    """Return a pattern for the answer's words, or for the first part of an answer that is a list."""
    return re.compile(
        r"(?<![\w.])" + r"\s+".join(map(re.escape, text.split("; ")[0].split())) + r"(?!\w)", re.IGNORECASE
    )


def _at(text: str, start: int, end: int) -> _Example:
    before, after = (
        re.findall(r"\w+|\S", part.casefold()) for part in (text[max(start - 30, 0) : start], text[end : end + 30])
    )
    return _Example(text[start:end], "".join(before[-1:]), "".join(after[:1]))


def _marks(example: _Example) -> list[str]:
    """Return the answer's shape, such as "9a" for "120 women", its first and last words, and those beside it."""
    shape = "".join(
        "9" if word[0].isdigit() else "A" if word[0].isupper() else "a" for word in re.findall(r"\w+", example.text)
    )
    own = [re.sub(r"\d+", "9", word) for word in words(example.text)] or [""]
    return [re.sub(r"(.)\1+", r"\1", shape), own[0], own[-1], example.before, example.after]


def _meaning(embed: Embed, text: str) -> np.ndarray:
    """Quotes are many and share their words, so each word is embedded alone."""
    total = _vectors(embed, words(text)[:_LONGEST_EMBEDDED] or [text]).sum(axis=0)
    return np.asarray(total / np.linalg.norm(total))


def _vectors(embed: Embed, texts: list[str]) -> np.ndarray:
    return np.array([_vector(embed, text) for text in texts])


@lru_cache(8192)
def _vector(embed: Embed, text: str) -> np.ndarray:
    return np.asarray(embed([text])[0])
