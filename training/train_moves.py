"""Train a move recogniser, and see it label an abstract and where its test scores are weakest.

    python training/train_moves.py moves-encoder-small --dataset bundle/datasets/rcmr

It takes the arguments of `sciread train`, and runs under torchrun or accelerate launch.
"""

from pathlib import Path

import sciread
from sciread.cli.train import train_and_then
from sciread.models.report import load_report

ABSTRACT = (
    "Sleep is thought to help memory. We tested whether naps aid recall. Forty adults learnt a list and then slept "
    "or rested. Recall rose by 12% after a nap. Short naps may help learning."
)


def show(folder: Path) -> None:
    report = load_report(folder)
    if report is None or report.config["task"] != "moves":
        return
    # A trained recogniser is used exactly as the packaged one is.
    [sentences] = sciread.MoveLabeler.from_pretrained(folder).label([ABSTRACT])
    print("\nA made-up abstract:")
    for sentence in sentences:
        print(f"  {sentence.move:<12} {sentence.confidence:4.0%}  {sentence.text}")
    # The report keeps more than the card shows, such as the scores of each move.
    if test := report.details.get("test"):
        move, scores = min(test["per_move"].items(), key=lambda item: item[1]["f1"])
        print(f"\nIts weakest move is {move}: precision {scores['precision']:.0%}, recall {scores['recall']:.0%}.")


if __name__ == "__main__":
    train_and_then(show)
