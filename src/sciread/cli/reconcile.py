"""`sciread reconcile`: two reviewers' files in, one out."""

import logging
from pathlib import Path
from typing import Annotated

import typer

log = logging.getLogger(__name__)


def command(
    first: Annotated[Path, typer.Argument(metavar="TABLE", help="One reviewer's checked table or screened sheet.")],
    second: Annotated[Path, typer.Argument(metavar="TABLE", help="The other reviewer's.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A file of the same kind, with the conflicts to resolve.")],
) -> None:
    """Keep what two reviewers agree on, list their conflicts, and print their agreement and Cohen's kappa."""
    from sciread.review.reconcile import reconcile_files
    from sciread.scoring.tables import markdown_table, percent
    from sciread.sheets.keeping import some

    done = reconcile_files(first, second, out)
    rows = [[name, n, agreed, percent(share), "–" if kappa is None else f"{kappa:.3f}"]
            for name, (n, agreed, share, kappa) in done.agreement]  # fmt: skip
    print(markdown_table(["Column", "Checked by both", "Agreed", "Agreement, %", "Cohen's kappa"], rows))
    total = done.agreement[-1][1]
    log.info("%s", f'Wrote {out}: {some(total.compared - total.agreed, "conflict")} to settle under "resolution"')
    if done.checks[1] or done.checks[0]:
        log.info("Not compared: %s that one reviewer checked, taken as they are, and %s that neither did",
                 done.checks[1], done.checks[0])  # fmt: skip
