"""What a reviewer entered in a table's sheets, which they may have sorted, rearranged and saved in another program.

Each line is tied to a stored row by what it shows of the paper, and then read only for what differs from that row.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sciread import sheets
from sciread.review.extraction import layout
from sciread.review.extraction.cells import Cell
from sciread.review.extraction.layout import CHECKS, ENTRIES, NUMBER, SIDES, TABLE
from sciread.review.extraction.records import Item, Review, Row
from sciread.review.extraction.values import REJECTED, comparable, is_ambiguous
from sciread.review.extraction.wording import flagged_title, quote_of, remarks, typed_cells
from sciread.sheets.entries import Line, is_resaved, is_same, lines_of, plain, visible

log = logging.getLogger(__name__)

# A line has an item's answer as the table shows it, or as the reader gave it.
_ANSWERS = ("shown", "answer")
_TYPED = (*ENTRIES, "resolution", *_ANSWERS)
# For each item on a line, the heading of each of its details.
_Details = dict[Item, dict[str, str]]


class Entries:
    """The lines of a table's sheets, by the stored row that each is about. A CSV file `is_flat`: it has one sheet."""

    def __init__(self, stored: Review, is_flat: bool) -> None:
        self.is_flat, self._stored, self._names = is_flat, stored, layout.headings(stored.form)
        self._same = is_resaved if is_flat else is_same
        self._lines: defaultdict[int, list[tuple[str, Line, _Details]]] = defaultdict(list)
        self._holders: defaultdict[tuple[object, str], set[int]] = defaultdict(set)
        self._typed_over: defaultdict[tuple[str, Item], list[tuple[Line, str, str]]] = defaultdict(list)
        for index, row in enumerate(stored.rows):
            marks: list[tuple[object, str]] = [
                ("source", row.source),
                ("title", row.title),
                ("title", flagged_title(row)),
            ]
            for item in self._names:
                cell, texts = row.cell(*item), typed_cells(row, item)
                quotes = {quote_of(cell), quote_of(cell.uncheck())} if cell.is_judged else {quote_of(cell)}
                marks += [((item, "quote"), quote) for quote in quotes] + [((item, a), texts[a]) for a in _ANSWERS]
            for mark, text in marks:
                for spelling in _spellings(text):
                    self._holders[mark, spelling].add(index)

    def add(self, role: str, sheet: sheets.Sheet, rows: Iterable[sheets.Row]) -> None:
        """Take the lines of the sheet that is TABLE, CHECKS or CONFLICTS."""
        by_heading = {plain(heading): item for item, heading in self._names.items()}
        parts = (*_TYPED, "quote") if self.is_flat else ()
        details = {item: {"shown": name} | {p: f"{name}: {p}" for p in parts if p not in _ANSWERS}
                   for item, name in self._names.items()}  # fmt: skip
        for number, line in enumerate(lines_of(sheet, rows, *self._headings(role, sheet))):
            if role != TABLE:
                item = by_heading.get(plain(line["column"]))
                details = {item: {part: part for part in (*_TYPED, "quote")}} if item else {}
            is_filled = any(line[names[p]] for names in details.values() for p in _TYPED if p in names)
            if not details and any(line[part] for part in (*ENTRIES, "resolution")):
                raise line.row.error(f"the form has no column {line['column']!r:.80}")
            index = self._paper_of(line, details, str(number + 1) if self.is_flat else line[NUMBER])
            if index is not None and details:
                self._lines[index].append((role, line, details))
            elif is_filled or any(line.own_texts.values()):
                cause = f"{line['source']!r:.80} and the rest of its row do not show one paper of this table"
                raise line.row.error(
                    f"{cause}; undo a sort of only some columns, or move the row to a sheet of your own"
                )

    def _headings(self, role: str, sheet: sheets.Sheet) -> tuple[list[str], list[str]]:
        """Return the headings that the sheet was written with, and those whose renaming would hide entries."""
        names = list(self._names.values())
        if role != TABLE:
            columns = layout.CHECKS_COLUMNS if role == CHECKS else layout.CONFLICTS_COLUMNS
            needed = ["verdict", "correction"] if role == CHECKS else ["resolution"]
            return [column.name for column in columns], ["column", *needed]
        if not self.is_flat:
            return [NUMBER, "source", "title", "remarks", *names], names
        data = [name for name in sheet.header if plain(name).startswith(layout.DATA)]
        written = [*layout.LEADING, *layout.TRAILING, *data, *(h for name in names for h in layout.with_details(name))]
        return written, [heading for name in names for heading in layout.with_details(name, ENTRIES[:2])]

    def _paper_of(self, line: Line, details: _Details, number: str) -> int | None:
        """Return the one row on which the line's source, title and quotes agree, as far as they are as we wrote them.

        Answers may have been typed over and numbers changed, so they only decide among rows that are still in doubt.
        """

        def holders(marks: Iterable[tuple[object, str]]) -> list[set[int]]:
            each = ((self._holders.get((mark, text)) for text in _spellings(line[heading])) for mark, heading in marks)
            return [found for spellings in each if (found := next(filter(None, spellings), None))]

        def marked(*parts: str) -> list[tuple[object, str]]:
            return [((item, part), names[part]) for item, names in details.items() for part in parts if part in names]

        sure = holders([("source", "source"), ("title", "title"), *marked("quote")])
        found = set.intersection(*sorted(sure, key=len)) if sure else None
        if found is None or len(found) > 1:
            answers = holders(marked(*_ANSWERS))
            found = set.intersection(*answers, *sure) or found if answers else found
        if found and len(found) > 1 and holders([("source", "source")]):
            found = {index for index in found if str(index + 1) == number}
        return next(iter(found)) if found and len(found) == 1 else None

    def applied(self) -> Iterator[Row]:
        """Yield the rows with the entries in them. A row that was deleted from TABLE stays only if it has some."""
        listed = {index for index, lines in self._lines.items() if any(role == TABLE for role, _, _ in lines)}
        for index, row in enumerate(self._stored.rows):
            changes: defaultdict[Item, dict[str, str]] = defaultdict(dict)
            owners: dict[Item | None, dict[str, str]] = {}
            for role, line, details in self._lines[index]:
                for item, names in details.items():
                    self._note_changes(line, names, row, item, changes[item])
                own = owners.setdefault(None if role == TABLE else next(iter(details)), {})
                for name, text in line.own_texts.items():
                    _put(own, name, text, line) if text else own.setdefault(name, "")
            row.own = owners.get(None, row.own) | self._retyped(row, index)
            for item in changes:
                cell = row.cell(*item)
                own = {name: text for name, text in owners.get(item, cell.own).items() if text}
                row.put(item.field, replace(_edited(cell, changes[item]), own=own), item.part)
            if index in listed or not listed:
                yield row
            elif row.has_entries:
                log.warning('%s was deleted from "%s", but stays for what was entered about it', row.source, TABLE)
                yield row
        for (part, item), changed in self._typed_over.items():
            self._refuse_if_shifted(part, item, changed)

    def _note_changes(self, line: Line, names: dict[str, str], row: Row, item: Item, changes: dict[str, str]) -> None:
        for part, written in typed_cells(row, item).items():
            same = is_same if is_ambiguous(written, item.part) else self._same  # or it could never be mended
            if names.get(part) in line.ours and not same(text := line[names[part]], written):
                if part in _ANSWERS:
                    self._typed_over[part, item].append((line, written, text))
                if text or part != "answer":  # a line added by hand need not repeat the answer
                    _put(changes, part, text, line)

    def _retyped(self, row: Row, index: int) -> dict[str, str]:
        """Return a name, title or remark that the reviewer gave the paper, as a column of their own."""
        ours = {"source": [row.source], "title": [row.title, flagged_title(row)], "remarks": ["\n".join(remarks(row))]}
        return {
            f"{name} as typed": line[name]
            for _, line, _ in self._lines[index]
            for name, written in ours.items()
            if line[name] and not any(self._same(line[name], text) for text in written)
        }

    def _refuse_if_shifted(self, part: str, item: Item, changed: list[tuple[Line, str, str]]) -> None:
        """Answers that changed places were sorted or shifted alone. A common one, such as "Yes", shows that less."""
        typed = Counter(text for _, _, text in changed)
        moved = [(line, written, text) for line, written, text in changed if written and typed[written]]
        weight = sum(1 / len(self._holders[(item, part), _spellings(written)[0]]) for _, written, _ in moved)
        if weight > 0.5 and (len(moved) > 1 or not moved[0][2]):
            cause = f"the answers under {self._names[item]!r} have changed places, as if sorted without their papers"
            raise moved[0][0].row.error(f"{cause}; undo that, and enter corrections in the column for them")


def _spellings(text: str) -> list[str]:
    """Return the text without spacing, and what is left of it in any code page."""
    return list(filter(None, [shown := visible(text), re.sub(r"[^0-9A-Za-z]+", "", shown)]))


def _put(entries: dict[str, str], name: str, text: str, line: Line) -> None:
    if text and entries.get(name) not in (None, "", text):
        raise line.row.error(f"an earlier row for the same paper has another {name}; keep one")
    entries[name] = text or entries.get(name, "")


def _edited(written: Cell, changes: dict[str, str]) -> Cell:
    """Text that replaced an answer is its correction, and an answer that was deleted is rejected."""
    resolved = _resolved(written, changes["resolution"]) if "resolution" in changes else written
    entered = {part: changes[part] for part in ENTRIES if part in changes}
    cell, unused = replace(resolved, **entered), []  # type: ignore[arg-type]
    if written.verdict == "corrected" and plain(cell.verdict) == REJECTED and cell.correction == written.correction:
        cell, unused = cell.reject(), [f"Rejected correction: {cell.correction}"] * bool(cell.correction)
    for text in (changes[part] for part in _ANSWERS if part in changes):
        if plain(text) in ("", REJECTED):
            cell = cell.reject() if written.shown and replace(cell, comment=written.comment) == written else cell
        elif cell.correction in ("", written.correction, text):
            cell = replace(cell, verdict=entered.get("verdict") or "corrected", correction=text)
        else:
            unused.append(f"Also typed over the answer: {text}")
    if changes.get("resolution") and cell.shown != resolved.shown:
        unused.append(f"Also typed as the resolution: {changes['resolution']}")
    return replace(cell, comment=" ".join([cell.comment, *unused]).strip()) if unused else cell


def _resolved(cell: Cell, text: str) -> Cell:
    """A resolution is one of the two values, "first" or "second", a reviewer's name, or another value."""
    words = {plain(name): name for name in cell.opinions} | dict(zip(SIDES, cell.opinions, strict=False))
    words |= {comparable(each.text): name for name, each in cell.opinions.items() if each.answerable}
    if reviewer := words.get(comparable(text)) or words.get(plain(text)):
        return cell.resolve(reviewer)
    return cell.uncheck() if not text else cell.reject() if plain(text) == REJECTED else cell.correct(text)
