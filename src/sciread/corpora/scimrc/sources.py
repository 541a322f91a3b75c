"""From the files of SciMRC or QASPER to checked splits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sciread.corpora.scimrc.checks import Fault, find_faults, settle_ids
from sciread.corpora.scimrc.scimrc_release import PERSPECTIVE_CODES, SUFFIXES, read_release
from sciread.corpora.scimrc.splits import split_papers
from sciread.corpora.split_names import split_of_file
from sciread.errors import InputError, SciReadError
from sciread.records import PERSPECTIVES, SPLITS, Question
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.progress import track

CONFIGS = ("all", *PERSPECTIVES)


@dataclass
class QuestionCorpus:
    files: list[Path]
    corpora: set[str]
    splits: dict[str, list[Question]]
    faults: list[Fault]
    made_splits: bool

    def questions(self, config: str, split: str) -> list[Question]:
        return [question for question in self.splits[split] if config in ("all", question.perspective)]


def parse_codes(text: str) -> dict[str, str]:
    """Return the meaning of `annotateType`, from text such as "1=expert,2=student,3=beginner"."""
    pairs = [part.partition("=") for part in text.lower().replace(" ", "").split(",")]
    if not all(code and name in PERSPECTIVES for code, _, name in pairs):
        raise SciReadError(f"cannot read the perspective codes {text!r}; write them as 1=expert,2=student,3=beginner")
    return {code: name for code, _, name in pairs}


def read_corpus(
    inputs: Iterable[StrPath], seed: int = 0, perspective_codes: Mapping[str, str] = PERSPECTIVE_CODES
) -> QuestionCorpus:
    files = find_files(inputs, SUFFIXES)
    releases = [(split_of_file(file), read_release(file, perspective_codes)) for file in track(files, "Reading papers")]
    asked = [(split, question) for split, release in releases for question in release.questions]
    if not asked:
        raise InputError(", ".join(map(str, files)), "the papers have no questions")
    given = {question.paper.id: split for split, question in asked if split}
    made_splits = not all(split for split, _ in asked)
    papers = list({id(question.paper): question.paper for _, question in asked}.values())
    made = split_papers(papers, given, seed) if made_splits else {}
    splits: dict[str, list[Question]] = {split: [] for split in SPLITS}
    for split, question in asked:
        splits[split or made[question.paper.id]].append(question)
    faults = [*settle_ids(splits), *find_faults(splits)]
    corpora = {corpus for _, release in releases for corpus in release.corpora}
    return QuestionCorpus(files, corpora, splits, faults, made_splits)
