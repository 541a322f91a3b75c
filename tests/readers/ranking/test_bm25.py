from math import log

import pytest

from sciread.readers.ranking.bm25 import BM25, terms


def test_terms_join_word_forms_and_keep_names_whole():
    assert terms("They compared baselines") == terms("comparison of the baseline")
    assert terms("ResNet101 and ResNet152, α") == ["resnet101", "resnet152", "α"]


def test_a_score_is_okapi_bm25():
    index = BM25([["leak", "leak", "pipe"], ["pipe"]])
    expected = log(1 + 1.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.5 + 0.5 * 3 / 2))
    assert index.scores(["leak", "leak", "absent"]).tolist() == pytest.approx([expected, 0])


def test_a_rare_term_outweighs_a_common_one():
    assert BM25([["pipe"], ["leak"], ["pipe"]]).scores(["pipe", "leak"]).argmax() == 1


def test_documents_without_terms_score_nothing():
    assert BM25([[], []]).scores(["leak"]).tolist() == [0, 0]
