import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from prediction_files import ANSWERS, GOLD, measures
from question_files import write_lines

from sciread.sheets import write_table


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


def test_moves_in_every_shape(tmp_path, cli, moves):
    write_lines(tmp_path / "a.jsonl", [{"pmid": 11, "labels": [0, 2]}, {"pmid": 12, "labels": ["result", "RESULTS"]}])
    (tmp_path / "b.tsv").write_text("pmid\tposition\tlabel\n11\t1\t2\n12\t0\t3.0\n11\t0\tbackground\n12\t1\t3\n")
    (tmp_path / "c.txt").write_text(GOLD.replace("METHODS\tC", "RESULTS\tC"))
    found = [measures(cli("score", path, moves, "--json")) for path in sorted(tmp_path.glob("?.*"))]
    assert found == [found[0]] * 3
    assert (found[0]["accuracy"], found[0]["weighted_f1"]) == (0.75, pytest.approx(0.75))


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
