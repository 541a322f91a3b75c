"""From a PDF's lines to blocks: the lines of one paragraph, heading or caption within one column."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal

from sciread.papers.declarations import IMPRINT, is_declaration, split_declaration
from sciread.papers.headings import ABSTRACT, CAPTION, KEYWORDS, is_usual_heading, may_run_in, split_number
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Box, around, same_size

Kind = Literal["heading", "prose", "formula", "caption", "note", "scrap"]

ENDS_SENTENCE = re.compile(r"[.?!:。][\"'”’)\]]*(\^[\d,–-]+| \d)?$")
BULLET = re.compile(r"[•◦▪■●∙‣]")
LIST_MARK = re.compile(rf"{BULLET.pattern}|[-–—] (?=[^\W\d])|(\(?(\d{{1,2}}|[a-h]|[ivx]{{1,4}})\)|\d{{1,2}}\.) (?=\w)")
FOOTNOTE_MARK = re.compile(r"\^\w|[*∗†‡§¶]|\d{1,2} ?(?=[A-Z][a-z ]|http)")
_MOST_OPEN = 6  # blocks that a line may go on with
_WORD = re.compile(r"[(\[“\"‘']*[^\W\d_]{2,}|[aAI]$")


@dataclass(eq=False)
class Block:
    """`lines` grows as later blocks turn out to go on with this one. Its text and measures stay those of its own."""

    lines: list[Line]
    kind: Kind = "prose"

    @cached_property
    def text(self) -> str:
        """For matching only: words broken at a line's end are not yet joined."""
        return " ".join(line.text for line in self.lines)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @cached_property
    def size(self) -> float:
        return statistics.median_high(line.size for line in self.lines)

    @property
    def is_open(self) -> bool:
        return not ENDS_SENTENCE.search(self.lines[-1].text)

    @cached_property
    def bold(self) -> bool:
        return all(line.bold for line in self.lines)

    @property
    def width(self) -> float:
        return max(line.right - line.left for line in self.lines)

    @cached_property
    def box(self) -> Box:
        return around(line.box for line in self.lines)

    @cached_property
    def font(self) -> str:
        """The font of most words."""
        return Counter(word.font for line in self.lines for word in line.words).most_common(1)[0][0]

    @cached_property
    def run_in_lines(self) -> list[str]:
        """The heading that the block opens with in other type, as it stands on each line."""
        words = [(line, word) for line in self.lines[:3] for word in line.words]
        first = next((word for _, word in words[:2] if word.text[0].isalpha()), words[0][1])
        # A ligature or a sign may come from another font.
        others = (at for at, (_, word) in enumerate(words) if word.order > first.order and word.font != first.font)
        end = next((at for at in others if words[at][1].text[0] not in "fﬁﬂ&"), 0)
        if end and (first.bold > words[end][1].bold or first.font != self.font or len(words) < 2 * end):
            lead = [Line([word for _, word in own], self.page).text for _, own in groupby(words[:end], itemgetter(0))]
            if may_run_in(" ".join(lead), self.text[len(" ".join(lead)) :], first.bold):
                return lead
        declared = split_declaration(self.lines[0].text)
        return [declared[0]] if declared else []

    @property
    def run_in(self) -> str:
        """The heading that the block opens with, or ""."""
        return " ".join(self.run_in_lines)

    def is_set_as(self, other: "Block | Body") -> bool:
        """Whether this is in the type of another block, or of the running text."""
        return self.font == other.font and same_size(self.size, other.size)

    def is_under(self, above: "Block", ems: float = 1.9) -> bool:
        """Whether this starts straight under the other block."""
        step = self.lines[0].baseline - above.lines[-1].baseline
        is_near = self.page == above.lines[-1].page and 0 < step < ems * max(self.size, above.size)
        return is_near and max(self.box.shared_width(box) for box in (above.box, above.lines[-1].box)) > 0

    @cached_property
    def wordiness(self) -> float:
        """The share of the text that is words rather than numbers and symbols."""
        tokens = self.text.split()
        return sum(len(token) + 1 for token in tokens if _WORD.match(token)) / (len(self.text) + 1)

    @property
    def is_tabular(self) -> bool:
        return sum(map(_is_row, self.lines)) * 2 >= len(self.lines) + (len(self.lines) > 1)


def make_blocks(lines: list[Line]) -> list[Block]:
    leading = _leading(lines)
    groups: list[list[Line]] = []
    for line in lines:
        # Beside a narrow column, such as the keywords next to an abstract, the lines of two blocks alternate.
        under = (group for group in groups[: -_MOST_OPEN - 1 : -1] if group[-1].box.shared_width(line.box) >= 0)
        if (group := next(under, None)) and _continues(group, line, leading):
            group.append(line)
        else:
            groups.append([line])
    return [Block(group) for group in groups]


def _is_row(line: Line) -> bool:
    """Justified text has even spaces, however wide; a table's row has some far wider than the rest, or all wide."""
    gaps = line.gaps[1:] if split_number(line.text)[0] or BULLET.match(line.text) else line.gaps
    wide = [gap for gap in gaps if gap > 0.9]
    if not wide or (len(wide) == 1 and wide[0] < 1.8):  # the space after a run-in heading
        return False
    return max(wide) > 2.5 or max(wide) > 1.6 * statistics.median(gaps) or sum(map(str.isdigit, line.text)) > len(gaps)


def _leading(lines: list[Line]) -> dict[int, float]:
    """For each size of type, the usual distance between the lines of a paragraph."""
    steps: defaultdict[int, Counter[float]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        step = line.baseline - above.baseline
        is_open = len(above.text) > 30 and not ENDS_SENTENCE.search(above.text) and line.text[0].islower()
        if is_open and same_size(above.size, line.size) and 0.8 < step / line.size < 2.8:
            steps[round(line.size)][round(step * 2) / 2] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _is_whole_heading(above: Line, line: Line) -> bool:
    """Whether the line above is a heading that this one does not go on with, though it may be another."""
    if is_usual_heading(above.text) or is_declaration(above.text):
        return not is_declaration(f"{above.text} {line.text}")
    fonts = {word.font for word in above.words if word.text[0].isalpha()}
    is_other_type = line.text[0].isupper() and not fonts & {line.words[0].font, Block([line]).font}
    is_stacked = (
        above.bold and line.bold and bool(split_number(line.text)[0] or above.text.isupper() > line.text.isupper())
    )
    return (is_other_type or is_stacked) and not (
        CAPTION.match(above.text) or ABSTRACT.match(above.text) or IMPRINT.match(above.text)
    )


def _continues(block: list[Line], line: Line, leading: dict[int, float]) -> bool:
    above, size = block[-1], line.size
    step, usual = line.baseline - above.baseline, leading.get(round(size), 1.3 * size)
    ended = bool(ENDS_SENTENCE.search(above.text)) and not (above.text[-1] == ":" and above.words[-1].bold > above.bold)
    runs_on = not ended and line.text[0].islower()  # a tall formula may push such a line down
    if line.page != above.page:
        return False
    if not same_size(above.size, size) or not 0 < step < usual * (1.5 if runs_on else 1.2):
        return False
    if BULLET.match(line.text) or ABSTRACT.match(line.text) or (_is_row(line) and _is_row(above)):
        return False
    if len(block) == 1 and not runs_on and _is_whole_heading(above, line):
        return False
    # The typesetter would have put this line's first word on the line above, had the paragraph gone on.
    room = max(other.right for other in [*block[-5:], line]) - above.right
    short = room > line.words[0].right - line.left + size
    starts_own = (
        LIST_MARK.match(line.text)
        or (FOOTNOTE_MARK.match(line.text) and (FOOTNOTE_MARK.match(block[0].text) or (short and line.text[0] == "^")))
        or is_declaration(line.text)
        or (line.words[0].font != above.words[-1].font and Block([line]).run_in)
        or split_declaration(line.text)
        or KEYWORDS.match(line.text)
        or IMPRINT.match(line.text)
        or ((split_number(line.text)[0] or 0) > 1 and ended)
    )
    if starts_own and (ended or short or above.text.endswith(";") or line.words[0].bold > above.words[-1].bold):
        return False
    if above.bold != line.bold and (short or (ended and line.bold)):
        return False
    if (_is_row(line) and (short or ended)) or (len(block) == 1 and _is_row(above) and not runs_on):
        return False
    if not ended:
        is_heading = len(block) == 1 and room > 0.3 * (line.right - line.left) and line.text[0].isupper()
        return not (is_heading and short and not above.bold)
    indented = line.left - above.left > 0.6 * size and not (len(block) == 1 and not short)
    return not (short or indented or is_usual_heading(line.text))
