import logging
import socket
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import torch
import yaml
from huggingface_hub import ModelCard
from safetensors.torch import load_file
from toy_moves import ARCHITECTURES, toy_abstracts, toy_config, write_corpus

from sciread.errors import SciReadError
from sciread.models.config import load_config
from sciread.models.report import load_report
from sciread.moves.evaluation import best_temperature, score_model
from sciread.moves.neural import load_recogniser
from sciread.moves.neural.trainer import MoveTrainer
from sciread.moves.training.config import MovesConfig
from sciread.moves.training.run import train
from sciread.runtime.outputs import work_folder
from sciread.runtime.project import project_path

SCRIPT = project_path("training", "train_moves.py")


@pytest.fixture
def messages(caplog):
    """What sciread logs, even after a command has given it a handler of its own."""
    logger = logging.getLogger("sciread")
    logger.addHandler(caplog.handler)
    with caplog.at_level(logging.INFO, "sciread"):
        yield caplog
    logger.removeHandler(caplog.handler)


def weights(folder):
    return load_file(folder / "model.safetensors")


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_resumed_run_ends_with_the_same_weights(architecture, corpus, backbone, tmp_path, monkeypatch, messages):
    # Nine steps lie inside the second epoch, whether examples are sentences or abstracts.
    values = toy_config(architecture, corpus, backbone, max_steps=15, save_steps=9) | {"augment": True}
    values |= {"head_learning_rate": 0.02, "frozen_layers": 1} if "backbone" in values else {}
    train(values, tmp_path / "straight")
    step = MoveTrainer.training_step

    def interrupted(self, *arguments, **options):
        if self.state.global_step == 10:
            raise KeyboardInterrupt
        return step(self, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(MoveTrainer, "training_step", interrupted)
        train(values, tmp_path / "resumed")
    assert not (tmp_path / "resumed").exists()
    train(values, tmp_path / "resumed")
    assert "Resuming from step 9" in messages.text
    torch.testing.assert_close(weights(tmp_path / "resumed"), weights(tmp_path / "straight"))


def test_the_script_resumes_after_a_kill(corpus, backbone, tmp_path, messages):
    values, out = toy_config("bilstm", corpus, backbone, max_steps=80, save_steps=10), tmp_path / "model"
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(values))
    with subprocess.Popen([sys.executable, SCRIPT, tmp_path / "config.yaml", "--out", out]) as process:
        while process.poll() is None and not any(work_folder(out).glob("*/checkpoint-*/complete")):
            time.sleep(0.02)
        process.kill()
    assert not out.exists()
    assert train(values, out).steps == 80
    assert "Resuming from step" in messages.text


def test_two_processes_train_one_model_with_one_writer(corpus, backbone, tmp_path):
    values = toy_config("encoder", corpus, backbone, per_device_train_batch_size=2, max_steps=12, save_steps=5)
    values |= {"dropout": 0.0, "head_learning_rate": 0.02}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(values))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    command = [*torchrun, f"--master-port={port}", SCRIPT, tmp_path / "config.yaml", "--out", tmp_path / "model"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Saved in") == done.stdout.count("Recall rose") == 1
    report = load_report(tmp_path / "model")
    assert "in 2 processes" in report.hardware
    assert report.details["epochs"] == 3  # the two share out each epoch's 16 abstracts
    assert report.scores["accuracy"] > 0.6


def test_a_finished_run_is_kept_until_its_data_changes(backbone, tmp_path):
    values = toy_config("bilstm", write_corpus(tmp_path / "toy", train=toy_abstracts(4)), backbone, max_steps=1)
    first, written = train(values, tmp_path / "model"), (tmp_path / "model" / "config.json").stat().st_mtime_ns
    assert first.scores == {}
    assert train(values, tmp_path / "model").key == first.key
    assert (tmp_path / "model" / "config.json").stat().st_mtime_ns == written
    write_corpus(tmp_path / "toy", train=toy_abstracts(5))
    assert train(values, tmp_path / "model").trained_on == "5 abstracts"


@pytest.mark.parametrize(("limit", "steps"), [(3, 3), (100, 6)])
def test_the_step_limit_only_shortens_a_run(corpus, backbone, tmp_path, limit, steps):
    values = toy_config("encoder", corpus, backbone, max_steps=-1, num_train_epochs=1)
    assert train(values | {"step_limit": limit, "frozen_layers": 1}, tmp_path / "model").steps == steps
    before, after = weights(backbone), weights(tmp_path / "model")
    for layer, frozen in ((0, True), (1, False)):
        name = f"encoder.layer.{layer}.output.dense.weight"
        assert torch.equal(before[name], after[f"encoder.{name}"]) == frozen


def test_confidence_is_calibrated_on_the_validation_split(backbone, tmp_path):
    noisy = [replace(a, labels=a.labels[::-1]) if i % 2 else a for i, a in enumerate(toy_abstracts(8, 1))]
    corpus = write_corpus(tmp_path / "toy", train=toy_abstracts(16), dev=noisy)
    report = train(toy_config("bilstm", corpus, backbone), tmp_path / "model")
    assert report.details["temperature"] > 1.2
    assert best_temperature(load_recogniser(tmp_path / "model"), noisy) == pytest.approx(1, abs=0.05)
    assert report.split == "validation"
    assert "calibration_error" not in report.scores


def test_a_model_trained_in_bf16_is_scored_as_its_users_load_it(corpus, backbone, tmp_path):
    report = train(toy_config("encoder", corpus, backbone, bf16=True, max_steps=5), tmp_path / "model")
    loaded = score_model(load_recogniser(tmp_path / "model"), toy_abstracts(4, 2))
    assert report.scores == pytest.approx({name: loaded[name] for name in report.scores}, abs=1e-6)


def test_the_card_has_the_scores_the_baseline_and_no_path(trained, corpus):
    card, report = ModelCard.load(trained / "hsln" / "README.md"), load_report(trained / "hsln")
    assert {result.metric_type: result.metric_value for result in card.data.eval_results} == pytest.approx(
        report.scores, abs=1e-4
    )
    assert "baseline: position only" in card.text
    assert report.baseline_scores["weighted_f1"] == report.details["test"]["position_only"]["weighted_f1"]
    assert str(corpus) not in card.content


def test_word_vectors_are_named_without_their_path_and_new_ones_train_again(corpus, tmp_path):
    values, file = toy_config("bilstm", corpus, None, max_steps=1), tmp_path / "vectors.txt"
    values["recurrent"] = values["recurrent"] | {"word_vectors": str(file), "embedding_size": 2}
    word, keys = toy_abstracts(1)[0].sentences[0].split()[0], []
    for vector in ("0.1 0.2", "0.3 0.4"):
        file.write_text(f"{word} {vector}\n")
        keys.append(train(values, tmp_path / "model").key)
    assert keys[0] != keys[1]
    assert "word_vectors: vectors.txt" in (tmp_path / "model" / "README.md").read_text()


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("csabstruct", {"BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "OTHER"}),
        ("nicta_piboso", {"BACKGROUND", "POPULATION", "INTERVENTION", "OUTCOME", "STUDY DESIGN", "OTHER"}),
        ("biorc800", {"BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS", "OTHER"}),
        ("pubmed20k_subset", {"BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS"}),
    ],
)
def test_other_corpora_train_with_their_own_labels(real_data, tmp_path, name, labels):
    limits = {"max_train_abstracts": 100, "max_validation_abstracts": 3, "max_test_abstracts": 3}
    report = train(toy_config("hsln", real_data / "moves" / name, None, max_steps=1) | limits, tmp_path / "model")
    assert set(load_recogniser(tmp_path / "model").labels) == labels
    assert report.details["test"]["abstracts"] == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"backbone": None}, "bert needs a backbone"),
        ({"architecture": "hsln"}, "hsln has no setting backbone"),
        ({"max_lenght": 5}, "max_lenght: unknown"),
        ({"max_length": 65}, "at most 64 tokens"),
        ({"frozen_layers": 3}, "the backbone has 2 layers"),
        ({"backbone": "/no/such/folder"}, "cannot load this backbone"),
        ({"trainer": {"learning_rate": 1e30, "logging_steps": 1}}, "the loss is not finite"),
    ],
)
def test_a_wrong_config_gets_a_message_and_no_model(corpus, backbone, tmp_path, changes, message):
    with pytest.raises(SciReadError, match=message):
        train(toy_config("bert", corpus, backbone) | changes, tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_each_model_has_a_full_config_and_a_bounded_one(architecture):
    full, small = (MovesConfig.parse(load_config(f"moves-{architecture}{size}")) for size in ("", "-small"))
    assert full.architecture == small.architecture == architecture
    assert None not in (small.step_limit, small.max_validation_abstracts, small.max_test_abstracts)
