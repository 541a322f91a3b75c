"""The page's HTML. Every value passes through Jinja's escaping, so markup in a paper shows as text."""

from base64 import b64encode
from itertools import cycle, pairwise
from pathlib import Path
from typing import Any

from gradio_client.utils import encode_file_path
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from sciread.demo import visitors
from sciread.readers import evidence_html
from sciread.records import MOVES
from sciread.review.screening import move_html
from sciread.scoring.titles import measure_title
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
    limits=visitors,
    zip=zip,
    MOVES=MOVES,
)
_TEMPLATES.filters.update(
    address=lambda path: f"gradio_api/file={encode_file_path(path)}",
    by_move=lambda sentences: Markup(move_html.abstract_html(sentences)),
    colour=move_colour,
    count="{:,}".format,
    markdown=_markdown,
    measure=measure_title,
    passages=lambda evidence, marked=True: Markup(evidence_html.passages_html(evidence, marked)),
    table=lambda table: Markup(evidence_html.table_html(table)),
    plain=visitors.plain_message,
    png=lambda data: f"data:image/png;base64,{b64encode(data).decode()}",
    percent="{:.0%}".format,
    plural=lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}",
)


def render(template: str, macro: str, *arguments: Any, **options: Any) -> str:
    """One macro of a file in templates/."""
    return getattr(_TEMPLATES.get_template(f"{template}.html").module, macro)(*arguments, **options)


def head() -> str:
    """The page's styles and scripts. The styles lie inside one id, which lets them outrank Gradio's own."""
    style, check_style, script, check_script = (
        (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")
        for name in ("style.css", "check.css", "page.js", "check.js")
    )
    shared = f"#page {{ {move_html.STYLE}{evidence_html.STYLE} }}"
    return f"<style>{shared}{style}{check_style}</style><script>{script}{check_script}</script>"
