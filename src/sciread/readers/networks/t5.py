"""A T5 model's likeliest replies to a prompt, from one pass of its encoder."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, Self

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from sciread.readers.networks.adapted import has_gpu
from sciread.readers.networks.int8 import converted, open_converted
from sciread.runtime.keys import content_key
from sciread.runtime.project import SAMPLE

# From a prompt's tokens, a number of replies and their greatest length, to each one's tokens and log-probability.
BeamSearch = Callable[[list[int], int, int], list[tuple[list[int], float]]]
_BEAMS, _SPARE_BEAMS, _MOST_BEAMS, _REPLY_TOKENS = 5, 5, 16, 24


class T5:
    """Threads may share it."""

    def __init__(self, tokenizer: Tokenizer, search: BeamSearch) -> None:
        self.tokenizer, self.search = tokenizer, search

    @classmethod
    def open(cls, base: str) -> Self:
        """Load the public model in torch if there is a GPU, and in int8 otherwise."""
        if has_gpu():
            from sciread.readers.networks.with_torch import load_t5, load_tokenizer, torch_search

            return cls(load_tokenizer(base), partial(torch_search, load_t5(base).to("cuda")))
        folder = converted_t5(base)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_truncation()
        return cls(tokenizer, partial(_int8_search, open_converted(ctranslate2.Translator, folder), tokenizer))

    def count_tokens(self, text: str) -> int:
        return len(self._tokens(text))

    def write(self, prompt: str) -> list[tuple[str, float, bool]]:
        """Return each reply with its probability and whether it was cut off. Characters that T5 lacks are lost."""
        found = self.search(self.tokenizer.encode(prompt).ids, _BEAMS, _REPLY_TOKENS)
        return [(self.tokenizer.decode(ids), float(np.exp(score)), len(ids) >= _REPLY_TOKENS) for ids, score in found]

    def choose(self, prompt: str, options: Sequence[str]) -> np.ndarray:
        """Return each option's probability. Replies are written only as far as it takes to tell the options apart."""
        spelt = [[self._tokens(text) for text in (one, one.lower(), one[:1].upper() + one[1:])] for one in options]
        shared = max((_shared_start(*pair) for pair in pairwise(sorted(own[0] for own in spelt))), default=0)
        length, beams = min(shared + 1, _REPLY_TOKENS), min(len(options) + _SPARE_BEAMS, _MOST_BEAMS)
        chances = np.zeros(len(options))
        for ids, score in self.search(self.tokenizer.encode(prompt).ids, beams, length):
            # "1" is the start of "1 week", and "yes," goes on from "yes": the longest match has the reply.
            sizes = np.array(
                [max(len(one[:length]) * (ids[: len(one)] == one[:length]) for one in own) for own in spelt]
            )
            best = (sizes == sizes.max()) & (sizes > 0)
            chances += best * np.exp(score) / max(best.sum(), 1)
        return chances

    def _tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids


def converted_t5(base: str, adapt: Callable[[Any], Any] = lambda network: network, adapter_key: str = "") -> Path:
    """Return the folder of the model in int8. Only a change to the weights or to their conversion makes it again."""
    sample = SAMPLE / "paper.md"

    def write(folder: Path) -> None:
        from transformers import AutoTokenizer

        from sciread.readers.networks.t5_conversion import convert
        from sciread.readers.networks.with_torch import base_folder, load_t5

        tokenizer = AutoTokenizer.from_pretrained(base_folder(base))
        convert(adapt(load_t5(base)), tokenizer, sample.read_text(encoding="utf-8"), folder)

    return converted(base, [adapter_key, content_key(Path(__file__).with_name("t5_conversion.py"), sample)], write)


def _shared_start(one: list[int], other: list[int]) -> int:
    return len(list(takewhile(bool, map(int.__eq__, one, other))))


def _int8_search(
    translator: Any, tokenizer: Tokenizer, ids: list[int], count: int, length: int
) -> list[tuple[list[int], float]]:
    [found] = translator.translate_batch(
        [list(map(tokenizer.id_to_token, ids))],
        beam_size=count,
        num_hypotheses=count,
        max_decoding_length=length,
        length_penalty=0,
        return_scores=True,
    )
    replies: list[Any] = [list(map(tokenizer.token_to_id, reply)) for reply in found.hypotheses]
    return list(zip(replies, found.scores, strict=True))
