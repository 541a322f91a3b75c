"""A default reader stored in format version 1: it must always load and answer as it did."""

import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from sciread import InputError, Paper, Reader, Section
from sciread.readers.generative.engines import Draft
from sciread.readers.generative.reader import GenerativeReader
from sciread.readers.generative.weights import Weights

STORED = Path(__file__).parents[2] / "fixtures" / "format1" / "reader"
NOTES = ["We thank the library .", "Samples were stained with indigo .", "Earlier work was slow ."]
RESULT = "Plots were weighed at harvest. Barley yield rose by 4.1 ± 0.3 kg (p < 0.05). Oats did not change."


@pytest.fixture
def stored(tmp_path, shared_folder, monkeypatch):
    monkeypatch.setenv("SCIREAD_CACHE", str(shared_folder / "format1-cache"))
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "reader"))  # it names its networks by relative paths
    return tmp_path / "reader"


def test_it_answers_as_it_did_and_can_be_saved_again(stored, tmp_path):
    reader, paper = Reader.from_pretrained(stored), Paper(sections=[Section("Notes", NOTES)])
    reader.save_pretrained(tmp_path / "copy")
    for one in (reader, Reader.from_pretrained(tmp_path / "copy")):
        answers = one.ask_all(paper, ["Which dye?", "Is there a dye?", "Who paid?"])
        assert [answer.text for answer in answers] == ["indigo", "Yes", "Unanswerable"]
        assert (answers[0].cited, answers[0].confidence, one.writes_freely) == ([NOTES[1]], None, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("weights.safetensors", "cut", "missing or damaged"),
        ("sciread_reader.json", "{", "damaged"),
        ("sciread_reader.json", json.dumps({"format_version": 99}), "needs a newer sciread"),
        ("sciread_reader.json", json.dumps({"format_version": 1}), "do not belong"),
        ("adapter_model.safetensors", "cut", "adapter is damaged"),
        ("adapter_model.safetensors", None, "has no adapter_model"),
        ("sciread_reader.json", None, "not a reader"),
    ],
)
def test_a_damaged_one_is_named(stored, name, content, cause):
    (stored / name).write_text(content) if content else (stored / name).unlink()
    with pytest.raises(InputError, match=cause):
        Reader.from_pretrained(stored)


@dataclass
class Dictated:
    """Both networks, with a generator whose words the test dictates."""

    text: str
    confidence: float = 0.0

    def read(self, question, passages):
        return np.zeros((len(passages), len(Weights.load(STORED).arrays["second_stage"]) - 1))

    def write(self, prompt):
        return Draft(self.text, self.confidence)


@pytest.mark.parametrize(
    ("networks", "text"),
    [
        (Dictated("4.1 <unk> 0.3 kg (p <unk> 0.05)"), "4.1 ± 0.3 kg (p < 0.05)"),
        (Dictated("yield", confidence=-50), "Barley yield rose by 4.1 ± 0.3 kg (p < 0.05)."),
        (Dictated("Barley, yield, Barley, yield,"), "Barley, yield"),
    ],
)
def test_what_it_writes_is_mended_from_the_paper(networks, text):
    weights = Weights.load(STORED)
    reader = GenerativeReader(replace(weights, settings=replace(weights.settings, refuse_above=1)), networks, networks)
    answer = reader.ask(Paper(sections=[Section("Results", [RESULT], [3])]), "By how much did barley yield rise?")
    assert answer.text == text
    assert (answer.evidence[0].highlight[:12], answer.evidence[0].page) == ("Barley yield", 3)
