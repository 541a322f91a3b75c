"""PubMed XML as an export: the corpus's parser reads the abstract, and we add what a screener needs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from sciread.citations.exports.fields import Fields
from sciread.citations.exports.inline_markup import without_markup
from sciread.citations.exports.record import (
    TERMS,
    Content,
    Record,
    abstract_text,
    citation_record,
    other_abstract,
    real_abstract,
)
from sciread.citations.pubmed import entries_of, read_elements, section_of
from sciread.records import Citation
from sciread.text.markup import flatten

COLUMNS = ("pmid", "year", "title", "doi", "abstract", "authors", "journal", *TERMS)


def read_pubmed_xml(path: Path, source: str, encoding: str | None = None) -> Iterator[Record]:
    for element in read_elements(path, encoding=encoding or "utf-8"):
        for citation in entries_of(element, path):
            if isinstance(citation, Citation):
                own = next(element.iterchildren("MedlineCitation", "BookDocument"), element)
                yield citation_record(source, COLUMNS, _abstract(citation, own), _fields(citation, own))


def _abstract(citation: Citation, element: etree._Element) -> Content:
    if real_abstract(abstract_text(citation.sections)):
        # Some publishers send their tags escaped.
        return tuple(replace(section, text=without_markup(section.text)) for section in citation.sections)
    return other_abstract(
        (abstract_text(tuple(map(section_of, other.iterfind("AbstractText")))), other.get("Language", "eng"))
        for other in element.iterfind("OtherAbstract")
    )


def _fields(citation: Citation, element: etree._Element) -> Fields:
    article = next(element.iterchildren("Article"), element)

    def texts(path: str, within: etree._Element = article) -> list[str]:
        return [flatten(found) for found in within.iterfind(path)]

    return {
        "pmid": citation.pmid,
        "doi": citation.doi or texts("ArticleIdList/ArticleId[@IdType='doi']"),
        "title": citation.title or texts("VernacularTitle"),
        "year": str(citation.year or ""),
        "authors": [_author(author) for author in article.iterfind("AuthorList/Author")],
        "journal": texts("MedlineJournalInfo/MedlineTA", element) or texts("Journal/Title") or texts("Book/BookTitle"),
        "publication_types": texts("PublicationTypeList/PublicationType") or texts("PublicationType"),
        "keywords": texts("KeywordList/Keyword", element),
        "mesh": [_heading(heading) for heading in element.iterfind("MeshHeadingList/MeshHeading")],
        "volume": texts("Journal/JournalIssue/Volume"),
        "issue": texts("Journal/JournalIssue/Issue"),
        "pages": texts("Pagination/MedlinePgn"),
    }


def _author(author: etree._Element) -> str:
    return " ".join(map(flatten, author.iterchildren("LastName", "Initials", "CollectiveName")))


def _heading(heading: etree._Element) -> str:
    """As PubMed's text export writes it: "Acne/*therapy", where the star marks a major topic."""
    return "/".join("*" * (part.get("MajorTopicYN") == "Y") + (part.text or "") for part in heading)
