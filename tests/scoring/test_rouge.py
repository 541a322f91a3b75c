import sys

import absl.logging
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from sciread.scoring.answer_rows import pack, unpack
from sciread.scoring.rouge import perspective_rouge_l, rouge_l_scores

# rouge_score brings absl, whose handler would close pytest's capture when a later test's server sets up logging.
absl.logging.get_absl_handler().python_handler.stream = sys.__stderr__

words = st.sampled_from(["a", "b", "the", "The", "cat", "cats", "3.5", "p<0.05", "α", "İ", "K", "naïve", "-", "x_y"])
texts = st.lists(words, max_size=90).map(" ".join) | st.text(max_size=30)


@pytest.mark.filterwarnings("ignore:.*unicode")
@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_equals_rouge_score(prediction, references):
    expected = RougeScorer(["rougeL"]).score_multi(references, prediction)["rougeL"].fmeasure
    assert rouge_l_scores([prediction], [references]) == [pytest.approx(expected, abs=1e-9)]


@pytest.mark.parametrize(
    ("prediction", "reference", "options", "expected"),
    [
        ("a b", "a x b y", {}, 2 / 3),
        ("a b", "a x b y", {"beta": 2}, 5 * 0.5 / (0.5 + 4)),
        ("", "a", {}, 0),
        ("?!", "?!", {}, 0),
        ("模型很好", "模型不好", {"tokenizer": "unicode"}, 0.75),
        ("Привет, мир", "привет мир", {"tokenizer": "unicode"}, 1),
        ("किताब अच्छी", "किताब बुरी", {"tokenizer": "unicode"}, 0.5),
    ],
)
def test_cases(prediction, reference, options, expected):
    assert rouge_l_scores([prediction], [reference], **options) == [pytest.approx(expected)]


def test_groups_and_empty_answers_stay_in_the_mean():
    result = perspective_rouge_l(["a", "", "b"], ["a", "a", ["c", "b"]], ["expert", "expert", None])
    assert result["rouge_l"] == pytest.approx(2 / 3)
    assert (result["rouge_l_expert"], result["count_expert"], result["count"]) == (0.5, 2, 3)
    assert "beta:1|tok:default" in result["signature"]


def test_other_scripts_warn_but_a_greek_letter_does_not(recwarn):
    rouge_l_scores(["TNF-α levels rose"], ["levels rose"])
    assert not recwarn
    with pytest.warns(UserWarning, match='tokenizer="unicode"'):
        rouge_l_scores(["模型很好"], ["模型很好"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"references": []}, "1 predictions for 0"),
        ({"references": [[]]}, "no reference"),
        ({"beta": float("nan")}, "beta"),
        ({"tokenizer": "13a"}, "default, unicode"),
        ({"perspectives": ["a", "b"]}, "2 perspectives"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        stored = pack(["a"], arguments.get("references", ["a"]), perspectives=None)["references"]
        settings = {name: arguments[name] for name in arguments.keys() & {"beta", "tokenizer"}}
        perspective_rouge_l(["a"], **unpack(stored, perspectives=arguments.get("perspectives")), **settings)
