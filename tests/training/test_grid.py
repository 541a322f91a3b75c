import json
import re
import runpy
import shutil
from dataclasses import replace
from math import nan

import pytest
from tiny_readers import COLOURS, LED, T5, dye_question, on_other_papers, tiny_config, write_splits

from experiments.grid import run_grid
from experiments.grid_figure import figure_3
from experiments.grid_tables import table_4
from sciread.errors import SciReadError
from sciread.models.report import load_report
from sciread.readers.seq2seq.routing import MIXES
from sciread.records import PERSPECTIVES
from sciread.runtime.project import project_path


def asked(perspective, words, answer, times):
    return [replace(dye_question("red", filler, perspective, answer), text=words) for filler in range(times)]


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    """Each perspective has an answer of its own. Experts ask what beginners ask, and are outnumbered by them."""
    folder = tmp_path_factory.mktemp("grid")
    others = [*asked("student", "findings " * 8, "green", 2), *asked("expert", "purpose " * 8, "blue", 2)]
    questions = [*asked("beginner", "purpose " * 8, "red", 2), *others]
    more = [replace(question, id=f"{question.id}-{copy}") for question in questions[:2] for copy in "ab"]
    held_out = on_other_papers(questions)
    data = write_splits(folder / "data", train=questions + more, dev=held_out, test=held_out)
    trainer = {"per_device_train_batch_size": 10, "learning_rate": 0.02}
    configs = [tiny_config(folder, data, kind, steps, trainer=trainer) for kind, steps in ((T5, 15), (LED, 1))]
    run_grid(configs, folder / "out", seeds=(0, 1))
    return folder / "out", configs


def expected(mix):
    """The beginner's, the student's and the expert's score."""
    return [1, 1, 1] if mix == "routed" else [int("B" in mix), int("S" in mix), int("E" in mix and "B" not in mix)]


def test_each_mix_learns_its_own_perspectives_and_routing_rescues_the_expert(grid):
    scores = json.loads((grid[0] / "results" / "scores.json").read_text())["scores"]
    for mix, by_split in scores["t5"].items():
        found = [[run[f"rouge_l_{name}"] for name in PERSPECTIVES] for run in by_split["test"]]
        assert found == [expected(mix)] * 2, mix


def test_the_figure_has_each_mix_with_its_interval_and_a_gap_for_one_that_was_not_run():
    runs = {mix: {"test": [{"rouge_l_expert": scores}]} for mix, scores in (("E", [0, 1] * 50), ("BSE", [0.25] * 100))}
    panel = figure_3({"longt5": runs}, "test").axes[2]
    assert [label.get_text() for label in panel.get_xticklabels()] == ["E", "E+B", "E+S", "E+B+S"]
    assert [bar.get_height() for bar in panel.patches] == pytest.approx([50, nan, nan, 25], nan_ok=True)
    assert panel.collections[0].get_segments()[0][:, 1] == pytest.approx([40, 60], abs=1.5)


def test_the_grid_writes_the_papers_tables_and_figure(grid):
    results = grid[0] / "results"
    intro, three, four, _, paired, five = (results / "tables.md").read_text().split("\n## ")

    def first_column(table):
        return [line.split("|")[1].strip() for line in table.splitlines()[4:]]

    assert "6 validation, 6 test" in intro
    [row] = [line for line in three.splitlines() if line.startswith("| T5-SE ")]
    assert [cell.split()[0] for cell in row.split("|")[2:6]] == ["0.0", "100.0", "100.0", "66.7"]
    assert first_column(three) == [*(f"T5-{m}" for m in MIXES), "PerT5", *(f"LED-{m}" for m in MIXES), "PerLED"]
    assert three.count("±") == three.count(" to ") == 16 * 8
    assert re.search(r"T5-E less T5-BSE +\| expert +\| +2 \| +\+100.00 \|", paired)
    assert first_column(four) == ["T5-BSE", "PerT5", "LED-BSE", "PerLED"]
    assert [five.count(f"| {name} ") for name in ("Beginner", "Student", "Expert")] == [2, 2, 2]
    assert (results / "figure3.png").read_bytes().startswith(b"\x89PNG")


def test_the_routed_rows_are_the_saved_routed_models_scores(grid):
    scores = json.loads((grid[0] / "results" / "scores.json").read_text())["scores"]
    for family, name in (("t5", "PerT5"), ("led", "PerLED")):
        routed, expert, general = (scores[family][mix]["test"][0] for mix in ("routed", "E", "BSE"))
        assert routed == pytest.approx(load_report(grid[0] / name).scores)
        assert routed["rouge_l_expert"] == expert["rouge_l_expert"]
        assert routed["rouge_l_student"] == general["rouge_l_student"]


def test_a_second_run_trains_only_what_is_missing(grid, tmp_path, monkeypatch, capsys):
    out, configs = grid
    tables = (out / "results" / "tables.md").read_text()
    shutil.rmtree(out / "runs" / "LED-SE-seed1")
    written = {file: file.stat().st_mtime_ns for file in out.rglob("*.safetensors")}
    files = [tmp_path / "t5.yaml", tmp_path / "led.yaml"]
    for file, config in zip(files, configs, strict=True):
        file.write_text(json.dumps(config))
    script = runpy.run_path(project_path("training", "reader_grid.py"))
    script["command"](files, configs[0]["dataset"], out, seeds=2)
    assert capsys.readouterr().out == tables
    changed = [file for file in out.rglob("*.safetensors") if written.get(file) != file.stat().st_mtime_ns]
    assert [file.parent.name for file in changed] == ["LED-SE-seed1"]


def test_a_cell_has_the_seeds_mean_and_deviation_and_the_questions_interval():
    runs = {"test": [{"yes_no_accuracy": scores * 50} for scores in ([0, 0], [0, 1], [1, 1])]}
    row = table_4({"t5": {"BSE": runs, "routed": runs}}, ["test"]).splitlines()[2]
    expected = ["T5-BSE", "50.0 ± 50.0 (47.0 to 53.3)", "–", "–", "–"]
    assert [cell.strip() for cell in row.strip("|").split("|")] == expected


def test_a_grid_that_cannot_finish_stops_before_training(tmp_path):
    questions = [dye_question(colour, 0, "beginner") for colour in COLOURS]
    config = tiny_config(tmp_path, write_splits(tmp_path / "data", train=questions, dev=on_other_papers(questions)))
    with pytest.raises(SciReadError, match="needs student questions"):
        run_grid([config], tmp_path / "out")
    with pytest.raises(SciReadError, match="one config for each kind"):
        run_grid([config, config], tmp_path / "out")
    assert not (tmp_path / "out").exists()
