"""Finding the records that stand for the same report.

A missed duplicate costs a screener a minute, and a false one hides a study, so every doubt is settled against a match.
"""

import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import fuzz

from sciread.citations.exports.record import Record

# Each column of `_Key` that records are matched by, with its name in results.
_MATCHES = {"doi": "DOI", "pmid": "PMID", "title_year": "title and year"}
# Thousands of conference abstracts may share a DOI, so a record is compared with its neighbours by title only.
_NEIGHBOURS = 30
_OPENING = 600
_NOTICE = re.compile(
    r"\b(?:errat(?:um|a)|corrigend(?:um|a)|retraction(?! of [a-z]+ [a-z])|expression of concern)\b"
    r"|^\W*(?:(?:author |publisher )?correction(?:\W*$|:| to\b| for\b|;)|(?:reply|response|comment|re)(?::| to | on ))"
    r"|\(vol \w+, (?:pg )?\w+, \d{4}\)",
    re.I,
)
_NOTICE_TYPES = {"erratum", "published erratum", "correction", "retraction", "retraction of publication"}
# A title made of these alone is shared by many papers.
_GENERIC = frozenset(
    """a abstract abstracts acknowledgement acknowledgements acknowledgments an and announcement announcements annual
    answer article author authors available board book books brief calendar case chapter chief clinical comment
    commentary comments concerning conclusion conclusions conference congress contents correction corrections
    correspondence corrigendum cover department discussion editor editorial editors errata erratum error
    for foreword from front guest
    highlights image images in index information introduction invited issue letter letters literature matter meeting
    memoriam message month news no not note notes notice obituary of on oral overview poster posters preface
    presentations president proceedings publisher quiz re reader readers reply report reports research respond response
    retraction review reviewer reviewers reviews s session special summary table thank the this title to untitled
    update week you""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Duplicate:
    """A record's place as a copy: `of` is the number of the record that is kept, and `by` is what they share."""

    of: int
    by: str


@dataclass(slots=True)
class Counts:
    """The numbers for the top of a PRISMA flow diagram. `comparable` records have something to be matched by."""

    sources: Counter[str] = field(default_factory=Counter)
    matched_by: Counter[str] = field(default_factory=Counter)
    comparable: int = 0

    @property
    def identified(self) -> int:
        return self.sources.total()

    @property
    def duplicates(self) -> int:
        return self.matched_by.total()

    @property
    def unique(self) -> int:
        return self.identified - self.duplicates

    def rows(self) -> list[tuple[str, int]]:
        return [
            ("Records identified", self.identified),
            *((f"  from {source}", count) for source, count in self.sources.items()),
            ("Duplicate records", self.duplicates),
            *((f"  by {name}", self.matched_by[name]) for name in _MATCHES.values() if self.matched_by[name]),
            ("Records to screen", self.unique),
        ]


class _Key(NamedTuple):
    """What records are compared by. Whatever a record lacks is empty."""

    number: int
    doi: str
    pmid: str
    title_year: str
    title: str
    is_notice: bool
    authors: str
    volume: str
    page: str
    opening: str


def find_duplicates(records: Iterable[Record]) -> tuple[dict[int, Duplicate], Counts]:
    """The duplicates by their number among the records, counted from 1.

    Of each set of copies, the first that has an abstract is the one kept. The keys wait in a temporary database, so
    that memory grows only with the number of duplicates.
    """
    counts, copies = Counts(), _Copies()

    def keys() -> Iterator[_Key]:
        for number, record in enumerate(records, 1):
            counts.sources[record.source] += 1
            if (key := _key(number, record)).doi or key.pmid or key.title_year:
                counts.comparable += 1
                yield key

    with closing(sqlite3.connect("")) as database:
        database.execute(f"CREATE TABLE keys ({', '.join(_Key._fields)})")
        database.executemany(f"INSERT INTO keys VALUES ({', '.join('?' * len(_Key._fields))})", keys())
        for column in _MATCHES:
            shared = f"SELECT {column} FROM keys WHERE {column} != '' GROUP BY {column} HAVING count(*) > 1"
            rows = database.execute(f"SELECT {column}, * FROM keys WHERE {column} IN ({shared}) ORDER BY {column}")
            for _, group in groupby(rows, key=lambda row: row[0]):
                copies.match([_Key(*row[1:]) for row in group], column)
    duplicates = copies.duplicates()
    counts.matched_by.update(duplicate.by for duplicate in duplicates.values())
    return duplicates, counts


@dataclass(slots=True, eq=False)
class _Report:
    """The records that are known to be one report, each with whether it has an abstract, and their identifiers."""

    members: dict[int, bool]
    dois: set[str]
    pmids: set[str]

    def contradicts(self, other: "_Report") -> bool:
        return any(a and b and a.isdisjoint(b) for a, b in ((self.dois, other.dois), (self.pmids, other.pmids)))


class _Copies:
    def __init__(self) -> None:
        self._reports: dict[int, _Report] = {}
        self._matched_by: dict[int, str] = {}

    def match(self, group: list[_Key], column: str) -> None:
        """Join those of a group with the same value in `column` that are one report."""
        # The fullest records come first, so that a bare one cannot join two that differ.
        group.sort(key=lambda key: (key.title, not self._report(key).dois, not key.pmid, -sum(map(bool, key))))
        distinct: list[_Key] = []
        for key in group:
            alike = {self._report(other): other for other in distinct[-_NEIGHBOURS:] if self._same(key, other, column)}
            if len(alike) == 1:
                self._join(key, alike.popitem()[1], _MATCHES[column])
            elif not alike:
                distinct.append(key)

    def duplicates(self) -> dict[int, Duplicate]:
        found: dict[int, Duplicate] = {}
        for report in set(self._reports.values()):
            kept = min(report.members, key=lambda number: (not report.members[number], number))
            found |= {number: Duplicate(kept, self._matched_by[number]) for number in report.members if number != kept}
        return found

    def _report(self, key: _Key) -> _Report:
        if key.number not in self._reports:
            self._reports[key.number] = _Report({key.number: bool(key.opening)}, {key.doi} - {""}, {key.pmid} - {""})
        return self._reports[key.number]

    def _same(self, key: _Key, other: _Key, column: str) -> bool:
        report, others = self._report(key), self._report(other)
        if report is others:
            return True
        if column == "title_year":
            return not report.contradicts(others) and _same_by_title(key, other)
        if report.contradicts(others) and not (key.title and key.title == other.title):
            return False
        return _same_by_identifier(key, other)

    def _join(self, key: _Key, other: _Key, by: str) -> None:
        small, large = sorted((self._report(key), self._report(other)), key=lambda report: len(report.members))
        if small is not large:
            large.members |= small.members
            large.dois |= small.dois
            large.pmids |= small.pmids
            self._reports.update(dict.fromkeys(small.members, large))
            self._matched_by.setdefault(key.number, by)
            self._matched_by.setdefault(other.number, by)


def _same_by_identifier(a: _Key, b: _Key) -> bool:
    """The abstracts of a supplement and the chapters of a book may share a DOI, and an erratum may borrow one."""
    if not (a.title and b.title) or a.title == b.title:
        return True
    if a.is_notice != b.is_notice or _same_abstract(a, b) is False:
        return False
    # A title may be a translation, so it takes other authors or another page to tell two papers apart.
    return fuzz.partial_ratio(a.title, b.title) >= 85 or False not in (_same_authors(a, b), _agree(a.page, b.page))


def _same_by_title(a: _Key, b: _Key) -> bool:
    if a.is_notice != b.is_notice or _agree(a.volume, b.volume) is False:
        return False
    abstract, authors, page = _same_abstract(a, b), _same_authors(a, b), _agree(a.page, b.page)
    if abstract is False or (not abstract and False in (authors, page)):
        return False
    telling = [word for word in a.title.split() if word not in _GENERIC and not word.isdigit()]
    if not telling:
        return bool(authors and (abstract or (page and a.volume)))
    if a.is_notice:  # a paper may be corrected twice, and answered by several
        return bool(abstract or page)
    is_short = len(telling) < 3 and sum(map(len, telling)) < 20
    return bool(abstract or authors or page) or not is_short


def _agree(a: str, b: str) -> bool | None:
    return a == b if a and b else None


def _same_authors(a: _Key, b: _Key) -> bool | None:
    """Whether the first authors share a name, however each database orders and shortens names."""
    first, second = (set(_words(key.authors).split()) for key in (a, b))
    return not first.isdisjoint(second) if first and second else None


def _same_abstract(a: _Key, b: _Key) -> bool | None:
    """Whether the abstracts open with the same words. None if that says too little either way."""
    first, second = _long_words(a.opening), _long_words(b.opening)
    if not (fewest := min(len(first), len(second))):
        return None
    shared = len(first & second) / fewest
    return True if shared >= 0.8 else False if shared < 0.5 and fewest >= 15 else None


@lru_cache(maxsize=4 * _NEIGHBOURS)
def _long_words(text: str) -> frozenset[str]:
    return frozenset(word for word in _words(text).split() if len(word) > 4)


def _key(number: int, record: Record) -> _Key:
    doi, pmid, written, year = (record.text(name) for name in ("doi", "pmid", "title", "year"))
    # Scopus adds the title in its own language, and PubMed puts a translated one in brackets.
    title = _words(re.sub(r"(?<=\w\w)[;.]? \[[^\[\]]{30,}\]\.?$", "", written))
    kinds = {kind.lower() for kind in record.details.get("publication_types", ())}
    first_author = next(iter(record.details.get("authors", ())), "")
    volume, page = (re.search(r"[0-9]+", record.text(name)) for name in ("volume", "pages"))
    return _Key(
        number,
        doi.lower() if re.match(r"10\.\S+/\S", doi) else "",
        pmid if pmid.isdigit() and int(pmid[:12]) else "",
        f"{title.replace(' ', '')} {year}" if title and year.isdigit() else "",
        title,
        bool(_NOTICE.search(written) or kinds & _NOTICE_TYPES),
        # Initials are left out, but no name that is only written in capitals.
        re.sub(r"\b\w\b|(?<=[ ,])[A-Z]{2,3}$", "", first_author),
        volume[0] if volume else "",
        page[0] if page else "",
        record.text("abstract")[:_OPENING],
    )


def _words(text: str) -> str:
    """The letters and digits in lower case, without accents, and with Greek letters spelt out as some databases do."""
    if not text.isascii():
        text = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text)))
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace("&", " and ")))


@lru_cache(maxsize=4096)
def _plain_letter(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("GREEK") and " LETTER " in name:
        return name.split()[-1].replace("LAMDA", "LAMBDA")
    if stroked := re.fullmatch(r"LATIN \w+ LETTER (?:DOTLESS )?(\w)(?: WITH .*)?", name):
        return stroked[1]
    return "" if unicodedata.combining(character) else character
