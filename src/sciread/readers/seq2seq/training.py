"""Training the paper's readers: T5 or LED on a mix of perspectives, or two of them routed by perspective."""

import random
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import field_validator

from sciread.corpora.scimrc.questions import load_questions, question_splits
from sciread.errors import InputError
from sciread.models.report import Report, load_report
from sciread.models.run import finished, is_trained, is_writer, reuse, run_key, write_up
from sciread.readers.scores import BASELINE, baseline_scores, score_reader
from sciread.readers.seq2seq.card import RANKER_TERMS, reader_name, reader_summary, score_notes, usage
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.inputs import ModelInput
from sciread.readers.seq2seq.model import Context, InputFormat
from sciread.readers.seq2seq.reader import TASK, TrainedReader
from sciread.readers.seq2seq.routing import AUTO, EVERYTHING, MIXES, ROUTED, ROUTES, combine, mix_by_data, select_mix
from sciread.readers.seq2seq.trainer import RANDOM_WEIGHTS, Seq2SeqConfig, fit
from sciread.records import UNANSWERABLE, Question
from sciread.runtime.keys import code_key, key_of
from sciread.runtime.outputs import claim, whole_folder, work_folder
from sciread.scoring.samples import held_out_text, seeded_sample


class ReaderConfig(Seq2SeqConfig):
    """`mark_unanswerable` teaches the model to open a reply that the paper does not support with "Unanswerable:"."""

    task: Literal["reading"]
    mix: str = EVERYTHING
    context: Context = "lead"
    mark_unanswerable: bool = True

    @field_validator("mix")
    @classmethod
    def _known_mix(cls, mix: str) -> str:
        # The paper writes both BS and SB.
        for known in (*MIXES, ROUTED, AUTO):
            if sorted(known.upper()) == sorted(mix.upper()):
                return known
        raise ValueError(f"must be one of {', '.join(MIXES)}, {ROUTED} or {AUTO}")


@dataclass
class QuestionSplits:
    """The questions that have a reference answer. `held_out` has the validation and test splits that hold any."""

    name: str
    synthetic: bool
    train: list[Question]
    held_out: dict[str, list[Question]]
    notice: str | None

    @cached_property
    def key(self) -> str:
        splits = {"train": self.train, **self.held_out}
        return key_of({split: [key_of(question) for question in found] for split, found in splits.items()})


def load_corpus(config: ReaderConfig) -> QuestionSplits:
    present = question_splits(config.dataset, config.dataset_config)
    if "train" not in present:
        raise InputError(config.dataset, "there is no training split; `sciread build scimrc` makes splits")
    sets = {split: load_questions(config.dataset, split, config.dataset_config) for split in present}
    answered = {split: [q for q in found.questions if q.references] for split, found in sets.items()}
    held_out = {split: answered[split] for split in ("validation", "test") if answered.get(split)}
    barred = {_fingerprint(question) for questions in held_out.values() for question in questions}
    if not (train := [question for question in answered["train"] if _fingerprint(question) not in barred]):
        raise InputError(config.dataset, "no training question has an answer and is not held out too")
    source = sets["train"]
    # A card must not pass the sample's scores off as results on SciMRC.
    name = "the built-in sample" if source.synthetic else source.name
    return QuestionSplits(name, source.synthetic, train, held_out, source.notice)


def _fingerprint(question: Question) -> tuple[str, str]:
    return question.paper.id, " ".join(question.text.casefold().split())


def train(values: Mapping[str, Any], out: Path) -> Report | None:
    """Train the reader that a config describes into `out`. Of several processes, only the first gets a report."""
    config = ReaderConfig.parse(values)
    corpus, contexts = load_corpus(config), Contexts.beside(out)
    if config.mix == AUTO:
        config = config.model_copy(update={"mix": mix_by_data(corpus.train)})
    if config.mix != ROUTED:
        return train_reader(config, corpus, out, contexts)
    writer = is_writer()
    if is_trained(out, _key(config, corpus, contexts)):
        return reuse(out, lambda folder: _describe(config, corpus, folder, contexts))
    parts = {mix: work_folder(out) / "parts" / mix for mix in (*ROUTES.values(), EVERYTHING)}
    with claim(out) if writer else nullcontext():
        for mix, folder in parts.items():
            train_reader(config.model_copy(update={"mix": mix, "max_scored": 0}), corpus, folder, contexts)
        if not writer:
            return None
        report = save_routed(config, corpus, parts, out, contexts)
        shutil.rmtree(work_folder(out) / "parts")
    return report


def train_reader(config: ReaderConfig, corpus: QuestionSplits, out: Path, contexts: Contexts) -> Report | None:
    """One model on one mix, unless `out` already holds it."""
    questions = _training_questions(config, corpus)
    input_format = InputFormat(TASK, config.max_input_tokens, config.context, repeat_question=bool(config.local_radius))

    def examples(tokenizer: Any) -> Iterable[tuple[ModelInput, str]]:
        targets = [_target(question, config) for question in questions]
        return zip(contexts.model_inputs(tokenizer, input_format, questions), targets, strict=True)

    key = _key(config, corpus, contexts)
    return fit(config, input_format, examples, out, key, lambda folder: _describe(config, corpus, folder, contexts))


def save_routed(
    config: ReaderConfig, corpus: QuestionSplits, models: dict[str, Path], out: Path, contexts: Contexts
) -> Report:
    """Join trained models, by mix, into one that routes by perspective."""
    if report := finished(out, key := _key(config, corpus, contexts)):
        return report
    runs = list(filter(None, map(load_report, models.values())))
    with whole_folder(out) as folder:
        combine(models, folder)
        return write_up(
            folder,
            _describe(config, corpus, folder, contexts),
            config=runs[0].config | config.model_dump(include={"mix", "max_scored"}),
            dataset_id=runs[0].dataset_id,
            key=key,
            steps=sum(run.steps for run in runs),
            seconds=round(sum(run.seconds for run in runs), 1),
            hardware=runs[0].hardware,
        )


def _key(config: ReaderConfig, corpus: QuestionSplits, contexts: Contexts) -> str:
    return run_key(config, [corpus.key, contexts.key(config.context), code_key(__name__)])


def _training_questions(config: ReaderConfig, corpus: QuestionSplits) -> list[Question]:
    """Whole papers are drawn, as a paper's first ranking costs most. A smaller sample lies within a larger one."""
    questions = select_mix(corpus.train, EVERYTHING if config.mix == ROUTED else config.mix)
    if config.max_train is None or config.max_train >= len(questions):
        return questions
    by_paper = defaultdict(list)
    for question in questions:
        by_paper[question.paper.id].append(question)
    order = sorted(by_paper, key=lambda paper: random.Random(f"{config.seed} {paper}").random())
    return [question for paper in order for question in by_paper[paper]][: config.max_train]


def _target(question: Question, config: ReaderConfig) -> str:
    reference = question.references[0]
    marked = config.mark_unanswerable and reference.answer_type == "unanswerable" and reference.text != UNANSWERABLE
    return f"{UNANSWERABLE}: {reference.text}" if marked else reference.text


def _describe(config: ReaderConfig, corpus: QuestionSplits, folder: Path, contexts: Contexts) -> Report:
    reader = TrainedReader(folder, contexts)
    split = "test" if "test" in corpus.held_out else "validation"
    held_out = corpus.held_out.get(split, [])
    scored = seeded_sample(held_out, config.max_scored)
    answers = reader.answer(scored)
    input_format, model_type = reader.general.input_format, reader.general.model.config.model_type
    return Report(
        name=f"{reader_name(model_type, config.mix)} reader",
        summary=reader_summary(input_format, config.mix, config.local_radius),
        usage=usage(input_format, model_type),
        task="question-answering",
        dataset=corpus.name,
        trained_on=f"{len(_training_questions(config, corpus)):,} questions",
        tested_on=held_out_text(split, len(scored), len(held_out), "questions"),
        split=split,
        scores=score_reader(scored, answers),
        baseline=BASELINE,
        baseline_scores=baseline_scores(scored),
        smoke_test=None if config.is_pretrained else RANDOM_WEIGHTS,
        caveat=score_notes(scored, answers, contexts.seen(config.context)),
        terms=RANKER_TERMS if config.context == "evidence" else "",
        details={"notice": corpus.notice},
        base_model=config.base_model,
        synthetic=corpus.synthetic,
    )
