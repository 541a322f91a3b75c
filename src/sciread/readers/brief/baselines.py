"""The two summaries that need no training, against which briefs are scored."""

from collections.abc import Mapping, Sequence

from sciread.readers.brief.extractive import BriefSentence
from sciread.records import Paper
from sciread.text.sentences import split_sentences

# The default brief's nearest facet to each of ACLSum's.
_NEAREST = {"challenge": "purpose", "approach": "method", "outcome": "findings"}


def lead_summary(paper: Paper, sentences: int) -> str:
    """The paper's first sentences."""
    found = [sentence for passage in list(paper.passages())[:sentences] for sentence in split_sentences(passage.text)]
    return " ".join(found[:sentences])


def quoted_summary(facets: Mapping[str, Sequence[BriefSentence]], facet: str) -> str:
    """All that a default brief says on a facet of FacetSum or ACLSum."""
    return " ".join(sentence.text for sentence in facets.get(_NEAREST.get(facet, facet), []))
