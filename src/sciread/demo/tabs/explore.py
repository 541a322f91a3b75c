"""Explore: the release's rows, plots and scores."""

from collections.abc import Iterator
from functools import lru_cache

import gradio as gr

from sciread.corpora.browsing import FILTERS, PAGE_SIZE, browse, filter_counts
from sciread.demo.catalog import Catalog
from sciread.demo.live import Drawing, follow, html, result
from sciread.demo.views import render
from sciread.records import SPLITS, LabelledSentence
from sciread.runtime.repositories import local_folder

_TASKS = {"rcmr": "moves", "scimrc": "reading"}
_ANY = ("Any", "")


def add_tab(catalog: Catalog) -> None:
    names = list(catalog.datasets)
    if catalog.unreadable:
        problem = f"Could not open {', '.join(catalog.unreadable)}. If private, they need this Space's HF_TOKEN secret."
        html(render("pieces", "notice", problem))
    with gr.Row(elem_id="explore-filters"):
        datasets = gr.Radio(names, value=names[0], label="Dataset", scale=2, min_width=300)
        splits = gr.Dropdown(list(SPLITS), label="Split", filterable=False, min_width=140)
        filters = {
            name: gr.Dropdown([_ANY, *values], value="", label=_title(name, " "), filterable=False, min_width=140)
            for name, values in (FILTERS["rcmr"] | FILTERS["scimrc"]).items()
        }
    with gr.Row(elem_classes="sr-columns"):
        with gr.Column(scale=3):
            rows = result("explore-rows")
        with gr.Column(scale=2):
            overview = html(elem_id="explore-overview", elem_classes="sr-result")

    def draw(dataset: str, split: str, **chosen: str) -> Iterator[Drawing]:
        """`chosen` has the filters' values, and the page that was last picked for each choice of rows."""
        found, wanted = catalog.dataset(dataset), dict[str, str]()
        kind, part = found.info.kind, split if split in found.splits else next(iter(found.splits))
        for name in FILTERS[kind]:  # a filter that was chosen for other rows, and matches none of these, is taken off
            if chosen[name] in filter_counts(found, part, wanted)[name]:
                wanted[name] = chosen[name]
        counts, place = filter_counts(found, part, wanted), " ".join([dataset, part, *wanted.values()])
        page = browse(found, part, int(chosen[place]) if chosen.get(place, "").isdecimal() else 1, wanted)
        updates = {splits: gr.update(choices=list(found.splits), **({} if part == split else {"value": part}))}
        for name, control in filters.items():
            offered = [(f"{_title(value, '/')} ({count:,})", value) for value, count in counts.get(name, {}).items()]
            taken_off = {"value": ""} if chosen[name] and name not in wanted else {}
            shown = gr.update(choices=[_ANY, *offered], visible=True, **taken_off)
            updates[control] = shown if offered else gr.update(visible="hidden")
        models = [model for model in catalog.models.values() if model.task == _TASKS[kind]]
        beside = render("explore", "overview", found, _plots(found.source), models)
        yield render("explore", "rows", kind, page, place, PAGE_SIZE, _sentences), {**updates, overview: beside}

    controls = {"dataset": datasets, "split": splits, **filters}
    follow(rows, draw, controls, "quick", also=[splits, *filters.values(), overview])


def _sentences(row: dict[str, list[str]]) -> list[LabelledSentence]:
    return [LabelledSentence(text, move, 1.0) for text, move in zip(row["sentences"], row["labels"], strict=True)]


def _title(name: str, joint: str) -> str:
    return name.replace("_", joint).capitalize()


@lru_cache(maxsize=8)
def _plots(source: str) -> list[tuple[str, bytes]]:
    files = sorted(local_folder(source, "dataset", ["*.png"]).rglob("*.png"))
    return [(file.stem.replace("_", " "), file.read_bytes()) for file in files]
