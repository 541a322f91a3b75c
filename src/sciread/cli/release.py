"""`sciread release`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    out: Annotated[Path, typer.Option(help="The bundle's folder.")] = Path("bundle"),
    pubmed: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="PubMed XML: a file, folder or glob. May be repeated.")
    ] = None,
    scimrc: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="SciMRC or QASPER files, likewise. May be repeated.")
    ] = None,
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="A YAML file, or release-paper or release-data.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, help="Processes that read PubMed files.")] = 1,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Go on past a PubMed file that cannot be read.")] = False,
    perspectives_from: Annotated[
        str | None, typer.Option(metavar="experience", help="Give QASPER's questions perspectives, as `build` does.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the bundle even if datasets or models are lost.")
    ] = False,
) -> None:
    """Turn raw files, or the built-in sample, into a bundle of datasets, metrics, models and a Space."""
    from sciread.hub.bundle.readme import closing_words
    from sciread.hub.bundle.release import release

    release(
        out,
        pubmed or [],
        scimrc or [],
        config,
        workers=workers,
        skip_bad=skip_bad,
        perspectives_from=perspectives_from,
        overwrite=overwrite,
    )
    print(closing_words(out))
