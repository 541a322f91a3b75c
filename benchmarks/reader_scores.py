"""The default reader's scores beside the fast reader's, on the same questions of each dev file.

A set's papers are taken in a seeded order, with all their questions, until it has --most. "reworded" sets are
`pico` and `facts` in the model-written wordings of reader_wordings.json, which nothing was fitted on.
"""

import argparse
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from sciread import Answer, Paper, Query, Reader, read_paper
from sciread.corpora.scimrc.questions import load_questions
from sciread.evaluation.question_file import read_question_file
from sciread.readers.registry import PACKAGED
from sciread.records import UNANSWERABLE, Question
from sciread.scoring.qasper import answer_f1, evidence_f1
from sciread.scoring.short_answers import score_answer
from sciread.scoring.tables import markdown_table

MEASURES = {
    "qasper": "answer-F1",
    "effects": "exact",
    "polar": "exact",
    "numbers": "magnitude",
    **dict.fromkeys(["facts", "covid", "pico", "economics", "pico reworded", "facts reworded"], "squad"),
}


@dataclass(frozen=True)
class Asked:
    """`scores` gives an answer's score, and on QASPER its evidence-F1 too."""

    paper: Paper
    query: Query
    scores: Callable[[Answer], list[float]]


def asked_in(name: str) -> Iterator[list[Asked]]:
    """Yield the questions on each paper."""
    data, by_paper = Path(os.environ["SCIREAD_DATA"]), {}
    if name == "qasper":
        for question in load_questions(data / "qasper", "validation").questions:
            by_paper.setdefault(question.paper.id, []).append(question)
        for own in Random(0).sample(list(by_paper.values()), len(by_paper)):
            yield [Asked(one.paper, Query(one.text), partial(_on_qasper, one)) for one in own]
        return
    wordings = json.loads(Path(__file__).with_name("reader_wordings.json").read_bytes()) if " " in name else {}
    for filed in read_question_file(data / "reading" / f"{name.split()[0]}-dev.jsonl"):
        by_paper.setdefault(filed.paper, []).append(filed)
    for path in Random(0).sample(list(by_paper), len(by_paper)):
        paper = read_paper(path)
        yield [
            Asked(
                paper,
                Query(Random(one.id).choice(wordings.get(one.text, [one.text])), choices=one.choices),
                partial(_on_set, one.answers, MEASURES[name]),
            )
            for one in by_paper[path]
        ]


def row(name: str, most: int, readers: list[Reader]) -> list[str]:
    found: list[list[list[float]]] = [[] for _ in readers]
    for asked in asked_in(name):
        for reader, own in zip(readers, found, strict=True):
            answers = reader.ask_all(asked[0].paper, [one.query for one in asked])
            own += [
                [answer.confidence or 0, not answer.is_unsure, *one.scores(answer)]
                for one, answer in zip(asked, answers, strict=True)
            ]
        if len(found[0]) >= most:
            break
    default, fast = (100 * np.array(own) for own in found)
    sure, error = default[default[:, 1] > 0], 1.96 * default[:, 2].std() / len(default) ** 0.5
    scores = [" and ".join(f"{score:.1f}" for score in own[:, 2:].mean(axis=0)) for own in (fast, default)]
    on_sure = f"{sure[:, 2].mean():.1f}" if len(sure) else ""
    confidence, share = default[:, :2].mean(axis=0)
    return [name, str(len(default)), *scores, f"±{error:.0f}", f"{confidence:.1f}", f"{share:.0f}%", on_sure]


def _on_qasper(question: Question, answer: Answer) -> list[float]:
    return [answer_f1(answer.text, question), evidence_f1(answer.cited, question)]


def _on_set(answers: tuple[str, ...], measure: str, answer: Answer) -> list[float]:
    return [score_answer(answer.text if answer.answerable else UNANSWERABLE, answers, measure)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=list(MEASURES))
    parser.add_argument("--most", type=int, default=10_000)
    options = parser.parse_args()
    readers = [Reader.from_pretrained(PACKAGED[name]) for name in ("default", "fast")]  # whatever SCIREAD_READER says
    heading = ["set", "questions", "fast", "default", "95%", "mean confidence", "sure", "score when sure"]
    print(markdown_table(heading, [row(name, options.most, readers) for name in options.sets]))


if __name__ == "__main__":
    main()
