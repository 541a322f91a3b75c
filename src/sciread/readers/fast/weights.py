"""Our own weights and settings, and the folder in which they are stored."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from sciread.errors import InputError
from sciread.models.folder import WEIGHTS_FILE, ModelFolder, write_config
from sciread.readers.networks.adapted import HEAD, Adapted, Network, open_network
from sciread.readers.ranking.feature_model import FeatureModel
from sciread.readers.ranking.ranker import Ranker

PACKAGED = Path(__file__).parent / "packaged"
KIND, FORMAT_VERSION = "fast", 3
NETWORKS = ("retriever", "reranker", "reader", "judge")
FEATURE_MODEL = "cues"  # its name in the stored weights


@dataclass(frozen=True)
class Settings:
    """The public model under each network, and what was chosen on papers kept out of training.

    The reader sees `window` tokens, or `choice_window` for a question with choices. A passage is shown as further
    evidence from a probability of `evidence_from`, and a further quote joins the answer from `further_from` of the
    first one's expected F1. `features` has the weights with which quotes are chosen. `yes` is a logistic model of
    yes against no, and `confidence` has one for each form of answer.
    """

    retriever: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    reader: str = "deepset/tinyroberta-squad2"
    judge: str = "cross-encoder/nli-MiniLM2-L6-H768"
    window: int = 400
    choice_window: int = 260
    evidence_from: float = 0.5
    further_from: float = 1.0
    features: dict[str, float] = field(default_factory=dict)
    yes: list[float] = field(default_factory=list)
    confidence: dict[str, list[float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Weights:
    """`tensors` has our changes to each of the NETWORKS, as `Adapted` describes them.

    Under FEATURE_MODEL it has the feature model, which is empty in a reader of format version 1.
    """

    settings: Settings
    tensors: dict[str, dict[str, np.ndarray]]

    @classmethod
    def packaged(cls) -> Self:
        return cls.load(ModelFolder.open(PACKAGED, "reading"))

    @classmethod
    def load(cls, folder: ModelFolder) -> Self:
        settings = folder.settings(Settings, FORMAT_VERSION)
        try:
            stored = load_file(folder.weights)
        except (OSError, SafetensorError) as error:
            raise InputError(folder.weights, f"the weights are missing or damaged ({error})") from error
        tensors = {
            network: {
                name.partition("/")[2]: tensor for name, tensor in stored.items() if name.startswith(f"{network}/")
            }
            for network in (*NETWORKS, FEATURE_MODEL)
        }
        if any(f"{HEAD}.weight" not in tensors[network] for network in NETWORKS):
            raise InputError(folder.weights, "these are not the weights of a fast reader")
        return cls(settings, tensors)

    def save(self, folder: Path) -> None:
        write_config(folder, "reading", KIND, FORMAT_VERSION, asdict(self.settings))
        flat = {f"{network}/{name}": tensor for network, own in self.tensors.items() for name, tensor in own.items()}
        (folder / WEIGHTS_FILE).write_bytes(save(flat))  # save_file would let only the owner read it

    def adapted(self, network: str) -> Adapted:
        return Adapted(getattr(self.settings, network), self.tensors[network])

    def ranker(self, opened: Callable[[Adapted], Network] = open_network) -> Ranker:
        retriever, reranker = (opened(self.adapted(name)) for name in ("retriever", "reranker"))
        feature_model = FeatureModel(self.tensors[FEATURE_MODEL]) if self.tensors[FEATURE_MODEL] else None
        return Ranker(retriever, reranker, feature_model)
