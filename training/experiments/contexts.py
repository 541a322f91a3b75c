"""Reading a paper's start, its best evidence or all of it, with one backbone and the same number of steps."""

import json
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from experiments.reader_runs import run_reader, scored_questions
from sciread.readers.scores import BASELINE, REFUSAL, claims, score_reader
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.training import ReaderConfig, load_corpus
from sciread.runtime.outputs import claim, protect_other_kinds, whole_folder
from sciread.scoring.answer_tables import SystemAnswers, answer_scorecard
from sciread.scoring.tables import markdown_table, percent

_T5_TOKENS = 512
_MEASURES = {
    "rouge_l": "Rouge-L",
    "yes_no_accuracy": "yes/no",
    "yes_no_strict_accuracy": "yes/no, strict",
    "answer_f1": "answer-F1",
    "evidence_f1": "evidence-F1",
}


def variants(config: ReaderConfig) -> dict[str, ReaderConfig]:
    """The config with each context. A long-input one is set beside its own backbone, with T5's usual input."""
    if not config.local_radius:
        return {context: config.model_copy(update={"context": context}) for context in ("lead", "evidence")}
    short = config.model_copy(update={"local_radius": None, "max_input_tokens": _T5_TOKENS})
    return variants(short) | {"long": config}


def compare_contexts(values: Mapping[str, Any], out: Path) -> Path:
    """Train and score the config's variants, into `out`'s runs/ and results/. Returns the file of tables."""
    config = ReaderConfig.parse(values)
    corpus, contexts = load_corpus(config), Contexts.beside(out / "runs")
    split, questions = list(scored_questions(config, corpus).items())[-1]
    protect_other_kinds(out / "results", "contexts.json", "comparison of contexts")
    with claim(out / "results"):
        runs = {name: run_reader(own, corpus, out / "runs" / name, contexts) for name, own in variants(config).items()}
        answers = {BASELINE: [REFUSAL] * len(questions)}
        answers |= {context: run.answers[split] for context, run in runs.items()}
        scores = {name: score_reader(questions, given) for name, given in answers.items()}
        record = {
            "format_version": 1,
            "dataset": corpus.name,
            "synthetic": corpus.synthetic,
            "split": split,
            "questions": len(questions),
            "yes_no_questions": sum(question.answer_type == "yes_no" for question in questions),
            "trained_on": runs["lead"].report.trained_on,
            "steps": runs["lead"].report.steps,
            "hardware": runs["lead"].report.hardware,
            "config": config.published() | {"dataset": corpus.name},
            "scores": scores,
            "refused": {name: fmean(not answer.answerable for answer in given) for name, given in answers.items()},
        }
        systems = {name: SystemAnswers(*claims(answers[name])) for name in runs}
        paired = [
            answer_scorecard(questions, {second: systems[second], first: systems[first]}).tables
            for first, second in combinations(runs, 2)
        ]
        with whole_folder(out / "results") as folder:
            (folder / "contexts.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
            (folder / "tables.md").write_text("\n\n".join([_table(record), *paired]) + "\n", encoding="utf-8")
    return out / "results" / "tables.md"


def _table(record: dict[str, Any]) -> str:
    rows = [
        [name, *(percent(scores.get(measure), 1) for measure in _MEASURES), percent(record["refused"][name], 1)]
        for name, scores in record["scores"].items()
    ]
    return (
        f"{record['dataset']}{' (synthetic sample)' if record['synthetic'] else ''}, {record['split']} split: "
        f"{record['questions']:,} questions, {record['yes_no_questions']:,} of them yes/no. Each reader was trained "
        f"for {record['steps']:,} steps on {record['trained_on']}. In percent.\n\n"
        f"{markdown_table(['context', *_MEASURES.values(), 'refused'], rows)}"
    )
