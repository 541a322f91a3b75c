"""Where a table's columns are, from the gaps that its rows leave in the same places."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import UNKNOWN, Box
from sciread.papers.pdf.tables.sheet import whole

_SECOND_HALF = re.compile(r"[(\[±]|[–-]$|to\b")
_MARKER = re.compile(r"[-–•◦▪■●∙‣]|\(?(\d{1,2}|[a-z]|[ivx]+)[.)]")  # of a list in a cell
_NUMBER = re.compile(r"[-−–+<>]?\.?\d[\d.,]*%?[*†‡]*(\^\w+)?")
_LONE = 0.2  # what a run with no neighbour, such as a group's name, weighs against a cut through it


class Valley(NamedTuple):
    """A stretch that fewer intervals cover than on either side of it. `cover` is their weight."""

    cover: float
    start: float
    end: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def valleys(intervals: Sequence[tuple[float, float, float]]) -> list[Valley]:
    """For intervals with a start, an end and a weight: the clearest first, and of those the widest."""
    edges = sorted(
        [(start, weight) for start, _, weight in intervals] + [(end, -weight) for _, end, weight in intervals]
    )
    found, cover = [], 0.0
    for (place, change), (following, next_change) in pairwise(edges):
        cover += change
        if change < 0 < next_change:
            found.append(Valley(round(cover, 3), place, following))
    return sorted(found, key=lambda valley: (valley.cover, valley.start - valley.end))


class _Gap(NamedTuple):
    first: Line
    second: Line

    def holds(self, x: float) -> bool:
        return self.first.right - 0.5 <= x <= self.second.left + 0.5

    @property
    def ems(self) -> float:
        return (self.second.left - self.first.right) / self.first.size


def find_cuts(rows: list[list[Line]], header_end: float, walls: list[Box]) -> list[float]:
    """The places between columns. Each gap between neighbours needs one, and each should cross few words."""
    gaps = [gap for gap in _gaps(rows) if not any(run.text in ("[", "]", "(", ")", UNKNOWN) for run in gap)]
    paired = {run for gap in gaps for run in gap}
    weights = [
        (run.left, run.right, _LONE if run not in paired else 0.5 if run.baseline < header_end else 1)
        for row in rows
        for run in row
    ]
    cuts = _ruled_cuts(gaps, walls)
    ruled = set(cuts)
    open_gaps = [gap for gap in gaps if not any(map(gap.holds, cuts))]
    is_grid = len(ruled) > 1 and len(open_gaps) < 0.15 * len(gaps)
    for valley in valleys(weights):
        parted = [gap for gap in open_gaps if gap.holds(valley.middle)]
        support = sum(min(gap.ems, 1) for gap in parted)
        is_headed = _is_headed(parted, header_end) or valley.middle < rows[0][0].left  # beside an empty corner
        if parted and support > (0.5 * valley.cover + 0.7) and (not is_grid or is_headed):
            cuts.append(valley.middle)
            open_gaps = [gap for gap in open_gaps if not gap.holds(valley.middle)]
    for cut in sorted(set(cuts) - ruled, key=lambda cut: sum(gap.holds(cut) for gap in gaps)):
        others = [other for other in cuts if other != cut]
        needy = [gap for gap in gaps if gap.holds(cut) and not any(map(gap.holds, others))]
        halves = sum(bool(_SECOND_HALF.match(gap.second.text) or _MARKER.fullmatch(gap.first.text)) for gap in needy)
        if not needy or (not _is_headed(needy, header_end) and halves > 0.6 * len(needy)):
            cuts = others
    return sorted(cuts)


def _is_headed(gaps: list[_Gap], header_end: float) -> bool:
    return any(gap.first.baseline < header_end for gap in gaps)


def _gaps(rows: list[list[Line]]) -> Iterator[_Gap]:
    """Each run with the next to its right. Cells that are centred in their row may be half a line apart."""
    for index, row in enumerate(rows):
        level = [
            run
            for other in rows[max(index - 2, 0) : index + 3]
            for run in other
            if abs(run.baseline - row[0].baseline) < 0.75 * run.size
        ]
        level.sort(key=lambda run: run.left)
        lefts = [run.left for run in level]
        for run in row:
            place = bisect(lefts, max(run.right - 0.5, run.left))
            if place < len(level):
                yield _Gap(run, level[place])


def _ruled_cuts(gaps: list[_Gap], walls: list[Box]) -> list[float]:
    cuts: list[float] = []
    inner = min((gap.first.right for gap in gaps), default=0), max((gap.second.left for gap in gaps), default=0)
    for wall in sorted(wall for wall in walls if inner[0] - 1 < wall.left < inner[1] + 1):
        if cuts and wall.left - cuts[-1] < 4:
            continue
        if any(wall.top < gap.first.baseline < wall.bottom + 1 and gap.holds(wall.left) for gap in gaps):
            cuts.append(wall.left)
    return cuts


def split_at_cuts(rows: list[list[Line]], cuts: list[float]) -> list[list[Line]]:
    """The rows with one run a cell. Where columns are tight, two cells may be no further apart than two words."""
    lefts = Counter(round(run.left) for row in rows for run in row)
    rights = Counter(round(run.right) for row in rows for run in row)

    def places(run: Line) -> Iterator[int]:
        for index, (first, second) in enumerate(pairwise(run.words), 1):
            if any(first.right - 0.6 * run.size < cut < second.left + 0.6 * run.size for cut in cuts):
                is_aligned = lefts[round(second.left)] > 1 or rights[round(first.right)] > 2
                is_numbers = _NUMBER.fullmatch(first.text.strip("()[]")) and _NUMBER.fullmatch(second.text)
                is_jump = run.gaps[index - 1] > max(0.36, 1.25 * min(run.gaps)) or len(run.words) == 2
                is_jump |= index == 1 and bool(_MARKER.fullmatch(first.text))
                if is_numbers or (is_aligned and is_jump and not second.text[0].islower()):
                    yield index

    def crosses(run: Line) -> bool:
        return bisect(cuts, run.left) != bisect(cuts, run.right)

    def joined(row: list[Line]) -> list[Line]:
        """The runs of a row, with those that share a column made one."""
        groups = groupby(row, lambda run: run if crosses(run) else bisect(cuts, run.left))
        return [runs[0] if len(runs := list(group)) == 1 else whole(runs) for _, group in groups]

    return [
        joined([part for run in row for part in (run.split(places(run)) if crosses(run) else [run])]) for row in rows
    ]


def column_spans(rows: list[list[Line]], cuts: list[float]) -> tuple[dict[Line, range], list[tuple[float, float]]]:
    """The columns that each run lies in, and how far the text of each column reaches."""
    own: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for run in (run for row in rows for run in row):
        if (column := bisect(cuts, run.left + 0.5)) == bisect(cuts, run.right - 0.5):
            own[column].append(run)
    limits = [min(row[0].left for row in rows), *cuts, max(row[-1].right for row in rows)]
    extents = [
        (min((run.left for run in runs), default=left), max((run.right for run in runs), default=right))
        for runs, (left, right) in zip(own, pairwise(limits), strict=True)
    ]
    spans: dict[Line, range] = {}
    for row in rows:
        homes = [bisect(cuts, (run.left + run.right) / 2) for run in row]
        for index, (run, home) in enumerate(zip(row, homes, strict=True)):
            lowest = spans[row[index - 1]].stop if index else 0
            highest = homes[index + 1] - 1 if index + 1 < len(row) else len(cuts)
            met = [
                column
                for column in range(bisect(cuts, run.left), bisect(cuts, run.right) + 1)
                if lowest <= column <= highest
                and min(run.right, extents[column][1]) - max(run.left, extents[column][0]) > 0
            ]
            spans[run] = range(met[0], met[-1] + 1) if met else range(home, home + 1)
    return spans, extents
