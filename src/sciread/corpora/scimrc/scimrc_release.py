"""The SciMRC release in both its layouts, and QASPER, which has the same nesting."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from xopen import xopen

from sciread.corpora.scimrc.categories import category_name, release_name
from sciread.corpora.scimrc.question_rows import sections_with_tables
from sciread.errors import InputError
from sciread.records import PERSPECTIVES, UNANSWERABLE, Paper, Question, Reference, Section
from sciread.runtime.inputs import MB, StrPath, open_text
from sciread.runtime.json_records import items_in, read_json_values
from sciread.runtime.outputs import whole_file

SUFFIXES = (".json", ".jsonl")
# Inferred from the release's counts; its authors state it nowhere.
PERSPECTIVE_CODES = {"1": "expert", "2": "student", "3": "beginner"}
# QASPER's `nlp_background`: the most years that the asker has spent in the field.
EXPERIENCE = {"zero": "beginner", "two": "beginner", "five": "student", "infinity": "expert"}
COLLECTED = "Collected questions"  # what `sciread author import` writes
MAX_ANSWER = 100_000
_RELEASE_TYPES = {"yes_no": "yes or no", "generative": "总结概括", "extractive": "从原文抽取"}
_ANSWER_TYPES = {name: name for name in (*_RELEASE_TYPES, "unanswerable")} | {v: k for k, v in _RELEASE_TYPES.items()}
_TRUTH = {"true": True, "1": True, "false": False, "0": False, "none": False, "": False}


@dataclass
class ReleaseFile:
    """What one file holds. `corpora` names whose fields its questions have: "SciMRC", "QASPER" or `COLLECTED`."""

    papers: list[Paper]
    questions: list[Question]
    corpora: set[str]


def holds_papers(path: StrPath) -> bool:
    """Tell whether the file starts as these do, with the fields of a paper and its questions."""
    with open_text(path) as stream:
        start = stream.read(MB)
    return '"full_text"' in start or '"qas"' in start


def read_release(
    path: StrPath, perspective_codes: Mapping[str, str] = PERSPECTIVE_CODES, by_experience: bool = False
) -> ReleaseFile:
    """Read one file. Perspectives come from SciMRC's `annotateType` or, `by_experience`, from QASPER's askers."""
    field, codes = ("nlp_background", EXPERIENCE) if by_experience else ("annotateType", perspective_codes)
    release = ReleaseFile([], [], set())
    for place, key, record in _paper_records(path):
        try:
            paper = _paper(record, key)
            release.papers.append(paper)
            for number, entry in enumerate(items_in(record, "qas", dict), 1):
                place = f"paper {paper.id}, question {number}"
                release.questions.append(_question(entry, paper, number, _perspective(entry, field, codes)))
                release.corpora.add(_corpus(entry))
        except ValueError as error:
            raise InputError(path, str(error), place) from None
    if not release.papers:
        raise InputError(path, "the file holds no paper")
    return release


def _paper_records(path: StrPath) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for place, value in read_json_values(path):
        if isinstance(value, dict) and not {"full_text", "qas"} & value.keys():
            records = [(f"paper {key}", key, record) for key, record in value.items()]
        elif isinstance(value, list):
            records = [(f"paper {number}", "", record) for number, record in enumerate(value, 1)]
        else:
            records = [(place, "", value)]
        for entry in records:
            if not isinstance(entry[2], dict) or "full_text" not in entry[2]:
                raise InputError(path, "not SciMRC or QASPER: expected papers with `full_text` and `qas`", place)
            yield entry


def _paper(record: dict[str, Any], key: str) -> Paper:
    paper_id = _text(record, "id") or key
    if not paper_id:
        raise ValueError("the paper has no `id`")
    sections = []
    for part in items_in(record, "full_text", dict):
        if not {"paragraphs", "paragraph"} & part.keys():
            raise ValueError("a section has no `paragraphs`")
        sections.append(Section(_text(part, "section_name"), _texts(part, "paragraphs") or _texts(part, "paragraph")))
    captions = [text for figure in items_in(record, "figures_and_tables", dict) if (text := _text(figure, "caption"))]
    return Paper(_text(record, "title"), _text(record, "abstract"), sections, captions, paper_id)


def _corpus(entry: dict[str, Any]) -> str:
    if "provenance" in entry:
        return COLLECTED
    is_qasper = "question_id" in entry and not {"questionId", "annotateType", "questionType"} & entry.keys()
    return "QASPER" if is_qasper else "SciMRC"


def _perspective(entry: dict[str, Any], field: str, codes: Mapping[str, str]) -> str | None:
    code = _text(entry, field).lower().removesuffix(".0")
    if code and code not in (*PERSPECTIVES, *codes):
        raise ValueError(f"unknown {field} {code!r}; the perspective codes are {', '.join(codes)}")
    return code if code in PERSPECTIVES else codes.get(code)


def _question(entry: dict[str, Any], paper: Paper, number: int, perspective: str | None) -> Question:
    text, category = _text(entry, "question"), _text(entry, "questionType")
    if not text:
        raise ValueError("the `question` is empty")
    given = items_in(entry, "answers", dict)
    answers = [answer for one in given for answer in (items_in(one, "answer", dict) if "answer" in one else [one])]
    references = [_qasper_reference(answer) if _is_qaspers(answer) else _reference(answer) for answer in answers]
    if any(len(reference.text) > MAX_ANSWER for reference in references):
        raise ValueError(f"an answer is longer than the limit of {MAX_ANSWER:,} characters")
    return Question(
        id=_text(entry, "questionId") or _text(entry, "question_id") or f"{paper.id}-{number}",
        paper=paper,
        text=text,
        references=[reference for reference in references if reference.text],
        perspective=perspective,
        category=category_name(category) or category or None,
        provenance=_text(entry, "provenance") or None,
    )


def _is_qaspers(answer: dict[str, Any]) -> bool:
    """SciMRC's layout comes from QASPER's, so its answers may have QASPER's fields beside their own."""
    return "extractive_spans" in answer and not {"answerType", "evidenceAnnotate"} & answer.keys()


def _reference(answer: dict[str, Any]) -> Reference:
    # The release's `evidence` was retrieved by a model; only these two fields are gold.
    evidence, highlights = _texts(answer, "evidenceAnnotate"), _texts(answer, "highlighted_evidence")
    text, named = _text(answer, "free_form_answer"), _text(answer, "answerType")
    if _flag(answer, "unanswerable"):
        return Reference(text or UNANSWERABLE, "unanswerable", evidence or highlights, highlights)
    if named and named.lower() not in _ANSWER_TYPES:
        raise ValueError(f"unknown answerType {named!r}; expected one of {', '.join(_RELEASE_TYPES.values())}")
    kind = _ANSWER_TYPES.get(named.lower())
    text = text or (_yes_or_no(answer) if kind == "yes_no" else ", ".join(_texts(answer, "extractive_spans")))
    return Reference(text, kind, evidence or highlights, highlights)


def _qasper_reference(answer: dict[str, Any]) -> Reference:
    if _flag(answer, "unanswerable"):
        return Reference(UNANSWERABLE, "unanswerable")
    # In the order, and with the separator, of QASPER's own scorer.
    texts = {
        "extractive": ", ".join(_texts(answer, "extractive_spans")),
        "generative": _text(answer, "free_form_answer"),
        "yes_no": _yes_or_no(answer),
    }
    kind = next((kind for kind, text in texts.items() if text), "generative")
    return Reference(texts[kind], kind, _texts(answer, "evidence"), _texts(answer, "highlighted_evidence"))


def _yes_or_no(answer: dict[str, Any]) -> str:
    return "" if answer.get("yes_no") in (None, "") else "Yes" if _flag(answer, "yes_no") else "No"


def _flag(record: dict[str, Any], name: str) -> bool:
    value = _TRUTH.get(str(record.get(name)).strip().lower())
    if value is None:
        raise ValueError(f"`{name}` must be true or false")
    return value


def _text(record: dict[str, Any], name: str) -> str:
    value = record.get(name)
    if isinstance(value, list | dict):
        raise ValueError(f"`{name}` must be text")
    return "" if value is None else str(value).strip()


def _texts(record: dict[str, Any], name: str) -> list[str]:
    return [text.strip() for text in items_in(record, name, str) if text.strip()]


def write_release(questions: Iterable[Question], path: StrPath) -> None:
    """Write the release's JSON Lines layout, a paper a line."""
    papers: dict[str, dict[str, Any]] = {}
    for question in questions:
        papers.setdefault(question.paper.id, _paper_record(question.paper))["qas"].append(_question_record(question))
    with whole_file(path) as draft, xopen(draft, "wt", encoding="utf-8", threads=0) as stream:
        stream.writelines(json.dumps(paper, ensure_ascii=False) + "\n" for paper in papers.values())


def _paper_record(paper: Paper) -> dict[str, Any]:
    sections = sections_with_tables(paper)
    return {
        "id": paper.id,
        "title": paper.title,
        "abstract": paper.abstract,
        "full_text": [{"section_name": part.heading, "paragraphs": part.paragraphs} for part in sections],
        "figures_and_tables": [{"file": "", "caption": caption} for caption in paper.captions],
        "qas": [],
    }


def _question_record(question: Question) -> dict[str, Any]:
    answers = [
        {
            "unanswerable": reference.answer_type == "unanswerable",
            "answerType": _RELEASE_TYPES.get(reference.answer_type or "", ""),
            "free_form_answer": reference.text,
            "evidenceAnnotate": reference.evidence,
            "highlighted_evidence": reference.highlights,
        }
        for reference in question.references
    ]
    return {
        "question": question.text,
        "questionId": question.id,
        "questionType": release_name(question.category or ""),
        "annotateType": next((code for code, name in PERSPECTIVE_CODES.items() if name == question.perspective), ""),
        "answers": [{"answer": answer} for answer in answers],
        **({"provenance": question.provenance} if question.provenance else {}),
    }
