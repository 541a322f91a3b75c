"""A table of papers and questions, while it is being filled and checked."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from sciread.demo.uploads import HeldFile
from sciread.demo.visitors import MAX_COLUMNS, MAX_PAPERS
from sciread.errors import SciReadError
from sciread.review.extraction import Cell, Field, Form, Review, Row
from sciread.review.extraction.carrying import EarlierTable
from sciread.review.extraction.duplicates import Duplicates
from sciread.review.extraction.layout import PAGE_ATTRIBUTE
from sciread.review.extraction.stored import pack
from sciread.runtime.keys import key_of

Place = tuple[int, int]  # a row's and a column's index


@dataclass
class Checking:
    """`files` are the papers that the server has. A table that was opened from a file starts without them.

    `model` is the reader that such a file names, for cells that name none themselves.
    """

    form: Form = field(default_factory=lambda: Form("", ()))
    rows: list[Row] = field(default_factory=list)
    model: str = ""
    files: list[HeldFile] = field(default_factory=list)

    def review(self) -> Review:
        """The table as it is now, which later changes leave alone."""
        return Review(self.form, [replace(row, cells=dict(row.cells)) for row in self.rows], self.models())

    def models(self) -> str:
        return ", ".join(dict.fromkeys(cell.model for cell in self.cells() if cell.model)) or self.model

    def has_answers_of(self, model: str) -> bool:
        return any(_is_by(cell, model) for cell in self.cells())

    def has_pages(self) -> bool:
        return any(evidence.page for cell in self.cells() for evidence in cell.evidence)

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells.values()]

    def file_of(self, row: Row) -> HeldFile | None:
        return next((file for file in self.files if file.sha256 == row.sha256), None)

    def add_paper(self, file: HeldFile) -> None:
        """Give the paper a row, unless the table has one that was waiting for this very file."""
        awaited = any(row.sha256 == file.sha256 and not self.file_of(row) for row in self.rows)
        if not awaited and len(self.rows) >= MAX_PAPERS:
            raise SciReadError(f"{file.name}: the limit here is {MAX_PAPERS} papers; `sciread extract` has none")
        if file.join(self.files) and not awaited:
            self.rows.append(Row(file.name, sha256=file.sha256))

    def remove_row(self, index: int) -> None:
        del self.rows[index]
        self.files = [file for file in self.files if any(row.sha256 == file.sha256 for row in self.rows)]
        self._flag_duplicates()

    def change_form(self, form: Form) -> None:
        """Cells stay where their question stays, and a column that has a verdict is never dropped."""
        if len(form.fields) > MAX_COLUMNS:
            raise SciReadError(f"there are {len(form.fields)} questions; the limit here is {MAX_COLUMNS}")
        earlier = EarlierTable(self.review(), form)
        names = {column.query: column.name for column in self.form.fields}
        for row in self.rows:
            kept = ((column.name, row.cells.get(names.get(column.query, ""))) for column in form.fields)
            row.cells = {name: cell for name, cell in kept if cell}
        self.form, self.rows = earlier.form, list(earlier.carried_into(self.rows))

    def forget_answers(self, model: str) -> None:
        """Empty the cells that `model` answered, if nobody has checked them and they can be answered again."""
        for row in filter(self.file_of, self.rows):
            row.cells = {name: cell for name, cell in row.cells.items() if cell.has_entries or not _is_by(cell, model)}

    def missing(self, row: Row) -> tuple[Field, ...]:
        return () if row.error else tuple(column for column in self.form.fields if column.name not in row.cells)

    def to_fill(self) -> list[Row]:
        here = {file.sha256 for file in self.files}
        return [row for row in self.rows if row.sha256 in here and self.missing(row)]

    def take_answers(self, row: Row, asked: tuple[Field, ...], read: Row) -> None:
        """Put what was `read` into the cells that are still empty, and still have the question that was asked."""
        row.title, row.error, row.warnings, row.sketch = read.title, read.error, read.warnings, read.sketch
        row.cells |= {column.name: read.cells[column.name] for column in self.missing(row) if column in asked}
        self._flag_duplicates()

    def has(self, place: Place) -> bool:
        return 0 <= place[0] < len(self.rows) and 0 <= place[1] < len(self.form.fields)

    def cell(self, place: Place) -> Cell:
        return self.rows[place[0]].cells.get(self.form.fields[place[1]].name, Cell.blank())

    def key(self, place: Place) -> str:
        """Names a cell with its answer, so that a verdict can only reach the answer that the reviewer saw."""
        row, cell = self.rows[place[0]], self.cell(place)
        answers = [cell.text, *(other.text for other in cell.alternatives)]
        return key_of(row.source, row.sha256, self.form.fields[place[1]], answers)[:16]

    def put(self, place: Place, cell: Cell) -> None:
        cells, name = self.rows[place[0]].cells, self.form.fields[place[1]].name
        if cell == Cell.blank():
            cells.pop(name, None)
        else:
            cells[name] = cell

    def next_unsure(self, after: Place | None) -> Place | None:
        """Row by row, and round to the start."""
        places = list(product(range(len(self.rows)), range(len(self.form.fields))))
        start = places.index(after) + 1 if after in places else 0
        return next((place for place in places[start:] + places[:start] if self.cell(place).needs_check), None)

    def _flag_duplicates(self) -> None:
        duplicates = Duplicates()
        for row in self.rows:
            duplicates.flag(row)


@dataclass
class _Snapshot:
    """A table of one row, which nothing changes, and what has been made from it."""

    review: Review
    html: str = ""

    @cached_property
    def packed(self) -> str:
        return pack(self.review.rows[0], self.review)


class Snapshots:
    """Each row as it was last seen, so that a verdict in a large table costs the work of one row.

    `revision` goes up whenever any of them changes.
    """

    def __init__(self) -> None:
        self.rows: list[_Snapshot] = []
        self.revision = 0

    def update(self, review: Review) -> None:
        earlier = dict(enumerate(self.rows))
        self.revision += len(earlier) != len(review.rows)
        self.rows = []
        for index, row in enumerate(review.rows):
            now = _Snapshot(replace(review, rows=[row]))
            is_same = index in earlier and earlier[index].review == now.review
            self.rows.append(earlier[index] if is_same else now)
            self.revision += not is_same


def browser_copy(rows: list[_Snapshot]) -> str:
    """The part of a table's web page that `open_review` reads, which is the smallest form of the whole table."""
    return "".join(f'<tr {PAGE_ATTRIBUTE}="{row.packed}">\n' for row in rows)


def _is_by(cell: Cell, model: str) -> bool:
    """A cell names its reader as "name (hash)"."""
    return cell.model.rpartition(" (")[0] == model
