"""Labelled abstracts as one HTML page that needs no other file, and can be searched and filtered by move."""

import base64
import hashlib
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from sciread.review.screening.move_html import STYLE, UNSURE, abstract_html
from sciread.review.screening.result import Labelled, Run
from sciread.text.move_colours import move_colour
from sciread.text.move_notes import NOTE

_SHOWN_AUTHORS, _SHOWN_INPUTS = 6, 10
_TERMS = {"publication_types": "Types", "keywords": "Key words", "mesh": "MeSH"}


def write_page(results: Iterable[Labelled], run: Run, stream: TextIO) -> None:
    script, style = (Path(__file__).with_suffix(ending).read_text(encoding="utf-8") for ending in (".js", ".css"))
    # The policy lets our script run and no other, and lets the page fetch nothing.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    stream.write(f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<title>Abstracts by move</title>
<style>{STYLE}{style}</style>
</head>
<body>
<h1>Abstracts by move</h1>
{_about(run)}{_tools(run)}""")
    for result in results:
        stream.write(_article(result, with_source=len(run.exports) > 1))
    stream.write(f"<script>{script}</script>\n</body>\n</html>\n")


def _about(run: Run) -> str:
    names = [export.name for export in run.exports]
    inputs = ", ".join(names[:_SHOWN_INPUTS]) + f" and {len(names) - _SHOWN_INPUTS} more" * (len(names) > _SHOWN_INPUTS)
    about = f"""<p class="note">From {escape(inputs)}. Labelled by {escape(run.labeller)}. Its confidence follows each
sentence that no heading settled; those under {UNSURE:.0%} are <span class="sr-unsure">underlined</span>.</p>
"""
    if not (run.counts and run.flags_duplicates):
        return about
    rows = "".join(f"<tr><th>{escape(name)}</th><td>{count:,}</td></tr>" for name, count in run.stages)
    summary = f"{run.counts.identified:,} records, {run.counts.duplicates:,} duplicates: counts for a PRISMA diagram"
    return f'{about}<details class="note"><summary>{summary}</summary><table class="counts">{rows}</table></details>\n'


def _tools(run: Run) -> str:
    """They stay hidden where scripts do not run."""
    buttons = "".join(
        f'<button class="sr-name" style="--move:{move_colour(move)}" aria-pressed="false">{escape(move)}</button>'
        for move in dict.fromkeys([*run.moves, NOTE])
    )
    switch = '<label><input type="checkbox" id="hide-duplicates"> Hide duplicates</label>'
    return f"""<div id="tools" hidden>
<input type="search" id="search" aria-label="Search" placeholder='Search for words or "a phrase"'>
<div id="moves" role="group" aria-label="Show only these moves">{buttons}</div>
{switch if run.counts and run.counts.duplicates else ""}<span id="count" role="status"></span>
</div>
"""


def _article(result: Labelled, with_source: bool) -> str:
    record, duplicate, like = result.record, result.duplicate, result.duplicate or result.possible_copy
    names = record.details.get("authors", [])
    authors = "; ".join(names[:_SHOWN_AUTHORS]) + " et al." * (len(names) > _SHOWN_AUTHORS)
    about = [
        escape(authors),
        escape(record.text("journal")),
        *_identifiers(result),
        escape(record.source) * with_source,
    ]
    title = escape(f"{result.number}. {record.text('title')}".strip())
    parts = [
        f'<article id="r{result.number}" class="{"duplicate" if duplicate else "record"}">\n<h2>{title}</h2>\n',
        f'<p class="note about">{" · ".join(filter(None, about))}</p>\n' if any(about) else "",
        f'<p class="flag"><a href="#r{like.of}">{result.duplicate_note()}</a></p>\n' if like else "",
        f'<p class="flag">{escape(result.decision_note())}</p>\n' if result.decision else "",
        abstract_html(result.sentences) or '<p class="note">No abstract.</p>\n',
    ]
    if terms := {label: record.text(name) for name, label in _TERMS.items() if name in record.details}:
        lines = "".join(
            f'<div>{label}: <span class="about">{escape(text)}</span></div>' for label, text in terms.items()
        )
        parts.append(f'<details class="note"><summary>{", ".join(terms)}</summary>{lines}</details>\n')
    return "".join(parts) + "</article>\n"


def _identifiers(result: Labelled) -> list[str]:
    parts = []
    for name, text in result.captions().items():
        value = result.record.identifiers[name]
        if name == "pmid" and value.isdigit():
            parts.append(f'<a href="https://pubmed.ncbi.nlm.nih.gov/{quote(value)}/">{escape(text)}</a>')
        elif name == "doi" and value.startswith("10."):
            parts.append(f'<a href="https://doi.org/{quote(value)}">{escape(text)}</a>')
        else:
            parts.append(escape(text))
    return parts
