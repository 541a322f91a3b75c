"""What every format says about a cell, a row and the whole table, and in which colours."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from sciread._version import __version__
from sciread.readers.places import highlight_span, place_of
from sciread.records import Evidence
from sciread.review.extraction.cells import CONFLICT, Cell
from sciread.review.extraction.layout import SIDES
from sciread.review.extraction.records import UNREAD, Field, Item, Review, Row
from sciread.review.extraction.values import NOT_REPORTED
from sciread.sheets import Value
from sciread.text.sentences import split_sentences

_LONGEST_QUOTE, _LONGEST_NEAREST, _CANDIDATES = 700, 240, 3


class Look(NamedTuple):
    example: str
    meaning: str
    fill: str | None = None
    ink: str = "#1B1F24"
    italic: bool = False


LOOKS = {
    "answered": Look("an answer", "The reader's answer. It can be wrong: its quote lets you check it."),
    "unsure": Look("an unsure answer", "The reader's confidence is low. Check these first.", "#FFE49A"),
    NOT_REPORTED: Look(NOT_REPORTED, "The reader found no answer in the paper.", "#F0F1F3", "#5C636B", True),
    "doubtful": Look(NOT_REPORTED, "The reader found no answer, but may have missed one.", "#FFE49A", "#5C636B", True),
    "unsupported": Look(
        "no supported answer", "A chat model gave no quote from the paper for its reply.", "#E9DDF7", "#4B2A77", True
    ),
    "unread": Look(UNREAD, "Nothing is known about this paper.", "#F9D3D0", "#8C1D18", True),
    "accepted": Look("accepted", "A reviewer accepted the answer.", "#D4EFDC"),
    "corrected": Look("corrected", "A reviewer's correction stands in place of the answer.", "#D6E6FB"),
    "rejected": Look("rejected", "A reviewer rejected the answer and gave no other.", "#D6E6FB", "#5C636B", True),
    CONFLICT: Look("a conflict", "Two reviewers gave different values.", "#FFC9A3"),
}


def look_name(row: Row, name: str, part: str = "") -> str:
    """Return the key in LOOKS for a cell of the row, or for one of its values."""
    status, cell = row.status(name, part), row.cell(Field(name, ""), part)
    if status == NOT_REPORTED and cell.is_unsure:
        return "doubtful"
    return status if status in LOOKS else "unsure" if cell.needs_check else "answered"


def status_text(row: Row, name: str, part: str = "") -> str:
    """Return a cell's status as people are told it."""
    words = {"doubtful": f"{NOT_REPORTED} (unsure)", "unread": UNREAD}
    return words.get(look_name(row, name, part), row.status(name, part))


def confidence_of(cell: Cell) -> float | None:
    """Round down, so that an unsure answer never shows the figure at which answers stop being unsure."""
    return None if cell.confidence is None or cell.correction else int(cell.confidence * 100 + 1e-9) / 100


def is_quoted(cell: Cell) -> bool:
    """Whether the cell's `support` holds its words, and not merely the nearest passages."""
    return bool(cell.answerable or cell.correction or cell.status == CONFLICT)


def typed_cells(row: Row, item: Item) -> dict[str, str]:
    """Return what is written in those cells of a sheet that a reviewer may type in."""
    cell, shown = row.cell(*item), row.shown(item.field.name, item.part)
    resolution = shown if cell.is_disputed and cell.status != CONFLICT else ""
    entries = {"verdict": cell.verdict, "correction": cell.correction, "comment": cell.comment}
    return {"shown": shown, "answer": cell.said or shown, "resolution": resolution, **entries}


def details(row: Row, item: Item) -> dict[str, Value]:
    """Return all that a sheet may show of an item, by heading."""
    cell, whole = row.cell(*item), row.cell(item.field)
    evidence = cell.support if is_quoted(cell) else cell.support[:1]
    pages = list(dict.fromkeys(each.page for each in evidence if each.page))
    found: dict[str, Value] = {
        "status": status_text(row, item.field.name, item.part),
        "confidence": confidence_of(cell),
        "quote": "\n\n".join(filter(None, [quote_of(cell), *whole.notes * (item.field.parts[:1] == (item.part,))])),
        "section": "; ".join(dict.fromkeys(each.section for each in evidence if each.section)),
        "page": pages[0] if len(pages) == 1 else "; ".join(map(str, pages)),
        "other candidates": "\n".join(f"• {other.text}" for other in cell.alternatives[:_CANDIDATES]),
        "model": whole.model,
        "taught": whole.taught or None,
    }
    if cell.is_disputed:
        found["reviewers"] = "; ".join(f"{side}: {name}" for side, name in zip(SIDES, cell.opinions, strict=False))
        for side, opinion in zip(SIDES, cell.opinions.values(), strict=False):
            found |= {side: opinion.text, f"{side} quote": placed_quotes(opinion.evidence)}
    return found | typed_cells(row, item)


def quote_of(cell: Cell) -> str:
    """Return the words behind the cell. A refusal's nearest passage is named as such, for it is no quote."""
    if is_quoted(cell):
        return "\n\n".join(dict.fromkeys(map(_sentences, cell.support)))
    nearest = [shorten(_sentences(each), _LONGEST_NEAREST, placeholder=" …") for each in cell.support[:1]]
    claimed = [] if cell.unsupported is None else [f"Unsupported reply, not a finding: {cell.unsupported}"]
    return "\n\n".join([*claimed, *cell.notes, *(f"Nearest passage: {text}" for text in nearest)])


def placed_quotes(evidence: Sequence[Evidence]) -> str:
    """Return each quote with its place in the paper."""
    return "\n\n".join(dict.fromkeys(f"“{_sentences(each)}”\n({place_of(each) or 'Body'})" for each in evidence))


def _sentences(evidence: Evidence) -> str:
    """Return the whole sentences that hold the highlight, or a table's row, which has its headings in it."""
    text, (start, end) = evidence.text, highlight_span(evidence) or (0, 1)
    if evidence.table is not None:
        return text.strip(" |")
    first, last, at = start, end, 0
    for sentence in split_sentences(text):
        if (found := text.find(sentence, at)) >= 0:
            at = found + len(sentence)
            if found < end and at > start:
                first, last = min(first, found), max(last, at)
    room = max(_LONGEST_QUOTE - (end - start), 0) // 2
    before = "" if start - first <= room else "… "
    after = "" if last - end <= room else " …"
    return before + text[max(first, start - room) : min(last, end + room)] + after


def remarks(row: Row) -> list[str]:
    """Return what there is to say of the paper as a whole."""
    duplicate = f"Duplicate: seems to be the same paper as {row.duplicate_of}" if row.duplicate_of else None
    return [*filter(None, [row.error and f"Could not read this file: {row.error}", duplicate]), *row.warnings]


def flagged_title(row: Row) -> str:
    """Return the title after the remark that matters most, for the remarks are out of sight at the row's end."""
    return "\n".join(filter(None, [(row.error or row.duplicate_of) and remarks(row)[0], row.title]))


def question_text(field: Field) -> str:
    """Return a column's question with what it asks for."""
    if outcome := field.outcome:
        return f"{outcome.outcome}: {outcome.intervention} (1) against {outcome.comparator} (2)"
    kind = field.kind and {"yes_no": "yes or no"}.get(field.kind, f"a {field.kind}")
    wanted = " / ".join(field.choices) or kind
    return f"{field.question} ({wanted})" if wanted else field.question


def record(review: Review) -> Iterator[tuple[str, str]]:
    """Yield what made the table."""
    yield "model", review.model
    yield "form", review.form.name or "questions given one by one"
    yield "version", f"sciread {__version__}"
