"""How far the fast reader bears a second reader's answer out, and the confidence that follows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from sciread.readers.fast.outputs import Quote, Reading, logit, sigmoid
from sciread.readers.fast.polar import is_negated
from sciread.readers.paired.quotes import own_features
from sciread.readers.queries import JUST_UNSURE
from sciread.records import UNSURE_BELOW, Answer, Query
from sciread.scoring.qasper import words_f1

Features = dict[str, float]
# Two people who agree on an answer often mark other words for it, so no quote can expect a full overlap.
_SAME_WORDS = 0.7
# A quote is sure only if both readers back it.
_LEAST_SMALL, _MOST_DOUBT = 0.6, 0.6


@dataclass(frozen=True)
class Option:
    """An answer that could be given, with the features from which the confidence of its `form` is estimated."""

    form: str
    answer: Answer
    features: Features

    def chance(self, models: Mapping[str, Features]) -> float:
        weights = models[self.form]
        total = weights["bias"] + sum(weights.get(name, 0) * value for name, value in self.features.items())
        return float(sigmoid(np.array(total)))

    def rated(self, chance: float, sure_from: Features) -> Answer:
        is_disputed = (
            self.features.get("small's F1", 1) < _LEAST_SMALL or self.features.get("large's doubt", 0) > _MOST_DOUBT
        )
        confidence = chance if chance >= sure_from[self.form] and not is_disputed else min(chance, JUST_UNSURE)
        if self.form == "quote" and confidence > UNSURE_BELOW:
            confidence = UNSURE_BELOW + _SAME_WORDS * (confidence - UNSURE_BELOW)
        return replace(self.answer, confidence=round(confidence, 4))


@dataclass(frozen=True)
class FirstOpinion:
    """What the fast reader makes of a question. It weighed the `choices`, and `quotes` has its best one first."""

    reading: Reading
    query: Query
    choices: tuple[str, ...]
    quotes: list[Quote]

    def on_answer(self, answer: Answer) -> Option:
        """Return a second reader's answer with the features of its agreement, which need no probabilities from it."""
        if not answer.answerable:
            return Option("no quote", answer, self.on_refusal())
        if self.query.choices or answer.text in ("Yes", "No"):
            return Option("verdict", answer, self.on_verdict(answer.text))
        shown, passages = answer.evidence[0], self.reading.document.passages
        number = next((at for at, one in enumerate(passages) if one.text.startswith(shown.text)), 0)
        quote = Quote(number, shown.start or 0, (shown.start or 0) + len(shown.highlight), shown.highlight, 0.0)
        return Option("quote", answer, self.on_quote(quote))

    def on_quote(self, quote: Quote) -> Features:
        agreement = {"small's F1": 3 * expected_f1(quote, self.quotes)}
        return self._on_question() | own_features(self.reading, self.query, quote) | agreement

    def on_verdict(self, verdict: str) -> Features:
        reading, question = self.reading, self.query.text
        if self.choices:
            chance = dict(zip(self.choices, reading.choice_probabilities(), strict=True)).get(verdict, 0)
            small, is_yes = float(np.log(chance * len(self.choices) + 0.05)), False
        else:
            small, is_yes = 0.0, verdict == "Yes"
        # The large model leans to Yes, also where the paper found no difference.
        best = map(reading.widened, reading.sentences[:2])
        denied = max((is_negated(one.text, question) * reading.coverage(question, one)[0] for one in best), default=0)
        return self.on_refusal() | {"small": small, "yes": is_yes, "yes, though denied": 3 * is_yes * denied}

    def on_refusal(self) -> Features:
        support = max((one.probability for one in self.reading.sentences), default=0)
        return self._on_question() | {"best support": logit(support) / 2}

    def _on_question(self) -> Features:
        return {
            "small's refusal": logit(self.reading.absence) / 2,
            "best rank": float(self.reading.ranking.scores[0]) / 4,
            "question in the paper": 2 * self.reading.coverage(self.query.text)[1],
        }


def expected_f1(quote: Quote, others: list[Quote]) -> float:
    return sum(other.probability * words_f1(other.words, quote.words) for other in others)
