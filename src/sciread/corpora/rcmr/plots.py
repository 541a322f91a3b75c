"""The plots of the RCMR paper's Figures 4 to 6."""

from collections import Counter
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sciread.text.move_colours import move_colour

_BLUE = "#0072b2"
_SHOWN = 0.995


def plot_lengths(lengths: Counter[int], measure: str, unit: str, path: Path) -> None:
    """Draw a histogram. The rare long tail shares the last bar, so that it cannot flatten the rest."""
    values, counts = np.array(sorted(lengths.items())).T
    last = int(values[np.searchsorted(np.cumsum(counts), _SHOWN * counts.sum())])
    heights = np.bincount(np.minimum(values, last + 1), counts)
    figure, axes = _figure(f"{measure}: mean {np.average(values, weights=counts):.1f}, longest {values[-1]:,}", unit)
    axes.stairs(heights, np.arange(len(heights) + 1) - 0.5, fill=True, color=_BLUE)
    axes.set_xlabel(measure + (f" (the last bar is {last + 1} or more)" if values[-1] > last else ""))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    figure.savefig(path)


def plot_moves(sentences: dict[str, int], path: Path) -> None:
    figure, axes = _figure("Sentences per move", "Sentences")
    bars = axes.bar(
        [move.title() for move in sentences], list(sentences.values()), color=[*map(move_colour, sentences)]
    )
    total = sum(sentences.values())
    axes.bar_label(bars, [f"{count:,}\n{count / total:.1%}" for count in sentences.values()], padding=2)
    axes.margins(y=0.2)
    figure.savefig(path)


def _figure(title: str, unit: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, 3.4), dpi=110)
    axes = figure.add_axes((0.14, 0.15, 0.83, 0.75))
    axes.set_title(title, loc="left", y=1.02)
    axes.set_ylabel(unit)
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    return figure, axes
