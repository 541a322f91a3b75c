"""The paper's Tables 3, 4 and 5, from a grid's scores and answers."""

from collections.abc import Collection, Sequence
from statistics import fmean, stdev

from sciread.readers.seq2seq.card import reader_name
from sciread.readers.seq2seq.routing import EVERYTHING, MIXES, ROUTED
from sciread.records import PERSPECTIVES, Answer, Question
from sciread.scoring.samples import seeded_sample
from sciread.scoring.tables import markdown_table, percent

# Model type, mix, split; then for each seed the score of each measure.
Scores = dict[str, dict[str, dict[str, list[dict[str, float]]]]]
_SPLIT_NAMES = {"validation": "Dev", "test": "Test"}
_EXAMPLES = 2


def over_seeds(runs: Sequence[dict[str, float]], measure: str) -> tuple[float, float] | None:
    """The mean and the sample standard deviation, or None if no question has that measure."""
    values = [run[measure] for run in runs if measure in run]
    return (fmean(values), stdev(values) if len(values) > 1 else 0.0) if values else None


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
    ]
    return markdown_table(header, rows)


def _cell(runs: Sequence[dict[str, float]], measure: str) -> str:
    found = over_seeds(runs, measure)
    if found is None or len(runs) == 1:
        return percent(found[0] if found else None)
    return f"{percent(found[0])} ± {percent(found[1])}"
