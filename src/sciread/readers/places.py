"""Where in a paper, and where in its passage or table, the words behind an answer stand."""

from collections.abc import Iterable

from sciread.records import Evidence

Span = tuple[int, int]


def place_of(evidence: Evidence) -> str:
    """Return, for example, "Methods > Design, page 3"."""
    return ", ".join(filter(None, [evidence.section, f"page {evidence.page}" if evidence.page else ""]))


def by_passage(evidences: Iterable[Evidence]) -> list[list[Evidence]]:
    """Group the quotes of one passage, so that it is shown once."""
    groups: dict[tuple[str, str], list[Evidence]] = {}
    for evidence in evidences:
        groups.setdefault((evidence.text, evidence.section), []).append(evidence)
    return list(groups.values())


def highlight_span(evidence: Evidence) -> Span | None:
    """Return the highlight's offsets in the passage, or None if nothing is highlighted."""
    start = evidence.start
    if start is None or not evidence.text.startswith(evidence.highlight, start):
        start = evidence.text.find(evidence.highlight)
    return (start, start + len(evidence.highlight)) if evidence.highlight and start >= 0 else None


def is_table_row(evidence: Evidence) -> bool:
    return evidence.table is not None and evidence.row is not None and 0 <= evidence.row < len(evidence.table.rows)


def marked_cells(evidence: Evidence) -> dict[int, Span]:
    """Map each column of a table's row that the highlight touches to the highlighted part of its cell."""
    span = highlight_span(evidence)
    if span is None or evidence.table is None or evidence.row is None:
        return {}
    # In the row's passage each cell stands before " | " or at the end. Searching from the right never takes a
    # heading, or an equal cell of another column, for it.
    text, marked = f"{evidence.text} | ", {}
    end = len(text)
    for column, cell in reversed(list(enumerate(evidence.table.rows[evidence.row]))):
        start = (
            text.rfind(f"{cell} | ", 0, end) if cell and (evidence.row, column) not in evidence.table.spanned else -1
        )
        if start >= 0:
            end = start
            first, last = max(span[0] - start, 0), min(span[1] - start, len(cell))
            if first < last:
                marked[column] = (first, last)
    return marked
