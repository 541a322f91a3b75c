import pytest
from prediction_files import ANSWERS, measures
from question_files import write_lines


def test_gold_evidence_beside_a_prediction_is_not_scored(tmp_path, cli, questions):
    rows = [row | {"answers": ["red"], "evidence": ["The dye was red."]} for row in ANSWERS]
    assert "evidence_f1" not in measures(cli("score", write_lines(tmp_path / "a.jsonl", rows), questions, "--json"))
    rows = [row | {"predicted_evidence": ["We mixed it."]} for row in rows]
    assert measures(cli("score", write_lines(tmp_path / "a.jsonl", rows), questions, "--json"))["evidence_f1"] == 0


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
