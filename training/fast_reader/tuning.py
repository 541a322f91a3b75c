"""Fitting the choice of quotes, the thresholds and the confidence, on papers that no network was trained on."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from fast_reader.examples.example import Example, Study
from fast_reader.softmax import fit_softmax
from sciread.errors import SciReadError
from sciread.readers.fast.answering import FORMS, Option, options
from sciread.readers.fast.candidates import Candidates, candidates_of
from sciread.readers.fast.outputs import Quote, Reading
from sciread.readers.fast.reader import FastReader
from sciread.readers.fast.weights import Settings
from sciread.records import Answer, Query
from sciread.scoring.calibration import softmax
from sciread.scoring.qasper import token_f1

logger = logging.getLogger(__name__)
_PER_SOURCE, _FOLDS = 250, 3
_NEAR_ENOUGH, _SHARPNESS, _PENALTY = 0.4, 8.0, 1.5
# The choice of the networks alone, towards which the weights are drawn.
_PLAIN = {"start": 1.0, "end": 1.0, "rank": 0.6}
# Questions made by a rule are easier than people's, and would make the reader too sure of itself.
_MADE_BY_RULE = {
    "patterns": 0.5,
    "sentences": 0.2,
    "tables": 0.1,
    "borrowed": 0.15,
    "arms": 0.2,
    "effects reworded": 0.5,
}


@dataclass(frozen=True)
class HeldOutQuestion:
    """A held-out question as the networks read it. It has an example for each of its references."""

    examples: list[Example]
    reading: Reading

    @property
    def source(self) -> str:
        return self.examples[0].source

    @property
    def query(self) -> Query:
        return Query(self.examples[0].question, choices=self.examples[0].choices)

    @cached_property
    def candidates(self) -> Candidates:
        return candidates_of(self.reading, self.query.text)

    def options(self, settings: Settings) -> list[Option]:
        return options(self.reading, self.candidates, self.query, settings)

    def quality(self, answer: Answer | Quote) -> float:
        example, passages, text = self.examples[0], self.reading.document.passages, answer.text
        if example.choices:
            return float(text in example.answers)
        # A labelled number is as right with its spread and unit, which the reader always quotes.
        whole = [passages[at].text[start:end] for at, start, end in example.places if example.source == "numbers"]
        return max(token_f1(text, right) for right in [*example.answers, *whole])

    def evidence_f1(self, answer: Answer) -> float:
        cited, passages = set(answer.cited), self.reading.document.passages
        references = [{passages[place[0]].text for place in example.evidence} for example in self.examples]
        return max(2 * len(cited & gold) / (len(cited) + len(gold)) if cited or gold else 1.0 for gold in references)


def sample_questions(studies: list[Study]) -> list[tuple[Study, list[list[Example]]]]:
    """Return a seeded sample of each source's questions, by paper, each with all its examples."""
    grouped: dict[tuple[int, str, tuple[str, ...]], list[Example]] = defaultdict(list)
    for number, study in enumerate(studies):
        for example in (one for one in study.examples if not (one.absent and one.hidden)):
            grouped[number, example.question, example.choices].append(example)
    taken: Counter[str] = Counter()
    by_study: dict[int, list[list[Example]]] = defaultdict(list)
    for (number, *_), examples in Random(0).sample(list(grouped.items()), len(grouped)):
        taken[source := examples[0].source] += 1
        # Yes or no questions are scarce, so all are taken that people asked or that are quick to read.
        is_scarce = examples[0].is_polar and (source == "qasper" or not studies[number].is_whole)
        if is_scarce or taken[source] <= _PER_SOURCE * (0.25 if source in _MADE_BY_RULE else 1):
            by_study[number].append(examples)
    return [(studies[number], by_study[number]) for number in sorted(by_study)]


def read_questions(reader: FastReader, study: Study, questions: list[list[Example]]) -> list[HeldOutQuestion]:
    index = reader.ranker.index_document(study.document)
    queries = [Query(examples[0].question, choices=examples[0].choices) for examples in questions]
    readings = reader.read(queries, [reader.ranker.rank(index, query.text) for query in queries])
    return [HeldOutQuestion(examples, reading) for examples, reading in zip(questions, readings, strict=True)]


def tuned(questions: list[HeldOutQuestion], settings: Settings) -> Settings:
    quoted = [
        question for question in questions if question.examples[0].parts and question.source not in _MADE_BY_RULE
    ] or questions
    cited = [
        question for question in questions if question.source == "qasper" and question.examples[0].evidence
    ] or questions
    settings = replace(settings, features=feature_weights(questions))
    settings = _best(
        replace(settings, yes=_yes_or_no(questions)), "further_from", (1.0, 0.8, 0.6), quoted, HeldOutQuestion.quality
    )
    settings = _best(settings, "evidence_from", (0.3, 0.45, 0.6, 0.75), cited, HeldOutQuestion.evidence_f1)
    seen: dict[str, list[tuple[list[float], float, float]]] = defaultdict(list)
    sizes = Counter(question.source for question in questions)
    for question, unseen in _with_others_features(questions, settings):
        weight = _MADE_BY_RULE.get(question.source, 1) * min(3, _PER_SOURCE / sizes[question.source])
        found = question.options(unseen)
        for option in [*found[:-1][:2], found[-1]]:
            seen[option.form].append((option.features, question.quality(option.answer), weight))
    if missing := set(FORMS) - set(seen):
        raise SciReadError(f"the held-out papers have too few questions to fit the confidence of a {min(missing)}")
    return replace(settings, confidence={form: _logistic(seen[form]) for form in FORMS})


def feature_weights(questions: list[HeldOutQuestion]) -> dict[str, float]:
    """Fit a softmax over each question's quotes, so that it favours those nearest to the right answer."""
    cases = []
    for question in (question for question in questions if question.examples[0].parts):
        quality = np.array([question.quality(quote) for quote in question.candidates.quotes])
        if quality.max(initial=0) >= _NEAR_ENOUGH:
            names = list(question.candidates.features)
            features = np.column_stack(list(question.candidates.features.values()))
            cases.append((features, softmax(_SHARPNESS * quality), quality.max()))
    if not cases:
        raise SciReadError("no quote comes near the answer to any held-out question")

    plain = np.array([_PLAIN.get(name, 0) for name in names])
    fitted = fit_softmax(cases, plain, _PENALTY, maxiter=150)
    return dict(zip(names, fitted.round(4).tolist(), strict=True))


def _with_others_features(
    questions: list[HeldOutQuestion], settings: Settings
) -> Iterator[tuple[HeldOutQuestion, Settings]]:
    """Pair each question with features weighed on other papers. Its own would inflate the confidence."""
    papers: dict[int, int] = {}
    folds = [papers.setdefault(id(question.reading.document), len(papers)) % _FOLDS for question in questions]
    for fold in set(folds):
        others = [question for question, own in zip(questions, folds, strict=True) if own != fold]
        unseen = replace(settings, features=feature_weights(others))
        yield from ((question, unseen) for question, own in zip(questions, folds, strict=True) if own == fold)


def _yes_or_no(questions: list[HeldOutQuestion]) -> list[float]:
    polar = [question for question in questions if question.examples[0].is_polar]
    if not polar:
        raise SciReadError("the held-out papers have no question that is answered by yes or no")
    rows = [
        (one.reading.features_of_yes(one.query.text), one.examples[0].verdict == "Yes", one.source) for one in polar
    ]
    return _logistic([(features, is_yes, 0.5 if source in _MADE_BY_RULE else 1) for features, is_yes, source in rows])


def _best(
    settings: Settings,
    name: str,
    values: tuple[float, ...],
    questions: list[HeldOutQuestion],
    measure: Callable[[HeldOutQuestion, Answer], float],
) -> Settings:
    tried = {value: replace(settings, **{name: value}) for value in values}  # type: ignore[arg-type]
    scores = {
        value: float(np.mean([measure(one, one.options(own)[0].answer) for one in questions]))
        for value, own in tried.items()
    }
    logger.info("%s: %s", name, ", ".join(f"{value} gives {score:.3f}" for value, score in scores.items()))
    return tried[max(scores, key=lambda value: scores[value])]


def _logistic(rows: list[tuple[list[float], float, float]]) -> list[float]:
    """Fit the expected quality. An answer of quality q counts as q of a right one and the rest of a wrong one."""
    features, quality, weight = map(np.array, zip(*rows, strict=True))
    model = LogisticRegression(max_iter=1000).fit(
        np.vstack([features, features]),
        [1] * len(rows) + [0] * len(rows),
        np.r_[weight * quality, weight * (1 - quality)],
    )
    return [round(float(value), 4) for value in (*model.coef_[0], *model.intercept_)]
