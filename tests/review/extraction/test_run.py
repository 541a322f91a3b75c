"""`sciread extract` and `sciread.extract`, mostly with a reader that needs no model."""

import json
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hand_edits import editing, read_rows
from openpyxl import Workbook, load_workbook
from word_reader import WordReader, write_paper

import sciread
from sciread.readers.registry import ReaderSource
from sciread.review.extraction import REVIEW_SUFFIXES, open_review, write_review
from sciread.runtime.outputs import work_folder
from sciread.runtime.project import SAMPLE

COLOUR, MASS = "What is the colour?", "What is the mass?"


@pytest.fixture
def papers(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    write_paper(folder, "a")
    write_paper(folder, "b", colour="maybe blue", mass=None)
    return folder


@pytest.fixture
def extract(cli, papers, reader, tmp_path):
    """Run the command, and return its result with what the reader was asked and the table's rows."""

    def extract(*questions, out="review.xlsx", options=()):
        reader.asked.clear()
        asked = [part for question in questions for part in ("--question", question)]
        result = cli("extract", papers, *asked, "--out", tmp_path / out, *options)
        result.asked = list(reader.asked)
        if result.code == 0:
            result.rows = {row.source.rpartition("/")[2]: row for row in open_review(tmp_path / out).rows}
        return result

    return extract


def correct(path, column, text):
    review = open_review(path)
    review.rows[0].cells[column] = review.rows[0].cells[column].correct(text)
    write_review(path, review)


def test_a_line_of_json_has_the_promised_keys(extract, tmp_path):
    result = extract(COLOUR, MASS, out="review.jsonl")
    first, second = map(json.loads, (tmp_path / "review.jsonl").read_text().splitlines())
    assert (first["source"], first["title"], first["error"]) == (str(tmp_path / "papers/a.md"), "Paper a", None)
    assert list(first["cells"]) == [COLOUR, MASS]
    cell = first["cells"][MASS]
    assert (cell["text"], cell["answerable"], cell["confidence"]) == ("12 kg", True, 0.9)
    assert cell["evidence"][0].items() >= {"highlight": "12 kg", "section": "Results", "page": None}.items()
    assert not second["cells"][MASS]["answerable"]
    assert result.out == ""
    assert "2 papers, 4 cells (4 computed now): 2 answered, 1 unsure, 1 not reported" in result.err


def test_the_function_yields_a_row_a_paper(papers, reader):
    (papers / "c.pdf").write_text("<html>Please log in</html>")
    first, second, bad, missing = sciread.extract([papers, papers / "lost.pdf"], {"hue": COLOUR})
    assert (first.title, first.error, first.cells["hue"].text) == ("Paper a", None, "red")
    assert isinstance(second.cells["hue"], sciread.Answer)
    assert second.cells["hue"].is_unsure
    assert (bad.cells, "web page" in bad.error, missing.error) == ({}, True, "No such file or directory")
    [row] = sciread.extract(papers / "a.md", [MASS], form="study")
    assert (len(row.cells), list(row.cells)[-2:]) == (12, ["competing interests", MASS])


def test_bad_files_get_a_row_each_and_the_run_says_so(extract, papers, reader, monkeypatch):
    (papers / "0.pdf").write_bytes(b"%PDF-1.7 and no more")
    ask_all = reader.ask_all
    monkeypatch.setattr(reader, "ask_all", lambda paper, asked: 1 / 0 if "b" in paper.title else ask_all(paper, asked))
    result = extract(COLOUR)
    assert [bool(row.error) for row in result.rows.values()] == [True, False, True]
    assert "Could not read 2 files:\n" in result.err
    assert "ZeroDivisionError" in result.err.splitlines()[-1]
    (papers / "a.md").unlink()
    assert extract(COLOUR).err.endswith("sciread: none of the papers could be read\n")


@pytest.mark.parametrize("suffix", REVIEW_SUFFIXES)
def test_only_missing_cells_are_computed_and_verdicts_stay(extract, papers, tmp_path, suffix):
    out = f"review{suffix}"
    extract(COLOUR, out=out)
    assert extract(COLOUR, out=out).asked == []
    assert not list(tmp_path.glob("*backup*"))
    correct(tmp_path / out, COLOUR, "scarlet")
    shutil.rmtree(work_folder(tmp_path / out))
    write_paper(papers, "0", colour="green")
    result, taught = extract(MASS, COLOUR, out=out), [("Paper b", MASS), ("Paper b", COLOUR)]
    assert result.asked == [("Paper 0", MASS), ("Paper 0", COLOUR), ("Paper a", MASS), *taught]
    assert [row.shown(COLOUR) for row in result.rows.values()] == ["green", "scarlet", "maybe blue"]


def test_answers_that_were_left_out_are_remembered(extract, papers, cli, tmp_path):
    extract(COLOUR, MASS, out="papers/review.csv")
    fewer = cli("extract", papers / "[ar]*", "--question", MASS, "--out", papers / "review.csv")
    assert [list(row.cells) for row in open_review(papers / "review.csv").rows] == [[MASS]]
    assert "Left out 1 earlier paper" in fewer.err
    assert extract(COLOUR, MASS, out="papers/review.csv").asked == []


def test_an_interrupted_run_goes_on_where_it_stopped(extract, reader, tmp_path, monkeypatch):
    def stop_at_b(paper, queries):
        if paper.title == "Paper b":
            raise KeyboardInterrupt
        return WordReader().ask_all(paper, queries)

    with monkeypatch.context() as patch:
        patch.setattr(reader, "ask_all", stop_at_b)
        assert extract(COLOUR).code != 0
    assert not (tmp_path / "review.xlsx").exists()
    assert extract(COLOUR).asked == [("Paper b", COLOUR)]


def test_a_changed_paper_or_model_is_read_again_but_for_judged_cells(extract, papers, tmp_path, monkeypatch):
    extract(COLOUR, MASS)
    correct(tmp_path / "review.xlsx", COLOUR, "scarlet")
    write_paper(papers, "a", colour="pink", mass="13 kg")
    result = extract(COLOUR, MASS)
    row = result.rows["a.md"]
    assert {title for title, _ in result.asked} == {"Paper a"}
    assert (row.shown(MASS), row.cells[COLOUR].text, row.shown(COLOUR)) == ("13 kg", "red", "scarlet")
    monkeypatch.setattr(ReaderSource, "key", "retrained")
    result = extract(COLOUR, MASS)
    row = result.rows["a.md"]
    assert (len(result.asked), row.shown(COLOUR)) == (3, "scarlet")
    assert row.cells[COLOUR].model != row.cells[MASS].model and row.cells[MASS].model.endswith("(retraine)")
    assert "has changed since" in row.warnings[0]


def test_verdicts_outlive_their_papers_name_and_their_question(extract, papers, tmp_path):
    def with_form(text):
        (tmp_path / "form.yaml").write_text(text)
        return extract(options=["--form", tmp_path / "form.yaml"])

    with_form(f"hue: {COLOUR}")
    correct(tmp_path / "review.xlsx", "hue", "scarlet")
    with_form(f"hue: {COLOUR}")
    (papers / "a.md").rename(papers / "z.md")
    result = with_form(f"tint: {COLOUR}")
    assert (result.asked, list(result.rows), result.rows["z.md"].shown("tint")) == ([], ["b.md", "z.md"], "scarlet")
    row = with_form(f"tint: {MASS}").rows["z.md"]
    assert (row.shown("tint"), row.shown("tint (earlier question)")) == ("12 kg", "scarlet")
    (papers / "z.md").unlink()
    result = with_form(f"tint: {COLOUR}")
    assert result.rows["z.md"].shown("tint") == "scarlet"
    assert "Kept 1 row with your verdicts" in result.err


def test_what_is_saved_during_a_run_is_kept_and_so_is_the_saved_file(extract, reader, tmp_path, monkeypatch):
    def save_meanwhile(paper, queries):
        book = load_workbook(tmp_path / "review.xlsx")
        book["Checks"]["G2"], book["Table"]["H1"] = "accepted", "my own column"
        book.save(tmp_path / "review.xlsx")
        return WordReader().ask_all(paper, queries)

    extract(COLOUR)
    monkeypatch.setattr(reader, "ask_all", save_meanwhile)
    result = extract(COLOUR, MASS)
    [backup] = tmp_path.glob("review.backup-*.xlsx")
    assert result.rows["a.md"].status(COLOUR) == "accepted"
    assert load_workbook(backup)["Table"]["H1"].value == "my own column"
    assert str(backup) in result.err


def test_the_same_paper_is_flagged_as_a_copy_and_in_another_format(extract, papers):
    shutil.copy(papers / "a.md", papers / "copy.md")
    text = (SAMPLE / "paper.md").read_text(encoding="utf-8")
    (papers / "sample.md").write_text(text, encoding="utf-8")
    (papers / "sample.txt").write_text(text.replace("#", "").split("\n", 1)[1], encoding="utf-8")
    result = extract(COLOUR)
    flagged = {name: row.duplicate_of for name, row in result.rows.items() if row.duplicate_of}
    assert flagged == {"copy.md": str(papers / "a.md"), "sample.txt": str(papers / "sample.md")}
    assert (len(result.asked), result.err.count("duplicate")) == (4, 2)


def test_a_file_that_sciread_did_not_write_is_left_alone(extract, tmp_path):
    Workbook().save(tmp_path / "own.xlsx")
    for name in ("own.csv", "own.jsonl", "own.html"):
        (tmp_path / name).write_text("my,notes\n1,2\n")
    for path in tmp_path.glob("own.*"):
        before, result = path.read_bytes(), extract(COLOUR, out=path.name)
        assert (result.code, result.asked, path.read_bytes()) == (1, [], before)
        assert "choose another --out" in result.err


def test_two_runs_do_not_write_one_table(extract, tmp_path):
    with FileLock(work_folder(tmp_path / "review.xlsx") / "lock"):
        assert "another run is writing" in extract(COLOUR).err


@pytest.mark.parametrize(
    ("questions", "out", "options", "cause"),
    [
        ([], "a.csv", [], "give the questions"),
        ([" ?"], "a.csv", [], "the question is empty"),
        ([COLOUR], "a.docx", [], "must end in .xlsx"),
        ([], "a.csv", ["--form", "studie"], "the packaged forms are study and trial"),
        ([COLOUR], "a.csv", ["nowhere/*.pdf"], "no such file"),
        ([COLOUR], "a.csv", ["--model", "nowhere"], "no such folder"),
        ([COLOUR], "a.csv", ["--endpoint", "localhost:8080"], "must start with http"),
    ],
)
def test_bad_input_gets_one_line(extract, tmp_path, questions, out, options, cause):
    result = extract(*questions, out=out, options=options)
    assert (result.code, result.err.count("\n"), (tmp_path / out).exists()) == (1, 1, False)
    assert cause in result.err


def test_a_cluster_gives_the_same_table(extract):
    from distributed import LocalCluster

    with LocalCluster(
        processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None, n_workers=1
    ) as cluster:
        result = extract(COLOUR, MASS, out="cluster.csv", options=["--scheduler", cluster.scheduler_address])
    assert len(result.asked) == 4
    assert result.rows == extract(COLOUR, MASS).rows


def test_worker_processes_answer_with_the_default_reader(cli, papers, tmp_path):
    (papers / "b.md").write_text("")
    question = "How many recordings does the dataset contain?"
    cli(
        "extract",
        papers / "b.md",
        SAMPLE / "paper.md",
        "--question",
        question,
        "--out",
        tmp_path / "t.csv",
        "--workers",
        2,
    )
    empty, sample = open_review(tmp_path / "t.csv").rows
    assert "empty" in empty.error
    assert "12,400" in sample.shown(question)


def test_no_file_of_a_folder_is_passed_over_in_silence(cli, reader, papers):
    for name in ("old.doc", "scan.png", "Thumbs.db", "page_files/logo.png"):
        (papers / name).parent.mkdir(exist_ok=True)
        (papers / name).write_bytes(name.encode())
    (papers / "page.html").write_text("<h1>Moss</h1><p>The colour is green.</p>")
    (papers / "form.yaml").write_text(f"hue: {COLOUR}")
    for _ in range(2):
        result = cli("extract", papers, "--form", papers / "form.yaml", "--out", papers / "t.csv")
        failed = {Path(row.source).name: bool(row.error) for row in open_review(papers / "t.csv").rows}
        assert failed == {"a.md": False, "b.md": False, "old.doc": True, "page.html": False, "scan.png": True}
        assert "Could not read 2 files" in result.err


def test_checked_cells_teach_the_rest_of_their_column_and_never_change(extract, papers, reader, tmp_path, monkeypatch):
    write_paper(papers, "c", colour=None)
    write_paper(papers, "d", colour="grey")
    write_paper(papers, "e", colour="pink")
    extract(COLOUR, MASS)
    with editing(tmp_path / "review.xlsx", "Checks") as rows:
        rows[0]["verdict"], rows[2]["correction"], rows[4]["verdict"], rows[6]["verdict"] = "ok", "blue", "ok", "wrong"
    judged, asked, ask_all = open_review(tmp_path / "review.xlsx").rows[:4], [], reader.ask_all
    monkeypatch.setattr(reader, "ask_all", lambda paper, queries: asked.extend(queries) or ask_all(paper, queries))
    result = extract(COLOUR, MASS)
    assert (result.asked, list(result.rows.values())[:4]) == ([("Paper e", COLOUR)], judged)
    examples = {(paper.title, text) for paper, text in asked[0].examples}
    assert examples == {("Paper a", "red"), ("Paper b", "blue"), ("Paper c", None)}
    assert [row["taught"] for row in read_rows(tmp_path / "review.xlsx", "Checks")] == [""] * 8 + ["3", ""]
    assert extract(COLOUR, MASS).asked == []
