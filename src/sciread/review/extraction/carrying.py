"""Carrying a reviewer's work from the table that exists into the one that replaces it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sciread.review.extraction.cells import Cell
from sciread.review.extraction.duplicates import is_same_paper
from sciread.review.extraction.records import Form, Review, Row
from sciread.review.extraction.teaching import FILE_CHANGED
from sciread.sheets.entries import free_name, pair


class EarlierTable:
    """The table that is about to be replaced by one with `form`.

    An entry follows its paper to a new name and its question to a new column. Where the paper or the question is
    gone, its row or column stays: `form` has those columns too, and `carried_into` counts those rows.
    """

    def __init__(self, earlier: Review, form: Form) -> None:
        self._rows = earlier.rows
        entered = {name for row in earlier.rows for name, cell in row.cells.items() if cell.has_entries}
        self.form, self._columns = merged_form(earlier.form, form, entered, " (earlier question)")
        self.kept_columns = [field.name for field in self.form.fields[len(form.fields) :]]
        self.kept_rows = self.left_out = 0

    def renamed(self, row: Row) -> dict[str, Cell]:
        """Return an earlier row's cells, under the names of the new form."""
        return {self._columns[name]: cell for name, cell in row.cells.items() if name in self._columns}

    def rows(self) -> Iterator[Row]:
        """Yield the earlier rows, in the new form."""
        return (replace(row, cells=self.renamed(row)) for row in self._rows)

    def carried_into(self, rows: Sequence[Row]) -> Iterator[Row]:
        """Yield the new rows with the earlier entries in them, and then the earlier rows that must stay."""
        pairs, sources = pair_papers(rows, self._rows), set()
        for index, row in enumerate(rows):
            sources.add(row.source)
            yield self._carry(self._rows[pairs[index]], row) if index in pairs else row
        matched = set(pairs.values())
        for row in (row for index, row in enumerate(self.rows()) if index not in matched):
            self.kept_rows, self.left_out = self.kept_rows + row.has_entries, self.left_out + (not row.has_entries)
            while row.source in sources:  # another paper has its name now
                row.source += " (earlier file)"
            if row.has_entries:
                sources.add(row.source)
                yield row

    def _carry(self, old: Row, row: Row) -> Row:
        row.own = old.own
        for name, cell in self.renamed(old).items():
            if cell.is_judged:  # a verdict is about the answer that the reviewer saw, so that answer stays too
                row.cells[name] = cell
                is_stale = cell.text and (old.sha256 != row.sha256 or FILE_CHANGED in old.warnings)
                if is_stale and FILE_CHANGED not in row.warnings:
                    row.warnings.append(FILE_CHANGED)
            elif cell.has_entries or (name not in row.cells and old.sha256 == row.sha256 and not row.error):
                row.cells[name] = row.cells.get(name, cell).with_comments_of(cell)
        return row


def merged_form(old: Form, new: Form, wanted: set[str], mark: str) -> tuple[Form, dict[str, str]]:
    """Return the new form with the `wanted` columns that it lacks, and the new name of each old column that goes on.

    A column whose name the new form uses for another question gets the `mark` after it.
    """
    names = {field.name: field.name for field in old.fields if field in new.fields}
    fields = list(new.fields)
    for field in (field for field in old.fields if field.name not in names):
        free = (other.name for other in new.fields if other.asked == field.asked and other.name not in names.values())
        name = next(free, None)
        if name is None and field.name in wanted:
            name = free_name(field.name, (other.name for other in fields), mark)
            fields.append(replace(field, name=name))
        if name is not None:
            names[field.name] = name
    return replace(new, fields=tuple(fields)), names


def pair_papers(new: Sequence[Row], old: Sequence[Row]) -> dict[int, int]:
    """Map new rows to the old ones with the same file, or else with the same paper in another file."""
    entered = {index: row.has_entries for index, row in enumerate(old)}
    fresh = {index: replace(row, cells={}) for index, row in enumerate(new)}
    earlier = {index: replace(old[index], cells={}) for index in sorted(entered, key=lambda index: not entered[index])}
    pairs = pair(fresh, earlier, [lambda row: (row.source, row.sha256), lambda row: row.sha256])
    waiting = [index for index in fresh if index not in pairs]
    for index in sorted(earlier.keys() - pairs.values()):
        if alike := [other for other in waiting if is_same_paper(earlier[index], fresh[other])]:
            pairs[best := max(alike, key=lambda other: fresh[other].source == earlier[index].source)] = index
            waiting.remove(best)
    return pairs
