"""One filled row of a collection sheet as a question, or all that is wrong with it."""

import re
import unicodedata
from collections.abc import Iterator

from sciread.authoring.evidence import PaperEvidence
from sciread.authoring.library import Library
from sciread.corpora.scimrc.categories import category_name
from sciread.corpora.scimrc.scimrc_release import MAX_ANSWER
from sciread.readers.locating import Searchable
from sciread.records import ANSWER_TYPES, PERSPECTIVES, UNANSWERABLE, Question, Reference
from sciread.runtime.keys import key_of
from sciread.sheets import Row, column_key

_TRUTH = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔", "ok", "accept", "accepted"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "reject", "rejected"), False
)
_TYPES = {column_key(name): name for name in ANSWER_TYPES} | {column_key("yes or no"): "yes_no"}
_YES_OR_NO = re.compile(r"(?i)(yes|no|true|false)[.!]?")


def truth(row: Row, column: str) -> bool | None:
    """Read a cell as yes or no, or as None if it is empty. Anything else raises ValueError."""
    text = row.identifier(column).casefold().rstrip(".")
    if text and text not in _TRUTH:
        raise ValueError(f"{column} must be yes, no or empty, not {_shown(row[column])}")
    return _TRUTH.get(text)


class RowReader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._evidence: dict[str, PaperEvidence] = {}

    def read(self, row: Row, paper_name: str, perspective: str) -> Question | list[str]:
        """Return the question, or the row's faults."""
        faults = list(_faults_of_cells(row, perspective))
        paper = self._library.named(paper_name, row["title"])
        if paper is None:
            missing = f"paper {_shown(paper_name)} is not among --papers" if paper_name else "the paper is not named"
            return [*faults, missing]
        if paper.id not in self._evidence:
            self._evidence[paper.id] = PaperEvidence(paper)
        found, absent = self._evidence[paper.id].locate(row["evidence"])
        if absent:
            faults.append(f"the evidence {_shown(absent[0])} is not in the paper")
        kind, question, answer = _answer_type(row), _plain(row["question"]), _plain(row["answer"])
        if kind == "extractive" and answer and row["evidence"] and not _is_extract(answer, row["evidence"]):
            faults.append(f"the extractive answer {_shown(answer)} is not in the evidence")
        if faults:
            return faults
        if kind == "yes_no":
            answer = "Yes" if answer[0] in "yYtT" else "No"
        paragraphs, highlights = (list(dict.fromkeys(piece[side] for piece in found)) for side in (0, 1))
        # The id comes from the content, so that neither a row's place nor a copied row can change or repeat it.
        key = key_of(perspective, " ".join(question.split()))[:10]
        reference = Reference(answer or UNANSWERABLE, kind, paragraphs, highlights)
        category = category_name(row.identifier("category"))
        return Question(f"{paper.id}-{key}", paper, question, [reference], perspective, category)


def _plain(cell: str) -> str:
    """Remove the differences that nobody sees, such as no-break spaces."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ")


def _answer_type(row: Row) -> str | None:
    return _TYPES.get(column_key(row["answer_type"]))


def _faults_of_cells(row: Row, perspective: str) -> Iterator[str]:
    kind, answer = _answer_type(row), row["answer"]
    if not row["question"]:
        yield "the question is empty"
    if perspective not in PERSPECTIVES:
        yield f"the perspective must be {_either(PERSPECTIVES)}, not {_shown(perspective)}"
    if category_name(row.identifier("category")) is None:
        yield f"the category must be one of the 28, by name or number, not {_shown(row['category'])}"
    if kind is None:
        yield f"the answer_type must be {_either(ANSWER_TYPES)}, not {_shown(row['answer_type'])}"
    elif kind != "unanswerable":
        if not answer:
            yield "the answer is empty"
        elif kind == "yes_no" and not _YES_OR_NO.fullmatch(answer):
            yield f"a yes_no answer must be yes or no, not {_shown(answer)}"
        if not re.search(r"\w", row["evidence"]):
            yield "the evidence is empty; copy it from the paper, or mark the question unanswerable"
    elif row["evidence"]:
        yield "an unanswerable question has evidence; clear it, or change the answer_type"
    if len(answer) > MAX_ANSWER:
        yield f"the answer is longer than the limit of {MAX_ANSWER:,} characters"
    try:
        if truth(row, "brief_ok") is False:
            yield "the brief is marked wrong; correct it and set brief_ok to yes, or set accept to no"
    except ValueError as error:
        yield str(error)


def _is_extract(answer: str, evidence: str) -> bool:
    """Tell whether the evidence holds the whole answer, or each of its parts between semicolons or line ends."""
    text = Searchable(evidence)
    spans = [span for span in re.split(r"[;\n]", answer) if span.strip(" .")]
    return bool(text.find(answer.rstrip(".")) or (spans and all(text.find(span.strip(" .")) for span in spans)))


def _either(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"


def _shown(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...") if text else "empty"
