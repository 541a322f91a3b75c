"""A release that is killed, or finds the disk full, in a process of its own."""

import resource
import subprocess
import sys

import pytest
from question_files import paper, write_lines
from tiny_release import data_only_config

from sciread.hub.bundle.manifest import verify_bundle
from sciread.hub.bundle.release import release
from sciread.runtime.project import SAMPLE


@pytest.fixture
def old(tmp_path):
    return release(
        tmp_path / "bundle", scimrc=[write_lines(tmp_path / "old.jsonl", [paper()])], config=data_only_config(tmp_path)
    )


def start_release(out, **options):
    command = [sys.executable, "-m", "sciread", "release", "--out", out, "--config", data_only_config(out.parent)]
    command.append("--overwrite")
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def test_a_kill_leaves_a_whole_bundle_and_the_next_run_goes_on(old, tmp_path, monkeypatch):
    with start_release(tmp_path / "bundle") as process:
        assert any(line.startswith("datasets/scimrc: working") for line in process.stderr)
        process.kill()
    assert verify_bundle(tmp_path / "bundle") == old
    scans = {path: path.stat().st_mtime_ns for path in tmp_path.glob(".bundle.sciread-work/**/.rcmr.*/*/*")}
    assert scans
    new = release(tmp_path / "bundle", config=data_only_config(tmp_path), overwrite=True)
    assert verify_bundle(tmp_path / "bundle") == new
    assert (SAMPLE / "pubmed.xml").name in [entry["name"] for entry in new.inputs]
    assert {path: path.stat().st_mtime_ns for path in scans} == scans


def test_a_full_disk_is_one_line_and_leaves_the_old_bundle(old, tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    with start_release(tmp_path / "bundle", preexec_fn=no_room) as process:
        errors = process.stderr.read()
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("sciread: ")
    assert "file too large" in errors.splitlines()[-1]
    assert "Traceback" not in errors
    assert verify_bundle(tmp_path / "bundle") == old
