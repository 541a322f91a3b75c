"""Move corpora: a built dataset, a folder with a file for each split, or one file of text or JSON Lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import is_dataset, read_info, read_rows
from sciread.corpora.rcmr.rct_text import SAMPLE_PMID, read_rct_text
from sciread.corpora.split_names import split_of_file
from sciread.errors import InputError
from sciread.records import MOVES, SPLITS, LabelledAbstract
from sciread.runtime.inputs import StrPath, find_files, suffix_of
from sciread.runtime.json_records import as_list, read_json_lines
from sciread.text.labels import label_name

_JSON_LINES = (".jsonl", ".ndjson", ".json")
_SUFFIXES = (".txt", *_JSON_LINES)
_KNOWN_NAMES = {"biorc800": "BioRC800", "csabstruct": "CSAbstruct", "nicta_piboso": "NICTA-PIBOSO"}


@dataclass(frozen=True, slots=True)
class MoveCorpus:
    """One split of a corpus."""

    name: str
    synthetic: bool
    abstracts: list[LabelledAbstract]


def load_moves(source: StrPath, split: str, config: str | None = None) -> MoveCorpus:
    """Return a split of a built dataset (a folder or a Hub id) or of a folder of files. A single file is read whole."""
    path = Path(source).expanduser()
    split = split_of_file(Path(split)) or split
    if path.is_file():
        return _from_files(path.name, [path])
    if split not in (present := move_splits(source, config)):
        raise InputError(source, f"the corpus has no {split} split, only {' and '.join(present)}")
    if not _is_built(path):
        name = path.resolve().name
        return _from_files(_KNOWN_NAMES.get(name.lower(), name), _split_files(path)[split])
    info, config = read_info(source), _abstract_config(config)
    name = info.name + ("_RCT" if config == "rcmr_rct" else "")
    return MoveCorpus(name, info.synthetic, [_from_row(row) for row in read_rows(source, split, config)])


def move_splits(source: StrPath, config: str | None = None) -> tuple[str, ...]:
    """Return the splits that the corpus has. A single file holds nothing out, so it counts as `train`."""
    path = Path(source).expanduser()
    if path.is_file():
        return ("train",)
    if not _is_built(path):
        return tuple(split for split in SPLITS if split in _split_files(path))
    info, config = read_info(source), _abstract_config(config)
    if info.kind != "rcmr":
        raise InputError(source, f"{info.name} is not a move corpus")
    if config not in info.configs:
        raise InputError(source, f"the dataset has no config {config!r}, only {', '.join(info.configs)}")
    return tuple(split for split in SPLITS if split in info.configs[config])


def read_move_file(path: StrPath) -> list[LabelledAbstract]:
    """Return the abstracts of a file in the PubMed RCT text format, or of JSON Lines with `sentences` and `labels`."""
    if suffix_of(path) in _JSON_LINES:
        abstracts = list(_read_json_abstracts(path))
    else:
        abstracts = [replace(a, labels=list(map(label_name, a.labels))) for a in read_rct_text(path)]
    if not abstracts:
        raise InputError(path, "the file has no labelled abstract")
    for abstract in abstracts:
        # Any name is a label, so swapped columns would otherwise make a label of every sentence.
        if any(label.endswith(".") and label.count(" ") > 1 for label in abstract.labels):
            raise InputError(path, "a label is a sentence; are the two swapped?", f"abstract {abstract.id}")
    return abstracts


def _is_built(path: Path) -> bool:
    return not path.is_dir() or is_dataset(path)


def _abstract_config(config: str | None) -> str:
    """Return the config of whole abstracts that has the same content as this one."""
    return (config or "rcmr").removesuffix("_sentences")


def _split_files(folder: Path) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for file in find_files([folder], _SUFFIXES):
        if split := split_of_file(file):
            found.setdefault(split, []).append(file)
    if not found:
        raise InputError(folder, "no file's name has train, dev or test in it")
    for files in found.values():
        # PubMed RCT's repository has the same abstracts in four folders; reading them all would mix their splits.
        if len({file.parent for file in files}) > 1:
            raise InputError(folder, f"there is more than one corpus here; name one, such as {files[0].parent}")
    return found


def _from_files(name: str, files: list[Path]) -> MoveCorpus:
    abstracts = [abstract for file in files for abstract in read_move_file(file)]
    return MoveCorpus(name, any(re.match(SAMPLE_PMID, abstract.id) for abstract in abstracts), abstracts)


def _from_row(row: dict[str, Any]) -> LabelledAbstract:
    labels = [MOVES[label] for label in row["labels"]]
    return LabelledAbstract(
        str(row["pmid"]), row["sentences"], labels, row["title"] or "", row["year"], row["is_rct"], structured=True
    )


def _read_json_abstracts(path: StrPath) -> Iterator[LabelledAbstract]:
    for number, record in read_json_lines(path):
        if fault := _fault(record):
            raise InputError(path, fault, f"line {number}")
        gold = [[label_name(label) for label in as_list(labels)] for labels in record["labels"]]
        # CSAbstruct numbers every abstract 0.
        given = record.get("abstract_id") or record.get("pmid") or record.get("id")
        yield LabelledAbstract(
            id=str(given or f"{Path(path).name}:{number}"),
            sentences=record["sentences"],
            labels=[labels[0] for labels in gold],
            gold=gold if any(isinstance(labels, list) for labels in record["labels"]) else None,
            structured={"stru": True, "unstru": False}.get(str(record.get("stru_unstru")).lower()),
        )


def _fault(record: Any) -> str | None:
    if not isinstance(record, dict) or not all(isinstance(record.get(name), list) for name in ("sentences", "labels")):
        return 'expected an object with the lists "sentences" and "labels"'
    sentences, labels = record["sentences"], record["labels"]
    if not sentences or not all(isinstance(sentence, str) for sentence in sentences):
        return '"sentences" must be a list of one or more texts'
    if len(sentences) != len(labels):
        return f"{len(sentences)} sentences have {len(labels)} labels"
    if not all(own and all(isinstance(name, str) and name.strip() for name in own) for own in map(as_list, labels)):
        return 'each label must be a name, such as "METHODS", or a list of names'
    return None
