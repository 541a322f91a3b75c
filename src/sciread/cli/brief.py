"""`sciread brief`: a paper in four facets."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    paper: Annotated[Path, typer.Argument(help="A PDF, JATS, GROBID TEI, S2ORC JSON, Markdown or text file.")],
    model: Annotated[
        str | None, typer.Option(help="A trained brief model (a folder or a Hub id), to write it in its own words.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print a paper's purpose, method, findings and value, in its own sentences, each with its place."""
    import json
    import shutil
    import textwrap
    from dataclasses import asdict

    from sciread.papers.files import read_paper
    from sciread.papers.outline import tidy
    from sciread.readers.brief.extractive import brief_writer

    read = read_paper(paper)
    facets = brief_writer(model)(read)
    if as_json:
        listed = {name: [asdict(sentence) for sentence in sentences] for name, sentences in facets.items()}
        print(json.dumps({"title": read.title, "facets": listed}, ensure_ascii=False, indent=2))
        return
    width = min(shutil.get_terminal_size().columns, 100)
    print(tidy(read.title or read.id))
    for name, sentences in facets.items():
        print(f"\n{tidy(name).capitalize()}")
        for line in [f"{sentence.text} [{sentence.place}]" for sentence in sentences] or ["Nothing found."]:
            print(
                textwrap.fill(
                    tidy(line), width, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False
                )
            )
