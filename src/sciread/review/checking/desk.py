"""A reviewer at a table: moving between its cells, and giving verdicts. Each `do_` method is one of their actions."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path

from sciread.errors import SciReadError
from sciread.readers.locating import locate
from sciread.records import Answer, Evidence
from sciread.review.checking.filling import Filling
from sciread.review.checking.pages import Pages, Words
from sciread.review.checking.table import OpenTable, Place
from sciread.review.extraction import NOT_REPORTED, Cell, Row
from sciread.review.extraction.cells import CONFLICT
from sciread.review.extraction.values import as_number, comparable
from sciread.runtime.keys import key_of

MAX_CORRECTION, MAX_QUERY = 5_000, 200


@dataclass
class View:
    """Where one window on the table stands.

    `key` names the answer that it shows, so that a verdict can reach no other. `part` is an outcome's chosen value,
    and `page` the paper's page, or 0 for that of the evidence. `down` is true while working down a column, whose
    cells `model` answers again.
    """

    place: Place = (-1, -1)
    key: str = ""
    part: str = ""
    page: int = 0
    query: str = ""
    down: bool = False
    model: str = "default"


@dataclass
class Desk:
    """`drafts` are corrections that were typed and not sent, and `past` has what each cell was before each verdict."""

    table: OpenTable = field(default_factory=OpenTable)
    filling: Filling = field(default_factory=Filling)
    drafts: dict[str, str] = field(default_factory=dict)
    past: dict[tuple[str, str], list[Cell]] = field(default_factory=dict)
    unsaved: bool = False

    def do_select(self, view: View, row: int, column: int) -> None:
        """Open a cell. Of an outcome, the first value in conflict is chosen, or else the first."""
        view.place, view.page, view.query, view.part = (row, column), 0, "", ""
        if self.table.has(view.place) and (parts := self.cell(view).parts):
            view.part = max(parts, key=lambda name: parts[name].status == CONFLICT)

    def do_step(self, view: View, down: int = 0, right: int = 0) -> None:
        """Open a neighbouring cell."""
        place = (view.place[0] + down, view.place[1] + right) if self.table.has(view.place) else (0, 0)
        if self.table.has(place):
            self.do_select(view, *place)

    def do_next(self, view: View) -> None:
        """Open the next cell that wants checking."""
        for place in self.to_check(view)[:1]:
            self.do_select(view, *place)

    def do_down(self, view: View) -> None:
        """Start or stop working down the open cell's column."""
        view.down = not view.down and self.table.has(view.place)
        self._teach(view)

    def do_part(self, view: View, part: str = "") -> None:
        """Choose one of an outcome's values, by default the next."""
        if self.table.has(view.place) and (names := list(self.cell(view).parts)):
            view.part, view.page = part if part in names else dict(pairwise(names)).get(view.part, names[0]), 0

    def do_search(self, view: View, text: str) -> None:
        """Search the open cell's paper, or with no text stop searching."""
        view.query = text.strip()[:MAX_QUERY]

    def do_turn(self, view: View, by: int = 0, to: int = 0) -> None:
        """Turn the paper's pages."""
        if pages := self.pages(view):
            view.page, view.query = max(1, min(pages.last, to or self.page(view, pages) + by)), ""

    def do_verdict(self, view: View, verdict: str) -> None:
        """Accept or reject the answer, or with "none" say that the paper reports none."""
        cell = self._seen(view)
        if verdict == "none":
            self._put(view, cell.accept() if cell.status == NOT_REPORTED else cell.correct(NOT_REPORTED))
        elif cell.text:
            self._put(view, cell.accept() if verdict == "accept" else cell.reject())

    def do_undo(self, view: View) -> None:
        """Give the cell back what it had before its last verdict."""
        cell, past = self._seen(view), self.past.get(self._name(view))
        self._put(view, past.pop() if past else cell.uncheck(), is_undo=True)

    def do_take(self, view: View, number: int) -> None:
        """Take a search's hit, or else a reviewer's value or another candidate. They count from 1."""
        self._seen(view)
        if view.query and (pages := self.pages(view)):
            for _, hit in pages.search(view.query)[number - 1 : number]:
                self._correct(view, hit.highlight, [hit])
        else:
            for name, other in self.candidates(item := self.item(view))[number - 1 : number]:
                self._put_item(view, item.resolve(name) if name else item.correct(other.text, other.evidence))

    def do_draft(self, view: View, text: str) -> None:
        """Keep a correction that has not been sent."""
        if self.table.has(view.place):
            self.drafts[self.draft_name(view)] = text[: 2 * MAX_CORRECTION]
            if text.strip() in ("", self.item(view).correction):
                del self.drafts[self.draft_name(view)]

    def do_correct(self, view: View, text: str) -> None:
        """Put typed words in the answer's place, and look for them in the paper, first in what is on view."""
        self.do_draft(view, text)  # so that they are kept if they are refused
        cell, pages, place = self._seen(view), self.pages(view), None
        if pages and comparable(text):
            turned_to = [pages.passages[number].evidence() for number in pages.on_page(view.page)]
            own = [each for one in (cell, *cell.alternatives) for each in one.evidence]
            place = locate(pages.paper, text, [hit for _, hit in pages.search(view.query)] or turned_to or own)
        self._correct(view, text, [place] if place else [])

    def do_quote(self, view: View, words: list[Words], source: str) -> None:
        """Make the words that were selected, in the paper of the row `source`, the answer."""
        self._seen(view)
        if (pages := self.pages(view)) and source == self._name(view)[0]:
            quotes = [quote for quote in map(pages.evidence, words) if quote.highlight.strip()]
            self._correct(view, " ".join(quote.highlight for quote in quotes), quotes)

    def to_check(self, view: View) -> list[Place]:
        """Return the conflicts and the unsure cells; if there are none, or down a column, all without a verdict."""
        cells = [(place, Row.cell(*self.table.at(place))) for place in self.table.after(view.place, view.down)]
        if not view.down and (unsure := [place for place, cell in cells if cell.needs_check]):
            return unsure
        return [place for place, cell in cells if (cell.text and not cell.is_judged) or cell.needs_check]

    def cell(self, view: View) -> Cell:
        """Return the open cell."""
        return Row.cell(*self.table.at(view.place))

    def item(self, view: View) -> Cell:
        """Return the open cell, or its chosen value if it is an outcome."""
        return self.cell(view).parts.get(view.part) or self.cell(view)

    def show(self, view: View) -> None:
        """Bring the view up to date, since the cell at its place may be another by now."""
        if self.table.has(view.place) and view.part not in (self.cell(view).parts or [""]):
            self.do_select(view, *view.place)
        view.key = self._key(view) if self.table.has(view.place) else ""

    def draft_name(self, view: View) -> str:
        """Return the open cell's name in `drafts`."""
        return "\n".join([*self._name(view), view.part])

    @staticmethod
    def candidates(item: Cell) -> list[tuple[str, Answer]]:
        """Return the reviewers' values under their names, if they differ, and then the reader's other candidates."""
        others = [("", other) for other in item.alternatives if other.answerable]
        return [*(item.opinions.items() if item.is_disputed else ()), *others][:9]

    def pages(self, view: View) -> Pages | None:
        """Return the open cell's paper, if it is at hand."""
        if self.table.has(view.place) and self.table.can_read(row := self.table.rows[view.place[0]]):
            with suppress(SciReadError):  # filling the row will say why
                return Pages(self.table.paper(row.sha256))
        return None

    def page(self, view: View, pages: Pages) -> int:
        """Return the page that was turned to, or else that of the first quote."""
        quotes = self.item(view).support or self.cell(view).support or self.cell(view).evidence
        return view.page or (pages.page_of(quotes[0]) if quotes else 1)

    def picture(self, view: View) -> tuple[Path, Evidence] | None:
        """Return the PDF, and what to mark on which of its pages."""
        if not (pages := self.pages(view)) or not pages.are_printed:
            return None
        hits, page = [hit for _, hit in pages.search(view.query)], self.page(view, pages)
        quotes = (quote for quote in (*self.item(view).support, *self.cell(view).support) if quote.page == page)
        file = self.table.files[self.table.rows[view.place[0]].sha256]
        return file, next(chain(hits, quotes), Evidence("", "", "", page))

    def _name(self, view: View) -> tuple[str, str]:
        row, column = self.table.at(view.place)
        return row.source, column.name

    def _key(self, view: View) -> str:
        (row, column), cell = self.table.at(view.place), self.cell(view)
        return key_of(row.source, column, [one.text for one in (cell, *cell.alternatives)])[:16]

    def _seen(self, view: View) -> Cell:
        if not self.table.has(view.place):
            raise SciReadError("choose a cell first")
        if view.key != self._key(view):
            raise SciReadError("this cell has changed since it was shown; look at it again")
        return self.cell(view)

    def _correct(self, view: View, text: str, evidence: list[Evidence]) -> None:
        if not 0 < len(text.strip()) <= MAX_CORRECTION:
            raise SciReadError(f"a correction has 1 to {MAX_CORRECTION:,} characters")
        if view.part and comparable(text) and as_number(text) is None:
            raise SciReadError(f"the value {view.part} takes one number, or “{NOT_REPORTED}”")
        self.drafts.pop(self.draft_name(view), None)
        self._put_item(view, self.item(view).correct(text, evidence))

    def _put_item(self, view: View, item: Cell) -> None:
        self._put(view, self.cell(view).with_part(view.part, item) if view.part else item)

    def _put(self, view: View, cell: Cell, is_undo: bool = False) -> None:
        row, column = self.table.at(view.place)
        if cell != row.cell(column):
            if not is_undo:
                self.past.setdefault(self._name(view), []).append(row.cell(column))
            row.put(column, cell)
            self.unsaved = True
            self._teach(view)
        view.page, view.query = 0, ""

    def _teach(self, view: View) -> None:
        """While the reviewer works down a column, its unchecked cells are asked again, the next ones first."""
        if view.down and not self.cell(view).parts:
            cells = [self.table.at(place) for place in self.table.after(view.place, in_column=True)]
            again = [cell for cell in cells if self.table.can_read(cell[0]) and not Row.cell(*cell).is_judged]
            self.filling.waiting = again + [cell for cell in self.filling.waiting if cell[1] != cells[0][1]]
            self.filling.model = self.filling.model or view.model
