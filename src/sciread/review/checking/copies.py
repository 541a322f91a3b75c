"""A copy of a table that is kept elsewhere, such as in a browser, and brought up to date row by row."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from sciread.review.extraction import Review, open_review
from sciread.review.extraction.layout import PAGE_ATTRIBUTE
from sciread.review.extraction.stored import pack
from sciread.runtime.scratch import scratch_folder


class Copy:
    """Remembers each row as it was last packed, so that a verdict in a large table costs the work of one row."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[Review, str, str]] = {}

    def rows(self, review: Review) -> list[tuple[str, str]]:
        """Return each row's digest and packed text. Nothing may change the review afterwards."""
        for number, row in enumerate(review.rows):
            one = replace(review, rows=[row])
            if number not in self._rows or self._rows[number][0] != one:
                text = pack(row, one)
                self._rows[number] = one, sha256(text.encode()).hexdigest()[:12], text
        return [self._rows[number][1:] for number in range(len(review.rows))]


def open_copy(rows: Iterable[str]) -> Review:
    """Return the table of these packed rows, with the checks and the limits of any other table's file."""
    with scratch_folder() as folder:
        page = folder / "copy.html"
        page.write_text("".join(f'<tr {PAGE_ATTRIBUTE}="{row}">\n' for row in rows), encoding="utf-8")
        return open_review(page)
