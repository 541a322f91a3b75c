"""Holding a chat model to the paper's words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread import Query
from sciread.readers.chat.prompts import Claim, read_claim
from sciread.readers.chat.quotes import supported_answer
from sciread.records import Passage

SIZE = "We enrolled 120 adults in İzmir."
CHANGE = "Pain changed by −2.5 points (range 10–12.5) with the authors’ 5 µg dose."
SLEEP = "Sleep was not improved by treatment."
PASSAGES = [Passage(f"{SIZE} {CHANGE}", "Results", 1, page_breaks=((len(SIZE), 2),)), Passage(SLEEP, "Results")]


def supported(answer, *quotes, question="Did it?", **query):
    found = supported_answer(answer, quotes, PASSAGES, Query(question, **query))
    return found and found.text


@pytest.mark.parametrize(
    ("answer", "quote", "shown"),
    [
        ("120 Adults.", '"we enrolled  120\nadults."', "120 adults"),
        ("-2.5 points", "Pain changed by -2.5 points", "−2.5 points"),
        ("12.5", "range 10-12.5", "12.5"),
        ("5μg", "with the authors' 5μg dose", "5 µg"),
        ("120; İzmir", SIZE, "120; İzmir"),
        ("A total of 120 adults were enrolled", SIZE, SIZE),
        ("no, it was not", SLEEP, "No"),
        ("Sleep was improved", "Sleep was ... improved by treatment.", SLEEP),
        ("120", "We enrolled 120 children", None),
        ("Sleep was improved", "Sleep was improved by treatment.", None),
        ("12", SIZE, None),
        ("20", "20 adults", None),
        ("2.5 points", CHANGE, None),
        ("2.5 points", "2.5 points", None),
        ("5", "range 10-12.5", None),
        ("150 adults were enrolled", SIZE, None),
        ("a placebo tablet", SIZE, None),
        ("Yes", "was", None),
        ("120", "", None),
        ("120", "...", None),
    ],
)
def test_an_answer_is_the_papers_words_or_none(answer, quote, shown):
    assert supported(answer, quote) == shown


def test_words_taken_from_behind_a_negation_keep_it():
    assert supported("improved by treatment", SLEEP) == "not improved by treatment"


def test_every_quote_must_be_real_and_each_gives_its_own_page():
    assert supported("120", SIZE, "They were all men.") is None
    answer = supported_answer("120 adults; 5 µg", [SIZE, CHANGE], PASSAGES, Query("What?"))
    assert [(each.highlight, each.page) for each in answer.evidence] == [("120 adults", 1), ("5 µg", 2)]


def test_choices_kinds_and_perspectives_are_held_to():
    assert supported("No Change.", SLEEP, choices=("better", "no change")) == "no change"
    assert supported("not improved", SLEEP, choices=("better", "no change")) is None
    assert supported("not improved", SLEEP, kind="yes_no") is None
    assert supported("yes", SIZE, question="How many took part?") is None
    assert supported("120", SIZE, perspective="expert") == SIZE


@given(st.data(), st.text(max_size=8))
def test_whatever_is_claimed_the_answer_stands_in_its_evidence(data, noise):
    def piece(text):
        start = data.draw(st.integers(0, len(text)))
        return text[start : data.draw(st.integers(start, len(text)))]

    quote = " ".join(piece(PASSAGES[0].text.split()))
    answer = supported_answer(piece(quote).swapcase() or noise, [quote or noise], PASSAGES, Query("What?"))
    if answer:
        assert answer.text == "; ".join(each.highlight for each in answer.evidence)
        assert all(each.text.startswith(each.highlight, each.start) for each in answer.evidence)


@pytest.mark.parametrize(
    ("reply", "claim"),
    [
        ('Sure {x}!\n```json\n{"Quote": ["a", "b"], "Answer": 0.50}\n```', Claim("0.50", ["a", "b"])),
        ('<think>{"answer": "x"}</think>{"quote": "a", "answer": false}', Claim("No", ["a"])),
        ('{"quote": null, "answer": null}', Claim("", [])),
        ('{"quote": "a", "answer": "Not reported."}', Claim("", ["a"])),
        ('{"quote": "None declared.", "answer": "None"}', Claim("None", ["None declared."])),
        ('{"quote": null, "answer": "None"}', Claim("", [])),
        ('<think>{"answer": "x"}', None),
        ('{"quote": "a", "answer": "12', None),
        ('{"a":' * 5000, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_reply_is_read_however_it_is_wrapped(reply, claim):
    assert read_claim(reply) == claim
