"""Low-rank adaptation (LoRA) of a public encoder, and the training loop that the three networks share."""

import logging
import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch

from sciread.readers.networks.adapted import HEAD, Adapted
from sciread.readers.networks.with_torch import TorchNetwork, load_encoder, load_tokenizer

logger = logging.getLogger(__name__)
T = TypeVar("T")
Batch = dict[str, Any]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# What stands for "impossible" among logits; -inf would give NaN gradients.
NEVER = -1e4
_LAYERS, _RANK = 4, 24


class _Frozen(torch.autograd.Function):
    """A product with fixed weights, in NumPy, whose BLAS is half as fast again as torch's on AMD processors."""

    @staticmethod
    def forward(context: Any, inputs: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
        context.weight = weight.numpy()
        return torch.from_numpy(inputs.detach().numpy() @ context.weight.T)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(gradient.contiguous().numpy() @ context.weight), None


class _LowRank(torch.nn.Module):
    """A linear layer, to whose weight the product of `up` and `down` is added. With a rank of 0 it learns nothing."""

    def __init__(self, linear: torch.nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias.requires_grad_(rank > 0)
        self.up = torch.nn.Parameter(torch.zeros(linear.out_features, rank), rank > 0)
        self.down = torch.nn.Parameter(torch.randn(rank, linear.in_features) * linear.in_features**-0.5, rank > 0)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.flatten(0, -2)
        public = rows @ self.weight.T if rows.is_cuda else _Frozen.apply(rows, self.weight)
        return torch.addmm(public + self.bias, rows @ self.down.T, self.up.T).unflatten(0, inputs.shape[:-1])


def adaptable(base: str, outputs: int) -> TorchNetwork:
    """Return the public encoder with a new head. Only that and the top layers' adapters, norms and biases learn."""
    torch.manual_seed(0)
    encoder = load_encoder(base).requires_grad_(False)
    for height, layer in enumerate(reversed(encoder.encoder.layer)):
        for name, module in list(layer.named_modules()):
            if isinstance(module, torch.nn.LayerNorm):
                module.requires_grad_(height < _LAYERS)
            elif isinstance(module, torch.nn.Linear):
                layer.set_submodule(name, _LowRank(module, _RANK if height < _LAYERS else 0))
    return TorchNetwork(encoder, outputs, load_tokenizer(base))


def resumed(start: Adapted) -> TorchNetwork:
    """Return the network as an earlier training left it."""
    network = adaptable(start.base, len(start.tensors[f"{HEAD}.bias"]))
    for name, parameter in _learning(network).items():
        parameter.data.copy_(torch.tensor(start.tensors[name]))
    return network


def adapted(network: TorchNetwork, base: str) -> Adapted:
    """Return what was learnt, in half precision."""
    return Adapted(base, {name: one.detach().cpu().half().numpy() for name, one in _learning(network).items()})


def _learning(network: TorchNetwork) -> dict[str, torch.nn.Parameter]:
    named = {re.sub(r"(up|down)$", r"weight.\1", name): one for name, one in network.encoder.named_parameters()}
    named |= {f"{HEAD}.{name}": one for name, one in network.head.named_parameters()}
    return {name: one for name, one in named.items() if one.requires_grad}


def train(
    network: TorchNetwork,
    groups: Sequence[T],
    make_batch: Callable[[T, Random], Batch],
    loss: Callable[[TorchNetwork, Batch], torch.Tensor],
    learning_rate: float,
) -> None:
    """Take a step on each group of examples, with a rate that rises and then falls to nothing.

    Dropout stays off, since few examples are seen twice.
    """
    parameters = [one for one in network.to(DEVICE).eval().parameters() if one.requires_grad]
    optimiser = torch.optim.AdamW(parameters, learning_rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    steps, recent = len(groups), []
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.04 * steps), 1, 1.6 * (1 - step / steps))
    )
    for step, group in enumerate(groups, 1):
        batch = make_batch(group, Random(step))
        on_device = {name: one.to(DEVICE) if torch.is_tensor(one) else one for name, one in batch.items()}
        (value := loss(network, on_device)).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent.append(value.item())
        if step % max(steps // 20, 1) == 0:
            logger.info("step %d of %d: loss %.3f", step, steps, np.mean(recent))
            recent.clear()


def listwise_loss(scores: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """Return, for each row, a loss that is mostly content with one gold item first, but likes the others high too."""
    shares = scores.log_softmax(-1)
    return -0.8 * shares.masked_fill(~gold, NEVER).logsumexp(-1) - 0.2 * (shares * gold).sum(-1) / gold.sum(-1)
