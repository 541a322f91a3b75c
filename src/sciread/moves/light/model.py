"""Running, loading and saving the light model. `network.Network` is the same computation, for training."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from sciread.errors import InputError
from sciread.models.folder import CARD_FILE, REPORT_FILE, SEEN_FILE, WEIGHTS_FILE, ModelFolder, write_config
from sciread.moves.light.features import BUCKET_BITS, ngram_buckets, places
from sciread.runtime.inputs import MB, read_bytes
from sciread.scoring.calibration import softmax

FORMAT_VERSION = 1
KIND = "light"
PACKAGED = Path(__file__).with_name("packaged")
# Sentences embedded at once: few enough for their n-grams' vectors to stay in the processor's cache.
_CHUNK = 128

Floats = NDArray[np.float32]


def row_table(buckets: NDArray[np.int32]) -> NDArray[np.int32]:
    """For every bucket, its row of the embedding. Row 0, all zeros, is for n-grams that the model does not know."""
    rows = np.zeros(1 << BUCKET_BITS, np.int32)
    rows[buckets] = np.arange(1, len(buckets) + 1)
    return rows


@dataclass
class LightModel:
    """Sums each sentence's n-gram vectors, reads the sums in both directions with a GRU, and scores the moves.

    `documents` holds the card and the other files that describe a loaded model, so that saving keeps them.
    """

    labels: tuple[str, ...]
    weights: dict[str, NDArray]
    temperature: float = 1.0
    documents: dict[str, bytes] = field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, folder: ModelFolder) -> Self:
        settings: dict[str, Any] = folder.settings(dict, FORMAT_VERSION)
        files = (folder.path / name for name in (CARD_FILE, REPORT_FILE, SEEN_FILE))
        documents = {file.name: read_bytes(file, 200 * MB) for file in files if file.is_file()}
        stored = read_bytes(folder.weights, 200 * MB)
        try:
            model = cls(tuple(settings["labels"]), load(stored), float(settings["temperature"]), documents)
            if model.logits([["A trial run."]]).shape != (1, len(model.labels)) or not model.temperature > 0:
                raise ValueError("the settings do not match the weights")
        except (SafetensorError, LookupError, TypeError, ValueError) as error:
            raise InputError(folder.name, f"the model's files are damaged ({type(error).__name__}: {error})") from error
        return model

    def save_pretrained(self, folder: Path) -> None:
        write_config(folder, "moves", KIND, FORMAT_VERSION, {"labels": self.labels, "temperature": self.temperature})
        for name, content in {WEIGHTS_FILE: save(self.weights), **self.documents}.items():
            (folder / name).write_bytes(content)

    def probabilities(self, abstracts: Sequence[Sequence[str]]) -> list[NDArray[np.float64]]:
        """For each abstract, a row of calibrated probabilities a sentence."""
        ends = np.cumsum([len(sentences) for sentences in abstracts], dtype=int)
        return np.split(softmax(self.logits(abstracts), self.temperature), ends)[:-1]

    def logits(self, abstracts: Sequence[Sequence[str]]) -> Floats:
        """A row for each sentence of all the abstracts, before calibration."""
        sentences = [sentence for abstract in abstracts for sentence in abstract]
        if not sentences:
            return np.zeros((0, len(self.labels)), np.float32)
        lengths = np.array([len(abstract) for abstract in abstracts])
        bags = [self._embed(sentences[start : start + _CHUNK]) for start in range(0, len(sentences), _CHUNK)]
        inputs = np.hstack([np.vstack(bags), places(lengths)])
        states = np.hstack([inputs, *self._read(inputs, lengths)])
        return states @ self.weights["output.weight"].T + self.weights["output.bias"]

    @cached_property
    def _rows(self) -> NDArray[np.int32]:
        return row_table(self.weights["buckets"])

    def _embed(self, sentences: Sequence[str]) -> Floats:
        buckets, starts = ngram_buckets(sentences)
        vectors = self.weights["embedding"].take(self._rows.take(buckets), axis=0)
        sums = np.add.reduceat(vectors, starts, dtype=np.int32) * self.weights["scale"]
        return (sums / np.sqrt(np.diff(starts, append=len(buckets)))[:, None]).astype(np.float32)

    def _read(self, inputs: Floats, lengths: NDArray[np.int64]) -> Floats:
        """The GRU's states, forwards and backwards. A step takes one sentence of every abstract that has one left."""
        gates = inputs @ self.weights["gru.input"] + self.weights["gru.input_bias"]
        recurrent, bias = self.weights["gru.state"], self.weights["gru.state_bias"]
        size = recurrent.shape[1]
        longest_first = np.argsort(-lengths)
        ends, lengths = np.cumsum(lengths)[longest_first], lengths[longest_first]
        at, direction = np.stack([ends - lengths, ends - 1]), np.array([[0], [1]])
        stride = 1 - 2 * direction
        state = np.zeros((2, len(lengths), size), np.float32)
        states = np.empty((2, len(inputs), size), np.float32)
        for active in np.searchsorted(-lengths, -np.arange(lengths[0])):
            at, state = at[:, :active], state[:, :active]
            given, held = gates[direction, at], state @ recurrent + bias
            gate = 0.5 + 0.5 * np.tanh(0.5 * (given[..., : 2 * size] + held[..., : 2 * size]))  # the sigmoid
            new = np.tanh(given[..., 2 * size :] + gate[..., :size] * held[..., 2 * size :])
            states[direction, at] = state = new + gate[..., size:] * (state - new)
            at = at + stride
        return states
