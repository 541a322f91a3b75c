"""From the words in a table's region to its rows of cells."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf

from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box
from sciread.papers.pdf.tables.cells import PrintedCell, Wrapping, is_value
from sciread.papers.pdf.tables.columns import column_spans, find_cuts, split_at_cuts, valleys
from sciread.papers.pdf.tables.regions import Region, Row, is_tabular
from sciread.papers.pdf.tables.spans import Slots
from sciread.papers.tables import STACKED, Spanned

_MOST_HEADER_LINES = 12


@dataclass
class Grid:
    """`header_rows` is 0 where no rule ends the header. `cuts` are the places between the columns."""

    rows: list[list[str]]
    header_rows: int
    indents: list[int]
    cuts: list[float]
    warnings: list[str]


def read_grid(
    region: Region, join: Callable[[Iterable[str]], str], cuts: list[float] | None = None, has_header: bool = True
) -> Grid:
    """A later part of a table may have the `cuts` of another part, and no header."""
    frame, sheet = region.frame, region.sheet
    size = region.rows[0][0].size
    reach = Box(frame.left - size, frame.top - 2 * size, frame.right + size, frame.bottom + 2 * size)
    rules = [rule for rule in sheet.level_rules if rule.shared_width(frame) > 0 and reach.top < rule.top < reach.bottom]
    walls = [
        wall for wall in sheet.upright_rules if wall.shared_height(frame) > 0 and reach.left < wall.left < reach.right
    ]
    words = (word for row in region.rows for run in row for word in run.words)
    rows = sheet.rows([*region.leaning, *words]) if region.leaning else region.rows
    ruled_end = _header_end(rows, rules, frame) if has_header else -inf
    header_end = ruled_end if ruled_end is not None else _unruled_header_end(rows)
    cuts = find_cuts(rows, header_end, walls) if cuts is None else cuts
    rows = split_at_cuts(rows, cuts)
    spans, extents = column_spans(rows, cuts)
    wrapping = Wrapping(rows, spans, extents, rules, header_end)
    cells = wrapping.cells()
    _number_rows(cells, rules, wrapping.is_ruled, header_end)
    slots = Slots(cells, cuts, extents, rules, walls, header_end)
    slots.spread()
    texts = [[join(line.text for cell in slot for line in cell.lines) for slot in row] for row in slots.rows]
    for row, own in zip(slots.rows, texts, strict=True):
        own[1:] = [
            Spanned(text) if slot and slot == left else text
            for left, slot, text in zip(row, row[1:], own[1:], strict=False)
        ]
    header_rows = slots.header_rows if ruled_end is not None else 0
    is_merged = any(len(slot) > 1 for row in slots.rows[header_rows:] for slot in row)
    has_picture = any(frame.holds(picture) and picture.width < frame.width / 2 for picture in sheet.page.pictures)
    doubts = {
        STACKED: is_merged,
        "has names whose rows could not be told": slots.has_lost_names,
        "has cells with pictures, which are not read": has_picture,
    }
    return Grid(texts, header_rows, _indents(slots), cuts, [doubt for doubt, holds in doubts.items() if holds])


def _has_values(row: Row) -> bool:
    return len(row) > 1 and 2 * sum(is_value(run.text) and not run.text.isdigit() for run in row[1:]) > len(row) - 1


def _header_end(rows: list[Row], rules: list[Box], frame: Box) -> float | None:
    """The first rule across the table that has headings above it."""
    for count, (above, below) in enumerate(pairwise(rows[: _MOST_HEADER_LINES + 1]), 1):
        between = [rule for rule in rules if above[0].baseline < rule.top < below[0].baseline - 0.4 * below[0].size]
        covered = [
            sum(rule.shared_width(frame) for rule in level) for _, level in groupby(between, lambda rule: rule.top)
        ]
        starts_left = any(rule.left < frame.left + below[0].size for rule in between)
        if starts_left and max(covered) > 0.8 * frame.width and any(len(row) > 1 for row in rows[:count]):
            return between[0].top if sum(map(_has_values, rows[:count])) < min(count, 2) + (count == 1) else None
    return None


def _unruled_header_end(rows: list[Row]) -> float:
    """Under the first line with cells, and under those after it that are in the same bold type or have no name."""
    count = next((index for index, row in enumerate(rows) if is_tabular(row)), 0) + 1
    left = min(row[0].left for row in rows)
    while count < min(len(rows) - 1, 6) and not _has_values(row := rows[count]):
        is_bold = len(row) > 1 and all(run.bold for run in row)
        if not (is_bold or row[0].left > left + 4 * row[0].size or rows[count - 1][0].left > left + 4 * row[0].size):
            break
        count += 1
    return rows[count - 1][0].baseline + 0.3 * rows[0][0].size


def _stacked(cells: list[PrintedCell]) -> Iterator[tuple[PrintedCell, PrintedCell]]:
    lowest: dict[int, PrintedCell] = {}
    for cell in cells:
        yield from ((above, cell) for above in dict.fromkeys(lowest[c] for c in cell.columns if c in lowest))
        lowest |= dict.fromkeys(cell.columns, cell)


def _number_rows(cells: list[PrintedCell], rules: list[Box], is_ruled: bool, header_end: float) -> None:
    """Cut between the cells that stand one above another, where the cut crosses the fewest others."""
    size = cells[0].lines[0].size
    pairs = [(above, below) for above, below in _stacked(cells) if above.lines[-1].baseline < below.lines[0].baseline]
    depth = 0.48 * size  # lines that are less than an em apart share a row, so a cell centred between two meets both
    tops = {cell: cell.lines[0].baseline - depth for cell in cells}
    bottoms = {cell: cell.lines[-1].baseline + depth for cell in cells}
    for above, below in pairs:
        middle = (above.lines[-1].baseline + below.lines[0].baseline) / 2
        bottoms[above], tops[below] = min(bottoms[above], middle - 0.1), max(tops[below], middle + 0.1)
    levels = sorted({rule.top + 0.3 * size for rule in rules})  # baselines lie below the middle of their text
    cuts = []
    for valley in valleys([(tops[cell], bottoms[cell], 1) for cell in cells]):
        parted = {pair for pair in pairs if bottoms[pair[0]] <= valley.middle <= tops[pair[1]]}
        has_rule = bisect(levels, valley.start - depth) < bisect(levels, valley.end + depth)
        is_clear = not valley.cover and (has_rule or not (is_ruled or valley.end < header_end))
        if is_clear or (parted and (has_rule or len(parted) >= valley.cover or valley.end < header_end + size)):
            cuts.append(valley.middle)
            pairs = [pair for pair in pairs if pair not in parted]
    cuts.sort()
    places = {cell: sorted((bisect(cuts, tops[cell]), bisect(cuts, bottoms[cell]))) for cell in cells}
    used = sorted({row for ends in places.values() for row in ends})
    for cell, (first, last) in places.items():
        cell.rows = range(bisect(used, first) - 1, bisect(used, last))


def _indents(slots: Slots) -> list[int]:
    """How many steps each row's name is set in. Names that are centred or set to the right have no indents."""
    names: list[Line | None] = [row[0][0].lines[0] if row[0] else None for row in slots.rows]
    body = [
        name
        for name, row in list(zip(names, slots.rows, strict=True))[slots.header_rows :]
        if name and len(row[0][0].columns) == 1
    ]
    stops: list[float] = []
    for name in sorted(body, key=lambda name: name.left):
        if not stops or name.left - stops[-1] > 0.3 * name.size:
            stops.append(name.left)
    middles, rights = {round((name.left + name.right) / 4) for name in body}, {round(name.right / 2) for name in body}
    if len(stops) > 5 or min(len(middles), len(rights)) <= min(2, len(stops)):
        return [0] * len(names)
    return [max(bisect(stops, name.left) - 1, 0) if name in body and name else 0 for name in names]
