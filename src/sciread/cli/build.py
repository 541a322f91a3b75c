"""`sciread build`: raw files in, one dataset repository out."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

log = logging.getLogger(__name__)

app = typer.Typer(help="Build one dataset, with its card, from raw files.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def rcmr(
    inputs: Annotated[
        list[str], typer.Argument(help="PubMed XML or the paper's text format: files, folders or globs.")
    ],
    out: Annotated[Path, typer.Option(help="The dataset's folder.")],
    segmenter: Annotated[
        Literal["default", "paper"], typer.Option(help="`paper` is ScispaCy and the paper's five rules.")
    ] = "default",
    selection: Annotated[
        Literal["strict", "extended", "pubmed380k", "pubmed200k"], typer.Option(help="`strict` is the paper's.")
    ] = "strict",
    label_map: Annotated[
        Path | None, typer.Option(help="NLM's map of headings, for `extended`. By default, the one near the input.")
    ] = None,
    held_out: Annotated[
        float | None,
        typer.Option(help="The share of validation, and of test: 0.1, or what the dataset had. The paper's is 0.0087."),
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes. By default, one a core, 16 at most.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read the files on this Dask cluster, which must see them.")
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Go on past unreadable files; the card names them.")
    ] = False,
    text: Annotated[bool, typer.Option("--text", help="Also write the paper's text format, under text/.")] = False,
    mask_numbers: Annotated[bool, typer.Option("--mask-numbers", help="As --text, with @ for each number.")] = False,
    full_parse: Annotated[
        bool, typer.Option("--full-parse", help="Check every record of large files for faults in the XML. Slower.")
    ] = False,
) -> None:
    """RCMR and RCMR_RCT: abstracts whose sentences are labelled with their moves."""
    from sciread.corpora.rcmr.build import build_rcmr
    from sciread.runtime.workers import usable_cores

    info = build_rcmr(
        inputs,
        out,
        segmenter=segmenter,
        selection=selection,
        workers=workers or min(usable_cores(), 16),
        scheduler=scheduler,
        skip_bad=skip_bad,
        label_map=label_map,
        text=text,
        mask_numbers=mask_numbers,
        full_parse=full_parse,
        held_out=held_out,
    )
    kept, trials = (sum(info.configs.get(config, {}).values()) for config in ("rcmr", "rcmr_rct"))
    log.info(f"Wrote {out}: {kept:,} abstracts from {info.facts['records']:,} records, {trials:,} of them RCTs")


@app.command()
def scimrc(
    inputs: Annotated[list[str], typer.Argument(metavar="INPUT...", help="JSON files, folders or globs.")],
    out: Annotated[Path, typer.Option(help="The dataset's folder.")],
    seed: Annotated[
        int | None, typer.Option(help="Seeds the splits of files whose names give none: 0, or what the dataset had.")
    ] = None,
    perspective_codes: Annotated[
        str, typer.Option(help="What the release's annotateType means.")
    ] = "1=expert,2=student,3=beginner",
    perspectives_from: Annotated[
        Literal["experience"] | None,
        typer.Option(help="Take QASPER's perspectives from each asker's years in the field."),
    ] = None,
) -> None:
    """Build the questions dataset from SciMRC's or QASPER's files."""
    from sciread.corpora.scimrc.build import build_scimrc
    from sciread.corpora.scimrc.sources import parse_codes

    codes = parse_codes(perspective_codes)
    build_scimrc(inputs, out, seed=seed, perspective_codes=codes, perspectives_from=perspectives_from)
