"""Training a neural recogniser: fit, calibrate, test and save."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sciread.models.hardware import CPU_BF16
from sciread.models.report import Report
from sciread.models.run import is_trained, reuse, run_key, train_and_save, training_arguments
from sciread.moves.neural.building import backbone_of, new_recogniser
from sciread.moves.neural.sampling import TrainingExamples
from sciread.moves.neural.trainer import MoveTrainer
from sciread.moves.training.assessment import assess
from sciread.moves.training.config import MovesConfig
from sciread.moves.training.data import MoveData, load_data


def train(values: Mapping[str, Any], out: Path) -> Report | None:
    """Train the recogniser that a config describes, into `out`. Only the first of several processes gets the report."""
    config = MovesConfig.parse(values)
    return fit(config, load_data(config), out)


def fit(config: MovesConfig, data: MoveData, out: Path) -> Report | None:
    """Go on from the last checkpoint, or do nothing if this run has finished in `out`."""
    key = run_key(config, data.digest())
    if is_trained(out, key):
        return reuse(out, lambda folder: assess(folder, config, data))
    bf16 = bool(config.backbone) and not config.trainer.get("fp16") and CPU_BF16
    arguments = training_arguments(config, out, key, ddp_find_unused_parameters=False, bf16=bf16)
    recogniser = new_recogniser(config, data.train)
    if config.backbone and arguments.bf16 and arguments.use_cpu:
        # torch's fused attention has a slow backward pass in bf16 on a CPU.
        backbone_of(recogniser.model).set_attn_implementation("eager")
    examples = TrainingExamples(recogniser, data.train, config.seed, config.augment)
    step_size = arguments.train_batch_size * arguments.gradient_accumulation_steps * arguments.world_size
    planned = arguments.num_train_epochs * math.ceil(len(examples) / step_size)
    if config.step_limit and arguments.max_steps < 0 and planned > config.step_limit:
        arguments.max_steps = config.step_limit
    trainer = MoveTrainer(recogniser.model, arguments, examples, config.head_learning_rate)

    def save(folder: Path) -> Report:
        recogniser.model.config.move_epochs = round(trainer.state.epoch, 3)
        recogniser.save_pretrained(folder)
        return assess(folder, config, data)

    return train_and_save(trainer, config, out, key, save)
