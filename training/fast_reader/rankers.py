"""Training the retriever, and the cross-encoder that corrects the first ranking."""

from functools import partial
from random import Random

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from fast_reader.adapting import NEVER, Batch, adaptable, listwise_loss, train
from fast_reader.cases import Case, drawn, mixed, veiled
from fast_reader.examples.example import Study, overlaps
from sciread.readers.networks.with_torch import TorchNetwork, base_folder, padded
from sciread.readers.ranking.ranker import WORDS_WEIGHT, pair_inputs, piece_inputs, question_input

_VECTOR, _PAPERS, _QUESTIONS, _LISTS, _LIST = 96, 2, 10, 8, 5
_FIRST_WEIGHT, _UNLIKELY = 0.7, -6.0
_INPUTS = ("input_ids", "token_type_ids", "attention_mask")


def new_retriever(base: str) -> TorchNetwork:
    network = adaptable(base, _VECTOR)
    # The length of a question's vectors sets the softmax's sharpness.
    torch.nn.init.orthogonal_(network.head.weight, gain=6)
    return network


def train_retriever(network: TorchNetwork, studies: list[Study], steps: int) -> None:
    """A paper's questions are taught together, so that each one's pieces serve as wrong ones for the others."""
    bundles = []
    for study in studies:
        cases = [Case.by_words(study.document, example) for example in study.examples if example.places]
        Random(0).shuffle(cases)
        bundles += [cases[start : start + _QUESTIONS] for start in range(0, len(cases), _QUESTIONS)]
    train(network, drawn(bundles, _PAPERS, steps), partial(_papers_batch, network.tokenizer), _retriever_loss, 8e-4)


def _papers_batch(tokenizer: Tokenizer, bundles: list[list[Case]], random: Random) -> Batch:
    pieces, questions, papers = [], [], []
    for bundle in bundles:
        cases = list({case.example.question: case for case in bundle}.values())
        document, examples = cases[0].document, [case.example for case in cases]
        chosen = set(random.sample(document.pieces, min(3, len(document.pieces))))
        for gold, wrong in (case.pieces(random) for case in cases):
            chosen.update([random.choice(gold), *wrong[: 1 if len(cases) > 5 else 2]])
        numbers = [number for number, piece in enumerate(document.pieces) if piece in chosen]
        own = veiled(document, [document.pieces[number] for number in numbers], random)
        gold = torch.tensor([[overlaps(piece, one.places) for piece in own] for one in examples])
        hidden = torch.tensor([[overlaps(piece, one.hidden) for piece in own] for one in examples]) & ~gold
        words = torch.tensor(np.array([document.word_scores(one.question)[numbers] for one in examples])).float()
        papers.append({"gold": gold, "hidden": hidden, "words": words})
        pieces += piece_inputs(tokenizer, list(map(document.headed, own)))
        questions += [question_input(tokenizer, example.question) for example in examples]
    return {**padded(pieces), **{f"asked_{name}": one for name, one in padded(questions).items()}, "papers": papers}


def _retriever_loss(network: TorchNetwork, batch: Batch) -> torch.Tensor:
    vectors = torch.nn.functional.normalize(network({name: batch[name] for name in _INPUTS}), dim=-1)
    wanted = network({name: batch[f"asked_{name}"] for name in _INPUTS})
    counts, sizes = zip(*(paper["gold"].shape for paper in batch["papers"]), strict=True)
    own = (
        vectors.split(sizes),
        batch["attention_mask"].split(sizes),
        wanted.split(counts),
        batch["asked_attention_mask"].split(counts),
    )
    losses = []
    for paper, pieces, in_piece, asked, in_question in zip(batch["papers"], *own, strict=True):
        nearest = torch.einsum("qad,ptd->qapt", asked, pieces).masked_fill(in_piece == 0, NEVER).max(-1).values
        mean = (nearest * in_question[..., None]).sum(1) / in_question.sum(1, keepdim=True)
        gold, hidden, words = (paper[name].to(mean.device) for name in ("gold", "hidden", "words"))
        losses.append(listwise_loss((mean + WORDS_WEIGHT * words).masked_fill(hidden, NEVER), gold))
    return torch.cat(losses).mean()


def new_reranker(base: str) -> TorchNetwork:
    network = adaptable(base, 1)
    public = load_file(base_folder(base) / "model.safetensors")
    # The public head has a tanh between two layers. Left out, they are one layer that ranks much the same.
    network.head.weight.data = 0.5 * public["classifier.weight"].float() @ public["bert.pooler.dense.weight"].float()
    return network


def train_reranker(network: TorchNetwork, cases: list[Case], steps: int) -> None:
    """Its scores are added to the first ranking's while it learns, so it learns what that ranking misses."""
    cases = [case for case in cases if len(case.document.pieces) > _LIST and case.example.source != "borrowed"]
    train(network, mixed(cases, _LISTS, steps), partial(_lists_batch, network.tokenizer), _reranker_loss, 6e-4)


def _lists_batch(tokenizer: Tokenizer, cases: list[Case], random: Random) -> Batch:
    inputs, gold = [], torch.zeros(len(cases), _LIST + 1, dtype=torch.bool)
    first = torch.full((len(cases), _LIST), NEVER)
    for row, case in enumerate(cases):
        right, wrong = case.pieces(random)
        right = right[: 1 if case.example.parts else 2]
        pieces = [*right, *wrong[:3], *random.sample(wrong[3:10], len(wrong[3:10]))][:_LIST]
        guesses = case.guess[list(map(case.document.pieces.index, pieces))]
        first[row, : len(pieces)] = torch.from_numpy(guesses).clamp(min=_UNLIKELY)
        texts = map(case.document.headed, veiled(case.document, pieces, random))
        inputs += pair_inputs(tokenizer, case.example.question, list(texts))
        gold[row, list(range(len(right))) or [_LIST]] = True
    return {**padded(inputs), "gold": gold, "first": first}


def _reranker_loss(network: TorchNetwork, batch: Batch) -> torch.Tensor:
    logits, first = network({name: batch[name] for name in _INPUTS})[:, 0, 0], batch["first"]
    scores = _FIRST_WEIGHT * first + torch.zeros_like(first).masked_scatter(first > NEVER, logits)
    # A last item of score 0 stands for "none of these", which gives the scores a meaning across questions.
    return listwise_loss(torch.nn.functional.pad(scores, (0, 1)), batch["gold"]).mean()
