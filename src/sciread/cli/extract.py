"""`sciread extract`: a folder of papers in, a table that can be checked out."""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.reader_options import ContextTokens, Endpoint, Model
from sciread.errors import SciReadError

log = logging.getLogger(__name__)


def command(
    inputs: Annotated[list[str], typer.Argument(metavar="INPUT...", help="Papers: files, folders or globs.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The table: .xlsx, .csv, .jsonl or .html.")],
    question: Annotated[
        list[str] | None, typer.Option(metavar="Q", help="A question, which makes one column. Repeat it for each.")
    ] = None,
    form: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="study, trial, or your own YAML, CSV or Excel form.")
    ] = None,
    model: Model = "default",
    endpoint: Endpoint = None,
    context_tokens: ContextTokens = None,
    workers: Annotated[int, typer.Option(min=1, help="Processes that read, each with its own copy of the model.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read on this Dask cluster, which must see the files.")
    ] = None,
) -> None:
    """Put the same questions to many papers, and write a table with the quote behind every answer.

    Run it again with the same --out to go on after an interruption, or to add papers or questions. Only the missing
    cells are computed, and your verdicts are kept. They also serve as examples for the unchecked cells.
    """
    from sciread.runtime.workers import usable_cores

    if workers > 1:  # or each process starts a thread for every core
        os.environ.setdefault("OMP_NUM_THREADS", str(max(1, usable_cores() // workers)))
    from sciread.review.extraction.forms import load_form, make_form
    from sciread.review.extraction.run import ReaderChoice, extract_to_file
    from sciread.runtime.outputs import protect_inputs

    if form is None and not question:
        raise SciReadError("give the questions with --question, or with --form study, --form trial or --form FILE")
    protect_inputs([form] if form else [], out)
    questions = make_form(question or [], None if form is None else load_form(form))
    choice = ReaderChoice(model, endpoint, context_tokens)
    done = extract_to_file(inputs, questions, out, choice, workers, scheduler, form)
    for line in done.report(out):
        log.info("%s", line)
    if len(done.errors) == done.papers:
        raise SciReadError("none of the papers could be read")
