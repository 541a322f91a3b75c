import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from toy_moves import ARCHITECTURES, toy_abstracts

from sciread import MoveLabeler
from sciread.errors import InputError
from sciread.models.report import load_report
from sciread.moves.neural import load_recogniser
from sciread.moves.neural.batches import collate
from sciread.records import MOVES

each_architecture = pytest.mark.parametrize("architecture", ARCHITECTURES)


@each_architecture
def test_a_saved_model_has_learnt_and_loads_through_the_labeller(trained, architecture):
    abstracts = toy_abstracts(6, seed=7)
    labeler = MoveLabeler.from_pretrained(trained / architecture)
    given = [item.move for items in labeler.label([a.sentences for a in abstracts]) for item in items]
    assert labeler.labels == MOVES
    assert np.mean(np.array(given) == [label for a in abstracts for label in a.labels]) > 0.75
    assert load_report(trained / architecture).scores["weighted_f1"] > 0.75
    assert {path.suffix for path in (trained / architecture).iterdir()} <= {"", ".json", ".md", ".py", ".safetensors"}


@each_architecture
def test_padding_and_batch_order_change_no_prediction(trained, architecture):
    recogniser = load_recogniser(trained / architecture)
    recogniser.model.config.move_temperature = 8.0  # away from 0 and 1, where differences would hide
    abstracts = [a.sentences for a in toy_abstracts(4, seed=8, ordered=False)]
    abstracts += [["cats"], [], ["", "β ± \u200b", "found " * 99], abstracts[0] * 3]
    together, backwards = recogniser.probabilities(abstracts), recogniser.probabilities(abstracts[::-1])[::-1]
    for sentences, first, second in zip(abstracts, together, backwards, strict=True):
        [alone] = recogniser.probabilities([sentences])
        assert alone.shape == (len(sentences), 5)
        np.testing.assert_allclose(first, alone, atol=1e-5, equal_nan=False)
        np.testing.assert_allclose(second, alone, atol=1e-5)


@each_architecture
def test_a_very_long_abstract_loses_no_sentence(trained, architecture):
    sentences, places = ["measured cats ."] * 150, [0, 75, 149]
    changed = ["suggests cats ." if place in places else text for place, text in enumerate(sentences)]
    before, after = load_recogniser(trained / architecture).probabilities([sentences, changed])
    assert len(before) == len(after) == 150
    np.testing.assert_allclose(after.sum(1), 1, atol=1e-5)
    odds = [rows[places, MOVES.index("CONCLUSIONS")] / rows[places, MOVES.index("METHODS")] for rows in (before, after)]
    assert (odds[1] > 1.2 * odds[0]).all()


@pytest.mark.parametrize("architecture", ["bilstm", "bert", "msmbert"])
def test_training_and_prediction_build_the_same_inputs(trained, architecture):
    recogniser, sentences = load_recogniser(trained / architecture), toy_abstracts(1)[0].sentences
    assert [recogniser.sentence_example(sentences, n) for n in range(len(sentences))] == recogniser.examples(sentences)


def test_the_encoders_windows_hold_every_token_once(trained):
    recogniser, sentences = load_recogniser(trained / "encoder"), toy_abstracts(1)[0].sentences * 4
    [example] = recogniser.examples(sentences)
    tokens, owners = (np.concatenate(example[name]) for name in ("input_ids", "sentence_ids"))
    assert len(example["input_ids"]) > 3
    assert max(map(len, example["input_ids"])) <= 24
    for number, sentence in enumerate(sentences, 1):
        assert recogniser.tokenizer.convert_ids_to_tokens(tokens[owners == number].tolist()) == [
            *sentence.split(),
            "[SEP]",
        ]


def test_each_cards_code_runs_without_sciread_and_agrees_with_it(trained, tmp_path):
    script = "import json, sys\nsys.modules['sciread'] = None\nfound = []\n"
    for architecture in ARCHITECTURES:
        code = re.search(r"```python\n(.*?)```", (trained / architecture / "README.md").read_text(), re.DOTALL)[1]
        script += code.replace("path/to/this/folder", str(trained / architecture))
        script += "found.append([sentences, probabilities.tolist()])\n"
    script = f"import os\nos.environ['HF_MODULES_CACHE'] = {str(tmp_path)!r}\n{script}print(json.dumps(found))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    for architecture, (sentences, rows) in zip(ARCHITECTURES, json.loads(done.stdout.splitlines()[-1]), strict=True):
        np.testing.assert_allclose(
            rows, load_recogniser(trained / architecture).probabilities([sentences])[0], atol=1e-5
        )


@pytest.mark.parametrize("architecture", ["hsln", "encoder"])
def test_sciread_runs_none_of_a_models_code(trained, tmp_path, architecture):
    folder = shutil.copytree(trained / architecture, tmp_path / "model")
    for file in folder.glob("*.py"):
        file.write_text("raise AssertionError('this was run')")
    assert load_recogniser(folder).labels == MOVES


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_batch_split_over_two_gpus_can_be_gathered(trained, architecture):
    """DataParallel cuts every input along its first dimension, and joins the parts' outputs again."""
    recogniser, sentences = load_recogniser(trained / architecture), toy_abstracts(1)[0].sentences
    examples = [recogniser.examples(own)[0] for own in (sentences * 4, sentences[:1])]
    batch = collate(examples, recogniser.model.config.pad_token_id)
    parts = [recogniser.model(**{name: rows.chunk(2)[part] for name, rows in batch.items()}) for part in (0, 1)]
    torch.testing.assert_close(torch.cat([part.logits for part in parts]), recogniser.model(**batch).logits)


def test_threads_may_share_a_recogniser(trained):
    recogniser = load_recogniser(trained / "msmbert")  # its inputs need the tokenizer both with and without a limit
    batches = [[abstract.sentences * 3] for abstract in toy_abstracts(24)]
    with ThreadPoolExecutor(6) as threads:
        for batch, found in zip(batches, threads.map(recogniser.probabilities, batches), strict=True):
            np.testing.assert_allclose(found[0], recogniser.probabilities(batch)[0], atol=1e-6)


def as_pickle(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def edit_config(folder, old, new):
    (folder / "config.json").write_text((folder / "config.json").read_text().replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (as_pickle, "damaged or incomplete"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "damaged or incomplete"),
        (lambda folder: (folder / "config.json").write_text("{"), "the file is damaged"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "no tokenizer.json"),
        (lambda folder: edit_config(folder, '"moves"', '"reading"'), "not a move model"),
        (lambda folder: edit_config(folder, '"format_version": 1', '"format_version": 2'), "needs a newer sciread"),
        (lambda folder: edit_config(folder, '"num_hidden_layers": 2', '"num_hidden_layers": 3'), "the weights lack"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(trained, tmp_path, damage, message):
    damage(shutil.copytree(trained / "bert", tmp_path / "model"))
    with pytest.raises(InputError, match=message):
        load_recogniser(tmp_path / "model")
