"""How much of a PDF `read_paper` gets right, against the same paper in JATS, TEI or QASPER.

text          Recall and precision of the body, as sets of five-word runs (letters only, lower case), without
              footnotes, keywords, declarations and plain headings. QASPER has some tables as paragraphs, so their
              cells count towards recall.
              The peer is pypdfium2's raw text.
tables        F1 over the pairs of non-empty cells that stand side by side in a row, compared on letters, digits and
              points. Equal neighbours count as one cell. The truth is read from the XML here, without sciread.
numbers       The share of the numbers in the XML's body that the PDF's passages have as often, with the same sign,
              the same operator before them, and the same exponent or per cent sign after them.
declarations  The share of the XML's declarations whose words are in a passage under a declaration's heading.
pages         The share of sentences whose evidence names a page on which pdfium finds their first words.

No rule was made for the three papers in SET_ASIDE, which --set-aside scores, but changes were checked against them.
"""

import argparse
import logging
import os
import re
import statistics
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import pypdfium2
from lxml import etree

from sciread import Paper, read_paper
from sciread.corpora.scimrc.questions import read_papers
from sciread.papers.declarations import is_declaration
from sciread.records import PLAIN_HEADINGS
from sciread.scoring.tables import markdown_table

SET_ASIDE = ("PMC11292937", "PMC12099753", "PMC9321529")  # every third of documents/pairs, by name
NUMBER = re.compile(r"[=<>≤≥±×~≈+-]{0,2}\d+(?:[.,]\d+)*(?:\^-?\d+)?%?")
SAME_SIGNS = str.maketrans("−–‐‑∼⩽⩾", "----~≤≥", "\u200b")
ASIDES = ("Footnotes", "Keywords", *PLAIN_HEADINGS)
Rows = list[list[str]]


def runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]+", text.lower())
    return {tuple(words[start : start + 5]) for start in range(len(words) - 4)}


def letters(text: str) -> str:
    return re.sub(r"[^a-z0-9.]", "", unicodedata.normalize("NFKD", text).lower())


def is_declared(heading: str) -> bool:
    return any(map(is_declaration, heading.split(" > ")))


def body(paper: Paper) -> list[str]:
    sections = [part for part in paper.sections if not is_declared(part.heading) and part.heading not in ASIDES]
    return [paragraph for section in sections for paragraph in section.paragraphs]


def page_texts(path: Path) -> list[str]:
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return [re.sub(r"[\x02\ufffe]|-\r?\n", "", text) for text in pages]


def recall_and_precision(text: str, reference: list[str], cells: str = "") -> tuple[float, float]:
    found, wanted = runs(text), set().union(*map(runs, reference))
    return 100 * len((found | runs(cells)) & wanted) / len(wanted), 100 * len(found & wanted) / len(found)


def cell_text(paper: Paper) -> str:
    return " ".join(cell for table in paper.tables for row in table.rows for cell in row)


def xml_tables(path: Path) -> Iterable[Rows]:
    """Each table's rows. A cell that spans rows is in each of them."""
    for table in etree.parse(path, etree.XMLParser(resolve_entities=False)).iter("table"):
        etree.strip_elements(table, "tex-math", with_tail=False)
        rows: list[dict[int, str]] = [{} for _ in table.iter("tr")]
        for number, row in enumerate(table.iter("tr")):
            for cell in row.iterchildren("td", "th"):
                first = next(column for column in range(len(rows[number]) + 1) if column not in rows[number])
                for covered in rows[number : number + int(cell.get("rowspan", 1))]:
                    covered |= dict.fromkeys(
                        range(first, first + int(cell.get("colspan", 1))), "".join(cell.itertext())
                    )
        yield [[row[column] for column in sorted(row)] for row in rows]


def cell_pairs(tables: Iterable[Rows]) -> Counter:
    rows = (filter(None, (letters(cell or "") for cell in row)) for table in tables for row in table)
    return Counter(pair for row in rows for pair in pairwise(row) if pair[0] != pair[1])


def table_score(tables: Iterable[Rows], xml: Path) -> tuple[int, int]:
    found, wanted = cell_pairs(tables), cell_pairs(xml_tables(xml))
    return 2 * (found & wanted).total(), found.total() + wanted.total()


def numbers(texts: Iterable[str]) -> Counter:
    closed_up = (re.sub(r"\s*([=<>≤≥±×~≈+%-])\s*", r"\1", text.translate(SAME_SIGNS)) for text in texts)
    return Counter(number for text in closed_up for number in NUMBER.findall(text))


def number_score(paper: Paper, reference: Paper) -> tuple[int, int]:
    found = numbers(text for section in paper.sections for text in section.paragraphs)
    wanted = numbers(body(reference))
    return (found & wanted).total(), wanted.total()


def declaration_score(paper: Paper, reference: Paper) -> tuple[int, int]:
    def statements(source: Paper) -> list[set[str]]:
        texts = (" ".join(part.paragraphs) for part in source.sections if is_declared(part.heading))
        return [set(re.findall(r"[a-z]+", text.lower())) for text in texts]

    found, wanted = statements(paper), statements(reference)
    return sum(any(len(words & other) >= 0.8 * len(words) for other in found) for words in wanted), len(wanted)


def page_score(paper: Paper, pages: list[str]) -> tuple[int, int]:
    keys, results = list(map(letters, pages)), []
    for passage in paper.passages():
        for sentence in re.finditer(r"(?:^|(?<=\. ))[A-Z].{24}", passage.text if passage.row is None else ""):
            if true := [number for number, page in enumerate(keys, 1) if letters(sentence[0]) in page]:
                results.append(passage.evidence(sentence.start()).page in true)
    return sum(results), len(results)


def share(scores: Iterable[tuple[int, int]]) -> str:
    right, count = map(sum, zip((0, 0), *scores, strict=True))
    return f"{100 * right / count:.1f}" if count else ""


def report_pairs(pairs: dict[Path, Path], papers: dict[Path, Paper]) -> None:
    scores = {}
    for pdf, xml in pairs.items():
        paper, reference = papers[pdf], read_paper(xml)
        scores[pdf.stem] = [
            table_score((table.rows for table in paper.tables), xml),
            table_score((table.rows for table in reference.tables), xml),
            number_score(paper, reference),
            declaration_score(paper, reference),
            page_score(paper, page_texts(pdf)),
        ]
    columns = list(zip(*scores.values(), strict=True))
    rows = [[name, *(share([score]) for score in row)] for name, row in scores.items()]
    rows += [["all", *map(share, columns)], ["out of", *(str(sum(count for _, count in column)) for column in columns)]]
    print(markdown_table(["paper", "tables, PDF", "tables, JATS", "numbers", "declarations", "pages"], rows), "\n")


def report_text(references: dict[Path, Paper], papers: dict[Path, Paper]) -> None:
    figures = {
        pdf.stem: recall_and_precision(" ".join(body(papers[pdf])), body(reference), cell_text(papers[pdf]))
        + recall_and_precision("\n".join(page_texts(pdf)), body(reference))
        for pdf, reference in references.items()
    }
    figures["mean"] = tuple(map(statistics.fmean, zip(*figures.values(), strict=True)))
    rows = [[name, *(f"{value:.1f}" for value in row)] for name, row in figures.items()]
    print(markdown_table(["PDF", "recall", "precision", "raw recall", "raw precision"], rows), "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set-aside", action="store_true")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    data = Path(os.environ["SCIREAD_DATA"])
    documents = data / "documents"
    found = sorted(path for folder in ("pairs", "pdf") for path in documents.glob(f"{folder}/*.pdf"))
    pdfs = [path for path in found if (path.stem in SET_ASIDE) == options.set_aside]
    papers = {path: read_paper(path) for path in pdfs}
    pairs = {pdf: xml for pdf in pdfs for xml in documents.glob(f"*/{pdf.stem}.xml")}
    report_pairs(pairs, papers)
    references = {paper.id: paper for paper in map(read_paper, [*pairs.values(), *documents.glob("tei/*")])}
    for path in [] if options.set_aside else sorted((data / "qasper").glob("*.json.gz")):
        references |= read_papers(path)
    for folder in sorted({pdf.parent for pdf in pdfs}):
        report_text({pdf: references[pdf.stem] for pdf in pdfs if pdf.parent == folder}, papers)


if __name__ == "__main__":
    main()
