"""What a PDF's page holds. Places are in points from the top left corner, as seen by someone who reads the text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

UNKNOWN = "\ufffd"  # stands for a glyph whose meaning the PDF does not give


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def shared_width(self, other: "Box") -> float:
        """How far the two boxes lie over one another, or minus the distance between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Box") -> bool:
        """Whether the other box's middle lies in this one."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Word(NamedTuple):
    """`order` counts the words of a page as they were drawn."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    order: int = 0

    @property
    def bold(self) -> bool:
        return _is_bold(self.font)

    @property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.7 * self.size, self.right, self.baseline + 0.1 * self.size)


@lru_cache(256)
def _is_bold(font: str) -> bool:
    return bool(re.search(r"bold|black|heavy|demi|-medi|cmbx|sfbx|cmb10|\.bi?(\+|$)|-bd|libertinetb", font, re.I))


class Page(NamedTuple):
    """The text of a page that runs in one direction. A page with a turned table among upright text gives two.

    `rules` are level and upright lines, with no thickness. `shades` are filled rectangles, each with its colour.
    `graphics` are the rough places of all drawings and pictures. `turns` is None for slanting text.
    `leaning` are the short texts that run in another direction, as the headings of narrow columns do.
    `struck` is the text that a line crosses out, which is in no word.
    """

    number: int
    width: float
    height: float
    words: list[Word]
    turns: int | None = 0
    rules: Sequence[Box] = ()
    shades: Sequence[tuple[Box, int]] = ()
    pictures: Sequence[Box] = ()
    graphics: Sequence[Box] = ()
    leaning: Sequence[Word] = ()
    struck: Sequence[str] = ()

    @property
    def is_picture(self) -> bool:
        return sum(box.width * box.height for box in self.pictures) > 0.5 * self.width * self.height


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.04 * max(first, second)
