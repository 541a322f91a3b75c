import json

import pytest

from sciread.models.report import load_report


@pytest.mark.parametrize(
    ("model", "dataset", "measure"), [("moves-hsln", "rcmr", "weighted_f1"), ("reader-t5", "scimrc", "evidence_f1")]
)
def test_evaluate_score_and_the_card_agree(bundle, tmp_path, cli, model, dataset, measure):
    model, dataset = bundle / "models" / model, bundle / "datasets" / dataset
    measures = json.loads(cli("evaluate", model, dataset, "--json", "--out", tmp_path / "p.jsonl").out)["measures"]
    assert json.loads(cli("score", tmp_path / "p.jsonl", dataset, "--json").out)["measures"] == measures
    assert measures[measure]["scores"] == [pytest.approx(load_report(model).scores[measure])]


def test_a_sample_says_so(bundle, cli):
    result = cli("evaluate", "default", bundle / "datasets" / "rcmr", "--split", "train", "--limit", 3)
    assert "(synthetic sample), train split: 3 abstracts, sampled from" in result.out


@pytest.mark.parametrize(
    ("model", "dataset", "message"),
    [
        ("models/moves-bert", "", "this is a bundle"),
        ("models/moves-bert", "datasets/scimrc", "moves-bert"),
        ("models/reader-t5", "datasets/rcmr", "reader-t5"),
        ("models/none", "datasets/rcmr", "no such folder"),
    ],
)
def test_wrong_pairs(bundle, cli, model, dataset, message):
    result = cli("evaluate", bundle / model, bundle / dataset)
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert message in result.err
