"""An experiment's table of precision, recall and F1 for each move, as Markdown and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from sciread.models.report import Report
from sciread.moves.training.card import NAMES
from sciread.records import LabelledAbstract
from sciread.runtime.outputs import whole_file
from sciread.scoring.move_tables import move_scorecard
from sciread.scoring.moves import ordered_labels
from sciread.scoring.tables import markdown_table, markdown_text, percent

FORMAT_VERSION = 1
_MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Result:
    """A finished run, and the abstracts on which it was tested."""

    report: Report
    test: Sequence[LabelledAbstract]

    @property
    def model(self) -> str:
        return NAMES[self.report.config["architecture"]]

    @property
    def predicted(self) -> list[list[str]]:
        details = self.report.details
        return [[details["labels"][int(index)] for index in row.split()] for row in details["test"]["predicted"]]


def write_results(stem: Path, title: str, results: Sequence[Result], note: str = "") -> Path:
    """Write `stem`.json and `stem`.md, and return the second."""
    runs, pairs = [_record(result) for result in results], _differences(results)
    values = {"format_version": FORMAT_VERSION, "title": title, "runs": runs, "differences": pairs}
    parts = [f"# {markdown_text(title)}", _note(runs), _scores(runs), _budgets(runs), *map(_difference, pairs)]
    parts += [markdown_text(note)] if note else []
    for ending, text in ((".json", json.dumps(values, indent=1)), (".md", "\n\n".join(parts))):
        with whole_file(f"{stem}{ending}") as draft:
            draft.write_text(text + "\n", encoding="utf-8")
    return Path(f"{stem}.md")


def _record(result: Result) -> dict[str, Any]:
    report = result.report
    estimate = move_scorecard(result.test, {result.model: result.predicted}).estimates["weighted_f1"]
    details = {
        name: {key: item for key, item in value.items() if key != "predicted"} if isinstance(value, dict) else value
        for name, value in report.details.items()
    }
    facts = {name: getattr(report, name) for name in ("dataset", "synthetic", "steps", "hardware", "config")}
    return {"model": result.model, **facts, "weighted_f1_interval": estimate.intervals[0], **details}


def _differences(results: Sequence[Result]) -> list[dict[str, Any]]:
    """A paired test wherever one model was trained on two corpora."""
    found = []
    for model, group in groupby(results, lambda result: result.model):
        pair = {result.report.dataset: result for result in group}
        if len(pair) == 2:
            systems = {corpus: result.predicted for corpus, result in pair.items()}
            estimate = move_scorecard(next(iter(pair.values())).test, systems).estimates["weighted_f1"]
            gain = estimate.scores[0] - estimate.scores[1]
            found.append({"model": model, "corpora": list(pair), "weighted_f1": gain, "p": estimate.p})
    return found


def _note(runs: Sequence[dict[str, Any]]) -> str:
    test, other = runs[0]["test"], runs[0].get("unstructured")
    note = "**Synthetic data: these scores mean nothing.** " if any(run["synthetic"] for run in runs) else ""
    note += (
        f"P / R / F1 in percent, on {test['abstracts']:,} test abstracts ({test['count']:,} sentences) of "
        f"{markdown_text(runs[0]['dataset'])}, from one seed."
    )
    if other:
        note += (
            f' "Unstructured" is the share of sentences that get one of their gold moves, in {other["abstracts"]:,} '
            f"unstructured abstracts ({other['count']:,} sentences) that no model trained on."
        )
    if not all(run["config"]["test_in_fp32"] for run in runs):
        note += " Models were scored in the precision that they trained in."
    return note + " The second table has each run's size: compare with the paper only at the paper's sizes."


def _scores(runs: Sequence[dict[str, Any]]) -> str:
    labels = ordered_labels(label for run in runs for label in run["test"]["labels"])

    def row(model: str, corpus: str, test: dict[str, Any], other: dict[str, Any]) -> list[str]:
        each = [test["per_move"].get(label, {}) for label in labels]
        each.append({measure: test[f"weighted_{measure}"] for measure in _MEASURES})
        cells = [" / ".join(percent(scores.get(measure), 1) for measure in _MEASURES) for scores in each]
        return [model, corpus, *cells, percent(other.get("accepted"), 1)]

    rows = [
        row("Position only", corpus, run["test"]["position_only"], run.get("unstructured", {}).get("position_only", {}))
        for corpus, run in {run["dataset"]: run for run in runs}.items()
    ]
    rows += [row(run["model"], run["dataset"], run["test"], run.get("unstructured", {})) for run in runs]
    return markdown_table(["model", "trained on", *labels, "weighted", "unstructured"], rows)


def _budgets(runs: Sequence[dict[str, Any]]) -> str:
    header = ["model", "trained on", "backbone", "max length", "abstracts", "steps", "passes", "weighted F1, 95%"]
    rows = [
        [
            *(run["model"], run["dataset"], run["config"].get("backbone"), run["config"]["max_length"]),
            *(run["train_abstracts"], run["steps"], f"{run['epochs']:.2f}"),
            " to ".join(percent(end, 1) for end in run["weighted_f1_interval"]),
            *(percent(run.get(name, {}).get("calibration_error"), 1) for name in ("test", "unstructured")),
        ]
        for run in runs
    ]
    return markdown_table([*header, "calibration error", "the same, unstructured"], rows)


def _difference(pair: dict[str, Any]) -> str:
    first, second = map(markdown_text, pair["corpora"])
    return (
        f"{pair['model']}, {first} less {second}: {100 * pair['weighted_f1']:+.2f} weighted F1 "
        f"(p = {pair['p']:.3f}, paired over test abstracts)."
    )
