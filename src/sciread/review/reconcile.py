"""Two reviewers' work as one: what agrees is kept, and each conflict waits for its resolution."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sciread.errors import InputError, SciReadError
from sciread.review.extraction import VERDICTS, open_review, write_review
from sciread.review.extraction.layout import review_suffix
from sciread.review.extraction.reconciling import agreement_rows, reconcile_tables
from sciread.review.screening.reconciling import TwoScreeners
from sciread.review.screening.screened import is_screened
from sciread.runtime.outputs import claim_file, protect_inputs
from sciread.scoring.agreement import Agreement
from sciread.sheets import Column, Worksheet, check_table_name


@dataclass(frozen=True, slots=True)
class Reconciled:
    """The `agreement` by column, and last in all. `checks` counts values or records by how many checked them."""

    agreement: list[tuple[str, Agreement]]
    checks: Counter[int]

    def sheet(self) -> Worksheet:
        names = [Column("column", 30), *map(Column, ("checked by both", "agreed", "agreement", "Cohen's kappa"))]
        rows = [[name, *(value and round(value, 4) for value in each)] for name, each in self.agreement]
        return Worksheet("Agreement", names, rows)


def reconcile_files(first: Path, second: Path, out: Path) -> Reconciled:
    """Reconcile two checked tables, or two screened sheets. An `out` that someone has worked in is never replaced."""
    protect_inputs([first, second], out)
    if first.resolve() == second.resolve():
        raise InputError(second, "this is the first file again")
    spellings = ((first.stem, second.stem), (first.name, second.name), (str(first), str(second)))
    names = next(names for names in spellings if names[0] != names[1])
    if (is_screening := is_screened(first)) != is_screened(second):
        raise SciReadError(f"only {first if is_screening else second} is a screened sheet; give two of one kind")
    (check_table_name if is_screening else review_suffix)(out)
    with claim_file(out, "an untouched reconciliation") as target:
        if is_screening:
            both = TwoScreeners(first, second, names)
            done = Reconciled([("decision", both.agreement())], both.checks())
            both.write(target, [done.sheet()])
        else:
            review = reconcile_tables(open_review(first), open_review(second), names)
            cells = (row.cell(*item) for row in review.rows for item in review.form.items)
            done = Reconciled(agreement_rows(review), Counter(len(c.opinions) or c.status in VERDICTS for c in cells))
            write_review(target, review, [done.sheet()])
    return done
