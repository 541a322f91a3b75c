"""Which reader a name stands for, and the readers that earlier versions stored."""

import json
import shutil
from pathlib import Path

import pytest

from sciread import InputError, Paper, Reader
from sciread.readers.registry import PACKAGED, ReaderSource

FORMAT2 = Path(__file__).parents[1] / "fixtures" / "format2" / "reader"


def test_no_name_stands_for_two_readers_unless_the_variable_names_another(monkeypatch):
    assert [ReaderSource.find(name).kind for name in (None, "default", "fast")] == ["fast"] * 3
    monkeypatch.delenv("SCIREAD_READER")
    sources = [ReaderSource.find(name) for name in (None, "default", "fast")]
    assert [(one.name, one.kind) for one in sources] == [("default", "paired")] * 2 + [("fast", "fast")]
    assert sources[0].key == sources[1].key != sources[2].key


def test_a_saved_default_reader_holds_its_own_fast_reader(tmp_path):
    ReaderSource.find(PACKAGED["default"]).copy_into(tmp_path)
    assert [ReaderSource.find(folder).kind for folder in (tmp_path, tmp_path / "fast")] == ["paired", "fast"]


def test_a_reader_of_the_second_format_answers_as_it_did(tmp_path):
    # It was saved with the same weights as the packaged reader has, which are too large to keep twice.
    shutil.copy(FORMAT2 / "config.json", tmp_path)
    shutil.copy(PACKAGED["fast"] / "model.safetensors", tmp_path)
    stored = json.loads((FORMAT2 / "answers.json").read_text(encoding="utf-8"))
    answers = Reader.from_pretrained(tmp_path).ask_all(Paper(abstract=stored["abstract"]), list(stored["answers"]))
    expected = [[text, pytest.approx(confidence, abs=0.05)] for text, confidence in stored["answers"].values()]
    assert [[answer.text, answer.confidence] for answer in answers] == expected


def test_an_unknown_kind_is_named(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"sciread": {"task": "reading", "kind": "os"}}))
    with pytest.raises(InputError, match="'os' needs a newer sciread"):
        Reader.from_pretrained(tmp_path)
