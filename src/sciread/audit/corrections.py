"""Turning reviews into corrected labels, each marked as a person's or a model's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from sciread.audit.corpus import Key, plain_id, same_sentence
from sciread.audit.sheet import FORMAT_VERSION, ReviewSheet, Verdict
from sciread.records import LabelledAbstract
from sciread.runtime.stored import check_format
from sciread.sheets import Value, read_table, write_table

CORRECTIONS_FILE = "corrections.csv"
PERSON, MODEL = "person", "model"
_COLUMNS = ("pmid", "position", "source_move", "move", "made_by", "format_version")


@dataclass(frozen=True, slots=True)
class Correction:
    source_move: str  # before the first audit
    move: str
    made_by: str


class Corrector:
    """Applies reviews to a corpus's abstracts, on top of the corrections that `earlier` audits made.

    A label changes if more than half of those who checked the sentence chose the same other move. With
    `take_proposals`, a model's proposal is taken where nobody changed the code.
    """

    def __init__(self, reviews: Sequence[ReviewSheet], earlier: dict[Key, Correction], take_proposals: bool) -> None:
        self.corrections, self.disputed = dict(earlier), 0
        self._take_proposals = take_proposals
        self._waiting: dict[str, dict[int, list[Verdict]]] = {}
        for review in reviews:
            for (name, position), verdict in review.verdicts.items():
                self._waiting.setdefault(name, {}).setdefault(position, []).append(verdict)

    def correct(self, name: str, abstract: LabelledAbstract) -> LabelledAbstract:
        labels = list(abstract.labels)
        for position, verdicts in self._waiting.pop(name, {}).items():
            first, index = verdicts[0], position - 1
            if index >= len(labels) or not same_sentence(first.sentence, abstract.sentences[index]):
                raise first.error(
                    f"the corpus has another sentence {position} in {name}; is it the one that was sampled?"
                )
            if first.corpus_move != labels[index]:
                raise first.error(f"the corpus has {labels[index]} here, not {first.corpus_move}; it was changed since")
            labels[index] = self._settle((name, position), verdicts)
        return replace(abstract, labels=labels)

    def finish(self) -> None:
        """Refuse sheets that speak of abstracts which the corpus did not have."""
        for name, sentences in self._waiting.items():
            raise next(iter(sentences.values()))[0].error(f"the corpus has no abstract {name}")

    def count(self, made_by: str) -> int:
        return sum(correction.made_by == made_by for correction in self.corrections.values())

    def _settle(self, key: Key, verdicts: list[Verdict]) -> str:
        old = verdicts[0].corpus_move
        votes = Counter(verdict.move for verdict in verdicts if verdict.move)
        proposals = {verdict.proposal for verdict in verdicts if verdict.proposal}
        if self._take_proposals and set(votes) <= {old}:
            # An untouched row may be unread, so it neither rejects a proposal nor accepts an earlier one.
            return self._record(key, old, proposals.pop(), MODEL) if len(proposals) == 1 else old
        if not votes:
            return old
        move, count = votes.most_common(1)[0]
        if 2 * count > votes.total():
            return self._record(key, old, move, PERSON)
        self.disputed += 1
        return old

    def _record(self, key: Key, old: str, move: str, made_by: str) -> str:
        earlier = self.corrections.pop(key, None)
        source_move = earlier.source_move if earlier else old
        if move != source_move:
            self.corrections[key] = Correction(source_move, move, made_by)
        return move


def read_corrections(folder: Path) -> dict[Key, Correction]:
    """Return what earlier audits changed in the corpus in this folder, if any."""
    if not (folder / CORRECTIONS_FILE).is_file():
        return {}
    corrections = {}
    for row in read_table(folder / CORRECTIONS_FILE, _COLUMNS):
        check_format(row["format_version"], FORMAT_VERSION, row.sheet.source, row.place)
        if (position := row.integer("position")) is None or row["made_by"] not in (PERSON, MODEL):
            raise row.error(f"expected a position, and {PERSON} or {MODEL} under made_by")
        key = plain_id(row.identifier("pmid")), position
        corrections[key] = Correction(row["source_move"], row["move"], row["made_by"])
    return corrections


def write_corrections(folder: Path, corrections: dict[Key, Correction]) -> None:
    rows: list[list[Value]] = [[*key, *astuple(corrections[key]), FORMAT_VERSION] for key in sorted(corrections)]
    write_table(folder / CORRECTIONS_FILE, _COLUMNS, rows)
