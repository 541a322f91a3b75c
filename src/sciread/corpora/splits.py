"""Splits that hold still: an item's split follows from its id, or from the dataset that a build replaces."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sciread.corpora.dataset import is_dataset, read_info, read_rows
from sciread.errors import InputError
from sciread.records import SPLITS
from sciread.runtime.inputs import StrPath

log = logging.getLogger(__name__)

# The splits of items that have left the dataset, where their ids would not lead back to them.
FORMER_FILE = "former_splits.json"
NO_SPLIT = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which spreads consecutive ids evenly

Numbers = NDArray[np.uint64]
Splits = NDArray[np.int64]  # indices in `SPLITS`, or `NO_SPLIT`


@dataclass(frozen=True)
class Splitter:
    """Deals the shares `validation` and `test` of all ids to those splits. `earlier` has the ids of each split."""

    validation: float
    test: float
    earlier: dict[str, Numbers]

    def assign(self, ids: Numbers, texts: Numbers, given: Splits) -> Splits:
        """Return each item's split: the one `given`, its earlier one, that of an equal text, or that of its id.

        Of equal texts, a held-out one decides or, if all are new, the lowest id.
        """
        _, groups = np.unique(texts, return_inverse=True)

        def highest(values: NDArray[Any]) -> NDArray[Any]:
            found = np.full_like(values, np.iinfo(values.dtype).min)
            np.maximum.at(found, groups, values)
            return found[groups]

        splits = np.full(len(ids), NO_SPLIT)
        for split, numbers in self.earlier.items():
            splits[np.isin(ids, numbers)] = SPLITS.index(split)
        splits = np.where(given == NO_SPLIT, splits, highest(given))
        splits = np.where(splits == NO_SPLIT, highest(splits), splits)
        return np.where(splits == NO_SPLIT, self._deal(~highest(~ids)), splits)

    def save_former(self, folder: Path, ids: Numbers) -> None:
        """Keep the splits of the earlier items that are not among `ids`, for the day that they come back."""
        former = {
            split: np.setdiff1d(numbers[self._deal(numbers) != SPLITS.index(split)], ids).tolist()
            for split, numbers in self.earlier.items()
        }
        if any(former.values()):
            (folder / FORMER_FILE).write_text(json.dumps(former), encoding="utf-8")

    def _deal(self, ids: Numbers) -> Splits:
        places = ids * _GOLDEN / 2.0**64
        return np.select([places < self.test, places >= 1 - self.validation], [2, 1], 0)


def settle_setting(previous: StrPath, name: str, value: Any, default: Any) -> tuple[Any, Path | None]:
    """Return the setting by which to split, and the dataset whose splits stand: none if another value is asked for."""
    folder = Path(previous) if is_dataset(previous) else None
    recorded = read_info(folder).facts.get(name) if folder else None
    if value is None:
        return default if recorded is None else recorded, folder
    if recorded in (None, value):
        return value, folder
    log.warning(
        "%s was split with %s %s, so %s makes new splits: train its models again", folder, name, recorded, value
    )
    return value, None


def read_splits(folder: Path | None, column: str, number: Callable[[str], int]) -> dict[str, Numbers]:
    """Return the `number` of each id in a built dataset's `column`, and of those that it once had, by split."""
    if folder is None:
        return {}
    former = json.loads((folder / FORMER_FILE).read_bytes()) if (folder / FORMER_FILE).exists() else {}
    splits = {split: np.array(former.get(split, []), np.uint64) for split in SPLITS}
    for split in next(iter(read_info(folder).configs.values())):
        try:
            numbers = (number(row[column]) for row in read_rows(folder, split, columns=[column]))
            splits[split] = np.append(splits[split], np.fromiter(numbers, np.uint64))
        except InputError:
            log.warning("The %s split of %s is damaged, so what it held is split anew", split, folder)
    return splits
