"""What we keep of a record besides its abstract, and one spelling for the values that databases write in many."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from sciread.citations.exports.inline_markup import without_markup
from sciread.sheets.cells import whole_number

IDENTIFIERS = ("id", "pmid", "doi", "title", "year")
# What a screener reads besides the title and the abstract.
DETAILS = ("authors", "journal", "publication_types", "keywords", "mesh")
# Where to find the paper. These go into RIS, and help to tell duplicates from namesakes.
LOCATION = ("volume", "issue", "pages", "url")
# By the names above, as a reader found them. A text may hold several authors or terms.
Fields = Mapping[str, str | Sequence[str]]

_DOI = re.compile(r"(?<![\d.])10\.[0-9]+(?:\.[0-9]+)*/[^\s\"]+")
_PMID = re.compile(
    r"(?:\A|\b(?:pmid|pubmed|medline)[ :/]*|pubmed\.ncbi\.nlm\.nih\.gov/)([1-9][0-9]{0,8})(?![\w.])", re.I
)
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.'\s][0-9]{3})+")
_MISSING = {"", "-", "na", "n/a", "nan", "null", "none", "[no author name available]", "[anonymous]"}
_SEPARATOR = re.compile(r"[;|\r\n]")
_AFTER_INITIALS = re.compile(r"(?<=[A-Z]\.), (?=\S{3})(?!(?:Jr|Sr|III)\b)")
_ENDS_IN_INITIALS = re.compile(r"\S \w{1,3}\.?$|\w\. \w")
_GROUP = re.compile(
    r"\b(?:anon\w*|group|team|committee|collabor\w+|consortium|investigators|society|association|institutes?|council"
    r"|organi[sz]ation|university|college|cent(?:er|re)s?|network|agency|foundation|force|inc|ltd|of|for|the|and)\b",
    re.I,
)


def identifiers_in(fields: Fields) -> dict[str, str]:
    """The identifiers that are there. A DOI or PMID loses any address or label around it."""
    found = {}
    for name in IDENTIFIERS:
        given = fields.get(name) or ""
        text = (given if isinstance(given, str) else given[0]).strip()
        if not text or (name != "id" and text.lower() in _MISSING):
            continue
        if name == "doi":
            text = doi_in(text) or text
        elif name == "pmid":
            text = pmid_in(text) or text
        elif name == "year":
            text = year_in(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text) or text
        elif name == "title":
            text = _one_line(text)
        if text:
            found[name] = text
    return found


def details_in(fields: Fields) -> dict[str, list[str]]:
    """The values of each of `DETAILS` and `LOCATION` that is there."""
    found = {}
    for name in (*DETAILS, *LOCATION):
        if not (given := fields.get(name)):
            continue
        if name == "authors":
            values = split_authors(given) if isinstance(given, str) else given
        elif name in ("publication_types", "keywords", "mesh"):
            values = split_terms(given, commas=name == "keywords") if isinstance(given, str) else given
        else:
            values = [given] if isinstance(given, str) else given[:1]
        texts = (value.strip() if name == "url" else _one_line(value) for value in values)
        if kept := [text for text in texts if text.lower() not in _MISSING]:
            found[name] = kept if name == "authors" else list(dict.fromkeys(kept))
    return found


def _one_line(text: str) -> str:
    return " ".join(without_markup(text).split())


def year_in(text: str) -> str:
    match = re.search(r"\b[12][0-9]{3}", text)
    return match[0] if match else ""


def doi_in(text: str) -> str:
    match = _DOI.search(unquote(text) if "doi.org" in text else text)
    return match[0].rstrip(".,;") if match else ""


def linked_doi(links: Sequence[str]) -> str:
    """The DOI of the first link to doi.org. Publishers' own addresses add to a DOI, so they do not count."""
    return next((doi for link in links if "doi.org/" in link and (doi := doi_in(link.partition("?")[0]))), "")


def pmid_in(text: str) -> str:
    """The PMID in "123", "123.0", "12,345,678", "PUBMED 123" or a link to PubMed."""
    if _GROUPED.fullmatch(text):
        return "".join(filter(str.isdigit, text))
    if (number := whole_number(text)) is not None:
        return str(number) if number > 0 else ""
    return match[1] if (match := _PMID.search(text)) else ""


def labelled_pmid(texts: Sequence[str]) -> str:
    """The PMID of the first text that is a link to PubMed, or has a line such as "PMID: 123"."""
    lines = (line.strip() for text in texts for line in text.splitlines())
    sure = (line for line in lines if line.lower().startswith(("pmid", "pubmed", "http")))
    return next(filter(None, map(pmid_in, sure)), "")


def split_authors(text: str) -> list[str]:
    """The names in "Ng, A; Li, B", "Ng, A and Li, B", "Ng A., Li B." or "A Ng|B Li"."""
    text = without_markup(text)
    if _SEPARATOR.search(text):
        return _SEPARATOR.split(text)
    names = text.split(" and ")
    if len(names) > 1 and all(name.count(",") <= 2 and ("," in name or len(name.split()) <= 3) for name in names):
        return names
    names = text.split(", ")
    if all(" " in name for name in names) and (len(names) > 2 or all(map(_ENDS_IN_INITIALS.search, names))):
        return [*names[:-1], names[-1] if text.count(".") > 1 else names[-1].removesuffix(".")]
    return _AFTER_INITIALS.split(text)


def is_group(author: str) -> bool:
    """Whether an author is a body, or nobody, rather than a person."""
    return bool(_GROUP.search(author.partition(",")[0]))


def split_terms(text: str, commas: bool = True) -> list[str]:
    """The terms of a list. Commas separate only where nothing else does, since "Child, Preschool" is one term."""
    text = without_markup(text)
    return _SEPARATOR.split(text) if not commas or _SEPARATOR.search(text) else re.split(r",(?!\d)", text)
