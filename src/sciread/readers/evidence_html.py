"""A passage or a table as HTML, with the words behind an answer marked. Everything from the paper is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from sciread.readers.places import Span, by_passage, highlight_span, is_table_row, marked_cells
from sciread.records import Evidence, Table

# Tints are translucent and text keeps its colour, so that both light and dark pages can use this.
STYLE = """
.sr-passage { margin: .75rem 0 0; }
.sr-passage figcaption { font-size: .82rem; opacity: .75; }
.sr-passage blockquote { margin: .25rem 0 0; padding: 0 0 0 .75rem; border-left: 3px solid #8885;
  overflow-wrap: anywhere; }
.sr-passage mark { color: inherit; background: #f5c51866; border-radius: 2px; font-weight: 600; }
.sr-passage .sr-caption { margin: .25rem 0; font-size: .88rem; }
.sr-grid { overflow-x: auto; }
.sr-grid table { border-collapse: collapse; font-size: .82rem; }
.sr-grid th, .sr-grid td { padding: .2rem .5rem; border: 1px solid #8884; text-align: left; vertical-align: top;
  overflow-wrap: normal; }
.sr-grid th { background: #8882; }
.sr-grid .sr-hit { background: #f5c5181f; }
.sr-grid td:has(mark) { outline: 2px solid #d9a400; outline-offset: -2px; }
"""
# A longer table is shown only around the row in question.
_ROWS_AROUND = 5


def passages_html(evidences: Iterable[Evidence], marked: bool = True) -> str:
    """Return a figure for each passage, or for the table that it is a row of, with its place and its quotes marked."""
    return "".join(_figure(quotes[0], quotes if marked else []) for quotes in by_passage(evidences))


def evidence_html(evidence: Evidence, marked: bool = True) -> str:
    return passages_html([evidence], marked)


def table_html(table: Table) -> str:
    """Return a figure with the whole table."""
    return f'<figure class="sr-passage">{_table(table, None, [])}</figure>'


def _figure(evidence: Evidence, quotes: list[Evidence]) -> str:
    place = escape((evidence.section or "Body").replace(" > ", " › "))
    page = f" · page {evidence.page}" if evidence.page else ""
    if evidence.table is not None and is_table_row(evidence):
        body = _table(evidence.table, evidence.row, [marked_cells(quote) for quote in quotes])
    else:
        body = f"<blockquote>{_marked(evidence.text, map(highlight_span, quotes))}</blockquote>"
    caption = f'<figcaption><span class="sr-place">{place}{page}</span></figcaption>'
    return f'<figure class="sr-passage">{caption}{body}</figure>'


def _marked(text: str, spans: Iterable[Span | None]) -> str:
    parts, done = [], 0
    for start, end in sorted(filter(None, spans)):
        if end > done:
            start = max(start, done)
            parts.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>")
            done = end
    return "".join(parts) + escape(text[done:])


def _table(table: Table, hit: int | None, marks: Sequence[dict[int, Span]]) -> str:
    def is_shown(number: int) -> bool:
        return hit is None or number < table.header_rows or abs(number - hit) <= _ROWS_AROUND

    def line(number: int) -> str:
        cells, own = table.rows[number], marks if number == hit else []
        if number < table.header_rows:
            inner = (f'<th colspan="{len(list(same))}">{escape(text)}</th>' for text, same in groupby(cells))
        else:
            inner = (f"<td>{_marked(text, [mark.get(at) for mark in own])}</td>" for at, text in enumerate(cells))
        return ('<tr class="sr-hit">' if number == hit else "<tr>") + "".join(inner) + "</tr>"

    gap = f'<tr><td colspan="{max(map(len, table.rows), default=1)}">⋮</td></tr>'
    runs = groupby(range(len(table.rows)), is_shown)
    rows = "".join("".join(map(line, numbers)) if shown else gap for shown, numbers in runs)
    caption, notes = (
        f'<p class="sr-caption">{escape(text)}</p>' if text else "" for text in (table.caption, " ".join(table.notes))
    )
    return f'{caption}<div class="sr-grid" tabindex="0"><table>{rows}</table></div>{notes}'
