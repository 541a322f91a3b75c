"""Opening a table again, with whatever a reviewer has entered in it since."""

import logging
import re
from collections.abc import Iterator

from sciread.errors import InputError
from sciread.review.extraction.layout import (
    DATA,
    ENTRIES,
    PAGE_ATTRIBUTE,
    headings,
    join_packed,
    plain,
    review_suffix,
)
from sciread.review.extraction.records import Cell, Review, Row
from sciread.review.extraction.stored import PackedRows, from_json, to_json, unpack
from sciread.review.extraction.workbook import NOT_OURS, workbook_rows
from sciread.runtime.inputs import MB, StrPath, read_lines
from sciread.sheets import MissingColumnsError, cell_text, stream_sheets

log = logging.getLogger(__name__)

# Of the rows' JSON, so that a small file cannot unpack to more than the memory holds.
MAX_OPENED = 500 * MB
_IN_PAGE = re.compile(rf'<tr {PAGE_ATTRIBUTE}="([^"]*)"')


def open_review(path: StrPath, packed: bool = False) -> Review:
    """Return the table in an .xlsx, .csv, .jsonl or .html file. With `packed`, its rows are a `PackedRows`."""
    read = {".xlsx": workbook_rows, ".csv": _csv_rows, ".jsonl": _json_rows, ".html": _page_rows}[review_suffix(path)]
    rows: PackedRows | list[Row] = PackedRows() if packed else []
    first, size = None, 0
    for one in read(path):
        first = first or one
        if one.form != first.form:
            raise InputError(path, f"the rows of {first.rows[0].source} and {one.rows[0].source} have different forms")
        if not packed and (size := size + len(to_json(one.rows[0], one))) > MAX_OPENED:
            raise InputError(path, f"the table holds more than the limit of {MAX_OPENED / MB:g} MB")
        rows.append(one.rows[0])
    if first is None:
        raise InputError(path, NOT_OURS)
    return Review(first.form, rows, first.model)


def _json_rows(path: StrPath) -> Iterator[Review]:
    return (from_json(line, path, f"line {number}") for number, line in read_lines(path) if line.strip())


def _page_rows(path: StrPath) -> Iterator[Review]:
    for number, line in read_lines(path):
        for packed in _IN_PAGE.findall(line):
            yield unpack(packed, path, f"line {number}")


def _csv_rows(path: StrPath) -> Iterator[Review]:
    try:
        sheet, lines = next(stream_sheets(path, [f"{DATA} 1"]))
    except MissingColumnsError:
        raise InputError(path, f'{NOT_OURS}, or its "{DATA}" columns were deleted') from None
    names, retyped = [plain(name) for name in sheet.header], 0
    for line in lines:
        one = unpack(join_packed(line.values[sheet.columns[f"{DATA} 1"] :]), path, line.place)
        row, typed = one.rows[0], dict(zip(names, map(cell_text, line.values), strict=False))
        for name, heading in headings(one.form).items():
            retyped += plain(typed.get(plain(heading), row.shown(name))) != plain(row.shown(name))
            entries = {part: typed[key].strip() for part in ENTRIES if (key := plain(f"{heading}: {part}")) in typed}
            cell = row.cells.get(name, Cell.blank()).with_entries(entries)
            if cell != Cell.blank():
                row.cells[name] = cell
            else:
                row.cells.pop(name, None)
        yield one
    if retyped:  # saving a CSV file turns "1-2" into a date, which cannot be told from a reviewer's correction
        log.warning('%s: %d changed answers are ignored; corrections belong in the "correction" columns', path, retyped)
