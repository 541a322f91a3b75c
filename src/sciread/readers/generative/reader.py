"""A ranker and a generator."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from sciread.readers.generative.answering import answer_from
from sciread.readers.generative.engines import CrossEncoder, Generator
from sciread.readers.generative.features import PassageFeatures, passage_features
from sciread.readers.generative.index import PaperIndex, Search
from sciread.readers.generative.ranking import first_stage_scores, rerank, shortlist
from sciread.readers.generative.weights import Weights
from sciread.records import UNANSWERABLE, Answer, Paper, Passage, Query

_PAPERS_KEPT = 4


class GenerativeReader:
    """It gives every perspective the same answer, and has no confidence. Threads may share it."""

    def __init__(
        self, weights: Weights, reranker: CrossEncoder | None = None, generator: Generator | None = None
    ) -> None:
        self._weights = weights
        self._reranker = reranker or CrossEncoder(weights.settings.reranker, weights.reranker_adapter)
        self._generator = generator or Generator(weights.settings.generator, weights.adapter)
        self._indexed = lru_cache(_PAPERS_KEPT)(self._index)

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        return [self.ask(paper, query.text) for query in queries]

    def ask(self, paper: Paper, question: str) -> Answer:
        if not (passages := tuple(paper.passages())):
            return Answer(UNANSWERABLE, False, [])
        index, own = self._indexed(paper.title, paper.abstract, passages)
        search, weights = Search(index, " ".join(question.split())), self._weights
        found = shortlist(search, first_stage_scores(search, own, weights), self._reranker, weights.settings.candidates)
        return answer_from(rerank(found, weights.arrays["second_stage"]), self._generator, weights)

    def _index(self, title: str, abstract: str, passages: tuple[Passage, ...]) -> tuple[PaperIndex, PassageFeatures]:
        index = PaperIndex(title, abstract, passages)
        return index, passage_features(index, self._weights.passage_words)


def load_reader(folder: Path) -> GenerativeReader:
    return GenerativeReader(Weights.load(folder))
