"""How well reviewers' questions are paired with the authors' answers, on DISAPERE, beside plain BM25.

A question is a review sentence with a question mark. Its gold answer is the reply sentences that DISAPERE's annotators
aligned with it, less those that only quote, structure or greet. Every system starts from the two raw texts.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sciread.authoring.pairing import pair_questions
from sciread.readers.ranking.bm25 import BM25, terms
from sciread.runtime.json_records import read_json_lines
from sciread.scoring.tables import markdown_table

Span = tuple[int, int]
_NO_ANSWER = ("rebuttal_structuring", "rebuttal_social")


@dataclass
class Case:
    review: str
    reply: str
    sentences: list[Span]
    questions: dict[Span, set[int]]


def joined(sentences: list[dict[str, Any]]) -> tuple[str, list[Span]]:
    text, spans = "", []
    for sentence in sentences:
        spans.append((len(text), len(text) + len(sentence["text"])))
        text += sentence["text"] + (sentence["suffix"] or " ")
    return text, spans


def read_cases(path: Path) -> Iterator[Case]:
    for _, record in read_json_lines(path):
        (review, asked), (reply, sentences) = joined(record["review_sentences"]), joined(record["rebuttal_sentences"])
        aligned = [
            sentence["alignment"][1] or [] if sentence["rebuttal_action"] not in _NO_ANSWER else []
            for sentence in record["rebuttal_sentences"]
        ]
        questions = {
            (start, end): {number for number, targets in enumerate(aligned) if index in targets}
            for index, (start, end) in enumerate(asked)
            if "?" in review[start:end]
        }
        if questions:
            yield Case(review, reply, sentences, questions)


def ours(case: Case) -> Iterator[set[int]]:
    pairs = [(case.review.find(pair.question), pair) for pair in pair_questions(case.review, [case.reply])]
    for start, end in case.questions:
        mark = case.review.rindex("?", start, end)
        answer = next((pair.answer for first, pair in pairs if first <= mark < first + len(pair.question)), "")
        first = case.reply.find(answer)
        yield {index for index, span in enumerate(case.sentences) if first <= sum(span) / 2 < first + len(answer)}


def bm25(by_paragraph: bool, skip_quotations: bool = False) -> Callable[[Case], Iterator[set[int]]]:
    def system(case: Case) -> Iterator[set[int]]:
        units: list[set[int]] = [set()]
        for index, (start, end) in enumerate(case.sentences):
            if not (skip_quotations and case.reply[start:end].strip('>-*"“” ')[-40:] in case.review):
                units[-1].add(index)
            if units[-1] and (not by_paragraph or case.reply[end] == "\n"):
                units.append(set())
        search = BM25([[t for i in unit for t in terms(case.reply[slice(*case.sentences[i])])] for unit in units])
        for start, end in case.questions:
            scores = search.scores(terms(case.review[start:end]))
            yield units[int(scores.argmax())] if scores.max() > 0 else set()

    return system


def counts(case: Case, answers: Iterator[set[int]]) -> np.ndarray:
    """Sentences right, given and wanted; questions with a right sentence, with any, and with a gold answer."""
    return np.sum(
        [
            [len(found & gold), len(found), len(gold), bool(found & gold), bool(found), bool(gold)]
            for found, gold in zip(answers, case.questions.values(), strict=True)
        ],
        axis=0,
    )


def f1(total: np.ndarray) -> np.ndarray:
    return 2 * total[..., 0] / (total[..., 1] + total[..., 2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    split = parser.parse_args().split
    cases = list(read_cases(Path(os.environ["SCIREAD_DATA"], "reviews", "disapere", f"{split}.jsonl.gz")))
    systems = {
        "sciread": ours,
        "BM25, best sentence": bm25(by_paragraph=False),
        "BM25, best paragraph": bm25(by_paragraph=True),
        "BM25, best paragraph, quotations removed": bm25(by_paragraph=True, skip_quotations=True),
    }
    results = {name: np.array([counts(case, system(case)) for case in cases]) for name, system in systems.items()}
    draws = np.random.default_rng(0).integers(len(cases), size=(1000, len(cases)))
    rows = []
    for name, result in results.items():
        total = result.sum(axis=0)
        figures = [total[0] / total[1], total[0] / total[2], f1(total), total[3] / total[4], total[3] / total[5]]
        lead = np.percentile(f1(results["sciread"][draws].sum(axis=1)) - f1(result[draws].sum(axis=1)), [2.5, 97.5])
        interval = "" if name == "sciread" else f"{100 * lead[0]:+.1f} to {100 * lead[1]:+.1f}"
        rows.append([name, *(f"{100 * figure:.1f}" for figure in figures), interval])
    asked = sum(len(case.questions) for case in cases)
    print(
        f"DISAPERE {split}: {len(cases)} reviews, {asked} questions, {total[5]} of them answered. Target: beat BM25.\n"
    )
    header = ["system", "precision", "recall", "F1", "pairs on target", "answers found", "sciread's lead in F1 (95%)"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
