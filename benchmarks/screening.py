"""A screener's job at full size: several databases' exports to one workbook, with the duplicates flagged.

The papers are the real update file's, each used several times under another PMID, DOI, year and volume. One record in
five is a copy in another database's format, with its title respelt and some of its identifiers left out, so the right
flags are known.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import psutil

from sciread.citations.exports import DETAILS, ReadOptions, Record, file_export
from sciread.scoring.tables import markdown_table
from sciread.sheets import stream_sheets

Paper = dict[str, str]
FIELDS = ("pmid", "doi", "title", "year", *DETAILS, "volume", "pages", "abstract")


def real_records() -> Iterator[Record]:
    path = Path(os.environ["SCIREAD_DATA"], "pubmed/xml/pubmed21n1298.xml.gz")
    return file_export(path, path.name, ReadOptions()).records()


def write_tags(file: TextIO, paper: Paper, tags: dict[str, str], form: str) -> None:
    for name, tag in tags.items():
        values = paper[name].split("; ") if name in ("authors", "keywords", "mesh") else [paper[name]]
        file.writelines(form.format(tag, value) for value in values if value)


def nbib(file: TextIO, paper: Paper) -> None:
    tags = ("PMID", "AID", "TI", "DP", "AU", "TA", "PT", "OT", "MH", "VI", "PG", "AB")
    write_tags(file, paper | {"doi": f"{paper['doi']} [doi]"}, dict(zip(FIELDS, tags, strict=True)), "{:4}- {}\n")


def ris(file: TextIO, paper: Paper) -> None:
    tags = ("PM", "DO", "TI", "PY", "AU", "T2", "M3", "KW", "KW", "VL", "SP", "AB")
    file.write("TY  - JOUR\n")
    write_tags(file, paper, dict(zip(FIELDS, tags, strict=True)), "{}  - {}\n")
    file.write("ER  - \n")


def bibtex(file: TextIO, paper: Paper) -> None:
    escapes = str.maketrans({"%": r"\%", "&": r"\&", "$": r"\$", "<": r"{\textless}", "{": "(", "}": ")", "\\": ""})
    fields = paper | {"author": paper["authors"].replace("; ", " and "), "authors": ""}
    lines = (f"  {name} = {{{value.translate(escapes)}}},\n" for name, value in fields.items() if value)
    file.write(f"@article{{key,\n{''.join(lines)}}}\n")


def table(file: TextIO, paper: Paper) -> None:
    csv.writer(file).writerow(paper[name] for name in FIELDS)


WRITERS: dict[str, Callable[[TextIO, Paper], None]] = {"1.nbib": nbib, "2.ris": ris, "3.csv": table, "4.bib": bibtex}


def write_exports(folder: Path, count: int) -> list[int]:
    """Write the exports, and return which paper each of their records is, in the order in which they are read."""
    chance = random.Random(0)
    real = [{name: record.text(name) for name in FIELDS} for record in real_records() if record.abstract]
    papers: dict[str, list[int]] = {name: [] for name in WRITERS}
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("w", encoding="utf-8", newline="")) for name in WRITERS}
        table(files["3.csv"], dict(zip(FIELDS, FIELDS, strict=True)))
        for number in range(count * 4 // 5):
            turn, at = divmod(number, len(real))
            paper = {name: " ".join(text.split()) for name, text in real[at].items()}
            paper |= {"pmid": str(number + 1), "doi": f"10.5555/{number}", "year": str(2021 - turn)}
            paper["volume"] = str(turn + 1)
            names = sorted(chance.sample(list(WRITERS), 2 if number % 4 == 0 else 1))
            for name in names:
                WRITERS[name](files[name], paper)
                papers[name].append(number)
                paper |= dict.fromkeys(chance.choice([("pmid",), ("doi",), ("pmid", "doi")]), "")
                paper["title"] = paper["title"].rstrip(".").upper()
    return [number for numbers in papers.values() for number in numbers]


def measured(*arguments: object) -> tuple[float, float, int]:
    """The seconds, the processor's seconds and the peak bytes of `sciread label` with its workers."""
    started, peak = time.perf_counter(), 0
    run = subprocess.Popen([sys.executable, "-m", "sciread", "label", *map(str, arguments)])
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            main = psutil.Process(run.pid)
            peak = max(peak, sum(process.memory_info().rss for process in [main, *main.children()]))
        time.sleep(0.2)
    if run.returncode:
        sys.exit(run.returncode)
    return time.perf_counter() - started, os.times().children_user + os.times().children_system, peak


def screening_rows(count: int) -> list[list[object]]:
    with TemporaryDirectory() as name:
        exports, out = Path(name, "exports"), Path(name, "out.xlsx")
        exports.mkdir()
        papers = write_exports(exports, count)
        seconds, processor, peak = measured(exports, "--out", out)
        _, rows = next(stream_sheets(out, ["number", "duplicate_of"]))
        pairs = [(row.integer("number") or 0, row.integer("duplicate_of")) for row in rows]
    right = [papers[number - 1] == papers[kept - 1] for number, kept in pairs if kept]
    return [
        [f"{len(pairs):,} records to xlsx, start to end", f"{seconds:.0f} s", "180 s for 100,000"],
        ["processor time", f"{processor:.0f} s", None],
        ["peak memory, all processes", f"{peak / 1e6:.0f} MB", "1,000 MB"],
        ["copies flagged", f"{sum(right):,} of {len(papers) - len(set(papers)):,}", None],
        ["false flags", f"{len(right) - sum(right):,}", None],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    options = parser.parse_args()
    rows = screening_rows(options.records)
    print(markdown_table(["measure", "figure", "target"], rows))


if __name__ == "__main__":
    main()
