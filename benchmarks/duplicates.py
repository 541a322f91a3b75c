"""Duplicates in two real searches, where people marked every member of a set of copies.

The marks do not say which records belong together, so a match is false if either of its records is unmarked. With
`--namesakes`, real PubMed records of different PMIDs lose their identifiers, and the pairs that then match are printed.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sciread.citations.duplicates import Duplicate, find_duplicates
from sciread.citations.exports import ReadOptions, Record, file_export
from sciread.citations.pubmed import read_elements
from sciread.scoring.tables import markdown_table


def records_in(path: Path) -> list[Record]:
    return list(file_export(path, path.name, ReadOptions()).records())


def without_identifiers(records: list[Record]) -> list[Record]:
    return [replace(record, identifiers={name: record.text(name) for name in ("title", "year")}) for record in records]


def members(pairs: dict[int, Duplicate]) -> set[int]:
    return {*pairs, *(pair.of for pair in pairs.values())}


def search_rows(data: Path) -> Iterator[list[object]]:
    for path in sorted(data.glob("duplicates/*.xml.gz")):
        elements = enumerate(read_elements(path, ("xml", "records"), ("record",)), 1)
        marked = {number for number, element in elements if element.xpath("string(caption)") == "Duplicate"}
        records = records_in(path)
        for name, given in ((path.name, records), ("  without DOIs and PMIDs", without_identifiers(records))):
            found, counts = find_duplicates(given)
            sure, near = members(found), members(counts.possible)
            hits = len(sure & marked), len((sure | near) & marked)
            yield [name, len(records), len(marked), *hits, len(sure - marked), len(counts.possible)]


def print_namesakes(data: Path) -> None:
    records = list({one.text("pmid"): one for one in records_in(data / "pubmed/xml/pubmed21n1298.xml.gz")}.values())
    found, counts = find_duplicates(without_identifiers(records))
    for number, duplicate in found.items():
        pair = (records[number - 1], records[duplicate.of - 1])
        print(*(" | ".join(map(one.text, ("doi", "journal", "title"))) for one in pair), "", sep="\n", file=sys.stderr)
    print(f"Of {len(records):,} records, {len(found)} match and {len(counts.possible)} are possible copies.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--namesakes", action="store_true")
    data = Path(os.environ["SCIREAD_DATA"])
    if parser.parse_args().namesakes:
        print_namesakes(data)
    else:
        header = ["search", "records", "marked", "matched", "matched or possible", "falsely matched", "possible copies"]
        print(markdown_table(header, list(search_rows(data))))


if __name__ == "__main__":
    main()
