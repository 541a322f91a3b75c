"""Find out what a reader gains from its input: the paper's start, its best passages, or all of it.

    python training/compare_contexts.py reader-long --dataset qasper --out runs/contexts

Run it again to go on after an interruption.
"""

from pathlib import Path
from typing import Annotated

import typer

from sciread.cli import run_script
from sciread.models.config import load_config


def command(
    config: Annotated[str, typer.Argument(help="A reader's config, such as reader-long.")],
    dataset: Annotated[str, typer.Option(help="A built dataset, or a folder of QASPER's or SciMRC's files.")],
    out: Annotated[Path, typer.Option(help="The folder for the models and the results.")],
    changes: Annotated[list[str] | None, typer.Option("--set", help="NAME=VALUE, to change the config.")] = None,
) -> None:
    """Train a config with `context: lead` and `context: evidence`, and as it is if it has local attention."""
    from experiments.contexts import compare_contexts

    values = load_config(config, changes or []) | {"dataset": dataset}
    print(compare_contexts(values, out).read_text(encoding="utf-8"), end="")


if __name__ == "__main__":
    run_script(command)
