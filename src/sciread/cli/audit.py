"""`sciread audit`."""

import json
import logging
from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.author import Overwrite
from sciread.cli.encoding import Encoding
from sciread.cli.options import Config, Dataset, Json, Seed
from sciread.errors import SciReadError

log = logging.getLogger(__name__)
app = typer.Typer(help="Check a move corpus, with reviewers or without.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def sample(
    corpus: Dataset,
    out: Annotated[Path, typer.Option(help="The sheet: .xlsx, .csv or .tsv.")],
    size: Annotated[int, typer.Option(min=1, help="Abstracts to review.")] = 2000,
    seed: Seed = 0,
    config: Config = None,
    model: Annotated[
        str | None, typer.Option(help="Put first the sentences that this model, or `default`, labels otherwise.")
    ] = None,
    confidence: Annotated[float, typer.Option(min=0, max=1, help="How sure the model must be for that.")] = 0.9,
    overwrite: Overwrite = False,
) -> None:
    """Write a review sheet: a seeded sample of abstracts, with one column of codes to correct.

    Run it again with a larger --size to add to a sheet; the codes in it are kept.
    """
    from sciread.audit.sample import write_sample
    from sciread.moves.labeler import MoveLabeler

    labeler = None if model is None else MoveLabeler.from_pretrained(model)
    done = write_sample(
        corpus, out, size=size, seed=seed, config=config, labeler=labeler, confidence=confidence, afresh=overwrite
    )
    whole = " (the whole corpus)" if done.abstracts < size else ""
    doubted = f", first the {done.doubted:,} that the model doubts" if labeler else ""
    log.info("%s", f"{done.abstracts:,} abstracts{whole}, {done.sentences:,} sentences{doubted}: {out}")


@app.command()
def score(
    sheets: Annotated[list[str], typer.Argument(help="Reviewed sheets, one a reviewer: files, folders or globs.")],
    corpus: Annotated[str | None, typer.Option(help="The corpus that was sampled, to correct it.")] = None,
    out: Annotated[Path | None, typer.Option(help="A folder for the corrected corpus.")] = None,
    take_proposals: Annotated[
        bool, typer.Option("--take-proposals", help="Also take a model's labels, as model-made, on unchanged rows.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Print kappa, confusion matrices and wrong sentences for reviewed sheets, and write the corrected corpus."""
    if (corpus is None) != (out is None) or (take_proposals and out is None):
        raise SciReadError("to write the corrected corpus, give both --corpus and --out")
    from sciread.audit.score import score_reviews, scores_markdown
    from sciread.audit.sheet import read_reviews

    reviews = read_reviews(sheets, encoding)
    if corpus is not None and out is not None:
        from sciread.audit.corrected_corpus import write_corrected_corpus

        done = write_corrected_corpus(corpus, reviews, out, take_proposals)
        counts = (
            f"{done.person_made:,} person-made and {done.model_made:,} model-made labels, {done.disputed:,} disputed"
        )
        log.info("%s: %s", counts, out)
    scores = score_reviews(reviews)
    print(json.dumps(scores, indent=2) if as_json else scores_markdown(scores))


@app.command()
def diagnose(
    corpora: Annotated[list[str], typer.Argument(help="Built datasets, or folders or files in the RCT text format.")],
    config: Config = None,
    out: Annotated[Path | None, typer.Option(help="A sheet of the faulty sentences: .xlsx, .csv or .tsv.")] = None,
    as_json: Json = False,
) -> None:
    """Count imbalance, missing moves, disorder, registration and funding notices, and fragments."""
    from sciread.audit import diagnosis
    from sciread.sheets import check_table_name

    if out is not None:
        check_table_name(out)
    found = [diagnosis.diagnose(corpus, config) for corpus in corpora]
    if len({each.name for each in found}) < len(found):
        for each, corpus in zip(found, corpora, strict=True):
            each.name = corpus
    if out is not None:
        diagnosis.write_findings(found, out)
    print(json.dumps([each.as_dict() for each in found], indent=2) if as_json else diagnosis.diagnosis_markdown(found))
