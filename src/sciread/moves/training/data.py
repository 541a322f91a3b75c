"""What a recogniser trains, calibrates and is tested on, with nothing held out left in the training set."""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sciread.citations.pubmed import read_citations
from sciread.corpora.rcmr.move_corpus import load_moves, move_splits
from sciread.errors import InputError
from sciread.moves.training.config import MovesConfig
from sciread.moves.weak_labels import weakly_labelled
from sciread.records import LabelledAbstract
from sciread.runtime.inputs import StrPath, find_files
from sciread.scoring.samples import seeded_sample

log = logging.getLogger(__name__)
# Shorter numbers are more likely to count a file's lines than to be PMIDs.
_PMID = re.compile(r"\d{6,}")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass(frozen=True)
class MoveData:
    """`held_out` has the fingerprints of every abstract that may not train, scored or not."""

    name: str
    synthetic: bool
    train: list[LabelledAbstract]
    validation: list[LabelledAbstract]
    test: list[LabelledAbstract]
    unstructured: list[LabelledAbstract]
    unstructured_name: str | None
    held_out: frozenset[str]

    def digest(self) -> str:
        """A hash of the content."""
        content = hashlib.sha256(json.dumps([self.name, self.synthetic]).encode())
        for part, abstracts in enumerate((self.train, self.validation, self.test, self.unstructured)):
            for abstract in abstracts:
                content.update(json.dumps([part, abstract.sentences, abstract.labels, abstract.gold]).encode())
        return content.hexdigest()


def load_data(config: MovesConfig) -> MoveData:
    """The data that the config names."""
    corpus = load_moves(config.dataset, "train", config.dataset_config)
    validation, test = (_split(config.dataset, split, config.dataset_config) for split in ("validation", "test"))
    held_out, unstructured, unstructured_name = fingerprints([*validation, *test]), [], None
    if config.unstructured:
        other = load_moves(config.unstructured, "validation")
        unstructured, unstructured_name = [a for a in other.abstracts if not a.structured], other.name
        for split in move_splits(config.unstructured):
            held_out |= fingerprints(load_moves(config.unstructured, split).abstracts)
    train = without(corpus.abstracts, held_out)
    if len(train) < len(corpus.abstracts):
        log.info("Left out %d training abstracts that are also held out", len(corpus.abstracts) - len(train))
    if config.pubmed:
        train += without(_loosely_labelled(config.pubmed), held_out | fingerprints(train))
    train = train[: config.max_train_abstracts]
    if len({label for abstract in train for label in abstract.labels}) < 2:
        raise InputError(config.dataset, "training needs at least two labels, in abstracts that are not held out")
    validation = _shuffled(validation)[: config.max_validation_abstracts]
    test = _shuffled(seeded_sample(test, config.max_test_abstracts))
    return MoveData(corpus.name, corpus.synthetic, train, validation, test, unstructured, unstructured_name, held_out)


def without(abstracts: Sequence[LabelledAbstract], barred: frozenset[str]) -> list[LabelledAbstract]:
    """The abstracts whose PMID and text are not barred, in an order whose every start is a fair sample."""
    return [abstract for abstract in _shuffled(abstracts) if barred.isdisjoint(_fingerprints(abstract))]


def _loosely_labelled(inputs: Sequence[str]) -> list[LabelledAbstract]:
    """Every structured abstract of these PubMed files, with all the moves that its headings allow for a sentence."""
    citations = (citation for file in find_files(inputs, [".xml"]) for citation in read_citations(file))
    found = filter(None, map(weakly_labelled, citations))
    return list({abstract.id: abstract for structure, abstract in found if structure != "unstructured"}.values())


def _split(source: StrPath, split: str, config: str | None) -> list[LabelledAbstract]:
    return load_moves(source, split, config).abstracts if split in move_splits(source, config) else []


def _shuffled(abstracts: Sequence[LabelledAbstract]) -> list[LabelledAbstract]:
    return sorted(abstracts, key=lambda abstract: _hash(" ".join(abstract.sentences)))


def _fingerprints(abstract: LabelledAbstract) -> list[str]:
    """Letters alone identify a text, since corpora split sentences, space words and mask numbers differently."""
    letters = _hash(_NOT_LETTERS.sub("", "".join(abstract.sentences).casefold()))
    return [letters, abstract.id] if _PMID.fullmatch(abstract.id) else [letters]


def fingerprints(abstracts: Iterable[LabelledAbstract]) -> frozenset[str]:
    """What `without` knows these abstracts by."""
    return frozenset(key for abstract in abstracts for key in _fingerprints(abstract))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()
