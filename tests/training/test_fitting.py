"""The whole training, on tiny random networks that go through the real conversion and engine."""

import json
import shutil
from random import Random

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import (
    BertForQuestionAnswering,
    BertForSequenceClassification,
    PreTrainedTokenizerFast,
    RobertaForSequenceClassification,
)

from fast_reader import pipeline, reading
from fast_reader.examples.example import Example, Study
from fast_reader.pipeline import Steps, fit_reader
from sciread import InputError, Paper, Reader, Section
from sciread.models.folder import ModelFolder
from sciread.readers.fast.polar import RELATIONS
from sciread.readers.fast.weights import FEATURE_MODEL, Settings, Weights
from sciread.readers.ranking.pieces import Document, passages_of

FACT = "Samples were stained with indigo ."
OTHERS = ["Samples were dried .", "Earlier work was slow .", "We thank the library ."]
WORDS = ["<pad>", "</s>", "<unk>", *dict.fromkeys(f"{FACT} {' '.join(OTHERS)} dye? paid? bleach? blue red".split())]
STEPS = Steps(retriever=10, reranker=3, reader=120)


def save(kind, folder, **config):
    core = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    core.post_processor = processors.TemplateProcessing("</s> $A </s>", "</s> $A </s> $B:1 </s>:1", [("</s>", 1)])
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>")
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 8, "intermediate_size": 16}
    torch.manual_seed(0)
    kind(kind.config_class(vocab_size=len(WORDS), initializer_range=0.1, **sizes, **config)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("networks")
    ranker = save(BertForSequenceClassification, folder / "ranker", num_labels=1)
    labels = {"id2label": dict(enumerate(RELATIONS)), "label2id": {name: at for at, name in enumerate(RELATIONS)}}
    judge = save(RobertaForSequenceClassification, folder / "judge", **labels)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCIREAD_CACHE", str(folder / "cache"))
        patch.setattr(reading, "RATE", 0.006)
        yield Settings(ranker, ranker, save(BertForQuestionAnswering, folder / "reader"), judge)


def paper(number):
    return Paper(sections=[Section("Notes", Random(number).sample([FACT, *OTHERS * 4], 13))])


def study(number):
    made = Study(str(number), Document(passages_of(paper(number))))
    fact, dye = (made.find(text, made.whole_passages()) for text in (FACT, "indigo"))
    made.examples = [
        Example("qasper", "Which dye?", ["indigo"], [dye], fact),
        Example("qasper", "Do they bleach?", ["No"], [], fact, "No"),
        Example("qasper", "Who paid?", ["Unanswerable"], absent=True),
        Example(
            "effects", "Which colour?", ["blue"], [], fact, "blue", tuple(Random(number).sample(["blue", "red"], 2))
        ),
    ]
    return made


@pytest.fixture(scope="module")
def fitted(settings, tmp_path_factory):
    out = tmp_path_factory.mktemp("fitted") / "reader"
    fit_reader([study(number) for number in range(40)], out, settings, STEPS)
    return out


def test_it_learns_to_quote_to_deny_to_refuse_and_to_choose(fitted):
    reader = Reader.from_pretrained(fitted)
    answers = reader.ask_all(paper(99), ["Which dye?", "Do they bleach?", "Who paid?"])
    assert [answer.text for answer in answers] == ["indigo", "No", "Unanswerable"]
    assert answers[0].cited == [FACT]
    assert all(answer.confidence > 0.4 for answer in answers)
    assert reader.ask(paper(99), "Which colour?", choices=["red", "blue"]).text == "blue"


def test_the_card_counts_what_it_learnt_from(fitted):
    assert "160 training questions on 40 papers" in (fitted / "README.md").read_text(encoding="utf-8")
    assert len((fitted / "seen.txt").read_text().split()) == 40


def test_a_second_run_trains_nothing_again(settings, fitted, monkeypatch):
    before = (fitted / "model.safetensors").read_bytes()
    monkeypatch.setattr(pipeline, "adapted", None)
    monkeypatch.setattr(pipeline, "sheets_of", None)
    fit_reader([study(number) for number in range(40)], fitted, settings, STEPS)
    assert (fitted / "model.safetensors").read_bytes() == before


def test_training_goes_on_from_an_earlier_reader(fitted, tmp_path):
    folder = ModelFolder.open(fitted, "reading")
    fit_reader([study(number) for number in range(5, 45)], tmp_path / "more", Settings(), Steps(0, 2, 0), folder)
    continued = ModelFolder.open(tmp_path / "more", "reading")
    assert continued.seen() == set(map(str, range(45)))
    start, more = Weights.load(folder), Weights.load(continued)
    for name, is_same in {"retriever": True, "reranker": False, "reader": True}.items():
        assert all(np.array_equal(one, more.tensors[name][key]) for key, one in start.tensors[name].items()) == is_same
    assert Reader.from_pretrained(tmp_path / "more").ask(paper(99), "Which dye?").text == "indigo"


def test_the_feature_model_alone_finds_the_place(fitted):
    weights = Weights.load(ModelFolder.open(fitted, "reading"))
    for name in ("retriever", "reranker"):
        weights.tensors[name]["head.weight"] = 0 * weights.tensors[name]["head.weight"]
    ranker = weights.ranker()
    ranking = ranker.rank(ranker.index(paper(99)), "Which dye?")
    assert ranking.document.text(ranking.document.pieces[ranking.order[0]]) == FACT


def test_a_reader_of_the_first_format_still_answers(fitted, tmp_path):
    weights = Weights.load(ModelFolder.open(fitted, "reading"))
    Weights(weights.settings, weights.tensors | {FEATURE_MODEL: {}}).save(tmp_path)
    stored = json.loads((tmp_path / "config.json").read_text())["sciread"]
    # That format had weights for fewer features.
    sizes = {"quote": 12, "choice": 5, "yes or no": 5, "refusal": 7}
    stored["confidence"] = {
        form: [0.0] * (size - 1) + [-3.0 if form == "refusal" else 1.0] for form, size in sizes.items()
    }
    stored |= {"format_version": 1, "kind": "extractive", "traits": stored.pop("features"), "yes": [0.0, 0.0, -1.0]}
    (tmp_path / "config.json").write_text(json.dumps({"sciread": stored}))
    answers = Reader.from_pretrained(tmp_path).ask_all(paper(99), ["Which dye?", "Do they bleach?"])
    assert [answer.text for answer in answers] == ["indigo", "No"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", "cut", "missing or damaged"),
        (
            "config.json",
            json.dumps({"sciread": {"task": "reading", "kind": "extractive", "format_version": 99}}),
            "newer",
        ),
    ],
)
def test_a_damaged_reader_is_named(fitted, tmp_path, name, content, cause):
    copy = shutil.copytree(fitted, tmp_path / "copy")
    (copy / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        Reader.from_pretrained(copy)
