"""Questions from wherever they are: a built dataset, or the files of SciMRC or QASPER."""

from dataclasses import dataclass
from pathlib import Path

from sciread.corpora.dataset import is_dataset, read_info, read_rows
from sciread.corpora.scimrc.checks import SHARED_PAPER
from sciread.corpora.scimrc.question_rows import from_row
from sciread.corpora.scimrc.scimrc_release import SUFFIXES, read_release
from sciread.corpora.split_names import split_of_file
from sciread.errors import InputError
from sciread.records import PERSPECTIVES, Paper, Question
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.project import is_sample
from sciread.runtime.repositories import is_hub_id


@dataclass
class QuestionSet:
    """One split of a corpus. `notice` is what the card of a model that is trained on the corpus must say."""

    name: str
    synthetic: bool
    questions: list[Question]
    notice: str | None = None


def read_questions(path: StrPath) -> list[Question]:
    return read_release(path).questions


def read_papers(path: StrPath) -> dict[str, Paper]:
    return {paper.id: paper for paper in read_release(path).papers}


def question_splits(source: StrPath, config: str | None = None) -> list[str]:
    """Return the splits that `load_questions` finds there."""
    if is_dataset(source) or is_hub_id(source):
        configs = read_info(source).configs
        return list(configs.get(config or next(iter(configs)), {}))
    return list(dict.fromkeys(filter(None, map(split_of_file, find_files([source], SUFFIXES)))))


def load_questions(source: StrPath, split: str, config: str | None = None) -> QuestionSet:
    """Load one split, of one perspective if `config` names it. A single file is taken whole, whatever its name."""
    if is_dataset(source) or is_hub_id(source):
        info = read_info(source)
        if info.kind != "scimrc":
            raise InputError(source, f"this is a dataset of kind {info.kind}, not one of questions")
        papers: dict[str, Paper] = {}
        questions = [from_row(row, papers) for row in read_rows(source, split, config)]
        if split != "train" and SHARED_PAPER in info.facts.get("faults", ()) and "train" in info.configs["all"]:
            _mark(questions, {row["paper_id"] for row in read_rows(source, "train", columns=["paper_id"])})
        return QuestionSet(info.name, info.synthetic, questions, info.facts.get("notice"))
    if config not in (None, "all", *PERSPECTIVES):
        raise InputError(source, f"no config {config!r}; it is one of all, {', '.join(PERSPECTIVES)}")
    found = find_files([source], SUFFIXES)
    files = found if Path(source).is_file() else [file for file in found if split_of_file(file) == split]
    if not files:
        raise InputError(source, f"no file is named for the split {split!r}; `sciread build scimrc` makes splits")
    releases = [read_release(file) for file in files]
    questions = [question for release in releases for question in release.questions]
    training = (file for file in found if file not in files and split_of_file(file) == "train")
    _mark(questions, {question.paper.id for file in training for question in read_questions(file)})
    return QuestionSet(
        corpus_name({corpus for release in releases for corpus in release.corpora}),
        any(map(is_sample, files)),
        [question for question in questions if config in (None, "all", question.perspective)],
    )


def _mark(questions: list[Question], training_papers: set[str]) -> None:
    for question in questions:
        question.paper_in_train = question.paper.id in training_papers


def corpus_name(corpora: set[str]) -> str:
    return " and ".join(sorted(corpora)) or "SciMRC"
