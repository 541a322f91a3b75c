"""Papers as plain text, typed or copied from a web page or a PDF viewer."""

import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sciread.papers.blocks import Block, make_paper
from sciread.papers.declarations import split_declaration
from sciread.papers.headings import ABSTRACT, CAPTION, KEYWORDS, is_table_caption
from sciread.papers.outline import Outline
from sciread.papers.tables import make_table
from sciread.papers.text_headings import ENDS_SENTENCE, find_headings, heading_end, is_prose
from sciread.papers.text_title import find_title
from sciread.records import OTHER_TEXT, Paper, Table
from sciread.text.hyphens import LineJoiner

_WIDEST_WRAP = 160
_SHORTEST_PAGE = 15
_RUNS_ON = re.compile(r"(?:\b(?:in|see|of|and|the|to|from|by|also|on|with)|[(,])$")


def parse_plain_text(text: str) -> Paper:
    """Paragraphs may be wrapped or one to a line, with or without empty lines between them."""
    text = text.replace("\ufffe", "-\n")  # how PDFium, and so Chrome, copies a hyphen at a line's end
    joiner = LineJoiner(text)
    lines = [line.strip(" ") if "\t" in line.strip() else line.strip() for line in text.splitlines()]
    if re.search(r"A BSTRACT|I NTRODUCTION|R EFERENCES", text):  # some viewers split words in small capitals
        lines = [re.sub(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", line) if line.isupper() else line for line in lines]
    width = _wrap_width(lines)
    title = find_title(lines, bool(width))
    outline = Outline(joiner.join(lines[number] for number in title).rstrip("*∗†‡ "))
    furniture = _running_lines(lines) if width else set()
    for number in sorted(furniture - {*title}):
        outline.leave_out(lines[number], "running head")
        outline.warn("this text seems copied from a PDF, which loses exponents and tables; give the PDF itself")
    lines = ["" if number in title else line for number, line in enumerate(lines) if number not in furniture]
    blocks = list(_blocks(lines, width, joiner))
    return make_paper(outline, blocks, "has no columns in this text, so its cells are not read")


def _wrap_width(lines: Sequence[str]) -> int:
    """The length of a full line, or 0 if each paragraph is on one line."""
    lengths = sorted(len(line) for line in lines if line) or [0]
    width = lengths[len(lengths) * 9 // 10]
    ends = [bool(ENDS_SENTENCE.search(line)) for line in lines if len(line) > 0.8 * width and "\t" not in line]
    return width if width <= _WIDEST_WRAP and statistics.fmean(ends or [1]) < 0.7 else 0


def _running_lines(lines: Sequence[str]) -> set[int]:
    """Running heads and feet, which come back a page or more apart, and the page numbers beside them."""
    places = defaultdict(list)
    for number, line in enumerate(lines):
        if (
            len(line) >= 8
            and not (line[0].islower() and is_prose(line))
            and not (ENDS_SENTENCE.search(line.removesuffix("et al.")) or CAPTION.match(line))
        ):
            places[" ".join(re.sub(r"\d+", " ", line).split())].append(number)
    found: set[int] = set()
    for words, numbers in places.items():
        gaps = [after - before for before, after in itertools.pairwise(numbers)]
        is_spread = len(gaps) > 1 and min(gaps) >= _SHORTEST_PAGE and numbers[-1] - numbers[0] > len(lines) / 2
        if is_spread and any(map(str.isalpha, words)):
            found.update(numbers)
    beside = {near for number in found for near in range(max(number - 2, 0), min(number + 3, len(lines)))}
    return found | {near for near in beside if re.fullmatch(r"\d{0,4}", lines[near])}


def _blocks(lines: Sequence[str], width: int, joiner: LineJoiner) -> Iterator[Block | Table]:
    headings, start = find_headings(lines, bool(width)), 0
    while start < len(lines):
        end = start + 1
        if start in headings:
            end = heading_end(lines, start)
            yield Block(joiner.join(lines[start:end]), headings[start])
        elif (last := _tabbed_end(lines, start)) > start + 1:
            end = last
            yield make_table([], [[cell.strip() for cell in line.split("\t")] for line in lines[start:end]])
        elif lines[start]:
            while end < len(lines) and end not in headings and _goes_on(lines, start, end, width):
                end += 1
            yield Block(joiner.join(lines[start:end]))
            if is_table_caption(lines[start]):
                start, end = end, _cells_end(lines, end, headings)
                yield from [Block(" ".join(lines[start:end]), aside=OTHER_TEXT)] * any(lines[start:end])
        start = end


def _tabbed_end(lines: Sequence[str], start: int) -> int:
    """Word and browsers copy a table as lines with a tab between cells. A list has only a mark before its tab."""
    tabs = lines[start].count("\t")

    def is_row(line: str) -> bool:
        return 0 < tabs == line.count("\t") and not (
            tabs == 1 and re.match(r"\W?\w{0,2}\W?\t", line) and is_prose(line)
        )

    return next((end for end in range(start, len(lines)) if not is_row(lines[end])), len(lines))


def _goes_on(lines: Sequence[str], start: int, number: int, width: int) -> bool:
    """Whether this line belongs to the paragraph that began at `start`."""
    before, line = lines[number - 1], lines[number]
    if not line or "\t" in line:
        return False
    if CAPTION.match(line):
        return bool(_RUNS_ON.search(before))
    if ABSTRACT.match(line) or KEYWORDS.match(line) or (split_declaration(line) and not _RUNS_ON.search(before)):
        return False
    if is_table_caption(lines[start]):
        is_label = number == start + 1 and CAPTION.fullmatch(before)
        return bool(is_label or _RUNS_ON.search(before) or (line[0].islower() and not ENDS_SENTENCE.search(before)))
    if ENDS_SENTENCE.search(before):
        # A page may have columns of several widths, so the lines nearby say what a full line is.
        nearby = sorted(map(len, lines[max(number - 3, start) : number + 2]))
        return bool(width) and len(before) >= 0.8 * nearby[len(nearby) * 2 // 3]
    return number > start + 1 or line[0].islower() or (bool(width) and is_prose(before))


def _cells_end(lines: Sequence[str], start: int, headings: dict[int, int]) -> int:
    """Where the text goes on below a table's caption. Without their columns, the cells would only mislead."""
    for end in range(start, len(lines)):
        line, following = lines[end], lines[min(end + 1, len(lines) - 1)]
        is_text = is_prose(line) and (is_prose(following) or ENDS_SENTENCE.search(line))
        if is_text or end in headings or "\t" in line or CAPTION.match(line):
            return end
    return len(lines)
