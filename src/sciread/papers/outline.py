"""From a run of headings, paragraphs, captions and tables to a Paper. Every paper format ends here."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from sciread.papers.declarations import is_declaration, split_declaration
from sciread.records import Paper, Section, Table

HEADING_SEPARATOR = " > "
# Past this length, further paragraphs are a body that starts with no heading. Labelled ones may run longer.
_LONG_ABSTRACT = 2000
_SHORT_STATEMENT = 30
Breaks = Sequence[tuple[int, int]]

_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.? (?:\| )?(?=[^\Wa-z]|\w+[A-Z])|([IVX]{1,5}|[A-Z])\. "
)
_ABSTRACT = re.compile(r"(?:ABSTRACT|Abstract)(?: ?[:.—–-]+ ?| (?=[A-Z]))(?=.)|(?:SUMMARY|Summary): ")
_KEYWORDS = re.compile(r"(?:Key ?[Ww]ords|KEY ?WORDS|Index Terms)(?: ?[:.—–-]+ ?| (?=[A-Z])|$)")
# A lone "Reference" is as often a table's cell, and taking it for the heading would drop the text after it.
_REFERENCES = re.compile(
    r"references( cited| and notes)?|references? list|bibliography|(literature|works) cited|notes and references", re.I
)
_OPENING = re.compile(r"introduction|main( text)?", re.I)
_CLOSING = re.compile(r"(results and )?discussion|conclu\w+( .*)?|summary|acknowledge?ments?", re.I)
_USUAL = re.compile(
    r"abstract|summary|introduction|background|related works?|(materials? and |patients and )?methods?|methodology"
    r"|experiments?|results( and discussion)?|discussion|conclusions?( and future work)?|limitations"
    r"|acknowledge?ments?|appendix( [A-Z])?|appendices|supplementary materials?|supporting information",
    re.I,
)
# "Table 2 shows" opens a paragraph; "Table 2: ", "Fig. 2 The" and "TABLE II" open captions.
CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:fig(?:ure|\.)?|table|scheme)) ?(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)"
    r"(?: ?[:.|—–](?!\d)| (?=[A-Z(])|$)"
)
_TABLE = re.compile(r"(?:supplementary |extended data )?table", re.I)
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "", "\ufeff": ""}
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """One line of text, with ligatures spelt out, accents composed and no control characters."""
    return " ".join(_CONTROLS.sub("", unicodedata.normalize("NFC", text).translate(_LIGATURES)).split())


def split_number(heading: str) -> tuple[int | None, str]:
    """The depth that a heading's number gives it, if it has one, and its words: (2, "Data") for "3.1 Data"."""
    match = _NUMBER.match(heading)
    if not match:
        return None, heading
    arabic, letters = match.groups()
    depth = arabic.count(".") + 1 if arabic else 1 if letters[0] in "IVX" else 2
    return depth, heading[match.end() :]


def is_usual_heading(text: str) -> bool:
    """Whether these words head a main section in most papers."""
    name = split_number(text)[1].rstrip(":. ")
    return name[:1].isupper() and bool(_USUAL.fullmatch(name) or _REFERENCES.fullmatch(name))


def is_references(heading: str) -> bool:
    return bool(_REFERENCES.fullmatch(split_number(heading)[1].rstrip(":. ")))


def is_table_caption(text: str) -> bool:
    return bool(CAPTION.match(text) and _TABLE.match(text))


def opens_keywords(text: str) -> bool:
    return bool(_KEYWORDS.match(text))


def opens_abstract(text: str) -> bool:
    """Whether this paragraph starts with the abstract's own label, as in "Abstract—We study"."""
    return bool(_ABSTRACT.match(text))


class Outline:
    """Collects a paper in reading order. It finds the abstract, nests the headings and leaves out the references.

    Where a method takes `breaks`, these are the offset in `text` and the number of each page after the first.
    """

    def __init__(self, title: str = "", abstract: str = "") -> None:
        self.paper = Paper(tidy(title), tidy(abstract))
        self._path: list[tuple[int, str]] = []
        self._section: Section | None = None
        self._asides: dict[str, Section] = {}
        self._seen: set[str] = set()
        self._in_abstract = False
        self._abstract_label = ""

    @property
    def in_references(self) -> bool:
        return bool(self._path) and is_references(self._path[-1][1])

    def title(self, text: str) -> None:
        self.paper.title = tidy(text)

    def heading(self, text: str, level: int | None = None) -> None:
        """Start a section. Without a `level`, the heading's own number gives it."""
        depth, name = split_number(tidy(text))
        name = name.replace(" ", "") if re.fullmatch(r"(?:[A-Za-z] ){4,}[A-Za-z]", name) else name  # "A B S T R A C T"
        name, level = name.rstrip(":. "), level or depth or 1
        if self._in_abstract and self._path and level > self._path[0][0] and not (depth or _OPENING.fullmatch(name)):
            self._abstract_label = f"{name}: "
            return
        fresh = not self.paper.abstract and len(self.paper.sections) == len(self._asides)
        parents = self._path[:-1] if self.in_references else self._path  # any heading ends the reference list
        above = [] if self._in_abstract else [entry for entry in parents if entry[0] < level]
        if above and not depth and is_declaration(name) and _CLOSING.fullmatch(above[0][1]):
            above, level = [], above[0][0]  # set in smaller type, but no part of the conclusions
        self._in_abstract = (name.lower() == "summary" and fresh) or (
            name.lower() == "abstract" and not self.paper.abstract
        )
        self._path, self._section = [*above, (level, name)], None

    def paragraph(self, text: str, page: int | None = None, breaks: Breaks = ()) -> None:
        """Add a paragraph. One that opens as "Funding: ..." does goes under that heading, also after the references."""
        text, breaks = _tidy_with_breaks(text, breaks)
        paper = self.paper
        if not text:
            return
        if self._in_abstract and (label := _KEYWORDS.match(text)):
            self.aside("Keywords", text[label.end() :], page)
            if paper.abstract:
                self._in_abstract, self._path = False, []
        elif self._in_abstract and len(paper.abstract) < _LONG_ABSTRACT * (3 if self._abstract_label else 1):
            self._add_to_abstract(self._abstract_label, text, page, breaks)
        elif declared := split_declaration(text):
            heading, statement = declared
            breaks = _shifted(breaks, len(statement) - len(text))
            if self._path and self._path[-1][1].lower() == heading.lower():
                self._add_to_section(statement, page, breaks)
            else:
                self.aside(heading, statement, page, breaks)
        elif not paper.abstract and not self._path and (label := _ABSTRACT.match(text)):
            self._add_to_abstract("", text[label.end() :], page, _shifted(breaks, -label.end()))
            self._section = None
        elif not self.in_references:
            self._add_to_section(text, page, breaks)

    def aside(self, heading: str, text: str, page: int | None = None, breaks: Breaks = ()) -> None:
        """Add a declaration, a footnote or a box's paragraph under its own heading, after the body.

        The current section goes on. Publishers often give a declaration twice, and then it is kept once.
        """
        text, breaks = _tidy_with_breaks(text, breaks)
        heading = tidy(heading).rstrip(":. ")
        section = self._asides.get(heading) or Section(heading)
        # "None." may be all that each of several declarations says.
        if not text or (text in self._seen and (len(text) > _SHORT_STATEMENT or text in section.paragraphs)):
            return
        if heading not in self._asides:
            self._asides[heading] = section
            self.paper.sections.append(section)
        self._append(section, text, page, breaks)

    def caption(self, text: str, page: int | None = None, breaks: Breaks = ()) -> None:
        text, breaks = _tidy_with_breaks(text, breaks)
        if text:
            self.paper.captions.append(text)
            self._place(text, page, breaks, self.paper.caption_pages)

    def table(self, table: Table, cause: str = "could not be read") -> None:
        """Add a table and its caption. One without rows is named in a warning that ends with `cause`."""
        rows = [[tidy(cell) for cell in row] for row in table.rows]
        table = replace(table, caption=tidy(table.caption), rows=rows, notes=list(filter(None, map(tidy, table.notes))))
        if not rows:
            name = "A table" if table.name == "Table" else table.name
            self.warn(f"{name} on page {table.page} {cause}" if table.page else f"{name} {cause}")
        if rows or table.caption or table.notes:
            if not self.paper.tables or self.paper.tables[-1].caption != table.caption:  # parts share a caption
                self.caption(table.caption, table.page)
            self.paper.tables.append(table)

    def warn(self, message: str) -> None:
        """Say, once, what could not be read. The message does not name the file."""
        if message not in self.paper.warnings:
            self.paper.warnings.append(message)

    def _add_to_abstract(self, label: str, text: str, page: int | None, breaks: Breaks) -> None:
        paper = self.paper
        earlier = paper.page_breaks.pop(paper.abstract, [])
        start = len(paper.abstract) + bool(paper.abstract)
        paper.abstract, paper.abstract_page = f"{paper.abstract} {label}{text}".lstrip(), paper.abstract_page or page
        if page is not None and page != (earlier[-1][1] if earlier else paper.abstract_page):
            earlier.append((start, page))
        self._place(paper.abstract, None, [*earlier, *_shifted(breaks, start + len(label))], [])
        self._abstract_label = ""

    def _add_to_section(self, text: str, page: int | None, breaks: Breaks) -> None:
        if self._in_abstract:
            self._in_abstract, self._path = False, []
        if self._section is None:
            self._section = Section(HEADING_SEPARATOR.join(name for _, name in self._path if name))
            self.paper.sections.insert(len(self.paper.sections) - len(self._asides), self._section)
        self._append(self._section, text, page, breaks)

    def _append(self, section: Section, text: str, page: int | None, breaks: Breaks) -> None:
        section.paragraphs.append(text)
        self._seen.add(text)
        self._place(text, page, breaks, section.pages)

    def _place(self, text: str, page: int | None, breaks: Breaks, pages: list[int]) -> None:
        if page is not None:
            pages.append(page)
        if breaks:
            self.paper.page_breaks[text] = list(breaks)


def _tidy_with_breaks(text: str, breaks: Breaks) -> tuple[str, Breaks]:
    # The "." stands for the new page's first character, and keeps the space before it.
    return tidy(text), [(len(tidy(f"{text[:offset]}.")) - 1, page) for offset, page in breaks]


def _shifted(breaks: Breaks, by: int) -> Breaks:
    return [(max(offset + by, 0), page) for offset, page in breaks]
