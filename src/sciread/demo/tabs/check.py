"""Check a table: the same questions put to many papers, and each cell beside the paper that it came from.

Every key and button becomes an action in the browser's outbox (static/check.js). Each event carries all the actions
that have not been confirmed, and each is done once, so their order holds whatever the network does.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import gradio as gr
from pydantic import TypeAdapter, validate_call

from sciread.demo.catalog import Catalog
from sciread.demo.live import UNLISTED, chip, drop, html, model_choice, remember
from sciread.demo.tables import FORMATS, OWN, VisitorsDesk, Window
from sciread.demo.uploads import Upload, keep
from sciread.demo.views import render
from sciread.demo.visitors import lane, reason
from sciread.errors import SciReadError
from sciread.papers.pdf.picture import render_evidence
from sciread.review.checking import pages
from sciread.review.checking.copies import Copy, open_copy
from sciread.review.extraction import FORMS
from sciread.review.extraction.reconciling import agreement_rows
from sciread.runtime.keys import key_of

_OTHER_FORMS = [("My form, or the opened table's", OWN), ("Only my questions", "typed")]
_REMEMBERED_ACTIONS = 500
_ACTIONS = {name[3:]: validate_call(getattr(VisitorsDesk, name)) for name in dir(VisitorsDesk) if name[:3] == "do_"}
_view = TypeAdapter(Window).validate_python


@dataclass
class _Visitor:
    """`done` has the view after each recent action."""

    desk: VisitorsDesk = field(default_factory=VisitorsDesk)
    is_restored: bool = False
    done: dict[str, Window] = field(default_factory=dict)
    copy: Copy = field(default_factory=Copy)

    def restore(self, kept: dict[str, Any]) -> None:
        """Open the copy that the browser keeps, since the server has not seen this table, or has lost it."""
        self.is_restored = True
        try:
            if kept.get("rows"):
                warning = "The server had lost this table, so it was restored from the copy that your browser keeps."
                self.desk.begin(open_copy(kept["rows"]), kept.get("name", ""), [warning])
                self.desk.drafts, self.desk.unsaved = kept.get("drafts", {}), kept.get("unsaved", True)
        except SciReadError as error:
            self.desk.warnings = [f"Your browser's copy of the table could not be opened: {reason(error)}"]

    def act(self, view: Window, actions: list[dict[str, Any]]) -> Window:
        settings: dict[str, Any] = {"form": view.form, "questions": view.questions, "model": view.model}
        view.notices = () if actions else view.notices
        for action in actions:
            if action["id"] not in self.done:
                view = replace(view, download="", choose="")
                try:
                    _ACTIONS[action["do"]](self.desk, view, **action["with"])
                except Exception as error:
                    view.notices += (reason(error),)
                self.desk.show(view)
                self.done[action["id"]] = view
            view = replace(self.done[action["id"]], **settings)
        self.done = dict(list(self.done.items())[-_REMEMBERED_ACTIONS - len(actions) :])
        self.desk.show(view)
        return view

    def kept(self, digests: list[str]) -> dict[str, Any]:
        """What the browser should keep, without the rows whose `digests` it has."""
        rows, known = self.copy.rows(self.desk.table.review()), set(digests)
        sent = {digest: text for digest, text in rows if digest not in known}
        beside = {"name": self.desk.name, "drafts": dict(self.desk.drafts), "unsaved": self.desk.unsaved}
        return {"digests": [digest for digest, _ in rows], "sent": sent, **beside}


def add_tab(catalog: Catalog) -> None:
    with gr.Accordion("Papers and questions", elem_id="check-setup") as setup, gr.Row():
        with gr.Column(min_width=260):
            papers = drop("Papers: PDF, Word, HTML, XML or text", "check-files", file_count="multiple")
            with gr.Row(elem_classes="sr-chips"):
                files = {"open": _file_chip("Open a saved table", "open")}
                files["second"] = _file_chip("Compare with a second reviewer's table", "second")
                buttons = {"paper": chip("Try the sample paper"), "clear": chip("Start a new table")}
        with gr.Column(min_width=260):
            packaged = [(f"The {name} form", name) for name in FORMS]
            form = gr.Dropdown([*packaged, *_OTHER_FORMS], label="Questions", filterable=False)
            files["form"] = _file_chip("Use my form: YAML, CSV or Excel", "form")
            model = model_choice(catalog, "reading")
        with gr.Column(min_width=260):
            questions = gr.Textbox("", label="Your own questions", placeholder="One on each line", lines=3, max_lines=6)
            buttons["fill"] = gr.Button("Fill the table", variant="primary")
    with gr.Column(elem_id="desk"):
        script = "desk.start(element, props, watch, trigger) // it triggers 'act', 'work', 'picture' and 'settle'"
        screen = html({}, html_template=render("check", "screen"), js_on_load=script, elem_id="check-screen")
        picture = html(js_on_load="watch('value', desk.showPicture)", elem_id="check-picture")
    ticks = html(0, html_template="", js_on_load="watch('value', desk.look)", elem_id="check-ticks")

    def act(event: gr.EventData) -> dict[str, Any]:
        visitor = keep(("table", event.table), _Visitor)
        with (desk := visitor.desk).table.lock:
            if not visitor.is_restored:
                if event.kept is None:
                    return {"turn": event.turn, "lost": True}
                visitor.restore(event.kept)
            for path in desk.table.files.values():  # they are kept for as long as the table is open
                with suppress(SciReadError):
                    Upload(str(path)).open()
            view = visitor.act(_view(event.view), event.actions)
            done = {action["id"]: asdict(visitor.done[action["id"]]) for action in event.actions}
            kept = visitor.kept(event.digests)
            return {"turn": event.turn, "done": done, "view": asdict(view), "copy": kept, **_drawn(catalog, desk, view)}

    def work(event: gr.EventData) -> Iterator[float]:
        desk = keep(("table", event.table), _Visitor).desk
        while desk.filling.waiting:
            try:
                desk.filling.step(desk.table, catalog.turn)
            except Exception as error:
                desk.problem, desk.filling.waiting = reason(error), []
            yield time.time()

    def draw_page(event: gr.EventData) -> str:
        desk, view = keep(("table", event.table), _Visitor).desk, _view(event.view)
        with desk.table.lock:
            shown = desk.picture(view)
        try:
            return render("check", "picture", event.of, render_evidence(*shown), shown[1].page) if shown else ""
        except SciReadError as error:
            return render("check", "no_picture", event.of, reason(error))

    remember("setup", {"form": form, "questions": questions, "model": model}, lasting=True)
    screen.act(act, None, screen, queue=False, trigger_mode="always_last", **UNLISTED)
    screen.work(work, None, ticks, trigger_mode="always_last", **UNLISTED, **lane("tables"))
    screen.picture(draw_page, None, picture, trigger_mode="always_last", **UNLISTED, **lane("quick"))
    screen.settle(None, None, [form, setup], js="desk.settle")
    papers.upload(None, papers, papers, js="(files) => desk.papers(files)")
    for name, button in files.items():
        button.upload(None, button, js=f"(file) => desk.file('{name}', file.path)")
    for name, button in buttons.items():
        button.click(None, js=f"() => desk.press('{name}')")


def _file_chip(title: str, name: str) -> gr.UploadButton:
    return gr.UploadButton(title, size="sm", elem_classes="sr-chip", elem_id=f"check-{name}")


def _drawn(catalog: Catalog, desk: VisitorsDesk, view: Window) -> dict[str, Any]:
    """The parts of the screen, and what the browser's script needs to know of them."""
    review, cells, is_open = desk.table.review(), desk.table.cells(), desk.table.has(view.place)
    row, column = desk.table.at(view.place) if is_open else (None, None)
    desk.filling.open_cell = (row.source, column.name) if row and column and view.down else None
    pane, picture = desk.pages(view), desk.picture(view)
    agreement = (
        agreement_rows(review) if any(item.opinions for cell in cells for item in (cell, *cell.parts.values())) else []
    )
    return {
        "status": render("check", "status", desk, view, catalog),
        "bar": render("check", "bar", desk, view, review.model, FORMATS, agreement),
        "grid": render("check", "grid", desk, view),
        "answer": render("check", "answer", desk, view, row, column, pane),
        "candidates": render("check", "candidates", desk, view, row, pane) if row else "",
        "pager": render("paper", "pager", desk, view, pane) if pane else "",
        "paper": render("paper", "paper", desk, view, row, pane, pages) if row else "",
        "text": desk.drafts.get(desk.draft_name(view), desk.item(view).correction) if is_open else "",
        "picture": key_of(picture) if picture else "",
        "cells": len(cells),
        "filling": bool(desk.filling.waiting),
    }
