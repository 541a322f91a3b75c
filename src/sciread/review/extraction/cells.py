"""A cell of the table: the reader's answer, and what a reviewer made of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Self

from sciread.readers.outcomes.records import OutcomeAnswer, OutcomeValue
from sciread.records import UNANSWERABLE, Answer, Evidence
from sciread.review.extraction.values import NOT_REPORTED, REJECTED, Number, as_number, as_quantity, comparable

VERDICTS = ("accepted", "corrected", REJECTED)
CONFLICT, PARTLY_CHECKED = "conflict", "partly checked"
# What reviewers type in place of our verdicts. Their own word is kept.
_MEANINGS = {
    **dict.fromkeys(("accepted", "accept", "ok", "yes", "y", "right", "correct", "✓"), "accepted"),
    **dict.fromkeys(("rejected", "reject", "corrected", "no", "n", "wrong", "incorrect", NOT_REPORTED), REJECTED),
}


@dataclass(frozen=True, slots=True)
class Cell(Answer):
    """An answer with what a reviewer made of it. `text` and `evidence` are always the reader's.

    `model` names the reader, and `taught` is the number of checked papers that it had as examples. `key` covers those,
    the file, the question and the code, so a cell with the same key need not be computed again. `located` is a
    correction with its own evidence. An outcome has a cell for each of its values in `parts`, which hold the verdicts.
    `notes` are the reader's words on an outcome or an empty value. In a reconciled table, `opinions` has each
    reviewer's value. `own` has what stands beside the cell in columns of the user's own.
    """

    verdict: str = ""
    correction: str = ""
    comment: str = ""
    model: str = ""
    key: str = ""
    taught: int = 0
    located: Answer | None = None
    parts: dict[str, "Cell"] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    opinions: dict[str, Answer] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, answer: Answer | OutcomeAnswer, model: str = "", key: str = "", taught: int = 0) -> "Cell":
        """Return an unchecked cell with a reader's answer."""
        if isinstance(answer, Answer):
            given = {part.name: getattr(answer, part.name) for part in fields(Answer)}
            return cls(**given, model=model, key=key, taught=taught)
        parts = {name: _value_cell(value, answer.confidence) for name, value in answer.details.items()}
        found = [part for part in parts.values() if part.answerable]
        text = _record(parts) if found else UNANSWERABLE
        read_as = f"Read as: {answer.measure}; {' against '.join(answer.arms)}" if answer.measure else ""
        evidence, notes = [part.evidence[0] for part in found if part.evidence], (read_as, *answer.doubts)
        cell = cls(text, bool(found), evidence, answer.confidence, model=model, key=key, parts=parts)
        return replace(cell, notes=tuple(filter(None, notes)))

    @classmethod
    def blank(cls, parts: Sequence[str] = ()) -> "Cell":
        """Return a cell that no reader has answered, for a reviewer to fill in."""
        return cls("", False, [], parts={name: cls.blank() for name in parts})

    @property
    def is_judged(self) -> bool:
        """Whether a reviewer has ruled on this answer, which must therefore never change."""
        return bool(self.verdict or self.correction or self.opinions) or any(p.is_judged for p in self.parts.values())

    @property
    def has_entries(self) -> bool:
        """Whether the cell holds anything that a reviewer entered."""
        return self.is_judged or bool(self.comment or self.own) or any(p.has_entries for p in self.parts.values())

    @property
    def needs_check(self) -> bool:
        """Whether the cell is in conflict, or unsure and without a verdict."""
        if self.parts:
            return any(part.needs_check for part in self.parts.values())
        return self.status == CONFLICT or (self.is_unsure and not self.is_judged)

    @property
    def is_disputed(self) -> bool:
        """Whether two reviewers gave different values, also if that has been resolved."""
        return len(set(self.compared)) > 1

    @property
    def compared(self) -> list[str]:
        """Each reviewer's value, spelt alike where they agree. A unit counts only if both gave one."""
        texts = [opinion.text if opinion.answerable else "" for opinion in self.opinions.values()]
        is_bare = any(as_number(text) is not None for text in texts)
        numbers = [as_quantity(text)[0] if is_bare else None for text in texts]
        return [comparable(text) if n is None else str(n) for text, n in zip(texts, numbers, strict=True)]

    @property
    def status(self) -> str:
        """One of VERDICTS, "conflict", "partly checked", "answered", "unsure", "not reported" or "unsupported"."""
        statuses = {part.status for part in self.parts.values()}
        if self.correction:
            return "corrected"
        meaning = _MEANINGS.get(self.verdict.casefold().rstrip("."))
        # Accepting an answer that both reviewers replaced does not settle their conflict.
        is_replaced = self.is_disputed and all(each.text != self.said for each in self.opinions.values())
        if meaning and not (meaning == "accepted" and is_replaced):
            return meaning
        if self.is_disputed or CONFLICT in statuses:
            return CONFLICT
        if statuses.intersection(VERDICTS):
            return PARTLY_CHECKED if statuses - set(VERDICTS) else "corrected" if len(statuses) > 1 else statuses.pop()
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
        status = self.status
        if self.parts and status not in (REJECTED, "accepted") and self.is_judged:
            return _record(self.parts)
        if status == CONFLICT:
            return " or ".join(opinion.text for opinion in self.opinions.values()) + "?"
        return self.correction or (REJECTED if status == REJECTED else self.said)

    @property
    def value(self) -> str | None:
        """What goes into the analysis: None if it is rejected, not reported or in conflict."""
        is_found = (
            self.correction or self.answerable or any(part.value for part in self.parts.values())
        ) and self.status not in (REJECTED, CONFLICT)
        return self.shown if is_found and comparable(self.shown) else None

    @property
    def values(self) -> dict[str, Number | None]:
        """An outcome's numbers, with the reviewer's corrections."""
        return {name: as_number(part.value or "") for name, part in self.parts.items()}

    @property
    def support(self) -> list[Evidence]:
        """The source of what is shown. A correction never has the evidence of the answer that it replaced."""
        if self.parts:
            return [each for part in self.parts.values() if part.value for each in part.support]
        if self.status == CONFLICT:
            return [each for opinion in self.opinions.values() for each in opinion.evidence]
        if not self.correction:
            return self.evidence
        sources = (self.located, *self.opinions.values(), self, *self.alternatives)
        return next((each.evidence for each in sources if each and each.text == self.correction), [])

    def with_part(self, name: str, part: "Cell") -> Self:
        """Return the outcome with one of its values replaced, as in `with_part("n1", parts["n1"].correct("30"))`."""
        return replace(self, parts=self.parts | {name: part})

    def accept(self) -> Self:
        """Vouch for what is shown. A correction stays, and so does a conflict, which only `resolve` settles."""
        if self.parts:  # a value that was rejected alone is shown as such, and so is vouched for as such
            is_whole = self.status == REJECTED
            parts = {n: p if p.status == REJECTED and not is_whole else p.accept() for n, p in self.parts.items()}
            return replace(self, parts=parts)
        return self if self.correction or self.status == CONFLICT else replace(self, verdict="accepted")

    def reject(self) -> Self:
        """Mark the answer as wrong, and give no other."""
        if self.parts:
            return replace(self, parts={name: part.reject() for name, part in self.parts.items()})
        return replace(self, verdict=REJECTED, correction="", located=None)

    def correct(self, text: str, evidence: Sequence[Evidence] = ()) -> Self:
        """Put `text` in the answer's place. NOT_REPORTED says that the paper has none, and is all an outcome takes."""
        if not (text := text.strip()):
            return self.reject()
        if self.parts:
            if comparable(text):
                raise ValueError("an outcome is corrected value by value, through its parts")
            return replace(self, parts={name: part.correct(text) for name, part in self.parts.items()})
        located = Answer(text, True, list(evidence)) if evidence else None
        return replace(self, verdict="corrected", correction=text, located=located)

    def resolve(self, reviewer: str) -> Self:
        """Take this reviewer's value. An outcome is resolved value by value, through its parts."""
        opinion = self.opinions[reviewer]
        if opinion.text == REJECTED and not opinion.answerable:
            return self.reject()
        if opinion.text == self.said:
            return replace(self.uncheck(), verdict="accepted")
        return self.correct(opinion.text, opinion.evidence)

    def uncheck(self) -> Self:
        """Take back the verdict and the correction. A conflict opens again."""
        parts = {name: part.uncheck() for name, part in self.parts.items()}
        return replace(self, verdict="", correction="", located=None, parts=parts)

    def with_comments_of(self, other: "Cell") -> Self:
        """Return this answer with the comments and own columns that stood beside another."""
        parts = {name: part.with_comments_of(other.parts.get(name, Cell.blank())) for name, part in self.parts.items()}
        return replace(self, comment=other.comment, own=other.own, parts=parts)


def _value_cell(value: OutcomeValue, confidence: float) -> Cell:
    text = UNANSWERABLE if value.number is None else f"{value.number:.15g}"
    evidence, notes = [value.evidence] if value.evidence else [], (value.reason,) if value.reason else ()
    return Cell(text, value.number is not None, evidence, confidence, notes=notes)


def _record(parts: dict[str, Cell]) -> str:
    """Return "3.1 (SD 1.2), n = 30 against …", or "4/30 against 9/28"."""
    known = {name: part.shown if part.status == CONFLICT else part.value or "–" for name, part in parts.items()}
    arm = "{events#}/{n#}" if "events1" in parts else "{mean#} (SD {sd#}), n = {n#}"
    return " against ".join(arm.replace("#", number).format_map(known) for number in "12")
