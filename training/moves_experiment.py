"""The RCMR paper's experiments. Run one again to go on after an interruption."""

from pathlib import Path
from typing import Annotated

import typer

from sciread.cli import run_script
from sciread.errors import SciReadError


def command(
    name: Annotated[str, typer.Argument(help="exp1, exp2 or exp3; with --config, any name for the table.")],
    dataset: Annotated[str, typer.Option(help="RCMR as built, or another move corpus. Models are tested on it.")],
    other: Annotated[str | None, typer.Option(help="For exp2, the 380k-style corpus; for exp3, the 200k.")] = None,
    unstructured: Annotated[str | None, typer.Option(help="BioRC800's folder, for the unstructured column.")] = None,
    small: Annotated[bool, typer.Option("--small", help="Use the small CPU configs, not the paper's.")] = False,
    rct_rule: Annotated[bool, typer.Option(help="For exp3: keep to randomised controlled trials.")] = True,
    configs: Annotated[list[str] | None, typer.Option("--config", help="Compare these configs instead.")] = None,
    changes: Annotated[list[str] | None, typer.Option("--set", help="NAME=VALUE, for every config.")] = None,
    runs: Annotated[Path, typer.Option(help="The folder for the models, which experiments share.")] = Path("runs"),
    out: Annotated[Path, typer.Option(help="The folder for the tables.")] = Path("training/results"),
) -> None:
    """Train an experiment's models, and write its table of precision, recall and F1 for each move."""
    if not (configs or name == "exp1" or (name in ("exp2", "exp3") and other)):
        raise SciReadError("name exp1, or exp2 or exp3 with --other, or give --config")
    from experiments import moves

    setup = moves.Setup(dataset, unstructured, runs, out, small, changes or ())
    if configs:
        table = moves.compare_models(name, configs, setup)
    elif name == "exp1":
        table = moves.exp1(setup)
    elif name == "exp2":
        table = moves.exp2(setup, str(other))
    else:
        table = moves.exp3(setup, str(other), rct_rule)
    if table:
        print(table.read_text(encoding="utf-8"), end="")


if __name__ == "__main__":
    run_script(command)
