"""A table of abstracts in a spreadsheet, from a database or of the user's own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sciread.citations.exports.columns import (
    ABSTRACT_NAMES,
    FIELD_NAMES,
    abstract_columns,
    column_notices,
    field_positions,
    row_fields,
)
from sciread.citations.exports.fields import details_in, identifiers_in
from sciread.citations.exports.notices import Notice, listed
from sciread.citations.exports.record import Record, real_abstract
from sciread.errors import InputError
from sciread.runtime.inputs import ChoiceError
from sciread.sheets import Row, Sheet, cell_text, column_key, stream_sheets
from sciread.sheets.cells import FailedFormula, Shown, whole_number


@dataclass(frozen=True, slots=True)
class OwnTable:
    """The table in `path`, which results call `source`. `column` and `sheet` are the user's choices, if any."""

    path: Path
    source: str
    column: str | None
    sheet: str | None
    encoding: str | None

    def headers(self) -> Iterator[tuple[str, ...]]:
        """The header of each worksheet that is read."""
        return (sheet.header for sheet, _, _ in self._sheets([]))

    def records(self, notices: list[Notice]) -> Iterator[Record]:
        for sheet, likely, rows in self._sheets(notices):
            source = self.source if sheet.name is None else f"{self.source} [{sheet.name}]"
            notices += [] if self.column else column_notices(source, sheet.header, likely)
            positions, failed = field_positions(sheet.header, likely[0]), []
            for row in rows:
                fields = row_fields(positions, partial(_text, row))
                if isinstance(written := row.values[likely[0]], FailedFormula):
                    failed.append(row.number)
                abstract = "" if isinstance(written, FailedFormula) else real_abstract(cell_text(written).strip())
                yield Record(
                    source, abstract, identifiers_in(fields), sheet.header, row.values, likely[0], details_in(fields)
                )
            if failed:
                text = f"{len(failed):,} abstracts, the first in row {failed[0]}, are formulas with no result"
                notices.append(Notice(f"{source}: {text}, and count as missing", is_warning=True))

    def _sheets(self, notices: list[Notice]) -> Iterator[tuple[Sheet, list[int], Iterator[Row]]]:
        """Each worksheet that is wanted and has abstracts, with its likely columns. `notices` gets told which."""
        names: list[str] = []
        read: list[str] = []
        lacking: list[Sheet] = []
        # These names only show which row is the header.
        known = {**FIELD_NAMES, "abstract": (self.column,) if self.column else ABSTRACT_NAMES}
        for sheet, rows in stream_sheets(self.path, (), known, encoding=self.encoding):
            names.append(sheet.name or "")
            if self.sheet and sheet.name and self.sheet.strip().casefold() != sheet.name.strip().casefold():
                continue
            if likely := abstract_columns(sheet.header, self.column):
                self._check_one(sheet, likely)
                read.append(names[-1])
                yield sheet, likely, rows
            else:
                lacking.append(sheet)
        if not read:
            raise self._nothing_to_read(names, lacking)
        if len(names) > 1 and not self.sheet:
            text = f"{self.source}: read the sheet{'s' * (len(read) > 1)} {listed(read)}"
            if lacking:
                left_out = ", ".join(f'sheet "{sheet.name}"' for sheet in lacking)
                text = f"{text}. Left out {left_out}, where no column is called {self.column or 'abstract'!r}"
            notices.append(Notice(text, bool(lacking), "sheet", tuple(names)))

    def _check_one(self, sheet: Sheet, likely: list[int]) -> None:
        name, *others = (sheet.header[at] for at in likely)
        if twins := sum(column_key(other) == column_key(name) for other in others):
            cause = f"{twins + 1} columns are called {name!r}; rename all but one"
            raise InputError(self.path, cause, sheet.name and f'sheet "{sheet.name}"')

    def _nothing_to_read(self, names: list[str], lacking: list[Sheet]) -> ChoiceError:
        if not lacking:
            cause = f"no sheet is called {self.sheet!r}; there are {listed(names)}"
            return ChoiceError(self.path, cause, None, "sheet", names)
        widest = max(lacking, key=lambda sheet: len(sheet.header))
        cause = f"no column is called {self.column or 'abstract'!r}; there are {listed(widest.header)}"
        choices = dict.fromkeys(name for sheet in [widest, *lacking] for name in sheet.header)
        return ChoiceError(self.path, cause, widest.name and f'sheet "{widest.name}"', "column", choices)


def _text(row: Row, position: int) -> str:
    """The cell's text. A number comes as it is stored, and without the ".0" that some programs add to a whole one."""
    value = row.values[position]
    text = "" if isinstance(value, FailedFormula) else cell_text(value.value if isinstance(value, Shown) else value)
    text = text.strip()
    if (power := re.fullmatch(r"([1-9])[.,]([0-9]+)E\+([0-9]{1,2})", text)) and len(power[2]) == int(power[3]):
        return power[1] + power[2]  # Excel's 3.1000001E+07, unless it has rounded digits away
    return text if text.isdigit() or (number := whole_number(text)) is None else str(number)
