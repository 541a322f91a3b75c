"""`sciread extract` with the default reader: the time for one PDF, and the memory for many papers.

`time` runs the study form on a PDF of about 15 pages. `memory` puts one question to 20 papers and to 200, and runs
the last command again with nothing left to compute.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import pypdfium2

from sciread import Reader
from sciread.review.extraction import extract_rows, load_form
from sciread.runtime.scratch import scratch_folder
from sciread.scoring.tables import markdown_table

DATA = Path(os.environ["SCIREAD_DATA"])
PAGES = 15


def run(*arguments: object) -> list[str]:
    """Return the command's seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "sciread", "extract", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("sciread extract failed")
    figures = time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000
    return [f"{figure:.1f}" for figure in figures]


def timing(work: Path) -> list[list[str]]:
    pages = {path: len(pypdfium2.PdfDocument(path)) for path in sorted(DATA.glob("documents/pairs/*.pdf"))}
    pdf, other, *_ = sorted(pages, key=lambda path: abs(pages[path] - PAGES))
    run(other, "--question", "Who funded it?", "--out", work / "first.jsonl")  # downloads and converts the models
    whole = run(pdf, "--form", "study", "--out", work / "review.xlsx")
    rows = extract_rows([other, pdf], load_form("study"), Reader.from_pretrained())
    next(rows)
    wall, cpu = time.perf_counter(), time.process_time()
    next(rows)
    further = [f"{time.perf_counter() - wall:.1f}", f"{time.process_time() - cpu:.1f}", ""]
    return [[f"the command on {pdf.name}, {pages[pdf]} pages", *whole], ["as one more paper of a run", *further]]


def memory(work: Path, papers: int) -> list[list[str]]:
    # Every tenth paper is among the few, so that both runs have short and long ones.
    many = sorted(DATA.glob("reading/papers/*.nxml.gz"))[:papers]
    options = ["--question", "How many participants were included?", "--out"]
    return [
        [f"{len(many[::10])} papers", *run(*many[::10], *options, work / "few.xlsx")],
        [f"{len(many)} papers", *run(*many, *options, work / "many.xlsx")],
        ["the same again", *run(*many, *options, work / "many.xlsx")],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["time", "memory"], nargs="?", default="time")
    parser.add_argument("--papers", type=int, default=200)
    options = parser.parse_args()
    with scratch_folder() as work:
        rows = timing(Path(work)) if options.part == "time" else memory(Path(work), options.papers)
    print("Targets on two cores: 15 seconds for the PDF, and 200 papers in the memory of 20.\n")
    print(markdown_table(["job", "seconds", "CPU seconds", "peak MB"], rows))


if __name__ == "__main__":
    main()
