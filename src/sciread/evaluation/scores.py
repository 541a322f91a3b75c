"""The result of `sciread score` and `sciread evaluate`."""

import json
from dataclasses import asdict, dataclass, field

from sciread.scoring.comparison import Scorecard
from sciread.scoring.selection import Selection
from sciread.scoring.tables import markdown_text, percent


@dataclass(frozen=True)
class Baseline:
    """The score, by `measure`, of giving the same `answer` every time."""

    measure: str
    answer: str
    score: float


@dataclass(frozen=True)
class Scores:
    """`selection` is by the baseline's measure. `warnings` says what may make the scores mislead."""

    data: str
    systems: list[str]
    card: Scorecard
    baseline: Baseline | None = None
    selection: Selection | None = None
    warnings: list[str] = field(default_factory=list)
    split: str = ""

    def markdown(self) -> str:
        parts = [markdown_text(self.data), self.card.tables]
        if trivial := self.baseline:
            answer = markdown_text(trivial.answer[:60])
            parts.append(f'Always answering "{answer}" scores {percent(trivial.score)} ({trivial.measure}).')
        if self.selection:
            parts.append(self.selection.markdown(trivial.measure if trivial else "score"))
        return "\n\n".join(parts)

    def json(self) -> str:
        fields = asdict(self)
        measures = fields.pop("card")["estimates"]
        return json.dumps({"data": self.data, "systems": self.systems, "measures": measures} | fields, indent=2)
