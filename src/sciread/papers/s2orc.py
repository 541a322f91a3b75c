"""Papers in S2ORC's JSON: doc2json's output, the 2020 release (and CORD-19), and the Semantic Scholar dataset."""

import re
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, Field, Json, ValidationError

from sciread.errors import InputError
from sciread.papers.headings import CAPTION, is_table_caption
from sciread.papers.outline import Outline
from sciread.papers.table_markup import read_html_table
from sciread.records import Paper, Table
from sciread.runtime.inputs import StrPath

_PARSES = ("pdf_parse", "latex_parse", "jats_parse")
_PLACEHOLDER = re.compile(r"EQUATION|(?:INLINE|DISPLAY)FORM\d+")
_NO_CELLS = "has no cells in this file, so only its caption is read"


class _Equation(BaseModel):
    start: int | None = None
    end: int | None = None
    text: str | None = None
    raw_str: str | None = None
    latex: str | None = None


class _Text(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    text: str | None = None
    section: str | None = None
    sec_num: str | None = None
    eq_spans: list[_Equation] | None = None


class _Entry(_Text):
    """A figure, table, footnote or equation. A table's markup is in `html` or in `content`."""

    num: str | None = None
    html: str | None = None
    content: str | None = None


class _Parse(BaseModel):
    title: str | None = None
    abstract: str | list[_Text] | None = None
    body_text: list[_Text]
    back_matter: list[_Text] | None = None
    ref_entries: dict[str, _Entry] | None = None


class _Span(BaseModel):
    start: int
    end: int


class _Annotated(BaseModel):
    """One text, and for each kind of part a string of JSON that lists its spans."""

    text: str
    annotations: dict[str, Json[list[_Span]] | None] = Field(default_factory=dict)

    def parts(self, *kinds: str) -> list[tuple[str, str]]:
        spans = sorted({(span.start, span.end, kind) for kind in kinds for span in self.annotations.get(kind) or []})
        return [(kind, self.text[start:end]) for start, end, kind in spans]


def parse_s2orc(record: object, source: StrPath) -> Paper:
    try:
        if isinstance(record, dict):
            if isinstance(record.get("content"), dict):
                return _from_spans(_Annotated.model_validate(record["content"]))
            # The title and the abstract may stand beside the parse or in the metadata.
            layers = [record.get("metadata"), record, *map(record.get, _PARSES)]
            parts = {key: value for layer in layers if isinstance(layer, dict) for key, value in layer.items()}
            if "body_text" in parts:
                abstract = parts.get("abstract") or record.get("abstract")
                return _from_paragraphs(_Parse.model_validate(parts | {"abstract": abstract}))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(source, fault["msg"], ".".join(map(str, fault["loc"]))) from error
    raise InputError(source, "this is not a paper in S2ORC's JSON: it has no body_text")


def _from_paragraphs(parse: _Parse) -> Paper:
    abstract = parse.abstract or ""
    if not isinstance(abstract, str):
        abstract = " ".join(part.text or "" for part in abstract)
    outline, current = Outline(parse.title or "", abstract), None
    for part in parse.body_text + (parse.back_matter or []):
        if (part.section, part.sec_num) != current:
            current = part.section, part.sec_num
            for level, name in enumerate((part.section or "").split("::"), (part.sec_num or "").strip(".").count(".")):
                outline.heading(name.strip(": "), level + 1)
        outline.paragraph(_with_equations(part))
    for key, entry in (parse.ref_entries or {}).items():
        if key.startswith("TAB"):
            _add_table(entry, outline)
        elif key.startswith("FIG"):
            outline.caption(entry.text or "")
        elif key.startswith("FOOT"):
            outline.aside("Footnotes", entry.text or "")
    return outline.finish()


def _add_table(entry: _Entry, outline: Outline) -> None:
    caption = entry.text or ""
    if entry.num and not CAPTION.match(caption):
        caption = f"Table {entry.num}: {caption}"
    tables = [table for markup in (entry.html, entry.content) if (table := read_html_table(markup or "")).rows]
    outline.table(replace(tables[0], caption=caption) if tables else Table(caption), _NO_CELLS)


def _with_equations(part: _Text) -> str:
    """The text has only a placeholder, such as "EQUATION", where a formula stood."""
    text = part.text or ""
    for span in sorted(part.eq_spans or [], key=lambda span: -(span.start or 0)):
        start, end, formula = span.start or 0, span.end or 0, span.raw_str or span.latex or span.text
        if formula and _PLACEHOLDER.fullmatch(text, start, end):
            text = text[:start] + formula + text[end:]
    return text


def _from_spans(content: _Annotated) -> Paper:
    titles = [text for _, text in content.parts("title")]
    outline = Outline(next(iter(titles), ""), " ".join(text for _, text in content.parts("abstract")))
    for kind, text in content.parts("sectionheader", "paragraph", "formula", "figurecaption"):
        if kind == "figurecaption" and is_table_caption(text):
            outline.table(Table(text), _NO_CELLS)
        elif kind == "sectionheader":
            outline.heading(text)
        else:
            (outline.caption if kind == "figurecaption" else outline.paragraph)(text)
    return outline.finish()
