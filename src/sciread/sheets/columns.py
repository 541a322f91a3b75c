"""How a table that we write should look."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sciread.sheets.cells import Value
from sciread.sheets.entries import free_name


@dataclass(frozen=True, slots=True)
class Column:
    """A column's name and, for xlsx, its look."""

    name: str
    width: int = 14  # in characters
    wrap: bool = False
    edit: bool = False  # tinted, as a column to fill in
    choices: Sequence[str | int] = ()  # offered in a drop-down
    note: str = ""  # shown when a cell of the column is selected; 255 characters at most
    colour: str | None = None  # of the header, as "#RRGGBB"; its text is black


@dataclass(frozen=True, slots=True)
class Marked:
    """A cell of a workbook with a look of its own. Colours are written "#RRGGBB"."""

    value: Value
    fill: str | None = None
    ink: str = "#000000"
    italic: bool = False
    comment: str = ""  # shown when the pointer rests on the cell


@dataclass(frozen=True, slots=True)
class Worksheet:
    name: str
    columns: Sequence[str | Column]
    rows: Iterable[Sequence[Value | Marked]]
    frozen_columns: int = 0
    hidden: bool = False


def with_own(ours: Sequence[str | Column], names: Iterable[str]) -> list[Column]:
    """Return our columns, followed by the user's own."""
    columns = as_columns(ours)
    for name in names:
        columns.append(Column(free_name(name, (column.name for column in columns)), 20, wrap=True))
    return columns


def as_columns(columns: Sequence[str | Column]) -> list[Column]:
    return [Column(column) if isinstance(column, str) else column for column in columns]
