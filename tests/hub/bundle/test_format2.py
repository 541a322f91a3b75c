"""A bundle of format 2, made from the sample with tiny models, less its Space and its packaged models' weights."""

import shutil
from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from tiny_release import data_only_config

from sciread import MoveLabeler, Reader
from sciread.corpora.dataset import read_info, read_rows
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.corpora.scimrc.questions import load_questions
from sciread.evaluation.evaluate import evaluate_model
from sciread.hub.bundle.manifest import verify_bundle
from sciread.models.report import load_report


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "fixtures" / "format2" / "bundle.tar.xz", tmp_path)
    return tmp_path / "bundle"


@pytest.mark.parametrize("name", ["moves-hsln", "moves-msmbert", "reader-t5", "reader-led"])
def test_its_models_score_what_they_scored(old, name):
    report = load_report(old / "models" / name)
    scores = evaluate_model(str(old / "models" / name), old / "datasets" / ("rcmr" if "moves" in name else "scimrc"))
    assert scores.card.estimates[report.headline].scores == [pytest.approx(report.scores[report.headline])]


def test_it_is_published_under_todays_cards_and_used_from_the_hub(old, cli, hub):
    assert "model-index" in (old / "models/sciread-reader/README.md").read_text()
    assert cli("publish", old, "--namespace", "ns", "--allow-synthetic", "--smoke-tests").code == 0
    cards = {name: ModelCard.load(name) for kind, name in hub.repos if kind == "model"}
    assert len(cards) == 6
    assert all(card.data.license and not card.data.eval_results for card in cards.values())
    assert cards["ns/sciread-reader"].text.count("non-commercial") == 2
    question = load_questions("ns/scimrc", "test", "expert").questions[0]
    assert Reader.from_pretrained("ns/reader-t5").ask(question.paper, question.text, "expert").evidence
    abstract = load_moves("ns/rcmr", "test").abstracts[0]
    assert len(MoveLabeler.from_pretrained("ns/moves-hsln").label([abstract.sentences])[0]) == len(abstract.labels)


def test_one_of_its_models_is_pushed_with_a_licence_and_its_owners_edits(old, hub):
    with (old / "models/moves-hsln/README.md").open("a") as card:
        card.write("\nAsk our lab first.\n")
    MoveLabeler.from_pretrained(old / "models/moves-hsln").push_to_hub("ns/mine")
    card = ModelCard.load("ns/mine")
    assert (card.data.license, card.data.eval_results) == ("cc-by-4.0", None)
    assert "Ask our lab first." in card.text


def test_a_release_over_it_keeps_its_splits_and_its_models_unless_told(old, cli, tmp_path):
    def splits(bundle):
        return {
            (name, split): sorted(row[column] for row in read_rows(bundle / "datasets" / name, split))
            for name, column in (("rcmr", "pmid"), ("scimrc", "question_id"))
            for split in next(iter(read_info(bundle / "datasets" / name).configs.values()))
        }

    before, manifest = splits(old), verify_bundle(old)
    assert "models/moves-hsln as made by a config of its own" in cli("release", "--out", old).err
    assert "lose models/moves-hsln, " in cli("release", "--out", old, "--config", data_only_config(tmp_path)).err
    assert verify_bundle(old) == manifest
    assert cli("release", "--out", old, "--config", data_only_config(tmp_path), "--overwrite").code == 0
    assert verify_bundle(old).folders("models") == ["sciread-labeler", "sciread-reader"]
    assert splits(old) == before
    assert cli("release", "--out", tmp_path / "fresh", "--config", data_only_config(tmp_path)).code == 0
    assert splits(tmp_path / "fresh") != before
