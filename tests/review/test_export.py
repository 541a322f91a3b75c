"""`sciread export`."""

import math
import shutil
import subprocess
from dataclasses import replace

import pytest
from hand_edits import editing, read_rows
from openpyxl import load_workbook
from trial_tables import COUNTRY, FALLS, PAIN, SIZE, quoted, trials

from sciread.review.extraction import NOT_REPORTED, Row, write_review


@pytest.fixture
def export(cli, tmp_path):
    def export(review, out="data.csv"):
        write_review(tmp_path / "table.jsonl", review)
        return cli("export", tmp_path / "table.jsonl", "--out", tmp_path / out)

    return export


def test_final_values_are_numbers_or_empty_and_say_who_checked_them(export, tmp_path):
    review = trials(4, [COUNTRY, SIZE])
    first, second, third, _ = review.rows
    first.cells = {"country": first.cell(COUNTRY).accept(), "size": first.cell(SIZE).correct("1,200 nurses")}
    second.cells = {"country": second.cell(COUNTRY).reject(), "size": second.cell(SIZE).correct(NOT_REPORTED)}
    third.put(SIZE, third.cell(SIZE).correct("175 ± 168"))
    review.rows[3:] = [Row("scan.pdf", error="it is a scan", own={"year": "2019"})]
    assert "a person checked 5 of 8 values" in export(review, "data.xlsx").err
    header, *rows = load_workbook(tmp_path / "data.xlsx").active.values
    assert header[2:8] == ("country", "country_checked", "size", "size_text", "size_checked", "checked")
    assert [row[2:] for row in rows] == [
        ("Norway", True, 1200, "1,200 nurses", True, True, None, None, None),
        (None, True, None, None, True, True, None, None, None),
        ("Kenya", False, None, "175 ± 168", True, False, None, None, None),
        (None, False, None, None, False, False, None, "it is a scan", 2019),
    ]


def test_an_outcome_has_a_row_under_metafors_names(export, tmp_path):
    export(trials(1, accepted=True))
    names = ["outcome", "m1i", "sd1i", "n1i", "m2i", "sd2i", "n2i", "ai", "ci", "country", "checked"]
    assert [[row[name] for name in names] for row in read_rows(tmp_path / "data.csv")] == [
        ["pain", "3.5", "1.2", "30", "4.25", "1.4", "28", "", "", "Norway", "TRUE"],
        ["falls", "", "", "30", "", "", "28", "1", "4", "Norway", "TRUE"],
    ]


@pytest.mark.parametrize(
    ("field", "part", "text", "cause"),
    [
        (PAIN, "mean1", "3.1 (1.2)", "is not one number"),
        (PAIN, "mean1", "3,125", "may be thousands or decimals"),
        (PAIN, "mean1", "−3,125", "may be thousands or decimals"),
        (FALLS, "n1", "n = 1.000", "may be thousands or decimals"),
        (PAIN, "sd2", "-1", "is negative"),
        (FALLS, "events1", "40%", "is not one number"),
        (FALLS, "n1", "12.5", "is not a count"),
        (FALLS, "events2", "29", "is more than the arm's 28"),
    ],
)
def test_a_value_that_metafor_would_misread_is_refused(export, tmp_path, field, part, text, cause):
    [row] = (review := trials(1)).rows
    row.put(field, row.cell(field, part).correct(text), part)
    assert f"0.pdf, \"{field.name}: {part}\": '{text}' {cause}" in export(review).err
    assert not (tmp_path / "data.csv").exists()


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (None, None, [("58", ""), ("", "0.pdf")]),
        (None, "60", [("", "copy.xml"), ("60", "")]),
        ("60", "60", [("60", ""), ("", "0.pdf")]),
        ("60", "61", [("60", ""), ("61", "0.pdf")]),
    ],
)
def test_a_paper_given_twice_counts_once_unless_its_checked_values_differ(export, tmp_path, first, second, wanted):
    review = trials(1, [SIZE])
    review.rows = [*review.rows, replace(review.rows[0], source="copy.xml", duplicate_of="0.pdf")]
    for row, text in zip(review.rows, (first, second), strict=True):
        row.cells = {"size": row.cell(SIZE).correct(text)} if text else row.cells
    assert "seems to be the same paper" in export(review).err
    assert [(row["size"], row["duplicate_of"]) for row in read_rows(tmp_path / "data.csv")] == wanted


@pytest.mark.parametrize(("printed", "code"), [("3,125 (410.5)", 0), ("3,125 (0,41)", 1)])
def test_a_comma_in_the_paper_marks_thousands_unless_the_paper_has_decimal_commas(export, printed, code):
    [row] = (review := trials(1)).rows
    row.put(PAIN, row.cell(PAIN, "mean1").correct("3,125", quoted(printed).evidence), "mean1")
    assert export(review).code == code


def test_a_verdict_that_is_not_understood_is_named(export):
    [row] = (review := trials(1, [SIZE])).rows
    row.put(SIZE, replace(row.cell(SIZE), verdict="delete"))
    assert "verdict 'delete' count as unchecked" in export(review).err


def test_only_an_export_is_replaced_and_an_edited_one_is_backed_up(export, tmp_path):
    write_review(tmp_path / "other.csv", trials())
    before = (tmp_path / "other.csv").read_bytes()
    assert (export(trials(), "other.csv").code, (tmp_path / "other.csv").read_bytes()) == (1, before)
    assert [export(trials()).code, export(trials()).code, *tmp_path.glob("*backup*")] == [0, 0]
    with editing(tmp_path / "data.csv") as rows:
        rows[0]["dose"] = "high"
    export(trials())
    assert [read_rows(path)[0]["dose"] for path in tmp_path.glob("data.backup-*")] == ["high"]


def test_metafor_computes_the_effect_sizes(export, tmp_path):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "find.package('metafor')"]).returncode:
        pytest.skip("needs R with metafor")
    export(trials(2, accepted=True))
    script = """data <- read.csv("data.csv", fileEncoding = "UTF-8-BOM")
    means <- metafor::escalc("MD", m1i=m1i, sd1i=sd1i, n1i=n1i, m2i=m2i, sd2i=sd2i, n2i=n2i, data=data, subset=checked)
    risks <- metafor::escalc("RR", ai=ai, n1i=n1i, ci=ci, n2i=n2i, data=subset(data, outcome == "falls"))
    cat(means$yi[1], means$vi[1], risks$yi)"""
    printed = subprocess.run(["Rscript", "-e", script], cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    wanted = [-0.75, 1.2**2 / 30 + 1.4**2 / 28, math.log(1 / 30 / (4 / 28)), math.log(2 / 31 / (5 / 29))]
    assert list(map(float, printed.split())) == pytest.approx(wanted, rel=1e-5)
