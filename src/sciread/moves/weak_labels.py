"""Weak labels for training: the moves that an abstract's headings allow, as far as they can be trusted."""

import re
from collections.abc import Collection, Sequence

from sciread.moves.heading_words import NOTE, heading_moves
from sciread.moves.headings import split_headings
from sciread.moves.notes import is_notice
from sciread.records import MOVES, Citation, LabelledAbstract
from sciread.text.sentences import split_sentences

_OPENING = frozenset({"BACKGROUND", "OBJECTIVE"})
# Authors file their aim under BACKGROUND and their background under OBJECTIVE; the wording tells the two apart.
_OWN_STUDY = re.compile(
    r"^To [a-z]|^Here(?:in)?\b|\b[Ww]e\b(?! (?:have |had )?(?:previously|recently|know|lack|need))"
    r"|\b(?:[Tt]his|[Tt]he present|[Tt]he current|[Oo]ur) (?:[\w-]+,? ){0,3}"
    r"(?:study|paper|work|review|article|report|research|trial|investigation|analysis|aims?|objectives?|goals?)\b"
    r"|\b(?:aims?|purposes?|objectives?|goals?) (?:was|were)\b|\b(?:study|[Tt]he authors) (?:aim|sought)"
)


def weakly_labelled(citation: Citation) -> tuple[str, LabelledAbstract] | None:
    """The abstract, if it has a usual length, and whether it is "five_moves", "structured" or "unstructured"."""
    parts = [
        (heading_moves(inline or section.label or "") or frozenset(MOVES), _without_notices(body))
        for section in citation.sections
        for inline, body in split_headings(section.text)
    ]
    parts = [(moves, sentences) for moves, sentences in parts if NOTE not in moves]
    sentences = [sentence for _, part in parts for sentence in part]
    if not 3 <= len(sentences) <= 30:
        return None
    named = [next(iter(moves)) for moves, _ in parts if len(moves) == 1]
    if len(set(named)) < 3:
        return "unstructured", _abstract(citation, sentences, [MOVES] * len(sentences))
    complete = tuple(dict.fromkeys(named)) == MOVES
    accepted: list[Collection[str]] = []
    for moves, part in parts:
        if moves <= _OPENING and not complete:
            accepted += _opening_moves(part)
        elif moves == {"RESULTS"} and "METHODS" not in named:
            accepted += [("METHODS", "RESULTS")] * len(part)
        else:
            accepted += [moves] * len(part)
    return "five_moves" if complete else "structured", _abstract(citation, sentences, accepted)


def _abstract(citation: Citation, sentences: list[str], accepted: Sequence[Collection[str]]) -> LabelledAbstract:
    gold = [[move for move in MOVES if move in moves] for moves in accepted]
    return LabelledAbstract(citation.pmid, sentences, [moves[0] for moves in gold], gold=gold)


def _without_notices(text: str) -> list[str]:
    return [sentence for sentence in split_sentences(text) if not is_notice(sentence)]


def _opening_moves(sentences: list[str]) -> list[Collection[str]]:
    accepted: list[Collection[str]] = []
    for number, sentence in enumerate(sentences, 1):
        if _OWN_STUDY.search(sentence):
            accepted.append(("OBJECTIVE",))
        elif number == len(sentences) or ("OBJECTIVE",) in accepted:
            accepted.append(_OPENING)
        else:
            accepted.append(("BACKGROUND",))
    return accepted
