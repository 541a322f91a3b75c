"""Reading a sheet that `label` wrote and someone has screened in, and finding its records again in a new search."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from sciread.citations.duplicates import find_duplicates
from sciread.citations.exports import ChoiceError, ReadOptions, Record, file_export
from sciread.citations.exports.fields import year_in
from sciread.errors import InputError
from sciread.records import MOVES
from sciread.review.screening.decisions import Entries
from sciread.runtime.inputs import suffix_of
from sciread.sheets import TABLE_SUFFIXES, cell_text, stream_sheets
from sciread.sheets.entries import free_name, pair, plain
from sciread.text.move_notes import NOTE

SHEET = "moves"
FLAGS = ("number", "duplicate_of", "duplicate_by", "possible_copy_of", "possible_copy_by")
# Ours have a prefix where the inputs had a column of the same name, so the longest name is ours.
_PREFIXED = re.compile(r"(move\d*_)?(.*)", re.S)


@lru_cache(maxsize=256)
def our_columns(
    header: tuple[str, ...], moves: tuple[str, ...], inputs: frozenset[str] = frozenset()
) -> dict[int, str]:
    """Map the position of each column that `label` added to its name. Empty if `label` did not write the header.

    The plain headings in `inputs` are known not to be ours.
    """
    found: dict[str, int] = {}
    names = {*MOVES, *moves, NOTE, *FLAGS, "source", "decision", "reason", "included"}
    # Letter case tells our "METHODS" and "source" from a user's, unless the whole header has lost its own.
    is_recased = NOTE not in "".join(header) and {*MOVES, NOTE, "DECISION"} <= set(map(str.upper, header))
    recased = {name.lower(): name for name in (names if is_recased else ("decision", "reason"))}
    for at, heading in sorted(enumerate(header), key=lambda each: (len(each[1]), each[1].islower(), -each[0])):
        name = _PREFIXED.sub(r"\2", heading, count=1).replace(" of", "_of")
        name = recased.get(name.lower(), name)
        if name in names and plain(heading) not in inputs:
            found[name] = at
    has_moves = bool(found.keys() & {*MOVES, *moves} - {NOTE})
    if "duplicate_by" not in found and not (has_moves and found.keys() & {NOTE, "decision"}):
        return {}
    return {at: name for name, at in found.items() if name != "number" or "duplicate_by" in found}


def without_our_columns(header: tuple[str, ...], moves: Sequence[str]) -> tuple[str, ...]:
    """Return the header as it was before `label` added to it."""
    ours = our_columns(header, tuple(moves))
    return tuple(name for at, name in enumerate(header) if at not in ours)


@dataclass(slots=True)
class Screened:
    """A row of a sheet: its `record` without our columns, what stood in `ours`, and its other `cells` by heading."""

    record: Record
    ours: Entries
    cells: Entries

    @classmethod
    def of(cls, record: Record, positions: Mapping[int, str]) -> "Screened":
        rest = [at for at in range(len(record.values)) if at not in positions]
        ours = {name: record.values[at] for at, name in positions.items() if cell_text(record.values[at]).strip()}
        headings = headings_of(record.columns, len(record.values))
        cells = {headings[at]: record.values[at] for at in rest if cell_text(record.values[at]).strip()}
        if "included" in ours and (ours["included"] not in ("0", "1") or "decision" not in ours):
            cells["included"] = ours.pop("included")  # it does not repeat a decision, so it is the screener's
        # In a sheet of several exports, one database's columns must not decide where all the journals stand.
        journal = next((value for name, value in cells.items() if name.lower() == "journal"), None)
        bare = replace(
            record,
            details=record.details | ({"journal": [cell_text(journal)]} if journal else {}),
            source=cell_text(ours.get("source")) or record.source,
            columns=tuple(record.columns[at] for at in rest if at < len(record.columns)),
            values=tuple(record.values[at] for at in rest),
            abstract_at=rest.index(record.abstract_at) if record.abstract_at in rest else None,
        )
        return cls(bare, ours, cells)

    @property
    def decided(self) -> Entries:
        """The decision and its reason, and a conflict's resolution, as far as they are given."""
        resolved = {"resolution": self.cells["resolution"]} if "resolution" in self.cells else {}
        return {name: self.ours[name] for name in ("decision", "reason") if name in self.ours} | resolved


@lru_cache(maxsize=256)
def headings_of(header: tuple[str, ...], width: int) -> list[str]:
    """Return a name for each column, also for one whose heading is empty or stands twice."""
    names: list[str] = []
    for at, name in enumerate([*header, *[""] * (width - len(header))]):
        names.append(free_name(name, names) if name in names else name or f"column {xl_col_to_name(at)}")
    return names


def is_screened(path: Path) -> bool:
    """Whether this is a sheet that `label` wrote."""
    sheets = (
        stream_sheets(path, (), ("title", "abstract", "decision", *MOVES)) if suffix_of(path) in TABLE_SUFFIXES else ()
    )
    return any(our_columns(sheet.header, ()) for sheet, _ in sheets)


def read_screened(
    path: Path, moves: Sequence[str] = (), column: str | None = None, inputs: Collection[str] = ()
) -> tuple[tuple[str, ...], list[Screened]]:
    """Return the header and the rows of a sheet that `label` wrote. `inputs` are headings known not to be ours."""
    try:
        export = file_export(path, path.name, ReadOptions(column))
        headers = list(export.headers())
    except ChoiceError:
        if column:
            return read_screened(path, moves, None, inputs)
        headers = []
    known = tuple(moves), frozenset(map(plain, inputs))
    if not (headers := [header for header in headers if our_columns(header, *known)]):
        raise InputError(path, "this is not a sheet that sciread label wrote, or its abstracts or moves were deleted")
    sheets: defaultdict[str, list[Record]] = defaultdict(list)
    for record in export.records():
        if record.columns in headers:
            sheets[record.source].append(record)
    if len(sheets) > 1 and f"{path.name} [{SHEET}]" not in sheets:
        raise InputError(path, f'several sheets have records and moves; call the one that counts "{SHEET}"')
    records = sheets.get(f"{path.name} [{SHEET}]") or next(iter(sheets.values()), [])
    header = records[0].columns if records else headers[0]
    if header.count("decision") > 1:
        raise InputError(path, "2 columns are called 'decision'; rename yours")
    rows = [Screened.of(record, our_columns(header, *known)) for record in records]
    refuse_if_shifted(rows, path)
    return header, rows


def refuse_if_shifted(rows: Sequence[Screened], source: str | Path) -> None:
    """Refuse a sheet whose moves stand beside other records' abstracts, for the decisions may do so too."""
    abstracts = [_letters(row.record.text("abstract")) for row in rows]
    longest = (max((cell_text(row.ours.get(move)) for move in MOVES), key=len) for row in rows)
    starts = [_letters(text)[:25] for text in longest]
    strays = [start for start, abstract in zip(starts, abstracts, strict=True) if start not in abstract][:100]
    if sum(any(start in abstract for abstract in abstracts) for start in strays) > 1:
        raise InputError(source, "the moves stand beside other records' abstracts; undo a sort of only some columns")


def _letters(text: str) -> str:
    return re.sub(r"[^0-9a-z]+", "", text.lower())


class _Marks(NamedTuple):
    """What a record is known by. Each is a hash of the text, and 0 if there is none."""

    title: int
    abstract: int
    year: int
    doi: int
    pmid: int
    authors: int
    journal: int
    source: int

    @classmethod
    def of(cls, record: Record) -> "_Marks":
        texts = {name: plain(record.text(name)) for name in cls._fields}
        return cls(*map(hash, (texts | {"year": year_in(texts["year"]), "source": record.source}).values()))


def find_again(old: Sequence[Record], new: Iterable[Record], source: str | Path) -> dict[int, int]:
    """Map the index of each old record to that of the new one which is the same record, or else a sure copy of it.

    `new` is read twice. No record is matched by its place, or by a title that others may share.
    """
    before, after = ({index: _Marks.of(record) for index, record in enumerate(each)} for each in (old, new))

    def if_unique(key: Callable[[_Marks], Hashable]) -> Callable[[_Marks], Hashable]:
        counts = Counter(map(key, before.values())) | Counter(map(key, after.values()))
        return lambda marks: key(marks) if counts[key(marks)] == 1 else None

    keys = [
        lambda marks: marks,
        lambda marks: marks[:-1],
        if_unique(lambda marks: marks[:5] if marks.abstract or marks.doi or marks.pmid else None),
    ]
    found = pair(before, after, keys)
    titles, abstracts = ({marks[at] for marks in after.values()} - {0} for at in (0, 1))
    both = {marks[:2] for marks in after.values()}
    if sum(m.title in titles and m.abstract in abstracts and m[:2] not in both for m in before.values()) > 1:
        raise InputError(source, "titles stand beside other records' abstracts; undo a sort of only some columns")
    if lost := [index for index in before if index not in found]:
        copies, _ = find_duplicates(chain(new, (old[index] for index in lost)))
        report = {number - 1: copy.of - 1 for number, copy in copies.items()}
        first = {report.get(index, index): index for index in reversed(after)}
        joined = {index: report.get(at, at) for at, index in enumerate(lost, len(after))}
        found |= {index: first[kept] for index, kept in joined.items() if kept in first}
    taken = set(found.values())
    left = {index: marks for index, marks in before.items() if index not in found}
    free = {index: marks for index, marks in after.items() if index not in taken}
    # A screener may have pasted in an abstract that the export lacks, or have retyped a title.
    but_abstract = if_unique(lambda marks: marks._replace(abstract=0, source=0) if marks.title else None)
    for index, other in pair(left, free, [but_abstract]).items():
        found |= {} if left[index].abstract and free[other].abstract else {index: other}
    retitled = {index: marks for index, marks in left.items() if marks.title not in titles}
    return pair(retitled, free, [if_unique(lambda marks: marks[1:6] if marks.abstract else None)]) | found
