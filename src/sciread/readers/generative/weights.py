"""A stored reader's weights and settings."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from sciread.errors import InputError
from sciread.readers.generative.conversion import ADAPTER_FILES
from sciread.runtime.stored import read_stored

SETTINGS_FILE, ARRAYS_FILE = "sciread_reader.json", "weights.safetensors"
RERANKER_FOLDER = "reranker"
FORMAT_VERSION = 1
ARRAYS = ("first_stage", "second_stage", "unanswerable", "yes")


@dataclass(frozen=True)
class Settings:
    """The two ratios compare a passage's probability with the best passage's."""

    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    generator: str = "google/flan-t5-base"
    adapted: bool = False
    reranker_adapted: bool = False
    candidates: int = 8
    context_ratio: float = 0.15
    evidence_ratio: float = 0.6
    refuse_above: float = 0.35
    least_confidence: float = -1.0
    question_words: list[str] = field(default_factory=list)
    passage_words: list[str] = field(default_factory=list)
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class Weights:
    """`arrays` has the linear models named in ARRAYS; the folders hold the two networks' LoRA adapters."""

    settings: Settings
    arrays: dict[str, np.ndarray]
    adapter: Path | None = None
    reranker_adapter: Path | None = None

    @cached_property
    def question_words(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.settings.question_words)}

    @cached_property
    def passage_words(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.settings.passage_words)}

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        settings = read_stored(folder / SETTINGS_FILE, Settings, FORMAT_VERSION)
        try:
            stored = load_file(folder / ARRAYS_FILE)
            arrays = {name: stored[name].astype(np.float32) for name in ARRAYS}
        except (OSError, KeyError, SafetensorError) as error:
            raise InputError(folder / ARRAYS_FILE, f"the weights are missing or damaged ({error})") from error
        if len(arrays["first_stage"]) != len(settings.question_words):
            raise InputError(folder / ARRAYS_FILE, f"the weights do not belong with this {SETTINGS_FILE}")
        return cls(
            settings,
            arrays,
            _adapter_in(folder) if settings.adapted else None,
            _adapter_in(folder / RERANKER_FOLDER) if settings.reranker_adapted else None,
        )


def _adapter_in(folder: Path) -> Path:
    for name in ADAPTER_FILES:
        if not (folder / name).is_file():
            raise InputError(folder, f"the reader has no {name}")
    return folder
