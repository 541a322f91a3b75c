"""Answering with a reader that `sciread train` wrote."""

import re
from collections.abc import Sequence

from sciread.errors import InputError
from sciread.readers.ranking.bm25 import BM25, terms
from sciread.readers.restore import restore
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.inputs import ModelInput
from sciread.readers.seq2seq.model import Seq2Seq
from sciread.records import PERSPECTIVES, UNANSWERABLE, Answer, Evidence, Paper, Passage, Query, Question
from sciread.runtime.inputs import StrPath
from sciread.text.sentences import split_sentences

TASK = "reading"
_SHOWN = 3
_CHOICES: dict[str | None, tuple[str, ...]] = {"yes_no": ("Yes", "No")}
_REFUSAL = re.compile(rf"{UNANSWERABLE}(?:\W*$|:\s*)", re.IGNORECASE)
# What QASPER and SciMRC have in place of citations, cross-references and formulas.
_PLACEHOLDER = re.compile(r",?\s*\b((?:(?:BIB|TAB|FIG|SEC|EQ|U)REF|(?:INLINE|DISPLAY)FORM)\d*)\b")


class TrainedReader:
    """A text-to-text reader, or several chosen by the question's perspective. Threads may share it.

    It writes its answers freely, and has no estimate of their quality: `confidence` is None.
    """

    def __init__(self, name: StrPath, contexts: Contexts | None = None) -> None:
        self.general = Seq2Seq.load(name, TASK)
        self._contexts = contexts or Contexts()
        routes = self.general.input_format.routes
        if not set(routes.values()) <= set(PERSPECTIVES):
            raise InputError(name, f"a route must lead to a subfolder named {', '.join(PERSPECTIVES)}")
        folder = self.general.source.path
        self._specialists = {perspective: Seq2Seq.load(folder / own, TASK) for perspective, own in routes.items()}

    def ask(self, paper: Paper, question: str, perspective: str | None = None) -> Answer:
        return self.ask_all(paper, [Query(question, perspective)])[0]

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        questions = [Question("", paper, query.text, perspective=query.perspective) for query in queries]
        return self.answer(questions, [query.choices or _CHOICES.get(query.kind, ()) for query in queries])

    def answer(self, questions: Sequence[Question], choices: Sequence[Sequence[str]] = ()) -> list[Answer]:
        """`ask` for many questions, in batches. `choices`, if given, has those of each question."""
        routes = [question.perspective if question.perspective in self._specialists else None for question in questions]
        answers: dict[int, Answer] = {}
        for route in dict.fromkeys(routes):
            places = [index for index, own in enumerate(routes) if own == route]
            model = self._specialists[route] if route else self.general
            inputs = self._contexts.model_inputs(
                model.tokenizer, model.input_format, [questions[index] for index in places]
            )
            for index, given, text in zip(places, inputs, model.generate(inputs), strict=True):
                choice = _likeliest(model, given, choices[index]) if choices and choices[index] else None
                answers[index] = to_answer(
                    text, questions[index].text, given, model.input_format.context == "evidence", choice
                )
        return [answers[index] for index in range(len(questions))]


def load_reader(name: StrPath) -> TrainedReader:
    """The reader in a folder or on the Hub."""
    return TrainedReader(name)


def to_answer(
    generated: str, question: str, model_input: ModelInput, ranked: bool, choice: str | None = None
) -> Answer:
    """The generated text in the paper's own characters, with the passages read that bear on it most.

    A `choice` takes the text's place, but is not `answerable` if the model would rather have refused.
    """
    source = "\n".join(passage.text for passage in model_input.passages)
    refusal = _REFUSAL.match(generated)
    text = choice or restore(
        _without_invented_placeholders(generated[refusal.end() if refusal else 0 :], source), source
    )
    wanted, passages = terms(f"{question} {text}"), model_input.passages
    if not ranked:
        passages = [passages[index] for index in _best_first([passage.text for passage in passages], wanted)]
    evidence = [_evidence(passage, wanted) for passage in passages[:_SHOWN]]
    return Answer(text or UNANSWERABLE, bool(text and passages) and not refusal, evidence)


def _likeliest(model: Seq2Seq, model_input: ModelInput, choices: Sequence[str]) -> str:
    """A choice is tried with either case of its first letter, since the model learnt "Yes" and was offered "yes"."""
    spellings = {first(choice[:1]) + choice[1:]: choice for first in (str.upper, str.lower, str) for choice in choices}
    scores = model.likelihoods(model_input, list(spellings))
    return list(spellings.values())[scores.index(max(scores))]


def _without_invented_placeholders(text: str, source: str) -> str:
    """Training teaches a model to write "BIBREF3", which means nothing unless the text that it read says so."""
    real = set(_PLACEHOLDER.findall(source))
    cleaned = _PLACEHOLDER.sub(lambda found: found[0] if found[1] in real else "", text)
    return text if cleaned == text else cleaned.lstrip(",. ")


def _best_first(texts: list[str], wanted: list[str]) -> list[int]:
    scores = BM25([terms(text) for text in texts]).scores(wanted)
    return sorted(range(len(texts)), key=lambda index: -scores[index])


def _evidence(passage: Passage, wanted: list[str]) -> Evidence:
    sentences = split_sentences(passage.text) or [passage.text]
    best = sentences[_best_first(sentences, wanted)[0]]
    start = passage.text.find(best)
    return passage.evidence(start, start + len(best)) if start >= 0 else passage.evidence()
