"""Verdicts, the source of a cell in every output, and outcomes."""

import pytest
from hand_edits import editing, read_rows
from lxml import html
from openpyxl import load_workbook
from trial_tables import COUNTRY, FALLS, PAIN, quoted, trial, trials

from sciread.review.extraction import NOT_REPORTED, REVIEW_SUFFIXES, Cell, open_review, write_review
from sciread.review.extraction.values import as_quantity, comparable


def test_accepting_keeps_a_correction_with_its_own_source():
    cell = trial(0).cell(COUNTRY).correct("Mali", quoted("Mali", page=9).evidence).accept()
    assert (cell.shown, cell.text, cell.support[0].page) == ("Mali", "Norway", 9)
    assert (cell.correct("Togo").support, cell.uncheck().support) == ([], cell.evidence)
    assert cell.correct(NOT_REPORTED).value is cell.reject().value is None


def test_a_cell_has_one_source_in_every_output(tmp_path):
    review = trials(2, [COUNTRY])
    taken, typed = review.rows
    taken.put(COUNTRY, taken.cell(COUNTRY).correct("Peru 0"))
    typed.put(COUNTRY, typed.cell(COUNTRY).correct("Togo"))
    for suffix in REVIEW_SUFFIXES:
        write_review(tmp_path / f"t{suffix}", review)
    wanted = [("We found Peru 0 on page 7.", "7", ""), ("", "", "")]
    for rows, lead in ((read_rows(tmp_path / "t.csv"), "country: "), (read_rows(tmp_path / "t.xlsx", "Checks"), "")):
        assert [tuple(row[lead + name] for name in ("quote", "page", "confidence")) for row in rows] == wanted
    hovers = [cell.comment.text for cell in load_workbook(tmp_path / "t.xlsx")["Table"]["D"][1:]]
    assert ["page 7" in text for text in hovers] == [True, False] and "page 2" not in "".join(hovers)
    page = html.parse(tmp_path / "t.html")
    assert page.xpath("//div[@popover]/figure//mark/text()") == ["Peru 0"]


@pytest.mark.parametrize("suffix", REVIEW_SUFFIXES)
def test_an_outcomes_values_each_keep_their_evidence_and_their_verdict(tmp_path, suffix):
    review = trials(2)
    row = review.rows[0]
    row.put(PAIN, row.cell(PAIN, "sd1").correct("1.25", quoted("1.25", page=8).evidence), "sd1")
    write_review(tmp_path / f"t{suffix}", review)
    opened = open_review(tmp_path / f"t{suffix}")
    assert opened == review
    pain = opened.rows[0].cells["pain"]
    assert pain.values == {"n1": 30, "mean1": 3.5, "sd1": 1.25, "n2": 28, "mean2": 4.25, "sd2": 1.4}
    assert (pain.status, pain.accept().status) == ("partly checked", "corrected")
    assert pain.shown == "3.5 (SD 1.25), n = 30 against 4.25 (SD 1.4), n = 28"
    assert [part.support[0].page for part in pain.parts.values()] == [5, 5, 8, 5, 5, 5]


def test_one_value_is_corrected_alone_in_each_sheet(tmp_path):
    for name in ("t.xlsx", "t.csv"):
        write_review(tmp_path / name, trials(1, [FALLS]))
    with editing(tmp_path / "t.csv") as [row]:
        row |= {"falls: events1: correction": "2", "falls: n2: verdict": "rejected"}
    with editing(tmp_path / "t.xlsx", "Table") as [row]:
        row["falls: events1"] = 2
    with editing(tmp_path / "t.xlsx", "Checks") as rows:
        rows[3]["verdict"] = "rejected"
    for name in ("t.xlsx", "t.csv"):
        falls = open_review(tmp_path / name).rows[0].cells["falls"]
        assert (falls.shown, falls.accept().values["n2"]) == ("2/30 against 4/–", None)


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("1,200", 1200, ""),
        ("0,125", 0.125, ""),
        ("−0·35", -0.35, ""),
        ("12 400 nurses", 12400, "nurses"),
        ("n = 40", 40, ""),
        ("12.5%", 12.5, "%"),
        ("5 m2", 5, "m2"),
        ("Thirty-two goats", 32, "goats"),
        ("One hundred and sixteen", 116, ""),
        ("six months", 6, "months"),
        *((text, None, "") for text in ("two thirds", "one in five", "two thousand", "two-arm", "tenfold")),
        *((text, None, "") for text in ("175 ± 168", "1.2 million", "10⁵", "3-4", "< 5", "12 28", "4/30", "5 or more")),
    ],
)
def test_a_number_is_read_only_where_the_text_is_one_number(text, number, unit):
    assert as_quantity(text) == (number, unit)


def test_values_are_compared_as_what_they_mean():
    assert comparable("1,200") == comparable("1200.0") != comparable("1.2")
    assert comparable("5 mg") == comparable("5.0 MG") != comparable("5 g")
    assert comparable("NR") == comparable("Not reported.") == "" != comparable("none")
    assert [Cell.of(quoted(text)).value for text in ("Na", "rejected", "NA")] == ["Na", "rejected", None]
