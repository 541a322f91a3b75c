"""Find out whether questions from one perspective help a reader with another, as the SciMRC paper does.

    python training/reader_grid.py reader-t5 reader-led --dataset scimrc --out runs/grid

Run it again to go on after an interruption.
"""

from pathlib import Path
from typing import Annotated

import typer

from sciread.cli import run_script
from sciread.models.config import load_config


def command(
    configs: Annotated[list[str], typer.Argument(help="One config for each backbone, such as reader-t5 reader-led.")],
    dataset: Annotated[str, typer.Option(help="A built dataset, or a folder of the release's files.")],
    out: Annotated[Path, typer.Option(help="The folder for the models and the results.")],
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds, counted from 0.")] = 3,
    changes: Annotated[list[str] | None, typer.Option("--set", help="NAME=VALUE, for every config.")] = None,
    perspectives_from: Annotated[str | None, typer.Option(help="experience: build --dataset with these first.")] = None,
) -> None:
    """Train every perspective mix over several seeds, and write Tables 3, 4 and 5 and Figure 3."""
    from experiments.grid import run_grid
    from sciread.corpora.scimrc.build import build_scimrc

    if perspectives_from:
        build_scimrc([dataset], out / "dataset", perspectives_from=perspectives_from)
        dataset = str(out / "dataset")
    values = [load_config(config, changes or []) | {"dataset": dataset} for config in configs]
    print(run_grid(values, out, range(seeds)).read_text(encoding="utf-8"), end="")


if __name__ == "__main__":
    run_script(command)
