"""The abstractive brief: a text-to-text model that writes a paper's summary facet by facet."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, Self

from sciread.errors import SciReadError
from sciread.models.pretrained import Pretrained
from sciread.readers.brief.candidates import tells_the_study
from sciread.readers.restore import restore
from sciread.readers.seq2seq.inputs import ModelInput, build_input
from sciread.readers.seq2seq.model import InputFormat, Seq2Seq
from sciread.records import Paper, Passage
from sciread.runtime.inputs import StrPath

TASK = "brief"
_OPENING = re.compile(r"\bintro|\bpurpose|\bbackground", re.IGNORECASE)
_CLOSING = re.compile(r"\bconclu|\bfuture", re.IGNORECASE)


class BriefModel(Pretrained):
    """Writes a paper's brief in its own words."""

    def __init__(self, model: Seq2Seq) -> None:
        self.model = model

    @classmethod
    def from_pretrained(cls, name: StrPath) -> Self:
        """The brief model in a folder or on the Hub."""
        return cls(Seq2Seq.load(name, TASK))

    def _write_files(self, folder: Path) -> None:
        self.model.source.copy_into(folder)

    def brief(self, paper: Paper) -> dict[str, str]:
        """A summary for each facet that the model learnt, in its own words."""
        if not any(paper.passages()):
            raise SciReadError("the paper has no text to summarise")
        facets = self.model.input_format.facets
        return dict(zip(facets, self.summarise([(paper, facet) for facet in facets]), strict=True))

    def summarise(self, requests: Sequence[tuple[Paper, str]]) -> list[str]:
        """One summary for each paper and facet."""
        inputs = [brief_input(self.model.tokenizer, self.model.input_format, *request) for request in requests]
        return [
            restore(text, "\n".join(passage.text for passage in model_input.passages))
            for text, model_input in zip(self.model.generate(inputs), inputs, strict=True)
        ]


def facet_question(facet: str) -> str:
    return f"Summarize the {facet} of this paper."


def brief_input(tokenizer: Any, input_format: InputFormat, paper: Paper, facet: str) -> ModelInput:
    passages = _reading_order(paper, input_format.reads_abstract)
    return build_input(tokenizer, facet_question(facet), paper.title, passages, input_format.max_input_tokens)


def _reading_order(paper: Paper, with_abstract: bool) -> list[Passage]:
    """The abstract, then the conclusion's and the introduction's paragraphs in turn, then the rest."""
    passages = list(filter(tells_the_study, paper.passages()))
    abstract, body = (passages[:1], passages[1:]) if paper.abstract.strip() else ([], passages)
    ends = [[passage for passage in body if words.search(passage.section)] for words in (_CLOSING, _OPENING)]
    in_turn = filter(None, chain.from_iterable(zip_longest(*ends)))
    return list(dict.fromkeys([*(abstract if with_abstract or not body else []), *in_turn, *body]))
