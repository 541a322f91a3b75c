"""Examples with their papers, in the mixture and with the wrong pieces that the networks are taught."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self, TypeVar

import numpy as np

from fast_reader.examples.example import Example, Study, overlaps
from sciread.readers.ranking.pieces import Document, Piece

T = TypeVar("T")
# For each of a paper's questions, the pieces' log-probabilities under a ranker that has not seen that paper.
Guesses = Mapping[str, np.ndarray]
# Rules make far more examples than people do, but each teaches less.
_SHARES = {
    "qasper": 27,
    "model labels": 14,
    "effects": 12,
    "facts": 9,
    "effects reworded": 8,
    "patterns": 7,
    "tables": 9,
    "covid": 6,
}
_OTHER_SHARE = 2
# Headings are sometimes hidden, since PDFs lose them and many papers have none that tell.
_WITHOUT_HEADINGS = 0.2


@dataclass(frozen=True)
class Case:
    """`guess` has a score for each piece, on the scale of a log-probability."""

    document: Document
    example: Example
    guess: np.ndarray

    @classmethod
    def by_words(cls, document: Document, example: Example) -> Self:
        return cls(document, example, 6 * document.word_scores(example.question))

    def pieces(self, random: Random) -> tuple[list[Piece], list[Piece]]:
        """Return the pieces that answer and those that do not, each roughly in the order of the guess."""
        pieces, places = self.document.pieces, self.example.places
        ranked = [pieces[number] for number in np.argsort(-self.guess - [random.gauss(0, 0.5) for _ in pieces])]
        wrong = [piece for piece in ranked if not overlaps(piece, [*places, *self.example.hidden])]
        return [piece for piece in ranked if overlaps(piece, places)], wrong


def cases_of(studies: list[Study], guesses: list[Guesses]) -> list[Case]:
    papers = zip(studies, guesses, strict=True)
    return [Case(study.document, one, own[one.question]) for study, own in papers for one in study.examples]


def veiled(document: Document, pieces: Sequence[Piece], random: Random) -> list[Piece]:
    """Return the pieces, sometimes with no headings but those of tables."""
    if random.random() > _WITHOUT_HEADINGS:
        return list(pieces)
    return [piece if document.passages[piece.passage].table else replace(piece, heading="") for piece in pieces]


def mixed(cases: Sequence[Case], size: int, steps: int) -> list[list[Case]]:
    """Return a group of cases for each step, in which each source has its share."""
    by_source: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        by_source[case.example.source].append(case)
    shares = {source: _SHARES.get(source, _OTHER_SHARE) for source in by_source}
    counts = {source: -(-share * size * steps // sum(shares.values())) for source, share in shares.items()}
    return drawn([case for source, own in by_source.items() for case in drawn(own, counts[source], 1)[0]], size, steps)


def drawn(items: Sequence[T], size: int, steps: int) -> list[list[T]]:
    """Return a group of items for each step, in a seeded order. No item comes again until all have come."""
    random, count = Random(0), size * steps
    order = [one for _ in range(0, count, len(items)) for one in random.sample(items, len(items))]
    return [order[step * size : (step + 1) * size] for step in range(steps)]
