"""The page's HTML. Every value passes through Jinja's escaping, so markup in a paper shows as text."""

from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from sciread.demo import examples, visitors
from sciread.readers import evidence_html
from sciread.records import MOVES, PERSPECTIVES
from sciread.review.screening import move_html
from sciread.text.move_colours import move_colour

_MARKDOWN = MarkdownIt("zero").enable(["table", "escape", "backticks", "emphasis", "list"])


def _markdown(text: str) -> Markup:
    """Markdown without HTML or links. Each table cell carries its column's name, which a narrow screen shows."""
    tokens = _MARKDOWN.parse(text)
    names: list[str] = []
    for token, following in pairwise(tokens):
        if token.type == "thead_open":
            names = []
        elif token.type == "th_open":
            names.append("".join(child.content for child in following.children or []))
        elif token.type == "tbody_open":
            columns = cycle(names)
        elif token.type == "td_open":
            token.attrSet("data-column", next(columns))
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    examples=examples,
    limits=visitors,
    zip=zip,
    MOVES=MOVES,
    PERSPECTIVES=PERSPECTIVES,
    SHARED_STYLE=Markup(move_html.STYLE + evidence_html.STYLE),
)
_TEMPLATES.filters.update(
    by_move=lambda sentences: Markup(move_html.abstract_html(sentences)),
    colour=move_colour,
    count="{:,}".format,
    markdown=_markdown,
    passages=lambda evidence, marked=True: Markup(evidence_html.passages_html(evidence, marked)),
    table=lambda table: Markup(evidence_html.table_html(table)),
    percent="{:.0%}".format,
    plural=lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}",
)


def render(template: str, macro: str, *arguments: Any, **options: Any) -> str:
    """One macro of a file in templates/."""
    return getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(*arguments, **options)
