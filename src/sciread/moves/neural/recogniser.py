"""A neural recogniser with its tokenizer: one way to build inputs, for training and for use."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sciread.errors import InputError
from sciread.models.folder import CARD_FILE, REPORT_FILE, ModelFolder
from sciread.moves.neural.batches import Example, predict
from sciread.moves.neural.modeling_encoder import AbstractEncoder
from sciread.moves.neural.modeling_recurrent import HSLN, AttentionBiLSTM
from sciread.moves.neural.pairs import masked_examples, sentence_examples
from sciread.runtime.inputs import StrPath

FORMAT_VERSION = 1
MODEL_CLASSES = {
    "bilstm": AttentionBiLSTM,
    "hsln": HSLN,
    "bert": AutoModelForSequenceClassification,
    "msmbert": AutoModelForSequenceClassification,
    "encoder": AbstractEncoder,
}
# Each call changes the settings of a tokenizer, so threads take turns.
_TOKENIZING = Lock()
# Neither pickles nor a repository's code are run: our own classes read the weights.
SAFELY = {"trust_remote_code": False, "use_safetensors": True}


@dataclass
class Recogniser:
    """Gives the probability of each label for each sentence. Threads may share it."""

    model: Any
    tokenizer: Any
    source: Path | None = None  # the folder that it was loaded from

    @property
    def architecture(self) -> str:
        return str(self.model.config.sciread["architecture"])

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(name for _, name in sorted(self.model.config.id2label.items()))

    @property
    def reads_whole_abstracts(self) -> bool:
        """Whether one example is an abstract, rather than a sentence."""
        return self.architecture in ("hsln", "encoder")

    def examples(self, sentences: Sequence[str]) -> list[Example]:
        """The model's inputs for one abstract."""
        build = {"bert": sentence_examples, "msmbert": masked_examples}.get(self.architecture)
        with _TOKENIZING:
            if build:
                return build(self.tokenizer, sentences, self.model.config.move_max_length)
            return list(self.model.examples(self.tokenizer, sentences))

    def sentence_example(self, sentences: Sequence[str], place: int) -> Example:
        """The same as `examples(sentences)[place]`, without the work of building the others."""
        only = slice(place, place + 1)
        if self.architecture == "msmbert":
            return masked_examples(self.tokenizer, sentences, self.model.config.move_max_length, only)[0]
        return self.examples(sentences[only])[0]

    def probabilities(self, abstracts: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """For each abstract, a calibrated array of sentences by `labels`."""
        return [rows.numpy() for rows in predict(self.model.eval(), self.examples, abstracts)]

    def save_pretrained(self, folder: StrPath) -> None:
        """Write the model, with the card and the report that it came with."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        for name in (CARD_FILE, REPORT_FILE):
            if self.source and (self.source / name).is_file():
                Path(folder, name).write_bytes((self.source / name).read_bytes())


def load_recogniser(source: StrPath, device: str | None = None) -> Recogniser:
    """The recogniser in a folder or on the Hub, on a GPU if there is one."""
    stored = ModelFolder.open(source, "moves")
    settings: dict[str, Any] = stored.settings(dict, FORMAT_VERSION)
    folder = stored.path
    try:
        kind = MODEL_CLASSES[settings["architecture"]]
        model, loading = kind.from_pretrained(folder, output_loading_info=True, **SAFELY)
        if loading["missing_keys"]:
            raise InputError(source, f"the weights lack {min(loading['missing_keys'])}")
        # Without this file transformers would make up a tokenizer that knows no word.
        if not (folder / "tokenizer.json").is_file():
            raise InputError(source, "the model has no tokenizer.json")
        tokenizer = AutoTokenizer.from_pretrained(folder, config=model.config, trust_remote_code=False)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise InputError(source, f"the model is damaged or incomplete: {error}") from error
    return Recogniser(model.to(device or ("cuda" if torch.cuda.is_available() else "cpu")), tokenizer, folder)
