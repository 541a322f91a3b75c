"""The order in which a reader meets a paper's passages: from the start, or best evidence first."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import torch

from sciread.models.folder import ModelFolder
from sciread.readers.fast.weights import PACKAGED
from sciread.readers.seq2seq.inputs import ModelInput, build_input
from sciread.readers.seq2seq.model import InputFormat, track_many
from sciread.records import Paper, Passage, Question
from sciread.runtime.cache import Cache
from sciread.runtime.keys import key_of
from sciread.runtime.outputs import work_folder


class Contexts:
    """Builds readers' inputs. Rankings are slow, so a `cache` folder keeps them for other runs."""

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = Cache(cache) if cache else None

    @classmethod
    def beside(cls, out: Path) -> Self:
        """With the cache that the output `out` shares with the others in its folder."""
        return cls(work_folder(out.resolve().with_name("rankings")))

    def model_inputs(
        self, tokenizer: Any, input_format: InputFormat, questions: Sequence[Question]
    ) -> list[ModelInput]:
        def build(question: Question, passages: list[Passage]) -> ModelInput:
            title, budget = question.paper.title, input_format.max_input_tokens
            return build_input(tokenizer, question.text, title, passages, budget, input_format.repeat_question)

        ordered = [self._passages(input_format, question) for question in track_many(questions, "Choosing passages")]
        # Tokenising whole papers would otherwise take longer than a GPU needs to train on them.
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            return list(threads.map(build, questions, ordered))

    def key(self, context: str) -> str | None:
        """What inputs of this context depend on, beside the questions and the model."""
        return self._ranker.key if context == "evidence" else None

    def seen(self, context: str) -> set[str]:
        """The papers on which the ranker was trained, if this context uses it."""
        return (ModelFolder.open(PACKAGED, "reading").seen() or set()) if context == "evidence" else set()

    @cached_property
    def _ranker(self) -> Any:
        from sciread.readers.ranking.evidence import EvidenceRanker

        return EvidenceRanker()

    def _passages(self, input_format: InputFormat, question: Question) -> list[Passage]:
        paper, passages = question.paper, list(question.paper.passages())
        if input_format.context == "lead" or not passages:
            return passages
        rank = partial(self._order, paper, passages, question.text)
        if self._cache is None:
            return [passages[index] for index in rank()]
        key = key_of(
            self.key(input_format.context), paper.title, [(p.section, p.text) for p in passages], question.text
        )
        return [passages[index] for index in self._cache.json(key, rank)]

    def _order(self, paper: Paper, passages: list[Passage], question: str) -> list[int]:
        places = {(passage.text, passage.section): index for index, passage in enumerate(passages)}
        return list(dict.fromkeys(places[found.text, found.section] for found in self._ranker.rank(paper, question)))
