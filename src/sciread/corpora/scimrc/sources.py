"""From the files of SciMRC or QASPER to checked splits."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from sciread.corpora.scimrc.checks import Fault, find_faults, settle_ids
from sciread.corpora.scimrc.scimrc_release import PERSPECTIVE_CODES, SUFFIXES, read_release
from sciread.corpora.split_names import split_of_file
from sciread.corpora.splits import NO_SPLIT, Numbers, Splitter, read_splits
from sciread.errors import InputError, SciReadError
from sciread.records import PERSPECTIVES, SPLITS, Paper, Question
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.progress import track

CONFIGS = ("all", *PERSPECTIVES)


@dataclass
class QuestionCorpus:
    """`split_here` names the corpora that had papers in files whose names give no split."""

    files: list[Path]
    corpora: set[str]
    splits: dict[str, list[Question]]
    faults: list[Fault]
    split_here: set[str]

    def questions(self, config: str, split: str) -> list[Question]:
        return [question for question in self.splits[split] if config in ("all", question.perspective)]


class PaperSplitter:
    """Splits papers 7:1:2 by their ids and the seed. Those of the dataset in `previous` keep their splits."""

    def __init__(self, seed: int = 0, previous: Path | None = None) -> None:
        self._number = partial(_number, seed)
        self._splitter = Splitter(0.1, 0.2, read_splits(previous, "paper_id", self._number))

    def assign(self, papers: Sequence[Paper], given: Mapping[str, str]) -> dict[str, str]:
        """Map each paper's id to its split. Papers with the same text share one."""
        papers = list({paper.id: paper for paper in reversed(papers)}.values())
        texts = [" ".join(passage.text for passage in paper.passages()).split() or paper.id for paper in papers]
        splits = self._splitter.assign(
            self._numbers(paper.id for paper in papers),
            self._numbers(texts),
            np.array([SPLITS.index(given[paper.id]) if paper.id in given else NO_SPLIT for paper in papers]),
        )
        return {paper.id: given.get(paper.id, SPLITS[split]) for paper, split in zip(papers, splits, strict=True)}

    def save_former(self, folder: Path, questions: Iterable[Question]) -> None:
        self._splitter.save_former(folder, self._numbers({question.paper.id for question in questions}))

    def _numbers(self, values: Iterable[object]) -> Numbers:
        return np.fromiter(map(self._number, values), np.uint64)


def _number(seed: int, value: object) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}:{value}".encode()).digest()[:8])


def parse_codes(text: str) -> dict[str, str]:
    """Return the meaning of `annotateType`, from text such as "1=expert,2=student,3=beginner"."""
    pairs = [part.partition("=") for part in text.lower().replace(" ", "").split(",")]
    if not all(code and name in PERSPECTIVES for code, _, name in pairs):
        raise SciReadError(f"cannot read the perspective codes {text!r}; write them as 1=expert,2=student,3=beginner")
    return {code: name for code, _, name in pairs}


def read_corpus(
    inputs: Iterable[StrPath],
    splitter: PaperSplitter,
    perspective_codes: Mapping[str, str] = PERSPECTIVE_CODES,
    perspectives_from: str | None = None,
) -> QuestionCorpus:
    """Read and check the questions. A file whose name says a split keeps it, and `splitter` deals the others."""
    if perspectives_from not in (None, "experience"):
        raise SciReadError(f"perspectives cannot come from {perspectives_from!r}, only from experience")
    files = find_files(inputs, SUFFIXES)
    read = partial(read_release, perspective_codes=perspective_codes, by_experience=bool(perspectives_from))
    releases = [(split_of_file(file), read(file)) for file in track(files, "Reading papers")]
    asked = [(split, question) for split, release in releases for question in release.questions]
    if not asked:
        raise InputError(", ".join(map(str, files)), "the papers have no questions")
    given = {question.paper.id: split for split, question in asked if split}
    split_here = {corpus for split, release in releases if not split for corpus in release.corpora}
    made = splitter.assign([question.paper for _, question in asked], given) if split_here else {}
    splits: dict[str, list[Question]] = {split: [] for split in SPLITS}
    for split, question in asked:
        splits[split or made[question.paper.id]].append(question)
    faults = [*settle_ids(splits), *find_faults(splits)]
    corpora = {corpus for _, release in releases for corpus in release.corpora}
    return QuestionCorpus(files, corpora, splits, faults, split_here)
