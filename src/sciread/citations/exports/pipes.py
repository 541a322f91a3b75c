"""An export that arrives through a pipe, and so can be read only once."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from sciread.citations.exports.kinds import kind_by_content
from sciread.citations.exports.record import MAX_RECORD
from sciread.citations.exports.sources import HEAD, LINE_FORMATS, Export, ReadOptions, file_export, line_export
from sciread.errors import InputError
from sciread.runtime.inputs import suffix_of, text_stream
from sciread.runtime.scratch import scratch_folder

_PACKED = {b"\x1f\x8b": ".gz", b"PK\x03\x04": ".xlsx", b"\xd0\xcf\x11\xe0": ".xls"}


@contextmanager
def stream_export(stream: Any, source: str, options: ReadOptions) -> Iterator[Export]:
    """Formats made of lines are read as they come. The others go through a temporary file."""
    data = io.BufferedReader(stream)
    suffix = next((suffix for magic, suffix in _PACKED.items() if data.peek().startswith(magic)), "")
    with scratch_folder() as folder:
        copy = Path(folder, f"input{suffix}")
        try:
            if suffix:
                with copy.open("wb") as file:
                    shutil.copyfileobj(data, file)
                yield file_export(copy, source, options)
            else:
                yield _text_export(text_stream(data, source, options.encoding), copy, source, options)
        except InputError as error:
            if error.source == str(copy):
                error.source = source
            raise
        finally:
            data.detach()  # the stream is the caller's to close


def _text_export(text: TextIO, copy: Path, source: str, options: ReadOptions) -> Export:
    head = text.read(HEAD) + text.readline(MAX_RECORD)
    kind = kind_by_content(head[:HEAD], suffix_of(source), source, options.column)
    lines = chain(io.StringIO(head), iter(lambda: text.readline(MAX_RECORD + 1), ""))
    if kind in LINE_FORMATS:
        return line_export(kind, enumerate((line.removesuffix("\n") for line in lines), 1), source, source, options)
    with copy.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    return file_export(copy, source, options)
