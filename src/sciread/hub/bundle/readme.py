"""What a bundle holds and how to use it, for its README and for the end of a release."""

import shlex
from pathlib import Path

from sciread.corpora.dataset import DatasetInfo, is_dataset, read_info
from sciread.models.report import HEADLINES, Report, load_report
from sciread.scoring.tables import markdown_table, percent

_SYNTHETIC = "Synthetic: made from sciread's model-written sample, so the scores mean nothing."
_BASELINES = (
    'The baselines see only a sentence\'s position, or always say "unanswerable". A smoke test does not beat its '
    "baseline or began with random weights, and is not published unless you ask."
)
_METRICS = {"rcmr": "move_f1", "scimrc": "perspective_rouge_l"}
# The models that the usage lines show, with their classes in transformers. Each card has a fuller example.
_SHOWN = {"moves-bert": "AutoModelForSequenceClassification", "reader-t5": "AutoModelForSeq2SeqLM"}


def write_bundle_readme(bundle: Path) -> None:
    text = (
        f"# A sciread bundle\n\n{contents(bundle)}\n\n"
        "Each folder under `datasets`, `metrics`, `models` and `spaces` is one Hub repository with its own card. "
        "All but `models/sciread-*` work without sciread. "
        "`manifest.json` has the inputs, the settings and each file's hash.\n\n"
        f"```python\n{python_lines(bundle, Path())}\n```\n"
    )
    (bundle / "README.md").write_text(text, encoding="utf-8")


def closing_words(bundle: Path) -> str:
    path = shlex.quote(str(bundle))
    return (
        f"{contents(bundle)}\n\nUse it from Python:\n\n{python_lines(bundle, bundle)}\n\n"
        f"or from the shell:\n\nsciread demo {path}\nsciread publish {path} --namespace YOUR_NAME --dry-run"
    )


def contents(bundle: Path) -> str:
    datasets, models = _datasets(bundle), _models(bundle)
    sizes = [
        [f"datasets/{name}", info.name, config, sum(splits.values())]
        for name, info in datasets.items()
        for config, splits in info.configs.items()
    ]
    scores = [[f"models/{name}", *_result(report)] for name, report in models.items()]
    parts = [
        _SYNTHETIC if any(info.synthetic for info in datasets.values()) else "",
        markdown_table(["folder", "corpus", "config", "rows"], sizes),
        markdown_table(["folder", "measure", "%", "baseline", "on", "note"], scores) if scores else "",
        _BASELINES if any(report.baseline_scores for report in models.values()) else "",
    ]
    return "\n\n".join(filter(None, parts))


def python_lines(bundle: Path, shown_as: Path) -> str:
    def quoted(*parts: str) -> str:
        path = shown_as.joinpath(*parts)
        # Without "./", a relative path that is mistyped later is looked up on the Hub.
        return repr(path.as_posix() if path.is_absolute() else f"./{path.as_posix()}")

    lines = ["import datasets, evaluate, transformers"]
    for name in _datasets(bundle):
        lines.append(f"{name} = datasets.load_dataset({quoted('datasets', name)})")
        lines.append(f"{_METRICS[name]} = evaluate.load({quoted('metrics', _METRICS[name])})")
    for name, kind in _SHOWN.items():
        if (bundle / "models" / name).is_dir():
            lines.append(f"{name.replace('-', '_')} = transformers.{kind}.from_pretrained({quoted('models', name)})")
    return "\n".join(lines)


def _datasets(bundle: Path) -> dict[str, DatasetInfo]:
    return {name: read_info(bundle / "datasets" / name) for name in _METRICS if is_dataset(bundle / "datasets" / name)}


def _models(bundle: Path) -> dict[str, Report]:
    return {folder.name: report for folder in sorted(bundle.glob("models/*")) if (report := load_report(folder))}


def _result(report: Report) -> list[str | None]:
    """The measure, the model's score, its baseline's, the data and any warning."""
    mark = "smoke test" if report.smoke_test else None
    if (name := report.headline) is None:
        return [None, None, None, None, mark]
    scores = [percent(report.scores[name]), percent(report.baseline_scores.get(name))]
    return [HEADLINES[name], *scores, report.tested_on, mark]
