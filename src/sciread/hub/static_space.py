"""A metric as a static Space, which is free on every plan. `evaluate.load` only needs its files."""

from dataclasses import replace
from html import escape

from huggingface_hub.repocard import RepoCard
from markdown_it import MarkdownIt

from sciread.runtime.uploads.repository import Repository

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<base target="_blank">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }}
pre {{ background: #f3f4f6; padding: 0.75rem; overflow-x: auto; }}
table {{ border-collapse: collapse; }}
th, td {{ border: 1px solid #d1d5db; padding: 0.25rem 0.5rem; text-align: left; }}
</style>
{body}</html>
"""


def as_static_space(metric: Repository) -> Repository:
    """The same repository, with a page made from its card in the place of its Gradio app."""
    card = RepoCard(metric.card)
    card.data["sdk"], card.data["app_file"] = "static", "index.html"
    for setting in ("sdk_version", "python_version"):
        card.data.pop(setting)
    page = _PAGE.format(title=escape(metric.id), body=MarkdownIt("js-default").render(card.text))
    files = {name: content for name, content in metric.files.items() if name != "app.py"}
    return replace(metric, files=files | {"index.html": page.encode()}, card=card.content)
