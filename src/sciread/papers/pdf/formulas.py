"""A displayed formula as one line of text."""

import re

from sciread.papers.pdf.blocks import Block
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import UNKNOWN, Box, Page, Word, around

_LABEL = re.compile(r"\([A-Z]?\.?\d{1,3}(\.\d+)?[a-z]?\)$")
_RELATION = re.compile(rf"[=≈≡≤≥<>∝∼→⇌↔]|{_LABEL.pattern}")
_MOST_WORDS = 300


def as_formula(blocks: list[Block], page: Page, size: float) -> Line | None:
    """The blocks' words as they were drawn, with fractions spelt out, if they state a relation in the text's size."""
    words = sorted(
        (word for block in blocks for line in block.lines for word in line.words), key=lambda word: word.order
    )
    if len(words) > _MOST_WORDS or not any(_RELATION.search(line.text) for block in blocks for line in block.lines):
        return None
    if not any(abs(word.size - size) < 0.12 * size for word in words):
        return None
    area = around(word.box for word in words)
    bars = [rule for rule in page.rules if not rule.height and area.holds(rule) and rule.width < area.width + size]
    for bar in sorted(bars, key=lambda bar: bar.width)[:_MOST_WORDS]:
        words = _with_fraction(words, bar, size)
    for label in [word for word in words if _LABEL.fullmatch(word.text)]:  # often drawn before its formula
        words.remove(label)
        level = [place for place, word in enumerate(words, 1) if abs(word.baseline - label.baseline) < 1.3 * size]
        words.insert(max(level, default=len(words)), label)
    return Line([word._replace(text=re.sub(f"{UNKNOWN}+", UNKNOWN, word.text)) for word in words], page.number)


def _with_fraction(words: list[Word], bar: Box, size: float) -> list[Word]:
    within = [word for word in words if bar.left - 1 < word.left and word.right < bar.right + 2]
    over = [word for word in within if 0 < bar.top - word.baseline < 1.3 * size]
    under = [word for word in within if 0 < word.baseline - bar.top < 1.8 * size]
    places = [place for place, word in enumerate(words) if word in over + under]
    if not (over and under) or places[-1] - places[0] >= len(places):  # a bar over a letter, or a root's roof
        return words
    first = min(over + under, key=lambda word: word.order)
    fraction = first._replace(
        text=f"{_operand(over)}/{_operand(under)}", left=bar.left, right=bar.right, baseline=bar.top + 0.25 * size
    )
    return [fraction if word is first else word for word in words if word is first or word not in over + under]


def _operand(words: list[Word]) -> str:
    text = " ".join(word.text for word in words)
    return text if text.replace(".", "").isalnum() else f"({text})"
