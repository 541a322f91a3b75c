"""The rows of a workbook in Excel's old binary format, which Web of Science and Ovid still export."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath, read_bytes
from sciread.sheets.cells import NumberedCells, Value, unguard, without_blank_end
from sciread.sheets.number_formats import as_shown

MAX_XLS = 100 * MB


def xls_sheets(path: StrPath) -> Iterator[tuple[str, Iterator[NumberedCells]]]:
    """Yield the name of each visible worksheet, and its rows that are not blank."""
    data = read_bytes(path, MAX_XLS)
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # xlrd lets through whatever its parsers raise
        cause = f"the workbook has a password or is damaged ({error!s:.80}); save it as a plain .xlsx file"
        raise InputError(path, cause) from error
    for sheet in book.sheets():
        if not sheet.visibility:
            yield sheet.name, _rows(sheet)


def _rows(sheet: Any) -> Iterator[NumberedCells]:
    for number, row in enumerate(sheet.get_rows(), 1):
        if cells := without_blank_end([_value(cell, sheet.book) for cell in row]):
            yield number, cells


def _value(cell: Any, book: Any) -> Value:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if isinstance(cell.value, str):
        return unguard(cell.value) or None
    style = book.format_map.get(book.xf_list[cell.xf_index].format_key) if cell.xf_index < len(book.xf_list) else None
    code = (style and style.format_str) or "General"
    if cell.ctype == xlrd.XL_CELL_DATE:
        try:
            epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
            return as_shown(from_excel(cell.value, epoch, timedelta=is_timedelta_format(code)), code)
        except (OverflowError, ValueError):  # no date has this number
            code = "General"
    return as_shown(cell.value, code)
