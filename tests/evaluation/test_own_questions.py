import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from question_files import asked, paper, write_lines

from sciread import Reader
from sciread.records import Answer
from sciread.scoring.selection import select_by_confidence
from sciread.scoring.short_answers import choose_measures, score_answer

CHOICES = ["higher", "lower"]
ROWS = [
    {"id": "a", "paper": "one.md", "question": "0.9 Effect?", "answers": ["higher"], "choices": CHOICES},
    {"id": "b", "paper": "two.md", "question": "0.8 Dose?", "answers": ["-12"], "in_table": True},
    {"id": "c", "paper": "one.md", "question": "0.3 Size?", "answers": [40], "in_table": False},
    {"id": "d", "paper": "two.md", "question": "0.1 Age?", "answers": ["Unanswerable"]},
]


class FirstWords:
    """Answers with the first choice or the paper's first paragraph, as surely as the question's first word says."""

    def __init__(self):
        self.batches = []

    def ask_all(self, paper, queries):
        self.batches.append(len(queries))
        text = paper.sections[0].paragraphs[0]
        return [Answer((*query.choices, text)[0], True, [], float(query.text.split()[0])) for query in queries]


@pytest.fixture
def reader(monkeypatch):
    model = FirstWords()
    monkeypatch.setattr(Reader, "from_pretrained", lambda name: model)
    return model


@pytest.fixture
def own(tmp_path):
    (tmp_path / "one.md").write_text("We took 41 roofs.")
    (tmp_path / "two.md").write_text("The dose was −12.0 mg.")
    return write_lines(tmp_path / "own.jsonl", ROWS)


def test_a_reader_is_scored_on_a_file_of_questions(own, reader, cli, tmp_path):
    result = json.loads(cli("evaluate", "mine", own, "--json", "--out", tmp_path / "kept.jsonl").out)
    scores = {name.removeprefix("score_"): row["scores"][0] for name, row in result["measures"].items()}
    assert scores == {"score": 0.5, "in_table": 1, "in_text": 0, "answerable": 2 / 3, "unanswerable": 0}
    assert reader.batches == [2, 2]
    assert (result["baseline"]["answer"], result["baseline"]["score"]) == ("Unanswerable", 0.25)
    assert (result["selection"]["surer_half"], result["selection"]["other_half"]) == (1, 0)
    assert [point["score"] for point in result["selection"]["curve"]] == [1, 1, 2 / 3, 0.5]
    assert json.loads(cli("score", tmp_path / "kept.jsonl", own, "--json").out)["measures"] == result["measures"]
    by_words = cli("evaluate", "mine", own, "--measure", "exact").out
    assert "own.jsonl: 4 questions on 2 papers" in by_words
    assert "surer half of the answers scores 50.00 and the other half 0.00" in by_words


def test_a_corpus_gets_the_curve_too(reader, cli, tmp_path):
    questions = [asked(name) | {"question": f"0.{name} Colour?"} for name in "12"]
    result = cli("evaluate", "mine", write_lines(tmp_path / "dev.jsonl", [paper("d", *questions)]))
    assert reader.batches == [2]
    assert "| share answered | answers | lowest confidence | answer-F1 |" in result.out


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"id": "a"}, "these ids are given twice: a"),
        ({"answers": []}, "line 5: `answers` is missing or empty"),
        ({"answers": ["hihger"]}, "'hihger' is not one of the `choices`"),
        ({"question": None}, "`question` is missing"),
        ({"paper": "three.md"}, "three.md"),
    ],
)
def test_a_bad_row_is_refused_before_any_answer(own, reader, cli, change, message):
    result = cli("evaluate", "mine", write_lines(own, [*ROWS, ROWS[0] | {"id": "e"} | change]))
    assert (result.code, len(result.err.splitlines()), reader.batches) == (1, 1, [])
    assert message in result.err


@pytest.mark.parametrize(
    ("prediction", "answer", "measure", "score"),
    [
        ("47.50 ± 3.1 h", "47.5", "number", 1),
        ("12/1,140", "1140", "number", 1),
        ("0,64 ± 0,37", "0.64", "number", 1),
        ("0,64 ± 0,37", "0", "number", 0),
        ("p = .05", "-0.05", "magnitude", 1),
        ("3 (1–40)", "40", "number", 0),
        ("147.5", "47.5", "number", 0),
        ("Lower.", "lower", "exact", 1),
        ("not lower", "lower", "exact", 0),
        ("the usual care", "Usual care group", "f1", 0.8),
        ("", "1", "f1", 0),
    ],
)
def test_one_answer(prediction, answer, measure, score):
    assert score_answer(prediction, [answer], measure) == score


def test_the_rows_choose_the_measure():
    assert choose_measures([["1"], ["-2.5"], ["up"]], [[], [], ["up"]]) == ["number", "number", "exact"]
    assert choose_measures([["1"], ["1:1"]], [[], []]) == ["f1", "f1"]


@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0.2, 0.5, 0.9])), min_size=2, max_size=12))
def test_the_order_of_equally_sure_answers_does_not_count(pairs):
    forward, backward = (select_by_confidence(*zip(*own, strict=True)) for own in (pairs, pairs[::-1]))
    assert forward.surer_half == pytest.approx(backward.surer_half)
    assert forward.curve[-1].score == pytest.approx(sum(score for score, _ in pairs) / len(pairs))
