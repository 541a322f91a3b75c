"""A visitor's table: its papers and questions, and its way in and out of files."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from sciread.demo import examples
from sciread.demo.uploads import Upload, free_name, offer
from sciread.demo.visitors import MAX_COLUMNS, MAX_PAPERS, MAX_QUESTION, checked_text, hearing
from sciread.errors import SciReadError
from sciread.review.checking.desk import Desk, View
from sciread.review.checking.filling import Filling
from sciread.review.checking.table import OpenTable
from sciread.review.export import write_export
from sciread.review.extraction import FORMS, Form, Review, Row, load_form, make_form, open_review, write_review
from sciread.review.extraction.reconciling import reconcile_tables
from sciread.runtime.inputs import file_hash
from sciread.runtime.scratch import scratch_folder

OWN = "own"
FORMATS = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "html": "Web page", "values.csv": "For analysis"}
_packaged_form = cache(load_form)


@dataclass
class Window(View):
    """A browser tab's view and settings. An action may leave it notices, a file to `download` or a form to `choose`."""

    form: str = FORMS[0]
    questions: str = ""
    notices: tuple[str, ...] = ()
    download: str = ""
    choose: str = ""


@dataclass
class VisitorsDesk(Desk):
    """A button with `data-do="x"` calls `do_x`. `problem` is why the filling stopped."""

    name: str = ""
    warnings: list[str] = field(default_factory=list)
    own_form: Form | None = None
    problem: str = ""

    def begin(self, review: Review, name: str, warnings: Sequence[str] = (), drafts: Mapping[str, str] = {}) -> None:
        """Put another table on the desk. Papers that were chosen and not yet read join it."""
        known = {row.sha256 for row in review.rows}
        rows = [*review.rows, *(row for row in self.table.rows if not row.cells and row.sha256 not in known)]
        if len(rows) > MAX_PAPERS or len(review.form.fields) > MAX_COLUMNS:
            raise SciReadError(f"{name}: the limit here is {MAX_PAPERS} papers and {MAX_COLUMNS} questions")
        self.filling.waiting, self.own_form = [], review.form
        self.table = replace(self.table, form=review.form, rows=rows, model=review.model)
        self.name, self.warnings, self.unsaved = name, list(warnings), False
        self.drafts, self.past, self.filling = dict(drafts), {}, Filling()

    def do_paper(self, view: Window, path: str = "") -> None:
        file = Upload(path).open() if path else examples.PAPER
        if file.suffix.lower() in (".xlsx", ".csv", ".jsonl") and not self.table.cells():
            self.do_open(view, path)
            return
        sha256, rows = file_hash(file), self.table.rows
        same = [row.source for row in rows if row.sha256 == sha256]
        if same and sha256 in self.table.files and file.name not in (Path(source).name for source in same):
            raise SciReadError(f"{file.name} is the same file as {same[0]}, which the table has already")
        if not same and len(rows) >= MAX_PAPERS:
            raise SciReadError(f"{file.name}: the limit here is {MAX_PAPERS} papers; `sciread extract` has none")
        self.table.files[sha256] = file
        if not same:
            rows.append(Row(free_name(file.name, (row.source for row in rows)), sha256=sha256))

    def do_form(self, view: Window, path: str) -> None:
        self.own_form, view.choose = load_form(Upload(path).open()), OWN

    def do_open(self, view: Window, path: str, second: bool = False) -> None:
        """Open a saved table, or set a `second` reviewer's against this one. If that fails, this one stays."""
        if second and not self.table.cells():
            raise SciReadError("open the first reviewer's table before the second's")
        with hearing() as warnings:
            review, name = open_review(Upload(path).open()), Upload(path).name
            if second:
                first = Path(self.name).stem or "mine"
                review = reconcile_tables(self.table.review(), review, (first, free_name(Path(name).stem, [first])))
        self.begin(review, "reconciled" if second else name, warnings, self.drafts if second else {})
        self.unsaved, view.choose, view.place, view.down = second, OWN, (-1, -1), False
        self.do_next(view)

    def do_clear(self, view: Window) -> None:
        self.table = OpenTable(lock=self.table.lock)
        self.begin(self.table.review(), "")
        view.choose = FORMS[0] if view.form == OWN else ""

    def do_remove(self, view: Window, row: int, source: str) -> None:
        if [other.source for other in self.table.rows[row : row + 1]] == [source]:
            self.filling.waiting = [cell for cell in self.filling.waiting if cell[0] is not self.table.rows[row]]
            self.table.remove(row)
            self.do_select(view, -1, -1)

    def chosen_form(self, view: Window) -> Form:
        """The chosen form's questions, and then the typed ones."""
        base = _packaged_form(view.form) if view.form in FORMS else self.own_form if view.form == OWN else None
        asked = {"", *(column.question for column in (base.fields if base else ()))}
        typed = [line for line in map(str.strip, view.questions.splitlines()) if line not in asked]
        if not typed and len(asked) == 1:
            raise SciReadError("type a question, or choose a form")
        if len(asked) - 1 + len(set(typed)) > MAX_COLUMNS:
            raise SciReadError(f"the limit here is {MAX_COLUMNS} questions")
        return make_form([checked_text(line, "question", MAX_QUESTION) for line in typed], base)

    def planned(self, view: Window) -> OpenTable:
        """The table as it would be with the questions that are now chosen."""
        table = replace(self.table, rows=list(self.table.review().rows))
        with suppress(SciReadError):  # pressing the button says why
            table.change_form(self.chosen_form(view))
        return table

    def do_fill(self, view: Window) -> None:
        form, filling = self.chosen_form(view), self.filling
        if not self.table.rows:
            raise SciReadError("choose some papers first")
        self.table.change_form(form)
        filling.waiting, filling.model, self.problem = filling.wanted(self.table, view.model), view.model, ""

    def do_stop(self, view: Window) -> None:
        self.filling.waiting = []

    def do_download(self, view: Window, ending: str) -> None:
        if ending not in FORMATS or not self.table.has((0, 0)):
            raise SciReadError("there is no such table")
        with scratch_folder() as folder:
            out, is_whole = folder / f"{Path(self.name).stem or 'review'}.{ending}", "." not in ending
            (write_review if is_whole else write_export)(out, self.table.review())
            view.download, self.unsaved = offer(out), self.unsaved and not is_whole
