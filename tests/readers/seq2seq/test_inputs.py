import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_readers import word_tokenizer

from sciread.readers.seq2seq.inputs import ModelInput, build_input
from sciread.readers.seq2seq.reader import to_answer
from sciread.records import Passage

TOKENIZER = word_tokenizer()
PASSAGES = [Passage("the sample", "Notes"), Passage("filler", "Notes"), Passage("the dye was red", "Results", 3)]


def test_the_question_comes_first_and_a_heading_once():
    built = build_input(TOKENIZER, "Which colour?", "dye", PASSAGES, 32)
    expected = "question: Which colour? context: dye Notes: the sample filler Results: the dye was red </s>"
    assert TOKENIZER.decode(built.ids) == expected
    assert (built.question_tokens, built.passages) == (3, PASSAGES)


@pytest.mark.parametrize(("budget", "read"), [(6, 0), (7, 1), (8, 1), (9, 2), (10, 2), (11, 3)])
def test_only_passages_within_the_budget_count_as_read(budget, read):
    built = build_input(TOKENIZER, "Which colour?", "", PASSAGES, budget)
    assert (len(built.ids), built.passages) == (budget, PASSAGES[:read])


def test_a_long_question_leaves_room_for_the_paper():
    built = build_input(TOKENIZER, "filler " * 1000, "", PASSAGES, 32)
    assert (built.question_tokens, built.passages) == (17, PASSAGES)


@given(st.text(), st.lists(st.sampled_from(["", "α ± β", "red " * 40])), st.integers(16, 64))
def test_any_text_fits_the_budget_and_ends_properly(question, texts, budget):
    passages = [Passage(f"x{text}x", "") for text in texts]
    built = build_input(TOKENIZER, question, "", passages, budget)
    assert built.question_tokens < len(built.ids) <= budget
    assert built.ids[-1] == TOKENIZER.eos_token_id
    assert built.passages == passages[: len(built.passages)]


READ = ModelInput(
    [], 0, [Passage("We follow BIBREF12.", "Methods"), Passage("Ten took part. Pain fell (p < 0.05).", "Results", 4)]
)


@pytest.mark.parametrize(
    ("generated", "text", "answerable"),
    [
        ("Pain fell (p  0.05)", "Pain fell (p < 0.05)", True),
        ("CRF BIBREF1, BIBREF12, BIBREF3", "CRF, BIBREF12", True),
        ("BIBREF7, BIBREF8", "Unanswerable", False),
        ("unanswerable.", "Unanswerable", False),
        ("Unanswerable: We have not tried.", "We have not tried.", False),
        ("Unanswerable questions", "Unanswerable questions", True),
        ("", "Unanswerable", False),
    ],
)
def test_generated_text_becomes_an_answer(generated, text, answerable):
    answer = to_answer(generated, "Did pain fall?", READ, ranked=False)
    assert (answer.text, answer.answerable, len(answer.evidence)) == (text, answerable, 2)


def test_evidence_names_its_place_and_keeps_a_rankers_order():
    best = to_answer("Yes", "Did pain fall?", READ, ranked=False).evidence[0]
    assert (best.section, best.page, best.highlight) == ("Results", 4, "Pain fell (p < 0.05).")
    assert to_answer("Yes", "Did pain fall?", READ, ranked=True).evidence[0].section == "Methods"


def test_evidence_is_on_the_page_of_its_highlighted_sentence():
    passage = Passage("Nothing here. The dye was red.", "Results", page=3, page_breaks=((14, 4),))
    [evidence] = to_answer("red", "Which dye?", ModelInput([], 0, [passage]), ranked=False).evidence
    assert (evidence.highlight, evidence.page, evidence.start) == ("The dye was red.", 4, 14)
