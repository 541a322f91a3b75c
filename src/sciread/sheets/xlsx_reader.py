"""The rows of an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath, read_bytes
from sciread.sheets.cells import (
    MAX_ROW_SIZE,
    MAX_ROWS,
    FailedFormula,
    NumberedCells,
    Value,
    text_size,
    without_blank_end,
)
from sciread.sheets.number_formats import as_shown
from sciread.sheets.xlsx_text import decode, gather

MAX_UNPACKED = 500 * MB
# Real worksheets pack about tenfold, and a zip bomb about a thousandfold.
MAX_PACKING = 100
# openpyxl builds a whole row, or a whole part without rows, in memory, and keeps all shared strings.
MAX_TAGS, MAX_STRINGS = 500_000, 5_000_000
_PARSED = ("xl/worksheets/", "xl/sharedstrings", "xl/styles", "xl/workbook")
_SMALL = 20 * MB


def xlsx_sheets(path: StrPath, hidden: bool = False) -> Iterator[tuple[str, Iterator[NumberedCells]]]:
    """Yield the name of each visible worksheet, or with `hidden` of every one, and its rows that are not blank."""
    data = read_bytes(path, MAX_UNPACKED // 5)
    with _as_input_error(path):
        _check_size(data, path)
        book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    for sheet in book.worksheets:
        if hidden or sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, path, _results(data, sheet.title))


@contextmanager
def _as_input_error(path: StrPath, place: str | None = None) -> Iterator[None]:
    try:
        # openpyxl warns of features that it would drop on saving, which we never do.
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip, XML and number parsers raise
        raise InputError(path, f"this is not an xlsx workbook, or it is damaged ({error!s:.80})", place) from error


def _check_size(data: bytes, path: StrPath) -> None:
    # zipfile never unpacks more than the size that an entry declares.
    archive = zipfile.ZipFile(io.BytesIO(data))
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > min(MAX_UNPACKED, max(_SMALL, MAX_PACKING * len(data))):
        limit = f"{MAX_UNPACKED / MB:g} MB or {MAX_PACKING} times its size"
        raise InputError(path, f"the workbook unpacks to {unpacked / MB:,.0f} MB, over the limit of {limit}; use CSV")
    for name in archive.namelist():
        if name.lower().startswith(_PARSED):
            with archive.open(name) as part:
                _check_part(iter(partial(part.read, 1 << 16), b""), path, name)


def _check_part(chunks: Iterator[bytes], path: StrPath, name: str) -> None:
    tags = strings = 0
    for chunk in chunks:
        strings += (ended := chunk.count(b"</si>") + chunk.count(b"<si/>"))
        tags = 0 if ended or b"<row" in chunk or b":row" in chunk or b":si>" in chunk else tags + chunk.count(b"<")
        if tags > MAX_TAGS:
            raise InputError(path, f"a row or a list of styles is over the limit of {MAX_TAGS:,} XML tags", name)
        if strings > MAX_STRINGS:
            raise InputError(path, f"there are more different texts than the limit of {MAX_STRINGS:,}; use CSV")


def _results(data: bytes, title: str) -> Iterator[tuple[Any, ...]]:
    """Yield the rows with the saved results of their formulas. This is a second pass, so it starts only when asked."""
    sheet: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=True)[title]
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _rows(sheet: Any, path: StrPath, results: Iterator[tuple[Any, ...]]) -> Iterator[NumberedCells]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would hide rows
    rows, results_at, where = sheet.iter_rows(), 0, f'sheet "{sheet.title}"'
    for number in range(1, MAX_ROWS + 2):
        with _as_input_error(path, where):
            if (row := next(rows, None)) is None:
                return
            # Formatting alone can stretch a row to the last of 16,384 columns.
            row = row[: max([end for end, cell in enumerate(row, 1) if cell.value is not None], default=0)]
            if text_size(cell.value for cell in row) > MAX_ROW_SIZE:
                cause = f"the row is over the limit of {MAX_ROW_SIZE / MB:g} MB"
                raise InputError(path, cause, f"{where}, row {number}")
            values = [_value(cell) for cell in row]
            if any(cell.data_type == "f" for cell in row):
                saved = next(islice(results, number - results_at - 1, None))
                results_at = number
                values = [_result(value, *cells) for value, *cells in zip(values, row, saved, strict=False)]
        if values := without_blank_end(gather(values)):
            yield number, values
    raise InputError(path, f"there are more rows than the limit of {MAX_ROWS:,}", where)


def _value(cell: Any) -> Value:
    value = cell.value
    if cell.data_type == "f":  # an array formula is an object
        return FailedFormula(value if isinstance(value, str) else getattr(value, "text", None) or "=")
    if value is None or isinstance(value, str):
        return value and decode(value)
    return as_shown(value, cell.number_format)


def _result(value: Value, cell: Any, saved: Any) -> Value:
    """Return a formula's saved result if it has one. An empty text is stored as the type "str" with no value."""
    has_result = saved.data_type == "str" or (saved.value is not None and saved.data_type != "e")
    return _value(saved) if cell.data_type == "f" and has_result else value
