"""The quotes that might answer, and the choice among them.

The network knows roughly where the answer is. A small linear model over each quote's features settles where it starts
and ends, and which of a row's cells it is.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from sciread.readers.fast.cells import CELL_FEATURES, cell_features
from sciread.readers.fast.edges import NUMERAL, whole_quote
from sciread.readers.fast.outputs import Quote, Reading
from sciread.readers.fast.values import value_features
from sciread.readers.fast.window import END, EVIDENCE, START
from sciread.readers.ranking.bm25 import STOP_WORDS, terms, words
from sciread.readers.ranking.pieces import is_row
from sciread.scoring.calibration import softmax

_LONGEST, _LONGEST_NUMBER, _SPANS, _NEAR = 110, 7, 45, 60
# Spans are drawn twice, the second time with this cost a token, so that short ones are among them.
_TOKEN_COSTS = (0.0, 0.15)


@dataclass(frozen=True)
class Candidates:
    """`features` has, under each name, a value for each quote. `overlaps` has the token F1 of each pair of quotes.

    `taught` is what each quote's score gains from the query's examples.
    """

    quotes: list[Quote]
    features: dict[str, np.ndarray]
    overlaps: np.ndarray
    taught: np.ndarray | float = 0.0

    def ranked(self, weights: Mapping[str, float], numeric: bool = False) -> list[Quote]:
        """Return the quotes, the highest expected F1 first. With `numeric`, only the short ones that hold a number."""
        if not self.quotes:
            return []
        chances = softmax(sum((weights.get(name, 0) * values for name, values in self.features.items()), self.taught))
        # The likeliest quote is often not the safest: many others may agree on a slightly different one.
        expected = (self.overlaps * chances).sum(axis=1)
        scored = [
            replace(quote, probability=float(chance), expected_f1=float(expected_f1))
            for quote, chance, expected_f1 in zip(self.quotes, chances, expected, strict=True)
            if not numeric or (NUMERAL.search(quote.text) and quote.words.total() <= _LONGEST_NUMBER)
        ]
        return sorted(scored, key=lambda quote: (-round(quote.expected_f1, 6), -quote.probability))


def candidates_of(reading: Reading, question: str) -> Candidates:
    found = dict.fromkeys((at[0], *whole_quote(reading.document, *at)) for at in _places(reading))
    quotes = [Quote(*at, reading.document.passages[at[0]].text[at[1] : at[2]], 0.0) for at in found]
    quotes = [quote for quote in quotes if any(map(str.isalnum, quote.text)) and len(reading.tokens_of(quote))]
    if not quotes:
        return Candidates([], {}, np.zeros((0, 0)))
    document, asked = reading.document, set(terms(question))
    asked.update(document.abbreviations.other_spellings(asked))
    read_rows = {quote.passage for quote in quotes if is_row(document.passages[quote.passage])}
    cells = {number: cell_features(document, number, question, asked) for number in read_rows}
    rows = [
        _pointing(reading, one) | _shape(reading, one) | _fit(reading, one, question, asked) | _in_cell(one, cells)
        for one in quotes
    ]
    features = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
    # How long an answer should be depends on the question, of which the network's own favourites tell.
    pointed = softmax(features["start"] + features["end"])
    for kind in ("opens with a number", "whole sentence"):
        share = pointed @ features[kind]
        features |= {f"{name}, if {kind}": share * features[name] for name in ("log length", kind)}
    return Candidates(quotes, features, overlaps_of(quotes), reading.taught(quotes))


def overlaps_of(quotes: list[Quote]) -> np.ndarray:
    vocabulary = dict.fromkeys(word for quote in quotes for word in quote.words)
    counts = np.array([[quote.words.get(word, 0) for word in vocabulary] for quote in quotes], np.int16)
    sizes = counts.sum(axis=1)
    shared = np.minimum(counts[:, None], counts[None]).sum(axis=2)
    return 2 * shared / np.maximum(sizes[:, None] + sizes, 1)


def _places(reading: Reading) -> Iterator[tuple[int, int, int]]:
    """Return each sentence and cell that was read, and the likeliest spans within them."""
    spans, position = reading.window.spans, np.arange(len(reading.outputs))
    sentence_of = np.full(len(position), -1)
    for number, sentence in enumerate(reading.sentences):
        sentence_of[reading.tokens_of(sentence)] = number
        yield sentence.passage, sentence.start, sentence.end
    length = position - position[:, None]
    together = (sentence_of[:, None] == sentence_of) & (sentence_of >= 0)
    firsts, lasts = np.nonzero(together & (length >= 0) & (length < _LONGEST))
    scores = (reading.outputs[:, START] + 0.5 * reading.rank_shares)[firsts] + reading.outputs[lasts, END]
    costs = [cost * (lasts - firsts) for cost in _TOKEN_COSTS]
    if reading.guide and reading.guide.length:  # and once more, no longer than the examples
        costs.append(2.0 * np.maximum(lasts - firsts - 1.5 * reading.guide.length, 0))
    for cost in costs:
        for best in np.argsort(cost - scores, kind="stable")[:_SPANS]:
            first, last = firsts[best], lasts[best]
            yield reading.sentences[sentence_of[first]].passage, int(spans[first, 0]), int(spans[last, 1])


def _pointing(reading: Reading, quote: Quote) -> dict[str, float]:
    """What the networks say. A quote may have been widened, so the tokens just inside its edges count too."""
    tokens, outputs = reading.tokens_of(quote), reading.outputs
    return {
        "start": outputs[tokens[0], START],
        "end": outputs[tokens[-1], END],
        "start nearby": outputs[tokens[:3], START].max(),
        "end nearby": outputs[tokens[-3:], END].max(),
        "best start within": outputs[tokens, START].max(),
        "best end within": outputs[tokens, END].max(),
        "evidence": outputs[tokens, EVIDENCE].mean(),
        "rank": reading.rank_shares[tokens].max(),
    }


def _shape(reading: Reading, quote: Quote) -> dict[str, float]:
    passage, own = reading.document.passages[quote.passage], words(quote.text)
    first, last = reading.document.sentences_at(quote.passage, quote.start, quote.end)
    before, after = passage.text[first : quote.start].strip(), passage.text[quote.end : last].strip()
    opens, closes = not before, not after.strip(".")
    return {
        "log length": np.log(len(own)),
        "length": len(own) / 20,
        "one word": len(own) == 1,
        "whole sentence": opens and closes,
        "opens the sentence": opens,
        "closes the sentence": closes,
        "opens with a number": bool(NUMERAL.search(quote.text[:12].split()[0])),
        "follows a stop": before.endswith((",", ":", ";", "(")),
        "follows a small word": "".join(words(before)[-1:]) in STOP_WORDS,
        "comes before a stop": after.startswith((",", ":", ";", "(", ")", "[", ".")),
        "comes before a small word": "".join(words(after)[:1]) in STOP_WORDS,
        "ends in a small word": own[-1] in STOP_WORDS,
        "has a comma": ", " in quote.text,
        "cuts a bracket": quote.text.count("(") != quote.text.count(")"),
        "cell": is_row(passage),
        "row's heading": is_row(passage) and opens,
    }


def _fit(reading: Reading, quote: Quote, question: str, asked: set[str]) -> dict[str, float]:
    """How the question's words stand to the quote: within it, or beside it."""
    passage, own = reading.document.passages[quote.passage], set(terms(quote.text))
    text, around = passage.text, reading.document.sentences_at(quote.passage, quote.start, quote.end)
    first, last = (quote.start, quote.end) if is_row(passage) else around
    return {
        "repeats the question": len(own & asked) / max(len(own), 1),
        "holds the question": len(own & asked) / max(len(asked), 1),
        "question before": _share(asked, text[max(first, quote.start - _NEAR) : quote.start]),
        "question after": _share(asked, text[quote.end : min(last, quote.end + _NEAR)]),
        "question in the sentence": _share(asked, text[first:last]),
    } | value_features(text[first : quote.start], quote.text, text[quote.end : last], question, asked)


def _in_cell(quote: Quote, cells: dict[int, dict[int, dict[str, float]]]) -> dict[str, float]:
    before = [features for start, features in cells.get(quote.passage, {}).items() if start <= quote.start]
    return before[-1] if before else dict.fromkeys(CELL_FEATURES, 0.0)


def _share(asked: set[str], text: str) -> float:
    return len(asked.intersection(terms(text))) / max(len(asked), 1)
