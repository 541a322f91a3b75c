"""Choosing the format of labelled abstracts, and writing them in it."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from xopen import xopen

from sciread.errors import SciReadError
from sciread.review.screening.page import write_page
from sciread.review.screening.result import Labelled, Run
from sciread.review.screening.sheet import move_table, other_sheets
from sciread.review.screening.terminal import write_text
from sciread.runtime.inputs import StrPath, suffix_of
from sciread.runtime.outputs import whole_file
from sciread.sheets import print_table, write_table

FORMATS = ("text", "jsonl", "csv", "tsv", "html", "ris", "xlsx", "parquet")
_BINARY = ("xlsx", "parquet")
_ENDINGS = {f".{name}": name for name in FORMATS} | {".txt": "text", ".ndjson": "jsonl", ".htm": "html"}


def output_format(out: StrPath | None, wanted: str | None = None) -> str:
    """The format that the ending of `out` names. `wanted` is for standard output, and for names that say nothing."""
    if wanted is not None and wanted not in FORMATS:
        raise SciReadError(f"--format is one of {', '.join(FORMATS)}, not {wanted!r}")
    named = _ENDINGS.get(suffix_of(out)) if out is not None else wanted or "text"
    if named and wanted and named != wanted:
        raise SciReadError(f"{out}: its ending says {named}, but --format says {wanted}")
    if not (chosen := named or wanted):
        raise SciReadError(f"{out}: the name must end in .xlsx, .csv, .tsv, .ris, .jsonl, .parquet, .html or .txt")
    if chosen in _BINARY and (out is None or Path(out).suffix.lower() != f".{chosen}"):
        raise SciReadError(f"{chosen} needs --out with a name that ends in .{chosen}")
    return chosen


def write_labelled(results: Iterable[Labelled], run: Run, out: StrPath | None, kind: str) -> None:
    """Write a file whole or not at all, gzipped if its name says so; or, with no `out`, to standard output."""
    if out is None:
        _write_stream(results, run, sys.stdout, kind)
    elif kind in ("xlsx", "csv", "tsv") and Path(out).suffix.lower() == f".{kind}":
        write_table(out, *move_table(results, run, is_workbook=kind == "xlsx"), name="moves", extra=other_sheets(run))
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
        stream.writelines(_json_line(result, run) for result in results)
    elif kind == "html":
        write_page(results, run, stream)
    elif kind == "text":
        write_text(results, run, stream)
    elif kind == "ris":
        from sciread.review.screening.ris import write_ris

        write_ris(results, run, stream)
    else:
        print_table(stream, *move_table(results, run), "\t" if kind == "tsv" else ",")


def _json_line(result: Labelled, run: Run) -> str:
    line = json.dumps(result.as_dict(run.model), ensure_ascii=False)
    for character in "\x85\u2028\u2029":  # many readers take these for the end of a line
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"
