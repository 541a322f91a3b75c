"""The place in a paper of words that a person typed, copied or pointed at."""

import re
import unicodedata
from collections.abc import Sequence

from sciread.readers.places import Span, marked_cells
from sciread.records import Evidence, Paper, Passage, Table

# Copying from a PDF changes spaces, quotation marks and the hyphens inside words, but nothing else.
_IGNORED = re.compile(r"(?<=[^\W\d])[-‐‑–](?=\s*[^\W\d])|[\s\xad'\"‘’“”^]")
_DASHES = str.maketrans(dict.fromkeys("‐‑–—−", "-"))
# Scripts without spaces, such as Chinese, may be cut anywhere.
_INSIDE_WORD = re.compile(r"(?<=[A-Za-z\d])[A-Za-z\d]|(?<=\d)\.\d|(?<=\d\.)\d|(?<=\d),\d{3}\b|(?<=\d,)\d{3}\b")


class Searchable:
    """A text in which to look for a copy of one of its parts."""

    def __init__(self, text: str) -> None:
        self.text = text
        kept = _IGNORED.sub("\0", text).translate(_DASHES)
        pieces = [(index, _fold(character)) for index, character in enumerate(kept) if character != "\0"]
        self.folded = "".join(piece for _, piece in pieces)
        self._origins = [index for index, piece in pieces for _ in piece]

    def span(self, copy: str) -> Span | None:
        """Return the offsets of that part. It must not begin or end inside a word or a number."""
        wanted = Searchable(copy).folded
        position = self.folded.find(wanted) if wanted else -1
        while position >= 0:
            span = self._origins[position], self._origins[position + len(wanted) - 1] + 1
            if not any(_INSIDE_WORD.match(self.text, edge) for edge in span):
                return span
            position = self.folded.find(wanted, position + 1)
        return None

    def find(self, copy: str) -> str | None:
        """Return that part in the text's own characters."""
        return self.text[slice(*span)] if (span := self.span(copy)) else None


def _fold(character: str) -> str:
    return character.lower() if character.isascii() else unicodedata.normalize("NFKD", character.casefold())


def locate(paper: Paper, text: str, near: Sequence[Evidence] = ()) -> Evidence | None:
    """Return the first place where the text stands, looking first in the passages that are `near`."""
    preferred = {each.text for each in near}
    for passage in sorted(paper.passages(), key=lambda passage: passage.text not in preferred):
        if span := Searchable(passage.text).span(text):
            return passage.evidence(*span)
    return None


def cell_evidence(table: Table, row: int, column: int) -> Evidence:
    """Return a table's row as evidence, with one cell highlighted. The row may be one of the header's."""
    cells, page = table.rows[row], dict(enumerate(table.row_pages)).get(row, table.page)
    for passage in (passage for passage in table.passages() if passage.row == row):
        for found in re.finditer(re.escape(cells[column]), passage.text):
            if column in marked_cells(evidence := passage.evidence(*found.span())):
                return evidence
    start = sum(len(cell) + len(" | ") for cell in cells[:column])
    return Passage(" | ".join(cells), table.name, page, table=table, row=row).evidence(
        start, start + len(cells[column])
    )
