"""Evidence in a paper: checking what a person copied, and proposing some for the authors' reply."""

import re
from functools import cached_property

from sciread.readers.locating import Searchable
from sciread.readers.ranking.bm25 import BM25, terms
from sciread.records import Paper, Passage

# Of the reply's terms by their rarity: the share that one passage must hold, and the least that is no accident.
_ENOUGH_SHARE, _ENOUGH_WEIGHT = 0.2, 15.0
_FEWEST_TERMS, _MOST_PASSAGES = 5, 3


class PaperEvidence:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._passages = paper, list(paper.passages())

    @cached_property
    def _searchable(self) -> list[Searchable]:
        return [Searchable(text) for text in [*(passage.text for passage in self._passages), self._paper.title]]

    @cached_property
    def _rows(self) -> dict[str, str]:
        """The passage for each table row as it is copied from the page, which is without its columns' headings."""
        rows = ((p.table.rows[p.row], p.text) for p in self._passages if p.table and p.row is not None)
        return {Searchable(" ".join(cells)).folded: text for cells, text in rows}

    @cached_property
    def _index(self) -> BM25:
        return BM25([terms(passage.text) for passage in self._passages])

    def locate(self, cell: str) -> tuple[list[tuple[str, str]], list[str]]:
        """Find a cell's evidence. Return the paragraph and exact words of each piece, and the pieces not found."""
        return self._locate(cell, [r"\n\s*\n", r"\n", r"\[?(?:\.\.\.|…)\]?", r"(?<=[.?!])\s+(?=[A-Z])"])

    def _locate(self, piece: str, separators: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
        wanted = Searchable(piece).folded
        holders = (text for text in self._searchable if wanted in text.folded)
        if found := next(((text.text, words) for text in holders if (words := text.find(piece))), None):
            return [found], []
        if wanted and (row := self._rows.get(wanted)):
            return [(row, row)], []
        if not separators:
            return [], [piece]
        parts = [self._locate(part, separators[1:]) for part in re.split(separators[0], piece) if part.strip()]
        return [item for found, _ in parts for item in found], [item for _, missing in parts for item in missing]

    def propose(self, question: str, answer: str) -> list[Passage]:
        """Return the passages that say much of what the authors replied, in the paper's order, if there are any."""
        wanted = set(terms(answer))
        weights = [0.0] * len(self._passages)
        for term in sorted(wanted):
            for holder in self._index.holders(term):
                weights[holder] += self._index.idf(term)
        # Past a point, a longer reply does not ask more of a single paragraph; a short one may be there whole.
        total = sum(map(self._index.idf, sorted(wanted)))
        enough = min(max(_ENOUGH_SHARE * total, _ENOUGH_WEIGHT), 2.5 * _ENOUGH_WEIGHT)
        enough = min(enough, 0.9 * total) if len(wanted) >= _FEWEST_TERMS else enough
        scores = self._index.scores(terms(f"{question} {answer}"))
        best = sorted((n for n, weight in enumerate(weights) if weight >= enough), key=lambda n: -scores[n])
        return [self._passages[n] for n in sorted(best[:_MOST_PASSAGES]) if scores[n] >= 0.8 * scores[best[0]]]
