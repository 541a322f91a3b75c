"""Training the network that reads a window and points at the answer."""

from functools import partial
from random import Random

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from fast_reader.adapting import NEVER, Batch, adaptable, train
from fast_reader.cases import Case, mixed, veiled
from fast_reader.examples.example import Example, overlaps
from sciread.readers.fast.window import (
    ABSENT,
    CHOICE,
    END,
    EVIDENCE,
    MAX_CHOICES,
    NO,
    OUTPUTS,
    QUOTE,
    SEVERAL,
    START,
    YES,
    make_window,
)
from sciread.readers.networks.with_torch import TorchNetwork, base_folder, padded
from sciread.readers.ranking.pieces import Piece
from sciread.records import Query

RATE = 5e-4
_WINDOWS, _PARTS, _PLACES, _IGNORED = 10, 4, 6, -100
# Training on windows shorter than those that are read lets a CPU get through more questions.
_TOKENS, _CHOICE_TOKENS = (150, 290), (130, 230)


def new_reader(base: str) -> TorchNetwork:
    network = adaptable(base, OUTPUTS)
    public = load_file(base_folder(base) / "model.safetensors")["qa_outputs.weight"].float()
    network.head.weight.data *= 0.3
    network.head.weight.data[[START, END]] = public
    network.head.weight.data[ABSENT] = 0.2 * public.sum(0)  # a SQuAD 2 model refuses by pointing at the first token
    network.head.bias.data[[YES, NO, SEVERAL, EVIDENCE]] = -2
    return network


def train_reader(network: TorchNetwork, cases: list[Case], steps: int) -> None:
    train(network, mixed(cases, _WINDOWS, steps), partial(_batch, network.tokenizer), _loss, RATE)


def _met(case: Case, random: Random) -> list[Piece]:
    """Return a piece for each part of the answer, and then others that a ranker might put beside them."""
    gold, wrong = case.pieces(random)
    if not gold and not wrong:
        return case.document.pieces[:1]
    wanted = [[piece for piece in gold if overlaps(piece, part)] for part in case.example.parts[:2]] or [gold]
    needed = [random.choice(pieces[:2]) for pieces in wanted if pieces]
    others = [*wrong[:4], *gold[:2]]
    chosen = dict.fromkeys([*needed, *wrong[:1], *random.sample(others, len(others)), *wrong[4:8]])
    return veiled(case.document, list(chosen), random)


def _batch(tokenizer: Tokenizer, cases: list[Case], random: Random) -> Batch:
    made = []
    for case in cases:
        query = Query(case.example.question, choices=case.example.choices)
        room = random.randint(*(_CHOICE_TOKENS if case.example.verdict else _TOKENS))
        made.append(make_window(tokenizer, case.document, _met(case, random), query, room))
    inputs = padded([encoding for encoding, _ in made])
    size, length = inputs["input_ids"].shape
    context, evidence = torch.zeros(2, size, length)
    spans, choices = torch.full((size, _PARTS, _PLACES, 2), -1), torch.zeros(size, MAX_CHOICES, length)
    for row, (example, (_, window)) in enumerate(zip((case.example for case in cases), made, strict=True)):
        context[row, : len(window.block)] = torch.from_numpy(window.block >= 0)
        for place in example.evidence:
            evidence[row, window.tokens_in(*place)] = 1
        for number, part in enumerate(example.parts[:_PARTS]):
            seen = [tokens for place in part if len(tokens := window.tokens_in(*place))]
            for slot, tokens in enumerate(seen[:_PLACES]):
                spans[row, number, slot] = torch.tensor(tokens[[0, -1]])
        for number, tokens in enumerate(window.choices):
            choices[row, number, tokens] = 1 / max(len(tokens), 1)
    examples = [case.example for case in cases]
    chosen = [one.choices.index(one.verdict) if one.verdict in one.choices else _IGNORED for one in examples]
    targets = {
        "form": list(map(_form, examples)),
        "chosen": chosen,
        "several": [float(len(one.parts) > 1) for one in examples],
    }
    marks = {"context": context, "evidence": evidence, "spans": spans, "choices": choices}
    return {**inputs, **marks, **{name: torch.tensor(values) for name, values in targets.items()}}


def _form(example: Example) -> int:
    verdicts = {} if example.choices else {"Yes": YES, "No": NO}
    return (ABSENT if example.absent else verdicts.get(example.verdict or "", QUOTE)) - QUOTE


def _loss(network: TorchNetwork, batch: Batch) -> torch.Tensor:
    outputs = network({name: batch[name] for name in ("input_ids", "token_type_ids", "attention_mask")})
    context, spans = batch["context"], batch["spans"]
    edges = outputs[..., [START, END]].masked_fill(context[..., None] == 0, NEVER).log_softmax(1)
    at_places = edges.gather(1, spans.clamp(min=0).flatten(1, 2)).sum(-1).view(spans.shape[:3])
    # Any one place of a part will do, and each part counts the same.
    parts, has_part = at_places.masked_fill(spans[..., 0] < 0, NEVER).logsumexp(-1), spans[:, :, 0, 0] >= 0
    quoting = -(parts * has_part).sum(1) / has_part.sum(1).clamp(min=1)
    several = binary_cross_entropy_with_logits(
        outputs[:, 0, SEVERAL], batch["several"], reduction="none"
    ) * has_part.any(1)
    evidence = (
        binary_cross_entropy_with_logits(outputs[..., EVIDENCE], batch["evidence"], context, reduction="sum")
        / context.sum()
    )
    scores = (batch["choices"] @ outputs[..., [CHOICE]])[..., 0].masked_fill(batch["choices"].sum(-1) == 0, NEVER)
    choosing = cross_entropy(scores, batch["chosen"], ignore_index=_IGNORED, reduction="none")
    form = cross_entropy(outputs[:, 0, QUOTE : NO + 1], batch["form"])
    return (0.5 * quoting + 0.5 * several + 2 * choosing).mean() + form + 2 * evidence
