"""How far a cell reaches beyond its text: over the columns that it heads, and down the rows that it names."""

from collections.abc import Iterable
from itertools import pairwise

from sciread.papers.pdf.page import Box
from sciread.papers.pdf.tables.cells import PrintedCell, is_value, rule_between
from sciread.papers.pdf.tables.sheet import box_of


class Slots:
    """`rows[row][column]` has the cells in that place: none, one, or several that could not be told apart."""

    def __init__(
        self,
        cells: list[PrintedCell],
        cuts: list[float],
        extents: list[tuple[float, float]],
        rules: list[Box],
        walls: list[Box],
        header_end: float,
    ) -> None:
        self._cells, self._extents, self._rules = cells, extents, rules
        self._walls = [[wall for wall in walls if abs(wall.left - cut) < 2] for cut in cuts]
        count = max(cell.rows.stop for cell in cells)
        self.rows: list[list[list[PrintedCell]]] = [[[] for _ in extents] for _ in range(count)]
        for cell in cells:
            for row in cell.rows:
                for column in cell.columns:
                    self.rows[row][column].append(cell)
        self._middles = [self._middle(row) for row in range(count)]
        self.header_rows = sum(middle < header_end for middle in self._middles)

    def _middle(self, row: int) -> float:
        return min((cell for slot in self.rows[row] for cell in slot), key=lambda cell: len(cell.rows)).middle

    def spread(self) -> None:
        for cell in self._cells:
            self._widen(cell, self._walled_columns(cell))
        for cell in self._cells:
            if cell.rows.start < self.header_rows:
                self._widen(cell, self._underlined_columns(cell))
        for row in range(min(self.header_rows, len(self.rows) - 1)):
            self._share_headings(row)
        for row in range(self.header_rows, len(self.rows)):
            self._name_group(row)
        self.has_lost_names = False
        for column in range(len(self._extents)):
            for band in (range(self.header_rows), range(self.header_rows, len(self.rows))):
                starts = [row for row in band if row == band.start or self._is_parted(row, column)]
                for start, stop in pairwise([*starts, band.stop]):
                    self._deepen(column, range(start, stop))

    def _is_free(self, cell: PrintedCell, rows: Iterable[int], columns: range) -> bool:
        return all(self.rows[row][column] in ([], [cell]) for row in rows for column in columns)

    def _cover(self, cell: PrintedCell, rows: range, columns: range) -> bool:
        if not self._is_free(cell, rows, columns):
            return False
        for row in rows:
            for column in columns:
                self.rows[row][column] = [cell]
        cell.rows, cell.columns = rows, columns
        return True

    def _widen(self, cell: PrintedCell, columns: range) -> None:
        if columns and len(columns) > len(cell.columns) and columns.start <= cell.columns.start < columns.stop:
            self._cover(cell, cell.rows, range(columns.start, max(columns.stop, cell.columns.stop)))

    def _walled_columns(self, cell: PrintedCell) -> range:
        """Upright rules that part other rows, but not this one, show a span."""
        y = cell.middle - 0.3 * cell.lines[0].size

        def is_open(cut: int) -> bool:
            walls = self._walls[cut]
            is_long = sum(wall.height for wall in walls) > 0.4 * (self._middles[-1] - self._middles[0])
            return is_long and not any(wall.top < y < wall.bottom for wall in walls)

        start, stop = cell.columns.start, cell.columns.stop
        while start > 0 and is_open(start - 1):
            start -= 1
        while stop < len(self._extents) and is_open(stop - 1):
            stop += 1
        return range(start, stop)

    def _underlined_columns(self, cell: PrintedCell) -> range:
        """A short rule under a heading shows the columns that it stands for."""
        box = box_of(cell.lines)
        below = self._middles[cell.rows.stop] if cell.rows.stop < len(self.rows) else box.bottom
        for rule in self._rules:
            if box.bottom - 1 < rule.top < below and rule.shared_width(box) > 0.5 * box.width:
                under = [
                    column
                    for column, (left, right) in enumerate(self._extents)
                    if rule.shared_width(Box(left, 0, right, 0)) > 0.4 * (right - left)
                ]
                return range(under[0], under[-1] + 1) if 0 < len(under) < len(self._extents) else range(0)
        return range(0)

    def _share_headings(self, row: int) -> None:
        """With no rule to show it, a heading covers the columns that it is centred on, or those to its right."""
        for cell in dict.fromkeys(cell for slot in self.rows[row] for cell in slot):
            is_shown = self._underlined_columns(cell) == cell.columns or self._is_walled_in(cell)
            if cell.rows.stop > min(row + 1, len(self.rows) - 1) or not cell.columns.start or is_shown:
                continue
            box, below = box_of(cell.lines), self.rows[cell.rows.stop]
            start, stop = cell.columns.start, cell.columns.stop
            rows = cell.rows if cell.rows.stop < self.header_rows else range(self.header_rows)
            while start > 1 and below[start - 1] and self._is_free(cell, rows, range(start - 1, start)):
                start -= 1
            while stop < len(below) and below[stop] and self._is_free(cell, rows, range(stop, stop + 1)):
                stop += 1
            is_flush = abs(box.left - self._extents[cell.columns.start][0]) < 1.5
            offsets = {
                range(first, last): abs(self._extents[first][0] + self._extents[last - 1][1] - box.left - box.right) / 2
                for first in range(start, cell.columns.start + 1)
                for last in range(cell.columns.stop, stop + 1)
            }
            # Of the spans that it is well centred on, the widest; a last row of headings has few spans.
            most = min(
                1.5 * cell.lines[0].size, min(offsets.values()) + cell.lines[0].size * (1 if rows is cell.rows else 0.1)
            )
            if is_flush:
                self._widen(cell, range(cell.columns.start, stop))
            else:
                self._widen(cell, max((span for span in offsets if offsets[span] <= most), key=len, default=range(0)))

    def _is_walled_in(self, cell: PrintedCell) -> bool:
        y, sides = cell.middle - 0.3 * cell.lines[0].size, self._walls[cell.columns.start - 1 : cell.columns.stop]
        return all(any(wall.top < y < wall.bottom for wall in walls) for walls in sides)

    def _name_group(self, row: int) -> None:
        """Words that stand alone in the middle of a row name the group below them."""
        cells = list(dict.fromkeys(cell for slot in self.rows[row] for cell in slot))
        if len(cells) == 1 and len(cells[0].rows) == 1 and not is_value(cells[0].lines[0].text):
            box, count = box_of(cells[0].lines), len(self._extents)
            off_centre = abs(box.left + box.right - self._extents[0][0] - self._extents[-1][1]) / 2
            if (len(cells[0].columns) > 1 and not cells[0].columns.start) or (count > 2 and off_centre < box.height):
                self._cover(cells[0], cells[0].rows, range(count))

    def _is_ruled(self, row: int, column: int) -> bool:
        """Whether a rule runs above this place."""
        lift = 0.3 * self._cells[0].lines[0].size
        return rule_between(
            self._middles[row - 1] - lift, self._middles[row] - lift, *self._extents[column], self._rules
        )

    def _is_parted(self, row: int, column: int) -> bool:
        """Whether no cell reaches from the row above into this one: a rule, a group's name or a new name is there."""
        above, this = self.rows[row - 1], self.rows[row]
        is_group = any(own[0] and all(slot in ([], own[0]) for slot in own) for own in (above, this))
        is_new = column == 1 and above[0] != this[0] and self._has_names(1)
        return self._is_ruled(row, column) or (row > self.header_rows and (is_group or is_new))

    def _has_names(self, column: int) -> bool:
        """Whether this is the first column, or a second that further words follow."""
        texts = [cell.lines[0].text for row in self.rows[self.header_rows :] for slot in row[1:3] for cell in slot]
        return not column or (column == 1 < len(self._extents) - 2 and 4 * sum(map(is_value, texts)) < len(texts))

    def _deepen(self, column: int, rows: range) -> None:
        """Spread a column's cells over these rows, if each is level with the middle or the top of its share."""
        cells = list(dict.fromkeys(cell for row in rows for cell in self.rows[row][column]))
        if not cells or all(self.rows[row][column] for row in rows):
            return
        is_name = (
            rows.start >= self.header_rows and self._has_names(column) and all(len(cell.columns) == 1 for cell in cells)
        )
        # Rules that part the rows in other columns, but not in this one, show a span.
        is_open = all(any(self._is_ruled(row, other) for other in range(len(self._extents))) for row in rows[1:])
        starts, size = [rows.start], cells[0].lines[0].size
        for cell in cells:
            mirrored = 2 * cell.middle - self._middles[min(starts[-1], rows.stop - 1)]
            last = min(rows, key=lambda row: abs(self._middles[row] - mirrored))
            starts.append(last + 1 if abs(self._middles[last] - mirrored) < 1.2 * size and last >= starts[-1] else -1)
        may_be_at_foot = len(cells) > 1 and starts[-2] == rows.stop - 1 and all(len(cell.rows) == 1 for cell in cells)
        is_centred = starts[-1] == rows.stop and min(starts) >= 0 and not may_be_at_foot
        if cells[0].rows.start == rows.start and not (is_centred and any(len(cell.rows) > 1 for cell in cells)):
            is_centred, starts = False, [*(cell.rows.start for cell in cells), rows.stop]
        elif len(cells) == 1 and (is_open or is_name):
            starts = [rows.start, rows.stop]
        elif not is_centred:
            self.has_lost_names |= is_name and not column
            return
        if is_name or is_open or (is_centred and len(cells) == 1 and column == len(self._extents) - 1):
            for cell, (start, stop) in zip(cells, pairwise(starts), strict=True):
                self._cover(cell, range(min(start, cell.rows.start), max(stop, cell.rows.stop)), cell.columns)
