"""Training examples, built as they are needed, and the order in which they come."""

import random
from collections.abc import Iterator, Sequence

from torch.utils.data import Dataset, Sampler

from sciread.moves.augment import augment
from sciread.moves.evaluation import accepted_labels
from sciread.moves.neural.batches import Example
from sciread.moves.neural.recogniser import Recogniser
from sciread.records import LabelledAbstract

_AUGMENTED_SHARE = 0.6
_POOL_BATCHES = 32


class TrainingExamples(Dataset):
    """Sentences or abstracts, each with a mask of its accepted labels. An index past the end is of a later epoch."""

    def __init__(
        self, recogniser: Recogniser, abstracts: Sequence[LabelledAbstract], seed: int, augmented: bool
    ) -> None:
        self._recogniser, self._seed, self._augmented = recogniser, seed, augmented
        self._places: list[tuple[LabelledAbstract, int]] = [
            (abstract, place)
            for abstract in abstracts
            for place in range(1 if recogniser.reads_whole_abstracts else len(abstract.sentences))
        ]

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: int) -> Example:
        abstract, place = self._places[index % len(self)]
        chance = random.Random(f"{self._seed} {index}")
        if self._augmented and chance.random() < _AUGMENTED_SHARE:
            abstract = augment(abstract, chance)
        accepted = [[label in row for label in self._recogniser.labels] for row in accepted_labels(abstract)]
        if self._recogniser.reads_whole_abstracts:
            return self._recogniser.examples(abstract.sentences)[0] | {"accepted": accepted}
        # Augmenting may have dropped sentences.
        place %= len(abstract.sentences)
        return self._recogniser.sentence_example(abstract.sentences, place) | {"accepted": accepted[place]}

    def lengths(self) -> list[int]:
        """About how long each example is."""
        if self._recogniser.architecture in ("bert", "bilstm"):
            return [len(abstract.sentences[place]) for abstract, place in self._places]
        # Abstracts are grouped inside the model, and MSMBERT's pairs mostly fill their length.
        return [0] * len(self)


class LengthGroupedSampler(Sampler[int]):
    """Batches of like length in random order. The seed and the epoch alone fix it, so a resumed run repeats it."""

    def __init__(self, lengths: Sequence[int], batch_size: int, seed: int) -> None:
        self._lengths, self._batch_size, self._seed, self._epoch = lengths, batch_size, seed, 0

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._lengths)

    def __iter__(self) -> Iterator[int]:
        chance, size = random.Random(f"{self._seed} {self._epoch}"), self._batch_size
        order = chance.sample(range(len(self)), len(self))
        whole = len(order) - len(order) % size
        batches = []
        for start in range(0, whole, size * _POOL_BATCHES):
            pool = sorted(order[start : min(start + size * _POOL_BATCHES, whole)], key=self._lengths.__getitem__)
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
        chance.shuffle(batches)
        return (self._epoch * len(self) + index for batch in [*batches, order[whole:]] for index in batch)
