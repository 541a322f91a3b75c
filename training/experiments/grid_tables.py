"""The paper's Tables 3, 4 and 5, from a grid's scores and answers."""

from collections.abc import Collection, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np

from sciread.readers.seq2seq.card import reader_name
from sciread.readers.seq2seq.routing import EVERYTHING, MIXES, ROUTED
from sciread.records import PERSPECTIVES, Answer, Question
from sciread.scoring.comparison import Estimate, estimate_mean
from sciread.scoring.samples import seeded_sample
from sciread.scoring.tables import markdown_table, percent

# For each seed and each measure, the scores of the questions.
Runs = list[dict[str, list[float]]]
# By model type, mix and split.
Scores = dict[str, dict[str, dict[str, Runs]]]
_SPLIT_NAMES = {"validation": "Dev", "test": "Test"}
_EXAMPLES = 2


def over_seeds(measure: str, *systems: Runs) -> Estimate | None:
    """The estimate from each question's mean over the seeds, or None if no question has that measure."""
    if measure not in systems[0][0]:
        return None
    return estimate_mean([np.mean([run[measure] for run in runs], axis=0).tolist() for runs in systems], 0)


def summary(scores: dict[str, Any] | Runs) -> Any:
    """The same nesting, with each seed's mean in place of its questions' scores."""
    if isinstance(scores, dict):
        return {name: summary(inner) for name, inner in scores.items()}
    return [{measure: fmean(values) for measure, values in run.items()} for run in scores]


def differences(scores: Scores, split: str) -> str:
    """What the paper asks: whether a perspective does better with its own model than with everyone's."""
    pairs = [*((name[0].upper(), name, f"rouge_l_{name}") for name in PERSPECTIVES), (ROUTED, "all", "rouge_l")]
    rows = []
    for family, by_mix in scores.items():
        for mix, questions, measure in pairs:
            if found := over_seeds(measure, by_mix[mix][split], by_mix[EVERYTHING][split]):
                names = f"{reader_name(family, mix)} less {reader_name(family, EVERYTHING)}"
                gain = 100 * (found.scores[0] - found.scores[1])
                rows.append([names, questions, found.count, f"{gain:+.2f}", f"{found.p:.3f}"])
    return markdown_table(["Models", "Perspective", "Questions", "Difference", "p"], rows)


def table_3(scores: Scores, splits: Sequence[str]) -> str:
    columns = {name: f"rouge_l_{name}" for name in PERSPECTIVES} | {"overall": "rouge_l"}
    return _table(scores, (*MIXES, ROUTED), splits, columns)


def table_4(scores: Scores, splits: Sequence[str]) -> str:
    columns = {name: f"rouge_l_{name}" for name in ("generative", "extractive", "unanswerable")}
    return _table(scores, (EVERYTHING, ROUTED), splits, {"yes/no": "yes_no_accuracy"} | columns)


def table_5(questions: Sequence[Question], answers: Sequence[Answer]) -> str:
    """A seeded draw from each perspective, not a choice of the best."""
    rows = [
        (question.paper.title, question.text, answer.text, question.answers[0], name.capitalize())
        for name in PERSPECTIVES
        for question, answer in seeded_sample(
            [pair for pair in zip(questions, answers, strict=True) if pair[0].perspective == name], _EXAMPLES
        )
    ]
    return markdown_table(("Title", "Question", "Prediction", "Reference", "Perspective"), rows)


def _table(scores: Scores, mixes: Collection[str], splits: Sequence[str], columns: dict[str, str]) -> str:
    header = ["Model", *(f"{_SPLIT_NAMES[split]} {name}" for split in splits for name in columns)]
    rows = [
        [reader_name(family, mix)]
        + [_cell(by_mix[mix][split], measure) for split in splits for measure in columns.values()]
        for family, by_mix in scores.items()
        for mix in mixes
        if mix in by_mix
    ]
    return markdown_table(header, rows)


def _cell(runs: Runs, measure: str) -> str:
    if (found := over_seeds(measure, runs)) is None:
        return percent(None)
    spread = f" ± {percent(stdev(fmean(run[measure]) for run in runs), 1)}" if len(runs) > 1 else ""
    return f"{percent(found.scores[0], 1)}{spread} ({' to '.join(percent(end, 1) for end in found.intervals[0])})"
