"""Opening an export, whatever its format. A format's module, and its library, load only when a file needs them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path

from sciread.citations.exports import nbib, plain
from sciread.citations.exports.kinds import kind_by_content, kind_by_name
from sciread.citations.exports.notices import ChoiceError, Notice
from sciread.citations.exports.own_json import OwnJson
from sciread.citations.exports.own_table import OwnTable
from sciread.citations.exports.record import CITATION_COLUMNS, MAX_RECORD, Lines, Record
from sciread.errors import InputError
from sciread.runtime.inputs import EncodingError, open_bytes, open_text, read_lines, suffix_of

# The formats that are read a line at a time, each with its module and its reader.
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

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, UnicodeError):
            raise InputError(str(self.encoding), "this is not a text encoding; try cp1250 or mac-roman") from None


@dataclass(slots=True)
class Export:
    """An opened export, called `name` in results. `notices` is complete once all its records are read.

    `is_table` says that the columns are the user's, and `has_worksheets` that each header is another table's.
    """

    name: str
    _read: Callable[[list[Notice]], Iterator[Record]]
    _headers: Callable[[], Iterable[tuple[str, ...]]]
    is_table: bool = False
    has_worksheets: bool = False
    notices: list[Notice] = field(default_factory=list)

    def records(self) -> Iterator[Record]:
        self.notices = []
        with asking_for_encoding():
            yield from self._read(self.notices)

    def headers(self) -> Iterator[tuple[str, ...]]:
        """The columns of the records, before these are read."""
        with asking_for_encoding():
            yield from self._headers()


def file_export(path: Path, source: str, options: ReadOptions) -> Export:
    """The export in a regular file. Its records say that they come from `source`."""
    if declared := _declared_encoding(path):
        try:
            options = replace(options, encoding=declared)
        except InputError:
            raise InputError(path, f"the XML declares the unknown encoding {declared!r}") from None
    with asking_for_encoding():
        kind = _kind(path, options)
        if kind in LINE_FORMATS:
            return line_export(kind, read_lines(path, MAX_RECORD, options.encoding), str(path), source, options)
        return _whole_export(kind, path, source, options)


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


def _kind(path: Path, options: ReadOptions) -> str:
    suffix = suffix_of(path)
    kind = kind_by_name(suffix, str(path))
    if kind == "table" and suffix not in (".csv", ".tsv", ".tab"):
        return kind
    with open_text(path, options.encoding) as stream:
        head = stream.read(HEAD)
    if suffix == ".xml":
        return "endnote xml" if "<records" in head else "pubmed xml"
    if kind == "jsonl" and re.match(r"\s*\[\s*\n", head):  # a JSON list under the wrong ending
        return "json"
    return kind or kind_by_content(head, suffix, str(path), options.column)


def _whole_export(kind: str, path: Path, source: str, options: ReadOptions) -> Export:
    encoding = options.encoding or "utf-8"  # naming one has the parser read our text, and not the bytes
    if kind == "pubmed xml":
        from sciread.citations.exports.pubmed_xml import COLUMNS, read_pubmed_xml

        return Export(source, lambda _: read_pubmed_xml(path, source, encoding), lambda: [COLUMNS])
    if kind == "endnote xml":
        from sciread.citations.exports.endnote import read_endnote_xml

        return Export(source, lambda _: read_endnote_xml(path, source, encoding), lambda: [CITATION_COLUMNS])
    if kind == "table":
        table = OwnTable(path, source, options.column, options.sheet, options.encoding)
        return Export(source, table.records, table.headers, is_table=True, has_worksheets=True)
    objects = OwnJson(path, source, options.column, options.encoding, kind == "jsonl")
    return Export(source, objects.records, objects.headers, is_table=not objects.database)


def _declared_encoding(path: Path) -> str | None:
    """The code page that an XML file names."""
    with open_bytes(path) as stream:
        declared = re.match(rb"""<\?xml[^>]* encoding=["'](?!utf)([\w-]+)""", stream.read(200), re.I)
    return declared[1].decode() if declared else None


@contextmanager
def asking_for_encoding() -> Iterator[None]:
    """Turn text that cannot be decoded into a choice of encoding."""
    try:
        yield
    except EncodingError as error:
        raise ChoiceError(error.source, error.cause, None, "encoding") from None
