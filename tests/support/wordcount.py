"""Counting a paper's letters and digits, to check that each one ends in exactly one place."""

import re
import unicodedata
from collections import Counter


def letters(texts):
    return Counter(re.findall(r"[^\W_]", unicodedata.normalize("NFKD", "".join(texts))))


def places(paper):
    """Each text once: a heading for the sections under it, and a cell for the rows and columns that it spans."""
    yield from (paper.title, paper.abstract, *paper.captions, *(part.text for part in paper.left_out))
    for section in paper.sections:
        yield from section.paragraphs
    for table in paper.tables:
        yield from table.notes
        yield from table_cells(table)


def headings(paper):
    paths = [section.heading.split(" > ") for section in paper.sections]
    names = [name for above, path in zip([[], *paths], paths, strict=False) for name in path if name not in above[:-1]]
    return [*names, "Abstract ABSTRACT Summary SUMMARY Keywords KEYWORDS"]


def balance(pages, paper):
    """The letters of the pages that are nowhere in the paper, and those that are in it too often."""
    printed = letters(text for page in pages for text in (*(word.text for word in page.words), *page.struck))
    cells = [cell for table in paper.tables for cell in table_cells(table)]
    repeated = Counter(cells) - Counter(set(cells))  # as a name is in each row that it stands for
    once = letters(places(paper))
    return printed - once - letters(headings(paper)), once - letters(repeated.elements()) - printed


def table_cells(table):
    return [cell for y, row in enumerate(table.rows) for x, cell in enumerate(row) if (y, x) not in table.spanned]
