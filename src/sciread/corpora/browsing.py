"""One page of a dataset's rows, chosen by their columns, without loading the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sciread.corpora.dataset import DatasetInfo, split_files
from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.errors import SciReadError
from sciread.records import ANSWER_TYPES, MOVES, PERSPECTIVES
from sciread.runtime.repositories import local_folder

PAGE_SIZE = 5
FILTERS: dict[str, dict[str, Sequence[str]]] = {
    "rcmr": {"move": MOVES},
    "scimrc": {"perspective": PERSPECTIVES, "category": CATEGORIES, "answer_type": ANSWER_TYPES},
}
_SHOWN = {
    "rcmr": ["pmid", "title", "year", "is_rct", "sentences", "labels"],
    "scimrc": ["question_id", "title", "question", "perspective", "category", "answer_type", "answers", "evidence"],
}


@dataclass(frozen=True)
class Dataset:
    """`source` is a folder or a Hub id."""

    source: str
    info: DatasetInfo

    @property
    def splits(self) -> dict[str, int]:
        """The number of rows in each split of the default config."""
        return next(iter(self.info.configs.values()))


@dataclass
class Page:
    """`number` counts from 1, and `total` is the number of matching rows on all pages."""

    rows: list[dict[str, Any]]
    number: int
    total: int


def browse(dataset: Dataset, split: str, number: int, wanted: dict[str, str]) -> Page:
    """`wanted` may give a move, or a perspective, category and answer type. Abstracts keep that move's sentences."""
    kind = dataset.info.kind
    groups, index = _split_index(dataset, split)
    matches = _matches(index, wanted)
    number = max(1, min(number, -(-len(matches) // PAGE_SIZE)))
    places = index.take(matches[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]).select(["group", "row"]).to_pylist()
    rows = []
    for group in dict.fromkeys(place["group"] for place in places):
        table = pq.ParquetFile(groups[group][0]).read_row_group(groups[group][1], columns=_SHOWN[kind])
        rows += table.take([place["row"] for place in places if place["group"] == group]).to_pylist()
    return Page([_with_move(row, wanted.get("move")) for row in rows] if kind == "rcmr" else rows, number, len(matches))


def filter_counts(dataset: Dataset, split: str, wanted: dict[str, str]) -> dict[str, dict[str, int]]:
    """For each filter, the values that would match some rows beside the other `wanted` ones, and how many."""
    index, counts = _split_index(dataset, split)[1], {}
    for name, values in FILTERS[dataset.info.kind].items():
        found = {value: len(_matches(index, wanted | {name: value})) for value in values}
        counts[name] = {value: count for value, count in found.items() if count}
    return counts


def _split_index(dataset: Dataset, split: str) -> tuple[list[tuple[str, int]], pa.Table]:
    if split not in dataset.splits:
        raise SciReadError(f"{dataset.info.name} has no {split} split; it has {', '.join(dataset.splits)}")
    return _index(dataset.source, next(iter(dataset.info.configs)), split, dataset.info.kind)


@lru_cache(maxsize=8)
def _index(source: str, config: str, split: str, kind: str) -> tuple[list[tuple[str, int]], pa.Table]:
    """Each row group's place, and a table of every row's filter columns, group and position in it."""
    groups: list[tuple[str, int]] = []
    tables = []
    for path in split_files(local_folder(source, "dataset", [f"data/{config}/{split}-*"]), config, split):
        file = pq.ParquetFile(path)
        for number in range(file.num_row_groups):
            table = file.read_row_group(number, columns=["labels"] if kind == "rcmr" else list(FILTERS[kind]))
            table = table.append_column("group", [np.full(len(table), len(groups))])
            tables.append(table.append_column("row", [np.arange(len(table))]))
            groups.append((str(path), number))
    return groups, pa.concat_tables(tables).combine_chunks()


def _matches(index: pa.Table, wanted: dict[str, str]) -> np.ndarray:
    keep = np.ones(len(index), dtype=bool)
    for name, value in wanted.items():
        if name == "move" and "labels" in index.column_names:
            found = pc.equal(pc.list_flatten(index["labels"]), MOVES.index(value))
            keep &= np.isin(np.arange(len(index)), pc.list_parent_indices(index["labels"]).filter(found))
        elif name in index.column_names:
            keep &= pc.equal(index[name], value).fill_null(False).to_numpy()
    return np.flatnonzero(keep)


def _with_move(row: dict[str, Any], move: str | None) -> dict[str, Any]:
    pairs = [(text, MOVES[label]) for text, label in zip(row["sentences"], row["labels"], strict=True)]
    pairs = [pair for pair in pairs if move in (None, pair[1])]
    return row | {"sentences": [text for text, _ in pairs], "labels": [label for _, label in pairs]}
