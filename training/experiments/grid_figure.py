"""The paper's Figure 3: what other perspectives' training data does to each perspective's score."""

import numpy as np
from matplotlib.figure import Figure

from experiments.grid_tables import Scores, over_seeds
from sciread.readers.seq2seq.card import family_of
from sciread.readers.seq2seq.routing import MIXES
from sciread.records import PERSPECTIVES

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7")


def figure_3(scores: Scores, split: str) -> Figure:
    """A panel for each perspective, with a bar for each backbone and each mix that includes it, and its interval."""
    figure = Figure(figsize=(2 + 4.5 * max(len(scores), 2), 3.6), layout="constrained")
    width = 0.8 / len(scores)
    panels = figure.subplots(1, len(PERSPECTIVES), sharey=True)
    for panel, perspective in zip(panels, PERSPECTIVES, strict=True):
        own = perspective[0].upper()
        mixes = [mix for mix in MIXES if own in mix]
        for index, (family, by_mix) in enumerate(scores.items()):
            found = [mix in by_mix and over_seeds(f"rouge_l_{perspective}", by_mix[mix][split]) for mix in mixes]
            rows = [[one.scores[0], *one.intervals[0]] if one else [np.nan] * 3 for one in found]
            means, lows, highs = 100 * np.array(rows).T
            bars = panel.bar(
                [place + (index + 0.5) * width - 0.4 for place in range(len(mixes))],
                means,
                width,
                yerr=np.abs([means - lows, highs - means]),
                capsize=2,
                color=_COLOURS[index % len(_COLOURS)],
                label=family_of(family),
            )
            panel.bar_label(bars, ["" if np.isnan(mean) else f"{mean:.1f}" for mean in means], fontsize=8, padding=2)
        panel.set_xticks(range(len(mixes)), ["+".join([own, *mix.replace(own, "")]) for mix in mixes])
        panel.set(title=f"{perspective.capitalize()} questions", xlabel="Trained on")
        panel.spines[["top", "right"]].set_visible(False)
        panel.margins(y=0.12)
    panels[0].set_ylabel(f"Rouge-L, {split} split (%, 95% interval)")
    panels[0].set_ylim(bottom=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return figure
