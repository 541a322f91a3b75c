"""Train the fast reader's networks and fit its confidence: some hours on a CPU.

    python training/train_fast_reader.py $SCIREAD_DATA --out reader

Run it again after a stop, and it goes on from the last network that it finished.
"""

from pathlib import Path
from typing import Annotated

import typer

from fast_reader.examples.collection import collect
from fast_reader.pipeline import Steps, fit_reader
from sciread.cli import run_script
from sciread.models.folder import ModelFolder
from sciread.readers.fast.weights import Settings


def main(
    data: Annotated[Path, typer.Argument(help="A folder that has qasper/, reading/ and pubmed/xml/.")],
    out: Annotated[Path, typer.Option(help="The reader's folder.")],
    longer: Annotated[int, typer.Option(min=1, help="Train this many times as long, as a GPU allows.")] = 1,
    start: Annotated[Path | None, typer.Option(help="A fast reader's folder, whose training goes on.")] = None,
    retriever: Annotated[int, typer.Option(min=0, help="The retriever's steps.")] = Steps.retriever,
    reranker: Annotated[int, typer.Option(min=0, help="The cross-encoder's steps.")] = Steps.reranker,
    reader: Annotated[int, typer.Option(min=0, help="The reading network's steps.")] = Steps.reader,
) -> None:
    earlier = ModelFolder.open(start, "reading") if start else None
    steps = Steps(longer * retriever, longer * reranker, longer * reader)
    fit_reader(collect(data), out, Settings(), steps, earlier)


if __name__ == "__main__":
    run_script(main)
