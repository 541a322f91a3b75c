"""A question as a row of the built dataset."""

from dataclasses import asdict
from typing import Any

from sciread.records import Paper, Question, Reference, Section

FEATURES = {
    "question_id": "string",
    "paper_id": "string",
    "title": "string",
    "abstract": "string",
    "sections": [{"heading": "string", "paragraphs": ["string"]}],
    "captions": ["string"],
    "question": "string",
    "perspective": "string",
    "category": "string",
    "answer_type": "string",
    "answers": ["string"],
    "evidence": ["string"],
    "references": [{"text": "string", "answer_type": "string", "evidence": ["string"], "highlights": ["string"]}],
    "provenance": "string",
}


def sections_with_tables(paper: Paper) -> list[Section]:
    """Return the paper's sections and one more for each table, whose rows become its paragraphs.

    The published layouts have no field for tables, and evidence from a table must still stand in its paper.
    """
    tables = [Section(table.name, [passage.text for passage in table.passages()]) for table in paper.tables]
    return [*paper.sections, *(section for section in tables if section.paragraphs)]


def to_row(question: Question) -> dict[str, Any]:
    paper, sections = question.paper, sections_with_tables(question.paper)
    return {
        "question_id": question.id,
        "paper_id": paper.id,
        "title": paper.title,
        "abstract": paper.abstract,
        "sections": [{"heading": section.heading, "paragraphs": section.paragraphs} for section in sections],
        "captions": paper.captions,
        "question": question.text,
        "perspective": question.perspective,
        "category": question.category,
        "answer_type": question.answer_type,
        "answers": question.answers,
        "evidence": list(dict.fromkeys(text for reference in question.references for text in reference.evidence)),
        "references": [asdict(reference) for reference in question.references],
        "provenance": question.provenance,
    }


def from_row(row: dict[str, Any], papers: dict[str, Paper]) -> Question:
    """Return the row's question. Rows of one paper share one Paper, through `papers`."""
    sections = [Section(**section) for section in row["sections"]]
    paper = Paper(row["title"], row["abstract"], sections, row["captions"], row["paper_id"])
    if papers.get(paper.id) != paper:
        papers[paper.id] = paper
    references = [Reference(**reference) for reference in row["references"]]
    return Question(
        row["question_id"],
        papers[paper.id],
        row["question"],
        references,
        row["perspective"],
        row["category"],
        row["provenance"],
    )
