"""Running a model on a dataset and scoring it."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sciread.corpora.rcmr.move_corpus import MoveCorpus
from sciread.corpora.scimrc.questions import QuestionSet
from sciread.errors import SciReadError
from sciread.evaluation.own_questions import OwnQuestions
from sciread.evaluation.question_file import record_text
from sciread.evaluation.references import describe, held_out_first, items_of, load_references
from sciread.evaluation.scores import Baseline, Scores
from sciread.evaluation.unseen import without_seen
from sciread.papers.files import read_paper
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.records import UNANSWERABLE, Answer, Paper, Query
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.outputs import protect_inputs, whole_file
from sciread.runtime.progress import track
from sciread.scoring.answer_tables import SystemAnswers, answer_scorecard
from sciread.scoring.move_tables import move_scorecard
from sciread.scoring.qasper import answer_f1
from sciread.scoring.samples import seeded_sample
from sciread.scoring.selection import select_by_confidence
from sciread.scoring.short_answers import best_constant
from sciread.text.labels import label_name

log = logging.getLogger(__name__)
Rows = list[dict[str, Any]]
_BATCH = 64
_PREDICTION = re.compile(rb'\{"question_id": .*, "prediction": |\{"pmid": "[^"]*", "labels": \[[^]]*\]\}')


def evaluate_model(
    model: str,
    dataset: StrPath,
    split: str | None = None,
    *,
    config: str | None = None,
    limit: int | None = None,
    unseen: bool = False,
    seed: int = 0,
    out: Path | None = None,
    measure: str | None = None,
    **reader_options: Any,
) -> Scores:
    """Score a model on `split`, by default the test split or else validation, and write its predictions to `out`.

    `measure` is for a file of questions. `reader_options`, such as `endpoint`, go to `Reader.from_pretrained`.
    """
    if out and out.suffix.lower() != ".jsonl":
        raise SciReadError(f"{out}: predictions are written as JSON Lines; end the name with .jsonl")
    if out:
        protect_inputs([dataset], out)
        _protect_other_files(out)
    if split is None:
        split = held_out_first(dataset, config)[0]
        if split == "train":
            raise SciReadError(f"{dataset} has no held-out split; pass --split train to score on its training data")
    references = load_references(dataset, split, config, measure)
    if unseen:
        references = without_seen(references, model)
    total, options = len(items_of(references)), {key: own for key, own in reader_options.items() if own is not None}
    if isinstance(references, MoveCorpus):
        if options:
            raise SciReadError(f"{dataset} is a dataset of moves, and the {next(iter(options))} is for readers only")
        references = replace(references, abstracts=seeded_sample(references.abstracts, limit, seed))
        scores, rows = _label(model, references, seed)
    elif isinstance(references, OwnQuestions):
        references = replace(references, questions=seeded_sample(references.questions, limit, seed))
        scores, rows = _answer_own(model, options, references, seed)
    else:
        references = replace(references, questions=seeded_sample(references.questions, limit, seed))
        scores, rows = _answer(model, options, references, seed)
    _save(out, rows)
    if unsupported := sum("unsupported" in row for row in rows):
        scores.warnings.append(f"{unsupported:,} answers had no quote that stands in the paper, and count as refusals")
    scores.warnings.extend(scores.card.warnings)
    for warning in scores.warnings:
        log.warning("%s", warning)
    sampled = f", sampled from {total:,}" if len(items_of(references)) < total else ""
    return replace(scores, data=describe(dataset, references, split, config) + sampled)


def _protect_other_files(out: Path) -> None:
    if out.is_file():
        with out.open("rb") as stream:
            first = stream.readline(MB)
        if first and not _PREDICTION.match(first):
            raise SciReadError(f"{out} holds something other than predictions; delete it, or choose another name")


def _name(model: str) -> str:
    return Path(model).name or model


def _label(model: str, corpus: MoveCorpus, seed: int) -> tuple[Scores, Rows]:
    from sciread.moves.labeler import MoveLabeler

    labeler, abstracts, name = MoveLabeler.from_pretrained(model), corpus.abstracts, _name(model)
    # Headings would give the answer away.
    labels = [
        [label_name(sentence.move) for sentence in labelled]
        for start in track(range(0, len(abstracts), _BATCH), "Labelling")
        for labelled in labeler.label([a.sentences for a in abstracts[start : start + _BATCH]], headings=False)
    ]
    rows = [{"pmid": abstract.id, "labels": own} for abstract, own in zip(abstracts, labels, strict=True)]
    return Scores("", [name], move_scorecard(abstracts, {name: labels}, seed)), rows


def _answer(model: str, options: dict[str, Any], dataset: QuestionSet, seed: int) -> tuple[Scores, Rows]:
    questions, name = dataset.questions, _name(model)
    answers = _ask(model, options, [(own.paper, Query(own.text, own.perspective)) for own in questions])
    texts = SystemAnswers([answer.text for answer in answers], [answer.cited for answer in answers])
    card = answer_scorecard(questions, {name: texts}, seed)
    scored = [(question, answer) for question, answer in zip(questions, answers, strict=True) if question.references]
    baseline = Baseline("answer-F1", *best_constant([own.answers for own, _ in scored], ["squad"] * len(scored)))
    selection = select_by_confidence(
        [answer_f1(answer.text, question) for question, answer in scored], [answer.confidence for _, answer in scored]
    )
    rows = [_row(question.id, answer) for question, answer in zip(questions, answers, strict=True)]
    return Scores("", [name], card, baseline, selection), rows


def _answer_own(model: str, options: dict[str, Any], own: OwnQuestions, seed: int) -> tuple[Scores, Rows]:
    questions, name = own.questions, _name(model)
    # A paper that cannot be read stops the run before any answer is waited for.
    papers = {path: read_paper(path) for path in track(list(dict.fromkeys(q.paper for q in questions)), "Reading")}
    plain = [(papers[q.paper], Query(q.text, choices=q.choices)) for q in questions if not q.outcome]
    given = iter(_ask(model, options, plain) if plain else [])
    answers = [_outcome(papers[q.paper], q.outcome) if q.outcome else next(given) for q in questions]
    answers = [answer if answer.answerable else replace(answer, text=UNANSWERABLE) for answer in answers]
    scores = [own.score(question, answer.text) for question, answer in zip(questions, answers, strict=True)]
    trivial = best_constant([q.answers for q in questions], [own.measures[q.id] for q in questions])
    sure = [] if plain else [not answer.is_unsure for answer in answers]
    card = own.scorecard({name: [answer.text for answer in answers]}, seed, sure)
    selection = select_by_confidence(scores, [answer.confidence for answer in answers])
    rows = [
        _row(question.id, answer) | {"question": question.text, "answers": question.answers, "score": score}
        for question, answer, score in zip(questions, answers, scores, strict=True)
    ]
    baseline = Baseline(own.measure_title, *trivial) if plain else None  # no one record suits every outcome
    return Scores("", [name], card, baseline, selection), rows


def _outcome(paper: Paper, query: OutcomeQuery) -> Answer:
    """Every reader reads an outcome alike, so no model is loaded."""
    from sciread.readers.outcomes.reading import read_outcome

    record = read_outcome(paper, query)
    evidence = [value.evidence for value in record.details.values() if value.evidence]
    return Answer(record_text(record.values), True, evidence, record.confidence)


def _ask(model: str, options: dict[str, Any], asked: Sequence[tuple[Paper, Query]]) -> list[Answer]:
    """A paper's questions are asked together, wherever they stand."""
    from sciread.readers.reader import Reader

    reader, answers, by_paper = Reader.from_pretrained(model, **options), dict[int, Answer](), defaultdict(list)
    for index, (paper, _) in enumerate(asked):
        by_paper[id(paper)].append(index)
    for indices in track(list(by_paper.values()), "Answering"):
        given = reader.ask_all(asked[indices[0]][0], [asked[index][1] for index in indices])
        answers |= dict(zip(indices, given, strict=True))
    return [answers[index] for index in range(len(asked))]


def _row(question_id: str, answer: Answer) -> dict[str, Any]:
    row = {"question_id": question_id, "prediction": answer.text, "evidence": answer.cited}
    unsupported = {} if answer.unsupported is None else {"unsupported": answer.unsupported}
    return row | {"confidence": answer.confidence} | unsupported


def _save(out: Path | None, rows: Iterable[dict[str, Any]]) -> None:
    if out:
        with whole_file(out) as draft, draft.open("w", encoding="utf-8") as stream:
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
