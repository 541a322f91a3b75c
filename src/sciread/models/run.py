"""One resumable Trainer run, on one process or several, that leaves a whole model folder or none."""

import logging
import math
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from sciread.errors import SciReadError
from sciread.models.card import write_model_card
from sciread.models.config import TrainingConfig
from sciread.models.hardware import describe_hardware
from sciread.models.report import RUN_FIELDS, Report, load_report, scoring_key
from sciread.runtime.inputs import StrPath
from sciread.runtime.keys import code_key, key_of
from sciread.runtime.outputs import claim, whole_folder, work_folder, written_files
from sciread.runtime.repositories import is_hub_id

log = logging.getLogger(__name__)
_COMPLETE = "complete"


def run_key(config: TrainingConfig, data: object) -> str:
    """Identifies a run by all that its weights depend on: its settings, its data's content, its start and its code."""
    code = code_key(__name__)
    return key_of(config.model_dump(exclude={"dataset"}), data, config.sources_key(), code)


def is_writer() -> bool:
    """Whether this is the only process of a run, or the first of several."""
    return int(os.environ.get("RANK", 0)) == 0


def is_trained(out: StrPath, key: str) -> bool:
    """Whether `out` holds the weights of the run with this key."""
    report = load_report(out)
    return report is not None and report.key == key


def finished(out: StrPath, key: str) -> Report | None:
    """The report in `out`, if the run with this key has finished there and today's code has scored it."""
    report = load_report(out)
    return report if report and (report.key, report.scored_by) == (key, scoring_key()) else None


def reuse(out: Path, describe: Callable[[Path], Report]) -> Report | None:
    """The report of the model in `out`, which is scored again if that code has changed. Only rank 0 gets it."""
    if not is_writer() or not (run := load_report(out)):
        return None
    if run.scored_by == scoring_key():
        log.info("%s is already trained", out)
        return run
    log.info("%s is already trained; scoring it again", out)
    with whole_folder(out) as folder:
        for name in written_files(out):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(out / name, folder / name)
        return write_up(folder, describe(folder), **{name: getattr(run, name) for name in RUN_FIELDS})


def write_up(folder: Path, report: Report, **run: Any) -> Report:
    """Add the facts of the run to a report, and save it with its card."""
    report = replace(report, **run, scored_by=scoring_key())
    write_model_card(folder, report)
    return report


def training_arguments(
    config: TrainingConfig, out: StrPath, key: str, kind: Any = TrainingArguments, **own: Any
) -> Any:
    """Trainer's arguments: our defaults, then the task's `own`, then the config's."""
    defaults = {
        "seed": config.seed,
        "report_to": "none",
        "save_steps": 200,
        "save_total_limit": 2,
        "logging_steps": 20,
        "logging_nan_inf_filter": False,
        "disable_tqdm": not sys.stderr.isatty(),
        "remove_unused_columns": False,
        "use_cpu": not torch.cuda.is_available(),
        "dataloader_pin_memory": torch.cuda.is_available(),
    }
    checkpoints = work_folder(out) / f"checkpoints-{key}"
    try:
        return kind(**{**defaults, **own, **config.trainer, "output_dir": str(checkpoints)})
    except (TypeError, ValueError) as error:
        raise SciReadError(f"the config's trainer settings are wrong: {error}") from error


def train_and_save(
    trainer: Trainer, config: TrainingConfig, out: StrPath, key: str, save: Callable[[Path], Report]
) -> Report | None:
    """Train from the last whole checkpoint, then let `save` write and score the model. Only rank 0 gets a report."""
    writer = trainer.is_world_process_zero()
    checkpoints = Path(trainer.args.output_dir)
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_Monitor())
    with claim(out) if writer else nullcontext():
        last = max(checkpoints.glob(f"checkpoint-*/{_COMPLETE}"), key=_step, default=None)
        if last and writer:
            log.info("Resuming from step %d", _step(last))
        started = time.monotonic()
        trainer.train(resume_from_checkpoint=str(last.parent) if last else None)
        seconds = time.monotonic() - started
        if not all(weights.isfinite().all() for weights in trainer.model.parameters()):
            raise _diverged(trainer.state.global_step)
        if not writer:
            return None
        with whole_folder(out) as folder:
            report = save(folder)
            report = write_up(
                folder,
                report,
                config=config.published() | {"dataset": report.dataset},
                dataset_id=config.dataset if is_hub_id(config.dataset) else None,
                key=key,
                steps=trainer.state.global_step,
                seconds=round(seconds, 1),
                hardware=describe_hardware(trainer.args.world_size, trainer.args.device.type),
            )
            for weights in folder.rglob("*.safetensors"):  # safetensors writes files that only their owner can read
                shutil.copymode(folder / "README.md", weights)
        for stale in work_folder(out).glob("checkpoints-*"):
            shutil.rmtree(stale)
    return report


class _Monitor(TrainerCallback):
    """Reports progress, stops on a loss that is not finite, and marks the checkpoints that a kill did not cut short."""

    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **kwargs: Any) -> None:
        if "loss" not in logs:
            return
        if not math.isfinite(float(logs["loss"])):
            raise _diverged(state.global_step)
        if args.disable_tqdm and state.is_world_process_zero:
            log.info("step %d of %d, loss %.3f", state.global_step, state.max_steps, float(logs["loss"]))

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            torch.distributed.barrier()
        if state.is_world_process_zero:
            (Path(args.output_dir) / f"checkpoint-{state.global_step}" / _COMPLETE).touch()


def _diverged(step: int) -> SciReadError:
    return SciReadError(
        f"the loss is not finite by step {step}; lower the learning rate, and use bf16 rather than fp16"
    )


def _step(mark: Path) -> int:
    return int(mark.parent.name.removeprefix("checkpoint-"))
