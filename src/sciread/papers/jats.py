"""Papers in JATS, the XML of PubMed Central and of most publishers.

Each part is taken out of the tree as it is read. Whatever text is left at the end is kept under a plain heading.
"""

import re

from lxml import etree

from sciread.papers.declarations import is_declaration
from sciread.papers.inline import rewrite_inline, run_in_of, spaced, take
from sciread.papers.jats_notes import add_footnote, add_front_matter, heading_of
from sciread.papers.outline import HEADING_SEPARATOR, Outline, Reason, tidy
from sciread.papers.table_markup import raise_marks, read_table
from sciread.records import OTHER_TEXT, Paper, Table
from sciread.text.markup import flatten, name_of, replace_with_text

_LEFT_OUT: dict[Reason, tuple[str, ...]] = {
    "review": ("sub-article", "response"),
    "reference": ("ref", "ref-list/{*}title"),
    "struck out": ("strike",),
    "figure": ("alt-text", "long-desc"),
    "label": ("object-id", "institution-id", "sec/{*}label", "app/{*}label", "abstract/{*}label", "processing-meta"),
}
_FLOATS = ("fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "supplementary-material")
_SECTIONS = frozenset({"sec", "app", "ack", "notes", "glossary", "statement"})
_PARAGRAPHS = frozenset(
    {"p", "def-item", "disp-formula", "chem-struct-wrap", "verse-group", "speech", "attrib", "list-item", "preformat"}
)
# Neither is taken for the paper's abstract while there is a better. A teaser only repeats it.
_TEASER = re.compile(r"graphic|visual|video|teaser|toc\b|short|precis", re.I)
_SUMMARY = re.compile(r"author|editor|plain|lay\b|simple|synopsis|significance|digest|executive|highlight|key", re.I)


def parse_jats(article: etree._Element) -> Paper:
    """The paper in an `article` element, which is emptied."""
    outline = Outline()
    for reason, paths in _LEFT_OUT.items():
        for element in (found for path in paths for found in article.findall(f".//{{*}}{path}")):
            outline.leave_out(spaced(element), reason)
            take(element)
    rewrite_inline(article)
    for part in article.iterfind(".//{*}glossary//{*}array//{*}*"):  # a list of terms, set in two columns
        part.tag = {"tr": "def-item", "table": "def-list"}.get(name_of(part), part.tag)
    for array in article.findall(".//{*}glossary//{*}array"):
        array.tag = "def-list"
    _add_floats(article, outline)
    floats, footnotes, boxes = _detach(article, *_FLOATS), _detach(article, "fn"), _detach(article, "boxed-text")
    abstracts = sorted(filter(flatten, article.findall("{*}front//{*}abstract")), key=_abstract_rank)
    summaries = [abstract for abstract in abstracts[1:] if not _abstract_rank(abstract)[0]]
    titles = (article.find(f"{{*}}front//{{*}}title-group/{{*}}{name}") for name in ("article-title", "subtitle"))
    outline.paper.title = tidy(": ".join(filter(None, map(take, titles))))
    outline.paper.abstract = tidy(_abstract(abstracts[0], outline)) if abstracts else ""
    for part in article.findall("{*}body") + article.findall("{*}back"):
        outline.heading("")
        _add_contents(part, outline, 0)
    for aside in filter(_has_paragraphs, boxes + summaries):
        _add_aside(aside, outline, _caption(aside) or ("Box" if name_of(aside) == "boxed-text" else "Summary"))
    for footnote in footnotes:
        add_footnote(footnote, outline, is_on_authors=footnote.get("place") == "author-notes")
    add_front_matter(article, outline)
    outline.aside(OTHER_TEXT, " ".join(map(spaced, [article, *floats, *footnotes, *boxes])))
    return outline.finish()


def _detach(article: etree._Element, *names: str) -> list[etree._Element]:
    """Take these elements out of the text that they interrupt. Each notes the name of its parent as its `place`."""
    elements = list(article.iterdescendants(*(f"{{*}}{name}" for name in names)))
    for element in elements:
        if (parent := element.getparent()) is not None:
            element.set("place", name_of(parent))
            if name_of(parent) == "fn-group" and is_declaration(flatten(title := parent.find("{*}title"))):
                parent.set("group", take(title))
            element.set("group", parent.get("group", ""))
        replace_with_text(element, "" if names == ("fn",) else " ")
    return elements


def _abstract_rank(abstract: etree._Element) -> tuple[bool, bool, bool]:
    kind = f"{abstract.get('abstract-type', '')} {flatten(abstract.find('{*}title'))}"
    return bool(_TEASER.search(kind)), bool(_SUMMARY.search(kind)), "abstract-type" in abstract.attrib


def _abstract(abstract: etree._Element, outline: Outline) -> str:
    for title in abstract.findall(".//{*}title"):
        words = flatten(title).rstrip(".:")
        is_label = title.getparent() is not abstract and words.lower() not in ("", "abstract")
        outline.leave_out("" if is_label else words, "label")
        replace_with_text(title, f" {words}: " if is_label else "")
    return take(abstract)


def _caption(element: etree._Element, kind: str = "") -> str:
    """The label and the caption or title, as in "Table 2: Doses". `kind` goes in front of a label that is a number."""
    label = take(element.find("{*}label")).rstrip(".:| ")
    if kind and re.fullmatch(r"[A-Z]?[\d.]+[A-Za-z]?|[IVX]+", label):
        label = f"{kind} {label}"
    return ": ".join(filter(None, [label, take(element.find("{*}caption")) or take(element.find("{*}title"))]))


def _add_floats(article: etree._Element, outline: Outline) -> None:
    for element in list(article.iter(*(f"{{*}}{name}" for name in _FLOATS))):
        name = name_of(element)
        if name == "table-wrap-group":
            element.set("caption", _caption(element, "Table"))
        elif name in ("fig", "fig-group", "supplementary-material"):
            parts = [_caption(part, "Figure" * ("fig" in name)) for part in (element, *element.findall("{*}media"))]
            outline.caption(" ".join([*parts, *map(take, element.findall("{*}p"))]))
        elif name == "table-wrap" or (
            len(element) and next(element.iterancestors("{*}table-wrap", "{*}table", "{*}array"), None) is None
        ):
            _add_tables(element, outline)


def _add_tables(wrap: etree._Element, outline: Outline) -> None:
    """A wrap may hold several grids, each with its own header; they share the caption and the footnotes."""
    raise_marks(wrap)
    groups = [group.get("caption", "") for group in wrap.iterancestors("{*}table-wrap-group")]
    caption = " ".join([*groups, _caption(wrap, "Table")])
    grids = [
        grid
        for grid in wrap.iter("{*}table", "{*}tgroup", "{*}array")
        if next(grid.iterancestors("{*}td", "{*}th", "{*}entry"), None) is None
    ]
    notes = [_note(note) for foot in wrap.findall("{*}table-wrap-foot") for note in _notes(foot)]
    notes += map(take, wrap.findall("{*}attrib"))
    notes += map(_note, wrap.findall(".//{*}td//{*}fn") + wrap.findall(".//{*}th//{*}fn"))
    tables = [table for table in map(read_table, grids) if table.rows]
    etree.strip_elements(wrap, "{*}tr", "{*}row")
    if not tables:  # a list may be set as a table
        items = map(take, list(wrap.iter("{*}list-item", "{*}def-item", "{*}preformat")))
        tables = [Table(rows=[[item] for item in items if item])]
    tables[-1].notes += notes
    for table in tables:
        table.caption = caption
        outline.table(table, "is only a picture, so its cells are not read")


def _notes(foot: etree._Element) -> list[etree._Element]:
    if _has_bare_text(foot):
        return [foot]
    return [note for part in foot for note in (_notes(part) if name_of(part) == "fn-group" else [part])]


def _has_bare_text(element: etree._Element) -> bool:
    return bool("".join([element.text or "", *(part.tail or "" for part in element)]).strip())


def _note(note: etree._Element) -> str:
    return "^" * bool(re.fullmatch(r"\w{1,2}", flatten(note.find("{*}label")))) + take(note)


def _add_contents(parent: etree._Element, outline: Outline, level: int) -> None:
    for child in parent.findall("{*}*"):
        name = name_of(child)
        if name in _SECTIONS:
            outline.heading(heading_of(child), level + 1)
            _add_contents(child, outline, level + 1)
            outline.heading("", level + 1)  # the parent's own text may go on
        elif name == "preformat":  # as in scanned articles, whose whole text is one such element
            for text in re.split(r"\n\s*\n", "".join(map(str, child.itertext()))):
                outline.paragraph(text)
            take(child)
        elif name in _PARAGRAPHS or (_has_bare_text(child) and child.find("{*}p") is None and name != "title"):
            run_in = run_in_of(child, flatten(child)) if name == "p" else ""
            outline.paragraph(take(child), run_in)
        elif name != "aff":
            _add_contents(child, outline, level)


def _add_aside(parent: etree._Element, outline: Outline, heading: str) -> None:
    for child in parent.findall("{*}*"):
        if name_of(child) in _PARAGRAPHS:
            outline.aside(heading, take(child))
        elif _has_paragraphs(child):
            _add_aside(child, outline, HEADING_SEPARATOR.join(filter(None, [heading, take(child.find("{*}title"))])))


def _has_paragraphs(parent: etree._Element) -> bool:
    parts = (part for part in parent if name_of(part) not in ("caption", "title", "label"))
    return any(flatten(part) if name_of(part) in _PARAGRAPHS else _has_paragraphs(part) for part in parts)
