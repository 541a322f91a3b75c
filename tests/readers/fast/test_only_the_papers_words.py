"""Whatever the networks put out, an answer is made of the paper's words. Here they put out noise."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

from sciread import Paper, Query, Section, Table
from sciread.readers.fast.reader import FastReader
from sciread.readers.fast.weights import FEATURE_MODEL, Weights
from sciread.readers.fast.window import OUTPUTS
from sciread.readers.networks.t5 import T5
from sciread.readers.paired.reader import PairedReader, load_settings
from sciread.readers.ranking.feature_model import FeatureModel
from sciread.readers.ranking.pieces import passages_of
from sciread.readers.ranking.ranker import Ranker
from sciread.records import PERSPECTIVES, VALUE_KINDS

WORDS = [
    "Kelp",
    "did",
    "not",
    "−2.5",
    "mg",
    "±",
    "(n",
    "=",
    "30)",
    "rose.",
    "So",
    "|",
    ":",
    "é",
    "漢",
    "😀",
    "\n",
    " ",
    "p<.05,",
]
texts = st.lists(st.sampled_from(WORDS), max_size=90).map(" ".join)
cells = st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join)
tables = st.builds(Table, cells, st.lists(st.lists(cells, max_size=4), max_size=4), st.integers(0, 2))
sections = st.builds(Section, cells, st.lists(texts, max_size=3))
papers = st.builds(Paper, cells, texts, st.lists(sections, max_size=3), tables=st.lists(tables, max_size=2))
queries = st.builds(
    Query,
    st.sampled_from(["What rose?", "Did kelp help?", "why " * 240]),
    st.sampled_from([None, *PERSPECTIVES]),
    st.sampled_from([(), (), (), ("up", "down"), tuple(f"choice {number}" for number in range(20))]),
    st.sampled_from([None, None, *VALUE_KINDS]),
)


class Noise:
    """A network that reads bytes, so that tokens fall inside characters too."""

    def __init__(self, outputs, seed=0):
        self.outputs, self.random = outputs, np.random.default_rng(seed)
        alphabet = ["<s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
        self.tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(alphabet)}, []))
        self.tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        self.tokenizer.post_processor = processors.RobertaProcessing(("<s>", 0), ("<s>", 0))

    def run(self, inputs):
        assert all(len(encoding) <= 512 for encoding in inputs)
        return [self.random.normal(0, 3, (len(encoding), self.outputs)) for encoding in inputs]


@pytest.fixture(scope="module")
def weights():
    return Weights.packaged()


def babbling(seed):
    """A large model whose replies are runs of its prompt, some of them with a piece left out."""
    noise = Noise(1, seed)
    noise.tokenizer.decoder = decoders.ByteLevel()

    def search(ids, count, length):
        starts = noise.random.integers(len(ids), size=count)
        return [(ids[at : at + length][: noise.random.integers(30)][:: 1 + (at % 4 == 0)], -2.0) for at in starts]

    return T5(noise.tokenizer, search)


@pytest.mark.parametrize("is_paired", [False, True])
@given(papers, queries, st.integers(0, 1000))
def test_every_answer_is_quoted_or_is_a_verdict(weights, is_paired, paper, query, seed):
    ranker = Ranker(Noise(96, seed), Noise(1, seed), FeatureModel(weights.tensors[FEATURE_MODEL]))
    relations = np.random.default_rng(seed).normal(0, 3, 3)
    reader = FastReader(ranker, Noise(OUTPUTS, seed), lambda *_: relations, weights.settings)
    reader = PairedReader(reader, babbling(seed), load_settings()) if is_paired else reader
    [given_answer] = reader.ask_all(paper, [query])
    passages = [passage.text for passage in passages_of(paper)]
    for answer in [given_answer, *given_answer.alternatives]:
        assert 0 <= answer.confidence <= 1
        assert answer.evidence or not answer.answerable
        for evidence in answer.evidence:
            assert evidence.text in passages
            assert evidence.text[evidence.start :].startswith(evidence.highlight)
        if query.choices:
            assert answer.text in query.choices
        elif not answer.answerable:
            assert answer.text == "Unanswerable"
        elif answer.text in ("Yes", "No"):
            assert query.kind == "yes_no" or query.text.startswith("Did")
        else:
            parts = answer.text.split("; ")
            assert parts == [evidence.highlight for evidence in answer.evidence[: len(parts)]]
            assert all(part.strip() for part in parts)
            assert query.kind != "yes_no"


def test_a_paper_is_encoded_once_until_it_is_edited():
    ranker, paper = Ranker(Noise(4), Noise(1)), Paper("Kelp", "Yield rose.")
    assert ranker.index(paper) is (index := ranker.index(paper))
    paper.captions.append("Table 1: Rainfall.")
    assert len(ranker.index(paper).document.pieces) == len(index.document.pieces) + 1
