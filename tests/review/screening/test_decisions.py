"""Decisions, reasons and a screener's own columns follow their records when `label` runs again."""

import json
import random
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hand_edits import editing, needs_libreoffice, read_rows, saved_by_libreoffice

from sciread import MoveLabeler, SciReadError
from sciread.review.screening.labelling import label_files
from sciread.runtime.outputs import work_folder
from sciread.sheets import write_table

OUT = Path("screened.xlsx")
SEARCH = ("a.csv", "b.csv", "c.ris")


def decided(path, *more):
    rows = [{name.lower(): text for name, text in row.items()} for row in read_rows(Path(path))]
    return [(row["title"].split()[0], row["decision"], *(row[name] for name in more)) for row in rows]


def stages(path):
    return {row["stage"].strip(): int(row["records"]) for row in read_rows(Path(path), "PRISMA")}


def test_decisions_stay_and_a_checked_table_is_refused(cli, copy_of):
    table = (copy_of("entries/label-again") / "r.xlsx").read_bytes()
    assert cli("label", "a.csv", "b.csv", "--out", "s.xlsx").code == 0
    wanted = [("Nap", "include", ""), ("Tea", "exclude", "wrong population"), ("Nap", "", ""), ("Moss", "", "")]
    assert decided("s.xlsx", "reason") == wanted
    assert (cli("label", "a.csv", "--out", "r.xlsx").code, Path("r.xlsx").read_bytes()) == (1, table)


def test_a_screened_workbook_among_the_inputs_brings_its_decisions(cli, copy_of):
    copy_of("entries/search-update")
    for _ in range(2):
        cli("label", "new.csv", "keep.xlsx", "--duplicates", "drop", "--out", "upd.xlsx")
        assert decided("upd.xlsx") == [("Tea", "exclude"), ("Bees", ""), ("Nap", "include"), ("Moss", "")]
        assert not any(name.startswith("move") for name in read_rows(Path("upd.xlsx"))[0])
    cli("label", "keep.xlsx", "--out", "upd.csv")
    assert [row["included"] for row in read_rows(Path("upd.csv"))] == ["1", "0", "", ""]
    second = json.loads(cli("label", "upd.csv", "--format", "jsonl").out.splitlines()[1])
    assert (second["decision"], second["reason"], second["source"]) == ("exclude", "wrong population", "a.csv")


def test_a_workbook_of_the_last_release_goes_through_a_new_search(cli, copy_of):
    before = (copy_of("format2/screening") / OUT).read_bytes()
    rows = [["TEA AT NIGHT FOR PILOTS.", 2021, "We asked 300 adults."], ["Rain on roofs", 2023, "It rained."]]
    write_table("new.csv", ["Title", "Year", "Abstract"], rows)
    for _ in range(2):
        result = cli("label", "new.csv", "b.csv", "--duplicates", "drop", "--out", OUT)
        assert decided(OUT, "reason", "screened by") == [
            ("TEA", "exclude", "wrong population", ""),
            ("Rain", "", "", ""),
            ("Nap", "include", "", "first screener"),
            ("Moss", "", "", ""),
            ("Bees", "maybe", "", ""),
        ]
        assert "Kept 1 record" in result.err
    assert [path.read_bytes() for path in Path().glob("*backup*")] == [before]
    wanted = {"Records to screen": 5, "Records screened": 3, "Records excluded": 1, "wrong population": 1}
    assert stages(OUT).items() >= (wanted | {"Records included": 1, "Records not yet screened": 2}).items()


def test_a_decision_on_a_copy_counts_once_and_outlasts_dropping_it(cli, copy_of):
    copy_of("format2/screening")
    cli("label", *SEARCH, "--out", OUT)
    assert ([decision for _, decision in decided(OUT)][:3], stages(OUT)["Records included"]) == (
        ["include", "exclude", "include"],
        1,
    )
    cli("label", *SEARCH, "--duplicates", "drop", "--out", OUT)
    assert decided(OUT, "screened by")[0] == ("Nap", "include", "first screener")


def test_copies_with_different_decisions_are_not_dropped(cli, copy_of):
    copy_of("format2/screening")
    with editing(OUT) as rows:
        rows[0]["decision"] = "exclude"
    before, result = OUT.read_bytes(), cli("label", *SEARCH, "--duplicates", "drop", "--out", OUT)
    assert (result.code, OUT.read_bytes()) == (1, before)
    assert "records 1 and 3 are copies with different decisions" in result.err


def test_what_was_typed_into_an_inputs_empty_column_stays(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table("mine.csv", ["Title", "Year", "Abstract", "Notes"], [["Nap rooms for night nurses", 2020, "", ""]])
    cli("label", "mine.csv", "--out", OUT)
    with editing(OUT) as [row]:
        row |= {"Notes": "ordered", "Abstract": "Pasted from the journal."}
    for _ in range(2):
        cli("label", "mine.csv", "--out", OUT)
        assert decided(OUT, "notes", "abstract") == [("Nap", "", "ordered", "Pasted from the journal.")]


def test_undecided_records_of_an_export_that_is_no_longer_given_leave(cli, copy_of):
    copy_of("format2/screening")
    write_table("d.csv", ["Title", "Abstract", "Cited by"], [["Rain on roofs", "It rained.", 4]])
    cli("label", "d.csv", "--out", "new.xlsx")
    cli("label", "a.csv", "--out", "new.xlsx")
    assert decided("new.xlsx") == [("Nap", ""), ("Tea", "")]


def test_random_edits_never_move_or_invent_a_decision(tmp_path):
    words = "moss tea naps bees rain owls salt kelp".split()  # noqa: SIM905
    records = [[f"The effect of {word} on roofs", 2020, f"We counted {word} on many roofs."] for word in words]
    records += [["Editorial", 2020, f"An opinion on {word}."] for word in words[:2]]
    labeler, source, out, refusals = MoveLabeler.from_pretrained(), tmp_path / "a.csv", tmp_path / "s.xlsx", 0
    write_table(source, ["Title", "Year", "Abstract"], records)
    label_files([source], out, labeler)
    blank = out.read_bytes()
    for seed in range(20):
        chance = random.Random(seed)
        out.write_bytes(blank)
        edits = chance.sample(["sort", "delete", "rename", "insert", "Title", "Title Year Abstract"], 2)
        with editing(out) as rows:
            for row in chance.sample(rows, 4):
                row |= {"decision": chance.choice(["include", "exclude"]), "for": row["Abstract"]}
            for edit in edits:
                if edit == "sort":
                    chance.shuffle(rows)
                elif edit == "delete":
                    rows.pop(chance.randrange(len(rows)))
                elif edit == "rename":
                    chance.choice(rows)["Title"] = "My own words"
                elif edit == "insert":
                    rows[:] = [{"mine": "", **row} for row in (*rows, chance.choice(rows))]
                else:
                    shifted = [{name: row[name] for name in edit.split()} for row in (*rows[1:], rows[0])]
                    rows[:] = [row | values for row, values in zip(rows, shifted, strict=True)]
        write_table(source, ["Title", "Year", "Abstract"], chance.sample(records, 9))
        before = out.read_bytes()
        try:
            label_files([source], out, labeler)
        except SciReadError:
            refusals += 1
            assert out.read_bytes() == before and "Title" in " ".join(edits), seed
        else:
            found = {(row["Abstract"], row["for"], row["decision"]) for row in read_rows(out) if row["decision"]}
            assert found == {(row["for"], row["for"], row["decision"]) for row in rows if row["decision"]}, seed
    assert refusals


@needs_libreoffice
def test_a_workbook_that_libreoffice_saved_keeps_its_decisions(cli, copy_of):
    folder = copy_of("format2/screening")
    cli("label", *SEARCH, "--out", OUT)
    wanted = read_rows(OUT)
    shutil.copy(saved_by_libreoffice([OUT], "xlsx", folder / "saved")[0], OUT)
    assert (cli("label", *SEARCH, "--out", OUT).code, read_rows(OUT)) == (0, wanted)


@pytest.mark.parametrize("ending", ["xlsx", "csv", "csv.gz", "ris", "jsonl", "parquet", "html", "txt"])
def test_label_replaces_its_own_output_and_no_other(cli, copy_of, ending):
    copy_of("format2/screening")
    cli("label", "a.csv", "--out", out := Path(f"out.{ending}"))
    shutil.rmtree(work_folder(out))
    assert cli("label", "b.csv", "--out", out).code == 0
    other = Path(__file__).parents[2] / f"fixtures/format2/table/table.{ending}"
    out.write_bytes(before := other.read_bytes() if other.exists() else b"Title,Abstract\nMy,notes\n")
    assert (cli("label", "a.csv", "--out", out).code, out.read_bytes()) == (1, before)


def test_two_runs_do_not_write_one_output(cli, copy_of):
    copy_of("format2/screening")
    with FileLock(work_folder(OUT) / "lock"):
        assert "another run is writing" in cli("label", "a.csv", "--out", OUT).err
