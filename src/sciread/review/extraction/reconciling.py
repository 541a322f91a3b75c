"""Two reviewers' tables as one, in which a cell that both checked holds both their values."""

from collections.abc import Sequence
from dataclasses import replace

from sciread.errors import SciReadError
from sciread.records import Answer
from sciread.review.extraction.carrying import merged_form, pair_papers
from sciread.review.extraction.cells import VERDICTS, Cell
from sciread.review.extraction.duplicates import Duplicates
from sciread.review.extraction.records import Review, Row
from sciread.review.extraction.values import REJECTED
from sciread.scoring.agreement import Agreement, agreement


def reconcile_tables(first: Review, second: Review, names: Sequence[str] = ("first", "second")) -> Review:
    """Return one table with the papers and the questions of both. A cell that only one has checked is kept."""
    names = names if names[0] != names[1] else [f"{name} {number}" for number, name in enumerate(names, 1)]
    form, columns = merged_form(second.form, first.form, {field.name for field in second.form.fields}, f" ({names[1]})")
    others = [replace(row, cells={columns[name]: cell for name, cell in row.cells.items()}) for row in second.rows]
    pairs, rows = pair_papers(first.rows, others), []
    if not pairs or len(form.fields) == len(first.form.fields) + len(second.form.fields):
        raise SciReadError(f"the two tables have no {'question' if pairs else 'paper'} in common")
    for index, one in enumerate(first.rows):
        other = others[pairs[index]] if index in pairs else Row("")
        rows.append(row := replace(one, cells=other.cells | one.cells, own=_both_own(one.own, other.own, names[1])))
        for item in form.items:
            row.put(item.field, _reconciled(one.cell(*item), other.cell(*item), names), item.part)
    for other in (others[index] for index in sorted(set(range(len(others))) - set(pairs.values()))):
        is_taken = any(row.source == other.source for row in rows)
        rows.append(replace(other, source=other.source + f" ({names[1]})" * is_taken))
    return Review(form, list(map(Duplicates().flag, rows)), ", ".join(dict.fromkeys([first.model, second.model])))


def _reconciled(one: Cell, other: Cell, names: Sequence[str]) -> Cell:
    # Of two that agree, one that says "not reported" or has a quote says more than one that does not.
    cell = max(one, other, key=lambda c: (c.status in VERDICTS, c.is_judged, c.status != REJECTED, bool(c.support)))
    both, said = dict(zip(names, (one, other), strict=True)), {}
    for name, each in both.items():
        unread = each.verdict if each is not cell and each.status not in VERDICTS else ""  # such as "maybe"
        said[" ".join(filter(None, [unread, each.comment]))] = name
    said.pop("", None)
    comment = "; ".join(f"{name}: {text}" if len(said) > 1 else text for text, name in said.items())
    cell = replace(cell if cell.shown else one if one.shown else other, comment=comment)
    if one.status in VERDICTS and other.status in VERDICTS:
        opinions = {name: Answer(c.shown, bool(c.value), c.support if c.value else []) for name, c in both.items()}
        cell = replace(cell, opinions=opinions)
        cell = cell.uncheck() if cell.is_disputed else cell
    return replace(cell, own=_both_own(one.own, other.own, names[1]))


def _both_own(first: dict[str, str], second: dict[str, str], name: str) -> dict[str, str]:
    differing = {key for key, text in second.items() if first.get(key) and first[key] != text}
    return first | {f"{key} ({name})" if key in differing else key: text for key, text in second.items() if text}


def agreement_rows(review: Review) -> list[tuple[str, Agreement]]:
    """Return the agreement in each column of a reconciled table, and last in all. Each value is a category."""
    pairs: dict[str, list[tuple[str, str]]] = {field.name: [] for field in review.form.fields}
    for row in review.rows:
        for item in review.form.items:
            if len(values := row.cell(*item).compared) == 2:
                pairs[item.field.name].append((values[0], values[1]))
    every = [each for column in pairs.values() for each in column]
    return [*((name, agreement(column)) for name, column in pairs.items()), ("all", agreement(every))]
