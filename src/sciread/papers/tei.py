"""Papers in the TEI that GROBID writes."""

import re
from dataclasses import replace

from lxml import etree

from sciread.papers.headings import CAPTION
from sciread.papers.inline import rewrite_inline, spaced
from sciread.papers.outline import Outline
from sciread.papers.table_markup import read_table
from sciread.records import AFFILIATIONS, OTHER_TEXT, Paper, Table
from sciread.text.markup import flatten, name_of, replace_with_text

# GROBID types these divisions, whose headings it often leaves out.
_DIVISIONS = {
    "acknowledgement": "Acknowledgements",
    "funding": "Funding",
    "availability": "Data availability",
    "conflict": "Competing interests",
    "contribution": "Author contributions",
    "annex": "",
}


def parse_tei(root: etree._Element) -> Paper:
    for sentence in root.iter("{*}s"):  # GROBID puts no space between sentence elements
        sentence.tail = sentence.tail or " "
    rewrite_inline(root)
    abstract = " ".join(map(flatten, root.findall("{*}teiHeader//{*}abstract//{*}p")))
    outline = Outline(flatten(root.find("{*}teiHeader//{*}titleStmt/{*}title")), abstract)
    for reference in root.findall(".//{*}listBibl/*"):
        outline.leave_out(spaced(reference), "reference")
    etree.strip_elements(root, "{*}listBibl", with_tail=False)
    for address in dict.fromkeys(spaced(found, ", ") for found in root.iterfind("{*}teiHeader//{*}affiliation")):
        outline.aside(AFFILIATIONS, address)
    for figure in list(root.iter("{*}figure")):
        _add_figure(figure, outline)
        replace_with_text(figure, " ")
    for note in root.findall("{*}text//{*}note"):
        outline.aside("Footnotes" if note.get("place") == "foot" else OTHER_TEXT, flatten(note))
        replace_with_text(note, "")
    for part in root.findall("{*}text/{*}body") + root.findall("{*}text/{*}back"):
        _add_contents(part, outline)
    return outline.finish()


def _add_figure(figure: etree._Element, outline: Outline) -> None:
    head, words = flatten(figure.find("{*}head")), flatten(figure.find("{*}figDesc"))
    caption = words if CAPTION.match(words) else f"{re.sub(r' (?=[.:]$)', '', head)} {words}"
    grid = figure.find("{*}table")
    if grid is not None or figure.get("type") == "table":
        table = Table() if grid is None else read_table(grid)
        notes = list(map(flatten, figure.findall("{*}note")))
        outline.table(replace(table, caption=caption, notes=notes), "has no cells in this file")
    else:
        outline.caption(caption)


def _add_contents(parent: etree._Element, outline: Outline) -> None:
    for child in parent.iterchildren("{*}*"):
        name = name_of(child)
        if name == "head":
            outline.heading(flatten(child), child.get("n", "").strip(".").count(".") + 1)
        elif name in ("p", "formula", "item"):
            outline.paragraph(flatten(child))
        elif name == "table":
            outline.table(replace(read_table(child), caption=flatten(child.find("{*}head"))))
        else:
            if name == "div" and child.get("type") in _DIVISIONS:
                outline.heading(_DIVISIONS[child.get("type", "")])
            _add_contents(child, outline)
