"""The two networks converted for CTranslate2, with their PEFT adapters merged in."""

import shutil
import warnings
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from sciread.errors import InputError
from sciread.readers.networks.int8 import converted, save_converted
from sciread.readers.networks.t5 import converted_t5
from sciread.runtime.keys import content_key

ADAPTER_FILES = ("adapter_config.json", "adapter_model.safetensors")


def converted_generator(model: str, adapter: Path | None = None) -> Path:
    return converted_t5(model, lambda network: _merged(network, model, adapter), _key(adapter))


def converted_reranker(model: str, adapter: Path | None = None) -> Path:
    def write(folder: Path) -> None:
        from ctranslate2.converters.transformers import BertLoader
        from safetensors.torch import save_file
        from transformers import AutoTokenizer, BertForSequenceClassification

        from sciread.readers.networks.with_torch import base_folder

        source = base_folder(model)
        network = _merged(BertForSequenceClassification.from_pretrained(source, dtype="float32"), model, adapter)
        save_converted(BertLoader()(network.bert, AutoTokenizer.from_pretrained(source)), folder)
        save_file(network.classifier.state_dict(), folder / "classifier.safetensors")
        shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")

    return converted(model, _key(adapter), write)


def _key(adapter: Path | None) -> str:
    return content_key(__file__, *(adapter / name for name in ADAPTER_FILES if adapter))


def _merged(network: Any, model: str, adapter: Path | None) -> Any:
    from peft import PeftModel

    try:
        # peft warns that flan-t5's embeddings are untied, which they always were.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            network = PeftModel.from_pretrained(network, adapter).merge_and_unload() if adapter else network
    except (SafetensorError, RuntimeError, ValueError) as error:
        raise InputError(str(adapter), f"the adapter is damaged, or was not made for {model}") from error
    return network.requires_grad_(False).eval()
