"""`sciread label`: its start, its speed beside the model alone, and its memory as the input grows.

The input is the real update file's abstracts, repeated with shifted PMIDs. `--abstracts 1000000 --memory-only` is the
full-size check of memory; `--longest` keeps it short by using only short abstracts.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits
from xopen import xopen

from sciread import MoveLabeler
from sciread.citations.exports.pubmed_xml import read_pubmed_xml
from sciread.scoring.tables import markdown_table

# Linux counts a parent's memory towards its child's peak, so a small process starts the one that is measured.
_LAUNCH = "import resource as r, subprocess as s, sys; s.check_call(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"


@dataclass
class Run:
    seconds: float
    megabytes: float


def python(*arguments: object) -> Run:
    command = [sys.executable, "-S", "-c", _LAUNCH, sys.executable, *map(str, arguments)]
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    if done.returncode:
        sys.exit(done.stderr)
    return Run(time.perf_counter() - started, int(done.stdout.split()[-1]) * 1024 / 1e6)


def label(*arguments: object) -> Run:
    return python("-m", "sciread", "label", *arguments)


def write_input(path: Path, abstracts: list[str], count: int) -> Path:
    with xopen(path, "wt", compresslevel=1, threads=0, newline="") as file:
        csv.writer(file).writerows([("pmid", "abstract"), *enumerate(islice(cycle(abstracts), count), 1)])
    return path


def speed_rows(data: Path, folder: Path, abstracts: list[str], small: Path, count: int) -> list[list[object]]:
    start = min(label("We enrolled forty nurses. Errors fell by half.").seconds for _ in range(3))
    bare = min(python("-c", "import numpy").seconds for _ in range(3))
    export = label(data / "pubmed/exports/pubmed-format.txt.gz", "--out", folder / "moves.xlsx").seconds
    with threadpool_limits(1):  # as the command is run
        labeler, started = MoveLabeler.from_pretrained(), time.perf_counter()
        labeler.label(islice(cycle(abstracts), count))
        alone = time.perf_counter() - started
    rows: list[list[object]] = [
        ["one abstract, start to end", f"{start:.2f} s", f"{start / bare:.1f}x importing NumPy", "1 s"],
        ["the 1,000-record export to xlsx", f"{export:.1f} s", f"{export / start:.1f}x one abstract", None],
    ]
    one = {ending: label(small, "--out", folder / f"out.{ending}").seconds for ending in ("jsonl", "xlsx")}
    for ending, seconds in one.items():
        ratio = f"{seconds / alone:.2f}x the time of the model alone"
        rows.append([f"{count:,} abstracts to {ending}", f"{count / seconds:,.0f} a second", ratio, None])
    two = label(small, "--out", folder / "out.jsonl", "--workers", 2).seconds
    ratio = f"{one['jsonl'] / two:.2f}x one worker"
    return [*rows, [f"{count:,} abstracts to jsonl, two workers", f"{count / two:,.0f} a second", ratio, None]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--abstracts", type=int, default=50_000, help="of the large input")
    parser.add_argument("--longest", type=int, default=sys.maxsize, help="use abstracts of up to so many characters")
    parser.add_argument("--speed-only", action="store_true", help="only wall times, which need an idle machine")
    parser.add_argument("--memory-only", action="store_true")
    options, data = parser.parse_args(), Path(os.environ["SCIREAD_DATA"])
    records = read_pubmed_xml(data / "pubmed/xml/pubmed21n1298.xml.gz", "")
    abstracts = [text for record in records if 0 < len(text := record.text("abstract")) <= options.longest]
    many, few = options.abstracts, min(options.abstracts // 5, 20_000)
    with TemporaryDirectory() as name:
        folder = Path(name)
        small = write_input(folder / "small.csv.gz", abstracts, few)
        rows = [] if options.memory_only else speed_rows(data, folder, abstracts, small, few)
        if not options.speed_only:
            large = write_input(folder / "large.csv.gz", abstracts, many)
            base, full = (label(path, "--out", folder / "out.parquet") for path in (small, large))
            growth = f"{full.megabytes / base.megabytes:.2f}x that for {few:,}"
            rows.append([f"peak memory, {many:,} abstracts to Parquet", f"{full.megabytes:.0f} MB", growth, "flat"])
    print(markdown_table(["measure", "figure", "peer ratio", "target"], rows))
    mean = sum(map(len, abstracts)) // len(abstracts)
    print(f"\n{len(abstracts):,} different abstracts, of {mean:,} characters on average.")


if __name__ == "__main__":
    main()
