"""From the scans of all files to the corpus: settle revisions, split, and write."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sciread.corpora.rcmr.funnel import Fate
from sciread.corpora.rcmr.revisions import final_fates, own_fates
from sciread.corpora.rcmr.scan import HASH_SHIFT, PMID_SHIFT
from sciread.corpora.rcmr.store import StoredScan
from sciread.corpora.rcmr.tables import CORPORA, Counts, write_configs
from sciread.corpora.splits import NO_SPLIT, Numbers, Splitter
from sciread.records import SPLITS


@dataclass
class Assembly:
    """`counts` is by corpus, then by split."""

    fates: dict[Fate, int]
    counts: dict[str, dict[str, Counts]]

    @property
    def records(self) -> int:
        return sum(self.fates.values()) - self.fates[Fate.NOTICE]

    @property
    def configs(self) -> dict[str, dict[str, int]]:
        """The rows in each split of each config."""
        corpora = self.counts.items()
        abstracts = {name: {split: part.abstracts for split, part in parts.items()} for name, parts in corpora}
        return abstracts | {
            f"{name}_sentences": {split: part.moves.total() for split, part in parts.items()} for name, parts in corpora
        }


def assemble(scans: list[StoredScan], folder: Path, splitter: Splitter) -> Assembly:
    """Write every config into `folder`, from saved scans in the order of their files."""
    fates, stands, pmids = _settle(scans)
    keys = [np.frombuffer(scan.read("keys"), np.uint64) for scan in scans]
    texts, given = np.divmod(np.concatenate(keys)[stands], 1 << HASH_SHIFT)
    splits = np.full(len(stands), NO_SPLIT)
    splits[stands] = splitter.assign(pmids, texts, given.astype(np.int64) - 1)
    splitter.save_former(folder, pmids)
    by_scan = np.split(splits, np.cumsum([len(part) for part in keys])[:-1])
    written = {
        split: write_configs(folder, split, _rows(scans, [part == index for part in by_scan]))
        for index, split in enumerate(SPLITS)
    }
    return Assembly(fates, {corpus: {split: written[split][corpus] for split in SPLITS} for corpus in CORPORA})


def _settle(scans: list[StoredScan]) -> tuple[dict[Fate, int], NDArray[np.bool_], Numbers]:
    """Return the funnel, whether each abstract that its own file kept still stands, and the PMIDs of those that do."""
    packed = bytearray()
    for scan in scans:
        packed += scan.read("entries")
    entries = np.frombuffer(packed, np.int64)
    fates = final_fates(entries)
    funnel = {fate: int(np.count_nonzero(fates == fate.value)) for fate in Fate}
    stands = fates == Fate.KEPT.value
    return funnel, stands[own_fates(entries) == Fate.KEPT.value], (entries[stands] >> PMID_SHIFT).astype(np.uint64)


def _rows(scans: list[StoredScan], wanted: list[NDArray[np.bool_]]) -> Iterator[bytes]:
    for scan, chosen in zip(scans, wanted, strict=True):
        if chosen.any():
            yield from compress(scan.read("rows").split(b"\n"), chosen)
