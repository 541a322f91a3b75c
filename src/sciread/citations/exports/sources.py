"""Opening an export, whatever its format."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path

from sciread.citations.exports import endnote, nbib, plain, pubmed_xml
from sciread.citations.exports.kinds import kind_by_content, kind_by_name
from sciread.citations.exports.notices import Notice
from sciread.citations.exports.own_json import OwnJson
from sciread.citations.exports.own_table import OwnTable
from sciread.citations.exports.record import CITATION_COLUMNS, MAX_RECORD, Lines, Record
from sciread.runtime.inputs import open_bytes, open_text, read_lines, suffix_of

# The formats that are read a line at a time, each with its module and its reader. BibTeX's is slow to import.
LINE_FORMATS = {
    "text": ("plain", "read_plain"),
    "nbib": ("nbib", "read_nbib"),
    "ris": ("ris", "read_ris"),
    "web of science": ("web_of_science", "read_web_of_science"),
    "endnote": ("endnote", "read_endnote_text"),
    "bibtex": ("bibtex", "read_bibtex"),
}
HEAD = 32_768


@dataclass(frozen=True, slots=True)
class ReadOptions:
    column: str | None = None
    encoding: str | None = None
    one_per: str = "paragraph"
    continues: plain.Continues = lambda abstract, paragraph: False
    sheet: str | None = None


@dataclass(slots=True)
class Export:
    """An opened export, called `name` in results. `notices` is complete once all its records are read.

    `headers` gives the records' columns before these are read. `is_table` says that they are the user's, and
    `has_worksheets` that each header is another table's.
    """

    name: str
    _read: Callable[[list[Notice]], Iterator[Record]]
    headers: Callable[[], Iterable[tuple[str, ...]]]
    is_table: bool = False
    has_worksheets: bool = False
    notices: list[Notice] = field(default_factory=list)

    def records(self) -> Iterator[Record]:
        self.notices = []
        return self._read(self.notices)


def file_export(path: Path, source: str, options: ReadOptions) -> Export:
    """The export in a regular file. Its records say that they come from `source`."""
    encoding = _declared_encoding(path) or options.encoding
    kind = _kind(path, encoding, options.column)
    if kind in LINE_FORMATS:
        return line_export(kind, read_lines(path, MAX_RECORD, encoding), str(path), source, options)
    if kind == "pubmed xml":
        return Export(
            source, lambda _: pubmed_xml.read_pubmed_xml(path, source, encoding), lambda: [pubmed_xml.COLUMNS]
        )
    if kind == "endnote xml":
        return Export(source, lambda _: endnote.read_endnote_xml(path, source, encoding), lambda: [CITATION_COLUMNS])
    if kind == "table":
        table = OwnTable(path, source, options.column, options.sheet, encoding)
        return Export(source, table.records, table.headers, is_table=True, has_worksheets=True)
    objects = OwnJson(path, source, options.column, encoding, kind == "jsonl")
    return Export(source, objects.records, objects.headers, is_table=not objects.database)


def line_export(kind: str, lines: Lines, name: str, source: str, options: ReadOptions) -> Export:
    """The export in one of the `LINE_FORMATS`, which need only one pass. Messages call it `name`."""
    module, function = LINE_FORMATS[kind]
    read = getattr(import_module(f"{__package__}.{module}"), function)
    if kind == "text":
        read = partial(read, unit=options.one_per, continues=options.continues)

    def records(_: list[Notice]) -> Iterator[Record]:
        for record in read(lines, name):
            record.source = source
            yield record

    columns = {"text": plain.COLUMNS, "nbib": nbib.COLUMNS}.get(kind, CITATION_COLUMNS)
    return Export(source, records, lambda: [columns])


def _kind(path: Path, encoding: str | None, column: str | None) -> str:
    suffix = suffix_of(path)
    kind = kind_by_name(suffix, str(path))
    if kind == "table" and suffix not in (".csv", ".tsv", ".tab"):
        return kind
    with open_text(path, encoding) as stream:
        head = stream.read(HEAD)
    if suffix == ".xml":
        return "endnote xml" if "<records" in head else "pubmed xml"
    if kind == "jsonl" and re.match(r"\s*\[\s*\n", head):  # a JSON list under the wrong ending
        return "json"
    return kind or kind_by_content(head, suffix, str(path), column)


def _declared_encoding(path: Path) -> str | None:
    """The code page that an XML file names."""
    with open_bytes(path) as stream:
        declared = re.match(rb"""<\?xml[^>]* encoding=["'](?!utf)([\w-]+)""", stream.read(200), re.I)
    return declared[1].decode() if declared else None
