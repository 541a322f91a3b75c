"""Handing out a sheet again without losing what people typed into it.

Every sheet is written under `claim_file`, and read back by `entries`. This is the whole of it for a single table.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import ClaimedFile, claim_file
from sciread.sheets.cells import Value
from sciread.sheets.columns import Column, Worksheet, with_own
from sciread.sheets.entries import Line, lines_of
from sciread.sheets.reader import read_sheets
from sciread.sheets.writer import check_table_name, write_table


@dataclass(slots=True)
class Handout:
    """A sheet that is about to be written, with the lines that people have left in the `earlier` one."""

    out: ClaimedFile
    earlier: list[Line] = field(default_factory=list)

    def write(
        self, name: str, columns: Sequence[Column], rows: Iterable[Mapping[str, Value]], extra: Sequence[Worksheet] = ()
    ) -> None:
        """Write the rows, whose values are by heading, with the earlier sheet's own columns after ours."""
        own = list(dict.fromkeys(name for line in self.earlier for name in line.own))
        names = [*(column.name for column in columns), *own]
        cells = ([row.get(name) for name in names] for row in rows)
        write_table(self.out, with_own(columns, own), cells, name=name, extra=extra)


@contextmanager
def handing_out(
    out: StrPath, kind: str, written: Sequence[str], required: Sequence[str], afresh: bool | None = None
) -> Iterator[Handout]:
    """Claim a sheet that may have the `written` headings. Any file there must have the `required` ones.

    With `afresh`, the file is not read, and is only copied if someone has changed it. None: there is no such choice.
    """
    check_table_name(out)
    with claim_file(out, kind, is_own=Path.is_file) as claimed:
        handout = Handout(claimed)
        try:
            tables = read_sheets(out, required) if claimed.found and not afresh else iter(())
            for number, (sheet, rows) in enumerate(tables):
                if number:
                    raise InputError(out, "several worksheets have these columns", sheet.where)
                handout.earlier = list(lines_of(sheet, rows, written))
            yield handout
        except InputError as error:
            if error.source != str(out):
                raise
            advice = "choose another --out" + ", or start afresh with --overwrite" * (afresh is not None)
            raise SciReadError(f"{error}. It was left as it is: {advice}") from error


def some(count: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
