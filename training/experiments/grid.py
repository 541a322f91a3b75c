"""The paper's grid: each backbone on seven perspective mixes, and routed, over several seeds."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from experiments.grid_figure import figure_3
from experiments.grid_tables import Scores, differences, summary, table_3, table_4, table_5
from experiments.reader_runs import Run, run_reader, scored_questions
from sciread.errors import SciReadError
from sciread.readers.scores import REFUSAL, claims
from sciread.readers.seq2seq.card import reader_name
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.routing import EVERYTHING, MIXES, ROUTED, ROUTES, select_mix
from sciread.readers.seq2seq.training import QuestionSplits, ReaderConfig, load_corpus, save_routed
from sciread.records import Answer, Question
from sciread.runtime.outputs import claim, protect_other_kinds, whole_folder
from sciread.scoring.answers import question_scores, score_answers
from sciread.scoring.comparison import method_note
from sciread.scoring.tables import percent

log = logging.getLogger(__name__)
SEEDS = (0, 1, 2)
# The long-input reader costs several times as much, so it is spared the mixes of two.
_LONG_MIXES = ("B", "S", "E", EVERYTHING)
_SYNTHETIC = "> **Synthetic.** Run on sciread's built-in sample, which is model-written. The scores mean nothing."

Answers = dict[str, list[Answer]]


def run_grid(configs: Sequence[Mapping[str, Any]], out: Path, seeds: Sequence[int] = SEEDS) -> Path:
    """Fill `out` with runs/, the first seed's routed models and results/. Returns the file of tables."""
    parsed, seeds = [ReaderConfig.parse(values) for values in configs], list(dict.fromkeys(seeds))
    if len({(config.dataset, config.dataset_config, config.max_scored) for config in parsed}) != 1 or not seeds:
        raise SciReadError("a grid needs a seed, and configs that agree on dataset, dataset_config and max_scored")
    families = [config.model_type() for config in parsed]
    if len(set(families)) < len(families):
        raise SciReadError("a grid takes one config for each kind of backbone; run the others into another folder")
    corpus = load_corpus(parsed[0])
    questions = scored_questions(parsed[0], corpus)
    for mix in MIXES:  # fail now, not after hours
        select_mix(corpus.train, mix)
    protect_other_kinds(out / "results", "figure3.png", "grid's results")
    with claim(out / "results"):
        answers = {
            family: _run_backbone(config, family, corpus, seeds, out)
            for family, config in zip(families, parsed, strict=True)
        }
        with whole_folder(out / "results") as folder:
            _write_results(folder, answers, questions, corpus, parsed, seeds)
    return out / "results" / "tables.md"


def _run_backbone(
    config: ReaderConfig, family: str, corpus: QuestionSplits, seeds: list[int], out: Path
) -> dict[str, list[Answers]]:
    """For each mix, and for routing, each seed's answers."""
    contexts, questions = Contexts.beside(out / "runs"), scored_questions(config, corpus)
    mixes = _LONG_MIXES if config.local_radius else MIXES
    answers: dict[str, list[Answers]] = {mix: [] for mix in (*mixes, ROUTED)}
    for seed in seeds:
        runs: dict[str, Run] = {}
        for mix in mixes:
            name = f"{reader_name(family, mix)}-seed{seed}"
            log.info("%s", name)
            own = config.model_copy(update={"mix": mix, "seed": seed})
            runs[mix] = run_reader(own, corpus, out / "runs" / name, contexts)
            answers[mix].append(runs[mix].answers)
        answers[ROUTED].append(
            {
                split: [
                    runs[ROUTES.get(own.perspective, EVERYTHING)].answers[split][row] for row, own in enumerate(asked)
                ]
                for split, asked in questions.items()
            }
        )
        if seed == seeds[0]:
            parts = {mix: runs[mix].folder for mix in (EVERYTHING, *ROUTES.values())}
            routed = config.model_copy(update={"mix": ROUTED, "seed": seed})
            save_routed(routed, corpus, parts, out / reader_name(family, ROUTED), contexts)
    return answers


def _write_results(
    folder: Path,
    answers: dict[str, dict[str, list[Answers]]],
    questions: dict[str, list[Question]],
    corpus: QuestionSplits,
    configs: list[ReaderConfig],
    seeds: list[int],
) -> None:
    scores: Scores = {
        family: {
            mix: {
                split: [question_scores(own, *claims(run[split])) for run in runs] for split, own in questions.items()
            }
            for mix, runs in by_mix.items()
        }
        for family, by_mix in answers.items()
    }
    sizes = {split: len(asked) for split, asked in questions.items()}
    last_split, last_family = list(questions)[-1], list(answers)[-1]
    record = {
        "format_version": 2,
        "dataset": corpus.name,
        "synthetic": corpus.synthetic,
        "seeds": seeds,
        "questions": sizes,
        "configs": [config.model_dump(mode="json", exclude={"dataset", "mix", "seed"}) for config in configs],
        "scores": summary(scores),
    }
    (folder / "scores.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    figure_3(scores, last_split).savefig(folder / "figure3.png", dpi=130)
    trivial = score_answers(questions[last_split], *claims([REFUSAL] * sizes[last_split]))["rouge_l"]
    parts = [
        f"# Readers on {corpus.name}",
        *([_SYNTHETIC] if corpus.synthetic else []),
        *([corpus.notice] if corpus.notice else []),
        f"Seeds: {', '.join(map(str, seeds))}. Of several, a cell has the mean ± the sample standard deviation. "
        f"{method_note('questions', 1, 0)} Questions scored: "
        + ", ".join(f"{size:,} {split}" for split, size in sizes.items())
        + f'. Always saying "unanswerable" has a Rouge-L of {percent(trivial)} on the {last_split} split.',
        "## Table 3: Rouge-L by perspective",
        table_3(scores, list(questions)),
        "## Table 4: by answer type (accuracy for yes/no, else Rouge-L)",
        table_4(scores, list(questions)),
        "## Figure 3: adding other perspectives to the training data",
        f"![Rouge-L on each perspective's {last_split} questions, by training mix](figure3.png)",
        f"## Differences in Rouge-L on the {last_split} split, each with a paired test of its own",
        differences(scores, last_split),
        f"## Table 5: answers of {reader_name(last_family, ROUTED)}, drawn at random from the {last_split} split",
        table_5(questions[last_split], answers[last_family][ROUTED][0][last_split]),
    ]
    (folder / "tables.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
