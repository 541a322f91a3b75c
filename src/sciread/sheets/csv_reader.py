"""The rows of a CSV or TSV file, whatever its separator."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TextIO

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath
from sciread.sheets.cells import MAX_ROW_SIZE, MAX_ROWS, NumberedCells, Value, unguard
from sciread.sheets.header import SEARCHED_ROWS, Expected

_SEPARATORS = ",;\t|"
# A table of one column has no separator, and programs leave its commas unquoted.
_NO_SEPARATOR = "\x1f"
_SAMPLE_SIZE = 100_000


def csv_rows(stream: TextIO, path: StrPath, expected: Expected) -> Iterator[NumberedCells]:
    """Yield the rows that are not blank, numbered as a spreadsheet shows them."""
    # The limit is one for the whole process, and its default is below the length of a long author list.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_SIZE))
    lines = iter(lambda: stream.readline(MAX_ROW_SIZE + 1), "")
    sample, size = [], 0
    for line in lines:
        sample.append(line)
        if (size := size + len(line)) > _SAMPLE_SIZE:
            break
    return _rows(chain(sample, lines), _separator(sample, expected), path)


def _separator(sample: list[str], expected: Expected) -> str:
    """Return the separator under which the header shows best."""
    ranked = []
    for separator in _SEPARATORS:
        rows: list[NumberedCells] = []
        with suppress(InputError):  # a wrong separator, or the sample's end, breaks the quoting
            for row in _rows(sample, separator, ""):
                rows.append(row)
                if len(rows) == SEARCHED_ROWS:
                    break
        if fit := expected.best_fit(rows):
            ranked.append((fit, len(rows[fit.index][1]), separator))
    if not ranked:
        return ","
    _, width, separator = max(ranked, key=lambda entry: entry[:2])
    return separator if width > 1 else _NO_SEPARATOR


def _rows(lines: Iterable[str], separator: str, path: StrPath) -> Iterator[NumberedCells]:
    number, last_filled, size = 0, 0, 0
    taken: list[str] = []

    def feed() -> Iterator[str]:
        nonlocal size
        for line in lines:
            if (size := size + len(line)) > MAX_ROW_SIZE:
                raise InputError(path, f"the row is over the limit of {MAX_ROW_SIZE / MB:g} MB", f"row {number}")
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number, size = number + 1, 0
        taken.clear()
        try:
            texts = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if separator != "\t" or len(taken) > 1 or "end of data" in str(error):
                cause = "a quotation mark is not closed, or not doubled inside a cell; is the file cut short?"
                raise InputError(path, cause, f"row {number}") from error
            # Databases write TSV without quoting, so a title may well start with a quoted word.
            texts = taken[0].rstrip("\r\n").split("\t")
        if any(map(str.strip, texts)):
            cells: list[Value] = [unguard(text) for text in texts]
            last_filled = number
            yield number, cells
        elif number - last_filled > MAX_ROWS:
            raise InputError(path, f"more than the limit of {MAX_ROWS:,} blank rows follow", f"row {last_filled + 1}")
