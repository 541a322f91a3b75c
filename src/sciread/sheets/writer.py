"""Writing a table in the format that its file's ending names."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from sciread.errors import SciReadError
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_file
from sciread.sheets.cells import Value, cell_text, guard
from sciread.sheets.columns import Column, Marked, Worksheet, as_columns


def check_table_name(out: StrPath) -> None:
    """Refuse a wrong ending before any long work is done."""
    if Path(out).suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise SciReadError(f"{out}: a sheet's name must end in .xlsx, .csv or .tsv")


def write_table(
    out: StrPath,
    columns: Sequence[str | Column],
    rows: Iterable[Sequence[Value | Marked]],
    *,
    name: str = "Sheet1",
    frozen_columns: int = 0,
    extra: Sequence[Worksheet] = (),
) -> None:
    """Write the file whole or not at all. Only a workbook has a worksheet `name` and `extra` worksheets."""
    check_table_name(out)
    suffix = Path(out).suffix.lower()
    with whole_file(out) as draft:
        if suffix == ".xlsx":
            from sciread.sheets.xlsx_writer import write_workbook

            write_workbook(draft, [Worksheet(name, columns, rows, frozen_columns), *extra])
        else:
            # Without the byte-order mark, Excel takes the file for the local code page.
            with draft.open("w", encoding="utf-8-sig", newline="") as stream:
                print_table(stream, columns, rows, "\t" if suffix == ".tsv" else ",")


def print_table(
    stream: TextIO, columns: Sequence[str | Column], rows: Iterable[Sequence[Value | Marked]], separator: str = ","
) -> None:
    """Write CSV to an open stream."""
    writer = csv.writer(stream, delimiter=separator)
    writer.writerow([guard(column.name) for column in as_columns(columns)])
    writer.writerows([guard(cell_text(c.value if isinstance(c, Marked) else c)) for c in row] for row in rows)
