"""The named endpoints, for gradio_client. They keep nothing between calls."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

import gradio as gr

from sciread.citations.exports.several import Chosen
from sciread.corpora.browsing import FILTERS, browse
from sciread.demo.catalog import DEFAULT, Catalog
from sciread.demo.tabs.ask import checked_query, open_paper
from sciread.demo.tabs.moves import FORMATS, label_abstract, label_exports
from sciread.demo.uploads import Upload, offer
from sciread.demo.visitors import lane, plain_message
from sciread.errors import SciReadError
from sciread.evaluation.score import score_predictions
from sciread.readers.brief.extractive import brief
from sciread.records import PERSPECTIVES, SPLITS
from sciread.runtime.inputs import ChoiceError
from sciread.runtime.scratch import scratch_folder
from sciread.scoring.tables import markdown_text

_ANY = "any"
_FILTERS = FILTERS["rcmr"] | FILTERS["scimrc"]


class _Endpoints:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def label(self, text: str, model: str) -> list[dict[str, Any]]:
        """An abstract's sentences, each with its text, move and confidence, and whether it is a note."""
        return [asdict(sentence) for sentence in label_abstract(self._catalog, text, model)]

    def label_file(self, file: str, output: str, column: str, model: str, sheet: str, encoding: str) -> str:
        """An export of abstracts, labelled, as a file of the `output` format."""
        with scratch_folder() as folder:
            out = folder / f"moves.{output}"
            label_exports(
                self._catalog, [Chosen(_sent(file), column or None, sheet or None, encoding or None)], out, model
            )
            return offer(out)

    def brief(self, file: str | None = None, text: str = "") -> dict[str, Any]:
        """A paper's title and its sentences on purpose, method, findings and value, from a file or from text."""
        paper = open_paper(_sent(file) if file else text)
        facets = brief(paper, self._catalog.labeler())
        return {"title": paper.title, **{name: [asdict(item) for item in items] for name, items in facets.items()}}

    def ask(
        self,
        question: str,
        file: str | None = None,
        text: str = "",
        perspective: str = "",
        model: str = "",
        choices: list[str] | None = None,
    ) -> dict[str, Any]:
        """The answer to a question on a paper, given as a file or as text, with its evidence and confidence."""
        query = checked_query(question, perspective, choices or [])
        paper = open_paper(_sent(file) if file else text)
        with self._catalog.turn(model) as reader:
            (answer,) = reader.ask_all(paper, [query])
        return {**asdict(answer), "warnings": [plain_message(warning) for warning in paper.warnings]}

    def explore(
        self, dataset: str, split: str, move: str, perspective: str, category: str, answer_type: str, page: int
    ) -> dict[str, Any]:
        """One page of a dataset's matching rows, with the page's number and the total of rows."""
        values = zip(_FILTERS, (move, perspective, category, answer_type), strict=True)
        wanted = {name: value for name, value in values if value and value != _ANY}
        return asdict(browse(self._catalog.dataset(dataset), split, page or 1, wanted))

    def score(self, file: str, dataset: str, against: str | None = None, split: str = "", column: str = "") -> str:
        """The tables, in Markdown, for a file of predictions, or for its comparison `against` another."""
        source, second = self._catalog.dataset(dataset).source, _sent(against) if against else None
        scores = score_predictions(_sent(file), source, split or None, against=second, column=column or None)
        warnings = [markdown_text(f"Warning: {plain_message(warning)}") for warning in scores.warnings]
        return "\n\n".join([scores.markdown(), *warnings])


def add_endpoints(catalog: Catalog) -> None:
    """Add them to the page. The hidden components give each parameter its type, its default and its choices."""
    calls, first = _Endpoints(catalog), next(iter(catalog.datasets.values()))
    with gr.Column(visible=False):
        labeler, reader = (_one_of(catalog.offered(task), DEFAULT) for task in ("moves", "reading"))
        dataset = _one_of(catalog.datasets, first.info.name)
        filters = [_one_of([_ANY, *values], _ANY) for values in _FILTERS.values()]
        file, perspective = gr.File(), _one_of(PERSPECTIVES, PERSPECTIVES[0])
        _offer(calls.label, [gr.Textbox(), labeler], gr.JSON(), "quick")
        options = [_one_of(FORMATS, "xlsx"), gr.Textbox(""), labeler, gr.Textbox(""), gr.Textbox("")]
        _offer(calls.label_file, [file, *options], gr.File(), "files")
        _offer(calls.brief, [file, gr.Textbox("")], gr.JSON(), "files")
        choices = gr.Dropdown([], multiselect=True, allow_custom_value=True)
        _offer(calls.ask, [gr.Textbox(), file, gr.Textbox(""), perspective, reader, choices], gr.JSON(), "answers")
        split = _one_of(SPLITS, next(iter(first.splits)))
        _offer(calls.explore, [dataset, split, *filters, gr.Number(1, precision=0)], gr.JSON(), "quick")
        _offer(calls.score, [file, dataset, gr.File(), gr.Textbox(""), gr.Textbox("")], gr.Textbox(), "files")


def _sent(path: str | None) -> Path:
    if not path:
        raise SciReadError("choose a file to upload")
    return Upload(path).open()


def _one_of(choices: Iterable[str], default: str) -> gr.Dropdown:
    return gr.Dropdown(list(choices), value=default)


def _offer(function: Callable[..., Any], inputs: list[Any], output: Any, workers: str) -> None:
    """Offer `function` under its own name, with its parameters' names and its docstring."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except SciReadError as error:
            option = error.option if isinstance(error, ChoiceError) else ""
            advice = f"; set `{option}`" if option in signature(function).parameters else ""
            raise gr.Error(plain_message(error) + advice, print_exception=False) from None

    gr.Button().click(call, inputs, output, api_name=function.__name__, **lane(workers))
