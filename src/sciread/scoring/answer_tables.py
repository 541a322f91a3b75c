"""The SciMRC paper's Tables 3 and 4, for anyone's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sciread.errors import SciReadError
from sciread.records import PERSPECTIVES, Question
from sciread.scoring.answers import question_scores
from sciread.scoring.comparison import Scorecard, estimate_mean, estimates_table, method_note
from sciread.scoring.rouge import signature, unread_letters

_TABLES = {
    "Rouge-L by perspective": {**{f"rouge_l_{name}": name for name in PERSPECTIVES}, "rouge_l": "overall"},
    "By answer type": {
        "yes_no_accuracy": "yes/no, accuracy",
        "yes_no_strict_accuracy": "yes/no, strict accuracy",
        **{f"rouge_l_{name}": f"{name}, Rouge-L" for name in ("generative", "extractive", "unanswerable")},
    },
    "QASPER's measures": {"answer_f1": "answer-F1", "evidence_f1": "evidence-F1"},
    "Papers that are not in train": {"rouge_l_unseen": "Rouge-L", "answer_f1_unseen": "answer-F1"},
}


@dataclass(frozen=True)
class SystemAnswers:
    texts: Sequence[str]
    evidence: Sequence[Sequence[str]] | None = None


def answer_scorecard(
    questions: Sequence[Question],
    systems: Mapping[str, SystemAnswers],
    seed: int = 0,
    beta: float = 1.0,
    tokenizer: str = "default",
) -> Scorecard:
    """Scores for one system or two. Of two, only the measures that both have are given."""
    if not any(question.references for question in questions):
        raise SciReadError("none of these questions has a reference answer to score against; choose another split")
    scores = [
        question_scores(questions, own.texts, own.evidence, beta, tokenizer, warn=False) for own in systems.values()
    ]
    shared = [name for name in scores[0] if name in scores[-1]]
    estimates = {name: estimate_mean([own[name] for own in scores], seed) for name in shared}
    tables = [
        estimates_table([title, "questions"], list(systems), rows)
        for title, labels in _TABLES.items()
        if (rows := {label: estimates[name] for name, label in labels.items() if name in estimates})
    ]
    note = f"{method_note('questions', len(systems), seed)} Signature: `{signature(beta, tokenizer)}`"
    gold = [question.answers for question in questions]
    causes = dict.fromkeys(unread_letters(own.texts, gold, tokenizer) for own in systems.values())
    warnings = [f"{cause}; score them with the unicode tokenizer" for cause in causes if cause]
    if seen := sum(question.paper_in_train for question in questions):
        warnings.append(f"{seen:,} of {len(questions):,} questions are on papers that the train split has too")
    return Scorecard(estimates, "\n\n".join([*tables, note]), tuple(warnings))
