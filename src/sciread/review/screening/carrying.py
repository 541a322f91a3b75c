"""Carrying screeners' entries into a new run: from the sheet that it replaces, and from sheets among its inputs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sciread.citations.duplicates import Duplicate
from sciread.citations.exports import DETAILS, IDENTIFIERS, Export, Record
from sciread.errors import InputError, SciReadError
from sciread.review.screening.decisions import Entries, decision_in
from sciread.review.screening.screened import (
    Screened,
    find_again,
    our_columns,
    read_screened,
    refuse_if_shifted,
    without_our_columns,
)
from sciread.runtime.outputs import ClaimedFile, left_as_it_is
from sciread.sheets import MissingColumnsError, cell_text, stream_sheets
from sciread.sheets.entries import plain

# A workbook's hidden list of the columns that came from exports, by which a later run tells the screener's own.
COLUMNS_SHEET, COLUMNS_HEADING = "input columns", "column of an input"


class EarlierScreening:
    """What was typed before this run. `entries` has it by the number of each record of this run.

    A record's `cells` in its inputs' columns only fill those that are empty now. `own` are the other columns.
    """

    def __init__(self, exports: Sequence[Export], moves: Sequence[str]) -> None:
        self._moves, self._name = tuple(moves), ""
        headers = {header for export in exports for header in export.headers()}
        self._inputs = {name for header in headers for name in without_our_columns(header, self._moves)}
        self.from_exports = {name for header in headers if not our_columns(header, self._moves) for name in header}
        ours = {name for header in headers for name in our_columns(header, self._moves).values()}
        self.is_needed, self.has_flags = bool(ours), "duplicate_by" in ours
        self._rows: list[Screened] = []
        self.own: list[str] = []
        self.entries: defaultdict[int, Entries] = defaultdict(dict)
        self.cells: defaultdict[int, Entries] = defaultdict(dict)
        self.kept: list[Record] = []

    def read(self, out: ClaimedFile, column: str | None) -> None:
        """Read the sheet that the run will replace, unless it is as we wrote it and has no column to type in."""
        with left_as_it_is():
            sheet, _ = next(stream_sheets(out, ()))
            if not out.is_edited and not any(name.endswith("decision") for name in sheet.header):
                return
            _, self._rows = read_screened(out.path, self._moves, column, self._inputs)
        try:
            listed = stream_sheets(out, [COLUMNS_HEADING], hidden=True)
            former = {row[COLUMNS_HEADING] for _, rows in listed for row in rows}
        except MissingColumnsError:
            former = set()
        known = set(map(plain, [*self._inputs, *former, *IDENTIFIERS, *DETAILS, "abstract"]))
        # A heading that an input has twice is known the first time, and is told apart in `cells` the second.
        named = dict.fromkeys(name for row in self._rows[:1] for name in row.record.columns if name)
        unnamed = dict.fromkeys(name for row in self._rows for name in row.cells if name not in named)
        self.own = [name for name in named if plain(name) not in known]
        self.own += [name for name in unnamed if plain(name.removesuffix(" (yours)")) not in known]
        self.is_needed, self._name = True, str(out)

    def without_ours(self, records: Iterable[Record]) -> Iterator[Record]:
        """Yield the records as their exports had them, and take the entries of those that come from our sheets."""
        given: defaultdict[str, list[Screened]] = defaultdict(list)
        for number, record in enumerate(records, 1):
            if positions := our_columns(record.columns, self._moves):
                given[record.source].append(row := Screened.of(record, positions))
                self.entries[number], self.cells[number] = row.decided, row.cells
            yield row.record if positions else record
        for source, rows in given.items():
            refuse_if_shifted(rows, source)

    def find_in(self, records: Iterable[Record], count: int) -> None:
        """Give the `count` records their earlier entries. An earlier record with entries and no match is `kept`."""
        with left_as_it_is():
            found = find_again([row.record for row in self._rows], records, self._name) if self._rows else {}
            replacing: defaultdict[int, Entries] = defaultdict(dict)
            for index, row in enumerate(self._rows):
                typed = row.decided | {name: row.cells[name] for name in self.own if name in row.cells}
                if index not in found and typed:
                    self.kept.append(self._as_export_has_it(row.record))
                    found[index] = count + len(self.kept) - 1
                if index in found:
                    number = found[index] + 1
                    self.cells[number] = {n: v for n, v in row.cells.items() if n not in typed} | self.cells[number]
                    if not _merge(replacing[number], typed):
                        raise InputError(self._name, f"two copies of {_named(row.record)} have different decisions")
        for number, typed in replacing.items():  # the sheet that is being worked in is newer than one that is given
            self.entries[number] = typed if "decision" in typed else self.entries[number] | typed

    def _as_export_has_it(self, record: Record) -> Record:
        kept = [at for at, name in enumerate(record.columns) if name and name not in self.own]
        columns, values = tuple(record.columns[at] for at in kept), tuple(record.values[at] for at in kept)
        abstract_at = kept.index(record.abstract_at) if record.abstract_at in kept else None
        self.from_exports.update(set(columns) - self._inputs)
        return replace(record, source="an earlier search", columns=columns, values=values, abstract_at=abstract_at)

    def share_among(self, copies: Mapping[int, Duplicate], dropping: bool) -> None:
        """Give the record to screen the entries of its copies, where it has no decision or they will be dropped."""
        for number, copy in copies.items():
            is_wanted = self.entries.get(number) and (dropping or not decision_in(self.entries[copy.of]))
            if is_wanted and not _merge(self.entries[copy.of], self.entries[number]):
                cause = f"the records {copy.of} and {number} are copies with different decisions"
                raise SciReadError(f"{cause}; flag the duplicates to see both, and make them agree")
            if dropping and number in self.cells:
                self.cells[copy.of] = self.cells[number] | self.cells[copy.of]

    def typed_beside(self, number: int) -> Entries:
        """Return all that stood beside the record of this number."""
        return self.cells.get(number, {}) | self.entries.get(number, {})


def _merge(entries: Entries, more: Entries) -> bool:
    """Add a copy's entries to a record's, unless their decisions differ. Other words that differ are joined."""
    if decision_in(entries) and decision_in(more) not in ("", decision_in(entries)):
        return False
    for name, value in more.items():
        said = cell_text(entries.setdefault(name, value))
        if name != "decision" and f"; {plain(cell_text(value))};" not in f"; {plain(said)};":
            entries[name] = f"{said}; {cell_text(value)}"
    return True


def _named(record: Record) -> str:
    return f"{record.text('title') or record.text('abstract')!r:.80}"
