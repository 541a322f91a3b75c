"""The two ranking stages, as functions of a search and the weights."""

from dataclasses import dataclass

import numpy as np

from sciread.readers.generative import features
from sciread.readers.generative.engines import CrossEncoder
from sciread.readers.generative.index import Search
from sciread.readers.generative.prompts import candidate_text
from sciread.readers.generative.weights import Weights
from sciread.records import Evidence


@dataclass(frozen=True)
class Shortlist:
    """The first stage's order of all passages, and a row of the second stage's features for the leading ones.

    A row is the first stage's log-probability, the cross-encoder's logit, then the cross-encoder's states.
    """

    search: Search
    order: list[int]
    rows: np.ndarray


@dataclass(frozen=True)
class Ranking(Shortlist):
    """A shortlist whose leading passages are reordered, with the probability that each is the evidence."""

    probabilities: np.ndarray

    def leaders(self, ratio: float, most: int = 3) -> list[int]:
        """The best passage and those that are at least `ratio` times as likely."""
        return self.order[: min(most, int((self.probabilities >= ratio * self.probabilities[0]).sum()))]

    def evidence(self, place: int, highlight: str | None = None) -> Evidence:
        number = self.order[place]
        passage = self.search.index.passages[number]
        score = float(self.probabilities[place]) if place < len(self.probabilities) else 0.0
        highlight = highlight or self.search.best_sentence(number)
        start = passage.text.index(highlight)
        return passage.evidence(start, start + len(highlight), score)


def first_stage_scores(search: Search, own: features.PassageFeatures, weights: Weights) -> np.ndarray:
    wanted = features.question_vector(search.question, weights.question_words) @ weights.arrays["first_stage"]
    dense = np.hstack([own.shape, features.match_features(search, weights.question_words)])
    by_words = np.bincount(own.rows, own.values * wanted[own.columns], len(dense))
    return by_words + dense @ wanted[len(weights.passage_words) :]


def shortlist(search: Search, scores: np.ndarray, reranker: CrossEncoder, size: int) -> Shortlist:
    scores = _fair_to_unseen_kinds(search, scores, size)
    order = np.argsort(-scores, kind="stable").tolist()
    read = reranker.read(search.question, [candidate_text(search, number) for number in order[:size]])
    return Shortlist(search, order, np.column_stack([scores[order[:size]] - np.logaddexp.reduce(scores), read]))


def rerank(found: Shortlist, weights: np.ndarray) -> Ranking:
    scores = found.rows @ weights
    best = np.argsort(-scores, kind="stable")
    order = [found.order[place] for place in best] + found.order[len(best) :]
    return Ranking(found.search, order, found.rows[best], np.exp(scores[best] - np.logaddexp.reduce(scores)))


def _fair_to_unseen_kinds(search: Search, scores: np.ndarray, size: int) -> np.ndarray:
    """QASPER's text evidence is never an abstract or a caption, so the fitted weights are no guide to those."""
    index, scores = search.index, scores.astype(float)
    if index.has_abstract and len(scores) > 1:
        scores[0] = np.sort(scores[1:])[-size:][0] - 0.01
    best = scores.max()
    for holders in map(index.by_passage.holders, search.terms):
        if holders and all(number < index.has_abstract or index.passages[number].is_caption for number in holders):
            scores[holders[:2]] = best
    return scores
