"""A row as JSON, and as the packed text that lets a workbook, a CSV file or a page be opened again.

Every stored row carries the form and the model, so it can be read alone.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, overload

from pydantic import TypeAdapter

from sciread._version import __version__
from sciread.errors import InputError
from sciread.review.extraction.records import Form, Review, Row
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.outputs import json_line
from sciread.runtime.stored import check_format

# A row of format 1 is one of format 2 with no outcome, opinion or own column, so the defaults bring it up to date.
FORMAT_VERSION = 2
MAX_ROW = 50 * MB
_validator = cache(TypeAdapter)


def to_json(row: Row, review: Review) -> str:
    """Return the row as one line of JSON."""
    made = {"sciread": __version__, "format_version": FORMAT_VERSION, "model": review.model}
    return json_line(asdict(row) | made | {"form": asdict(review.form)})


def from_json(line: str | bytes, source: StrPath, place: str | None = None) -> Review:
    """Return a review of the one row in this line."""
    try:
        values: Any = json.loads(line)
        check_format(values["format_version"], FORMAT_VERSION, source, place)
        form, row = _validator(Form).validate_python(values["form"]), _validator(Row).validate_python(values)
        return Review(form, [row], str(values["model"]))
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(source, "this is not a row that sciread extract wrote, or it is damaged", place) from error


def pack(row: Row, review: Review) -> str:
    """Return the row as compressed JSON in base64."""
    return base64.b64encode(zlib.compress(to_json(row, review).encode())).decode()


def unpack(packed: str, source: StrPath = "the table", place: str | None = None) -> Review:
    """Return a review of the one row that `pack` stored."""
    stream = zlib.decompressobj()
    try:
        line = stream.decompress(base64.b64decode(packed), MAX_ROW)
    except (ValueError, zlib.error):
        line = b""
    return from_json(line if stream.eof else b"", source, place)


class PackedRows(Sequence[Row]):
    """Rows that are kept packed, so that a long table takes little memory. Each access gives a new copy."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._packed: list[str] = []
        for row in rows:
            self.append(row)

    def append(self, row: Row) -> None:
        self._packed.append(pack(row, Review(Form("", ()), [])))

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return unpack(self._packed[index]).rows[0]
