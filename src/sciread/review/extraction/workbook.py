"""Reading a review's workbook, which a reviewer may have sorted, rearranged and saved in another program.

A hidden sheet has the rows as sciread wrote them. The visible sheets are read only for what the reviewer changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sciread.errors import InputError
from sciread.review.extraction.layout import (
    CHECKS_SHEET,
    DATA_SHEET,
    ENTRIES,
    NUMBER,
    TABLE_SHEET,
    headings,
    join_packed,
    plain,
)
from sciread.review.extraction.records import Cell, Review, Row
from sciread.review.extraction.stored import unpack
from sciread.runtime.inputs import StrPath
from sciread.sheets.cells import NumberedCells, cell_text
from sciread.sheets.header import SEARCHED_ROWS
from sciread.sheets.xlsx_reader import xlsx_sheets

NOT_OURS = "this is not a table that sciread extract wrote"
_CHECKS_HEADER = ("source", "column", "verdict", "correction")


@dataclass(frozen=True, slots=True)
class _Line:
    place: str
    values: dict[str, str]  # by plain heading

    def entries(self) -> dict[str, str]:
        return {part: self.values[part] for part in ENTRIES if part in self.values}


def workbook_rows(path: StrPath) -> Iterator[Review]:
    """Yield a review of each row, with the reviewer's entries."""
    stored: list[tuple[str, str]] = []
    table: list[_Line] = []
    checks: dict[str, list[_Line]] = {}
    for name, rows in xlsx_sheets(path, hidden=True):
        if name == DATA_SHEET:
            stored = [(cell_text(cells[0]), join_packed(cells[1:])) for _, cells in islice(rows, 1, None)]
        elif plain(name) == plain(TABLE_SHEET):
            table = _lines(name, rows, ["source"]) or []
        elif (lines := _lines(name, rows, _CHECKS_HEADER, kept=(NUMBER, "answer", "comment"))) is not None:
            checks[plain(name)] = lines
        elif plain(name) == plain(CHECKS_SHEET):
            raise InputError(path, f"the columns {', '.join(_CHECKS_HEADER)} must keep their names", f'sheet "{name}"')
    if not stored:
        raise InputError(path, f'{NOT_OURS}, or its hidden sheet "{DATA_SHEET}" was deleted')
    if plain(CHECKS_SHEET) not in checks and len(checks) > 1:
        raise InputError(path, f'several sheets have verdicts; call the one that counts "{CHECKS_SHEET}"')
    sources = [source for source, _ in stored]
    check_lines = _by_paper(checks.get(plain(CHECKS_SHEET), next(iter(checks.values()), [])), sources, path)
    table_lines = _by_paper(table, sources, path)
    for index, (_, packed) in enumerate(stored):
        one = unpack(packed, path, f'sheet "{DATA_SHEET}", row {index + 2}')
        _enter(one.rows[0], headings(one.form), table_lines[index], check_lines[index], path)
        yield one


def _lines(
    sheet: str, rows: Iterator[NumberedCells], required: Sequence[str], kept: Sequence[str] | None = None
) -> list[_Line] | None:
    """Return the rows below the first that has all the required headings, or None if none has."""
    for _, cells in islice(rows, SEARCHED_ROWS):
        header = [plain(cell_text(cell)) for cell in cells]
        if set(required) <= set(header):
            wanted = header if kept is None else [*required, *kept]
            places = {name: header.index(name) for name in wanted if name in header}
            return [
                _Line(
                    f'sheet "{sheet}", row {number}',
                    {name: cell_text(cells[at]).strip() if at < len(cells) else "" for name, at in places.items()},
                )
                for number, cells in rows
            ]
    return None


def _by_paper(lines: list[_Line], sources: list[str], path: StrPath) -> dict[int, list[_Line]]:
    """Group lines by their paper's index. The number decides where a source was renamed or stands twice."""
    indexes, found = defaultdict(list), defaultdict(list)
    for index, source in enumerate(sources):
        indexes[source.strip()].append(index)
    numbers = {str(index + 1): index for index in range(len(sources))}
    for line in lines:
        named = indexes.get(line.values["source"], [])
        paper = named[0] if len(named) == 1 else numbers.get(line.values.get(NUMBER, ""))
        if paper is not None:
            found[paper].append(line)
        elif "column" in line.values and any(line.entries().values()):
            cause = f"a verdict for {line.values['source']!r:.80}, which is not a paper of this table"
            raise InputError(path, f"{cause}; move it to a sheet of your own", line.place)
    return found


def _enter(row: Row, names: dict[str, str], table: list[_Line], checks: list[_Line], path: StrPath) -> None:
    """Put the reviewer's entries into the row."""
    written = {name: row.cells.get(name, Cell.blank()) for name in names}
    cells, by_heading = dict(written), {plain(heading): name for name, heading in names.items()}
    typed_over: list[tuple[str, str]] = []
    for line in checks:
        name = by_heading.get(plain(line.values["column"]))
        if name is None:
            if any(line.entries().values()):
                raise InputError(path, f"the form has no column {line.values['column']!r:.80}", line.place)
            continue
        entered = written[name].with_entries(line.entries())
        if entered != written[name]:
            if cells[name] not in (written[name], entered):
                raise InputError(path, "an earlier row has another verdict for the same cell; keep one", line.place)
            cells[name] = entered
        if _differs(line.values.get("answer"), written[name].said or row.shown(name)):
            typed_over.append((name, line.values["answer"]))
    for line in table:
        for heading, name in by_heading.items():
            if _differs(line.values.get(heading), row.shown(name)):
                typed_over.append((name, line.values[heading]))
    for name, text in typed_over:
        cells[name] = _typed_over(cells[name], written[name], text)
    row.cells = {name: cell for name, cell in cells.items() if cell != Cell.blank()}


def _differs(typed: str | None, written: str) -> bool:
    # Programs disagree on how to store control characters and line ends.
    return typed is not None and _visible(typed) != _visible(written)


def _visible(text: str) -> str:
    return "".join(filter(str.isprintable, "".join(text.split())))


def _typed_over(cell: Cell, written: Cell, text: str) -> Cell:
    """Take text that replaced an answer as its correction, and an answer that was deleted as rejected."""
    if not text:
        return cell.reject() if cell == written and written.shown else cell
    if cell.correction in ("", written.correction, text):
        return replace(cell, verdict=cell.verdict if cell.verdict != written.verdict else "corrected", correction=text)
    return replace(cell, comment=f"{cell.comment} Also typed over the answer: {text}".strip())
