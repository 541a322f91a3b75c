"""What a model records about how it was made and what it scored."""

import json
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from sciread.models.folder import REPORT_FILE
from sciread.runtime.inputs import StrPath
from sciread.runtime.keys import code_key, content_key, key_of
from sciread.runtime.stored import read_stored
from sciread.scoring.tables import percent

FORMAT_VERSION = 2
# The measure by which each task's models are judged, and its name in prose.
HEADLINES = {"weighted_f1": "weighted F1", "rouge_l": "Rouge-L"}
# What stays true of a model when it is scored again.
RUN_FIELDS = ("config", "dataset_id", "key", "steps", "seconds", "hardware")


@dataclass
class Report:
    """The facts from which a model's card is written. `train_and_save` fills in the fields from `config` on."""

    name: str  # "BERT move recogniser"
    summary: str  # Markdown: what the model does, and its limits
    usage: str  # Python that loads and runs it; MODEL_ID stands for its folder or Hub id
    task: str  # a Hub task, such as "text-classification"
    dataset: str = ""  # the name of the corpus that it was scored on, never a path
    trained_on: str = ""  # "573 abstracts"
    tested_on: str = ""  # "the test split (74 abstracts)"
    split: str = ""
    scores: dict[str, float] = field(default_factory=dict)  # from 0 to 1
    base_model: str | list[str] | None = None
    synthetic: bool = False
    baseline: str = ""  # the trivial system that it should beat, such as "position only"
    baseline_scores: dict[str, float] = field(default_factory=dict)
    smoke_test: str | None = None  # why the model is good only for testing the tools, if it is
    caveat: str = ""  # Markdown under the scores, such as their overlap with the training data
    training: str = ""  # Markdown, for a model that was not made by one Trainer run on `dataset`
    terms: str = ""  # Markdown: the sources of its data and their terms, beyond what `models.terms` knows
    library: str = "transformers"  # or "sciread", for a model that only sciread runs
    details: dict[str, Any] = field(default_factory=dict)
    config: dict[str, Any] = field(default_factory=dict)
    dataset_id: str | None = None  # if the dataset was read from the Hub
    key: str = ""
    steps: int = 0
    seconds: float = 0.0
    hardware: str = ""
    scored_by: str = ""  # the `scoring_key` of the code that measured the scores
    format_version: int = FORMAT_VERSION

    def __post_init__(self) -> None:
        measure = self.headline
        # The built-in sample says nothing of a model that learnt from real data.
        judged = not (self.synthetic and self.training)
        if judged and not self.smoke_test and measure in self.baseline_scores:
            own, trivial = self.scores[measure], self.baseline_scores[measure]
            if own <= trivial:
                self.smoke_test = (
                    f"Its {HEADLINES[measure]} of {percent(own)} does not beat the {percent(trivial)} "
                    f"of a trivial baseline ({self.baseline})."
                )

    @property
    def headline(self) -> str | None:
        """The measure by which the model is judged, if it was scored."""
        return next((name for name in HEADLINES if name in self.scores), None)

    def save(self, folder: Path) -> None:
        (folder / REPORT_FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


@cache
def scoring_key() -> str:
    """Changes with the code that runs, scores and describes a model."""
    return key_of(code_key("sciread.moves", "sciread.readers"), content_key(Path(__file__).with_name("model_card.md")))


def load_report(folder: StrPath) -> Report | None:
    """The report of the model in `folder`, if it has one."""
    path = Path(folder) / REPORT_FILE
    return read_stored(path, Report, FORMAT_VERSION) if path.is_file() else None
