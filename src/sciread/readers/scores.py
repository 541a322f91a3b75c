"""A reader's scores, and those of the trivial reader that it should beat."""

from collections.abc import Sequence

from sciread.records import UNANSWERABLE, Answer, Question
from sciread.scoring.answers import score_answers

BASELINE = 'always "unanswerable"'
REFUSAL = Answer(UNANSWERABLE, False, [])


def score_reader(questions: Sequence[Question], answers: Sequence[Answer]) -> dict[str, float]:
    return score_answers(questions, *claims(answers)) if questions else {}


def baseline_scores(questions: Sequence[Question]) -> dict[str, float]:
    return score_reader(questions, [REFUSAL] * len(questions))


def claims(answers: Sequence[Answer]) -> tuple[list[str], list[list[str]]]:
    """The answers' texts, and the paragraphs that each cites."""
    return [answer.text for answer in answers], [answer.cited for answer in answers]
