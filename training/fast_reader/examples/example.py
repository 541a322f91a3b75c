"""A training question, and finding an answer's or an evidence's place in its paper."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from sciread.readers.ranking.bm25 import words
from sciread.readers.ranking.pieces import Document, Piece, is_row

# A passage's number, and a start and an end in its text.
Place = tuple[int, int, int]
_DECIMAL = re.compile(r"\d+\.\d+|\d{2,}")


@dataclass
class Example:
    """A question whose answer is a `verdict` (Yes, No or a choice), or quotes, or else absent from the paper.

    Each item of `parts` is one part of the answer, with all the places that give it. `hidden` places are kept from
    the networks, as they may answer too. `answers` are the texts against which an answer is scored. An example that is
    `evidence_only` teaches where to look, since its answer is not in the paper's words.
    """

    source: str
    question: str
    answers: list[str]
    parts: list[list[Place]] = field(default_factory=list)
    evidence: list[Place] = field(default_factory=list)
    verdict: str | None = None
    choices: tuple[str, ...] = ()
    hidden: list[Place] = field(default_factory=list)
    absent: bool = False

    @property
    def evidence_only(self) -> bool:
        return not (self.parts or self.verdict or self.absent)

    @property
    def is_polar(self) -> bool:
        return bool(self.verdict) and not self.choices

    @property
    def places(self) -> list[Place]:
        """The places that a ranker should put first."""
        return [place for part in self.parts for place in part] or self.evidence


@dataclass
class Study:
    """A paper with its examples. `parts` has the headings of a structured abstract, with the place under each."""

    id: str
    document: Document
    examples: list[Example] = field(default_factory=list)
    parts: list[tuple[str, Place]] = field(default_factory=list)

    @cached_property
    def sentences(self) -> list[tuple[Place, str]]:
        """Each sentence outside the tables' rows, with its text."""
        passages = enumerate(zip(self.document.passages, self.document.sentences, strict=True))
        return [
            ((number, start, end), passage.text[start:end])
            for number, (passage, spans) in passages
            if not is_row(passage)
            for start, end in spans
        ]

    @property
    def is_whole(self) -> bool:
        """Whether this is a whole paper, and not just a title and an abstract."""
        return len(self.document.passages) > 2

    def text(self, place: Place) -> str:
        return self.document.passages[place[0]].text[place[1] : place[2]]

    def section(self, place: Place) -> str:
        return self.document.passages[place[0]].section

    def sentence_of(self, place: Place) -> Place:
        return (place[0], *self.document.sentences_at(*place))

    def whole_passages(self, section: str | None = None) -> list[Place]:
        passages = enumerate(self.document.passages)
        return [(number, 0, len(one.text)) for number, one in passages if section in (None, one.section)]

    def find(self, text: str, within: Iterable[Place]) -> list[Place]:
        """Return the places that have these words, in any case and with any spacing."""
        if not (tokens := re.findall(r"\w+|[^\w\s]", text.strip(" .,;"))):
            return []
        pattern = re.compile(r"(?<!\w)" + r"\s*".join(map(re.escape, tokens)) + r"(?!\w|\.\d)", re.IGNORECASE)
        passages = self.document.passages
        return [
            (number, *found.span())
            for number, start, end in within
            for found in pattern.finditer(passages[number].text, start, end)
        ]

    def resembling(self, text: str) -> Iterator[Place]:
        """Return the sentences and rows that an excerpt from another edition of the paper overlaps."""
        runs, numbers = _runs(text), set(_DECIMAL.findall(text))
        for (place, _), own in zip(self.sentences, self._sentence_runs, strict=True):
            if own and len(own & runs) > max(1, 0.55 * min(len(own), len(runs))):
                yield place
        for number, passage in enumerate(self.document.passages):
            if is_row(passage) and passage.table and passage.row is not None:
                own_numbers = set(_DECIMAL.findall(" ".join(passage.table.rows[passage.row][1:])))
                if len(own_numbers & numbers) >= max(2, 0.8 * min(len(own_numbers), len(numbers))):
                    yield number, 0, len(passage.text)

    @cached_property
    def _sentence_runs(self) -> list[set[tuple[str, ...]]]:
        return [_runs(text) for _, text in self.sentences]


def overlaps(piece: Piece, places: Iterable[Place]) -> bool:
    return any(piece.passage == number and piece.start < end and start < piece.end for number, start, end in places)


def _runs(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return set(zip(found, found[1:], found[2:], strict=False))
