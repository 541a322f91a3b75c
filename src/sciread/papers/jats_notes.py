"""Footnotes and declarations in JATS, wherever the publisher put them."""

import re

from lxml import etree

from sciread.papers.declarations import is_declaration, split_declaration
from sciread.papers.outline import Outline
from sciread.text.markup import flatten, name_of, replace_with_text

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
# What an untitled and untyped note says shows what it declares.
_WORDINGS = {
    "Competing interests": re.compile(
        r"(?i)(competing|conflicts? of) (financial )?interest|(nothing|none) to disclose"
    ),
    "Funding": re.compile(
        r"(?i)\b(funded|supported( in part)?|sponsored) by\b|\b(funding|grants?|financial support)\b"
    ),
    "Trial registration": re.compile(r"NCT\d{8}|ISRCTN ?\d{8}|(?i:trial regist)"),
}


def heading_of(element: etree._Element) -> str:
    """The title of a section or a note, or else the heading that its type stands for."""
    title = flatten(element.find("{*}title"))
    if title or name_of(element) == "statement":
        return title or flatten(element.find("{*}label"))
    if name_of(element) != "fn" and any(is_declaration(flatten(part)) for part in element.findall("{*}sec/{*}title")):
        return ""
    kinds = [str(value) for key, value in element.attrib.items() if str(key).endswith("-type")] + [name_of(element)]
    return next(filter(None, map(_heading_for, kinds)), "")


def add_footnote(footnote: etree._Element, outline: Outline, is_on_authors: bool) -> None:
    """Notes on the authors, such as their addresses, are kept only if they declare something."""
    label = footnote.find("{*}label")
    heading = flatten(label) if is_declaration(flatten(label)) else footnote.get("group") or heading_of(footnote)
    if label is not None and (is_declaration(flatten(label)) or len(flatten(label)) < 4):
        replace_with_text(label, "")
    _add_note(footnote, outline, heading, "" if is_on_authors else "Footnotes")


def add_declarations(article: etree._Element, outline: Outline) -> None:
    """Add what the front matter declares."""
    for front in article.findall("{*}front"):
        for notes in front.findall(".//{*}notes") + front.findall(".//{*}author-notes") + front.findall("{*}ack"):
            for part in notes.findall("{*}sec") or [notes]:
                _add_note(part, outline, heading_of(part), "")
        for statement in front.iter("{*}funding-statement"):
            _add_note(statement, outline, "Funding", "")
        outline.aside("Funding", "; ".join(dict.fromkeys(filter(None, map(_award, front.iter(*_AWARDS))))))
        for meta in front.iter("{*}custom-meta"):
            name = flatten(meta.find("{*}meta-name"))
            if heading := name if is_declaration(name) else _heading_for(name):
                value = " ".join(" ".join(map(str, part.itertext())) for part in meta.findall("{*}meta-value"))
                outline.aside(
                    heading, flatten(meta.find("{*}meta-value")) if heading != "Trial registration" else value
                )
        for link in front.iter("{*}related-object"):
            if "clinical-trial" in link.get("source-type", "") + link.get("document-id-type", ""):
                outline.aside("Trial registration", link.get("document-id") or flatten(link))


_AWARDS = ("{*}award-group", "{*}contract-sponsor", "{*}contract-num", "{*}grant-sponsor", "{*}grant-num")


def _award(award: etree._Element) -> str:
    """A funder with its grants' numbers, as in "Wellcome Trust (098051)"."""
    etree.strip_elements(award, "{*}institution-id", with_tail=False)
    if name_of(award) != "award-group":
        return flatten(award)
    for identifier in award.findall(".//{*}named-content"):
        if re.search(r"(?i)id|doi", identifier.get("content-type", "")):
            replace_with_text(identifier, "")
    funders = ", ".join(filter(None, map(flatten, award.findall("{*}funding-source"))))
    grants = ", ".join(filter(None, map(flatten, award.findall("{*}award-id"))))
    return f"{funders} ({grants})" if funders and grants else funders or grants


def _heading_for(kind: str) -> str:
    return next((heading for heading, pattern in _HEADINGS.items() if pattern.search(kind.lower())), "")


def _add_note(note: etree._Element, outline: Outline, heading: str, otherwise: str) -> None:
    paragraphs = note.findall("{*}p")
    for paragraph in paragraphs or ([] if name_of(note) in ("notes", "author-notes") else [note]):
        text = flatten(paragraph)
        if is_declaration(text):
            heading = text
        elif declared := split_declaration(text):
            outline.aside(*declared)
            heading = declared[0]
        elif name := heading or next((name for name, words in _WORDINGS.items() if words.search(text)), otherwise):
            outline.aside(name, text)
