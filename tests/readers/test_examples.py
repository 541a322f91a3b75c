import zlib

import numpy as np
import pytest

from sciread import Paper, Query, Reader
from sciread.readers.examples import Guide
from sciread.readers.ranking.pieces import Document, passages_of

QUESTION = "Who took part?"


def embed(texts):
    vectors = np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=64) for text in texts])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def study(size, who):
    return Paper("Kelp for sleep", f"We enrolled {size} {who} with poor sleep. They took kelp for 12 weeks.")


def guide(*answers):
    return Guide(Query(QUESTION, examples=tuple((study(80, "nurses"), answer) for answer in answers)), embed)


@pytest.mark.parametrize(("taught", "best"), [("80", "45"), ("nurses with poor sleep", "miners with poor sleep")])
def test_the_quote_that_is_like_the_examples_gains_most(taught, best):
    paper, quotes = study(45, "miners"), ["45", "45 miners", "miners with poor sleep", "kelp", "12 weeks"]
    places = [(1, start := paper.abstract.index(quote), start + len(quote)) for quote in quotes]
    assert quotes[guide(taught, taught).quote_scores(Document(passages_of(paper)), places).argmax()] == best


def test_silence_and_choices_gain_by_how_often_they_were_right():
    assert guide(None, None, None).absent > guide(None, "80", "80").absent > 0 > guide("80", "80", "80").absent
    yes, no = guide("Yes", "yes", "No").choice_scores(["Yes", "No"])
    assert yes > no


def test_examples_change_what_the_fast_reader_quotes():
    reader, paper = Reader.from_pretrained("fast"), study(45, "miners")
    others = [
        (study(size, who), size) for size, who in zip(["80", "112", "64", "30"], ["nurses", "men"] * 2, strict=True)
    ]
    assert reader.ask(paper, QUESTION).text != "45"
    assert reader.ask(paper, QUESTION, examples=others).text == "45"
    for odd in ([(Paper(), "not (in it")], [(paper, None)], [(paper, " ")], [(paper, "; ?")]):
        assert reader.ask(paper, QUESTION, examples=odd).evidence
