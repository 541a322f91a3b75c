"""A review as a workbook to check in, and as one CSV table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from sciread._version import __version__
from sciread.readers.places import highlight_span, place_of
from sciread.records import Evidence
from sciread.review.extraction.layout import (
    CHECKS_SHEET,
    DATA,
    DATA_SHEET,
    DETAILS,
    ENTRIES,
    NUMBER,
    TABLE_SHEET,
    headings,
    split_packed,
    with_details,
)
from sciread.review.extraction.records import VERDICTS, Cell, Review, Row
from sciread.review.extraction.stored import pack
from sciread.review.extraction.wording import (
    LOOKS,
    confidence_of,
    look_name,
    question_text,
    record,
    remarks,
    status_text,
)
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_file
from sciread.sheets.cells import Cell as Value
from sciread.sheets.columns import Column, Marked, Worksheet
from sciread.sheets.writer import write_table
from sciread.sheets.xlsx_writer import write_workbook
from sciread.text.sentences import split_sentences

_Line = Sequence[Value | Marked]
_LONGEST_QUOTE, _LONGEST_NEAREST, _CANDIDATES = 700, 240, 3
_HOW_TO = (
    f'Rest the pointer on a cell of "{TABLE_SHEET}" to see its quote. Enter verdicts and corrections in the green '
    f'columns of "{CHECKS_SHEET}", which you may sort and filter. Run the same command again to bring them into the '
    "table, or to add papers and questions; your entries are kept."
)
# What a reviewer needs for a verdict fits a laptop's screen, and the rest follows.
_CHECKS_COLUMNS = (
    Column(NUMBER, 5),
    Column("source", 20, wrap=True),
    Column("column", 15, wrap=True),
    Column("answer", 34, wrap=True),
    Column("quote", 58, wrap=True),
    Column("page", 6),
    Column("verdict", 11, edit=True, choices=VERDICTS),
    Column("correction", 26, wrap=True, edit=True),
    Column("status", 13, wrap=True),
    Column("confidence", 8),
    Column("section", 22, wrap=True),
    Column("comment", 24, wrap=True, edit=True),
    Column("other candidates", 80, wrap=True),
    Column("model", 22),
)


def write_xlsx(out: StrPath, review: Review) -> None:
    names = headings(review.form)
    questions = [Column(names[f.name], 34, wrap=True, note=question_text(f)) for f in review.form.fields]
    paper = [Column(NUMBER, 5), Column("source", 22, wrap=True), Column("title", 36, wrap=True)]
    stored = ([row.source, *split_packed(pack(row, review))] for row in review.rows)
    sheets = [
        Worksheet(
            TABLE_SHEET, [*paper, *questions, Column("remarks", 50, wrap=True)], _table(review), frozen_columns=2
        ),
        Worksheet(CHECKS_SHEET, _CHECKS_COLUMNS, _checks(review, names), frozen_columns=3),
        Worksheet("About", [Column("item", 26, wrap=True), Column("value", 100, wrap=True)], _about(review)),
        Worksheet(DATA_SHEET, ["source", DATA], stored, hidden=True),
    ]
    with whole_file(out) as draft:
        write_workbook(draft, sheets)


def _marked(text: str, look: str, comment: str = "") -> Marked:
    return Marked(text, LOOKS[look].fill, LOOKS[look].ink, LOOKS[look].italic, comment)


def _table(review: Review) -> Iterator[_Line]:
    for number, row in enumerate(review.rows, 1):
        said = "\n".join(remarks(row))
        title = Marked(row.title, comment=said)
        if row.error or row.duplicate_of:  # the remarks themselves are out of sight, at the row's end
            text = "\n".join(filter(None, [remarks(row)[0], row.title]))
            title = replace(_marked(text, "unread" if row.error else "unsure"), italic=True)
        cells = [_marked(row.shown(f.name), look_name(row, f.name), _hover(row, f.name)) for f in review.form.fields]
        yield [number, row.source, title, *cells, said]


def _hover(row: Row, name: str) -> str:
    cell = row.cells.get(name)
    if cell is None:
        return ""
    status = status_text(row, name).capitalize()
    if cell.said not in ("", cell.shown):
        status += f". The reader said: {cell.said}"
    elif cell.confidence is not None:
        status += f", confidence {confidence_of(cell):.0%}"
    evidence = cell.support if cell.answerable or cell.support is not cell.evidence else []
    quotes = dict.fromkeys(f"“{_quote(each)}”\n({place_of(each) or 'Body'})" for each in evidence)
    return "\n\n".join([status, *quotes])


def _checks(review: Review, names: dict[str, str]) -> Iterator[_Line]:
    for number, row in enumerate(review.rows, 1):
        for name, heading in names.items():
            cell, look = row.cells.get(name, Cell.blank()), look_name(row, name)
            values: dict[str, Value | Marked] = dict(zip((*DETAILS, *ENTRIES), _details(row, name), strict=True))
            values |= {
                NUMBER: number,
                "source": row.source,
                "column": heading,
                "answer": _marked(cell.said or row.shown(name), look),
                "status": _marked(status_text(row, name), look),
                "other candidates": "\n".join(f"• {other.text}" for other in cell.alternatives[:_CANDIDATES]),
                "model": cell.model,
            }
            yield [values[column.name] for column in _CHECKS_COLUMNS]


def _details(row: Row, name: str) -> list[Value]:
    """Return the values of DETAILS and ENTRIES. A refusal's nearest passage is named as such, for it is no quote."""
    cell = row.cells.get(name, Cell.blank())
    evidence = cell.evidence if cell.answerable else cell.evidence[:1]
    places = list(dict.fromkeys((_quote(each), each.section, each.page) for each in evidence))
    quote = "\n\n".join(text for text, _, _ in places)
    if quote and not cell.answerable:
        quote = f"Nearest passage: {shorten(quote, _LONGEST_NEAREST, placeholder=' …')}"
    if cell.unsupported is not None:
        quote = f"Unsupported reply, not a finding: {cell.unsupported}\n\n{quote}".strip()
    sections = "; ".join(dict.fromkeys(section for _, section, _ in places if section))
    pages = list(dict.fromkeys(page for _, _, page in places if page))
    page = pages[0] if len(pages) == 1 else "; ".join(map(str, pages))
    entries = [cell.verdict, cell.correction, cell.comment]
    return [status_text(row, name), confidence_of(cell), quote, sections, page, *entries]


def _quote(evidence: Evidence) -> str:
    """Return the whole sentences that hold the highlight, or a table's row, which has its headings in it."""
    text, (start, end) = evidence.text, highlight_span(evidence) or (0, 1)
    if evidence.table is not None:
        return text
    first, last, at = start, end, 0
    for sentence in split_sentences(text):
        if (found := text.find(sentence, at)) >= 0:
            at = found + len(sentence)
            if found < end and at > start:
                first, last = min(first, found), max(last, at)
    room = max(_LONGEST_QUOTE - (end - start), 0) // 2
    before = "" if start - first <= room else "… "
    after = "" if last - end <= room else " …"
    return before + text[max(first, start - room) : min(last, end + room)] + after


def _about(review: Review) -> Iterator[_Line]:
    yield from ([name, value] for name, value in record(review))
    yield ["how to check", _HOW_TO]
    yield []
    yield from ((_marked(look.example, name), look.meaning) for name, look in LOOKS.items())
    yield []
    yield from ([field.name, question_text(field)] for field in review.form.fields)


def write_csv(out: StrPath, review: Review) -> None:
    names = headings(review.form)
    stored = [split_packed(pack(row, review)) for row in review.rows]
    width = max(map(len, stored), default=1)
    columns = ["source", "title", "error", "duplicate_of", "warnings"]
    columns += [column for heading in names.values() for column in with_details(heading)]
    columns += ["model", "form", "sciread", *(f"{DATA} {number + 1}" for number in range(width))]
    lines = (
        [
            *(row.source, row.title, row.error, row.duplicate_of, "\n".join(row.warnings)),
            *(value for name in names for value in (row.shown(name), *_details(row, name))),
            *(review.model, review.form.name, __version__, *pieces, *[""] * (width - len(pieces))),
        ]
        for row, pieces in zip(review.rows, stored, strict=True)
    )
    write_table(out, columns, lines)
