"""The plots of the SciMRC card."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from sciread.corpora.scimrc.categories import CATEGORIES

_COLOURS = {"beginner": "#56B4E9", "student": "#E69F00", "expert": "#009E73", "all": "#0072B2"}
Counts = Mapping[str, Mapping[str, Any]]


def plot_categories(counts: Counts, path: Path) -> None:
    """Draw the paper's Figure 2. Unknown categories share one bar, as their names may be in any script."""
    groups: dict[str, Counter[str]] = {group: Counter() for group in counts}
    for group, found in counts.items():
        for name, count in found["categories"].items():
            groups[group][name if name in CATEGORIES else "(not one of the 28)"] += count
    _plot_shares(groups, [name for name, _ in groups["all"].most_common()], "Question categories", path)


def plot_answer_types(counts: Counts, path: Path) -> None:
    groups: dict[str, Counter[str]] = {group: Counter(found["answer_types"]) for group, found in counts.items()}
    _plot_shares(groups, list(groups["all"]), "Answer types", path)


def _plot_shares(groups: Mapping[str, Counter[str]], names: list[str], title: str, path: Path) -> None:
    shown = [group for group in groups if group != "all"] or ["all"]
    figure = Figure(figsize=(7, 1.4 + len(names) * (0.16 + 0.07 * len(shown))), dpi=110, layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(shown)
    for index, group in enumerate(shown):
        total = groups[group].total()
        places = [row + height * (index - (len(shown) - 1) / 2) for row in range(len(names))]
        shares = [100 * groups[group][name] / max(total, 1) for name in names]
        axes.barh(places, shares, height, color=_COLOURS[group], label=f"{group} ({total:,})")
    axes.set_yticks(range(len(names)), names)
    axes.set(title=title, xlabel="% of the group's questions", ylim=(len(names) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=len(shown), frameon=False)
    figure.savefig(path)
