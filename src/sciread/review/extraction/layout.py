"""The sheets and columns of a table, on which writing it and opening it again must agree."""

from collections.abc import Iterable
from pathlib import Path

from sciread.errors import SciReadError
from sciread.review.extraction.cells import VERDICTS
from sciread.review.extraction.records import Form, Item
from sciread.runtime.inputs import StrPath
from sciread.sheets import Column
from sciread.sheets.entries import plain

REVIEW_SUFFIXES = (".xlsx", ".csv", ".jsonl", ".html")
TABLE, CHECKS, CONFLICTS, DATA = "Table", "Checks", "Conflicts", "sciread data"
NUMBER, SIDES = "no.", ("first", "second")
PAGE_ATTRIBUTE = "data-sciread"
# What a reviewer enters, as named in `Cell`.
ENTRIES = ("verdict", "correction", "comment")
# The columns of a CSV file: for each item, for one that is in conflict, and before and after them all.
DETAILS = ("status", "confidence", "quote", "section", "page", *ENTRIES, "taught")
CONFLICT_DETAILS = ("first", "first quote", "second", "second quote", "resolution")
LEADING, TRAILING = ("source", "title", "error", "duplicate_of", "warnings"), ("model", "form", "sciread")
_PLACE = (Column(NUMBER, 5), Column("source", 20, wrap=True), Column("column", 15, wrap=True))
# What a reviewer needs for a verdict fits a laptop's screen, and the rest follows.
CHECKS_COLUMNS = (
    *_PLACE,
    Column("answer", 34, wrap=True),
    Column("quote", 58, wrap=True),
    Column("page", 6),
    Column("verdict", 11, edit=True, choices=VERDICTS),
    Column("correction", 26, wrap=True, edit=True),
    Column("status", 13, wrap=True),
    Column("confidence", 8),
    Column("section", 22, wrap=True),
    Column("comment", 24, wrap=True, edit=True),
    Column("other candidates", 80, wrap=True),
    Column("model", 22),
    Column("taught", 8, note="The number of checked papers that the reader had as examples."),
    Column("title", 40),
)
CONFLICTS_COLUMNS = (
    *_PLACE,
    *(Column(side + more, 42 if more else 18, wrap=True) for side in SIDES for more in ("", " quote")),
    Column("resolution", 20, wrap=True, edit=True, note="Type first, second, or the right value."),
    Column("reviewers", 30),
    Column("title", 40),
)
# Excel's cells hold 32,767 characters. The mark keeps a piece from being taken for a number or a formula.
_PIECE, _MARK = 30_000, "data:"


def review_suffix(path: StrPath) -> str:
    """Return the ending that names the table's format."""
    suffix = Path(path).suffix.lower()
    if suffix not in REVIEW_SUFFIXES:
        raise SciReadError(f"{path}: a table's name must end in .xlsx, .csv, .jsonl or .html")
    return suffix


def headings(form: Form) -> dict[Item, str]:
    """Map each item to its heading, which is its column's name unless that is taken, as "title" is."""
    taken, found = {NUMBER, "remarks", *LEADING, *TRAILING}, {}
    for item in form.items:
        heading = f"{item.field.name}: {item.part}" if item.part else item.field.name
        while any(plain(name) in taken for name in with_details(heading)):
            heading += " (answer)"
        taken.update(map(plain, with_details(heading)))
        found[item] = heading
    return found


def with_details(heading: str, details: Iterable[str] = DETAILS + CONFLICT_DETAILS) -> list[str]:
    """Return the headings that one item has in a CSV file."""
    return [heading, *(f"{heading}: {part}" for part in details)]


def split_packed(packed: str) -> list[str]:
    """Return a packed row in pieces that each fit a cell."""
    return [_MARK + packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE)]


def join_packed(cells: Iterable[object]) -> str:
    """Return the packed row that is in these cells."""
    return "".join(cell.strip().removeprefix(_MARK) for cell in cells if isinstance(cell, str) and _MARK in cell[:8])
