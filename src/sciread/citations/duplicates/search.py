"""Bringing together the records that are worth comparing, in linear time, and counting the copies."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby

from sciread.citations.duplicates.keys import Key, key_of
from sciread.citations.duplicates.rule import are_copies, likeness
from sciread.citations.exports.record import Record

# Records are compared if they share one of these, as SQL over the fields of a `Key`.
_BLOCKS = ("doi", "pmid", "title", "CASE WHEN volume AND page THEN volume || ' ' || page END")
_NEAR_BLOCKS = ("substr(title, 1, 24)", "lower(substr(authors, 1, 2)) || nullif(substr(title, -24), '')")
# Thousands of conference abstracts may share a DOI, so a record meets only its neighbours by title.
_NEIGHBOURS = 30


@dataclass(frozen=True, slots=True)
class Duplicate:
    """A record's place as a copy: `of` is the number of the record that is kept, and `by` is what they share."""

    of: int
    by: str


@dataclass(slots=True)
class Counts:
    """The numbers for the top of a PRISMA flow diagram. `comparable` records have something to be matched by.

    `possible` has, by their numbers, the records that may be copies of an earlier one. They are still to be screened.
    """

    sources: Counter[str] = field(default_factory=Counter)
    matched_by: Counter[str] = field(default_factory=Counter)
    comparable: int = 0
    possible: dict[int, Duplicate] = field(default_factory=dict)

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
            *((f"  by {name}", count) for name, count in sorted(self.matched_by.items())),
            ("Records to screen", self.unique),
            *[("  of which possible copies", len(self.possible))] * bool(self.possible),
        ]


@dataclass(slots=True, eq=False)
class _Report:
    """The records that are one report, each with whether it lacks an abstract, and in `key` all that they say of it."""

    key: Key
    members: list[tuple[bool, int]]

    @property
    def kept(self) -> int:
        return min(self.members)[1]


def find_duplicates(records: Iterable[Record]) -> tuple[dict[int, Duplicate], Counts]:
    """Return the sure copies by their number among the records, counted from 1, and the counts.

    Of each set of copies, the first that has an abstract is the one kept. The keys wait in a temporary database, so
    that memory grows only with the number of duplicates.
    """
    counts = Counts()
    with closing(sqlite3.connect("")) as database:
        database.execute(f"CREATE TABLE keys ({', '.join(Key._fields)})")
        database.executemany(f"INSERT INTO keys VALUES ({', '.join('?' * len(Key._fields))})", _keys(records, counts))
        joined: dict[int, _Report] = {}
        matched_by: dict[int, str] = {}
        for block in _BLOCKS:
            for group in _groups(database, block, joined):
                _join_copies(group, joined, matched_by)
        for block in (*_BLOCKS, *_NEAR_BLOCKS):
            for group in _groups(database, block, joined):
                _note_possible(group, counts.possible)
    kept = {report: report.kept for report in set(joined.values())}
    found = {n: Duplicate(kept[report], matched_by[n]) for n, report in sorted(joined.items()) if n != kept[report]}
    counts.matched_by.update(duplicate.by for duplicate in found.values())
    return found, counts


def _keys(records: Iterable[Record], counts: Counts) -> Iterator[Key]:
    for number, record in enumerate(records, 1):
        counts.sources[record.source] += 1
        if (key := key_of(number, record)).doi or key.pmid or key.title:
            counts.comparable += 1
            yield key


def _groups(database: sqlite3.Connection, block: str, joined: dict[int, _Report]) -> Iterator[list[_Report]]:
    """The reports that share a value. The fullest of a title come first, so that a bare one meets them all."""
    shared = f"SELECT {block} FROM keys WHERE {block} != '' GROUP BY 1 HAVING count(*) > 1"
    rows = database.execute(f"SELECT {block}, * FROM keys WHERE {block} IN ({shared}) ORDER BY 1, number")
    for _, group in groupby(rows, key=lambda row: row[0]):
        keys = (Key(*row[1:]) for row in group)
        reports = dict.fromkeys(joined.get(key.number) or _Report(key, [(not key.opening, key.number)]) for key in keys)
        yield sorted(reports, key=lambda report: (not report.key.title, report.key.title, _bareness(report.key)))


def _bareness(key: Key) -> tuple[bool, bool, int]:
    return not key.doi, not key.pmid, -sum(map(bool, key))


def _join_copies(group: list[_Report], joined: dict[int, _Report], matched_by: dict[int, str]) -> None:
    distinct: list[_Report] = []
    for report in group:
        alike = [other for other in distinct[-_NEIGHBOURS:] if are_copies(other.key, report.key)]
        if len(alike) > 1:  # it could be either of two papers, so it joins only its very like
            alike = [other for other in alike if other.key[1:] == report.key[1:]]
        if not alike:
            distinct.append(report)
            continue
        into, (a, b) = alike[0], sorted((alike[0].key, report.key), key=_bareness)
        by_title = "title and year" if a.year == b.year > 0 else "title"
        by = "DOI" if a.doi == b.doi != "" else "PMID" if a.pmid == b.pmid != "" else by_title
        into.key = Key._make(ours or theirs for ours, theirs in zip(a, b, strict=True))
        into.members += report.members
        for _, number in (into.members[0], *report.members):
            joined[number] = into
            matched_by.setdefault(number, by)


def _note_possible(group: list[_Report], possible: dict[int, Duplicate]) -> None:
    numbers = [report.kept for report in group]
    is_crowd = len({report.key.title or report.key.opening for report in group}) > 3
    for at, report in enumerate(group):
        for before in range(max(at - _NEIGHBOURS // 3, 0), at):
            earlier, later = sorted((numbers[before], numbers[at]))
            if later not in possible and (why := likeness(group[before].key, report.key, is_crowd)):
                possible[later] = Duplicate(earlier, why)
