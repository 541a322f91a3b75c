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
        for row in range(self.header_rows - 1):
            self._share_headings(row)
        for row in range(self.header_rows, len(self.rows)):
            self._name_group(row)
        for cell in self._cells:
            self._deepen_to_rules(cell)
        for column in range(min(2, len(self._extents) - 2) if len(self._extents) > 2 else len(self._extents) - 1):
            self._carry_names(column)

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
            if (
                cell.rows.stop >= self.header_rows
                or not cell.columns.start
                or self._underlined_columns(cell) == cell.columns
            ):
                continue
            if self._is_walled_in(cell):
                continue
            box, below = box_of(cell.lines), self.rows[cell.rows.stop]
            start, stop = cell.columns.start, cell.columns.stop
            while start > 1 and below[start - 1] and self._is_free(cell, cell.rows, range(start - 1, start)):
                start -= 1
            while stop < len(below) and below[stop] and self._is_free(cell, cell.rows, range(stop, stop + 1)):
                stop += 1
            is_flush = abs(box.left - self._extents[cell.columns.start][0]) < 1.5
            centred = [
                range(first, last)
                for first in range(start, cell.columns.start + 1)
                for last in range(cell.columns.stop, stop + 1)
                if abs(self._extents[first][0] + self._extents[last - 1][1] - box.left - box.right)
                < 3 * cell.lines[0].size
                and not self._takes_neighbours(row, cell, first, last)
            ]
            if is_flush and self._is_flush_left(cell.columns.start):
                self._widen(cell, range(cell.columns.start, stop))
            elif centred:
                self._widen(cell, max(centred, key=len))

    def _is_walled_in(self, cell: PrintedCell) -> bool:
        y, sides = cell.middle - 0.3 * cell.lines[0].size, self._walls[cell.columns.start - 1 : cell.columns.stop]
        return all(any(wall.top < y < wall.bottom for wall in walls) for walls in sides)

    def _is_flush_left(self, column: int) -> bool:
        cells = [cell for row in self.rows[: self.header_rows] for cell in row[column]]
        return all(abs(cell.lines[0].left - self._extents[column][0]) < 1.5 for cell in cells)

    def _takes_neighbours(self, row: int, cell: PrintedCell, first: int, last: int) -> bool:
        """Whether the last of these columns is nearer to the next heading than to this one."""
        following = next((slot[0] for slot in self.rows[row][last:] if slot), None)
        if following is None or last == cell.columns.stop:
            return False
        middle, own, other = sum(self._extents[last - 1]), box_of(cell.lines), box_of(following.lines)
        return abs(other.left + other.right - middle) < abs(own.left + own.right - middle)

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

    def _deepen_to_rules(self, cell: PrintedCell) -> None:
        """A rule that parts two rows in other columns, but not in this cell's, shows a span."""

        def is_open(row: int) -> bool:
            if not 0 < row < len(self.rows) or self._is_ruled(row, cell.columns.start):
                return False
            ruled = sum(self._is_ruled(row, column) for column in range(len(self._extents)))
            return (
                ruled > (0 if row < self.header_rows else 1 if len(self._extents) > 2 else 0)
                and row != self.header_rows
            )

        while self._is_vacant(cell, cell.rows.start - 1) and is_open(cell.rows.start):
            self._cover(cell, range(cell.rows.start - 1, cell.rows.stop), cell.columns)
        while self._is_vacant(cell, cell.rows.stop) and is_open(cell.rows.stop):
            self._cover(cell, range(cell.rows.start, cell.rows.stop + 1), cell.columns)

    def _is_vacant(self, cell: PrintedCell, row: int) -> bool:
        rows = range(min(row, cell.rows.start), max(row + 1, cell.rows.stop))
        return (
            0 <= row < len(self.rows)
            and self._is_free(cell, [row], cell.columns)
            and self._is_free(cell, rows, cell.columns)
        )

    def _carry_names(self, column: int) -> None:
        """A name in one of the first columns stands for the rows beside it that have none."""
        body = range(self.header_rows, len(self.rows))
        texts = [cell.lines[0].text for row in body for cell in self.rows[row][column + 1]]
        if column and 2 * sum(map(is_value, texts)) > len(texts):
            return
        starts = [row for row in body if row == body.start or self._ends_name(row, column)]
        for start, stop in pairwise([*starts, body.stop]):
            names = list(dict.fromkeys(cell for row in range(start, stop) for cell in self.rows[row][column]))
            names = [name for name in names if name.columns == range(column, column + 1)]
            if names and names[0].rows.start > start:
                self._carry_centred(names, start, stop)
                continue
            for name, following in pairwise([*names, None]) if names else ():
                if name and (name.rows.stop < stop and (not column or not is_value(name.lines[0].text))):
                    self._cover(name, range(name.rows.start, following.rows.start if following else stop), name.columns)

    def _ends_name(self, row: int, column: int) -> bool:
        """Whether no name reaches from the row above into this one."""
        above, this = self.rows[row - 1], self.rows[row]
        is_group = not (above[column + 1] and this[column + 1]) or any(
            slots[column] and slots[column] == slots[column + 1] for slots in (above, this)
        )
        return is_group or self._is_ruled(row, column) or (column > 0 and above[column - 1] != this[column - 1])

    def _carry_centred(self, names: list[PrintedCell], start: int, stop: int) -> None:
        """Each name is level with the middle of its rows. If the sums do not come out, no row is given a name."""
        spans = []
        for name in names:
            if start >= stop:
                return
            mirrored = 2 * name.middle - self._middles[start]
            last = min(range(start, stop), key=lambda row: abs(self._middles[row] - mirrored))
            spans.append(range(start, last + 1))
            start = last + 1
        if len(names) == 1 and abs(start - stop) < 2:
            spans, start = [range(spans[0].start, stop)], stop
        may_be_at_foot = len(names) > 1 and len(spans[-1]) == 1 and all(len(name.rows) == 1 for name in names)
        if start == stop and not may_be_at_foot:
            for name, rows in zip(names, spans, strict=True):
                self._cover(name, rows, name.columns)
