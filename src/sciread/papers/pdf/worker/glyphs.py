"""Recognising a glyph by its shape, against the same signs in the fonts that come with matplotlib."""

import ctypes
import math
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from sciread.papers.pdf.page import UNKNOWN
from sciread.papers.pdf.worker.characters import Character, upright

_SIGNS = [
    *"=+−±∓×÷<>≤≥≈≠≡∼≪≫∝∞°′″·•%‰/|()[]{}*†‡§¶,.:;→←↑↓↔√∑∏∫∂∈©✓■□▲△●○♂♀´`¨ˆ˜ˇ¯",
    *"αβγδεζηθκλμξπρστφϕχψωΓΔΘΛΦΨΩ",
    *("ff", "fi", "fl", "ffi", "ft", "ti", "tt"),
]
_ALIKE = {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "∗": "*", "ϵ": "ε"}
# TeX's own signs, which many publishers' fonts copy, by their font and code.
_TEX_SIGNS = {
    "cmsy10": {"§": "±", "±": "°", "0": "′", "»": "∼", "¸": "≥"},
    "cmex10": {"X": "∑", "P": "∑", "p": "√", "q": "√"},
    "cmmi10": {";": ","},
}
# Symbol fonts put Greek letters in the places of Latin ones, so that "μg" claims to be "mg".
_GREEK_TWINS = dict(zip("abcdefghjklmpqrstwxyzDFGLQWY", "αβχδεφγηϕκλμπθρστωξψζΔΦΓΛΘΩΨ", strict=True))
_HARMLESS = ("′", "´", "•", "●", "■", "fi", "fl", "∼", "≈")  # to take for their nearest look-alike
_SIGN_FONTS: tuple[str, ...] = ("STIXGeneral", "DejaVuSans")
_ITALIC = ("STIXGeneralItalic",)
_LETTER_FONTS = (*_SIGN_FONTS, *_ITALIC, "STIXGeneralBol", "STIXGeneralBolIta", "DejaVuSans-Bold", "DejaVuSans-Oblique")
_EM = 64  # pixels
_GRID = 16
# Distances between shapes: the same sign in two fonts, and the most by which a font's own claim may be off.
_SAME, _PLAUSIBLE = 0.2, 0.38
# Differences between two distances.
_CLEARLY, _TIE = 0.12, 0.015


class _Shape(NamedTuple):
    """The ink, stretched to a square, and the glyph's width, height and middle above the baseline, in ems."""

    ink: np.ndarray
    width: float
    height: float
    middle: float

    def distance(self, other: "_Shape") -> float:
        def ratio(first: float, second: float) -> float:
            return abs(math.log((first + 0.08) / (second + 0.08)))

        unlike = 1 - float(self.ink @ other.ink)
        if self.height > 1.1:  # a large bracket or sum, which hangs anywhere
            return unlike + 0.1 * ratio(self.width / self.height, other.width / other.height)
        sizes = ratio(self.width, other.width) + ratio(self.height, other.height)
        return unlike + 0.15 * sizes + 0.4 * abs(self.middle - other.middle)


def identify(page: pdfium.PdfPage, text: pdfium.PdfTextPage, character: Character, claimed: str | None) -> str:
    """What the glyph is: what its font claims if it looks like that, else the sign that it looks like, else unknown."""
    shape = _drawn(page, text, character)
    if shape is None:
        return claimed or UNKNOWN
    own = _distance_from_claim(shape, claimed) if claimed else math.inf
    greek = _GREEK_TWINS.get(claimed or "")
    twin = _distance(shape, greek, _SIGN_FONTS + _ITALIC) if greek else math.inf
    if greek and twin < min(own - _TIE, _PLAUSIBLE):
        nearest, sign = _nearest_signs(shape)[0]
        if claimed and claimed not in sign:  # a ligature's letters are as they claim
            is_twin = twin < min(nearest + _CLEARLY / 2, _SAME + _CLEARLY)
            return greek if is_twin else sign if nearest < _CLEARLY else UNKNOWN
    if claimed and own < (_SAME if claimed.isalnum() else _CLEARLY):
        return claimed
    (nearest, sign), (second, _) = _nearest_signs(shape)[:2]
    if claimed:
        # pdfium spells a ligature out, and gives each letter the whole ligature's shape.
        agrees = sign == claimed or claimed + sign in ("-−", "1]", "1|") or (len(sign) > 1 and claimed.isalpha())
        if agrees or (own < _PLAUSIBLE and (nearest > _SAME or own < nearest + _CLEARLY)):
            return claimed
    if nearest > _SAME or (second < min(nearest + _TIE, 1.1 * nearest) and sign not in _HARMLESS):
        return UNKNOWN
    # A digit or a letter is never guessed, and neither is a sign that could be one.
    others = digits + ascii_letters if shape.height > 0.35 else ""
    return sign if all(nearest < _distance(shape, other, _SIGN_FONTS + _ITALIC) for other in others) else UNKNOWN


def _distance_from_claim(shape: _Shape, claimed: str) -> float:
    fonts = (*_LETTER_FONTS, "cmmi10") if claimed.isascii() and claimed.isalnum() else _LETTER_FONTS
    distance = _distance(shape, claimed, fonts)
    if distance >= _SAME and claimed.islower() and claimed.isascii():  # small capitals
        return min(distance, _distance(shape, claimed.upper(), fonts))
    return distance


def _nearest_signs(shape: _Shape) -> list[tuple[float, str]]:
    distances = {sign: _distance(shape, sign, _SIGN_FONTS + _ITALIC * sign.islower()) for sign in _SIGNS}
    variants = [(code, _SIGN_FONTS, sign) for code, sign in _ALIKE.items()]
    variants += [(code, (font,), sign) for font, signs in _TEX_SIGNS.items() for code, sign in signs.items()]
    for code, fonts, sign in variants:
        distances[sign] = min(distances[sign], _distance(shape, code, fonts))
    return sorted((distance, sign) for sign, distance in distances.items())


def _distance(shape: _Shape, text: str, fonts: tuple[str, ...]) -> float:
    return min((shape.distance(model) for font in fonts if (model := _model(text, font))), default=math.inf)


def _drawn(page: pdfium.PdfPage, text: pdfium.PdfTextPage, character: Character) -> _Shape | None:
    left, bottom, right, top = text.get_charbox(character.number)
    size, turns = character.style.size, character.style.turns or 0
    scale, bounds = _EM / size, page.get_bbox()
    width, height = (math.ceil(side * scale) + 2 for side in (right - left, top - bottom))
    if max(width, height) > 6 * _EM:
        return None
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_Gray)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    matrix = raw.FS_MATRIX(scale, 0, 0, scale, 1 - (left - bounds[0]) * scale, 1 - (bounds[3] - top) * scale)
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, width, height), 0)
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFText_GetFillColor(text.raw, character.number, *channels)
    red, green, blue, _ = (channel.value for channel in channels)
    unlike_ink = np.abs(np.asarray(bitmap.to_pil(), float) - (0.3 * red + 0.59 * green + 0.11 * blue))
    ink = np.rot90(unlike_ink < unlike_ink.max() / 2, -turns)
    middle = character.baseline - upright((left + right) / 2, (top + bottom) / 2, turns, bounds)[1]
    return _shape(Image.fromarray(ink.astype(np.uint8) * 255), middle / size)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    package = find_spec("matplotlib")  # importing it would take longer than all the rest
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'matplotlib'")
    path = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf" / f"{name}.ttf"
    return ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)


@cache
def _model(text: str, font: str) -> _Shape | None:
    image = Image.new("L", (2 * _EM, 2 * _EM))
    ImageDraw.Draw(image).text((_EM // 4, 1.25 * _EM), text, 255, _font(font), "ls")
    box, absent = image.getbbox(), None if text == "\uffff" else _model("\uffff", font)
    shape = box and _shape(image, 1.25 - (box[1] + box[3]) / 2 / _EM)
    return None if shape and absent and np.array_equal(shape.ink, absent.ink) else shape


def _shape(image: Image.Image, middle: float) -> _Shape | None:
    if not (box := image.getbbox()):
        return None
    image = image.crop(box)
    square = image.resize((_GRID, _GRID), Image.Resampling.BOX).filter(ImageFilter.BoxBlur(0.6))
    ink = np.asarray(square, float).ravel() + 1e-3
    return _Shape(ink / np.linalg.norm(ink), image.width / _EM, image.height / _EM, middle)
