"""SAMD and RAAMove, whose eight moves are folded into our five. A "sentence" of theirs may be part of one."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.records import LabelledAbstract
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.json_records import read_json_values

_FOLDED = {
    "BAC": "BACKGROUND",
    "GAP": "BACKGROUND",
    "PUR": "OBJECTIVE",
    "MTD": "METHODS",
    "RST": "RESULTS",
    "CLN": "CONCLUSIONS",
    "CTN": "CONCLUSIONS",
    "IMP": "CONCLUSIONS",
}


def split_samd(folder: StrPath) -> tuple[list[LabelledAbstract], list[LabelledAbstract]]:
    """SAMD's abstracts for training, and every tenth one for validation."""
    given = load_moves(folder, "train").abstracts
    abstracts = [replace(abstract, labels=[_FOLDED[label] for label in abstract.labels]) for abstract in given]
    return [abstract for number, abstract in enumerate(abstracts) if number % 10], abstracts[::10]


def read_raamove(folder: StrPath) -> list[LabelledAbstract]:
    """RAAMove's abstracts, from JSON lists that have a record for each sentence."""
    abstracts = []
    for file in find_files([folder], [".json"]):
        records = (record for _, values in read_json_values(file) for record in values)
        for number, group in groupby(records, itemgetter("idx")):
            rows = list(group)
            sentences, labels = [row["text"].strip() for row in rows], [_FOLDED[row["labels"]] for row in rows]
            abstracts.append(LabelledAbstract(f"{file.name}:{number}", sentences, labels))
    return abstracts
