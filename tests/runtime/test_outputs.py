import errno
import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from question_files import paper, write_lines
from safetensors.numpy import save_file

from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import find_files, read_bytes
from sciread.runtime.outputs import claim, claim_file, folder_contents, whole_file, whole_folder, work_folder
from sciread.runtime.project import SAMPLE
from sciread.sheets import write_table


def write(out, *names, fail=False):
    with whole_folder(out) as draft:
        for name in names:
            (draft / name).write_text(name)
        if fail:
            raise OSError("disk full")


def in_another_process(code, out):
    prelude = "import os, sys; from sciread.runtime.outputs import *\n"
    return subprocess.run([sys.executable, "-c", prelude + code, out], capture_output=True, text=True, check=False)


def test_a_folder_is_replaced_whole_and_users_files_stay(tmp_path):
    out = tmp_path / "out"
    write(out, "old")
    (out / "notes").write_text("mine")
    with pytest.raises(OSError, match="disk full"):
        write(out, "half", fail=True)
    assert folder_contents(out) == ["notes", "old"]
    write(out, "new")
    write(out, "newer")
    assert folder_contents(out) == ["newer", "notes"]


def test_a_kill_leaves_the_old_folder_and_no_lock(tmp_path):
    write(tmp_path / "out", "old")
    in_another_process("with whole_folder(sys.argv[1]) as d: (d / 'half').touch(); os._exit(9)", tmp_path / "out")
    assert folder_contents(tmp_path / "out") == ["old"]
    write(tmp_path / "out", "new")
    assert folder_contents(tmp_path / "out") == ["new"]


def test_a_kill_between_the_two_renames_loses_nothing(tmp_path):
    write(tmp_path / "out", "old")
    (tmp_path / "out").rename(work_folder(tmp_path / "out") / "old")
    with claim(tmp_path / "out"):
        assert folder_contents(tmp_path / "out") == ["old"]


def test_the_next_output_clears_a_killed_draft_and_spares_a_live_one(tmp_path):
    writing = "with whole_file(sys.argv[1]) as draft: draft.write_text('text')"
    with whole_file(tmp_path / "live") as live:
        live.write_text("text")
        in_another_process(f"{writing}; os._exit(9)", tmp_path / "killed")
        assert len(list(tmp_path.iterdir())) == 2
        in_another_process(writing, tmp_path / "next")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["live", "next"]


def test_a_full_disk_is_one_plain_error_whichever_library_meets_it(tmp_path):
    resource = pytest.importorskip("resource")
    rows, weights = [[f"text {number}"] for number in range(20_000)], {"weights": np.zeros(100_000)}

    def save_weights(out):
        with whole_folder(out) as draft:
            save_file(weights, draft / "model.safetensors")

    writers = {name: lambda out: write_table(out, ["a"], rows) for name in ("a.csv", "a.xlsx")} | {"m": save_weights}
    for name, writer in writers.items():
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
        try:
            with pytest.raises(SciReadError, match=f"{name} could not be written: file too large"):
                writer(tmp_path / name)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [name for name in folder_contents(tmp_path) if not name.endswith("lock")] == []


def test_a_second_run_is_turned_away(tmp_path):
    with claim(tmp_path / "out"):
        assert "another run is writing" in in_another_process("with claim(sys.argv[1]): pass", tmp_path / "out").stderr


def test_other_peoples_folders_are_refused(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(SciReadError, match="did not write it"):
        write(tmp_path, "new")
    assert folder_contents(tmp_path) == ["thesis.tex"]


def test_the_current_folder_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SciReadError, match="from outside it"):
        write(".", "new")


@pytest.mark.parametrize(
    "command",
    [
        "build scimrc raw --out raw",
        "release --scimrc raw --out raw",
        "train reader-t5-small --dataset raw --out raw",
        "evaluate default raw/test.jsonl --out raw/test.jsonl",
        "author import sheet.csv --papers raw/test.jsonl --out raw/test.jsonl",
    ],
)
def test_no_command_replaces_its_own_input(tmp_path, monkeypatch, cli, command):
    monkeypatch.chdir(tmp_path)
    with whole_folder("raw") as draft:  # as `sciread download` leaves it
        before = write_lines(draft / "test.jsonl", [paper()]).read_bytes()
    assert "would replace this input" in cli(*command.split()).err
    assert (tmp_path / "raw" / "test.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [("build", "scimrc", SAMPLE), ("build", "rcmr", SAMPLE / "pubmed.xml"), ("release",), ("train", "reader-t5")],
)
def test_no_command_replaces_an_output_of_another_kind(tmp_path, cli, command):
    write(tmp_path / "out", "mine")
    before = sorted((tmp_path / "out").iterdir())
    assert "holds something other than" in cli(*command, "--out", tmp_path / "out").err
    assert sorted((tmp_path / "out").iterdir()) == before


def test_a_failed_file_leaves_the_old_one(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    with pytest.raises(ZeroDivisionError), whole_file(tmp_path / "a.csv") as draft:
        draft.write_text(str(draft.write_text("half") / 0))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_inputs_are_files_folders_and_globs(tmp_path):
    for name in ("b.XML.gz", "a[1].xml", "c.md5", "._a.xml"):
        (tmp_path / name).write_bytes(gzip.compress(bytes(2_000_000)))
    found = find_files([tmp_path / "a[1].xml", tmp_path, tmp_path / "b*"], [".xml"])
    assert [path.name for path in found] == ["a[1].xml", "b.XML.gz"]
    with pytest.raises(InputError, match="no such file"):
        find_files([tmp_path / "z*"], [".xml"])
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_bytes(found[1], 1_000_000)


def test_a_backup_appears_whole_or_not_at_all(tmp_path, monkeypatch):
    def copy_half(source, copy):
        copy.write_text("a week")
        raise OSError(errno.ENOSPC, "No space left on device")

    (out := tmp_path / "a.csv").write_text("a week of work")
    monkeypatch.setattr(shutil, "copy2", copy_half)
    with pytest.raises(SciReadError, match="no space"), claim_file(out, "a sheet", Path.is_file) as target:
        write_table(target, ["new"], [])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.csv", "a week of work")]


def test_a_file_that_is_saved_during_a_run_is_not_replaced(tmp_path):
    with pytest.raises(SciReadError, match="saved while"), claim_file(out := tmp_path / "a.csv", "a sheet") as target:
        out.write_text("a week of work")
        write_table(target, ["new"], [])
    assert out.read_text() == "a week of work"
