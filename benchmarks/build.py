"""`sciread build rcmr` at size, on copies of a real update file with shifted PMIDs.

By default it runs `help` and `speed`, which measure wall time, need an idle machine and take under a minute. `growth`
and `pmids` measure CPU time and memory, and need some minutes and 6 GB of scratch space.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from isal import igzip

from sciread.corpora.rcmr.funnel import Fate
from sciread.corpora.rcmr.scan import HASH_SHIFT, PMID_SHIFT, VERSION_SHIFT, Scan, ScanSettings, scan_file
from sciread.corpora.rcmr.store import StoredScan, scan_keys
from sciread.runtime.cache import Cache
from sciread.runtime.inputs import MB, open_bytes
from sciread.runtime.outputs import work_folder
from sciread.runtime.project import SAMPLE
from sciread.runtime.workers import ordered_map
from sciread.scoring.tables import markdown_table

SOURCE = Path(os.environ["SCIREAD_DATA"], "pubmed", "xml", "pubmed21n1298.xml.gz")
SCIREAD = Path(sys.executable).with_name("sciread")
PARTS = ("help", "speed", "growth", "pmids")
Rows = Iterator[list[object]]


@cache
def template() -> tuple[np.ndarray, np.ndarray]:
    """The source with three digits before each PMID, and where they are."""
    pmid = re.compile(rb'<PMID Version="\d+">')
    with open_bytes(SOURCE) as stream:
        data = bytearray(pmid.sub(rb"\g<0>000", stream.read()))
    return np.frombuffer(data, np.uint8), np.array([match.end() for match in pmid.finditer(data)])


def write_copy(path: Path) -> None:
    data, places = template()
    for offset, digit in enumerate(path.name[:3].encode()):
        data[places + offset] = digit
    path.write_bytes(igzip.compress(data.data, 2))


def copies(scratch: Path, count: int) -> list[Path]:
    files = [scratch / f"{100 + number}.xml.gz" for number in range(count)]
    list(ordered_map(write_copy, [file for file in files if not file.exists()], workers=2))
    os.sync()  # or the disk's work would fall into the next timing
    return files


def wall_seconds(*command: object) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return time.perf_counter() - started


def cost(*command: object) -> tuple[float, float]:
    """CPU seconds and peak gigabytes of the process and its workers together. Sampling would spoil a wall time."""
    before, peak = os.times(), 0
    process = psutil.Popen(list(map(str, command)))
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(process.returncode)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, peak / 1e9


def build(files: list[Path], out: Path, workers: int) -> list[object]:
    return [SCIREAD, "build", "rcmr", *files, "--out", out, "--workers", workers]


def help_time() -> Rows:
    commands = (SCIREAD, "--help"), (sys.executable, "-c", "import typer")
    ours, bare = (min(wall_seconds(*command) for _ in range(5)) for command in commands)
    yield ["sciread --help", f"{ours:.2f} s", f"{ours / bare:.1f}x the time of importing typer", "0.3 s"]


def speed(scratch: Path, count: int) -> Rows:
    from pubmed_parser import parse_medline_xml

    files, started = copies(scratch, count), time.perf_counter()
    for file in files:
        with open_bytes(file) as stream:
            while stream.read(MB):
                pass
    floor, started = time.perf_counter() - started, time.perf_counter()
    sum(1 for _ in parse_medline_xml(str(files[0])))
    peer = (time.perf_counter() - started) * count
    wall_seconds(*build([SAMPLE / "pubmed.xml"], scratch / "warm", 1))  # fills the caches of imports and fonts
    one, two = (wall_seconds(*build(files, scratch / f"speed{workers}", workers)) for workers in (1, 2))
    # The card holds a hash of every Parquet file.
    if (scratch / "speed1/README.md").read_bytes() != (scratch / "speed2/README.md").read_bytes():
        raise SystemExit("one worker and two built different datasets")
    yield [f"pubmed_parser, parsing one file, times {count}", f"{peer:.0f} s", None, None]
    yield [f"{count} files, one worker, whole build", f"{one:.1f} s", f"{peer / one:.1f}x pubmed_parser", "18x"]
    yield [f"{count} files, decompression alone", f"{floor:.1f} s", f"the build takes {one / floor:.1f}x as long", None]
    yield [f"{count} files, two workers, same output", f"{two:.1f} s", f"{one / two:.2f}x one worker", "1.7x"]


def growth(scratch: Path, count: int) -> Rows:
    many = 10 * count
    files = copies(scratch, many)
    (few_seconds, few_peak), (seconds, peak) = (cost(*build(files[:n], scratch / f"of{n}", 2)) for n in (count, many))
    name = f"{many} files, two workers"
    yield [f"{name}, CPU time", f"{seconds:.0f} s", f"{seconds / few_seconds:.1f}x that of {count}", "10x at most"]
    yield [f"{name}, memory", f"{peak:.2f} GB", f"{peak / few_peak:.1f}x that of {count}", "2 GB"]


def pmids(scratch: Path, count: int) -> Rows:
    """Only the step after reading grows with the corpus, so this build starts from made-up finished scans."""
    files, out = [scratch / f"stub{number:04d}.xml" for number in range(count)], scratch / "out-pmids"
    for file in files:
        file.touch()
    records, kept, generator = 30_000, 250, np.random.default_rng(0)
    rows = scan_file(ScanSettings(), SOURCE).rows.splitlines(keepends=True)
    fates = np.where(np.arange(records) < kept, Fate.KEPT, Fate.UNSTRUCTURED)
    for number, key in enumerate(scan_keys(files, ScanSettings())):
        entries = (np.arange(records) * count + number) << PMID_SHIFT | 1 << VERSION_SHIFT | fates
        keys = generator.integers(2**60, size=kept) << HASH_SHIFT
        chosen = b"".join(rows[index] for index in generator.integers(len(rows), size=kept))
        StoredScan(Cache(work_folder(out) / "scans"), key).save(Scan(entries.tobytes(), keys.tobytes(), chosen))
    seconds, peak = cost(*build([scratch / "stub*.xml"], out, 1))
    facts = json.loads((out / "sciread_dataset.json").read_text())["facts"]
    size = f"{facts['records']:,} PMIDs and {facts['funnel']['kept']:,} kept abstracts"
    yield [f"{size}, from finished scans", f"{peak:.2f} GB, {seconds:.0f} CPU s", None, "4 GB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS[:2], help="the parts to run")
    parser.add_argument("--files", type=int, default=10, help="scales every part; growth reads ten times as many")
    options = parser.parse_args()
    count = options.files
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        parts = {
            "help": help_time(),
            "speed": speed(scratch, count),
            "growth": growth(scratch, count),
            "pmids": pmids(scratch, 120 * count),
        }
        rows = []
        for row in chain.from_iterable(parts[name] for name in options.only):
            print(row, file=sys.stderr)  # so that a run that is cut short leaves its figures
            rows.append(row)
    print(markdown_table(["measure", "figure", "peer ratio", "target"], rows))


if __name__ == "__main__":
    main()
