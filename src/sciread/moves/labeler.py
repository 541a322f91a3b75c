"""The public move labeller: abstracts in, sentences with their moves out, whichever model does the work."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from sciread.models.folder import ModelFolder
from sciread.models.pretrained import Pretrained
from sciread.moves.abstracts import Abstract, Sentence, prepare
from sciread.moves.heading_words import NOTE, heading_moves
from sciread.moves.light.model import KIND, PACKAGED, LightModel
from sciread.records import LabelledSentence
from sciread.runtime.inputs import StrPath
from sciread.text.labels import label_name

_BATCH = 256


class Recogniser(Protocol):
    """What a labeller needs of a model."""

    @property
    def labels(self) -> Sequence[str]: ...

    def probabilities(self, abstracts: list[list[str]]) -> Sequence[Any]: ...

    def save_pretrained(self, folder: Path) -> None: ...


class MoveLabeler(Pretrained):
    """Gives each sentence of an abstract its move, such as METHODS, and a confidence."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.labels: tuple[str, ...] = tuple(recogniser.labels)

    @classmethod
    def from_pretrained(cls, name: StrPath | None = None, **options: Any) -> Self:
        """The packaged model (no name, or "default"), or the one in a folder or a Hub repository.

        `options` go to the loader of the models that need torch.
        """
        folder = ModelFolder.open(PACKAGED if name is None or name == "default" else name, "moves")
        if folder.kind == KIND:
            return cls(LightModel.load(folder))
        from sciread.moves.neural import load_recogniser

        return cls(load_recogniser(folder.path, **options))

    def _write_files(self, folder: Path) -> None:
        self._recogniser.save_pretrained(folder)

    def label(self, abstracts: Iterable[Abstract], *, headings: bool = True) -> list[list[LabelledSentence]]:
        """For each abstract, its sentences with their moves.

        An abstract is a text, a list of sentences (which gives exactly one item each), or a PubMed record or its
        sections. Headings limit the moves beneath them and are taken out of the text, unless `headings` is false.
        """
        prepared = prepare(abstracts, headings)
        labelled: list[list[LabelledSentence]] = []
        while batch := list(islice(prepared, _BATCH)):
            chosen, note = self._choose(batch), (_note_label(self.labels), 0.0, True)
            labelled += (
                [LabelledSentence(text, *(note if NOTE in moves else next(chosen))) for text, moves in sentences]
                for sentences in batch
            )
        return labelled

    def _choose(self, batch: list[list[Sentence]]) -> Iterator[tuple[str, float]]:
        """For each sentence that is no note, the likeliest move that its heading allows, and the confidence."""
        # Notes are kept from the model, which would take the conclusions before them for the abstract's middle.
        studies = [study for sentences in batch if (study := [(t, m) for t, m in sentences if NOTE not in m])]
        if not studies:
            return iter(())
        probabilities = self._recogniser.probabilities([[text for text, _ in study] for study in studies])
        allowed = np.array([_allowed(self.labels, moves) for study in studies for _, moves in study])
        scores = (np.vstack(probabilities).astype(float) + 1e-30) * allowed
        confidences = scores.max(axis=1) / scores.sum(axis=1)
        return zip([self.labels[index] for index in scores.argmax(axis=1)], confidences.tolist(), strict=True)


@lru_cache(maxsize=256)
def _allowed(labels: tuple[str, ...], moves: frozenset[str]) -> NDArray[np.bool_]:
    """Which of a model's labels, however it spells them, are among the moves; all of them if none is."""
    allowed = np.array([bool(moves & (heading_moves(label_name(label)) or set())) for label in labels])
    return allowed if allowed.any() else ~allowed


def _note_label(labels: tuple[str, ...]) -> str:
    """A note gets the model's OTHER, or else BACKGROUND, where NLM files notes."""
    spelt = {label_name(label): label for label in labels}
    return spelt.get("OTHER") or spelt.get("BACKGROUND") or labels[0]
