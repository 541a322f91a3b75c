"""Footnotes, declarations and front matter in JATS, wherever the publisher put them."""

import re

from lxml import etree

from sciread.papers.declarations import is_declaration, split_declaration
from sciread.papers.inline import spaced, take
from sciread.papers.outline import Outline
from sciread.records import AFFILIATIONS, FRONT_MATTER
from sciread.text.markup import flatten, name_of

# Publishers spell fn-type, notes-type and sec-type in many ways.
_HEADINGS = {
    "Funding": re.compile(r"fund|financial|supported-by|grant"),
    "Competing interests": re.compile(r"\bcoi\b|conflict|competing|disclosure"),
    "Ethics": re.compile(r"ethic|consent"),
    "Data availability": re.compile(r"data.?(availab|access|sharing)"),
    "Trial registration": re.compile(r"trial.?(regist|number)"),
    "Author contributions": re.compile(r"^con$|author.?contrib"),
    "Abbreviations": re.compile(r"^abbr|^glossary$"),
    "Acknowledgements": re.compile(r"^ack"),
}
_AWARDS = ("{*}award-group", "{*}contract-sponsor", "{*}contract-num", "{*}grant-sponsor", "{*}grant-num")


def heading_of(element: etree._Element) -> str:
    """The title of a section or a note, or else the heading that its type stands for."""
    title = take(element.find("{*}title"))
    if title or name_of(element) == "statement":
        return title or take(element.find("{*}label"))
    if name_of(element) != "fn" and any(is_declaration(flatten(part)) for part in element.findall("{*}sec/{*}title")):
        return ""
    kinds = [str(value) for key, value in element.attrib.items() if str(key).endswith("-type")] + [name_of(element)]
    return next(filter(None, map(_heading_for, kinds)), "")


def add_footnote(footnote: etree._Element, outline: Outline, is_on_authors: bool) -> None:
    """Add a footnote. One on the authors that declares nothing is front matter."""
    label = footnote.find("{*}label")
    heading = take(label) if is_declaration(flatten(label)) else footnote.get("group") or heading_of(footnote)
    if len(flatten(label)) < 4:
        outline.leave_out(take(label), "label")
    _add_note(footnote, outline, heading, FRONT_MATTER if is_on_authors else "Footnotes")


def add_front_matter(article: etree._Element, outline: Outline) -> None:
    """Add the declarations, the keywords and the addresses, and then all else that `front` holds."""
    editors = article.findall(".//{*}contrib[@contrib-type='editor']/..//{*}aff")
    linked = {link.get("rid") for link in article.iterfind(".//{*}contrib[@contrib-type='editor']/{*}xref")}
    for address in article.findall(".//{*}aff"):
        if address not in editors and address.get("id", "") not in linked:
            outline.aside(AFFILIATIONS, spaced(address, ", "))
            take(address)
    for front in article.findall("{*}front"):
        for notes in front.findall(".//{*}notes") + front.findall(".//{*}author-notes") + front.findall("{*}ack"):
            for part in notes.findall("{*}sec") or [notes]:
                if flatten(part.find("{*}p")):
                    _add_note(part, outline, heading_of(part), FRONT_MATTER)
        for statement in front.findall(".//{*}funding-statement"):
            _add_note(statement, outline, "Funding", "")
        outline.aside("Funding", "; ".join(filter(None, map(_award, list(front.iter(*_AWARDS))))))
        for meta in front.findall(".//{*}custom-meta"):
            name = flatten(meta.find("{*}meta-name"))
            if heading := name if is_declaration(name) else _heading_for(name):
                outline.leave_out(take(meta.find("{*}meta-name")) * (heading != name), "label")
                outline.aside(heading, spaced(meta) if heading == "Trial registration" else flatten(meta))
                take(meta)
        for link in front.findall(".//{*}related-object"):
            if "clinical-trial" in link.get("source-type", "") + link.get("document-id-type", ""):
                outline.aside("Trial registration", link.get("document-id") or take(link))
        outline.aside("Keywords", "; ".join(filter(None, map(take, front.findall(".//{*}kwd")))))
        for part in [*front.iterfind(".//{*}contrib-group"), *front.iterfind(".//{*}permissions"), front]:
            outline.aside(FRONT_MATTER, spaced(part))
            take(part)


def _award(award: etree._Element) -> str:
    """A funder with its grants' numbers, as in "Wellcome Trust (098051)"."""
    if name_of(award) != "award-group":
        return take(award)
    for identifier in award.findall(".//{*}named-content"):
        if re.search(r"(?i)id|doi", identifier.get("content-type", "")):
            etree.SubElement(award, "identifier").text = take(identifier)
    funders = ", ".join(filter(None, map(take, award.findall("{*}funding-source"))))
    grants = ", ".join(filter(None, map(take, award.findall("{*}award-id"))))
    return f"{funders} ({grants})" if funders and grants else funders or grants


def _heading_for(kind: str) -> str:
    return next((heading for heading, pattern in _HEADINGS.items() if pattern.search(kind.lower())), "")


def _add_note(note: etree._Element, outline: Outline, heading: str, otherwise: str) -> None:
    texts = list(map(take, note.findall("{*}p") or [note]))
    for number, text in enumerate(texts, 1):
        if is_declaration(text) and number < len(texts):
            heading = text
        elif (declared := split_declaration(text)) or not heading:
            outline.note(text, otherwise)
            heading = declared[0] if declared else ""
        else:
            outline.aside(heading, text)
