"""What the networks made of a question, in terms of the paper's sentences and the caller's choices."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sciread.readers.fast.polar import is_negated
from sciread.readers.fast.window import CHOICE, EVIDENCE, Window
from sciread.readers.ranking.pieces import Document
from sciread.readers.ranking.ranker import Ranking
from sciread.scoring.calibration import softmax
from sciread.scoring.qasper import answer_words


@dataclass(frozen=True)
class Quote:
    """Characters of a passage. `expected_f1` is the token F1 that they can expect as the answer."""

    passage: int
    start: int
    end: int
    text: str
    probability: float
    expected_f1: float = 0.0

    @cached_property
    def words(self) -> Counter[str]:
        return answer_words(self.text)

    def repeats(self, other: "Quote") -> bool:
        """Whether the two stand in one place, or say much the same."""
        if self.passage == other.passage and self.start < other.end and other.start < self.end:
            return True
        return 2 * (self.words & other.words).total() > min(self.words.total(), other.words.total())


@dataclass(frozen=True)
class Reading:
    """What the networks made of one question: the ranking, the window of best pieces, and the outputs on that.

    For a yes or no question, `relations` has the judge's logits on the best sentence.
    """

    ranking: Ranking
    window: Window
    outputs: np.ndarray
    relations: np.ndarray | None = None

    @property
    def document(self) -> Document:
        return self.ranking.document

    @cached_property
    def rank_shares(self) -> np.ndarray:
        """The ranker's log-probability for each token's piece."""
        shares, scores = np.full(len(self.outputs), -20.0), self.ranking.scores
        for number, share in zip(self.ranking.order, scores - np.logaddexp.reduce(scores), strict=False):
            piece = self.document.pieces[number]
            shares[self.window.tokens_in(piece.passage, piece.start, piece.end)] = share
        return shares

    @cached_property
    def sentences(self) -> list[Quote]:
        """Each sentence or cell that was read, with the probability that it is evidence, the likeliest first."""
        found = []
        for block in self.window.blocks:
            for start, end in self.document.sentences[block.passage]:
                if block.start <= start < block.end and len(tokens := self.window.tokens_in(block.passage, start, end)):
                    probability = float(sigmoid(self.outputs[tokens, EVIDENCE]).mean())
                    text = self.document.passages[block.passage].text[start:end]
                    found.append(Quote(block.passage, start, end, text, probability))
        return sorted(found, key=lambda sentence: -sentence.probability)

    def choice_probabilities(self) -> np.ndarray:
        return softmax(
            np.array([self.outputs[tokens, CHOICE].mean() if len(tokens) else -20.0 for tokens in self.window.choices])
        )

    def coverage(self, question: str, quote: Quote | None = None) -> tuple[float, float]:
        """Return how much of the question stands in the quote's sentence, or the best one, and in the whole paper."""
        quote = quote or next(iter(self.sentences), None)
        return self.document.coverage(question, self.widened(quote).text if quote else "")

    def features_of_yes(self, question: str) -> list[float]:
        """Return how far the best sentence bears the question's claim out, contradicts it, and negates it."""
        if self.relations is None:
            return [0.0, 0.0, 0.0]
        entailed, contradicted, _ = softmax(self.relations).tolist()
        sentence = self.widened(self.sentences[0]).text
        # The judge also finds contradictions in sentences on other matters, so a denial must be on this one.
        on_topic, _ = self.document.coverage(question, sentence)
        return [3 * entailed, 3 * contradicted * on_topic, 3 * is_negated(sentence, question) * on_topic]

    def widened(self, quote: Quote) -> Quote:
        """Return the whole sentences, or the whole row, in which the quote stands."""
        start, end = self.document.sentences_at(quote.passage, quote.start, quote.end)
        return replace(quote, start=start, end=end, text=self.document.passages[quote.passage].text[start:end])

    def tokens_of(self, quote: Quote) -> np.ndarray:
        return self.window.tokens_in(quote.passage, quote.start, quote.end)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))
