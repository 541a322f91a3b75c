"""The fast reader's ranking of whole passages, for readers that bring a model of their own."""

from functools import cached_property

import numpy as np

from sciread.readers.fast.weights import PACKAGED, Weights
from sciread.readers.ranking.ranker import MAX_QUESTION, Ranker, Ranking
from sciread.records import Evidence, Paper
from sciread.runtime.keys import code_key, content_key, key_of

__all__ = ["MAX_QUESTION", "EvidenceRanker"]


class EvidenceRanker:
    """Its networks are loaded by the first ranking. Threads may share it."""

    @cached_property
    def key(self) -> str:
        """A key for all that a ranking depends on, apart from the paper and the question."""
        return key_of(content_key(PACKAGED), code_key(__name__))

    @cached_property
    def _ranker(self) -> Ranker:
        return Weights.packaged().ranker()

    def rank(self, paper: Paper, question: str) -> list[Evidence]:
        """Return every passage of `paper.passages()`, best first, with its best sentences highlighted.

        `score` is a probability within the shortlist, and 0 beyond it.
        """
        if (index := self._ranker.index(paper)) is None:
            return []
        return ranked_passages(self._ranker.rank(index, question))


def ranked_passages(ranking: Ranking) -> list[Evidence]:
    """Return every passage but the title, best first, with its best piece highlighted."""
    document = ranking.document
    shares = dict(enumerate(np.exp(ranking.scores - np.logaddexp.reduce(ranking.scores)).tolist()))
    found: dict[int, Evidence] = {}
    for place, piece in enumerate(document.pieces[number] for number in ranking.order):
        if piece.passage not in found:
            passage = document.passages[piece.passage]
            found[piece.passage] = passage.evidence(piece.start, piece.end, shares.get(place, 0.0))
    return [evidence for number, evidence in found.items() if number or not document.has_title]
