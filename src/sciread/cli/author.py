"""`sciread author`: SciMRC's three ways of collecting questions."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.encoding import Encoding

log = logging.getLogger(__name__)

app = typer.Typer(help="Collect questions on papers in spreadsheets.", no_args_is_help=True, rich_markup_mode=None)

_PAPERS = "Papers in any format that `ask` reads, or SciMRC or QASPER files: files, folders or globs."
Papers = Annotated[list[str], typer.Argument(help=_PAPERS)]
Sheet = Annotated[Path, typer.Option(help="The sheet to write: .xlsx, .csv or .tsv.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Start afresh. A sheet that someone has changed is backed up.")
]


@app.command()
def beginner(inputs: Papers, out: Sheet, overwrite: Overwrite = False) -> None:
    """The papers, with a reference question for each of the 28 categories."""
    from sciread.authoring.from_papers import write_beginner_sheet
    from sciread.authoring.library import Library
    from sciread.authoring.sheet import collection_sheet

    with collection_sheet(out, overwrite) as sheet:
        log.info("Wrote %s rows to %s", write_beginner_sheet(list(Library(inputs).papers.values()), sheet), out)


@app.command()
def student(
    inputs: Papers,
    out: Sheet,
    model: Annotated[str | None, typer.Option(help="A trained brief model, in place of the papers' sentences.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Each paper's brief in four facets, to check and to ask from."""
    from sciread.authoring.from_papers import write_student_sheet
    from sciread.authoring.library import Library
    from sciread.authoring.sheet import collection_sheet

    with collection_sheet(out, overwrite) as sheet:
        log.info("Wrote %s rows to %s", write_student_sheet(list(Library(inputs).papers.values()), sheet, model), out)


@app.command()
def expert(
    inputs: Annotated[list[str], typer.Argument(help="OpenReview exports, API v1 or v2: files, folders or globs.")],
    out: Sheet,
    papers: Annotated[list[str] | None, typer.Option(help=f"To propose evidence from. {_PAPERS} Repeatable.")] = None,
    paper_ids: Annotated[
        Path | None, typer.Option(help="A JSON object from forum ids to paper ids. By default, titles are matched.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Reviewers' questions, each with the part of the authors' reply that answers it."""
    from sciread.authoring.from_reviews import write_expert_sheet
    from sciread.authoring.library import Library, read_paper_ids
    from sciread.authoring.openreview import SUFFIXES, read_forums
    from sciread.authoring.sheet import collection_sheet
    from sciread.runtime.inputs import find_files

    if paper_ids and not papers:
        raise typer.BadParameter("it needs --papers", param_hint="--paper-ids")
    with collection_sheet(out, overwrite) as sheet:
        forums, ids = read_forums(find_files(inputs, SUFFIXES)), read_paper_ids(paper_ids) if paper_ids else None
        count = write_expert_sheet(forums, sheet, Library(papers) if papers else None, ids)
    log.info(
        "Wrote %s proposals from %s forums to %s; they count as model-made until accepted", count, len(forums), out
    )


@app.command("import")
def import_(
    sheets: Annotated[list[str], typer.Argument(help="Filled sheets: files, folders or globs.")],
    papers: Annotated[list[str], typer.Option(help=f"{_PAPERS} Repeatable.")],
    out: Annotated[Path, typer.Option(help="The file to write, in the SciMRC release's format: .jsonl.")],
    unreviewed: Annotated[
        bool, typer.Option("--unreviewed", help="Also take proposals whose accept is empty, marked as model-made.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Check filled sheets, and write their questions for `sciread build scimrc`."""
    from sciread.authoring.importing import import_sheets
    from sciread.authoring.library import Library
    from sciread.corpora.scimrc.scimrc_release import holds_papers, write_release
    from sciread.errors import SciReadError
    from sciread.runtime.inputs import suffix_of
    from sciread.runtime.outputs import claim_file, protect_inputs

    if suffix_of(out) not in (".jsonl", ".json"):
        raise SciReadError(f"{out}: the name must end in .jsonl")
    protect_inputs(papers, out)
    collection = import_sheets(sheets, Library(papers), unreviewed, encoding)
    with claim_file(out, "a file of questions", holds_papers) as target:
        write_release(collection.questions, target)
    total, by_model = len(collection.questions), sum(q.provenance == "model" for q in collection.questions)
    log.info("Wrote %s questions to %s: %s from people, %s model-made", total, out, total - by_model, by_model)
    if collection.left_out:
        log.info("Rows left out: %s", ", ".join(f"{count} {why}" for why, count in collection.left_out.items()))
