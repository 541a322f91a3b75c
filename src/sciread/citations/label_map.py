"""NLM's map from authors' headings to the five moves (Structured-Abstracts-Labels-102615.txt)."""

import re

from sciread.errors import InputError
from sciread.records import MOVES
from sciread.runtime.inputs import MB, StrPath, read_text

MAX_LABEL_MAP = 10 * MB
_ROW = re.compile(rf'(.+?)[|\t,;][ "]*+({"|".join(MOVES)})[ "]*+(?:[|\t,;][ "]*+[YN]?[ "]*+(?:[|\t,;].*)?)?', re.I)
_FLAG = re.compile(r'[|\t,;]"?[YN]"?[|\t,;]')  # a line with this is a damaged row, not a title
_TITLE_LINES = 3


def heading_key(heading: str) -> str:
    """Return a heading as the map spells it."""
    return " ".join(heading.upper().split()).strip('":. ')


def read_label_map(path: StrPath) -> dict[str, str]:
    """Map each `heading_key` to its move, from lines of `HEADING|MOVE` or with a spreadsheet's separators."""
    moves: dict[str, str] = {}
    titles = 0
    for number, line in enumerate(read_text(path, MAX_LABEL_MAP).split("\n"), 1):
        if row := _ROW.fullmatch(line.strip()):
            moves[heading_key(row[1])] = row[2].upper()
        elif line.strip('|\t,;" '):
            titles += 1
            if moves or titles > _TITLE_LINES or _FLAG.search(line):
                raise InputError(path, f"expected HEADING|MOVE, with one of {', '.join(MOVES)}", f"line {number}")
    if not moves:
        raise InputError(path, "this is not NLM's label map: it has no HEADING|MOVE line")
    return moves
