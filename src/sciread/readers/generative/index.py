"""What can be worked out about a paper before any question is asked."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from sciread.readers.ranking.bm25 import BM25, terms
from sciread.readers.ranking.features import pairs
from sciread.readers.ranking.pieces import sentence_spans
from sciread.records import Passage


class PaperIndex:
    """A paper's passages and sentences, ready to be searched. It never changes, so threads may share it."""

    def __init__(self, title: str, abstract: str, passages: Iterable[Passage]) -> None:
        self.passages = list(passages)
        self.has_abstract = bool(abstract.strip())
        self.topic = terms(f"{title} {abstract}")
        self.spans = [sentence_spans(passage.text) for passage in self.passages]
        sentences = [
            [terms(passage.text[start:end]) for start, end in spans]
            for passage, spans in zip(self.passages, self.spans, strict=True)
        ]
        self.terms = [[term for sentence in passage for term in sentence] for passage in sentences]
        self.heading_terms = [terms(passage.section) for passage in self.passages]
        self.by_passage = BM25(self.terms)
        self.by_heading = BM25(self.heading_terms)
        self.by_sentence = BM25([sentence for passage in sentences for sentence in passage])
        self.by_pair = BM25([pairs(passage) for passage in self.terms])
        self.first_sentence = np.cumsum([0, *map(len, self.spans)])
        opens = [True, *(before.section != after.section for before, after in pairwise(self.passages))]
        self.section_number = np.cumsum(opens) - 1


class Search:
    """One question's terms, looked up in one paper."""

    def __init__(self, index: PaperIndex, question: str) -> None:
        self.index, self.question = index, question
        self.terms = terms(question)
        self.sentence_scores = index.by_sentence.scores(self.terms)

    def excerpt(self, number: int, characters: int) -> str:
        """The passage, or its best run of sentences of at most that length. One sentence is the least."""
        spans, first = self.index.spans[number], self.index.first_sentence[number]
        totals = np.cumsum([0, *self.sentence_scores[first : first + len(spans)]])
        starts, ends = np.array(spans).T
        numbers = np.arange(len(spans))
        stops = np.maximum(np.searchsorted(ends, starts + characters, side="right"), numbers + 1)
        best = int(np.argmax((totals[stops] - totals[numbers]).round(6)))
        # Answers tend to follow the sentence that echoes the question, so a run should not end on that one.
        echo = best + int(np.argmax(np.diff(totals)[best : stops[best]]))
        if stops[best] == echo + 1 and stops[min(best + 1, echo)] > stops[best]:
            best += 1
        return self.index.passages[number].text[starts[best] : ends[stops[best] - 1]]

    def best_sentence(self, number: int) -> str:
        return self.excerpt(number, 0)
