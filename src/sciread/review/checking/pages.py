"""The whole paper beside a cell: its pages, searching it, and the words that a reviewer points at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from sciread.readers.locating import cell_evidence
from sciread.readers.places import Span, highlight_span, marked_cells
from sciread.records import Evidence, Paper, Passage, Table
from sciread.text.sentences import split_sentences

MAX_HITS = 40
_PART = 5_000  # characters, for a paper that has no pages
_NUMBER = re.compile(r"(?:(?<![\w)%])[-−–])?(?<![\w.])(?:\d{1,3}(?:\s\d{3})+\b|\d+(?:[.,·]\d+)*|\.\d+)")
Marks = Sequence[tuple[Evidence, str]]  # each with its label


@dataclass(frozen=True)
class Words:
    """Characters of a passage, or of a cell if `at` is a table's number, a row and a column."""

    at: tuple[int, ...]
    start: int
    end: int


class Pages:
    """A paper's passages by page. One that has no printed pages is cut into parts of a page's length."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.passages = paper, list(paper.passages())
        self.are_printed = any(passage.page for passage in self.passages)
        before = accumulate((len(passage.text) for passage in self.passages), initial=0)
        self._pages = [
            {passage.page, *(page for _, page in passage.page_breaks)} if self.are_printed else {size // _PART + 1}
            for passage, size in zip(self.passages, before, strict=False)
        ]
        self.last = max(filter(None, set().union(*self._pages, (left.page for left in paper.left_out))), default=1)

    def page_of(self, evidence: Evidence) -> int:
        """The page, or the part, that has this evidence."""
        same = (
            pages
            for one, pages in zip(self.passages, self._pages, strict=True)
            if one.text == evidence.text or (one.table and one.table == evidence.table)
        )
        return evidence.page or next(iter(next(same, {1}))) or 1

    def on_page(self, page: int) -> list[int]:
        """The numbers of the passages to show. A table is shown whole, in place of the first of its rows."""
        shown: dict[int, int] = {}
        for number, passage in enumerate(self.passages):
            if page in self._pages[number]:
                shown.setdefault(number if passage.row is None else id(passage.table), number)
        return list(shown.values())

    def search(self, query: str) -> list[tuple[int, Evidence]]:
        """The sentences and cells with these words, each with its passage's number. The whole phrase comes first."""
        words = [re.compile(re.escape(word), re.IGNORECASE) for word in query.split()]
        phrase = re.compile(r"\s+".join(word.pattern for word in words), re.IGNORECASE)
        hits = (
            (number, hit)
            for number, passage in enumerate(self.passages)
            if words and all(word.search(passage.text) for word in words)
            for hit in _hits(passage, phrase, words)
        )
        return sorted(islice(hits, 10 * MAX_HITS), key=lambda hit: not phrase.search(hit[1].highlight))[:MAX_HITS]

    def evidence(self, words: Words) -> Evidence:
        """The words as a quote, with their passage and page."""
        if len(words.at) == 1:
            whole = self.passages[words.at[0]]
            chosen = whole.text[words.start : words.end]
            return whole.evidence(words.start + len(chosen) - len(chosen.lstrip()), words.start + len(chosen.rstrip()))
        cell = cell_evidence(self.paper.tables[words.at[0]], *words.at[1:])
        return replace(cell, highlight=cell.highlight[words.start : words.end], start=(cell.start or 0) + words.start)


def _hits(passage: Passage, phrase: re.Pattern[str], words: list[re.Pattern[str]]) -> list[Evidence]:
    if passage.table and passage.row is not None:
        parts = [
            cell_evidence(passage.table, passage.row, at)
            for at, cell in enumerate(passage.table.rows[passage.row])
            if cell
        ]
    else:
        parts = [
            passage.evidence(start := passage.text.find(text), start + len(text))
            for text in split_sentences(passage.text)
        ]
    nearest = max(parts, key=lambda part: sum(bool(word.search(part.highlight)) for word in words))
    return [part for part in parts if phrase.search(part.highlight)] or [nearest]


def text_marks(passage: Passage, marks: Marks) -> list[tuple[Span, str]]:
    """The marks that lie in this passage."""
    return [(span, label) for one, label in marks if one.text == passage.text and (span := highlight_span(one))]


def cell_marks(table: Table, marks: Marks) -> dict[tuple[int | None, int], list[tuple[Span, str]]]:
    """The marks that lie in this table, by row and column."""
    cells: dict[tuple[int | None, int], list[tuple[Span, str]]] = {}
    for one, label in marks:
        for column, span in marked_cells(one).items() if one.table and one.table.rows == table.rows else ():
            cells.setdefault((one.row, column), []).append((span, label))
    return cells


def pieces(text: str, marks: Sequence[tuple[Span, str]], numbers: bool) -> Iterator[tuple[int, int, str | None]]:
    """Cut the text at its marks, and at its `numbers`. A mark's piece has a label, a number's "#", and others None."""
    done, labels = 0, {span: " ".join(label for same, label in marks if same == span).strip() for span, _ in marks}
    others = [found.span() for found in _NUMBER.finditer(text)] if numbers else []
    labels |= {(a, b): "#" for a, b in others if not any(start < b and a < end for (start, end), _ in marks)}
    for (start, end), label in sorted(labels.items()):
        if end > done:
            yield done, max(start, done), None
            yield max(start, done), end, label
            done = end
    yield done, len(text), None
