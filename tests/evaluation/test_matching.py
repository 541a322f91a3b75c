import json

import pytest
from prediction_files import ANSWERS, measures
from question_files import write_lines


def test_free_text_in_place_of_labels_is_refused(tmp_path, cli):
    (tmp_path / "gold.txt").write_text("###1\n" + "METHODS\tA.\n" * 30)
    predictions = write_lines(tmp_path / "p.jsonl", [{"pmid": 1, "labels": ["a" * n for n in range(1, 31)]}])
    assert "30 different labels are not the dataset's" in cli("score", predictions, tmp_path / "gold.txt").err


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


def test_sentences_split_elsewhere_are_matched_by_their_text(tmp_path, cli):
    (tmp_path / "gold.txt").write_text("###7\nMETHODS\tWe counted the moss of St. Ives.\nRESULTS\tMost had it. Wet.\n")
    parts = {"We counted the moss of St.": "METHODS", "Ives. Most had it. Wet.": "RESULTS"}
    row = {"pmid": 7, "sentences": [{"text": text, "move": move} for text, move in parts.items()]}
    result = cli("score", write_lines(tmp_path / "p.jsonl", [row]), tmp_path / "gold.txt", "--json")
    assert measures(result)["accuracy"] == 1
    assert "1 abstracts have other sentences" in result.err
