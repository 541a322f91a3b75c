"""The default reader: the fast reader finds the place and proposes quotes, and a large model reads that place too."""

from collections.abc import Sequence
from pathlib import Path

from sciread.models.folder import ModelFolder
from sciread.readers.fast.candidates import candidates_of
from sciread.readers.fast.reader import FastReader, no_text
from sciread.readers.fast.weights import Weights
from sciread.readers.networks.t5 import T5
from sciread.readers.paired.agreement import FirstOpinion
from sciread.readers.paired.answering import Opinions, Settings
from sciread.readers.paired.opinion import consult
from sciread.records import Answer, Paper, Query

PACKAGED = Path(__file__).parent / "packaged"
KIND, FORMAT_VERSION = "paired", 1


class PairedReader:
    """Threads may share it."""

    def __init__(self, fast: FastReader, large: T5, settings: Settings) -> None:
        self.fast, self._large, self._settings = fast, large, settings

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        return [one.answer(self._settings) for one in self.opinions(paper, queries)] or list(map(no_text, queries))

    def opinions(self, paper: Paper, queries: Sequence[Query]) -> list[Opinions]:
        firsts = first_opinions(self.fast, paper, queries)
        return [Opinions(first, consult(self._large, first.reading, first.query)) for first in firsts]


def first_opinions(fast: FastReader, paper: Paper, queries: Sequence[Query]) -> list[FirstOpinion]:
    """A paper without text has none."""
    return [
        FirstOpinion(reading, query, weighed.choices, candidates_of(reading, query.text).ranked(fast.settings.features))
        for (reading, weighed), query in zip(fast.read_paper(paper, queries), queries, strict=False)
    ]


def load_settings(folder: Path = PACKAGED) -> Settings:
    return ModelFolder.open(folder, "reading").settings(Settings, FORMAT_VERSION)


def load_fast(folder: Path = PACKAGED) -> FastReader:
    """A saved reader has its own fast reader in the folder fast/. The packaged one uses the packaged fast reader."""
    own = folder / "fast"
    weights = Weights.load(ModelFolder.open(own, "reading")) if own.is_dir() else Weights.packaged()
    return FastReader.of(weights, judges=False)


def load_reader(folder: Path) -> PairedReader:
    settings = load_settings(folder)
    large = T5.open(settings.large)  # first, so that its download is announced before any other
    return PairedReader(load_fast(folder), large, settings)
