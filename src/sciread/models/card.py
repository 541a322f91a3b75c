"""The one writer of cards, for models and datasets alike."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCardData
from jinja2 import Environment, StrictUndefined

from sciread.models.folder import CARD_FILE
from sciread.models.report import Report
from sciread.scoring.tables import markdown_table, markdown_text, percent

_TEMPLATE = Path(__file__).with_name("model_card.md")
# The corpora that their owners keep on the Hub.
_HUB_DATASETS = {"QASPER": "allenai/qasper", "CSAbstruct": "allenai/csabstruct"}


def write_card(folder: Path, metadata: Mapping[str, Any], template: str, **values: Any) -> None:
    """Write README.md: the Hub's `metadata`, and then the Jinja `template`.

    The template gets `values`, `table(header, rows)`, and the filter `text`, which keeps users' text from being markup.
    """
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters["text"] = markdown_text
    body = templates.from_string(template).render(table=markdown_table, **values)
    header = yaml.safe_dump(dict(metadata), sort_keys=False)
    (folder / CARD_FILE).write_text(f"---\n{header}---\n\n{body}", encoding="utf-8")


def write_model_card(folder: Path, report: Report) -> None:
    """Save the report, and the card that is made from it."""
    report.save(folder)
    write_card(
        folder,
        model_metadata(report, report.dataset_id or _HUB_DATASETS.get(report.dataset)),
        _TEMPLATE.read_text(encoding="utf-8"),
        report=report,
        scores=table_of_scores(report),
        config=yaml.safe_dump(report.config, sort_keys=False),
    )


def table_of_scores(report: Report) -> str:
    """Each measure in percent, beside the baseline's if there is one."""
    columns = {"this model": report.scores}
    if report.baseline_scores:
        columns[f"baseline: {report.baseline}"] = report.baseline_scores
    rows = [[name, *(percent(scores.get(name)) for scores in columns.values())] for name in report.scores]
    return markdown_table(["measure", *columns], rows)


def write_bare_card(folder: Path, kind: str) -> None:
    """The card of a model that has no report."""
    text = "# A sciread {{ kind }}\n\nLoad it with `{{ kind }}.from_pretrained`. Its training was not recorded.\n"
    write_card(folder, {"library_name": "sciread", "tags": ["sciread"]}, text, kind=kind)


def repository_name(corpus: str) -> str:
    """The name under which a release publishes a corpus, so that QASPER never goes out as SciMRC."""
    return re.sub(r"\W+", "-", corpus.lower()).strip("-")


def model_metadata(report: Report, dataset_id: str | None) -> dict[str, Any]:
    """The card's header. Until its dataset has an id on the Hub, `model-index` holds the name without a namespace.

    `publish` supplies the id, and `push_model` drops an index that has none.
    """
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
        eval_results=results or None,
    )
    return dict(data.to_dict())
