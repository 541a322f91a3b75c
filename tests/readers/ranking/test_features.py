import numpy as np
import pytest

from sciread import Paper, Section
from sciread.readers.ranking.abbreviations import Abbreviations
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.features import PieceFeatures
from sciread.readers.ranking.pieces import Document, passages_of

TEXT = "We measured the leaf area index (LAI) in kelp meal (KM group) plots (Table 2), as advised (WHO)."


@pytest.mark.parametrize(
    ("question", "others"),
    [
        ("What was the leaf area index?", "LAI"),
        ("Did leaf area change?", "LAI"),
        ("What was the LAI with KM?", "area index kelp leaf meal"),
        ("Which leaf was sampled?", ""),
        ("Who advised it, WHO?", ""),
    ],
)
def test_a_question_gains_the_papers_other_spelling_of_its_words(question, others):
    assert Abbreviations([TEXT]).other_spellings(terms(question)) == terms(others)


def test_a_piece_that_has_only_the_abbreviation_meets_the_question():
    document = Document(passages_of(Paper(sections=[Section("Notes", [TEXT, "LAI was 3.1.", "Rain was 3.1."])])))
    own_words, either_spelling = PieceFeatures(document).matches("What was the leaf area index?").T[:2]
    assert (own_words > 0).tolist() == [True, False, False]
    assert (either_spelling > 0).tolist() == [True, True, False]


@pytest.mark.parametrize("text", ["?", "a", "1 2 3", "(A)"])
def test_a_paper_or_a_question_without_words_has_finite_features(text):
    features = PieceFeatures(Document(passages_of(Paper(abstract=text))))
    assert np.isfinite(features.shape).all()
    assert np.isfinite(features.matches(text)).all()
