"""Check a table: the same questions put to many papers, and each cell beside the place that it came from."""

import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import ClassVar

from sciread.demo import examples
from sciread.demo.catalog import Model
from sciread.demo.checking import Checking, Place, Snapshots, browser_copy
from sciread.demo.jobs import Job, drop
from sciread.demo.tabs.tab import Sent, Site, Tab
from sciread.demo.uploads import HeldFile
from sciread.demo.visitors import MAX_COLUMNS, MAX_PAPERS, MAX_QUESTION, checked_text
from sciread.errors import SciReadError
from sciread.review.extraction import FORMS, Cell, Field, Form, Row, load_form, make_form, open_review, write_review
from sciread.review.extraction.answering import read_row

_OWN, _TYPED = "own", "typed"
_packaged_form = cache(load_form)
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class CheckTab(Tab):
    NAME, TITLE = "check", "Check a table"
    FORMATS: ClassVar = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "html": "Web page"}

    def __init__(self, site: Site, expired: bool = False) -> None:
        super().__init__(site, expired)
        self.job: Job[None] | None = None
        self.reading: Row | None = None
        self.form_choice, self.model = FORMS[0], Model()
        self.questions: list[str] = []
        self.snapshots = Snapshots()
        self._begin(Checking())

    def _begin(self, table: Checking, name: str = "", warnings: list[str] | None = None) -> None:
        self.do_stop(Sent({}))
        self.table, self.name, self.warnings = table, name, warnings or []
        self.own_form: tuple[str, Form] | None = None  # a label, and the form of a file or of the opened table
        self.selected: Place | None = None
        self.unsaved: set[str] = set()  # the cells that changed since the last download
        self.applied: tuple[Form, Model] | None = None  # what was chosen when the table was last filled
        self._seconds: list[float] = []

    # Papers and questions

    def start(self, sent: Sent) -> None:
        self.do_base(sent)
        self.do_choose(sent)

    def resume(self, sent: Sent) -> None:
        self.do_choose(sent)

    def do_papers(self, sent: Sent) -> None:
        for file in sent.files or [HeldFile.copy(self.site.scratch, examples.PAPER)]:
            if file.path.suffix.lower() not in (".xlsx", ".csv", ".jsonl"):
                self.table.add_paper(file)
            elif self.table.cells():
                raise SciReadError(f"{file.name} is not a paper; to open it as a table, use “Open a saved table”")
            else:
                self.do_open(sent)

    def do_base(self, sent: Sent) -> None:
        self.form_choice = sent["form"] if sent["form"] in self.forms() else FORMS[0]

    def do_choose(self, sent: Sent) -> None:
        self.questions, self.model = sent.lines("questions"), self.catalog.model("reading", sent["model"])

    def do_form(self, sent: Sent) -> None:
        self.own_form, self.form_choice = (f"The form in {sent.file().name}", load_form(sent.file().path)), _OWN

    def do_open(self, sent: Sent) -> None:
        """Open a table that the command or this page wrote. If it cannot be read, the present one stays."""
        file = sent.file()
        review, warnings = self.run(partial(open_review, file.path))
        if len(review.rows) > MAX_PAPERS or len(review.form.fields) > MAX_COLUMNS:
            raise SciReadError(f"{file.name}: the limit here is {MAX_PAPERS} papers and {MAX_COLUMNS} questions")
        table = Checking(review.form, list(review.rows), review.model)
        table.files = [held for held in self.table.files if any(row.sha256 == held.sha256 for row in table.rows)]
        self._begin(table, file.name, warnings)
        self.own_form, self.form_choice = ("The table's own questions", review.form), _OWN
        self.applied, self.selected = (review.form, self.model), table.next_unsure(None)

    def do_restore(self, sent: Sent) -> None:
        """Open the copy that the browser keeps, after the server has lost the table."""
        self.do_open(sent)
        self.name, self.unsaved = "", {"restored"} if any(cell.has_entries for cell in self.table.cells()) else set()
        self.warnings = ["The server had lost this table, so it was restored from the copy that your browser keeps."]

    def do_clear(self, sent: Sent) -> None:
        self._begin(Checking())
        self.start(sent)

    def forms(self) -> dict[str, str]:
        own = {_OWN: self.own_form[0]} if self.own_form else {}
        return {**own, **{name: f"The {name} form" for name in FORMS}, _TYPED: "Only my questions"}

    def base_form(self) -> Form | None:
        if self.form_choice == _OWN and self.own_form:
            return self.own_form[1]
        return _packaged_form(self.form_choice) if self.form_choice in FORMS else None

    def chosen_form(self) -> Form:
        """The chosen form's questions, and then the typed ones."""
        base = self.base_form()
        asked = {column.question for column in base.fields} if base else set()
        typed = [checked_text(line, "question", MAX_QUESTION) for line in self.questions if line not in asked]
        if not base and not typed:
            raise SciReadError("type a question, or choose a form")
        return make_form(typed, base)

    def is_behind(self) -> bool:
        """Whether the questions or the model have been changed since the table was filled."""
        try:
            return self.applied is not None and self.applied != (self.chosen_form(), self.model)
        except SciReadError:
            return True

    # Filling

    def do_fill(self, sent: Sent) -> None:
        self.do_choose(sent)
        form = self.chosen_form()
        if not self.table.rows:
            raise SciReadError("choose some papers first")
        if form != self.table.form:
            self.table.change_form(form)
            self.selected = self.selected if self.selected and self.table.has(self.selected) else None
        if self.applied and (before := self.applied[1]) != self.model:
            self.do_stop(sent)
            self.table.forget_answers(before.name)
        self.applied = (form, self.model)
        if not self.job or self.job.done:
            self._fill_next(self.model)
        if not self.job and any(map(self.table.missing, self.table.rows)):
            raise SciReadError("choose the papers of the empty cells too, so that they can be read")

    def do_stop(self, sent: Sent) -> None:
        drop(self.job)
        self.job, self.reading, self._run = None, None, object()

    def seconds_left(self) -> float | None:
        return len(self.table.to_fill()) * sum(self._seconds) / len(self._seconds) if self._seconds else None

    def _fill_next(self, model: Model) -> None:
        """Papers join the queue one at a time, so that other visitors' questions get their turn in between."""
        row = self.reading = next(iter(self.table.to_fill()), None)
        if row and (file := self.table.file_of(row)):
            work = partial(self._fill_row, self._run, model, row, self.table.missing(row), file)
            self.job = Job(self.site.lanes.answers, work)
        else:
            self.job = None

    def _fill_row(self, run: object, model: Model, row: Row, asked: tuple[Field, ...], file: HeldFile) -> None:
        reader = self.catalog.reader(model.name)
        started = time.monotonic()
        read = read_row(file.path, asked, reader)
        label = reader.label.replace(reader.name, model.name)  # the reader's own name is a folder on the server
        read.cells = {name: replace(cell, model=label) for name, cell in read.cells.items()}
        with self.lock:
            if run is self._run:
                self._seconds.append(time.monotonic() - started)
                self.table.take_answers(row, asked, read)
                self._fill_next(model)

    # Checking

    def do_select(self, sent: Sent) -> None:
        if self.table.has(place := (sent.number("row"), sent.number("column"))):
            self.selected = place

    def do_step(self, sent: Sent) -> None:
        down, right = _STEPS.get(sent["way"], (0, 0))
        place = (self.selected[0] + down, self.selected[1] + right) if self.selected else (0, 0)
        if self.table.has(place):
            self.selected = place

    def do_next(self, sent: Sent) -> None:
        self.selected = self.table.next_unsure(self.selected) or self.selected

    def do_verdict(self, sent: Sent) -> None:
        place = self._seen(sent)
        cell, verdict = self.table.cell(place), sent["verdict"]
        if verdict == "correct":
            cell = cell.correct(checked_text(sent["correction"], "correction", 10 * MAX_QUESTION))
        elif verdict == "take" and 0 <= sent.number("candidate") < len(cell.alternatives):
            cell = cell.take(sent.number("candidate"))
        else:
            cell = {"accept": Cell.accept, "reject": Cell.reject}.get(verdict, Cell.uncheck)(cell)
        self.table.put(place, cell)
        self.selected = place
        self.unsaved.add(sent["key"])

    def do_remove(self, sent: Sent) -> None:
        index = sent.number("row", -1)
        if 0 <= index < len(self.table.rows) and self.table.rows[index].source == sent["source"]:
            self.table.remove_row(index)
            self.selected = None

    def _seen(self, sent: Sent) -> Place:
        place = (sent.number("row"), sent.number("column"))
        if not self.table.has(place) or self.table.key(place) != sent["key"]:
            raise SciReadError("this cell has changed since it was shown; look at it again")
        return place

    # What the page shows

    def get_page(self, sent: Sent) -> bytes:
        with self.lock:
            place = self._seen(sent)
            cell, file = self.table.cell(place), self.table.file_of(self.table.rows[place[0]])
        if not file:
            raise SciReadError("the paper is no longer here")
        return self.page_picture(file, cell.support, sent.number("evidence"))

    def get_table(self, sent: Sent) -> HeldFile:
        with self.lock:
            review, saved = self.table.review(), set(self.unsaved)
        if not review.rows or not review.form.fields or sent["format"] not in self.FORMATS:
            raise SciReadError("there is no such table")
        out = HeldFile(self.site.scratch, f"{Path(self.name).stem or 'review'}.{sent['format']}")
        self.run(partial(write_review, out.path, review))
        self.unsaved -= saved
        return out

    def get_copy(self, sent: Sent) -> HeldFile:
        """The table for the browser to keep, which `do_restore` opens."""
        out = HeldFile(self.site.scratch, "copy.html")
        with self.lock:
            snapshots = list(self.snapshots.rows)
        out.path.write_text(browser_copy(snapshots), encoding="ascii")
        return out

    def jobs(self) -> list[Job | None]:
        return [self.job]

    def panels(self) -> dict[str, str]:
        self.snapshots.update(self.table.review())
        parts = ("papers", "questions", "actions", "bar", "table", "cell")
        panels = {f"check-{part}": self.render(part) for part in parts}
        for number, row in enumerate(self.snapshots.rows):
            row.html = row.html or self.render("row", number, row.review.rows[0], row.review.form)
            panels[f"check-table.{number}"] = row.html
        return panels
