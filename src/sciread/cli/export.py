"""`sciread export`: a checked table in, its final values out."""

import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

log = logging.getLogger(__name__)


def command(
    table: Annotated[Path, typer.Argument(metavar="TABLE", help="A table of `sciread extract`, in any format.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The tidy table: .csv, .tsv or .xlsx.")],
) -> None:
    """Write a checked table's final values: a row a paper, or a paper and outcome, ready for R's metafor."""
    from sciread.review.export import counted_once, is_export, write_export
    from sciread.review.extraction import VERDICTS, open_review
    from sciread.runtime.outputs import claim_file, protect_inputs
    from sciread.sheets import check_table_name
    from sciread.sheets.keeping import some

    check_table_name(out)
    protect_inputs([table], out)
    review = open_review(table)
    with claim_file(out, "an export", is_export) as target:
        count = write_export(target, review)
    statuses = Counter(row.status(field.name, part) for row in review.rows for field, part in review.form.items)
    checked = sum(statuses[verdict] for verdict in VERDICTS)
    log.info(
        "%s", f"Wrote {out}: {some(count, 'row')}; a person checked {checked:,} of {some(statuses.total(), 'value')}"
    )
    if statuses["conflict"]:
        log.warning("Left empty, because they are not resolved: %s", some(statuses["conflict"], "conflict"))
    cells = (row.cell(*item) for row in review.rows for item in review.form.items)
    for word in dict.fromkeys(cell.verdict for cell in cells if cell.verdict and cell.status not in VERDICTS):
        log.warning("Cells with the verdict %.40r count as unchecked; type one of: %s", word, ", ".join(VERDICTS))
    for row in (row for row in counted_once(review) if row.duplicate_of):
        fate = "has other checked values; count only one of them" if row.cells else "is left empty"
        log.warning("%s seems to be the same paper as %s, and %s", row.source, row.duplicate_of, fate)
