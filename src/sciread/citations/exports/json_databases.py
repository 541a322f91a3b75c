"""The JSON of OpenAlex, Semantic Scholar, Europe PMC, Crossref and CSL, whose fields are nested."""

from pathlib import Path
from typing import Any

from sciread.citations.exports.fields import Fields, labelled_pmid, split_authors, split_terms
from sciread.citations.exports.tagged import page_range
from sciread.errors import InputError
from sciread.runtime.json_records import as_list

Paper = dict[str, Any]
INVERTED_INDEX = "abstract_inverted_index"
# Keys that only these databases' records have.
MARKERS = {
    *(INVERTED_INDEX, "authorships", "primary_location", "paperId", "externalIds", "externalids", "authorString"),
    *("journalInfo", "pubTypeList", "inEPMC", "container-title", "issued", "citation-key", "is-referenced-by-count"),
}
# Where each field may be, the likeliest place first. The databases' names do not clash, so one table serves them all.
_PATHS = {
    "id": "id paperId corpusId corpusid",
    "pmid": "ids.pmid externalIds.PubMed externalids.PubMed PMID pmid",
    "doi": "externalIds.DOI externalids.DOI DOI doi ids.doi",
    "title": "title display_name",
    "year": "publication_year pubYear issued.raw issued.literal issued year publication_date publicationDate "
    "firstPublicationDate",
    "authors": "authorships.author.display_name authorships.raw_author_name authors.name authors",
    "journal": "primary_location.source.display_name host_venue.display_name journal.name venue venue.name "
    "publicationVenue.name journalInfo.journal.title journalTitle container-title",
    "publication_types": "publicationTypes publicationtypes pubTypeList.pubType type",
    "keywords": "keywords.display_name keywords.keyword keywordList.keyword",
    "volume": "biblio.volume journal.volume journalInfo.volume journalVolume volume",
    "issue": "biblio.issue journalInfo.issue issue",
    "pages": "journal.pages pageInfo page",
    "url": "primary_location.landing_page_url URL url",
}


def database_fields(item: Paper) -> Fields:
    """The fields that a database's record has."""
    dates = (date for name in ("issued", "published") for date in _at(item, f"{name}.date-parts"))
    people = list(filter(None, map(_person, _at(item, "author") + _at(item, "authorList.author"))))
    plain = {name: _texts(item, *paths.split()) for name, paths in _PATHS.items()}
    composed: Fields = {
        "pmid": "" if plain["pmid"] else labelled_pmid(_texts(item, "note")),
        "title": ": ".join(filter(None, [_text(item, "title"), _text(item, "subtitle")])),
        "year": [str(date[0]) for date in dates if isinstance(date, list) and date and date[0]],
        "authors": people or split_authors(_text(item, "authorString").removesuffix(".")),
        "publication_types": "" if plain["publication_types"] else _text(item, "pubType"),
        "keywords": [term for terms in _texts(item, "keyword") for term in split_terms(terms)],
        "mesh": list(map(_heading, _at(item, "mesh") + _at(item, "meshHeadingList.meshHeading"))),
        "pages": page_range(_text(item, "biblio.first_page"), _text(item, "biblio.last_page")),
    }
    return {name: value for name, value in (*plain.items(), *composed.items()) if any(value)}


def inverted_abstract(work: Paper, path: Path, place: str) -> str:
    """OpenAlex gives each word of an abstract with its positions."""
    index = work.get(INVERTED_INDEX) or {}
    try:
        return " ".join(word for _, word in sorted((float(at), word) for word, ats in index.items() for at in ats))
    except (AttributeError, TypeError, ValueError):
        raise InputError(path, f"{INVERTED_INDEX!r} must map each word to a list of its positions", place) from None


def _at(value: Any, path: str) -> list[Any]:
    """Everything that the dotted path leads to. It goes through lists, and past whatever is missing."""
    found = [value]
    for key in path.split("."):
        found = [one for item in found if isinstance(item, dict) for one in as_list(item.get(key))]
    return found


def _texts(value: Any, *paths: str) -> list[str]:
    """The texts and numbers at the first of the paths that has any."""
    for path in paths:
        if found := [str(item) for item in _at(value, path) if isinstance(item, str | int) and item != ""]:
            return found
    return []


def _text(value: Any, *paths: str) -> str:
    return next(iter(_texts(value, *paths)), "")


def _person(person: Any) -> str:
    family = f"{_text(person, 'non-dropping-particle')} {_text(person, 'family')}".strip()
    given = f"{_text(person, 'given')} {_text(person, 'dropping-particle')}".strip()
    whole = person if isinstance(person, str) else _text(person, "literal", "name", "fullName", "collectiveName")
    return whole or ", ".join(filter(None, [family, given]))


def _heading(term: Any) -> str:
    qualifiers = _texts(term, "qualifier_name", "meshQualifierList.meshQualifier.qualifierName")
    return "/".join([*_texts(term, "descriptor_name", "descriptorName"), *qualifiers])
