"""The beginner's and the student's sheets, which start from the papers alone."""

from collections.abc import Iterator, Sequence

from sciread.authoring.sheet import Entry, write_sheet
from sciread.corpora.scimrc.reference_questions import FACET_CATEGORIES, REFERENCE_QUESTIONS
from sciread.readers.brief.extractive import BriefSentence, brief_writer
from sciread.records import Paper
from sciread.runtime.progress import track
from sciread.sheets.keeping import Handout


def write_beginner_sheet(papers: Sequence[Paper], sheet: Handout) -> int:
    """Write a row for each paper and category, with its reference question, and return the number of new rows."""
    entries = [_starter(paper, category) for paper in papers for category in REFERENCE_QUESTIONS]
    return write_sheet(sheet, "beginner", entries, _paper_text(papers))


def write_student_sheet(papers: Sequence[Paper], sheet: Handout, model: str | None = None) -> int:
    """Write a row for each paper and facet, with the brief to check, and return the number of new rows."""
    brief = brief_writer(model)
    entries = [
        _starter(paper, FACET_CATEGORIES.get(facet, "Methods"))
        | {
            "facet": facet,
            "brief": "\n\n".join(sentence.text for sentence in sentences),
            "brief_ok": "",
            "place": "\n\n".join(sentence.place for sentence in sentences),
        }
        for paper in track(papers, "Writing briefs", len(papers))
        for facet, sentences in brief(paper).items()
    ]
    return write_sheet(sheet, "student", entries, _paper_text(papers))


def _starter(paper: Paper, category: str) -> dict[str, str]:
    return {"paper": paper.id, "title": paper.title, "question": REFERENCE_QUESTIONS[category], "category": category}


def _paper_text(papers: Sequence[Paper]) -> Iterator[Entry]:
    for paper in papers:
        if paper.title:
            yield {"paper": paper.id, "place": "Title", "text": paper.title}
        for passage in paper.passages():
            place = BriefSentence(passage.text, passage.section, passage.page).place
            yield {"paper": paper.id, "place": place, "text": passage.text}
