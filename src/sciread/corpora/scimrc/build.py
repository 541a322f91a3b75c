"""The SciMRC dataset's Hub folder: Parquet, faults and card."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import DatasetInfo, protect_other_datasets, write_split
from sciread.corpora.dataset_card import write_dataset_card
from sciread.corpora.downloads.owners import SCIMRC_REPOSITORY
from sciread.corpora.plots import BLUE, Bar, plot_bars
from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.corpora.scimrc.checks import FAULTS
from sciread.corpora.scimrc.counts import count_questions
from sciread.corpora.scimrc.question_rows import FEATURES, to_row
from sciread.corpora.scimrc.questions import corpus_name
from sciread.corpora.scimrc.scimrc_release import PERSPECTIVE_CODES, SUFFIXES
from sciread.corpora.scimrc.sources import CONFIGS, PaperSplitter, read_corpus
from sciread.corpora.splits import settle_setting
from sciread.records import ANSWER_TYPES, SPLITS
from sciread.runtime.inputs import StrPath, file_hash, find_files
from sciread.runtime.outputs import protect_inputs, whole_folder
from sciread.runtime.project import is_sample

log = logging.getLogger(__name__)
FAULTS_FILE = "faults.jsonl"
PAPER_COUNTS = {"beginner": 3306, "student": 1800, "expert": 951, "all": 6057}
_COLOURS = {"beginner": "#56B4E9", "student": "#E69F00", "expert": "#009E73", "all": BLUE}
_SPLIT_NOTICE = (
    "These are not QASPER's own splits. sciread split the papers of files whose names give no split, so papers of "
    "QASPER's official test split may be in train and validation here. A model that is trained on them must not be "
    "scored on QASPER's official test split."
)


def build_scimrc(
    inputs: Iterable[StrPath],
    out: StrPath,
    *,
    seed: int | None = None,
    perspective_codes: Mapping[str, str] = PERSPECTIVE_CODES,
    perspectives_from: str | None = None,
    previous: StrPath | None = None,
) -> DatasetInfo:
    """Build the dataset in `out` from the files of SciMRC, QASPER or `sciread author import`.

    Papers keep the splits that they have in the dataset `previous`, by default `out`, unless `seed` is another one.
    """
    files = find_files(inputs, SUFFIXES)
    protect_inputs(files, out)
    with whole_folder(out) as folder:
        protect_other_datasets(out, "scimrc")
        seed, previous = settle_setting(previous or out, "seed", seed, 0)
        splitter = PaperSplitter(seed, previous)
        corpus = read_corpus(files, splitter, perspective_codes, perspectives_from)
        questions = [question for split in corpus.splits.values() for question in split]
        by_experience = bool(perspectives_from) and any(question.perspective for question in questions)
        if perspectives_from and not by_experience:
            log.warning("No question records its asker's experience (nlp_background), so none has a perspective")
        if corpus.split_here:
            splitter.save_former(folder, questions)
        configs = {
            config: {
                split: write_split(folder, config, split, map(to_row, corpus.questions(config, split)), FEATURES, 100)
                for split in SPLITS
            }
            for config in CONFIGS
        }
        facts = {
            "inputs": {file.name: file_hash(file) for file in corpus.files},
            "corpora": sorted(corpus.corpora),
            "seed": seed if corpus.split_here else None,
            "notice": _SPLIT_NOTICE if "QASPER" in corpus.split_here else None,
            "perspectives_from": perspectives_from if by_experience else None,
            "perspective_codes": dict(perspective_codes),
            "counts": count_questions(questions),
            "faults": dict(Counter(fault.fault for fault in corpus.faults)),
        }
        name = corpus_name(corpus.corpora) + " by experience" * by_experience
        info = DatasetInfo("scimrc", name, any(map(is_sample, corpus.files)), configs, facts)
        info.save(folder)
        if corpus.faults:
            lines = (json.dumps(asdict(fault), ensure_ascii=False) + "\n" for fault in corpus.faults)
            (folder / FAULTS_FILE).write_text("".join(lines), encoding="utf-8")
        _write_card(folder, info)
    _report(info)
    return info


def _write_card(folder: Path, info: DatasetInfo) -> None:
    counts = info.facts["counts"]
    (folder / "plots").mkdir()
    _plot_shares(counts, "answer_types", "Answer types", folder)
    if counts["all"]["categories"]:
        _plot_shares(counts, "categories", "Question categories", folder)
    write_dataset_card(
        folder,
        info,
        {**_licence(info), "task_categories": ["question-answering"]},
        counts=counts,
        paper_counts=PAPER_COUNTS,
        faults=[(fault, info.facts["faults"].get(fault, 0), remedy) for fault, remedy in FAULTS.items()],
        all_configs=CONFIGS,
        all_splits=SPLITS,
    )


def _plot_shares(counts: Mapping[str, Any], field: str, title: str, folder: Path) -> None:
    """Draw each perspective's shares of a field. Unknown categories, which may be in any script, share a bar."""
    groups = {group: Counter[str]() for group in counts}
    for group, tally in groups.items():
        for name, count in counts[group][field].items():
            tally[name if name in (*CATEGORIES, *ANSWER_TYPES) else "(not one of the 28)"] += count
    rows: dict[str, list[Bar]] = {name: [] for name, _ in groups["all"].most_common()}
    for group in [group for group in groups if group != "all"] or ["all"]:
        for name, bars in rows.items():
            share = groups[group][name] / max(groups[group].total(), 1)
            bars.append((share, _COLOURS[group], f"{share:.0%} of {group} ({groups[group][name]:,})"))
    plot_bars(title, rows, folder / "plots" / f"{field}.png")


def _licence(info: DatasetInfo) -> dict[str, str]:
    """Return the card's licence fields. With "other", the Hub wants a name of lower-case letters and hyphens."""
    if info.synthetic or info.facts["corpora"] == ["QASPER"]:
        return {"license": "apache-2.0" if info.synthetic else "cc-by-4.0"}
    if info.name == "SciMRC":
        link = f"https://huggingface.co/datasets/{SCIMRC_REPOSITORY}"
        return {"license": "other", "license_name": "scimrc-release-terms", "license_link": link}
    return {"license": "other", "license_name": "terms-of-each-source"}


def _report(info: DatasetInfo) -> None:
    counts = info.facts["counts"]
    splits = ", ".join(f"{count:,} {split}" for split, count in info.configs["all"].items())
    total = f"{counts['all']['questions']:,} questions on {counts['all']['papers']:,} papers"
    log.info("%s: %s (%s)", info.name, total, splits)
    if info.facts["seed"] is not None:
        log.info("  papers from files whose names say no split were split 7:1:2 with seed %s", info.facts["seed"])
        if empty := [split for split in SPLITS if split not in info.configs["all"]]:
            log.warning("  no paper fell into %s: add papers, or try another seed", " or ".join(empty))
    if info.facts["notice"]:
        log.warning("  %s", info.facts["notice"])
    is_scimrc = info.name == "SciMRC" and not info.synthetic
    for name in CONFIGS[1:] if is_scimrc or info.facts["perspectives_from"] else ():
        expected = f" (the paper's Table 1 has {PAPER_COUNTS[name]:,})" * is_scimrc
        log.info("  %s: %s%s", name, f"{counts.get(name, {}).get('questions', 0):,}", expected)
    for fault, count in info.facts["faults"].items():
        log.warning("  %s: %s, %s (see %s)", fault, f"{count:,}", FAULTS[fault], FAULTS_FILE)
