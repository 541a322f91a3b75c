"""What a reviewer typed stays with its paper, however the table was edited and saved."""

import random
from pathlib import Path

import pytest
from hand_edits import editing, needs_libreoffice, read_rows, saved_by_libreoffice
from openpyxl import load_workbook
from trial_tables import COUNTRY, PAIN, SIZE, quoted, trials

from sciread import InputError
from sciread.review.extraction import REVIEW_SUFFIXES, Cell, open_review, write_review


def entries(path):
    """Return all that was typed, by the paper's title and the column."""
    review, found = open_review(path), {}
    for row in review.rows:
        found |= {(row.title, name): text for name, text in row.own.items() if text}
        for field, part in review.form.items:
            if (cell := row.cell(field, part)).is_judged:
                found[row.title, part or field.name] = cell.correction or cell.status
    return found


@pytest.fixture
def again(cli, reader, copy_of):
    """Run `extract` in a copy of the folder, and return its result and whether the table is untouched."""

    def again(folder, out):
        before = (copy_of(folder) / out).read_bytes()
        return cli("extract", "papers", "--form", "form.yaml", "--out", out), Path(out).read_bytes() == before

    return again


MOSS, NAPS, TEA = "Moss on green roofs", "Nap rooms for night nurses", "Tea and memory in pilots"
CHECKED = {(MOSS, "country"): "accepted", (NAPS, "n"): "210", (TEA, "country"): "rejected"}


@pytest.mark.parametrize(
    ("case", "out", "wanted"),
    [
        ("renumbered", "r.xlsx", {(NAPS, "source as typed"): "Bo 2019", (TEA, "source as typed"): "Al 2018"}),
        ("partly-sorted", "r.csv", {(MOSS, "country"): "accepted", (NAPS, "n"): "210 ± 3", (TEA, "n"): "75"}),
        ("own-verdict-column", "r.xlsx", CHECKED),
        ("other-paper", "r.xlsx", CHECKED),
    ],
)
def test_entries_stay_with_their_papers_and_none_is_invented(again, case, out, wanted):
    result, _ = again(f"entries/{case}", out)
    assert (result.code, entries(out)) == (0, wanted)
    assert len({row.source for row in open_review(out).rows}) == 3 + (case == "other-paper")


def test_a_renamed_column_is_refused_by_name(again):
    result, is_untouched = again("entries/csv-heading", "r.csv")
    assert (result.code, is_untouched, "kept" in result.err) == (1, True, False)
    assert "'n' is missing" in result.err and "'sample size: verdict'" in result.err


@pytest.mark.parametrize("suffix", REVIEW_SUFFIXES)
def test_a_table_of_the_last_release_opens_whole_and_goes_on(again, suffix):
    wanted = {(MOSS, "country"): "accepted", (MOSS, "n"): "41", (NAPS, "country"): "Peru", (TEA, "n"): "rejected"}
    if suffix in (".xlsx", ".csv"):
        wanted |= {(NAPS, "n"): "accepted", ("", "country"): "Ghana", (NAPS, "risk of bias"): "low"}
    stored = Path(__file__).parents[2] / f"fixtures/format2/table/table{suffix}"
    result, _ = again("format2/table", stored.name)
    assert (result.code, entries(stored), entries(stored.name)) == (0, wanted, wanted)
    moss, naps, *_ = open_review(stored.name).rows
    assert (moss.cells["n"].comment, naps.cells["country"].support[0].highlight) == ("one roof was added", "Peru")
    [backup] = Path().glob("table.backup-*")
    assert backup.read_bytes() == stored.read_bytes()


def sort(rows, chance):
    chance.shuffle(rows)


def delete(rows, chance):
    del rows[chance.randrange(len(rows))]


def rename(rows, chance):
    chance.choice(rows)[chance.choice(["source", "title"])] = f"Study {chance.random()}"


def renumber(rows, chance):
    for number, row in enumerate(rows, 1):
        row.update({"no.": number} if "no." in row else {})


def insert_row(rows, chance):
    rows.insert(chance.randrange(len(rows)), chance.choice([{}, dict(chance.choice(rows)), {"source": "To do"}]))


def insert_column(rows, chance):
    rows[:] = [{"empty": "", **row} for row in rows]


def sort_some_columns(rows, chance):
    """Those left behind are the paper's names or its stored data. Nothing tells of verdicts that were sorted alone."""
    names = chance.choice([["source"], ["no.", "source"], ["source", "title"], ["sciread data 1"]])
    moved = [{name: row[name] for name in names if name in row} for row in chance.sample(rows, len(rows))]
    for row, values in zip(rows, moved, strict=True):
        row.update(values if row else {})


@pytest.mark.parametrize("sheet", ["Table", "Checks", None])
def test_random_edits_never_move_or_invent_an_entry(tmp_path, sheet):
    path, refusals = tmp_path / ("t.xlsx" if sheet else "t.csv"), 0
    write_review(path, trials(5, [COUNTRY, SIZE]))
    blank = path.read_bytes()
    for seed in range(25 if sheet else 100):
        chance = random.Random(seed)
        path.write_bytes(blank)
        edits = chance.sample([sort, delete, rename, renumber, insert_row, insert_column, sort_some_columns], 3)
        with editing(path, sheet) as rows:
            for number, row in enumerate(chance.sample(rows, 3)):
                heading = {"Table": "size", "Checks": "correction", None: "size: correction"}[sheet]
                row |= {heading: f"mine {number}", "for": f"{row['title']}|{row.get('column', 'size')}|mine {number}"}
            for edit in edits:
                edit(rows, chance)
        wanted = {tuple(row["for"].split("|")) for row in rows if row.get("for")}
        try:
            found = {(*key, text) for key, text in entries(path).items() if key[1] in ("country", "size")}
        except InputError:
            refusals += 1
            assert sort_some_columns in edits or {rename, insert_row} <= set(edits), seed
        else:
            assert found == wanted, seed
    assert refusals


@pytest.mark.parametrize("moved", [["Kenya", "Norway", "Chile"], ["Chile", "Kenya", ""]])
def test_answers_that_were_sorted_or_shifted_alone_are_no_corrections(tmp_path, moved):
    write_review(path := tmp_path / "t.xlsx", trials(3, [COUNTRY]))
    with editing(path, "Table") as rows:
        for row, text in zip(rows, moved, strict=True):
            row["country"] = text
    with pytest.raises(InputError, match="'country' have changed places"):
        open_review(path)


def test_own_columns_come_back_beside_their_paper_and_their_cell(tmp_path):
    write_review(path := tmp_path / "t.xlsx", trials(2, [COUNTRY]))
    with editing(path, "Table") as rows:
        rows[1] |= {"Dose": 2.5, "remarks": "a pilot"}
    with editing(path, "Checks") as rows:
        rows[0] |= {"Verdict": "ask the authors"}
        rows.reverse()
    write_review(path, open_review(path))
    assert [(row["Dose"], row["remarks as typed"]) for row in read_rows(path, "Table")] == [
        ("", ""),
        ("2.5", "a pilot"),
    ]
    assert [(row["verdict"], row["Verdict (yours)"]) for row in read_rows(path, "Checks")] == [
        ("", "ask the authors"),
        ("", ""),
    ]


def awkward_table():
    """A table with the texts that spreadsheets change in a CSV file."""
    review = trials(6, [COUNTRY, SIZE, PAIN])
    texts = ["1-2", "3/4", "0.50", "1,200", "12%", "007", "March 2020", "true", "≥ 5 µg, α", "12:30", "1e5", "Müller"]
    for row, first, second in zip(review.rows, texts[::2], texts[1::2], strict=True):
        row.put(COUNTRY, Cell.of(quoted(first)).accept())
        row.put(SIZE, Cell.of(quoted(second)).correct(first))
    return review


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ",")])
def test_a_csv_file_gives_the_same_however_excel_saved_it(tmp_path, encoding, separator):
    write_review(path := tmp_path / "t.csv", awkward_table())
    excel = {"1-2": "02-Jan", "3/4": "03/04/2026", "0.50": "0,5", "1,200": "1200", "007": "7", "March 2020": "Mar-20"}
    excel |= {"true": "TRUE", "12:30": "12:30:00", "1e5": "1.00E+05", "12%": "12.00%", "3.5": "03. May"}
    excel |= {"4.5": "04. Mai"}
    with editing(path, None, encoding, separator) as rows:
        rows[:] = [{name: excel.get(text, text) for name, text in row.items()} for row in rows]
    assert open_review(path) == awkward_table()


@pytest.mark.parametrize(
    ("was", "typed"),
    [
        ("1-2", "1-3"),
        ("12", "12%"),
        ("March 2020", "Apr-20"),
        ("≥ 5", "< 5"),
        ("−0.5", "+0.5"),
        ("1,234", "1.234"),
        ("1:2", "2:1"),
        ("1:2", "02:01"),
        ("1:1", "1:1:1"),
        ("1:1", "01:01:01"),
        ("3.5", "3.5-4.2"),
        ("12, 24", "12, 24, 48"),
        ("May 2019", "12-May-19"),
        ("March 2015", "March 2015 - June 2017"),
    ],
)
def test_a_csv_answer_that_was_typed_over_is_a_correction(tmp_path, was, typed):
    (review := trials(1, [COUNTRY])).rows[0].put(COUNTRY, Cell.of(quoted(was)))
    write_review(path := tmp_path / "t.csv", review)
    with editing(path) as rows:
        rows[0]["country"] = typed
    assert open_review(path).rows[0].cells["country"].correction == typed


@pytest.mark.parametrize(
    ("part", "was", "typed"), [("sd1", "3,125", "3.125"), ("sd1", "3,125", "3125"), ("n1", "1.200", "1200")]
)
def test_a_number_that_export_finds_ambiguous_can_be_mended_in_a_csv_file(tmp_path, part, was, typed):
    [row] = (review := trials(1, [PAIN])).rows
    row.put(PAIN, row.cell(PAIN, part).correct(was), part)
    write_review(path := tmp_path / "t.csv", review)
    with editing(path) as rows:
        rows[0][f"pain: {part}: correction"] = typed
    assert open_review(path).rows[0].cell(PAIN, part).value == typed


@pytest.mark.parametrize(
    ("correction", "typed", "wanted"),
    [
        ("", {"": "", ": comment": "a guess"}, (None, "a guess")),
        ("", {": verdict": "Not reported"}, (None, "")),
        ("", {": verdict": "rejected", ": correction": "Peru"}, ("Peru", "")),
        ("Peru", {": verdict": "rejected"}, (None, "Rejected correction: Peru")),
    ],
)
def test_what_a_reviewer_took_out_has_no_value(tmp_path, correction, typed, wanted):
    [row] = (review := trials(1, [COUNTRY])).rows
    row.put(COUNTRY, row.cell(COUNTRY).correct(correction) if correction else row.cell(COUNTRY))
    write_review(path := tmp_path / "t.csv", review)
    with editing(path) as rows:
        rows[0] |= {f"country{name}": text for name, text in typed.items()}
    cell = open_review(path).rows[0].cell(COUNTRY)
    assert (cell.value, cell.comment) == wanted


def test_a_cells_format_does_not_round_what_was_typed(tmp_path):
    write_review(path := tmp_path / "t.xlsx", trials(1, [SIZE]))
    sheet = (book := load_workbook(path))["Table"]
    sheet["D2"], sheet["F1"], sheet["F2"] = 3.14159, "dropout", 0.125
    sheet["D2"].number_format, sheet["F2"].number_format = "0.0", "0%"
    book.save(path)
    assert sorted(entries(path).values()) == ["12.5%", "3.14159"]


def test_a_paper_deleted_from_the_table_stays_only_for_its_entries(tmp_path, caplog):
    review = trials(3, [COUNTRY])
    review.rows[1].put(COUNTRY, review.rows[1].cell(COUNTRY).accept())
    write_review(path := tmp_path / "t.xlsx", review)
    with editing(path, "Table") as rows:
        del rows[:2]
    assert [row.source for row in open_review(path).rows] == ["1.pdf", "2.pdf"]
    assert '1.pdf was deleted from "Table", but stays' in caplog.text


@needs_libreoffice
def test_a_csv_file_gives_the_same_however_libreoffice_saved_it(tmp_path):
    write_review(path := tmp_path / "t.csv", awkward_table())
    for ending in ("csv", "xlsx"):
        [saved] = saved_by_libreoffice([path], ending, tmp_path / "saved")
        assert open_review(saved) == awkward_table()
