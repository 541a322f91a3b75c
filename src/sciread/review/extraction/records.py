"""A form, and the rows and cells that fill it in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from sciread.records import Answer, Evidence, Query

VERDICTS = ("accepted", "corrected", "rejected")
NOT_REPORTED = "not reported"
UNREAD = "could not read this file"
# What reviewers type in place of our verdicts. Their own word is kept; this only decides how the cell looks.
_MEANINGS = {
    **dict.fromkeys(("accepted", "accept", "ok", "yes", "right", "correct"), "accepted"),
    **dict.fromkeys(("rejected", "reject", "corrected", "no", "wrong", "incorrect"), "rejected"),
}


@dataclass(frozen=True, slots=True)
class Field:
    """A column of the table, and the question that fills it."""

    name: str
    question: str
    choices: tuple[str, ...] = ()
    kind: str | None = None
    perspective: str | None = None

    @property
    def query(self) -> Query:
        return Query(self.question, self.perspective, self.choices, self.kind)


@dataclass(frozen=True, slots=True)
class Form:
    """The questions that are put to every paper."""

    name: str
    fields: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Cell(Answer):
    """An answer with what a reviewer made of it.

    `model` names the reader that answered. `key` covers the file, the question, the weights and the code, so a cell
    with the same key need not be computed again.
    """

    verdict: str = ""
    correction: str = ""
    comment: str = ""
    model: str = ""
    key: str = ""

    @classmethod
    def of(cls, answer: Answer, model: str = "", key: str = "") -> Self:
        return cls(**{part.name: getattr(answer, part.name) for part in fields(Answer)}, model=model, key=key)

    @classmethod
    def blank(cls) -> Self:
        """Return a cell that no reader has answered, for a reviewer to fill in."""
        return cls("", False, [])

    @property
    def is_judged(self) -> bool:
        return bool(self.verdict or self.correction)

    @property
    def is_checked(self) -> bool:
        """Whether the cell holds anything that a reviewer entered."""
        return self.is_judged or bool(self.comment)

    @property
    def needs_check(self) -> bool:
        return self.is_unsure and not self.is_judged

    @property
    def status(self) -> str:
        """One of VERDICTS, or else "answered", "unsure", "not reported" or "unsupported"."""
        if self.correction:
            return "corrected"
        if meaning := _MEANINGS.get(self.verdict.casefold()):
            return meaning
        if self.unsupported is not None:
            return "unsupported"
        return NOT_REPORTED if not self.answerable else "unsure" if self.is_unsure else "answered"

    @property
    def said(self) -> str:
        """The reader's finding. What a model claimed without a quote is not one."""
        if self.unsupported is not None:
            return "no supported answer"
        return self.text if self.answerable or not self.text else NOT_REPORTED

    @property
    def shown(self) -> str:
        """What the table shows: the reviewer's word if there is one, and else the reader's."""
        return self.correction or ("rejected" if self.status == "rejected" else self.said)

    @property
    def support(self) -> list[Evidence]:
        """The evidence of the alternative that the reviewer took, or else the answer's own."""
        taken = (other.evidence for other in self.alternatives if self.correction and other.text == self.correction)
        return next(taken, self.evidence)

    def with_entries(self, entries: Mapping[str, Any]) -> Self:
        """Return the cell with the verdict, correction or comment that a reviewer typed."""
        return replace(self, **entries)

    def accept(self) -> Self:
        return replace(self, verdict="accepted", correction="")

    def reject(self) -> Self:
        return replace(self, verdict="rejected", correction="")

    def correct(self, text: str) -> Self:
        return replace(self, verdict="corrected", correction=text.strip()) if text.strip() else self.reject()

    def take(self, alternative: int) -> Self:
        return self.correct(self.alternatives[alternative].text)

    def uncheck(self) -> Self:
        return replace(self, verdict="", correction="")


@dataclass(slots=True)
class Row:
    """A paper and its cells by column name. A paper with an `error` has only the cells that a reviewer filled in.

    `duplicate_of` is the source of an earlier row that seems to be the same paper. `sha256` is the file's hash, and
    `sketch` is a fingerprint of its text, by which the same paper is recognised in another format.
    """

    source: str
    title: str = ""
    error: str | None = None
    cells: dict[str, Cell] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    duplicate_of: str | None = None
    sha256: str = field(default="", repr=False)
    sketch: str = field(default="", repr=False)

    def shown(self, name: str) -> str:
        """Return what the table shows in a column, also where the row has no cell."""
        return self.cells.get(name, Cell.blank()).shown or (UNREAD if self.error else "")

    def status(self, name: str) -> str:
        """Return the cell's status, or "unread" or "not asked" where there is neither an answer nor a verdict."""
        cell = self.cells.get(name, Cell.blank())
        return cell.status if cell.shown else "unread" if self.error else "not asked"


@dataclass(slots=True)
class Review:
    """A whole table. `model` names the reader that made it."""

    form: Form
    rows: Sequence[Row]
    model: str = ""
