"""The JSON of OpenAlex, Semantic Scholar, Europe PMC, Crossref and CSL, whose fields are nested."""

from collections.abc import Callable, Collection
from typing import Any

from sciread.citations.exports.fields import Fields, labelled_pmid, split_authors, split_terms
from sciread.citations.exports.tagged import page_range

Paper = dict[str, Any]
INVERTED_INDEX = "abstract_inverted_index"


def database_of(keys: Collection[str]) -> Callable[[Paper], Fields] | None:
    """The reader for records with these keys, if they are a database's."""
    return next((read for markers, read in _DATABASES if any(key in keys for key in markers)), None)


def inverted_abstract(work: Paper) -> str:
    """OpenAlex gives each word of an abstract with its positions. Anything else there raises ValueError."""
    index = work.get(INVERTED_INDEX) or {}
    try:
        return " ".join(word for _, word in sorted((float(at), word) for word, ats in index.items() for at in ats))
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"{INVERTED_INDEX!r} must map each word to a list of its positions") from None


def _at(value: Any, path: str) -> list[Any]:
    """Everything that the dotted path leads to. It goes through lists, and past whatever is missing."""
    found = [value]
    for key in path.split("."):
        inner = [item.get(key) for item in found if isinstance(item, dict)]
        found = [one for item in inner for one in (item if isinstance(item, list) else [item])]
    return found


def _texts(value: Any, *paths: str) -> list[str]:
    """The texts and numbers at the first of the paths that has any."""
    for path in paths:
        if found := [str(item) for item in _at(value, path) if isinstance(item, str | int) and item != ""]:
            return found
    return []


def _text(value: Any, *paths: str) -> str:
    return next(iter(_texts(value, *paths)), "")


def _openalex(work: Paper) -> Fields:
    return {
        "id": _text(work, "id"),
        "pmid": _text(work, "ids.pmid"),
        "doi": _text(work, "doi", "ids.doi"),
        "title": _text(work, "title", "display_name"),
        "year": _text(work, "publication_year", "publication_date"),
        "authors": _texts(work, "authorships.author.display_name", "authorships.raw_author_name"),
        "journal": _text(work, "primary_location.source.display_name", "host_venue.display_name"),
        "publication_types": _texts(work, "type"),
        "keywords": _texts(work, "keywords.display_name", "keywords.keyword"),
        "mesh": [_heading(term, "descriptor_name", "qualifier_name") for term in _at(work, "mesh")],
        "volume": _text(work, "biblio.volume"),
        "issue": _text(work, "biblio.issue"),
        "pages": page_range(_text(work, "biblio.first_page"), _text(work, "biblio.last_page")),
        "url": _text(work, "primary_location.landing_page_url"),
    }


def _semantic_scholar(paper: Paper) -> Fields:
    """Its bulk datasets write the keys in lower case."""
    return {
        "id": _text(paper, "id", "paperId", "corpusId", "corpusid"),
        "pmid": _text(paper, "externalIds.PubMed", "externalids.PubMed", "pmid"),
        "doi": _text(paper, "externalIds.DOI", "externalids.DOI", "doi"),
        "title": _text(paper, "title"),
        "year": _text(paper, "year", "publicationDate"),
        "authors": _texts(paper, "authors.name", "authors"),
        "journal": _text(paper, "journal.name", "venue", "venue.name", "publicationVenue.name"),
        "publication_types": _texts(paper, "publicationTypes", "publicationtypes"),
        "volume": _text(paper, "journal.volume"),
        "pages": _text(paper, "journal.pages"),
        "url": _text(paper, "url"),
    }


def _europe_pmc(result: Paper) -> Fields:
    people = _at(result, "authorList.author")
    names = list(filter(None, (_text(person, "fullName", "collectiveName") for person in people)))
    headings = _at(result, "meshHeadingList.meshHeading")
    return {
        "id": _text(result, "id"),
        "pmid": _text(result, "pmid"),
        "doi": _text(result, "doi"),
        "title": _text(result, "title"),
        "year": _text(result, "pubYear", "firstPublicationDate"),
        "authors": names or split_authors(_text(result, "authorString").removesuffix(".")),
        "journal": _text(result, "journalInfo.journal.title", "journalTitle"),
        "publication_types": _texts(result, "pubTypeList.pubType") or _text(result, "pubType"),
        "keywords": _texts(result, "keywordList.keyword"),
        "mesh": [_heading(one, "descriptorName", "meshQualifierList.meshQualifier.qualifierName") for one in headings],
        "volume": _text(result, "journalInfo.volume", "journalVolume"),
        "issue": _text(result, "journalInfo.issue", "issue"),
        "pages": _text(result, "pageInfo"),
    }


def _csl(item: Paper) -> Fields:
    """Crossref's JSON grew out of CSL's, and has lists where that has texts."""
    dates = (date for name in ("issued", "published") for date in _at(item, f"{name}.date-parts"))
    years = [str(date[0]) for date in dates if isinstance(date, list) and date and date[0]]
    return {
        "id": _text(item, "id"),
        "pmid": _text(item, "PMID") or labelled_pmid(_texts(item, "note")),
        "doi": _text(item, "DOI", "doi"),
        "title": ": ".join(filter(None, [_text(item, "title"), _text(item, "subtitle")])),
        "year": years or _text(item, "issued.raw", "issued.literal", "issued", "year"),
        "authors": [_person(person) for person in _at(item, "author")],
        "journal": _text(item, "container-title"),
        "publication_types": _texts(item, "type"),
        "keywords": [term for terms in _texts(item, "keyword") for term in split_terms(terms)],
        "volume": _text(item, "volume"),
        "issue": _text(item, "issue"),
        "pages": _text(item, "page"),
        "url": _text(item, "URL"),
    }


def _person(person: Any) -> str:
    family = f"{_text(person, 'non-dropping-particle')} {_text(person, 'family')}".strip()
    given = f"{_text(person, 'given')} {_text(person, 'dropping-particle')}".strip()
    whole = person if isinstance(person, str) else _text(person, "literal", "name")
    return whole or ", ".join(filter(None, [family, given]))


def _heading(term: Any, descriptor: str, qualifiers: str) -> str:
    return "/".join([*_texts(term, descriptor), *_texts(term, qualifiers)])


_DATABASES = (
    ((INVERTED_INDEX, "authorships", "primary_location"), _openalex),
    (("paperId", "externalIds", "externalids"), _semantic_scholar),
    (("authorString", "journalInfo", "pubTypeList", "inEPMC"), _europe_pmc),
    (("container-title", "issued", "citation-key", "is-referenced-by-count"), _csl),
)
