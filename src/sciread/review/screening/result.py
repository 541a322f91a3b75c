"""A record with its labelled sentences, and the run that it belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sciread.citations.duplicates import Counts, Duplicate
from sciread.citations.exports import DETAILS, IDENTIFIERS, Export, Record
from sciread.citations.exports.fields import year_in
from sciread.records import LabelledSentence
from sciread.review.screening.decisions import decision_in
from sciread.sheets import Value, cell_text


@dataclass(frozen=True, slots=True)
class Run:
    """What is known of all the results before the first is written. `counts` is None unless duplicates were sought."""

    moves: Sequence[str]
    exports: Sequence[Export]
    model: str | None = None
    counts: Counts | None = None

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
    entries: dict[str, Value] = field(default_factory=dict)  # what a screener typed, by column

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
            "model": model,
        }

    def _fields(self) -> dict[str, str]:
        record, fields = self.record, {}
        for position, value in enumerate(record.values):
            name = record.columns[position] if position < len(record.columns) else ""
            text = cell_text(value).strip()
            if text and position != record.abstract_at and record.identifiers.get(name.lower()) != text:
                fields[name if name and name not in fields else f"{name} (column {position + 1})".strip()] = text
        return fields
