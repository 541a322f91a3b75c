"""Every measure of a reader's answers, question by question and as means."""

from collections.abc import Sequence
from itertools import compress
from math import fsum

from sciread.records import ANSWER_TYPES, PERSPECTIVES, Question
from sciread.scoring.qasper import answer_f1, evidence_f1
from sciread.scoring.rouge import rouge_l_scores
from sciread.scoring.yes_no import yes_no_scores


def question_scores(
    questions: Sequence[Question],
    predictions: Sequence[str],
    evidence: Sequence[Sequence[str]] | None = None,
    beta: float = 1.0,
    tokenizer: str = "default",
    warn: bool = True,
) -> dict[str, list[float]]:
    """For each measure, the scores of the questions that it applies to. Those without references are left out."""
    pairs = [pair for pair in zip(questions, predictions, strict=True) if pair[0].references]
    references = [question.answers for question, _ in pairs]
    rouge = rouge_l_scores([text for _, text in pairs], references, beta, tokenizer, warn)
    scores = {"rouge_l": rouge}
    for group in (*PERSPECTIVES, *ANSWER_TYPES):
        scores[f"rouge_l_{group}"] = [
            score
            for score, (question, _) in zip(rouge, pairs, strict=True)
            if group in (question.perspective, question.answer_type)
        ]
    polar = [(question, text) for question, text in pairs if question.answer_type == "yes_no"]
    gold = [[ref.text for ref in question.references if ref.answer_type == "yes_no"] for question, _ in polar]
    scores["yes_no_accuracy"] = yes_no_scores([text for _, text in polar], gold)
    scores["yes_no_strict_accuracy"] = yes_no_scores([text for _, text in polar], gold, strict=True)
    scores["answer_f1"] = [answer_f1(text, question) for question, text in pairs]
    if any(question.paper_in_train for question, _ in pairs):
        for name in ("rouge_l", "answer_f1"):
            scores[f"{name}_unseen"] = list(compress(scores[name], (not own.paper_in_train for own, _ in pairs)))
    if evidence is not None:
        shown = zip(questions, evidence, strict=True)
        scores["evidence_f1"] = [evidence_f1(given, question) for question, given in shown if question.references]
    return {name: values for name, values in scores.items() if values}


def score_answers(
    questions: Sequence[Question], predictions: Sequence[str], evidence: Sequence[Sequence[str]] | None = None
) -> dict[str, float]:
    """The mean of each measure, from 0 to 1."""
    scores = question_scores(questions, predictions, evidence)
    return {name: fsum(values) / len(values) for name, values in scores.items()}
