"""What the first ranking stage sees of a passage and of a question."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sciread.readers.generative.index import PaperIndex, Search
from sciread.readers.ranking.bm25 import stem, words
from sciread.readers.ranking.features import PLACEHOLDERS, pairs, relative_to_best, shifted

# QASPER has placeholders where papers have citations, references and formulae; both spellings count the same.
_MARKS = [
    re.compile(pattern)
    for pattern in (
        r"BIBREF\d|\[\d{1,3}[\],–-]|\b(?:19|20)\d\d[a-z]?[);]",
        r"TABREF\d|\bTable \d",
        r"FIGREF\d|\bFig(?:ure|\.) \d",
        r"(?:INLINE|DISPLAY)FORM\d|[$=]",
        r"\b\d+\.\d|%",
        r"\b\d{2}",
        r",",
        r"\(",
        r"\b[A-Z][a-z]*[A-Z]",
        r"[a-z,] [A-Z]",
        r"\b(?:[Ww]e|[Oo]ur)\b",
    )
]
ALWAYS = "*"


@dataclass(frozen=True)
class PassageFeatures:
    """A sparse matrix of each passage's known words and heading words, and a dense one of its shape."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    shape: np.ndarray


def question_words(question: str) -> list[str]:
    """Stems, stop words included since "why" and "how many" tell what is wanted, and a word that is always there."""
    found = words(question)
    return list(dict.fromkeys([ALWAYS, "^" + " ".join(found[:1]), "^" + " ".join(found[:2]), *map(stem, found)]))


def question_vector(question: str, vocabulary: Mapping[str, int]) -> np.ndarray:
    vector = np.zeros(len(vocabulary), np.float32)
    known = [vocabulary[word] for word in question_words(question) if word in vocabulary]
    vector[known] = len(known) ** -0.5
    vector[vocabulary[ALWAYS]] = 1
    return vector


def passage_words(index: PaperIndex, number: int) -> dict[str, float]:
    """The words of a passage, and those of its heading marked with "#"; each group has length 1."""
    counts = Counter(term for term in index.terms[number] if term.isalpha() and term not in PLACEHOLDERS)
    heading = {f"#{term}" for term in index.heading_terms[number]}
    norm = max(counts.total(), 10) ** 0.5
    return {term: count**0.5 / norm for term, count in counts.items()} | {
        term: 0.4 / len(heading) ** 0.5 for term in sorted(heading)
    }


def passage_features(index: PaperIndex, vocabulary: Mapping[str, int]) -> PassageFeatures:
    cells = [
        (number, vocabulary[word], value)
        for number in range(len(index.passages))
        for word, value in passage_words(index, number).items()
        if word in vocabulary
    ]
    rows, columns, values = np.array(cells).reshape(-1, 3).T
    return PassageFeatures(rows.astype(np.int32), columns.astype(np.int32), values.astype(np.float32), _shape(index))


def _shape(index: PaperIndex) -> np.ndarray:
    texts = [passage.text.strip() for passage in index.passages]
    length = np.array([len(found) for found in index.terms])
    place = np.arange(len(texts)) / len(texts)
    section = index.section_number
    within = np.arange(len(texts)) - np.searchsorted(section, section)
    section_size = np.bincount(section)[section]
    announces = np.array([text.endswith(":") for text in texts])
    columns = [
        np.log1p(np.minimum(length, 150)) / 3,
        length < 4,
        length < 10,
        length < 20,
        *(np.maximum(0, 1 - 4 * abs(place - knot)) for knot in (0, 0.25, 0.5, 0.75, 1)),
        within == 0,
        within == 1,
        within == section_size - 1,
        np.log(np.minimum(section_size, 20)) / 2,
        announces,
        shifted(announces, 1),
        [text[0].islower() for text in texts],
        relative_to_best(index.by_passage.scores(index.topic) / (10 + length) ** 0.5),
        *(np.log1p([min(len(mark.findall(text)), 15) for text in texts]) / 2 for mark in _MARKS),
    ]
    return np.array(columns, np.float32).T


def match_features(search: Search, common: Mapping[str, int]) -> np.ndarray:
    """How each passage matches the question. Terms outside `common`, the usual words of questions, are specific."""
    index, query = search.index, list(dict.fromkeys(search.terms))
    bm25 = index.by_passage.scores(query)
    covered, introduced = np.zeros((2, len(bm25)))
    for term in query:
        holders, weight = index.by_passage.holders(term), index.by_passage.idf(term)
        covered[holders] += weight
        introduced[[number for number in holders if number >= index.has_abstract][:1]] += weight
    total = max(sum(index.by_passage.idf(term) for term in query if index.by_passage.holders(term)), 1)
    relative, section = relative_to_best(bm25), index.section_number
    sentence = np.maximum.reduceat(search.sentence_scores, index.first_sentence[:-1])
    announces = np.array([passage.text.rstrip().endswith(":") for passage in index.passages])
    columns = [
        np.log1p(bm25),
        relative,
        np.log1p(index.by_passage.scores(term for term in query if term not in common)),
        covered / total,
        introduced / total,
        np.log1p(sentence),
        relative_to_best(sentence),
        np.log1p(index.by_pair.scores(pairs(search.terms))),
        shifted(relative, 1),
        shifted(relative, -1),
        shifted(relative * announces, 1),
        (np.bincount(section, relative) / np.bincount(section))[section],
        np.log1p(index.by_heading.scores(query)),
    ]
    return np.array(columns, np.float32).T
