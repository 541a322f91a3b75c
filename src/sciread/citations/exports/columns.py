"""Finding the abstract and the other fields in a table or in JSON, by the names that databases and people use."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from sciread.citations.exports.fields import Fields, split_terms
from sciread.citations.exports.notices import Notice, listed
from sciread.citations.exports.tagged import page_range
from sciread.sheets import column_key

# The likeliest name comes first. Letter case, spaces and punctuation do not count.
FIELD_NAMES = {
    "id": ("id", "record id", "paper id", "article id", "abstract id", "study id", "ref id", "key", "eid",
           "covidence #", "ut (unique wos id)", "ut", "accession number", "uid", "central id", "pui", "lens id",
           "publication id"),
    "pmid": ("pmid", "pubmed id", "pubmed", "medline pmid", "pm", "ids.pmid", "externalIds.PubMed"),
    "doi": ("doi", "di", "item doi", "digital object identifier", "externalIds.DOI", "doi link", "do"),
    "title": ("title", "article title", "document title", "primary title", "paper title", "item title", "ti",
              "display name"),
    "year": ("year", "publication year", "published year", "pub year", "py", "year published", "publication date",
             "date of publication", "date published", "pub date", "yr", "early access date", "ea"),
    "authors": ("authors", "author", "author names", "au", "author full names", "author string",
                "authorships.author.display_name"),
    "journal": ("journal", "source title", "publication title", "journal title", "journal name", "journal/book", "so",
                "venue", "secondary title", "primary_location.source.display_name"),
    "publication_types": ("publication types", "publication type", "document type", "item type", "dt", "pub type",
                          "document identifier", "reference type", "content type", "type"),
    "keywords": ("keywords", "keyword", "author keywords", "de", "index keywords", "keywords plus", "manual tags",
                 "automatic tags", "ieee terms", "emtree drug index terms (major focus)",
                 "emtree medical index terms (major focus)", "emtree drug index terms", "emtree medical index terms",
                 "keywords.display_name"),
    "mesh": ("mesh", "mesh terms", "mesh headings", "mesh subject headings", "mh", "mesh.descriptor_name"),
    "volume": ("volume", "vl", "journal volume", "biblio.volume"),
    "issue": ("issue", "is", "journal issue", "biblio.issue"),
    "pages": ("pages", "page start", "start page", "first page", "bp", "biblio.first_page"),
    "last_page": ("page end", "end page", "last page", "ep", "biblio.last_page"),
    "url": ("url", "link"),
}  # fmt: skip
# A database that gives a name a meaning of its own is known by a column that only it has.
_OWN_MEANINGS: dict[str, dict[str, Sequence[str]]] = {
    "ut": {"id": ("ut",), "keywords": ("de", "id")},  # Web of Science, where ID has key words
    "utuniquewosid": {"publication_types": ("document type",)},  # its "Publication Type" is a letter
    "centralid": {"journal": ("source",)},  # Cochrane; elsewhere "Source" is the database
}
_SURE = (
    *("abstract", "abstract (english)", "english abstract", "abstract note", "abstract text", "abstracts"),
    *("paper abstract", "article abstract", "ab", "n2"),
)
_UNSURE = ("summary", "text", "sentences", "résumé", "resumen", "resumo", "zusammenfassung", "摘要")
ABSTRACT_NAMES = (*_SURE, *_UNSURE)
# "Abstract (original)" and "dc.description.abstract" hold abstracts; "Abstract URL" and "has_abstract" do not.
_QUALIFIED = re.compile(
    r"(?:dc|dcterms|description|full|clean(?:ed)?|raw|plain|original|translated|paper|article|study|publication|text"
    r"|content|english|eng?|us|german|french|spanish|portuguese|chinese|japanese|de|fr|es|pt|zh|ja|\d|(abstract))+"
)
_ENGLISH = re.compile(r"english|translated|abstracten|^en")


def abstract_columns(header: Sequence[str], wanted: str | None = None) -> list[int]:
    """The positions of the columns that may hold the abstracts, the likeliest first; or of those called `wanted`."""
    if wanted in header:
        return [at for at, name in enumerate(header) if name == wanted]
    keys = [column_key(name) for name in header]
    if wanted:
        return [at for at, key in enumerate(keys) if key == column_key(wanted)]
    qualified = [key for key in keys if (match := _QUALIFIED.fullmatch(key)) and match[1]]
    qualified.sort(key=lambda key: not _ENGLISH.search(key))
    ranked = dict.fromkeys([*map(column_key, _SURE), *qualified, *map(column_key, _UNSURE)])
    return [at for name in ranked for at, key in enumerate(keys) if key == name]


def column_notices(source: str, header: Sequence[str], likely: Sequence[int], word: str = "column") -> list[Notice]:
    """Which column was taken, unless it is the only likely one and plainly named."""
    taken, *others = (header[at] for at in likely)
    if not others and column_key(taken) in map(column_key, (*_SURE, "sentences")):
        return []
    text = f"{source}: the abstracts are taken from the {word} {taken!r}" + f", not {listed(others)}" * bool(others)
    return [Notice(text, option="column", choices=tuple(filter(None, header)))]


@lru_cache(maxsize=256)
def field_positions(header: tuple[str, ...], abstract_at: int | None = None) -> dict[str, list[int]]:
    """For each field, the positions of the columns that have it, the likeliest first."""
    keys = {column_key(name): at for at, name in reversed(list(enumerate(header))) if at != abstract_at}
    names: dict[str, Sequence[str]] = dict(FIELD_NAMES)
    for marker in _OWN_MEANINGS.keys() & keys.keys():
        names |= _OWN_MEANINGS[marker]
    found = {field: [keys[key] for key in map(column_key, names[field]) if key in keys] for field in names}
    return {field: positions[:1] if field == "id" else positions for field, positions in found.items() if positions}


def row_fields(positions: dict[str, list[int]], value_at: Callable[[int], str | list[str]]) -> Fields:
    """Each field from the first of its columns that is filled; key words from all of them."""
    fields: dict[str, str | list[str]] = {}
    for name, columns in positions.items():
        values = filter(None, map(value_at, columns))
        if name == "keywords":
            fields[name] = [term for one in values for term in (split_terms(one) if isinstance(one, str) else one)]
        else:
            fields[name] = next(values, "")
    first, last = fields.get("pages"), fields.pop("last_page", "")
    if isinstance(first, str) and isinstance(last, str) and first.isalnum():
        fields["pages"] = page_range(first, last)
    return fields
