"""The networks from which a text-to-text model starts."""

import re
from collections.abc import Mapping
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, LongT5Config, LongT5ForConditionalGeneration

from sciread.errors import SciReadError
from sciread.readers.seq2seq.model import LOAD_OPTIONS
from sciread.runtime.repositories import revision_of

_ENCODER_ATTENTION = re.compile(r"^(encoder\..*\.)SelfAttention")
_NOT_INHERITED = ("model_type", "architectures", "transformers_version", "task_specific_params", "n_positions")


def pretrained_network(backbone: str, changes: Mapping[str, Any]) -> Any:
    """The backbone, with `changes` to its config. From an older one without safetensors only tensors are read."""
    options = LOAD_OPTIONS | dict(changes)
    return AutoModelForSeq2SeqLM.from_pretrained(
        backbone, revision=revision_of(backbone), dtype=torch.float32, **options
    )


def random_network(architecture: Mapping[str, Any], tokenizer: Any) -> Any:
    """A new network for the tokenizer's vocabulary."""
    tokens = {
        "vocab_size": len(tokenizer),
        "pad_token_id": tokenizer.pad_token_id,
        "bos_token_id": tokenizer.bos_token_id,
        "eos_token_id": tokenizer.eos_token_id,
        "decoder_start_token_id": tokenizer.pad_token_id,
    }
    return AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(**tokens | dict(architecture)))


def with_local_attention(t5: Any, radius: int) -> Any:
    """A LongT5 with all of a T5's weights, whose encoder looks at most `radius` tokens each way.

    The two compute the same for an input within the radius, and LongT5's cost grows only linearly beyond it.
    """
    if t5.config.model_type != "t5":
        raise SciReadError(f"local_radius needs a T5 backbone, and this one is {t5.config.model_type}")
    inherited = {name: value for name, value in t5.config.to_dict().items() if name not in _NOT_INHERITED}
    network = LongT5ForConditionalGeneration(
        LongT5Config(**inherited, encoder_attention_type="local", local_radius=radius)
    )
    if t5.lm_head.weight is not t5.shared.weight:  # flan-t5's output layer is its own, whatever its config says
        network.lm_head.weight = torch.nn.Parameter(torch.empty_like(t5.lm_head.weight))
    weights = t5.state_dict().items()
    network.load_state_dict({_ENCODER_ATTENTION.sub(r"\1LocalSelfAttention", name): value for name, value in weights})
    return network
