"""What an adapted network is, and the choice of the engine that runs it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from tokenizers import Encoding, Tokenizer

HEAD = "head"


@dataclass(frozen=True)
class Adapted:
    """A BERT or RoBERTa model, named by `base`, with our changes to it.

    In `tensors`, a pair "NAME.up" and "NAME.down" is a low-rank matrix to add to the weight NAME. The pair
    "head.weight" and "head.bias" is a linear layer on each token's last state. Any other tensor replaces its namesake.
    """

    base: str
    tensors: dict[str, np.ndarray]


class Network(Protocol):
    """Threads may share a network."""

    tokenizer: Tokenizer

    def run(self, inputs: Sequence[Encoding]) -> list[np.ndarray]:
        """Return, for each input, the head's outputs with a row for each token."""


def has_gpu() -> bool:
    """Whether torch can use a CUDA GPU. Importing torch takes seconds, so it is asked only if one may be there."""
    import ctranslate2

    # CTranslate2 counts none where it was built without CUDA, as on ARM, so the driver's own program counts too.
    if not (ctranslate2.get_cuda_device_count() or shutil.which("nvidia-smi") or shutil.which("tegrastats")):
        return False
    import torch

    return torch.cuda.is_available()


def open_network(adapted: Adapted) -> Network:
    """Load the network on a GPU if there is one, and on the CPU otherwise."""
    if has_gpu():
        from sciread.readers.networks.with_torch import TorchNetwork

        return TorchNetwork.merged(adapted, "cuda")
    from sciread.readers.networks.int8 import Int8Network

    return Int8Network(adapted)
