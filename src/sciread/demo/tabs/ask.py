"""Ask a paper: its brief, suggested questions, and each answer beside its evidence."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import gradio as gr
from pydantic import Field

from sciread.demo import examples
from sciread.demo.catalog import Catalog
from sciread.demo.live import Drawing, drop, follow, html, model_choice, remember, result
from sciread.demo.uploads import Upload, is_kept, keep
from sciread.demo.views import render
from sciread.demo.visitors import MAX_CHOICES, MAX_PASSAGES, MAX_PASTED_PAPER, MAX_QUESTION, checked_text, reason
from sciread.errors import SciReadError
from sciread.papers.files import paper_from_text, read_paper
from sciread.papers.pdf.picture import render_evidence
from sciread.readers.brief.extractive import brief
from sciread.records import PERSPECTIVES, Answer, Paper, Query

_SAMPLE, _PASTED = "the sample paper", "the pasted text"


@dataclass(frozen=True)
class Asked:
    """A question as the browser remembers it. `paper` is an upload's path, or the sample's or pasted text's name."""

    paper: str
    question: str
    perspective: str
    model: str
    choices: tuple[str, ...]


def open_paper(source: Path | str | None) -> Paper:
    """A paper from a file or from pasted text, if it is within the demo's limits."""
    if isinstance(source, Path):
        paper = read_paper(source)
    else:
        paper = paper_from_text(checked_text(source, "paper", MAX_PASTED_PAPER))
    if (passages := sum(1 for _ in paper.passages())) > MAX_PASSAGES:
        raise SciReadError(f"the paper has {passages:,} paragraphs and table rows; the limit here is {MAX_PASSAGES:,}")
    return paper


def checked_query(question: str, perspective: str, choices: Sequence[str]) -> Query:
    if len(choices) > MAX_CHOICES:
        raise SciReadError(f"there are {len(choices):,} choices; the limit here is {MAX_CHOICES}")
    checked = tuple(checked_text(choice, "choice", MAX_QUESTION) for choice in choices)
    return Query(checked_text(question, "question", MAX_QUESTION).strip(), perspective or None, checked)


def add_tab(catalog: Catalog) -> None:
    with gr.Row(elem_classes="sr-columns", elem_id="ask"):
        with gr.Column(scale=5):
            file = drop("A paper: PDF, Word, HTML, XML or text", "paper-file")
            text = gr.Textbox("", label="Or paste its text", lines=2, max_lines=7, elem_id="paper-text")
            about = html(elem_id="paper-brief", elem_classes="sr-result")
        with gr.Column(scale=9):
            with gr.Row():
                names = [(name.capitalize(), name) for name in PERSPECTIVES]
                perspective = gr.Radio(names, value=PERSPECTIVES[0], label="Ask as", scale=2, min_width=300)
                model = model_choice(catalog, "reading")
            html(render("ask", "suggestions", examples.QUESTIONS))
            with gr.Row(elem_classes="sr-line"):
                question = gr.Textbox("", label="Question", placeholder="…or ask your own", max_lines=1, scale=3)
                choices = gr.Textbox("", label="Choices, if any", placeholder="yes; no; partly", max_lines=1, scale=2)
                button = gr.Button("Ask", variant="primary", scale=0, min_width=80)
            answered = result("answer")

    def draw(
        text: str = "",
        paper: str = _SAMPLE,
        files: Sequence[str] = (),
        asked: Annotated[list[Asked], Field(max_length=20)] = [],  # noqa: B006
        picture: tuple[str, int] | None = None,
    ) -> Iterator[Drawing]:
        papers = {_SAMPLE: _SAMPLE, **{path: Upload(path).name for path in files}}
        papers |= {_PASTED: _PASTED} if text.strip() or paper == _PASTED else {}
        card, questions = partial(render, "ask", "paper", papers, paper), [one for one in asked if one.paper == paper]
        answers, problems = dict[Asked, Answer](), dict[Asked, str]()
        replies = partial(render, "ask", "replies", catalog, papers[paper], questions, answers, problems)
        try:
            source = text if paper == _PASTED else examples.PAPER if paper == _SAMPLE else Upload(paper).open()
            if not is_kept(("paper", source)):
                yield replies(), {about: card()}
            read = keep(("paper", source), partial(open_paper, source))
            shown = {about: card(read, keep(("brief", source), partial(brief, read, catalog.labeler())))}
        except SciReadError as error:
            yield render("pieces", "hint", "Open a paper first."), {about: card(problem=reason(error))}
            return
        for one in sorted(questions, key=lambda one: not is_kept((source, one))):
            if not is_kept((source, one)):
                yield replies(), shown
            try:
                answers[one] = _answer(catalog, source, read, one)
            except SciReadError as error:
                problems[one] = reason(error)
        pages = {
            (one, number): keep((source, evidence), partial(render_evidence, source, evidence))
            for one, answer in answers.items()
            for number, evidence in enumerate(answer.evidence)
            if picture == (one.question, number) and evidence.page
        }
        yield replies(pages), shown

    follow(answered, draw, {"text": text}, "answers", also=[about])
    remember("question", {"question": question, "choices": choices, "perspective": perspective, "model": model})
    file.upload(None, file, file, js="(file) => sciread.openPaper(file.path)")
    # Choices belong to one question, so they go with it.
    typed = [question, choices]
    gr.on([button.click, question.submit, choices.submit], None, typed, typed, js="sciread.ask")


def _answer(catalog: Catalog, source: Path | str, paper: Paper, asked: Asked) -> Answer:
    """An earlier drawing may answer the question while this one waits for its turn."""
    query = checked_query(asked.question, asked.perspective, asked.choices)
    with nullcontext() if is_kept((source, asked)) else catalog.turn(asked.model):
        return keep((source, asked), lambda: catalog.reader(asked.model).ask_all(paper, [query])[0])
