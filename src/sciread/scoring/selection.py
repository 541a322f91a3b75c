"""Whether a reader knows when it is right: its score on the answers that it is surest of."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from sciread.scoring.tables import markdown_table, percent


@dataclass(frozen=True)
class Point:
    """The mean `score` of the surest `share` of the answers, the least sure of which has `confidence`."""

    share: float
    count: int
    confidence: float
    score: float


@dataclass(frozen=True)
class Selection:
    surer_half: float
    other_half: float
    mean_confidence: float
    curve: list[Point]

    def markdown(self, measure: str) -> str:
        rows = [[f"{at.share:.0%}", at.count, f"{at.confidence:.2f}", percent(at.score)] for at in self.curve]
        halves = (
            f"The surer half of the answers scores {percent(self.surer_half)} and the other half "
            f"{percent(self.other_half)} ({100 * (self.surer_half - self.other_half):+.2f}). "
            f"The mean confidence is {self.mean_confidence:.2f}."
        )
        return f"{markdown_table(['share answered', 'answers', 'lowest confidence', measure], rows)}\n\n{halves}"


def select_by_confidence(scores: Sequence[float], confidences: Sequence[float | None]) -> Selection | None:
    """None unless there are two answers or more, and each has a confidence."""
    if len(scores) < 2 or None in confidences:
        return None
    # Answers of equal confidence share their mean, so that their order in the file does not count.
    levels, level_of, counts = np.unique(-np.array(confidences, float), return_inverse=True, return_counts=True)
    ranked = np.repeat(np.bincount(level_of, scores) / counts, counts)
    confidence, half = np.repeat(-levels, counts), len(scores) // 2
    curve = [
        Point(count / len(scores), count, float(confidence[count - 1]), float(ranked[:count].mean()))
        for count in sorted({ceil(len(scores) * tenths / 10) for tenths in range(1, 11)})
    ]
    return Selection(float(ranked[:half].mean()), float(ranked[half:].mean()), float(confidence.mean()), curve)
