"""Predictions for the small datasets of tests/evaluation."""

import json

ANSWERS = [{"question_id": "1", "prediction": "red; very red"}, {"question_id": "2", "prediction": "Yes"}]
GOLD = "###11\nBACKGROUND\tA.\nMETHODS\tB.\n\n###12\nMETHODS\tC.\nRESULTS\tD.\n"


def measures(result):
    assert result.code == 0, result.err
    return {name: row["scores"][0] for name, row in json.loads(result.out)["measures"].items()}
