"""The review sheet: a seeded sample of abstracts, a row a sentence, with one column to edit."""

import heapq
import re
from dataclasses import dataclass

from sciread.audit.corpus import Key, read_corpus, same_sentence
from sciread.audit.sheet import FORMAT_VERSION, REQUIRED, sentence_key
from sciread.errors import SciReadError
from sciread.moves.evaluation import accepted_labels
from sciread.moves.labeler import MoveLabeler
from sciread.records import MOVES, LabelledAbstract, LabelledSentence
from sciread.runtime.inputs import StrPath
from sciread.runtime.keys import key_of
from sciread.runtime.progress import track
from sciread.sheets import Column, Value, Worksheet
from sciread.sheets.cells import as_value
from sciread.sheets.entries import Line
from sciread.sheets.keeping import handing_out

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
    afresh: bool = False,
) -> SampleSize:
    """With a `labeler`, the sentences that it labels otherwise with this `confidence` come first, the surest on top.

    That only reorders the sample, which stays random, so that the scores still speak for the whole corpus.
    What a reviewer has entered in `out` is kept, unless the sheet is to be written `afresh`.
    """
    written = [column.name for column in _columns([], with_model=True)]
    with handing_out(out, "an audit sheet", written, REQUIRED, afresh) as sheet:
        named = (pair for _, part, ids in read_corpus(source, config) for pair in zip(ids, part.abstracts, strict=True))
        # By hash, so that a larger sample with the same seed begins with the smaller one.
        sample = dict(heapq.nsmallest(size, named, key=lambda pair: key_of(seed, pair[0])))
        labels = [*MOVES, *sorted({label for abstract in sample.values() for label in abstract.labels} - set(MOVES))]
        entered = _entered(sheet.earlier, sample, labels)
        doubts = _doubts(sample, labels, labeler, confidence) if labeler else {}
        keys = [(name, index) for name, abstract in sample.items() for index in range(len(abstract.sentences))]
        keys.sort(key=lambda key: -doubts[key].confidence if key in doubts else 1)

        def row(name: str, index: int) -> dict[str, Value]:
            abstract, doubt = sample[name], doubts.get((name, index))
            code = labels.index(abstract.labels[index]) + 1
            cells = [_id_cell(name), index + 1, abstract.labels[index], code, code, abstract.sentences[index]]
            cells += [doubt.move, round(doubt.confidence, 3), _context(abstract, index)] if doubt else [None] * 3
            return dict(zip(written, [*cells, FORMAT_VERSION], strict=True)) | entered.get((name, index + 1), {})

        sheet.write("audit", _columns(labels, labeler is not None), (row(*key) for key in keys), [_guide(labels)])
    return SampleSize(len(sample), len(keys), len(doubts))


def _entered(lines: list[Line], sample: dict[str, LabelledAbstract], labels: list[str]) -> dict[Key, dict[str, Value]]:
    """Return the earlier sheet's codes and own columns. An unchanged code is a verdict too, so no row may go."""
    entered: dict[Key, dict[str, Value]] = {}
    for line in lines:
        name, position = key = sentence_key(line.row)
        sentences = sample[name].sentences[position - 1 :] if name in sample else []
        if not sentences or not same_sentence(line["sentence"], sentences[0]):
            raise line.row.error("this sentence is not in the new sample; draw a larger one with the same seed")
        if line.row.integer("corpus_code") != labels.index(sample[name].labels[position - 1]) + 1:
            raise line.row.error("the corpus now has another code for this sentence")
        typed = {"code": as_value(line["code"]), **line.own}
        if entered.setdefault(key, typed) != typed:
            raise line.row.error("an earlier row has other entries for the same sentence; keep one")
    return entered


def _doubts(
    sample: dict[str, LabelledAbstract], labels: list[str], labeler: MoveLabeler, confidence: float
) -> dict[tuple[str, int], LabelledSentence]:
    if not set(labeler.labels) & set(labels):
        raise SciReadError(f"the model's labels ({', '.join(labeler.labels)}) are not the corpus's")
    labelled = labeler.label(track([abstract.sentences for abstract in sample.values()], "Labelling"), headings=False)
    doubts = {}
    for (name, abstract), sentences in zip(sample.items(), labelled, strict=True):
        for index, (sentence, accepted) in enumerate(zip(sentences, accepted_labels(abstract), strict=True)):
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
