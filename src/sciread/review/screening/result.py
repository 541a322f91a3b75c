"""A record with its labelled sentences, and the run that it belongs to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sciread.citations.duplicates import Counts, Duplicate
from sciread.citations.exports import DETAILS, IDENTIFIERS, Export, Record
from sciread.citations.exports.fields import year_in
from sciread.records import LabelledSentence
from sciread.review.screening.decisions import Entries, decision_in
from sciread.sheets import cell_text


@dataclass(frozen=True, slots=True)
class Run:
    """What is known of all the results before the first is written. `counts` is None unless duplicates were sought.

    `stages` are the numbers for a PRISMA diagram. `own` are a screener's own columns, or None if nothing was typed.
    """

    moves: Sequence[str]
    exports: Sequence[Export]
    model: str | None = None
    counts: Counts | None = None
    stages: Sequence[tuple[str, int]] = ()
    own: Sequence[str] | None = None
    from_exports: Collection[str] = ()

    @property
    def flags_duplicates(self) -> bool:
        return bool(self.counts and self.counts.comparable)

    @property
    def labeller(self) -> str:
        """Who gave the moves, as a reader is told."""
        return f'sciread\'s model "{self.model}"' if self.model else "a model, with sciread"


@dataclass(slots=True)
class Labelled:
    """`number` is the record's place among all that the run read, counted from 1."""

    number: int
    record: Record
    sentences: list[LabelledSentence]
    duplicate: Duplicate | None = None
    possible_copy: Duplicate | None = None
    entries: Entries = field(default_factory=dict)

    @property
    def decision(self) -> str:
        """The screener's decision: "include", "exclude", "maybe", a word of their own, or nothing."""
        return decision_in(self.entries)

    @property
    def reason(self) -> str:
        return cell_text(self.entries.get("reason"))

    def captions(self) -> dict[str, str]:
        """The identifiers as they are shown below the title: {"pmid": "PMID 1"}."""
        known = self.record.identifiers
        forms = {"id": "{}", "pmid": "PMID {}", "doi": "doi {}", "year": "{}"}
        return {name: form.format(known[name]) for name, form in forms.items() if name in known}

    def duplicate_note(self) -> str:
        if self.possible_copy:
            return f"Possible copy of record {self.possible_copy.of} ({self.possible_copy.by})"
        return f"Duplicate of record {self.duplicate.of} (same {self.duplicate.by})" if self.duplicate else ""

    def decision_note(self) -> str:
        return f"Decision: {self.decision}" + f" ({self.reason})" * bool(self.reason) if self.decision else ""

    def move_text(self, move: str) -> str:
        return " ".join([sentence.text for sentence in self.sentences if sentence.move == move])

    def as_dict(self, model: str | None = None) -> dict[str, Any]:
        """The row of JSON Lines and Parquet. `fields` has the record's other columns, as text."""
        record, known = self.record, self.record.identifiers
        return {
            "number": self.number,
            "source": record.source,
            **{name: known.get(name) for name in IDENTIFIERS},
            "id": known.get("id") or known.get("pmid") or known.get("doi"),
            "year": int(year) if (year := year_in(known.get("year", ""))) else None,
            "sentences": [
                {"text": sentence.text, "move": sentence.move, "confidence": round(sentence.confidence, 4)}
                for sentence in self.sentences
            ],
            "fields": self._fields(),
            **{name: record.details.get(name, []) for name in DETAILS},
            "journal": record.text("journal") or None,
            "duplicate_of": self.duplicate and self.duplicate.of,
            "duplicate_by": self.duplicate and self.duplicate.by,
            "possible_copy_of": self.possible_copy and self.possible_copy.of,
            "possible_copy_by": self.possible_copy and self.possible_copy.by,
            "decision": self.decision or None,
            "reason": self.reason or None,
            "model": model,
        }

    def _fields(self) -> dict[str, str]:
        record, fields = self.record, {}
        for position, value in enumerate(record.values):
            name = record.columns[position] if position < len(record.columns) else ""
            text = cell_text(value).strip()
            if text and position != record.abstract_at and record.identifiers.get(name.lower()) != text:
                fields[name if name and name not in fields else f"{name} (column {position + 1})".strip()] = text
        shown = {"decision", "reason", "abstract", *IDENTIFIERS, *map(str.lower, record.columns)}
        return fields | {name: cell_text(value) for name, value in self.entries.items() if name.lower() not in shown}
