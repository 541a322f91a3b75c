"""A table in memory, while it is filled cell by cell and checked."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from threading import RLock

from sciread.errors import SciReadError
from sciread.papers.files import read_paper
from sciread.readers.reader import Reader
from sciread.records import Paper
from sciread.review.extraction.answering import answer, cell_key, describe, row_of
from sciread.review.extraction.carrying import EarlierTable
from sciread.review.extraction.cells import Cell
from sciread.review.extraction.duplicates import Duplicates
from sciread.review.extraction.records import Field, Form, Review, Row
from sciread.review.extraction.teaching import examples_of

Place = tuple[int, int]  # a row's and a column's index


@dataclass
class OpenTable:
    """`files` has the papers that are at hand, by hash. A table that was opened from a file starts without them.

    `model` is the reader that such a file names, for cells that name none themselves. Whoever reads or changes
    the rows holds `lock`.
    """

    form: Form = field(default_factory=lambda: Form("", ()))
    rows: list[Row] = field(default_factory=list)
    model: str = ""
    files: dict[str, Path] = field(default_factory=dict)
    lock: RLock = field(default_factory=RLock)
    _papers: dict[str, Paper] = field(default_factory=dict)

    def review(self) -> Review:
        """Return the table as it is now, which later changes leave alone."""
        models = ", ".join(dict.fromkeys(cell.model for cell in self.cells() if cell.model)) or self.model
        return Review(self.form, [replace(row, cells=dict(row.cells)) for row in self.rows], models)

    def cells(self) -> list[Cell]:
        """Return the cells that have an answer or an entry."""
        return [cell for row in self.rows for cell in row.cells.values()]

    def has(self, place: Place) -> bool:
        """Return whether the place lies in the table."""
        return 0 <= place[0] < len(self.rows) and 0 <= place[1] < len(self.form.fields)

    def at(self, place: Place) -> tuple[Row, Field]:
        """Return the row and the column of a place."""
        return self.rows[place[0]], self.form.fields[place[1]]

    def after(self, place: Place, in_column: bool = False) -> Iterator[Place]:
        """Yield the places that follow, row by row or down the column, and round again to this one."""
        places = list(product(range(len(self.rows)), [place[1]] if in_column else range(len(self.form.fields))))
        start = places.index(place) + 1 if place in places else 0
        yield from filter(self.has, places[start:] + places[:start])

    def can_read(self, row: Row) -> bool:
        """Return whether the row's paper is at hand, and not known to be unreadable."""
        return row.sha256 in self.files and not row.error

    def paper(self, sha256: str) -> Paper:
        """Return a paper that is at hand. Its file is read once."""
        if sha256 not in self._papers:
            self._papers[sha256] = read_paper(self.files[sha256])
        return self._papers[sha256]

    def remove(self, index: int) -> None:
        """Take a row out, with all that was entered in it."""
        del self.rows[index]
        self._flag_duplicates()

    def change_form(self, form: Form) -> None:
        """Cells stay where their question stays, and a column that has a verdict is never dropped."""
        earlier = EarlierTable(self.review(), form)
        for row in self.rows:
            row.cells = earlier.renamed(row)
        self.form = earlier.form

    def ask(self, row: Row, column: Field, reader: Reader) -> Cell | None:
        """Return a cell's answer, taught by its column's verdicts, or None if it has that answer or needs none.

        A new row gets its paper's title and warnings, or the reason why it cannot be read.
        """
        with self.lock:
            cell, examples = row.cell(column), examples_of(self.rows, [column], self.files)
        if row.error or cell.is_judged or cell.key == cell_key(row.sha256, column, reader.key, examples):
            return None
        try:
            paper = self.paper(row.sha256)
        except Exception as error:  # whatever a damaged file does to a parser must not end the filling
            row.error = describe(error)
            return None
        if not row.sketch:
            read = row_of(paper, row.source, row.sha256)
            row.title, row.warnings, row.sketch = read.title, read.warnings, read.sketch
            self._flag_duplicates()
        try:
            return answer(paper, row.sha256, [column], reader, examples, self.paper)[column.name]
        except (SciReadError, MemoryError):  # these would fail every other paper too
            raise
        except Exception as error:
            row.error = describe(error)
            return None

    def _flag_duplicates(self) -> None:
        duplicates = Duplicates()
        for row in list(self.rows):
            duplicates.flag(row)
