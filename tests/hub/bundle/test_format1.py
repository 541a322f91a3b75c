"""A bundle of format version 1, made from the sample with tiny models and without its Space, must always open."""

import json
import shutil
from pathlib import Path

import pytest

from sciread import MoveLabeler, Reader
from sciread.corpora.dataset import read_info, read_rows
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.corpora.scimrc.questions import load_questions
from sciread.hub.bundle.manifest import verify_bundle
from sciread.models.report import load_report

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format1"
STORED = json.loads((FIXTURES / "bundle_labels.json").read_text())


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format1")
    shutil.unpack_archive(FIXTURES / "bundle.tar.xz", folder)
    return folder / "bundle"


def test_the_bundle_verifies_and_can_be_published(old, cli):
    assert verify_bundle(old).format_version == 1
    result = cli("publish", old, "--namespace", "lab", "--dry-run")
    assert result.code == 0, result.err
    assert "lab/moves-hsln" in result.out


def test_every_row_is_read(old):
    for folder in old.glob("datasets/*"):
        for config, splits in read_info(folder).configs.items():
            assert {split: len(list(read_rows(folder, split, config))) for split in splits} == splits
    assert len(load_moves(old / "datasets/rcmr", "train").abstracts) == 26
    assert len(load_questions(old / "datasets/scimrc", "train").questions) == 31


@pytest.mark.parametrize("name", STORED["labels"])
def test_recognisers_give_the_labels_that_they_gave(old, name):
    labelled = MoveLabeler.from_pretrained(old / "models" / name).label([STORED["sentences"]])[0]
    expected = [(move, pytest.approx(confidence, abs=1e-3)) for move, confidence in STORED["labels"][name]]
    assert [(sentence.move, sentence.confidence) for sentence in labelled] == expected


@pytest.mark.parametrize("name", ["reader-t5", "reader-led"])
def test_readers_answer_from_every_perspective(old, name):
    reader = Reader.from_pretrained(old / "models" / name)
    question = load_questions(old / "datasets/scimrc", "test").questions[0]
    for perspective in (None, "expert"):
        evidence = reader.ask(question.paper, question.text, perspective).evidence
        assert evidence[0].text in [passage.text for passage in question.paper.passages()]
    assert "rouge_l" in load_report(old / "models" / name).scores
