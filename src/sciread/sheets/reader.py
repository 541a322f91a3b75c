"""Reading a table by the names of its columns."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath, open_bytes, open_text, suffix_of
from sciread.sheets.cells import (
    MAX_COLUMNS,
    FailedFormula,
    NumberedCells,
    Shown,
    Value,
    cell_text,
    text_size,
    whole_number,
    without_blank_end,
)
from sciread.sheets.csv_reader import csv_rows
from sciread.sheets.header import SEARCHED_ROWS, Expected, Names, column_key

log = logging.getLogger(__name__)

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls")
_OTHER_WORKBOOKS = (".xlsb", ".ods", ".numbers")
# For a table that the caller keeps in memory. An audit sheet of the paper's size has a twentieth of these cells.
MAX_CELLS, MAX_TEXT = 5_000_000, 200 * MB
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.'\s][0-9]{3})+")


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table's header, as the user wrote it. `columns` gives the position of each expected column that it has."""

    source: str
    name: str | None  # of the worksheet, in a workbook
    header: tuple[str, ...]
    columns: Mapping[str, int]

    @property
    def where(self) -> str | None:
        return self.name and f'sheet "{self.name}"'

    def place(self, number: int) -> str:
        return f"{self.where}, row {number}" if self.name else f"row {number}"


@dataclass(frozen=True, slots=True)
class Row:
    """A row. `values` is as long as the header, or longer if something stands in a column without a name."""

    sheet: Sheet
    number: int  # as a spreadsheet shows it
    values: tuple[Value, ...]

    def __getitem__(self, name: str) -> str:
        """Return what the cell of an expected column shows, stripped, or "" if the table lacks that column."""
        value = self._cell(name)
        if isinstance(value, FailedFormula):
            cause = f"the formula {value!r:.40} in the column {name!r} has no result"
            raise self.error(f"{cause}; mend it and save the workbook in a spreadsheet program, or type it as text")
        return cell_text(value).strip()

    def integer(self, name: str) -> int | None:
        """Return the column's whole number, also if it is written "3.0", and None for anything else."""
        value = self._cell(name)
        return whole_number(cell_text(value.value) if isinstance(value, Shown) else self[name])

    def identifier(self, name: str) -> str:
        """Return the column's text, without the ".0" or the thousands marks that a program gave to a number."""
        text = self[name]
        if name == "pmid" and self.integer(name) is None and _GROUPED.fullmatch(text):
            return "".join(filter(str.isdigit, text))
        return text if text.isdigit() or (number := self.integer(name)) is None else str(number)

    def _cell(self, name: str) -> Value:
        position = self.sheet.columns.get(name)
        return None if position is None else self.values[position]

    @property
    def place(self) -> str:
        return self.sheet.place(self.number)

    def error(self, cause: str) -> InputError:
        return InputError(self.sheet.source, cause, self.place)


class MissingColumnsError(InputError):
    """No row has the names of all the required columns."""


def read_table(path: StrPath, required: Names, optional: Names = (), *, encoding: str | None = None) -> Iterator[Row]:
    """Yield the rows that are not blank, from every visible worksheet that has the required columns.

    Names match whatever their letter case, spaces and punctuation. A cell is read as the workbook shows it.
    """
    for _, rows in read_sheets(path, required, optional, encoding=encoding):
        yield from rows


def read_sheets(
    path: StrPath, required: Names, optional: Names = (), *, encoding: str | None = None
) -> Iterator[tuple[Sheet, Iterator[Row]]]:
    """Do as `read_table` does, a worksheet at a time."""
    cells = text = 0

    def counted(rows: Iterator[Row]) -> Iterator[Row]:
        nonlocal cells, text
        for row in rows:
            cells, text = cells + len(row.values), text + text_size(row.values)
            if cells > MAX_CELLS or text > MAX_TEXT:
                raise row.error(f"the table is over the limit of {MAX_CELLS:,} cells or {MAX_TEXT / MB:g} MB")
            yield row

    for sheet, rows in stream_sheets(path, required, optional, encoding=encoding):
        keys = list(map(column_key, sheet.header))
        for position in sheet.columns.values():
            if (count := keys.count(keys[position])) > 1:
                log.warning("%s: %d columns are called %r; the first is used", path, count, sheet.header[position])
        yield sheet, counted(rows)


def stream_sheets(
    path: StrPath, required: Names, optional: Names = (), *, encoding: str | None = None, hidden: bool = False
) -> Iterator[tuple[Sheet, Iterator[Row]]]:
    """Do as `read_sheets` does, for a table of any length, and with `hidden` for an xlsx file's hidden sheets too."""
    expected = Expected(required, optional)
    if (worksheets := _worksheets(path, hidden)) is None:
        yield _table(str(path), None, _text_rows(path, expected, encoding), expected)
        return
    found, refusals = False, []
    for name, rows in worksheets:
        if (first := next(rows, None)) is None:
            continue
        try:
            table = _table(str(path), name, chain([first], rows), expected)
        except MissingColumnsError as refusal:
            refusals.append(refusal)
        else:
            found = True
            yield table
    if not found:
        raise refusals[0] if refusals else InputError(path, "the workbook is empty")


def _worksheets(path: StrPath, hidden: bool) -> Iterator[tuple[str, Iterator[NumberedCells]]] | None:
    """Return a workbook's sheets, or None for a text file. Databases give the ending .xls to either."""
    suffix = suffix_of(path)
    if suffix in _OTHER_WORKBOOKS:
        raise InputError(path, f"{suffix} files are not read; save it as .xlsx or .csv")
    if suffix not in _WORKBOOKS:
        return None
    with open_bytes(path) as stream:
        start = stream.read(64)
    if start.startswith(b"\xd0\xcf\x11\xe0"):  # also the wrapper of an .xlsx file with a password
        from sciread.sheets.xls_reader import xls_sheets

        return xls_sheets(path)
    if suffix != ".xls" or start.startswith(b"PK\x03\x04"):
        from sciread.sheets.xlsx_reader import xlsx_sheets

        return xlsx_sheets(path, hidden)
    return None


def _text_rows(path: StrPath, expected: Expected, encoding: str | None) -> Iterator[NumberedCells]:
    if suffix_of(path) == ".xls":
        with open_text(path, encoding) as stream:
            if stream.read(64).lstrip().startswith("<"):
                raise InputError(path, "this is a web page or XML with the ending .xls; open it and save it as .xlsx")
    with open_text(path, encoding, newline="") as stream:
        yield from csv_rows(stream, path, expected)


def _table(
    source: str, name: str | None, rows: Iterator[NumberedCells], expected: Expected
) -> tuple[Sheet, Iterator[Row]]:
    top = list(islice(_within_width(rows, Sheet(source, name, (), {})), SEARCHED_ROWS))
    if (fit := expected.best_fit(top)) is None:
        raise InputError(source, "the file is empty")
    number, cells = top[fit.index]
    header = tuple(cell_text(cell).strip() for cell in without_blank_end(cells))
    positions = expected.positions(cells)
    sheet = Sheet(source, name, header, {column: found[0] for column, found in positions.items()})
    if not fit.complete:
        missing, present = " or ".join(map(repr, expected.missing(cells))), ", ".join(f"{n!r:.30}" for n in header[:20])
        raise MissingColumnsError(source, f"no column is called {missing}; there are {present}", sheet.place(number))
    for column, found in positions.items():
        if len(found) > 1 and column in expected.required:
            cause = f"{len(found)} columns are called {header[found[0]]!r}"
            raise InputError(source, f"{cause}; rename all but one", sheet.place(number))
    return sheet, _body(sheet, chain(top[fit.index + 1 :], _within_width(rows, sheet)), cells)


def _within_width(rows: Iterator[NumberedCells], sheet: Sheet) -> Iterator[NumberedCells]:
    for number, cells in rows:
        if len(cells) > MAX_COLUMNS:
            raise InputError(
                sheet.source, f"there are more cells than the limit of {MAX_COLUMNS:,}", sheet.place(number)
            )
        yield number, cells


def _body(sheet: Sheet, rows: Iterator[NumberedCells], header: list[Value]) -> Iterator[Row]:
    width = len(sheet.header)
    for number, cells in rows:
        if cells == header and width > 1:  # tables that were pasted one below the other
            continue
        values = (*cells[:width], *[None] * (width - len(cells)), *without_blank_end(cells[width:]))
        row = Row(sheet, number, values)
        if sheet.name is None and len(values) > len(header):
            counts = f"the row has {len(values)} cells and the header {len(header)}"
            raise row.error(f"{counts}; put quotation marks around text that holds the separator")
        yield row
