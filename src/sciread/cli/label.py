"""`sciread label`."""

import io
import logging
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.encoding import Encoding
from sciread.errors import SciReadError

log = logging.getLogger(__name__)

_REMEDIES = {
    "column": "name the abstracts' column or key with --column",
    "sheet": "name a sheet with --sheet",
    "encoding": "or name its encoding with --encoding, such as cp1250 or mac-roman",
}


def command(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...",
            help="Files, folders or globs: text, RIS, BibTeX, CSV, Excel, JSON, or the formats of PubMed, EndNote and "
            "Web of Science; or an abstract in quotes. With none, or -, standard input.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A file ending in .xlsx, .csv, .tsv, .ris, .jsonl, .parquet, .html or .txt.")
    ] = None,
    format: Annotated[str | None, typer.Option(help="For standard output: text, jsonl, csv, tsv, ris or html.")] = None,
    model: Annotated[str, typer.Option(help="A model's folder or Hub id.")] = "default",
    column: Annotated[str | None, typer.Option(help="The abstracts' column or key, if its name is unusual.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet of a workbook.")] = None,
    duplicates: Annotated[
        str | None, typer.Option(help="flag, drop or ignore. By default they are flagged if there are several exports.")
    ] = None,
    one_per: Annotated[str, typer.Option(help="Plain text has an abstract per paragraph, line or file.")] = "paragraph",
    encoding: Encoding = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes that label. By default one, or two for large searches.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Label on this Dask cluster.")] = None,
) -> None:
    """Label each sentence of some abstracts with its move, and flag the duplicates.

    Run it again with the same --out after a new search: your decisions, reasons and own columns follow their records.
    """
    if (workers or 1) > 1 or model == "default":  # or each process starts a thread for every core
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    from sciread.review.screening.labelling import Piped, label_files
    from sciread.runtime.inputs import ChoiceError
    from sciread.sheets.keeping import some

    sources: list[str | Piped] = []
    for given in inputs or ["-"]:
        if given == "-":
            sources.append(Piped("standard input", _typed() if sys.stdin.isatty() else sys.stdin.buffer))
        elif not given or _is_prose(given):  # as a path, "" would be the whole working folder
            sources.append(Piped("argument", io.BytesIO(os.fsencode(given))))
        else:
            sources.append(given)
    if out is None and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="", line_buffering=True)  # CSV brings its own line ends
    try:
        done = label_files(
            sources,
            out,
            model,
            column=column,
            sheet=sheet,
            duplicates=duplicates,
            encoding=encoding,
            one_per=one_per,
            format=format,
            workers=workers,
            scheduler=scheduler,
        )
    except ChoiceError as error:
        raise SciReadError(f"{error}; {_REMEDIES[error.option]}") from error
    for notice in done.notices:
        remedy = f"; to choose a {notice.option}, use --{notice.option}" if notice.option else ""
        log.log(logging.WARNING if notice.is_warning else logging.INFO, "%s%s", notice.text, remedy)
    if out is not None or not done.sentences:
        counts = f"{done.records:,} records ({done.without_abstract:,} with no abstract), {done.sentences:,} sentences"
        log.info("%s%s", counts, f": {out}" if out else "")
    for name, count in done.stages:
        log.info("%9s  %s", f"{count:,}", name)
    if done.counts and done.counts.duplicates:
        kept = "are flagged and kept; --duplicates drop leaves them out"
        log.info("The duplicates %s.", "are left out" if duplicates == "drop" else kept)
    if done.kept:
        log.info("Kept %s with your entries at the end, although no input has them now.", some(done.kept, "record"))


def _typed() -> io.BytesIO:
    log.info("Paste abstracts, then press %s on a new line.", "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D")
    return io.BytesIO(sys.stdin.buffer.read())


def _is_prose(argument: str) -> bool:
    """Whether this is an abstract itself, and not a file's name, even a mistyped one."""
    words = argument.split()
    ends_as_sentence = argument.rstrip().endswith((".", "?", "!"))
    # Unlike pathlib's, this `exists` takes a text too long for a name.
    return len(words) >= (3 if ends_as_sentence else 20) and not os.path.exists(argument)  # noqa: PTH110
