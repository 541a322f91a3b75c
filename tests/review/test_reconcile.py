"""`sciread reconcile`, on two checked tables and on two screened workbooks."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hand_edits import editing, read_rows
from sklearn.metrics import cohen_kappa_score
from trial_tables import COUNTRY, PAIN, SIZE, quoted, trials

from sciread.review.extraction import REVIEW_SUFFIXES, open_review, write_review
from sciread.review.extraction.reconciling import agreement_rows, reconcile_tables
from sciread.scoring.agreement import agreement


@pytest.fixture
def two_tables(tmp_path, monkeypatch):
    """They differ on the first paper's country and on one SD. The second has other names and another order."""
    monkeypatch.chdir(tmp_path)
    first, second = (trials(3, [COUNTRY, SIZE, PAIN], accepted=True) for _ in range(2))
    one, two, three = second.rows
    one.put(COUNTRY, one.cell(COUNTRY).correct("Peru 0"))
    one.put(SIZE, replace(one.cell(SIZE).correct("58.0 adults"), comment="see the flow chart"))
    two.put(PAIN, two.cell(PAIN, "sd1").correct("2.1", quoted("2.1", page=8).evidence), "sd1")
    three.put(SIZE, three.cell(SIZE).correct("70"))
    first.rows[2].put(SIZE, three.cell(SIZE).uncheck())
    second.rows = [replace(row, source=f"{2 - int(row.source[0])}.pdf") for row in (three, two, one)]
    write_review("a.xlsx", first)
    write_review("b.csv", second)
    return "a.xlsx", "b.csv"


@pytest.mark.parametrize("suffix", REVIEW_SUFFIXES)
def test_what_agrees_is_kept_and_conflicts_hold_both_values(cli, two_tables, suffix):
    result = cli("reconcile", *two_tables, "--out", f"both{suffix}")
    assert "2 conflicts" in result.err and "1 that one reviewer checked" in result.err
    review = open_review(f"both{suffix}")
    one, two, three = review.rows
    assert [one.shown("country"), one.shown("size"), three.shown("size")] == ["Norway or Peru 0?", "58", "70"]
    assert (one.cells["size"].comment, two.status("pain"), two.status("pain", "n1")) == (
        "see the flow chart",
        "conflict",
        "accepted",
    )
    assert [(name, each.compared, each.agreed) for name, each in agreement_rows(review)][-1] == ("all", 23, 21)
    resolved = two.cells["pain"].with_part("sd1", two.cell(PAIN, "sd1").resolve("b"))
    assert (resolved.values["sd1"], resolved.parts["sd1"].support[0].page, resolved.needs_check) == (2.1, 8, False)


def test_conflicts_are_resolved_in_the_workbook_and_then_exported(cli, two_tables):
    cli("reconcile", *two_tables, "--out", out := Path("both.xlsx"))
    assert "not resolved: 2 conflicts" in cli("export", out, "--out", "data.csv").err
    assert read_rows(Path("data.csv"))[0]["country"] == ""
    with editing(out, "Conflicts") as (country, sd):
        assert (country["first"], country["second"]) == ("Norway", "Peru 0")
        assert "page 2" in country["first quote"] and "page 7" in country["second quote"]
        country["resolution"], sd["resolution"] = "Second", 1.25
    before = out.read_bytes()
    assert (cli("reconcile", *two_tables, "--out", out).code, out.read_bytes()) == (1, before)
    write_review(out, open_review(out))
    assert [row["resolution"] for row in read_rows(out, "Conflicts")] == ["Peru 0", "1.25"]
    cli("export", out, "--out", "data.csv")
    assert [(row["country"], row["sd1i"], row["checked"]) for row in read_rows(Path("data.csv"))[:2]] == [
        ("Peru 0", "1.2", "TRUE"),
        ("Chile", "1.25", "TRUE"),
    ]


def test_a_conflict_is_resolved_in_a_csv_file(cli, two_tables):
    cli("reconcile", *two_tables, "--out", "both.csv")
    with editing(Path("both.csv")) as rows:
        rows[0]["country: resolution"] = "a"
    cell = open_review("both.csv").rows[0].cells["country"]
    assert (cell.shown, cell.status, cell.uncheck().status) == ("Norway", "accepted", "conflict")


def test_papers_and_questions_that_only_one_has_are_kept():
    first, second = trials(2, [COUNTRY], accepted=True), trials(3, [SIZE, COUNTRY], accepted=True)
    both = reconcile_tables(first, replace(second, rows=second.rows[1:]))
    assert [[row.shown(field.name) for field in both.form.fields] for row in both.rows] == [
        ["Norway", ""],
        ["Chile", "60"],
        ["Kenya", "62"],
    ]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ({"verdict": "accepted"}, (None, "")),
        ({"resolution": "Cuba", "correction": "Mali"}, ("Mali", "Also typed as the resolution: Cuba")),
    ],
)
def test_other_entries_beside_a_conflict_revive_no_answer_and_lose_no_resolution(tmp_path, typed, wanted):
    tables = trials(1, [COUNTRY]), trials(1, [COUNTRY])
    for table, text in zip(tables, ("Peru", "Fiji"), strict=True):
        table.rows[0].put(COUNTRY, table.rows[0].cell(COUNTRY).correct(text))
    write_review(path := tmp_path / "both.csv", reconcile_tables(*tables))
    with editing(path) as rows:
        rows[0] |= {f"country: {name}": text for name, text in typed.items()}
    cell = open_review(path).rows[0].cell(COUNTRY)
    assert (cell.value, cell.comment) == wanted


def test_a_copy_that_only_the_second_has_is_flagged_under_the_firsts_name():
    first, second = trials(1, [COUNTRY]), trials(1, [COUNTRY])
    second.rows = [
        replace(second.rows[0], source="a.pdf"),
        replace(second.rows[0], source="b.pdf", duplicate_of="a.pdf"),
    ]
    assert [row.duplicate_of for row in reconcile_tables(first, second).rows] == [None, "0.pdf"]


def test_kappa_is_cohens():
    first, second = "iieeemieei", "ieeeeiieem"
    assert agreement(list(zip(first, second, strict=True))).kappa == pytest.approx(
        cohen_kappa_score([*first], [*second])
    )
    assert (agreement([]), agreement([("a", "a")])) == ((0, 0, None, None), (1, 1, 1, None))


def test_two_screeners_conflicts_are_resolved_and_then_counted(cli, copy_of):
    copy_of("format2/screening")
    with editing(Path(shutil.copy("screened.xlsx", "other.xlsx"))) as rows:
        naps, tea, copy, moss, _ = rows
        naps["decision"], copy["decision"], tea["decision"], moss["decision"] = "Inc", "", "include", "exclude"
        tea["reason"], moss["language"] = "", "Danish"
        rows.reverse()
    result = cli("reconcile", "screened.xlsx", "other.xlsx", "--out", "both.xlsx")
    assert "| decision | 3 | 2 | 66.67 | 0.500 |" in " ".join(result.out.split())
    with editing(Path("both.xlsx")) as rows:
        assert [row["decision"] for row in rows] == ["include", "", "", "exclude", "maybe"]
        assert [rows[1][name] for name in ("conflict", "reason of screened")] == [
            "exclude or include?",
            "wrong population",
        ]
        assert (rows[2]["screened by"], rows[3]["language"]) == ("first screener", "Danish")
        rows[1]["resolution"] = rows[4]["resolution"] = "include"
    assert "4  Records to screen" in cli("label", "both.xlsx", "--out", "both.ris").err
    for inputs, out in ((["both.xlsx"], "new.xlsx"), (["a.csv", "b.csv", "c.ris"], "both.xlsx")):
        cli("label", *inputs, "--duplicates", "drop", "--out", out)
        assert {row["stage"]: row["records"] for row in read_rows(Path(out), "PRISMA")}["Records included"] == "3"


def test_a_sheet_whose_decisions_were_renamed_is_not_taken_for_unscreened(cli, copy_of):
    copy_of("format2/screening")
    with editing(Path(shutil.copy("screened.xlsx", "other.xlsx"))) as rows:
        for row in rows:
            row["my decision"] = row.pop("decision")
    assert "other.xlsx has no column" in cli("reconcile", "screened.xlsx", "other.xlsx", "--out", "both.xlsx").err


def test_a_table_is_not_reconciled_with_a_screened_sheet(cli, copy_of):
    copy_of("entries/label-again")
    assert "give two of one kind" in cli("reconcile", "r.xlsx", "s.xlsx", "--out", "both.xlsx").err
