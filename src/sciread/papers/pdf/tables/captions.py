"""Finding the captions of tables and figures, which is where the search for a table starts."""

import re
from dataclasses import dataclass

from sciread.papers.headings import LABEL
from sciread.papers.pdf.blocks import ENDS_SENTENCE
from sciread.papers.pdf.furniture import CONTINUED
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box, Word, same_size
from sciread.papers.pdf.tables.sheet import Sheet, box_of

_OPENING = re.compile(r"(?i)(\S+ ){0,3}?\W*(\w+—|e-?)?(t ?a ?b|fig|sch|exh)")
_SET_OFF = re.compile(r" ?[:.|—–-](?!\d)| ?$")
_MOST_LINES = 25
_MOST_CAPTIONS = 64  # on a page


@dataclass(eq=False)
class Caption:
    """`label` is the same for all parts of one table, and empty for a figure."""

    label: str
    lines: list[Line]

    @property
    def box(self) -> Box:
        return box_of(self.lines)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> set[Word]:
        return {word for line in self.lines for word in line.words}

    @property
    def is_bare(self) -> bool:
        """Whether it has its label and nothing more."""
        return _is_bare(self.text)


def find_captions(sheet: Sheet) -> list[Caption]:
    captions: list[Caption] = []
    starts = sorted((piece for piece in sheet.pieces if _OPENING.match(piece.text)), key=lambda piece: piece.box[1::-1])
    for start in starts[:_MOST_CAPTIONS]:
        line = _first_line(start, sheet)
        label = LABEL.match(line.text)
        if label and _opens_caption(line, label) and not _is_within_paragraph(line, sheet):
            name = re.sub(r"\W", "", label[0]).lower() if label["table"] or label["supplement"] else ""
            caption = Caption(name, _with_following_lines(line, sheet))
            if all(caption.words.isdisjoint(other.words) for other in captions):
                captions.append(caption)
    return captions


def caption_over(frame: Box, sheet: Sheet) -> Caption:
    """The line just above a table that was found by its shape, if it opens with any word and a number."""
    above = frame._replace(top=frame.top - 3 * sheet.body.size, bottom=frame.top)
    lines = [piece for piece in sheet.free if above.holds(piece.box) and re.match(r"\w+ \w?\d+[.:]? [A-Z]", piece.text)]
    return Caption("", lines[-1:])


def _is_bare(text: str) -> bool:
    return not any(map(str.isalnum, LABEL.sub("", text, 1))) or bool(
        re.fullmatch(r"(?i)(t ?a ?b ?l ?e|fig\w*\.?)", text)
    )


def _first_line(start: Line, sheet: Sheet) -> Line:
    """A wide space may follow the label, but a table that stands beside its caption has a rule over it."""
    line = start
    beside = [
        piece
        for piece in sheet.pieces
        if abs(piece.baseline - start.baseline) < 0.4 * start.size < piece.left - start.left
    ]
    for piece in sorted(beside, key=lambda piece: piece.left):
        reach = 3.5 if _is_bare(line.text) else 0.7
        if piece.left - line.right > reach * start.size or (piece in sheet.prose and reach < 1):
            break
        line = Line(line.words + piece.words, line.page)
    return line


def _opens_caption(line: Line, label: re.Match[str]) -> bool:
    rest = line.text[label.end() :]
    if _SET_OFF.match(rest) or CONTINUED.fullmatch(rest):
        return line.text[0] != "t"
    count = len(label[0].split())
    is_apart = count < len(line.words) and (line.gaps[count - 1] > 0.7 or line.words[0].bold > line.words[count].bold)
    return bool(re.match(r" (?:[A-Z]|\([a-zA-Z]\)|\d|\w+[A-Z])", rest)) or (
        is_apart and rest[0] == " " and line.words[0].bold
    )


def _is_within_paragraph(line: Line, sheet: Sheet) -> bool:
    """A sentence may end in "... are given in / Table 2. The ..."."""
    for above in sheet.pieces:
        step = line.baseline - above.baseline
        if 0.5 * line.size < step < 2.4 * line.size and abs(above.left - line.left) < 4 * line.size:
            is_alike = same_size(above.size, line.size) and above.words[-1].bold == line.words[0].bold
            points = re.search(r"(\b(in|see|of|and|from|to|also|by|with|on)|[(,;])$", above.text)
            is_open = (
                step < 1.45 * line.size and sheet.body.fills_column(above) and not ENDS_SENTENCE.search(above.text)
            )
            if is_alike and (points or is_open) and not _is_ruled_off(above, line, sheet):
                return True
    return False


def _is_ruled_off(above: Line, line: Line, sheet: Sheet) -> bool:
    return any(
        above.baseline < rule.top < line.baseline - 0.5 * line.size and rule.shared_width(line.box) > 0
        for rule in sheet.level_rules
    )


def _with_following_lines(first: Line, sheet: Sheet) -> list[Line]:
    lines = [first]
    below = sorted(
        (p for p in sheet.pieces if p.baseline > first.baseline + 0.6 * first.size), key=lambda p: p.baseline
    )
    while len(lines) < _MOST_LINES:
        last, box = lines[-1], box_of(lines)
        is_bare = len(lines) == 1 and _is_bare(first.text)
        near = [p for p in below if p.baseline > last.baseline + 0.6 * last.size and p.box.shared_width(box) > 0]
        row = sorted((p for p in near if p.baseline - near[0].baseline < 0.4 * p.size), key=lambda piece: piece.left)
        if not row:
            break
        line = Line([word for piece in row for word in piece.words], first.page)
        step = (line.baseline - last.baseline) / line.size
        is_open = not ENDS_SENTENCE.search(last.text)
        most = 2.6 if is_bare or (is_open and line.text[0].islower()) else 1.6 if is_open else 1.42
        is_alike = is_bare or same_size(line.size, last.size) or same_size(line.size, last.words[-1].size)
        if step > most or not is_alike or max(line.gaps, default=0) > 1.5 or _is_ruled_off(last, line, sheet):
            break
        if LABEL.match(line.text) and not is_open:
            break
        lines.append(line)
    return lines
