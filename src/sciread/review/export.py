"""A checked table's final values, as a tidy table for the analysis."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sciread.errors import SciReadError
from sciread.review.extraction import VERDICTS, Cell, Field, Review, Row
from sciread.review.extraction.layout import DATA
from sciread.review.extraction.values import COUNTS, Number, as_number, as_quantity, is_ambiguous
from sciread.runtime.inputs import StrPath
from sciread.sheets import Column, Value, stream_sheets, write_table
from sciread.sheets.cells import as_value
from sciread.sheets.columns import with_own
from sciread.sheets.entries import free_name

# The name that metafor's `escalc` takes for each value.
ESCALC = {"mean1": "m1i", "sd1": "sd1i", "events1": "ai", "n1": "n1i"}
ESCALC |= {"mean2": "m2i", "sd2": "sd2i", "events2": "ci", "n2": "n2i"}
_DECIMAL_COMMA = re.compile(r"\d,\d\d?\b|\b0,\d")
_FIRST, _LAST = ("source", "title"), ("checked", "duplicate_of", "error")


def write_export(out: StrPath, review: Review) -> int:
    """Write a row for each paper, or for each paper and outcome if the form has any, and return their number."""
    rows, outcomes = counted_once(review), [field for field in review.form.fields if field.outcome]
    parts = {part for field in outcomes for part in field.parts}
    values = [name for part, name in ESCALC.items() if part in parts]
    headings = [*_FIRST, *["outcome", "kind", *values, "outcome_checked"] * bool(outcomes)]
    questions: dict[Field, list[str]] = {}
    for field in (field for field in review.form.fields if not field.outcome):
        # Where a number came with a unit or could not be read, its words stand beside it.
        has_words = field.kind == "number" and any(_is_wordy(row.cell(field).value) for row in rows)
        for name in [field.name, *[f"{field.name}_text"] * has_words, f"{field.name}_checked"]:
            headings.append(free_name(name, [*headings, *_LAST], " (answer)"))
            questions.setdefault(field, []).append(headings[-1])
    own = list(dict.fromkeys(name for row in rows for name in row.own))

    def lines() -> Iterator[list[Value]]:
        for row in rows:
            found: dict[str, Value] = {name: getattr(row, name) for name in (*_FIRST, *_LAST[1:])}
            for field, names in questions.items():
                cell = row.cell(field)
                found |= dict.fromkeys(names, cell.value) | {
                    names[0]: _value(field, cell),
                    names[-1]: _is_checked(cell),
                }
            for line in [found | _outcome(row, field) for field in outcomes] or [found]:
                checks = [line[names[-1]] for names in questions.values()]
                line["checked"] = all(checks) and (not outcomes or line["outcome_checked"])
                yield [*map(line.get, [*headings, *_LAST]), *(as_value(row.own.get(name, "")) for name in own)]

    table = list(lines())
    columns = [Column(name, 30 if name in _FIRST else 12) for name in (*headings, *_LAST)]
    write_table(out, with_own(columns, own), table, name="data")
    return len(table)


def counted_once(review: Review) -> list[Row]:
    """Return the rows. Of a paper's copies the most checked has the values, and another only if it was given others."""
    rows, copies = list(review.rows), defaultdict(list)
    for index, row in enumerate(rows):
        copies[row.duplicate_of or row.source].append(index)
    for indexes in copies.values():
        checked = {at: [item for item in review.form.items if _is_checked(rows[at].cell(*item))] for at in indexes}
        first, *others = sorted(indexes, key=lambda at: -len(checked[at]))
        rows[first] = kept = replace(rows[first], duplicate_of=None)
        for at in others:
            differs = any(rows[at].cell(*item).value != kept.cell(*item).value for item in checked[at])
            rows[at] = replace(rows[at], duplicate_of=kept.source, cells=rows[at].cells if differs else {})
    return rows


def is_export(path: Path) -> bool:
    """Whether `write_export` wrote this file."""
    sheet, _ = next(stream_sheets(path, (), (*_FIRST, *_LAST)))
    return {*_FIRST, *_LAST} == sheet.columns.keys() and not any(name.startswith(DATA) for name in sheet.header)


def _is_checked(cell: Cell) -> bool:
    return cell.status in VERDICTS


def _is_wordy(text: str | None) -> bool:
    return text is not None and as_number(text) is None


def _value(field: Field, cell: Cell) -> Value:
    if cell.value is None or field.kind == "number":
        return as_quantity(cell.value or "")[0]
    # In a column of words, "007" is a name and "1,2" may be a list.
    number = None if field.kind == "list" or re.search(r"^0\d|,(?!\d{3})", cell.value) else as_number(cell.value)
    return cell.value if number is None else number


def _outcome(row: Row, field: Field) -> dict[str, Value]:
    """Return an outcome's columns. A value that cannot be what it stands for is refused, since metafor would use it."""
    numbers: dict[str, Number | None] = {}

    def refusal(part: str, cause: str) -> SciReadError:
        text = row.cell(field, part).value
        return SciReadError(f'{row.source}, "{field.name}: {part}": {text!r:.40} {cause}; correct it in the table')

    for part in field.parts:
        cell, is_count = row.cell(field, part), part.startswith(COUNTS)
        number, unit = as_quantity(cell.value or "")
        numbers[part] = number
        if cell.value and (number is None or unit):
            raise refusal(part, "is not one number")
        is_english = cell.support and not any(_DECIMAL_COMMA.search(each.text) for each in cell.support)
        if is_ambiguous(cell.correction, part) and (is_count or not is_english):
            raise refusal(part, "may be thousands or decimals")
        if number is not None and not part.startswith("mean") and (number < 0 or (is_count and number % 1)):
            raise refusal(part, "is not a count" if is_count else "is negative")
    for arm in "12":
        if (size := numbers[f"n{arm}"]) is not None and (numbers.get(f"events{arm}") or 0) > size:
            raise refusal(f"events{arm}", f"is more than the arm's {size}")
    kind, is_checked = field.outcome.kind if field.outcome else None, _is_checked(row.cell(field))
    values: dict[str, Value] = {ESCALC[part]: number for part, number in numbers.items()}
    return values | {"outcome": field.name, "kind": kind, "outcome_checked": is_checked}
