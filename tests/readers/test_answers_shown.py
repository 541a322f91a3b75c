"""An answer's evidence in the terminal and as HTML."""

import io
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from rich.console import Console

from sciread import Answer, Table
from sciread.cli.answer_terminal import show_answer
from sciread.readers.evidence_html import passages_html, table_html
from sciread.readers.places import marked_cells
from sciread.records import Passage

PASSAGE = Passage("Of 12 <b>goats</b>, 12 [red]ate\x1b[2J and 3 slept.", "Results", 4)
ROWS = [[f"Day {day}", *(f"{day}.{arm}" for arm in range(1, 10))] for day in range(20)]
TABLE = Table("Table 2. Weights", [["", *(f"Arm {arm}" for arm in range(1, 10))], *ROWS], 1, ["In kg."], 5)


def shown(answer):
    show_answer(answer, Console(file=(out := io.StringIO()), width=60))
    return out.getvalue()


def test_an_answer_comes_first_with_its_confidence_and_each_passage_once():
    answer = Answer("12; 3", True, [PASSAGE.evidence(20, 22), PASSAGE.evidence(40, 41)], 0.87)
    passage = "  Of 12 <b>goats</b>, 12 [red]ate [2J and 3 slept."
    assert shown(answer).splitlines() == ["12; 3", "Confidence: 87%", "", "Evidence: Results, page 4", passage]
    [quote] = html.fromstring(passages_html(answer.evidence)).xpath("//blockquote")
    assert (quote.text, [mark.text for mark in quote]) == ("Of 12 <b>goats</b>, ", ["12", "3"])


def test_an_unsure_answer_says_so_and_offers_others():
    answer = Answer("12", True, [PASSAGE.evidence(3, 5)], 0.4999)
    lines = shown(replace(answer, alternatives=[replace(answer, text="3")])).splitlines()
    assert lines[:3] == ["12", "Unsure (confidence 49%): check this against the paper.", "Or: 3"]


def test_an_unsupported_reply_is_never_the_answer():
    out = shown(Answer("Unanswerable", False, [PASSAGE.evidence()], unsupported="15 days"))
    assert out.startswith("No supported answer")
    assert "not a finding: 15 days" in out
    assert "Nearest passage: Results, page 4" in out


def test_a_table_is_shown_around_its_marked_cell():
    row = list(TABLE.passages())[10]
    evidence = row.evidence(row.text.index("10.8"), row.text.index("10.8") + 4)
    out = shown(Answer("10.8", True, [evidence]))
    assert all(part in out for part in ["Table 2. Weights", "Arm 8", "Day 10", "» 10.8 «", "In kg."])
    assert "7 of 20 rows, 5 of 10 columns" in out
    assert html.fromstring(passages_html([evidence])).xpath("//tr[@class='sr-hit']/td[9]/mark/text()") == ["10.8"]
    assert len(html.fromstring(table_html(TABLE)).xpath("//tr")) == 21


@given(st.lists(st.tuples(*[st.sampled_from(["1", "11", "1 (1)", "a: 1"])] * 2), min_size=1, max_size=5), st.data())
def test_the_marked_cell_is_the_quoted_one_among_equal_cells(columns, data):
    headings, cells = zip(*columns, strict=True)
    [row] = Table("", [["", *headings], ["Row 1", *cells]], 1).passages()
    column = data.draw(st.integers(1, len(cells)))
    end = len(" | ".join(row.text.split(" | ")[: column + 1]))
    size = len(cells[column - 1])
    assert marked_cells(row.evidence(end - size, end)) == {column: (0, size)}
