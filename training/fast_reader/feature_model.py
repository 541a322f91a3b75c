"""Training the feature model, and its guesses at the training questions, from which the other networks learn."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import dropout, embedding_bag

from fast_reader.adapting import NEVER
from fast_reader.cases import Guesses, drawn
from fast_reader.examples.example import Example, Place, Study
from sciread.readers.networks.adapted import Network
from sciread.readers.ranking.feature_model import feature_scores
from sciread.readers.ranking.features import BUCKETS, PieceFeatures
from sciread.readers.ranking.ranker import question_input
from sciread.runtime.progress import track

_TOPICS, _HIDDEN, _PAPERS, _PASSES, _FOLDS = 48, 64, 6, 4, 3
_RATE, _WORDS_RATE, _DROPOUT = 2e-3, 2.0, 0.3
_WEIGHTS = {"qasper": 1.0, "covid": 1.0, "effects": 1.0, "model labels": 0.6, "facts": 1.6}
_OTHER_WEIGHT, _MOST_REPEATS = 0.35, 4
Tensors = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Sheet:
    """A paper's features, and a row in the other tensors for each of its questions."""

    questions: list[str]
    buckets: torch.Tensor
    weights: torch.Tensor
    starts: torch.Tensor
    shape: torch.Tensor
    vectors: torch.Tensor
    matches: torch.Tensor
    gold: torch.Tensor
    hidden: torch.Tensor
    weight: torch.Tensor


def sheets_of(studies: list[Study], retriever: Network) -> list[Sheet]:
    questions = list({example.question for study in studies for example in study.examples})
    vectors = {
        question: retriever.run([question_input(retriever.tokenizer, question)])[0].mean(axis=0)
        for question in track(questions, "Encoding questions", len(questions))
    }
    return [_sheet(study, vectors) for study in track(studies, "Finding features", len(studies))]


def train_feature_model(sheets: list[Sheet]) -> dict[str, np.ndarray]:
    return {name: tensor.numpy().astype(np.float16) for name, tensor in _trained(sheets).items()}


def guesses_of(sheets: list[Sheet]) -> list[Guesses]:
    """Guess with models that have not seen the paper, since on its own examples the model errs too seldom."""
    guesses: list[Guesses] = [{}] * len(sheets)
    for fold in range(_FOLDS):
        tensors = _trained([sheet for number, sheet in enumerate(sheets) if number % _FOLDS != fold])
        guesses[fold::_FOLDS] = [
            dict(zip(sheet.questions, _scores(tensors, sheet, 0).log_softmax(-1).numpy(), strict=True))
            for sheet in sheets[fold::_FOLDS]
        ]
    return guesses


def _sheet(study: Study, vectors: dict[str, np.ndarray]) -> Sheet:
    asked: dict[str, list[Example]] = defaultdict(list)
    for example in study.examples:
        asked[example.question].append(example)
    features = PieceFeatures(study.document)
    passage, start, end = np.array([(one.passage, one.start, one.end) for one in study.document.pieces]).T[..., None]

    def touching(places: set[Place]) -> np.ndarray:
        numbers, starts, ends = np.array(list(places)).reshape(-1, 3).T
        return ((passage == numbers) & (start < ends) & (starts < end)).any(axis=1)

    groups = asked.values()
    rows = (
        [vectors[question] for question in asked],
        [features.matches(question).astype(np.float16) for question in asked],
        [touching({place for one in own for place in one.places}) for own in groups],
        [touching({place for one in own for place in one.hidden}) for own in groups],
        [_WEIGHTS.get(own[0].source, _OTHER_WEIGHT) * min(len(own) / _MOST_REPEATS, 1) for own in groups],
    )
    arrays = (features.buckets, features.weights, features.starts, features.shape, *map(np.array, rows))
    return Sheet(list(asked), *map(torch.from_numpy, arrays))


def _trained(sheets: list[Sheet]) -> Tensors:
    torch.manual_seed(0)
    vectors = torch.cat([sheet.vectors for sheet in sheets])
    # The vectors are centred and scaled while learning, and the weights take that over at the end.
    centre, scale = vectors.mean(0), 0.4 / (vectors - vectors.mean(0)).std().clamp(min=1e-6)
    sizes = {"question": (len(centre), _TOPICS), "gate": (_TOPICS, _HIDDEN), "worth": (_TOPICS, _HIDDEN)}
    learnt = {f"{name}.bias": 0.1 * torch.randn(width) for name, (_, width) in sizes.items()}
    sizes |= {"matches": (sheets[0].matches.shape[-1], _HIDDEN), "shape": (sheets[0].shape.shape[-1], _HIDDEN)}
    learnt |= {name: torch.randn(size) * (4 * size[0]) ** -0.5 for name, size in sizes.items()}
    words = (0.01 * torch.randn(BUCKETS, _TOPICS)).requires_grad_()
    optimisers = (
        torch.optim.AdamW([one.requires_grad_() for one in learnt.values()], _RATE, weight_decay=0.05, fused=True),
        torch.optim.SGD([words], _WORDS_RATE),
    )
    steps = -(-_PASSES * len(sheets) // _PAPERS)
    schedules = [torch.optim.lr_scheduler.LinearLR(one, 1, 0, steps) for one in optimisers]
    for group in drawn(sheets, _PAPERS, steps):
        for sheet in group:
            _loss(_scores(learnt | {"words": words}, sheet, _DROPOUT, centre, scale), sheet).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    final = {name: tensor.detach() for name, tensor in (learnt | {"words": words}).items()}
    final["question"] = scale * final["question"]
    return final | {"question.bias": final["question.bias"] - centre @ final["question"]}


def _scores(
    tensors: Tensors, sheet: Sheet, noise: float, centre: torch.Tensor | float = 0, scale: torch.Tensor | float = 1
) -> torch.Tensor:
    weights, vectors = dropout(sheet.weights, noise), dropout(scale * (sheet.vectors - centre), noise / 2)
    topics = embedding_bag(
        sheet.buckets, tensors["words"], sheet.starts, mode="sum", sparse=True, per_sample_weights=weights
    )
    return feature_scores(torch.einsum, tensors, topics, sheet.shape, sheet.matches.float(), vectors)


def _loss(scores: torch.Tensor, sheet: Sheet) -> torch.Tensor:
    gold = sheet.gold
    shares = scores.masked_fill(sheet.hidden & ~gold, NEVER).log_softmax(-1)
    any_one, each = shares.masked_fill(~gold, NEVER).logsumexp(-1), (shares * gold).sum(-1) / gold.sum(-1).clamp(min=1)
    return -((0.6 * any_one + 0.4 * each) * sheet.weight * gold.any(-1)).sum() / 10
