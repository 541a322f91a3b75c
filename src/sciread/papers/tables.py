"""From a table's cells, as any format gives them, to the rows of a Table."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, repeat, zip_longest
from math import inf
from typing import NamedTuple

from sciread.errors import SciReadError
from sciread.records import Table

MAX_COLUMNS = 200
LINE_BREAK = "\ufdd0"  # in a cell; no text has this character
PICTURE = "[picture]"
STACKED = "has a cell with several values, whose rows could not be told apart"
# A few bytes of spans could otherwise ask for gigabytes.
_MOST_GROWTH = 50
_MOST_HEADER_ROWS = 4
# "12.5 (3.1)", "<0.001" and "−2 to 4" are values; "6 months" and "n = 30" may be headings.
_VALUE = re.compile(r"[^\w]{0,3}\d(?:[^^A-Za-z]|\^\w{0,3}|to\b|[eE][-−+]?\d|x\b)*+")


class TableTooLargeError(SciReadError):
    def __init__(self) -> None:
        super().__init__(
            f"a table's spans and empty cells make it more than the limit of {_MOST_GROWTH} times its size"
        )


class Spanned(str):
    """A cell's text in a further column that the cell covers, as opposed to an equal value of that column's own."""

    __slots__ = ()


class SourceCell(NamedTuple):
    """A cell as a file marks it up: its text, and how many columns and rows it covers."""

    text: str
    columns: int = 1
    rows: int = 1


def spread(rows: Iterable[Iterable[SourceCell]]) -> list[list[str]]:
    """Rows in which a spanning cell's text stands in every place that the cell covers."""
    grid, hanging, given = [], dict[int, tuple[str, int]](), [list(cells) for cells in rows]
    room = MAX_COLUMNS + _MOST_GROWTH * sum(len(cell.text) + 4 for cells in given for cell in cells)
    for cells in given:
        placed, column = hanging, 0
        for cell in cells:
            while column in placed:
                column += 1
            for further in range(max(1, min(cell.columns, MAX_COLUMNS - column))):
                placed.setdefault(column, (Spanned(cell.text) if further else cell.text, cell.rows))
                column += 1
        grid.append([placed[place][0] if place in placed else "" for place in range(max(placed, default=-1) + 1)])
        if (room := room - len(grid[-1]) - sum(map(len, grid[-1]))) < 0:
            raise TableTooLargeError
        hanging = {place: (text, left - 1) for place, (text, left) in placed.items() if left > 1}
    return grid


def mended(head: list[list[SourceCell]]) -> list[list[SourceCell]]:
    """Two rows of headings, without the slips of markup that would put a column under its neighbour's heading.

    A span of 0 takes its share of the columns that are left, and subheadings go under the headings that span them.
    """
    if len(head) != 2:
        return head
    top, below = head
    if open_spans := sum(not cell.columns for cell in top):
        share, rest = divmod(len(spread(head)[1]) - sum(cell.columns for cell in top), open_spans)
        top = top if rest or share < 1 else [cell._replace(columns=cell.columns or share) for cell in top]
    spanned = sum(cell.columns for cell in top if cell.columns > 1 and cell.rows == 1)
    if len(below) == spanned and all(cell.columns == 1 and cell.text for cell in below):
        subheadings = iter(below)
        below = [
            next(subheadings) if cell.columns > 1 else SourceCell("")
            for cell in top
            if cell.rows == 1
            for _ in range(cell.columns)
        ]
    return [top, below]


def make_table(head: Sequence[Sequence[str]], body: Sequence[Sequence[str]], indents: Sequence[int] = ()) -> Table:
    """A table with rows of one length and no empty row, or empty column at either side.

    `head` has the rows that are marked as headers. `indents` says, in any unit, how far each row of `body` is set in.
    """
    warnings: list[str] = []
    given = zip(body, chain(indents, repeat(0)), strict=False)
    parted = [(row, indent + deeper) for whole, indent in given for row, deeper in _unstacked(whole, warnings)]
    filled = [(list(map(_one_line, row)), at) for row, at in [*zip(head, repeat(0)), *parted] if any(row)]
    rows, indents = [row for row, _ in filled], [indent for _, indent in filled]
    if any(PICTURE in cell for row in rows for cell in row):
        warnings.append(f"has cells with pictures, which are shown as {PICTURE}")
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if rows and len(rows) * used[-1] > _MOST_GROWTH * sum(map(len, rows)):
        raise TableTooLargeError
    rows = [(row + [""] * used[-1])[used[0] : used[-1] + 1] for row in rows]
    count = count_header_rows([[row[column - used[0]] for column in used] for row in rows], sum(map(any, head)))
    levels = [0] * count + row_levels(rows[count:], indents[count:])
    spanned = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if x and isinstance(cell, Spanned)]
    rows, warnings = [list(map(str, row)) for row in rows], list(dict.fromkeys(warnings))
    return Table(rows=rows, header_rows=count, row_levels=levels, spanned=spanned, warnings=warnings)


def _one_line(cell: str) -> str:
    return type(cell)(" ".join(cell.replace(LINE_BREAK, " ").split()))


def _unstacked(row: Sequence[str], warnings: list[str]) -> list[tuple[Sequence[str], int]]:
    """Authors type several rows into one, with line breaks. Each row comes with how much deeper it is set in."""
    cells = [[line.strip() for line in cell.split(LINE_BREAK)] for cell in row]
    lines = [list(filter(None, cell)) for cell in cells]
    stacks = [
        own for own in lines[1:] if sum(bool(_VALUE.fullmatch(line)) and line[0] not in "([±" for line in own) > 1
    ]
    if not stacks or len(names := lines[0]) < 2:
        return [(row, 0)]
    counts = {len(own) for own in lines[1:] if len(own) > 1}
    has_group = counts == {len(names) - 1}
    is_even = counts == {len(names)} and names[0][0].islower() >= names[1][0].islower() and names[1][0] not in "(["
    if {len(cell) for cell, own in zip(cells, lines, strict=True) if len(own) > 1} == {len(cells[0])} and (
        len(cells[0]) > min(counts) or is_even
    ):
        lines, has_group = cells, not any(cell[0] for cell in cells[1:] if len(cell) > 1)  # empty lines keep them level
    elif has_group:
        lines = [names, *(["", *own] if len(own) > 1 else own for own in lines[1:])]
    elif not is_even:
        warnings.append(STACKED)
        return [(row, 0)]
    rows = zip_longest(*lines, fillvalue="")
    return [
        ([type(cell)(line) for cell, line in zip(row, own, strict=True)], has_group and at > 0)
        for at, own in enumerate(rows)
    ]


def row_levels(rows: Sequence[Sequence[str]], indents: Sequence[int]) -> list[int]:
    """How deep each row of a table's body is nested, by its indent and by the rows that only name a group."""
    ranks: list[tuple[float, int]] = []
    for number, (row, indent) in enumerate(zip(rows, indents, strict=True)):
        # A group whose rows are set in ends where they do. Any other lasts until the next group.
        is_open = names_group(row) and number + 1 < len(rows) and rows[number + 1][0] and indents[number + 1] == indent
        ranks.append((indent, 1 if is_open else 2) if row[0] else (inf, 2))  # no heading: it continues the row above
    outer = [number for number in range(len(ranks) - 1) if ranks[number] == ranks[number + 1] and ranks[number][1] == 1]
    for number in outer if len(outer) > 1 else ():  # just one such pair may be a long name on two rows
        ranks[number] = (ranks[number][0], 0)
    levels, parents = [], list[tuple[float, int]]()
    for row, rank in zip(rows, ranks, strict=True):
        while parents and parents[-1] >= rank:
            parents.pop()
        levels.append(len(parents))
        if row[0]:
            parents.append(rank)
    return levels


def names_group(row: Sequence[str]) -> bool:
    """Whether a row has a heading and no values."""
    return len(row) > 1 and bool(row[0]) and set(row) <= {row[0], ""}


def count_header_rows(rows: Sequence[Sequence[str]], marked: int = 0) -> int:
    """How many rows at the top are column headings, given that the first `marked` are marked as such.

    Publishers often mark none, or only the first of two.
    """
    if marked >= len(rows):  # a table is never all headings
        marked = 0
    if len(rows) < 2 or len(rows[0]) < 2:
        return marked
    if not marked and len(rows[0]) == 2 and _is_name_and_value(rows):
        return 0
    count = marked or 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and _continues_header(rows, count):
        count += 1
    return count


def _is_name_and_value(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table of two columns starts straight away with a name and its value or its description."""
    name, value = rows[0]
    return bool(name) and (not value or name == value or _has_values(rows[0]) or len(value.split()) > 6)


def _continues_header(rows: Sequence[Sequence[str]], number: int) -> bool:
    above, row = rows[number - 1], rows[number]
    has_values_below = any(map(_has_values, rows[number + 1 : number + 6]))
    if names_group(row) and row[0] != above[0]:
        return False
    if number == 1 and len({cell for cell in above if cell}) == 1 and above[0]:  # a title across the table
        return not _has_values(row)
    divides = any(above[i] == above[i + 1] != "" and row[i] != row[i + 1] for i in range(1, len(row) - 1))
    if row[0] in ("", above[0]):
        if _has_values(row):  # numbered columns, such as weeks, under a heading that spans them
            return divides and all(cell.isdigit() or not _VALUE.fullmatch(cell) for cell in row[1:])
        return divides or has_values_below
    lacks_headings = (
        divides or not all(above[1:]) or (not above[0] and len(set(row[1:])) < len(row) - 1 and "(" in row[1])
    )
    is_words = not any(map(_VALUE.fullmatch, row[1:])) and max(map(len, row)) < 60
    return lacks_headings and is_words and has_values_below


def _has_values(row: Sequence[str]) -> bool:
    cells = [cell for cell in row[1:] if cell]
    return bool(cells) and 2 * sum(bool(_VALUE.fullmatch(cell)) for cell in cells) >= len(cells)
