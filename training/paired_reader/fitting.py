"""Fitting the choice between two readers' answers, and the confidence, on held-out questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from fast_reader.softmax import fit_softmax
from paired_reader.questions import HeldOutQuestion
from sciread.models.card import write_model_card
from sciread.models.folder import write_config
from sciread.models.report import Report
from sciread.readers.fast.outputs import sigmoid
from sciread.readers.fast.weights import Settings as FastSettings
from sciread.readers.paired.agreement import Features, Option
from sciread.readers.paired.answering import Opinions, Settings
from sciread.readers.paired.reader import FORMAT_VERSION, KIND
from sciread.records import UNANSWERABLE, Answer
from sciread.runtime.outputs import whole_folder
from sciread.scoring.calibration import softmax
from sciread.scoring.qasper import token_f1
from sciread.scoring.short_answers import score_answer

_FOLDS, _SHARPNESS = 5, 8.0
# The weights are drawn towards these. A few hundred questions have too few cases to learn the last two from.
_PLAIN_QUOTES = {"small": 0.5, "large": 1.0, "others' work": -5.0, "wrong type": -4.0}
_PLAIN_VERDICTS = {"large": 1.0}
_PLAIN_CONFIDENCE = {
    "quote": {"chance": 0.6, "large's doubt": -1.0, "others' work": -2.0, "wrong type": -2.0},
    "verdict": {"chance": 0.6},
    "no quote": {"large's refusal": 1.0, "small's refusal": 0.5, "question in the paper": -0.5},
    "no verdict": {"large's refusal": 1.5, "question in the paper": -0.5},
}
_CHOICE_PENALTY, _CONFIDENCE_PENALTY = 8.0, 2.0


@dataclass(frozen=True)
class Case:
    question: HeldOutQuestion
    opinions: Opinions

    def quality(self, text: str) -> float:
        if self.question.query.choices:
            return float(text in self.question.answers)
        if self.question.source == "numbers":
            return score_answer(text, self.question.answers, "magnitude")
        if self.question.source == "form":
            return float(any(words in text for words in self.question.answers))
        return max(token_f1(text, right) for right in self.question.answers)

    def score(self, answer: Answer) -> float:
        return self.quality(answer.text if answer.answerable else UNANSWERABLE)

    @cached_property
    def qualities(self) -> np.ndarray:
        return np.array([self.quality(quote.text) for quote in self.opinions.candidates.quotes])


def fitted(cases: list[Case], settings: Settings) -> Settings:
    """The confidence is fitted on answers chosen with other papers' weights, since their own would flatter it."""
    seen: dict[str, list[tuple[Features, float]]] = defaultdict(list)
    alone: dict[str, list[tuple[Features, float]]] = defaultdict(list)
    for others, own in folds(cases):
        unseen = _with_choices(others, settings)
        for case in own:
            *given, refusal = case.opinions.options(unseen)
            for option in (*given[: 2 * (case.question.answers != [UNANSWERABLE])], refusal):
                seen[option.form].append((option.features, case.score(option.answer)))
            option = _alone(case.opinions)
            alone[option.form].append((option.features, case.score(option.answer)))
    return replace(
        _with_choices(cases, settings),
        confidence={form: _logistic(rows, _PLAIN_CONFIDENCE[form]) for form, rows in seen.items()},
        agreement={form: _logistic(rows, _PLAIN_CONFIDENCE[form]) for form, rows in alone.items()},
    )


def save_reader(settings: Settings, sources: Counter[str], out: Path) -> None:
    card = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    summary, usage, training, terms = (part.strip() for part in card.split("\n---\n"))
    counts, small = ", ".join(f"{source} {count:,}" for source, count in sources.most_common()), FastSettings()
    report = Report(
        "sciread's default reader",
        summary,
        usage,
        "question-answering",
        base_model=[small.retriever, small.reranker, small.reader, settings.large],
        training=training.format(questions=sources.total(), counts=counts),
        terms=terms,
        library="sciread",
        config={"task": "reading"},
    )
    with whole_folder(out) as draft:
        write_config(draft, "reading", KIND, FORMAT_VERSION, asdict(settings))
        write_model_card(draft, report)


def folds(cases: list[Case]) -> Iterator[tuple[list[Case], list[Case]]]:
    """Yield the cases to fit on and the cases to try, which share no paper."""
    papers: dict[str, int] = {}
    numbers = [
        papers.setdefault(one.question.paper.title or one.question.paper.id, len(papers)) % _FOLDS for one in cases
    ]
    for fold in sorted(set(numbers)):
        pairs = list(zip(cases, numbers, strict=True))
        yield [case for case, own in pairs if own != fold], [case for case, own in pairs if own == fold]


def _alone(opinions: Opinions) -> Option:
    """Return the large model's likeliest answer as a chat model would give it: with no probabilities."""
    first, second = opinions.first, opinions.second
    chances = second.verdicts or {quote.text: quote.probability for quote in second.quotes}
    text = max(chances, key=chances.__getitem__, default="")
    if not text or chances[text] < second.refusal:
        return first.on_answer(Answer(UNANSWERABLE, False, []))
    return first.on_answer(
        Answer(text, True, first.reading.evidence([one for one in second.quotes if one.text == text][:1], 1))
    )


def _with_choices(cases: list[Case], settings: Settings) -> Settings:
    return replace(
        settings,
        quotes=_choice_weights([case for case in cases if not case.opinions.second.verdicts], _PLAIN_QUOTES),
        verdicts=_choice_weights([case for case in cases if case.opinions.second.verdicts], _PLAIN_VERDICTS),
    )


def _choice_weights(cases: list[Case], plain: Features) -> Features:
    """Fit a softmax over each question's candidates, so that it favours those nearest to the right answer."""
    # On the form, a quote is right however much else it holds, which would teach long quotes.
    cases = [case for case in cases if case.qualities.max(initial=0) > 0 and case.question.source != "form"]
    names = list(cases[0].opinions.candidates.features)
    rows = [
        (
            np.column_stack(list(case.opinions.candidates.features.values())),
            softmax(_SHARPNESS * case.qualities),
            case.qualities.max(),
        )
        for case in cases
    ]
    start = np.array([plain.get(name, 0.0) for name in names])
    return _named(names, fit_softmax(rows, start, _CHOICE_PENALTY))


def _logistic(rows: list[tuple[Features, float]], plain: Features) -> Features:
    """Fit the expected quality. An answer of quality q counts as q of a right one and the rest of a wrong one."""
    names = list(dict.fromkeys(name for own, _ in rows for name in own))
    features, quality = (
        np.array([[*(own.get(name, 0) for name in names), 1] for own, _ in rows], float),
        np.array([one for _, one in rows]),
    )
    start = np.array([*(plain.get(name, 0.0) for name in names), 0])
    penalty = np.array([*[_CONFIDENCE_PENALTY] * len(names), 0.05])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits, moved = features @ weights, weights - start
        value = (np.logaddexp(0, logits) - quality * logits).sum() + penalty @ moved**2
        return value, (sigmoid(logits) - quality) @ features + 2 * penalty * moved

    return _named([*names, "bias"], minimize(loss, start, jac=True, method="L-BFGS-B").x)


def _named(names: list[str], weights: np.ndarray) -> Features:
    return dict(zip(names, weights.round(3).tolist(), strict=True))
