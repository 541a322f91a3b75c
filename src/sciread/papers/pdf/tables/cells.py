"""Which of a table's lines are one cell's wrapped text, and which start the next row."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box

_VALUE = re.compile(r"[-−–+<>≤≥~$€£ ]{0,3}[.·]?\d(?:[^A-Za-z]|\^\w|to\b|[eE][-−+]\d|x\b)*|[-–—✓✗×]|N/?[ARS]")
_OPEN_END = re.compile(r"([^\s\d][-–/]|\d[-–]|[,;±=(&+]|\b(and|or|of|to|in|for|with|the|by|at|per|vs\.?|from|on))$")


@dataclass(eq=False)
class PrintedCell:
    lines: list[Line]
    columns: range
    rows: range = range(0)

    @property
    def middle(self) -> float:
        return (self.lines[0].baseline + self.lines[-1].baseline) / 2


def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text))


def rule_between(upper: float, lower: float, left: float, right: float, rules: list[Box]) -> bool:
    x = (left + right) / 2
    return any(upper < rule.top < lower and rule.left <= x <= rule.right for rule in rules)


class Wrapping:
    """Weighs in turn: rules, the order in which the lines were drawn, and their words."""

    def __init__(
        self,
        rows: list[list[Line]],
        spans: dict[Line, range],
        extents: list[tuple[float, float]],
        rules: list[Box],
        header_end: float,
    ) -> None:
        self._rows, self._spans, self._extents, self._rules, self._header_end = rows, spans, extents, rules, header_end
        self._row_of = {run: row for row in rows for run in row}
        self._drawn = sorted(spans, key=lambda run: run.words[0].order)
        self._turn = {run: turn for turn, run in enumerate(self._drawn)}
        self._above: dict[Line, Line] = {}
        lowest: dict[int, Line] = {}
        for row in rows:
            for run in row:
                if over := [lowest[column] for column in spans[run] if column in lowest]:
                    self._above[run] = max(over, key=lambda line: line.baseline)
                lowest |= dict.fromkeys(spans[run], run)

    def cells(self) -> list[PrintedCell]:
        cell_of: dict[Line, PrintedCell] = {}
        for run in (run for row in self._rows for run in row):
            above = self._above.get(run)
            if above and cell_of[above].lines[-1] is above and self._continues(above, run):
                cell = cell_of[run] = cell_of[above]
                cell.lines.append(run)
                span = self._spans[run]
                cell.columns = range(min(cell.columns.start, span.start), max(cell.columns.stop, span.stop))
            else:
                cell_of[run] = PrintedCell([run], self._spans[run])
        return list(dict.fromkeys(cell_of.values()))

    @cached_property
    def is_ruled(self) -> bool:
        """Whether rules or shading part every row of the body from the next."""
        starts = [row[0] for row in self._rows if row[0].baseline > self._header_end and self._is_full(row)]
        body = [run for run in self._above if self._above[run].baseline > self._header_end]
        parted = {id(self._row_of[run]) for run in body if self._is_ruled_off(self._above[run], run)}
        unparted = [run for run in starts if id(self._row_of[run]) not in parted]
        return len(parted) >= 2 and len(unparted) <= 0.3 * len(parted)

    def _is_full(self, row: list[Line]) -> bool:
        return len(row) > max(1, len(self._extents) / 2)

    def _continues(self, above: Line, run: Line) -> bool:
        step = _step(above, run)
        if self._is_ruled_off(above, run) or above.baseline < self._header_end < run.baseline:
            return False
        follows = self._turn[run] == self._turn[above] + 1
        if run.baseline < self._header_end:
            return self._continues_heading(above, run, follows)
        if self._is_record(run):  # a name may be wrapped, with the values beside its last line
            is_alone = len(self._row_of[above]) == 1 and abs(above.left - run.left) < 1
            return is_alone and run is self._row_of[run][0] and self._reads_on(above, run)
        if self.is_ruled and (follows or not self._is_drawn_by_cell) and (step < 2.6 or not is_value(run.text)):
            return True
        if follows and step < 2.6 and self._is_drawn_within_row(above, run):
            return True
        if step > 1.65 or (self._is_drawn_by_cell and not follows):
            return False
        is_last = self._spans[run].start == len(self._extents) - 1 > is_value(run.text)
        if follows and is_last and len(self._row_of[run]) == 1:
            return True  # no row has its last cell alone
        if follows or self._is_drawn_by_cell:
            return self._reads_on(above, run)
        # In a table drawn a line at a time, a line goes on with the row above if its first cell does.
        first = self._row_of[run][0]
        name = (above, run) if self._spans[first].start > 0 else (self._above.get(first), first)
        return self._reads_on(*name) and not is_value(run.text)

    def _continues_heading(self, above: Line, run: Line, follows: bool) -> bool:
        neighbours = [other for other in self._row_of[run] if self._above.get(other) is above]
        if len(neighbours) > 1 or _step(above, run) > 2.4 or self._spans[run].start == 0 < self._spans[above].start:
            return False
        is_next = self._spans[above] == self._spans[run] and _step(above, run) < 1.5
        return follows or (is_next and (run.text[0].islower() or not self._is_drawn_by_cell))

    def _is_ruled_off(self, above: Line, run: Line) -> bool:
        return rule_between(above.baseline, run.baseline - 0.4 * run.size, run.left, run.right, self._rules)

    def _is_record(self, run: Line) -> bool:
        """Whether the run's line has a name and values of its own, under another line of values."""
        row = self._row_of[run]
        values = [
            other
            for other in row[1:]
            if is_value(other.text) and (above := self._above.get(other)) and is_value(above.text)
            if not _OPEN_END.search(above.text) and above.text.count("(") == above.text.count(")")
        ]
        first, above_first = row[0], self._above.get(row[0])
        is_named = not first.text.startswith(("(", "[", "±")) and not (
            above_first and _OPEN_END.search(above_first.text)
        )
        return is_named and 2 * len(values) >= max(len(row) - 1, 1)

    def _is_drawn_within_row(self, above: Line, run: Line) -> bool:
        """Whether the pen goes back up for the row's next cell, or came up from an earlier cell that is as deep."""
        turn, column = self._turn[run], self._spans[run].start
        for later in self._drawn[turn + 1 : turn + 40]:
            if self._spans[later].start != column:
                if self._spans[later].start > column and later.baseline < run.baseline - 0.3 * run.size:
                    return not self._is_drawn_by_column
                break
        for earlier, following in pairwise(self._drawn[max(turn - 80, 0) : turn][::-1]):
            if self._spans[following].start > self._spans[earlier].start:
                break
            if self._spans[following].start < column and following.baseline > above.baseline + 0.3 * run.size:
                return not self._is_drawn_by_column
        return False

    @cached_property
    def _is_drawn_by_column(self) -> bool:
        returns = sum(self._spans[second].start < self._spans[first].start for first, second in pairwise(self._drawn))
        return returns < 2 and len(self._rows) > 6

    @cached_property
    def _is_drawn_by_cell(self) -> bool:
        """Most programs finish one cell before they start the next. Some draw a line at a time across the table."""
        stacked = any(
            self._above.get(second) is first and third.left > second.right and _step(second, third) < -0.3
            for first, second, third in zip(self._drawn, self._drawn[1:], self._drawn[2:], strict=False)
        )
        return stacked and not self._is_drawn_by_column

    def _is_full_line(self, above: Line, run: Line) -> bool:
        """Whether the run's first word would not have fitted on the line above."""
        span = self._spans[above]
        left, right = self._extents[span.start][0], self._extents[span.stop - 1][1]
        used = above.box.width if abs(above.left + above.right - left - right) < above.size else above.right - left
        return used + run.words[0].right - run.left + 0.25 * run.size > right - left

    def _reads_on(self, above: Line | None, run: Line) -> bool:
        if above is None or above.words[-1].bold != run.words[0].bold:
            return False
        if _OPEN_END.search(above.text) or above.text.count("(") > above.text.count(")"):
            return not is_value(above.text) or above.text[-1] not in "-–" or len(above.text) > 1
        starts_small = run.text[0].islower() and run.words[0].text[:3].islower()
        is_named = self._is_full(self._row_of[above]) and any(is_value(o.text.strip("[]")) for o in self._row_of[run])
        return (starts_small or run.text[0] in "([±") and self._is_full_line(above, run) and not is_named


def _step(above: Line, run: Line) -> float:
    return (run.baseline - above.baseline) / max(above.size, run.size)
