"""What a reader gains from examples: its token F1 (SQuAD's) with 0, 2, 5 and 10 other papers of the same column.

Each question's examples are a seeded draw from the other papers that are asked it, and a longer draw extends a shorter.
"""

import argparse
import logging
import os
import random
from functools import cache
from pathlib import Path
from statistics import fmean

from sciread import Reader, read_paper
from sciread.evaluation.question_file import read_question_file
from sciread.scoring.samples import seeded_sample
from sciread.scoring.short_answers import is_refusal, score_answer
from sciread.scoring.tables import markdown_table, percent


def curve(reader: Reader, name: str, papers: int | None, counts: list[int]) -> list[object]:
    questions = read_question_file(Path(os.environ["SCIREAD_DATA"], "reading", f"{name}-dev.jsonl"))
    chosen, paper_of = seeded_sample(sorted({one.paper for one in questions}), papers, 0), cache(read_paper)
    scores: dict[int, list[float]] = {count: [] for count in counts}
    for question in sorted((one for one in questions if one.paper in chosen), key=lambda one: one.paper):
        others = [one for one in questions if one.text == question.text and one.paper != question.paper]
        random.Random(question.id).shuffle(others)
        for count, own in scores.items():
            examples = [
                (paper_of(one.paper), None if is_refusal(one.answers[0]) else one.answers[0]) for one in others[:count]
            ]
            answer = reader.ask(paper_of(question.paper), question.text, examples=examples)
            own.append(score_answer(answer.text, question.answers, "squad"))
    return [name, len(chosen), len(scores[counts[0]]), *(percent(fmean(own)) for own in scores.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["pico", "economics", "facts"])
    parser.add_argument("--model", default="fast")
    parser.add_argument("--papers", type=int, help="score a seeded sample of this many papers of each set")
    parser.add_argument("--examples", type=int, nargs="+", default=[0, 2, 5, 10])
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    reader = Reader.from_pretrained(options.model)
    rows = [curve(reader, name, options.papers, options.examples) for name in options.sets]
    print(markdown_table([reader.name, "papers", "questions", *map(str, options.examples)], rows))


if __name__ == "__main__":
    main()
