"""The packaged move labeller: speed against a linear model, and quality against that and against position alone.

The peers learn from the RCMR abstracts that the model learnt from, and all three are scored on the others.
`--model FOLDER` measures another light model. `--tuning` scores the splits that designs are chosen on.
"""

import argparse
import os
import sys
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from sciread import MoveLabeler
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.models.folder import ModelFolder
from sciread.moves.evaluation import accepted_labels
from sciread.moves.light.model import PACKAGED
from sciread.moves.position import PositionBaseline
from sciread.records import LabelledAbstract
from sciread.scoring.calibration import calibration_error
from sciread.scoring.move_tables import move_scorecard
from sciread.scoring.tables import markdown_table, percent

sys.path.append(str(Path(__file__).parents[1] / "training"))
from light_labeler.eight_moves import read_raamove, split_samd


class LinearPeer:
    """scikit-learn's logistic regression on words, word pairs and the sentence's tenth of its abstract."""

    def __init__(self, abstracts: list[LabelledAbstract]) -> None:
        self.model = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression(C=10, max_iter=300)
        )
        labels = [label for abstract in abstracts for label in abstract.labels]
        self.model.fit(self._texts([abstract.sentences for abstract in abstracts]), labels)
        self.labels = tuple(map(str, self.model.classes_))

    def probabilities(self, abstracts: list[list[str]]) -> list[np.ndarray]:
        return np.split(self.model.predict_proba(self._texts(abstracts)), np.cumsum(list(map(len, abstracts)))[:-1])

    @staticmethod
    def _texts(abstracts: list[list[str]]) -> list[str]:
        return [f"{text} tenth{10 * place // len(texts)}" for texts in abstracts for place, text in enumerate(texts)]


def quality(labeler: MoveLabeler, abstracts: list[LabelledAbstract], measure: str) -> tuple[str, str, str]:
    """The score with its 95% interval, the recall and precision of aims, and the calibration error."""
    labelled = labeler.label([abstract.sentences for abstract in abstracts])
    abstracts = [replace(abstract, gold=accepted_labels(abstract)) for abstract in abstracts]
    estimate = move_scorecard(abstracts, {"": [[s.move for s in row] for row in labelled]}).estimates[measure]
    sentences = [sentence for row in labelled for sentence in row]
    gold = [moves for abstract in abstracts for moves in accepted_labels(abstract)]
    hits = [sentence.move in moves for sentence, moves in zip(sentences, gold, strict=True)]
    low, high = (percent(end, 1) for end in estimate.intervals[0])
    error = calibration_error([sentence.confidence for sentence in sentences], hits)
    found = [hit for hit, moves in zip(hits, gold, strict=True) if moves == ["OBJECTIVE"]]
    right = [hit for hit, sentence in zip(hits, sentences, strict=True) if sentence.move == "OBJECTIVE"]
    aims = ", ".join(percent(sum(share) / max(len(share), 1), 1) for share in (found, right))
    return f"{percent(estimate.scores[0], 2)} ({low}–{high})", aims, percent(error, 1)


def speed(labeler: MoveLabeler, abstracts: list) -> float:
    sentences = sum(map(len, labeler.label(abstracts)))
    return sentences / min(timeit.repeat(partial(labeler.label, abstracts), number=1, repeat=3))


def corpora(data: Path, strict: list[LabelledAbstract], tuning: bool) -> dict[str, list[LabelledAbstract]]:
    split = "validation" if tuning else "test"
    computing = [  # its results take in the conclusions
        replace(a, gold=[[label, "CONCLUSIONS"] if label == "RESULTS" else [label] for label in a.labels])
        for a in load_moves(data / "csabstruct", split).abstracts
    ]
    found = {"RCMR, not trained on": strict, f"CSAbstruct {split}": computing}
    if tuning:
        return found | {"SAMD's held-out tenth": split_samd(data / "samd")[1]}
    unstructured = [a for a in load_moves(data / "biorc800", "dev").abstracts if not a.structured]
    return found | {"RAAMove": read_raamove(data / "raamove"), "BioRC800 dev, unstructured": unstructured}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=PACKAGED)
    parser.add_argument("--tuning", action="store_true")
    options, data = parser.parse_args(), Path(os.environ["SCIREAD_DATA"])
    with TemporaryDirectory() as work:
        build_rcmr([data / "pubmed/xml"], rcmr := Path(work, "rcmr"))
        every = [a for split in ("train", "validation", "test") for a in load_moves(rcmr, split).abstracts]
    seen = ModelFolder.open(options.model, "moves").seen() or set()
    train, strict = ([a for a in every if (a.id in seen) == was_seen] for was_seen in (True, False))
    ours = MoveLabeler.from_pretrained(options.model)
    linear, position = MoveLabeler(LinearPeer(train)), MoveLabeler(PositionBaseline(train))  # type: ignore[arg-type]
    rows: list[list] = []
    for name, abstracts in corpora(data / "moves", strict, options.tuning).items():
        measure, words = ("weighted_f1", "weighted F1") if abstracts is strict else ("any_gold", "a gold move, %")
        size = f"{len(abstracts)} abstracts, {sum(len(a.sentences) for a in abstracts):,} sentences"
        names = (f"{name} ({size}): {words}", "aims: recall, precision", "calibration error")
        columns = [quality(model, abstracts, measure) for model in (ours, linear, position)]
        rows += map(list, zip(names, *columns, strict=True))
    lists = [abstract.sentences for abstract in (*train, *abstracts)]
    for name, inputs in (("lists of sentences", lists), ("running text", list(map(" ".join, lists)))):
        rows.append(
            [f"sentences/s on one core, from {name}", *(f"{speed(m, inputs):,.0f}" for m in (ours, linear)), None]
        )
    rows.append(["size, MB", f"{sum(f.stat().st_size for f in options.model.iterdir()) / 1e6:.1f}", None, None])
    print(markdown_table(["measure", "packaged model", "linear model", "position only"], rows))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
