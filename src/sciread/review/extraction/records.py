"""A form, and the table that fills it in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sciread.readers.outcomes.records import VALUE_NAMES, OutcomeQuery
from sciread.records import Query
from sciread.review.extraction.cells import Cell

UNREAD = "could not read this file"


@dataclass(frozen=True, slots=True)
class Field:
    """A column of the table, and the question that fills it. For an `outcome`, the question is the outcome's name."""

    name: str
    question: str
    choices: tuple[str, ...] = ()
    kind: str | None = None
    perspective: str | None = None
    outcome: OutcomeQuery | None = None

    @property
    def query(self) -> Query:
        return Query(self.question, self.perspective, self.choices, self.kind)

    @property
    def asked(self) -> Query | OutcomeQuery:
        """What the column asks, whatever it is called."""
        return self.outcome or self.query

    @property
    def parts(self) -> tuple[str, ...]:
        """The names of an outcome's values."""
        return VALUE_NAMES[self.outcome.kind] if self.outcome else ()


class Item(NamedTuple):
    """What takes one verdict: a question's answer, or the value `part` of an outcome."""

    field: Field
    part: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """The questions that are put to every paper."""

    name: str
    fields: tuple[Field, ...]

    @property
    def items(self) -> list[Item]:
        return [Item(field, part) for field in self.fields for part in field.parts or ("",)]


@dataclass(slots=True)
class Row:
    """A paper and its cells by column name. A paper with an `error` has only the cells that a reviewer filled in.

    `duplicate_of` is the source of an earlier row that seems to be the same paper. `sha256` is the file's hash, and
    `sketch` is a fingerprint of its text, by which the same paper is recognised in another format. `own` has the
    values in columns of the user's own.
    """

    source: str
    title: str = ""
    error: str | None = None
    cells: dict[str, Cell] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    duplicate_of: str | None = None
    sha256: str = field(default="", repr=False)
    sketch: str = field(default="", repr=False)
    own: dict[str, str] = field(default_factory=dict)

    @property
    def has_entries(self) -> bool:
        """Whether the row holds anything that a reviewer entered."""
        return any(self.own.values()) or any(cell.has_entries for cell in self.cells.values())

    def cell(self, field: Field, part: str = "") -> Cell:
        """Return a column's cell or one of its values, which is blank if there is none."""
        cell = self.cells.get(field.name) or Cell.blank(field.parts)
        return cell.parts.get(part, Cell.blank()) if part else cell

    def put(self, field: Field, cell: Cell, part: str = "") -> None:
        """Replace a column's cell, or one of its values."""
        self.cells[field.name] = self.cell(field).with_part(part, cell) if part else cell
        if self.cells[field.name] == Cell.blank(field.parts):
            del self.cells[field.name]

    def shown(self, name: str, part: str = "") -> str:
        """Return what the table shows in a column, also where the row has no cell."""
        return self.cell(Field(name, ""), part).shown or (UNREAD if self.error else "")

    def status(self, name: str, part: str = "") -> str:
        """Return the cell's status, or "unread" or "not asked" where there is neither an answer nor a verdict."""
        cell = self.cell(Field(name, ""), part)
        return cell.status if cell.shown else "unread" if self.error else "not asked"


@dataclass(slots=True)
class Review:
    """A whole table. `model` names the reader that made it."""

    form: Form
    rows: Sequence[Row]
    model: str = ""
