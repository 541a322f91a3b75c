"""`sciread evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.options import Config, Dataset, Json, Seed
from sciread.cli.reader_options import ContextTokens, Endpoint

Measure = Annotated[
    str | None,
    typer.Option(help="For a file of questions: exact, number, f1, magnitude or squad. By default its answers decide."),
]


def command(
    model: Annotated[str, typer.Argument(help="A model's folder or Hub id, or `default` for the packaged one.")],
    dataset: Dataset,
    split: Annotated[str | None, typer.Option(help="By default test, or validation if there is no test.")] = None,
    config: Config = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Score a seeded sample of this many.")] = None,
    unseen: Annotated[bool, typer.Option("--unseen", help="Leave out what a packaged model was trained on.")] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the predictions to this .jsonl file.")] = None,
    measure: Measure = None,
    endpoint: Endpoint = None,
    context_tokens: ContextTokens = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Run a recogniser or a reader on a dataset or a file of your own questions or outcomes, and print its scores."""
    from sciread.evaluation.evaluate import evaluate_model

    scores = evaluate_model(
        model,
        dataset,
        split,
        config=config,
        limit=limit,
        unseen=unseen,
        seed=seed,
        out=out,
        measure=measure,
        endpoint=endpoint,
        context_tokens=context_tokens,
    )
    print(scores.json() if as_json else scores.markdown())
