"""Training whatever a config describes."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from sciread.errors import SciReadError
from sciread.models.card import table_of_scores
from sciread.models.config import TrainingConfig
from sciread.models.folder import protect_other_outputs
from sciread.models.report import Report
from sciread.runtime.outputs import protect_inputs

# Each task's module, which is slow to import, and its config's class.
_TASKS = {
    "moves": ("sciread.moves.training.run", "MovesConfig"),
    "reading": ("sciread.readers.seq2seq.training", "ReaderConfig"),
    "brief": ("sciread.readers.brief.training", "BriefConfig"),
}


def check_config(values: Mapping[str, Any], source: str) -> TrainingConfig:
    """Find a mistyped setting now, and not when its model's turn comes."""
    module, kind = _task(values)
    return getattr(import_module(module), kind).parse(values, source)


def train_model(values: Mapping[str, Any], out: Path) -> Report | None:
    """Train, score and save a model in `out`. Of several processes, only the first gets a report."""
    module, _ = _task(values)
    sources = (Path(str(values[name])) for name in ("dataset", "backbone") if name in values)
    protect_inputs([source for source in sources if source.exists()], out)
    protect_other_outputs(out, values["task"])
    return import_module(module).train(values, out)


def _task(values: Mapping[str, Any]) -> tuple[str, str]:
    if str(values.get("task")) not in _TASKS:
        raise SciReadError(f"the config's `task` must be one of {', '.join(_TASKS)}, not {values.get('task')!r}")
    return _TASKS[values["task"]]


def scores_table(report: Report) -> str:
    if not report.scores:
        return f"{report.name}: not scored, as {report.dataset} has no held-out split with references"
    title = f"{report.name}, on {report.tested_on} of {report.dataset}"
    warning = report.smoke_test and f"This model is only a smoke test. {report.smoke_test}"
    return "\n\n".join(filter(None, (title, table_of_scores(report), report.caveat, warning)))
