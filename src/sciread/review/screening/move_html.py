"""An abstract coloured by move, as HTML for a page of its own or the demo."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from sciread.records import LabelledSentence
from sciread.text.move_colours import move_colour
from sciread.text.move_notes import NOTE, name_notes

UNSURE = 0.6
# Text keeps the page's colour over a see-through tint, so one style suits light and dark pages.
STYLE = """
.sr-move { display: grid; grid-template-columns: 7.6rem minmax(0, 1fr); gap: .2rem .8rem; align-items: baseline;
  margin: 3px 0; padding: .45rem .7rem; border-left: 5px solid var(--move); border-radius: 4px; line-height: 1.55;
  background: color-mix(in srgb, var(--move) 13%, transparent); overflow-wrap: anywhere; }
.sr-move p { margin: 0; }
.sr-name { justify-self: start; padding: .15rem .5rem; border-radius: 1rem; background: var(--move);
  color: #000 !important; font: 600 .7rem/1.4 system-ui, sans-serif; letter-spacing: .03em;
  print-color-adjust: exact; }
.sr-confidence { margin: 0 .3em; font-size: .72em; opacity: .7; white-space: nowrap; user-select: none; }
.sr-unsure { text-decoration: underline dotted; text-underline-offset: .25em; }
@media (max-width: 40rem) { .sr-move { grid-template-columns: minmax(0, 1fr); } }
"""


def abstract_html(sentences: Iterable[LabelledSentence]) -> str:
    """One block for each run of sentences with the same move. It needs `STYLE`; markup in the text shows as text."""
    return "".join(
        f'<div class="sr-move" style="--move:{move_colour(move)}"><span class="sr-name">{escape(move)}</span>'
        f"<p>{' '.join(map(_sentence, run))}</p></div>\n"
        for move, run in groupby(name_notes(sentences), key=lambda sentence: sentence.move)
    )


def _sentence(sentence: LabelledSentence) -> str:
    if sentence.move == NOTE:
        return f'<span title="belongs to no move">{escape(sentence.text)}</span>'
    kind = ' class="sr-unsure"' if sentence.confidence < UNSURE else ""
    share = f"{sentence.confidence:.0%}"
    # Under a heading the move is certain, and "100%" after every sentence would only be in the way.
    shown = f'<span class="sr-confidence">{share}</span>' if sentence.confidence < 1 else ""
    return f'<span{kind} title="confidence {share}">{escape(sentence.text)}</span>{shown}'
