"""An adapted network in torch, for GPUs, for training and for conversion."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer
from torch.nn.functional import pad
from transformers import AutoModel, AutoTokenizer, T5ForConditionalGeneration

from sciread.errors import InputError
from sciread.readers.networks.adapted import HEAD, Adapted
from sciread.runtime.repositories import local_folder

_BASE_FILES = ["*config.json", "*_map.json", "tokenizer.json", "vocab.*", "merges.txt", "model.safetensors"]
_BATCH = 128
_TOKENS_AT_ONCE = {"cpu": 640, "cuda": 32_768}


def base_folder(base: str) -> Path:
    """Return the folder of the public model's own files, after downloading them if need be."""
    folder = local_folder(base, "model", _BASE_FILES)
    for name in ("config.json", "model.safetensors"):
        if not (folder / name).is_file():
            raise InputError(base, f"the model has no {name}")
    return folder


def load_encoder(base: str) -> Any:
    return AutoModel.from_pretrained(base_folder(base), dtype="float32")


def load_t5(base: str) -> Any:
    """T5 overflows in half precision."""
    return T5ForConditionalGeneration.from_pretrained(base_folder(base), dtype="float32").requires_grad_(False).eval()


def torch_search(network: Any, ids: list[int], count: int, length: int) -> list[tuple[list[int], float]]:
    """Return a T5 model's likeliest replies, each with its log-probability."""
    found = network.generate(
        torch.tensor([ids], device=network.device),
        num_beams=count,
        num_return_sequences=count,
        max_new_tokens=length,
        length_penalty=0.0,
        output_scores=True,
        return_dict_in_generate=True,
    )
    replies = [list(takewhile(network.config.eos_token_id.__ne__, reply[1:])) for reply in found.sequences.tolist()]
    return list(zip(replies, found.sequences_scores.tolist(), strict=True))


def load_tokenizer(base: str) -> Tokenizer:
    """Return the model's tokenizer, set to neither pad nor cut."""
    tokenizer: Tokenizer = AutoTokenizer.from_pretrained(base_folder(base)).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def merged_encoder(adapted: Adapted) -> Any:
    """Return the public encoder with our changes folded into its weights."""
    encoder = load_encoder(adapted.base).requires_grad_(False).eval()
    weights = encoder.state_dict()
    ours = {name: torch.tensor(tensor, dtype=torch.float32) for name, tensor in adapted.tensors.items()}
    try:
        for name, tensor in ours.items():
            if name.endswith(".up"):
                weights[name.removesuffix(".up")] += tensor @ ours[name.removesuffix("up") + "down"]
            elif not name.endswith(".down") and not name.startswith(HEAD):
                weights[name].copy_(tensor)
    except (KeyError, RuntimeError) as error:
        raise InputError(adapted.base, f"the reader's weights were not made for this model ({error})") from error
    return encoder


def padded(inputs: Sequence[Encoding]) -> dict[str, torch.Tensor]:
    """Return the inputs as one batch for transformers."""
    batch = np.zeros((3, len(inputs), max(map(len, inputs))), np.int64)
    for row, encoding in enumerate(inputs):
        batch[:, row, : len(encoding)] = encoding.ids, encoding.type_ids, encoding.attention_mask
    return dict(zip(("input_ids", "token_type_ids", "attention_mask"), torch.from_numpy(batch), strict=True))


class TorchNetwork(torch.nn.Module):
    """An encoder with a linear head."""

    def __init__(self, encoder: Any, outputs: int, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.encoder, self.tokenizer = encoder, tokenizer
        self.head = torch.nn.Linear(encoder.config.hidden_size, outputs)

    @classmethod
    def merged(cls, adapted: Adapted, device: str) -> Self:
        head = {name: torch.tensor(adapted.tensors[f"{HEAD}.{name}"]) for name in ("weight", "bias")}
        network = cls(merged_encoder(adapted), len(head["bias"]), load_tokenizer(adapted.base))
        network.head.load_state_dict(head)
        return network.to(device).eval()

    def forward(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """Return the outputs for each token. Inputs of like length go through together, which spares most padding."""
        device, width = self.head.weight.device, batch["input_ids"].shape[1]
        lengths, order = batch["attention_mask"].sum(1).sort(descending=True)
        outputs, start = [], 0
        while start < len(order):
            length = int(lengths[start])
            rows = order[start : start + max(1, _TOKENS_AT_ONCE[device.type] // length)]
            part = {name: tensor[rows, :length].to(device) for name, tensor in batch.items()}
            outputs.append(pad(self.head(self.encoder(**part).last_hidden_state), (0, 0, 0, width - length)))
            start += len(rows)
        return torch.cat(outputs)[order.argsort().to(device)]

    @torch.no_grad()
    def run(self, inputs: Sequence[Encoding]) -> list[np.ndarray]:
        outputs = []
        for start in range(0, len(inputs), _BATCH):
            batch = inputs[start : start + _BATCH]
            rows = self(padded(batch)).cpu().numpy()
            outputs += [row[: len(encoding)] for row, encoding in zip(rows, batch, strict=True)]
        return outputs
