"""EndNote's two formats: tagged text (.enw) and XML."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from sciread.citations.exports.fields import doi_in, labelled_pmid, linked_doi, pmid_in, split_terms
from sciread.citations.exports.record import CITATION_COLUMNS, Lines, Record, citation_record
from sciread.citations.exports.ris import accession_is_pmid
from sciread.citations.exports.tagged import Tags, tagged_records
from sciread.citations.pubmed import read_elements
from sciread.errors import InputError

_TAG = re.compile(r"%([^\s%])(?: |$)")
# The XML has the same fields as the tagged text.
_XML_PATHS = {
    "A": "contributors/authors/author",
    "B": "titles/secondary-title",
    "D": "dates/year",
    "8": "dates/pub-dates/date",
    "F": "rec-number",
    "J": "periodical/full-title",
    "K": "keywords/keyword",
    "M": "accession-num",
    "N": "number",
    "P": "pages",
    "R": "electronic-resource-num",
    "T": "titles/title",
    "U": "urls/*/url",
    "V": "volume",
    "W": "remote-database-provider",
    "X": "abstract",
    "9": "work-type",
    "~": "remote-database-name",
}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}


def read_endnote_text(lines: Lines, source: str) -> Iterator[Record]:
    for record in tagged_records(lines, source, "EndNote's tagged text", '"%0"', "%0 ", "%T "):
        tagged = ((tag[1], line[2:]) if (tag := _TAG.match(line)) else (None, line) for line in record.lines)
        tags = Tags.from_lines(tagged, "\n")
        if len(tags.all("T")) > 1:
            cause = 'this record has two titles; is a "%0" line missing?'
            raise InputError(source, cause, f"line {record.start}")
        yield _record(tags, source)


def read_endnote_xml(path: Path, source: str, encoding: str | None) -> Iterator[Record]:
    for element in read_elements(path, ("xml", "records"), ("record",), encoding or "utf-8"):
        tags = Tags({tag: [_styled(found).strip() for found in element.iterfind(at)] for tag, at in _XML_PATHS.items()})
        tags["0"] = [kind.get("name", "") for kind in element.iterfind("ref-type")]
        yield _record(tags, source)


def _styled(element: etree._Element) -> str:
    """The text of a field, with the styles that change its meaning written as HTML."""
    text = (element.text or "") + "".join(_styled(child) + (child.tail or "") for child in element)
    tag = next((tag for face, tag in _SCRIPTS.items() if face in element.get("face", "")), None)
    return f"<{tag}>{text}</{tag}>" if tag else text.replace("\r", "\n")


def _record(tags: Tags, source: str) -> Record:
    keywords, links = tags.all("K"), " ".join(tags.all("U")).split()
    from_pubmed = accession_is_pmid(" ".join(tags.each("W", "~")))
    fields = {
        "id": tags.first("F", "M"),
        "pmid": pmid_in(tags.first("M")) if from_pubmed else labelled_pmid([tags.first("M"), *links]),
        "doi": doi_in(tags.first("R")) or linked_doi(links),
        "title": tags.first("T"),
        "year": tags.first("D", "8"),
        "authors": [name for names in tags.all("A") for name in names.split("\n")],
        "journal": tags.first("J", "B"),
        "publication_types": tags.first("9", "0"),
        "keywords": split_terms(keywords[0]) if len(keywords) == 1 else keywords,
        "volume": tags.first("V"),
        "issue": tags.first("N"),
        "pages": tags.first("P"),
        "url": links,
    }
    return citation_record(source, CITATION_COLUMNS, "\n".join(tags.all("X")), fields)
