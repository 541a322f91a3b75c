"""The names of sheets and columns, on which writing a table and opening it again must agree."""

from collections.abc import Iterable
from pathlib import Path

from sciread.errors import SciReadError
from sciread.review.extraction.records import Form
from sciread.runtime.inputs import StrPath

REVIEW_SUFFIXES = (".xlsx", ".csv", ".jsonl", ".html")
TABLE_SHEET, CHECKS_SHEET, DATA_SHEET = "Table", "Checks", "sciread data"
NUMBER, DATA = "no.", "sciread data"
# What a reviewer enters, as named in `Cell`.
ENTRIES = ("verdict", "correction", "comment")
DETAILS = ("status", "confidence", "quote", "section", "page")
PAGE_ATTRIBUTE = "data-sciread"
_OWN_COLUMNS = (NUMBER, "source", "title", "error", "duplicate_of", "warnings", "remarks", "model", "form", "sciread")
# Excel's cells hold 32,767 characters. The mark keeps a piece from being taken for a number or a formula.
_PIECE, _MARK = 30_000, "data:"


def review_suffix(path: StrPath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in REVIEW_SUFFIXES:
        raise SciReadError(f"{path}: a table's name must end in .xlsx, .csv, .jsonl or .html")
    return suffix


def plain(text: str) -> str:
    """Return the text without the differences of letter case and spacing that retyping brings."""
    return " ".join(text.split()).casefold()


def headings(form: Form) -> dict[str, str]:
    """Map each column's name to its heading, which differs only if the name is taken, as "title" is."""
    taken, found = set(_OWN_COLUMNS), {}
    for field in form.fields:
        heading = field.name
        while any(plain(name) in taken for name in with_details(heading)):
            heading += " (answer)"
        taken.update(map(plain, with_details(heading)))
        found[field.name] = heading
    return found


def with_details(heading: str) -> list[str]:
    """Return the headings that one question has in a CSV file."""
    return [heading, *(f"{heading}: {part}" for part in (*DETAILS, *ENTRIES))]


def split_packed(packed: str) -> list[str]:
    return [_MARK + packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE)]


def join_packed(cells: Iterable[object]) -> str:
    return "".join(cell.strip().removeprefix(_MARK) for cell in cells if isinstance(cell, str) and _MARK in cell[:8])
