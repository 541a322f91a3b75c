"""Labelled abstracts as the user's own table, with a column for each move and, in a workbook, for screening."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, count, islice

from sciread.citations.exports import DETAILS
from sciread.citations.exports.columns import abstract_columns, field_positions
from sciread.citations.exports.fields import year_in
from sciread.errors import SciReadError
from sciread.records import MOVES
from sciread.review.screening.carrying import COLUMNS_HEADING, COLUMNS_SHEET
from sciread.review.screening.decisions import DECISIONS, decision_in
from sciread.review.screening.result import Labelled, Run
from sciread.review.screening.screened import our_columns, without_our_columns
from sciread.sheets import Column, Value, Worksheet, cell_text, column_key
from sciread.sheets.cells import MAX_COLUMNS, whole_number
from sciread.sheets.columns import with_own
from sciread.text.move_colours import move_colour
from sciread.text.move_notes import NOTE

# A column's name without its case, and how many of that name stand before it.
_Key = tuple[str, int]
# One of the inputs' columns, or one of ours with the way to its value.
_Slot = _Key | tuple[Column, Callable[[Labelled], Value]]
# Of a citation's columns these come before the moves, so that the moves are on the first screen.
_LEADING = ("id", "pmid", "year", "title")
# Databases name these differently, so a table of several exports gets them under one name too.
_SHARED = ("year", "title", "pmid", "doi", *DETAILS, "abstract")
_DECISION = Column("decision", 11, edit=True, choices=tuple(DECISIONS))
_REASON = Column("reason", 18, wrap=True, edit=True)
# Without "included", ASReview takes one of these for the decision, and fails on any word in it.
_ASREVIEW_LABELS = ("asreview_label", "label", "include", "final_included", "label_included", "included_label")
_MOVE_WIDTH, _ABSTRACT_WIDTH, _WIDEST = 60, 180, 40
_SAMPLED_ROWS = 100


def move_table(
    results: Iterable[Labelled], run: Run, is_workbook: bool = False
) -> tuple[list[Column], Iterator[list[Value]]]:
    """The columns of all the exports with those that we add, and the rows."""
    names, headers, tables = _all_columns(run)
    has_titles = any("title" in field_positions(header) for header in headers)
    is_mixed = tables > 1 and len(headers) > 1 and has_titles
    # ASReview knows a title and an abstract by these names only.
    wanted = _SHARED if is_mixed else ("title", "abstract") * (has_titles and not is_workbook)
    shared = {(name, 0): name for name in wanted}
    slots = _layout(run, names, [key for key in shared if key not in names], tables, is_workbook, is_mixed)
    names = shared | names

    def row(result: Labelled) -> list[Value]:
        record, typed = result.record, result.entries
        cells = {key: record.cell(name) for key, name in shared.items()}
        cells.update(zip(_keys(record.columns), record.values, strict=False))
        cells |= {key: value for name, value in typed.items() if cells.get(key := (name.casefold(), 0)) in (None, "")}
        if not is_workbook and whole_number(year := cell_text(cells.get(("year", 0)))) is None:
            cells["year", 0] = year_in(year)  # ASReview fails on "in press"
        ours = (slot[1](result) if callable(slot[1]) else cells.get(slot) for slot in slots)
        unnamed = (value for value in record.values[len(record.columns) :] if value not in typed.values())
        return [*ours, *map(typed.get, run.own or ()), *unnamed]

    rows = map(row, results)
    sample = list(islice(rows, _SAMPLED_ROWS))
    columns = [
        slot[0] if isinstance(slot[0], Column) else _fitted(names[slot], [cells[index] for cells in sample])
        for index, slot in enumerate(slots)
    ]
    return with_own(columns, run.own or ()), chain(sample, rows)


def other_sheets(run: Run) -> list[Worksheet]:
    """A workbook's sheets after the first: the numbers for a PRISMA diagram, and what the moves came from."""
    about = [("moves by", run.labeller), *(("input", export.name) for export in run.exports)]
    return [
        *prisma_sheets(run.stages),
        Worksheet("about", [Column("about"), Column("this workbook", 60)], about),
        Worksheet(COLUMNS_SHEET, [COLUMNS_HEADING], [[name] for name in sorted(run.from_exports)], hidden=True),
    ]


def prisma_sheets(stages: Sequence[tuple[str, int]]) -> list[Worksheet]:
    """The sheet with the numbers for a PRISMA diagram, if there are any."""
    return [Worksheet("PRISMA", [Column("stage", 50), Column("records")], stages)] if stages else []


def column_for(name: str) -> Column:
    """The look of a column of a screened sheet, from its name alone."""
    if name in (*MOVES, NOTE):
        return Column(name, _MOVE_WIDTH, wrap=True, colour=move_colour(name))
    width = _ABSTRACT_WIDTH if abstract_columns((name,)) else _WIDEST if "title" in field_positions((name,)) else 0
    return {"decision": _DECISION, "reason": _REASON}.get(name, Column(name, width or 14, wrap=bool(width)))


def _layout(
    run: Run, names: dict[_Key, str], lacking: list[_Key], tables: int, is_workbook: bool, is_mixed: bool
) -> list[_Slot]:
    """The columns in order. Programs may count a CSV's columns, so there ours go after those of the inputs."""

    def added(*slots: tuple[Column, Callable[[Labelled], Value]]) -> list[_Slot]:
        # Many tables have a "Note" or a "Source" of their own, which is no reason to rename the moves.
        prefix = _free_prefix([column.name for column, _ in slots], names.values())
        return [(replace(column, name=prefix + column.name), value) for column, value in slots]

    def move(name: str) -> tuple[Column, Callable[[Labelled], Value]]:
        return Column(name, _MOVE_WIDTH, wrap=True, colour=move_colour(name)), partial(Labelled.move_text, move=name)

    moves = [*added(*(move(name) for name in run.moves if name != NOTE)), *added(move(NOTE))]
    has_sources = tables > 1 or any(
        our_columns(header, tuple(run.moves)) for e in run.exports for header in e.headers()
    )
    source = added((Column("source", 20, wrap=True), lambda result: result.record.source)) * has_sources
    number = added((Column("number", 8), lambda result: result.number)) * run.flags_duplicates
    flags = run.flags_duplicates * added(
        # ASReview cannot open a CSV file with a column called "duplicate_of".
        (Column("duplicate_of" if is_workbook else "duplicate of"), lambda r: getattr(r.duplicate, "of", None)),
        (Column("duplicate_by"), lambda result: getattr(result.duplicate, "by", None)),
    )
    possible = bool(run.counts and run.counts.possible) * added(
        (Column("possible_copy_of"), lambda result: getattr(result.possible_copy, "of", None)),
        (Column("possible_copy_by", 24, wrap=True), lambda result: getattr(result.possible_copy, "by", None)),
    )
    decision = [
        *added((_DECISION, lambda result: result.entries.get("decision"))),
        *added((_REASON, lambda result: result.entries.get("reason"))),
    ] * (is_workbook or run.own is not None)
    if not is_workbook and (decision or any(name in _ASREVIEW_LABELS for name, _ in names)):
        decision += added((Column("included"), _included))
    shown, flags = [*flags[:1], *possible[:1]], [*flags, *possible]
    further = [slot for slot in flags if slot not in shown]
    own = any(export.is_table for export in run.exports)
    leading = list(names) if own else [key for key in names if key[0] in _LEADING]
    if is_workbook and is_mixed:
        leading, shared = [("year", 0), ("title", 0)], [(name, 0) for name in _SHARED[2:]]
        rest = [key for key in names if key not in leading and key not in shared]
        return [*number, *leading, *shown, *decision, *moves, *source, *further, *shared, *rest]
    rest = [key for key in names if key not in leading]
    if is_workbook and not own:
        return [*number, *leading, *shown, *decision, *moves, *rest, *source, *further]
    # Behind the byte-order mark that Excel needs, ASReview misses the first column's name. It knows another for these.
    first = leading[0][0] if leading and not is_workbook else ""
    alias = {"title": "primary_title", "abstract": "notes_abstract"}.get(first)
    again = (
        added((Column(alias), lambda result: result.record.text(first))) if alias and (alias, 0) not in names else []
    )
    return [*leading, *moves, *rest, *source, *lacking, *again, *number, *flags, *decision]


def _included(result: Labelled) -> int | None:
    """The decision as ASReview reads it."""
    cells = zip(result.record.columns, result.record.values, strict=False)
    label = next((value for name, value in cells if name.casefold() in _ASREVIEW_LABELS), None)
    return {"include": 1, "exclude": 0}.get(result.decision or decision_in({"decision": label}))


@lru_cache(maxsize=64)
def _keys(header: tuple[str, ...]) -> list[_Key]:
    seen: Counter[str] = Counter()
    keys = []
    for name in map(str.casefold, header):
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys


def _all_columns(run: Run) -> tuple[dict[_Key, str], set[tuple[str, ...]], int]:
    """Every column in order of appearance, the different headers that tables start with, and the number of tables."""
    names: dict[_Key, str] = {}
    headers = []
    for export in run.exports:
        for number, header in enumerate(without_our_columns(each, run.moves) for each in export.headers()):
            if number == 0 or export.has_worksheets:
                headers.append(header)
            for key, name in zip(_keys(header), header, strict=True):
                names.setdefault(key, name)
            if len(names) > MAX_COLUMNS:
                raise SciReadError(f"the inputs have over {MAX_COLUMNS:,} different columns; write .jsonl instead")
    return names, set(headers), len(headers)


def _free_prefix(wanted: Sequence[str], taken: Iterable[str]) -> str:
    """What must go before these names if any is taken: a reviewer's table may well have its own "Methods"."""
    used = set(map(column_key, taken))
    prefixes = chain(["", "move_"], (f"move{number}_" for number in count(2)))
    return next(prefix for prefix in prefixes if used.isdisjoint(column_key(prefix + name) for name in wanted))


def _fitted(name: str, sample: list[Value]) -> Column:
    """Long lists of authors or references do not wrap, or they would set the height of every row."""
    longest = max((len(cell_text(value)) for value in sample), default=0)
    if longest > 500 and abstract_columns((name,)):  # in a narrow column, it would be taller than its moves
        return Column(name, _ABSTRACT_WIDTH, wrap=True)
    return Column(
        name, min(longest + 2, _WIDEST), wrap=0 < longest <= 4 * _WIDEST or "title" in field_positions((name,))
    )
