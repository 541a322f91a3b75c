"""Leaving out the items that a model was trained on, as the packaged models' cards do."""

from dataclasses import replace
from typing import TypeVar

from sciread.corpora.rcmr.move_corpus import MoveCorpus
from sciread.corpora.scimrc.questions import QuestionSet
from sciread.errors import SciReadError
from sciread.models.folder import ModelFolder
from sciread.runtime.project import PACKAGE

T = TypeVar("T")
_PACKAGED = {"moves": PACKAGE / "moves" / "light" / "packaged", "reading": PACKAGE / "readers" / "fast" / "packaged"}


def without_seen(references: T, model: str) -> T:
    """The abstracts, or the questions on papers, that the model's seen.txt does not list."""
    if not isinstance(references, MoveCorpus | QuestionSet):
        raise SciReadError("only a dataset's items have ids by which the unseen ones can be told")
    task = "moves" if isinstance(references, MoveCorpus) else "reading"
    seen = ModelFolder.open(_PACKAGED[task] if model in ("default", "fast") else model, task).seen()
    if seen is None:
        raise SciReadError(f"{model} does not list what it was trained on")
    if isinstance(references, MoveCorpus):
        if abstracts := [abstract for abstract in references.abstracts if abstract.id not in seen]:
            return replace(references, abstracts=abstracts)
    elif questions := [question for question in references.questions if question.paper.id not in seen]:
        return replace(references, questions=questions)
    raise SciReadError(f"{model} was trained on every item of this split")
