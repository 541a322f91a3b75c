"""The one writer of cards, for models and datasets alike."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, StrictUndefined

from sciread.errors import InputError
from sciread.models.folder import CARD_FILE
from sciread.models.report import Report, load_report
from sciread.models.terms import UNKNOWN_LICENCE, licence, terms
from sciread.runtime.inputs import MB, read_text
from sciread.scoring.tables import markdown_table, markdown_text, percent

_TEMPLATE = Path(__file__).with_name("model_card.md")
_BARE = "---\nlibrary_name: sciread\n---\n\n# A sciread model\n\nIts training was not recorded.\n"
# The corpora that their owners keep on the Hub. A report's notice says that its splits are not the owners'.
_HUB_DATASETS = {"QASPER": "allenai/qasper", "CSAbstruct": "allenai/csabstruct"}


def write_card(folder: Path, metadata: Mapping[str, Any], template: str, **values: Any) -> None:
    """Write README.md: the Hub's `metadata`, and then the Jinja `template`.

    The template gets `values`, `table(header, rows)`, and the filter `text`, which keeps users' text from being markup.
    """
    (folder / CARD_FILE).write_text(_render(metadata, template, **values), encoding="utf-8")


def _render(metadata: Mapping[str, Any], template: str, **values: Any) -> str:
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters["text"] = markdown_text
    body = templates.from_string(template).render(table=markdown_table, **values)
    return f"---\n{yaml.safe_dump(dict(metadata), sort_keys=False)}---\n\n{body}"


def write_model_card(folder: Path, report: Report) -> None:
    """Save the report, and the card that is made from it."""
    report.save(folder)
    (folder / CARD_FILE).write_text(model_card(report), encoding="utf-8")


def model_card(report: Report, dataset_id: str | None = None) -> str:
    """The text of a model's card. `dataset_id` is where the dataset that it was scored on is published."""
    owners_id = None if report.details.get("notice") else _HUB_DATASETS.get(report.dataset)
    return _render(
        _model_metadata(report, dataset_id or report.dataset_id or owners_id),
        _TEMPLATE.read_text(encoding="utf-8"),
        report=report,
        scores=table_of_scores(report),
        config=yaml.safe_dump(report.config, sort_keys=False),
        terms=terms(report),
    )


def card_to_push(folder: Path) -> str:
    """The card in a model's folder, with any edits, under a header that is fit for the Hub."""
    from huggingface_hub.repocard import RepoCard  # slow to import, and no build needs it

    report, file = load_report(folder), folder / CARD_FILE
    try:
        card = RepoCard(read_text(file, MB) if file.is_file() else _BARE)
        datasets = [found["dataset"]["type"] for own in card.data.get("model-index", []) for found in own["results"]]
    except (yaml.YAMLError, ValueError, LookupError, TypeError) as error:
        raise InputError(CARD_FILE, f"the model card's header is not valid ({error})") from error
    if not card.data.get("license"):
        card.data.__dict__.update(licence(report) if report else UNKNOWN_LICENCE)
    # The Hub would take a dataset without a namespace for one of its own. The scores stay in the card's table.
    if (report and report.synthetic) or not all("/" in name for name in datasets):
        card.data.pop("model-index")
    return card.content


def table_of_scores(report: Report) -> str:
    """Each measure in percent, beside the baseline's if there is one."""
    columns = {"this model": report.scores}
    if report.baseline_scores:
        columns[f"baseline: {report.baseline}"] = report.baseline_scores
    rows = [[name, *(percent(scores.get(name)) for scores in columns.values())] for name in report.scores]
    return markdown_table(["measure", *columns], rows)


def repository_name(corpus: str) -> str:
    """The name under which a release publishes a corpus, so that QASPER never goes out as SciMRC."""
    return re.sub(r"\W+", "-", corpus.lower()).strip("-")


def _model_metadata(report: Report, dataset_id: str | None) -> dict[str, Any]:
    """Until its dataset has an id on the Hub, `model-index` holds the name without a namespace."""
    known_as = dataset_id or repository_name(report.dataset)
    results = [
        EvalResult(report.task, known_as, report.dataset, name, round(value, 4), dataset_split=report.split)
        for name, value in report.scores.items()
    ]
    marks = {"synthetic": report.synthetic, "smoke-test": report.smoke_test}
    data = ModelCardData(
        language="en",
        library_name=report.library,
        pipeline_tag=report.task,
        base_model=report.base_model,
        datasets=[dataset_id] if dataset_id and not report.training else None,
        tags=["sciread", *(tag for tag, holds in marks.items() if holds)],
        model_name=report.name,
        eval_results=results if results and not report.synthetic else None,
    )
    return licence(report) | data.to_dict()
