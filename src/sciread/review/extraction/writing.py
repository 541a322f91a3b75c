"""A table as a workbook to check in, as one CSV table, as JSON Lines, or as a page that needs no other file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from sciread._version import __version__
from sciread.readers.evidence_html import STYLE, passages_html
from sciread.review.extraction import layout, wording
from sciread.review.extraction.layout import CHECKS, CONFLICTS, DATA, NUMBER, TABLE, split_packed
from sciread.review.extraction.records import Item, Review, Row
from sciread.review.extraction.stored import pack, to_json
from sciread.review.extraction.wording import LOOKS, look_name, question_text
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_file
from sciread.sheets import Column, Marked, Value, Worksheet, write_table
from sciread.sheets.cells import as_value
from sciread.sheets.columns import with_own

_Line = Sequence[Value | Marked]
_HOW_TO = (
    f'Rest the pointer on a cell of "{TABLE}" to see its quote. Enter verdicts and corrections in the green '
    f'columns of "{CHECKS}", which you may sort and filter. Run the same command again to bring them into the '
    "table, or to add papers and questions; your entries are kept."
)


def write_review(out: StrPath, review: Review, extra: Sequence[Worksheet] = ()) -> None:
    """Write the file whole or not at all, with `extra` sheets in a workbook. `open_review` gets everything back."""
    suffix = layout.review_suffix(out)
    if suffix == ".xlsx":
        _Sheets(review).write_xlsx(out, extra)
    elif suffix == ".csv":
        _Sheets(review).write_csv(out)
    else:
        with whole_file(out) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
            stream.writelines(_page(review) if suffix == ".html" else (to_json(r, review) + "\n" for r in review.rows))


def _page(review: Review) -> Iterator[str]:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    helpers = {"wording": wording, "passages_html": passages_html, "evidence_style": STYLE, "pack": pack}
    return template.generate(review=review, attribute=layout.PAGE_ATTRIBUTE, **helpers)


class _Sheets:
    def __init__(self, review: Review) -> None:
        self._review, self._names = review, layout.headings(review.form)
        self._own: dict[str, str] = {}
        self._own_beside_cells: dict[str, str] = {}
        self._disputed: set[Item] = set()
        for row in review.rows:
            self._own |= row.own
            for item in self._names:
                self._own_beside_cells |= row.cell(*item).own
                self._disputed |= {item} if row.cell(*item).is_disputed else set()

    def write_xlsx(self, out: StrPath, extra: Sequence[Worksheet]) -> None:
        review = self._review
        paper = [Column(NUMBER, 5), Column("source", 22, wrap=True), Column("title", 36, wrap=True)]
        items = [
            Column(name, 12 if item.part else 34, wrap=True, note=question_text(item.field))
            for item, name in self._names.items()
        ]
        table = with_own([*paper, *items, Column("remarks", 50, wrap=True)], self._own)
        checks = with_own(layout.CHECKS_COLUMNS, self._own_beside_cells)
        conflicts = [Worksheet(CONFLICTS, layout.CONFLICTS_COLUMNS, self._lines(CONFLICTS), frozen_columns=3)]
        stored = ([row.source, *split_packed(pack(row, review))] for row in review.rows)
        others = [
            *conflicts * bool(self._disputed),
            Worksheet(CHECKS, checks, self._lines(CHECKS), frozen_columns=3),
            *extra,
            Worksheet("About", [Column("item", 26, wrap=True), Column("value", 100, wrap=True)], _about(review)),
            Worksheet(DATA, ["source", DATA], stored, hidden=True),
        ]
        write_table(out, table, self._table(), name=TABLE, frozen_columns=2, extra=others)

    def _table(self) -> Iterator[_Line]:
        for number, row in enumerate(self._review.rows, 1):
            said = "\n".join(wording.remarks(row))
            title = Marked(row.title, comment=said)
            if row.error or row.duplicate_of:
                title = replace(_marked(wording.flagged_title(row), "unread" if row.error else "unsure"), italic=True)
            cells = [
                _marked(row.shown(field.name, part), look_name(row, field.name, part), _hover(row, Item(field, part)))
                for field, part in self._names
            ]
            yield [number, row.source, title, *cells, said, *_values(row.own, self._own)]

    def _lines(self, sheet: str) -> Iterator[_Line]:
        """Yield a line for each item, or for each that two reviewers disputed."""
        columns = layout.CHECKS_COLUMNS if sheet == CHECKS else layout.CONFLICTS_COLUMNS
        for number, row in enumerate(self._review.rows, 1):
            for item, heading in self._names.items():
                if sheet == CHECKS or row.cell(*item).is_disputed:
                    found, look = wording.details(row, item), look_name(row, item.field.name, item.part)
                    marked = {name: _marked(str(found[name]), look) for name in ("answer", "status")}
                    values: dict[str, Value | Marked] = (
                        found | marked | {NUMBER: number, "source": row.source, "title": row.title}
                    )
                    own = _values(row.cell(*item).own, self._own_beside_cells) if sheet == CHECKS else []
                    yield [*(values.get(column.name, heading) for column in columns), *own]

    def write_csv(self, out: StrPath) -> None:
        review = self._review
        parts = {item: layout.DETAILS + layout.CONFLICT_DETAILS * (item in self._disputed) for item in self._names}
        stored = [split_packed(pack(row, review)) for row in review.rows]
        data = [f"{DATA} {number + 1}" for number in range(max(map(len, stored), default=1))]
        items = [heading for item, name in self._names.items() for heading in layout.with_details(name, parts[item])]
        ours = [*layout.LEADING, *items, *layout.TRAILING]
        own = with_own([*ours, *data], self._own)[len(ours) + len(data) :]

        def line(row: Row, pieces: list[str]) -> Iterator[Value]:
            yield from (row.source, row.title, row.error, row.duplicate_of, "\n".join(row.warnings))
            for item in self._names:
                yield from map(wording.details(row, item).get, ("shown", *parts[item]))
            yield from (review.model, review.form.name, __version__, *_values(row.own, self._own), *pieces)
            yield from [""] * (len(data) - len(pieces))

        write_table(out, [*ours, *own, *data], map(list, map(line, review.rows, stored)))


def _values(own: Mapping[str, str], names: Mapping[str, str]) -> list[Value]:
    return [as_value(own.get(name, "")) for name in names]


def _marked(text: str, look: str, comment: str = "") -> Marked:
    return Marked(text, LOOKS[look].fill, LOOKS[look].ink, LOOKS[look].italic, comment)


def _hover(row: Row, item: Item) -> str:
    cell, whole = row.cell(*item), row.cell(item.field)
    if not cell.shown:
        return ""
    status = wording.status_text(row, item.field.name, item.part).capitalize()
    if cell.said not in ("", cell.shown):
        status += f". The reader said: {cell.said}"
    elif (confidence := wording.confidence_of(cell)) is not None:
        status += f", confidence {confidence:.0%}"
    quotes = wording.placed_quotes(cell.support if wording.is_quoted(cell) else [])
    return "\n\n".join(filter(None, [status, quotes, *cell.notes, *(whole.notes if item.part else ())]))


def _about(review: Review) -> Iterator[_Line]:
    yield from wording.record(review)
    yield ["how to check", _HOW_TO]
    yield []
    yield from ((_marked(look.example, name), look.meaning) for name, look in LOOKS.items())
    yield []
    yield from ([field.name, question_text(field)] for field in review.form.fields)
