"""Fitting any text into xlsx cells, which hold no control characters and 32,767 characters at most, and back."""

import re
from collections.abc import Sequence

from sciread.sheets.cells import Value, guard, unguard

MAX_CELL = 32_767
# Excel counts UTF-16 units, so a piece must fit even if every character takes two.
_PIECE = 16_000
_CUT, _REST = " [continues at the end of the row]", "[continued] "

_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def encode(text: str) -> str:
    """Return text that XlsxWriter can store, and that `decode` turns back."""
    text = guard(text) if text.startswith("'") else text  # `decode` takes one apostrophe off
    return _SURROGATE.sub("\ufffd", text)


def decode(text: str) -> str:
    """Undo the format's `_x001B_` escapes, and the guards that a CSV file keeps when it is saved as xlsx."""
    return unguard(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), text))


def cut(text: str, limit: int) -> str:
    """Return as much of the text as fits one of Excel's limits, which all count UTF-16 units."""
    return _SURROGATE.sub("\ufffd", text[:limit]).encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def is_too_long(value: Value) -> bool:
    # `encode` may add an apostrophe.
    return isinstance(value, str) and len(value) > _PIECE and len(cut(value, MAX_CELL - 1)) < len(value)


def spill(values: Sequence[Value]) -> list[Value]:
    """Return the row, with what does not fit its cell carried on in further cells at the end."""
    row, rest = list(values), []
    for position, value in enumerate(values):
        if isinstance(value, str) and is_too_long(value):
            first, *middle, last = (value[start : start + _PIECE] for start in range(0, len(value), _PIECE))
            row[position] = first + _CUT
            rest += [*(_REST + piece + _CUT for piece in middle), _REST + last]
    return [*row, *rest]


def gather(values: list[Value]) -> list[Value]:
    """Return the row as it was before `spill`."""
    if not any(isinstance(value, str) and value.endswith(_CUT) for value in values):
        return values
    rest = {at: value for at, value in enumerate(values) if isinstance(value, str) and value.startswith(_REST)}
    row = [None if position in rest else value for position, value in enumerate(values)]
    pieces = list(rest.values())[::-1]
    for position, value in enumerate(row):
        while isinstance(value, str) and value.endswith(_CUT) and pieces:
            row[position] = value = value.removesuffix(_CUT) + pieces.pop().removeprefix(_REST)
    return row
