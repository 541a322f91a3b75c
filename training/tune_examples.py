"""Print the QUOTE_WEIGHTS of readers/examples.py, fitted on columns that are shaped from training files.

    python training/tune_examples.py READING_FOLDER

The columns are the questions of facts-train.jsonl, and four on the abstracts of effects-train.jsonl: a prompt's two
arms where the abstract has their words, and a country and a size where a pattern finds just one.
"""

import json
import logging
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from sciread import Paper, Query, read_paper
from sciread.readers.fast.candidates import candidates_of
from sciread.readers.fast.reader import FastReader
from sciread.readers.fast.weights import Weights
from sciread.scoring.calibration import softmax
from sciread.scoring.qasper import token_f1

PAPERS, ABSTRACTS, EXAMPLES, STIFFNESS = 20, 45, 5, 0.5
COUNTRY = (
    r"\b(?:Australia|Bangladesh|Brazil|Canada|China|Denmark|Egypt|Ethiopia|Finland|France|Germany|Ghana|India|Iran"
    r"|Italy|Japan|Kenya|Korea|Malawi|Nepal|Netherlands|Nigeria|Norway|Pakistan|South Africa|Spain|Sweden|Tanzania"
    r"|Uganda)\b"
)
SIZE = r"\b(\d{2,5}) (?:\w+ ){0,2}(?:patients|participants|subjects|women|children)\b[^.]*(?:randomi|enrol|recruit)"
Column = list[tuple[Paper, list[str]]]


def columns_in(folder: Path) -> dict[str, Column]:
    columns: dict[str, Column] = defaultdict(list)
    facts, effects = (
        [json.loads(line) for line in (folder / f"{name}-train.jsonl").read_bytes().splitlines()]
        for name in ("facts", "effects")
    )
    for name in sorted({record["paper"] for record in facts})[:: 140 // PAPERS]:
        paper = read_paper(folder / name)
        for record in (record for record in facts if record["paper"] == name):
            columns[record["question"]].append((paper, [one for one in record["answers"] if one != "Unanswerable"]))
    for name, prompt in {record["paper"]: record["question"] for record in effects}.items():
        paper = read_paper(folder / name)
        paper = Paper(paper.title, paper.abstract)
        ((treated, control),) = re.findall(r"(?s)How was .*? with (.*), compared with (.*)\?", prompt)
        found = {
            "Which treatment was tested?": {treated} if treated.lower() in paper.abstract.lower() else set(),
            "What did the control group get?": {control} if control.lower() in paper.abstract.lower() else set(),
            "Where was it carried out?": set(re.findall(COUNTRY, paper.abstract)),
            "How large was the sample?": set(re.findall(SIZE, paper.abstract)),
        }
        for question, answers in found.items():
            if len(answers) == 1 and len(columns[question]) < ABSTRACTS:
                columns[question].append((paper, list(answers)))
    return columns


def observations(columns: dict[str, Column]) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Return, for each question, its quotes' own scores, their likenesses and their F1."""
    weights, shuffler = Weights.packaged(), random.Random(0)
    reader = FastReader.of(weights)
    asked = [(question, *cell) for question, column in columns.items() for cell in column if cell[1]]
    for question, paper, answers in sorted(asked, key=lambda one: one[1].title):
        others = [(other, next(iter(own), None)) for other, own in columns[question] if other is not paper]
        ((reading, _),) = reader.read_paper(paper, [Query(question, examples=tuple(shuffler.sample(others, EXAMPLES)))])
        if (candidates := candidates_of(reading, question)).quotes:
            own = sum(weights.settings.features.get(name, 0) * values for name, values in candidates.features.items())
            places = [(one.passage, one.start, one.end) for one in candidates.quotes]
            scores = [max(token_f1(one.text, answer) for answer in answers) for one in candidates.quotes]
            yield own, reading.guide.likenesses(reading.document, places), np.array(scores)


def fit(choices: list[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return the weights of the likenesses that make the best options likeliest."""
    choices = [one for one in choices if one[2].max() > 0.5]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = STIFFNESS * weights @ weights / 2, STIFFNESS * weights
        for own, likenesses, merit in choices:
            chances = softmax(own + likenesses @ weights)
            good = chances * merit**4
            total, slope = total - np.log(good.sum()), slope + (chances - good / good.sum()) @ likenesses
        return total, slope

    return np.array(minimize(loss, np.ones(choices[0][1].shape[1]), jac=True, method="L-BFGS-B").x)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    fitted = fit(list(observations(columns_in(Path(sys.argv[1])))))
    print((fitted * (EXAMPLES + 2) / EXAMPLES).round(1).tolist())  # the guide trusts five examples at 5/7
