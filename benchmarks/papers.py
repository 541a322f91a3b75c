"""Tables and declarations from JATS, and text copied out of PDFs, each against what the publisher's XML says.

The truth shares no code with sciread's readers: pandas lays out the tables, and XPath finds the rest.
"""

import argparse
import gzip
import io
import logging
import os
import re
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import cast

import pandas as pd
import pypdfium2
from lxml import etree

from sciread import read_paper
from sciread.papers.files import paper_from_text
from sciread.records import PLAIN_HEADINGS
from sciread.scoring.tables import markdown_table, percent

DECLARATIONS = (
    "//funding-statement | //ack//p | //fn[@fn-type='COI-statement' or @fn-type='conflict' or @fn-type='supported-by' "
    "or @fn-type='financial-disclosure']/p | //notes[@notes-type='COI-statement' or @notes-type='data-availability' "
    "or @notes-type='funding-information']//p | //custom-meta[meta-name='Data Availability']/meta-value"
)


def plain(text: str) -> str:
    return re.sub(r"[^\w.]|_", "", text)


def letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def select(root: etree._Element, path: str) -> list[etree._Element]:
    return cast("list[etree._Element]", root.xpath(path))


def xml_of(path: Path) -> etree._Element:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    root = etree.fromstring(data, etree.XMLParser(recover=True, remove_pis=True, remove_comments=True))
    etree.strip_elements(root, "sub-article", "response", "{*}annotation", "alt-text", with_tail=False)
    for second_form in select(root, "//tex-math[../*[local-name()='math']]"):
        second_form.text = ""
    return root


def true_rows(root: etree._Element) -> Iterator[list[str]]:
    for table in root.iter("table"):
        # The "§" keeps pandas from reading cells as numbers.
        html = "".join(
            "<tr>"
            + "".join(
                f"<td colspan={cell.get('colspan') or 1} rowspan={cell.get('rowspan') or 1}>§{plain(text_of(cell))}"
                for cell in row
            )
            for row in table.iter("tr")
        )
        if "<td" in html:
            yield from pd.read_html(io.StringIO(f"<table>{html}</table>"))[0].fillna("").to_numpy().tolist()


def text_of(element: etree._Element) -> str:
    return str(element.xpath("string()"))


def pairs(rows: Iterable[list[str]]) -> Counter[tuple[str, str]]:
    return Counter(pair for row in rows for pair in pairwise(map(plain, row)) if all(pair))


def jats_row(name: str, paths: list[Path]) -> list[object]:
    counts, seconds = Counter[str](), 0.0
    for path in paths:
        started = time.process_time()
        paper = read_paper(path)
        seconds += time.process_time() - started
        root = xml_of(path)
        truth, ours = pairs(true_rows(root)), pairs(row for table in paper.tables for row in table.rows)
        counts.update(true=truth.total(), ours=ours.total(), common=(truth & ours).total())
        text = letters(" ".join(f"{passage.section} {passage.text}" for passage in paper.passages()))
        # A statement's end, since its start may have become its heading.
        ends = [end for element in select(root, DECLARATIONS) if (end := letters(text_of(element))[-40:])]
        counts.update(declared=len(ends), found=sum(end in text for end in ends))
    f1 = percent(2 * counts["common"] / (counts["true"] + counts["ours"]), 1)
    declared = f"{counts['found']:,} of {counts['declared']:,}"
    return [name, len(paths), counts["true"], f1, declared, f"{1000 * seconds / len(paths):.0f}"]


def runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]+", text.lower())
    return {tuple(words[start : start + 5]) for start in range(len(words) - 4)}


def pasted_row(viewer: str, texts: dict[Path, str]) -> list[object]:
    counts = Counter[str]()
    for path, text in texts.items():
        root, paper = xml_of(path), paper_from_text(text)
        is_right = letters(paper.title) == letters(text_of(select(root, "//article-title")[0]))
        counts["right" if is_right else "wrong" if paper.title else "empty"] += 1
        # Declarations have titles in print that the XML gives as types or in bold.
        titles = {letters(text_of(title)) for title in root.iter("title", "bold", "meta-name")}
        titles |= {"acknowledgments", "acknowledgements", "funding", "keywords", *map(letters, PLAIN_HEADINGS)}
        found = {letters(name) for section in paper.sections for name in section.heading.split(" > ") if name}
        body = {letters(text_of(title)) for title in select(root, "//body//sec/title")}
        counts.update(found=len(found), invented=len(found - titles), body=len(body), hit=len(body & found))
        truth = set().union(*(runs(text_of(part)) for part in select(root, "//body//sec/p")))
        counts.update(runs=len(truth), kept=len(truth & runs(" ".join(passage.text for passage in paper.passages()))))
    outcomes = [counts[name] for name in ("right", "empty", "wrong")]
    headings = [f"{counts['invented']} of {counts['found']}", f"{counts['hit']} of {counts['body']}"]
    return [viewer, *outcomes, *headings, percent(counts["kept"] / counts["runs"], 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every Nth of the trial reports")
    options, data = parser.parse_args(), Path(os.environ["SCIREAD_DATA"])
    logging.disable(logging.WARNING)
    sets = {
        "documents/pairs": sorted(data.glob("documents/pairs/*.xml")),
        "reading/papers": sorted(data.glob("reading/papers/*.nxml.gz"))[:: options.every],
    }
    header = ["JATS", "papers", "pairs of cells", "F1", "declarations kept", "CPU ms a paper"]
    print(markdown_table(header, [jats_row(name, paths) for name, paths in sets.items()]), end="\n\n")
    pdfs = {path: path.with_suffix(".pdf") for path in sets["documents/pairs"]}
    pdfs |= {
        xml: pdf for xml in data.glob("documents/jats/*") if (pdf := data / f"documents/pdf/{xml.stem}.pdf").exists()
    }
    pages = {
        xml: [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)] for xml, pdf in pdfs.items()
    }
    rows = [pasted_row("PDFium (Chrome)", {xml: "\n".join(own) for xml, own in pages.items()})]
    if shutil.which("pdftotext"):
        texts = {xml: subprocess.check_output(["pdftotext", pdf, "-"], text=True) for xml, pdf in pdfs.items()}
        rows.append(pasted_row("Poppler", texts))
    header = ["copied by", "titles right", "empty", "wrong", "headings not in the XML", "headings found", "text kept"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
