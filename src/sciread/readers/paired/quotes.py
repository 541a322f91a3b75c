"""Both readers' quotes as one set of candidates, with the features by which one is chosen."""

import re
from dataclasses import replace

import numpy as np

from sciread.readers.fast.candidates import Candidates, overlaps_of
from sciread.readers.fast.edges import numbers_in
from sciread.readers.fast.outputs import Quote, Reading, logit
from sciread.readers.fast.values import asks_for_count
from sciread.readers.paired.lists import asks_for_several, rest_of_list
from sciread.readers.paired.opinion import Opinion, document_quote
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import is_row
from sciread.records import Passage, Query

_FROM_FAST = 16
# The examples' scores were set against one reader's, and here they stand against the sum of two.
_TAUGHT = 1.5
_CITATION = re.compile(
    r"BIBREF\d|\[\d{1,3}(?:[,–-] ?\d{1,3})*\]|et al\b|[A-Z][\w-]+,? \(?(?:19|20)\d\d[a-z]?[);]|[a-z][.,]?\^\d"
    r"|\b[Pp](?:revious|rior) (?:stud|work|research)"
)
_OWN = re.compile(r"\b(?:we|our|here(?:in)?|th(?:is|e present|e current) (?:study|paper|work|trial|article))\b", re.I)
_BACKGROUND = re.compile(r"introduction|background|related|literature|discussion", re.I)


def joint_candidates(reading: Reading, query: Query, fast: list[Quote], opinion: Opinion) -> Candidates:
    """`fast` has the fast reader's quotes with their probabilities."""
    chances = dict[Quote, np.ndarray]()
    mass = sum(quote.probability for quote in opinion.quotes)
    small = sorted(fast, key=lambda quote: -quote.probability)[:_FROM_FAST] + [
        replace(one, probability=0) for one in fast[:1]
    ]
    for reader, quotes, total in ((0, small, 1.0), (1, opinion.quotes, mass)):
        for quote in quotes:
            for form, share in _forms(reading, query, quote, reader):
                chances.setdefault(form, np.zeros(2))[reader] += share * quote.probability / total
    if not chances:
        return Candidates([], {}, np.zeros((0, 0)))
    quotes, (by_small, by_large) = list(chances), np.array(list(chances.values())).T
    overlaps, sizes = overlaps_of(quotes), np.array([max(quote.words.total(), 1) for quote in quotes])
    holds = overlaps * (sizes[:, None] + sizes) / (2 * sizes)  # the share of each other quote's words that a quote has
    small_sure = 1 - reading.absence
    rows = [own_features(reading, query, quote) for quote in quotes]
    features = {name: np.array([row[name] for row in rows], float) for name in rows[0]} | {
        "small": np.log(by_small + 0.01) / 2,
        "large": np.log(by_large + 0.02) / 2,
        "small's F1": 2 * overlaps @ by_small,
        "large's F1": 2 * overlaps @ by_large,
        "holds small's": holds @ by_small,
        "holds large's": holds @ by_large,
        "small, if sure": np.log(by_small + 0.01) * (small_sure - 0.5),
        "large, if sure": np.log(by_large + 0.02) * (mass - 0.5),
    }
    return Candidates(quotes, features, overlaps, _TAUGHT * reading.taught(quotes))


def own_features(reading: Reading, query: Query, quote: Quote) -> dict[str, float]:
    """Return what can be said of a quote without knowing who proposed it."""
    sentence, (in_sentence, _) = reading.widened(quote), reading.coverage(query.text, quote)
    passage, is_count = reading.document.passages[quote.passage], asks_for_count(query.text)
    named = len(set(terms(query.text)) & set(terms(sentence.text)))
    return {
        "support": logit(reading.support(quote)) / 2,
        "rank": float(reading.rank_shares[reading.tokens_of(quote)].max(initial=-8)) / 4,
        "log length": float(np.log1p(quote.words.total())) - 2,
        "whole sentence": len(quote.text) >= len(sentence.text) - 1,
        "cell": is_row(passage),
        "question in the sentence": 2 * in_sentence,
        # A question that names what the sentence says may well be about the cited work.
        "others' work": _others_work(passage, sentence.text) * min(max(1.5 - named / 2, 0), 1),
        "abstract": passage.section in ("Title", "Abstract"),
        "wrong type": (is_count or query.kind == "number") and not numbers_in(quote.text, is_count),
    }


def _others_work(passage: Passage, sentence: str) -> float:
    """Return how likely it is that the sentence is no statement on this study."""
    if _OWN.search(sentence):
        return 0.0
    is_background = bool(_BACKGROUND.search(passage.section.partition(">")[0]))
    if passage.is_peripheral or (is_background and _CITATION.search(sentence)):
        return 1.0
    # In the methods, a citation is mostly for something that this study used.
    return 0.7 if is_background and _CITATION.search(passage.text) else 0.3 * bool(_CITATION.search(sentence))


def _forms(reading: Reading, query: Query, quote: Quote, reader: int) -> list[tuple[Quote, float]]:
    """Return the candidates that a reader's quote stands for, each with its share of that quote's probability."""
    document, passage = reading.document, quote.passage
    if query.kind == "number":
        spans = numbers_in(quote.text, asks_for_count(query.text)) or numbers_in(quote.text)
        places = [(quote.start + start, quote.start + end) for start, end in spans]
        return [
            (document_quote(document, passage, *place), 0.5 ** (at + 1) / (1 - 0.5 ** len(places)))
            for at, place in enumerate(places)
        ]
    plain = replace(quote, probability=0.0, expected_f1=0.0)
    if asks_for_several(query) and (end := rest_of_list(document, quote)) > quote.end:
        plain = document_quote(document, passage, quote.start, end)
    # The large model shortens what it quotes, so its whole sentence is a candidate too.
    return [(plain, 1.0), *[(reading.widened(plain), 0.0)] * reader]
