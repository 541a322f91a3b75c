"""The models that come with sciread, as folders of a bundle, scored on that bundle's held-out data."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import read_info
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.corpora.scimrc.questions import load_questions
from sciread.errors import SciReadError
from sciread.models.card import write_model_card
from sciread.models.folder import ModelFolder
from sciread.models.report import Report, load_report
from sciread.readers.queries import check_query
from sciread.readers.scores import BASELINE, REFUSAL, baseline_scores, score_reader
from sciread.records import Answer, Query, Question
from sciread.runtime.outputs import whole_folder
from sciread.runtime.progress import track
from sciread.runtime.project import PACKAGE
from sciread.scoring.moves import move_f1
from sciread.scoring.samples import held_out_text, seeded_sample

log = logging.getLogger(__name__)
_MOVE_MEASURES = ("weighted_f1", "macro_f1", "accuracy", "kappa")
# Scores on the built-in sample mean nothing, so they are worth no waiting.
_SYNTHETIC_QUESTIONS = 3


@dataclass(frozen=True)
class Packaged:
    """`source` is the model's folder inside the package."""

    task: str
    source: Path

    def write(self, dataset: Path | None, most: int, out: Path) -> None:
        """Copy the model to `out`, with a card that has its scores on at most `most` of the dataset's rows."""
        stored, report = ModelFolder.open(self.source, self.task), self._report()
        if dataset and most and (split := held_out_split(dataset)):
            score = _score_labeler if self.task == "moves" else _score_reader
            report = replace(report, split=split, synthetic=read_info(dataset).synthetic)
            try:
                report = replace(report, **score(stored, dataset, split, most))
            except SciReadError as error:  # such as a base model that cannot be downloaded
                log.warning("%s is not scored: %s", out.name, error)
                report = self._report()
        with whole_folder(out) as folder:
            stored.copy_into(folder)
            write_model_card(folder, report)

    def _report(self) -> Report:
        if report := load_report(self.source):
            return report
        kind, task = (
            ("MoveLabeler", "text-classification") if self.task == "moves" else ("Reader", "question-answering")
        )
        usage = f"import sciread\n\nmodel = sciread.{kind}.from_pretrained(MODEL_ID)"
        return Report(
            f"sciread's {kind}", "", usage, task, training="Packaged.", library="sciread", config={"task": self.task}
        )


PACKAGED = {
    "sciread-labeler": Packaged("moves", PACKAGE / "moves" / "light" / "packaged"),
    "sciread-reader": Packaged("reading", PACKAGE / "readers" / "fast" / "packaged"),
}


def held_out_split(dataset: Path) -> str | None:
    splits = next(iter(read_info(dataset).configs.values()))
    return next((name for name in ("test", "validation") if splits.get(name)), None)


def _score_labeler(stored: ModelFolder, dataset: Path, split: str, most: int) -> dict[str, Any]:
    from sciread.moves import position
    from sciread.moves.evaluation import score_model
    from sciread.moves.labeler import MoveLabeler

    corpus = load_moves(dataset, split)
    scored = seeded_sample(corpus.abstracts, most)
    labelled = MoveLabeler.from_pretrained(stored.path).label([own.sentences for own in scored], headings=False)
    scores = move_f1([[sentence.move for sentence in own] for own in labelled], [own.labels for own in scored])
    trivial = score_model(position.PositionBaseline(load_moves(dataset, "train").abstracts), scored)
    return {
        "dataset": corpus.name,
        "tested_on": held_out_text(split, len(scored), len(corpus.abstracts), "abstracts"),
        "scores": {name: scores[name] for name in _MOVE_MEASURES if scores.get(name) is not None},
        "baseline": position.NAME,
        "baseline_scores": {name: trivial[name] for name in _MOVE_MEASURES if trivial.get(name) is not None},
        "caveat": _overlap(stored, [own.id for own in scored], "abstracts are"),
    }


def _score_reader(stored: ModelFolder, dataset: Path, split: str, most: int) -> dict[str, Any]:
    from sciread.readers.reader import Reader

    corpus = load_questions(dataset, split)
    sample = seeded_sample(corpus.questions, min(most, _SYNTHETIC_QUESTIONS) if corpus.synthetic else most)
    scored = [question for question in sample if question.references]
    reader = Reader.from_pretrained(stored.path)
    answers = [_ask(reader, own) for own in track(scored, "Answering")]
    return {
        "dataset": "the built-in sample" if corpus.synthetic else corpus.name,
        "tested_on": held_out_text(split, len(scored), len(corpus.questions), "questions"),
        "scores": score_reader(scored, answers),
        "baseline": BASELINE,
        "baseline_scores": baseline_scores(scored),
        "caveat": _overlap(stored, [own.paper.id for own in scored], "questions are on papers"),
    }


def _ask(reader: Any, question: Question) -> Answer:
    """A question that no reader takes, such as one that is too long, stays in the mean as unanswered."""
    query = Query(question.text, question.perspective)
    try:
        check_query(query)
    except SciReadError:
        return REFUSAL
    return reader.ask_all(question.paper, [query])[0]


def _overlap(stored: ModelFolder, ids: Sequence[str], subject: str) -> str:
    seen = stored.seen()
    if seen is None:
        return "The model does not list what it learnt from, so this data may overlap with that."
    if shared := sum(name in seen for name in ids):
        return (
            f"**These scores flatter the model:** {shared:,} of the {len(ids):,} {subject} among those that it was "
            "trained or tuned on."
        )
    return f"By their ids, none of these {subject} among those that it was trained or tuned on (`seen.txt`)."
