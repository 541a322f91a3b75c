"""How far a table reaches from its caption, and which lines at its foot are notes."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import inf
from statistics import median

from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box, Word, around
from sciread.papers.pdf.tables.captions import Caption
from sciread.papers.pdf.tables.cells import is_value
from sciread.papers.pdf.tables.notes import NOTE_MARK, notes_below
from sciread.papers.pdf.tables.sheet import Sheet, box_of, whole

Row = list[Line]  # the runs of words on one baseline
DOWN, UP = 1, -1

_MOST_WORDS = 6000
_MOST_TOPS = 30


@dataclass
class Region:
    """`title` has the lines between a caption and the table's first rule."""

    sheet: Sheet
    rows: list[Row]
    frame: Box
    is_ruled: bool
    notes: list[Line] = field(default_factory=list)
    title: list[Line] = field(default_factory=list)

    @property
    def words(self) -> Iterator[Word]:
        yield from (word for row in [*self.rows, self.notes, self.title] for line in row for word in line.words)
        yield from self.leaning

    @property
    def leaning(self) -> list[Word]:
        """The headings of narrow columns, which run in another direction."""
        size = self.rows[0][0].size
        reach = self.frame._replace(top=self.frame.top - 2.5 * size)
        return [
            word
            for word in self.sheet.page.leaning
            if reach.holds(word.box) and word.size < 1.3 * size and len(word.text) < 70
        ]


def beside(caption: Caption, sheet: Sheet, others: list[Caption]) -> Region | None:
    """The table next to a narrow caption, whose top rule is level with the caption's first line."""
    box, size = caption.box, caption.lines[0].size
    if box.width > 0.3 * sheet.page.width or _nearest_rule(box, DOWN, sheet, 2 * size):
        return None
    for rule in sheet.long_rules:
        is_level = -1.2 * size < rule.top - box.top < 0.8 * size
        if is_level and 0 < -rule.shared_width(box) < 12 * size and rule.width > 1.3 * box.width:
            start = rule._replace(top=rule.top - 1, bottom=rule.top - 1)
            if region := grow(start, DOWN, sheet, others):
                margin = Box(box.left - 1, box.bottom, box.right + 2 * size, box_of(region.rows[-1]).bottom + 2 * size)
                under = [piece for piece in sheet.free if margin.holds(piece.box) and piece.right < rule.left]
                region.notes += [piece for piece in under if piece.size < sheet.body.size]
                return region
    return None


def uncaptioned_regions(sheet: Sheet, captions: list[Caption]) -> Iterator[Region]:
    """Tables that only their shape shows: full rows between three rules, or names with columns of values."""
    levels: defaultdict[float, list[Box]] = defaultdict(list)
    for piece in sheet.free:
        levels[piece.baseline] += [piece.box] * (piece not in sheet.long_lines)
    rows = [around(boxes) for _, boxes in sorted(levels.items()) if len(boxes) > 1]
    done = 0.0
    for top in [row for row, third in zip(rows, rows[2:], strict=False) if third.top - row.top < 90][:_MOST_TOPS]:
        above = _nearest_rule(top, UP, sheet, 2 * top.height) or top
        start = above._replace(top=above.top - 1, bottom=above.top - 1)
        if top.top > done and (region := grow(start, DOWN, sheet, captions)):
            done = region.frame.bottom
            if _is_surely_table(region, captions):
                yield region


def _is_surely_table(region: Region, captions: list[Caption]) -> bool:
    frame, rows = region.frame, region.rows
    rules = [rule for rule in region.sheet.long_rules if rule.shared_height(frame) > -20]
    borders = sum(rule.shared_width(frame) > 0.9 * max(frame.width, rule.width) for rule in rules)
    columns, full_rows = Counter(map(len, rows)).most_common(1)[0]
    records = sum(row[0].is_wordy and sum(is_value(run.text) for run in row[1:]) > (borders < 2) for row in rows)
    figures = [caption.box for caption in captions if not caption.label]
    is_figure = any(box.shared_width(frame) > 0 and box.shared_height(frame) > -60 for box in figures)
    is_ruled = borders > 2 and columns > 1 and full_rows > max(3, len(rows) / 3) and region.sheet.page.number > 1
    return (is_ruled or records > max(2 - (borders > 1), len(rows) / 2)) and not is_figure


def grow(start: Box, way: int, sheet: Sheet, captions: list[Caption]) -> Region | None:
    """The table that lies straight below or above `start`, if there is one."""
    edge = start.bottom if way == DOWN else start.top
    spoken_for = {word for caption in captions for word in caption.words}
    walls = [line.box for line in [*sheet.prose, *sheet.furniture]] + [caption.box for caption in captions]
    walls += [piece.box for piece in sheet.pieces if piece.words[0] in sheet.taken]
    walls = [wall for wall in walls if not start.holds(wall)]
    pieces = [piece for piece in sheet.free if piece.words[0] not in spoken_for and _beyond(piece.box, edge, way) > 0]
    if not pieces:
        return None
    size = min(pieces, key=lambda piece: _beyond(piece.box, edge, way) - min(piece.box.shared_width(start), 0)).size
    across = _across(start, way, sheet, walls, size)
    ahead = [_beyond(wall, edge, way) for wall in walls if wall.shared_width(across) > size]
    reach = min((distance for distance in ahead if distance > 0), default=inf) - 0.5 * size
    inside = [
        piece
        for piece in pieces
        if _beyond(piece.box, edge, way) < reach and piece.box.shared_width(across) > 0.5 * piece.box.width
    ]
    words = [word for piece in inside for word in piece.words]
    if not words or len(words) > _MOST_WORDS:
        return None
    rows = sheet.rows(words)[::way]
    borders = sorted(
        distance
        for rule in sheet.long_rules
        if rule.shared_width(across) > 0.85 * max(across.width, rule.width)
        and -0.5 * size < (distance := _beyond(rule, edge, way)) < reach + 0.3 * size
    )
    rows = _table_rows(rows, borders, edge, way)
    return _divide(rows[::way], borders, start, way, sheet, across, pieces) if rows else None


def _beyond(box: Box, edge: float, way: int) -> float:
    return way * ((box.top + box.bottom) / 2 - edge)


def _nearest_rule(start: Box, way: int, sheet: Sheet, reach: float) -> Box | None:
    edge = start.bottom if way == DOWN else start.top
    rules = [
        rule for rule in sheet.long_rules if rule.shared_width(start) > 0 and -1 < _beyond(rule, edge, way) < reach
    ]
    return min(rules, key=lambda rule: (_beyond(rule, edge, way), -rule.width), default=None)


def _across(start: Box, way: int, sheet: Sheet, walls: list[Box], size: float) -> Box:
    """The table's left and right ends: those of its rules, or else the nearest running text on either side."""
    edge = start.bottom if way == DOWN else start.top
    ahead = [_beyond(wall, edge, way) for wall in walls if wall.shared_width(start) > 0]
    reach = min([12 * size, *(distance for distance in ahead if distance > 0)])
    if first := _nearest_rule(start, way, sheet, reach):
        further = (_beyond(first, edge, way), reach)
        wider = [
            rule
            for rule in sheet.long_rules
            if further[0] <= _beyond(rule, edge, way) < min(further[1], further[0] + 5 * size)
        ]
        rule = max(
            (rule for rule in wider if rule.shared_width(first) > 0.9 * first.width),
            key=lambda rule: rule.width,
            default=first,
        )
        if rule.width > 8 * size:
            return rule
    band = Box(0, edge - 6 * size, 0, edge + 6 * size)
    level = [box for box in [*walls, *(line.box for line in sheet.long_lines)] if box.shared_height(band) > 0]
    level = [box for box in level if way * (box.top - edge) > -2 * size]
    left = max((box.right for box in level if box.right < start.left), default=0)
    right = min((box.left for box in level if box.left > start.right), default=sheet.page.width)
    return Box(left + 1, edge, right - 1, edge)


def is_tabular(row: Row) -> bool:
    """Whether a row has cells, as opposed to a sentence with a few wide spaces or a note with its mark."""
    if len(row) < 2 or (len(row) == 2 and len(row[0].text) < 3 and len(row[1].words) > 3 and _gap(*row) < 1.3):
        return False
    words = sum(len(run.words) for run in row)
    is_even = max(_gap(first, second) for first, second in pairwise(row)) < 1
    return not (is_even and words > 8 and words > 3.5 * len(row) and all(run.is_wordy for run in row))


def _gap(first: Line, second: Line) -> float:
    return (second.left - first.right) / max(first.size, second.size)


def _step(first: Row, second: Row) -> float:
    return abs(second[0].baseline - first[0].baseline) / max(first[0].size, second[0].size)


def _is_note(row: Row) -> bool:
    return bool(NOTE_MARK.match(row[0].text)) and not is_tabular(row) and len(row[-1].text) > 4


def _table_rows(rows: list[Row], borders: list[float], edge: float, way: int) -> list[Row]:
    """The rows, as they come from the caption, up to the table's far end. Borders cut them into bands."""

    def distance(row: Row) -> float:
        return _beyond(row[0].box, edge, way)

    if min([distance(rows[0]), *borders[:1]]) > 5 * rows[0][0].size:
        return []
    table: list[Row] = []
    waiting: list[Row] = []
    bands = 0
    for number, group in groupby(rows, lambda row: bisect(borders, distance(row))):
        band, before = list(group), (table + waiting)[-1:]
        size = band[0][0].size
        empty = [y for y in borders if before and distance(before[0]) < y < distance(band[0])]
        if table and empty and empty[-1] - empty[0] > 2.2 * size:  # one frame has ended and another begins
            break
        count = sum(map(is_tabular, band))
        has_body = bands > 1 or sum(map(is_tabular, table)) > 2
        # Pictures in the cells leave tall gaps, and so does the end of a table that no rule closes.
        is_own = count and (not has_body or is_in_line(next(filter(is_tabular, band)), table))
        is_closed = number < len(borders) and borders[number] - distance(band[-1]) < (8 if is_own else 4) * size
        is_closed &= all(_step(*pair) < (16 if is_own else 7) for pair in pairwise(before + band))
        if has_body and way == DOWN and _is_note(band[0]):
            break
        if not is_closed:
            band = _open_end(waiting + band, table)
            cells = [row for row in band if is_tabular(row)]
            is_sure = any(map(is_tabular, band[:3])) and (len(cells) > 1 or is_in_line(cells[0], table))
            table += band if is_sure or not has_body else []
            break
        waiting += band
        if count or (table and not has_body) or (table and _is_rest_of_cells(band, table)):
            table, waiting, bands = table + waiting, [], bands + bool(count)
    if not table and len(waiting) > 1 and len(borders) > 1 and borders[0] < distance(waiting[0]):
        return waiting  # one column, between rules
    return table if any(map(is_tabular, table)) else []


def is_in_line(row: Row, table: list[Row]) -> bool:
    """Whether each run is flush or centred with one above it, as in a last row that only shading sets off."""
    above = [run for other in table[-8:] + table[:4] for run in other if abs(run.size - row[0].size) < 0.2]

    def offset(run: Line, other: Line) -> float:
        left, right = run.left - other.left, run.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2)

    return all(any(offset(run, other) < 0.7 * run.size for other in above) for run in row[1:])


def _second_column(rows: list[Row]) -> float:
    return median([row[1].left for row in rows if is_tabular(row)] or [inf])


def _is_wide(row: Row, table: list[Row]) -> bool:
    """Whether a line starts under the first column and runs on under the next, as a note does."""
    return not is_tabular(row) and row[0].left < _second_column(table) - row[0].size < row[-1].right - row[0].size


def _is_rest_of_cells(band: list[Row], table: list[Row]) -> bool:
    return all(row[0].left > _second_column(table) - row[0].size for row in band)


def _open_end(band: list[Row], table: list[Row]) -> list[Row]:
    """The rows of a table that no rule closes. It ends at a gap, at other type, or where the cells stop."""
    kept: list[Row] = []
    end = 0
    for row in band:
        before = table + kept
        cells = [other for other in before[-30:] if is_tabular(other)]
        if cells:
            usual = median([_step(*pair) for pair in pairwise(before[-12:])] or [2])
            step, size = _step(before[-1], row), max(run.size for run in row)
            is_other_type = not any(abs(size - run.size) < 0.08 * size for other in cells[-4:] for run in other)
            if (
                step > max(3, 1.7 * usual)
                or (is_other_type and len(cells) > 3 and len(whole(row).text) > 5)
                or _is_note(row)
            ):
                break
        elif len(kept) > 4:
            break
        kept.append(row)
        if is_tabular(row):
            end = len(kept)
        elif cells and end == len(kept) - 1 and step < 1.45 and not _is_wide(row, cells):
            end += row[0].text[0].islower() or _is_rest_of_cells([row], cells)
    return kept[:end]


def _divide(
    rows: list[Row], borders: list[float], start: Box, way: int, sheet: Sheet, across: Box, pieces: list[Line]
) -> Region | None:
    """Part the rows, now from the top down, into the rest of the caption, the table and its notes."""
    title: list[Line] = []
    above = [row for row in rows if way == DOWN and borders and row[0].box.bottom < start.bottom + borders[0]]
    if not any(map(is_tabular, above)) and len(above) < len(rows):
        title, rows = [run for row in above for run in row], rows[len(above) :]
    last = max((index for index, row in enumerate(rows) if is_tabular(row)), default=len(rows))
    end = next(
        (index for index, row in enumerate(rows[last + 1 :], last + 1) if _is_note(row) or _is_wide(row, rows)),
        len(rows),
    )
    rows, notes = rows[:end], list(map(whole, rows[end:]))
    if not rows:
        return None
    text = box_of(run for row in rows for run in row)
    frame = around([text, across._replace(top=text.top, bottom=text.top)]) if borders else text
    if way == DOWN:
        notes += notes_below(notes[-1] if notes else rows[-1][0], bool(notes), frame, pieces, sheet)
    else:  # all that stands between the table and its caption
        under = [
            p for p in pieces if p.box.top > text.bottom and max(p.box.shared_width(box) for box in (frame, start)) > 0
        ]
        notes = list(map(whole, sheet.rows(word for piece in under for word in piece.words)))
    return Region(sheet, rows, frame, bool(borders), notes, title)
