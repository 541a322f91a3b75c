"""Checking a table, without a screen."""

from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_reader import WordReader, write_paper

from sciread import Reader
from sciread.errors import SciReadError
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.records import Paper, Section, Table
from sciread.review.checking.copies import Copy, open_copy
from sciread.review.checking.desk import Desk, View
from sciread.review.checking.pages import Pages, Words, pieces
from sciread.review.checking.table import OpenTable
from sciread.review.extraction import Field, Form, Row, make_form
from sciread.runtime.inputs import file_hash


def fill(desk):
    while desk.filling.waiting:
        desk.filling.step(desk.table, lambda _: nullcontext(Reader(WordReader())))


def at(desk, row, column, **options):
    desk.do_select(view := View(**options), row, column)
    desk.show(view)
    return view


@pytest.fixture
def desk(tmp_path):
    files = {
        file_hash(path): path for path in (write_paper(tmp_path, name, mass=name) for name in ("9", "maybe 7", "5"))
    }
    rows = [Row(path.name, sha256=sha256) for sha256, path in files.items()]
    made = Desk(OpenTable(make_form(["What is the colour?", "What is the mass?"]), rows, files=files))
    made.filling.waiting, made.filling.model = made.filling.wanted(made.table, "words"), "words"
    fill(made)
    return made


def test_undo_walks_back_through_every_verdict_with_its_quote(desk):
    view, states = at(desk, 0, 1), []
    for action, value in (("correct", "RED"), ("verdict", "reject"), ("verdict", "none"), ("correct", "blue")):
        states.append(desk.cell(view))
        getattr(desk, f"do_{action}")(view, value)
    assert states[1].support[0].highlight == "red"
    for state in reversed(states):
        desk.do_undo(view)
        assert desk.cell(view) == state


def test_next_goes_to_the_unsure_cells_and_then_to_the_rest(desk):
    view, places = View(), []
    while desk.to_check(view):
        desk.do_next(view)
        desk.show(view)
        desk.do_verdict(view, "accept")
        places.append(view.place)
    assert places == [(1, 1), (2, 0), (2, 1), (0, 0), (0, 1), (1, 0)]


def test_a_verdict_cannot_reach_an_answer_that_was_not_shown_and_the_typing_is_kept(desk):
    view = at(desk, 0, 1)
    desk.table.remove(0)
    with pytest.raises(SciReadError, match="has changed"):
        desk.do_correct(view, "nine")
    assert (desk.cell(view).is_judged, list(desk.drafts.values())) == (False, ["nine"])


def test_teaching_leaves_the_open_cell_the_verdicts_and_other_columns_alone(desk):
    view = at(desk, 0, 1, down=True)
    desk.do_verdict(view, "accept")
    desk.filling.open_cell = (desk.table.rows[1].source, "What is the mass?")
    fill(desk)
    assert [cell.taught for cell in desk.table.cells()] == [0, 0, 0, 0, 0, 1]
    assert desk.filling.changed == {}


def test_a_paper_that_breaks_the_reader_does_not_end_the_filling(desk, monkeypatch):
    ask = WordReader.ask_all
    monkeypatch.setattr(WordReader, "ask_all", lambda *given: 1 / 0 if "9" in given[1].title else ask(*given))
    desk.table.change_form(make_form(["What is the size?"]))
    desk.filling.waiting = desk.filling.wanted(desk.table, "words")
    fill(desk)
    assert [row.status("What is the size?") for row in desk.table.rows] == ["unread", "not reported", "not reported"]


def test_a_view_follows_a_column_that_has_become_an_outcome(desk):
    view = at(desk, 0, 0)
    desk.table.change_form(Form("", (Field("pain", "pain", outcome=OutcomeQuery("pain", "a", "b", "binary")),)))
    desk.show(view)
    with pytest.raises(SciReadError, match="events1 takes one number"):
        desk.do_correct(view, "a few")
    desk.do_correct(view, "9")
    assert (desk.cell(view).values["events1"], desk.item(view).support[0].highlight) == (9, "9")


def test_the_copy_changes_by_one_row_and_opens_as_the_table(desk):
    copy = Copy()
    before = copy.rows(desk.table.review())
    desk.do_correct(at(desk, 1, 0), "pink")
    after = copy.rows(desk.table.review())
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
    assert open_copy(text for _, text in after) == desk.table.review()


def test_words_keep_their_own_page_in_a_paragraph_that_runs_over_and_in_a_table():
    text, table = (
        "Tiles 🙂 dried. Then 40 cracked.",
        Table("Table 1", [["Kiln", "Lost"], ["Gas", "4 (10%)"]], 1, page=3),
    )
    pages = Pages(Paper(sections=[Section("Results", [text], [1])], page_breaks={text: [(15, 2)]}, tables=[table]))
    assert [pages.on_page(page) for page in (1, 2, 3)] == [[0], [0], [1]]
    quotes = [pages.evidence(words) for words in (Words((0,), 19, 23), Words((0, 1, 1), 3, 5))]
    assert [(quote.highlight, quote.page) for quote in quotes] == [("40", 2), ("10", 3)]
    assert all(quote.text.startswith(quote.highlight, quote.start) for quote in quotes)
    assert [(hit.highlight, hit.page) for _, hit in pages.search("4")] == [("Then 40 cracked.", 2), ("4 (10%)", 3)]
    assert pages.search("(") != pages.search("") == []


def test_a_dash_between_numbers_is_no_minus():
    text = "-0.3 (1.2–4,500), −2, 3.1±.5 of 27 858"
    found = [text[start:end] for start, end, label in pieces(text, [], numbers=True) if label]
    assert found == ["-0.3", "1.2", "4,500", "−2", "3.1", ".5", "27 858"]


@given(st.text("ab 12.-", min_size=9), st.lists(st.tuples(st.integers(0, 5), st.integers(1, 4))), st.booleans())
def test_the_pieces_of_a_marked_text_are_the_text(text, spans, numbers):
    marks = [((start, start + length), "n1") for start, length in spans]
    assert "".join(text[start:end] for start, end, _ in pieces(text, marks, numbers)) == text
