"""A small network over a piece's features. It is cheap enough to learn from every training question and whole paper."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from sciread.readers.ranking.features import PieceFeatures
from sciread.readers.ranking.pieces import Document

# From a question, and the mean of the retriever's vectors for it, to a score for each piece of one document.
Scorer = Callable[[str, np.ndarray], np.ndarray]


class FeatureModel:
    def __init__(self, tensors: Mapping[str, np.ndarray]) -> None:
        self._tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}

    def scorer(self, document: Document) -> Scorer:
        features, tensors = PieceFeatures(document), self._tensors
        topics = np.add.reduceat(tensors["words"][features.buckets] * features.weights[:, None], features.starts)
        return lambda question, vector: feature_scores(
            np.einsum, tensors, topics, features.shape, features.matches(question)[None], vector[None]
        )[0]


def feature_scores(
    einsum: Callable[..., Any], tensors: Mapping[str, Any], topics: Any, shape: Any, matches: Any, vectors: Any
) -> Any:
    """Return a score for each question and piece, in NumPy or in torch.

    The question sets the weight of each feature. It comes as a vector, since a model of its words would learn wordings.
    """
    asked = einsum("qv,vt->qt", vectors, tensors["question"]) + tensors["question.bias"]
    hidden = (
        einsum("qpm,mh->qph", matches, tensors["matches"])
        + einsum("ps,sh->ph", shape, tensors["shape"])
        + (einsum("qt,th->qh", asked, tensors["gate"]) + tensors["gate.bias"])[:, None]
    )
    weights = einsum("qt,th->qh", asked, tensors["worth"]) + tensors["worth.bias"]
    return einsum("qt,pt->qp", asked, topics) + einsum("qph,qh->qp", hidden.clip(min=0), weights)
