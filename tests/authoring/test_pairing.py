import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.authoring.pairing import Pair, pair_questions

TOWNS, FROST = "How were the three towns chosen?", "Does frozen ground change the recordings?"
ON_TOWNS = "The towns were chosen by lot. Nine had volunteered."
ON_FROST = "We have no recordings from frozen ground. A winter trial is planned."
REVIEW = f"The paper is clear.\n\n1. {TOWNS}\n2. {FROST}\n3. Will the firmware be licensed openly?"
LAYOUTS = {
    "quoted": "> {q}\n\n{a}",
    "in quotation marks": '"{q}"\n{a}',
    "repeated on the answer's line": "{q} {a}",
    "Q and A": "Q{n}: {q}\nA{n}: {a}",
    "bold": "**{q}** {a}",
    "bold with a number": "**Q{n}: {q}**\n\n**Answer:** {a}",
    "a title of the authors' own": "**{n}. A point raised:** {a}",
    "numbers only": "{n}. {a}",
    "paragraphs only": "{a}",
}


def pairs(*arguments):
    return [(pair.question, pair.answer) for pair in pair_questions(*arguments)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("order", [1, -1])
def test_each_question_gets_its_own_answer_without_quotation_or_greeting(layout, order):
    points = [LAYOUTS[layout].format(n=1, q=TOWNS, a=ON_TOWNS), LAYOUTS[layout].format(n=2, q=FROST, a=ON_FROST)]
    reply = "\n\n".join(["Thank you for the careful review.", *points[::order], "Best regards"])
    assert pairs(REVIEW, [reply]) == [(TOWNS, ON_TOWNS), (FROST, ON_FROST)]


def test_a_bold_yes_belongs_to_the_answer():
    assert pairs(REVIEW, [f"> {FROST}\n\n**Yes.** It dulls them."]) == [(FROST, "**Yes.** It dulls them.")]


def test_a_question_that_leans_on_the_sentence_before_takes_it_along():
    question = "Plastic pipes score far lower. Why is that?"
    review, answer = f"I read the results. {question}", "Plastic pipes damp the vibration."
    assert pair_questions(review, [answer]) == [Pair(question, answer, review)]


def test_a_reply_to_all_reviewers_counts_only_where_it_quotes():
    assert pairs(REVIEW, [], [f"{ON_TOWNS}\n\n> {FROST}\n\n{ON_FROST}"]) == [(FROST, ON_FROST)]


def test_a_long_run_of_punctuation_is_no_answer():
    assert pairs(REVIEW + "?" * 100_000 + "x", ['"' * 100_000 + "x"]) == []


PIECES = ["\n", "\n\n", "\r", " ", "> ", "**", "Q1: ", "A: ", "1. ", "- ", "?", '"', "Thanks.", "é", TOWNS, ON_TOWNS]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(TEXTS, TEXTS)
def test_questions_and_answers_are_verbatim(start, end):
    review, reply = f"{start}\n{FROST}", f"{ON_FROST}\n{end}"
    for pair in pair_questions(review, [reply]):
        assert pair.question in pair.context and pair.context in review
        assert pair.answer and pair.answer in reply
