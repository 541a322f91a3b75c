"""The fast reader: a ranker finds the place, and a network that reads it points at the answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from sciread.models.folder import ModelFolder
from sciread.readers.examples import Guide
from sciread.readers.fast.answering import answer
from sciread.readers.fast.outputs import Reading
from sciread.readers.fast.polar import Judge, takes_yes_or_no
from sciread.readers.fast.weights import Settings, Weights
from sciread.readers.fast.window import MAX_CHOICES, make_window
from sciread.readers.networks.adapted import Adapted, Network, open_network
from sciread.readers.ranking.ranker import Ranker, Ranking
from sciread.records import UNANSWERABLE, Answer, Paper, Query


class FastReader:
    """Threads may share it."""

    def __init__(self, ranker: Ranker, network: Network, judge: Judge | None, settings: Settings) -> None:
        self.ranker, self._network, self._judge, self.settings = ranker, network, judge, settings

    @classmethod
    def of(cls, weights: Weights, opened: Callable[[Adapted], Network] = open_network, judges: bool = True) -> Self:
        """Without `judges`, it reads for another reader that tells yes from no."""
        judge = Judge(weights.adapted("judge")) if judges else None
        return cls(weights.ranker(opened), opened(weights.adapted("reader")), judge, weights.settings)

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        if not (read := self.read_paper(paper, queries)):
            return list(map(no_text, queries))
        return [answer(reading, query, self.settings) for reading, query in read]

    def read_paper(self, paper: Paper, queries: Sequence[Query]) -> list[tuple[Reading, Query]]:
        """Return each reading with its query, less the choices that fell out. A paper without text has none."""
        if (index := self.ranker.index(paper)) is None:
            return []
        read = []
        for query in queries:
            guide = Guide(query, self.ranker.embed) if query.examples else None
            ranking = self.ranker.rank(index, query.text, guide.piece_scores(index) if guide else 0)
            narrowed = self._narrowed(query, ranking)
            read.append((replace(self.read([narrowed], [ranking])[0], guide=guide), narrowed))
        return read

    def read(self, queries: Sequence[Query], rankings: Sequence[Ranking]) -> list[Reading]:
        made = []
        for query, ranking in zip(queries, rankings, strict=True):
            best = [ranking.document.pieces[number] for number in ranking.order[: len(ranking.scores)]]
            tokens = self.settings.choice_window if query.choices else self.settings.window
            made.append(make_window(self._network.tokenizer, ranking.document, best, query, tokens))
        outputs = self._network.run([encoding for encoding, _ in made])
        readings = map(Reading, rankings, (window for _, window in made), outputs)
        return list(map(self._judged, readings, queries))

    def _judged(self, reading: Reading, query: Query) -> Reading:
        if self._judge and takes_yes_or_no(query) and reading.sentences:
            sentence = reading.widened(reading.sentences[0]).text
            return replace(reading, relations=self._judge(sentence, query.text))
        return reading

    def _narrowed(self, query: Query, ranking: Ranking) -> Query:
        """More choices than the window holds are heard in groups, and each group's winner goes on."""
        while len(query.choices) > MAX_CHOICES:
            count = -(-len(query.choices) // MAX_CHOICES)
            heats = [replace(query, choices=query.choices[start::count]) for start in range(count)]
            read = zip(heats, self.read(heats, [ranking] * count), strict=True)
            query = replace(
                query, choices=tuple(heat.choices[one.choice_probabilities().argmax()] for heat, one in read)
            )
        return query


def no_text(query: Query) -> Answer:
    return Answer(next(iter(query.choices), UNANSWERABLE), False, [], 1.0)


def load_reader(folder: Path) -> FastReader:
    return FastReader.of(Weights.load(ModelFolder.open(folder, "reading")))
