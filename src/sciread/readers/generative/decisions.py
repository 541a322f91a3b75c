"""What kind of answer a question gets: yes or no, some words, or none."""

import re
from collections.abc import Mapping

import numpy as np

from sciread.readers.fast.polar import POLAR
from sciread.readers.generative.features import question_vector
from sciread.readers.generative.index import Search
from sciread.readers.generative.ranking import Ranking
from sciread.readers.generative.weights import Weights

IRRELEVANT_LOGIT, RELEVANT_LOGIT = -4.0, 0.0
SURE_MARGIN = 1.0
_REQUEST = re.compile(r"\b(?:can|could|would|will) you\b", re.IGNORECASE)
_CHOICE = re.compile(r"\bor\b(?! not?\b)", re.IGNORECASE)
_ANY = re.compile(r"\b(?:any|either)\b", re.IGNORECASE)


def is_polar(question: str) -> bool:
    """Whether yes or no answers it. "Can you list...?" and "Is it A or B?" only look so."""
    offers_a_choice = _CHOICE.search(question) and not _ANY.search(question)
    return bool(POLAR.match(question)) and not _REQUEST.search(question) and not offers_a_choice


def is_off_topic(ranking: Ranking, weights: Weights) -> bool:
    """Whether the question is about something else. Few of QASPER's are, so a fitted model cannot learn this.

    The paper lacks all of its terms; or half of them, including one that is not everyday research prose.
    """
    asked, missing = set(ranking.search.terms), _missing(ranking.search)
    specific = missing - weights.question_words.keys()
    foreign = specific - weights.passage_words.keys()
    lacking = (specific and missing == asked) or (foreign and 2 * len(missing) >= len(asked))
    return bool(lacking) and nothing_is_relevant(ranking)


def nothing_is_relevant(ranking: Ranking) -> bool:
    return bool(ranking.rows[:, 1].max() < IRRELEVANT_LOGIT)


def says_yes(ranking: Ranking, support: np.ndarray, margin: float, weights: Weights) -> bool:
    """The generator decides if it is sure of a relevant passage. That is rare in QASPER, so the fit distrusts it."""
    if abs(margin) > SURE_MARGIN and ranking.rows[:, 1].max() > RELEVANT_LOGIT:
        return margin > 0
    return probability(np.concatenate([[margin], support]), weights.arrays["yes"]) >= 0.5


def support_features(ranking: Ranking, question_words: Mapping[str, int]) -> np.ndarray:
    """How well the paper covers the question, then the question's words."""
    search, first_stage, logits = ranking.search, ranking.rows[:, 0], ranking.rows[:, 1]
    asked, missing = set(search.terms), _missing(search)
    nearest = [len(asked.intersection(search.index.terms[number])) for number in ranking.order[:3]]
    measures = [
        logits.max() / 4,
        ranking.probabilities @ logits / 4,
        ranking.probabilities[0],
        np.exp(first_stage.max()),
        2 * len(missing) / max(len(asked), 1),
        min(len(missing - question_words.keys()), 2),
        2 * max(nearest) / max(len(asked), 1),
        np.log1p(len(asked)),
        is_polar(search.question),
    ]
    return np.concatenate([measures, question_vector(search.question, question_words)])


def probability(features: np.ndarray, weights: np.ndarray) -> float:
    """A logistic model whose last weight is its intercept."""
    return float(np.exp(-np.logaddexp(0, -(features @ weights[:-1] + weights[-1]))))


def _missing(search: Search) -> set[str]:
    return {term for term in search.terms if not search.index.by_passage.holders(term)}
