import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.scoring.short_answers import MEASURES, choose_measures, score_answer


@pytest.mark.parametrize(
    ("prediction", "answer", "same"),
    [
        ("15", "1.5", False),
        ("0.3", "-0.3", False),
        ("105", "10^5", False),
        ("10⁵", "105", False),
        ("2e5", "2e-5", False),
        ("2", "2 × 10^5", False),
        ("5", ".5", False),
        ("− 0.30", "-0.3", True),
        ("–0·3", "-.3", True),
        ("+0,125", "0.125", True),
        ("1,200.50", "1200.5", True),
        ("2.5 × 10⁻³", "2.5E-3", True),
        ("3x10-4", "0.0003", True),
        ("10⁵", "100,000", True),
    ],
)
def test_a_number_keeps_its_point_sign_and_exponent(prediction, answer, same):
    assert choose_measures([[answer]], [[]]) == ["number"]
    assert score_answer(f"{prediction} mg", [answer], "number") == same
    assert score_answer(f"{prediction} mg", [f"{answer} mg"], "f1") == (1 if same else 0.5)


@pytest.mark.parametrize(
    ("prediction", "answer", "measure", "score"),
    [
        ("a 12-week course", "12 week course.", "f1", 1),
        ("5–10 days", "5-10 days", "f1", 1),
        ("510", "5-10", "f1", 0),
        ("4 +/-2", "4 ± 2", "f1", 1),
        ("IL-6", "IL6", "f1", 1),
        ("IL-6", "IL-8", "f1", 0),
        ("pH7.4", "pH74", "f1", 0),
        ("5mg", "5 mg", "f1", 1),
        ("Mu\u0308ller", "Müller", "f1", 1),
        ("Mu\u0308ller", "Müller", "exact", 1),
        ("3-5", "-5", "number", 0),
        ("p = .05", "-0.05", "magnitude", 1),
        ("15 mg", "-1.5 mg", "squad", 1),
    ],
)
def test_dashes_names_and_the_published_measures(prediction, answer, measure, score):
    assert score_answer(prediction, [answer], measure) == score


@given(st.text("0159.,-+e^×x ⁵⁻−·", max_size=12), st.sampled_from(list(MEASURES)))
def test_an_answer_equals_itself(text, measure):
    assert score_answer(f"dose {text}", [f"dose {text}"], measure) == 1
