"""PubMed's text export: the "PubMed" or MEDLINE format, saved as .nbib or .txt."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from sciread.citations.exports.record import TERMS, Lines, Record, citation_record, other_abstract
from sciread.citations.exports.tagged import Gathered, Tags, tagged_records
from sciread.errors import InputError

COLUMNS = ("pmid", "year", "title", "authors", "journal", "doi", "abstract", *TERMS)
_TAG = re.compile(r"([A-Z][A-Z0-9 \xa0]{3})[-–](?:\s|$)")
_START = "PMID-(?: |$)|OWN - ERIC"  # ERIC borrows the format, and has no PMIDs
_HEADLESS = 'this title\'s record does not start with a "PMID- " line'


def read_nbib(lines: Lines, source: str) -> Iterator[Record]:
    for record in tagged_records(lines, source, "a PubMed text export", '"PMID- "', _START, "TI  - "):
        yield _record(Tags.from_lines(_tagged(record)), source)


def _tagged(record: Gathered) -> Iterator[tuple[str | None, str]]:
    titles = 0
    for number, line in enumerate(record.lines, record.start):
        if match := _TAG.match(line):
            if (titles := titles + (match[1] == "TI  ")) > 1:
                raise InputError(record.source, _HEADLESS, f"line {number}")
            yield match[1].rstrip(), line[match.end() :]
        elif line[:1].isspace() or not line:
            yield None, line
        else:
            raise InputError(record.source, 'expected a tag such as "PMID-", or an indented line', f"line {number}")


def _record(tags: Tags, source: str) -> Record:
    others = zip_longest(tags.all("OAB"), tags.all("OABL"), fillvalue="")
    fields = {
        "id": tags.first("OID") if tags.first("OWN") == "ERIC" else "",
        "pmid": tags.first("PMID"),
        "doi": [value for value in tags.each("AID", "LID") if "[doi]" in value or "doi.org/" in value],
        "title": tags.first("TI", "BTI", "TT"),
        "year": tags.first("DP"),
        "authors": tags.all("AU", "FAU", "CN"),
        "journal": tags.first("TA", "JT"),
        "publication_types": tags.all("PT"),
        "keywords": tags.all("OT"),
        "mesh": tags.all("MH"),
        "volume": tags.first("VI"),
        "issue": tags.first("IP"),
        "pages": tags.first("PG"),
    }
    return citation_record(source, COLUMNS, " ".join(tags.all("AB")) or other_abstract(others), fields)
