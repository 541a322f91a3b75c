"""What the workbook and the page say about a cell, a row and the whole table, and in which colours."""

from collections.abc import Iterator
from typing import NamedTuple

from sciread._version import __version__
from sciread.records import UNSURE_BELOW
from sciread.review.extraction.records import NOT_REPORTED, UNREAD, Cell, Field, Review, Row


class Look(NamedTuple):
    example: str
    meaning: str
    fill: str | None = None
    ink: str = "#1B1F24"
    italic: bool = False


LOOKS = {
    "answered": Look("an answer", "The reader's answer. It can be wrong: its quote lets you check it."),
    "unsure": Look("an unsure answer", f"Its confidence is below {UNSURE_BELOW:.0%}. Check these first.", "#FFE49A"),
    NOT_REPORTED: Look(NOT_REPORTED, "The reader found no answer in the paper.", "#F0F1F3", "#5C636B", True),
    "doubtful": Look(NOT_REPORTED, "The reader found no answer, but may have missed one.", "#FFE49A", "#5C636B", True),
    "unsupported": Look(
        "no supported answer", "A chat model gave no quote from the paper for its reply.", "#E9DDF7", "#4B2A77", True
    ),
    "unread": Look(UNREAD, "Nothing is known about this paper.", "#F9D3D0", "#8C1D18", True),
    "accepted": Look("accepted", "A reviewer accepted the answer.", "#D4EFDC"),
    "corrected": Look("corrected", "A reviewer's correction stands in place of the answer.", "#D6E6FB"),
    "rejected": Look("rejected", "A reviewer rejected the answer and gave no other.", "#D6E6FB", "#5C636B", True),
}


def look_name(row: Row, name: str) -> str:
    """Return the key in LOOKS for a cell of the row."""
    status = row.status(name)
    if status == NOT_REPORTED and row.cells[name].is_unsure:
        return "doubtful"
    return status if status in LOOKS else "answered"


def status_text(row: Row, name: str) -> str:
    return {"doubtful": f"{NOT_REPORTED} (unsure)", "unread": UNREAD}.get(look_name(row, name), row.status(name))


def confidence_of(cell: Cell) -> float | None:
    """Round down, so that an unsure answer never shows the figure at which answers stop being unsure."""
    return None if cell.confidence is None else int(cell.confidence * 100 + 1e-9) / 100


def remarks(row: Row) -> list[str]:
    duplicate = f"Duplicate: seems to be the same paper as {row.duplicate_of}" if row.duplicate_of else None
    return [*filter(None, [row.error and f"Could not read this file: {row.error}", duplicate]), *row.warnings]


def question_text(field: Field) -> str:
    kind = field.kind and {"yes_no": "yes or no"}.get(field.kind, f"a {field.kind}")
    wanted = " / ".join(field.choices) or kind
    return f"{field.question} ({wanted})" if wanted else field.question


def record(review: Review) -> Iterator[tuple[str, str]]:
    """Yield what made the table."""
    yield "model", review.model
    yield "form", review.form.name or "questions given one by one"
    yield "version", f"sciread {__version__}"
