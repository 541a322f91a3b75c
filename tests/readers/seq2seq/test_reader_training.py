import json
import logging
import runpy
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch
from hub_stand_in import stand_in_hub
from safetensors.torch import load_file
from tiny_readers import COLOURS, LED, dye_question, on_other_papers, tiny_config, write_splits
from transformers import AutoModelForSeq2SeqLM

from sciread import Reader
from sciread.errors import SciReadError
from sciread.models.config import load_config
from sciread.models.report import load_report
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.model import Seq2Seq
from sciread.readers.seq2seq.reader import load_reader
from sciread.readers.seq2seq.routing import select_mix
from sciread.readers.seq2seq.training import ReaderConfig, train
from sciread.runtime.project import SAMPLE, project_path


@pytest.fixture(scope="module")
def routed(tmp_path_factory):
    """Experts are told to ask the authors, and are outnumbered: the two models answer one question differently."""
    folder = tmp_path_factory.mktemp("routed")
    questions = [
        *(dye_question("red", filler, name) for name in ("beginner", "student") for filler in (0, 1)),
        dye_question("red", 0, "expert", "ask us", "unanswerable"),
    ]
    data = write_splits(folder / "data", train=questions, test=on_other_papers(questions))
    values = tiny_config(folder, data, steps=25, mix="auto", trainer={"per_device_train_batch_size": 5})
    (folder / "config.yaml").write_text(json.dumps(values))
    train(values, folder / "out")
    return folder / "out"


def run_usage(folder):
    exec(load_report(folder).usage, scope := {"MODEL_ID": str(folder)})
    return scope


def test_one_saved_model_routes_by_perspective(routed):
    reader, asked = load_reader(routed), dye_question("red")
    answers = {name: reader.ask(asked.paper, asked.text, name) for name in (None, "beginner", "student", "expert")}
    assert [answer.text for answer in answers.values()] == ["red", "red", "red", "ask us"]
    assert [answer.answerable for answer in answers.values()] == [True, True, True, False]
    assert answers["expert"].evidence[0].text == "the dye was red"
    report = load_report(routed)
    assert (report.name, report.steps, report.scores["rouge_l"]) == ("PerT5 reader", 50, 1.0)
    assert "model-index" in (routed / "README.md").read_text()
    assert {path.suffix for path in routed.rglob("*.*") if path.name != ".sciread"} == {".json", ".md", ".safetensors"}


def test_a_model_that_began_with_random_weights_is_a_smoke_test_whatever_it_scores(routed):
    report = load_report(routed)
    assert report.scores["rouge_l"] > report.baseline_scores["rouge_l"] == 0
    assert f"> **Smoke test.** {report.smoke_test}" in (routed / "README.md").read_text()
    assert "random weights" in report.smoke_test


@pytest.mark.parametrize("choices", [("green", "red", "blue"), ("Red", "Blue"), ("blue", "Red")])
def test_the_likeliest_choice_is_returned_as_it_was_spelt(routed, choices):
    reader, asked = Reader.from_pretrained(routed), dye_question("red")
    answer = reader.ask(asked.paper, asked.text, choices=choices)
    assert (answer.text.lower(), answer.answerable, answer.confidence) == ("red", True, None)
    assert answer.text in choices
    refused = reader.ask(asked.paper, asked.text, "expert", choices=choices)
    assert refused.text in choices and not refused.answerable


def test_threads_may_share_a_reader(routed):
    reader = load_reader(routed)
    asked = [(dye_question("red", filler).paper, "Which colour? " * (1 + filler)) for filler in range(0, 60, 2)]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(reader.ask, *zip(*asked, strict=True))) == [reader.ask(*pair) for pair in asked]


def test_new_scoring_code_scores_the_same_weights_again(routed, tmp_path, monkeypatch):
    out, before = shutil.copytree(routed, tmp_path / "out"), load_report(routed)
    replace(before, scored_by="older code", scores={"rouge_l": 0.5}).save(out)
    monkeypatch.setattr("transformers.Trainer.train", None)
    assert train(load_config(routed.parent / "config.yaml"), out) == before == load_report(out)
    assert (out / "expert" / "model.safetensors").read_bytes() == (routed / "expert" / "model.safetensors").read_bytes()


def test_only_the_first_of_several_processes_pushes_a_finished_model(routed, cli, hub, monkeypatch):
    monkeypatch.setenv("RANK", "1")
    result = cli("train", routed.parent / "config.yaml", "--out", routed, "--push-to-hub", "ns/pert5")
    assert (result.code, result.out, hub.repos) == (0, "", {})


def test_a_routed_model_is_pushed_as_one_repository_and_routes_from_there(routed, cli, tmp_path):
    asked = dye_question("red")
    with stand_in_hub(tmp_path):
        result = cli("train", routed.parent / "config.yaml", "--out", routed, "--push-to-hub", "ns/pert5")
        assert result.code == 0, result.err
        reader = Reader.from_pretrained("ns/pert5")
    assert [reader.ask(asked.paper, asked.text, name).text for name in ("student", "expert")] == ["red", "ask us"]


def test_the_script_shows_an_answer_for_each_perspective(routed, monkeypatch, capsys):
    script = project_path("training", "train_reader.py")
    monkeypatch.setattr("sys.argv", [str(script), str(routed.parent / "config.yaml"), "--out", str(routed)])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(script), run_name="__main__")
    shown = capsys.readouterr().out
    assert 'baseline: always "unanswerable"' in shown
    assert "fair?\n  ask us\n" in shown


def test_the_routed_cards_code_needs_only_transformers(routed, capsys):
    assert "sciread" not in load_report(routed).usage
    run_usage(routed)
    assert capsys.readouterr().out == "Unanswerable: ask us\n"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "needs a newer sciread"),
        ({"routes": {"expert": "../elsewhere"}}, "a route must lead"),
        ({"task": "brief"}, "trained for the task 'brief'"),
        ({"surprise": 1}, "settings are damaged"),
        ({"max_input_tokens": 0}, "settings are damaged"),
    ],
)
def test_a_model_that_is_not_understood_is_refused(routed, tmp_path, change, message):
    file = shutil.copytree(routed, tmp_path / "model") / "config.json"
    config = json.loads(file.read_text())
    file.write_text(json.dumps(config | {"sciread": config["sciread"] | change}))
    with pytest.raises(SciReadError, match=message):
        load_reader(file.parent)


def test_pickled_weights_are_not_loaded(routed, tmp_path):
    folder = shutil.copytree(routed, tmp_path / "model")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(SciReadError, match="cannot be loaded"):
        load_reader(folder)


def test_led_learns_an_answer_that_lies_beyond_token_512(tmp_path):
    def questions(fillers):
        found = [dye_question(colour, filler) for filler in fillers for colour in COLOURS]
        for question in found:
            question.paper.sections[-1].paragraphs *= 12  # one token in 600 would take many more steps to find
        return found

    unseen = questions((521, 533, 547))
    data = write_splits(tmp_path / "data", train=questions(range(520, 560, 4)), test=unseen)
    balanced = {"train_sampling_strategy": "sequential"}
    report = train(tiny_config(tmp_path, data, LED, 60, max_input_tokens=640, trainer=balanced), tmp_path / "led")
    assert (report.name, report.scores["rouge_l"]) == ("LED-BSE reader", 1.0)

    reader = load_reader(tmp_path / "led")
    model = reader.general
    inputs = Contexts().model_inputs(model.tokenizer, model.input_format, unseen[::4])
    assert model.batch(inputs)["global_attention_mask"].nonzero()[:, 1].tolist() == [0, 1, 2] * 3
    scope = run_usage(tmp_path / "led")
    assert scope["inputs"]["global_attention_mask"].sum() == len(scope["question"].split())

    model.input_format.max_input_tokens = 512
    assert len({answer.text for answer in reader.answer(unseen)}) == 1


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch, caplog):
    values = tiny_config(tmp_path, SAMPLE, steps=6, max_scored=0, trainer={"save_steps": 2})
    train(values, tmp_path / "whole")
    batch, allowed = Seq2Seq.batch, iter(range(5))

    def interrupted(self, inputs):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return batch(self, inputs)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Seq2Seq, "batch", interrupted)
        train(values, tmp_path / "cut")
    assert not (tmp_path / "cut").exists()
    monkeypatch.setattr(logging.getLogger("sciread"), "handlers", [caplog.handler])
    with caplog.at_level(logging.INFO, "sciread"):
        report = train(values, tmp_path / "cut")
    assert "Resuming from step 4" in caplog.text
    assert report.synthetic
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("whole", "cut")))


def test_a_loss_that_is_not_finite_stops_the_run_and_keeps_the_old_model(tmp_path):
    values = tiny_config(tmp_path, SAMPLE, max_scored=0)
    report = train(values, tmp_path / "out")
    broken = shutil.copytree(tmp_path / "out", tmp_path / "broken")
    model = AutoModelForSeq2SeqLM.from_pretrained(broken)
    model.encoder.final_layer_norm.weight.data.fill_(torch.inf)
    model.save_pretrained(broken)
    values |= {"backbone": str(broken), "architecture": {}, "trainer": {"max_steps": 1000, "logging_steps": 1}}
    with pytest.raises(SciReadError, match="not finite by step 1;"):
        train(values, tmp_path / "out")
    assert load_report(tmp_path / "out") == report


def test_held_out_questions_never_train_and_unseen_papers_are_scored_apart(tmp_path):
    trained, repeated, unseen = map(dye_question, COLOURS)
    test = [replace(trained, id="new", text="the dye was"), replace(repeated, id="again"), unseen]
    data = write_splits(tmp_path / "data", train=[trained, repeated], test=test)
    report = train(tiny_config(tmp_path, data, steps=15, mix="auto"), tmp_path / "out")
    assert (report.name, report.trained_on) == ("T5-BSE reader", "1 questions")
    card = " ".join((tmp_path / "out" / "README.md").read_text().split())
    assert "| all | 3 | 33.33 (" in card
    assert "| on unseen papers | 1 | 0.00 (" in card


def test_accumulating_gradients_does_not_scale_the_loss(tmp_path):
    data = write_splits(tmp_path / "data", train=[dye_question(colour) for colour in COLOURS])
    for size, parts in ((3, 1), (1, 3)):
        trainer = {"per_device_train_batch_size": size, "gradient_accumulation_steps": parts}
        values = tiny_config(tmp_path, data, steps=1, trainer=trainer | {"optim": "sgd", "max_grad_norm": 0})
        assert train(values, tmp_path / str(size)).scores == {}
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in "31"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mix": "BX"}, "must be one of B, S, E"),
        ({"mix": "SE"}, "needs student questions"),
        ({"mix": "routed"}, "needs expert questions"),
        ({"context": "middle"}, "context"),
        ({"architecture": {"model_type": "bert"}}, "cannot be loaded as a text-to-text model"),
        ({"architecture": LED, "max_input_tokens": 2048}, "reads at most 640"),
        ({"trainer": {"fp16": True}}, "fp16"),
    ],
)
def test_a_config_that_cannot_work_says_why(tmp_path, changes, message):
    data = write_splits(tmp_path / "data", train=[dye_question("red")])
    with pytest.raises(SciReadError, match=message):
        train(tiny_config(tmp_path, data) | changes, tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("mix", "kept"),
    [("E", ["expert"]), ("sb", ["beginner", "student"]), ("BSE", ["beginner", "student", "expert", None])],
)
def test_a_mix_selects_its_perspectives(mix, kept):
    questions = [dye_question("red", 0, name) for name in ("beginner", "student", "expert", None)]
    config = ReaderConfig.parse(load_config("reader-t5", [f"mix={mix}"]))
    assert [question.perspective for question in select_mix(questions, config.mix)] == kept


@pytest.mark.parametrize(
    "file", sorted(project_path("training", "configs").glob("reader-*.yaml")), ids=lambda f: f.stem
)
def test_the_shipped_configs_are_valid(file, tmp_path):
    from transformers import Seq2SeqTrainingArguments

    from sciread.models.run import training_arguments

    arguments = training_arguments(ReaderConfig.parse(load_config(file)), tmp_path, "key", Seq2SeqTrainingArguments)
    assert arguments.get_warmup_steps(1000) == 100
