"""A table's footnotes."""

import re
from collections.abc import Callable, Iterable

from sciread.papers.pdf.blocks import ENDS_SENTENCE
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box, same_size
from sciread.papers.pdf.tables.sheet import Sheet, whole

NOTE_MARK = re.compile(
    r"\^|[*∗†‡§¶#]|(?:Foot)?[Nn]otes?\b ?[:.]|NOTES?\b|(?:Abbreviations?|Sources?|Legend|Key|Acronyms?)\b ?[:.]"
)
# How notes open where they are set like the running text, as in manuscripts.
_OPENING = re.compile(
    r"(?:All )?(?i:data|values|results|numbers|figures) (?:are|were|is|shown|presented|represent|expressed)\b"
    r"|[A-Z]\w?[A-Z]\w{0,4}(?:,|:| ?=) ?[A-Za-z]|.*\b[A-Z]{2,}(?:,|:| ?=) [A-Za-z][^.]*;|.*[*†‡] ?[Pp] ?[<=≤]"
    r"|(?:Means?|Medians?|Standard errors)\b.{0,20}[(±]|[a-h][.)]? [A-Z]"
)
_ADDRESS = re.compile(r"(doi:|https?://(dx\.)?doi\.org/)\S+")
_DEEPEST = 400  # points


def notes_below(last: Line, is_note: bool, frame: Box, pieces: list[Line], sheet: Sheet) -> list[Line]:
    """The lines of notes under `last`, which is the table's last row or, if `is_note`, a line of its notes."""
    below = [
        piece
        for piece in pieces
        if 0.5 * last.size < piece.baseline - last.baseline < _DEEPEST and piece.box.shared_width(frame) > 0
    ]
    notes: list[Line] = []
    for row in sheet.rows(word for piece in below for word in piece.words):
        line = whole(row)
        fits = _goes_on(last, line, frame, sheet) if is_note or notes else _opens(last, line, sheet)
        if not fits or (len(row) > 3 and not line.is_wordy and not _is_marked(line)):
            break
        notes += line.split(index for index, gap in enumerate(line.gaps, 1) if gap > 1.6 and index > 1)
        last = line
    return notes


def notes_beside(frame: Box, sheet: Sheet) -> list[Line]:
    """Small type in the margin next to a table, if some of it has a note's mark."""
    reach = frame.grown(2 * sheet.body.size)._replace(left=frame.left - 150, right=frame.right + 150)
    lines = [piece for piece in sheet.free if reach.holds(piece.box) and piece.box.shared_width(frame) < 0]
    is_small = all(line.size < 0.96 * sheet.body.size and line.box.width < 150 for line in lines)
    return lines if is_small and any(map(_is_marked, lines)) else []


def _is_marked(line: Line) -> bool:
    is_raised = len(line.words[0].text) < 3 and line.words[0].size < 0.85 * line.size
    return is_raised or bool(NOTE_MARK.match(line.text) or _ADDRESS.fullmatch(line.text))


def _step(last: Line, line: Line) -> float:
    return (line.baseline - last.baseline) / max(line.size, last.size)


def _opens(last: Line, line: Line, sheet: Sheet) -> bool:
    """Notes follow a table closely, and are in small type or open as notes do."""
    is_small = line.size < 0.96 * sheet.body.size and not line.bold
    return _step(last, line) < 3.5 and (_is_marked(line) or is_small or bool(_OPENING.match(line.text)))


def _goes_on(last: Line, line: Line, frame: Box, sheet: Sheet) -> bool:
    step = _step(last, line)
    if _is_marked(line):
        return step < 2.8
    if line.size > last.size and not same_size(line.size, last.size):
        return False
    if line.size < 0.96 * sheet.body.size:
        return step < 2.1
    is_full = last.right > frame.right - 0.2 * frame.width
    is_open = is_full and not ENDS_SENTENCE.search(last.text)
    return step < 2.8 and bool(is_open or _OPENING.match(line.text))


def join_notes(lines: list[Line], right: float, join: Callable[[Iterable[str]], str]) -> list[str]:
    """A note starts at its mark, or after a line that stops short of the table's `right` end."""
    right = max([right, *(line.right for line in lines)])
    notes: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.words[-1].order):
        last = notes[-1][-1] if notes else None
        is_short = last is None or last.right + line.words[0].right - line.left + line.size < right
        is_new = last is None or ENDS_SENTENCE.search(last.text) or line.text[0].isupper()
        if _is_marked(line) or (is_short and is_new):
            notes.append([line])
        else:
            notes[-1].append(line)
    return [join(line.text for line in note) for note in notes]
