import json

import pytest
from toy_moves import ARCHITECTURES, toy_abstracts, toy_config, write_corpus

from experiments import moves
from sciread.errors import InputError
from sciread.records import MOVES


@pytest.fixture
def setup(corpus, backbone, tmp_path, monkeypatch):
    """The built-in configs' names stand for tiny ones."""
    tiny = {f"moves-{name}-small": toy_config(name, "unused", backbone, max_steps=2) for name in ARCHITECTURES}
    monkeypatch.setattr(moves, "load_config", lambda name, changes: tiny[name])
    free = write_corpus(tmp_path / "free", {"stru_unstru": "unstru"}, dev=toy_abstracts(3, 5, ordered=False))
    return moves.Setup(str(corpus), str(free), tmp_path / "runs", tmp_path / "results", small=True)


def runs_of(table):
    return json.loads(table.with_suffix(".json").read_text())["runs"]


def test_experiments_write_their_tables_and_share_their_runs(setup, tmp_path):
    first = moves.exp1(setup)
    header, _, baseline, *models = first.read_text().split("\n\n")[2].splitlines()
    assert [cell.strip() for cell in header.split("|")[3:-1]] == [*MOVES, "weighted", "unstructured"]
    assert baseline.startswith("| Position only")
    assert len(models) == 5
    for row, run in zip(models, runs_of(first), strict=True):
        methods = run["test"]["per_move"]["METHODS"]
        assert " / ".join(f"{100 * methods[name]:.1f}" for name in ("precision", "recall", "f1")) in row
        assert row.split("|")[-2].strip() == f"{100 * run['unstructured']['accepted']:.1f}"

    other = write_corpus(tmp_path / "other", train=toy_abstracts(30, 6))
    second = moves.exp2(setup, str(other))
    assert [run["train_abstracts"] for run in runs_of(second)] == [16] * 4
    assert second.read_text().count("paired over test abstracts") == 2
    assert "Of the 16 380k-style training abstracts, 0 are in" in second.read_text()
    models = {path: path.stat().st_mtime_ns for path in setup.runs.glob("*/model.safetensors")}
    assert len(models) == 5 + 2

    text = second.read_text()
    assert moves.exp2(setup, str(other)).read_text() == text
    assert {path: path.stat().st_mtime_ns for path in setup.runs.glob("*/model.safetensors")} == models


def test_the_other_corpus_never_trains_on_our_held_out_abstracts(setup, tmp_path):
    held_out = [*toy_abstracts(4, 1), *toy_abstracts(4, 2), *toy_abstracts(3, 5, ordered=False)]
    other = write_corpus(tmp_path / "other", train=[*held_out, *toy_abstracts(5, 6)])
    table = moves.exp3(setup, str(other), rct_rule=False)
    assert [run["train_abstracts"] for run in runs_of(table)] == [5] * 4
    assert table.read_text().startswith("# Exp3 without the RCT rule")
    with pytest.raises(InputError, match="all its training abstracts are held out"):
        moves.exp2(setup, str(write_corpus(tmp_path / "leaks", train=held_out)))
