"""A page as the search for tables sees it: pieces of text, the running text among them, and rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Box, Page, Word, around, same_size

_JOINS_BOTH = re.compile(r"[±=×]$")
_JOINS_NEXT = re.compile(r"[•◦▪■●∙‣·<>≤≥~∼]$|\^\w$")
_MOST_SHADES = 400
_BASELINE = attrgetter("baseline")


class Sheet:
    """`free` has the pieces that no table has taken yet."""

    def __init__(self, page: Page, lines: list[Line], furniture: set[Line], body: Body) -> None:
        self.page, self.body = page, body
        self._lines = [line for line in lines if line not in furniture]
        self.furniture = [line for line in lines if line in furniture]
        self.taken: set[Word] = set()

    @cached_property
    def _split_lines(self) -> list[list[Line]]:
        return [[piece for piece in line.split(_wide_gaps(line)) if piece.text] for line in self._lines]

    @cached_property
    def pieces(self) -> list[Line]:
        """The lines, cut at every gap that is too wide for a space."""
        return [piece for row in self._split_lines for piece in row]

    @property
    def free(self) -> list[Line]:
        return [piece for piece in self.pieces if piece.words[0] not in self.taken]

    @cached_property
    def long_lines(self) -> dict[Line, None]:
        """The pieces that fill a column of text, unless they were drawn as the first cell of a row of values."""
        cells = {row[0].words[0] for row in self._split_lines if sum(not piece.is_wordy for piece in row) > 1}
        return dict.fromkeys(
            piece for piece in self.pieces if self.body.fills_column(piece) and piece.words[0] not in cells
        )

    @cached_property
    def prose(self) -> list[Line]:
        """Full lines of running text that have another above or below them."""
        lines = sorted((line for line in self.long_lines if same_size(line.size, self.body.size)), key=_BASELINE)
        return [
            line
            for index, line in enumerate(lines)
            if any(
                0 < abs(other.baseline - line.baseline) < 2.5 * line.size and other.box.shared_width(line.box) > 0
                for other in lines[max(index - 4, 0) : index + 5]
            )
        ]

    @cached_property
    def level_rules(self) -> list[Box]:
        """Drawn lines and the edges of shading, but no underlining of words."""
        under: defaultdict[int, list[Line]] = defaultdict(list)
        for piece in self.pieces:
            for y in range(round(piece.baseline), round(piece.baseline + 0.2 * min(piece.size, 30)) + 1):
                under[y].append(piece)
        drawn = [
            rule
            for rule in _joined(rule for rule in self.page.rules if not rule.height)
            if not any(
                piece.left - 1.5 < rule.left and rule.right < piece.right + 3 for piece in under[round(rule.top)]
            )
        ]
        return _joined([*drawn, *_shade_edges(self.page)])

    @cached_property
    def upright_rules(self) -> list[Box]:
        flipped = (Box(rule.top, rule.left, rule.bottom, rule.right) for rule in self.page.rules if rule.height)
        return [Box(rule.top, rule.left, rule.bottom, rule.right) for rule in _joined(flipped)]

    @cached_property
    def long_rules(self) -> list[Box]:
        """The level rules, with the breaks that some publishers leave between columns closed."""
        return _joined(self.level_rules, 7)

    def rows(self, words: Iterable[Word]) -> list[list[Line]]:
        """The words by baseline, and in each such row by the runs that cannot be more than one cell."""
        rows: list[list[Word]] = []
        for word in sorted(words, key=_BASELINE):
            first = max(rows[-1][:3], key=lambda other: other.size) if rows else word
            is_raised = first.size < 0.85 * word.size and len(first.text) < 4
            if rows and word.baseline - first.baseline < (0.55 if is_raised else 0.35) * max(word.size, first.size):
                rows[-1].append(word)
            else:
                rows.append([word])
        lines = [Line(sorted(row, key=lambda word: word.left), self.page.number) for row in rows]
        runs = [[run for run in line.split(self._cell_gaps(line)) if run.text] for line in lines]
        return list(filter(None, runs))

    def _cell_gaps(self, line: Line) -> Iterator[int]:
        y = line.baseline - 0.3 * line.size
        walls = [rule.left for rule in self.upright_rules if rule.top < y < rule.bottom]
        gaps = line.gaps
        for index, (first, second) in enumerate(pairwise(line.words)):
            gap = gaps[index]
            if any(first.right - 0.5 < x < second.left + 0.5 for x in walls):
                yield index + 1
            elif gap > 0.52:
                is_joined = _JOINS_BOTH.match(second.text) or _JOINS_BOTH.match(first.text[-1])
                # Justified text stretches all its spaces alike.
                beside = gaps[max(index - 1, 0) : index] + gaps[index + 1 : index + 2]
                is_words = first.text[-1].isalpha() and second.text.islower() and second.text[0].isalpha()
                alike = [other for other in (beside if is_words else gaps) if abs(gap - other) < 0.03]
                is_justified = len(alike) > max(4, 0.7 * len(gaps)) and line.is_wordy
                is_stretched = gap < 1.5 and (is_justified or (is_words and bool(alike)))
                if not is_stretched and (gap > 1.6 or not (is_joined or _JOINS_NEXT.match(first.text))):
                    yield index + 1


def whole(row: list[Line]) -> Line:
    return Line([word for run in row for word in run.words], row[0].page)


def box_of(lines: Iterable[Line]) -> Box:
    return around(line.box for line in lines)


def _wide_gaps(line: Line) -> Iterator[int]:
    usual = median_low(line.gaps or [0])
    return (index for index, gap in enumerate(line.gaps, 1) if gap > 1.6 or gap > max(0.8, 1.8 * usual))


def _joined(rules: Iterable[Box], gap: float = 1.6) -> list[Box]:
    """Level rules with the parts of each put together, from the top down."""
    levels: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: rule.top):
        if levels and rule.top - levels[-1][0].top < 0.9:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    joined: list[Box] = []
    for level in levels:
        y, first = level[0].top, len(joined)
        for rule in sorted(level):
            if len(joined) > first and rule.left - joined[-1].right < gap:
                joined[-1] = joined[-1]._replace(right=max(rule.right, joined[-1].right))
            else:
                joined.append(Box(rule.left, y, rule.right, y))
    return joined


def _shade_edges(page: Page) -> Iterator[Box]:
    """Where shading starts or stops. Word shades each line of a cell again, and that makes no edge."""
    strips: list[tuple[Box, int]] = []
    for box, colour in sorted(page.shades, key=lambda shade: (shade[1], shade[0].top, shade[0].bottom, shade[0].left)):
        last, last_colour = strips[-1] if strips else (box, None)
        if colour == last_colour and (box.top, box.bottom) == (last.top, last.bottom) and box.left - last.right < 2:
            strips[-1] = (last._replace(right=max(box.right, last.right)), colour)
        else:
            strips.append((box, colour))
    strips = sorted(strips, key=lambda strip: -strip[0].width)[:_MOST_SHADES]
    for box, colour in strips:
        x = (box.left + box.right) / 2
        alike = [other for other, same in strips if same == colour and other.left <= x <= other.right]
        for y, beyond in ((box.top, box.top - 0.4), (box.bottom, box.bottom + 0.4)):
            if not any(other.top <= beyond <= other.bottom for other in alike):
                yield Box(box.left, y, box.right, y)
