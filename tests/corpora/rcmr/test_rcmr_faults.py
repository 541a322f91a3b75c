"""`sciread build rcmr` with bad files, kills, a full disk and a cluster. A named pipe holds a run at a known file."""

import gzip
import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import LocalCluster
from pubmed_files import article, built_rows, deletion, document, snapshot, write_pubmed, write_updates

from sciread.corpora.rcmr import scan, store
from sciread.corpora.rcmr.build import build_rcmr
from sciread.runtime.outputs import work_folder


@pytest.fixture
def files(tmp_path):
    return write_updates(tmp_path / "in")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def read_files(monkeypatch):
    """The files that this process has read."""
    seen, scan_file = [], scan.scan_file
    monkeypatch.setattr(scan, "scan_file", lambda settings, path: seen.append(path) or scan_file(settings, path))
    return seen


def start(*arguments, prelude=""):
    code = f"{prelude}\nfrom sciread.cli import main\nmain()"
    command = [sys.executable, "-c", code, "build", "rcmr", "--workers", "1", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def test_only_new_changed_and_damaged_files_are_read_again(files, out, read_files):
    build_rcmr(files, out)
    added = write_pubmed(files[0].with_name("pubmed09.xml"), deletion(105))
    write_pubmed(files[2], article(106, title="Changed"))
    build_rcmr([added.parent], out)
    assert read_files == [*files, files[2], added]
    titles = {row["pmid"]: row["title"] for row in built_rows(out)}
    assert (titles["106"], "105" in titles, "305" in titles) == ("Changed", False, False)

    before, scans = snapshot(out), list((work_folder(out) / "scans").iterdir())
    assert len(scans) == 4 * 3
    scans[0].write_bytes(scans[0].read_bytes()[:-9])
    build_rcmr([added.parent], out)
    assert (len(read_files), snapshot(out)) == (6, before)


def test_scans_are_read_again_when_their_code_changes(files, out, read_files, monkeypatch):
    build_rcmr(files, out)
    monkeypatch.setattr(store, "code_key", lambda *names: "changed")
    build_rcmr(files, out)
    assert read_files == files * 2


def test_one_bad_file_is_named_and_skip_bad_goes_on(files, out, cli):
    bad = files[0].with_name("pubmed02_<b>.xml.gz")
    bad.write_bytes(files[0].read_bytes()[:-30])
    build_rcmr(files[:1], out)
    before = snapshot(out)
    result = cli("build", "rcmr", *files[1:], bad, "--out", out, "--workers", 2)
    assert (result.code, result.err.count("\n"), snapshot(out)) == (1, 1, before)
    assert f"{bad}: the compressed file is truncated" in result.err

    assert cli("build", "rcmr", bad.parent, "--out", out, "--skip-bad", "--workers", 1).code == 0
    card = (out / "README.md").read_text()
    assert len(built_rows(out)) == 59
    assert "**Incomplete.**" in card
    assert "**Skipped:** pubmed02" in card
    assert "<b>" not in card.replace("\\<", "")
    assert str(bad.parent) not in card


def test_a_second_run_is_refused_and_a_killed_one_resumes(files, out, cli, read_files):
    build_rcmr(files[:1], out)
    before, held = snapshot(out), files[0].with_name("pubmed09.xml")
    os.mkfifo(held)
    with start(*files, held, "--out", out) as run, held.open("wb"):
        second = cli("build", "rcmr", *files, "--out", out)
        run.kill()
    assert (second.code, "another run is writing" in second.err, snapshot(out)) == (1, True, before)

    held.unlink()
    build_rcmr([*files, write_pubmed(held, article(900))], out)
    assert read_files == [files[0], held]
    assert len(built_rows(out)) == 60


def test_a_kill_while_writing_leaves_the_old_output(files, out, read_files):
    build_rcmr(files[:1], out)
    before = snapshot(out)
    at_a_plot = "name == 'open' and str(args[0]).endswith('.png')"
    die = f"import os, sys; sys.addaudithook(lambda name, args: {at_a_plot} and os.kill(os.getpid(), 9))"
    with start(*files, "--out", out, prelude=die) as run:
        assert run.wait() == -signal.SIGKILL
    assert snapshot(out) == before
    build_rcmr(files, out)
    assert (read_files, len(built_rows(out))) == (files[:1], 59)


@pytest.mark.parametrize(("room", "finished"), [(200, 1), (12_000, 3)])
def test_a_full_disk_leaves_the_old_output(files, out, cli, read_files, room, finished):
    """A cap on the size of files makes the system refuse writes, of a scan or later of the dataset."""
    build_rcmr(files[:1], out)
    before, limits = snapshot(out), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        result = cli("build", "rcmr", *files, "--out", out, "--workers", 1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (result.code, "could not be written: file too large" in result.err, snapshot(out)) == (1, True, before)
    read_files.clear()
    build_rcmr(files, out)
    assert (read_files, len(built_rows(out))) == (files[finished:], 59)


def test_a_cluster_survives_a_killed_worker(files, out, tmp_path):
    held, data = tmp_path / "pubmed09.xml", document(article(900)).encode()
    os.mkfifo(held)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, ThreadPoolExecutor(1) as thread:
        build = thread.submit(build_rcmr, [*files, held], out, scheduler=cluster.scheduler_address)
        with held.open("wb"):
            reader = reader_of(held, [nanny.pid for nanny in cluster.workers.values()])
            held.unlink()  # the worker that takes over finds a plain file
            held.write_bytes(data)
            os.kill(reader, signal.SIGKILL)
            build.result(timeout=300)
    build_rcmr([*files, held], tmp_path / "local")
    assert snapshot(out) == snapshot(tmp_path / "local")


def reader_of(pipe, pids):
    """Wait until one of these processes has the pipe open."""

    def holds(pid):
        return any(os.path.realpath(link) == str(pipe) for link in Path(f"/proc/{pid}/fd").glob("*"))

    while not (readers := list(filter(holds, pids))):
        time.sleep(0.01)
    return readers[0]


@pytest.mark.parametrize(
    ("name", "start_of_file", "filler"),
    [
        ("text.xml.gz", b"<PubmedArticleSet><PubmedArticle><a>", b"a"),
        ("elements.xml.gz", b"<PubmedArticleSet><PubmedArticle>", b"<a/>"),
        ("attribute.xml.gz", b'<PubmedArticleSet><PubmedArticle a="', b"a"),
        ("line.txt.gz", b"###1\nMETHODS\t", b"a"),
    ],
)
def test_bombs_are_refused_under_a_memory_cap(tmp_path, out, name, start_of_file, filler):
    """Each file holds 5 GB, and is large enough as stored to be skimmed."""
    bomb = tmp_path / name
    bomb.write_bytes(gzip.compress(start_of_file) + gzip.compress(filler * (10**6 // len(filler))) * 5000)
    cap = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))"
    with start(bomb, "--out", out, prelude=cap) as run:
        (message,) = run.stderr.readlines()
    assert run.returncode == 1
    assert name in message
    assert "limit" in message


def test_an_abstract_past_the_limit_is_refused(tmp_path, out, cli):
    source = write_pubmed(tmp_path / "a.xml", article(7, topic="word " * 50_000))
    assert "PMID 7: the abstract is longer than the limit of 1 MB" in cli("build", "rcmr", source, "--out", out).err


@pytest.mark.parametrize(("text", "message"), [("", "holds no abstract"), ("METHODS\tOne.\n", "### and its PMID")])
def test_a_text_file_needs_abstracts_with_pmids(tmp_path, out, cli, text, message):
    (tmp_path / "train.txt").write_text(text)
    assert message in cli("build", "rcmr", tmp_path / "train.txt", "--out", out).err
