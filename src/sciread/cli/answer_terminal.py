"""An answer and its evidence in the terminal."""

import re
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from sciread.readers.places import Span, by_passage, highlight_span, is_table_row, marked_cells, place_of
from sciread.records import UNANSWERABLE, Answer, Evidence, Table

_MARK = "bold yellow"
_WIDEST, _ROWS_AROUND, _NARROWEST_COLUMN = 100, 3, 12
# A paper's control characters must not drive the terminal. They become spaces, which keeps offsets true.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def show_answer(answer: Answer, console: Console | None = None) -> None:
    """Print the answer on the first line, then how sure it is, then its evidence."""
    console = console or Console()
    if answer.unsupported is not None:
        _say(
            console,
            Text("No supported answer: the model gave no quote that stands in the paper and bears it out.", "bold"),
        )
        _say(console, _text(f"Its reply, which is not a finding: {answer.unsupported}", style="dim"))
    elif not answer.answerable:
        _say(console, Text("The paper does not seem to answer this.", "bold"))
    if answer.unsupported is None and (answer.answerable or answer.text != UNANSWERABLE):
        # One line whatever its length, so that `head -1` gives the answer.
        console.print(_text(answer.text, style="bold"), soft_wrap=True)
    if answer.confidence is not None:
        figure = f"{int(answer.confidence * 100 + 1e-9)}%"
        unsure = Text(f"Unsure (confidence {figure}): check this against the paper.", "bold red")
        _say(console, unsure if answer.is_unsure else Text(f"Confidence: {figure}", "dim"))
    if answer.is_unsure:
        for other in answer.alternatives[:3]:
            _say(console, _text(f"Or: {other.text}", style="dim"))
    for quotes in by_passage(answer.evidence):
        label, place = "Evidence" if answer.answerable else "Nearest passage", place_of(quotes[0])
        console.print()
        _say(console, _text(f"{label}: {place}" if place else label, style="cyan"))
        _show_passage(console, quotes[0], quotes if answer.answerable else [])


def _show_passage(console: Console, evidence: Evidence, quotes: list[Evidence]) -> None:
    if evidence.table is None or evidence.row is None or not is_table_row(evidence):
        _say(console, _text(evidence.text, [span for quote in quotes if (span := highlight_span(quote))]), "  ")
        return
    marks = {column: span for quote in quotes for column, span in marked_cells(quote).items()}
    _say(console, _text(evidence.table.caption), "  ")
    console.print(Padding(_grid(evidence.table, evidence.row, marks, console.width), (0, 0, 0, 2), expand=False))
    for note in evidence.table.notes:
        _say(console, _text(note, style="dim"), "  ")


def _grid(table: Table, hit: int, marks: dict[int, Span], width: int) -> Grid:
    """Return the header and the rows near the one in question, with as many columns near the marked one as fit."""
    count, centre = max(map(len, table.rows)), max(marks, default=0)
    by_need = sorted(range(count), key=lambda column: (column != 0, column not in marks, abs(column - centre)))
    columns = sorted(by_need[: max(2, width // _NARROWEST_COLUMN)])
    first, last = max(table.header_rows, hit - _ROWS_AROUND), min(len(table.rows), hit + _ROWS_AROUND + 1)
    body_rows = len(table.rows) - table.header_rows
    parts = [f"{last - first} of {body_rows} rows"] * (last - first < body_rows)
    parts += [f"{len(columns)} of {count} columns"] * (len(columns) < count)
    grid = Grid(
        box=box.SQUARE, show_header=table.header_rows > 0, caption=", ".join(parts) or None, caption_justify="left"
    )
    for column in columns:
        names = dict.fromkeys(row[column] for row in table.rows[: table.header_rows] if column < len(row))
        grid.add_column(Text("\n").join(_text(name) for name in names if name), overflow="fold")
    for number in range(first, last):
        cells = dict(enumerate(table.rows[number]))
        texts = {column: _text(cells.get(column, "")) for column in columns}
        for column in marks.keys() & texts.keys() if number == hit else ():
            # The brackets show the cell where there is no colour, as in a pipe.
            texts[column] = Text.assemble(("» ", _MARK), _text(cells[column], [marks[column]]), (" «", _MARK))
        grid.add_row(*texts.values(), style="bold" if number == hit else None)
    return grid


def _text(text: str, marks: Sequence[Span] = (), style: str = "") -> Text:
    found = Text(_CONTROLS.sub(" ", text), style)
    for start, end in marks:
        found.stylize(_MARK, start, end)
    return found


def _say(console: Console, text: Text, indent: str = "") -> None:
    for line in text.wrap(console, min(console.width, _WIDEST) - len(indent)):
        line.rstrip()
        console.print(Text(indent) + line, soft_wrap=True)
