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
        yield from (c for y, row in enumerate(table.rows) for x, c in enumerate(row) if (y, x) not in table.spanned)


def headings(paper):
    return [name for passage in paper.passages() for name in passage.section.split(" > ")]
