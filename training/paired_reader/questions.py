"""Questions on training papers that the fast reader's networks did not learn from. No dev or test paper is used."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

from sciread.citations.pubmed import read_citations
from sciread.corpora.scimrc.questions import load_questions
from sciread.papers.files import read_paper
from sciread.records import UNANSWERABLE, Citation, Paper, Query
from sciread.runtime.inputs import find_files, read_lines

# The papers taken from each set, and the questions from each paper. Encoding a paper costs as much as a question.
_SAMPLES = {"facts": (9, 7), "covid": (6, 5), "effects": (18, 4), "numbers": (7, 4)}
_QASPER_PAPERS = 25


@dataclass(frozen=True)
class HeldOutQuestion:
    """Any one of `answers` is right. `evidence` has each reference's paragraphs, where they are known."""

    source: str
    paper: Paper
    query: Query
    answers: list[str]
    evidence: tuple[frozenset[str], ...] = ()


def from_qasper(data: Path) -> Iterator[HeldOutQuestion]:
    by_paper: dict[str, list[Any]] = {}
    for question in load_questions(data / "qasper", "train").questions:
        if _is_held_out(question.paper.id):
            by_paper.setdefault(question.paper.id, []).append(question)
    for name in sorted(by_paper, key=lambda name: (-min(len(by_paper[name]), 4), name))[:_QASPER_PAPERS]:
        for one in by_paper[name]:
            evidence = tuple(frozenset(reference.evidence) for reference in one.references)
            yield HeldOutQuestion("qasper", one.paper, Query(one.text), one.answers, evidence)


def from_set(data: Path, source: str) -> Iterator[HeldOutQuestion]:
    """Half of the questions that have one fixed wording are put in other words."""
    random, by_paper = Random(0), dict[str, list[Any]]()
    for row in _rows(data / "reading" / f"{source}-train.jsonl"):
        if source == "numbers" or _is_held_out(Path(row["paper"]).name.split(".")[0]):
            by_paper.setdefault(row["paper"], []).append(row)
    papers, most = _SAMPLES[source]
    for path in sorted(by_paper, key=lambda path: (-min(len(by_paper[path]), most), path))[:papers]:
        paper = read_paper(data / "reading" / path)
        for row in random.sample(by_paper[path], min(most, len(by_paper[path]))):
            others = _wordings().get(row["question"], [])
            question = random.choice([*others, *[row["question"]] * max(len(others), 1)])
            yield HeldOutQuestion(source, paper, Query(question, choices=tuple(row.get("choices", ()))), row["answers"])


def from_abstracts(citations: Iterable[Citation]) -> Iterator[HeldOutQuestion]:
    """A model's questions and labels on abstracts. Their text is their publishers', so a quote is kept as its offsets.

    A row without a question stands for the title, which asks one. The abstract is then read without it.
    """
    random, by_pmid = Random(0), {citation.pmid: citation for citation in citations}
    for row in _rows(Path(__file__).with_name("model_labels.jsonl")):
        title, abstract = by_pmid[row["pmid"]].title, " ".join(part.text for part in by_pmid[row["pmid"]].sections)
        if "question" not in row:
            yield HeldOutQuestion("titles", Paper("", abstract, id=row["pmid"]), Query(title), [row["answer"]])
            continue
        question = random.choice(_wordings().get(row["question"], [row["question"]]))
        quotes = [f"{title} {abstract}"[start:end] for start, end in row.get("quotes", ())]
        yield HeldOutQuestion(
            "abstracts",
            Paper(title, abstract, id=row["pmid"]),
            Query(question, choices=tuple(row.get("choices", ()))),
            quotes or [row.get("answer") or UNANSWERABLE],
        )


def from_form(data: Path) -> Iterator[HeldOutQuestion]:
    """A reviewer's questions on whole papers of other sciences. A model chose the words that a right answer holds."""
    read = cache(read_paper)
    for row in _rows(Path(__file__).with_name("form_labels.jsonl")):
        paper, query = read(data / "documents" / "pairs" / row["paper"]), Query(row["question"], kind=row.get("kind"))
        yield HeldOutQuestion("form", paper, query, row["holds"] or [UNANSWERABLE])


def collect(data: Path) -> Iterator[HeldOutQuestion]:
    """`data` has qasper/, reading/, documents/pairs/ and pubmed/xml/."""
    yield from from_qasper(data)
    yield from from_form(data)
    for source in _SAMPLES:
        yield from from_set(data, source)
    yield from from_abstracts(
        citation for file in find_files([data / "pubmed" / "xml"], [".xml"]) for citation in read_citations(file)
    )


def _is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 8 == 0


@cache
def _wordings() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_text(encoding="utf-8"))


def _rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for _, line in read_lines(file) if line.strip()]
