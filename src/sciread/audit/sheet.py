"""Reading review sheets back."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sciread.audit.corpus import Key, plain_id, same_sentence
from sciread.errors import InputError
from sciread.records import MOVES
from sciread.runtime.inputs import StrPath, find_files, suffix_of
from sciread.runtime.stored import check_format
from sciread.sheets import TABLE_SUFFIXES, Row, read_sheets
from sciread.sheets.cells import whole_number
from sciread.text.labels import label_name

FORMAT_VERSION = 1
REQUIRED = ("pmid", "position", "corpus_code", "code", "sentence")
_OPTIONAL = ("corpus_move", "model_move", "format_version")
_CODE_AND_NAME = re.compile(r"([0-9]{1,3})\s*[-–=:.(]?\s*([^\W\d][\w ]*)\)?")
_ROWS_NAMED = 10


@dataclass(frozen=True, slots=True)
class Verdict:
    """One row. `move` is the reviewer's, or None if they left the code empty; `proposal` is a model's."""

    sentence: str
    corpus_move: str
    move: str | None
    proposal: str | None
    source: str
    place: str

    def error(self, cause: str) -> InputError:
        return InputError(self.source, cause, self.place)


@dataclass(frozen=True, slots=True)
class ReviewSheet:
    """One reviewer's work: a file, or a worksheet of one. `verdicts` are sorted, whatever the rows' order was."""

    name: str
    verdicts: dict[Key, Verdict]


def read_reviews(inputs: Iterable[StrPath], encoding: str | None = None) -> list[ReviewSheet]:
    found = []
    for path in find_files(inputs, TABLE_SUFFIXES):
        sheets = read_sheets(path, REQUIRED, _OPTIONAL, encoding=encoding)
        read = [(sheet.name, _verdicts(list(rows), path)) for sheet, rows in sheets]
        found += [(path, f" [{name}]" if len(read) > 1 else "", verdicts) for name, verdicts in read]
    names = [_stem(path) + sheet for path, sheet, _ in found]
    counts = Counter(names)
    reviews = [
        ReviewSheet(name if counts[name] == 1 else f"{path}{sheet}", verdicts)
        for name, (path, sheet, verdicts) in zip(names, found, strict=True)
    ]
    _check_one_corpus(reviews)
    return reviews


def _stem(path: Path) -> str:
    return path.name[: path.name.lower().rfind(suffix_of(path))] or path.name


def _verdicts(rows: list[Row], path: Path) -> dict[Key, Verdict]:
    for row in rows:
        check_format(row["format_version"] or 1, FORMAT_VERSION, path, row.place)
    labels = _labels(rows)
    verdicts: dict[Key, Verdict] = {}
    first_fault: InputError | None = None
    others: list[str] = []
    for row in rows:
        try:
            key, verdict = sentence_key(row), _verdict(row, labels)
            if (first := verdicts.setdefault(key, verdict)).move != verdict.move:
                raise row.error(f"the same sentence has another code in {first.place}")
        except InputError as fault:
            if first_fault:
                others.append(str(row.number))
            first_fault = first_fault or fault
    if first_fault:
        named = ", ".join(others[:_ROWS_NAMED]) + (", …" if len(others) > _ROWS_NAMED else "")
        more = f" ({len(others):,} more faulty: row {named})" if others else ""
        raise InputError(path, first_fault.cause + more, first_fault.place)
    if not verdicts:
        raise InputError(path, "the sheet has no sentence")
    return dict(sorted(verdicts.items()))


def _labels(rows: Sequence[Row]) -> dict[int, str]:
    """Map codes to labels. Codes 1 to 5 are the moves, and the rows name any further labels of another corpus."""
    further = {
        code: name
        for row in rows
        if (code := row.integer("corpus_code") or 0) > len(MOVES)
        and (name := label_name(row["corpus_move"]))
        and name not in MOVES
    }
    return dict(enumerate(MOVES, 1)) | further


def sentence_key(row: Row) -> Key:
    """Return the abstract and the position that a row names."""
    name, position = plain_id(row.identifier("pmid")), row.integer("position")
    if not name or position is None or position < 1:
        raise row.error("the row has lost its pmid or its position")
    return name, position


def _verdict(row: Row, labels: dict[int, str]) -> Verdict:
    corpus_move = _move(row, "corpus_code", labels)
    if corpus_move is None or _move(row, "corpus_move", labels) not in (None, corpus_move):
        raise row.error("corpus_code or corpus_move was changed; put it back, and edit only the column 'code'")
    move, proposal = _move(row, "code", labels), _move(row, "model_move", labels)
    return Verdict(row["sentence"], corpus_move, move, proposal, row.sheet.source, row.place)


def _move(row: Row, column: str, labels: dict[int, str]) -> str | None:
    """Return the move for "3", "3.0", "Methods", "method" or "3 = Methods"."""
    text = row[column].removesuffix(".")
    if not text:
        return None
    if (move := labels.get(whole_number(text) or 0, label_name(text))) in labels.values():
        return move
    if (both := _CODE_AND_NAME.fullmatch(text)) and labels.get(int(both[1])) == label_name(both[2]):
        return label_name(both[2])
    raise row.error(f"{column} is {text!r:.40}, not a number from 1 to {max(labels)} or a move's name")


def _check_one_corpus(reviews: list[ReviewSheet]) -> None:
    seen: dict[Key, Verdict] = {}
    for review in reviews:
        for key, verdict in review.verdicts.items():
            first = seen.setdefault(key, verdict)
            if first.corpus_move != verdict.corpus_move or not same_sentence(first.sentence, verdict.sentence):
                raise verdict.error(f"the sentence or its corpus_code differs in {first.source}, {first.place}")
