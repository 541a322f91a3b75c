"""`sciread score`."""

from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.evaluate import Measure
from sciread.cli.options import Config, Dataset, Json, Seed
from sciread.errors import SciReadError


def command(
    predictions: Annotated[Path, typer.Argument(help="JSON Lines, JSON, CSV, TSV, xlsx, Parquet or RCT text.")],
    dataset: Dataset,
    against: Annotated[Path | None, typer.Option(help="A second system's predictions, for a paired test.")] = None,
    split: Annotated[str | None, typer.Option(help="By default, the one that has the predictions' ids.")] = None,
    config: Config = None,
    column: Annotated[str | None, typer.Option(help="The predictions' column, if its name is unusual.")] = None,
    position: Annotated[str | None, typer.Option(help="The column that numbers an abstract's sentences.")] = None,
    against_column: Annotated[str | None, typer.Option(help="As --column, for the second file.")] = None,
    against_position: Annotated[str | None, typer.Option(help="As --position, for the second file.")] = None,
    measure: Measure = None,
    beta: Annotated[float, typer.Option(help="Rouge-L's weight on recall.")] = 1.0,
    tokenizer: Annotated[str, typer.Option(help="Rouge-L's tokens: default or unicode.")] = "default",
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Print the papers' tables for a file of predictions."""
    from sciread.evaluation.prediction_columns import ColumnChoiceError
    from sciread.evaluation.score import score_predictions

    if against is None and (against_column or against_position):
        raise SciReadError("--against-column and --against-position need a second file: name it with --against")
    try:
        scores = score_predictions(
            predictions,
            dataset,
            split,
            against=against,
            config=config,
            seed=seed,
            beta=beta,
            tokenizer=tokenizer,
            column=column,
            position=position,
            against_column=against_column,
            against_position=against_position,
            measure=measure,
        )
    except ColumnChoiceError as error:
        raise SciReadError(f"{error} with --{error.option.replace('_', '-')}") from error
    print(scores.json() if as_json else scores.markdown())
