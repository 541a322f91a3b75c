"""Opening a table again, in any of its formats, with whatever a reviewer has entered in it since."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sciread.errors import InputError
from sciread.review.extraction.entries import Entries
from sciread.review.extraction.layout import (
    CHECKS,
    CONFLICTS,
    DATA,
    PAGE_ATTRIBUTE,
    TABLE,
    join_packed,
    review_suffix,
)
from sciread.review.extraction.records import Review, Row
from sciread.review.extraction.stored import PackedRows, from_json, to_json, unpack
from sciread.runtime.inputs import MB, StrPath, read_lines
from sciread.sheets import Sheet, stream_sheets
from sciread.sheets.entries import plain

NOT_OURS = "this is not a table that sciread extract wrote"
# Of the rows' JSON, so that a small file cannot unpack to more than the memory holds.
MAX_OPENED = 500 * MB
_IN_PAGE = re.compile(rf'<tr {PAGE_ATTRIBUTE}="([^"]*)"')
# The headings that tell each sheet, also under another name.
_SIGNS = {CHECKS: {"column", "verdict"}, CONFLICTS: {"column", "resolution"}, TABLE: {"source", "title", "remarks"}}
_KNOWN = ("source", "title", "column", "verdict", "correction", "resolution", "remarks", DATA, f"{DATA} 1")


def open_review(path: StrPath, packed: bool = False) -> Review:
    """Return the table in an .xlsx, .csv, .jsonl or .html file. With `packed`, its rows are a `PackedRows`."""
    suffix = review_suffix(path)
    if suffix == ".jsonl":
        stored = (from_json(line, path, f"line {number}") for number, line in read_lines(path) if line.strip())
    elif suffix == ".html":
        stored = (unpack(each, path, f"line {n}") for n, line in read_lines(path) for each in _IN_PAGE.findall(line))
    else:
        return _open_sheets(path, packed)
    return _joined(stored, path, packed)


def _joined(stored: Iterable[Review], path: StrPath, packed: bool) -> Review:
    rows: PackedRows | list[Row] = PackedRows() if packed else []
    first, size = None, 0
    for one in stored:
        first = first or one
        if one.form != first.form:
            raise InputError(path, f"the rows of {first.rows[0].source} and {one.rows[0].source} have different forms")
        if not packed and (size := size + len(to_json(one.rows[0], one))) > MAX_OPENED:
            raise InputError(path, f"the table holds more than the limit of {MAX_OPENED / MB:g} MB")
        rows.append(one.rows[0])
    if first is None:
        raise InputError(path, NOT_OURS)
    return Review(first.form, rows, first.model)


def _open_sheets(path: StrPath, packed: bool) -> Review:
    """The rows as sciread wrote them are on a hidden sheet or, in a CSV file however it was saved, in last columns."""
    sheets = [(sheet, list(rows)) for sheet, rows in stream_sheets(path, (), _KNOWN, hidden=True)]
    holders = [(sheet, rows) for sheet, rows in sheets if sheet.name == DATA or f"{DATA} 1" in sheet.columns]
    if len(holders) != 1:
        raise InputError(path, f'{NOT_OURS}, or its hidden sheet or last columns "{DATA}" were deleted or copied')
    holder, lines = holders[0]
    pieces = ((join_packed(line.values), line.place) for line in lines)
    stored = (unpack(text, path, place) for text, place in pieces if text or holder.name == DATA)
    review = _joined(stored, path, packed)
    entries = Entries(review, is_flat=holder.name != DATA)
    if entries.is_flat:
        entries.add(TABLE, holder, lines)
    else:
        for name in _SIGNS:
            for at in _sheets_for(name, [sheet for sheet, _ in sheets]):
                entries.add(name, *sheets[at])
    return replace(review, rows=(PackedRows if packed else list)(entries.applied()))


def _sheets_for(name: str, sheets: list[Sheet]) -> Iterator[int]:
    """Yield the index of the sheet with this name, or else of the one sheet with its headings, if there is any."""
    named = [at for at, sheet in enumerate(sheets) if plain(sheet.name or "") == plain(name)]
    found = named or [at for at, sheet in enumerate(sheets) if _SIGNS[name] <= sheet.columns.keys()]
    if len(found) > 1:
        raise InputError(sheets[0].source, f'several sheets look like "{name}"; give that name to the one that counts')
    yield from found
