"""Walking the things drawn on a page, also inside forms, which have their own coordinates and hide what overflows."""

import ctypes
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

Rectangle = tuple[float, float, float, float]  # left, bottom, right and top, as the PDF has them

_EVERYWHERE = (-inf, -inf, inf, inf)
_NOWHERE = (inf, inf, -inf, -inf)
_MOST_DEPTH = 8
_MOST_CORNERS = 8  # a clip with more is no rectangle, and is taken to hide nothing


class Drawn(NamedTuple):
    """A text, a path or a picture. `outer` places the form that holds it, and `window` is what shows of that form."""

    kind: int
    item: Any
    outer: pdfium.PdfMatrix | None = None
    window: Rectangle = _EVERYWHERE

    def bounds(self) -> Rectangle:
        left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
        raw.FPDFPageObj_GetBounds(self.item, left, bottom, right, top)
        return self._placed((left.value, bottom.value, right.value, top.value))

    def matrix(self) -> pdfium.PdfMatrix:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(self.item, matrix)
        own = pdfium.PdfMatrix.from_raw(matrix)
        return own.multiply(self.outer) if self.outer else own

    def visible(self) -> Rectangle:
        """The part of the page on which this shows."""
        clip, window = raw.FPDFPageObj_GetClipPath(self.item), self.window
        x, y = ctypes.c_float(), ctypes.c_float()
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            if 0 < (count := raw.FPDFClipPath_CountPathSegments(clip, path)) <= _MOST_CORNERS:
                segments = (raw.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
                points = [(x.value, y.value) for segment in segments if raw.FPDFPathSegment_GetPoint(segment, x, y)]
                xs, ys = zip(*points, strict=True)
                left, bottom, right, top = self._placed((min(xs), min(ys), max(xs), max(ys)))
                window = (max(left, window[0]), max(bottom, window[1]), min(right, window[2]), min(top, window[3]))
        return window

    def _placed(self, box: Rectangle) -> Rectangle:
        return self.outer.on_rect(*box) if self.outer else box


def is_inside(x: float, y: float, window: Rectangle) -> bool:
    return window[0] - 1 < x < window[2] + 1 and window[1] - 1 < y < window[3] + 1


def page_objects(page: pdfium.PdfPage) -> list[Drawn]:
    items = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
    return [leaf for item in items for leaf in _leaves(Drawn(raw.FPDFPageObj_GetType(item), item))]


def _leaves(drawn: Drawn, depth: int = 0) -> Iterator[Drawn]:
    if drawn.kind != raw.FPDF_PAGEOBJ_FORM:
        yield drawn
    elif depth < _MOST_DEPTH:
        matrix, window = drawn.matrix(), drawn.visible()
        for index in range(raw.FPDFFormObj_CountObjects(drawn.item)):
            item = raw.FPDFFormObj_GetObject(drawn.item, index)
            yield from _leaves(Drawn(raw.FPDFPageObj_GetType(item), item, matrix, window), depth + 1)


def hidden_text(objects: list[Drawn]) -> dict[bytes, Rectangle]:
    """For the address of each text that is hidden in part or whole, where it shows.

    Publishers place a figure by cropping a whole page of the manuscript, and that page's text stays in the file.
    So do typesetters' queries, in invisible type; but where most of a page is invisible, that is a scan's OCR.
    """
    texts = [drawn for drawn in objects if drawn.kind == raw.FPDF_PAGEOBJ_TEXT]
    unseen = [t for t in texts if raw.FPDFTextObj_GetTextRenderMode(t.item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE]
    hidden = {bytes(drawn.item): _NOWHERE for drawn in unseen if len(unseen) < 0.5 * len(texts)}
    for drawn in (drawn for drawn in texts if drawn.outer):
        box, window = drawn.bounds(), drawn.visible()
        if not (is_inside(*box[:2], window) and is_inside(*box[2:], window)):
            hidden[bytes(drawn.item)] = window
    return hidden
