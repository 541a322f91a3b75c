"""Web of Science's tagged text, which it saves as .txt or, for EndNote, as .ciw."""

import re
from collections.abc import Iterator

from rispy import WokParser

from sciread.citations.exports.record import CITATION_COLUMNS, Lines, Record, citation_record
from sciread.citations.exports.tagged import EVERY_TAG, Gathered, Tags, gather, page_range
from sciread.errors import InputError

_TAG = re.compile(r"[A-Z][A-Z0-9](?: |$)")
_PARSER = WokParser(mapping=EVERY_TAG, list_tags=EVERY_TAG.keys() - {"PT"})


def read_web_of_science(lines: Lines, source: str) -> Iterator[Record]:
    records, found = gather(lines, source, re.compile(r"PT \S").match), False
    _check_outside(next(records), 0)
    for record in records:
        found = True
        yield _record(_tags(record), source)
    if not found:
        raise InputError(source, 'this is not Web of Science\'s tagged text: no line starts with "PT "')


def _check_outside(record: Gathered, skipped: int) -> None:
    for number, line in enumerate(record.lines[skipped:], record.start + skipped):
        if line.startswith(("TI ", "AB ")):
            raise InputError(record.source, "a record must start with a PT line", f"line {number}")


def _tags(record: Gathered) -> Tags:
    lines = [line.rstrip() for line in record.lines]
    if "ER" not in lines:
        raise InputError(record.source, "this record has no ER line; is the file cut short?", f"line {record.start}")
    end = lines.index("ER") + 1
    _check_outside(record, end)
    regular = [line if _TAG.match(line) else f"   {line.strip()}" for line in lines[:end] if line]
    if regular[1].startswith(" "):
        raise InputError(record.source, "expected a tag after the PT line", f"line {record.start + 1}")
    [entry] = _PARSER.parse_lines(iter(regular))
    return Tags(entry | {"PT": [entry["PT"]]})


def _record(tags: Tags, source: str) -> Record:
    def wrapped(*names: str) -> str:
        return " ".join(tags.all(*names))

    fields = {
        "id": tags.first("UT"),
        "pmid": tags.first("PM") or (tags.first("UT").startswith("MEDLINE:") and tags.first("UT")) or "",
        "doi": tags.first("DI"),
        "title": wrapped("TI"),
        "year": tags.first("PY", "EA", "PD"),  # a paper in early access has no PY yet
        "authors": tags.all("AU", "AF", "CA", "GP"),
        "journal": wrapped("SO"),
        "publication_types": wrapped("DT"),
        "keywords": f"{wrapped('DE')}; {wrapped('ID')}",
        "mesh": wrapped("MH"),
        "volume": tags.first("VL"),
        "issue": tags.first("IS"),
        "pages": page_range(tags.first("BP", "AR"), tags.first("EP")),
    }
    return citation_record(source, CITATION_COLUMNS, "\n".join(tags.all("AB")), fields)
