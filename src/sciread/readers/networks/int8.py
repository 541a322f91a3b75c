"""An adapted network in CTranslate2's int8, which needs torch only once, to convert it."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import ctranslate2
import numpy as np
from tokenizers import Encoding, Tokenizer

from sciread.errors import InputError
from sciread.readers.networks.adapted import HEAD, Adapted
from sciread.runtime.cache import Cache, cache_folder
from sciread.runtime.keys import content_key, key_of, model_key
from sciread.runtime.workers import usable_cores

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Int8Network:
    def __init__(self, adapted: Adapted) -> None:
        code = content_key(__file__, Path(__file__).with_name("with_torch.py"))
        folder = converted(adapted.base, [adapted, code], lambda to: _write(adapted, to))
        self._encoder = open_converted(ctranslate2.Encoder, folder)
        self._weight, self._bias = (adapted.tensors[f"{HEAD}.{name}"].astype(np.float32) for name in ("weight", "bias"))
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def run(self, inputs: Sequence[Encoding]) -> list[np.ndarray]:
        # One at a time: on a CPU a batch gains nothing and pays for its padding. The head is an einsum because
        # the threads of NumPy's BLAS would spin beside CTranslate2's.
        states = (self._encoder.forward_batch([one.ids], token_type_ids=[one.type_ids]) for one in inputs)
        return [np.einsum("th,oh->to", np.array(one.last_hidden_state)[0], self._weight) + self._bias for one in states]


def converted(base: str, changes: object, write: Callable[[Path], None]) -> Path:
    """Return the folder that `write` fills with a converted model. It is made once, in the user's cache."""
    cache = Cache(cache_folder() / "converted")

    def fill(folder: Path) -> None:
        logger.info("Converting %s into %s; this happens once.", base, cache.root)
        write(folder)

    major = ctranslate2.__version__.partition(".")[0]  # later releases of it read what earlier ones wrote
    return cache.folder(f"{Path(base).name}-{key_of(model_key(base), changes, major)}", fill)


def save_converted(spec: Any, folder: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def open_converted(kind: Callable[..., T], folder: Path) -> T:
    # Left at 0, CTranslate2 follows OMP_NUM_THREADS or takes four threads, even on fewer cores.
    threads = 0 if os.environ.get("OMP_NUM_THREADS") else min(usable_cores(), 4)
    try:
        return kind(str(folder), intra_threads=threads)
    except (RuntimeError, ValueError) as error:
        raise InputError(folder, f"the converted model is damaged; delete this folder ({error})") from error


def _write(adapted: Adapted, folder: Path) -> None:
    from ctranslate2.converters.transformers import BertLoader, RobertaLoader
    from transformers import AutoTokenizer

    from sciread.readers.networks.with_torch import base_folder, load_tokenizer, merged_encoder

    encoder = merged_encoder(adapted)
    loader = RobertaLoader() if encoder.config.model_type == "roberta" else BertLoader()
    save_converted(loader(encoder, AutoTokenizer.from_pretrained(base_folder(adapted.base))), folder)
    load_tokenizer(adapted.base).save(str(folder / "tokenizer.json"))
