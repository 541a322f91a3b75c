"""From a page's words to its lines in reading order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from sciread.papers.declarations import lower_share
from sciread.papers.outline import tidy
from sciread.papers.pdf.page import UNKNOWN, Box, Page, Word, same_size

_MOST_COLUMNS = 4
_LEFT = attrgetter("left")


@dataclass(eq=False)
class Line:
    words: list[Word]
    page: int

    @cached_property
    def text(self) -> str:
        first, *others = (word.text for word in self.words)
        is_bullet = others and first == UNKNOWN and others[0][:1].isupper()
        text = " ".join(["•" if is_bullet else first, *others])
        return text if text.isascii() and text.isprintable() and "  " not in text else tidy(text)

    @cached_property
    def _typical(self) -> Word:
        """A word in the size that most of the line has. Small capitals count at their full size."""
        if len({word.size for word in self.words}) == 1:
            return self.words[0]
        letters: Counter[float] = Counter()
        for word in self.words:
            letters[word.size] += len(word.text)
        size = max(letters) if self.text.isupper() else letters.most_common(1)[0][0]
        return next(word for word in self.words if word.size == size)

    @cached_property
    def size(self) -> float:
        return self._typical.size

    @property
    def font(self) -> str:
        return self._typical.font

    @cached_property
    def baseline(self) -> float:
        return self._typical.baseline

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.7 * self.size, self.right, self.baseline + 0.1 * self.size)

    @cached_property
    def is_wordy(self) -> bool:
        return sum(map(str.isalpha, self.text)) > 0.55 * len(self.text)

    def split(self, places: Iterable[int]) -> list["Line"]:
        """The parts of the line when it is cut before each of these words."""
        ends = [0, *places, len(self.words)]
        return [self] if len(ends) == 2 else [Line(self.words[start:end], self.page) for start, end in pairwise(ends)]

    @cached_property
    def bold(self) -> bool:
        return sum(len(word.text) for word in self.words if not word.bold) < 0.1 * len(self.text)

    @cached_property
    def gaps(self) -> list[float]:
        """The spaces between the words, in ems."""
        size = self.size
        return [(second.left - first.right) / size for first, second in pairwise(self.words)]


class Body(NamedTuple):
    """The type of a paper's running text, the width of its columns, where they start, and where the last ends."""

    size: float
    font: str
    width: float
    lefts: tuple[float, ...]
    right: float

    @classmethod
    def measure(cls, pages: list[list[Line]]) -> "Body":
        """Lines of running text come one under another, and the second goes on with the sentence."""
        lines = [
            line
            for lines in pages
            for line, below in pairwise(lines)
            if len(line.words) > 5 and below.text[0].islower() and abs(line.left - below.left) < 1
            if max(line.gaps) < 1.2 and lower_share(line.text) > 0.6
        ] or [line for lines in pages for line in lines]
        letters: Counter[tuple[float, str]] = Counter()
        for line in lines:
            letters[line.size, line.font] += len(line.text) ** 2
        size, font = max(letters, key=letters.__getitem__, default=(10, ""))
        lines = [line for line in lines if line.size == size]
        width = median_low([line.box.width for line in lines] or [0])
        lefts = Counter(round(line.left) for line in lines if line.box.width > 0.8 * width)
        starts = tuple(left for left, count in lefts.most_common(8) if count > len(lines) / 50)
        return cls(size, font, width, starts, max((line.right for line in lines), default=0))

    def fills_column(self, line: Line) -> bool:
        starts = any(-2 < line.left - left < 3.5 * line.size for left in self.lefts)
        return starts and line.box.width > 0.75 * self.width and line.is_wordy


def make_pieces(page: Page) -> list[Line]:
    """The page's lines as they were drawn, each within one column."""
    return [line for line in _split_at_gutters(list(_runs(page.words, page.number))) if line.text]


def _runs(words: list[Word], page: int) -> Iterator[Line]:
    """Words that were drawn one after another, rightwards, on one baseline."""
    run: list[Word] = []
    for word in words:
        if run:
            main = max(run[0], run[-1], key=lambda other: other.size)
            size = max(main.size, word.size)
            gap = (word.left - run[-1].right) / size
            leaves_margin = gap > 1.5 and not same_size(main.size, word.size)
            if abs(word.baseline - main.baseline) > 0.55 * size or gap < -1.5 or leaves_margin:
                yield Line(run, page)
                run = []
        run.append(word)
    if run:
        yield Line(run, page)


def _split_at_gutters(lines: list[Line]) -> list[Line]:
    """Some programs draw a page row by row, across its columns."""
    starts: Counter[int] = Counter()
    for line in lines:
        for index, gap in enumerate(line.gaps):
            if gap <= 0.9:
                continue
            around = line.gaps[max(index - 2, 0) : index] + line.gaps[index + 1 : index + 3]
            if len(around) == 4 and max(around) < 0.7 * min(gap, 1.2):
                starts[round(line.words[index + 1].left)] += 1
    gutters = [x for x, count in starts.most_common(_MOST_COLUMNS - 1) if count >= 3]
    pieces = []
    for line in lines:
        cuts = [
            index
            for index, (first, second) in enumerate(pairwise(line.words), 1)
            if line.gaps[index - 1] > 0.8 and any(first.right < x - 2 < second.left for x in gutters)
        ]
        pieces += line.split(cuts)
    return pieces


def reading_order(lines: list[Line], depth: int = 1) -> list[Line]:
    """Lines that cross the gutter cut the page into bands; each band is read left column first."""
    lines = sorted(lines, key=lambda line: line.baseline)
    gutter = _find_gutter(lines) if depth < _MOST_COLUMNS else None
    if gutter is None:
        return _merge_rows(lines)
    ordered: list[Line] = []
    across: list[Line] = []  # what this gutter does not part, which may have a gutter of its own
    bands = [(crosses, list(band)) for crosses, band in groupby(lines, lambda line: line.left < gutter < line.right)]
    for (crosses, band), (_, following) in pairwise([*bands, (True, [])]):
        # A few lines that do not start at the gutter are a centred heading, or the short ends of other columns.
        starts, depth_in_ems = (
            [line.left - gutter for line in band],
            (band[-1].baseline - band[0].baseline) / band[0].size,
        )
        is_other = depth_in_ems < 6 and min((start for start in starts if start > 0), default=0) > 3 * band[0].size
        if crosses or is_other or depth_in_ems < 0.5:
            across += band
            continue
        end = _end_of_columns(band, following)
        left = [line for line in band[:end] if line.left < gutter]
        right = [line for line in band[:end] if line.left >= gutter]
        ordered += [line for part in (across, left, right) for line in reading_order(part, depth + 1)]
        across = band[end:]
    return ordered + (reading_order(across, depth + 1) if ordered else _merge_rows(across))


def _end_of_columns(band: list[Line], following: list[Line]) -> int:
    """A heading and a few lines that stand nearer to the text below them than to the band start another layout."""
    if following:
        below = following[0].baseline - band[-1].baseline
        for index in range(len(band) - 1, max(len(band) - 6, 0), -1):
            if band[index].baseline - band[index - 1].baseline > max(2.5 * band[index].size, 1.5 * below):
                return index
    return len(band)


def _find_gutter(lines: list[Line]) -> float | None:
    """The place with the most text wholly to its left and wholly to its right."""
    wordy = (line for line in lines if sum(map(str.isalpha, line.text)) >= 17)  # a table's numbers make no column
    long = [(line.left, line.right, len(line.text)) for line in wordy]

    def balance(x: float) -> int:
        return min(sum(n for _, right, n in long if right <= x), sum(n for left, _, n in long if left >= x))

    starts = Counter(round(left) - 3 for left, _, _ in long).most_common(12)
    best = max(sorted(x for x, _ in starts), key=balance, default=None)
    return best if best is not None and balance(best) else None


def _merge_rows(lines: list[Line]) -> list[Line]:
    """Formulas and tables are drawn in pieces that share a row."""
    rows: list[list[Line]] = []
    for line in lines:
        main = max(rows[-1][-20:], key=lambda piece: len(piece.text)) if rows else None
        if main and abs(line.baseline - main.baseline) < 0.55 * min(max(line.size, main.size), 1.5 * main.size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [
        part[0] if len(part) == 1 else Line(sorted((w for piece in part for w in piece.words), key=_LEFT), part[0].page)
        for row in rows
        for part in _side_by_side(row)
    ]


def _side_by_side(row: list[Line]) -> list[list[Line]]:
    """Text in the margin only happens to be level with the running text."""
    parts: list[list[Line]] = []
    for piece in sorted(row, key=lambda piece: piece.left):
        last = max(parts[-1], key=lambda other: other.right) if parts else None
        is_words = last and all(sum(map(str.isalpha, line.text)) > 5 and line.is_wordy for line in (last, piece))
        if last is None or (is_words and piece.left - last.right > 1.2 * min(piece.size, last.size)):
            parts.append([piece])
        else:
            parts[-1].append(piece)
    return parts
