"""How fast each recogniser labels BioRC800's abstracts, as a ratio to MSMBERT on the same backbone.

Speed does not depend on the weights, so the models are built from the small configs and not trained.
"""

import os
import time
from pathlib import Path

import torch
import transformers

from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.models.config import load_config
from sciread.moves.neural.building import new_recogniser
from sciread.moves.training.card import NAMES
from sciread.moves.training.config import MovesConfig
from sciread.records import LabelledAbstract
from sciread.scoring.tables import markdown_table

_ABSTRACTS = 10
# The first is the peer: MSMBERT at the paper's length, which lets it see the whole abstract.
_MODELS = [
    ("msmbert", 512),
    ("msmbert", 128),
    ("bert", 512),
    ("encoder", 512),
    ("encoder", 128),
    ("hsln", 128),
    ("bilstm", 128),
]


def seconds(architecture: str, max_length: int, abstracts: list[LabelledAbstract]) -> float:
    config = MovesConfig.parse(load_config(f"moves-{architecture}-small", [f"max_length={max_length}"]))
    recogniser = new_recogniser(config, abstracts)
    recogniser.probabilities([["This warms the model up."]])
    started = time.perf_counter()
    recogniser.probabilities([abstract.sentences for abstract in abstracts])
    return time.perf_counter() - started


def main() -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    corpus = load_moves(Path(os.environ["SCIREAD_DATA"], "moves", "biorc800"), "validation")
    abstracts = [abstract for abstract in corpus.abstracts if not abstract.structured][:_ABSTRACTS]
    count = sum(len(abstract.sentences) for abstract in abstracts)
    times = [seconds(*model, abstracts) for model in _MODELS]
    rows = [
        [NAMES[architecture], max_length, f"{count / taken:,.1f}", f"{times[0] / taken:,.1f}"]
        for (architecture, max_length), taken in zip(_MODELS, times, strict=True)
    ]
    print(
        f"{len(abstracts)} unstructured abstracts ({count} sentences); MiniLM-L6 in fp32; threads: "
        f"{torch.get_num_threads()}. Target: the encoder at 5 times MSMBERT's speed.\n"
    )
    print(markdown_table(["model", "max length", "sentences/s", "times MSMBERT at 512"], rows))


if __name__ == "__main__":
    main()
