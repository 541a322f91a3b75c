"""The perspective mixes, and PerT5 and PerLED: one folder whose expert questions go to a model of their own."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from sciread.errors import SciReadError
from sciread.models.folder import CARD_FILE, REPORT_FILE
from sciread.records import PERSPECTIVES, Question
from sciread.runtime.outputs import written_files

MIXES = ("B", "S", "E", "BS", "BE", "SE", "BSE")
EVERYTHING, ROUTED, AUTO = "BSE", "routed", "auto"
# The mix whose model answers a perspective; the others, and questions with none, go to EVERYTHING's.
ROUTES = {"expert": "E"}


def mix_by_data(questions: Iterable[Question]) -> str:
    """Routed if there are experts' questions and others, and else one model on them all."""
    found = {question.perspective for question in questions}
    return ROUTED if found > ROUTES.keys() else EVERYTHING


def select_mix(questions: Iterable[Question], mix: str) -> list[Question]:
    """The questions of the mix's perspectives. BSE is all the training data, so it also takes those with none."""
    if mix == EVERYTHING:
        return list(questions)
    wanted = [name for name in PERSPECTIVES if name[0].upper() in mix]
    chosen = [question for question in questions if question.perspective in wanted]
    for name in wanted:
        if all(question.perspective != name for question in chosen):
            raise SciReadError(f"the mix {mix} needs {name} questions, and the training split has none; use mix BSE")
    return chosen


def combine(models: dict[str, Path], folder: Path) -> None:
    """Put the general model at the root, where transformers finds it, and each specialist in a subfolder."""
    for subfolder, mix in {"": EVERYTHING, **ROUTES}.items():
        (folder / subfolder).mkdir(exist_ok=True)
        for name in set(written_files(models[mix])) - {CARD_FILE, REPORT_FILE}:
            shutil.copyfile(models[mix] / name, folder / subfolder / name)
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    config["sciread"]["routes"] = {perspective: perspective for perspective in ROUTES}
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
