import pytest

from sciread.records import Paper, Question, Reference
from sciread.scoring.answers import score_answers
from sciread.scoring.qasper import answer_f1, evidence_f1
from sciread.scoring.yes_no import yes_no_accuracy


def question(*references, perspective=None):
    return Question("q", Paper(), "Why?", list(references), perspective)


@pytest.mark.parametrize(
    ("prediction", "reference", "accuracy", "strict"),
    [
        ("  YES, twice", "Yes.", 1, 1),
        ("No", "no", 1, 1),
        ("gibberish", "No", 1, 0),
        ("", "No", 1, 0),
        ("Nobody knows", "No", 1, 0),
        ("yesterday", "Yes", 1, 0),
        ("No", "Yes", 0, 0),
        ("No", ["Yes", "No"], 1, 1),
        ("No", ["Yes", "they use two sets"], 0, 0),
    ],
)
def test_yes_no(prediction, reference, accuracy, strict):
    assert yes_no_accuracy([prediction], [[reference] if isinstance(reference, str) else reference]) == {
        "accuracy": accuracy,
        "strict_accuracy": strict,
        "count": 1,
    }


def test_answer_f1_ignores_articles_and_takes_the_best_reference():
    asked = question(Reference("nothing"), Reference("The red, red dye."))
    assert answer_f1("a red dye", asked) == pytest.approx(0.8)
    assert answer_f1("", asked) == 0


@pytest.mark.parametrize(
    ("given", "gold", "expected"),
    [([], [], 1), (["a"], [], 0), ([], ["a"], 0), (["a", "b"], ["a"], 2 / 3), ([], ["FLOAT SELECTED: Table 1"], 1)],
)
def test_evidence_f1(given, gold, expected):
    assert evidence_f1(given, question(Reference("x", evidence=gold))) == pytest.approx(expected)


def test_each_measure_covers_its_own_questions():
    questions = [
        question(Reference("Yes", "yes_no"), perspective="student"),
        question(Reference("we will try", "unanswerable"), perspective="expert"),
        question(),
    ]
    scores = score_answers(questions, ["yes", "we try", "unscored"])
    assert scores["yes_no_accuracy"] == scores["rouge_l_student"] == 1
    assert scores["rouge_l_unanswerable"] == scores["rouge_l_expert"] == pytest.approx(0.8)
    assert scores["rouge_l"] == pytest.approx(0.9)
    assert not {"evidence_f1", "rouge_l_beginner"} & scores.keys()
