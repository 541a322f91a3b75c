"""The few types that flow through everything."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import Any

MOVES = ("BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS")
PERSPECTIVES = ("beginner", "student", "expert")
ANSWER_TYPES = ("yes_no", "generative", "extractive", "unanswerable")
SPLITS = ("train", "validation", "test")
UNANSWERABLE = "Unanswerable"
VALUE_KINDS = ("number", "list", "yes_no")
# An answer whose confidence is below this is shown as unsure.
UNSURE_BELOW = 0.5
# The headings of text that a paper prints under none, and that says nothing of the study itself.
PLAIN_HEADINGS = AFFILIATIONS, FRONT_MATTER, OTHER_TEXT = "Affiliations", "Front matter", "Other text"
_TABLE_NAME = re.compile(r"(?:[A-Z]\w+ ){0,2}e?(?:Table|TABLE|Tab\.)(?: [A-Z]?\d+(?:\.\d+)?| [IVX]+\b)?")


def _check(record: object, name: str, kind: Any) -> None:
    if not isinstance(value := getattr(record, name), kind):
        raise TypeError(f"a {type(record).__name__}'s {name} must be text, not {type(value).__name__}")


def _check_items(record: object, name: str, kind: Any) -> None:
    """Refuse what would be taken apart wrongly, such as one text where a list of paragraphs belongs."""
    items, wanted = getattr(record, name), f"a list of {getattr(kind, '__name__', 'lists')}"
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Collection):
        raise TypeError(f"a {type(record).__name__}'s {name} must be {wanted}, not {type(items).__name__}")
    if wrong := [item for item in items if not isinstance(item, kind)]:
        raise TypeError(f"a {type(record).__name__}'s {name} must be {wanted}, but holds {type(wrong[0]).__name__}")


@dataclass(frozen=True, slots=True)
class AbstractSection:
    """One part of a PubMed abstract, with its author's heading and NLM's category where they exist."""

    text: str
    label: str | None = None
    category: str | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    """A PubMed record."""

    pmid: str
    title: str
    sections: tuple[AbstractSection, ...]
    year: int | None = None
    is_rct: bool = False
    version: int = 1
    doi: str | None = None


@dataclass(slots=True)
class LabelledAbstract:
    """An abstract of a move corpus. `gold` holds every accepted label, where a corpus gives several a sentence."""

    id: str
    sentences: list[str]
    labels: list[str]
    title: str = ""
    year: int | None = None
    is_rct: bool = False
    gold: list[list[str]] | None = None
    structured: bool | None = None


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    """A sentence with the move that a recogniser gave it.

    A note (a trial's registration, funding or copyright) belongs to no move: `is_note` is true and `confidence` is 0.
    """

    text: str
    move: str
    confidence: float
    is_note: bool = False


@dataclass(slots=True)
class Section:
    """A section of a paper. `pages` has each paragraph's first page, counted from 1, or is empty."""

    heading: str = ""
    paragraphs: list[str] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        _check(self, "heading", str | None)
        _check_items(self, "paragraphs", str)


@dataclass(slots=True)
class Table:
    """A table of a paper. `rows` starts with the header rows, and a spanning cell's text is in every cell it covers.

    A table that could not be read has a caption and no rows. `notes` are its footnotes. `page` is its first page,
    and `row_pages` has each row's page, or is empty. `row_levels` has how deep each row is nested under the rows
    above it, as "Male" is under "Sex", or is empty. `spanned` has the row and column of each place that only
    continues the cell to its left. `warnings` says why a value's row, heading or sign is in doubt.
    """

    caption: str = ""
    rows: list[list[str]] = field(default_factory=list)
    header_rows: int = 0
    notes: list[str] = field(default_factory=list)
    page: int | None = None
    row_pages: list[int] = field(default_factory=list)
    row_levels: list[int] = field(default_factory=list, compare=False)
    spanned: list[tuple[int, int]] = field(default_factory=list, kw_only=True, repr=False, compare=False)
    warnings: list[str] = field(default_factory=list, kw_only=True)

    def __post_init__(self) -> None:
        _check(self, "caption", str)
        _check_items(self, "rows", list | tuple)
        _check_items(self, "notes", str)
        if not all(isinstance(cell, str) for row in self.rows for cell in row):
            raise TypeError("a Table's cells must be text, as the paper prints them")

    @property
    def name(self) -> str:
        """What the paper calls the table, such as "Table 2"."""
        found = _TABLE_NAME.match(self.caption)
        return found[0] if found else "Table"

    def passages(self) -> Iterator["Passage"]:
        """Each row below the header, written so that it can be read alone, and then the footnotes.

        A row reads "group, row heading | column heading: cell | column heading: cell". A cell that spans columns
        stands once, after "heading / heading".
        """
        pages, path, spanned = dict(enumerate(self.row_pages)), list[str](), set(self.spanned)
        body = [(number, row) for number, row in enumerate(self.rows) if number >= self.header_rows and any(row)]
        # A row's heading may span several columns.
        starts = [next((at for at, cell in enumerate(row) if cell not in (row[0], "")), len(row)) for _, row in body]
        levels = [
            self.row_levels[number] if self.row_levels else int(start < len(row) or len(row) == 1)
            for (number, row), start in zip(body, starts, strict=True)
        ]
        for (number, row), start, level, following in zip(body, starts, levels, [*levels[1:], 0], strict=False):
            path = [*(path + [""] * level)[:level], row[0]]
            if not any(map(str.isalpha, row[0])):  # a number may well be repeated as a value
                start = 1
            firsts = [column for column in range(start, len(row)) if (number, column) not in spanned]
            pairs = [(self._heading(first, stop), row[first]) for first, stop in pairwise([*firsts, len(row)])]
            cells = [f"{heading}: {cell}" if heading else cell for heading, cell in pairs if cell]
            if cells or following <= level:  # a group's name is in each of its rows
                text = " | ".join(filter(None, [", ".join(dict.fromkeys(filter(None, path))), *cells]))
                yield Passage(text, self.name, pages.get(number, self.page), table=self, row=number)
            if cells and levels[0]:  # in a table that opens indented, an outdented row of values sums up those above
                path[-1] = ""
        for note in filter(str.strip, self.notes):
            yield Passage(note, self.name, max(self.row_pages, default=self.page), table=self)

    def _heading(self, first: int, stop: int) -> str:
        levels = (" / ".join(dict.fromkeys(filter(None, row[first:stop]))) for row in self.rows[: self.header_rows])
        return ", ".join(dict.fromkeys(filter(None, levels)))


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, a caption, or a row or footnote of `table`, with its place in the paper.

    `page` is where it starts. `page_breaks` has the offset in `text` and the number of each later page.
    """

    text: str
    section: str
    page: int | None = None
    is_caption: bool = False
    page_breaks: tuple[tuple[int, int], ...] = ()
    table: Table | None = field(default=None, hash=False, repr=False)
    row: int | None = None

    @property
    def is_peripheral(self) -> bool:
        """Whether this is about the authors or the publication, or a scrap, and so no statement of the study."""
        return self.section in PLAIN_HEADINGS

    def evidence(self, start: int = 0, end: int | None = None, score: float = 0.0) -> "Evidence":
        """This passage as evidence, with `text[start:end]` highlighted and the page on which those words start."""
        page = max((page for offset, page in self.page_breaks if offset <= start), default=self.page)
        return Evidence(self.text, self.section, self.text[start:end], page, score, self.table, self.row, start)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Text of a paper that is in no passage, such as a running head or a reference, and why it is not."""

    text: str
    page: int | None
    reason: str


@dataclass(slots=True)
class Paper:
    """A paper's text and tables. `captions` has the captions of both figures and tables.

    Pages are known for PDFs only. `page_breaks` maps the text of a passage that runs over a page's end to the offset
    and the number of each later page. `warnings` says what could not be read, and `left_out` has the text that is in
    no passage.
    """

    title: str = ""
    abstract: str = ""
    sections: list[Section] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    id: str = ""
    abstract_page: int | None = None
    caption_pages: list[int] = field(default_factory=list)
    page_breaks: dict[str, list[tuple[int, int]]] = field(default_factory=dict, kw_only=True, repr=False)
    warnings: list[str] = field(default_factory=list, kw_only=True)
    tables: list[Table] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list, kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check(self, "title", str)
        _check(self, "abstract", str)
        for name, kind in (("sections", Section), ("captions", str), ("tables", Table)):
            _check_items(self, name, kind)

    def passages(self) -> Iterator[Passage]:
        """The abstract, the paragraphs, the captions, and the rows and footnotes of the tables, in that order."""
        yield from self._passages([self.abstract], "Abstract", [self.abstract_page])
        for section in self.sections:
            yield from self._passages(section.paragraphs, section.heading, section.pages)
        yield from self._passages(self.captions, "Caption", self.caption_pages, is_caption=True)
        for table in self.tables:
            yield from table.passages()

    def _passages(
        self, texts: list[str], section: str, pages: Sequence[int | None], is_caption: bool = False
    ) -> Iterator[Passage]:
        for text, page in zip_longest(texts, pages[: len(texts)]):
            if text.strip():
                yield Passage(text, section, page, is_caption, tuple(self.page_breaks.get(text, ())))


@dataclass(slots=True)
class Reference:
    """One reference answer, with its gold evidence (whole paragraphs) and the words highlighted in that."""

    text: str
    answer_type: str | None = None
    evidence: list[str] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Question:
    """A question on a paper. `provenance` is "person" or "model" where a collection sheet says who vouched for it.

    `paper_in_train` marks a held-out question whose paper is also in its corpus's train split.
    """

    id: str
    paper: Paper
    text: str
    references: list[Reference] = field(default_factory=list)
    perspective: str | None = None
    category: str | None = None
    provenance: str | None = None
    paper_in_train: bool = field(default=False, kw_only=True, compare=False)

    @property
    def answers(self) -> list[str]:
        return [reference.text for reference in self.references]

    @property
    def answer_type(self) -> str | None:
        """The type that most references have; the first wins a tie."""
        types = [reference.answer_type for reference in self.references if reference.answer_type]
        return max(types, key=types.count, default=None)


@dataclass(frozen=True, slots=True)
class Query:
    """What is asked of a reader. The answer is one of `choices` if there are any; `kind` is one of VALUE_KINDS.

    Each of `examples` is another paper with the right answer in it, or with None where it does not report one.
    """

    text: str
    perspective: str | None = None
    choices: tuple[str, ...] = ()
    kind: str | None = None
    examples: tuple[tuple[Paper, str | None], ...] = field(default=(), kw_only=True, hash=False, repr=False)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A passage behind an answer. `highlight` is the part of `text` that matters most, verbatim, and is on `page`.

    `start` is the highlight's offset in `text`, where it is known. Evidence from a table has the `table`, and the
    index of its `row` in `table.rows` unless it is a footnote.
    """

    text: str
    section: str
    highlight: str
    page: int | None = None
    score: float = 0.0
    table: Table | None = field(default=None, hash=False, repr=False)
    row: int | None = None
    start: int | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """A reader's answer. When the paper does not answer, `evidence` still holds the nearest passages.

    `confidence` is the answer's expected quality from 0 to 1, or None from a reader that has no estimate.
    `alternatives` are the next best answers. `unsupported` is what a chat model claimed without a quote that stands
    in the paper; such an answer is not `answerable`.
    """

    text: str
    answerable: bool
    evidence: list[Evidence]
    confidence: float | None = None
    alternatives: list["Answer"] = field(default_factory=list, repr=False)
    unsupported: str | None = None

    @property
    def is_unsure(self) -> bool:
        """Whether to check this answer before the others."""
        return self.unsupported is not None or (self.confidence is not None and self.confidence < UNSURE_BELOW)

    @property
    def cited(self) -> list[str]:
        """The paragraphs that the answer claims as its evidence: none when the paper does not answer."""
        return list(dict.fromkeys(evidence.text for evidence in self.evidence)) if self.answerable else []
