"""Scoring files of predictions."""

import logging
from pathlib import Path

from sciread.corpora.rcmr.move_corpus import MoveCorpus
from sciread.errors import SciReadError
from sciread.evaluation.matching import match_answers, named
from sciread.evaluation.move_matching import match_labels
from sciread.evaluation.own_questions import OwnQuestions
from sciread.evaluation.prediction_columns import ColumnChoiceError
from sciread.evaluation.predictions import PredictionFile, read_predictions
from sciread.evaluation.references import References, describe, held_out_first, items_of, load_references
from sciread.evaluation.scores import Scores
from sciread.runtime.inputs import StrPath
from sciread.scoring.answer_tables import answer_scorecard
from sciread.scoring.move_tables import move_scorecard
from sciread.scoring.rouge import check_settings

log = logging.getLogger(__name__)


def score_predictions(
    predictions: StrPath,
    dataset: StrPath,
    split: str | None = None,
    *,
    against: StrPath | None = None,
    config: str | None = None,
    seed: int = 0,
    beta: float = 1.0,
    tokenizer: str = "default",
    column: str | None = None,
    position: str | None = None,
    measure: str | None = None,
) -> Scores:
    """Score one file, or compare it `against` another. With no `split`, it is the one that has their ids.

    `column` and `position` name the columns of the predictions and of the sentences' order.
    """
    try:
        check_settings(beta, tokenizer)
    except ValueError as error:
        raise SciReadError(str(error)) from None
    files = [read_predictions(predictions, column, position)]
    if against is not None:
        files.append(_read_second(against, column, position))
    names = [Path(file.path).name for file in files]
    names = names if len(set(names)) == len(names) else [f"{names[0]} (first)", f"{names[1]} (second)"]
    systems, warnings = dict(zip(names, files, strict=True)), list[str]()
    split, references = _find_split(dataset, split, config, measure, {given.id for given in files[0].predictions})
    if isinstance(references, MoveCorpus):
        labels = {name: match_labels(file, references.abstracts, warnings) for name, file in systems.items()}
        card = move_scorecard(references.abstracts, labels, seed)
    else:
        answers = {name: match_answers(file, references.questions, warnings) for name, file in systems.items()}
        if isinstance(references, OwnQuestions):
            card = references.scorecard({name: own.texts for name, own in answers.items()}, seed)
        else:
            card = answer_scorecard(references.questions, answers, seed, beta, tokenizer)
    warnings += card.warnings
    for warning in warnings:
        log.warning("%s", warning)
    return Scores(describe(dataset, references, split, config), names, card, warnings=warnings)


def _read_second(path: StrPath, column: str | None, position: str | None) -> PredictionFile:
    """Another system's file need not have the first one's columns."""
    try:
        return read_predictions(path, column, position)
    except ColumnChoiceError:
        return read_predictions(path, None, position)


def _find_split(
    dataset: StrPath, split: str | None, config: str | None, measure: str | None, ids: set[str]
) -> tuple[str, References]:
    splits = [split] if split else held_out_first(dataset, config)
    for name in splits:
        references = load_references(dataset, name, config, measure)
        if any(item.id in ids for item in items_of(references)):
            return name, references
    examples = named(map(repr, sorted(ids)[:3]))
    raise SciReadError(f"none of the predictions' ids, such as {examples}, is in {dataset} ({', '.join(splits)})")
