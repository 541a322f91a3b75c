"""Fitting the default reader's weighing, with the real fast reader and a large model that always knows the answer."""

from collections import Counter

import numpy as np

from paired_reader.fitting import Case, fitted, save_reader
from paired_reader.questions import HeldOutQuestion
from sciread import Paper, Query
from sciread.readers.paired.reader import PairedReader, load_fast, load_settings

ABSTRACT = "We gave {} night nurses a nap room. Their errors fell."


class Knowing:
    count_tokens = len

    def write(self, prompt):
        return [("unanswerable" if "paid" in prompt else "nap room", 0.9, False)]

    def choose(self, prompt, options):
        return np.array([0.05, 0.05, 0.9] if "blind" in prompt else [0.9, 0.05, 0.05])


def test_it_learns_to_trust_the_reader_that_is_right_and_is_saved_whole(tmp_path):
    asked = {"What was tried?": "nap room", "Who paid?": "Unanswerable", "Did errors fall?": "Yes"}
    asked["Was it blind?"] = "Unanswerable"
    reader = PairedReader(load_fast(), Knowing(), load_settings())
    papers = [Paper(f"Ward {number}", ABSTRACT.format(number)) for number in range(20, 25)]
    questions = [
        HeldOutQuestion("made", paper, Query(text), [right]) for paper in papers for text, right in asked.items()
    ]
    cases = [Case(one, *reader.opinions(one.paper, [one.query])) for one in questions]
    settings = fitted(cases, load_settings())
    assert [case.opinions.answer(settings).text for case in cases[:4]] == list(asked.values())
    save_reader(settings, Counter(made=len(cases)), tmp_path / "reader")
    assert load_settings(tmp_path / "reader") == settings
    assert "on 20 questions" in (tmp_path / "reader" / "README.md").read_text(encoding="utf-8")
