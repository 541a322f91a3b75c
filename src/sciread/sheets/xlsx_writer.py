"""Writing an xlsx workbook that is pleasant to work in, a row at a time."""

import datetime as dt
import logging
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from sciread.errors import SciReadError
from sciread.runtime.scratch import scratch_folder
from sciread.sheets.cells import MAX_COLUMNS, MAX_ROWS, Shown, Value, looks_like_formula
from sciread.sheets.columns import Column, Marked, Worksheet, as_columns
from sciread.sheets.xlsx_text import MAX_CELL, cut, encode, is_too_long, spill

log = logging.getLogger(__name__)

_HEADER, _EDIT_HEADER, _EDIT, _LINE = "#E3E6EA", "#9FD8B4", "#E6F6EB", "#D0D4D9"
_CHOICES = "choices"
_MAX_INLINE_CHOICES = 255
_MAX_EXACT_INTEGER = 10**15
_LINE_HEIGHT, _MAX_HEIGHT = 15, 409  # in points
_DATE_FORMATS = {dt.date: "yyyy-mm-dd", dt.time: "hh:mm:ss", dt.timedelta: "[h]:mm:ss"}
_UNNAMED = Column("")
_NOT_IN_NAME = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")


def write_workbook(path: Path, worksheets: Sequence[Worksheet]) -> None:
    """Write the worksheets to `path`, which should be a draft from `whole_file`."""
    # The rows wait on the output's own disk, because the system's temporary folder may be in memory.
    with scratch_folder(None if path.exists() else path.parent) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "remove_timezone": True, "use_zip64": True}
        writer = _Writer(Workbook(path, options))
        try:
            for worksheet in worksheets:
                writer.add(worksheet)
            writer.close()
        finally:
            for sheet in writer.book.worksheets():
                with suppress(OSError):  # after a failure, XlsxWriter leaves each sheet's temporary file open
                    sheet.row_data_fh.close()


class _Writer:
    def __init__(self, book: Workbook) -> None:
        self.book = book
        self._format = cache(lambda **properties: book.add_format(properties))
        self._long_lists: list[Sequence[str | int]] = []

    def add(self, worksheet: Worksheet) -> None:
        columns = as_columns(worksheet.columns)
        if len(columns) > MAX_COLUMNS:
            raise SciReadError(f"a worksheet holds {MAX_COLUMNS:,} columns at most; write a .csv file")
        sheet = self.book.add_worksheet(cut(_NOT_IN_NAME.sub(" ", worksheet.name), 31).strip() or None)
        if worksheet.hidden:
            sheet.hide()
        sheet.freeze_panes(1, worksheet.frozen_columns)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        for position, column in enumerate(columns):
            self._start_column(sheet, position, column)
        styles = [self._format(**_look(column, None)) for column in columns]
        number, spilt = 0, 0
        for number, row in enumerate(worksheet.rows, 1):
            if number >= MAX_ROWS:
                raise SciReadError(f"a worksheet holds {MAX_ROWS:,} rows at most; write a .csv file")
            spilt += self._write_row(sheet, number, row, columns, styles)
        sheet.autofilter(0, 0, number, len(columns) - 1)
        if spilt:
            log.warning("In %d rows, text over Excel's %d characters a cell goes on at the row's end.", spilt, MAX_CELL)

    def close(self) -> None:
        if self._long_lists:
            sheet = self.book.add_worksheet(_CHOICES)
            sheet.hide()
            for number, values in enumerate(zip_longest(*self._long_lists)):
                for position, value in enumerate(values):
                    self._write(sheet, number, position, value, {})
        self.book.close()

    def _start_column(self, sheet: Any, position: int, column: Column) -> None:
        # The filter button covers the end of a name.
        sheet.set_column(position, position, max(column.width, min(len(column.name), 30) + 4))
        fill = column.colour or (_EDIT_HEADER if column.edit else _HEADER)
        self._write(sheet, 0, position, column.name, {"bold": True, "bg_color": fill})
        rule: dict[str, Any] = {"validate": "any", "input_message": cut(column.note, 255)} if column.note else {}
        if column.choices:
            rule |= {"validate": "list", "source": self._source(column.choices), "error_type": "warning"}
            rule["error_message"] = "This is not in the column's list."
        if rule:
            sheet.data_validation(1, position, MAX_ROWS - 1, position, rule)

    def _source(self, choices: Sequence[str | int]) -> list[str] | str:
        """Return a drop-down's own list or, if that cannot hold the choices, their place on a hidden sheet."""
        texts = [str(choice) for choice in choices]
        listed = ",".join(texts)
        if cut(listed, _MAX_INLINE_CHOICES) == listed and not re.search(r'[,"\x00-\x1f]', "".join(texts)):
            return texts
        self._long_lists.append(choices)
        position = len(self._long_lists) - 1
        return f"={_CHOICES}!{xl_range_abs(0, position, len(texts) - 1, position)}"

    def _write_row(
        self, sheet: Any, number: int, row: Sequence[Value | Marked], columns: Sequence[Column], styles: list[Any]
    ) -> bool:
        """Write the row, and return whether any text was too long for its cell."""
        values = [cell.value if isinstance(cell, Marked) else cell for cell in row]
        values += [None] * (len(columns) - len(values))
        if spilt := any(map(is_too_long, values)):
            values = spill(values)
        if height := _height(values, columns):
            sheet.set_row(number, height)
        for position, (value, cell, column) in enumerate(zip_longest(values, row, columns)):
            if column is None or isinstance(cell, Marked) or not _is_plain(value):
                self._write(sheet, number, position, value, _look(column or _UNNAMED, cell))
            elif value:
                sheet.write_string(number, position, encode(str(value)), styles[position])
            elif column.edit:
                sheet.write_blank(number, position, None, styles[position])
            if isinstance(cell, Marked) and cell.comment:
                box = {"author": "sciread", "width": 420, "height": 220, "font_size": 10}
                sheet.write_comment(number, position, encode(cut(cell.comment, 2000)), box)
        if not sheet.has_comments:  # XlsxWriter keeps every row's height, though only comments need it later
            sheet.row_info.pop(number - 1, None)
        return spilt

    def _write(self, sheet: Any, number: int, position: int, value: Value, look: dict[str, object]) -> None:
        if isinstance(value, Shown):
            look["num_format"], value = value.number_format, value.value
        elif isinstance(value, dt.date | dt.time | dt.timedelta):
            is_day = isinstance(value, dt.datetime) and value.time() == dt.time()
            look["num_format"] = _DATE_FORMATS.get(dt.date if is_day else type(value), "yyyy-mm-dd hh:mm:ss")
        elif isinstance(value, int | float) and not _is_exact(value):
            value = str(value)
        if isinstance(value, str) and value:
            # `write` would take "=1" for a formula and an address for a link. The prefix outlasts an edit of the cell.
            style = self._format(**look, quote_prefix=looks_like_formula(value))
            sheet.write_string(number, position, encode(value), style)
        else:
            sheet.write(number, position, value, self._format(**look))


def _is_plain(value: Value) -> bool:
    """Tell whether the cell needs nothing but its column's style, as nearly all do."""
    return value is None or (type(value) is str and not looks_like_formula(value))


def _look(column: Column, cell: Value | Marked) -> dict[str, object]:
    look: dict[str, object] = {"align": "left", "valign": "top", "text_wrap": column.wrap}
    fill = _EDIT if column.edit else None
    if column.edit and not column.choices:
        look["num_format"] = "@"  # so that a typed "=1" or "3/4" stays text
    if isinstance(cell, Marked):
        look |= {"font_color": cell.ink, "italic": cell.italic}
        fill = cell.fill or fill
    return look | {"bg_color": fill, "border": 1, "border_color": _LINE} if fill else look


def _height(values: Sequence[Value], columns: Sequence[Column]) -> float | None:
    """Return the height that wrapped text needs, since LibreOffice does not always fit rows when it loads them."""
    lines = 1
    for value, column in zip(values, columns, strict=False):
        if column.wrap and isinstance(value, str):
            # Words move whole to the next line, so lines are not full.
            room = max(column.width - 3, 1)
            parts = value.split("\n")
            lines = max(lines, sum(1 if len(part) < column.width else math.ceil(len(part) / room) for part in parts))
    return min(lines * _LINE_HEIGHT + 4, _MAX_HEIGHT) if lines > 1 else None


def _is_exact(number: float) -> bool:
    return math.isfinite(number) if isinstance(number, float) else abs(number) < _MAX_EXACT_INTEGER
