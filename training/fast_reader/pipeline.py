"""All the steps from examples to a reader's folder. Each network is kept when it is done, so a stopped run goes on."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from transformers import AutoModelForSequenceClassification

from fast_reader.adapting import DEVICE, adapted, resumed
from fast_reader.cases import cases_of
from fast_reader.examples.collection import is_held_out
from fast_reader.examples.example import Study
from fast_reader.feature_model import guesses_of, sheets_of, train_feature_model
from fast_reader.rankers import new_reranker, new_retriever, train_reranker, train_retriever
from fast_reader.reading import new_reader, train_reader
from fast_reader.tuning import read_questions, sample_questions, tuned
from sciread.models.card import write_model_card
from sciread.models.folder import ModelFolder, write_seen
from sciread.models.report import Report, load_report
from sciread.readers.fast.polar import RELATIONS
from sciread.readers.fast.reader import FastReader
from sciread.readers.fast.weights import FEATURE_MODEL, NETWORKS, Settings, Weights
from sciread.readers.networks.adapted import HEAD, Adapted, open_network
from sciread.readers.networks.with_torch import TorchNetwork, base_folder
from sciread.runtime.cache import Cache
from sciread.runtime.keys import code_key, key_of, model_key
from sciread.runtime.outputs import claim, whole_folder
from sciread.runtime.progress import track

logger = logging.getLogger(__name__)
_NEW = {"retriever": new_retriever, "reranker": new_reranker, "reader": new_reader}
_CONTINUED = "Its networks went on from those of another reader, which may have learnt from some papers set aside here."


@dataclass(frozen=True)
class Steps:
    """How many steps each network is trained for. A step has about ten questions."""

    retriever: int = 480
    reranker: int = 440
    reader: int = 1200


def fit_reader(
    studies: list[Study], out: Path, settings: Settings, steps: Steps, start: ModelFolder | None = None
) -> None:
    """With `start`, that reader's settings hold and its networks go on. One that is given no steps stays as it is."""
    earlier = Weights.load(start) if start else None
    settings = earlier.settings if earlier else settings
    with claim(out) as work:
        learnt = [study for study in studies if not is_held_out(study)]
        weights = train_networks(learnt, settings, steps, Cache(work / "networks"), earlier)
        reader, held_out = FastReader.of(weights), sample_questions(list(filter(is_held_out, studies)))
        papers = track(held_out, "Reading held-out papers", len(held_out))
        questions = [question for paper in papers for question in read_questions(reader, *paper)]
        save_reader(Weights(tuned(questions, settings), weights.tensors), studies, steps, out, start)


def train_networks(
    studies: list[Study], settings: Settings, steps: Steps, kept: Cache, start: Weights | None = None
) -> Weights:
    data = key_of([(study.id, study.examples) for study in studies], code_key("sciread.readers"))

    def stored(name: str, make: Callable[[], dict[str, np.ndarray]], *causes: object) -> dict[str, np.ndarray]:
        return load_file(kept.file(key_of(data, name, *causes), lambda file: save_file(make(), file)))

    def trained(name: str, teach: Callable[[TorchNetwork, int], None], *causes: object) -> dict[str, np.ndarray]:
        base, count, earlier = getattr(settings, name), getattr(steps, name), start.adapted(name) if start else None

        def make() -> dict[str, np.ndarray]:
            logger.info("The %s, on %s", name, DEVICE)
            network = resumed(earlier) if earlier else _NEW[name](base)
            if count:
                teach(network, count)
            return adapted(network, base).tensors

        return stored(name, make, model_key(base), count, earlier, *causes)

    first = trained("retriever", lambda network, count: train_retriever(network, studies, count))
    retriever = Adapted(settings.retriever, first)
    sheets = cache(lambda: sheets_of(studies, open_network(retriever)))
    cases = cache(lambda: cases_of(studies, guesses_of(sheets())))
    tensors = {
        "retriever": first,
        FEATURE_MODEL: stored(FEATURE_MODEL, lambda: train_feature_model(sheets()), retriever),
        "reranker": trained("reranker", lambda network, count: train_reranker(network, cases(), count), retriever),
        "reader": trained("reader", lambda network, count: train_reader(network, cases(), count), retriever),
        "judge": judge_head(settings.judge),
    }
    return Weights(settings, tensors)


def judge_head(base: str) -> dict[str, np.ndarray]:
    """Return the public entailment model's own head, as `Judge` reads it. That model is used without training."""
    model = AutoModelForSequenceClassification.from_pretrained(base_folder(base)).requires_grad_(False).half()
    order = [model.config.label2id[name] for name in RELATIONS]
    first, second = model.classifier.dense, model.classifier.out_proj
    head = {
        "weight": first.weight,
        "bias": first.bias,
        "out.weight": second.weight[order],
        "out.bias": second.bias[order],
    }
    return {f"{HEAD}.{name}": tensor.numpy() for name, tensor in head.items()}


def save_reader(
    weights: Weights, studies: list[Study], steps: Steps, out: Path, start: ModelFolder | None = None
) -> None:
    sources = Counter(example.source for study in studies for example in study.examples)
    card = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    summary, usage, training, terms = (part.strip() for part in card.split("\n---\n"))
    counts = ", ".join(f"{source} {count:,}" for source, count in sources.most_common())
    seen, config = {study.id.removeprefix("pmid-") for study in studies}, {"task": "reading", "steps": vars(steps)}
    if start:
        training += f"\n\n{_CONTINUED}"
        seen |= start.seen() or set()
        config["start"] = earlier.config if (earlier := load_report(start.path)) else {}
    report = Report(
        "sciread's fast reader",
        summary,
        usage,
        "question-answering",
        base_model=[getattr(weights.settings, network) for network in NETWORKS],
        training=training.format(papers=len(studies), questions=sources.total(), counts=counts),
        terms=terms,
        library="sciread",
        config=config,
    )
    with whole_folder(out) as draft:
        weights.save(draft)
        write_seen(draft, seen)
        write_model_card(draft, report)
