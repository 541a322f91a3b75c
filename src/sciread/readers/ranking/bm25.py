"""Search terms, and Okapi BM25 over the passages of one paper."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_STOP_WORDS = """a an and any are as at be been being by can could did do does for from had has have how if in into is
it its may of on or s so such than that the their them then there these they this those to was were what when where
whether which who whom whose why will with would"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
K1, B = 1.2, 0.5


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """A crude stem, enough to join "compared" with "comparison". Words with digits are names, and stay whole."""
    return _ENDING.sub("", word)[:6] if word.isalpha() else word


def words(text: str) -> list[str]:
    """The runs of letters and digits, without case."""
    return _WORD.findall(text.casefold())


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


class BM25:
    """An index of documents, each a list of terms."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self.size = len(documents)
        lengths = np.array([len(document) for document in documents], dtype=float)
        self._damping = K1 * (1 - B + B * lengths * self.size / max(lengths.sum(), 1))
        postings: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for number, document in enumerate(documents):
            for term, count in Counter(document).items():
                postings[term][number] = count
        self._postings = dict(postings)

    def holders(self, term: str) -> list[int]:
        """The numbers of the documents that hold the term, in order."""
        return list(self._postings.get(term, ()))

    def idf(self, term: str) -> float:
        held = len(self._postings.get(term, ()))
        return float(np.log1p((self.size - held + 0.5) / (held + 0.5)))

    def scores(self, query: Iterable[str]) -> np.ndarray:
        """Each document's score. A term that the query repeats counts once."""
        scores = np.zeros(self.size)
        for term in dict.fromkeys(query):
            if posting := self._postings.get(term):
                holders, counts = list(posting), np.fromiter(posting.values(), float)
                scores[holders] += self.idf(term) * counts * (K1 + 1) / (counts + self._damping[holders])
        return scores
