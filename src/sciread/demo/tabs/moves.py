"""Moves: colour one abstract, or label whole exports."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import gradio as gr

from sciread.citations.exports import READABLE, ChoiceError, without_markup
from sciread.citations.exports.several import Chosen
from sciread.demo import examples
from sciread.demo.catalog import Catalog
from sciread.demo.live import UNLISTED, Drawing, chip, drop, follow, html, model_choice, result
from sciread.demo.uploads import Upload, gather, is_kept, keep, offer
from sciread.demo.views import render
from sciread.demo.visitors import MAX_ABSTRACT, MAX_EXPORTS, MAX_RECORDS, checked_text, hearing
from sciread.errors import InputError, SciReadError
from sciread.records import LabelledSentence
from sciread.review.screening.labelling import Summary, label_files
from sciread.runtime.scratch import scratch_folder

FORMATS = {"xlsx": "Excel", "csv": "CSV", "ris": "RIS", "jsonl": "JSON Lines", "html": "Web page"}
_OPTIONS = {"column": "Abstract column", "sheet": "Worksheet", "encoding": "Encoding"}


def label_abstract(catalog: Catalog, text: str, model: str) -> list[LabelledSentence]:
    return catalog.labeler(model).label([without_markup(checked_text(text, "abstract", MAX_ABSTRACT))])[0]


def label_exports(
    catalog: Catalog, files: Sequence[Chosen], out: Path, model: str, duplicates: str | None = None
) -> Summary:
    labeler = catalog.labeler(model)
    summary = label_files(files, out, labeler, model_name=model, limit=MAX_RECORDS, duplicates=duplicates)
    if not summary.records:
        raise InputError(files[0].path, f"no record was found in it; an export is {READABLE}")
    return summary


def add_tab(catalog: Catalog) -> None:
    with gr.Row(elem_classes="sr-columns"):
        with gr.Column(scale=2):
            first = next(iter(examples.ABSTRACTS.values()))
            abstract = gr.Textbox(first, label="Abstract", lines=11, max_lines=11, elem_id="abstract")
            with gr.Row(elem_classes="sr-chips"):
                samples = [chip(name) for name in examples.ABSTRACTS]
            model = model_choice(catalog, "moves")
        with gr.Column(scale=3):
            coloured = result("moves-result")
    html(render("moves", "heading"))
    with gr.Row(elem_classes="sr-columns"):
        with gr.Column(scale=2):
            files = drop("Exports: RIS, BibTeX, CSV, Excel, XML or text", "export-file", file_count="multiple")
            sample = chip("Try a sample export")
            formats = gr.Radio([(title, name) for name, title in FORMATS.items()], value="xlsx", label="Download as")
        with gr.Column(scale=3):
            labelled = result("export-result")

    for button, text in zip(samples, examples.ABSTRACTS.values(), strict=True):
        button.click(None, None, abstract, js=f"() => {text!r}")
    sample.click(lambda: [offer(examples.EXPORT)], None, files, **UNLISTED)

    def colour(abstract: str, model: str) -> Iterator[Drawing]:
        if not catalog.is_loaded("moves", model):
            yield render("pieces", "waiting", f"Loading {catalog.model('moves', model).title}")
        sentences = label_abstract(catalog, abstract, model) if abstract.strip() else None
        yield render("moves", "abstract", sentences, catalog.model("moves", model))

    def label_all(files: list[Upload] | None, model: str, ending: str, **picked: str) -> Iterator[Drawing]:
        """`picked` has each file's own column, worksheet and encoding, under "OPTION PATH"."""
        if not files or ending not in FORMATS:
            yield render("moves", "nothing"), {sample: gr.update(visible=True)}
            return
        if len(files) > MAX_EXPORTS:
            raise SciReadError(f"the limit here is {MAX_EXPORTS} exports at a time")
        key, names = (*(file.open() for file in files), model, ending, *picked.items()), [file.name for file in files]
        if not is_kept(key):
            doing = f"Labelling {', '.join(names)} with {catalog.model('moves', model).title}"
            yield render("pieces", "waiting", doing)
        yield (
            keep(key, partial(_exports_html, catalog, files, model, ending, picked)),
            {sample: gr.update(visible=False)},
        )

    follow(coloured, colour, {"abstract": abstract, "model": model}, "quick", reveal=[one.click for one in samples])
    controls = {"files": files, "model": model, "ending": formats}
    follow(labelled, label_all, controls, "files", also=[sample], reveal=[files.upload, sample.click])


def _exports_html(catalog: Catalog, uploads: list[Upload], model: str, ending: str, picked: dict[str, str]) -> str:
    with scratch_folder() as folder, hearing() as warnings:
        files = gather(uploads, folder)
        # What reading each file has turned up to choose from. It stays on offer once a choice is made.
        offered = {path.name: keep(("offered", upload), dict[str, Sequence[str]]) for path, upload in files.items()}
        chosen = [
            Chosen(path, *(picked.get(f"{o} {upload.path}") or None for o in _OPTIONS))
            for path, upload in files.items()
        ]
        options = partial(render, "moves", "options", files, offered, picked, _OPTIONS)
        name = next(iter(files)).stem + (f"-and-{len(files) - 1}-more" if len(files) > 1 else "")
        try:
            summary = label_exports(catalog, chosen, out := folder / f"{name}-moves-{model}.{ending}", model, "flag")
        except ChoiceError as error:
            offered[Path(error.source).name][error.option] = error.choices
            return options(f"{error}; choose under “{_OPTIONS[error.option]}”")
        except SciReadError as error:
            return options(error)
        for notice in summary.notices:
            if notice.option:
                offered[notice.source][notice.option] = notice.choices
        shown = catalog.model("moves", model)
        return options() + render("moves", "table", list(offered), summary, warnings, shown, Upload(offer(out)))
