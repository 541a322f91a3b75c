"""Calibrating and testing a recogniser as it was saved."""

import json
import logging
import random
from pathlib import Path
from typing import Any

import torch

from sciread.models.folder import CONFIG_FILE
from sciread.models.hardware import CPU_BF16
from sciread.models.report import Report
from sciread.moves.augment import augment
from sciread.moves.evaluation import best_temperature, score_model
from sciread.moves.neural.recogniser import load_recogniser
from sciread.moves.position import PositionBaseline
from sciread.moves.training.card import describe
from sciread.moves.training.config import MovesConfig
from sciread.moves.training.data import MoveData

log = logging.getLogger(__name__)


def assess(folder: Path, config: MovesConfig, data: MoveData) -> Report:
    """Store the model's temperature in its config, and report its scores beside those of position alone."""
    recogniser = load_recogniser(folder)
    stored = recogniser.model.config
    stored.move_temperature = 1.0
    with torch.autocast("cpu", enabled=CPU_BF16 and bool(config.backbone) and not config.test_in_fp32):
        if data.validation:
            log.info("Calibrating on %d abstracts", len(data.validation))
            # A model meant for abstracts in any order would be too sure of itself if calibrated on the fixed one.
            chance = random.Random(config.seed)
            validation = [augment(item, chance) for item in data.validation] if config.augment else data.validation
            stored.move_temperature = best_temperature(recogniser, validation)
        baseline = PositionBaseline(data.train)
        details: dict[str, Any] = {"labels": list(recogniser.labels), "temperature": stored.move_temperature}
        for name, abstracts in (("test", data.test or data.validation), ("unstructured", data.unstructured)):
            if abstracts:
                log.info("Testing on %d abstracts", len(abstracts))
                position = score_model(baseline, abstracts)
                del position["predicted"]
                details[name] = score_model(recogniser, abstracts) | {"position_only": position}
    saved = json.loads((folder / CONFIG_FILE).read_text(encoding="utf-8")) | {
        "move_temperature": stored.move_temperature
    }
    (folder / CONFIG_FILE).write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")
    return describe(config, data, details | {"epochs": stored.move_epochs})
