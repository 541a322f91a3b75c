"""The checked cells of a column, as examples for its other cells."""

from collections import defaultdict
from collections.abc import Container, Iterable

from sciread.review.extraction.records import Field, Row

MAX_EXAMPLES = 10
# The hash of a paper's file, and the right answer in it, or None where the paper does not report one.
Example = tuple[str, str | None]
FILE_CHANGED = "The file has changed since some of its cells were checked; those cells still show the earlier file."


def examples_of(rows: Iterable[Row], fields: Iterable[Field], at_hand: Container[str]) -> dict[str, list[Example]]:
    """Return each question's examples: its accepted and corrected cells, in the papers whose hash is `at_hand`.

    Of more than ten, those with the lowest hashes are taken. That is a fair sample, which further verdicts seldom
    change, so that the column is not computed again after each of them.
    """
    names = {field.name for field in fields if not field.outcome}
    found: defaultdict[str, dict[str, str | None]] = defaultdict(dict)
    for row in rows:
        if row.sha256 in at_hand and not row.error and FILE_CHANGED not in row.warnings:
            for name, cell in row.cells.items():
                if name in names and cell.status in ("accepted", "corrected"):
                    found[name].setdefault(row.sha256, cell.value)
    return {name: sorted(examples.items())[:MAX_EXAMPLES] for name, examples in found.items()}
