"""What a text-to-text reader reads: the one function that builds its input, in training and in use."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sciread.records import Passage

# No tokenizer averages this many characters a token, so text past it need not be tokenised.
_CHARACTERS_PER_TOKEN = 16
_REPEATED = 32


@dataclass(frozen=True, slots=True)
class ModelInput:
    """Token ids, of which the first `question_tokens` are the question's, and the passages that they reach into."""

    ids: np.ndarray
    question_tokens: int
    passages: list[Passage]


def build_input(
    tokenizer: Any, question: str, title: str, passages: Iterable[Passage], budget: int, repeat_question: bool = False
) -> ModelInput:
    """The question, the title, then the passages under their headings, cut at `budget` tokens.

    A question takes at most half of the budget, so that a reviewer's long one leaves room for the paper. An encoder
    that only sees nearby tokens needs `repeat_question`, which puts the question's start before every passage.
    """
    _, spans = encode(tokenizer, question, budget // 2, add_special_tokens=False)
    opening, reminder = (f"question: {question[: own[-1][1]] if own else ''}" for own in (spans, spans[:_REPEATED]))
    text, heading, starts = f"{opening} context: {title}".rstrip(), None, []
    for passage in passages:
        if len(text) > budget * _CHARACTERS_PER_TOKEN:
            break
        if repeat_question and heading is not None:
            text += f" {reminder} context:"
        if passage.section and passage.section != heading:
            text += f" {passage.section}:"
        starts.append((len(text) + 1, passage))
        text, heading = f"{text} {passage.text}", passage.section
    ids, spans = encode(tokenizer, text, budget)
    ends = [end for _, end in spans]
    question_tokens = next((index for index, end in enumerate(ends) if end > len(opening)), len(ends))
    reached = max(ends)
    read = [passage for start, passage in starts if start < reached]
    return ModelInput(np.array(ids, dtype=np.int32), question_tokens, read)


def build_target(tokenizer: Any, answer: str, limit: int) -> list[int]:
    """The tokens that a model learns to write. LED would learn to repeat its start token, so that is left out."""
    marks, _ = encode(tokenizer, "", limit)
    start = int(len(marks) > 1 and marks[0] == tokenizer.bos_token_id)
    return encode(tokenizer, answer, limit + start)[0][start:]


def encode(tokenizer: Any, text: str, limit: int, **options: Any) -> tuple[list[int], list[tuple[int, int]]]:
    """At most `limit` tokens, and their places in the text.

    The tokenizer's own truncation is a setting that threads would change under each other, so it is not used.
    """
    extras = {"return_offsets_mapping": True, "return_special_tokens_mask": True, "verbose": False}
    encoded = tokenizer(text[: limit * _CHARACTERS_PER_TOKEN], **extras, **options)
    ids, spans = encoded["input_ids"], encoded["offset_mapping"]
    if len(ids) > limit:
        closing = encoded["special_tokens_mask"][::-1].index(0)
        dropped = slice(limit - closing, len(ids) - closing)
        del ids[dropped], spans[dropped]
    return ids, spans
