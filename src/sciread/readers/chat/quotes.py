"""Finding a model's quote in the paper, and its answer in the quote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sciread.readers.chat.prompts import allows_yes_or_no
from sciread.readers.queries import named_choice
from sciread.records import Answer, Evidence, Passage, Query

Span = tuple[int, int]
# Differences that copying brings and that change no meaning. Each character maps to one, which keeps offsets true.
_FOLDED = str.maketrans("‐‑‒–—−‘’′“”µ", "------'''\"\"μ")
_TOKEN = re.compile(r"\d+(?:[.,·]\d+)*|[^\W\d]+|\S")
_NEGATION = re.compile(r"\b(?:no|not|never|neither|nor|without|cannot|failed to)\b[^.,;:|()]*$|[<>≤≥]\s*$", re.I)
_STEM = re.compile(r"\b[^\W\d]{4,5}")
_NUMBER = re.compile(r"(?:(?<![\w)%])-)?\d+(?:[.,·]\d+)*")
_GAP = re.compile(r"\[?(?:\.\.\.|…)\]?")
# A match must not start or end inside a word or a number, or leave a minus sign behind: 2.5 is not in 12.5 or -2.5.
_START = r"(?<!\w)(?!(?<=\d[.,·])\d)(?!(?<=(?<![\w)%])[-.])\d)"
_END = r"(?!(?<=\w)\w)(?!(?<=\d)[.,·]\d)"
_SHORTEST_SUPPORT, _MOST_PARTS, _NEGATION_REACH = 3, 20, 40


@dataclass(frozen=True, slots=True)
class _Quote:
    passage: Passage
    span: Span

    @property
    def text(self) -> str:
        return self.passage.text[slice(*self.span)]

    def with_negation(self) -> "_Quote":
        """Take in the clause's negation or bound, so that "not improved" and "< 5" never become "improved" and "5"."""
        negation = _NEGATION.search(self.passage.text, max(self.span[0] - _NEGATION_REACH, 0), self.span[0])
        return _Quote(self.passage, (negation.start(), self.span[1])) if negation else self

    def evidence(self) -> Evidence:
        return self.passage.evidence(*self.span)


def supported_answer(answer: str, quotes: Sequence[str], passages: Sequence[Passage], query: Query) -> Answer | None:
    """Return the answer in the paper's own characters, or None unless every quote is real and bears it out.

    Yes, No and a choice only need a real quote: whether it bears them out is for the reader of the evidence to judge.
    """
    found = [quote for text in quotes[:_MOST_PARTS] if (quote := _locate(text, passages))]
    if not found or len(found) < len(quotes):
        return None
    opening = re.split(r"[,.:;] (?!\d)", answer)[0]  # "No, it was not" is a No, and "No. 12" is not
    yes_or_no = named_choice(opening, ("Yes", "No")) if allows_yes_or_no(query) else None
    choice = named_choice(answer, query.choices) if query.choices else yes_or_no
    if choice or query.choices or query.kind == "yes_no":
        is_support = any(len(quote.text.split()) >= _SHORTEST_SUPPORT or find(answer, quote.text) for quote in found)
        return Answer(choice, True, [quote.evidence() for quote in found]) if choice and is_support else None
    parts = _within([answer], found) or _within(answer.split(";")[:_MOST_PARTS], found)
    if parts is None and not _is_paraphrase(answer, " ".join(quote.text for quote in found)):
        return None
    # A paraphrase may add a shade of meaning, so the quote itself is shown in its place.
    chosen = found if parts is None or query.perspective == "expert" else parts
    shown = list(dict.fromkeys(quote.with_negation() for quote in chosen))
    return Answer("; ".join(quote.text for quote in shown), True, [quote.evidence() for quote in shown])


def find(words: str, text: str, start: int = 0, end: int | None = None) -> Span | None:
    """Return where the words first stand in `text[start:end]`, whatever their case, spacing, dashes and last stop."""
    wanted = _fold(words).strip().strip("\"'").strip()
    for tokens in (_TOKEN.findall(wanted), _TOKEN.findall(wanted.rstrip(".,;:"))):
        if not any(token[0].isalnum() for token in tokens):
            return None
        pattern = re.escape(tokens[0])
        for before, token in pairwise(tokens):
            pattern += (r"\s+" if before[-1].isdigit() and token[0].isdigit() else r"\s*") + re.escape(token)
        match = re.compile((_START if tokens[0][0].isalnum() or tokens[0] == "-" else "") + pattern + _END).search(
            _fold(text), start
        )
        if match and match.end() <= (len(text) if end is None else end):
            return match.span()
    return None


def _fold(text: str) -> str:
    return text.replace("İ", "I").lower().translate(_FOLDED)  # İ alone has a longer lower case


def _locate(quote: str, passages: Sequence[Passage]) -> _Quote | None:
    """Words that the model left out for "..." are put back, since leaving them out can reverse the meaning."""
    pieces = [piece for piece in _GAP.split(quote) if any(map(str.isalnum, piece))]
    for passage in passages if pieces else ():
        spans: list[Span] = []
        for piece in pieces:
            if (span := find(piece, passage.text, spans[-1][1] if spans else 0)) is None:
                break
            spans.append(span)
        else:
            return _Quote(passage, (spans[0][0], spans[-1][1]))
    return None


def _within(parts: Sequence[str], quotes: Sequence[_Quote]) -> list[_Quote] | None:
    """Return each part's place in the quotes, or None if one has none."""
    places = []
    for part in filter(str.strip, parts):
        spans = (_Quote(q.passage, span) for q in quotes if (span := find(part, q.passage.text, *q.span)))
        if (place := next(spans, None)) is None:
            return None
        places.append(place)
    return places or None


def _is_paraphrase(answer: str, quote: str) -> bool:
    """Whether the quote has all the answer's numbers and most of its longer words, whatever their endings."""
    numbers, stems = ([set(pattern.findall(_fold(text))) for text in (answer, quote)] for pattern in (_NUMBER, _STEM))
    return bool(numbers[0] or stems[0]) and numbers[0] <= numbers[1] and 2 * len(stems[0] & stems[1]) >= len(stems[0])
