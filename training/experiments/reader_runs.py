"""The resumable step that experiments are made of: train one reader, and keep its answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sciread.errors import SciReadError
from sciread.models.report import Report
from sciread.models.run import is_writer
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.reader import TrainedReader
from sciread.readers.seq2seq.training import QuestionSplits, ReaderConfig, train_reader
from sciread.records import Answer, Evidence, Question
from sciread.runtime.cache import Cache
from sciread.runtime.keys import key_of
from sciread.runtime.outputs import work_folder
from sciread.scoring.samples import seeded_sample


@dataclass
class Run:
    """A trained reader, and its answers to the scored questions of each held-out split."""

    folder: Path
    report: Report
    answers: dict[str, list[Answer]]


def scored_questions(config: ReaderConfig, corpus: QuestionSplits) -> dict[str, list[Question]]:
    """The same questions whatever the training seed."""
    if not corpus.held_out or config.max_scored == 0:
        raise SciReadError("there is nothing to score: no held-out question has an answer, or max_scored is 0")
    return {split: seeded_sample(questions, config.max_scored) for split, questions in corpus.held_out.items()}


def run_reader(config: ReaderConfig, corpus: QuestionSplits, folder: Path, contexts: Contexts) -> Run:
    """Does only what an earlier call with the same settings and data left undone."""
    questions = scored_questions(config, corpus)
    report = (
        train_reader(config.model_copy(update={"max_scored": 0}), corpus, folder, contexts) if is_writer() else None
    )
    if report is None:
        raise SciReadError("an experiment runs in one process; start it without torchrun or accelerate launch")

    def answer() -> dict[str, list[dict[str, Any]]]:
        reader = TrainedReader(folder, contexts)
        return {split: list(map(_claims, reader.answer(asked))) for split, asked in questions.items()}

    key = key_of(report.key, report.scored_by, config.max_scored)
    stored = Cache(work_folder(folder) / "answers").json(key, answer)
    return Run(folder, report, {split: [_answer(**fields) for fields in found] for split, found in stored.items()})


def _claims(answer: Answer) -> dict[str, Any]:
    """As much of an answer as scoring needs."""
    return {"text": answer.text, "answerable": answer.answerable, "cited": answer.cited}


def _answer(text: str, answerable: bool, cited: list[str]) -> Answer:
    return Answer(text, answerable, [Evidence(paragraph, "", paragraph) for paragraph in cited])
