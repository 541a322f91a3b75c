"""The sentences from which a brief is chosen: those of the abstract, and of the sections where authors sum up."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sciread.moves.labeler import MoveLabeler
from sciread.papers.declarations import is_declaration
from sciread.papers.outline import HEADING_SEPARATOR
from sciread.readers.ranking.bm25 import terms
from sciread.records import Paper, Passage
from sciread.text.labels import label_name

Part = Literal["abstract", "introduction", "methods", "results", "discussion", "conclusion", "other", "unheaded"]
# The first of these that a main heading matches decides.
_PARTS: dict[Part, str] = {
    "conclusion": r"conclu|^summary",
    "results": r"result|finding",
    "discussion": r"discussion|implication",
    "introduction": r"introduc|background|motivation|\baims?\b|objective",
    "methods": r"method|approach|design|procedure|participants|materials",
}
_ASIDE = re.compile(r"related works?|(previous|prior) work|literature review|appendi.*|abbreviations", re.I)
_PARAGRAPHS_A_PART = 12
_MAX_CHARACTERS = 600
# In these parts, a sentence that has few of the abstract's words is about a detail.
_DETAILED = ("methods", "results", "discussion", "other")
_ON_SUBJECT = 0.3


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sentence with its move. `rank` counts the earlier sentences of its part that have the same move.

    `on_title` is the share of the title's words that it has, and `on_subject` the share of its own words that the
    title or the abstract has.
    """

    text: str
    passage: Passage
    start: int
    part: Part
    move: str
    confidence: float
    rank: int
    words: frozenset[str]
    on_title: float
    on_subject: float

    @property
    def in_abstract(self) -> bool:
        return self.part == "abstract"


def candidates(paper: Paper, labeler: MoveLabeler) -> Iterator[Candidate]:
    """The sentences that could stand in a brief, in the paper's order."""
    passages = _likely_passages(paper)
    title = set(terms(paper.title))
    subject = title.union(terms(paper.abstract))
    ranks: Counter[tuple[Part, str]] = Counter()
    for (passage, part), sentences in zip(passages, labeler.label([p.text for p, _ in passages]), strict=True):
        end = 0
        for sentence in sentences:
            text, move = sentence.text.lstrip("•· "), label_name(sentence.move)
            start, words = passage.text.index(text, end), frozenset(terms(text))
            end = start + len(text)
            if sentence.is_note or len(words) < 3 or len(text) > _MAX_CHARACTERS or text.endswith((":", "?")):
                continue
            rank = ranks[part, move]
            ranks[part, move] += 1
            on_title, on_subject = len(words & title) / max(len(title), 4), len(words & subject) / max(len(words), 10)
            if part not in _DETAILED or not paper.abstract or on_subject >= _ON_SUBJECT:
                yield Candidate(
                    text, passage, start, part, move, sentence.confidence, rank, words, on_title, on_subject
                )


def _likely_passages(paper: Paper) -> list[tuple[Passage, Part]]:
    """The first and last paragraphs of each part, which bounds the work on a paper of any length."""
    parts = [(passage, _part(passage)) for passage in paper.passages() if _is_quotable(passage)]
    places: dict[Part, list[int]] = {}
    for place, (_, part) in enumerate(parts):
        places.setdefault(part, []).append(place)
    kept = {place for found in places.values() for place in (*found[: _PARAGRAPHS_A_PART - 3], *found[-3:])}
    return [parts[place] for place in sorted(kept)]


def tells_the_study(passage: Passage) -> bool:
    """False for a table's rows and notes, for footnotes and front matter, and for declarations such as the funding."""
    heading = passage.section.split(HEADING_SEPARATOR)[-1]
    return not (
        passage.table or passage.is_peripheral or heading in ("Footnotes", "Keywords") or is_declaration(heading)
    )


def _is_quotable(passage: Passage) -> bool:
    aside = any(map(_ASIDE.fullmatch, passage.section.split(HEADING_SEPARATOR)))
    return tells_the_study(passage) and not (aside or passage.is_caption)


def _part(passage: Passage) -> Part:
    if passage.section == "Abstract":
        return "abstract"
    headings = passage.section.split(HEADING_SEPARATOR)
    heading = headings[-1] if headings[-1].lower().startswith("conclu") else headings[0]
    return next(
        (part for part, words in _PARTS.items() if re.search(words, heading, re.I)), "other" if heading else "unheaded"
    )
