"""The plots of the datasets' cards. Pillow draws them, since importing Matplotlib takes as long as reading a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

BLUE = "#0072B2"
_WIDTH, _TOP, _INK, _GRID = 1100, 70, "#222222", "#DDDDDD"
_SHOWN = 0.995
# A bar's length, its colour, and the text at its end.
Bar = tuple[float, str, str]


def plot_histogram(lengths: Counter[int], measure: str, unit: str, path: Path) -> None:
    """Draw how many `unit` have each length. The rare long tail shares the last bar, lest it flatten the rest."""
    values, counts = np.array(sorted(lengths.items())).T
    last = int(values[np.searchsorted(np.cumsum(counts), _SHOWN * counts.sum())])
    heights = np.bincount(np.minimum(values, last + 1), counts)
    image, draw = _canvas(f"{measure}: mean {np.average(values, weights=counts):.1f}, longest {values[-1]:,}", 540)
    left, right, top, bottom = 120, _WIDTH - 30, _TOP + 35, 455
    across, up = (right - left) / len(heights), (bottom - top) / heights.max()
    draw.text((left - 10, _TOP), unit, _INK, anchor="rm")
    for tick in _ticks(heights.max()):
        draw.line((left, bottom - tick * up, right, bottom - tick * up), _GRID)
        draw.text((left - 10, bottom - tick * up), f"{tick:,}", _INK, anchor="rm")
    for length in np.flatnonzero(heights):
        draw.rectangle(
            (left + length * across, bottom - heights[length] * up, left + (length + 1) * across, bottom), BLUE
        )
    for tick in _ticks(len(heights) - 1):
        draw.text((left + (tick + 0.5) * across, bottom + 10), f"{tick:,}", _INK, anchor="mt")
    tail = f" (the last bar is {last + 1} or more)" if values[-1] > last else ""
    draw.text(((left + right) / 2, bottom + 45), measure + tail, _INK, anchor="mt")
    image.save(path, compress_level=1)


def plot_bars(title: str, rows: Mapping[str, Sequence[Bar]], path: Path) -> None:
    """Draw each row's horizontal bars beside its name."""
    bars = [bar for row in rows.values() for bar in row]
    thickness, gap = (24 if len(bars) > len(rows) else 36), 14
    image, draw = _canvas(title, _TOP + len(bars) * thickness + (len(rows) + 1) * gap)
    left, top = 40 + max(map(draw.textlength, rows)), _TOP
    room = _WIDTH - left - 30 - max(draw.textlength(text) for *_, text in bars)
    scale = room / (max(length for length, *_ in bars) or 1)
    for name, row in rows.items():
        draw.text((left - 12, top + len(row) * thickness / 2), name, _INK, anchor="rm")
        for length, colour, text in row:
            draw.rectangle((left, top, left + length * scale, top + thickness - 2), colour)
            draw.text((left + length * scale + 8, top + thickness / 2), text, _INK, anchor="lm")
            top += thickness
        top += gap
    image.save(path, compress_level=1)


def _canvas(title: str, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (_WIDTH, height), "white")
    draw = ImageDraw.Draw(image)
    draw.font = ImageFont.load_default(19)
    draw.text((16, 16), title, _INK, ImageFont.load_default(24))
    return image, draw


def _ticks(most: float) -> range:
    step = next(step for power in count() for digit in (1, 2, 5) if (step := digit * 10**power) * 7 >= most)
    return range(0, int(most) + 1, step)
