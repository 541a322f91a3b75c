"""The four formats of a table: what they show, and that each opens again whole."""

import csv
import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from openpyxl import load_workbook

from sciread import Answer, InputError, Table
from sciread.records import Passage
from sciread.review.extraction import REVIEW_SUFFIXES, Cell, Field, Form, Review, Row, open_review, write_review

TABLE = Table("Table 1. Doses", [["", "Drug", "Placebo"], ["Dose", "5 mg", "5 mg"]], 1, ["mg, milligram"], 3)
HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> \x1b[31m_x0041_'


def answer(text, confidence=0.9):
    passage = Passage(f"An opening. We found {text} at last. An ending.", "Results", 2)
    return Answer(text, True, [passage.evidence(21, 21 + len(text))], confidence)


def sample_review():
    row = next(TABLE.passages())
    first = {
        "title": Cell.of(replace(answer("1-2", 0.499), alternatives=[answer("3-4", 0.2)])),
        "size": Cell.of(Answer("5 mg", True, [row.evidence(len(row.text) - 4)], 0.8)),
        "=aim": Cell.of(answer(HOSTILE)),
    }
    second = {
        "title": Cell.of(Answer("Unanswerable", False, answer("nothing").evidence, 0.7)),
        "size": Cell.of(Answer("Unanswerable", False, [], unsupported="15 days")),
        "=aim": Cell.of(answer("growth")).correct("0.50"),
    }
    rows = [
        Row("a.pdf", HOSTILE, cells=first, warnings=["Page 4 is scanned."]),
        Row("b.pdf", "Second", cells=second, duplicate_of="a.pdf"),
        Row("c.pdf", error="the PDF has a password"),
    ]
    fields = (Field("title", "Which title?"), Field("size", "How much?", kind="number"), Field("=aim", "Why?"))
    return Review(Form("mine.yaml", fields), rows, "default (12345678)")


@pytest.fixture
def workbook(tmp_path):
    write_review(tmp_path / "review.xlsx", sample_review())
    return tmp_path / "review.xlsx"


def lines(sheet):
    header, *rows = sheet.iter_rows()
    return [dict(zip([cell.value for cell in header], row, strict=True)) for row in rows]


def edit(path, change):
    book = load_workbook(path)
    change(book)
    book.save(path)
    return open_review(path).rows


@pytest.mark.parametrize("suffix", REVIEW_SUFFIXES)
def test_every_format_opens_again_whole(tmp_path, suffix):
    write_review(tmp_path / f"review{suffix}", sample_review())
    assert open_review(tmp_path / f"review{suffix}") == sample_review()


@settings(max_examples=12)
@given(st.text(min_size=1), st.text(min_size=1), st.sampled_from([".xlsx", ".csv", ".jsonl"]))
def test_no_answer_or_name_is_taken_for_an_edit(tmp_path_factory, text, name, suffix):
    name = f"q{name}"
    review = Review(Form("", (Field(name, "Why?"),)), [Row(f"{text}.pdf", text, cells={name: Cell.of(answer(text))})])
    write_review(path := tmp_path_factory.mktemp("any") / f"review{suffix}", review)
    assert open_review(path) == review


def test_answers_refusals_and_failures_look_different(workbook):
    first, second, third = lines(load_workbook(workbook)["Table"])
    cells = [first["size"], first["title (answer)"], second["title (answer)"], second["size"], third["size"]]
    assert [cell.value for cell in cells] == [
        "5 mg",
        "1-2",
        "not reported",
        "no supported answer",
        "could not read this file",
    ]
    assert len({cell.fill.fgColor.rgb for cell in cells}) == 5
    assert cells[1].comment.text == "Unsure, confidence 49%\n\n“We found 1-2 at last.”\n(Results, page 2)"
    assert "same paper as a.pdf" in second["title"].value
    assert "has a password" in third["title"].value
    assert first["remarks"].value == "Page 4 is scanned."


def test_the_workbook_has_a_row_for_each_cell_and_says_what_made_it(workbook):
    book = load_workbook(workbook)
    checks = [{name: cell.value for name, cell in line.items()} for line in lines(book["Checks"])]
    assert len(checks) == 9
    wanted = {"answer": "5 mg", "quote": "Dose | Drug: 5 mg | Placebo: 5 mg", "section": "Table 1", "page": 3}
    assert checks[1].items() >= (wanted | {"confidence": 0.8, "verdict": None}).items()
    assert checks[3]["quote"].startswith("Nearest passage: ")
    assert (checks[5]["answer"], checks[5]["verdict"], checks[5]["correction"]) == ("growth", "corrected", "0.50")
    about = dict(book["About"].iter_rows(values_only=True))
    assert (about["model"], about["form"], about["size"]) == ("default (12345678)", "mine.yaml", "How much? (a number)")
    assert about["version"].startswith("sciread 0.")
    assert not any(cell.data_type == "f" for sheet in book for row in sheet.iter_rows() for cell in row)


def test_the_page_keeps_text_as_text_and_marks_the_right_cell(tmp_path):
    write_review(tmp_path / "review.html", sample_review())
    page = html.parse(tmp_path / "review.html")
    assert not page.xpath("//script | //link | //*[@src or @href]")
    assert "<script>alert(1)</script>" in page.xpath("string(//tbody/tr[1]/th)")
    [row] = page.xpath("//tr[@class='sr-hit']")
    assert [len(cell.findall("mark")) for cell in row] == [0, 0, 1]
    assert "15 days" not in "".join(page.xpath("//button//text()"))


def test_verdicts_follow_their_cells_in_a_rearranged_workbook(workbook):
    def rearrange(book):
        checks = lines(book["Checks"])
        checks[0]["verdict"].value = "OK"
        checks[1]["correction"].value, checks[1]["source"].value = 120, "Smith 2020"
        checks[7]["correction"].value = "64"
        checks[5]["verdict"].value = checks[5]["correction"].value = None
        header, *rows = book["Checks"].iter_rows(values_only=True)
        del book["Checks"]
        sheet = book.create_sheet("My checks", 0)
        for row in [
            ("Checked in May",),
            (),
            ("mine", *[name.upper() for name in header]),
            *[(1, *r) for r in rows[::-1]],
        ]:
            sheet.append(row)

    first, second, third = edit(workbook, rearrange)
    assert (first.cells["title"].verdict, first.cells["title"].status) == ("OK", "accepted")
    assert (first.shown("size"), first.cells["size"].text) == ("120", "5 mg")
    assert second.shown("=aim") == "growth"
    assert (third.shown("size"), third.shown("title")) == ("64", "could not read this file")


def test_an_answer_that_was_typed_over_is_a_correction(workbook):
    def type_over(book):
        first, second, _ = lines(book["Table"])
        first["title (answer)"].value, first["size"].value, second["=aim"].value = "3-4", None, "yield"
        second["size"].value, lines(book["Checks"])[4]["correction"].value = "ten", "nine"

    first, second, _ = edit(workbook, type_over)
    assert [first.status("title"), first.status("size"), second.shown("=aim")] == ["corrected", "rejected", "yield"]
    assert first.cells["title"].support[0].highlight == "3-4"
    assert (second.shown("size"), second.cells["size"].comment) == ("nine", "Also typed over the answer: ten")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda book: book["Checks"].cell(1, 7, "decision"), "'verdict' is missing, and may be 'decision'"),
        (lambda book: book["Checks"].append([9, "d.pdf", "size", *[None] * 3, "accepted"]), "row 11: 'd.pdf' and the"),
        (lambda book: book["Checks"].append([1, "a.pdf", "cost", *[None] * 3, "accepted"]), "no column 'cost'"),
        (lambda book: book.remove(book["sciread data"]), "were deleted"),
        (lambda book: book["sciread data"].cell(2, 2, "data:AAAA"), "damaged"),
    ],
)
def test_an_edit_that_cannot_be_placed_is_refused(workbook, change, cause):
    with pytest.raises(InputError, match=cause):
        edit(workbook, change)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_that_libreoffice_saved_opens_whole(workbook, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", workbook]
    subprocess.run(command, check=True, capture_output=True)
    assert open_review(tmp_path / "saved" / "review.xlsx") == sample_review()


def test_a_csv_file_that_a_spreadsheet_saved_gives_its_verdicts_and_not_its_dates(tmp_path):
    write_review(path := tmp_path / "review.csv", sample_review())
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert rows[0]["title"].startswith("'=")
    rows[0] |= {"title (answer)": "01-Feb", "size: verdict": "accepted"}
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows[::-1])
    first = open_review(path).rows[2]
    assert (first.shown("title"), first.status("size")) == ("1-2", "accepted")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format_version": 3}, "needs a newer sciread"), ({"cells": {"size": {"text": 3}}}, "line 1: .*damaged")],
)
def test_a_newer_or_damaged_row_is_refused(tmp_path, change, cause):
    write_review(path := tmp_path / "review.jsonl", sample_review())
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8").split("\n")[0]) | change))
    with pytest.raises(InputError, match=cause):
        open_review(path)
