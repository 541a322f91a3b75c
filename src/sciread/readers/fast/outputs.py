"""What the networks made of a question, in terms of the paper's sentences and the caller's choices."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sciread.readers.examples import Guide
from sciread.readers.fast.polar import is_negated
from sciread.readers.fast.window import ABSENT, CHOICE, EVIDENCE, NO, QUOTE, Window
from sciread.readers.ranking.pieces import Document
from sciread.readers.ranking.ranker import Ranking
from sciread.records import Evidence
from sciread.scoring.calibration import softmax
from sciread.scoring.qasper import answer_words

PARTS, ALTERNATIVES, _SHOWN = 4, 3, 3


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

    def touches(self, other: "Quote") -> bool:
        return self.passage == other.passage and self.start < other.end and other.start < self.end

    def repeats(self, other: "Quote") -> bool:
        """Whether the two stand in one place, or say much the same."""
        shared = (self.words & other.words).total()
        return self.touches(other) or 2 * shared > min(self.words.total(), other.words.total())


@dataclass(frozen=True)
class Reading:
    """What the networks made of one question: the ranking, the window of best pieces, and the outputs on that.

    For a yes or no question, `relations` has the judge's logits on the best sentence. `guide` has what the query's
    examples say.
    """

    ranking: Ranking
    window: Window
    outputs: np.ndarray
    relations: np.ndarray | None = None
    guide: Guide | None = None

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

    @property
    def absence(self) -> float:
        """The network's probability that the paper does not answer."""
        return float(softmax(self.outputs[0, QUOTE : NO + 1])[ABSENT - QUOTE])

    def silence(self, chance: float) -> float:
        """Return the chance that the paper is silent, once the examples are heard."""
        return float(sigmoid(np.array(logit(chance) + self.guide.absent))) if self.guide else chance

    def taught(self, quotes: list[Quote]) -> np.ndarray | float:
        """Return what each quote's score gains from the examples."""
        places = [(quote.passage, quote.start, quote.end) for quote in quotes]
        return self.guide.quote_scores(self.document, places) if self.guide else 0.0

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

    def support(self, quote: Quote) -> float:
        """Return the probability that the quote's place is evidence."""
        return max((one.probability for one in self.sentences if one.touches(quote)), default=0.0)

    def evidence(self, parts: list[Quote], least: float) -> list[Evidence]:
        """Return evidence for each part, and then the best sentence of each other passage that is likely enough."""
        passages, shown = self.document.passages, list(parts)
        for sentence in self.sentences:
            is_new = all(sentence.passage != other.passage for other in shown)
            if is_new and len(shown) < _SHOWN and (sentence.probability > least or not shown):
                shown.append(self.widened(sentence))
        return [passages[one.passage].evidence(one.start, one.end, self.support(one)) for one in shown]

    def in_sentences(self, parts: list[Quote], least: float) -> list[Quote]:
        """Return the whole sentences around the parts, and the other sentences that are likely enough as evidence."""
        further = [sentence for sentence in self.sentences if sentence.probability > least]
        whole: list[Quote] = []
        for sentence in map(self.widened, [*parts, *further]):
            if len(whole) < PARTS and not any(map(sentence.repeats, whole)):
                whole.append(sentence)
        return whole

    def tokens_of(self, quote: Quote) -> np.ndarray:
        return self.window.tokens_in(quote.passage, quote.start, quote.end)


def distinct(quotes: list[Quote]) -> list[Quote]:
    """Return the first few quotes that repeat no earlier one."""
    kept: list[Quote] = []
    for quote in quotes:
        if len(kept) < PARTS + ALTERNATIVES and not any(map(quote.repeats, kept)):
            kept.append(quote)
    return kept


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return float(np.log(probability / (1 - probability)))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))
