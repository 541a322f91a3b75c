"""What a run of `sciread extract` says at its end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sciread.review.extraction.records import Row


@dataclass(slots=True)
class Summary:
    papers: int
    computed: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    duplicates: list[str] = field(default_factory=list)
    with_warnings: int = 0
    left_out: int = 0
    kept_rows: int = 0
    kept_columns: list[str] = field(default_factory=list)
    backup: Path | None = None

    def count(self, row: Row) -> Row:
        self.statuses.update(row.status(name) for name in row.cells)
        self.with_warnings += bool(row.warnings)
        if row.error:
            self.errors.append(f"{row.source}: {row.error}")
        if row.duplicate_of:
            self.duplicates.append(f"{row.source} seems to be a duplicate: the same paper as {row.duplicate_of}")
        return row

    def report(self, out: Path) -> Iterator[str]:
        statuses = ", ".join(f"{count:,} {status}" for status, count in self.statuses.most_common())
        cells = f"{_some(self.statuses.total(), 'cell')} ({self.computed:,} computed now)"
        yield f"Wrote {out}: {_some(self.papers, 'paper')}, {cells}" + (f": {statuses}" if statuses else "")
        yield from self.duplicates
        if self.with_warnings:
            yield f"The table has a warning on {_some(self.with_warnings, 'paper')}."
        if self.left_out:
            yield f"Left out {_some(self.left_out, 'earlier paper')} not given this time; the answers are remembered."
        if self.kept_rows:
            yield f"Kept {_some(self.kept_rows, 'row')} with your verdicts, for papers that were not given this time."
        for name in self.kept_columns:
            yield f'Kept the column "{name}" with your verdicts, although its question was not asked this time.'
        if self.backup:
            yield f"Verdicts, corrections and comments are kept. Any other edits of yours are only in {self.backup}"
        if self.errors:
            yield f"Could not read {_some(len(self.errors), 'file')}:"
            yield from (f"  {error}" for error in self.errors)


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
