"""The engines that run the public models."""

import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers

from sciread.readers.networks.adapted import has_gpu
from sciread.readers.networks.t5 import T5, converted_t5
from sciread.readers.networks.with_torch import load_t5, torch_search
from sciread.runtime.repositories import local_folder

TINY_T5 = Path(__file__).parents[1] / "fixtures" / "format1" / "reader" / "t5"


@pytest.mark.parametrize("has_driver", [True, False])
def test_a_gpu_is_found_where_ctranslate2_was_built_without_cuda(monkeypatch, has_driver):
    monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: 0)
    monkeypatch.setattr("shutil.which", lambda _: has_driver)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert has_gpu() == has_driver


def test_both_engines_give_the_same_reply_and_an_upgrade_converts_nothing_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SCIREAD_CACHE", str(tmp_path / "cache"))
    base = str(shutil.copytree(TINY_T5, tmp_path / "t5"))
    int8 = T5.open(base)
    plain = T5(int8.tokenizer, partial(torch_search, load_t5(base)))
    ids = int8.tokenizer.encode("Which dye? Samples were stained with indigo .").ids
    (one, score), (other, same) = (model.search(ids, 3, 2)[0] for model in (int8, plain))
    assert (one, score) == (other, pytest.approx(same, abs=0.3))
    folder = converted_t5(base)
    monkeypatch.setattr("ctranslate2.__version__", "4.99.0")
    assert converted_t5(base) == folder


def test_options_that_start_alike_are_told_apart():
    words = ["1", "week", "weeks", "2", "no", "No"]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "1"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    replies = [([0, 1], 0.4), ([0], 0.2), ([4], 0.1), ([5, 1], 0.1), ([2], 0.1)]
    model = T5(tokenizer, lambda ids, count, length: [(one[:length], np.log(chance)) for one, chance in replies])
    assert model.choose("", ["1", "1 week", "2 weeks", "no"]) == pytest.approx([0.2, 0.4, 0, 0.2])


def test_a_large_download_is_announced_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: tmp_path)
    for cached in (None, "model.safetensors"):
        monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, cached=cached, **__: cached)
        local_folder("google/flan-t5-large", "model", ["model.safetensors"])
    [message] = caplog.messages
    assert "google/flan-t5-large (3.1 GB)" in message
