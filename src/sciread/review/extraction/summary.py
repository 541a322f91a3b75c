"""What a run of `sciread extract` says at its end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sciread.review.extraction.carrying import EarlierTable
from sciread.review.extraction.records import Row
from sciread.sheets.keeping import some


@dataclass(slots=True)
class Summary:
    papers: int
    computed: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    with_warnings: int = 0
    taught: int = 0
    earlier: EarlierTable | None = None

    def count(self, row: Row) -> Row:
        self.statuses.update(row.status(name) for name in row.cells)
        self.taught += sum(bool(cell.taught) and not cell.is_judged for cell in row.cells.values())
        self.with_warnings += bool(row.warnings)
        if row.error:
            self.errors.append(f"{row.source}: {row.error}")
        if row.duplicate_of:
            self.duplicates.append(f"{row.source} seems to be a duplicate: the same paper as {row.duplicate_of}")
        return row

    def report(self, out: Path) -> Iterator[str]:
        statuses = ", ".join(f"{count:,} {status}" for status, count in self.statuses.most_common())
        cells = f"{some(self.statuses.total(), 'cell')} ({self.computed:,} computed now)"
        yield f"Wrote {out}: {some(self.papers, 'paper')}, {cells}" + (f": {statuses}" if statuses else "")
        yield from self.duplicates
        if self.with_warnings:
            yield f"The table has a warning on {some(self.with_warnings, 'paper')}."
        if self.taught:
            yield f"Your verdicts served as examples for {some(self.taught, 'unchecked cell')}."
        if self.earlier and (count := self.earlier.left_out):
            yield f"Left out {some(count, 'earlier paper')} not given this time; the answers are remembered."
        if self.earlier and (count := self.earlier.kept_rows):
            yield f"Kept {some(count, 'row')} with your verdicts, for papers that were not given this time."
        for name in self.earlier.kept_columns if self.earlier else ():
            yield f'Kept the column "{name}" with your verdicts, although its question was not asked this time.'
        if self.errors:
            yield f"Could not read {some(len(self.errors), 'file')}:"
            yield from (f"  {error}" for error in self.errors)
