"""The two networks, run in int8 by CTranslate2. Neither needs torch, and threads may share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from sciread.readers.generative.conversion import converted_generator, converted_reranker
from sciread.readers.networks.int8 import open_converted

PAIR_TOKENS = 176
PROMPT_TOKENS = 512
ANSWER_TOKENS = 64


@dataclass(frozen=True)
class Draft:
    """Generated text, with "<unk>" for what the vocabulary lacks, and the mean log-probability of its tokens."""

    text: str
    confidence: float


class CrossEncoder:
    """A BERT model that reads a question together with a passage."""

    def __init__(self, model: str, adapter: Path | None = None) -> None:
        folder = converted_reranker(model, adapter)
        self._encoder = open_converted(ctranslate2.Encoder, folder)
        self._classifier = load_file(folder / "classifier.safetensors")
        self.tokenizer = open_tokenizer(folder, PAIR_TOKENS)

    def read(self, question: str, passages: Sequence[str]) -> np.ndarray:
        """A row a passage: the model's relevance logit, then the mean of its last states over the passage."""
        rows = []
        # One at a time: on a CPU, batches gain nothing and pay for their padding.
        for passage in passages:
            pair = self.tokenizer.encode(question, passage)
            output = self._encoder.forward_batch([pair.ids], token_type_ids=[pair.type_ids])
            logit = self._classifier["weight"] @ np.array(output.pooler_output)[0] + self._classifier["bias"]
            states = np.array(output.last_hidden_state)[0, np.flatnonzero(pair.type_ids)]
            rows.append(np.concatenate([logit[:1], states.mean(axis=0)]))
        return np.array(rows)


class Generator:
    """A T5 model, decoded greedily."""

    def __init__(self, model: str, adapter: Path | None = None) -> None:
        folder = converted_generator(model, adapter)
        self._translator = open_converted(ctranslate2.Translator, folder)
        self.tokenizer = open_tokenizer(folder, PROMPT_TOKENS)
        # A yes/no prompt ends with its question, so one that is too long must lose its start.
        self._keeping_the_end = open_tokenizer(folder, PROMPT_TOKENS, "left")
        self.yes, self.no = (self.tokenizer.encode(word).ids[0] for word in ("yes", "no"))

    def write(self, prompt: str) -> Draft:
        result = self._run(self.tokenizer.encode(prompt).ids, max_decoding_length=ANSWER_TOKENS, return_scores=True)
        ids: list[Any] = [self.tokenizer.token_to_id(token) for token in result.hypotheses[0]]
        return Draft(self.tokenizer.decode(ids, skip_special_tokens=False), float(result.scores[0]))

    def yes_margin(self, prompt: str) -> float:
        """The log-odds of "yes" against "no" as the first word."""
        result = self._run(self._keeping_the_end.encode(prompt).ids, max_decoding_length=1, return_logits_vocab=True)
        logits = np.array(result.logits[0][0]).ravel()
        return float(logits[self.yes] - logits[self.no])

    def _run(self, ids: list[int], **options: Any) -> Any:
        tokens = [self.tokenizer.id_to_token(number) for number in ids]
        return self._translator.translate_batch([tokens], beam_size=1, **options)[0]


def open_tokenizer(folder: Path, limit: int, cut: str = "right") -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(limit, direction=cut)
    return tokenizer
