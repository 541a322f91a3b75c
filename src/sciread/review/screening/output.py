"""Choosing the format of labelled abstracts, and writing them in it."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from xopen import xopen

from sciread.errors import SciReadError
from sciread.review.screening.page import write_page
from sciread.review.screening.result import Labelled, Run
from sciread.review.screening.screened import SHEET
from sciread.review.screening.sheet import move_table, other_sheets
from sciread.review.screening.terminal import write_text
from sciread.runtime.inputs import MB, StrPath, open_bytes, suffix_of
from sciread.runtime.outputs import json_line, whole_file
from sciread.sheets import print_table, write_table

FORMATS = ("text", "jsonl", "csv", "tsv", "html", "ris", "xlsx", "parquet")
_BINARY = ("xlsx", "parquet")
SHEETS = ("xlsx", "csv", "tsv")
# What shows that `label` wrote a file. A sheet is told by its header, when it is read for its entries.
_SIGNS = {
    "text": rb"\A\d+\..*\n(?:.*\n){0,3}(?: \S+ .*%  |\(no abstract\))",
    "jsonl": rb'"sentences": .*"duplicate_by": ',
    "html": rb"<title>Abstracts by move</title>",
    "ris": rb"N1  - (?:Moves, labelled by|Record \d+, from)",
    "parquet": rb"duplicate_by",
}
_ENDINGS = {f".{name}": name for name in FORMATS} | {".txt": "text", ".ndjson": "jsonl", ".htm": "html"}


def output_format(out: StrPath | None, wanted: str | None = None) -> str:
    """The format that the ending of `out` names. `wanted` is for standard output, and for names that say nothing."""
    if wanted is not None and wanted not in FORMATS:
        raise SciReadError(f"the format is one of {', '.join(FORMATS)}, not {wanted!r}")
    named = _ENDINGS.get(suffix_of(out)) if out is not None else wanted or "text"
    if named and wanted and named != wanted:
        raise SciReadError(f"{out}: its ending says {named}, but the format is {wanted}")
    if not (chosen := named or wanted):
        raise SciReadError(f"{out}: the name must end in .xlsx, .csv, .tsv, .ris, .jsonl, .parquet, .html or .txt")
    if chosen in _BINARY and (out is None or Path(out).suffix.lower() != f".{chosen}"):
        raise SciReadError(f"{chosen} needs an output file whose name ends in .{chosen}")
    return chosen


def is_labelled(path: Path, kind: str) -> bool:
    """Whether `label` may have written this file."""
    if kind in SHEETS:
        return True
    with open_bytes(path) as stream:
        if kind == "parquet":  # its columns are named at its end
            stream.seek(max(path.stat().st_size - MB, 0))
        return bool(re.search(_SIGNS[kind], stream.read(MB)))


def write_labelled(results: Iterable[Labelled], run: Run, out: StrPath | None, kind: str) -> None:
    """Write a file whole or not at all, gzipped if its name says so; or, with no `out`, to standard output."""
    if out is None:
        _write_stream(results, run, sys.stdout, kind)
    elif kind in SHEETS and Path(out).suffix.lower() == f".{kind}":
        write_table(out, *move_table(results, run, is_workbook=kind == "xlsx"), name=SHEET, extra=other_sheets(run))
    elif kind == "parquet":
        from sciread.review.screening.parquet import write_parquet

        with whole_file(out) as draft:
            write_parquet(results, run, draft)
    else:
        with (
            whole_file(out) as draft,
            xopen(draft, "wt", threads=0, encoding="utf-8", errors="replace", newline="") as stream,
        ):
            _write_stream(results, run, stream, kind)


def _write_stream(results: Iterable[Labelled], run: Run, stream: TextIO, kind: str) -> None:
    if kind == "jsonl":
        stream.writelines(json_line(result.as_dict(run.model)) + "\n" for result in results)
    elif kind == "html":
        write_page(results, run, stream)
    elif kind == "text":
        write_text(results, run, stream)
    elif kind == "ris":
        from sciread.review.screening.ris import write_ris

        write_ris(results, run, stream)
    else:
        print_table(stream, *move_table(results, run), "\t" if kind == "tsv" else ",")
