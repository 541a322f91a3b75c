"""The papers that a collection is about, and finding the one that a forum or a row means."""

import re
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz import fuzz, process

from sciread.corpora.scimrc.questions import read_papers
from sciread.corpora.scimrc.scimrc_release import holds_papers
from sciread.errors import InputError
from sciread.papers.files import PAPER_SUFFIXES, read_paper
from sciread.readers.ranking.bm25 import terms, words
from sciread.records import Paper
from sciread.runtime.inputs import MB, StrPath, find_files, suffix_of
from sciread.runtime.json_records import read_json_values
from sciread.runtime.progress import track

_NUMBER = re.compile(r"\d{1,15}([.,]\d{1,15})?")


class Library:
    """Single papers go by their file's name; those in a SciMRC or QASPER file by their id."""

    def __init__(self, inputs: Iterable[StrPath]) -> None:
        self.papers: dict[str, Paper] = {}
        sources: dict[str, Path] = {}
        files = find_files(inputs, (*PAPER_SUFFIXES, ".jsonl"))
        for file in track(files, "Reading papers", len(files)):
            for paper in _papers_in(file):
                if self.papers.setdefault(paper.id, paper) != paper:
                    raise InputError(file, f"another paper is also called {paper.id!r}, in {sources[paper.id]}")
                sources.setdefault(paper.id, file)
        self._titles = {key: " ".join(words(paper.title)) for key, paper in self.papers.items() if paper.title}

    def named(self, name: str, title: str = "") -> Paper | None:
        """Find a paper by its id, even one that a spreadsheet recased or took for a number, or else by its title."""
        if name in self.papers:
            return self.papers[name]
        same = [key for key in self.papers if _as_retyped(key) == _as_retyped(name)]
        if len(same) != 1:
            plain = " ".join(words(title))
            same = [key for key, other in self._titles.items() if other == plain]
        return self.papers[same[0]] if len(same) == 1 else None

    def like(self, title: str, abstract: str) -> Paper | None:
        """Return the paper with nearly this title or, since titles change between versions, nearly this abstract."""
        if close := process.extractOne(" ".join(words(title)), self._titles, scorer=fuzz.ratio, score_cutoff=95):
            return self.papers[close[2]]
        wanted = set(terms(abstract))

        def overlap(paper: Paper) -> float:
            found = set(terms(paper.abstract))
            return len(wanted & found) / max(len(wanted | found), 10)

        best = max(self.papers.values(), key=overlap, default=None)
        return best if best and overlap(best) >= 0.5 else None


def read_paper_ids(path: StrPath) -> dict[str, str]:
    """Read a JSON object that maps each forum's id to its paper's id."""
    values = [value for _, value in read_json_values(path, 50 * MB)]
    if len(values) != 1 or not isinstance(values[0], dict) or not all(isinstance(v, str) for v in values[0].values()):
        raise InputError(path, 'expected one JSON object, such as {"forum id": "paper id"}')
    return values[0]


def _as_retyped(name: str) -> float | str:
    return float(name.replace(",", ".")) if _NUMBER.fullmatch(name) else name.casefold()


def _papers_in(path: Path) -> Iterable[Paper]:
    if suffix_of(path) == ".jsonl" or (suffix_of(path) == ".json" and holds_papers(path)):
        return read_papers(path).values()
    return [read_paper(path)]
