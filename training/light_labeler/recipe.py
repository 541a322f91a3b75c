"""How the packaged model is made: learn from the labels, judge every example, and learn again from both."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from light_labeler.examples import SOURCES, Example
from light_labeler.network import Hyperparameters, Vocabulary, fit_model
from sciread.moves.augment import augment
from sciread.moves.evaluation import best_temperature
from sciread.moves.light.model import LightModel
from sciread.records import LabelledAbstract

_CALIBRATION_VARIANTS = 2
_NOT_LETTERS = re.compile(r"[\W\d_]+")
# Shorter numbers are more likely to count a file's lines than to be PMIDs.
_PMID = re.compile(r"\d{6,}")
# A sentence of this many letters is taken to stand in one abstract only.
_TELLING = 80


def gather(candidates: Iterable[Example], held_out: Iterable[LabelledAbstract]) -> list[Example]:
    """Each example once, unless it shares its PMID, its text or a long sentence with an abstract that is held out."""
    barred = {key for abstract in held_out for keys in _fingerprints(abstract) for key in keys}
    seen: set[str] = set()
    examples = []
    for example in candidates:
        own, sentences = _fingerprints(example)
        if barred.isdisjoint(own | sentences) and seen.isdisjoint(own):
            seen |= own
            examples.append(example)
    return examples


def _fingerprints(abstract: Example | LabelledAbstract) -> tuple[set[str], set[str]]:
    """Its PMID and its text, and its long sentences. Only letters count, since corpora space words differently."""
    letters = [_NOT_LETTERS.sub("", sentence.casefold()) for sentence in abstract.sentences]
    return {"".join(letters), *filter(_PMID.fullmatch, [abstract.id])}, {s for s in letters if len(s) >= _TELLING}


def train(examples: Sequence[Example], validation: Sequence[LabelledAbstract], fit: Hyperparameters) -> LightModel:
    """A model whose confidence is calibrated on `validation`, as it is and rearranged."""
    labelled = [example for example in examples if SOURCES[example.source].overruled < 1]
    first = fit_model(labelled, fit, Vocabulary(labelled, fit.ngrams))
    distilled = list(
        map(_with_soft_targets, examples, first.probabilities([example.sentences for example in examples]))
    )
    model = fit_model(distilled, fit, Vocabulary(distilled, fit.ngrams))
    rng = random.Random(fit.seed)
    variants = [augment(abstract, rng) for abstract in validation for _ in range(_CALIBRATION_VARIANTS)]
    return replace(model, temperature=best_temperature(model, [*validation, *variants]))


def _with_soft_targets(example: Example, predicted: NDArray[np.float64]) -> Example:
    """The targets mix the first model's prediction with that prediction kept to the moves that the labels allow."""
    source, prediction = SOURCES[example.source], predicted + 1e-6
    bounded = prediction * example.targets
    targets = source.overruled * prediction + (1 - source.overruled) * bounded / bounded.sum(axis=1, keepdims=True)
    return replace(example, targets=targets.astype(np.float32))
