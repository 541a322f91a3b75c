"""Opening the folder of a default reader, whichever version of sciread wrote it."""

from pathlib import Path
from typing import TYPE_CHECKING

from sciread.models.folder import ModelFolder
from sciread.readers.fast.reader import DefaultReader
from sciread.readers.fast.weights import KIND, PACKAGED, Weights

if TYPE_CHECKING:
    from sciread.readers.generative.reader import GenerativeReader

__all__ = ["PACKAGED", "is_default_reader", "load_default_reader"]


def is_default_reader(folder: Path) -> bool:
    return ModelFolder.open(folder, "reading").kind in (KIND, "generative")


def load_default_reader(folder: Path) -> "DefaultReader | GenerativeReader":
    if (model := ModelFolder.open(folder, "reading")).kind == KIND:
        return DefaultReader.of(Weights.load(model))
    from sciread.readers.generative import reader, weights

    return reader.GenerativeReader(weights.Weights.load(folder))
