"""RIS, as databases and reference managers export it. A record that is cut short is refused, never dropped."""

import re
from collections.abc import Iterator

from sciread.citations.exports.fields import labelled_pmid, linked_doi, pmid_in, split_terms
from sciread.citations.exports.record import CITATION_COLUMNS, Lines, Record, citation_record
from sciread.citations.exports.tagged import Gathered, Tags, page_range, tagged_records
from sciread.errors import InputError

# A word processor leaves no-break spaces and dashes behind.
_TAG = re.compile(r"([A-Z][A-Z0-9])([ \xa0]{1,2})[-–](?:\s|$)")
_START = r"TY[ \xa0]{1,2}[-–](?:\s|$)"
_GLUED = re.compile(r"\AER {1,2}- ?(?=\ufeff?TY {1,2}- )")
# Outside a record, these tags show that one has lost its TY line. Others are Ovid's notes on the search.
_CONTENT = r"(?:TI|T1|AB|N2)[ \xa0]{1,2}[-–](?:\s|$)"
# In every other tag, a further line is a further value.
_WRAPPED = {"TI", "T1", "BT", "JF", "JO", "T2"}
TYPE_NAMES = {
    "JOUR": "Journal Article",
    "CONF": "Conference Proceedings",
    "CPAPER": "Conference Paper",
    "CHAP": "Book Section",
    "BOOK": "Book",
    "THES": "Thesis",
    "RPRT": "Report",
    "ELEC": "Web Page",
    "PAT": "Patent",
    "DATA": "Dataset",
}


def read_ris(lines: Lines, source: str) -> Iterator[Record]:
    # Files may be joined although the first has no last line break.
    apart = ((number, _GLUED.sub("", line)) for number, line in lines)
    records = tagged_records(apart, source, "a RIS file", "TY", _START, _CONTENT)
    record = next(records)
    for following in records:
        yield _record(_tags(record, is_last=False), source)
        record = following
    yield _record(_tags(record, is_last=True), source)


def _tags(record: Gathered, is_last: bool) -> Tags:
    tags, gap, tag = Tags(), record.lines[0].replace("–", "-").index("-") - 2, "TY"
    for count, line in enumerate(record.lines, 1):
        match = _TAG.match(line)
        if match and match[1] == "ER" and not line[match.end() :].strip():
            record.check_outside(count, _CONTENT, "TY")
            return tags
        if match and len(match[2]) == gap:  # in a file with the usual two spaces, "CI - 95%" is text
            tags.setdefault(tag := match[1], []).append(line[match.end() :].strip())
        elif tag in _WRAPPED:
            tags[tag][-1] = f"{tags[tag][-1]} {line.strip()}".strip()
        elif tag != "TY" and line.strip():
            tags[tag].append(line.strip())
    if is_last:
        cause = "the last record has no ER line; is the file cut short?"
        raise InputError(record.source, cause, f"line {record.start}")
    return tags


def _record(tags: Tags, source: str) -> Record:
    keywords, links = tags.all("KW"), tags.each("UR", "L3", "LK")
    # Ovid and Scopus name the kind of paper in M3; publishers put the DOI there.
    kinds = [kind for value in tags.all("PT", "M3") if "10." not in value for kind in value.split(";")]
    fields = {
        "id": tags.first("ID", "AN"),
        "pmid": _pmid(tags),
        "doi": tags.first("DO", "DI") or linked_doi(links + tags.all("M3")),
        "title": tags.first("TI", "T1", "BT"),
        "year": tags.first("PY", "Y1", "DA"),
        "authors": tags.all("AU", "A1"),
        "journal": tags.first("JF", "JO", "T2", "JA", "J2"),
        "publication_types": kinds or TYPE_NAMES.get(tags.first("TY"), ""),
        "keywords": split_terms(keywords[0], commas=False) if len(keywords) == 1 else keywords,
        "mesh": tags.all("MH"),
        "volume": tags.first("VL"),
        "issue": tags.first("IS"),
        "pages": page_range(tags.first("SP"), tags.first("EP")),
        "url": links,
    }
    record = citation_record(source, CITATION_COLUMNS, "\n".join(tags.all("AB", "N2")), fields)
    record.ris_tags = dict(tags)
    return record


def _pmid(tags: Tags) -> str:
    """RIS has no tag for it, so each database has found its own place."""
    database, provider = " ".join(tags.all("DB")).lower(), tags.first("DP").lower()
    places = ["PM"]
    if "scopus" in database + provider:
        places += ["C2"]
    if "embase" in database:
        places += ["C5"]
    elif accession_is_pmid(f"{database} {provider}"):
        # A reference manager numbers its library in ID.
        places += ["AN"] if tags.all("AN") or "medline" not in database else ["ID"]
    found = (pmid_in(tags.first(tag)) for tag in places)
    return next(filter(None, found), "") or labelled_pmid(tags.each("AN", "C3", "UR", "N1"))


def accession_is_pmid(database: str) -> bool:
    """Whether the database of this name numbers its records with PMIDs."""
    return bool(re.search(r"pubmed(?! central)|medline|\bnlm\b", database, re.I))
