"""From a ranking to an answer with its evidence."""

import numpy as np

from sciread.readers.generative import decisions, prompts
from sciread.readers.generative.engines import Generator
from sciread.readers.generative.ranking import Ranking
from sciread.readers.generative.weights import Weights
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import sentence_spans
from sciread.readers.restore import restore
from sciread.records import UNANSWERABLE, Answer

NEAREST = 3


def answer_from(ranking: Ranking, generator: Generator, weights: Weights) -> Answer:
    settings, question = weights.settings, ranking.search.question
    support = decisions.support_features(ranking, weights.question_words)
    doubt = decisions.probability(support, weights.arrays["unanswerable"])
    if doubt > settings.refuse_above or decisions.is_off_topic(ranking, weights):
        return _refusal(ranking)
    likely = range(len(ranking.leaders(settings.evidence_ratio)))
    context = prompts.excerpts(ranking.search, ranking.leaders(settings.context_ratio))
    if decisions.is_polar(question):
        prompt = prompts.polar_prompt(question, list(context.values()))
        yes = decisions.says_yes(ranking, support, generator.yes_margin(prompt), weights)
        return Answer("Yes" if yes else "No", True, [ranking.evidence(place) for place in likely])
    draft = generator.write(prompts.open_prompt(question, list(context.values())))
    text = _without_repeats(restore(draft.text, "\n".join(context.values())))
    unsure = draft.confidence < settings.least_confidence
    if text.casefold() == UNANSWERABLE.casefold() or (unsure and decisions.nothing_is_relevant(ranking)):
        return _refusal(ranking)
    number, sentences = _source_of(text, context) or (ranking.order[0], ranking.search.best_sentence(ranking.order[0]))
    if not text or (unsure and len(text) < len(sentences)):
        text = " ".join(sentences.split())
    source = ranking.order.index(number)
    others = [ranking.evidence(place) for place in likely if place != source]
    return Answer(text, True, [ranking.evidence(source, sentences), *others])


def _refusal(ranking: Ranking) -> Answer:
    return Answer(UNANSWERABLE, False, [ranking.evidence(place) for place in range(min(NEAREST, len(ranking.order)))])


def _without_repeats(text: str) -> str:
    """Greedy decoding can loop inside a list. Numbers may well repeat, and stay."""
    items = text.rstrip(",;").split(", ")
    return ", ".join(
        item for place, item in enumerate(items) if item not in items[:place] or not any(map(str.isalpha, item))
    )


def _source_of(text: str, context: dict[int, str]) -> tuple[int, str] | None:
    """The passage and the shortest run of its sentences that hold most of the answer; the better rank wins a tie."""
    wanted = set(terms(text))
    best, source = 0.0, None
    for number, excerpt in context.items():
        spans = sentence_spans(excerpt)
        held = [wanted.intersection(terms(excerpt[start:end])) for start, end in spans]
        quotes = [text in " ".join(excerpt[start:end].split()) for start, end in spans]
        first = last = int(np.argmax([len(found) + quote for found, quote in zip(held, quotes, strict=True)]))
        covered = set(held[first])
        while first > 0 and len(held[first - 1] - covered) > 1:
            first -= 1
            covered |= held[first]
        while last + 1 < len(spans) and len(held[last + 1] - covered) > 1:
            last += 1
            covered |= held[last]
        if text and (score := len(covered) + any(quotes) / 2) > best:
            best, source = score, (number, excerpt[spans[first][0] : spans[last][1]])
    return source
