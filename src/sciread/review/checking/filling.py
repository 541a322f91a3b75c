"""The cells of a table that wait for a reader, and how long they will take."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from threading import Lock

from sciread.readers.reader import Reader
from sciread.review.checking.table import OpenTable
from sciread.review.extraction import Cell, Field, Row

# What a cell takes on two cores, with its share of reading the paper, until a table has timed some of its own.
_SECONDS, _FAST_SECONDS, _TIMED_CELLS = 2.7, 0.5, 3


@dataclass
class Filling:
    """`model` names the reader. `changed` has each changed cell's earlier answer, by paper and column.

    `open_cell` is where a reviewer stands who works down a column. Its answer must not change under their eyes.
    """

    model: str = ""
    waiting: list[tuple[Row, Field]] = field(default_factory=list)
    changed: dict[tuple[str, str], str] = field(default_factory=dict)
    open_cell: tuple[str, str] | None = None
    _timed: dict[str, list[float]] = field(default_factory=dict)
    _one_step: Lock = field(default_factory=Lock)

    def wanted(self, table: OpenTable, model: str) -> list[tuple[Row, Field]]:
        """Return the empty cells, and the unchecked ones of the reader that `model` would replace."""
        replaced = () if self.model in ("", model) else f"{self.model} ("
        return [
            (row, column)
            for row in filter(table.can_read, table.rows)
            for column in table.form.fields
            if not (cell := row.cell(column)).is_judged and (not cell.text or cell.model.startswith(replaced))
        ]

    def seconds(self, cells: int, model: str) -> float:
        """Return how long so many cells will take."""
        if len(timed := self._timed.get(model, [])) >= _TIMED_CELLS:
            return cells * sum(timed) / len(timed)
        return cells * (_FAST_SECONDS if model == "fast" else _SECONDS)

    def step(self, table: OpenTable, turn: Callable[[str], AbstractContextManager[Reader]]) -> None:
        """Answer the first waiting cell. `turn` lends the reader of a name. The table is not locked while it reads."""
        with self._one_step:
            model, waiting = self.model, self.waiting
            for row, column in waiting[:1]:
                with turn(model) as reader:
                    started = time.monotonic()
                    if new := table.ask(row, column, reader):
                        self._timed.setdefault(model, []).append(time.monotonic() - started)
                        label = reader.label.replace(reader.name, model)  # its own name may be a folder's path
                        self._put(table, row, column, replace(new, model=label))
                del waiting[0]  # if the list has been replaced meanwhile, the new one is left whole

    def _put(self, table: OpenTable, row: Row, column: Field, new: Cell) -> None:
        with table.lock:
            old, name = row.cell(column), (row.source, column.name)
            if not old.is_judged and column in table.form.fields and not (old.text and name == self.open_cell):
                row.put(column, new.with_comments_of(old))
                if old.text and self.changed.setdefault(name, old.said) == new.said:
                    del self.changed[name]
