"""Carrying a reviewer's work from the table that exists into the one that replaces it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sciread.review.extraction.layout import plain
from sciread.review.extraction.records import Cell, Form, Review, Row

_CHANGED = "The file has changed since some of its cells were checked; those cells still show the earlier file."


class EarlierTable:
    """The table that is about to be replaced by one with `form` and `papers`, each a source and a file's hash.

    A check follows its paper to a new name and its question to a new column. Where the paper or the question is gone,
    its row or column stays.
    """

    def __init__(self, earlier: Review, form: Form, papers: Sequence[tuple[str, str]]) -> None:
        self._rows = earlier.rows
        identities, checked = [], []
        for row in earlier.rows:
            identities.append((row.source, row.sha256))
            checked.append({name for name, cell in row.cells.items() if cell.is_checked})
        self.form, self._columns = _columns(earlier.form, form, set().union(*checked))
        self._matches = _match(papers, identities, [bool(names) for names in checked])
        matched = set(self._matches.values())
        self.kept_rows = [index for index, names in enumerate(checked) if names and index not in matched]
        self.left_out = len(identities) - len(matched) - len(self.kept_rows)
        self.kept_columns = [field.name for field in self.form.fields[len(form.fields) :]]
        self._asked = {field.name for field in form.fields}

    def carried_into(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Yield the new rows with the earlier checks in them, and then the earlier rows that must stay."""
        for index, row in enumerate(rows):
            if index in self._matches:
                self._carry(self._rows[self._matches[index]], row)
            yield row
        for index in self.kept_rows:
            row = self._rows[index]
            yield replace(row, cells=self._renamed(row))

    def _renamed(self, row: Row) -> dict[str, Cell]:
        return {self._columns[name]: cell for name, cell in row.cells.items() if name in self._columns}

    def _carry(self, old: Row, row: Row) -> None:
        for name, cell in self._renamed(old).items():
            if cell.is_judged:  # a verdict is about the answer that the reviewer saw, so that answer stays too
                row.cells[name] = cell
                is_stale = cell.text and (old.sha256 != row.sha256 or _CHANGED in old.warnings)
                if is_stale and _CHANGED not in row.warnings:
                    row.warnings.append(_CHANGED)
            elif cell.comment:
                row.cells[name] = replace(row.cells.get(name, cell), comment=cell.comment)
            elif name not in self._asked and old.sha256 == row.sha256:
                row.cells[name] = cell


def _columns(old: Form, new: Form, checked: set[str]) -> tuple[Form, dict[str, str]]:
    """Return the new form with the checked columns that it lacks, and the new name of each old column that goes on."""
    names = {field.name: field.name for field in old.fields if field in new.fields}
    fields = list(new.fields)
    for field in (field for field in old.fields if field.name not in names):
        free = (other.name for other in new.fields if other.query == field.query and other.name not in names.values())
        name = next(free, None)
        if name is None and field.name in checked:
            name = field.name
            while any(plain(other.name) == plain(name) for other in fields):
                name += " (earlier question)"
            fields.append(replace(field, name=name))
        if name is not None:
            names[field.name] = name
    return replace(new, fields=tuple(fields)), names


def _match(new: Sequence[tuple[str, str]], old: Sequence[tuple[str, str]], checked: Sequence[bool]) -> dict[int, int]:
    """Pair rows by both name and content, then by content alone, and last by name alone."""
    matches: dict[int, int] = {}
    for part in (slice(0, 2), slice(1, 2), slice(0, 1)):
        taken, waiting = set(matches.values()), defaultdict(list)
        for index in sorted(set(range(len(old))) - taken, key=lambda index: (not checked[index], index)):
            waiting[old[index][part]].append(index)
        for index, identity in enumerate(new):
            if index not in matches and any(identity[part]) and waiting[identity[part]]:
                matches[index] = waiting[identity[part]].pop(0)
    return matches
