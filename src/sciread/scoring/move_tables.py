"""The RCMR paper's table of precision, recall and F1 for each move, for anyone's labels."""

from collections.abc import Mapping, Sequence

import numpy as np

from sciread.records import LabelledAbstract
from sciread.scoring.comparison import Estimate, Scorecard, estimate, estimates_table, method_note
from sciread.scoring.moves import confusion, matrix_scores, ordered_labels
from sciread.scoring.tables import markdown_table, percent
from sciread.scoring.titles import measure_title

_OVERALL = ("weighted_f1", "macro_f1", "accuracy", "kappa")
Labels = Sequence[Sequence[str]]


def move_scorecard(abstracts: Sequence[LabelledAbstract], systems: Mapping[str, Labels], seed: int = 0) -> Scorecard:
    """Scores for one system or two. Whole abstracts are resampled, as their sentences are not independent."""
    gold = [abstract.labels for abstract in abstracts]
    labels = ordered_labels(label for rows in (gold, *systems.values()) for row in rows for label in row)
    size = len(labels)
    matrices = [
        np.array([confusion(given, right, labels).ravel() for given, right in zip(rows, gold, strict=True)], float)
        for rows in systems.values()
    ]

    def statistic(sums: np.ndarray) -> np.ndarray:
        scores = matrix_scores(sums.reshape(*sums.shape[:-1], size, size))
        overall = np.stack([scores[name] for name in _OVERALL], axis=-1)
        return np.concatenate([scores["f1"], np.nan_to_num(overall)], axis=-1)

    totals = [items.sum(axis=0).reshape(size, size).astype(int) for items in matrices]
    support = totals[0].sum(axis=1).tolist()
    titles = {name: measure_title(name) for name in (*(f"f1_{label.lower()}" for label in labels), *_OVERALL)}
    counts = [*support, *[sum(support)] * len(_OVERALL)]
    estimates = dict(zip(titles, estimate(matrices, statistic, counts, seed), strict=True))
    for name, title, chosen in (
        ("any_gold", "one of the gold moves", [bool(a.gold) for a in abstracts]),
        ("any_gold_unstructured", "the same, unstructured abstracts", [a.structured is False for a in abstracts]),
    ):
        if any(chosen):
            titles[name], estimates[name] = title, _any_gold(abstracts, chosen, list(systems.values()), seed)
    tables = [
        *(_per_move(name, labels, total) for name, total in zip(systems, totals, strict=True)),
        estimates_table(["measure", "sentences"], list(systems), {titles[n]: row for n, row in estimates.items()}),
        method_note("abstracts", len(systems), seed),
    ]
    return Scorecard(estimates, "\n\n".join(tables))


def _per_move(system: str, labels: Sequence[str], matrix: np.ndarray) -> str:
    scores, measures = matrix_scores(matrix), ("precision", "recall", "f1")
    rows = [
        [label, *(percent(scores[name][index]) for name in measures), int(matrix[index].sum())]
        for index, label in enumerate(labels)
    ]
    mean = ["weighted mean", *(percent(scores[f"weighted_{name}"]) for name in measures), int(matrix.sum())]
    return markdown_table([system, "P", "R", "F1", "sentences"], [*rows, mean])


def _any_gold(abstracts: Sequence[LabelledAbstract], chosen: list[bool], systems: list[Labels], seed: int) -> Estimate:
    def hits(abstract: LabelledAbstract, given: Sequence[str]) -> list[int]:
        accepted = abstract.gold or [[label] for label in abstract.labels]
        return [sum(label in own for label, own in zip(given, accepted, strict=True)), len(given)]

    items = [np.array([hits(*pair) for pair in zip(abstracts, rows, strict=True)])[chosen] for rows in systems]
    return estimate(items, lambda sums: sums[..., :1] / sums[..., 1:], [int(items[0][:, 1].sum())], seed)[0]
