"""Markdown tables for terminals, cards and results."""

import re
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\s]+")
# An underscore inside a word and a "<" before a space or a digit mean nothing to Markdown.
_MARKUP = re.compile(r"[\\`*|$~]|<(?![\s\d=])|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])")
_NUMBER = re.compile(r"[-+–]?[\d.,]*%?(?:[ /].*\d.*)?")


def one_line(text: str) -> str:
    """The text with single spaces, and without the control characters that would drive a terminal."""
    return _CONTROL.sub(" ", text).strip()


def markdown_text(text: object) -> str:
    """Text on one line that Markdown shows as it is."""
    return _MARKUP.sub(r"\\\g<0>", one_line(str(text)))


def percent(score: float | None, digits: int = 2) -> str:
    return "–" if score is None else f"{100 * score:.{digits}f}"


def markdown_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """An aligned table. Cells are text, never markup; whole numbers get commas, and None is a dash."""
    lines = [[_cell(value) for value in row] for row in [header, *rows]]
    columns = list(zip(*lines, strict=True))
    widths = [max(3, *map(len, column)) for column in columns]
    right = [index > 0 and all(map(_NUMBER.fullmatch, column[1:])) for index, column in enumerate(columns)]
    lines.insert(1, ["-" * (width - 1) + (":" if flush else "-") for width, flush in zip(widths, right, strict=True)])
    return "\n".join(
        "| "
        + " | ".join(
            cell.rjust(width) if flush else cell.ljust(width)
            for cell, width, flush in zip(line, widths, right, strict=True)
        )
        + " |"
        for line in lines
    )


def _cell(value: object) -> str:
    if value is None:
        return "–"
    return f"{value:,}" if type(value) is int else markdown_text(value)
