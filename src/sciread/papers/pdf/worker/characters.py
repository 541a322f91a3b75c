"""A page's characters, with their places and fonts, and with the signs of symbol fonts put right."""

import ctypes
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sciread.papers.pdf.page import UNKNOWN
from sciread.papers.pdf.worker.objects import Rectangle, is_inside

GUESSED, TYPED = 1, 2  # a space that pdfium infers from a gap, and one that the file holds
STRUCK = "\0"  # holds the place of a character that is struck out

_HYPHENS = {0xFFFE: "-", 0x2010: "-", 0x2011: "-", 0xAD: "-"}
_LINE_END_HYPHEN = 0x02
_INVISIBLE = {0x200B, 0x200C, 0x200D, 0x2060, 0x2061, 0x2062, 0x2063, 0xFEFF}
_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MOST_GLYPHS = 1500  # looked at in one document


class Style(NamedTuple):
    size: float
    font: str
    turns: int | None  # quarter turns from upright; None for slanting text


class Character(NamedTuple):
    """`start` and `end` are measured along the line, and `baseline` across it. `number` is pdfium's index."""

    text: str
    start: float
    end: float
    baseline: float
    style: Style
    after_space: int  # 0, GUESSED or TYPED
    number: int


def upright(x: float, y: float, turns: int | None, bounds: tuple[float, ...]) -> tuple[float, float]:
    """The distances from the left and from the top, for someone who turns the page to read the text."""
    left, bottom, right, top = bounds
    if turns == 1:
        return y - bottom, x - left
    if turns == 3:
        return top - y, right - x
    return (right - x, y - bottom) if turns == 2 else (x - left, top - y)


class CharacterReader:
    """Reads the pages of one document, and remembers what it has learnt of its fonts.

    A symbol font may call its equals sign "5" in its encoding, its glyph names and its Unicode table alike. So a font
    has to earn belief: for its letters by spelling a word, and for its digits and signs by spelling two in a row.
    Until then, each glyph is recognised by its shape.
    """

    def __init__(self) -> None:
        self._words_spelt: Counter[str] = Counter()
        self._meanings: dict[tuple[object, ...], str] = {}

    def read(self, page: pdfium.PdfPage, text: pdfium.PdfTextPage, hidden: dict[bytes, Rectangle]) -> list[Character]:
        characters, unmapped = _characters(text.raw, text.count_chars(), page.get_bbox(), hidden)
        runs = []
        for font, group in groupby(characters, attrgetter("style.font")):
            run = list(group)
            if self._words_spelt[font] < 2:
                self._words_spelt[font] = max(self._words_spelt[font], _count_words(run))
            runs.append(run)
        return [character for run in runs for character in self._corrected(run, unmapped, page, text)]

    def _corrected(
        self, run: list[Character], unmapped: set[int], page: pdfium.PdfPage, text: pdfium.PdfTextPage
    ) -> Iterator[Character]:
        words = self._words_spelt[run[0].style.font]
        for character in run:
            is_unmapped = character.number in unmapped
            # Publishers' symbol fonts borrow the codes of Latin letters. A code beyond those was given on purpose.
            if not (
                is_unmapped or (words < 2 and character.text < "\u0300" and not (words and character.text.isalpha()))
            ):
                yield character
            elif meaning := self._meaning(page, text, character, is_unmapped):
                yield character._replace(text=meaning)

    def _meaning(self, page: pdfium.PdfPage, text: pdfium.PdfTextPage, character: Character, unmapped: bool) -> str:
        style, claimed = character.style, None if unmapped else character.text
        box = text.get_charbox(character.number)
        shape = sorted(round(side / style.size, 2) for side in (box[2] - box[0], box[3] - box[1]))
        key = (style.font, character.text, *shape)  # two subsets of a font share its name, but not its codes
        if key not in self._meanings:
            if shape[0] <= 0:  # a space by another name
                return claimed or ""
            if style.turns is None or len(self._meanings) >= _MOST_GLYPHS:
                return claimed or UNKNOWN
            from sciread.papers.pdf.worker.glyphs import identify

            self._meanings[key] = identify(page, text, character, claimed)
        return self._meanings[key]


def _count_words(run: list[Character]) -> int:
    letters = "".join(" " * bool(character.after_space) + character.text for character in run)
    return sum(len(set(word)) > 2 for word in _LONG_WORD.findall(letters))


def _characters(
    text_page: Any, count: int, bounds: Rectangle, hidden: dict[bytes, Rectangle]
) -> tuple[list[Character], set[int]]:
    """The characters, and the numbers of those that the font gives no meaning."""
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    characters, unmapped = list[Character](), set()
    after_space, style, styled, ligature_end = TYPED, None, None, math.inf
    for number in range(count):
        code = raw.FPDFText_GetUnicode(text_page, number)
        text = chr(min(code, sys.maxunicode))
        is_unmapped = False
        if not 32 <= code < 127:
            if code in _INVISIBLE:
                continue
            if code in _HYPHENS or (code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(text_page, number)):
                text = "-"
            else:
                is_unmapped = raw.FPDFText_HasUnicodeMapError(text_page, number) == 1 or (
                    not text.isspace() and bool(_MEANINGLESS.match(text))
                )
        if text.isspace() and not is_unmapped:
            after_space = max(after_space, GUESSED if raw.FPDFText_IsGenerated(text_page, number) else TYPED)
            continue
        owner = bytes(raw.FPDFText_GetTextObject(text_page, number))  # the address: one text object has one style
        if owner != styled:
            style, styled = _style(text_page, number), owner
        if style is None:
            continue
        raw.FPDFText_GetLooseCharBox(text_page, number, box)
        raw.FPDFText_GetCharOrigin(text_page, number, x, y)
        if owner in hidden and not is_inside(x.value, y.value, hidden[owner]):
            continue
        start, baseline = upright(x.value, y.value, style.turns, bounds)
        end = start + (box.top - box.bottom if style.turns in (1, 3) else box.right - box.left)
        if characters and characters[-1].start == start and text.isalpha():
            # pdfium gives a whole ligature its first letter's width, and so may guess a space after it.
            letters = sum(other.start == start for other in characters[-2:])
            end = ligature_end = max(end, start + (0.27 + 0.3 * letters) * style.size)
        elif (
            after_space == GUESSED
            and abs(start - ligature_end) < 0.18 * style.size
            and characters[-1].end == ligature_end
        ):
            after_space = 0
        if math.isfinite(end + baseline):
            characters.append(Character(text, start, end, baseline, style, after_space, number))
            if is_unmapped:
                unmapped.add(number)
        after_space = 0
    return characters, unmapped


def _style(text_page: Any, number: int) -> Style | None:
    """None for text that has no size."""
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text_page, number, matrix)
    raw.FPDFText_GetFontInfo(text_page, number, name, len(name), None)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = round(abs(raw.FPDFText_GetFontSize(text_page, number)) * scale, 1)
    if not 0 < size < math.inf:
        return None
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    return Style(size, name.value.decode("latin-1"), round(turns) % 4 if abs(turns - round(turns)) < 0.05 else None)
