"""The built-in releases from end to end, with tiny stand-ins under their backbones' names and two steps each."""

import pytest
import yaml
from huggingface_hub import ModelCard
from pubmed_files import article, document
from question_files import write_lines
from tiny_readers import LED, word_tokenizer
from tiny_release import T5, experience_papers, tiny_bert

from sciread.corpora.dataset import read_info
from sciread.hub.bundle.config import load_release_config
from sciread.models.config import load_config
from sciread.models.folder import ModelFolder
from sciread.models.report import load_report
from sciread.readers.seq2seq.backbones import random_network

PLACES = {"max_encoder_position_embeddings": 2048, "max_decoder_position_embeddings": 260}
READERS = {"google-t5/t5-base": T5, "google/flan-t5-small": T5, "allenai/led-base-16384": LED | PLACES}


@pytest.fixture
def run(tmp_path, monkeypatch, cli):
    """A folder with a backbone's name is taken before the Hub's model. The ranker keeps its real networks."""
    monkeypatch.chdir(tmp_path)
    for name, architecture in READERS.items():
        word_tokenizer().save_pretrained(name)
        random_network(architecture, word_tokenizer()).save_pretrained(name)
    tiny_bert(tmp_path / "google-bert/bert-base-uncased", positions=512, layers=2)
    # Training tells abstracts apart by their letters.
    topics = {pmid: "".join(chr(97 + int(digit)) for digit in str(pmid)) for pmid in range(1000, 1200)}
    (tmp_path / "pubmed.xml").write_text(document(*(article(pmid, topic=own) for pmid, own in topics.items())))
    write_lines(tmp_path / "qasper.jsonl", experience_papers(12))

    def run(name, *inputs):
        values, (_, models) = load_config(name) | {"packaged": {"questions": 0}}, load_release_config(name)
        for model, given in values["models"].items():
            given = values["models"][model] = {"config": given} if isinstance(given, str) else given
            given["set"] = given.get("set", {}) | {"trainer.max_steps": 2}
            if "MiniLM" in models[model].get("backbone", ""):
                given["set"]["backbone"] = "google-bert/bert-base-uncased"
        (tmp_path / "short.yaml").write_text(yaml.safe_dump(values))
        result = cli("release", *inputs, "--config", "short.yaml")
        assert result.code == 0, result.err
        reports = {model: load_report(f"bundle/models/{model}") for model in models}
        assert all(report.scores and report.steps in (2, 4) for report in reports.values())
        return {model: report.name for model, report in reports.items()}

    return run


ALL = ("--pubmed", "pubmed.xml", "--scimrc", "qasper.jsonl", "--perspectives-from", "experience")


def test_the_papers_release(run):
    pytest.importorskip("scispacy")
    names = run("release-paper", *ALL)
    assert len(names) == 8
    assert [names[f"reader-{kind}"] for kind in ("t5", "led")] == ["PerT5 reader", "PerLED reader"]
    assert read_info("bundle/datasets/rcmr").configs["rcmr"]["train"] > 190


def test_the_default_release_routes_a_reader_of_evidence_and_has_no_random_weights(run):
    names = run("release", *ALL)
    assert [name for model, name in names.items() if "reader" in model] == ["PerT5 reader", "LongT5-BSE reader"]
    assert ModelFolder.open("bundle/models/reader-t5", "reading").settings(dict, 2)["context"] == "evidence"
    card = ModelCard.load("bundle/models/reader-t5/README.md")
    assert {result.dataset_name for result in card.data.eval_results} == {"QASPER by experience"}
    assert "MS MARCO" in card.text
    assert not [model for model in names if "random" in (load_report(f"bundle/models/{model}").smoke_test or "")]


@pytest.mark.parametrize("name", ["moves-bert", "moves-msmbert", "moves-bilstm", "moves-hsln"])
def test_the_default_release_trains_the_papers_recognisers_as_exp1_does(name):
    assert load_release_config(None)[1][name].items() <= load_config(f"{name}-small").items()
