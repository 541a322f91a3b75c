"""A cell's value, and keeping text from being run as a formula."""

import datetime
import re
from collections.abc import Iterable

Value = str | int | float | bool | datetime.date | datetime.time | datetime.timedelta | None
NumberedCells = tuple[int, list[Value]]

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
# Characters in a row that we read.
MAX_ROW_SIZE = 2_000_000

_FORMULA = re.compile(r"'*\s*(?:=|[-+@]\s*\S)")
_SIGNED_NUMBER = re.compile(r"\s*[-+][\d.,]+(?:[eE][-+]?\d+)?%?\s*")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]+)?")
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]0{1,2})?|([-+]?[0-9]{1,18})\.0{4,}")


class Shown(str):
    """The text that a workbook shows for a number or a date, such as "91%". It is written back as it was stored."""

    value: Value
    number_format: str

    @classmethod
    def of(cls, text: str, value: Value, number_format: str) -> "Shown":
        shown = cls(text)
        shown.value, shown.number_format = value, number_format
        return shown


class FailedFormula(str):
    """The text of a formula whose result is an error or was never saved."""


def cell_text(value: Value) -> str:
    """Return what a spreadsheet would show: "3" for 3.0, "TRUE" for True, no midnight after a date."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    return str(value).removesuffix(" 00:00:00")


def as_value(text: str) -> Value:
    """Return the number that a spreadsheet would show as this text, or else the text."""
    return float(text) if _PLAIN_NUMBER.fullmatch(text) and cell_text(float(text)) == text else text


def text_size(cells: Iterable[Value]) -> int:
    return sum([len(cell) for cell in cells if isinstance(cell, str)])


def whole_number(text: str) -> int | None:
    """Return 3 for "3", "3.0" and "3,00". "3.000" is none, since it may mean three thousand."""
    match = _WHOLE_NUMBER.fullmatch(text)
    return int(match[1] or match[2]) if match else None


def without_blank_end(cells: list[Value]) -> list[Value]:
    end = len(cells)
    while end and not cell_text(cells[end - 1]).strip():
        end -= 1
    return cells[:end]


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _SIGNED_NUMBER.fullmatch(text)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. CSV has no other way to mark it as text."""
    return f"'{text}" if looks_like_formula(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and looks_like_formula(text[1:]) else text
