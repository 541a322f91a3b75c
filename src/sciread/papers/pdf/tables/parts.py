"""A table that runs over several columns or pages: finding its parts, and putting them together."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sciread.papers.outline import Outline
from sciread.papers.pdf.page import UNKNOWN, Box
from sciread.papers.pdf.tables.cells import is_value
from sciread.papers.pdf.tables.grid import Grid, read_grid
from sciread.papers.pdf.tables.notes import join_notes
from sciread.papers.pdf.tables.regions import DOWN, Region, is_in_line
from sciread.papers.pdf.tables.sheet import Sheet, box_of
from sciread.papers.tables import Spanned, make_table
from sciread.records import Table

Join = Callable[[Iterable[str]], str]

_FEW_LETTERS = 40


class Part(NamedTuple):
    region: Region
    grid: Grid


def onward(box: Box, way: int, here: Sheet, sheets: list[Sheet]) -> Iterator[tuple[Sheet, Box]]:
    """If `box` ends its column: the top of the next column and of the next page. Going up, the last page's foot."""
    edge, page = box.bottom if way == DOWN else box.top, here.page
    beyond = [piece for piece in here.free if piece.box.shared_width(box) > 0 and way * (piece.baseline - edge) > 0]
    room = page.height - edge if way == DOWN else edge
    if room > 0.4 * page.height or sum(len(piece.text) for piece in beyond) > _FEW_LETTERS:
        return
    places = [(here, box.right + 5, page.width)] if way == DOWN and box.right < 0.55 * page.width else []
    places += [
        (sheet, 0, page.width / 2 if box.width < page.width / 2 and way == DOWN else sheet.page.width)
        for sheet in sheets
        if sheet.page.number == page.number + way and sheet.page.turns == page.turns
    ]
    for sheet, left, right in places:
        pieces = [piece for piece in sheet.pieces if left < piece.left < right]
        first = min(pieces, key=lambda piece: way * piece.baseline, default=None)
        if first and first.words[0] not in sheet.taken:
            near = [piece for piece in sheet.pieces if left < piece.left and piece not in sheet.long_lines]
            level = box_of([first, *(piece for piece in near if abs(piece.baseline - first.baseline) < 2 * first.size)])
            y = level.top - 0.6 * first.size if way == DOWN else level.bottom + 0.6 * first.size
            yield sheet, first.box._replace(top=y, bottom=y)


def belongs(part: Part, other: Part) -> bool:
    """Whether a part with no caption has the other's header, or its type and columns."""
    if _same_header(part, other):
        return True
    region, size = part.region, part.region.rows[0][0].size
    is_same_type = any(abs(run.size - size) < 0.2 for row in other.region.rows[-5:] for run in row)
    is_framed_alike = region.is_ruled and abs(region.frame.width - other.region.frame.width) < size
    is_framed_alike |= len(region.rows) > 2 and all(is_in_line(row, other.region.rows) for row in region.rows[:5])
    fewer, more = sorted((part, other), key=lambda each: len(each.grid.cuts))
    is_alike = len(fewer.grid.cuts) >= len(more.grid.cuts) * (0.5 if is_framed_alike else 0.75)
    is_before = region.sheet.page.number < other.region.sheet.page.number
    if not (is_same_type and is_alike) or (not is_framed_alike and (is_before or region.is_ruled)):
        return False
    return _borrowed_cuts(fewer, more) is not None


def _same_header(part: Part, other: Part) -> bool:
    first, second = (_letters(run.text for run in each.region.rows[0]) for each in (part, other))
    return first == second


def _letters(texts: Iterable[str]) -> list[str]:
    return sorted(re.sub(r"\W", "", "".join(texts)))


def _borrowed_cuts(part: Part, lender: Part) -> list[float] | None:
    """The lender's cuts, moved to where the part stands, if they cross hardly any of its cells."""
    frame, other = part.region.frame, lender.region.frame
    runs = [run for row in part.region.rows if len(row) > 1 for run in row]

    def crossed(cuts: list[float]) -> int:
        return sum(any(run.left + 2 < cut < run.right - 2 for cut in cuts) for run in runs)

    shifts = [frame.left - other.left, frame.right - other.right, *([0] if frame.shared_width(other) > 0 else [])]
    cuts = min(([cut + shift for cut in lender.grid.cuts] for shift in shifts), key=crossed)
    is_as_wide = 0.6 < frame.width / max(other.width, 1) < 1.6
    return cuts if runs and is_as_wide and crossed(cuts) <= 0.1 * len(runs) else None


def assemble(parts: list[Part], join: Join, outline: Outline) -> list[Table]:
    """One table, or one for each set of columns where later pages carry other columns."""
    groups: list[list[Part]] = []
    for part in parts:
        if groups and not _has_own_columns(part, groups[-1][0]):
            groups[-1].append(part)
        else:
            groups.append([part])
    for region, _ in parts[1:]:
        region.notes += region.title
    found = []
    for group in groups:
        widest = max(group, key=lambda part: len(part.grid.cuts))
        tables: list[list[Part]] = []
        for part in group:
            has_header = part is group[0] or _same_header(part, group[0])
            cuts = part.grid.cuts if len(part.grid.cuts) == len(widest.grid.cuts) else _borrowed_cuts(part, widest)
            if cuts is not None and not (has_header and cuts is part.grid.cuts):
                part = Part(part.region, read_grid(part.region, join, cuts, has_header))
            if tables and len(part.grid.cuts) == len(tables[-1][0].grid.cuts):
                tables[-1].append(part)
            else:
                tables.append([part])
        found += [_table(parts, join, outline) for parts in tables]
    return found


def _has_own_columns(part: Part, first: Part) -> bool:
    """A table that is too wide repeats its first column beside other headings."""
    rows, others = part.grid.rows, first.grid.rows
    names = {row[0] for row in rows[1:]} & {row[0] for row in others[1:]}
    is_headed = part.grid.header_rows and rows[0][0] == others[0][0] and (rows[0][0] or 2 * len(names) > len(rows))
    return bool(is_headed) and not _same_header(part, first)


def _repeated_rows(first: Grid, grid: Grid) -> int:
    def letters(rows: list[list[str]]) -> list[str]:
        return _letters({cell for row in rows for cell in row})

    most = min(max(first.header_rows, 2) + 1, len(grid.rows), len(first.rows))
    most = min(most, max(first.header_rows, grid.header_rows) or most)
    return next((count for count in range(most, 0, -1) if letters(grid.rows[:count]) == letters(first.rows[:count])), 0)


def _table(parts: list[Part], join: Join, outline: Outline) -> Table:
    first, notes = parts[0].grid, list[str]()
    rows, indents, pages = [], [], []
    for region, grid in parts:
        page, start = region.sheet.page.number, 0 if grid is first else _repeated_rows(first, grid)
        again = (cell for column in zip(*grid.rows[:start], strict=True) for cell in dict.fromkeys(column))
        outline.leave_out(" ".join(cell for cell in again if not isinstance(cell, Spanned)), "repeated", page)
        rows += grid.rows[start:]
        indents += grid.indents[start:]
        pages += [page] * len(grid.rows[start:])
        for note in join_notes(region.notes, region.frame.right, join):
            outline.leave_out(note, "repeated", page) if note in notes else notes.append(note)
    table = make_table(rows[: first.header_rows], rows[first.header_rows :], indents[first.header_rows :])
    table.page, table.row_pages, table.notes = pages[0], pages, notes
    table.warnings = list(
        dict.fromkeys([*(warning for _, grid in parts for warning in grid.warnings), *_doubts(table)])
    )
    return table


def _doubts(table: Table) -> Iterator[str]:
    """What a table that was read rightly hardly ever has."""
    header, body = table.rows[: table.header_rows], table.rows[table.header_rows :]
    for column in range(1, len(table.rows[0])) if header else ():
        if not any(row[column] for row in header) and sum(is_value(row[column]) for row in body) > len(body) / 2:
            yield "has a column of values with no heading"
    if (
        header
        and sum(is_value(cell) and bool(re.search(r"\.\d\d|\(", cell)) for cell in header[0]) >= len(header[0]) / 2
    ):
        yield "has values where its headings should be"
    if any(UNKNOWN in cell and re.search(r"\d", cell) for row in body for cell in row):
        yield f"has values with a sign that is unknown, shown as {UNKNOWN}"
