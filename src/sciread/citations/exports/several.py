"""Reading several exports as one run of records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from sciread.citations.exports.notices import Notice
from sciread.citations.exports.pipes import stream_export
from sciread.citations.exports.record import Record
from sciread.citations.exports.sources import Export, ReadOptions, file_export
from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import MB
from sciread.sheets.cells import MAX_ROW_SIZE, text_size


@dataclass(frozen=True, slots=True)
class Piped:
    """An input that is not a file. `name` stands for it in messages and results."""

    name: str
    stream: BinaryIO


@dataclass(frozen=True, slots=True)
class Chosen:
    """A file with choices of its own, which replace those of the run."""

    path: Path
    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None


def open_exports(sources: Sequence[Path | Piped | Chosen], options: ReadOptions, stack: ExitStack) -> list[Export]:
    """The exports, which stay open as long as `stack`. Files of the same name are told apart by their folders."""
    plain = [source.path if isinstance(source, Chosen) else source for source in sources]
    paths = [source.absolute() for source in plain if isinstance(source, Path)]
    ends = Counter(path.parts[-depth:] for path in paths for depth in range(1, len(path.parts) + 1))
    exports = []
    for given, source in zip(sources, plain, strict=True):
        chosen = {name: value for name in ("column", "sheet", "encoding") if (value := getattr(given, name, None))}
        if isinstance(source, Path) and source.is_file():
            parts = source.absolute().parts
            depth = next((depth for depth in range(1, len(parts)) if ends[parts[-depth:]] == 1), len(parts))
            exports.append(file_export(source, Path(*parts[-depth:]).as_posix(), replace(options, **chosen)))
            continue
        if isinstance(source, Path):  # such as the shell's <(command)
            source = Piped(str(source), stack.enter_context(source.open("rb")))
        exports.append(stack.enter_context(stream_export(source.stream, source.name, options)))
    return exports


def count_tables(exports: Sequence[Export]) -> int:
    """The number of exports, where each worksheet counts as one."""
    return sum(len(list(export.headers())) if export.has_worksheets else 1 for export in exports)


def checked_records(exports: Sequence[Export], limit: int | None) -> Iterator[Record]:
    """The records of all the exports, at most `limit`. An export with nothing to label gets a warning."""
    total = 0
    for export in exports:
        records: Counter[str] = Counter()
        with_abstracts, columns = set(), {}
        for number, record in enumerate(export.records(), 1):
            if limit is not None and (total := total + 1) > limit:
                raise SciReadError(f"{record.source}: there are more records than the limit of {limit:,}")
            if text_size(record.values) > MAX_ROW_SIZE:
                cause = f"its text is over the limit of {MAX_ROW_SIZE / MB:g} MB"
                raise InputError(record.source, cause, f"record {number}")
            records[record.source] += 1
            columns[record.source] = record.columns if export.is_table else ()
            if record.abstract:
                with_abstracts.add(record.source)
            yield record
        if not records:
            export.notices.append(Notice(f"{export.name}: there is no record in it", is_warning=True))
        for source in (source for source in records if source not in with_abstracts):
            which = f"none of its {records[source]:,} records has an" if records[source] > 1 else "its record has no"
            text = f"{source}: {which} abstract; if the database offers abstracts, export it again with them"
            choices = tuple(filter(None, columns[source]))
            export.notices.append(Notice(text, True, "column" if choices else None, choices))
        export.notices = [replace(notice, source=export.name) for notice in export.notices]
