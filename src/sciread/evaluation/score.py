"""Scoring files of predictions."""

import logging
from contextlib import suppress
from operator import itemgetter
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
_SECOND = "against_"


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
    against_column: str | None = None,
    against_position: str | None = None,
    measure: str | None = None,
) -> Scores:
    """Score one file, or compare it `against` another. With no `split`, it is the one that has their ids.

    `column` and `position` name the columns of the predictions and of the sentences' order. The second file has
    its own two; without them it takes the first file's, where it has such columns.
    """
    try:
        check_settings(beta, tokenizer)
    except ValueError as error:
        raise SciReadError(str(error)) from None
    files = [read_predictions(predictions, column, position)]
    if against is not None:
        files.append(_read_second(against, against_column, against_position, column, position))
    names = _system_names(files)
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
    return Scores(describe(dataset, references, split, config), names, card, warnings=warnings, split=split)


def _read_second(
    path: StrPath, column: str | None, position: str | None, first_column: str | None, first_position: str | None
) -> PredictionFile:
    def read(own_column: str | None, own_position: str | None) -> PredictionFile | None:
        with suppress(ColumnChoiceError):
            return read_predictions(path, own_column, own_position, _SECOND)
        return None

    for own_position in dict.fromkeys([position or first_position, position]):
        alone = read(column, own_position)
        alike = read(first_column, own_position) if first_column and not column else None
        if alone and alike and alone.columns.value != alike.columns.value and not alone.columns.may_be_gold:
            cause = f"both {alone.columns.value or 'the moves'!r} and {alike.columns.value!r} could be the predictions"
            raise alone.columns.question(path, cause)
        if file := alike or alone:
            return file
    return read_predictions(path, column, position, _SECOND)


def _system_names(files: list[PredictionFile]) -> list[str]:
    """Name each system by its file, and by whatever else tells two apart."""
    names = [Path(file.path).name for file in files]
    if len(set(names)) == len(names):
        return names
    columns = [file.columns.value for file in files]
    marks = columns if all(columns) and columns[0] != columns[1] else ["first", "second"]
    return [f"{name} ({mark})" for name, mark in zip(names, marks, strict=True)]


def _find_split(
    dataset: StrPath, split: str | None, config: str | None, measure: str | None, ids: set[str]
) -> tuple[str, References]:
    """Return the first split, held-out ones first, that is mostly predicted, or else the one with most of the ids."""
    splits, found = [split] if split else held_out_first(dataset, config), []
    for name in splits:
        references = load_references(dataset, name, config, measure)
        count = sum(item.id in ids for item in items_of(references))
        if 2 * count > len(items_of(references)):
            return name, references
        found.append((count, name, references))
    count, name, references = max(found, key=itemgetter(0))
    if not count:
        examples = named(map(repr, sorted(ids)[:3]))
        raise SciReadError(f"none of the predictions' ids, such as {examples}, is in {dataset} ({', '.join(splits)})")
    return name, references
