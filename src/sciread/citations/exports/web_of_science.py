"""Web of Science's tagged text, which it saves as .txt or, for EndNote, as .ciw."""

import re
from collections.abc import Iterator

from sciread.citations.exports.record import CITATION_COLUMNS, Lines, Record, citation_record
from sciread.citations.exports.tagged import Gathered, Tags, page_range, tagged_records
from sciread.errors import InputError

_TAG = re.compile(r"[A-Z][A-Z0-9](?: |$)")
_CONTENT = "TI |AB "


def read_web_of_science(lines: Lines, source: str) -> Iterator[Record]:
    for record in tagged_records(lines, source, "Web of Science's tagged text", "PT", r"PT \S", _CONTENT):
        yield _record(_tags(record), source)


def _tags(record: Gathered) -> Tags:
    lines = [line.rstrip() for line in record.lines]
    if "ER" not in lines:
        raise InputError(record.source, "this record has no ER line; is the file cut short?", f"line {record.start}")
    end = lines.index("ER")
    record.check_outside(end, _CONTENT, "PT")
    tags, tag = Tags(), "PT"
    for line in filter(None, lines[:end]):
        tag, text = (line[:2], line[2:]) if _TAG.match(line) else (tag, line)
        tags.setdefault(tag, []).append(text.strip())
    if len(tags["PT"]) > 1:
        raise InputError(record.source, "expected a tag after the PT line", f"line {record.start + 1}")
    return tags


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
