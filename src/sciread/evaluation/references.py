"""The dataset that predictions are scored against, whichever kind it is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from sciread.corpora.dataset import is_dataset, read_info
from sciread.corpora.rcmr.move_corpus import MoveCorpus, load_moves, move_splits
from sciread.corpora.scimrc.questions import QuestionSet, load_questions, question_splits
from sciread.corpora.scimrc.scimrc_release import holds_papers
from sciread.errors import InputError, SciReadError
from sciread.evaluation.own_questions import OwnQuestions, load_own_questions
from sciread.evaluation.question_file import FiledQuestion, is_question_file
from sciread.records import LabelledAbstract, Question
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.repositories import is_hub_id

Kind = Literal["moves", "questions"]
References = MoveCorpus | QuestionSet | OwnQuestions


def dataset_kind(source: StrPath) -> Kind:
    if is_dataset(source) or is_hub_id(source):
        return "moves" if read_info(source).kind == "rcmr" else "questions"
    if inside := [folder for folder in sorted(Path(source).glob("datasets/*")) if is_dataset(folder)]:
        raise InputError(source, f"this is a bundle; name one of its datasets: {' or '.join(map(str, inside))}")
    files = find_files([source], (".json", ".jsonl", ".txt"))
    if own := [file for file in files if file != Path(source) and is_question_file(file)]:
        raise InputError(source, f"name one file of questions, such as {own[0]}")
    return "questions" if any(map(holds_papers, files)) or is_question_file(source) else "moves"


def held_out_first(source: StrPath, config: str | None = None) -> list[str]:
    """The dataset's splits, in the order test, validation, train. A single file counts as one test split."""
    if Path(source).is_file():
        return ["test"]
    present = move_splits(source, config) if dataset_kind(source) == "moves" else question_splits(source, config)
    return [split for split in ("test", "validation", "train") if split in present] or ["test"]


def load_references(source: StrPath, split: str, config: str | None = None, measure: str | None = None) -> References:
    if is_question_file(source):
        if config:
            raise InputError(source, "a file of questions has no configs")
        return load_own_questions(source, measure)
    if measure:
        raise SciReadError(f"{source} has measures of its own; a measure is chosen only for a file of questions")
    split = "validation" if split.lower() in ("dev", "val", "valid") else split.lower()
    if dataset_kind(source) == "moves":
        return load_moves(source, split, config)
    return load_questions(source, split, config)


def items_of(references: References) -> Sequence[LabelledAbstract | Question | FiledQuestion]:
    return references.abstracts if isinstance(references, MoveCorpus) else references.questions


def describe(source: StrPath, references: References, split: str, config: str | None = None) -> str:
    """For example "QASPER, validation split: 1,005 questions"."""
    if isinstance(references, OwnQuestions):
        papers = len({question.paper for question in references.questions})
        return f"{Path(source).name}: {len(references.questions):,} {references.noun} on {papers:,} papers"
    name = references.name + (" (synthetic sample)" if references.synthetic else "") + (f", {config}" if config else "")
    part = Path(source).name if Path(source).is_file() else f"{split} split"
    if isinstance(references, MoveCorpus):
        return f"{name}, {part}: {len(references.abstracts):,} abstracts"
    scored = sum(bool(question.references) for question in references.questions)
    unscored = len(references.questions) - scored
    return f"{name}, {part}: {scored:,} questions" + (
        f", and {unscored:,} with no reference answer" if unscored else ""
    )
