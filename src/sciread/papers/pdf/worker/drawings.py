"""A page's lines, shaded rectangles and pictures, which show where tables and their cells are."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sciread.papers.pdf.worker.objects import Drawn, Rectangle, is_inside

_THIN = 3.2  # points: a filled rectangle that is thinner than this is a line
_SHORTEST = 2.0  # as a hyphen in small type
_LEVEL = 0.4
_ROUGH = 10
_MOST_SHAPES = 8000  # on a page; a plot may have many more, and a table has not
_WHITE = 0xFFFFFF


@dataclass
class Drawings:
    rules: list[Rectangle] = field(default_factory=list)
    shades: list[tuple[Rectangle, int]] = field(default_factory=list)
    pictures: list[Rectangle] = field(default_factory=list)
    graphics: set[Rectangle] = field(default_factory=set)


def read_drawings(objects: list[Drawn]) -> Drawings:
    drawings = Drawings()
    for drawn in objects:
        is_picture = drawn.kind == raw.FPDF_PAGEOBJ_IMAGE
        has_room = len(drawings.rules) + len(drawings.shades) + len(drawings.graphics) < _MOST_SHAPES
        if not (is_picture or (drawn.kind == raw.FPDF_PAGEOBJ_PATH and has_room)):
            continue
        left, bottom, right, top = box = drawn.bounds()
        if max(right - left, top - bottom) < _SHORTEST:
            continue
        if drawn.outer and not is_inside((left + right) / 2, (bottom + top) / 2, drawn.visible()):
            continue
        left, bottom, right, top = (_ROUGH * round(side / _ROUGH) for side in box)
        drawings.graphics.add((left, bottom, right, top))
        if _add_if_thin(box, drawings):  # some programs draw their rules as pictures
            continue
        if is_picture:
            drawings.pictures.append(box)
        else:
            _add_path(drawn, box, drawings)
    return drawings


def _add_if_thin(box: Rectangle, drawings: Drawings) -> bool:
    left, bottom, right, top = box
    x, y = (left + right) / 2, (bottom + top) / 2
    if min(right - left, top - bottom) >= _THIN:
        return False
    if (
        max(right - left, top - bottom) >= max(_SHORTEST, 2 * min(right - left, top - bottom))
        and len(drawings.rules) < _MOST_SHAPES
    ):
        drawings.rules.append((left, y, right, y) if top - bottom < right - left else (x, bottom, x, top))
    return True


def _add_path(drawn: Drawn, bounds: Rectangle, drawings: Drawings) -> None:
    path = drawn.item
    filled, stroked, channels = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    raw.FPDFPageObj_GetFillColor(path, *channels)
    red, green, blue, opacity = (channel.value for channel in channels)
    colour = red << 16 | green << 8 | blue
    if not stroked.value and raw.FPDFPath_CountSegments(path) == 5:  # a plain rectangle, as each shaded cell is
        if opacity and colour != _WHITE:
            drawings.shades.append((bounds, colour))
        return
    if raw.FPDFPath_CountSegments(path) == 2 and min(bounds[2] - bounds[0], bounds[3] - bounds[1]) > 2 * _THIN:
        return  # a stroke so wide that it is the ground of a label
    for points in _outlines(path, drawn.matrix()):
        sides = [
            (min(x, x2), min(y, y2), max(x, x2), max(y, y2))
            for (x, y), (x2, y2) in pairwise(points)
            if min(abs(x2 - x), abs(y2 - y)) < _LEVEL
        ]
        if stroked.value:
            for side in sides:
                _add_if_thin(side, drawings)
        if filled.value and opacity and len(sides) >= max(len(points) - 2, 3):
            xs, ys = zip(*points, strict=True)
            box = (min(xs), min(ys), max(xs), max(ys))
            if not _add_if_thin(box, drawings) and colour != _WHITE:
                drawings.shades.append((box, colour))


def _outlines(path: Any, matrix: pdfium.PdfMatrix) -> Iterator[list[tuple[float, float]]]:
    """The corners of each part of the path, until a slanting stroke shows that it belongs to a figure."""
    points: list[tuple[float, float]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_SHAPES)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            yield points
            points = []
        elif len(points) > 20 or (points and min(abs(point[0] - points[-1][0]), abs(point[1] - points[-1][1])) > 12):
            return
        points.append(point)
    yield points
