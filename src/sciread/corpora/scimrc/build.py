"""The SciMRC dataset's Hub folder: Parquet, faults and card."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

from sciread.corpora.dataset import INFO_FILE, DatasetInfo, write_split
from sciread.corpora.dataset_card import write_dataset_card
from sciread.corpora.downloads.owners import SCIMRC_REPOSITORY
from sciread.corpora.scimrc.checks import FAULTS
from sciread.corpora.scimrc.counts import count_questions
from sciread.corpora.scimrc.plots import plot_answer_types, plot_categories
from sciread.corpora.scimrc.question_rows import FEATURES, to_row
from sciread.corpora.scimrc.questions import corpus_name
from sciread.corpora.scimrc.scimrc_release import PERSPECTIVE_CODES
from sciread.corpora.scimrc.sources import CONFIGS, read_corpus
from sciread.records import SPLITS
from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.outputs import protect_inputs, protect_other_kinds, whole_folder
from sciread.runtime.project import is_sample

log = logging.getLogger(__name__)
FAULTS_FILE = "faults.jsonl"
PAPER_COUNTS = {"beginner": 3306, "student": 1800, "expert": 951, "all": 6057}


def build_scimrc(
    inputs: Iterable[StrPath],
    out: StrPath,
    *,
    seed: int = 0,
    perspective_codes: Mapping[str, str] = PERSPECTIVE_CODES,
) -> DatasetInfo:
    """Build the dataset in `out` from the files of SciMRC, QASPER or `sciread author import`."""
    with whole_folder(out) as folder:
        corpus = read_corpus(inputs, seed, perspective_codes)
        protect_inputs(corpus.files, out)
        protect_other_kinds(out, INFO_FILE, "dataset")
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
            "seed": seed if corpus.made_splits else None,
            "perspective_codes": dict(perspective_codes),
            "counts": count_questions([question for split in corpus.splits.values() for question in split]),
            "faults": dict(Counter(fault.fault for fault in corpus.faults)),
        }
        info = DatasetInfo("scimrc", corpus_name(corpus.corpora), any(map(is_sample, corpus.files)), configs, facts)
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
    plot_answer_types(counts, folder / "plots" / "answer_types.png")
    if counts["all"]["categories"]:
        plot_categories(counts, folder / "plots" / "categories.png")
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


def _licence(info: DatasetInfo) -> dict[str, str]:
    """Return the card's licence fields. With "other", the Hub wants a name of lower-case letters and hyphens."""
    if info.synthetic or info.name == "QASPER":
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
    if info.name == "SciMRC" and not info.synthetic:
        for name in CONFIGS[1:]:
            found = counts.get(name, {}).get("questions", 0)
            log.info("  %s: %s (the paper's Table 1 has %s)", name, f"{found:,}", f"{PAPER_COUNTS[name]:,}")
    for fault, count in info.facts["faults"].items():
        log.warning("  %s: %s, %s (see %s)", fault, f"{count:,}", FAULTS[fault], FAULTS_FILE)
