"""From a run of headings, paragraphs, captions and tables to a Paper. Every paper format ends here."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from sciread.papers import declarations, headings
from sciread.papers.declarations import is_declaration, split_declaration
from sciread.papers.headings import RUN_IN_LEVEL, is_references, split_number
from sciread.records import AFFILIATIONS, FRONT_MATTER, OTHER_TEXT, PLAIN_HEADINGS, LeftOut, Paper, Section, Table

HEADING_SEPARATOR = " > "
Reason = Literal[
    "running head", "margin number", "watermark", "figure", "struck out", "reference", "label", "repeated", "menu",
    "review",
]  # fmt: skip
# Past this length, further paragraphs are a body that starts with no heading. Labelled ones may run longer.
_LONG_ABSTRACT = 2000
_SHORT_STATEMENT = 30
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "", "\ufeff": ""}
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """One line of text, with ligatures spelt out, accents composed and no control characters."""
    return " ".join(_CONTROLS.sub("", unicodedata.normalize("NFC", text).translate(_LIGATURES)).split())


class Placed(NamedTuple):
    """A text with its first page. `breaks` has the offset and the number of each later page."""

    text: str
    page: int | None = None
    breaks: Sequence[tuple[int, int]] = ()

    def cut(self, start: int, end: int | None = None) -> "Placed":
        """The part between two offsets."""
        text = self.text[start:end].rstrip()
        page = max((page for offset, page in self.breaks if offset <= start), default=self.page)
        return Placed(text, page, [(at - start, to) for at, to in self.breaks if 0 < at - start < len(text)])

    def after(self, heading: str) -> "Placed":
        """The text without the heading that opens it."""
        return self.cut(len(self.text) - len(self.text.removeprefix(heading).lstrip(":.—– "))) if heading else self


def _tidied(given: str | Placed) -> Placed:
    text, page, breaks = Placed(given) if isinstance(given, str) else given
    # The "." stands for the new page's first character, and keeps the space before it.
    return Placed(tidy(text), page, [(len(tidy(f"{text[:offset]}.")) - 1, to) for offset, to in breaks])


class Outline:
    """Collects a paper in reading order. It finds the abstract and nests the headings.

    Whatever it is given ends in a passage, in a passage's heading, in a table or in `left_out`.
    """

    def __init__(self, title: str = "", abstract: str = "") -> None:
        self.paper = Paper(tidy(title), tidy(abstract))
        self.in_abstract = False
        self._path: list[tuple[int, str]] = []
        self._unused: list[Placed] = []  # the headings at the path's end that no text has followed yet
        self._section: Section | None = None
        self._asides: dict[str, Section] = {}
        self._seen: set[str] = set()
        self._labels: dict[str, int] = {}  # of the abstract's parts, with their levels

    @property
    def in_references(self) -> bool:
        """Whether the last heading was that of the references."""
        return bool(self._path) and is_references(self._path[-1][1])

    def finish(self) -> Paper:
        """The paper, with the asides after the body and the plain headings last."""
        self.heading("")
        self.paper.sections += sorted(self._asides.values(), key=lambda section: section.heading in PLAIN_HEADINGS)
        return self.paper

    def heading(self, text: str, level: int | None = None, page: int | None = None) -> None:
        """Start a section. Without a `level`, the heading's own number gives it."""
        text = tidy(text)
        depth, name = split_number(text)
        self.leave_out(text.removesuffix(name), "label", page)
        name = name.replace(" ", "") if re.fullmatch(r"(?:[A-Za-z] ){4,}[A-Za-z]", name) else name  # "A B S T R A C T"
        name, level = name.rstrip(":. "), level or depth or 1
        if self.in_abstract and not depth and self._labels_part(name, level):
            self._labels[name.lower()] = level
            self._unused.append(Placed(name, page))
            return
        parents = self._path[:-1] if self.in_references else self._path  # any heading ends the reference list
        above = [] if self.in_abstract else [entry for entry in parents if entry[0] < level]
        if above and not depth and is_declaration(name) and headings.closes_paper(above[0][1], name):
            above = []  # set in smaller type, but no part of the section before it
        for _ in range(len(self._unused) if self.in_abstract else min(len(self._path) - len(above), len(self._unused))):
            self._keep_heading(self._unused.pop())
        is_summary = name.lower() == "summary" and not self.paper.sections
        self.in_abstract = not self.paper.abstract and (is_summary or headings.is_abstract(name))
        self._path, self._section, self._labels = [*above, (level, name)], None, {}
        self._unused += [] if self.in_abstract else [Placed(name, page)]

    def paragraph(self, given: str | Placed, run_in: str = "") -> None:
        """Add a paragraph. `run_in` is the heading that it opens with, where the type shows that."""
        placed = _tidied(given)
        text, is_fresh = placed.text, not (self.paper.abstract or self.in_abstract or self._path)
        declared = split_declaration(text)
        if label := headings.KEYWORDS.match(text):
            self.aside("Keywords", placed.cut(label.end()))
            if self.in_abstract and self.paper.abstract:
                self.heading("")
        elif is_fresh and (label := headings.ABSTRACT.match(text)):
            self.heading("Abstract")
            self.paragraph(placed.cut(label.end()))
        elif declared and not (run_in or self.in_abstract or self._is_under(declared[0])):
            self.aside(declared[0], placed.after(declared[0]))  # also after the references
        elif self.in_references and not is_declaration(run_in):
            if len(text) > 200 and declarations.lower_share(text) > 0.72:
                self.note(placed, OTHER_TEXT)
            else:
                self.leave_out(text, "reference", placed.page)
        elif headings.CITATION.match(text) and declarations.lower_share(text) < 0.7:
            self.leave_out(text, "reference", placed.page)
        elif text:
            run_in = tidy(run_in) or (declared[0] if declared else headings.run_in_heading(text))
            if self._path and is_declaration(self._path[-1][1]) and not is_declaration(run_in):
                run_in = ""  # an author's name, or a role
            elif self._is_under(run_in):
                self.leave_out(run_in, "label", placed.page)
            elif run_in:
                self.heading(run_in, split_number(run_in)[0] or RUN_IN_LEVEL, placed.page)
            self._add_text(placed.after(run_in))

    def aside(self, heading: str, given: str | Placed) -> None:
        """Add a declaration, a footnote or a box's paragraph under its own heading, after the body.

        The current section goes on. Publishers often give a declaration twice, and then it is kept once.
        """
        heading, placed = tidy(heading).rstrip(":. "), _tidied(given)
        section = self._asides.get(heading) or Section(heading)
        if heading not in PLAIN_HEADINGS and placed.text in self._seen and len(placed.text) > _SHORT_STATEMENT:
            self.leave_out(placed.text, "repeated", placed.page)  # "None." may be all that several declarations say
        elif placed.text:
            self._append(self._asides.setdefault(heading, section), placed)

    def note(self, given: str | Placed, otherwise: str = FRONT_MATTER) -> None:
        """Add text that stands outside the flow with no heading, under the one that its words call for."""
        placed = _tidied(given)
        if split_declaration(placed.text) or headings.KEYWORDS.match(placed.text):
            heading = (split_declaration(placed.text) or ["Keywords"])[0]
            label = headings.KEYWORDS.match(placed.text)
            self.aside(heading, placed.after(label[0] if label else heading))
        else:
            self.aside(declarations.heading_by_wording(placed.text) or otherwise, placed)

    def caption(self, given: str | Placed) -> None:
        """Add the caption of a figure or a table."""
        if (placed := _tidied(given)).text:
            self.paper.captions.append(placed.text)
            self._place(placed, self.paper.caption_pages)

    def table(self, table: Table, cause: str = "could not be read") -> None:
        """Add a table and its caption. One without rows is named in a warning that ends with `cause`."""
        rows = [[tidy(cell) for cell in row] for row in table.rows]
        table = replace(table, caption=tidy(table.caption), rows=rows, notes=list(filter(None, map(tidy, table.notes))))
        name = ("A table" if table.name == "Table" else table.name) + (f" on page {table.page}" if table.page else "")
        for warning in table.warnings if rows else [cause]:
            self.warn(f"{name} {warning}")
        if rows or table.caption or table.notes:
            if not self.paper.tables or self.paper.tables[-1].caption != table.caption:  # parts share a caption
                self.caption(Placed(table.caption, table.page))
            self.paper.tables.append(table)

    def leave_out(self, text: str, reason: Reason, page: int | None = None) -> None:
        """Record text that goes in no passage."""
        if text := tidy(text):
            self.paper.left_out.append(LeftOut(text, page, reason))

    def warn(self, message: str) -> None:
        """Say, once, what could not be read. The message does not name the file."""
        if message not in self.paper.warnings:
            self.paper.warnings.append(message)

    def _is_under(self, heading: str) -> bool:
        return bool(heading and self._path) and self._path[-1][1].lower() == heading.lower().rstrip(":. ")

    def _labels_part(self, name: str, level: int) -> bool:
        """A structured abstract ends where the paper starts over, or at a heading after its conclusions."""
        word, labels = name.lower(), self._labels
        if not name or word in labels or is_references(name) or headings.BOX_TITLE.match(name):
            return False
        if self.paper.abstract and (word in ("introduction", "main", "main text") or not labels):
            return level == RUN_IN_LEVEL and word != "introduction" and bool(headings.ABSTRACT_PART.fullmatch(name))
        if labels and min(labels.values()) > self._path[-1][0]:
            return level > self._path[-1][0] and not (word == "background" and len(labels) > 2)
        if any(label.startswith(("conclu", "interpret")) for label in labels):
            return is_declaration(name)
        return not headings.is_abstract(name)

    def _keep_heading(self, heading: Placed) -> None:
        """A heading with no text under it may be a statement in bold type."""
        name = heading.text
        if headings.is_usual_heading(name) or is_declaration(name) or _plain_heading(name):
            self.leave_out(name, "reference" if is_references(name) else "label", heading.page)
        else:
            self.aside(OTHER_TEXT, heading)

    def _add_text(self, placed: Placed) -> None:
        if self.in_abstract and len(self.paper.abstract) < _LONG_ABSTRACT * (3 if self._labels else 1):
            self._add_to_abstract("".join(f"{label.text}: " for label in self._unused), placed)
        elif self._path and (plain := _plain_heading(self._path[-1][1])):
            self.aside(plain, placed)
            return
        else:
            if self.in_abstract:
                self.heading("")
            if self._section is None:
                self._section = Section(HEADING_SEPARATOR.join(name for _, name in self._path if name))
                self.paper.sections.append(self._section)
            self._append(self._section, placed)
        self._unused = []

    def _add_to_abstract(self, label: str, placed: Placed) -> None:
        paper, (text, page, breaks) = self.paper, placed
        earlier = paper.page_breaks.pop(paper.abstract, [])
        start = len(paper.abstract) + bool(paper.abstract)
        paper.abstract, paper.abstract_page = f"{paper.abstract} {label}{text}".lstrip(), paper.abstract_page or page
        if page is not None and page != (earlier[-1][1] if earlier else paper.abstract_page):
            earlier.append((start, page))
        self._place(Placed(paper.abstract, None, earlier + [(at + start + len(label), to) for at, to in breaks]), [])

    def _append(self, section: Section, placed: Placed) -> None:
        is_declared = is_declaration(section.heading.rpartition(HEADING_SEPARATOR)[2])
        starts = [found.start() for found in declarations.NEXT_DECLARATION.finditer(placed.text * is_declared)]
        first, *others = (placed.cut(start, end) for start, end in pairwise([0, *starts, len(placed.text)]))
        section.paragraphs.append(first.text)
        self._seen.add(first.text)
        self._place(first, section.pages)
        for other in others:
            self.note(other)

    def _place(self, placed: Placed, pages: list[int]) -> None:
        if placed.page is not None:
            pages.append(placed.page)
        if placed.breaks:
            self.paper.page_breaks[placed.text] = list(placed.breaks)


def _plain_heading(heading: str) -> str:
    """Where the text goes that a publisher heads with "Author details" or "Publisher's note"."""
    if declarations.ADDRESSES.fullmatch(heading):
        return AFFILIATIONS
    return (
        "Keywords" if headings.KEYWORDS.fullmatch(heading) else FRONT_MATTER * bool(declarations.IMPRINT.match(heading))
    )
