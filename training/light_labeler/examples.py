"""Training examples for the light model, from abstracts whose headings tell their moves more or less well."""

import random
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sciread.moves.augment import rearrange, supply_subject
from sciread.moves.weak_labels import weakly_labelled
from sciread.records import MOVES, Citation, LabelledAbstract, Paper
from sciread.text.labels import label_name
from sciread.text.sentences import split_sentences


@dataclass(frozen=True)
class Source:
    """How one kind of example is used."""

    draws: int  # how often an epoch draws each abstract
    rearranged: float  # the chance that a draw is rearranged
    overruled: float  # the share of the second round's target that ignores the labels: 1 if there are none


SOURCES = {
    "strict": Source(2, 0.4, 0.2),
    "five_moves": Source(2, 0.4, 0.2),
    "structured": Source(1, 0.6, 0.3),
    "unstructured": Source(1, 0.2, 1),
    "samd": Source(3, 0.0, 0.5),
    "csabstruct": Source(1, 0.0, 0.7),
    "qasper": Source(1, 0.0, 1),
}
_ENDS = re.compile("introduction|conclusion", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"(?: ?,? ?(?:[A-Z]{2,4}REF|INLINEFORM|DISPLAYFORM)\d+ ?)+")
_PIECE = 14
_CSABSTRUCT = {
    "BACKGROUND": ["BACKGROUND"],
    "OBJECTIVE": ["OBJECTIVE"],
    "METHODS": ["METHODS"],
    "RESULTS": ["RESULTS", "CONCLUSIONS"],
}


@dataclass
class Example:
    """An abstract to train on. `targets` has a row a sentence: ones for the moves it may have, or probabilities.

    `id` is its PMID or its paper's id, where it has one.
    """

    source: str
    sentences: list[str]
    targets: NDArray[np.float32]
    id: str = ""

    def variant(self, rng: random.Random) -> tuple[list[str], NDArray[np.float32]]:
        """The sentences and their targets, rearranged as often as the source asks."""
        if rng.random() >= SOURCES[self.source].rearranged:
            return self.sentences, self.targets
        labels = [MOVES[index] for index in self.targets.argmax(axis=1)]
        order = rearrange(labels, rng)
        return [supply_subject(self.sentences[index], labels[index], rng) for index in order], self.targets[order]


def _mask(accepted: Iterable[Collection[str]]) -> NDArray[np.float32]:
    """A row for each collection of moves, with ones for its members."""
    return np.array([[move in moves for move in MOVES] for moves in accepted], np.float32)


def from_labelled(abstract: LabelledAbstract, source: str) -> Example:
    return Example(source, abstract.sentences, _mask([label] for label in abstract.labels), abstract.id)


def from_csabstruct(abstract: LabelledAbstract) -> Example:
    """CSAbstruct has no conclusions apart from its results, and its "other" says nothing of our moves."""
    accepted = (_CSABSTRUCT.get(label_name(label), MOVES) for label in abstract.labels)
    return Example("csabstruct", abstract.sentences, _mask(accepted))


def from_citation(citation: Citation) -> Example | None:
    """Labelled by its headings as far as they can be trusted; with none, all its moves are left open."""
    if not (found := weakly_labelled(citation)):
        return None
    source, abstract = found
    return Example(source, abstract.sentences, _mask(abstract.gold or []), abstract.id)


def from_paper(paper: Paper) -> Iterator[Example]:
    """The abstract, and the introduction and conclusion in pieces of an abstract's length, with no labels."""
    ends = [" ".join(section.paragraphs) for section in paper.sections if _ENDS.search(section.heading)]
    for text in (paper.abstract, *ends):
        sentences = split_sentences(_PLACEHOLDER.sub(" ", text))
        # Counted from the end, where an introduction states the aim, the method and the findings.
        for end in range(len(sentences), 2, -_PIECE):
            piece = sentences[max(0, end - _PIECE) : end]
            yield Example("qasper", piece, _mask([MOVES] * len(piece)), paper.id)
