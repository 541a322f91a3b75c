import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from question_files import asked, paper, write_lines

from sciread.corpora.scimrc.questions import read_questions
from sciread.runtime.project import SAMPLE
from sciread.sheets import write_table

ANSWERS = [{"question_id": "1", "prediction": "red; very red"}, {"question_id": "2", "prediction": "Yes"}]
GOLD = "###11\nBACKGROUND\tA.\nMETHODS\tB.\n\n###12\nMETHODS\tC.\nRESULTS\tD.\n"


@pytest.fixture
def questions(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "LICENSE.txt").write_text("Other files may lie beside the splits.")
    write_lines(tmp_path / "data" / "test.jsonl", [paper("t")])
    polar = asked("2", code=1, answerType="yes or no", free_form_answer="Yes.")
    write_lines(tmp_path / "data" / "dev.jsonl", [paper("d", asked("1"), polar)])
    return tmp_path / "data"


@pytest.fixture
def moves(tmp_path):
    (tmp_path / "gold.txt").write_text(GOLD)
    return tmp_path / "gold.txt"


def measures(result):
    assert result.code == 0, result.err
    return {name: row["scores"][0] for name, row in json.loads(result.out)["measures"].items()}


def test_answers_in_every_format(tmp_path, cli, questions):
    write_lines(tmp_path / "a.jsonl", ANSWERS[::-1])
    (tmp_path / "b.json").write_text(json.dumps({row["question_id"]: row["prediction"] for row in ANSWERS}))
    (tmp_path / "c.csv").write_text('My run\n\nQuestion ID;Answer;Prediction\n1.0;red;"red; very red"\n;;\n2;x;Yes\n')
    write_table(tmp_path / "d.xlsx", ["id", "predicted_answer"], [list(row.values()) for row in ANSWERS])
    (tmp_path / "f.txt").write_text('id\tprediction\r\n1\t"red; very red"\r\n2\tYes\r\n', "utf-16", newline="")
    pq.write_table(pa.Table.from_pylist(ANSWERS), tmp_path / "e.parquet")
    found = [measures(cli("score", path, questions, "--json")) for path in sorted(tmp_path.glob("?.*"))]
    assert found == [found[0]] * 6
    assert (found[0]["rouge_l_beginner"], found[0]["rouge_l"], found[0]["yes_no_accuracy"]) == (0.5, 0.75, 1)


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
        assert cli("build", "scimrc", questions, "--out", questions := tmp_path / "built").code == 0
    result = cli("score", write_lines(tmp_path / "p.jsonl", ANSWERS), questions, "--json")
    assert [measures(result)[name] for name in ("rouge_l", "rouge_l_unseen", "answer_f1_unseen")] == [0.25, 0, 0]
    assert "1 of 2 questions are on papers that the train split has too" in result.err


def test_a_stray_id_does_not_choose_the_split(tmp_path, cli):
    ids = [question.id for question in read_questions(SAMPLE / "smrc_dev.jsonl")]
    rows = [{"question_id": name, "prediction": "yes"} for name in (*ids, "sample-7-q1")]
    result = cli("score", write_lines(tmp_path / "p.jsonl", rows), SAMPLE)
    assert "validation split: 12 questions" in result.out
    assert "not in this split (sample-7-q1)" in result.err


def test_gold_evidence_beside_a_prediction_is_not_scored(tmp_path, cli, questions):
    rows = [row | {"answers": ["red"], "evidence": ["The dye was red."]} for row in ANSWERS]
    assert "evidence_f1" not in measures(cli("score", write_lines(tmp_path / "a.jsonl", rows), questions, "--json"))
    rows = [row | {"predicted_evidence": ["We mixed it."]} for row in rows]
    assert measures(cli("score", write_lines(tmp_path / "a.jsonl", rows), questions, "--json"))["evidence_f1"] == 0


def test_the_config_is_named_above_its_scores_and_a_mistyped_one_is_refused(tmp_path, cli, questions):
    predictions = write_lines(tmp_path / "a.jsonl", ANSWERS)
    assert "SciMRC, expert, validation split: 1 q" in cli("score", predictions, questions, "--config", "expert").out
    assert "no config 'experts'" in cli("score", predictions, questions, "--config", "experts").err


def test_free_text_in_place_of_labels_is_refused(tmp_path, cli):
    (tmp_path / "gold.txt").write_text("###1\n" + "METHODS\tA.\n" * 30)
    predictions = write_lines(tmp_path / "p.jsonl", [{"pmid": 1, "labels": ["a" * n for n in range(1, 31)]}])
    assert "30 different labels are not the dataset's" in cli("score", predictions, tmp_path / "gold.txt").err


def test_moves_in_every_shape(tmp_path, cli, moves):
    write_lines(tmp_path / "a.jsonl", [{"pmid": 11, "labels": [0, 2]}, {"pmid": 12, "labels": ["result", "RESULTS"]}])
    (tmp_path / "b.tsv").write_text("pmid\tposition\tlabel\n11\t1\t2\n12\t0\t3.0\n11\t0\tbackground\n12\t1\t3\n")
    (tmp_path / "c.txt").write_text(GOLD.replace("METHODS\tC", "RESULTS\tC"))
    found = [measures(cli("score", path, moves, "--json")) for path in sorted(tmp_path.glob("?.*"))]
    assert found == [found[0]] * 3
    assert (found[0]["accuracy"], found[0]["weighted_f1"]) == (0.75, pytest.approx(0.75))


def test_several_gold_moves(tmp_path, cli):
    row = {"id": 1, "sentences": ["A.", "B."], "labels": [["methods", "results"], ["results"]], "stru_unstru": "unstru"}
    predictions = write_lines(tmp_path / "p.jsonl", [{"id": 1, "labels": ["RESULTS", "METHODS"]}])
    found = measures(cli("score", predictions, write_lines(tmp_path / "gold.jsonl", [row]), "--json"))
    assert (found["accuracy"], found["any_gold_unstructured"]) == (0, 0.5)


@pytest.mark.parametrize(
    ("dataset", "rows", "message"),
    [
        ("questions", ANSWERS[:1], "1 of the dataset's 2 items have no prediction, such as 2"),
        ("questions", [*ANSWERS, ANSWERS[0]], "more than one prediction for 1 (line 1 and line 3)"),
        ("questions", ANSWERS * 2, "for 1 (line 1 and line 3), 2 (line 2 and line 4)"),
        ("moves", [{"id": n, "position": 0, "pred": 0} for n in (11, 12) * 2], "for 11 (line 1 and line 3), 12 ("),
        (
            "moves",
            [{"id": 11, "position": n, "pred": 0} for n in (0, 11)],
            "line 2: 11 has 2 sentences, counted from 0",
        ),
        (
            "moves",
            [{"id": pmid, "position": n, "pred": 0} for pmid, n in ((11, 0), (11, 1), (12, 2), (12, 1))],
            "line 3: 12 has 2 sentences, counted from 0, and so no position 2",
        ),
        ("questions", [{"question_id": "9", "prediction": ""}], "none of the predictions' ids"),
        ("questions", [{"question_id": "1", "guess": ""}], "expected an id"),
        ("questions", [ANSWERS[0], {"question_id": "2", "answer": "Yes."}], "line 2: expected an id"),
        ("questions", [ANSWERS[1], {"id": 1, "prediction": "a" * 100_001}], "limit of 100,000"),
        ("questions", [], "no prediction"),
        ("moves", [{"pmid": n, "labels": [0, 1]} for n in (11, 12, 11)], "for 11 (line 1 and line 3)"),
        ("moves", [{"pmid": n, "label": 0} for n in (11, 11, 12, 12, 11, 11)], "more than one prediction for 11"),
        (
            "moves",
            [{"pmid": n, "labels": [0, 1]} for n in (11, 13)],
            "such as 12, and 1 ids are not in this split",
        ),
        ("moves", [{"pmid": 11, "labels": [0]}, {"pmid": 12, "labels": [0, 1]}], "1 labels for 2 sentences"),
        ("moves", [{"pmid": 11, "labels": [1, 5]}, {"pmid": 12, "labels": [1, 1]}], "numbers run from 0"),
    ],
)
def test_bad_predictions(tmp_path, cli, request, dataset, rows, message):
    result = cli("score", write_lines(tmp_path / "p.jsonl", rows), request.getfixturevalue(dataset))
    assert (result.code, result.out, len(result.err.splitlines())) == (1, "", 1)
    assert message in result.err


@pytest.mark.parametrize(
    "table",
    [
        "pmid,position,label,model_output\n11,0,0,0\n11,1,2,2\n12,0,2,3\n12,1,3,3\n",
        "pmid,position,label,bert_pred\n11,0,0,0\n11,1,2,2\n12,0,2,3\n12,1,3,3\n",
        "pmid,position,gold,label\n11,0,0,0\n11,1,2,2\n12,0,2,3\n12,1,3,3\n",
        "pmid,sentence_id,prediction\n11,11_10,2\n11,11_9,0\n12,2,3\n12,1,3\n",
        "pmid,text,prediction\n11,<i>B</i> &ndash;,2\n11,A .,0\n12,C.,3\n12,D.,3\n",
        "pmid,prediction\n11,\"['BACKGROUND', 'METHODS']\"\n12,[3 3]\n",
        "pmid,moves\n11,background; method\n12,RESULTS RESULTS\n",
        "PMID,Methods,move_BACKGROUND,move_OBJECTIVE,move_METHODS,move_RESULTS,move_CONCLUSIONS\n"
        "11,x,A.,,B.,,\n12,,,,,C. D.,",
    ],
    ids=range(8),
)
def test_tables_of_moves_as_people_write_them(tmp_path, cli, moves, table):
    (tmp_path / "p.csv").write_text(table)
    result = cli("score", tmp_path / "p.csv", moves, "--json")
    assert (measures(result)["accuracy"], result.err) == (0.75, "")


@pytest.mark.parametrize(
    ("table", "message", "option", "accuracy"),
    [
        (
            "pmid,position,label,ours\n11,0,0,0\n11,1,2,2\n12,0,2,3\n12,1,3,3",
            "'ours' hold moves",
            "--column ours",
            0.75,
        ),
        ("pmid,text,label\n11,A.,0\n11,B.,2\n12,C.,2\n12,D.,3", "the dataset's own label", "--column label", 1),
        ("pmid,pred_a,pred_b\n11,0 2,0 0\n12,3 3,3 3", "could be the predictions", "--column pred_b", 0.5),
        ("pmid,nth,prediction\n11,2,2\n11,1,0\n12,1,3\n12,2,3", "not in the order of 'nth'", "--position nth", 0.75),
    ],
    ids=range(4),
)
def test_a_doubtful_column_is_asked_for(tmp_path, cli, moves, table, message, option, accuracy):
    (tmp_path / "p.csv").write_text(table)
    refused = cli("score", tmp_path / "p.csv", moves)
    assert (refused.code, refused.out) == (1, "")
    assert message in refused.err and option.split()[0] in refused.err
    assert measures(cli("score", tmp_path / "p.csv", moves, "--json", *option.split()))["accuracy"] == accuracy


def test_gold_answers_are_not_taken_for_predictions(tmp_path, cli, questions):
    rows = [{"id": 1, "answer": "red", "output": "blue"}, {"id": 2, "answer": "Yes.", "output": "No"}]
    path = write_lines(tmp_path / "p.jsonl", rows)
    assert "'answer' has the dataset's own answer for 2 of 2" in cli("score", path, questions).err
    assert measures(cli("score", path, questions, "--json", "--column", "output"))["rouge_l"] == 0


@pytest.mark.parametrize(
    ("dataset", "rows", "warning"),
    [
        ("moves", [{"id": 11, "labels": [0, "METHDOS"]}, {"id": 12, "labels": [2, 3]}], "no label 'METHDOS'"),
        ("moves", [{"id": 11, "labels": [0, 2]}, {"id": 12, "labels": [2, 3]}], "check that it holds predictions"),
        ("moves", [{"id": 11, "move": 2}, {"id": 11, "move": 2}, {"id": 12, "move": "2 3"}], "no position column"),
        ("questions", [*ANSWERS, {"id": "x", "prediction": ""}, {"id": "y", "prediction": ""}], "split (x, y)"),
        ("questions", [ANSWERS[0], {"id": 2, "prediction": float("nan")}], "1 predictions are empty"),
        ("questions", [ANSWERS[0], {"id": 2, "prediction": "красный"}], "the unicode tokenizer"),
    ],
    ids=range(6),
)
def test_what_may_mislead_is_said_with_the_scores(tmp_path, cli, request, dataset, rows, warning):
    result = cli("score", write_lines(tmp_path / "p.jsonl", rows), request.getfixturevalue(dataset), "--json")
    [kept] = json.loads(result.out)["warnings"]
    assert warning in kept and warning in result.err


def test_every_output_of_label_scores_the_same(tmp_path, cli):
    sentences = [
        "Moss is common on roofs.",
        "We counted it on forty roofs.",
        "Most had some (p < 0.05).",
        "So.",
    ]
    gold = ["BACKGROUND", "METHODS", "RESULTS", "RESULTS"]
    (tmp_path / "gold.txt").write_text("###7\n" + "".join(map("{}\t{}\n".format, gold, sentences)))
    write_table(tmp_path / "in.csv", ["PMID", "Abstract", "Results"], [[7, " ".join(sentences), "mine"]])
    found = []
    for ending in ("jsonl", "parquet", "csv", "xlsx"):
        assert cli("label", tmp_path / "in.csv", "--out", tmp_path / f"out.{ending}").code == 0
        found.append(measures(cli("score", tmp_path / f"out.{ending}", tmp_path / "gold.txt", "--json")))
    assert found == [found[0]] * 4
    assert 0 < found[0]["accuracy"] < 1


def test_sentences_split_elsewhere_are_matched_by_their_text(tmp_path, cli):
    (tmp_path / "gold.txt").write_text("###7\nMETHODS\tWe counted the moss of St. Ives.\nRESULTS\tMost had it. Wet.\n")
    parts = {"We counted the moss of St.": "METHODS", "Ives. Most had it. Wet.": "RESULTS"}
    row = {"pmid": 7, "sentences": [{"text": text, "move": move} for text, move in parts.items()]}
    result = cli("score", write_lines(tmp_path / "p.jsonl", [row]), tmp_path / "gold.txt", "--json")
    assert measures(result)["accuracy"] == 1
    assert "1 abstracts have other sentences" in result.err
