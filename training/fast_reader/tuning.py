"""Fitting the choice of quotes, the thresholds and the confidence, on papers that no network was trained on."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from fast_reader.lessons.lesson import Lesson, Study
from sciread.errors import SciReadError
from sciread.readers.fast.answering import FORMS, Option, options
from sciread.readers.fast.candidates import Candidates, candidates_of
from sciread.readers.fast.outputs import Quote, Reading
from sciread.readers.fast.reader import DefaultReader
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
class Trial:
    """A held-out question as the networks read it. It has a lesson for each of its references."""

    lessons: list[Lesson]
    reading: Reading

    @property
    def source(self) -> str:
        return self.lessons[0].source

    @property
    def query(self) -> Query:
        return Query(self.lessons[0].question, choices=self.lessons[0].choices)

    @cached_property
    def candidates(self) -> Candidates:
        return candidates_of(self.reading, self.query.text)

    def options(self, settings: Settings) -> list[Option]:
        return options(self.reading, self.candidates, self.query, settings)

    def quality(self, answer: Answer | Quote) -> float:
        lesson, passages, text = self.lessons[0], self.reading.document.passages, answer.text
        if lesson.choices:
            return float(text in lesson.answers)
        # A labelled number is as right with its spread and unit, which the reader always quotes.
        whole = [passages[at].text[start:end] for at, start, end in lesson.places if lesson.source == "numbers"]
        return max(token_f1(text, right) for right in [*lesson.answers, *whole])

    def evidence_f1(self, answer: Answer) -> float:
        cited, passages = set(answer.cited), self.reading.document.passages
        references = [{passages[place[0]].text for place in lesson.evidence} for lesson in self.lessons]
        return max(2 * len(cited & gold) / (len(cited) + len(gold)) if cited or gold else 1.0 for gold in references)


def held_out_questions(studies: list[Study]) -> list[tuple[Study, list[list[Lesson]]]]:
    """Return a seeded sample of each source's questions, by paper, each with all its lessons."""
    grouped: dict[tuple[int, str, tuple[str, ...]], list[Lesson]] = defaultdict(list)
    for number, study in enumerate(studies):
        for lesson in (one for one in study.lessons if not (one.absent and one.hidden)):
            grouped[number, lesson.question, lesson.choices].append(lesson)
    taken: Counter[str] = Counter()
    by_study: dict[int, list[list[Lesson]]] = defaultdict(list)
    for (number, *_), lessons in Random(0).sample(list(grouped.items()), len(grouped)):
        taken[source := lessons[0].source] += 1
        # Yes or no questions are scarce, so all are taken that people asked or that are quick to read.
        is_scarce = lessons[0].is_polar and (source == "qasper" or not studies[number].is_whole)
        if is_scarce or taken[source] <= _PER_SOURCE * (0.25 if source in _MADE_BY_RULE else 1):
            by_study[number].append(lessons)
    return [(studies[number], by_study[number]) for number in sorted(by_study)]


def trials_of(reader: DefaultReader, study: Study, questions: list[list[Lesson]]) -> list[Trial]:
    index = reader.ranker.index_document(study.document)
    queries = [Query(lessons[0].question, choices=lessons[0].choices) for lessons in questions]
    readings = reader.read(queries, [reader.ranker.rank(index, query.text) for query in queries])
    return [Trial(lessons, reading) for lessons, reading in zip(questions, readings, strict=True)]


def tuned(trials: list[Trial], settings: Settings) -> Settings:
    quoted = [trial for trial in trials if trial.lessons[0].parts and trial.source not in _MADE_BY_RULE] or trials
    cited = [trial for trial in trials if trial.source == "qasper" and trial.lessons[0].evidence] or trials
    settings = replace(settings, traits=trait_weights(trials))
    settings = _best(replace(settings, yes=_yes_or_no(trials)), "further_from", (1.0, 0.8, 0.6), quoted, Trial.quality)
    settings = _best(settings, "evidence_from", (0.3, 0.45, 0.6, 0.75), cited, Trial.evidence_f1)
    seen: dict[str, list[tuple[list[float], float, float]]] = defaultdict(list)
    sizes = Counter(trial.source for trial in trials)
    for trial, unseen in _with_others_traits(trials, settings):
        weight = _MADE_BY_RULE.get(trial.source, 1) * min(3, _PER_SOURCE / sizes[trial.source])
        found = trial.options(unseen)
        for option in [*found[:-1][:2], found[-1]]:
            seen[option.form].append((option.signs, trial.quality(option.answer), weight))
    if missing := set(FORMS) - set(seen):
        raise SciReadError(f"the held-out papers have too few questions to fit the confidence of a {min(missing)}")
    return replace(settings, confidence={form: _logistic(seen[form]) for form in FORMS})


def trait_weights(trials: list[Trial]) -> dict[str, float]:
    """Fit a softmax over each question's quotes, so that it favours those nearest to the right answer."""
    cases = []
    for trial in (trial for trial in trials if trial.lessons[0].parts):
        quality = np.array([trial.quality(quote) for quote in trial.candidates.quotes])
        if quality.max(initial=0) >= _NEAR_ENOUGH:
            names = list(trial.candidates.traits)
            traits = np.column_stack(list(trial.candidates.traits.values()))
            cases.append((traits, softmax(_SHARPNESS * quality), quality.max()))
    if not cases:
        raise SciReadError("no quote comes near the answer to any held-out question")

    plain = np.array([_PLAIN.get(name, 0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = _PENALTY * ((weights - plain) ** 2).sum(), 2 * _PENALTY * (weights - plain)
        for traits, wanted, weight in cases:
            chances = softmax(traits @ weights)
            value -= weight * np.log(chances @ wanted)
            gradient += weight * (chances - chances * wanted / (chances @ wanted)) @ traits
        return value, gradient

    fitted = minimize(loss, plain, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    return dict(zip(names, fitted.round(4).tolist(), strict=True))


def _with_others_traits(trials: list[Trial], settings: Settings) -> Iterator[tuple[Trial, Settings]]:
    """Return each trial with weights of traits from other papers. Those from its own would inflate the confidence."""
    papers: dict[int, int] = {}
    folds = [papers.setdefault(id(trial.reading.document), len(papers)) % _FOLDS for trial in trials]
    for fold in set(folds):
        others = [trial for trial, own in zip(trials, folds, strict=True) if own != fold]
        unseen = replace(settings, traits=trait_weights(others))
        yield from ((trial, unseen) for trial, own in zip(trials, folds, strict=True) if own == fold)


def _yes_or_no(trials: list[Trial]) -> list[float]:
    polar = [trial for trial in trials if trial.lessons[0].is_polar]
    if not polar:
        raise SciReadError("the held-out papers have no question that is answered by yes or no")
    rows = [(one.reading.signs_of_yes(one.query.text), one.lessons[0].verdict == "Yes", one.source) for one in polar]
    return _logistic([(signs, is_yes, 0.5 if source in _MADE_BY_RULE else 1) for signs, is_yes, source in rows])


def _best(
    settings: Settings,
    name: str,
    values: tuple[float, ...],
    trials: list[Trial],
    measure: Callable[[Trial, Answer], float],
) -> Settings:
    tried = {value: replace(settings, **{name: value}) for value in values}  # type: ignore[arg-type]
    scores = {
        value: float(np.mean([measure(one, one.options(own)[0].answer) for one in trials]))
        for value, own in tried.items()
    }
    logger.info("%s: %s", name, ", ".join(f"{value} gives {score:.3f}" for value, score in scores.items()))
    return tried[max(scores, key=lambda value: scores[value])]


def _logistic(rows: list[tuple[list[float], float, float]]) -> list[float]:
    """Fit the expected quality. An answer of quality q counts as q of a right one and the rest of a wrong one."""
    signs, quality, weight = map(np.array, zip(*rows, strict=True))
    model = LogisticRegression(max_iter=1000).fit(
        np.vstack([signs, signs]), [1] * len(rows) + [0] * len(rows), np.r_[weight * quality, weight * (1 - quality)]
    )
    return [round(float(value), 4) for value in (*model.coef_[0], *model.intercept_)]
