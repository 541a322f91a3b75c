"""Fit the weights with which an outcome's pair of results is chosen.

    python training/train_outcome_reader.py READING_FOLDER

The folder has arms/train.jsonl and effects-train.jsonl with their papers. `outcome_labels.jsonl` is model-labelled: for
some prompts of effects-train.jsonl it has the main numbers of the right pairs, or none where the paper has no such
pair. The weights are held near those in `outcome_priors.json`, since there are few examples.
"""

import json
import logging
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from sciread import read_paper
from sciread.readers.outcomes.arms import Arms
from sciread.readers.outcomes.pairs import WEIGHTS, pairs_for
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.readers.outcomes.trial import Trial

HERE = Path(__file__).parent
PRIORS = json.loads((HERE / "outcome_priors.json").read_bytes())
STIFFNESS, FOLDS = 0.7, 5
# No paper counts for more than this many examples, and a paper without the outcome counts for this much.
MOST_FROM_A_PAPER, ABSENT = 3, 0.6


@dataclass(frozen=True)
class Example:
    """A row of features for each pair, and a last one for "none of these". `right` marks the rows that are right."""

    paper: str
    features: np.ndarray
    right: np.ndarray


def labelled(folder: Path) -> Iterator[tuple[Path, OutcomeQuery, list[list[float]]]]:
    for record in _records(folder / "arms" / "train.jsonl"):
        query = OutcomeQuery(*(record[name] for name in ("outcome", "intervention", "comparator", "kind")))
        name = "mean" if query.kind == "continuous" else "events"
        yield folder / "arms" / record["paper"], query, [[record["values"][f"{name}{arm}"] for arm in (1, 2)]]
    prompts = {record["id"]: record for record in _records(folder / "effects-train.jsonl")}
    for label in _records(HERE / "outcome_labels.jsonl"):
        prompt = prompts[label["id"]]
        ((outcome, *arms),) = re.findall(r"(?s)How was (.*?) with (.*), compared with (.*)\?", prompt["question"])
        yield folder / prompt["paper"], OutcomeQuery(outcome, arms[0], arms[1], label["kind"]), label["right"]


def examples_in(folder: Path) -> Iterator[Example]:
    trial_of = lru_cache(1)(lambda path: Trial(read_paper(path)))
    for path, query, right in labelled(folder):
        pairs = pairs_for(Arms(trial_of(path), query.intervention, query.comparator), query.outcome, query.kind)
        rows = [*(pair.features for pair in pairs), {"none": 1.0}]
        # A label that points at a baseline is a slip.
        marks = [
            np.abs([one.lead for one in pair.results]).tolist() in np.abs(right).tolist()
            and not pair.features["baseline"]
            for pair in pairs
        ]
        if any(marks) or not right:
            features = np.array([[row.get(name, 0.0) for name in PRIORS] for row in rows], float)
            yield Example(path.name, features, np.array([*marks, not right]))


def fit(examples: list[Example]) -> np.ndarray:
    priors, counts = np.array(list(PRIORS.values()), float), Counter(one.paper for one in examples)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = STIFFNESS * np.sum((weights - priors) ** 2) / 2, STIFFNESS * (weights - priors)
        for one in examples:
            share = ABSENT if one.right[-1] else min(1, MOST_FROM_A_PAPER / counts[one.paper])
            for sign, rows in ((share, one.features), (-share, one.features[one.right])):
                normaliser = logsumexp(scores := rows @ weights)
                total, slope = total + sign * normaliser, slope + sign * np.exp(scores - normaliser) @ rows
        return total, slope

    return np.array(minimize(loss, priors, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x)


def main(folder: Path) -> None:
    logging.disable(logging.WARNING)
    examples = list(examples_in(folder))
    papers, hits = sorted({one.paper for one in examples}), 0
    for fold in range(FOLDS):
        weights = fit([one for one in examples if one.paper not in papers[fold::FOLDS]])
        hits += sum(
            one.right[(one.features @ weights).argmax()] for one in examples if one.paper in papers[fold::FOLDS]
        )
    print(f"{hits} of {len(examples)} pairs right on held-out papers")
    WEIGHTS.write_text(json.dumps(dict(zip(PRIORS, fit(examples).round(2).tolist(), strict=True)), indent=1) + "\n")


def _records(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
