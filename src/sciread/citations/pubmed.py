"""PubMed XML: NLM's baseline and update files, efetch results, and the older MedlineCitationSet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

from lxml import etree

from sciread.errors import InputError
from sciread.records import AbstractSection, Citation
from sciread.runtime.inputs import MB, StrPath, open_bytes, open_text
from sciread.text.markup import PARSER_OPTIONS, flatten

# The largest real records, with thousands of authors and affiliations, hold a few megabytes.
MAX_RECORD = 20 * MB
SETS = ("PubmedArticleSet", "MedlineCitationSet", "PubmedBookArticleSet")
RECORDS = ("PubmedArticle", "MedlineCitation", "PubmedBookArticle", "DeleteCitation", "DeleteDocument")
_CHUNK = 1 << 15
_RCT_UI, _RCT_NAME = "D016449", "Randomized Controlled Trial"
_YEAR = re.compile(r"\b[12][0-9]{3}\b")
_PMID, _VERSION = re.compile("[0-9]{1,12}"), re.compile("[0-9]{1,4}")


class Book(Citation):
    """A book or a chapter."""


@dataclass(frozen=True, slots=True)
class Deletion:
    """NLM's notice that one version of a record is withdrawn, or the whole record if it names no version."""

    pmid: str
    version: int | None = None


Entry = Citation | Deletion


def read_citations(path: StrPath) -> Iterator[Citation]:
    """Yield every record in file order, books and repeated PMIDs included."""
    return (entry for entry in read_entries(path) if isinstance(entry, Citation))


def read_entries(path: StrPath) -> Iterator[Entry]:
    """Yield every record and deletion in file order, from a full parse in constant memory."""
    for record in read_elements(path):
        yield from entries_of(record, path)


def read_elements(
    path: StrPath, sets: Sequence[str] = SETS, records: Sequence[str] = RECORDS, encoding: str | None = None
) -> Iterator[etree._Element]:
    """Yield each of the `records` that stands directly in one of the `sets`, and clear it afterwards.

    With an `encoding`, the file is decoded as any text is, whatever it declares.
    """
    try:
        with open_text(path, encoding) if encoding else open_bytes(path) as stream:
            yield from _stream_records(stream, path, sets, records)
    except etree.XMLSyntaxError as error:
        raise InputError(path, _explain(error.msg), f"line {error.lineno or 1}") from error


def _explain(message: str) -> str:
    if "XML_PARSE_HUGE" in message:
        return "a record is past the XML parser's limits of 10 MB for one text and 256 levels of nesting"
    cause = re.sub(r"\s*, line \d+, column \d+$", "", message)
    return f"the XML is truncated or malformed ({cause})"


def _stream_records(
    stream: IO[Any], path: StrPath, sets: Sequence[str], records: Sequence[str]
) -> Iterator[etree._Element]:
    parser: Any = etree.XMLPullParser(events=("end",), tag=records, **PARSER_OPTIONS)
    pending, line = 0, 1
    chunk = stream.read(_CHUNK)
    if not chunk:
        raise InputError(path, "the file is empty")
    if sets == SETS:
        _check_root(chunk, path)
    while chunk:
        parser.feed(chunk)
        pending += len(chunk)
        for _, record in parser.read_events():
            parent = record.getparent()
            if parent is not None and parent.tag not in sets:
                continue
            yield record
            pending, line = 0, record.sourceline
            record.clear()
            while parent is not None and record.getprevious() is not None:
                del parent[0]
        if pending > MAX_RECORD:
            raise InputError(path, f"a record is larger than the limit of {MAX_RECORD // MB} MB", f"after line {line}")
        chunk = stream.read(_CHUNK)
    parser.close()


def _check_root(head: bytes | str, path: StrPath) -> None:
    """Say at once that this is another kind of file, rather than that it holds no record."""
    parser: Any = etree.XMLPullParser(events=("start",), recover=True, **PARSER_OPTIONS)
    parser.feed(head)
    root = next((element.tag for _, element in parser.read_events()), None)
    if root is None and "<" not in str(head[:100]):
        raise InputError(path, "this is not PubMed XML: it does not start with a tag")
    if root is not None and root not in SETS + RECORDS:
        raise InputError(path, f"this is not PubMed XML: its root is <{root}>, not <{SETS[0]}>")


def entries_of(record: etree._Element, path: StrPath) -> list[Entry]:
    """Return the citation, the book or the deletions in one of the `RECORDS` elements."""
    if record.tag.startswith("Delete"):
        return [_deletion(pmid, record, path) for pmid in record.iterchildren("PMID")]
    return [_book(record, path) if record.tag == "PubmedBookArticle" else _article(record, path)]


def _deletion(pmid: etree._Element, record: etree._Element, path: StrPath) -> Deletion:
    number, version = _identity(pmid, record, path)
    return Deletion(number, version if pmid.get("Version") else None)


def _article(record: etree._Element, path: StrPath) -> Citation:
    medline = "MedlineCitation/" if record.tag == "PubmedArticle" else ""
    pmid, version = _identity(record.find(f"{medline}PMID"), record, path)
    article = record.find(f"{medline}Article")
    if article is None:
        return Citation(pmid, "", (), version=version)
    return Citation(
        pmid=pmid,
        title=flatten(article.find("ArticleTitle")),
        sections=_sections(article),
        year=_year(article.find("Journal/JournalIssue/PubDate")),
        is_rct=any(map(_is_rct, article.iterfind("PublicationTypeList/PublicationType"))),
        version=version,
        doi=_doi(article, record),
    )


def _doi(article: etree._Element, record: etree._Element) -> str | None:
    """Return the first DOI that NLM has not marked as wrong. It keeps a wrong one beside its correction."""
    given = [
        *article.iterfind("ELocationID[@EIdType='doi']"),
        *record.iterfind("PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
    ]
    dois = [((element.text or "").strip(), element.get("ValidYN")) for element in given]
    wrong = {doi.lower() for doi, valid in dois if valid == "N"}
    return next((doi for doi, _ in dois if doi and doi.lower() not in wrong), None)


def _book(record: etree._Element, path: StrPath) -> Book:
    pmid, version = _identity(record.find("BookDocument/PMID"), record, path)
    document = record.findall("BookDocument")[0]
    title = flatten(document.find("ArticleTitle")) or flatten(document.find("Book/BookTitle"))
    return Book(pmid, title, _sections(document), _year(document.find("Book/PubDate")), version=version)


def _identity(pmid: etree._Element | None, record: etree._Element, path: StrPath) -> tuple[str, int]:
    number, version = ("", "") if pmid is None else ((pmid.text or "").strip(), pmid.get("Version", "1").strip())
    if not (_PMID.fullmatch(number) and _VERSION.fullmatch(version)):
        raise InputError(
            path, "the record's PMID or its version is missing or not a number", f"line {record.sourceline}"
        )
    return number, int(version)


def _sections(article: etree._Element) -> tuple[AbstractSection, ...]:
    return tuple(map(section_of, article.iterfind("Abstract/AbstractText")))


def section_of(element: etree._Element) -> AbstractSection:
    """Read an `AbstractText` element. An empty attribute counts as a missing one."""
    label, category = element.get("Label", "").strip(), element.get("NlmCategory", "").strip()
    return AbstractSection(flatten(element), label or None, category or None)


def _year(date: etree._Element | None) -> int | None:
    match = None if date is None else _YEAR.search(date.findtext("Year") or date.findtext("MedlineDate") or "")
    return int(match[0]) if match else None


def _is_rct(kind: etree._Element) -> bool:
    return kind.get("UI") == _RCT_UI if kind.get("UI") else (kind.text or "").strip() == _RCT_NAME
