import json
import runpy
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import pytest
import torch

from light_labeler.examples import from_citation, from_labelled, from_paper
from light_labeler.network import Hyperparameters, Network, Vocabulary, _bags, fit_model
from light_labeler.recipe import gather
from sciread import MoveLabeler
from sciread.citations.pubmed import read_citations
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.models.folder import ModelFolder
from sciread.records import MOVES, AbstractSection, Citation, LabelledAbstract, Paper, Section

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "src/sciread/corpora/sample/pubmed.xml"
BEES = LabelledAbstract("10000001", ["Bees sleep.", "To see why.", "We looked.", "Ten slept.", "So it is."], [*MOVES])


def citation(pmid="1", **sections):
    return Citation(pmid, "", tuple(AbstractSection(text, label) for label, text in sections.items()))


def accepted(example):
    return ["".join(move[0] for move in compress(MOVES, row)) for row in example.targets]


def test_headings_are_trusted_only_as_far_as_they_go():
    example = from_citation(
        citation(
            BACKGROUND="Bees sleep. Here we ask why. It matters.",
            RESULTS="Ten slept.",
            CONCLUSIONS="So it is.",
            FUNDING="None was had.",
        )
    )
    assert accepted(example) == ["B", "O", "BO", "MR", "C"]
    assert accepted(from_citation(citation(UNLABELLED=" ".join(BEES.sentences)))) == ["BOMRC"] * 5


def test_held_out_abstracts_stay_out_by_pmid_and_by_text():
    citations = [
        citation(BEES.id, UNLABELLED="It was revised. It has new words. It has three sentences."),
        citation("10000002", UNLABELLED=" ".join(BEES.sentences).replace("Ten", "TEN")),
        citation("10000003", UNLABELLED="Ants work. We looked. They do."),
        citation("10000004", UNLABELLED="Ants work. We looked. They do."),
    ]
    assert [example.id for example in gather(map(from_citation, citations), [BEES])] == ["10000003"]


def test_a_paper_that_shares_a_long_sentence_with_a_held_out_abstract_loses_that_part():
    shared = "Honeybees that are kept from sleeping dance less precisely, and their followers then find fewer flowers."
    sections = [
        Section("Introduction", [f"Bees sleep BIBREF1. {shared} We ask why."]),
        Section("Methods", ["We looked. We counted. We left."]),
        Section("Conclusion", ["Bees sleep BIBREF1, BIBREF2. Ants do not. So it is."]),
    ]
    kept = gather(from_paper(Paper(sections=sections)), [LabelledAbstract("", ["Other words.", shared.upper()], [])])
    assert [example.sentences for example in kept] == [["Bees sleep .", "Ants do not.", "So it is."]]


def test_numpy_computes_what_torch_trained():
    torch.manual_seed(0)
    vocabulary = Vocabulary([from_labelled(BEES, "strict")], 100)
    network = Network(len(vocabulary.buckets) + 1, Hyperparameters()).eval()
    torch.nn.init.normal_(network.embedding.weight[1:])
    abstracts = [BEES.sentences[:2], [*BEES.sentences, "Words never seen."], BEES.sentences[3:4]]
    bags = _bags(network, [vocabulary.rows(s) for a in abstracts for s in a], 0, np.random.default_rng(0))
    expected = network(bags, np.array([2, 6, 1])).detach().numpy()
    assert network.export(vocabulary.buckets).logits(abstracts) == pytest.approx(expected, abs=0.02)


def test_training_learns_words_and_repeats_exactly():
    backwards = replace(BEES, sentences=BEES.sentences[::-1], labels=BEES.labels[::-1])
    examples, fit = (
        [from_labelled(BEES, "strict"), from_labelled(backwards, "strict")] * 20,
        Hyperparameters(epochs=6, batch=16),
    )
    first, second = (fit_model(examples, fit, Vocabulary(examples, 100)) for _ in range(2))
    assert first.logits([BEES.sentences, backwards.sentences]).argmax(axis=1).tolist() == [0, 1, 2, 3, 4, 4, 3, 2, 1, 0]
    assert all(np.array_equal(first.weights[name], second.weights[name]) for name in first.weights)


def test_the_command_writes_a_model_whose_card_counts_what_it_learnt_from(tmp_path):
    build_rcmr([SAMPLE], tmp_path / "rcmr")
    strict = load_moves(tmp_path / "rcmr", "train").abstracts
    for name, abstract in (("cs", BEES), ("unseen", strict[0])):
        (tmp_path / name).mkdir()
        row = {"sentences": abstract.sentences, "labels": abstract.labels}
        (tmp_path / name / "train.jsonl").write_text(json.dumps(row))
    (tmp_path / "samd").mkdir()
    rows = [{"sentences": [f"We study {name}.", "It works."], "labels": ["PUR", "CLN"]} for name in ("ants", "moths")]
    (tmp_path / "samd/train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = runpy.run_path(str(ROOT / "training/train_default_labeler.py"))["command"]
    command([str(SAMPLE)], tmp_path / "cs", [tmp_path / "unseen"], tmp_path / "model", samd=tmp_path / "samd")
    card = " ".join((tmp_path / "model/README.md").read_text().split())
    assert f"(train split) | {len(strict) - 1} | NLM" in card
    assert "RAAMove | 1 |" in card and "CC BY 4.0" in card and "QASPER" not in card
    assert "pubmed.xml" in card and "a tenth of SAMD; unseen;" in card
    seen = ModelFolder.open(tmp_path / "model", "moves").seen()
    assert strict[1].id in seen and strict[0].id not in seen
    assert any(MoveLabeler.from_pretrained(tmp_path / "model").label(read_citations(SAMPLE)))
