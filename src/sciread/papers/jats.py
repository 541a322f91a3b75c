"""Papers in JATS, the XML of PubMed Central and of most publishers."""

import re

from lxml import etree

from sciread.papers.declarations import is_declaration
from sciread.papers.inline import rewrite_inline
from sciread.papers.jats_notes import add_declarations, add_footnote, heading_of
from sciread.papers.outline import HEADING_SEPARATOR, Outline, tidy
from sciread.papers.table_markup import raise_marks, read_table
from sciread.records import Paper, Table
from sciread.text.markup import flatten, name_of, replace_with_text

_UNREAD = ("sub-article", "response", "object-id", "alt-text", "long-desc", "ref", "contrib-group")
_FLOATS = ("fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "supplementary-material")
_SECTIONS = frozenset({"sec", "app", "ack", "notes", "glossary", "statement"})
_PARAGRAPHS = frozenset({"p", "def-item", "disp-formula", "chem-struct-wrap", "verse-group", "speech", "attrib"})
# Neither is taken for the paper's abstract while there is a better. A teaser only repeats it, and is left out.
_TEASER = re.compile(r"graphic|visual|video|teaser|toc\b|short|precis", re.I)
_SUMMARY = re.compile(r"author|editor|plain|lay\b|simple|synopsis|significance|digest|executive|highlight|key", re.I)


def parse_jats(article: etree._Element) -> Paper:
    """References, authors, and sub-articles such as review reports are left out."""
    _remove(article, *_UNREAD)
    rewrite_inline(article)
    for part in article.iterfind(".//{*}glossary//{*}array//{*}*"):  # a list of terms, set in two columns
        part.tag = {"tr": "def-item", "table": "def-list"}.get(name_of(part), part.tag)
    for array in article.findall(".//{*}glossary//{*}array"):
        array.tag = "def-list"
    outline = Outline()
    _add_floats(article, outline)
    _remove(article, *_FLOATS)
    footnotes, boxes = _detach(article, "fn"), _detach(article, "boxed-text")
    abstracts = sorted(filter(flatten, article.findall("{*}front//{*}abstract")), key=_abstract_rank)
    summaries = [abstract for abstract in abstracts[1:] if not _abstract_rank(abstract)[0]]
    outline.title(flatten(article.find("{*}front//{*}title-group/{*}article-title")))
    outline.paper.abstract = tidy(_abstract(abstracts[0])) if abstracts else ""
    for part in article.findall("{*}body") + article.findall("{*}back"):
        outline.heading("")
        _add_contents(part, outline, "", 0)
    for aside in boxes + summaries:
        _add_aside(aside, outline, _caption(aside) or ("Box" if name_of(aside) == "boxed-text" else "Summary"))
    for footnote in footnotes:
        add_footnote(footnote, outline, is_on_authors=footnote.get("place") == "author-notes")
    add_declarations(article, outline)
    return outline.paper


def _remove(parent: etree._Element, *names: str) -> None:
    for element in list(parent.iterdescendants(*(f"{{*}}{name}" for name in names))):
        replace_with_text(element, " ")


def _detach(article: etree._Element, name: str) -> list[etree._Element]:
    """Take these elements out of the text that they interrupt. Each notes the name of its parent as its `place`."""
    elements = list(article.iter(f"{{*}}{name}"))
    for element in elements:
        if (parent := element.getparent()) is not None:
            element.set("place", name_of(parent))
            if name_of(parent) == "fn-group" and is_declaration(title := flatten(parent.find("{*}title"))):
                element.set("group", title)
        replace_with_text(element, "" if name == "fn" else " ")
    return elements


def _abstract_rank(abstract: etree._Element) -> tuple[bool, bool, bool]:
    kind = f"{abstract.get('abstract-type', '')} {flatten(abstract.find('{*}title'))}"
    return bool(_TEASER.search(kind)), bool(_SUMMARY.search(kind)), "abstract-type" in abstract.attrib


def _abstract(abstract: etree._Element) -> str:
    for title in abstract.findall(".//{*}title"):
        words = flatten(title).rstrip(".:")
        is_label = title.getparent() is not abstract and words.lower() not in ("", "abstract")
        replace_with_text(title, f" {words}: " if is_label else "")
    return flatten(abstract)


def _caption(element: etree._Element, kind: str = "") -> str:
    """The label and the caption or title, as in "Table 2: Doses". `kind` goes in front of a label that is a number."""
    label = flatten(element.find("{*}label")).rstrip(".:| ")
    if kind and re.fullmatch(r"[A-Z]?[\d.]+[A-Za-z]?|[IVX]+", label):
        label = f"{kind} {label}"
    return ": ".join(filter(None, [label, flatten(element.find("{*}caption")) or flatten(element.find("{*}title"))]))


def _add_floats(article: etree._Element, outline: Outline) -> None:
    for element in list(article.iter(*(f"{{*}}{name}" for name in _FLOATS))):
        name = name_of(element)
        if name in ("fig", "fig-group", "supplementary-material"):
            legend = list(map(flatten, element.findall("{*}p")))
            if any(legend) or flatten(element.find("{*}caption")):
                outline.caption(" ".join([_caption(element, "Figure" if "fig" in name else ""), *legend]))
        elif name == "table-wrap" or (
            name in ("table", "array")
            and next(element.iterancestors("{*}table-wrap", "{*}table", "{*}array"), None) is None
        ):
            _add_tables(element, outline)


def _add_tables(wrap: etree._Element, outline: Outline) -> None:
    """A wrap may hold several grids, each with its own header; they share the caption and the footnotes."""
    raise_marks(wrap)
    caption, group = _caption(wrap, "Table"), wrap.getparent()
    if group is not None and name_of(group) == "table-wrap-group":
        caption = f"{_caption(group, 'Table')} {caption}".strip()
    grids = [
        grid
        for grid in wrap.iter("{*}table", "{*}tgroup", "{*}array")
        if next(grid.iterancestors("{*}td", "{*}th", "{*}entry"), None) is None
    ]
    notes = [_note(note) for foot in wrap.findall("{*}table-wrap-foot") for note in _notes(foot)]
    notes += map(flatten, wrap.findall("{*}attrib"))
    for footnote in wrap.findall(".//{*}td//{*}fn") + wrap.findall(".//{*}th//{*}fn"):
        notes.append(_note(footnote))
        replace_with_text(footnote, "")
    tables = [table for table in map(read_table, grids) if table.rows]
    if not tables:  # a list may be set as a table
        items = [flatten(item) for name in ("list-item", "def-item", "preformat") for item in wrap.iter(f"{{*}}{name}")]
        tables = [Table(rows=[[item] for item in items if item])]
    tables[-1].notes += notes
    for table in tables:
        table.caption = caption
        outline.table(table, "is only a picture, so its cells are not read")


def _notes(foot: etree._Element) -> list[etree._Element]:
    if "".join([foot.text or "", *(part.tail or "" for part in foot)]).strip():  # bare text, in no paragraph
        return [foot]
    parts = [part for part in foot if name_of(part) != "title"]
    return [note for part in parts for note in (_notes(part) if name_of(part) == "fn-group" else [part])]


def _note(note: etree._Element) -> str:
    label = note.find("{*}label")
    return f"^{flatten(note)}" if label is not None and re.fullmatch(r"\w{1,2}", flatten(label)) else flatten(note)


def _add_contents(parent: etree._Element, outline: Outline, heading: str, level: int) -> None:
    for child in parent.iterchildren("{*}*"):
        name = name_of(child)
        if name in _SECTIONS:
            title = heading_of(child)
            outline.heading(title, level + 1)
            _add_contents(child, outline, title, level + 1)
            outline.heading(heading, max(level, 1))  # the parent's own text may go on
        elif name in _PARAGRAPHS or name in ("list-item", "preformat"):
            for text in _paragraphs(child):
                outline.paragraph(text)
        else:
            _add_contents(child, outline, heading, level)


def _add_aside(parent: etree._Element, outline: Outline, heading: str) -> None:
    for child in parent.iterchildren("{*}*"):
        name = name_of(child)
        if name in _PARAGRAPHS or name in ("list-item", "preformat"):
            for text in _paragraphs(child):
                outline.aside(heading, text)
        elif name != "caption":
            title = flatten(child.find("{*}title"))
            _add_aside(child, outline, HEADING_SEPARATOR.join(filter(None, [heading, title])))


def _paragraphs(element: etree._Element) -> list[str]:
    if name_of(element) == "preformat":  # as in scanned articles, whose whole text is one such element
        return re.split(r"\n\s*\n", "".join(map(str, element.itertext())))
    return [flatten(element)]
