"""Ranking a paper's pieces: a retriever and the feature model make a shortlist, and a cross-encoder orders it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from tokenizers import Encoding, Tokenizer

from sciread.readers.networks.adapted import Network
from sciread.readers.ranking.feature_model import FeatureModel, Scorer
from sciread.readers.ranking.pieces import Document, passages_of
from sciread.records import Paper, Passage

MAX_QUESTION = 1000
CANDIDATES = 16
# The share of BM25 beside the retriever, while that learns and in readers that have no feature model.
WORDS_WEIGHT = 2.0
_QUESTION_TOKENS, _PIECE_TOKENS = 96, 160
_PAPERS_KEPT = 4
# Affiliations and small print are not the study's own statements, and lead only where nothing else comes near.
_PERIPHERAL = 2.0


@dataclass(frozen=True)
class Ranking:
    """The numbers of all of a document's pieces, best first, and a score for each of the leading ones."""

    document: Document
    order: list[int]
    scores: np.ndarray


@dataclass(frozen=True)
class Index:
    """A unit vector for every token of a document, and the row at which each piece's vectors start."""

    document: Document
    vectors: np.ndarray
    starts: np.ndarray
    by_features: Scorer


class Ranker:
    """It encodes a paper once, and remembers the last few. Threads may share it."""

    def __init__(self, retriever: Network, reranker: Network, feature_model: FeatureModel | None = None) -> None:
        self._retriever, self._reranker = retriever, reranker
        self._scorer = feature_model.scorer if feature_model else _by_words
        self._remembered = lru_cache(_PAPERS_KEPT)(self._index_passages)

    def index(self, paper: Paper) -> Index | None:
        """Return None for a paper without text."""
        passages = tuple(passages_of(paper))  # papers can be edited, so they are recognised by their contents
        return self._remembered(passages) if passages else None

    def embed(self, texts: list[str]) -> np.ndarray:
        """Return a unit vector for each text."""
        encoded = self._retriever.run(piece_inputs(self._retriever.tokenizer, texts))
        return _unit(np.array([_unit(tokens).mean(axis=0) for tokens in encoded]))

    def rank(self, index: Index, question: str, prior: np.ndarray | float = 0) -> Ranking:
        """`prior` is added to the pieces' scores."""
        document = index.document
        prior = prior - _PERIPHERAL * np.array(
            [document.passages[one.passage].is_peripheral for one in document.pieces]
        )
        (wanted,) = self._retriever.run([question_input(self._retriever.tokenizer, question)])
        # Each of the question's tokens is matched with its nearest token in the piece, as in ColBERT.
        nearest = np.maximum.reduceat(np.einsum("td,qd->tq", index.vectors, wanted), index.starts)
        first = nearest.mean(axis=1) + index.by_features(question, wanted.mean(axis=0)) + prior
        order = np.argsort(-first, kind="stable")
        shortlist = order[:CANDIDATES]
        texts = [document.headed(document.pieces[number]) for number in shortlist]
        read = self._reranker.run(pair_inputs(self._reranker.tokenizer, question, texts))
        scores = first[shortlist] - first.max() + [tokens[0, 0] for tokens in read]
        best = np.argsort(-scores, kind="stable")
        return Ranking(document, [*shortlist[best].tolist(), *order[CANDIDATES:].tolist()], scores[best])

    def index_document(self, document: Document) -> Index:
        encoded = self._retriever.run(
            piece_inputs(self._retriever.tokenizer, list(map(document.headed, document.pieces)))
        )
        vectors = _unit(np.concatenate(encoded))
        return Index(document, vectors, np.cumsum([0, *map(len, encoded[:-1])]), self._scorer(document))

    def _index_passages(self, passages: tuple[Passage, ...]) -> Index:
        return self.index_document(Document(list(passages)))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _by_words(document: Document) -> Scorer:
    return lambda question, _: WORDS_WEIGHT * document.word_scores(question)


def question_input(tokenizer: Tokenizer, question: str) -> Encoding:
    return tokenizer.post_process(cut(tokenizer, question, _QUESTION_TOKENS))


def piece_inputs(tokenizer: Tokenizer, texts: list[str]) -> list[Encoding]:
    return [tokenizer.post_process(cut(tokenizer, text, _PIECE_TOKENS)) for text in texts]


def pair_inputs(tokenizer: Tokenizer, question: str, texts: list[str]) -> list[Encoding]:
    asked = cut(tokenizer, question, _QUESTION_TOKENS)
    return [tokenizer.post_process(asked, cut(tokenizer, text, _PIECE_TOKENS)) for text in texts]


def cut(tokenizer: Tokenizer, text: str, limit: int) -> Encoding:
    """Return the text's first `limit` tokens, without the marks that go around an input."""
    encoding = tokenizer.encode(" ".join(text.split()), add_special_tokens=False)
    if len(encoding) <= limit:
        return encoding
    return tokenizer.encode(" ".join(text.split())[: encoding.offsets[limit - 1][1]], add_special_tokens=False)
