"""The two networks converted for CTranslate2, with their PEFT adapters merged in."""

import shutil
import warnings
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from sciread.errors import InputError
from sciread.readers.networks.int8 import converted, save_converted
from sciread.runtime.keys import code_key, content_key

ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")


def converted_generator(model: str, adapter: Path | None = None) -> Path:
    def write(folder: Path) -> None:
        from ctranslate2.converters.transformers import T5Loader
        from transformers import T5ForConditionalGeneration

        from sciread.readers.generative.smoothing import smooth

        network, tokenizer = _load(T5ForConditionalGeneration, model, adapter, folder)
        smooth(network, tokenizer)
        save_converted(T5Loader()(network, tokenizer), folder)

    return converted(model, _changes(adapter), write)


def converted_reranker(model: str, adapter: Path | None = None) -> Path:
    def write(folder: Path) -> None:
        from ctranslate2.converters.transformers import BertLoader
        from safetensors.torch import save_file
        from transformers import BertForSequenceClassification

        network, tokenizer = _load(BertForSequenceClassification, model, adapter, folder)
        save_converted(BertLoader()(network.bert, tokenizer), folder)
        save_file(network.classifier.state_dict(), folder / "classifier.safetensors")

    return converted(model, _changes(adapter), write)


def _changes(adapter: Path | None) -> list[str]:
    files = [adapter / name for name in ADAPTER_FILES] if adapter else []
    return [content_key(*files), code_key(__name__)]


def _load(kind: Any, model: str, adapter: Path | None, folder: Path) -> tuple[Any, Any]:
    """Return the network and its tokenizer, and put a copy of the tokenizer in `folder`."""
    from peft import PeftModel
    from transformers import AutoTokenizer

    from sciread.readers.networks.with_torch import base_folder

    source = base_folder(model)
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    network = kind.from_pretrained(source, dtype="float32")
    try:
        # peft warns that flan-t5's embeddings are untied, which they always were.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            network = PeftModel.from_pretrained(network, adapter).merge_and_unload() if adapter else network
    except (SafetensorError, RuntimeError, ValueError) as error:
        raise InputError(str(adapter), f"the adapter is damaged, or was not made for {model}") from error
    return network.requires_grad_(False).eval(), AutoTokenizer.from_pretrained(source)
