"""`sciread build rcmr`: PubMed files in, a dataset repository out."""

import logging
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from sciread.corpora.dataset import DatasetInfo, protect_other_datasets
from sciread.corpora.rcmr.repository import write_repository
from sciread.corpora.rcmr.scan import ScanSettings, scan_or_fault
from sciread.corpora.rcmr.selection import Selection
from sciread.corpora.rcmr.sources import find_label_map, find_sources
from sciread.corpora.rcmr.store import StoredScan, scan_keys
from sciread.corpora.splits import Splitter, read_splits, settle_setting
from sciread.errors import InputError, SciReadError
from sciread.runtime.cache import Cache
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import claim, protect_inputs, whole_folder
from sciread.runtime.progress import track
from sciread.runtime.workers import ordered_map

log = logging.getLogger(__name__)


def build_rcmr(
    inputs: Iterable[StrPath],
    out: StrPath,
    *,
    segmenter: str = "default",
    selection: str = "strict",
    workers: int = 1,
    scheduler: str | None = None,
    skip_bad: bool = False,
    label_map: StrPath | None = None,
    text: bool = False,
    mask_numbers: bool = False,
    full_parse: bool = False,
    held_out: float | None = None,
    previous: StrPath | None = None,
) -> DatasetInfo:
    """Build the dataset, its card and its plots in the folder `out`, which appears whole or not at all.

    Each file's scan is kept in the work folder of `out`, and reused until the file, the settings or the code change.
    Validation and test each get the share `held_out`, by default a tenth. Abstracts keep the splits that they have in
    the dataset `previous`, by default `out`, unless `held_out` is another share.
    """
    if held_out is not None and not 0 <= held_out < 0.5:
        raise SciReadError(f"the held-out share must be at least 0 and less than 0.5, not {held_out}")
    files = find_sources(inputs)
    protect_inputs(files, out)
    settings = scan_settings(files, selection, segmenter, label_map, full_parse)
    keys = scan_keys(files, settings)
    with claim(out) as work:
        protect_other_datasets(out, "rcmr")
        held_out, previous = settle_setting(previous or out, "held_out", held_out, 0.1)
        splitter = Splitter(held_out, held_out, read_splits(previous, "pmid", int))
        cache = Cache(work / "scans")
        scans = {file: StoredScan(cache, key) for file, key in zip(files, keys, strict=True)}
        skipped = _scan_files(scans, settings, workers, scheduler, skip_bad)
        usable = {file: scan for file, scan in scans.items() if file not in skipped}
        if not usable:
            raise SciReadError("no input file could be read")
        with whole_folder(out) as draft:
            info = write_repository(draft, usable, skipped, settings, splitter, text or mask_numbers, mask_numbers)
        cache.keep_only(entry for scan in usable.values() for entry in scan.cache_keys.values())
    return info


def scan_settings(
    files: list[Path], selection: str, segmenter: str, label_map: StrPath | None, full_parse: bool = False
) -> ScanSettings:
    if label_map is not None and selection != "extended":
        raise SciReadError("only the extended selection uses a label map")
    headings = find_label_map(label_map, files) if selection == "extended" else {}
    return ScanSettings(Selection(selection, headings), segmenter, full_parse)


def _scan_files(
    scans: dict[Path, StoredScan], settings: ScanSettings, workers: int, scheduler: str | None, skip_bad: bool
) -> dict[Path, InputError]:
    """Save the scan of each file that has none yet, and return the faults of those that were skipped."""
    files = [file for file, scan in scans.items() if not scan.is_finished()]
    if len(files) < len(scans):
        log.info("Reading %d of %d files; the others were read before", len(files), len(scans))
    if not files:
        return {}
    paths = [file.absolute() for file in files] if scheduler else files
    skipped = {}
    with closing(ordered_map(partial(scan_or_fault, settings), paths, min(workers, len(files)), scheduler)) as results:
        for file, result in zip(files, track(results, "Reading PubMed", len(files)), strict=True):
            if not isinstance(result, InputError):
                scans[file].save(result)
            elif skip_bad:
                log.warning("Skipped %s", result)
                skipped[file] = result
            else:
                raise result
    return skipped
