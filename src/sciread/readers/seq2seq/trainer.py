"""The Seq2SeqTrainer run behind both the readers and the abstractive brief."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    AutoConfig,
    AutoTokenizer,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    set_seed,
)

from sciread.errors import SciReadError
from sciread.models.config import TrainingConfig
from sciread.models.hardware import CPU_BF16
from sciread.models.report import Report
from sciread.models.run import is_trained, reuse, train_and_save, training_arguments
from sciread.readers.seq2seq.backbones import pretrained_network, random_network, with_local_attention
from sciread.readers.seq2seq.inputs import ModelInput, build_target
from sciread.readers.seq2seq.model import InputFormat, Seq2Seq, loading
from sciread.runtime.keys import code_key
from sciread.runtime.repositories import revision_of

RANDOM_WEIGHTS = "It started from random weights, and has not been pretrained on any language."
_IGNORED = -100


class Seq2SeqConfig(TrainingConfig):
    """`architecture` changes the backbone's config; with a `model_type` it is a new model, with random weights.

    `local_radius` turns a T5 backbone into a LongT5 with local attention, for long inputs.
    """

    backbone: str
    architecture: dict[str, Any] = Field(default_factory=dict)
    local_radius: PositiveInt | None = None
    max_input_tokens: int = Field(512, ge=16)
    max_answer_tokens: int = Field(128, ge=2)
    beams: PositiveInt = 1
    max_train: PositiveInt | None = None
    max_scored: NonNegativeInt | None = None

    @property
    def is_pretrained(self) -> bool:
        return "model_type" not in self.architecture

    @property
    def base_model(self) -> str | None:
        return super().base_model if self.is_pretrained else None

    def sources_key(self) -> object:
        return super().sources_key(), code_key(__name__)

    def model_type(self) -> str:
        """Such as "t5" or "led"."""
        if self.local_radius:
            return "longt5"
        if not self.is_pretrained:
            return str(self.architecture["model_type"])
        with loading(self.backbone):
            options = {"revision": revision_of(self.backbone), "trust_remote_code": False}
            return str(AutoConfig.from_pretrained(self.backbone, **options).model_type)


def fit(
    config: Seq2SeqConfig,
    input_format: InputFormat,
    examples: Callable[[Any], Iterable[tuple[ModelInput, str]]],
    out: Path,
    key: str,
    describe: Callable[[Path], Report],
) -> Report | None:
    """Train on the `examples` made with the backbone's tokenizer; `describe` scores the model as it was saved."""

    def assess(folder: Path) -> Report:
        return describe(folder) if config.is_pretrained else replace(describe(folder), smoke_test=RANDOM_WEIGHTS)

    if is_trained(out, key):
        return reuse(out, assess)
    # A small new model gains nothing from bf16.
    bf16 = CPU_BF16 and config.is_pretrained and not config.trainer.get("fp16")
    arguments = training_arguments(config, out, key, Seq2SeqTrainingArguments, bf16=bf16)
    learner = _new_model(config, input_format)
    if arguments.fp16 and "t5" in learner.model.config.model_type:
        raise SciReadError("T5 overflows in fp16; use bf16, or neither")
    rows = [
        # Trainer's `group_by_length` looks for "input_ids".
        {
            "input": given,
            "input_ids": given.ids,
            "labels": build_target(learner.tokenizer, target, config.max_answer_tokens),
        }
        for given, target in examples(learner.tokenizer)
    ]
    # These models average their own loss, so Trainer must divide it when gradients accumulate.
    learner.model.accepts_loss_kwargs = False
    trainer = Seq2SeqTrainer(learner.model, arguments, partial(_collate, learner), rows)

    def save(folder: Path) -> Report:
        learner.save(folder, config.max_answer_tokens, config.beams)
        return assess(folder)

    return train_and_save(trainer, config, out, key, save)


def _collate(learner: Seq2Seq, rows: list[dict[str, Any]]) -> dict[str, torch.Tensor]:
    labels = pad_sequence([torch.tensor(row["labels"]) for row in rows], batch_first=True, padding_value=_IGNORED)
    return {**learner.batch([row["input"] for row in rows]), "labels": labels}


def _new_model(config: Seq2SeqConfig, input_format: InputFormat) -> Seq2Seq:
    set_seed(config.seed)
    with loading(config.backbone):
        tokenizer = AutoTokenizer.from_pretrained(
            config.backbone, revision=revision_of(config.backbone), trust_remote_code=False
        )
        if config.is_pretrained:
            model = pretrained_network(config.backbone, config.architecture)
        else:
            model = random_network(config.architecture, tokenizer)
    if config.local_radius:
        model = with_local_attention(model, config.local_radius)
    positions = getattr(model.config, "max_encoder_position_embeddings", config.max_input_tokens)
    if config.max_input_tokens > positions:
        raise SciReadError(f"max_input_tokens is {config.max_input_tokens}, but the model reads at most {positions}")
    return Seq2Seq(model, tokenizer, input_format)
