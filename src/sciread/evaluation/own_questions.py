"""Scores on a user's own file of questions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sciread.errors import SciReadError
from sciread.evaluation.question_file import FiledQuestion, read_question_file
from sciread.runtime.inputs import StrPath
from sciread.scoring.comparison import Estimate, Scorecard, estimate, estimates_table, method_note
from sciread.scoring.short_answers import MEASURES, choose_measures, is_refusal, score_answer

# Questions on one paper are not independent, so whole papers are resampled where there are this many.
_ENOUGH_PAPERS = 10


@dataclass(frozen=True)
class OwnQuestions:
    """Questions, and the name of the measure for each id."""

    questions: list[FiledQuestion]
    measures: dict[str, str]

    @property
    def measure_title(self) -> str:
        return " or ".join(title for name, title in MEASURES.items() if name in self.measures.values())

    @property
    def noun(self) -> str:
        return "outcomes" if all(question.outcome for question in self.questions) else "questions"

    def score(self, question: FiledQuestion, prediction: str) -> float:
        return score_answer(prediction, question.answers, self.measures[question.id])

    def scorecard(self, systems: Mapping[str, Sequence[str]], seed: int = 0, sure: Sequence[bool] = ()) -> Scorecard:
        """The score of one system's answers or two: overall, for each kind of question, and where it was `sure`."""
        scores = [[self.score(*pair) for pair in zip(self.questions, own, strict=True)] for own in systems.values()]
        refusals = [all(map(is_refusal, question.answers)) for question in self.questions]
        parts = {
            "score": ("all", [True] * len(refusals)),
            "score_in_table": ("the answer is in a table", [own.in_table is True for own in self.questions]),
            "score_in_text": ("the answer is in the text", [own.in_table is False for own in self.questions]),
            "score_answerable": ("the paper answers", [not refusal for refusal in refusals]),
            "score_unanswerable": ("the paper does not answer", refusals),
            "score_sure": ("not marked unsure", list(sure)),
        }
        by_paper = len({question.paper for question in self.questions}) >= _ENOUGH_PAPERS
        estimates = {
            name: self._estimate(scores, chosen, by_paper, seed)
            for name, (_, chosen) in parts.items()
            if name == "score" or 0 < sum(chosen) < len(chosen)
        }
        rows = {parts[name][0]: row for name, row in estimates.items()}
        table = estimates_table([self.measure_title, self.noun], list(systems), rows)
        note = method_note("papers" if by_paper else self.noun, len(systems), seed)
        return Scorecard(estimates, f"{table}\n\n{note}")

    def _estimate(self, scores: list[list[float]], chosen: list[bool], by_paper: bool, seed: int) -> Estimate:
        groups: dict[Path | str, list[int]] = defaultdict(list)
        for index, question in enumerate(self.questions):
            if chosen[index]:
                groups[question.paper if by_paper else question.id].append(index)
        items = [np.array([[sum(own[i] for i in group), len(group)] for group in groups.values()]) for own in scores]
        return estimate(items, lambda sums: sums[..., :1] / sums[..., 1:], [sum(chosen)], seed)[0]


def load_own_questions(path: StrPath, measure: str | None = None) -> OwnQuestions:
    """Without a `measure`, the file's answers and choices decide it."""
    if measure is not None and measure not in MEASURES:
        raise SciReadError(f"the measure must be one of {', '.join(MEASURES)}, not {measure!r}")
    questions = read_question_file(path)
    chosen = choose_measures([own.answers for own in questions], [own.choices for own in questions])
    pairs = zip(questions, chosen, strict=True)
    return OwnQuestions(questions, {own.id: "exact" if own.outcome else measure or name for own, name in pairs})
