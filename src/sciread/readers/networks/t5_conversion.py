"""Converting a T5 model to int8, after rescaling it by the method of SmoothQuant (Xiao et al., 2023).

A few channels of T5's activations are far larger than the rest, and leave the rest few of the 255 levels. Dividing a
channel where it is made, and multiplying the weights that read it, evens them out and changes no output in fp32.
Any change to this file makes every user convert gigabytes again, so it holds nothing else.
"""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters.transformers import T5Loader
from torch import Tensor, nn

from sciread.runtime.progress import track

_PASSAGES, _PASSAGE_CHARACTERS, _ANSWER_CHARACTERS = 6, 900, 120
_FLOOR = 1e-5


def convert(network: Any, tokenizer: Any, text: str, folder: Path) -> None:
    """Write the model for CTranslate2, with its tokenizer."""
    smooth(network, tokenizer, text)
    spec = T5Loader()(network, tokenizer)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))


@torch.no_grad()
def smooth(network: Any, tokenizer: Any, text: str) -> None:
    """Change the weights in place. `text` is a sample of what the model will read."""
    peaks = _input_peaks(network, tokenizer, text)
    for maker, readers in _links(network):
        weights = torch.cat([reader.weight for reader in readers]).abs().amax(0)
        scale = (peaks[readers[0]].clamp(min=_FLOOR) / weights.clamp(min=_FLOOR)).sqrt()
        scale /= scale.median()
        for reader in readers:
            reader.weight.mul_(scale)
        maker.weight.div_(scale if maker.weight.dim() == 1 else scale[:, None])


def _links(network: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Each layer whose output channels can be scaled, with all the layers that read them."""
    for block in (*network.encoder.block, *network.decoder.block):
        own, *across, feed = block.layer
        yield own.SelfAttention.v, [own.SelfAttention.o]
        yield own.layer_norm, [own.SelfAttention.q, own.SelfAttention.k, own.SelfAttention.v]
        for layer in across:
            yield layer.EncDecAttention.v, [layer.EncDecAttention.o]
            yield layer.layer_norm, [layer.EncDecAttention.q]
        if network.config.is_gated_act:
            yield feed.DenseReluDense.wi_1, [feed.DenseReluDense.wo]
            yield feed.layer_norm, [feed.DenseReluDense.wi_0, feed.DenseReluDense.wi_1]
    if network.lm_head.weight is not network.shared.weight:
        yield network.decoder.final_layer_norm, [network.lm_head]


def _input_peaks(network: Any, tokenizer: Any, text: str) -> dict[nn.Module, Tensor]:
    """The largest value in each input channel of each linear layer, while the model quotes from the text."""
    peaks: dict[nn.Module, Tensor] = {}

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[layer] = torch.maximum(seen, peaks.get(layer, seen))

    hooks = [layer.register_forward_pre_hook(watch) for layer in network.modules() if isinstance(layer, nn.Linear)]
    for passage in track(textwrap.wrap(text, _PASSAGE_CHARACTERS)[:_PASSAGES], "Converting"):
        prompt = tokenizer(f"Read this and answer the question: What did they do?\n\n{passage}", return_tensors="pt")
        quote = tokenizer(passage[-_ANSWER_CHARACTERS:], return_tensors="pt")
        network(input_ids=prompt.input_ids, labels=quote.input_ids)
    for hook in hooks:
        hook.remove()
    return peaks
