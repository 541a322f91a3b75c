"""What is asked about an outcome, and what is answered."""

from dataclasses import dataclass

from sciread.errors import SciReadError
from sciread.readers.queries import check_query
from sciread.records import UNSURE_BELOW, Evidence, Query

# The values of each kind of outcome. Arm 1 is the intervention.
VALUE_NAMES = {
    "continuous": ("n1", "mean1", "sd1", "n2", "mean2", "sd2"),
    "binary": ("events1", "n1", "events2", "n2"),
}


@dataclass(frozen=True, slots=True)
class OutcomeQuery:
    """An outcome and two arms, in the reviewer's words. `kind` is "continuous" or "binary"."""

    outcome: str
    intervention: str
    comparator: str
    kind: str

    def __post_init__(self) -> None:
        for name in ("outcome", "intervention", "comparator"):
            try:
                check_query(Query(getattr(self, name)))
            except (SciReadError, TypeError) as error:
                raise type(error)(str(error).replace("the question", f"the {name}")) from None
        if self.kind not in tuple(VALUE_NAMES):
            raise SciReadError(f"an outcome's kind must be {' or '.join(VALUE_NAMES)}, not {self.kind!r}")
        if self.intervention.casefold().split() == self.comparator.casefold().split():
            raise SciReadError("the intervention and the comparator are the same")


@dataclass(frozen=True, slots=True)
class OutcomeValue:
    """One number of an outcome, or None with the `reason`, which says what the paper has instead.

    `evidence` highlights the number as it is printed, or what stands in its place. For a table's cell it has the
    `table` and the `row`, and `column` is the cell's index in that row. The row may be a header row.
    """

    number: float | None = None
    evidence: Evidence | None = None
    column: int | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class OutcomeAnswer:
    """Both arms' numbers for an outcome. `details` has each value's evidence, under the names of `values`.

    `arms` are the paper's names for the intervention and the comparator, and `measure` is its name for the outcome,
    with the time point. `confidence` is the chance that the whole record is right, and `doubts` say what to check.
    """

    details: dict[str, OutcomeValue]
    arms: tuple[str, str] = ("", "")
    measure: str = ""
    confidence: float = 0.0
    doubts: tuple[str, ...] = ()

    @property
    def values(self) -> dict[str, float | None]:
        """Each value as a number that the paper prints, or None. Sizes and events are whole."""
        return {name: value.number for name, value in self.details.items()}

    @property
    def is_unsure(self) -> bool:
        """Whether to check this record before the others."""
        return self.confidence < UNSURE_BELOW
