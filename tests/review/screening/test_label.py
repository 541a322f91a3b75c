import csv
import gzip
import io
import json
import os
import signal
import subprocess
import sys
import tracemalloc

import openpyxl
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster
from lxml import html

from sciread.errors import SciReadError
from sciread.records import MOVES
from sciread.review.screening import labelling
from sciread.review.screening.labelling import Piped, label_files
from sciread.runtime.workers import ordered_map
from sciread.sheets import Worksheet, read_table, write_table

PARTS = ["Nurses sleep badly.", "To test naps.", "We enrolled 40 nurses.", "Errors fell <by> 12%.", "Naps help."]
ABSTRACT = " ".join(f"{move}: {text}" for move, text in zip(MOVES, PARTS, strict=True))
TITLE = "=1+1 <script>x</script> \x1b[31m"


@pytest.fixture
def table(tmp_path):
    rows = [["k1", TITLE, ABSTRACT, 2020], ["k2", "A letter", None, 2021], ["k1", "Again", "RESULTS: It fell.", 2022]]
    write_table(tmp_path / "mine.xlsx", ["Key", "Title", "Abstract", "Screened"], rows)
    return tmp_path / "mine.xlsx"


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("ending", [".xlsx", ".csv", ".tsv"])
def test_the_users_table_comes_back_with_a_column_a_move(cli, table, tmp_path, ending):
    result = cli("label", table, "--out", tmp_path / f"out{ending}")
    assert (result.code, result.out) == (0, "")
    assert "3 records (1 with no abstract), 6 sentences" in result.err
    names = ["Key", "Title", "Abstract", "Screened", *MOVES, "NOTE"]
    rows = list(read_table(tmp_path / f"out{ending}", names))
    assert list(rows[0].sheet.header) == names + ["decision", "reason"] * (ending == ".xlsx")
    assert [[row[name] for name in names] for row in rows] == [
        ["k1", TITLE, ABSTRACT, "2020", *PARTS, ""],
        ["k2", "A letter", "", "2021", "", "", "", "", "", ""],
        ["k1", "Again", "RESULTS: It fell.", "2022", "", "", "", "It fell.", "", ""],
    ]


def test_json_lines_and_parquet_hold_the_same_records(cli, table, tmp_path):
    printed = json_lines(cli("label", table, "--format", "jsonl").out)
    assert [(row["number"], row["id"], len(row["sentences"])) for row in printed] == [
        (1, "k1", 5),
        (2, "k2", 0),
        (3, "k1", 1),
    ]
    assert printed[2]["sentences"] == [{"text": "It fell.", "move": "RESULTS", "confidence": 1.0}]
    assert printed[1]["fields"] == {"Key": "k2", "Screened": "2021"}
    cli("label", table, "--out", tmp_path / "out.jsonl.gz")
    assert json_lines(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes())) == printed
    cli("label", table, "--out", tmp_path / "out.parquet")
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert [row | {"fields": json.loads(row["fields"])} for row in rows] == printed


def test_markup_stays_text_in_the_page(cli, table, tmp_path):
    cli("label", table, "--out", tmp_path / "out.html")
    page = html.parse(tmp_path / "out.html")
    assert not page.xpath("//article//script | //by")
    first, second, _ = page.xpath("//article")
    assert "<script>x</script>" in first.text_content() and PARTS[3] in first.text_content()
    assert first.xpath(".//*[@class='sr-name']/text()") == list(MOVES)
    assert "No abstract" in second.text_content()


def test_text_is_coloured_only_for_a_terminal(cli, table, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    plain = cli("label", table).out
    assert " METHODS      100%  We enrolled 40 nurses.\n" in plain and "(no abstract)" in plain
    assert "\x1b" not in plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = cli("label", table).out
    assert "m METHODS     \x1b[0m" in coloured and "\x1b[31m" not in coloured


def test_text_may_be_piped_or_given_in_quotes(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ABSTRACT.encode())))
    for arguments in ([], [ABSTRACT]):
        [record] = json_lines(cli("label", *arguments, "--format", "jsonl").out)
        assert [(item["move"], item["text"]) for item in record["sentences"]] == list(zip(MOVES, PARTS, strict=True))


def test_registration_and_funding_are_filed_under_no_move(cli):
    text = f"{ABSTRACT} TRIAL REGISTRATION: NCT0001. FUNDING: A charity."
    [row] = csv.DictReader(io.StringIO(cli("label", text, "--format", "csv").out))
    assert (row["BACKGROUND"], row["NOTE"]) == (PARTS[0], "NCT0001. A charity.")
    [record] = json_lines(cli("label", text, "--format", "jsonl").out)
    assert [item["move"] for item in record["sentences"]] == [*MOVES, "NOTE", "NOTE"]
    assert cli("label", text).out.splitlines()[-1].split() == ["NOTE", "A", "charity."]
    page = html.fromstring(cli("label", text, "--format", "html").out)
    assert page.xpath("//article//*[@class='sr-name']/text()") == [*MOVES, "NOTE"]


def test_a_worksheet_that_is_left_out_is_named_once(cli, tmp_path):
    extra = [Worksheet("Embase", ["Title", "Abstrakt"], [["Two", "It rose."]])]
    write_table(tmp_path / "a.xlsx", ["Title", "Abstract"], [["One", "It fell."]], extra=extra)
    result = cli("label", tmp_path / "a.xlsx", "--format", "csv")
    assert (result.code, len(result.out.splitlines()), result.err.count("\n")) == (0, 2, 1)
    assert "Left out" in result.err and 'sheet "Embase"' in result.err


def test_column_and_encoding_are_the_users_to_name(cli, tmp_path):
    (tmp_path / "a.csv").write_text("abstract;Kurzfassung\nno;RESULTS: Café helped.\n", encoding="cp1252")
    assert "Café helped." in cli("label", tmp_path / "a.csv", "--column", "kurzfassung", "--encoding", "cp1252").out


def test_joined_exports_never_merge_two_records(cli, tmp_path):
    (tmp_path / "a.ris").write_text("\ufeffTY  - JOUR\nAB  - It fell.\nER  - " * 2, encoding="utf-8")
    assert [len(row["sentences"]) for row in json_lines(cli("label", tmp_path, "--format", "jsonl").out)] == [1, 1]
    (tmp_path / "a.nbib").write_text("PMID- 1\nTI  - Naps\nAB  - It fell.\nSO  - Sleep" * 2)
    assert "a.nbib, line 5: this title's record does not start with" in cli("label", tmp_path / "a.nbib").err


def test_a_table_without_abstracts_is_not_labelled_as_text(cli, tmp_path):
    (tmp_path / "a.txt").write_text("PMID,Title,Authors\n1,Naps,Nobody\n")
    assert "no column is called 'abstract'" in cli("label", tmp_path / "a.txt").err


def test_a_users_column_is_never_overwritten(cli, tmp_path):
    (tmp_path / "a.csv").write_text("abstract,Methods,move_results\nMETHODS: We asked.,mine,also mine\n")
    [row] = csv.DictReader(io.StringIO(cli("label", tmp_path / "a.csv", "--format", "csv").out))
    assert (row["Methods"], row["move_results"], row["move2_METHODS"]) == ("mine", "also mine", "We asked.")


def test_several_inputs_share_one_table(cli, tmp_path):
    (tmp_path / "a.csv").write_text("Note,Abstract,Note\n1,RESULTS: One.,2\n")
    (tmp_path / "b.jsonl").write_text('{"abstract": ["RESULTS: Two."]}\n{"late": true}\n')
    rows = list(csv.reader(io.StringIO(cli("label", tmp_path, "--format", "csv").out)))
    assert [row[:4] + row[7:] for row in rows] == [
        ["Note", "Abstract", "Note", "late", "RESULTS", "CONCLUSIONS", "move_NOTE", "source"],
        ["1", "RESULTS: One.", "2", "", "One.", "", "", "a.csv"],
        ["", '["RESULTS: Two."]', "", "", "Two.", "", "", "b.jsonl"],
        ["", "", "", "TRUE", "", "", "", "b.jsonl"],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "mine.xlsx"], "is also an input"),
        (["--out", "out.docx"], "must end in"),
        (["--out", "old.csv", "--format", "html"], "its ending says csv"),
        (["--duplicates", "merge"], "duplicates is one of flag, drop, ignore"),
        (["--sheet", "Embase"], "no sheet is called 'Embase'; there are 'Sheet1'"),
        (["--format", "parquet"], "needs an output file"),
        (["--out", "old.csv", "--column", "nothing"], "no column is called 'nothing'"),
        (["cut.ris", "--out", "old.csv"], "cut.ris, line 1: the last record"),
        (["long.txt", "--out", "old.csv"], "long.txt, record 2: its text is over the limit of 2 MB"),
        ([""], "argument: there is no text in it"),
        (["my missing export file.csv"], "no such file"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(cli, table, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("abstract,METHODS,NOTE\nWe asked.,We asked.,\n")
    (tmp_path / "cut.ris").write_text("TY  - JOUR\nAB  - Cut sho")
    (tmp_path / "long.txt").write_text("It is short.\n\n" + "It is long. " * 170_000)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli("label", table, *arguments)
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert message in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_limit_on_records_is_kept(table, tmp_path):
    assert label_files([table], tmp_path / "out.csv", limit=3).records == 3
    with pytest.raises(SciReadError, match="limit of 2"):
        label_files([table], tmp_path / "out.csv", limit=2)


def test_results_come_before_the_input_ends(monkeypatch):
    class Reader(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    pipe = io.BytesIO(f"{ABSTRACT}\n\n".encode() * 10_000)
    monkeypatch.setattr(sys, "stdout", Reader())
    with pytest.raises(BrokenPipeError):
        label_files([Piped("pipe", pipe)], None, format="jsonl")
    assert pipe.tell() < 50_000


def test_memory_does_not_grow_with_the_input(tmp_path):
    def peak(count):
        (tmp_path / "a.csv").write_text("abstract,note\n" + f",{'x' * 2000}\n" * count)
        tracemalloc.start()
        label_files([tmp_path / "a.csv"], tmp_path / "out.csv")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2000) < peak(700) + 1_000_000


@pytest.fixture
def many(cli, tmp_path):
    """The arguments of a run over several batches, and its result in one process."""
    (tmp_path / "many.txt").write_text("".join(f"We asked {n} nurses. Naps may help.\n\n" for n in range(2000)))
    arguments = ["label", tmp_path / "many.txt", "--format", "jsonl"]
    alone = cli(*arguments)
    assert len(alone.out.splitlines()) == 2000
    return arguments, alone


def test_workers_change_nothing(cli, many):
    arguments, alone = many
    assert cli(*arguments, "--workers", 2) == alone


def test_a_long_search_takes_a_second_process_by_itself(cli, many, monkeypatch):
    arguments, alone = many
    asked = []
    monkeypatch.setattr(labelling, "_WORTH_WORKERS", 2000)
    monkeypatch.setattr(labelling, "usable_cores", lambda: 8)
    monkeypatch.setattr(labelling, "ordered_map", lambda *given: asked.append(given[2]) or ordered_map(*given[:2]))
    assert cli(*arguments, "--duplicates", "flag") == alone
    assert asked == [2]


def test_a_cluster_changes_nothing_though_a_worker_is_killed(many, tmp_path):
    (_, source, *_), alone = many

    class Killing(io.BytesIO):
        """Kills a worker once half of the input is read, when batches are under way."""

        def readinto(self, buffer):
            if victims and self.tell() > source.stat().st_size / 2:
                os.kill(victims.pop(), signal.SIGKILL)
            return super().readinto(buffer)

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victims, piped = [cluster.workers[0].pid], Piped(source.name, Killing(source.read_bytes()))
        label_files([piped], tmp_path / "out.jsonl", scheduler=cluster.scheduler_address)
    assert not victims
    assert (tmp_path / "out.jsonl").read_text() == alone.out


def test_labelling_text_loads_no_heavy_library():
    script = (
        "import sys, atexit, sciread.cli; atexit.register(lambda: print(*sys.modules)); sciread.cli.main(['label'])"
    )
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = subprocess.run(
        [sys.executable, "-c", script], input="RESULTS: α fell.".encode(), capture_output=True, env=ascii_locale
    )
    assert "α fell." in run.stdout.decode()
    assert not {"torch", "pyarrow", "openpyxl", "huggingface_hub", "sklearn"} & set(run.stdout.decode().split())


def test_a_real_export_gives_a_row_a_record(cli, real_data, tmp_path):
    export = real_data / "pubmed/exports/pubmed-format.txt.gz"
    assert cli("label", export, "--out", tmp_path / "moves.xlsx").code == 0
    header, *rows = openpyxl.load_workbook(tmp_path / "moves.xlsx", read_only=True).active.values
    records = [dict(zip(header, row, strict=True)) for row in rows]
    lines = gzip.decompress(export.read_bytes()).decode().splitlines()
    assert [str(record["pmid"]) for record in records] == [line[6:] for line in lines if line.startswith("PMID- ")]
    assert len(records) == 1000
    for record in records:
        labelled = " ".join(record[move] or "" for move in (*MOVES, "NOTE"))
        assert bool(labelled.strip()) == bool(record["abstract"])
        assert not any(f". {move}:" in f". {labelled}" for move in MOVES)
