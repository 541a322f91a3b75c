import json

import pytest
from prediction_files import ANSWERS, measures
from question_files import asked, paper, write_lines

from sciread.corpora.scimrc.questions import read_questions
from sciread.runtime.project import SAMPLE


def test_two_systems_in_a_repeatable_table(tmp_path, cli, questions):
    first = write_lines(tmp_path / "first.jsonl", ANSWERS)
    second = write_lines(tmp_path / "second.jsonl", [row | {"prediction": None} for row in ANSWERS])
    result = cli("score", first, questions, "--against", second)
    assert result == cli("score", first, questions, "--against", second)
    assert "validation split: 2 questions" in result.out
    overall = next(line for line in result.out.splitlines() if line.startswith("| overall"))
    assert "75.00 (50.0 to 100.0)" in overall
    assert "+75.00" in overall


@pytest.mark.parametrize(
    ("second", "options", "expected"),
    [
        ("id,ours,theirs", "--column ours", [0.5, 0.5]),
        ("id,ours,theirs", "--column ours --against-column theirs", [0.5, 1]),
        ("id,notes,prediction", "--column ours", [0.5, 1]),
        ("id,ours,prediction", "--column ours", "with --against-column"),
        ("id,mine,theirs", "--column ours", "b.csv: expected an id and a `prediction`; name the column"),
        ("id,ours,theirs", "--column ours --against-column lost", "no column is called 'lost'"),
    ],
    ids=range(6),
)
def test_each_file_of_a_paired_test_has_its_own_column(tmp_path, cli, questions, second, options, expected):
    for name, header in (("a.csv", "id,ours,theirs"), ("b.csv", second)):
        (tmp_path / name).write_text(f"{header}\n1,blue,red\n2,Yes,Yes\n")
    result = cli("score", tmp_path / "a.csv", questions, "--against", tmp_path / "b.csv", "--json", *options.split())
    if isinstance(expected, str):
        assert expected in result.err and result.code == 1
    else:
        assert json.loads(result.out)["measures"]["rouge_l"]["scores"] == expected


def test_the_second_file_has_its_own_positions(tmp_path, cli, moves):
    (tmp_path / "a.csv").write_text("pmid,nth,pred\n11,2,2\n11,1,0\n12,1,3\n12,2,3")
    (tmp_path / "b.csv").write_text("pmid,rank,pred\n11,2,2\n11,1,0\n12,1,2\n12,2,3")
    command = ("score", tmp_path / "a.csv", moves, "--position", "nth", "--against", tmp_path / "b.csv", "--json")
    assert "('rank') with --against-position" in cli(*command).err
    assert json.loads(cli(*command, "--against-position", "rank").out)["measures"]["accuracy"]["scores"] == [0.75, 1]


@pytest.mark.parametrize("built", [False, True])
def test_papers_that_are_not_in_train_are_scored_apart(tmp_path, cli, questions, built):
    write_lines(questions / "train.jsonl", [paper("both", asked("0"))])
    write_lines(questions / "dev.jsonl", [paper("both", asked("1")), paper("new", asked("2"))])
    if built:
        cli("build", "scimrc", questions, "--out", tmp_path / "built")
        questions = tmp_path / "built"
    result = cli("score", write_lines(tmp_path / "p.jsonl", ANSWERS), questions, "--json")
    assert [measures(result)[name] for name in ("rouge_l", "rouge_l_unseen", "answer_f1_unseen")] == [0.25, 0, 0]
    assert "1 of 2 questions are on papers that the train split has too" in result.err


def test_a_stray_id_does_not_choose_the_split(tmp_path, cli):
    ids = [question.id for question in read_questions(SAMPLE / "smrc_dev.jsonl")]
    rows = [{"question_id": name, "prediction": "yes"} for name in (*ids, "sample-7-q1")]
    result = cli("score", write_lines(tmp_path / "p.jsonl", rows), SAMPLE)
    assert "validation split: 12 questions" in result.out
    assert "not in this split (sample-7-q1)" in result.err


def test_the_config_is_named_above_its_scores_and_a_mistyped_one_is_refused(tmp_path, cli, questions):
    predictions = write_lines(tmp_path / "a.jsonl", ANSWERS)
    assert "SciMRC, expert, validation split: 1 q" in cli("score", predictions, questions, "--config", "expert").out
    assert "no config 'experts'" in cli("score", predictions, questions, "--config", "experts").err


def test_several_gold_moves(tmp_path, cli):
    row = {"id": 1, "sentences": ["A.", "B."], "labels": [["methods", "results"], ["results"]], "stru_unstru": "unstru"}
    predictions = write_lines(tmp_path / "p.jsonl", [{"id": 1, "labels": ["RESULTS", "METHODS"]}])
    found = measures(cli("score", predictions, write_lines(tmp_path / "gold.jsonl", [row]), "--json"))
    assert (found["accuracy"], found["any_gold_unstructured"]) == (0, 0.5)
