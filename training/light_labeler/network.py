"""Training the light model with torch, on sentences whose move is known exactly, in part, or as a distribution."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence

from light_labeler.examples import SOURCES, Example
from sciread.moves.light.features import BUCKET_BITS, PLACE_SIZE, ngram_buckets, places
from sciread.moves.light.model import LightModel, row_table
from sciread.records import MOVES

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hyperparameters:
    """The settings of one training run."""

    ngrams: int = 60_000
    width: int = 32
    state: int = 48
    epochs: int = 3
    batch: int = 48
    rate: float = 4e-3
    embedding_rate: float = 0.1
    damping: float = 1e-5
    ngram_dropout: float = 0.5
    dropout: float = 0.2
    alone: float = 0.3  # the weight of labelling each sentence without its context
    seed: int = 0


class Network(nn.Module):
    def __init__(self, rows: int, fit: Hyperparameters) -> None:
        super().__init__()
        size = fit.width + PLACE_SIZE
        self.embedding = nn.EmbeddingBag(rows, fit.width, mode="sum", sparse=True)
        nn.init.zeros_(self.embedding.weight)
        self.dropout = nn.Dropout(fit.dropout)
        self.gru = nn.GRU(size, fit.state, bidirectional=True)
        self.output = nn.Linear(size + 2 * fit.state, len(MOVES))
        self.alone = nn.Linear(fit.width, len(MOVES))

    def forward(self, bags: torch.Tensor, lengths: NDArray[np.int64]) -> torch.Tensor:
        inputs = torch.cat([self.dropout(bags), torch.from_numpy(places(lengths))], dim=1)
        # Packing the sentences' numbers, rather than their vectors, gives the order both ways without padding.
        numbers = np.arange(lengths.max())[:, None] + np.cumsum(lengths) - lengths
        packed = pack_padded_sequence(torch.from_numpy(numbers), torch.from_numpy(lengths), enforce_sorted=False)
        states = self.gru(packed._replace(data=inputs[packed.data]))[0].data[packed.data.argsort()]
        return self.output(torch.cat([inputs, self.dropout(states)], dim=1))

    def export(self, buckets: NDArray[np.int32]) -> LightModel:
        """The same model for NumPy, with the embedding in 8 bits."""
        values = {name: value.numpy() for name, value in self.state_dict().items()}
        embedding = values["embedding.weight"]
        scale = np.abs(embedding).max(axis=0).clip(1e-9) / 127

        def both(name: str) -> NDArray[np.float32]:
            pair = [np.atleast_2d(values[f"gru.{name}_l0{way}"].T) for way in ("", "_reverse")]
            return np.ascontiguousarray(np.stack(pair))

        weights = {
            "buckets": buckets,
            "embedding": np.rint(embedding / scale).astype(np.int8),
            "scale": scale.astype(np.float32),
            "gru.input": both("weight_ih"),
            "gru.input_bias": both("bias_ih"),
            "gru.state": both("weight_hh"),
            "gru.state_bias": both("bias_hh"),
            "output.weight": values["output.weight"],
            "output.bias": values["output.bias"],
        }
        return LightModel(MOVES, weights)


class Vocabulary:
    """The commonest n-grams of the examples, and each sentence's rows, worked out once."""

    def __init__(self, examples: Sequence[Example], size: int) -> None:
        counts = np.zeros(1 << BUCKET_BITS, np.int64)
        sentences = list(dict.fromkeys(sentence for example in examples for sentence in example.sentences))
        chunks = [ngram_buckets(sentences[start : start + 20_000]) for start in range(0, len(sentences), 20_000)]
        for buckets, _ in chunks:
            counts += np.bincount(buckets, minlength=len(counts))
        commonest = np.argsort(-counts, kind="stable")[:size]
        self.buckets = np.sort(commonest[counts[commonest] > 1]).astype(np.int32)
        self._table = row_table(self.buckets)
        rows = (row for buckets, starts in chunks for row in np.split(self._table[buckets], starts[1:]))
        self._rows = dict(zip(sentences, rows, strict=True))

    def rows(self, sentence: str) -> NDArray[np.int32]:
        if sentence not in self._rows:
            self._rows[sentence] = self._table[ngram_buckets([sentence])[0]]
        return self._rows[sentence]


def fit_model(examples: Sequence[Example], fit: Hyperparameters, vocabulary: Vocabulary) -> LightModel:
    torch.manual_seed(fit.seed)
    rng, noise = random.Random(fit.seed), np.random.default_rng(fit.seed)
    network = Network(len(vocabulary.buckets) + 1, fit)
    table, *dense = network.parameters()
    adam = torch.optim.AdamW(dense, fit.rate)
    adagrad = torch.optim.Adagrad([table], fit.embedding_rate, initial_accumulator_value=fit.damping)
    for epoch in range(fit.epochs):
        drawn = [example for example in examples for _ in range(SOURCES[example.source].draws)]
        rng.shuffle(drawn)
        losses = []
        for start in range(0, len(drawn), fit.batch):
            left = 1 - (epoch + start / len(drawn)) / fit.epochs
            adam.param_groups[0]["lr"] = fit.rate * left
            batch = [example.variant(rng) for example in drawn[start : start + fit.batch]]
            rows = [vocabulary.rows(sentence) for sentences, _ in batch for sentence in sentences]
            bags = _bags(network, rows, fit.ngram_dropout, noise)
            targets = torch.from_numpy(np.vstack([targets for _, targets in batch]))
            logits = network(bags, np.array([len(sentences) for sentences, _ in batch]))
            loss = _loss(logits, targets) + fit.alone * _loss(network.alone(bags), targets)
            network.zero_grad()
            loss.backward()
            adam.step()
            with torch.sparse.check_sparse_tensor_invariants(enable=False):
                adagrad.step()
            losses.append(loss.item())
        log.info("epoch %d of %d, loss %.3f", epoch + 1, fit.epochs, np.mean(losses))
    return network.export(vocabulary.buckets)


def _bags(network: Network, rows: list[NDArray[np.int32]], dropout: float, noise: np.random.Generator) -> torch.Tensor:
    sizes, flat = np.array([len(row) for row in rows]), np.concatenate(rows)
    kept = np.flatnonzero((flat > 0) & (noise.random(len(flat)) >= dropout))
    starts = np.searchsorted(kept, np.cumsum(sizes) - sizes)
    sums = network.embedding(torch.from_numpy(flat[kept]).long(), torch.from_numpy(starts))
    return sums / torch.from_numpy(np.sqrt(sizes) * (1 - dropout)).float()[:, None]


def _loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Cross-entropy for rows that sum to 1. A row with several ones accepts any of them, so all ones teach nothing."""
    scores = logits.log_softmax(dim=1)
    any_of = scores.masked_fill(targets == 0, -1e4).logsumexp(dim=1)
    return -torch.where(targets.sum(dim=1) > 1.5, any_of, (targets * scores).sum(dim=1)).mean()
