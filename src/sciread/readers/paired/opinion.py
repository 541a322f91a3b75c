"""What the large model says of a question, with its words traced back to the paper's own characters."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from sciread.readers.fast.edges import whole_quote
from sciread.readers.fast.outputs import Quote, Reading
from sciread.readers.fast.polar import takes_yes_or_no
from sciread.readers.networks.t5 import T5
from sciread.readers.paired.prompts import REFUSAL, best_pieces, closed_prompt, open_prompt, text_of
from sciread.readers.ranking.pieces import Document, Piece
from sciread.records import Query

_OPEN_TOKENS, _CLOSED_TOKENS = 360, 280
# A reply that is not in the text is traced to words at least this like it, out of 100, unless it is short.
_LIKENESS, _SHORT = 75, 8
_EDGE = re.compile(r"(?!(?<=[A-Za-z])[A-Za-z]|(?<=\d)[.,]?\d|(?<=\d[.,])\d)")


@dataclass(frozen=True)
class Opinion:
    """The model's probabilities of a refusal, and of each quote or else of each verdict (Yes, No or a choice)."""

    refusal: float
    quotes: list[Quote] = field(default_factory=list)
    verdicts: dict[str, float] = field(default_factory=dict)


def consult(model: T5, reading: Reading, query: Query) -> Opinion:
    document, polar = reading.document, takes_yes_or_no(query)
    # "Did it rise or fall?" opens like a polar question, so there the model decides.
    if query.choices or (polar and (query.kind or " or " not in query.text)):
        text = text_of(document, best_pieces(reading.ranking, model.count_tokens, _CLOSED_TOKENS))
        *chances, refusal = model.choose(*closed_prompt(text, query)).tolist()
        return Opinion(refusal, verdicts=dict(zip(query.choices or ("Yes", "No"), chances, strict=True)))
    pieces = best_pieces(reading.ranking, model.count_tokens, _OPEN_TOKENS)
    words, quotes = dict.fromkeys((REFUSAL, "yes", "no"), 0.0), dict[tuple[int, int, int], Quote]()
    for reply, probability, is_cut_off in model.write(open_prompt(text_of(document, pieces), query.text)):
        if (word := _letters(reply)[0]) in words:
            words[word] += probability
        elif places := list(_places(document, pieces, reply)):
            quote = max(places, key=lambda place: (place.probability, reading.support(place)))
            quote = (
                document_quote(document, quote.passage, quote.start, reading.widened(quote).end)
                if is_cut_off
                else quote
            )
            place = (quote.passage, quote.start, quote.end)
            quotes[place] = replace(
                quote, probability=probability + (quotes[place].probability if place in quotes else 0)
            )
    if polar and words["yes"] + words["no"] > sum(quote.probability for quote in quotes.values()):
        return Opinion(words[REFUSAL], verdicts={"Yes": words["yes"], "No": words["no"]})
    return Opinion(words[REFUSAL], list(quotes.values()))


def document_quote(document: Document, passage: int, start: int, end: int) -> Quote:
    start, end = whole_quote(document, passage, start, end)
    return Quote(passage, start, end, document.passages[passage].text[start:end], 0.0)


def _places(document: Document, pieces: list[Piece], reply: str) -> Iterator[Quote]:
    """Yield the places that the reply may be from, each with its likeness to the reply as its probability."""
    wanted = _letters(reply)[0]
    for piece in pieces if wanted else ():
        text = document.text(piece)
        letters, offsets = _letters(text)
        spans = [(at, at + len(wanted), 100.0) for at in range(len(letters)) if letters.startswith(wanted, at)]
        if not spans and len(wanted) > _SHORT and (near := fuzz.partial_ratio_alignment(wanted, letters)):
            likeness = fuzz.ratio(wanted, letters[near.dest_start : near.dest_end])
            spans = [(near.dest_start, near.dest_end, likeness)] * (likeness >= _LIKENESS)
        for first, last, likeness in spans:
            quote = document_quote(
                document, piece.passage, piece.start + offsets[first], piece.start + offsets[last - 1] + 1
            )
            # "12" also stands in "120" and in "0.12", and "rat" in "rate".
            if quote.words and (
                likeness < 100 or (_EDGE.match(text, offsets[first]) and _EDGE.match(text, offsets[last - 1] + 1))
            ):
                yield replace(quote, probability=likeness)


def _letters(text: str) -> tuple[str, list[int]]:
    """Return the letters and digits that are sure to survive T5's tokenizer, and the offset of each."""
    kept = [
        (part, offset)
        for offset, character in enumerate(text)
        for part in unicodedata.normalize("NFKD", character).lower()
        if part.isascii() and part.isalnum()
    ]
    return "".join(part for part, _ in kept), [offset for _, offset in kept]
