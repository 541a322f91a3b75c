"""What `Reader` does for every model."""

import pytest
from word_reader import WordReader

from sciread import Paper, Query, Reader, SciReadError

PAPER = Paper(abstract="The effect is a clear increase.")
QUESTION = "What is the effect?"


@pytest.mark.parametrize(
    ("choices", "text", "confidence"),
    [
        (["none", "A clear increase"], "A clear increase", 0.9),
        (["decrease", "increase", "no change"], "increase", 0),
        ([], "a clear increase", 0.9),
    ],
)
def test_the_text_is_one_of_the_choices_and_a_guess_is_unsure(choices, text, confidence):
    answer = Reader(WordReader()).ask(PAPER, QUESTION, choices=choices)
    assert (answer.text, answer.confidence) == (text, confidence)


@pytest.mark.parametrize(
    ("choices", "error", "cause"),
    [
        ("increase", TypeError, "not one text"),
        ([1, 2], TypeError, "a choice must be text"),
        (["up", " "], SciReadError, "a choice is empty"),
        (["up", "Up"], SciReadError, "given twice"),
        (["up", "x" * 201], SciReadError, "limit of 200"),
        (list(map(str, range(51))), SciReadError, "limit of 50"),
    ],
)
def test_bad_choices_are_refused(choices, error, cause):
    with pytest.raises(error, match=cause):
        Reader(WordReader()).ask(PAPER, QUESTION, choices=choices)


def test_ask_all_takes_questions_and_queries_but_not_one_text():
    reader = Reader(WordReader())
    assert [answer.answerable for answer in reader.ask_all(PAPER, [QUESTION, Query("Which dose?")])] == [True, False]
    with pytest.raises(TypeError, match="use ask"):
        reader.ask_all(PAPER, QUESTION)
