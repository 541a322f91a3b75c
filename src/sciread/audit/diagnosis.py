"""Counting a corpus's faults, and setting corpora side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sciread.audit.corpus import read_corpus
from sciread.audit.faults import FRAGMENT_KINDS, NOTICE_KINDS, OUT_OF_ORDER, SHORT, find_faults
from sciread.records import MOVES, LabelledAbstract
from sciread.runtime.inputs import StrPath
from sciread.runtime.progress import track
from sciread.scoring.moves import ordered_labels
from sciread.scoring.tables import markdown_table, percent
from sciread.sheets import Column, Value, cell_text
from sciread.sheets.entries import pair, plain
from sciread.sheets.keeping import handing_out

_ANY, _SOME = "any of these", "one move or more"
_COLUMNS = [
    *map(Column, ("corpus", "pmid", "position", "move")),
    Column("fault", 28),
    Column("sentence", 100, wrap=True),
]


@dataclass
class Diagnosis:
    """Counts of `sentences` and `abstracts` by their faults. `findings` has a row for each fault."""

    name: str = ""
    moves: Counter[str] = field(default_factory=Counter)
    size: int = 0
    without: Counter[str] = field(default_factory=Counter)
    abstracts: Counter[str] = field(default_factory=Counter)
    sentences: Counter[str] = field(default_factory=Counter)
    findings: list[list[Value]] = field(default_factory=list)

    def add(self, name: str, abstract: LabelledAbstract) -> None:
        labels, faults = abstract.labels, list(find_faults(abstract))
        notices = {index for index, kind in faults if kind in NOTICE_KINDS}
        fragments = {index for index, kind in faults if kind in FRAGMENT_KINDS}
        missing = [move for move in MOVES if move not in labels]
        traits = {
            "go back to an earlier move": any(kind == OUT_OF_ORDER for _, kind in faults),
            "start with METHODS or later": labels[0] in MOVES[2:],
            "end with BACKGROUND": labels[-1] == "BACKGROUND",
            "have a notice": bool(notices),
            "have a fragment": bool(fragments),
        }
        self.size += 1
        self.moves.update(labels)
        self.without.update([*missing, _SOME] if missing else [])
        self.abstracts.update({trait: int(present) for trait, present in traits.items()})
        self.sentences.update(kind for _, kind in faults)
        self.sentences["notice"] += len(notices)
        self.sentences["background notice"] += sum(labels[index] == "BACKGROUND" for index in notices)
        self.sentences["fragment"] += len(fragments)
        self.findings += [[name, index + 1, labels[index], kind, abstract.sentences[index]] for index, kind in faults]

    def as_dict(self) -> dict[str, Any]:
        sentences = self.sentences
        return {
            "name": self.name,
            "abstracts": self.size,
            "sentences": self.moves.total(),
            "sentences_per_move": {label: self.moves[label] for label in ordered_labels([*MOVES, *self.moves])},
            "abstracts_without": {move: self.without[move] for move in (*MOVES, _SOME)},
            "abstracts_that": dict(self.abstracts),
            "notices": {kind: sentences[kind] for kind in NOTICE_KINDS}
            | {_ANY: sentences["notice"], "labelled BACKGROUND": sentences["background notice"]},
            "fragments": {kind: sentences[kind] for kind in FRAGMENT_KINDS} | {_ANY: sentences["fragment"]},
            "short_sentences": {SHORT: sentences[SHORT]},
        }


# Each group of counts, its title, and what it is a share of.
_GROUPS = (
    ("sentences_per_move", "Sentences labelled", "sentences"),
    ("abstracts_without", "Abstracts without", "abstracts"),
    ("abstracts_that", "Abstracts that", "abstracts"),
    ("notices", "Notices:", "sentences"),
    ("fragments", "Fragments:", "sentences"),
    ("short_sentences", "Sentences", "sentences"),
)


def diagnose(source: StrPath, config: str | None = None) -> Diagnosis:
    """Look for faults in every split of a built dataset, a folder of files, or one file."""
    diagnosis = Diagnosis()
    for split, corpus, ids in read_corpus(source, config):
        diagnosis.name = corpus.name
        for name, abstract in zip(ids, track(corpus.abstracts, f"Reading {split}"), strict=True):
            diagnosis.add(name, abstract)
    return diagnosis


def diagnosis_markdown(diagnoses: Sequence[Diagnosis]) -> str:
    found = [diagnosis.as_dict() for diagnosis in diagnoses]
    rows: list[list[object]] = [
        [total.title(), *(each[total] for each in found)] for total in ("abstracts", "sentences")
    ]
    ratios = (max(each.moves.values()) / min(each.moves.values()) for each in diagnoses)
    rows.append(["Imbalance: commonest label / rarest", *(f"{ratio:.1f}" for ratio in ratios)])
    for group, title, total in _GROUPS:
        for name in dict.fromkeys(name for each in found for name in each[group]):
            counts = ((each[group].get(name, 0), each[total]) for each in found)
            rows.append([f"{title} {name}", *(f"{count:,} ({percent(count / whole)}%)" for count, whole in counts)])
    return markdown_table(["", *(each["name"] for each in found)], rows)


def write_findings(diagnoses: Sequence[Diagnosis], out: StrPath) -> None:
    """Write a row for each fault. Notes in columns of the user's own stay with their sentence, also if it is mended."""
    names = [column.name for column in _COLUMNS]
    with handing_out(out, "a sheet of faults", names, names) as sheet:
        rows = [dict(zip(names, [each.name, *row], strict=True)) for each in diagnoses for row in each.findings]
        noted = [line.ours | line.own for line in sheet.earlier if any(line.own_texts.values())]
        keys = [lambda row: tuple(plain(cell_text(row[name])) for name in names)]
        for index, found in pair(dict(enumerate(rows)), left := dict(enumerate(noted)), keys).items():
            rows[index] = left.pop(found) | rows[index]
        sheet.write("faults", _COLUMNS, [*rows, *left.values()])
