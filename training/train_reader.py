"""Train a reader, and see it answer a question from each perspective, with the sentence that it leans on.

    python training/train_reader.py reader-t5-small --dataset bundle/datasets/scimrc

It takes the arguments of `sciread train`, and runs under torchrun or accelerate launch.
"""

from pathlib import Path

import sciread
from sciread.cli.train import train_and_then
from sciread.models.report import load_report
from sciread.runtime.project import SAMPLE

QUESTIONS = {
    "beginner": "Which data did they use?",
    "student": "What is the main finding?",
    "expert": "Was the comparison with the baselines fair?",
}


def show(folder: Path) -> None:
    report = load_report(folder)
    if report is None or report.config["task"] != "reading":
        return
    # A trained reader is used exactly as the default one is. One with `mix: routed` chooses its model by perspective.
    reader, paper = sciread.Reader.from_pretrained(folder), sciread.read_paper(SAMPLE / "paper.md")
    print(f"\nOn the sample's made-up paper, {paper.title!r}:")
    for perspective, question in QUESTIONS.items():
        answer = reader.ask(paper, question, perspective)
        print(f"\n{perspective}: {question}\n  {answer.text}")
        # These readers write freely, so an answer is only as good as the passage behind it.
        for evidence in answer.evidence[:1]:
            print(f"  {evidence.section}: {evidence.highlight}")


if __name__ == "__main__":
    train_and_then(show)
