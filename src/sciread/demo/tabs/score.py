"""Score: the papers' tables for a visitor's predictions."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from sciread.corpora.browsing import Dataset
from sciread.demo.catalog import Catalog
from sciread.demo.examples import write_baseline
from sciread.demo.live import Drawing, drop, follow, html, result
from sciread.demo.uploads import Upload, is_kept, keep, offer
from sciread.demo.views import render
from sciread.demo.visitors import reason
from sciread.evaluation.prediction_columns import ColumnChoiceError
from sciread.evaluation.references import held_out_first
from sciread.evaluation.score import score_predictions
from sciread.records import SPLITS
from sciread.runtime.scratch import scratch_folder

_LABELS = {
    "split": "Split",
    "config": "Subset",
    "tokenizer": "Rouge's tokenizer",
    "column": "Column of predictions",
    "position": "Column of positions",
    "against_column": "Its column of predictions",
    "against_position": "Its column of positions",
}
_AUTOMATIC, _ALL = ("Automatic", ""), ("All", "")


def add_tab(catalog: Catalog) -> None:
    names, controls = list(catalog.datasets), dict[str, Any]()

    def choice(name: str, choices: list[Any], **options: Any) -> gr.Dropdown:
        return gr.Dropdown(choices, label=_LABELS[name], min_width=130, **options)

    with gr.Row(elem_classes="sr-columns"):
        with gr.Column(scale=5):
            controls["dataset"] = gr.Radio(names, value=names[0], label="Dataset")
            with gr.Row():
                controls["split"] = choice("split", [_AUTOMATIC, *SPLITS], filterable=False)
                controls["config"] = choice("config", [_ALL], filterable=False)
                controls["tokenizer"] = choice("tokenizer", ["default", "unicode"], filterable=False)
            for role, prefix, label in (("predictions", "", "Predictions"), ("against", "against_", "A second system")):
                controls[role] = file = drop(f"{label}: JSON, CSV, Excel or Parquet", role)
                with gr.Row():
                    columns = {
                        prefix + name: choice(prefix + name, [], allow_custom_value=True)
                        for name in ("column", "position")
                    }
                file.upload(None, None, list(columns.values()), js="() => [null, null]")  # they were another file's
                controls |= columns
            controls["baseline"] = gr.Checkbox(label="Score a trivial baseline too")
            html(render("score", "help"))
        with gr.Column(scale=9):
            scored = result("score-result")

    def draw(
        dataset: str, predictions: Upload | None, against: Upload | None, baseline: bool, **options: str | None
    ) -> Iterator[Drawing]:
        found = catalog.dataset(dataset)
        against = predictions and against
        is_moves, subsets = found.info.kind == "rcmr", list(found.info.configs)[1:]
        # A control that does not fit this dataset or these files is out of sight, and has no effect.
        shown = {"config": subsets, "tokenizer": not is_moves, "column": predictions, "against_column": against}
        shown |= {"position": is_moves and predictions, "against_position": is_moves and against, "split": True}
        updates = {name: gr.update(visible=bool(is_shown) or "hidden") for name, is_shown in shown.items()}
        given: dict[str, Any] = {name: value for name in shown if shown[name] and (value := options[name])}
        for name, default, values in (("split", _AUTOMATIC, list(found.splits)), ("config", _ALL, subsets)):
            updates[name]["choices"] = [default, *values]
            if name in given and given[name] not in values:
                updates[name]["value"] = ""
                del given[name]
        others = {controls[name]: update for name, update in updates.items()}
        others[controls["against"]] = gr.update(visible=bool(predictions) or "hidden")
        if not predictions and not baseline:
            yield render("score", "nothing"), others
            return
        files = [file.open() if file else None for file in (predictions, against)]
        key = (dataset, *files, baseline, *given.items())
        if not is_kept(key):
            yield render("pieces", "waiting", f"Scoring on {dataset}"), others
        try:
            yield keep(key, partial(_scores_html, found, files, baseline, given)), others
        except ColumnChoiceError as error:
            problem = f"{reason(error)} under “{_LABELS[error.option]}”"
            yield render("pieces", "notice", problem), {controls[error.option]: gr.update(choices=list(error.choices))}

    reveal = [controls["predictions"].upload, controls["against"].upload, controls["baseline"].input]
    also = [control for control in controls.values() if isinstance(control, gr.Dropdown)] + [controls["against"]]
    follow(scored, draw, controls, "files", also, reveal)


def _scores_html(dataset: Dataset, files: list[Path | None], baseline: bool, options: dict[str, Any]) -> str:
    """The baseline takes the place that is free, and is made for the split of the visitor's file."""
    (first, second), pattern = files, None
    if baseline and not second:
        split = score_predictions(first, dataset.source, **options).split if first else options.get("split")
        with scratch_folder() as folder:
            made = write_baseline(dataset, split or held_out_first(dataset.source)[0], options.get("config"), folder)
            pattern = Upload(offer(made))
        second = pattern.open()
    own, *other = filter(None, [first, second])
    scores = score_predictions(own, dataset.source, against=next(iter(other), None), **options)
    return render("score", "result", scores, pattern, baseline)
