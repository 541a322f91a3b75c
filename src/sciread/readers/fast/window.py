"""What the reading network sees: the question, any choices, and the best pieces in the paper's order.

Training and answering both build it here.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from tokenizers import Encoding, Tokenizer

from sciread.readers.ranking.pieces import Document, Piece
from sciread.readers.ranking.ranker import cut
from sciread.records import Query

# The columns of the network's output. The last five are read at the first token, and speak of the whole answer.
START, END, EVIDENCE, CHOICE, QUOTE, ABSENT, YES, NO, SEVERAL = range(9)
OUTPUTS = 9
MAX_CHOICES = 8
_QUESTION_TOKENS, _CHOICE_TOKENS, _MARKS, _MOST_TOKENS = 110, 24, 8, 512


@dataclass(frozen=True)
class Window:
    """`blocks` are runs of neighbouring pieces, and `choices` has the positions of each choice's tokens.

    For each token, `block` is the number of its block, or -1 for a token of the question or of a heading, and `spans`
    has its start and end in that block's passage.
    """

    blocks: list[Piece]
    block: np.ndarray
    spans: np.ndarray
    choices: list[np.ndarray]

    def tokens_in(self, passage: int, start: int, end: int) -> np.ndarray:
        """Return the positions of the tokens that overlap these characters of a passage."""
        own = np.array([block.passage == passage for block in self.blocks] + [False])[self.block]
        return np.flatnonzero(own & (self.spans[:, 0] < end) & (start < self.spans[:, 1]))


def make_window(
    tokenizer: Tokenizer, document: Document, pieces: Iterable[Piece], query: Query, tokens: int
) -> tuple[Encoding, Window]:
    """Return the network's input and its map. As many `pieces`, best first, are taken as fit in `tokens`."""
    asked, choice_spans = _cut_text(tokenizer, query.text, _QUESTION_TOKENS), []
    for choice in query.choices:
        text = _cut_text(tokenizer, choice, _CHOICE_TOKENS)
        asked += f" * {text}"
        choice_spans.append((len(asked) - len(text), len(asked)))
    blocks = _blocks(document, _fitting(tokenizer, document, pieces, tokens - _MARKS - _size(tokenizer, asked)))
    context, starts, heading = "", [], ""
    for block in blocks:
        context += f"\n# {block.heading}:\n " if block.heading != heading else "\n "
        starts.append(len(context))
        context, heading = context + document.text(block), block.heading
    encoding = tokenizer.encode(asked, context)
    encoding.truncate(_MOST_TOKENS)
    spans, part = np.array(encoding.offsets), np.array([-1 if one is None else one for one in encoding.sequence_ids])
    choice_tokens = [
        np.flatnonzero((part == 0) & (spans[:, 1] > start) & (spans[:, 0] < end)) for start, end in choice_spans
    ]
    number = np.maximum(np.searchsorted(starts, spans[:, 1], side="left") - 1, 0)
    spans = spans + (np.array([block.start for block in blocks]) - starts)[number, None]
    bounds = np.array([(block.start, block.end) for block in blocks])[number]
    inside = (part == 1) & (spans[:, 1] > bounds[:, 0]) & (spans[:, 0] < bounds[:, 1]) & (spans[:, 0] < spans[:, 1])
    return encoding, Window(
        blocks, np.where(inside, number, -1), spans.clip(bounds[:, :1], bounds[:, 1:]), choice_tokens
    )


def _fitting(tokenizer: Tokenizer, document: Document, pieces: Iterable[Piece], room: int) -> list[Piece]:
    taken: list[Piece] = []
    for piece in pieces:
        size = _size(tokenizer, document.text(piece)) + 1
        if all(piece.heading != other.heading for other in taken):
            size += _size(tokenizer, piece.heading) + 4
        if size <= room or not taken:
            taken.append(piece)
            room -= size
        if room < 30:
            break
    return taken


def _blocks(document: Document, pieces: list[Piece]) -> list[Piece]:
    blocks: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: (piece.passage, piece.start)):
        last = blocks[-1] if blocks else None
        if (
            last
            and last.passage == piece.passage
            and not document.text(replace(last, start=last.end, end=piece.start)).strip(" |\n")
        ):
            blocks[-1] = replace(last, end=piece.end)
        else:
            blocks.append(piece)
    return blocks


def _size(tokenizer: Tokenizer, text: str) -> int:
    return len(tokenizer.encode(f" {text}", add_special_tokens=False))


def _cut_text(tokenizer: Tokenizer, text: str, limit: int) -> str:
    offsets = cut(tokenizer, text, limit).offsets
    return " ".join(text.split())[: offsets[-1][1]] if offsets else ""
