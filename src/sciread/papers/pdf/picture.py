"""A PDF's page as a picture, with the words of an answer's evidence marked on it."""

import base64

from sciread.errors import InputError
from sciread.papers.files import MAX_PDF
from sciread.papers.pdf.process import run_worker
from sciread.records import Evidence
from sciread.runtime.inputs import StrPath, read_bytes


def render_evidence(path: StrPath, evidence: Evidence, width: int = 1100) -> bytes:
    """A PNG of the evidence's page, turned so that it reads upright. If the words are not found, nothing is marked."""
    if evidence.page is None:
        raise InputError(path, "the evidence has no page")
    start = max(evidence.text.find(evidence.highlight), 0) if evidence.start is None else evidence.start
    end = start + len(evidence.highlight)
    if evidence.table and evidence.row is not None:
        target = {"cells": evidence.table.rows[evidence.row], "chosen": _chosen_cells(evidence, start, end)}
    else:
        target = {"before": evidence.text[:start], "words": evidence.highlight, "after": evidence.text[end:]}
    picture = run_worker(read_bytes(path, MAX_PDF), path, "draw", page=evidence.page, width=width, **target)
    return base64.b64decode(picture)


def _chosen_cells(evidence: Evidence, start: int, end: int) -> list[int]:
    """The columns whose cells the highlight touches. A row's passage has its cells in order, parted by bars."""
    assert evidence.table and evidence.row is not None
    row, chosen = evidence.table.rows[evidence.row], []
    place = evidence.text.find(" | ")
    if start < place or place < 0:
        chosen.append(0)
    for column, cell in enumerate(row[1:], 1):
        is_shown = cell and place >= 0 and (evidence.row, column) not in evidence.table.spanned
        found = f"{evidence.text} | ".find(f"{cell} | ", place + 3) if is_shown else -1
        if found >= 0:
            if place + 3 < end and start < found + len(cell):
                chosen.append(column)
            place = found + len(cell)
    return chosen
