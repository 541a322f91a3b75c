"""A result that follows its controls. static/page.js is the browser's half.

The browser remembers the controls' values, and the result is drawn from those alone. So a reload, a lost connection
and a restart all end in the same way, and two browser tabs share nothing.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import gradio as gr
from gradio.components import Component
from pydantic import validate_call

from sciread.demo.catalog import Catalog
from sciread.demo.uploads import keep
from sciread.demo.views import render
from sciread.demo.visitors import lane, reason

# The result's HTML, alone or with updates for other components.
Drawing = str | tuple[str, dict[Any, Any]]
# For the page's own events, which show their own progress and are no endpoints.
UNLISTED: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}


def html(value: Any = "", **options: Any) -> gr.HTML:
    """Our own HTML, in our own style."""
    return gr.HTML(value, **{"apply_default_css": False, "js_on_load": None, **options})


def chip(text: str, **options: Any) -> gr.Button:
    return gr.Button(text, size="sm", elem_classes="sr-chip", **options)


def drop(label: str, name: str, **options: Any) -> gr.File:
    return gr.File(label=label, interactive=True, elem_id=name, elem_classes="sr-drop", **options)


def model_choice(catalog: Catalog, task: str) -> gr.Dropdown:
    choices = [(model.choice, name) for name, model in catalog.offered(task).items()]
    return gr.Dropdown(choices, label="Model", filterable=False, visible=len(choices) > 1 or "hidden")


def result(name: str) -> gr.HTML:
    """The place of a result, for `follow`."""
    script = f"sciread.live('{name}', element, props, watch, (data) => trigger('draw', data))"
    return html({"html": ""}, html_template="${value.html}", js_on_load=script, elem_id=name, elem_classes="sr-result")


def remember(name: str, controls: Mapping[str, Component], lasting: bool = False) -> None:
    """Have the browser keep the controls' values until its tab is closed, or beyond that if they are `lasting`."""
    parts = list(controls.values())
    defaults = json.dumps({key: control.value for key, control in controls.items()})
    gr.context.Context.root_block.load(
        None, None, parts, js=f"() => sciread.restore('{name}', {defaults}, {json.dumps(lasting)})"
    )
    changes = [control.change for control in parts]
    gr.on(changes, None, parts, js=f"(...values) => sciread.changed('{name}', values)", trigger_mode="multiple")


def follow(
    shown: gr.HTML,
    draw: Callable[..., Iterator[Drawing]],
    controls: Mapping[str, Component],
    workers: str,
    also: Sequence[Component] = (),
    reveal: Sequence[Any] = (),
) -> None:
    """Show what `draw` yields, whenever a control changes. It may update the components in `also` too.

    `draw` gets the controls' values under their names, and whatever was picked through `data-pick` in its HTML.
    The events in `reveal` scroll to the result.
    """
    name, checked = str(shown.elem_id), validate_call(draw)

    def drawings(values: dict[str, Any]) -> Iterator[Drawing]:
        try:
            yield from checked(**values)
        except Exception as error:
            yield render("pieces", "notice", reason(error))

    def run(event: gr.EventData, request: gr.Request) -> Iterator[Any]:
        turns = keep((request.session_hash, name), lambda: [0])
        turns[0] = max(turns[0], event.turn)
        for drawing in drawings(event.values):
            if event.turn < turns[0]:  # a later choice has taken over
                yield gr.skip()
                return
            markup, others = drawing if isinstance(drawing, tuple) else (drawing, {})
            yield {shown: {"html": str(markup), "turn": event.turn}, **others}

    remember(name, controls)
    drawn = shown.draw(run, None, [shown, *also], trigger_mode="multiple", **UNLISTED, **lane(workers))
    drawn.failure(None, js=f"() => sciread.retry('{name}')")
    if reveal:
        gr.on(reveal, None, js=f"() => sciread.reveal('{name}')")
