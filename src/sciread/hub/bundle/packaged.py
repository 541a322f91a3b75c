"""The models that come with sciread, as folders of a bundle, scored on that bundle's held-out data."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import read_info
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.corpora.scimrc.questions import load_questions
from sciread.errors import InputError, SciReadError
from sciread.models.card import write_model_card
from sciread.models.folder import ModelFolder
from sciread.models.report import load_report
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
        stored, report = ModelFolder.open(self.source, self.task), load_report(self.source)
        if report is None:
            raise InputError(self.source, "this installation of sciread is damaged: a packaged model has no report")
        if dataset and most and (split := _held_out_split(dataset)):
            score = _score_labeler if self.task == "moves" else _score_reader
            try:
                found = score(stored, dataset, split, most)
                report = replace(report, split=split, synthetic=read_info(dataset).synthetic, **found)
            except SciReadError as error:  # such as a base model that cannot be downloaded
                log.warning("%s is not scored: %s", out.name, error)
                report = replace(report, details={"retry": True})
        with whole_folder(out) as folder:
            stored.copy_into(folder)
            write_model_card(folder, report)


PACKAGED = {
    "sciread-labeler": Packaged("moves", PACKAGE / "moves" / "light" / "packaged"),
    "sciread-reader": Packaged("reading", PACKAGE / "readers" / "fast" / "packaged"),
}


def _held_out_split(dataset: Path) -> str | None:
    splits = next(iter(read_info(dataset).configs.values()))
    return next((name for name in ("test", "validation") if splits.get(name)), None)


def _score_labeler(stored: ModelFolder, dataset: Path, split: str, most: int) -> dict[str, Any]:
    from sciread.moves import position
    from sciread.moves.evaluation import score_model
    from sciread.moves.labeler import MoveLabeler

    corpus, seen = load_moves(dataset, split), stored.seen() or set()
    unseen = [abstract for abstract in corpus.abstracts if abstract.id not in seen]
    caveat = _left_out(len(corpus.abstracts) - len(unseen), len(corpus.abstracts), "abstracts are")
    if not (scored := seeded_sample(unseen, most)):
        return {"dataset": corpus.name, "caveat": caveat}
    labelled = MoveLabeler.from_pretrained(stored.path).label([own.sentences for own in scored], headings=False)
    scores = move_f1([[sentence.move for sentence in own] for own in labelled], [own.labels for own in scored])
    trivial = score_model(position.PositionBaseline(load_moves(dataset, "train").abstracts), scored)
    return {
        "dataset": corpus.name,
        "tested_on": held_out_text(split, len(scored), len(unseen), "unseen abstracts"),
        "scores": {name: scores[name] for name in _MOVE_MEASURES if scores.get(name) is not None},
        "baseline": position.NAME,
        "baseline_scores": {name: trivial[name] for name in _MOVE_MEASURES if trivial.get(name) is not None},
        "caveat": caveat,
    }


def _score_reader(stored: ModelFolder, dataset: Path, split: str, most: int) -> dict[str, Any]:
    from sciread.readers.reader import Reader

    corpus, seen = load_questions(dataset, split), stored.seen() or set()
    unseen = [question for question in corpus.questions if question.paper.id not in seen]
    sample = seeded_sample(unseen, min(most, _SYNTHETIC_QUESTIONS) if corpus.synthetic else most)
    scored = [question for question in sample if question.references]
    reader = Reader.from_pretrained(stored.path)
    answers = [_ask(reader, own) for own in track(scored, "Answering")]
    return {
        "dataset": "the built-in sample" if corpus.synthetic else corpus.name,
        "tested_on": held_out_text(split, len(scored), len(unseen), "unseen questions"),
        "scores": score_reader(scored, answers),
        "baseline": BASELINE,
        "baseline_scores": baseline_scores(scored),
        "caveat": _left_out(len(corpus.questions) - len(unseen), len(corpus.questions), "questions are on papers"),
        "details": {"notice": corpus.notice},
    }


def _ask(reader: Any, question: Question) -> Answer:
    """A question that no reader takes, such as one that is too long, stays in the mean as unanswered."""
    query = Query(question.text, question.perspective)
    try:
        check_query(query)
    except SciReadError:
        return REFUSAL
    return reader.ask_all(question.paper, [query])[0]


def _left_out(seen: int, total: int, subject: str) -> str:
    if not seen:
        return f"By their ids, none of the split's {subject} among those that it was trained or tuned on (`seen.txt`)."
    return (
        f"{seen:,} of the split's {total:,} {subject} among those that the model was trained or tuned on "
        "(`seen.txt`), and are left out. `sciread evaluate --unseen` does the same."
    )
