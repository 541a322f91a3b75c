"""The review sheet: a seeded sample of abstracts, a row a sentence, with one column to edit."""

import heapq
import re
from dataclasses import dataclass

from sciread.audit.corpus import read_corpus
from sciread.audit.sheet import FORMAT_VERSION
from sciread.errors import SciReadError
from sciread.moves.labeler import MoveLabeler
from sciread.records import MOVES, LabelledAbstract, LabelledSentence
from sciread.runtime.inputs import StrPath
from sciread.runtime.keys import key_of
from sciread.runtime.progress import track
from sciread.sheets import Column, Value, Worksheet, check_table_name, write_table

_BATCH = 64
_MEANINGS = (
    "What is known, and why the study matters.",
    "What the study set out to do.",
    "How it was done: design, subjects, measures, analysis.",
    "What was found.",
    "What the findings mean.",
)
_HOW = "Read each sentence. Where its move is wrong, change the green code. Empty a code that you did not check."


@dataclass(frozen=True, slots=True)
class SampleSize:
    abstracts: int
    sentences: int
    doubted: int


def write_sample(
    source: StrPath,
    out: StrPath,
    *,
    size: int,
    seed: int,
    config: str | None,
    labeler: MoveLabeler | None,
    confidence: float,
) -> SampleSize:
    """With a `labeler`, the sentences that it labels otherwise with this `confidence` come first, the surest on top.

    That only reorders the sample, which stays random, so that the scores still speak for the whole corpus.
    """
    check_table_name(out)
    named = (pair for _, part, ids in read_corpus(source, config) for pair in zip(ids, part.abstracts, strict=True))
    # By hash, so that a larger sample with the same seed begins with the smaller one.
    sample = dict(heapq.nsmallest(size, named, key=lambda pair: key_of(seed, pair[0])))
    labels = [*MOVES, *sorted({label for abstract in sample.values() for label in abstract.labels} - set(MOVES))]
    doubts = _doubts(sample, labels, labeler, confidence) if labeler else {}
    keys = [(name, index) for name, abstract in sample.items() for index in range(len(abstract.sentences))]
    keys.sort(key=lambda key: -doubts[key].confidence if key in doubts else 1)

    def row(name: str, index: int) -> list[Value]:
        abstract, doubt = sample[name], doubts.get((name, index))
        code = labels.index(abstract.labels[index]) + 1
        cells: list[Value] = [_id_cell(name), index + 1, abstract.labels[index], code, code, abstract.sentences[index]]
        if doubt:
            cells += [doubt.move, round(doubt.confidence, 3), _context(abstract, index)]
        elif labeler:
            cells += [None] * 3
        return [*cells, FORMAT_VERSION]

    rows = (row(*key) for key in keys)
    write_table(out, _columns(labels, labeler is not None), rows, name="audit", extra=[_guide(labels)])
    return SampleSize(len(sample), len(keys), len(doubts))


def _doubts(
    sample: dict[str, LabelledAbstract], labels: list[str], labeler: MoveLabeler, confidence: float
) -> dict[tuple[str, int], LabelledSentence]:
    if not set(labeler.labels) & set(labels):
        raise SciReadError(f"the model's labels ({', '.join(labeler.labels)}) are not the corpus's")
    names, doubts = list(sample), {}
    for start in track(range(0, len(names), _BATCH), "Labelling"):
        batch = names[start : start + _BATCH]
        labelled = labeler.label([sample[name].sentences for name in batch], headings=False)
        for name, sentences in zip(batch, labelled, strict=True):
            abstract = sample[name]
            for index, sentence in enumerate(sentences):
                accepted = abstract.gold[index] if abstract.gold else [abstract.labels[index]]
                if sentence.move not in accepted and sentence.move in labels and sentence.confidence >= confidence:
                    doubts[name, index] = sentence
    return doubts


def _id_cell(name: str) -> Value:
    return int(name) if re.fullmatch("[0-9]{1,11}", name) else name


def _context(abstract: LabelledAbstract, index: int) -> str:
    """Return the neighbours of a sentence that was moved away from them."""
    before, after = abstract.sentences[max(index - 1, 0) : index], abstract.sentences[index + 1 : index + 2]
    return " ".join([*before, "[…]", *after])


def _columns(labels: list[str], with_model: bool) -> list[Column]:
    codes = ", ".join(f"{code} {label.title()}" for code, label in enumerate(labels, 1))
    return [
        Column("pmid", 12),
        Column("position", 8),
        Column("corpus_move", 15),
        Column("corpus_code", 8),
        Column("code", 8, edit=True, choices=range(1, len(labels) + 1), note=codes),
        Column("sentence", 100, wrap=True),
        *([Column("model_move", 15), Column("model_confidence"), Column("context", 120, wrap=True)] * with_model),
        Column("format_version"),
    ]


def _guide(labels: list[str]) -> Worksheet:
    meanings = dict(zip(MOVES, _MEANINGS, strict=True))
    rows: list[list[Value]] = [[code, label, meanings.get(label)] for code, label in enumerate(labels, 1)]
    columns = [Column("code", 8), Column("move", 16), Column("meaning", 70, wrap=True)]
    return Worksheet("guide", columns, [*rows, [], [None, "How to review", _HOW]])
