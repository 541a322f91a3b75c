"""Labelled abstracts as text, coloured and wrapped if it goes to a terminal."""

import textwrap
from collections.abc import Iterable
from typing import TextIO

from sciread.review.screening.result import Labelled, Run
from sciread.scoring.tables import one_line
from sciread.text.move_colours import move_colour
from sciread.text.move_notes import NOTE

_WIDEST = 120


def write_text(results: Iterable[Labelled], run: Run, stream: TextIO) -> None:
    from rich.console import COLOR_SYSTEMS, Console
    from rich.style import Style

    console = Console(file=stream)
    colours = None if console.no_color else COLOR_SYSTEMS.get(console.color_system or "")

    def paint(text: str, style: str) -> str:
        return Style.parse(style).render(text, color_system=colours)

    moves = [*run.moves, NOTE]
    size = max(map(len, moves))
    names = {move: paint(f" {one_line(move):{size}} ", f"#000000 on {move_colour(move)}") for move in moves}
    margin = size + len("  100%  ") + 1
    width = max(min(console.width, _WIDEST) - margin, 20) if stream.isatty() else None
    for count, result in enumerate(results):
        lines = [""] if count else []
        title, caption = one_line(result.record.text("title")), one_line(" · ".join(result.captions().values()))
        lines.append(paint(f"{result.number}. {title or caption}".strip(), "bold"))
        if title and caption:
            lines.append(paint(caption, "dim"))
        lines += [paint(one_line(note), "italic") for note in (result.duplicate_note(), result.decision_note()) if note]
        for sentence in result.sentences:
            text = one_line(sentence.text)
            if width:
                text = ("\n" + " " * margin).join(textwrap.wrap(text, width, break_on_hyphens=False))
            share = " " * 4 if sentence.move == NOTE else f"{sentence.confidence:4.0%}"
            lines.append(f"{names[sentence.move]} {paint(share, 'dim')}  {text}")
        if not result.sentences:
            lines.append(paint("(no abstract)", "dim"))
        stream.write("\n".join(lines) + "\n")
